//! The difficulty lane, a pinned game, sweeps, testers' runs and clips.

use curtain::lab::PinView;
use curtain_runtime::replay::Replay;
use curtain_runtime::world::{Cue, Outcome};
use curtain_shared::disk;
use curtain_shared::model::Value;
use curtain_tests::driver::Driver;
use curtain_tests::folder::Scratch;
use curtain_tests::painted;
use egui::{Key, Pos2, pos2, vec2};

use super::generator;
use crate::studies::clip::frames;
use crate::studies::with_storm;

/// The editor on that folder's game, with the storm selected.
fn editing(folder: &Scratch) -> Driver {
    let mut driver = Driver::on(&disk::open(&folder.path("game")).unwrap().project);
    let editor = driver.editor_mut();
    editor.workspace.show_event(editor.document.project(), "eye");
    driver.settle();
    driver
}

fn shots(driver: &Driver) -> &Value {
    &generator(driver, "eye").overrides["shots"]
}

/// Low in a lane of the timeline, at a tick.
fn in_lane(driver: &Driver, lane: &str, tick: u32) -> Pos2 {
    let lanes = driver.rect("Timeline lanes");
    let length = driver.editor().playtest.runner.forecast().unwrap().end.tick as f32 * 1.02;
    pos2(lanes.left() + lanes.width() * tick as f32 / length, driver.rect(lane).bottom() - 1.0)
}

/// The tick of the next death in the playtest's run, from its playhead.
fn next_death(driver: &Driver) -> Option<u32> {
    let playtest = &driver.editor().playtest;
    let run = playtest.runner.run().unwrap();
    let dies = |tick: &u32| run.world_at(*tick).cues.iter().any(|cue| matches!(cue, Cue::Death(_)));
    (playtest.tick() + 1..=run.end()).find(dies)
}

#[test]
fn bots_rate_each_edit_until_they_know_enough_and_a_peak_opens_a_death() {
    let mut driver = editing(&with_storm());
    driver.wait_for_bots();
    let sparse = driver.editor().lab.survey.tally;
    driver.set("shots", "150");
    assert!(driver.editor().lab.survey.is_stale);
    driver.wait_for_bots();
    let survey = &driver.editor().lab.survey;
    let dense = survey.tally;
    assert!(sparse.lives_lost + 1.0 < dense.lives_lost && dense.runs <= 200, "{sparse:?} {dense:?}");

    let storm = driver.editor().playtest.runner.forecast().unwrap().timeline.bars[1].ticks.clone();
    let deaths: Vec<_> = survey.sightings.all().iter().filter(|it| it.incident.blame().is_some()).collect();
    assert_eq!(deaths.len() as f64, (dense.lives_lost * f64::from(dense.runs)).round());
    assert!(deaths.iter().all(|death| death.tick > storm.start));

    let peak = in_lane(&driver, "Bots of the difficulty lane", deaths[deaths.len() / 2].tick);
    driver.click_at(peak);
    driver.settle();
    assert_eq!(next_death(&driver), Some(driver.editor().playtest.tick() + 60));
    assert!(driver.shows("a second before a death by storm"));
    assert!(!driver.editor().lab.survey.is_stale, "looking at a death does not start the bots again");

    driver.command("Bots play in the background");
    driver.set("shots", "30");
    assert!(!driver.editor().lab.is_surveying() && driver.editor().lab.survey.attempts.is_empty());
}

