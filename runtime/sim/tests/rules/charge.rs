//! Gaining, spending and keeping charge, and the three presets.

use curtain_runtime::math::vec2;
use curtain_runtime::{Buttons, Input, Switch};
use curtain_shared::model::Button;
use proptest::prelude::*;

use crate::harness::*;

/// A ship that shoots while attack is held, and pays `cost` for a shot when its special is pressed.
fn charging(charge: &str, cost: u32) -> String {
    let spend = format!("any_state: [(when: Pressed(Special), cost: {cost}, actions: [Fire()])], emitters");
    format!("charge: ({charge}), {}", PLAIN_SHIP.replace("emitters", &spend))
}

fn start(charge: &str) -> Play {
    Draft::endless().ship(&charging(charge, 0)).start()
}

#[test]
fn each_use_mode_leaves_what_its_row_says() {
    for (mode, cases) in [
        ("Exact", &[(25, Some(15)), (10, Some(0)), (9, None)][..]),
        ("NearestPartial", &[(21, Some(20)), (30, Some(20)), (1, Some(0)), (10, Some(0)), (0, None)]),
        ("NearestWhole", &[(20, Some(10)), (29, Some(10)), (10, Some(0)), (19, Some(0)), (9, None)]),
        ("All", &[(10, Some(0)), (47, Some(0)), (9, None)]),
    ] {
        let pay = |points: u32, cost| {
            let mut play = Draft::endless().ship(&charging(&format!("initial: {points}, spend: {mode}"), cost)).start();
            let world = &play.hold(Button::Special, 1).world;
            assert!(world.results.shots_fired == 1 || world.player.charge.points == points);
            (world.results.shots_fired == 1).then_some(world.player.charge.points)
        };
        for &(points, left) in cases {
            assert_eq!(pay(points, 10), left, "{mode} with {points}");
        }
        assert_eq!([pay(0, 0), pay(7, 0)], [Some(0), Some(7)], "{mode} at no cost");
    }
}

#[test]
fn each_retention_keeps_what_its_row_says() {
    for (retention, expected) in [
        ("Forever", [30; 5]),
        ("Never", [0; 5]),
        ("Lossy(10)", [30, 30, 29, 25, 24]),
        ("Reset(60)", [30, 30, 30, 30, 0]),
    ] {
        let mut play = start(&format!("retention: {retention}"));
        assert_eq!(play.hold(Button::Shoot, 30).world.player.charge.points, 30);
        assert_eq!([1, 8, 1, 49, 1].map(|ticks| play.wait(ticks).world.player.charge.points), expected, "{retention}");
    }
}

#[test]
fn holding_charges_at_its_delay_up_to_the_limit_unless_it_is_off() {
    for (charge, expected) in
        [("limit: 99", 60), ("limit: 99, delay: 7", 8), ("limit: 9", 9), ("from_holding: false", 0)]
    {
        assert_eq!(start(charge).hold(Button::Shoot, 60).world.player.charge.points, expected, "{charge}");
    }
}

#[test]
fn hits_grazes_and_zones_charge() {
    let ship = charging("limit: 999, from_holding: false, per_hit: 3, per_graze: 5, zone_delay: 2", 0);
    let after = |draft: Draft, shots: u32| {
        draft.ship(&ship).spawn().hold(Button::Shoot, shots * 10).wait(200 - shots * 10).world.player.charge.points
    };
    assert_eq!(after(Draft::solo_at(vec2(408.0, 100.0), r#"values: {"hp": 9}"#), 2), 6);
    assert_eq!(after(Draft::solo_at(vec2(425.0, 100.0), "emitters: [(volleys: 3, period: 9)]"), 0), 15);
    assert_eq!(after(Draft::solo(r#"values: {"zone_radius": 500}"#), 0), 100);
    assert_eq!(after(Draft::solo(r#"values: {"zone_radius": 480}"#), 0), 0);
    assert_eq!(after(Draft::solo("").event("zone", (8.5, BOTTOM), "Zone(radius: 50, speed: 5)"), 0), 10);
}

#[test]
fn each_life_starts_with_the_initial_charge() {
    let mut play = Draft::wave(r#"class: "suicide""#).ship(&charging("initial: 5", 0)).start();
    assert_eq!(play.hold(Button::Shoot, 9).world.player.charge.points, 14);
    play.until(|world| world.results.lives_lost == 1);
    assert_eq!(play.world.player.charge.points, 5);
}

fn damages(play: &Play) -> Vec<f32> {
    play.world.ship_bullets.iter().map(|shot| shot.payload.damage).collect()
}

#[test]
fn the_buster_releases_the_strongest_shot_that_it_can_pay_for() {
    let draft = Draft::endless().preset("buster");
    for (points, released) in [(19, None), (20, Some(4.0)), (49, Some(4.0)), (50, Some(12.0))] {
        let mut play = draft.start();
        assert_eq!(damages(play.hold(Button::Shoot, 1)), [1.0]);
        assert_eq!(play.hold(Button::Shoot, points - 1).world.player.charge.points, points);
        assert_eq!(damages(play.wait(1)).into_iter().find(|damage| *damage > 1.0), released);
        assert_eq!(
            (play.world.player.charge.points, play.world.results.shots_fired),
            (0, 1 + u64::from(released.is_some()))
        );
    }
    assert_eq!(draft.game().ships[0].thresholds, [20, 50]);
}

#[test]
fn the_heros_blows_grow_with_a_charge_that_fades() {
    let strongest = |idle| {
        let mut play = Draft::endless().preset("hero").start();
        play.switch(Switch::FullCharge(true)).switch(Switch::FullCharge(false)).wait(idle).hold(Button::Shoot, 1);
        damages(&play).into_iter().fold(0.0, f32::max)
    };
    assert!(strongest(0) > strongest(500) && strongest(500) > strongest(1000));
}

#[test]
fn the_guns_charge_is_ammunition_that_never_fades() {
    let mut play = Draft::endless().preset("gun").start();
    assert_eq!(play.hold(Button::Shoot, 100).wait(1000).world.player.charge.points, 190);
    assert_eq!(play.hold(Button::Shoot, 2000).world.player.charge.points, 0);
    assert!(!damages(&play).is_empty() && damages(&play).iter().all(|damage| *damage == 1.0));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn charge_stays_within_its_limit_and_spending_never_wraps_it(
        (limit, initial, cost, gain) in (1..60_u32, 0..90_u32, 0..70_u32, 0..30_u32),
        spend in prop::sample::select(&["Exact", "NearestPartial", "NearestWhole", "All"][..]),
        retention in prop::sample::select(&["Forever", "Never", "Lossy(3)", "Reset(9)"][..]),
        presses in prop::collection::vec((prop::sample::subsequence(&Buttons::ALL[..], 0..4), 1..40_u32), 20),
    ) {
        let charge = format!(
            "limit: {limit}, initial: {initial}, per_hit: {gain}, per_graze: {gain},
            spend: {spend}, retention: {retention}"
        );
        let foe = r#"values: {"hp": 1e6}, emitters: [(period: 7, shape: Random(count: 2, width: 20))]"#;
        let ship = format!("moonshine: 2, {}", charging(&charge, cost));
        let mut play = Draft::solo_at(vec2(408.0, 300.0), foe).ship(&ship).start();
        for (buttons, ticks) in presses {
            for _ in 0..ticks {
                // The points have no sign, so one below 0 would show as one far above the limit.
                let input = Input { buttons: buttons.iter().copied().collect(), ..Input::default() };
                prop_assert!(play.run(input, 1).world.player.charge.points <= limit);
            }
        }
    }
}
