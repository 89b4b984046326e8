//! What a game was compiled from, by which two games tell how much of a stage they have in common.

use curtain_shared::model::{self, Map, Pair, Project, Shared, SharedList};

use super::{ClassId, EventId, Field, Game, Sprite, Stage, StageId};

/// Something that compiling has read. As far as two games have read the same, they have given out the same ids.
#[derive(PartialEq)]
pub(crate) enum Ingredient {
    /// All that counts from the first tick on.
    Foundation(Box<Foundation>),
    /// With the project's own version of each of its ancestors.
    Class(ClassId, Vec<Option<Shared<model::Class>>>),
    Pattern(String, Option<Shared<model::Pattern>>),
    Sprite(Sprite),
    /// All that a world needs before any event has been read.
    Start,
    /// All that this event needs has been read.
    Event(EventId, Shared<model::Event>),
}

/// What is not known to matter later, or never, is in here. So a new field is safe without a change to this.
#[derive(PartialEq)]
pub(crate) struct Foundation {
    project: Project,
    stage: model::Stage,
    field: Field,
    /// A place in these is an id.
    class_names: Vec<String>,
    stage_names: Vec<String>,
}

/// How much of a stage plays alike in two games.
pub(crate) struct Agreement {
    /// By the event's id.
    is_same: Vec<bool>,
    /// How many of the first events that stage y fires are the same, and of the first on the ground.
    pub(crate) in_the_air: usize,
    pub(crate) on_the_ground: usize,
}

impl Foundation {
    pub fn of(project: &Project, stage: &model::Stage, field: Field) -> Self {
        Self {
            project: Project {
                classes: Map::default(),
                patterns: Map::default(),
                stages: Map::default(),
                waves: Map::default(),
                tilesets: Map::default(),
                assets: Map::default(),
                sprites: Shared::default(),
                sounds: Shared::default(),
                hud: Shared::default(),
                ..project.clone()
            },
            stage: model::Stage {
                title: String::new(),
                tilesets: Vec::new(),
                events: SharedList::default(),
                layers: Vec::new(),
                imported: None,
                ..stage.clone()
            },
            field,
            class_names: project.class_names().map(str::to_owned).collect(),
            stage_names: project.stage_names().into_iter().map(str::to_owned).collect(),
        }
    }
}

impl Agreement {
    /// `None` where they differ from the start, or were not both [compiled for](Game::compile_for) this stage.
    pub fn between(old: &Game, new: &Game, stage: StageId) -> Option<Self> {
        if old.first_stage != Some(stage) || new.first_stage != Some(stage) {
            return None;
        }
        let before = &old.stages[stage];
        let after = &new.stages[stage];
        let mut has_start = false;
        let mut is_same = vec![false; after.events.len()];
        for (ingredient, _) in old.ingredients.iter().zip(&new.ingredients).take_while(|(a, b)| a == b) {
            match ingredient {
                Ingredient::Start => has_start = true,
                Ingredient::Event(event, _) => is_same[event.index()] = true,
                Ingredient::Foundation(_) | Ingredient::Class(..) | Ingredient::Pattern(..) | Ingredient::Sprite(_) => {
                }
            }
        }
        if !has_start || !have_same_walls(before, after) {
            return None;
        }
        let leading = |old: &[EventId], new: &[EventId]| {
            old.iter().zip(new).take_while(|(a, b)| a == b && is_same[b.index()]).count()
        };
        Some(Self {
            in_the_air: leading(&before.by_stage_y, &after.by_stage_y),
            on_the_ground: leading(&before.by_map_y, &after.by_map_y),
            is_same,
        })
    }

    pub(crate) fn covers(&self, event: EventId) -> bool {
        self.is_same.get(event.index()) == Some(&true)
    }
}

/// An enemy can look at a tile that is far from the screen, so a solid tile counts from the start.
fn have_same_walls(old: &Stage, new: &Stage) -> bool {
    let has_none = |stage: &Stage| stage.solid.iter().all(Vec::is_empty);
    if has_none(old) && has_none(new) || old.solid == new.solid && old.source.layers == new.source.layers {
        return true;
    }
    let Pair(columns, rows) = new.source.upright_size();
    (0..rows).all(|row| (0..columns).all(|column| old.is_solid(column, row) == new.is_solid(column, row)))
}
