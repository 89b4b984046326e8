//! Bullets that run steps, against libBulletML on the same BulletML files.

use std::path::{Path, PathBuf};
use std::process::Command;

use curtain_runtime::game::TrialConditions;
use curtain_runtime::math::vec2;
use curtain_runtime::trial::Trial;
use curtain_runtime::{Input, World};
use serde::Deserialize;

use crate::measure::best_time;
use crate::report::{self, Figure, Report};
use crate::{Outcome, projects};

const TICKS: u32 = 600;
const SAMPLES: usize = 10;
const REPEATS: usize = 7;

/// What the host of libBulletML prints.
#[derive(Deserialize)]
struct Timing {
    peak: u32,
    plain_ticks: f64,
    scripted_ticks: f64,
    ns_per_bullet_tick: Option<f64>,
    ns_scripted: Option<f64>,
}

impl Timing {
    fn of(host: &Path, file: &Path) -> Outcome<Self> {
        let mut command = Command::new(host);
        let output = command.arg(file).args(["--bench", "--cull", "--ticks", &TICKS.to_string()]).output()?;
        serde_json::from_slice(&output.stdout).map_err(|error| format!("{command:?}: {error}").into())
    }

    fn seconds(&self) -> f64 {
        self.ns_per_bullet_tick.unwrap_or(0.0) * (self.plain_ticks + self.scripted_ticks) / 1e9
    }

    fn time_on_scripts(&self) -> f64 {
        self.ns_scripted.unwrap_or(0.0) * self.scripted_ticks
    }
}

pub fn scripted(report: &mut Report) -> Outcome {
    let (Some(samples), Some(host)) = (std::env::var_os("CURTAIN_SAMPLES"), std::env::var_os("CURTAIN_BULLETML_HOST"))
    else {
        report::skip("Bullets that run steps", "CURTAIN_SAMPLES and CURTAIN_BULLETML_HOST");
        return Ok(());
    };
    let host = Path::new(&host);
    let mut timed = Vec::new();
    for game in ["aba-samples", "noiz2sa", "rrootage"] {
        for file in files_in(&Path::new(&samples).join("bulletml").join(game))? {
            timed.push((Timing::of(host, &file)?.time_on_scripts(), file));
        }
    }
    timed.sort_by(|a, b| b.0.total_cmp(&a.0));
    let own = files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("bench/heavy"))?;
    for file in timed.into_iter().take(SAMPLES).map(|(_, file)| file).chain(own) {
        compare(report, host, &file)?;
    }
    Ok(())
}

fn files_in(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        files.push(entry?.into_path());
    }
    files.retain(|file| file.extension().is_some_and(|extension| extension == "xml"));
    Ok(files)
}

fn compare(report: &mut Report, host: &Path, file: &Path) -> Outcome {
    let mut theirs = Timing::of(host, file)?;
    for _ in 1..REPEATS {
        let again = Timing::of(host, file)?;
        if again.seconds() < theirs.seconds() {
            theirs = again;
        }
    }
    let project = projects::import(file)?;
    let name = project.stages.keys().next().ok_or("The import has no stage.")?;
    let mut trial = Trial::of(&project, name);
    trial.source = vec2(240.0, 160.0);
    trial.variables.insert("intensity".to_owned(), 0.5);
    trial.variables.retain(|name, _| project.settings.variables.contains_key(name));
    trial.conditions = TrialConditions { unbounded: false, fixed_random: Some(0.5) };
    let (game, setup) = trial.prepare(&project)?;
    let start = World::new(&game, &setup)?;
    let play = || {
        let mut world = start.clone();
        (0..TICKS).for_each(|_| world.step(&game, Input::default()));
        world
    };
    let ours = best_time(play).as_secs_f64();
    let work = format!(
        "{name}, with up to {} bullets (theirs {}), in {}, to libBulletML's speed",
        play().results.peak_bullets,
        theirs.peak,
        Figure::Seconds(ours)
    );
    report.at_least(&work, Figure::Ratio(theirs.seconds() / ours), Figure::Ratio(5.0));
    Ok(())
}
