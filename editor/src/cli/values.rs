//! The values that options of several commands take.

use clap::builder::RangedI64ValueParser;
use curtain_runtime::balance::MOST_SEEDS;
use curtain_runtime::pilot::Skill;
use curtain_shared::error::Error;
use curtain_shared::formula::Formula;
use curtain_shared::limits;
use curtain_shared::model::Variable;

/// Half an hour.
pub const DEFAULT_TICKS: u32 = 108_000;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum SkillName {
    Novice,
    Average,
    Expert,
    Best,
}

impl From<SkillName> for Skill {
    fn from(name: SkillName) -> Self {
        match name {
            SkillName::Novice => Self::Novice,
            SkillName::Average => Self::Average,
            SkillName::Expert => Self::Expert,
            SkillName::Best => Self::Best,
        }
    }
}

pub fn tick_count() -> RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(..=i64::from(limits::RUN_TICKS))
}

pub fn seed_count() -> RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=i64::from(MOST_SEEDS))
}

pub fn value_for(name: &str, variable: &Variable, text: &str) -> Result<f64, Error> {
    let range = variable.range();
    let number = Formula::constant(text).filter(|number| range.contains(number));
    number.ok_or_else(|| Error::invalid(format!("{name} must be a number from {} to {}.", range.start(), range.end())))
}

pub fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected a name and a value, such as intensity=0.8")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}
