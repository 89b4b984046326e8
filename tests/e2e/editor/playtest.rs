//! The playtest, the timeline, time travel, live edits and replays.

use curtain::context::View;
use curtain::playtest::Mode;
use curtain_runtime::pilot::PilotKind;
use curtain_runtime::run::MarkKind;
use curtain_runtime::world::{Outcome, StageState};
use curtain_runtime::{Game, Setup, World};
use curtain_shared::model::Rank;
use curtain_tests::driver::Driver;
use egui::{Event, Key, Modifiers, Pos2, vec2};

use super::{TWO_WAVES, editor_with, event, project_with, selected};

/// It sits above the ship and fires straight down at it, for ever.
const SNIPER: &str = r#"(id: "sniper", at: (9, 29), kind: Generator(class: "blocker", sync: true, overrides: {"hp": 5000, "vspeed": 0.1, "period": 20, "bullet_speed": 6}))"#;

fn world(driver: &Driver) -> &World {
    driver.editor().playtest.moment().unwrap().1
}

fn tick(driver: &Driver) -> u32 {
    driver.editor().playtest.tick()
}

/// The place of a tick in the timeline, this far below its top. The whole run and 2% more is in view.
fn on_timeline(driver: &Driver, tick: u32, down: f32) -> Pos2 {
    let (lanes, end) = (driver.rect("Timeline lanes"), driver.editor().playtest.runner.forecast().unwrap().end.tick);
    lanes.min + vec2(tick as f32 / (end as f32 * 1.02) * lanes.width(), down)
}

/// What a fresh load of the project gives at the playhead, with the same inputs.
fn fresh_hash(driver: &Driver) -> u64 {
    let (run, game) = (driver.editor().playtest.runner.run().unwrap(), Game::compile(driver.project()));
    let mut world = World::new(&game, run.setup()).unwrap();
    run.inputs()[..tick(driver) as usize].iter().for_each(|input| world.step(&game, *input));
    world.hash()
}

fn play_until(driver: &mut Driver, is_done: impl Fn(&World) -> bool) {
    for _ in 0..3000 {
        if is_done(world(driver)) {
            return;
        }
        driver.frame([]);
    }
    panic!("it never happened");
}

#[test]
fn a_sync_generator_makes_a_waiting_span_that_names_it_and_grows_with_its_health() {
    let mut driver = editor_with(TWO_WAVES);
    let wait = |d: &Driver| {
        d.editor()
            .playtest
            .runner
            .forecast()
            .unwrap()
            .timeline
            .spans
            .iter()
            .find(|span| span.state == StageState::Waiting)
            .cloned()
    };
    assert_eq!(wait(&driver), None);
    driver.click_at(driver.cell(4.0, 26.0));
    driver.click("Sync");
    driver.settle();
    let short = wait(&driver).unwrap();
    driver.set("hp", "12");
    driver.settle();
    let long = wait(&driver).unwrap();
    assert!(long.ticks.len() > short.ticks.len());
    driver.move_to(on_timeline(&driver, long.ticks.start + 20, 24.0));
    driver.frames(60);
    assert!(
        driver.shows("Held by gunner ×2 on row 26") && driver.shows("If they are never shot"),
        "{:?}",
        driver.names()
    );
}

#[test]
fn a_wait_that_never_ends_is_open_ended_and_the_rest_still_shows() {
    let stuck = r#"(id: "ghost", at: (9, 28), kind: Generator(class: "ghost", sync: true)),"#;
    let driver = editor_with(&format!("{stuck}{TWO_WAVES}"));
    let timeline = &driver.editor().playtest.runner.forecast().unwrap().timeline;
    assert_eq!(timeline.bars.iter().map(|bar| bar.open_ended).collect::<Vec<_>>(), [true, false, false]);
    assert!(timeline.spans.iter().any(|span| span.open_ended) && driver.shows("A wave never ends"));
}

#[test]
fn the_playhead_scrubs_steps_and_loops_and_a_bar_moves_its_generator() {
    let mut driver = editor_with(TWO_WAVES);
    driver.drag(on_timeline(&driver, 50, 6.0), on_timeline(&driver, 200, 6.0));
    assert_eq!((tick(&driver), world(&driver).hash()), (200, fresh_hash(&driver)));
    [Key::Comma, Key::Comma, Key::Period].into_iter().for_each(|key| driver.key(key));
    assert_eq!((tick(&driver), world(&driver).hash()), (199, fresh_hash(&driver)));

    driver.hold(Modifiers::SHIFT);
    driver.drag(on_timeline(&driver, 180, 6.0), on_timeline(&driver, 220, 6.0));
    driver.hold(Modifiers::NONE);
    driver.choose("Playback speed", "4×");
    driver.key(Key::K);
    driver.frames(45);
    assert!(driver.editor().playtest.mode() == Mode::Watching && (180..=220).contains(&tick(&driver)));
    driver.key(Key::K);

    // At 0.05 rows a tick, 40 ticks later is 2 rows up.
    let start = driver.editor().playtest.runner.forecast().unwrap().timeline.bars[0].ticks.start + 10;
    driver.undoable(
        |d| d.drag(on_timeline(d, start, 40.0), on_timeline(d, start + 40, 40.0)),
        |d| assert_eq!(event(d, "a").at, (4.0, 24.0)),
    );
}