#[test]
fn a_pinned_game_shows_the_matching_moment_and_where_the_two_part() {
    let mut driver = editing(&with_storm());
    let arrival = driver.editor().playtest.runner.forecast().unwrap().timeline.bars[1].ticks.start;
    driver.command("Pin the game as it is");
    driver.settle();
    assert!(driver.shows("This run plays exactly as it did.") && driver.shows("Pinned playfield"));

    // Six rows take 60 ticks.
    driver.editor_mut().document.edit("Move", |project| project.stages["bay"].events[1].at.1 -= 6.0);
    driver.settle();
    assert!(driver.shows("+1.0 s"));
    driver.click(&format!("First difference at tick {arrival} ({})", curtain_runtime::trace::clock(arrival)));
    assert_eq!(driver.editor().playtest.tick(), arrival);

    driver.editor_mut().playtest.seek(arrival + 160);
    driver.settle();
    let pin = driver.editor().lab.pin.as_ref().unwrap();
    let fired = |runner: &curtain::playtest::Runner| runner.moment().unwrap().1.results.bullets_fired;
    assert_eq!((pin.runner.tick(), fired(&pin.runner)), (arrival + 100, fired(&driver.editor().playtest.runner)));

    driver.choose("How the pinned game shows", "Ghost");
    assert!(driver.editor().lab.pin.as_ref().unwrap().view == PinView::Ghost && !driver.shows("Pinned playfield"));
    driver.click("Pin as it is");
    driver.settle();
    assert!(driver.shows("This run plays exactly as it did."));
    driver.click("Pin as last saved");
    driver.settle();
    assert!(driver.shows("+1.0 s"));
    driver.click("Unpin");
    assert!(driver.editor().lab.pin.is_none());
}

#[test]
fn a_number_is_swept_from_its_field_and_a_point_or_a_target_gives_its_value() {
    let mut driver = editing(&with_storm());
    driver.right_click("shots");
    driver.click("Sweep this number");
    driver.settle();
    let readings = |driver: &Driver| driver.editor().lab.sweeper.as_ref().unwrap().readings.clone();
    let swept: Vec<_> = readings(&driver).iter().map(|reading| (reading.value, reading.tally.runs)).collect();
    assert_eq!(swept, [10.0, 15.0, 20.0, 25.0, 30.0, 35.0, 40.0].map(|value| (value, 20)));
    assert_eq!(*shots(&driver), Value::Number(20.0));

    let last_point = driver.rect("Plot of Deaths").right_center() - vec2(6.0, 0.0);
    driver.undoable(|d| d.click_at(last_point), |d| assert_eq!(*shots(d), Value::Number(40.0)));
    assert!(!driver.shows("has changed since this sweep"));

    driver.set("Sweep to", "200");
    driver.click("Find");
    driver.settle();
    let (found, _) = driver.editor().lab.sweeper.as_ref().unwrap().found.unwrap();
    assert!(found.tally.clear_rate >= 0.8 && found.value > 10.0 && found.value < 200.0, "{found:?}");
    let take = format!("Take {}", found.value);
    driver.undoable(|d| d.click(&take), |d| assert_eq!(*shots(d), Value::Number(found.value)));

    driver.set("Runs for each value", "1000");
    driver.click("Run the sweep");
    driver.click("Cancel");
    assert!(!driver.editor().lab.is_busy() && readings(&driver).iter().all(|reading| reading.tally.runs < 1000));
    driver.set("Count", "2");
    assert!(driver.shows("has changed since this sweep"));
}

#[test]
fn a_picked_number_of_a_class_is_swept_in_the_open_stage() {
    let mut driver = editing(&with_storm());
    driver.command("Go to class storm");
    driver.command("Sweep a number");
    driver.key(Key::Escape);
    assert!(!driver.shows("Sweep Spin"));
    driver.click("State rain");
    driver.click("Pick a number");
    driver.click("Sweep Period");
    driver.settle();
    let sweeper = driver.editor().lab.sweeper.as_ref().unwrap();
    assert!(sweeper.failure.is_none() && sweeper.readings.len() > 2 && !driver.editor().lab.is_picking);
}

