//! A designer and the world outside change one project at random, and neither loses anything unasked.
//!
//! Every piece of content is a unique mark, such as `mark17x`: in an event's id, a comment, or the bytes of a sound.
//! After each action the editor must have every mark that it had, but those that the action was chosen to remove.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use curtain::context::Command;
use curtain_shared::disk;
use curtain_shared::files::WorkingCopy;
use curtain_shared::model::{Asset, Event, EventKind, Project, Stage};
use curtain_shared::part::{Folder, Part};
use curtain_shared::uses::rename_part;
use curtain_tests::driver::Driver;
use fastrand::Rng;
use walkdir::WalkDir;

type Marks = BTreeSet<String>;

fn marks_in(bytes: &[u8]) -> Marks {
    let text = String::from_utf8_lossy(bytes);
    text.split("mark").skip(1).filter_map(|rest| Some(format!("mark{}x", rest.split_once('x')?.0))).collect()
}

fn marks_of(copy: &WorkingCopy, parts: &[Part]) -> Marks {
    parts
        .iter()
        .filter_map(|part| copy.version(part).write().unwrap())
        .flat_map(|file| marks_in(file.bytes()))
        .collect()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries.map(walkdir::DirEntry::into_path).filter(|path| path.is_file()).collect()
}

fn marks_under(folder: &Path) -> Marks {
    files_in(folder).iter().flat_map(|file| marks_in(&fs::read(file).unwrap())).collect()
}

/// Makes up marks, names and choices.
struct Dice {
    rng: Rng,
    marks: u32,
    log: Vec<String>,
}

impl Dice {
    fn mark(&mut self) -> String {
        self.marks += 1;
        format!("mark{}x", self.marks)
    }

    /// Few, so that the two sides often meet.
    fn name(&mut self) -> String {
        ["a", "b", "c", "d"][self.rng.usize(..4)].to_owned()
    }

    fn sound(&mut self) -> String {
        ["one.wav", "two.wav"][self.rng.usize(..2)].to_owned()
    }

    /// Changes the folder as another program would, and has `wanted` follow.
    fn change_outside(&mut self, folder: &Path, wanted: &mut Marks) {
        let (name, mark) = (self.name(), self.mark());
        let stages = folder.join("stages");
        let stage_called =
            |name: &str| files_in(&stages).into_iter().find(|file| file.file_stem() == Some(name.as_ref()));
        let write = |file: &Path, text: &str| disk::write_atomically(file, text.as_bytes()).unwrap();
        let mut let_go = |file: &Path| *wanted = &*wanted - &marks_in(&fs::read(file).unwrap_or_default());
        let choice = self.rng.u32(..8);
        self.log.push(format!("outside {choice} on {name} with {mark}"));
        match (choice, stage_called(&name)) {
            (0, _) => {
                let file = folder.join(self.sound());
                let_go(&file);
                write(&file, &mark);
            }
            (_, None) => write(&stages.join(format!("{name}.ron")), &format!("// {mark}\nStage(events: [\n])\n")),
            (1, Some(file)) => {
                let_go(&file);
                return fs::remove_file(file).unwrap();
            }
            (2, Some(file)) => {
                let other = self.name();
                let new_name = if stage_called(&other).is_some() { name } else { other };
                fs::create_dir_all(stages.join("sorted")).unwrap();
                return fs::rename(file, stages.join(format!("sorted/{new_name}.ron"))).unwrap();
            }
            (3 | 4, Some(file)) => write(&file, &format!("// {mark}\n{}", fs::read_to_string(&file).unwrap())),
            (_, Some(file)) => {
                let event = format!("events: [\n(id: \"{mark}\", at: (1, 100), kind: Speed(1)),");
                write(&file, &fs::read_to_string(&file).unwrap().replacen("events: [", &event, 1));
            }
        }
        wanted.insert(mark);
    }
}

/// What undoing and redoing a step of history may remove.
#[derive(Clone, Default)]
struct Step {
    added: Marks,
    removed: Marks,
}

struct Trial {
    driver: Driver,
    dice: Dice,
    /// What the editor must have.
    wanted: Marks,
    steps: Vec<Step>,
}

impl Trial {
    fn marks(&self) -> Marks {
        let copy = self.driver.editor().document.working_copy();
        marks_of(copy, &Part::all(copy.project()))
    }

    fn position(&self) -> usize {
        self.driver.editor().document.history().position()
    }

    fn send(&mut self, command: Command) {
        self.driver.editor_mut().send(command);
        self.driver.frames(1);
    }

    /// Notes what the steps that were made since `position` may remove.
    fn note_steps(&mut self, position: usize, step: Step) {
        if self.position() > position {
            self.steps.truncate(position + 1);
            self.steps.resize(self.position() + 1, step);
        }
    }

