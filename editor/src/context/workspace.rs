//! What is open and selected. Every panel shows the same, and none of it is part of the project.

use curtain_shared::model::{Event, EventKind, Project, Shared, Stage, Wave};
use curtain_shared::part::{Folder, Part};
use curtain_shared::reflect::{Path, Refers, Step};
use curtain_shared::uses::Named;

use super::{BottomTab, PaletteTab, Piece, View};
use crate::edits::events::Selection;
use crate::edits::tiles::{Area, Cell, Ink, Stamp};
use crate::edits::{assets, events, steps, waves};

#[derive(Default)]
pub struct Workspace {
    pub view: View,
    /// The stage in the stage view and the playtest.
    pub stage: String,
    pub selection: Selection,
    /// The stages that the last export left out, which the next one begins with.
    pub unexported: Vec<String>,
    /// Where the last export for testers keeps its runs.
    pub testers_folder: Option<std::path::PathBuf>,
    /// The placed wave whose definition is being edited. The selection is then among that one's events.
    pub wave: Option<String>,
    /// The parameter with the selected generators' path, while that is being drawn.
    pub path: Option<String>,
    /// The selected point of a path.
    pub path_point: Option<usize>,
    /// A point for the path's editor to remove.
    pub doomed_point: Option<usize>,
    pub tool: Tool,
    pub layer: usize,
    pub brush: Brush,
    /// The part of the cells that a scattering brush fills, if it scatters.
    pub scatter: Option<f32>,
    /// The selected tiles.
    pub marquee: Option<Area>,
    /// What the next click on the map places.
    pub placing: Option<Wave>,
    /// The selected part of the open class or ship.
    pub piece: Piece,
    /// The selected step of a pattern or a bullet. Read it through [`Self::selected_step`].
    pub step: Option<Path>,
    /// The pattern that the preview shows, where that is not the open one but one that calls it.
    pub caller: Option<String>,
    pub sprite: String,
    /// The selected element of the HUD, by its place.
    pub element: Option<usize>,
    /// The tileset in the palette.
    pub tileset: String,
    pub palette: PaletteTab,
    pub bottom: BottomTab,
    /// The emitter behind the bullet that was clicked last.
    pub culprit: Option<Path>,
    /// The step that fired that bullet, if one did.
    pub culprit_step: Option<Path>,
    /// An event that was just placed or clicked on the map, for the playtest to show.
    pub just_chosen: Option<String>,
    pub reveal: Option<Reveal>,
    /// What has been typed in the search for fields.
    pub query: String,
    /// An upright row for the stage view to scroll to.
    pub scroll_to: Option<f64>,
    /// The upright row under the pointer, or else in the middle of the stage view.
    pub row_in_view: f64,
    /// What the pointer can do where it is, for the status bar.
    pub hint: &'static str,
}

/// A field for forms to scroll to.
#[derive(Clone)]
pub struct Reveal {
    pub path: Path,
    /// Unfolding the groups around it takes some frames.
    pub frames_left: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Brush,
    Eraser,
    Line,
    Rectangle,
    Fill,
    Picker,
    Marquee,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Brush {
    #[default]
    Empty,
    Stamp(Stamp),
    /// A tileset, and the index of one of its terrains.
    Terrain(String, usize),
}

impl Workspace {
    pub fn open(&mut self, view: View) {
        if view != self.view && view.owner() != self.view.owner() {
            self.piece = Piece::Whole;
        }
        if view != self.view {
            self.step = None;
            self.caller = None;
            self.path = None;
            self.query.clear();
            if view == View::Stage && self.bottom == BottomTab::Gallery {
                self.bottom = BottomTab::Timeline;
            }
        }
        if let View::Tileset(name) = &view {
            self.tileset.clone_from(name);
        }
        self.view = view;
    }

    pub fn open_part(&mut self, part: &Part) {
        if let Part::Named(Folder::Stages, name) = part
            && *name != self.stage
        {
            self.stage.clone_from(name);
            self.marquee = None;
            self.layer = 0;
            self.wave = None;
            self.selection.clear();
        }
        self.open(View::of_part(part));
    }

    /// Starts editing a path of a class or a ship, or without one, of the selected generators.
    pub fn open_path(&mut self, owner: Option<Part>, parameter: String) {
        self.path_point = None;
        match owner {
            Some(owner) => self.open(View::Path(owner, parameter)),
            None => self.path = Some(parameter),
        }
    }

    /// Starts editing the definition of a placed wave.
    pub fn open_wave(&mut self, placement: String) {
        self.wave = Some(placement);
        self.selection.clear();
    }

