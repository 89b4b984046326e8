//! The simulation without its picture, so that the benchmark can time the very code that a page runs.

use curtain_runtime::{Game, Input, Setup, World};
use curtain_shared::model::Button;
use curtain_shared::pack;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// A pack's first stage, with an invincible ship that stands and shoots.
#[wasm_bindgen]
pub struct Simulation {
    game: Game,
    world: World,
}

#[wasm_bindgen]
impl Simulation {
    /// After this many ticks.
    #[wasm_bindgen(constructor)]
    pub fn new(pack: &[u8], ticks: u32) -> Result<Self, JsError> {
        let game = Game::compile(&pack::read("the pack", pack)?);
        let world = World::new(&game, &Setup { invincible: true, ..Setup::default() })?;
        Ok(Self { world: played(&game, world, ticks), game })
    }

    /// Plays a copy further, and returns its score.
    pub fn play(&self, ticks: u32) -> f64 {
        played(&self.game, self.world.clone(), ticks).results.score as f64
    }
}

fn played(game: &Game, mut world: World, ticks: u32) -> World {
    let input = Input { buttons: [Button::Shoot].into_iter().collect(), ..Input::default() };
    (0..ticks).for_each(|_| world.step(game, input));
    world
}
