//! Has the best bot win each stage of `projects/lab`, and writes the replays that the tests play.
//!
//!     cargo run -p curtain-runtime --example record_lab

use std::error::Error;
use std::path::Path;

use curtain_runtime::pilot::{Bot, Skill, fly};
use curtain_runtime::replay::Replay;
use curtain_runtime::world::Outcome;
use curtain_runtime::{Game, Setup, World};
use curtain_shared::{disk, limits};

fn main() -> Result<(), Box<dyn Error>> {
    let lab = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../projects/lab");
    let source = disk::open(&lab)?;
    if let Some(problem) = source.broken.into_values().next() {
        return Err(problem.into());
    }
    let game = Game::compile(&source.project);
    for name in game.stages.iter().map(|stage| &stage.name) {
        let (setup, mut inputs) = (Setup::for_stage(name), Vec::new());
        let mut world = World::new(&game, &setup)?;
        fly(&game, &mut world, &mut Bot::new(Skill::Best), limits::RUN_TICKS, |input, _| inputs.push(input));
        if world.results.outcome != Outcome::Won {
            return Err(format!("The bot did not win {name}.").into());
        }
        // Its journal would go out of date with every edit, even one that leaves the hashes as they are.
        let replay = Replay { journal: None, ..Replay::record(&game, &setup, &inputs, 0)? };
        disk::write_atomically(&lab.join(format!("replays/{name}.ron")), replay.to_ron().as_bytes())?;
        println!("{name}: won in {} ticks", world.tick);
    }
    Ok(())
}