#[test]
fn selected_generators_are_swept_together_where_they_have_the_parameter() {
    let mut driver = editing(&with_storm());
    driver.ctrl(Key::D);
    let stage = driver.stage().clone();
    driver.editor_mut().workspace.selection = stage.events.iter().map(|event| event.id.clone()).collect();
    driver.editor_mut().document.edit("Move", |project| {
        project.stages["bay"].events[0].at.1 = 10.0;
        project.stages["bay"].sort_events();
    });
    driver.settle();
    driver.right_click("shots");
    driver.click("Sweep this number");
    let mut project = driver.project().clone();
    driver.editor().lab.sweeper.as_ref().unwrap().knob.set(&mut project, 7.0).unwrap();
    let set: Vec<_> =
        project.stages["bay"].events.iter().map(|event| event.generator().unwrap().overrides.get("shots")).collect();
    assert_eq!(set, [Some(&Value::Number(7.0)), Some(&Value::Number(7.0)), None]);
}

#[test]
fn every_number_that_can_be_picked_is_the_one_that_a_sweep_sets() {
    let mut driver = Driver::on(&disk::open(&crate::manual::root().join("projects/lab")).unwrap().project);
    driver.editor_mut().options.survey = false;
    let screens: [(&str, &[&str]); 8] = [
        ("Go to stage cards", &[]),
        ("Go to stage convoy", &["select"]),
        ("Go to class carrier", &[]),
        ("Go to class galaxy", &["State show"]),
        ("Go to class magician", &["States"]),
        ("Go to pattern snakes", &[]),
        ("Go to stage side", &["Settings"]),
        ("Go to ship buster", &[]),
    ];
    for (command, clicks) in screens {
        driver.command(command);
        for click in clicks {
            if *click == "select" { driver.ctrl(Key::A) } else { driver.click(click) }
        }
        driver.editor_mut().lab.is_picking = true;
        driver.rest();
        let is_number = |name: &String| name.starts_with("Sweep ") && !["Sweep from", "Sweep to"].contains(&&**name);
        let names: std::collections::BTreeSet<_> = driver.names().into_iter().filter(is_number).collect();
        let mut picked = 0;
        for name in names {
            driver.editor_mut().lab.is_picking = true;
            driver.frames(2);
            let place = driver.rect(&name).center();
            driver.press_at(place);
            driver.button(place, egui::PointerButton::Primary, false);
            assert!(!driver.shows("cannot be swept"), "{command}: {name}");
            // One that is scrolled out of view takes no click.
            let Some(sweeper) = driver.editor_mut().lab.sweeper.take() else { continue };
            let with = |value| {
                let mut project = driver.project().clone();
                sweeper.knob.set(&mut project, value).unwrap();
                project
            };
            let read = |project| sweeper.knob.value_in(&project);
            assert_eq!(sweeper.plan.ends.map(with).map(read), sweeper.plan.ends.map(Some), "{command}: {name}");
            assert!(read(driver.project().clone()).is_none_or(|own| own == sweeper.picked_at), "{command}: {name}");
            picked += 1;
            driver.rest();
        }
        assert!(picked > 0, "{command}");
    }
}

/// A run that dies twice and has a note, an invincible one that quits, and a damaged one.
fn write_runs(folder: &Scratch) -> Vec<u32> {
    folder.run("simulate @game --pilot idle --record @runs/ann.ron");
    let recorded = folder.read("runs/ann.ron");
    let note = r#"incidents: [(kind: Note("dull start"), tick: 150, at: (400, 500), when: (since: (event: "fry"), after: 9)),"#;
    folder.write("runs/ann.ron", recorded.replace("incidents: [", note));
    folder.write("runs/bob.ron", "Replay(journal: (switches: true, incidents: [(kind: Quit, tick: 9)]))");
    folder.write("runs/cut.ron", &recorded[..200]);
    let journal = Replay::read("run", recorded.as_bytes()).unwrap().journal.unwrap();
    journal.deaths().map(|(death, _)| death.tick).collect()
}