    pub fn close_wave(&mut self) {
        if let Some(placement) = self.wave.take() {
            self.select(&placement);
        }
    }

    /// The stage with the events of the open wave in place of its own, if one is open.
    pub fn opened_wave(&self, project: &Project) -> Option<Stage> {
        waves::opened(project, project.stages.get(&self.stage)?, self.wave.as_ref()?)
    }

    /// The id that an event which shows has in the game.
    pub fn played_id(&self, id: &str) -> String {
        self.wave.as_ref().map_or_else(|| id.to_owned(), |placement| format!("{placement}-{id}"))
    }

    /// Opens a pattern that is run by what is open. If that is a pattern too, the preview stays as it is.
    pub fn open_called(&mut self, pattern: String) {
        let previewed = match &self.view {
            View::Pattern(open) => Some(self.caller.clone().unwrap_or_else(|| open.clone())),
            _ => None,
        };
        let caller = previewed.filter(|previewed| *previewed != pattern);
        self.open(View::Pattern(pattern));
        self.caller = caller;
    }

    /// The selected step, unless it is in a state that no longer shows. It can also be the end of a list.
    pub fn selected_step(&self) -> Option<&Path> {
        let step = self.step.as_ref()?;
        let (part, rest) = Part::of_path(step)?;
        (View::of_part(&part) == self.view && Piece::holding(rest) == self.piece).then_some(step)
    }

    /// What Escape does: it closes a path, drops what is being placed, selects nothing, or closes a wave.
    pub fn step_back(&mut self) {
        match &self.view {
            View::Path(owner, _) => self.open(View::of_part(owner)),
            View::Stage if self.path.is_some() => self.path = None,
            View::Stage if self.placing.is_some() => self.placing = None,
            View::Stage if self.wave.is_some() && self.selection.is_empty() => self.close_wave(),
            View::Stage => {
                self.selection.clear();
                self.marquee = None;
            }
            View::Hud => self.element = None,
            _ => self.piece = Piece::Whole,
        }
    }

    /// Selects one event, everywhere.
    pub fn select(&mut self, id: &str) {
        self.selection = [id.to_owned()].into();
        self.path = None;
        self.tool = Tool::Select;
        self.culprit = None;
    }

    /// Selects an event from another panel, and has the stage view show it.
    pub fn show_event(&mut self, project: &Project, id: &str) {
        self.select(id);
        self.open(View::Stage);
        if let Some(stage) = project.stages.get(&self.stage)
            && let Some(event) = stage.event(id)
            && self.opened_wave(project).is_none_or(|wave| wave.event(id).is_none())
        {
            self.wave = None;
            self.scroll_to = Some(stage.axes().row_of(event.at));
        }
    }

    pub fn choose_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.placing = None;
        self.path = None;
        self.palette = if tool == Tool::Select { PaletteTab::Events } else { PaletteTab::Tiles };
        if tool != Tool::Marquee {
            self.marquee = None;
        }
        if tool != Tool::Select {
            self.wave = None;
            self.selection.clear();
        }
        self.open(View::Stage);
    }

    /// Takes up a brush, and a tool that can use it.
    pub fn choose_brush(&mut self, brush: Brush) {
        self.brush = brush;
        if !matches!(self.tool, Tool::Line | Tool::Rectangle | Tool::Fill) {
            self.choose_tool(Tool::Brush);
        }
    }

    /// What the tool paints in a gesture that began at `origin`.
    pub fn ink(&self, origin: Cell, seed: u64) -> Option<Ink> {
        match (&self.brush, self.scatter) {
            (Brush::Empty, _) => None,
            (Brush::Stamp(stamp), Some(density)) => Some(Ink::Scatter { stamp: stamp.clone(), density, seed }),
            (Brush::Stamp(stamp), None) => Some(Ink::Pattern(stamp.clone(), origin)),
            (Brush::Terrain(tileset, index), _) => Some(Ink::Terrain(tileset.clone(), *index)),
        }
    }

    /// Opens whatever shows a value, selects it, and has its field scrolled to.
    pub fn go_to(&mut self, project: &Project, path: &Path) {
        let Some((part, rest)) = Part::of_path(path) else { return };
        self.open_part(&part);
        self.query.clear();
        self.reveal = Some(Reveal { path: path.clone(), frames_left: 12 });
        self.step = steps::holding(project, path);
        match (&part, rest.first().and_then(Step::name), rest.get(1)) {
            (Part::Named(Folder::Stages, name), Some("events"), Some(Step::Index(index))) => {
                if let Some(event) = project.stages.get(name).and_then(|stage| stage.events.get(*index)) {
                    self.show_event(project, &event.id);
                }
            }
            (Part::Named(Folder::Stages, _), ..) => {
                self.wave = None;
                self.selection.clear();
            }
            (Part::Named(Folder::Waves, name), _, index) => self.show_in_wave(project, name, index),
            (Part::Hud, _, Some(Step::Index(index))) => self.element = Some(*index),
            (Part::Hud, ..) => self.element = None,
            (Part::Sprites, Some(name), _) => name.clone_into(&mut self.sprite),
            _ => self.piece = Piece::holding(rest),
        }
    }

