//! Two versions of a game, played in the same way.

use curtain_runtime::{Game, Input, Setup, World};
use curtain_shared::error::Error;
use curtain_shared::model::Project;

/// How a stage was played in one version.
pub struct Side<'a> {
    pub game: &'a Game,
    pub setup: &'a Setup,
    pub inputs: &'a [Input],
}

/// The first tick after which the two worlds are not alike in what decides the game, or that only one of them has.
///
/// `go_on` hears how many ticks are alike. If it stops the search, none is found.
pub fn first_difference(sides: [Side; 2], go_on: impl Fn(u32) -> bool) -> Result<Option<u32>, Error> {
    let [a, b] = sides;
    let mut world_a = World::new(a.game, a.setup)?;
    let mut world_b = World::new(b.game, b.setup)?;
    for (input_a, input_b) in a.inputs.iter().zip(b.inputs) {
        if !go_on(world_a.tick) {
            return Ok(None);
        }
        world_a.step(a.game, *input_a);
        world_b.step(b.game, *input_b);
        if world_a.hash() != world_b.hash() {
            return Ok(Some(world_a.tick.max(world_b.tick)));
        }
    }
    Ok((a.inputs.len() != b.inputs.len()).then_some(world_a.tick + 1))
}

/// The same choices in another version, where a stage, a ship or a difficulty may have been renamed.
pub fn counterpart(setup: &Setup, own: &Project, other: &Project) -> Setup {
    fn levels(project: &Project) -> Vec<&str> {
        project.settings.difficulties.iter().map(String::as_str).collect()
    }
    Setup {
        stage: renamed(&setup.stage, &own.stage_names(), &other.stage_names()),
        ship: renamed(&setup.ship, &own.ship_names(), &other.ship_names()),
        difficulty: renamed(&setup.difficulty, &levels(own), &levels(other)),
        ..setup.clone()
    }
}

/// Where one name has gone from a list and one has come, the first has become the second.
fn renamed(name: &str, own: &[&str], other: &[&str]) -> String {
    let gone: Vec<_> = own.iter().filter(|name| !other.contains(name)).collect();
    let come: Vec<_> = other.iter().filter(|name| !own.contains(name)).collect();
    match (&gone[..], &come[..]) {
        ([gone], [come]) if **gone == name => (**come).to_owned(),
        _ => name.to_owned(),
    }
}
