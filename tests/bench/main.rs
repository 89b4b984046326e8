//! Measures Curtain against its speed targets. `docs/performance.md` explains the method.

mod commands;
mod editor;
mod lab;
mod measure;
mod projects;
mod report;
mod runs;
mod scripted;
mod ticks;
mod web;

use clap::Parser;

use report::Report;

/// Prints each figure with its target.
#[derive(Parser)]
struct Arguments {
    /// Run only the areas whose names contain this
    #[arg(default_value = "")]
    filter: String,
}

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
type Area = fn(&mut Report) -> Outcome;

const AREAS: &[(&str, Area)] = &[
    ("plain", ticks::plain),
    ("steered", ticks::steered),
    ("scripted", scripted::scripted),
    ("shots", ticks::shots),
    ("items", ticks::items),
    ("demo", ticks::demo),
    ("scene", ticks::scene),
    ("timeline", runs::timeline),
    ("history", runs::history),
    ("bot", runs::bot),
    ("frames", editor::frames),
    ("edits", editor::edits),
    ("live", editor::live),
    ("late", editor::late),
    ("pattern", editor::pattern),
    ("testers", lab::testers),
    ("sweep", lab::sweep),
    ("export", commands::export),
    ("growth", commands::growth),
    ("web", web::web),
];

fn main() -> Outcome {
    let Arguments { filter } = Arguments::parse();
    let chosen: Vec<_> = AREAS.iter().filter(|(name, _)| name.contains(&filter)).collect();
    if chosen.is_empty() {
        let names: Vec<_> = AREAS.iter().map(|(name, _)| *name).collect();
        return Err(format!("The areas are {}.", names.join(", ")).into());
    }
    let mut report = Report::start();
    chosen.into_iter().try_for_each(|(_, area)| area(&mut report))?;
    report.finish();
    Ok(())
}
