//! A command's output replaces an earlier output of its kind, and nothing else.

use std::path::Path;

use curtain_tests::folder::{Output, Scratch, curtain};

use super::png;

/// A project in `game`, beside some files of the user's.
fn workplace() -> Scratch {
    let folder = Scratch::empty();
    assert_eq!(curtain(&[&"new", &folder.path("game")]).status, 0);
    folder.write("game/art/drafts/unused.png", png(8, 8));
    folder.write("game/stages/later/two.ron", "()");
    folder.write("notes.txt", "Buy milk");
    folder
}

fn run(folder: &Scratch, command: &str, target: &Path) -> Output {
    let game = folder.path("game");
    match command {
        "render" => curtain(&[&"render", &game, &"--tick", &"1", &"-o", &target]),
        "clip" => curtain(&[&"render", &game, &"--ticks", &"0..2", &"--scale", &"0.1", &"-o", &target]),
        "export" => curtain(&[&"export", &game, &"-o", &target]),
        option => curtain(&[&"simulate", &game, &"--ticks", &"5", &option, &target]),
    }
}

const COMMANDS: [&str; 5] = ["render", "export", "--record", "--trace", "clip"];

#[test]
fn no_output_replaces_or_becomes_a_file_of_a_project() {
    let folder = workplace();
    let mut targets: Vec<_> = folder.snapshot().into_keys().map(|file| folder.root().join(file)).collect();
    targets.extend(["game/stages/new.ron", "game/art/../art/coast.png", "game/art"].map(|file| folder.path(file)));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(folder.path("game/art/coast.png"), folder.path("link.png")).unwrap();
        targets.push(folder.path("link.png"));
    }
    let before = folder.snapshot();
    for target in &targets {
        for command in COMMANDS {
            let output = run(&folder, command, target);
            assert!(
                output.status == 1 && output.err.contains("Choose another name"),
                "{command} {target:?}: {output:?}"
            );
        }
    }
    assert!(folder.snapshot() == before);
}

#[test]
fn an_output_replaces_its_own_kind_even_in_the_project_but_no_other_kind() {
    let folder = workplace();
    let files = ["game/shot.png", "game/out.ron", "game/replays/run.ron", "game/trace.jsonl", "game/clip.gif"]
        .map(|file| folder.path(file));
    for (command, file) in COMMANDS.iter().zip(&files) {
        for _ in 0..2 {
            let output = run(&folder, command, file);
            assert_eq!(output.status, 0, "{command}: {output:?}");
        }
        for other in COMMANDS.iter().filter(|other| *other != command) {
            assert_eq!(run(&folder, other, file).status, 1, "{other} over {command}");
        }
    }
    folder.write("game/sprites.ron", r#"{"poster": (image: "shot.png")}"#);
    assert_eq!(run(&folder, "render", &files[0]).status, 1, "the game uses the picture now");
}
