//! Signals, which are heard in the tick after they are sent.

use curtain_shared::model::Audience;

use super::{Actor, ActorId};
use crate::game::{EventId, Signals};

#[derive(Clone, Default)]
pub(super) struct Mail {
    pub delivered: Vec<Letter>,
    pub sent: Vec<Letter>,
}

#[derive(Clone, Copy)]
pub(super) struct Letter {
    pub signal: Signals,
    pub to: Audience,
    sender: ActorId,
    parent: Option<ActorId>,
    generator: Option<EventId>,
    /// The first actor that came too late to hear it.
    too_young: ActorId,
}

impl Mail {
    pub fn deliver(&mut self) {
        std::mem::swap(&mut self.delivered, &mut self.sent);
        self.sent.clear();
    }
}

impl Letter {
    pub fn new(signal: Signals, to: Audience, sender: &Actor, next_actor: u32) -> Self {
        let kin = &sender.kin;
        Self {
            signal,
            to,
            sender: sender.id,
            parent: kin.parent,
            generator: kin.generator,
            too_young: ActorId::Spawned(next_actor),
        }
    }

    pub fn reaches(&self, actor: &Actor) -> bool {
        let is_addressed = match self.to {
            Audience::Everyone => true,
            Audience::Wave => actor.kin.generator == self.generator,
            Audience::Parent => self.parent.is_some_and(|parent| parent.is(actor.id)),
            Audience::Children => actor.kin.parent.is_some_and(|parent| parent.is(self.sender)),
        };
        is_addressed && actor.id < self.too_young
    }

    /// Steps hear what their actor does, and count as its children too.
    pub fn reaches_steps_of(&self, owner: &Actor) -> bool {
        self.reaches(owner) || self.to == Audience::Children && self.sender.is(owner.id)
    }
}
