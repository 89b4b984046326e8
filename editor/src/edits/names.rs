//! Which names can be given.

use curtain_shared::builtin::{builtin, common_params};
use curtain_shared::error::Error;
use curtain_shared::formula;
use curtain_shared::model::Project;
use curtain_shared::part::{Folder, Part};
use curtain_shared::reflect::Refers;
use curtain_shared::uses::{Named, known_names};

use super::parts::resolve;

const LONGEST_NAME: usize = 60;

/// Says why something cannot be given this name.
pub fn check_name(project: &Project, named: &Named, name: &str) -> Result<(), Error> {
    let class = named.owner.as_ref().and_then(|owner| resolve(project, owner));
    let is_read_by_formulas = matches!(named.refers, Refers::Parameter | Refers::Variable);
    if is_read_by_formulas && !formula::is_free_name(name) {
        return Err(Error::invalid("Use letters, digits and _, and no name that formulas have already, such as x."));
    }
    if named.refers == Refers::Class && name != named.name && builtin().classes.contains_key(name) {
        return Err(Error::taken("A built-in class has this name. To change that one, open it and choose Customise."));
    }
    if is_read_by_formulas {
        return check_unused(&formula_names_beside(project, named.owner.as_ref()), &named.name, name);
    }
    if named.refers == Refers::Sprite && builtin().sprites.contains_key(name) {
        // This is how a built-in sprite is replaced.
        return check_unused(&project.sprites.keys().map(String::as_str).collect::<Vec<_>>(), &named.name, name);
    }
    check_unused(&known_names(project, class.as_ref(), named.refers), &named.name, name)
}

/// The parameters and variables of all whose formulas can read those of `owner`, or without one, those of the project.
fn formula_names_beside<'a>(project: &'a Project, owner: Option<&Part>) -> Vec<&'a str> {
    let mut names: Vec<&str> = project.settings.variables.keys().map(String::as_str).collect();
    if owner.is_none() {
        names.extend(common_params().keys().map(String::as_str));
    }
    for part in Part::all(project) {
        let Some(scope) = resolve(project, &part) else { continue };
        let reads_them = match owner {
            None => true,
            Some(Part::Named(Folder::Classes, class)) => scope.pattern.is_none() && scope.descends_from(class),
            Some(owner) => *owner == part,
        };
        if reads_them {
            names.extend(scope.variables.keys());
            names.extend(scope.params.iter().filter(|(_, known)| scope.can_set(known)).map(|(name, _)| *name));
        }
    }
    names
}

/// Names that differ only in letter case count as the same, since some file systems cannot tell them apart.
pub fn check_unused(known: &[&str], own: &str, name: &str) -> Result<(), Error> {
    match known.iter().find(|known| **known != own && known.to_lowercase() == name.to_lowercase()) {
        _ if name.trim().is_empty() => Err(Error::invalid("Type a name.")),
        _ if name.len() > LONGEST_NAME => Err(Error::limit("The name is too long.")),
        _ if name.starts_with('$') => Err(Error::invalid("A name cannot start with $, which reads a parameter.")),
        Some(taken) => Err(Error::taken(format!("There already is one called {taken}."))),
        None => Ok(()),
    }
}
