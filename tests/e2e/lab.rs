//! The lab's replays, played from the command line.

use curtain_runtime::attempt::{Entrant, Tally};
use curtain_runtime::pilot::Skill;
use curtain_runtime::{Game, Progress, Setup};
use serde_json::Value;

use crate::import::curtain;

const LAB: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../projects/lab");

#[test]
fn each_stages_replay_wins_it() {
    for stage in curtain_shared::disk::open(LAB.as_ref()).unwrap().project.stage_names() {
        let printed = curtain(&["simulate", LAB, "--replay", &format!("{LAB}/replays/{stage}.ron"), "--json"]);
        let results: Value = serde_json::from_str(&printed).unwrap();
        assert_eq!((&results["stage"], &results["outcome"]), (&stage.into(), &"won".into()));
    }
}

#[test]
fn a_run_begins_at_a_card() {
    let printed =
        curtain(&["simulate", LAB, "--stage", "cards", "--card", "Tide Sign: Long Wait", "--invincible", "--json"]);
    let results: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!((&results["outcome"], &results["cards_played"]), (&"won".into(), &2.into()));
}

#[test]
fn experts_clear_every_stage_and_each_skill_loses_fewer_lives_in_all() {
    let game = Game::compile(&curtain_shared::disk::open(LAB.as_ref()).unwrap().project);
    let lives_lost = |skill| -> f64 {
        let in_stage = |name: &str| {
            let attempts = Entrant::new(Setup::for_stage(name), skill).attempts(&game, 0..4, &Progress::default());
            let tally = Tally::of(&attempts.unwrap().unwrap());
            assert!(skill != Skill::Expert || tally.clear_rate == 1.0, "{name}: {tally:?}");
            tally.lives_lost
        };
        game.stages.iter().map(|stage| in_stage(&stage.name)).sum()
    };
    let lost = [Skill::Novice, Skill::Average, Skill::Expert].map(lives_lost);
    assert!(lost.is_sorted_by(|worse, better| worse > better), "{lost:?}");
}
