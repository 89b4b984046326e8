//! `curtain balance`.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Duration;

use curtain_runtime::balance::{self, Cell, MOST_SEEDS, Plan};
use curtain_runtime::trace::clock;
use curtain_runtime::{Progress, Setup, World};

use super::run_options::SkillName;
use super::{Console, Done};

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
    /// The runs for each ship, rank and difficulty
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_SEEDS)))]
    seeds: u32,
    /// Print a list of objects
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print comma-separated values
    #[arg(long)]
    csv: bool,
}

const COLUMNS: [&str; 10] =
    ["stage", "difficulty", "ship", "rank", "clear_rate", "lives_lost", "bombs_used", "ticks", "score", "deaths"];

impl Balance {
    pub(super) fn run(self, console: &mut Console) -> Done {
        let game = console.compile(&self.game)?;
        for stage in &self.stage {
            World::new(&game, &Setup::for_stage(stage))?;
        }
        let plan = Plan { stages: self.stage, skill: self.skill.into(), seeds: self.seeds };
        let cells = console.with_progress(|progress| balance::run(&game, &plan, progress));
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
            "Clear",
            "Lives lost",
            "Bombs",
            "Time",
            "Score",
            "Deaths by generator",
        ]
        .map(str::to_owned);
        let rows: Vec<_> = std::iter::once(header).chain(cells.iter().map(table_row)).collect();
        let widths: [usize; 10] =
            std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
        for row in rows {
            let padded: Vec<_> = row.iter().zip(widths).map(|(text, width)| format!("{text:<width$}")).collect();
            writeln!(console.out, "{}", padded.join("  ").trim_end())?;
        }
        Ok(())
    }
}

fn deaths(cell: &Cell) -> String {
    cell.deaths.iter().map(|deaths| format!("{} ({})", deaths.generator, deaths.count)).collect::<Vec<_>>().join(", ")
}

fn table_row(cell: &Cell) -> [String; 10] {
    let stage = cell.stage.clone();
    let difficulty = cell.difficulty.clone();
    let ship = cell.ship.clone();
    let rank = cell.rank.letter().to_owned();
    let clear = format!("{:.0}%", cell.clear_rate * 100.0);
    let lives = format!("{:.1}", cell.lives_lost);
    let bombs = format!("{:.1}", cell.bombs_used);
    [
        stage,
        difficulty,
        ship,
        rank,
        clear,
        lives,
        bombs,
        clock(cell.ticks as u32),
        format!("{:.0}", cell.score),
        deaths(cell),
    ]
}

fn csv_row(cell: &Cell) -> [String; 10] {
    // A spreadsheet would run a name that starts like a formula.
    let text =
        |text: &str| format!("{}{text}", if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" });
    let [clear, lives, bombs, ticks, score] =
        [cell.clear_rate, cell.lives_lost, cell.bombs_used, cell.ticks, cell.score]
            .map(|n| ((n * 1000.0).round() / 1000.0).to_string());
    [
        text(&cell.stage),
        text(&cell.difficulty),
        text(&cell.ship),
        text(cell.rank.letter()),
        clear,
        lives,
        bombs,
        ticks,
        score,
        text(&deaths(cell)),
    ]
}

impl Console<'_> {
    /// Does slow work, and meanwhile tells how far it has come: in place on a terminal, and else in steps of a tenth.
    pub(super) fn with_progress<T: Send>(&mut self, work: impl FnOnce(&Progress) -> T + Send) -> T {
        let progress = Progress::default();
        let is_terminal = std::io::stderr().is_terminal();
        std::thread::scope(|scope| {
            let (done, ended) = std::sync::mpsc::channel::<()>();
            let worker = scope.spawn(|| {
                // Dropping it, even in a panic, ends the wait below.
                let _done = done;
                work(&progress)
            });
            let mut told = 0;
            while ended.recv_timeout(Duration::from_millis(200)) == Err(std::sync::mpsc::RecvTimeoutError::Timeout) {
                let percent = (progress.fraction() * 100.0) as u32;
                if is_terminal || percent / 10 > told / 10 {
                    _ = write!(self.err, "Playing: {percent}%{}", if is_terminal { '\r' } else { '\n' });
                    told = percent;
                }
            }
            _ = write!(self.err, "{}", if is_terminal { "             \r" } else { "" });
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}
