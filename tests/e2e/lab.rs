//! The lab's replays, played from the command line.

use serde_json::Value;

use crate::import::curtain;

const LAB: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../projects/lab");

#[test]
fn each_stages_replay_wins_it() {
    for stage in [
        "sync",
        "classes",
        "thwomp",
        "ghost",
        "butcher",
        "warlord",
        "charge",
        "moonshine",
        "patterns",
        "wave_particle",
        "bounce",
        "snakes",
        "carrier",
        "cards",
        "chain",
        "medals",
    ] {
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
