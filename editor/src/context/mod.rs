//! What a panel is given: the project to read, and a way to ask for changes.

mod command;
mod options;
mod prompt;
mod view;
mod workspace;

use std::path::PathBuf;

use curtain_runtime::journal::Incident;
use curtain_shared::model::{Orientation, Project, Stage};
use curtain_shared::part::{Folder, Part};
use curtain_shared::problem::Problem;
use curtain_shared::reflect::{Model, Path, Refers, Reflect};
use curtain_shared::uses::{Named, part_named};

pub use command::Command;
pub use options::{Options, Toggle};
pub use prompt::{ClassStart, NamePurpose, Prompt};
pub use view::{BottomTab, PaletteTab, Piece, View};
pub use workspace::{Brush, Tool, Workspace};

use crate::document::Document;
use crate::edits::{names, order, steps, waves};
use crate::form::{Ask, Clipboard, Form};
use crate::lab::{Lab, LabRequest, Sighting, Witness};
use crate::playtest::{Build, Playtest};
use crate::studies::knob::Knob;

pub struct Context<'a> {
    pub document: &'a Document,
    pub project: &'a Project,
    pub build: &'a Build,
    pub problems: &'a [Problem],
    /// A field that forms should scroll to.
    pub reveal: Option<&'a Path>,
    /// The selected step as the frame began.
    pub step: Option<&'a Path>,
    /// While a placed wave is open: the stage, with that wave's events in place of its own.
    pub opened_wave: Option<&'a Stage>,
    /// What the forms of the panel that is being drawn are searched for.
    pub query: &'a str,
    /// The problems with the values that this panel's forms have drawn.
    pub mentioned: Vec<Problem>,
    pub options: &'a Options,
    pub workspace: &'a mut Workspace,
    pub playtest: &'a mut Playtest,
    pub lab: &'a Lab,
    pub requests: &'a mut Vec<Request>,
}

/// It may also select what it makes.
pub type Change = Box<dyn FnOnce(&mut Project, &mut Workspace)>;

/// Carried out once every panel has been drawn.
pub enum Request {
    Edit {
        label: String,
        from_start: bool,
        change: Change,
    },
    AbortGesture,
    GoToStep(usize),
    Command(Command),
    Prompt(Prompt),
    OpenProject(PathBuf),
    Notice(String),
    Listen(String),
    Lab(LabRequest),
    /// A number, with the value that it has.
    Sweep(Knob, f64),
    /// Plays another run up to an incident, which lies at this tick of the timeline.
    Revisit(Witness, Box<Incident>, u32),
}

impl Request {
    pub fn revisit(witness: Witness, sighting: &Sighting) -> Self {
        Self::Revisit(witness, sighting.incident.clone().into(), sighting.tick)
    }
}

