//! What is behind a death.

use std::collections::BTreeMap;
use std::fmt;

use curtain_shared::reflect::model;
use serde::Serialize;

use crate::Game;
use crate::game::{Origin, Stage};
use crate::world::PlayedCard;
use crate::world::bullets::Source;

/// What is behind a death. A name that does not apply is empty, and a wall has none.
#[model]
#[derive(Eq, PartialOrd, Ord, Serialize)]
pub struct Blame {
    /// The id of the generator.
    pub generator: String,
    /// The class that fired, which may be a part or a summoned enemy. For a crash, it is the generator's.
    pub class: String,
    /// The card that its boss was playing.
    pub card: String,
    /// The state that fired.
    pub state: String,
    /// The pattern that fired.
    pub pattern: String,
    /// The ship flew into it.
    pub crash: bool,
}

/// The lives that one thing has taken.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Cause {
    #[serde(flatten)]
    pub blame: Blame,
    pub count: u32,
}

impl Blame {
    /// `card` is the one that the generator's boss is playing now.
    pub fn of(game: &Game, stage: &Stage, source: Source, card: Option<PlayedCard>) -> Self {
        let mut blame = Self { crash: source.origin.is_none(), ..Self::default() };
        if let Some(event) = source.generator {
            stage.event_id(event).clone_into(&mut blame.generator);
            if let Some(recipe) = stage.generator(event).and_then(|generator| generator.recipe) {
                blame.class.clone_from(&game.class_of(recipe).name);
            }
        }
        if let Some(card) = card {
            game.card_name(card).clone_into(&mut blame.card);
        }
        if let Some(origin) = source.origin {
            blame.name_firer(game, &game.origins[origin]);
            let used = game.pattern_uses.iter().find(|used| used.origin == origin);
            if let Some(used) = used {
                blame.pattern.clone_from(&game.patterns[used.call.pattern].name);
            }
        }
        blame
    }

    fn name_firer(&mut self, game: &Game, origin: &Origin) {
        let Some(class) = origin.class.map(|class| &game.classes[class]) else { return };
        self.class.clone_from(&class.name);
        let Some(state) = origin.state.map(|state| &class.states[state]) else { return };
        // A class with one state has no use for its name.
        if class.states.len() > 1 {
            self.state.clone_from(&state.name);
        }
        // A bullet can outlast the card that fired it.
        if state.card.is_some() {
            self.card.clone_from(&state.name);
        }
    }
}

/// For a model, serde derives a plain function in place of the trait's.
impl Serialize for Blame {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

/// As in "warlord, card Red Tide, pattern spiral".
impl fmt::Display for Blame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.class.as_str(), self.crash) {
            ("", true) => write!(f, "a wall or the ship's own doing")?,
            ("", false) => write!(f, "a rule or an item")?,
            (class, true) => write!(f, "a crash with {class}")?,
            (class, false) => write!(f, "{class}")?,
        }
        let state = if self.state == self.card { "" } else { &self.state };
        for (what, name) in [("card", self.card.as_str()), ("state", state), ("pattern", &self.pattern)] {
            if !name.is_empty() {
                write!(f, ", {what} {name}")?;
            }
        }
        Ok(())
    }
}

impl Cause {
    /// Counts equal blames together. The deadliest comes first.
    pub fn ranked<'a>(blames: impl IntoIterator<Item = &'a Blame>) -> Vec<Self> {
        let mut counts = BTreeMap::new();
        for blame in blames {
            *counts.entry(blame).or_insert(0) += 1;
        }
        let mut causes: Vec<_> =
            counts.into_iter().map(|(blame, count)| Self { blame: blame.clone(), count }).collect();
        causes.sort_by_key(|cause| std::cmp::Reverse(cause.count));
        causes
    }
}
