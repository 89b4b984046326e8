//! The test lab as the window runs it: the bots in the background, the pinned game, a sweep, and testers' runs.

mod pin;
mod sightings;
mod survey;
mod sweeper;
mod testers;

use curtain_runtime::attempt::Entrant;
use curtain_runtime::pilot::Skill;
use curtain_runtime::{CardStart, Setup};
use curtain_shared::model::Project;

pub use pin::{Difference, Pin, PinView};
pub use sightings::{Sighting, Sightings, Witness};
pub use survey::Survey;
pub use sweeper::{SweepPlan, Sweeper};
pub use testers::Testers;

use crate::playtest::{Build, Playtest};
use crate::studies::knob::Knob;

#[derive(Default)]
pub struct Lab {
    /// Of the bots that play in the background, and in a sweep.
    pub skill: Skill,
    pub survey: Survey,
    pub pin: Option<Pin>,
    pub sweeper: Option<Sweeper>,
    /// The next click on a number in a form sweeps it.
    pub is_picking: bool,
    pub testers: Option<Testers>,
}

/// What a panel can ask of the lab.
#[derive(Clone, Copy)]
pub enum LabRequest {
    Skill(Skill),
    PinView(PinView),
    CloseRuns,
    Sweep(SweepRequest),
}

#[derive(Clone, Copy)]
pub enum SweepRequest {
    Plan(SweepPlan),
    Run,
    Tune,
    Cancel,
}

/// With these, a survey tries the end of a hard stage as often as its start.
const CONTINUES: u32 = 10;

impl Lab {
    /// Keeps up with the project and the playtest. Without `surveys`, no bot plays in the background.
    pub fn follow(&mut self, ctx: &egui::Context, build: &Build, playtest: &Playtest, surveys: bool) {
        let entrant = surveys.then(|| Entrant { continues: CONTINUES, ..self.entrant(build.project(), playtest) });
        let forecast = playtest.runner.forecast();
        if let Some(pin) = &mut self.pin {
            pin.follow(ctx, build, playtest, entrant.as_ref());
        }
        self.survey.follow(ctx, build, entrant, forecast);
        if let Some(sweeper) = &mut self.sweeper {
            sweeper.follow(ctx);
        }
        if let Some(testers) = &mut self.testers {
            testers.follow(ctx, build, forecast);
        }
    }

    pub fn carry_out(&mut self, ctx: &egui::Context, request: LabRequest, project: &Project, playtest: &Playtest) {
        match request {
            LabRequest::Skill(skill) => self.skill = skill,
            LabRequest::PinView(view) => {
                if let Some(pin) = &mut self.pin {
                    pin.view = view;
                }
            }
            LabRequest::CloseRuns => self.testers = None,
            LabRequest::Sweep(request) => {
                let Some(mut sweeper) = self.sweeper.take() else { return };
                let entrant = self.entrant_for(&sweeper.knob, project, playtest);
                match request {
                    SweepRequest::Plan(plan) => sweeper.plan = plan,
                    SweepRequest::Run => sweeper.sweep(ctx, project, entrant),
                    SweepRequest::Tune => sweeper.tune(ctx, project, entrant),
                    SweepRequest::Cancel => sweeper.cancel(),
                }
                self.sweeper = Some(sweeper);
            }
        }
    }

    /// A bot on the open stage, with the bench's ship, ranks and start, but never invincible.
    fn entrant(&self, project: &Project, playtest: &Playtest) -> Entrant {
        let bench = &playtest.bench;
        let mut setup = Setup { seed: 0, invincible: false, ..bench.setup(&playtest.runner.script().setup.stage) };
        // A replay names what the bench leaves to the project, and opening one must not make this another entrant.
        bench.ship_in(project).unwrap_or_default().clone_into(&mut setup.ship);
        setup.ranks.take_if(|ranks| project.ships.get(&setup.ship).is_some_and(|ship| ship.ranks == *ranks));
        if project.settings.difficulties.first() == Some(&setup.difficulty) {
            setup.difficulty.clear();
        }
        Entrant::new(setup, self.skill)
    }

    /// A bot for the sweep of a number. If that is in a card of the open stage, it plays the card alone.
    pub fn entrant_for(&self, knob: &Knob, project: &Project, playtest: &Playtest) -> Entrant {
        let mut entrant = self.entrant(project, playtest);
        let (Some((class, state)), Some((game, world))) = (knob.state(), playtest.moment()) else { return entrant };
        let stage = world.stage(game);
        let holding = game.cards(stage).find(|card| {
            let is_it = game.classes[card.class].name == class && game.card_name(*card) == state;
            is_it && stage.events[card.event].happens_at(world.difficulty)
        });
        if let Some(card) = holding {
            entrant.setup.card = Some(CardStart::of(game, stage, card));
        }
        entrant
    }

    pub fn is_surveying(&self) -> bool {
        self.survey.is_playing() || self.pin.as_ref().is_some_and(|pin| pin.survey.is_playing())
    }

    /// Whether work that was asked for has yet to show. A survey is never waited for.
    pub fn is_busy(&self) -> bool {
        self.pin.as_ref().is_some_and(Pin::is_busy)
            || self.sweeper.as_ref().is_some_and(|sweeper| sweeper.progress().is_some())
            || self.testers.as_ref().is_some_and(Testers::is_busy)
    }
}
