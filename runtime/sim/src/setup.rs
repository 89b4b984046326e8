//! The choices that a run starts from.

use curtain_shared::model::{Map, Point, Ranks};
use curtain_shared::reflect::model;

use crate::Game;
use crate::game::Stage;
use crate::world::{PlayedCard, Results};

/// The choices that a run starts from.
#[model]
pub struct Setup {
    /// The stage. Without one, it is the first.
    pub stage: String,
    /// The ship. Without one, it is the first that is unlocked.
    pub ship: String,
    /// The ranks, in place of the ship's own.
    pub ranks: Option<Ranks>,
    /// The difficulty. Without one, it is the first.
    pub difficulty: String,
    /// Varies every random draw.
    pub seed: u64,
    /// The run starts with the testers' invincibility on.
    pub invincible: bool,
    /// What the game's variables start as, in place of their own first values.
    pub variables: Map<f64>,
    /// The score that an arcade run carries into the stage.
    pub score: u64,
    /// The lives, in place of those that the rules give.
    pub lives: Option<u32>,
    /// The best score so far, which formulas and the HUD read.
    pub best_score: u64,
    /// The ship starts here, with control, instead of rising into view.
    #[field(unit = "px")]
    pub ship_at: Option<Point>,
    /// The stage begins at this boss card, and goes on from there.
    pub card: Option<CardStart>,
    /// The attempts before this one.
    pub retries: u32,
    /// The lives lost in those attempts.
    pub lives_lost: u32,
    /// The bombs used in those attempts.
    pub bombs_used: u32,
}

/// A boss card of a stage, by name.
#[model]
#[derive(Eq)]
pub struct CardStart {
    /// The id of the boss's generator.
    #[field(always)]
    pub event: String,
    /// The name of the card.
    #[field(always)]
    pub card: String,
}

impl CardStart {
    pub fn of(game: &Game, stage: &Stage, card: PlayedCard) -> Self {
        Self { event: stage.event_id(card.event).to_owned(), card: game.card_name(card).to_owned() }
    }
}

impl Game {
    /// The cards of a stage's generators, in the order of their rows.
    pub fn cards<'g>(&'g self, stage: &'g Stage) -> impl Iterator<Item = PlayedCard> + 'g {
        let class_of = |event| Some((event, self.recipes[stage.generator(event)?.recipe?].class));
        let mut bosses: Vec<_> = stage.event_ids().filter_map(class_of).collect();
        bosses.retain(|(_, class)| !self.classes[*class].cards.is_empty());
        bosses.sort_by_key(|(event, _)| -stage.events[*event].row);
        bosses.into_iter().flat_map(|(event, class)| {
            self.classes[class].cards.iter().map(move |state| PlayedCard { event, class, state: *state })
        })
    }

    pub fn card_name(&self, card: PlayedCard) -> &str {
        &self.classes[card.class].states[card.state].name
    }
}

impl Setup {
    pub fn for_stage(stage: &str) -> Self {
        Self { stage: stage.to_owned(), ..Self::default() }
    }

    /// One for each of the game's difficulties, or a single one where it names none.
    pub fn for_each_difficulty(game: &Game, stage: &str) -> Vec<Self> {
        let names = &game.project.settings.difficulties;
        let at =
            |level: usize| Self { difficulty: names.get(level).cloned().unwrap_or_default(), ..Self::for_stage(stage) };
        (0..names.len().max(1)).map(at).collect()
    }

    /// The setup of the next attempt, after one with these results.
    pub fn retry(&self, results: &Results) -> Self {
        let retries = results.retries.saturating_add(1);
        Self { retries, lives_lost: results.lives_lost, bombs_used: results.bombs_used, ..self.clone() }
    }
}
