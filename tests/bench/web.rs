//! The web player in Chromium, against the native simulation with vectors of the same width.

use std::path::Path;
use std::process::{Command, Stdio};

use curtain_runtime::world::bullets::instruction_sets;
use curtain_runtime::{Game, Input, Setup, World};
use curtain_shared::disk;
use curtain_shared::model::Button;

use crate::measure::best_time;
use crate::report::{self, Figure, Report};
use crate::ticks::Play;
use crate::{Outcome, projects};

const SETTLING_TICKS: u32 = 1000;
/// Enough for a browser's coarse clock.
const TIMED_TICKS: u32 = 2400;

#[derive(serde::Deserialize)]
struct Measured {
    start: f64,
    bytes: f64,
    runs: Vec<Run>,
}

#[derive(serde::Deserialize)]
struct Run {
    seconds: f64,
    score: u64,
}

pub fn web(report: &mut Report) -> Outcome {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let folder = tempfile::tempdir()?;
    let site = folder.path().join("site");
    let exported = curtain_tests::folder::curtain(&[
        &"export",
        &checkout.join("projects/showcase"),
        &"--target",
        &"web",
        &"-o",
        &site,
    ]);
    if exported.status != 0 || !checkout.join("tests/browser/node_modules").exists() {
        report::skip("The web player", "`cargo player web` and `npm --prefix tests/browser ci`");
        return Ok(());
    }
    let games = [
        ("10,000 plain bullets", Play::storm(10_000, "")?.game),
        ("100,000 plain bullets", Play::storm(100_000, "")?.game),
        ("10,000 homing bullets", Play::storm(10_000, "homing: 0.2")?.game),
        ("2,000 shots against 500 enemies", Play::gallery(1)?.game),
        ("the showcase's first stage", Game::compile(&projects::showcase()?)),
    ];
    let mut node = Command::new("node");
    node.arg(checkout.join("tests/browser/measure.js")).arg(site);
    node.args([SETTLING_TICKS, TIMED_TICKS].map(|ticks| ticks.to_string()));
    for (index, (_, game)) in games.iter().enumerate() {
        let pack = folder.path().join(format!("{index}.ron"));
        disk::export(&pack, &game.project, &game.project.stage_names())?;
        node.arg(pack);
    }
    let measured: Measured = serde_json::from_slice(&node.stderr(Stdio::inherit()).output()?.stdout)?;

    report.at_most("The web player without its pack, gzipped", Figure::Bytes(measured.bytes), Figure::Bytes(4e6));
    report::note("The showcase's page, from its request to the title", Figure::Seconds(measured.start));
    for ((name, game), in_browser) in games.iter().zip(measured.runs) {
        let native = run_natively(game)?;
        if native.score != in_browser.score {
            return Err(format!("With {name}, the browser played another game.").into());
        }
        let [there, here] = [&in_browser, &native].map(|run| Figure::Seconds(run.seconds / f64::from(TIMED_TICKS)));
        let work = format!("A tick with {name}: {there} in the browser, to {here}");
        report.at_most(&work, Figure::Ratio(in_browser.seconds / native.seconds), Figure::Ratio(1.5));
    }
    Ok(())
}

/// With the quickest set of 128-bit instructions.
fn run_natively(game: &Game) -> Outcome<Run> {
    let input = Input { buttons: [Button::Shoot].into_iter().collect(), ..Input::default() };
    let played = |mut world: World, ticks| {
        (0..ticks).for_each(|_| world.step(game, input));
        world
    };
    let mut start = played(World::new(game, &Setup { invincible: true, ..Setup::default() })?, SETTLING_TICKS);
    let mut seconds = f64::MAX;
    for (_, level) in instruction_sets().filter(|(name, _)| !name.starts_with("AVX")) {
        start.enemy_bullets.use_instructions(level);
        start.ship_bullets.use_instructions(level);
        seconds = seconds.min(best_time(|| played(start.clone(), TIMED_TICKS)).as_secs_f64());
    }
    Ok(Run { seconds, score: played(start, TIMED_TICKS).results.score })
}
