//! `curtain sweep`.

use std::path::PathBuf;

use curtain_runtime::attempt::Entrant;
use curtain_runtime::trace::clock;
use curtain_runtime::{Progress, World};
use curtain_shared::error::Error;

use super::run_options::StartOptions;
use super::values::{SkillName, seed_count};
use super::{Console, Done};
use crate::studies::knob::Knob;
use crate::studies::sweep::{self, HIGHEST_TARGET, Reading, Target};
use crate::words::rounded;

#[derive(clap::Args)]
pub struct Sweep {
    /// A project's folder or a pack
    game: PathBuf,
    /// The id of a generator
    #[arg(long, value_name = "ID")]
    event: String,
    /// A parameter of its class, or its own count, every or delay
    #[arg(long, value_name = "NAME")]
    param: String,
    /// The values to try
    #[arg(long, value_name = "1,2,4", required = true, value_delimiter = ',', value_parser = number, allow_hyphen_values = true)]
    values: Vec<f64>,
    /// Find the hardest value, between the least and the greatest of those, at which at least this part of the runs clear
    #[arg(long, value_name = "RATE", value_parser = rate, conflicts_with = "seeds")]
    target: Option<f64>,
    /// For the target, count only the clears without a death
    #[arg(long, requires = "target")]
    flawless: bool,
    /// How well the bot plays
    #[arg(long, value_enum, default_value = "average")]
    skill: SkillName,
    /// The runs for each value. Each is another player
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = seed_count())]
    seeds: u32,
    #[command(flatten)]
    start: StartOptions,
    /// Print a list of objects
    #[arg(long)]
    json: bool,
}

impl Sweep {
    pub(super) fn run(self, console: &mut Console) -> Done {
        let game = console.compile(&self.game)?;
        let setup = self.start.setup(&game)?;
        let stage = &World::new(&game, &setup)?.stage(&game).name;
        let knob = Knob::of_generator(&game.project, stage, &self.event, &self.param)?;
        for value in &self.values {
            knob.check(*value).map_err(|error| error.about(&self.param))?;
        }
        let sweep = sweep::Sweep::new(game.project.clone(), knob, Entrant::new(setup, self.skill.into()));
        let readings = console.with_progress("Playing", |progress| self.read(&sweep, progress))?;
        if self.json {
            return console.print_json(&readings);
        }
        let row = |Reading { value, tally }: &Reading| {
            let flawless = format!("{:.0}%", tally.flawless_rate * 100.0);
            [
                rounded(*value),
                tally.runs.to_string(),
                tally.clear_text(),
                flawless,
                tally.lives_text(),
                clock(tally.ticks as u32),
            ]
        };
        console.print_table([&self.param, "Runs", "Clear", "No death", "Lives lost", "Time"], readings.iter().map(row))
    }

    fn read(&self, sweep: &sweep::Sweep, progress: &Progress) -> Result<Vec<Reading>, Error> {
        let Some(rate) = self.target else { return sweep.run(&self.values, self.seeds, progress, |_| {}) };
        let values = self.values.iter().copied();
        let ends = [values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max)];
        Ok(sweep.tune(ends, Target { rate, flawless: self.flawless }, progress, |_| {})?.into_iter().collect())
    }
}

fn number(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or("expected numbers between commas, such as 1,2,4")
}

fn rate(text: &str) -> Result<f64, String> {
    let rate = text.parse().ok().filter(|rate| (0.05..=HIGHEST_TARGET).contains(rate));
    rate.ok_or_else(|| format!("expected a number from 0.05 to {HIGHEST_TARGET}, such as 0.8 for 4 times in 5"))
}
