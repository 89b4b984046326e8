//! The test lab: testers' runs, sweeps and clips.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use curtain_runtime::attempt::Entrant;
use curtain_runtime::game::EventId;
use curtain_runtime::pilot::Skill;
use curtain_runtime::replay::Replay;
use curtain_runtime::world::Cue;
use curtain_runtime::{Game, Setup, World};
use curtain_shared::disk;
use curtain_tests::driver::Driver;

use crate::commands::{Site, report_growth};
use crate::report::{Figure, Report};
use crate::{Outcome, projects};

const STAGE: &str = "citadel";
const RUNS: u64 = 200;
const DAMAGED: u64 = 77;

/// A death, as it was seen while its run was played.
struct Death {
    file: String,
    tick: u32,
    /// Where the ship was in the tick before.
    at: (f64, f64),
    /// The last event in the air that had fired.
    since: Option<EventId>,
}

pub fn testers(report: &mut Report) -> Outcome {
    let project = projects::showcase()?;
    let site = Site::empty()?;
    disk::create_project(&site.path("project"), &project)?;
    let deaths = write_runs(&Game::compile(&project), &site.path("many/0"))?;

    let mut driver = Driver::on(&project);
    driver.command(&format!("Go to stage {STAGE}"));
    driver.wait_for_bots();
    let began = Instant::now();
    driver.drop_files(&[site.path("many/0")]);
    let taken = began.elapsed();
    require_in_place(&driver, &deaths)?;
    let work = format!("Opening {RUNS} testers' runs, one damaged, with all {} deaths in their places", deaths.len());
    report.at_most(&work, taken, Duration::from_secs(2));

    for copy in 1..10 {
        fs::create_dir(site.path(&format!("many/{copy}")))?;
        for file in fs::read_dir(site.path("many/0"))? {
            let file = file?;
            fs::hard_link(file.path(), site.path(&format!("many/{copy}")).join(file.file_name()))?;
        }
    }
    let [usual, large] = ["many/0", "many"].map(|runs| site.run(&format!("curtain report @project @{runs} --json"), 0));
    report_growth(report, "Ten times the runs, report", usual?, large?);
    Ok(())
}

/// Novices play the whole stage, and continue. Returns the deaths of the runs whose files are sound.
fn write_runs(game: &Game, folder: &Path) -> Outcome<Vec<Death>> {
    fs::create_dir_all(folder)?;
    let mut deaths = Vec::new();
    for seed in 0..RUNS {
        let file = format!("{seed:03}.ron");
        let entrant = Entrant { continues: 10, ..Entrant::new(Setup::for_stage(STAGE), Skill::Novice) }.with_seed(seed);
        let mut inputs = Vec::new();
        let mut since = None;
        let mut at = (0.0, 0.0);
        entrant.attempt(game, |input, world: &World| {
            inputs.push(input);
            let is_ground = |event| world.stage(game).generator(event).is_some_and(|generator| generator.ground);
            for cue in &world.cues {
                match *cue {
                    Cue::Fired(event) if !is_ground(event) => since = Some(event),
                    Cue::Death(_) if seed != DAMAGED => {
                        deaths.push(Death { file: file.clone(), tick: world.tick, at, since });
                    }
                    _ => {}
                }
            }
            at = (world.ship_position().x.into(), world.ship_position().y.into());
            true
        })?;
        let mut text = Replay::record(game, &entrant.setup, &inputs, 0)?.to_ron();
        if seed == DAMAGED {
            text.truncate(text.len() / 2);
        }
        fs::write(folder.join(file), text)?;
    }
    Ok(deaths)
}

/// Each death must show once: where it was on the playfield, and on the timeline between the events that it was between.
fn require_in_place(driver: &Driver, deaths: &[Death]) -> Outcome {
    let editor = driver.editor();
    let testers = editor.lab.testers.as_ref().ok_or("The runs did not open.")?;
    let forecast = editor.playtest.runner.forecast().ok_or("The stage does not run.")?;
    let shown: Vec<_> = testers.sightings.all().iter().filter(|it| it.incident.blame().is_some()).collect();
    if shown.len() != deaths.len() || testers.runs.problems.len() != 1 {
        return Err(format!("{} of {} deaths show: {:?}", shown.len(), deaths.len(), testers.runs.problems).into());
    }
    let stage = &forecast.game.stages[forecast.stage];
    let in_air = || forecast.timeline.bars.iter().filter(|bar| stage.generator(bar.event).is_none_or(|it| !it.ground));
    for Death { file, tick, at, since } in deaths {
        let found =
            shown.iter().find(|it| it.incident.tick == *tick && testers.runs.stages[it.run].file == Path::new(file));
        let found = found.ok_or_else(|| format!("The death at tick {tick} of {file} does not show."))?;
        let from = in_air().find(|bar| Some(bar.event) == *since).map_or(0, |bar| bar.ticks.start);
        let until = in_air().map(|bar| bar.ticks.start).filter(|start| *start > from).min().unwrap_or(u32::MAX);
        let distance = (found.incident.at.0 - at.0).hypot(found.incident.at.1 - at.1);
        if !(from..=until).contains(&found.tick) || distance > 16.0 {
            return Err(format!("The death at tick {tick} of {file} is out of its place.").into());
        }
    }
    Ok(())
}

pub fn sweep(report: &mut Report) -> Outcome {
    let site = Site::empty()?;
    disk::create_project(&site.path("project"), &projects::showcase()?)?;
    let sweep = |seeds: u32| {
        let number = "--event sovereign --param density --values 1,1.5,2,2.5,3";
        site.run(&format!("curtain sweep @project --stage {STAGE} {number} --seeds {seeds}"), 0)
    };
    let usual = sweep(10)?;
    let work = "A sweep of 5 values, with 10 runs each of the showcase's last stage";
    report.at_most(work, Figure::Seconds(usual.seconds), Duration::from_secs(2));
    report_growth(report, "Ten times the runs, sweep", usual, sweep(100)?);

    let clip = |end: u32| site.run(&format!("curtain render @project --stage {STAGE} --ticks 600..{end} -o @a.gif"), 0);
    report_growth(report, "Ten times the length, a GIF of 1 s", clip(660)?, clip(1200)?);
    Ok(())
}