impl<'a> Context<'a> {
    pub fn stage(&self) -> Option<&'a Stage> {
        self.opened_wave.or_else(|| self.project.stages.get(&self.workspace.stage).map(|stage| &**stage))
    }

    /// The way that the open stage scrolls, which previews follow.
    pub fn orientation(&self) -> Orientation {
        self.stage().map(|stage| stage.scrolls).unwrap_or_default()
    }

    pub fn edit(&mut self, label: &str, change: impl FnOnce(&mut Project, &mut Workspace) + 'static) {
        self.requests.push(Request::Edit { label: label.to_owned(), from_start: false, change: Box::new(change) });
    }

    /// For a drag: the change replaces what the gesture has done so far.
    pub fn edit_from_start(&mut self, label: &str, change: impl FnOnce(&mut Project, &mut Workspace) + 'static) {
        self.requests.push(Request::Edit { label: label.to_owned(), from_start: true, change: Box::new(change) });
    }

    pub fn edit_stage(&mut self, label: &str, change: impl FnOnce(&mut Stage, &mut Workspace) + 'static) {
        self.edit(label, on_stage(change));
    }

    pub fn edit_events(&mut self, label: &str, change: impl FnOnce(&mut Stage, &mut Workspace) + 'static) {
        self.edit(label, on_events(change));
    }

    /// Replaces the value at a path with a changed draft of it.
    pub fn replace<T: Model>(&mut self, label: &str, path: Path, draft: T) {
        self.edit(label, move |project, _| {
            if let Some(value) = (project as &mut dyn Reflect).at_mut(&path).and_then(<dyn Reflect>::downcast_mut) {
                *value = draft;
            }
        });
    }

    pub fn command(&mut self, command: Command) {
        self.requests.push(Request::Command(command));
    }

    pub fn prompt(&mut self, prompt: Prompt) {
        self.requests.push(Request::Prompt(prompt));
    }

    pub fn ask_lab(&mut self, request: LabRequest) {
        self.requests.push(Request::Lab(request));
    }

    pub fn notice(&mut self, text: impl Into<String>) {
        self.requests.push(Request::Notice(text.into()));
    }

    /// A form for the value at a path.
    pub fn form(&self, path: Path) -> Form<'a> {
        let mut form = Form::new(self.project, self.problems, self.reveal, path);
        form.selected_step = self.step;
        form.is_picking = self.lab.is_picking;
        form.query = self.query;
        form
    }

    /// Shows a draft of `value` in a form, and asks for whatever the user changes.
    pub fn edit_in_form<T: Model>(&mut self, mut form: Form, value: &T, draw: impl FnOnce(&mut Form, &mut T)) {
        let mut draft = value.clone();
        draw(&mut form, &mut draft);
        if let Some(label) = form.changed.take() {
            self.replace(&label, form.path().clone(), draft);
        }
        self.answer(form);
    }

    /// Does what a form has asked for.
    pub fn answer(&mut self, form: Form) {
        let owner = self.workspace.view.scope();
        let named =
            |refers: Refers, name| Named { refers, name, owner: if refers.is_local() { owner.clone() } else { None } };
        for ask in form.asks {
            match ask {
                Ask::Rename(refers, from, to) => self.rename(named(refers, from), to),
                Ask::Delete(refers, name) => self.prompt(Prompt::Delete(named(refers, name))),
                Ask::EditPath(name) => self.workspace.open_path(owner.clone(), name),
                Ask::Listen(path) => self.requests.push(Request::Listen(path)),
                Ask::OpenClass(name) => self.workspace.open_part(&Part::Named(Folder::Classes, name)),
                Ask::OpenItem(name) => self.workspace.open(View::Item(name)),
                Ask::OpenPattern(name) => self.workspace.open_called(name),
                Ask::Sweep(knob, value) => self.requests.push(Request::Sweep(knob, value)),
                Ask::SelectStep(path) => self.workspace.step = Some(path),
                Ask::EditSteps(edit) => self.edit(edit.label(), on_steps(edit)),
                Ask::Notice(text) => self.notice(text),
                Ask::Mention(problem) if self.mentioned.contains(&problem) => {}
                Ask::Mention(problem) => self.mentioned.push(problem),
                Ask::Clipboard(Clipboard::Cut) => self.command(Command::Cut),
                Ask::Clipboard(Clipboard::Copy) => self.command(Command::Copy),
                Ask::Clipboard(Clipboard::Paste) => self.command(Command::Paste),
            }
        }
    }

    /// Renames something, with all its uses, or says why not.
    pub fn rename(&mut self, named: Named, to: String) {
        if let Err(cause) = names::check_name(self.project, &named, &to) {
            return self.prompt(Prompt::Error { title: "Not renamed", text: cause.message });
        }
        self.edit(&format!("Rename {}", named.refers.noun()), move |project, workspace| {
            match part_named(named.refers, &named.name) {
                Some(Part::Named(folder, from)) => {
                    order::keep_through(project, folder, &from, &to, |project| named.rename(project, &to));
                }
                _ => named.rename(project, &to),
            }
            workspace.follow_rename(&named, &to);
        });
    }
}

/// A change to a list of steps, which selects what it leaves.
pub fn on_steps(edit: steps::Edit) -> impl FnOnce(&mut Project, &mut Workspace) {
    move |project, workspace| workspace.step = edit.apply(project)
}

/// A change to the open stage.
pub fn on_stage(change: impl FnOnce(&mut Stage, &mut Workspace)) -> impl FnOnce(&mut Project, &mut Workspace) {
    move |project, workspace| {
        if let Some(stage) = project.stages.get_mut(&workspace.stage) {
            change(stage, workspace);
        }
    }
}

/// A change to the events that show: the open stage's, or those of the wave that is open on it.
pub fn on_events(change: impl FnOnce(&mut Stage, &mut Workspace)) -> impl FnOnce(&mut Project, &mut Workspace) {
    move |project, workspace| match (workspace.opened_wave(project), workspace.wave.clone()) {
        (Some(mut opened), Some(placement)) => {
            change(&mut opened, workspace);
            waves::keep(project, &workspace.stage, &placement, &opened);
        }
        _ => on_stage(change)(project, workspace),
    }
}