#[test]
fn a_recorded_moment_stays_for_an_earlier_wave_and_gives_way_to_a_later_one() {
    let mut driver = editor_with(TWO_WAVES);
    driver.key(Key::F5);
    driver.frames(260);
    driver.key(Key::Escape);
    driver.settle();
    let paused_at = tick(&driver);
    super::select(&mut driver, "a");
    driver.settle();
    assert_eq!(tick(&driver), paused_at);
    // At 0.05 rows a tick, 22 rows take 440 ticks.
    super::drop_on_map(&mut driver, "gunner", 9.0, 8.0);
    driver.settle();
    assert!(paused_at < 440 && tick(&driver) > 440);
}

#[test]
fn after_any_edit_the_same_tick_shows_as_a_fresh_load_would_have_it() {
    let mut driver = editor_with(TWO_WAVES);
    driver.key(Key::F5);
    driver.key_event(Key::ArrowLeft, true);
    driver.frames(260);
    driver.key(Key::Escape);
    driver.key_event(Key::ArrowLeft, false);
    let (paused_at, untouched, first) = (tick(&driver), driver.project().clone(), world(&driver).hash());
    driver.click_at(driver.cell(4.0, 26.0));
    let mut rng = fastrand::Rng::with_seed(5);
    let mut hashes = vec![first];
    for _ in 0..12 {
        let field = rng.choice(["speed", "period", "bullet_speed", "cooldown", "angle", "Count", "Delay"]).unwrap();
        driver.set(field, &rng.u32(2..9).to_string());
        driver.settle();
        assert_eq!((tick(&driver), world(&driver).hash()), (paused_at, fresh_hash(&driver)));
        hashes.push(world(&driver).hash());
    }
    hashes.dedup();
    assert!(hashes.len() > 6, "the edits must show");
    (0..12).for_each(|_| driver.ctrl(Key::Z));
    driver.settle();
    assert!(
        *driver.project() == untouched
            && world(&driver).hash() == first
            && driver.editor().analysis.problems.is_empty()
    );
}

#[test]
fn while_playing_keys_never_edit_and_switches_are_recorded() {
    let mut driver = editor_with(TWO_WAVES);
    driver.click_at(driver.cell(4.0, 26.0));
    let before = driver.project().clone();
    driver.key(Key::F5);
    play_until(&mut driver, |world| world.player.has_control());
    let start = world(&driver).ship_position();
    [Key::Delete, Key::ArrowUp, Key::E, Key::Z].into_iter().for_each(|key| driver.key(key));
    assert!(
        *driver.project() == before
            && world(&driver).ship_position().y < start.y
            && world(&driver).results.shots_fired > 0
    );

    driver.click("Invincible");
    driver.choose("Power rank", "Rank S");
    assert_eq!(driver.editor().playtest.mode(), Mode::Playing);
    assert!(world(&driver).player.invincible && world(&driver).player.ranks.power == Rank::S);
    driver.key(Key::Escape);
    driver.settle();
    assert_eq!(selected(&driver).id, "a", "the Escape that pauses does nothing else");
    assert_eq!((driver.editor().playtest.mode(), world(&driver).hash()), (Mode::Paused, fresh_hash(&driver)));
}

#[test]
fn playing_from_a_row_skips_the_waits_before_it() {
    let mut driver = editor_with(&format!("{SNIPER},{TWO_WAVES}"));
    driver.double_click_at(Pos2::new(driver.rect("Ruler").center().x, driver.cell(0.0, 22.0).y));
    let stage_y = curtain_runtime::game::as_rows(world(&driver).scroll.stage_y);
    assert!(driver.editor().playtest.mode() == Mode::Playing && (21.5..22.2).contains(&stage_y), "{stage_y}");
    assert_eq!((world(&driver).player.lives, world(&driver).hash()), (3, fresh_hash(&driver)));
}

