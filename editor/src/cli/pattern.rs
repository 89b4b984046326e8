//! `curtain pattern`.

use std::path::PathBuf;

use curtain_runtime::game::TrialConditions;
use curtain_runtime::math::{Vec2, vec2};
use curtain_runtime::trial::Trial;
use curtain_runtime::{Input, World};
use curtain_shared::check::check;
use curtain_shared::error::Error;
use curtain_shared::formula::Formula;
use curtain_shared::model::{Project, Value};
use curtain_shared::problem::{Problem, did_you_mean};
use serde_json::json;

use super::values::{setting, tick_count, value_for};
use super::{Console, Done};
use crate::words::counted;

#[derive(clap::Args)]
pub struct Pattern {
    /// A project's folder or a pack
    game: PathBuf,
    /// One of its patterns, or a built-in one
    name: String,
    /// Run for this many ticks, at 60 a second
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = tick_count())]
    ticks: u32,
    /// Print the bullets after each Kth tick, in place of the results
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..))]
    every: Option<u32>,
    /// Set a parameter of the pattern or a game variable; repeat it for more
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    set: Vec<(String, String)>,
    /// Make every random draw fall on this part of its range, from 0 to 1
    #[arg(long, value_name = "X", value_parser = part)]
    fixed_random: Option<f64>,
    /// Where it is fired from [default: the middle, a quarter of the way down]
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    from: Option<Vec2>,
    /// Where the ship stands [default: the middle, seven eighths of the way down]
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    target: Option<Vec2>,
    /// Keep the bullets that leave the playfield
    #[arg(long)]
    unbounded: bool,
    /// Vary the random draws
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Pattern {
    pub(super) fn run(self, console: &mut Console) -> Done {
        let project = console.open(&self.game)?;
        let (game, setup) = self.trial(&project)?.prepare(&project)?;
        // The project has no errors, so any that the trial has come from its overrides.
        if !self.set.is_empty()
            && let Some(problem) = check(&game.project).into_iter().find(is_in_overrides)
        {
            return Err(Error::from(problem).about("--set").into());
        }
        let mut world = World::new(&game, &setup)?;
        for tick in 1..=self.ticks {
            world.step(&game, Input::default());
            if self.every.is_some_and(|every| tick.is_multiple_of(every)) {
                self.print_bullets(console, tick, &world)?;
            }
        }
        console.warn_of(&world.results.caps);
        if self.every.is_none() {
            self.print_results(console, &world)?;
        }
        Ok(())
    }

    fn trial(&self, project: &Project) -> Result<Trial, Error> {
        let mut trial = Trial::of(project, &self.name);
        trial.source = self.from.unwrap_or(trial.source);
        trial.target = self.target.unwrap_or(trial.target);
        trial.seed = self.seed;
        trial.conditions = TrialConditions { unbounded: self.unbounded, fixed_random: self.fixed_random };
        for (name, value) in &self.set {
            set(&mut trial, project, name, value)?;
        }
        Ok(trial)
    }

    fn print_bullets(&self, console: &mut Console, tick: u32, world: &World) -> Done {
        if !self.json {
            return Ok(writeln!(console.out, "Tick {tick}: {}", counted(world.enemy_bullets.len(), "bullet"))?);
        }
        let places: Vec<_> = world.enemy_bullets.iter().map(|bullet| [bullet.position.x, bullet.position.y]).collect();
        let bullets = serde_json::to_string(&places).map_err(std::io::Error::from)?;
        Ok(writeln!(console.out, r#"{{"tick":{tick},"bullets":{bullets}}}"#)?)
    }

    fn print_results(&self, console: &mut Console, world: &World) -> Done {
        let results = &world.results;
        if self.json {
            return console.print_json(&json!({
                "ticks": self.ticks,
                "bullets_fired": results.bullets_fired,
                "peak_bullets": results.peak_bullets,
                "caps": results.caps,
            }));
        }
        writeln!(console.out, "{}: {}", self.name, counted(self.ticks as usize, "tick"))?;
        writeln!(console.out, "  Bullets fired    {}", results.bullets_fired)?;
        Ok(writeln!(console.out, "  Peak bullets     {}", results.peak_bullets)?)
    }
}

/// A parameter hides a game variable of its name, as it does in the pattern's formulas.
fn set(trial: &mut Trial, project: &Project, name: &str, text: &str) -> Result<(), Error> {
    // Preparing the trial reports an unknown pattern.
    let Some(pattern) = project.pattern(&trial.pattern) else { return Ok(()) };
    let params = pattern.params.iter().filter(|(_, known)| pattern.can_set(known)).map(|(name, _)| *name);
    let variables = &project.settings.variables;
    if params.clone().any(|param| param == name) {
        let value = match (text.parse(), Formula::constant(text)) {
            (Ok(on), _) => Value::Flag(on),
            (_, Some(number)) => Value::Number(number),
            _ => text.into(),
        };
        trial.overrides.insert(name.to_owned(), value);
    } else if let Some(variable) = variables.get(name) {
        trial.variables.insert(name.to_owned(), value_for(name, variable, text)?);
    } else {
        let hint = did_you_mean(name, params.chain(variables.keys().map(String::as_str)));
        return Err(Error::unknown_name(format!("There is no parameter or game variable {name:?}{hint}")));
    }
    Ok(())
}

fn is_in_overrides(problem: &Problem) -> bool {
    problem.is_error() && problem.path.iter().any(|step| step.name() == Some("overrides"))
}

fn part(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|part| (0.0..=1.0).contains(part)).ok_or("expected a number from 0 to 1")
}

fn point(text: &str) -> Result<Vec2, &'static str> {
    const EXPECTED: &str = "expected two numbers from -4096 to 4096, such as 240,160";
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f32| number.abs() <= 4096.0).ok_or(EXPECTED);
    let (x, y) = text.split_once(',').ok_or(EXPECTED)?;
    Ok(vec2(number(x)?, number(y)?))
}
