//! Generators whose enemies could hold the stage for ever, or appear out of nowhere.

use std::collections::BTreeMap;
use std::rc::Rc;

use curtain_shared::formula::SpawnName;
use curtain_shared::limits::DIFFICULTIES;
use curtain_shared::model::Lint;

use super::Report;
use super::abilities::{Abilities, abilities};
use super::fate::{Fate, Watch};
use crate::game::{
    Action, Class, ClassId, Condition, EventId, FormulaId, Generator, Mover, Number, Operand, Part, Parts, RecipeId,
};
use crate::math::{Vec2, vec2};
use crate::world::Rehearsal;
use crate::{Game, Setup, World};

pub struct Waves<'g> {
    game: &'g Game,
    abilities: Vec<Abilities<'g>>,
    /// By class: whether one of its formulas, or of a pattern's, may read `i` or `count`.
    class_minds_wave: Vec<bool>,
    /// For each recipe that is summoned: the class, its own or one that it summons, that nothing gets rid of.
    immortals: BTreeMap<RecipeId, Option<ClassId>>,
    /// By all that sets one enemy apart, as many generators are alike.
    verdicts: BTreeMap<Likeness, Option<Rc<Verdict>>>,
    /// The steps of work that watching enemies has taken so far.
    work: usize,
}

/// One enemy of a generator.
#[derive(Clone, Copy)]
struct Subject {
    event: EventId,
    place: u32,
    difficulty: usize,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    recipe: RecipeId,
    x: u32,
    field: [u32; 2],
    formation: [u64; 2],
    is_mirrored: bool,
    /// Its place in its wave and the size of that, where any of its formulas reads them.
    in_wave: Option<(u32, u32)>,
    difficulty: usize,
}

struct Verdict {
    fate: Fate,
    dead_end: Option<DeadEnd>,
    /// Nothing that a player does, and no luck, can avert the dead end.
    is_certain: bool,
}

/// Why an enemy stays for ever.
#[derive(Clone, Copy, PartialEq)]
enum DeadEnd {
    NeverOnScreen,
    OutOfReach,
    Unhurt,
}

/// How many summons deep it looks.
const GENERATIONS: u32 = 8;
/// After this much work, a dead end is no longer confirmed tick by tick, and so is only a warning.
const WORK_TO_CONFIRM: usize = 3_000_000;
/// And after this much, no more enemies are watched.
const MOST_WORK: usize = 20_000_000;

impl<'g> Waves<'g> {
    pub fn new(game: &'g Game) -> Self {
        let minds_wave = |class: &Class| {
            class.all_patterns().next().is_some() || class.formulas.iter().any(|id| reads_wave(game, *id))
        };
        Self {
            game,
            abilities: abilities(game),
            class_minds_wave: game.classes.iter().map(minds_wave).collect(),
            immortals: BTreeMap::new(),
            verdicts: BTreeMap::new(),
            work: 0,
        }
    }

    pub fn lint(&mut self, report: &mut Report) {
        let stage = report.stage;
        let Ok(world) = World::new(self.game, &Setup::for_stage(&stage.name)) else { return };
        let levels = self.game.project.settings.difficulties.len().clamp(1, DIFFICULTIES);
        for event in stage.event_ids() {
            let Some(generator) = stage.generator(event) else { continue };
            let mut levels = (0..levels).filter(|level| stage.events[event].happens_at(*level));
            let Some(easiest) = levels.next() else { continue };
            let hardest = levels.next_back().unwrap_or(easiest);
            // The two ends of the wave and of the difficulties stand for all that lies between.
            let found_before = report.problems.len();
            self.lint_enemy(report, &world, Subject { event, place: 0, difficulty: easiest });
            if report.problems.len() == found_before && (generator.count > 1 || hardest != easiest) {
                self.lint_enemy(
                    report,
                    &world,
                    Subject { event, place: generator.count.saturating_sub(1), difficulty: hardest },
                );
            }
        }
    }

    fn lint_enemy(&mut self, report: &mut Report, world: &World, subject: Subject) {
        let Some(generator) = report.stage.generator(subject.event) else { return };
        let Some(recipe) = generator.recipe else { return };
        let Some(verdict) = self.verdict(world, subject, generator, recipe) else { return };
        Self::lint_entrance(report, subject, generator, &verdict.fate);
        let event = subject.event;
        match verdict.dead_end {
            Some(cause) if verdict.is_certain => {
                report.error(event, &format!("keeps the stage from ever ending: {}", cause.advice()));
            }
            Some(cause) => {
                report.warn(event, Lint::MayNeverEnd, &format!("may keep the stage from ending: {}", cause.advice()));
            }
            None => {
                let Some(class) = self.immortal_among_summons(world, recipe, GENERATIONS) else { return };
                let name = &self.game.classes[class].name;
                let text =
                    format!("may keep the stage from ending: it summons {name:?}, and {}", DeadEnd::Unhurt.advice());
                report.warn(event, Lint::MayNeverEnd, &text);
            }
        }
    }