    fn edit(&mut self) {
        let (name, other, mark, sound) = (self.dice.name(), self.dice.name(), self.dice.mark(), self.dice.sound());
        let stage = Part::Named(Folder::Stages, name.clone());
        let event =
            Event { id: mark.clone(), ..Event::new((1.0, self.dice.rng.u32(..100).into()), EventKind::Speed(1.0)) };
        let choice = self.dice.rng.u32(..8);
        self.dice.log.push(format!("edit {choice} on {name}, {other}, {sound} with {mark}"));
        let position = self.position();
        let document = &mut self.driver.editor_mut().document;
        let mut step = Step::default();
        match choice {
            0 => {
                step.removed = marks_of(document.working_copy(), &[Part::Asset(sound.clone())]);
                step.added.insert(mark.clone());
                document.edit_at_once("Sound", |project| _ = project.assets.insert(sound, Asset::new(mark)));
            }
            1 => {
                step.removed = marks_of(document.working_copy(), std::slice::from_ref(&stage));
                document.edit_at_once("Delete", |project| stage.remove(project));
            }
            2 | 3 if !document.project().stages.contains_key(&other) => {
                document.edit_at_once("Rename", |project| rename_part(project, Folder::Stages, &name, &other));
            }
            _ => {
                step.added.insert(mark);
                document.edit_at_once("Add", |project| {
                    let stage: &mut Stage = project.stages.entry(name).or_default();
                    stage.events.push(event.into());
                    stage.sort_events();
                });
            }
        }
        self.wanted = &(&self.wanted - &step.removed) | &step.added;
        self.note_steps(position, step);
        self.driver.frames(1);
    }

    fn undo_or_redo(&mut self, command: Command) {
        self.dice.log.push(format!("{command:?}"));
        let before = self.position();
        self.send(command);
        if self.position() < before {
            self.wanted = &self.wanted - &self.steps[before].added;
        } else if self.position() > before {
            self.wanted = &self.wanted - &self.steps[before + 1].removed;
        }
    }

    /// Answers the question about conflicts, if it is asked. The side that is not chosen may go.
    fn settle_conflicts(&mut self) {
        let document = &self.driver.editor().document;
        let parts: Vec<_> = document.conflicts().cloned().collect();
        if parts.is_empty() {
            return;
        }
        let mine = marks_of(document.working_copy(), &parts);
        let theirs = marks_of(&document.source().working_copy(), &parts);
        let (button, let_go) =
            if self.dice.rng.bool() { ("Keep mine", &theirs - &mine) } else { ("Take the disk's", &mine - &theirs) };
        self.dice.log.push(format!("{button} for {parts:?}"));
        let position = self.position();
        self.driver.rest();
        self.driver.click(button);
        self.wanted = &self.wanted - &let_go;
        self.note_steps(position, Step { added: &mine | &theirs, removed: &mine | &theirs });
    }

    fn save(&mut self) {
        self.dice.log.push("save".to_owned());
        let on_disk = marks_under(&self.driver.folder());
        self.send(Command::Save);
        self.driver.rest();
        self.settle_conflicts();
        assert!(!self.driver.editor().document.is_dirty(), "{:?}", self.driver.names());
        let saved = marks_under(&self.driver.folder());
        assert_eq!(saved, self.marks(), "the files are not what the editor has");
        let earlier = marks_under(&self.driver.home.path().join("data/versions"));
        assert_eq!(&(&on_disk - &saved) - &earlier, Marks::new(), "the save kept no earlier version of these");
    }

    fn kill_and_restore(self) -> Self {
        let Self { driver, mut dice, mut wanted, .. } = self;
        dice.log.push("kill".to_owned());
        let folder = driver.folder();
        let driver = driver.crash_and_restart_after(|| {
            for _ in 0..dice.rng.u32(..3) {
                dice.change_outside(&folder, &mut wanted);
            }
        });
        let mut trial = Self { driver, dice, wanted, steps: vec![Step::default()] };
        if trial.driver.shows("Restore unsaved edits?") {
            let before = trial.marks();
            trial.driver.click("Restore");
            let after = trial.marks();
            trial.note_steps(0, Step { added: &after - &before, removed: &before - &after });
        }
        trial
    }

    fn act(mut self) -> Self {
        match self.dice.rng.u32(..20) {
            0..6 => self.edit(),
            6..9 => self.undo_or_redo(Command::Undo),
            9 => self.undo_or_redo(Command::Redo),
            10..14 => {
                self.dice.change_outside(&self.driver.folder(), &mut self.wanted);
                self.driver.wait_for_disk();
            }
            // The save comes before the editor has heard of the change.
            14 => {
                self.dice.change_outside(&self.driver.folder(), &mut self.wanted);
                self.save();
            }
            15..19 => self.save(),
            _ => self = self.kill_and_restore(),
        }
        self.settle_conflicts();
        let marks = self.marks();
        assert_eq!(&self.wanted - &marks, Marks::new(), "these are lost after:\n{}", self.dice.log.join("\n"));
        self.wanted = marks;
        self
    }
}

#[test]
fn no_content_of_either_side_is_gone_unless_the_designer_chose_so() {
    for seed in 0..std::env::var("CURTAIN_CASES").map_or(6, |cases| cases.parse().unwrap()) {
        println!("seed {seed}");
        let dice = Dice { rng: Rng::with_seed(seed), marks: 0, log: Vec::new() };
        let driver = Driver::on(&Project::default());
        let mut trial = Trial { driver, dice, wanted: Marks::new(), steps: vec![Step::default()] };
        for _ in 0..100 {
            trial = trial.act();
        }
        trial.save();
    }
}