#[test]
fn dropped_runs_are_listed_and_placed_and_each_opens_its_moment() {
    let folder = with_storm();
    let deaths = write_runs(&folder);
    let mut driver = editing(&folder);
    driver.drop_files(&[folder.path("runs")]);
    for words in ["bay: 1 run, 0 won, 2 deaths", "1 run with switches on", "1 file could not be read", "2 × storm"] {
        assert!(driver.shows(words), "{words}");
    }
    driver.click("“dull start”");
    driver.settle();
    assert_eq!(driver.editor().playtest.tick(), 150);

    driver.choose("What is listed", "Deaths");
    driver.click("Death by storm");
    driver.settle();
    assert_eq!((driver.editor().playtest.tick() + 60, next_death(&driver)), (deaths[1], Some(deaths[1])));

    let runner = &driver.editor().playtest.runner;
    assert!(runner.forecast().unwrap().end.results.outcome == Outcome::Won, "the pilot plays on after the last life");

    // The playtest now shows that very run, so its deaths lie on their own ticks.
    driver.click("Timeline");
    let lane = in_lane(&driver, "Testers' lane", deaths[0]);
    driver.click_at(lane);
    driver.settle();
    assert_eq!(next_death(&driver), Some(deaths[0]));

    driver.click("Testers");
    driver.click("Close the runs");
    assert!(driver.editor().lab.testers.is_none());
}

#[test]
fn an_old_run_says_so_and_its_deaths_move_with_their_event() {
    let folder = with_storm();
    write_runs(&folder);
    let mut driver = editing(&folder);
    driver.command_with_path("Open testers' runs", &folder.path("runs"));
    let placed = |driver: &Driver| -> Vec<u32> {
        let all = driver.editor().lab.testers.as_ref().unwrap().sightings.all();
        all.iter().filter(|it| it.incident.blame().is_some()).map(|death| death.tick).collect()
    };
    let before = placed(&driver);
    assert!(before.len() == 2 && !driver.shows("2 runs from another version"));

    driver.editor_mut().document.edit("Move", |project| project.stages["bay"].events[1].at.1 -= 30.0);
    driver.settle();
    assert_eq!(placed(&driver), before.iter().map(|tick| tick + 300).collect::<Vec<_>>());
    assert!(driver.shows("2 runs from another version"));
    driver.click("Death by storm");
    driver.settle();
    assert!(driver.shows("That run is old") && driver.editor().playtest.tick() == before[1] + 300 - 60);
}

#[test]
fn the_looped_range_or_the_open_pattern_becomes_a_gif() {
    let folder = with_storm();
    let mut driver = editing(&folder);
    driver.editor_mut().playtest.transport.looped = Some(400..412);
    driver.command_with_path("Export a GIF", &folder.path("a.gif"));
    assert_eq!(frames(&folder.path("a.gif")).len(), 6);

    driver.command("Go to pattern spiral");
    driver.settle();
    driver.command("Export a GIF");
    driver.ctrl(Key::A);
    driver.paste(&folder.path("b.gif").to_string_lossy());
    driver.click("Half size");
    driver.set("To", "0.5");
    driver.settle();
    let frames = frames(&folder.path("b.gif"));
    assert_eq!((frames.len(), frames[0].buffer().width()), (15, 408));
}

#[test]
fn a_count_is_swept_in_whole_steps() {
    let mut driver = editing(&with_storm());
    driver.set("shots", "6");
    driver.right_click("shots");
    driver.click("Sweep this number");
    driver.settle();
    let readings = &driver.editor().lab.sweeper.as_ref().unwrap().readings;
    assert!(readings.len() == 7 && readings.iter().all(|reading| reading.value.fract() == 0.0), "{readings:?}");
}

#[test]
fn bots_that_never_finish_are_counted_as_stuck() {
    let harmless = r#"class: "ghost", sync: true, overrides: {"speed": 0, "period": 100000}"#;
    let mut driver = super::editor_with(&format!(r#"(id: "a", at: (9, 28), kind: Generator({harmless}))"#));
    driver.wait_for_bots();
    driver.frames(2);
    assert!(painted::find(driver.harness.output(), "Average bots").unwrap().text.ends_with("stuck in a wait"));
}