    fn lint_entrance(report: &mut Report, subject: Subject, generator: &Generator, fate: &Fate) {
        let field = report.stage.field;
        if !generator.ground {
            if fate.shows_at(field.size, fate.start) {
                let Vec2 { x, y } = field.framing(0.0).to_screen(fate.start);
                let text = format!("appears out of nowhere at ({x:.0}, {y:.0}). Have it start outside the playfield.");
                report.warn(subject.event, Lint::PopsIn, &text);
            }
            return;
        }
        let waited = generator.delay.ticks() + generator.period.ticks() * subject.place as f32;
        let scrolled = if generator.stop { 0.0 } else { waited * report.stage.speed.abs() as f32 / 1e6 * field.tile.y };
        // A sprite that is larger than its tile cannot help showing as the tile comes into view.
        let is_tile_in_view = fate.start.y + scrolled > 0.0;
        if is_tile_in_view && fate.shows_at(field.size, fate.start + vec2(0.0, scrolled.min(field.size.y * 0.5))) {
            let text = "appears on a tile that is already in view. \
                        Start its path further up the road, or give it one enemy and no delay.";
            report.warn(subject.event, Lint::PopsIn, text);
        }
    }

    fn verdict(
        &mut self,
        world: &World,
        subject: Subject,
        generator: &Generator,
        recipe: RecipeId,
    ) -> Option<Rc<Verdict>> {
        let judge = |waves: &mut Self| {
            let spawn =
                |rehearsal: &mut Rehearsal| rehearsal.spawn_from(subject.event, subject.place, subject.difficulty);
            waves.judge(world, recipe, &spawn).map(Rc::new)
        };
        if generator.ground || minds_the_map(self.game.class_of(recipe)) {
            return judge(self);
        }
        let likeness = Likeness {
            recipe,
            x: world.stage(self.game).events[subject.event].x.to_bits(),
            field: [world.field().x, world.field().y].map(f32::to_bits),
            formation: <[f64; 2]>::from(generator.formation.place(subject.place, generator.count)).map(f64::to_bits),
            is_mirrored: generator.flip == crate::math::Flip::Mirrored,
            in_wave: self.minds_its_wave(recipe).then_some((subject.place, generator.count)),
            difficulty: subject.difficulty,
        };
        if let Some(known) = self.verdicts.get(&likeness) {
            return known.clone();
        }
        let verdict = judge(self);
        self.verdicts.insert(likeness, verdict.clone());
        verdict
    }

    fn minds_its_wave(&self, recipe: RecipeId) -> bool {
        let recipe = &self.game.recipes[recipe];
        self.class_minds_wave[recipe.class.index()] || recipe.formulas().any(|id| reads_wave(self.game, id))
    }

    fn judge(&mut self, world: &World, recipe: RecipeId, spawn: &dyn Fn(&mut Rehearsal)) -> Option<Verdict> {
        let field = world.field();
        let usual_place = vec2(field.x * 0.5, field.y * self.game.rules().start_height as f32);
        let mut fate = self.watch(world, spawn, usual_place, Watch::Hurried)?;
        if self.dead_end(recipe, &fate).is_none() || self.work > WORK_TO_CONFIRM {
            return Some(Verdict { dead_end: self.dead_end(recipe, &fate), fate, is_certain: false });
        }
        fate = self.watch(world, spawn, usual_place, Watch::TickByTick)?;
        let dead_end = self.dead_end(recipe, &fate);
        // What the player does can lead it into states that it has not been seen in, or make it go another way.
        let abilities = &self.abilities[self.game.recipes[recipe].class.index()];
        let has_shown_all = abilities.states.iter().all(|state| fate.states.contains(state));
        let mut is_certain =
            has_shown_all && fate.is_foreordained && matches!(dead_end, Some(DeadEnd::Unhurt | DeadEnd::NeverOnScreen));
        for corner in [Vec2::ZERO, field] {
            is_certain = is_certain
                && self
                    .watch(world, spawn, corner, Watch::TickByTick)
                    .is_some_and(|other| self.dead_end(recipe, &other) == dead_end);
        }
        Some(Verdict { fate, dead_end, is_certain })
    }

