//! Whole stages: their history, their timeline, and the bot.

use std::sync::Arc;
use std::time::Duration;

use curtain_runtime::pilot::{Bot, Shooter, Skill};
use curtain_runtime::run::{Run, Timeline, play_through};
use curtain_runtime::{Game, Setup, TICKS_PER_SECOND, World};

use crate::measure::{best_time, repeats, time};
use crate::report::{Figure, Report};
use crate::{Outcome, projects};

/// The size of ring that keeps some 500 bullets on screen.
const RING: u32 = 24;

pub fn timeline(report: &mut Report) -> Outcome {
    let start = Run::new(Arc::new(Game::compile(&projects::waves(3, RING)?)), Setup::default())?;
    let run = finished(&start);
    let work = format!("The whole timeline of {}", describe(&run));
    report.at_most(&work, best_time(|| Timeline::of(&finished(&start))), Duration::from_millis(25));
    report.at_most("The slowest seek there", slowest_seek(&run), Duration::from_millis(2));
    Ok(())
}

pub fn history(report: &mut Report) -> Outcome {
    let run = finished(&Run::new(Arc::new(Game::compile(&projects::waves(10, RING * 10)?)), Setup::default())?);
    let work = format!("The history of {}", describe(&run));
    report.at_most(&work, Figure::Bytes(run.memory() as f64), Figure::Bytes(200e6));
    report.at_most("The slowest seek there", slowest_seek(&run), Duration::from_millis(2));
    Ok(())
}

pub fn bot(report: &mut Report) -> Outcome {
    let (waves, showcase) = (Game::compile(&projects::waves(3, RING)?), Game::compile(&projects::showcase()?));
    for (game, stage, name) in [(&waves, "waves", "the 3-minute stage"), (&showcase, "citadel", "the showcase's last")]
    {
        for skill in [Skill::Average, Skill::Best] {
            let start = World::new(game, &Setup::for_stage(stage))?;
            let mut world = start.clone();
            let taken = best_time(|| {
                world = start.clone();
                play_through(game, &mut world, &mut Bot::new(skill), |_, _| true);
            });
            let speed = f64::from(world.tick) / f64::from(TICKS_PER_SECOND) / taken.as_secs_f64();
            let work = format!("The {} bot on {name}, to real time", skill.label().to_lowercase());
            let target = if stage == "citadel" && skill == Skill::Average { 6000.0 } else { 50.0 };
            report.at_least(&work, Figure::Ratio(speed), Figure::Ratio(target));
        }
    }
    Ok(())
}

fn finished(start: &Run) -> Run {
    let mut run = start.clone();
    run.finish(&mut Shooter, true, |_| true);
    run
}

/// The stride is prime, so that the ticks fall at every distance from a snapshot.
fn slowest_seek(run: &Run) -> Duration {
    let mut best: Vec<_> = (0..run.end()).step_by(37).map(|tick| (tick, Duration::MAX)).collect();
    for _ in repeats() {
        for (tick, best) in &mut best {
            *best = time(|| run.world_at(*tick)).min(*best);
        }
    }
    best.into_iter().map(|(_, time)| time).max().unwrap_or_default()
}

fn describe(run: &Run) -> String {
    let bullets = run.samples().iter().map(|sample| sample.bullets as usize).sum::<usize>() / run.samples().len();
    format!("a {}-minute stage with {bullets} bullets on average", run.end() / TICKS_PER_SECOND / 60)
}
