//! `projects/lab` and its replays, which are the golden ones: every build has to give their hashes.

use std::path::PathBuf;

use curtain_runtime::lint::{lint, lint_by_playing};
use curtain_runtime::replay::Replay;
use curtain_runtime::world::{Cue, Outcome};
use curtain_runtime::{Game, Progress};
use curtain_shared::check::check;
use curtain_shared::disk;

fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../projects/lab")
}

fn lab() -> Game {
    let source = disk::open(&folder()).unwrap();
    assert!(source.broken.is_empty(), "{:?}", source.broken);
    Game::compile(&source.project)
}

#[test]
fn the_lab_has_no_problems() {
    let game = lab();
    assert_eq!([check(&game.project), lint(&game), lint_by_playing(&game, &Progress::default())].concat(), []);
}

#[test]
fn each_stages_replay_shows_a_message_and_wins_with_the_recorded_hashes() {
    let game = lab();
    assert_eq!(game.stages.len(), 19);
    for name in game.stages.iter().map(|stage| &stage.name) {
        let replay = Replay::read(name, &std::fs::read(folder().join(format!("replays/{name}.ron"))).unwrap()).unwrap();
        assert!(replay.setup.stage == *name && !replay.setup.invincible && !replay.hash.is_empty());
        assert!(replay.inputs().all(|input| !input.shield && input.switch.is_none()));
        let mut has_message = false;
        let playback = replay.play(&game, u32::MAX, |_, world| {
            has_message |= world.cues.iter().any(|cue| matches!(cue, Cue::Message(_)));
        });
        let playback = playback.unwrap();
        let remedy = "if the change is meant, run: cargo run -p curtain-runtime --example record_lab";
        assert_eq!(playback.differs_at, None, "{name}: {remedy}");
        assert!(has_message && playback.world.results.outcome == Outcome::Won, "{name}");
    }
}
