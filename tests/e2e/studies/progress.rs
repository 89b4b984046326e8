//! Slow work tells how far it has come, and leaves nothing behind when it is cancelled.

use std::sync::Arc;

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
