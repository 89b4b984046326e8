//! `curtain balance`.

use std::path::PathBuf;

use curtain_runtime::balance::{self, Cell, Plan};
use curtain_runtime::trace::clock;
use curtain_runtime::{Setup, World};
use curtain_shared::model::Project;

use super::values::{SkillName, seed_count};
use super::{Console, Done};
use crate::words::{culprit, rounded};

#[derive(clap::Args)]
pub struct Balance {
    /// A project's folder or a pack
    game: PathBuf,
    /// A stage to play; repeat it for more [default: all]
    #[arg(long, value_name = "NAME")]
    stage: Vec<String>,
    /// How well the bot plays
    #[arg(long, value_enum, default_value = "average")]
    skill: SkillName,
    /// The runs for each ship, rank and difficulty. Each is another player
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = seed_count())]
    seeds: u32,
    /// Print a list of objects
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print comma-separated values
    #[arg(long)]
    csv: bool,
}

const COLUMNS: [&str; 13] = [
    "stage",
    "difficulty",
    "ship",
    "rank",
    "clear_rate",
    "lives_lost",
    "bombs_used",
    "ticks",
    "score",
    "deaths",
    "runs",
    "clear_rate_low",
    "clear_rate_high",
];

impl Balance {
    pub(super) fn run(self, console: &mut Console) -> Done {
        let game = console.compile(&self.game)?;
        for stage in &self.stage {
            World::new(&game, &Setup::for_stage(stage))?;
        }
        let plan = Plan { stages: self.stage, skill: self.skill.into(), seeds: self.seeds };
        let cells = console.with_progress("Playing", |progress| balance::run(&game, &plan, progress))?;
        if self.json {
            return console.print_json(&cells);
        }
        if self.csv {
            let mut csv = csv::Writer::from_writer(&mut *console.out);
            for row in std::iter::once(COLUMNS.map(str::to_owned)).chain(cells.iter().map(csv_row)) {
                csv.write_record(row).map_err(std::io::Error::from)?;
            }
            return Ok(csv.flush()?);
        }
        let header = [
            "Stage",
            "Difficulty",
            "Ship",
            "Rank",
            "Runs",
            "Clear",
            "Lives lost",
            "Bombs",
            "Time",
            "Score",
            "Deadliest",
        ];
        console.print_table(header, cells.iter().map(|cell| table_row(&game.project, cell)))
    }
}

fn table_row(project: &Project, cell: &Cell) -> [String; 11] {
    let tally = cell.tally;
    let deadliest =
        cell.causes.first().map(|cause| format!("{} × {}", cause.count, culprit(project, &cell.stage, &cause.blame)));
    [
        cell.stage.clone(),
        cell.difficulty.clone(),
        cell.ship.clone(),
        cell.rank.letter().to_owned(),
        tally.runs.to_string(),
        tally.clear_text(),
        tally.lives_text(),
        format!("{:.1}", tally.bombs_used),
        clock(tally.ticks as u32),
        format!("{:.0}", tally.score),
        deadliest.unwrap_or_default(),
    ]
}

fn csv_row(cell: &Cell) -> [String; 13] {
    // A spreadsheet would run a name that starts like a formula.
    let text =
        |text: &str| format!("{}{text}", if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" });
    let deaths: Vec<_> = cell.deaths.iter().map(|deaths| format!("{} ({})", deaths.generator, deaths.count)).collect();
    let tally = cell.tally;
    [
        text(&cell.stage),
        text(&cell.difficulty),
        text(&cell.ship),
        text(cell.rank.letter()),
        rounded(tally.clear_rate),
        rounded(tally.lives_lost),
        rounded(tally.bombs_used),
        rounded(tally.ticks),
        rounded(tally.score),
        text(&deaths.join(", ")),
        tally.runs.to_string(),
        rounded(tally.clear_rate_low),
        rounded(tally.clear_rate_high),
    ]
}
