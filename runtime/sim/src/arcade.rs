//! The arcade run: one stage after the other, each starting with what the last has left.

use curtain_shared::error::Error;
use curtain_shared::model::Lasts;

use crate::pilot::{PilotKind, fly};
use crate::run::play_through;
use crate::trace::Summary;
use crate::world::Outcome;
use crate::{Game, Input, Setup, World};

/// A run, as far as it has come. Each stage is a world of its own, which whoever plays hands in once it is over.
#[derive(Clone, Default)]
pub struct ArcadeRun {
    /// The results of the stages that are over.
    stages: Vec<Summary>,
}

impl ArcadeRun {
    /// Those that its finished stages have not used.
    pub fn credits_left(&self, game: &Game) -> u32 {
        let continues: u32 = self.stages.iter().map(|stage| stage.continues).sum();
        game.project.settings.arcade.credits.saturating_sub(1 + continues)
    }

    /// Those that are left in the stage that is being played.
    pub fn credits_left_in(&self, game: &Game, world: &World) -> u32 {
        self.credits_left(game).saturating_sub(world.results.continues())
    }

    pub fn can_continue(&self, game: &Game, world: &World) -> bool {
        world.is_over() && world.takes(Input::CONTINUE) && self.credits_left_in(game, world) > 0
    }

    pub fn add_stage(&mut self, game: &Game, world: &World) {
        self.stages.push(Summary::of(game, world));
    }

    /// The results of all its stages together. Its score is the highest that any one credit has reached.
    pub fn summary(&self, game: &Game) -> Option<Summary> {
        let (last, earlier) = self.stages.split_last()?;
        let mut whole = last.clone();
        for stage in earlier {
            whole.ticks += stage.ticks;
            whole.continues += stage.continues;
            whole.score_gained = whole.score_gained.saturating_add(stage.score_gained);
            whole.results.add_counts(&stage.results);
        }
        let forfeited = self.stages.iter().flat_map(|stage| &stage.results.forfeited);
        whole.results.score = forfeited.copied().fold(last.results.score, u64::max);
        if last.won && stage_after(game, &last.stage).is_some() {
            whole.won = false;
            whole.results.outcome = Outcome::Unfinished;
        }
        whole.hit_ratio = whole.results.hit_ratio();
        whole.stages.clone_from(&self.stages);
        Some(whole)
    }

    /// Lets a pilot play from a setup, and continue while it can, for at most `limit` ticks in all.
    ///
    /// `watch` sees each tick's result, with the setup of its stage.
    pub fn flown(
        game: &Game,
        first: &Setup,
        pilot: PilotKind,
        mut limit: u32,
        mut watch: impl FnMut(&Setup, Input, &World),
    ) -> Result<Self, Error> {
        let mut run = Self::default();
        let mut next = Some(first.clone());
        while let Some(setup) = next {
            let mut world = World::new(game, &setup)?;
            let mut pilot = pilot.create();
            loop {
                fly(game, &mut world, &mut *pilot, limit, |input, world| watch(&setup, input, world));
                if world.tick >= limit || !run.can_continue(game, &world) {
                    break;
                }
                world.step(game, Input::CONTINUE);
                watch(&setup, Input::CONTINUE, &world);
            }
            limit -= world.tick;
            run.add_stage(game, &world);
            next = if limit > 0 { setup.after(game, &world) } else { None };
        }
        Ok(run)
    }
}

impl Setup {
    /// The same choices, for the first stage of a run.
    pub fn at_start_of_run(self, game: &Game) -> Self {
        Self { stage: game.project.arcade_stages().first().copied().unwrap_or_default().to_owned(), ..self }
    }

    /// The setup of a run's next stage, if this world has been won and is not its last.
    pub fn after(&self, game: &Game, world: &World) -> Option<Self> {
        if world.results.outcome != Outcome::Won {
            return None;
        }
        let stage = stage_after(game, &world.stage(game).name)?;
        let mut variables = self.variables.clone();
        for ((name, variable), value) in game.project.settings.variables.iter().zip(&world.variables) {
            if variable.lasts != Lasts::Stage {
                variables.insert(name.clone(), *value);
            }
        }
        Some(Self {
            ship: self.ship.clone(),
            difficulty: self.difficulty.clone(),
            seed: self.seed,
            invincible: self.invincible,
            ranks: Some(world.player.ranks),
            variables,
            score: world.results.score,
            lives: Some(world.player.lives),
            best_score: world.results.forfeited.iter().copied().fold(self.best_score, u64::max),
            ..Self::for_stage(stage)
        })
    }

    /// What a run with these choices brings to this setup's stage, if a pilot that nothing hurts plays those before it.
    ///
    /// `go_on` can stop it.
    pub fn as_carried(&self, game: &Game, pilot: PilotKind, go_on: impl Fn() -> bool) -> Result<Self, Error> {
        if !game.project.arcade_stages().contains(&self.stage.as_str()) {
            return Err(Error::invalid(format!("{} is not among the arcade run's stages.", self.stage)));
        }
        let mut setup = Self { card: None, ..self.clone() }.at_start_of_run(game);
        while setup.stage != self.stage {
            let mut world = World::new(game, &setup)?;
            play_through(game, &mut world, &mut *pilot.create(), |_, _| go_on());
            let unwon = || Error::invalid(format!("The pilot does not get to the end of {}.", world.stage(game).name));
            setup = setup.after(game, &world).ok_or_else(unwon)?;
        }
        Ok(setup)
    }
}

fn stage_after<'g>(game: &'g Game, stage: &str) -> Option<&'g str> {
    game.project.arcade_stages().into_iter().skip_while(|name| *name != stage).nth(1)
}
