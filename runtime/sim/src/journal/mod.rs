//! What happened in a run, by name and by event, so that it still means something once the game has changed.

mod blame;
mod edition;
mod milestones;

use curtain_shared::model::Point;
use curtain_shared::reflect::model;

pub use blame::{Blame, Cause};
pub use edition::edition;
pub use milestones::{Milestone, Milestones, When};

use crate::game::as_rows;
use crate::math::Vec2;
use crate::world::{Cue, EffectKind, Outcome, PlayedCard};
use crate::{Game, Input, Switch, World};

/// What happened in a run.
#[model]
pub struct Journal {
    /// Tells the version of the stage that was played from any other.
    pub edition: String,
    /// How long the run lasted.
    #[field(unit = "ticks")]
    pub ticks: u32,
    /// The stage was won.
    pub won: bool,
    /// A tester's switch was used, or the game changed in mid-run.
    pub switches: bool,
    /// In the order in which they happened.
    pub incidents: Vec<Incident>,
}

/// One thing that happened to the player.
#[model]
pub struct Incident {
    /// What it was.
    #[field(always)]
    pub kind: IncidentKind,
    /// The tick in which it happened.
    #[field(always)]
    pub tick: u32,
    /// Where the ship was, as a trace gives it.
    #[field(unit = "px")]
    pub at: Point,
    /// The same moment, by the stage's events.
    pub when: When,
}

/// What happened to the player.
#[model]
pub enum IncidentKind {
    /// A bomb went off.
    Bomb,
    /// The player left a stage that had not ended.
    Quit,
    /// A life was lost.
    Death(Blame),
    /// A tester wrote this.
    Note(String),
}

impl Journal {
    pub fn deaths(&self) -> impl Iterator<Item = (&Incident, &Blame)> {
        self.incidents.iter().filter_map(|incident| Some((incident, incident.blame()?)))
    }
}

impl Incident {
    /// Only a death has any.
    pub fn blame(&self) -> Option<&Blame> {
        if let IncidentKind::Death(blame) = &self.kind { Some(blame) } else { None }
    }
}

/// Keeps the journal of a run, from its first tick.
#[derive(Default)]
pub struct Scribe {
    journal: Journal,
    /// The last milestone, and the ticks in control since.
    now: When,
    had_control: bool,
    /// The incidents before this one know how long their stretch lasted.
    settled: usize,
    cards: Vec<PlayedCard>,
}

impl Scribe {
    /// Takes in a tick's result.
    pub fn watch(&mut self, game: &Game, input: Input, world: &World) {
        // Nothing fires or spawns while the ship is away, so that time says nothing about the stage.
        self.now.after += u32::from(self.had_control);
        self.had_control = world.player.has_control();
        let is_choice = matches!(input.switch, None | Some(Switch::GiveUp | Switch::Continue));
        self.journal.switches |= !is_choice || input.shield || world.player.invincible;
        if input.switch == Some(Switch::GiveUp) {
            self.add(game, world, IncidentKind::Quit);
        }
        for cue in &world.cues {
            match *cue {
                Cue::Fired(event) => self.pass(Milestone::of_event(world.stage(game), event)),
                Cue::CardBegan(card) => {
                    self.cards.push(card);
                    self.pass(Some(Milestone::of_card(game, world.stage(game), card)));
                }
                Cue::CardEnded { card, .. } => self.cards.retain(|running| *running != card),
                Cue::Bomb => self.add(game, world, IncidentKind::Bomb),
                Cue::Death(source) => {
                    let card = self.cards.iter().rfind(|card| Some(card.event) == source.generator);
                    let blame = Blame::of(game, world.stage(game), source, card.copied());
                    self.add(game, world, IncidentKind::Death(blame));
                }
                _ => {}
            }
        }
    }

    /// Adds something that has happened in the last tick.
    pub fn add(&mut self, game: &Game, world: &World, kind: IncidentKind) {
        let at = world.stage(game).field.framing(0.0).to_screen(last_seen(world));
        let tenths = |pixels: f32| (f64::from(pixels) * 10.0).round() / 10.0;
        let travelled = as_rows(world.stage(game).height - world.scroll.stage_y);
        let when = When { travelled: (travelled * 100.0).round() / 100.0, ..self.now.clone() };
        self.journal.incidents.push(Incident { kind, tick: world.tick, at: (tenths(at.x), tenths(at.y)), when });
    }

    /// Its `edition` is left empty, as finding that takes a while.
    pub fn finish(mut self, world: &World) -> Journal {
        let won = world.results.outcome == Outcome::Won;
        if won {
            self.settle();
        }
        Journal { ticks: world.tick, won, ..self.journal }
    }

    fn pass(&mut self, milestone: Option<Milestone>) {
        if let Some(since) = milestone {
            self.settle();
            self.now = When { since, ..When::default() };
        }
    }

    fn settle(&mut self) {
        for incident in &mut self.journal.incidents[self.settled..] {
            incident.when.out_of = self.now.after;
        }
        self.settled = self.journal.incidents.len();
    }
}

/// Where the ship is or, since the next life at once waits below the screen, where it has just blown up.
fn last_seen(world: &World) -> Vec2 {
    let wreck = world.effects.iter().rfind(|effect| effect.kind == EffectKind::Death);
    match wreck {
        Some(wreck) if !world.player.has_control() => wreck.at,
        _ => world.ship_position(),
    }
}
