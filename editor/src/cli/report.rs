//! `curtain report`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use curtain_runtime::journal::{Incident, IncidentKind};
use curtain_runtime::trace::clock;
use curtain_shared::model::Project;
use serde_json::{Value, json};

use super::{Console, Done};
use crate::studies::testers::{Editions, Overview, PlayedStage, TestersRuns};
use crate::words::{counted, culprit, one_line};

#[derive(clap::Args)]
pub struct Report {
    /// A project's folder or a pack
    game: PathBuf,
    /// A folder of replays, such as the `runs` of an export for testers
    folder: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

const MOST_CAUSES_SHOWN: usize = 10;

impl Report {
    pub(super) fn run(self, console: &mut Console) -> Done {
        let game = console.compile(&self.game)?;
        let runs = console.with_progress("Reading", |progress| TestersRuns::read(&game, &self.folder, progress))?;
        for problem in &runs.problems {
            _ = writeln!(console.err, "warning: A file is left out. {problem}");
        }
        let editions = runs.editions(&game);
        if self.json {
            return console.print_json(&as_json(&runs, &editions));
        }
        writeln!(console.out, "{} in {}", counted(runs.files, "run"), self.folder.display())?;
        let mut by_stage = BTreeMap::<_, Vec<_>>::new();
        for played in &runs.stages {
            // Those that the game no longer has come last.
            let place = game.stages.iter().position(|stage| stage.name == played.stage).unwrap_or(usize::MAX);
            by_stage.entry((place, &played.stage)).or_default().push(played);
        }
        for played in by_stage.values() {
            print_stage(console, &game.project, played, &editions)?;
        }
        Ok(())
    }
}

fn print_stage(console: &mut Console, project: &Project, all: &[&PlayedStage], editions: &Editions) -> Done {
    let stage = &all[0].stage;
    let overview = Overview::of(all);
    writeln!(console.out, "\n{}: {overview}", one_line(stage))?;
    if overview.with_switches > 0 {
        writeln!(console.out, "  Not counted: {} with switches on", counted(overview.with_switches, "run"))?;
    }
    if let old @ 1.. = all.iter().filter(|played| editions.is_old(played)).count() {
        writeln!(console.out, "  Old: {} from another version of the stage", counted(old, "run"))?;
    }
    for cause in overview.causes.iter().take(MOST_CAUSES_SHOWN) {
        writeln!(console.out, "  {:>4} × {}", cause.count, one_line(&culprit(project, stage, &cause.blame)))?;
    }
    for played in all {
        for incident in &played.journal.incidents {
            if let IncidentKind::Note(text) = &incident.kind {
                let file = one_line(&played.file.to_string_lossy());
                writeln!(console.out, "  Note at {} in {file}: {}", clock(incident.tick), one_line(text))?;
            }
        }
    }
    Ok(())
}

fn as_json(runs: &TestersRuns, editions: &Editions) -> Value {
    let [mut deaths, mut bombs, mut quits, mut notes] = [const { Vec::new() }; 4];
    for played in &runs.stages {
        for Incident { kind, tick, at, when } in &played.journal.incidents {
            let mut row = json!({
                "stage": played.stage,
                "tick": tick,
                "x": at.0,
                "y": at.1,
                "since_event": when.since.event,
                "since_card": when.since.card,
                "ticks_since": when.after,
                "file": played.file.to_string_lossy(),
                "old": editions.is_old(played),
                "switches": played.journal.switches,
            });
            match kind {
                IncidentKind::Death(blame) => {
                    row["generator"] = json!(Some(&blame.generator).filter(|id| !id.is_empty()));
                    for (key, name) in [
                        ("class", &blame.class),
                        ("card", &blame.card),
                        ("state", &blame.state),
                        ("pattern", &blame.pattern),
                    ] {
                        row[key] = json!(name);
                    }
                    deaths.push(row);
                }
                IncidentKind::Bomb => bombs.push(row),
                IncidentKind::Quit => quits.push(row),
                IncidentKind::Note(text) => {
                    row["text"] = json!(text);
                    notes.push(row);
                }
            }
        }
    }
    let files = |holds: &dyn Fn(&PlayedStage) -> bool| {
        runs.stages.iter().filter(|played| holds(played)).map(|played| &played.file).collect::<BTreeSet<_>>().len()
    };
    json!({
        "runs": runs.files,
        "old_runs": files(&|played| editions.is_old(played)),
        "runs_with_switches": files(&|played| played.journal.switches),
        "unreadable": runs.problems.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "deaths": deaths,
        "bombs": bombs,
        "quits": quits,
        "notes": notes,
    })
}
