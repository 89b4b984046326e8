//! Slow work tells how far it has come, and leaves nothing behind when it is cancelled.

use std::sync::Arc;

use curtain::export::{Bundle, Players, Target};
use curtain::import::{Choices, import_into};
use curtain::studies::clip::Clip;
use curtain_runtime::pilot::Idle;
use curtain_runtime::run::Run;
use curtain_runtime::{Game, Progress, Setup};
use curtain_shared::disk;
use curtain_tests::folder::Scratch;

use super::with_storm;
use crate::manual::root;

fn cancelled() -> Progress {
    let progress = Progress::default();
    progress.cancel();
    progress
}

#[test]
fn a_part_of_a_part_counts_towards_the_whole() {
    let whole = Progress::default();
    let part = whole.begin(0.5..0.9).unwrap().begin_nth(1, 4).unwrap();
    assert_eq!(whole.fraction(), 0.6);
    part.set_fraction(0.5);
    assert_eq!(whole.fraction(), 0.65);
    whole.cancel();
    assert!(part.begin(0.0..1.0).is_err());
}

#[test]
fn an_import_is_measured_and_a_cancelled_one_makes_no_folder() {
    for source in ["bulletml", "tiled/many-object-layers/map.tmx"] {
        let source = root().join("tests/fixtures").join(source);
        let folder = Scratch::empty();
        let import = |progress: &Progress| import_into(&source, &folder.path("game"), &Choices::default(), progress);
        assert!(import(&cancelled()).is_err() && !folder.path("game").exists());
        let progress = Progress::default();
        import(&progress).unwrap();
        assert!(progress.fraction() >= 0.8);
    }
}

#[test]
fn a_clip_is_measured_and_a_cancelled_one_writes_no_file() {
    let folder = with_storm();
    let game = Game::compile(&disk::open(&folder.path("game")).unwrap().project);
    let mut run = Run::new(Arc::new(game), Setup::default()).unwrap();
    run.finish(&mut Idle, true, |run| run.end() < 10);
    let clip = Clip { run: &run, ticks: 0..10, scale: 0.1 };
    clip.write(&folder.path("a.gif"), &cancelled()).unwrap();
    assert!(!folder.path("a.gif").exists());
    let progress = Progress::default();
    clip.write(&folder.path("a.gif"), &progress).unwrap();
    assert_eq!(progress.fraction(), 1.0);
}

#[test]
fn a_project_that_is_cancelled_while_it_is_written_leaves_not_even_a_folder() {
    let folder = Scratch::empty();
    let project = curtain_tests::plain::project("Game");
    for last in [0.5, 1.0] {
        let go_on = |done| if done < last { Ok(()) } else { cancelled().reach(done) };
        assert!(disk::create_project_while(&folder.path("new/game"), &project, go_on).is_err());
        assert_eq!(folder.root().read_dir().unwrap().count(), 0);
    }
}

#[test]
fn a_cancelled_export_leaves_the_earlier_one_as_it_was() {
    let folder = Scratch::empty();
    folder.write("players/linux/curtain-player", "a program");
    let players = Players::only_in(folder.path("players"));
    for output in ["game", "game.zip"] {
        let export = |title, progress: &Progress| {
            let mut bundle = Bundle::new(&curtain_tests::plain::project(title), &["stage1"], Target::Linux, &players)?;
            bundle.write(&folder.path(output), progress)
        };
        let progress = Progress::default();
        export("Old", &progress).unwrap();
        assert_eq!(progress.fraction(), 1.0);
        let before = folder.snapshot();
        assert!(export("New", &cancelled()).is_err() && folder.snapshot() == before);
    }
}

#[cfg(unix)]
#[test]
fn a_slow_command_tells_its_progress_on_stderr_alone() {
    use std::io::Read;

    let folder = with_storm();
    // The command stalls in the middle of the stage, for as long as nobody reads its trace.
    assert!(std::process::Command::new("mkfifo").arg(folder.path("trace")).status().unwrap().success());
    let args = ["curtain".into(), "simulate".into(), folder.path("game"), "--json".into(), "--invincible".into()];
    let args = args.into_iter().chain(["--trace".into(), folder.path("trace")]);
    let (mut heard, mut err) = std::io::pipe().unwrap();
    let command = std::thread::spawn(move || {
        let mut out = Vec::new();
        assert_eq!(curtain::cli::run(args, &mut out, &mut err, curtain::app::run), 0);
        out
    });
    let mut trace = std::fs::File::open(folder.path("trace")).unwrap();
    let mut told = String::new();
    while !told.ends_with('%') {
        let mut byte = [0];
        heard.read_exact(&mut byte).unwrap();
        told.push(byte[0].into());
    }
    let percent: u32 = told.rsplit_once("Playing: ").unwrap().1.trim_end_matches('%').parse().unwrap();
    assert!(percent < 100);
    std::io::copy(&mut trace, &mut std::io::sink()).unwrap();
    let results: serde_json::Value = serde_json::from_slice(&command.join().unwrap()).unwrap();
    assert_eq!(results["outcome"], "won");
}
