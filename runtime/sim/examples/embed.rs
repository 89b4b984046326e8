//! Another game's use of the runtime: it plays a pack's first stage and draws it as text. See `docs/embedding.md`.

use std::error::Error;

use curtain_runtime::math::Vec2;
use curtain_runtime::world::Cue;
use curtain_runtime::{Buttons, Game, Input, Setup, TICKS_PER_SECOND, World};
use curtain_shared::check::check;
use curtain_shared::model::Button;
use curtain_shared::problem::Problem;
use curtain_shared::{limits, pack};

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args().nth(1).ok_or("Usage: embed PACK")?;
    let game = load(&file, &std::fs::read(&file)?).map_err(|problem| problem.to_string())?;

    let mut world = World::new(&game, &Setup::default())?;
    while !world.is_over() && world.tick < limits::RUN_TICKS {
        world.step(&game, read_controls(&world));
        for cue in &world.cues {
            if let Cue::Death(_) = cue {
                println!("The ship is lost at tick {}.", world.tick);
            }
        }
        if world.tick % (10 * TICKS_PER_SECOND) == 0 {
            draw(&game, &world);
        }
    }
    println!("{} with {} points.", world.results.outcome.label(), world.results.score);
    Ok(())
}

fn load(file: &str, bytes: &[u8]) -> Result<Game, Problem> {
    let project = pack::read(file, bytes)?;
    match check(&project).into_iter().find(Problem::is_error) {
        Some(error) => Err(error),
        None => Ok(Game::compile(&project)),
    }
}

/// Stands in for a keyboard: it holds Shoot and sways from side to side.
fn read_controls(world: &World) -> Input {
    let across = if (world.tick + 30) % 120 < 60 { 100 } else { -100 };
    Input { buttons: Buttons::from_iter([Button::Shoot]), direction: (across, 0), ..Input::default() }
}

/// Stands in for a renderer, with one character for each 16×32 pixels.
fn draw(game: &Game, world: &World) {
    let playfield = game.project.settings.playfield;
    let mut screen = vec![vec![' '; playfield.0 as usize / 16]; playfield.1 as usize / 32];
    let mut put = |at: Vec2, letter: char| {
        let row = screen.get_mut((at.y / 32.0) as usize).filter(|_| at.x >= 0.0 && at.y >= 0.0);
        if let Some(cell) = row.and_then(|row| row.get_mut((at.x / 16.0) as usize)) {
            *cell = letter;
        }
    };
    world.ship_bullets.iter().for_each(|bullet| put(bullet.position, '\''));
    world.enemy_bullets.iter().for_each(|bullet| put(bullet.position, 'o'));
    world.enemies().for_each(|enemy| put(enemy.position, 'W'));
    put(world.ship_position(), 'A');

    println!("Tick {}", world.tick);
    for row in screen {
        println!("|{}|", String::from_iter(row));
    }
}