#[test]
fn a_death_is_rewound_traced_to_its_emitter_and_saved_as_a_replay() {
    let mut driver = editor_with(SNIPER);
    driver.key(Key::F5);
    play_until(&mut driver, |world| world.player.lives == 2);
    let died_at = tick(&driver);
    driver.key_event(Key::Backspace, true);
    driver.frames(20);
    assert!(tick(&driver) < died_at - 30 && world(&driver).player.lives == 3, "holding the key rewinds");
    driver.key_event(Key::Backspace, false);
    play_until(&mut driver, |world| world.player.lives == 2);
    driver.key(Key::Escape);
    (0..8).for_each(|_| driver.key(Key::Comma));
    let bullet = world(&driver).enemy_bullets.iter().map(|it| it.position).max_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
    let field = driver.rect("Playfield");
    driver.click_at(field.min + vec2(bullet.x, bullet.y) * field.width() / 576.0);
    assert_eq!(selected(&driver).id, "sniper");
    assert!(driver.shows("Fired by blocker › emitters › 1"));

    let file = driver.home.path().join("death.ron");
    driver.command_with_path("Save the replay", &file);
    driver.command("Forget the recording");
    driver.command_with_path("Open a replay", &file);
    assert_eq!(tick(&driver), died_at - 30);
    assert!(
        driver
            .editor()
            .playtest
            .runner
            .forecast()
            .unwrap()
            .timeline
            .marks
            .iter()
            .any(|mark| mark.tick == died_at && matches!(mark.kind, MarkKind::Death(_)))
    );
    driver.set("bullet_speed", "5");
    driver.command_with_path("Open a replay", &file);
    assert!(driver.shows("is the first that differs"));
}

#[test]
fn an_edit_while_playing_keeps_playing_and_the_catching_up_cannot_kill() {
    // The bullets fly to the right, until the edit turns them onto the ship.
    let mut project = project_with(&SNIPER.replace("\"period\"", "\"angle\": 0, \"period\""));
    project.settings.rules.invincible_time = 0;
    let mut driver = Driver::on(&project);
    driver.key(Key::F5);
    driver.frames(400);
    let (before, file) = (tick(&driver), driver.folder().join("stages/s.ron"));
    driver.editor_mut().playtest.transport.speed = 0.1;
    std::fs::write(&file, std::fs::read_to_string(&file).unwrap().replace("\"angle\": 0", "\"angle\": 90")).unwrap();
    driver.wait_until("the new bullets", |d| world(d).enemy_bullets.iter().any(|bullet| bullet.velocity.y > 5.0));
    assert!(driver.editor().playtest.mode() == Mode::Playing && tick(&driver) >= before);
    assert_eq!((world(&driver).player.lives, world(&driver).hash()), (3, fresh_hash(&driver)));
    driver.editor_mut().playtest.transport.speed = 1.0;
    play_until(&mut driver, |world| world.player.lives == 2);
}

#[test]
fn the_bench_kills_skips_and_retries_and_losing_focus_pauses() {
    let mut driver = editor_with(SNIPER);
    driver.key(Key::F5);
    play_until(&mut driver, |world| world.player.lives == 2);
    driver.frame([Event::WindowFocused(false)]);
    assert_eq!(driver.editor().playtest.mode(), Mode::Paused);
    driver.frame([Event::WindowFocused(true)]);
    driver.click("Retry");
    assert_eq!(
        (world(&driver).player.lives, world(&driver).results.retries, world(&driver).results.lives_lost),
        (3, 1, 1)
    );
    driver.click("Tester's bench");
    driver.click("Endless bombs");
    driver.click("Tester's bench");
    play_until(&mut driver, |world| world.enemies().any(|enemy| enemy.life.seen));
    driver.key(Key::X);
    assert_eq!((world(&driver).results.bombs_used, world(&driver).player.bombs), (1, 2));
    driver.key(Key::F7);
    play_until(&mut driver, World::is_over);
    assert_eq!(world(&driver).results.outcome, Outcome::Won);
}

#[test]
fn the_balance_report_opens_a_run_and_the_bot_can_be_taken_over() {
    let mut driver = editor_with(TWO_WAVES);
    driver.click("Balance");
    driver.click("Run the bot");
    driver.settle();
    driver.click("s  fighter at rank A");
    driver.settle();
    assert!(driver.shows("Run the bot"), "the report stays open, for the next cell");
    driver.click("Timeline");
    let playtest = &driver.editor().playtest;
    assert!(
        matches!(playtest.runner.script().pilot, PilotKind::Bot(_)) && driver.editor().workspace.view == View::Stage
    );
    assert_eq!(
        playtest.runner.script().setup,
        Setup { ship: "fighter".into(), ranks: "AAAAA".parse().ok(), ..Setup::for_stage("s") }
    );
    assert!(
        driver.shows("evidence that the stage is fair")
            && playtest.runner.details().safe_shares.iter().any(|share| *share < 1.0)
    );
    driver.click_at(on_timeline(&driver, 200, 6.0));
    let bots = world(&driver).ship_position();
    driver.key(Key::F5);
    assert!(
        driver.editor().playtest.mode() == Mode::Playing
            && tick(&driver) > 200
            && world(&driver).ship_position() == bots
    );
}