    /// Opens a wave where it is first placed, in the open stage if it can, and selects one of its events.
    fn show_in_wave(&mut self, project: &Project, name: &str, index: Option<&Step>) {
        let is_placement =
            |event: &&Shared<Event>| matches!(&event.kind, EventKind::Wave(placed) if placed.wave == name);
        let mut stages = project.stages.get_key_value(&self.stage).into_iter().chain(project.stages.iter());
        let found = stages.find_map(|(name, stage)| Some((name, stage.events.iter().find(is_placement)?)));
        let Some((stage, placement)) = found else { return };
        self.open_part(&Part::Named(Folder::Stages, stage.clone()));
        self.show_event(project, &placement.id);
        self.open_wave(placement.id.clone());
        if let (Some(opened), Some(Step::Index(index))) = (self.opened_wave(project), index)
            && let Some(event) = opened.events.get(*index)
        {
            self.select(&event.id);
        }
    }

    /// Lets go of what the project no longer has, as after an undo.
    pub fn fit(&mut self, project: &Project) {
        if !project.stages.contains_key(&self.stage) {
            project.stage_names().first().copied().unwrap_or_default().clone_into(&mut self.stage);
        }
        let opened = self.opened_wave(project);
        if opened.is_none() {
            self.wave = None;
        }
        let stage = opened.as_ref().or(project.stages.get(&self.stage).map(|stage| &**stage));
        let present: Vec<_> = stage.into_iter().flat_map(|stage| events::selected(stage, &self.selection)).collect();
        if present.len() < self.selection.len() {
            self.selection = present.into_iter().map(|event| event.id.clone()).collect();
        }
        self.layer = self.layer.min(stage.map_or(0, |stage| stage.layers.len().saturating_sub(1)));
        self.marquee = self.marquee.and_then(|area| area.within(stage?.size()));
        self.step.take_if(|step| steps::get(steps::root_of(project, step), step).is_none());
        self.element.take_if(|index| *index >= project.hud.elements.len());
        self.caller.take_if(|caller| project.pattern(caller).is_none());
        let is_there = match &self.view {
            View::Class(name) => project.class(name).is_some(),
            View::Pattern(name) => project.pattern(name).is_some(),
            View::Rule(name) => project.rules.contains_key(name),
            View::Item(name) => project.item(name).is_some(),
            View::Ship(name) => project.ships.contains_key(name),
            View::Tileset(name) => project.tilesets.contains_key(name),
            View::Path(owner, _) => owner.is_in(project),
            _ => true,
        };
        if !is_there {
            self.open(View::Stage);
        }
    }

    /// Adds events to the stage, and selects them.
    pub fn add_events(&mut self, stage: &mut Stage, added: Vec<Event>) {
        let ids = stage.add_events(added);
        self.just_chosen = ids.first().cloned();
        self.selection = ids.into_iter().collect();
        self.path = None;
        self.tool = Tool::Select;
        self.marquee = None;
        self.culprit = None;
    }

    /// Makes a sprite of one of the project's images, and opens it.
    pub fn add_sprite(&mut self, project: &mut Project, name: &str, image: &str) {
        self.sprite = assets::add_sprite(project, name, image);
        self.open(View::Sprites);
    }

    pub fn add_tileset(&mut self, project: &mut Project, name: &str, image: &str) {
        self.open(View::Tileset(assets::add_tileset(project, name, image)));
    }

    pub(super) fn follow_rename(&mut self, named: &Named, to: &str) {
        let open = match (named.refers, &mut self.view, &mut self.piece) {
            (Refers::Stage, ..) => &mut self.stage,
            (Refers::Sprite, ..) => &mut self.sprite,
            (Refers::Class, View::Class(name), _)
            | (Refers::Pattern, View::Pattern(name), _)
            | (Refers::Item, View::Item(name), _)
            | (Refers::Ship, View::Ship(name), _)
            | (Refers::Tileset, View::Tileset(name), _)
            | (Refers::State, _, Piece::State(name))
            | (Refers::Part, _, Piece::Part(name)) => name,
            _ => return,
        };
        if *open == named.name {
            to.clone_into(open);
        }
    }
}