    fn watch(&mut self, world: &World, spawn: &dyn Fn(&mut Rehearsal), ship_at: Vec2, watch: Watch) -> Option<Fate> {
        if self.work > MOST_WORK {
            return None;
        }
        let mut rehearsal = Rehearsal::new(self.game, world, ship_at);
        spawn(&mut rehearsal);
        let fate = Fate::of(self.game, rehearsal, watch)?;
        self.work += fate.work;
        Some(fate)
    }

    fn dead_end(&self, recipe: RecipeId, fate: &Fate) -> Option<DeadEnd> {
        let abilities = &self.abilities[self.game.recipes[recipe].class.index()];
        if fate.is_gone || abilities.ends_itself {
            None
        } else if !fate.was_seen {
            Some(DeadEnd::NeverOnScreen)
        } else if !abilities.can_be_hurt || self.has_lasting_shield(recipe) {
            Some(DeadEnd::Unhurt)
        } else {
            (!fate.stays_in_reach).then_some(DeadEnd::OutOfReach)
        }
    }

    /// Whether a part that nothing gets rid of shields it, and no other part passes damage on to it.
    fn has_lasting_shield(&self, recipe: RecipeId) -> bool {
        let recipe = &self.game.recipes[recipe];
        let on_hull = || self.game.classes[recipe.class].parts.iter().filter(|part| part.on == Parts::NONE);
        let abilities = |part: &Part| Some(&self.abilities[self.game.recipes[part.what.recipe(recipe)?].class.index()]);
        let lasts = |part: &Part| {
            let leaves = |it: &Abilities| it.actions.iter().any(|action| matches!(action, Action::ComeLoose));
            matches!(part.present.0, Number::Constant(on) if on != 0.0)
                && abilities(part).is_some_and(|it| !it.can_be_hurt && !it.ends_itself && !leaves(it))
        };
        on_hull().any(|part| part.shields && lasts(part)) && on_hull().all(|part| part.passes == 0.0 || lasts(part))
    }

    fn immortal_among_summons(&mut self, world: &World, recipe: RecipeId, generations: u32) -> Option<ClassId> {
        let recipe = &self.game.recipes[recipe];
        let mut children: Vec<_> = self.abilities[recipe.class.index()].summons(recipe).collect();
        let survivors = self.game.classes[recipe.class].parts.iter().filter(|part| part.outlives);
        children.extend(survivors.filter_map(|part| part.what.recipe(recipe)));
        children.into_iter().find_map(|child| self.immortal(world, child, generations.checked_sub(1)?))
    }

    fn immortal(&mut self, world: &World, recipe: RecipeId, generations: u32) -> Option<ClassId> {
        if let Some(known) = self.immortals.get(&recipe) {
            return *known;
        }
        self.immortals.insert(recipe, None);
        // Where it is summoned is not known, so only what holds anywhere counts.
        let middle = world.field() * 0.5;
        let verdict = self.judge(world, recipe, &|rehearsal| rehearsal.summon(recipe, middle));
        let found = match verdict.and_then(|verdict| verdict.dead_end) {
            Some(DeadEnd::Unhurt) => Some(self.game.recipes[recipe].class),
            _ => self.immortal_among_summons(world, recipe, generations),
        };
        self.immortals.insert(recipe, found);
        found
    }
}

fn reads_wave(game: &Game, formula: FormulaId) -> bool {
    let mut names = game.formulas[formula].formula.names();
    names.any(|name| matches!(name, Operand::Spawn(SpawnName::Index | SpawnName::Count)))
}

fn minds_the_map(class: &Class) -> bool {
    let mut conditions = class.transitions().flat_map(crate::game::Transition::conditions);
    class.states.iter().any(|state| matches!(state.mover, Mover::RideMap))
        || conditions.any(|one| matches!(one, Condition::OnSolidTile))
}

impl DeadEnd {
    fn advice(self) -> &'static str {
        match self {
            Self::NeverOnScreen => {
                "its enemy never comes on screen. Move it, or give it a path and a speed that cross the playfield."
            }
            Self::OutOfReach => {
                "its enemy parks where the ship cannot shoot it. \
                 End its path in the open, or off screen with stays off."
            }
            Self::Unhurt => {
                "no ship can hurt that enemy, and it never leaves. \
                 Give a ship the damage kind that it falls to, or have it leave."
            }
        }
    }
}
