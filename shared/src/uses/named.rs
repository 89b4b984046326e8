//! One thing with a name: where it is used, and renaming or removing it.

use super::{Site, part_named, walk};
use crate::formula;
use crate::inherit::Resolved;
use crate::model::Project;
use crate::part::{Folder, Part};
use crate::reflect::{LeafMut, Path, Rearrange, Refers, Reflect, Shape};

/// Something with a name that others use.
#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    pub refers: Refers,
    pub name: String,
    /// The class, ship or pattern that a state, a parameter or a variable belongs to.
    pub owner: Option<Part>,
}

/// A child of a list or a map.
struct Item {
    holder: Path,
    index: usize,
}

impl Named {
    pub fn new(refers: Refers, name: &str) -> Self {
        Self { refers, name: name.to_owned(), owner: None }
    }

    /// Where it is used.
    pub fn uses(&self, project: &Project) -> Vec<Path> {
        let mut paths = Vec::new();
        walk(project, &mut |site| {
            if self.is_mentioned_at(site) && !site.field.orders {
                paths.push(site.path());
            }
        });
        paths
    }

    /// Gives it another name, which must be free, and has every use follow.
    pub fn rename(&self, project: &mut Project, to: &str) {
        let mut mentions = Vec::new();
        let mut items = Vec::new();
        walk(project, &mut |site| {
            if self.is_written_at(site) {
                mentions.push((site.path(), site.refers));
            }
            items.extend(self.item_at(site));
        });

        let root: &mut dyn Reflect = project;
        for (path, refers) in mentions {
            let leaf = root.at_mut(&path).and_then(Reflect::leaf_mut);
            for text in leaf.map(LeafMut::texts).unwrap_or_default() {
                self.rename_in(text, refers, to);
            }
        }
        // The innermost maps first, while the keys that lead to them still hold.
        for Item { holder, index } in items.into_iter().rev() {
            let Some(holder) = root.at_mut(&holder) else { continue };
            match holder.shape() {
                Shape::Map(_) => holder.rearrange(Rearrange::Rename(index, to.to_owned())),
                _ => holder.child_mut(index).assign(&to.to_owned()),
            }
        }
        match part_named(self.refers, &self.name) {
            Some(Part::Named(folder, _)) => folder.rename(project, &self.name, to),
            Some(_) => project.assets.rename(&self.name, to),
            None => {}
        }
        project.sort_by_name();
    }

    /// Takes it out of the project, with its place in any order and whatever is kept under its name.
    /// Its uses stay, and become problems.
    pub fn remove(&self, project: &mut Project) {
        let mut items = Vec::new();
        walk(project, &mut |site| items.extend(self.item_at(site)));
        for Item { holder, index } in items.into_iter().rev() {
            if let Some(holder) = (project as &mut dyn Reflect).at_mut(&holder) {
                holder.rearrange(Rearrange::Remove(index));
            }
        }
        if let Some(part) = part_named(self.refers, &self.name) {
            part.remove(project);
        }
    }

    /// Its entry in a map that has such names as keys, or in a list that defines or orders them.
    fn item_at(&self, site: &Site) -> Option<Item> {
        let value = site.value;
        let field = site.field;
        let wanted = Some(self.refers);
        let index = match value.shape() {
            Shape::Map(_) if field.defines == wanted || field.keys == wanted => value.index_of_key(&self.name)?,
            Shape::List(_) if field.defines == wanted || field.orders && field.refers == wanted => {
                (0..value.child_count()).find(|index| value.child(*index).equals(&self.name))?
            }
            _ => return None,
        };
        let scope = if field.keys == wanted { site.target } else { site.class };
        self.is_in_scope(site, scope).then(|| Item { holder: site.path(), index })
    }

    fn is_mentioned_at(&self, site: &Site) -> bool {
        let name = self.name.as_str();
        let is_parameter = self.refers == Refers::Parameter;
        let is_set =
            is_parameter && site.field.keys == Some(self.refers) && site.sets.is_some_and(|sets| sets.name == name);
        is_set && self.is_in_scope(site, site.target) || self.is_written_at(site)
    }

    /// Whether the value's own text names it.
    fn is_written_at(&self, site: &Site) -> bool {
        if !self.is_in_scope(site, site.class) {
            return false;
        }
        let name = self.name.as_str();
        if site.refers == Some(self.refers) && site.text() == Some(name) {
            // A class that takes a built-in's name and extends it means the built-in.
            return !(site.field.inherits && site.class.is_some_and(|class| class.lineage[0].name == name));
        }
        let is_read_as_name =
            site.refers.is_some() && site.text().and_then(|text| text.strip_prefix('$')) == Some(name);
        let is_in_formula = || site.formulas().iter().any(|text| formula::names_in(text).any(|word| word == name));
        match self.refers {
            Refers::Parameter => is_read_as_name || is_in_formula(),
            Refers::Variable => is_in_formula(),
            _ => false,
        }
    }

    /// Whether its name means it in a class or a pattern, or outside of any.
    fn is_in_scope(&self, site: &Site, scope: Option<&Resolved>) -> bool {
        let Some(scope) = scope else { return self.owner.is_none() };
        let name = self.name.as_str();
        match &self.owner {
            None => {
                self.refers != Refers::Variable
                    || !(scope.variables.contains_key(name) || scope.params.contains_key(name))
            }
            Some(Part::Named(Folder::Classes, owner)) => scope.pattern.is_none() && scope.descends_from(owner),
            Some(Part::Named(Folder::Patterns, owner)) => scope.pattern.is_some() && scope.descends_from(owner),
            Some(ship) => scope.is_ship() && site.steps.starts_with(&ship.path()),
        }
    }

    /// `refers` is what the text names. Without that, it is a formula.
    fn rename_in(&self, text: &mut String, refers: Option<Refers>, to: &str) {
        match refers {
            None => *text = formula::rename_in(text, &self.name, to),
            Some(refers) if refers == self.refers => to.clone_into(text),
            Some(_) if text.strip_prefix('$') == Some(&self.name) => *text = format!("${to}"),
            Some(_) => {}
        }
    }
}

/// Renames a file, and has any uses follow.
pub fn rename_part(project: &mut Project, folder: Folder, from: &str, to: &str) {
    match folder.refers() {
        Some(refers) => Named::new(refers, from).rename(project, to),
        None => folder.rename(project, from, to),
    }
}
