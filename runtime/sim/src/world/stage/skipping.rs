//! Beginning a stage at one of its boss cards.

use curtain_shared::error::Error;
use curtain_shared::problem::did_you_mean;

use super::Scroll;
use crate::game::{EventId, EventKind, Stage};
use crate::{CardStart, Game, World};

impl World {
    /// Leaves out all that comes before the card's boss, but for changes of speed and music.
    pub(in crate::world) fn skip_to_card(&mut self, game: &Game, start: &CardStart) -> Result<(), Error> {
        let stage = self.stage(game);
        let cards = || game.cards(stage).filter(|card| stage.events[card.event].happens_at(self.difficulty));
        let Some(card) = cards().find(|card| CardStart::of(game, stage, *card) == *start) else {
            let names = cards().map(|card| game.card_name(card));
            return Err(Error::unknown_name(format!(
                "The stage {:?} has no card {:?}{}",
                stage.name,
                start.card,
                did_you_mean(&start.card, names)
            )));
        };
        let scroll = &mut self.scroll;
        scroll.skip_to(stage, card.event);
        scroll.first_card = Some(card);
        let passed = stage.by_stage_y[..scroll.next_event].iter().chain(&stage.by_map_y[..scroll.ground.start]);
        for event in passed.map(|id| &stage.events[*id]).filter(|event| event.happens_at(self.difficulty)) {
            match event.kind {
                EventKind::Generator(_) => scroll.generators_left -= 1,
                EventKind::Speed(speed) => scroll.speed = speed,
                EventKind::Music(music) => self.music = music,
                _ => {}
            }
        }
        Ok(())
    }
}

impl Scroll {
    /// Moves both coordinates to where a generator is about to fire, had nothing held them up.
    fn skip_to(&mut self, stage: &Stage, event: EventId) {
        let row = stage.events[event].row;
        let on_ground = stage.by_map_y.iter().position(|other| *other == event);
        let way = if on_ground.is_some() { self.top - stage.top_that_fires(row) } else { self.stage_y - row }.max(0);
        self.stage_y -= way;
        self.top -= if self.speed < 0 && on_ground.is_none() { -way } else { way };
        if !stage.source.looping {
            self.top = self.top.clamp(stage.first_top().min(0), stage.first_top());
        }
        let is_passed = |other: &EventId| stage.events[*other].row >= self.stage_y;
        let in_air = stage.by_stage_y.iter().position(|other| *other == event);
        self.next_event = in_air.unwrap_or_else(|| stage.by_stage_y.partition_point(is_passed));
        let has_fired = |other: &EventId| self.top <= stage.top_that_fires(stage.events[*other].row);
        self.ground.start = on_ground.unwrap_or_else(|| stage.by_map_y.partition_point(has_fired));
    }
}
