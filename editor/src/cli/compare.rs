//! `curtain compare`.

use std::path::PathBuf;

use curtain_runtime::replay::Replay;
use curtain_runtime::trace::{Summary, clock};
use curtain_runtime::{Game, Input, Progress, Setup, World};
use curtain_shared::error::Error;
use curtain_shared::limits;
use serde::Serialize;

use super::progress::part_played;
use super::run_options::RunOptions;
use super::values::{DEFAULT_TICKS, tick_count};
use super::{Console, Done};
use crate::studies::comparison::{Side, counterpart, first_difference};

#[derive(clap::Args)]
pub struct Compare {
    /// A project's folder or a pack
    game_a: PathBuf,
    /// Another version of it
    game_b: PathBuf,
    #[command(flatten)]
    run: RunOptions,
    /// Stop after this many ticks, at 60 a second [default: 108000, or the replay's length]
    #[arg(long, value_name = "N", value_parser = tick_count())]
    ticks: Option<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Compared {
    a: Summary,
    b: Summary,
    first_difference: Option<u32>,
}

impl Compare {
    pub(super) fn run(self, console: &mut Console) -> Done {
        let games = [console.compile(&self.game_a)?, console.compile(&self.game_b)?];
        let replay = self.run.read_replay()?;
        let compared = console.with_progress("Playing", |progress| self.compare(&games, replay.as_ref(), progress))?;
        if self.json {
            return console.print_json(&compared);
        }
        match compared.first_difference {
            Some(tick) => writeln!(console.out, "They first differ at tick {tick} ({}).", clock(tick))?,
            None => writeln!(console.out, "They play alike.")?,
        }
        let Compared { a, b, .. } = compared;
        let figure = |label: &str, of: fn(&Summary) -> u64| {
            let change = i128::from(of(&b)) - i128::from(of(&a));
            let change = if change == 0 { String::new() } else { format!("{change:+}") };
            [label.to_owned(), of(&a).to_string(), of(&b).to_string(), change]
        };
        let rows = [
            ["Outcome", a.results.outcome.label(), b.results.outcome.label(), ""].map(str::to_owned),
            figure("Ticks", |summary| summary.ticks.into()),
            figure("Score", |summary| summary.results.score),
            figure("Lives lost", |summary| summary.results.lives_lost.into()),
            figure("Bombs used", |summary| summary.results.bombs_used.into()),
            figure("Enemies killed", |summary| summary.results.enemies_killed.into()),
            figure("Bullets fired", |summary| summary.results.bullets_fired),
        ];
        console.print_table([&a.stage, "A", "B", "Change"], rows)
    }

    fn compare(&self, [a, b]: &[Game; 2], replay: Option<&Replay>, progress: &Progress) -> Result<Compared, Error> {
        let in_a = |error: Error| error.about(self.game_a.display());
        let in_b = |error: Error| error.about(self.game_b.display());
        let mut chosen = self.run.setup(a, replay).map_err(in_a)?;
        if chosen.stage.is_empty()
            && let Some(first) = a.stages.first()
        {
            chosen.stage.clone_from(&first.name);
        }
        // The names may be those of either version.
        let setup_a = counterpart(&chosen, &b.project, &a.project);
        let setup_b = counterpart(&setup_a, &a.project, &b.project);

        let limit = self.ticks.unwrap_or(if replay.is_some() { limits::RUN_TICKS } else { DEFAULT_TICKS });
        let play = |game: &Game, setup: &Setup, progress: Progress| {
            let mut inputs = Vec::new();
            let watch = |input: Input, world: &World| {
                inputs.push(input);
                progress.set_fraction(part_played(game, world, limit));
            };
            let playback = self.run.play_stage(game, setup, replay, limit, watch)?;
            Ok((Summary::of(game, &playback.world), inputs))
        };
        let (summary_a, inputs_a) = play(a, &setup_a, progress.begin(0.0..0.35)?).map_err(in_a)?;
        let (summary_b, inputs_b) = play(b, &setup_b, progress.begin(0.35..0.7)?).map_err(in_b)?;
        let sides = [
            Side { game: a, setup: &setup_a, inputs: &inputs_a },
            Side { game: b, setup: &setup_b, inputs: &inputs_b },
        ];
        let search = progress.begin(0.7..1.0)?;
        let go_on = |tick| {
            search.set_fraction(tick as f32 / inputs_a.len() as f32);
            true
        };
        Ok(Compared { a: summary_a, b: summary_b, first_difference: first_difference(sides, go_on)? })
    }
}
