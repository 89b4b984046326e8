//! The basic classes against figures measured from the RPG Maker plugin that they come from.

use std::path::Path;

use curtain_runtime::math::{Vec2, vec2};
use serde_json::Value;

use crate::harness::*;

/// One volley: its age, its bullets, and the angles of the first and the last.
type Volley = (u32, u64, [f32; 2]);

#[test]
#[ignore = "needs the samples folder in CURTAIN_SAMPLES"]
fn every_measured_class_matches() {
    let file = Path::new(&std::env::var_os("CURTAIN_SAMPLES").unwrap()).join("../reference/classes.json");
    let cases: Vec<Value> = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    assert_eq!(cases.len(), 13);
    for case in cases {
        println!("{} {}", case["class"], case["overrides"]);
        let (places, volleys) = watch(&case);
        for (age, expected) in case["position_at_age"].as_object().unwrap() {
            let age: usize = age.parse().unwrap();
            let steps = places[age.saturating_sub(2)..places.len().min(age + 2)].windows(2);
            let slack = 1.0 + steps.map(|pair| (pair[1] - pair[0]).length()).fold(0.0, f32::max);
            let off = (places[age] - vec2(number(&expected[0]), number(&expected[1]))).length();
            assert!(off <= slack, "{off} px off at age {age}");
        }
        assert!(case["gone_at_age"].as_u64().unwrap_or(401).abs_diff(places.len() as u64) <= 1, "{}", places.len());

        let expected = case["volleys"].as_array().unwrap();
        assert_eq!(volleys.len(), expected.len());
        for ((age, count, angles), expected) in volleys.into_iter().zip(expected) {
            assert!((age as f32 - number(&expected["age"])).abs() <= 1.0 && expected["count"] == count, "{expected}");
            for (angle, end) in angles.into_iter().zip(["first", "last"]).filter(|(_, end)| !expected[end].is_null()) {
                let off = (angle - number(&expected[end]) + 180.0).rem_euclid(360.0) - 180.0;
                assert!(off.abs() <= 2.0, "{angle} against {expected}");
            }
        }
    }
}

/// The enemy's place at each age up to 400, and its volleys.
fn watch(case: &Value) -> (Vec<Vec2>, Vec<Volley>) {
    let mut overrides = case["overrides"].clone();
    // A sprite of 48×48, and bullets so large that those fired off screen can still be measured.
    (overrides["sprite"], overrides["bullet_radius"]) = ("thwomp_idle".into(), 200.into());
    let overrides = overrides.to_string().replace("[[", "[(").replace("],[", "),(").replace("]]", ")]");
    let (column, generator) = (number(&case["x"]) / 48.0, format!("class: {}, overrides: {overrides}", case["class"]));
    let mut play = Draft::endless()
        .rule("start_height", 562.0 / 624.0)
        .generator("it", (column.into(), BOTTOM), &generator)
        .spawn();
    let (mut places, mut volleys, mut fired) = (Vec::new(), Vec::new(), 0);
    for age in 0..=400 {
        let Some(enemy) = play.world.enemies().next() else { break };
        places.push(enemy.position);
        let count = play.world.results.bullets_fired - fired;
        if count > 0 {
            let angles = play.angles();
            volleys.push((age, count, [angles[angles.len() - count as usize], angles[angles.len() - 1]]));
        }
        fired += count;
        play.wait(1);
    }
    (places, volleys)
}

fn number(value: &Value) -> f32 {
    value.as_f64().unwrap() as f32
}
