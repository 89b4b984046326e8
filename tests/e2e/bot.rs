//! The bot on a stage that was not made for it.

use curtain::import::import;
use curtain_runtime::pilot::{Bot, Skill, fly};
use curtain_runtime::{Game, Setup, World};

use crate::import::samples::sample;

#[test]
#[ignore = "needs CURTAIN_SAMPLES"]
fn the_best_bot_takes_no_hit_in_the_demos_first_2200_ticks() {
    let game = Game::compile(&import(&sample("rpgmaker-demo")).unwrap().project);
    for ship in &game.ships {
        let mut world = World::new(&game, &Setup { ship: ship.name.clone(), ..Setup::for_stage("map002") }).unwrap();
        fly(&game, &mut world, &mut Bot::new(Skill::Best), 2200, |_, _| {});
        let results = &world.results;
        assert_eq!((world.tick, results.lives_lost, results.bombs_used), (2200, 0, 0), "{}", ship.name);
        assert!(results.bullets_fired > 0 && results.enemies_killed > 0);
    }
}
