//! `curtain simulate`: one stage or an arcade run, played without a window.

use std::path::PathBuf;

use curtain_runtime::arcade::ArcadeRun;
use curtain_runtime::replay::Replay;
use curtain_runtime::trace::{Summary, TraceLine};
use curtain_runtime::{Game, Input, Setup, World};
use curtain_shared::disk::Output;
use curtain_shared::error::Error;
use curtain_shared::limits;

use super::progress::part_played;
use super::run_options::RunOptions;
use super::trace::Trace;
use super::values::{DEFAULT_TICKS, tick_count};
use super::{Console, Done, Failure};

#[derive(clap::Args)]
pub struct Simulate {
    /// A project's folder or a pack
    game: PathBuf,
    #[command(flatten)]
    run: RunOptions,
    /// Play the arcade run from the first stage, or from --stage, and continue while there are credits
    #[arg(long, conflicts_with = "replay")]
    arcade: bool,
    /// Stop after this many ticks, at 60 a second [default: 108000, or the replay's length]
    #[arg(long, value_name = "N", value_parser = tick_count())]
    ticks: Option<u32>,
    /// Save the run as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write a line of JSON after each tick
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

impl Simulate {
    pub(super) fn run(self, console: &mut Console) -> Done {
        let game = console.compile(&self.game)?;
        if let Some(file) = &self.record {
            Output::Replay.require_free(file)?;
        }
        let mut trace = self.trace.as_deref().map(Trace::create).transpose()?;
        let mut recorded: Vec<(Setup, Vec<Input>)> = Vec::new();
        let mut watch = |setup: &Setup, input, world: &World| {
            if self.record.is_some() {
                match recorded.last_mut() {
                    Some((_, inputs)) if world.tick > 1 => inputs.push(input),
                    _ => recorded.push((setup.clone(), vec![input])),
                }
            }
            if let Some(trace) = &mut trace {
                trace.add(&TraceLine::of(&game, world));
            }
        };
        let played = console.with_progress("Playing", |progress| {
            self.play(&game, |setup, input, world| {
                watch(setup, input, world);
                if world.tick.is_multiple_of(16) {
                    progress.set_fraction(self.part_played(&game, world));
                }
            })
        })?;
        if let Some(trace) = trace {
            trace.finish()?;
        }
        if let Some(file) = &self.record {
            let text = played.replay(&game, &recorded)?.to_ron();
            console.while_writing("Writing", |_| Output::Replay.write(file, text.as_bytes()))?;
        }

        console.warn_of(&played.summary.results.caps);
        if self.json {
            console.print_json(&played.summary)?;
        } else {
            print_results(console, &played.summary)?;
        }
        match played.complaint {
            Some(complaint) => Err(Error::invalid(complaint).into()),
            None => Ok(()),
        }
    }

    fn part_played(&self, game: &Game, world: &World) -> f32 {
        let part = part_played(game, world, self.ticks.unwrap_or(DEFAULT_TICKS));
        if !self.arcade {
            return part;
        }
        let stages = game.project.arcade_stages();
        let before = stages.iter().position(|name| *name == world.stage(game).name).unwrap_or(0);
        (before as f32 + part) / stages.len() as f32
    }

    /// Plays one stage or a whole run. `watch` sees each tick's result, with the setup of its stage.
    fn play(&self, game: &Game, mut watch: impl FnMut(&Setup, Input, &World)) -> Result<Played, Failure> {
        let replay = self.run.read_replay()?;
        let limit = self.ticks.unwrap_or(if replay.is_some() { limits::REPLAY_TICKS } else { DEFAULT_TICKS });
        let mut setup = self.run.setup(game, replay.as_ref())?;
        let (run, complaint) = match replay {
            Some(replay) if replay.then.is_some() => replay.play_run(game, limit, watch)?,
            None if self.arcade => {
                if setup.stage.is_empty() {
                    setup = setup.at_start_of_run(game);
                }
                (ArcadeRun::flown(game, &setup, self.run.pilot_kind(), limit, watch)?, None)
            }
            _ => {
                let playback = self
                    .run
                    .play_stage(game, &setup, replay.as_ref(), limit, |input, world| watch(&setup, input, world))?;
                return Ok(Played {
                    summary: Summary::of(game, &playback.world),
                    complaint: playback.complaint(),
                    setup,
                });
            }
        };
        let summary = run.summary(game).ok_or_else(|| Error::invalid("The run has no stage."))?;
        Ok(Played { setup, summary, complaint })
    }
}

struct Played {
    /// Of its first stage.
    setup: Setup,
    summary: Summary,
    complaint: Option<String>,
}

impl Played {
    /// `stages` are the setup and the inputs of each stage that had a tick.
    fn replay(&self, game: &Game, stages: &[(Setup, Vec<Input>)]) -> Result<Replay, Error> {
        let stages = stages.iter().map(|(setup, inputs)| Replay::record(game, setup, inputs, 0));
        match Replay::of_run(stages.collect::<Result<Vec<_>, _>>()?) {
            None => Replay::record(game, &self.setup, &[], 0),
            Some(only) if self.summary.stages.is_empty() => Ok(Replay { then: None, ..only }),
            Some(run) => Ok(run),
        }
    }
}

fn print_results(console: &mut Console, summary: &Summary) -> Done {
    for stage in &summary.stages {
        writeln!(console.out, "{}, with {} points", verdict(&stage.stage, stage), stage.score_gained)?;
    }
    let name = if summary.stages.is_empty() { &summary.stage } else { "The run" };
    writeln!(console.out, "{}", verdict(name, summary))?;
    let more = [("Peak bullets", summary.results.peak_bullets.to_string()), ("Hash", summary.hash.clone())];
    for (label, value) in summary.rows().into_iter().chain(more) {
        writeln!(console.out, "  {label:<16} {value}")?;
    }
    Ok(())
}

fn verdict(name: &str, summary: &Summary) -> String {
    format!("{name}: {} after {} ticks", summary.results.outcome.label(), summary.ticks)
}