#[test]
fn an_idle_editor_asks_for_no_repaint() {
    let mut driver = editor_with(TWO_WAVES);
    driver.click_at(driver.cell(4.0, 26.0));
    driver.frame([Event::PointerGone]);
    driver.wait_for_bots();
    driver.frames(60);
    assert_eq!(
        driver.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay,
        std::time::Duration::MAX,
        "{:?}",
        driver.harness.ctx.repaint_causes()
    );
}

#[test]
fn a_solid_wall_is_marked_as_not_survived_and_the_same_wall_with_a_gap_is_evidence() {
    // Bullets 8 px apart across the whole playfield, or across all but its right eighth.
    for (count, x, is_solid) in [(72, 0, true), (63, -36, false)] {
        let mut project = project_with(r#"(id: "wall", at: (9, 29), kind: Generator(class: "wall"))"#);
        let fire =
            format!("Fire(shape: Line(count: {count}, length: {}), x: {x}, y: 50, bullet: (speed: 2))", count * 8);
        let class =
            format!(r#"Class(states: {{"fire": (enter: [{fire}], on: [(when: After(450), actions: [Vanish])])}})"#);
        project.classes.insert("wall".to_owned(), curtain_shared::text::from_ron("", &class).unwrap());
        project.settings.rules.invincible_time = 0;
        project.ranks.bombs = [0.0; 5];
        let mut driver = Driver::on(&project);
        driver.choose("Pilot", "Best bot");
        driver.settle();
        assert_eq!(driver.shows("did not survive 1 moment, marked below. That does not prove"), is_solid);
        assert_eq!(driver.shows("no hit and no bomb"), !is_solid);
    }
}

/// The timeline's plot of bullets, found by the dark theme's pink as the plot thins it.
fn bullet_plot(driver: &Driver) -> &egui::Mesh {
    let pink = egui::Color32::from_rgb(0xee, 0x7f, 0xbe).gamma_multiply(0.65);
    let plot = driver.harness.output().shapes.iter().find_map(|clipped| match &clipped.shape {
        egui::Shape::Mesh(mesh) if mesh.vertices.first()?.color == pink => Some(mesh),
        _ => None,
    });
    plot.unwrap()
}

#[test]
fn the_zoomed_out_timeline_shows_a_spike_of_a_few_ticks() {
    for delay in [0, 7, 16] {
        let mut project = project_with(&format!(
            r#"(id: "a", at: (9, 28), kind: Generator(class: "flash", delay: {delay})),
               (id: "b", at: (9, 2), kind: Generator(class: "flash", delay: 30000, overrides: {{"shots": 1}}))"#
        ));
        let flash = r#"(params: {"shots": (default: 300)}, states: {"a": (move: Teleport(x: 100, y: 100),
            on: [(when: After(5), actions: [Fire(shape: Ring(count: "shots"), bullet: (lifetime: 2)), Vanish])])})"#;
        project.classes.insert("flash".to_owned(), curtain_shared::text::from_ron("flash", flash).unwrap());
        let driver = Driver::on(&project);
        assert_eq!(driver.editor().playtest.runner.forecast().unwrap().end.results.peak_bullets, 300);

        // The plot is scaled to the peak, so a column that shows it is the only one of any height.
        assert!(bullet_plot(&driver).calc_bounds().height() > 10.0, "with a delay of {delay}");
    }
}

#[test]
fn a_few_bullets_still_show_in_the_timeline_beside_a_hundred_times_as_many() {
    let mut project = project_with(
        r#"(id: "a", at: (1, 29), kind: Generator(class: "ring", overrides: {"n": 4})),
           (id: "b", at: (1, 2), kind: Generator(class: "ring", overrides: {"n": 400}))"#,
    );
    let class = r#"Class(params: {"n": (default: 1)}, states: {"a": (move: Teleport(x: 100, y: 100),
        on: [(when: After(5), actions: [Fire(shape: Ring(count: "n"))], once: true), (when: After(60), actions: [Die])])})"#;
    project.classes.insert("ring".to_owned(), curtain_shared::text::from_ron("ring", class).unwrap());
    let driver = Driver::on(&project);
    let heights: Vec<_> = bullet_plot(&driver).vertices.chunks(4).map(|bar| bar[3].pos.y - bar[0].pos.y).collect();
    let (early, late) = heights.split_at(heights.len() / 2);
    let [early, late] = [early, late].map(|half| half.iter().copied().fold(0.0, f32::max));
    assert!((early / late - 0.1).abs() < 0.005, "{early} against {late}");
}
