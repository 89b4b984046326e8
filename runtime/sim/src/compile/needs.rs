//! Compiles classes and patterns once something needs them.

use curtain_shared::path;

use super::Compiler;
use crate::game::{ClassId, Ingredient};

pub(super) struct Needs {
    /// By class.
    progress: Vec<Progress>,
    /// Those of the ships, whose behaviours are the last classes.
    ship_names: Vec<String>,
    /// A list and no recursion, since classes can summon each other in a long chain.
    waiting: Vec<ClassId>,
    patterns_done: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Unread,
    HasRecipe,
    Whole,
}

impl Needs {
    pub fn of(classes: usize, ship_names: &[&str]) -> Self {
        Self {
            progress: vec![Progress::Unread; classes],
            ship_names: ship_names.iter().map(|name| (*name).to_owned()).collect(),
            waiting: Vec::new(),
            patterns_done: 0,
        }
    }
}

impl Compiler<'_> {
    /// It is compiled when the needs are next met.
    pub(super) fn need_class(&mut self, class: ClassId) {
        if self.needs.progress[class.index()] != Progress::Whole {
            self.needs.waiting.push(class);
        }
    }

    /// Compiles the class's own recipe now, which others start from.
    pub(super) fn read_class(&mut self, class: ClassId) {
        if self.needs.progress[class.index()] != Progress::Unread {
            return;
        }
        self.needs.progress[class.index()] = Progress::HasRecipe;
        self.note(|compiler| {
            let lineage = compiler.classes[class.index()].lineage.iter();
            Ingredient::Class(class, lineage.map(|it| compiler.project.classes.get(it.name).cloned()).collect())
        });
        self.add_own_recipe(class);
    }

    /// Compiles what has been asked for, and all that this asks for in turn.
    pub(super) fn meet_needs(&mut self) {
        while let Some(class) = self.needs.waiting.pop() {
            if self.needs.progress[class.index()] != Progress::Whole {
                self.read_class(class);
                self.needs.progress[class.index()] = Progress::Whole;
                self.add_class_or_behaviour(class);
            }
        }
        while self.needs.patterns_done < self.game.patterns.len() {
            self.add_steps_of_pattern(self.needs.patterns_done);
            self.needs.patterns_done += 1;
        }
    }

    fn add_class_or_behaviour(&mut self, class: ClassId) {
        if let Some(ship) = class.index().checked_sub(self.class_ids.len()) {
            let name = self.needs.ship_names[ship].clone();
            self.add_class(class, &name, path!["ships", name.as_str(), "behaviour"]);
        } else {
            let name = self.classes[class.index()].lineage[0].name;
            self.add_class(class, name, path!["classes", name]);
        }
    }
}
