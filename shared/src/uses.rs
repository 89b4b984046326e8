//! Every place where one thing names another: for checking names, for renaming, and for knowing what a pack needs.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use crate::builtin::builtin;
use crate::formula;
use crate::inherit::{Ancestor, Resolved};
use crate::model::{AssetKind, Class, Flag, Map, Num, Param, Project, Value};
use crate::part::{Folder, Part};
use crate::reflect::{FieldInfo, Path, Refers, Reflect, Shape, Step};

/// One value of the project, with what is known about it from around it.
pub struct Site<'s, 'a> {
    pub value: &'a dyn Reflect,
    /// The field that it is, or that it is in.
    pub field: &'static FieldInfo,
    /// What it names, if it is text.
    pub refers: Option<Refers>,
    /// The class whose parameters and states it can name.
    pub class: Option<&'s Resolved<'a>>,
    /// The parameter that it is a value for, and the overrides that it is among.
    pub sets: Option<(&'a str, Option<&'a Map<Value>>)>,
    pub steps: &'s [Step<'a>],
}

impl<'a> Site<'_, 'a> {
    pub fn path(&self) -> Path {
        self.steps.iter().map(Step::to_static).collect()
    }

    /// The name that it holds, unless that is empty.
    pub fn text(&self) -> Option<&'a str> {
        let text = self.value.downcast::<String>().map(String::as_str);
        text.or_else(|| self.value.downcast::<Value>()?.as_text()).filter(|text| !text.is_empty())
    }

    /// The formulas that it holds.
    pub fn formulas(&self) -> Vec<&'a str> {
        let of_num = |num: &'a Num| if let Num::Formula(text) = num { Some(text.as_str()) } else { None };
        match (self.value.downcast(), self.value.downcast(), self.value.downcast()) {
            (Some(num), ..) => of_num(num).into_iter().collect(),
            (_, Some(Flag::Formula(text)), _) => vec![text],
            (.., Some(Value::Text(text))) if self.refers.is_none() => vec![text],
            (.., Some(Value::Path(points))) => points.iter().flat_map(|(x, y)| [x, y]).filter_map(of_num).collect(),
            _ => Vec::new(),
        }
    }
}

/// Visits every value of the project, each before its children.
pub fn walk<'a>(project: &'a Project, visit: &mut dyn FnMut(&Site<'_, 'a>)) {
    Walker { project, classes: HashMap::new(), steps: Vec::new(), visit }.value(project, &Context::default());
}

pub fn walk_part<'a>(project: &'a Project, part: &Part, visit: &mut dyn FnMut(&Site<'_, 'a>)) {
    let steps = part.path();
    if let Some(value) = (project as &dyn Reflect).at(&steps).filter(|_| !matches!(part, Part::Asset(_))) {
        Walker { project, classes: HashMap::new(), steps, visit }.value(value, &Context::default());
    }
}

#[derive(Clone, Default)]
struct Context<'a> {
    field: Option<&'static FieldInfo>,
    class: Option<Rc<Resolved<'a>>>,
    sets: Option<(&'a str, Option<&'a Map<Value>>)>,
}

struct Walker<'a, 'v> {
    project: &'a Project,
    classes: HashMap<&'a str, Option<Rc<Resolved<'a>>>>,
    steps: Vec<Step<'a>>,
    visit: &'v mut dyn FnMut(&Site<'_, 'a>),
}

impl<'a> Walker<'a, '_> {
    fn value(&mut self, value: &'a dyn Reflect, outer: &Context<'a>) {
        let shape = value.shape();
        let own_scope;
        let mut context = outer;
        if let (Shape::Record(_), Some(class)) = (shape, value.downcast::<Class>()) {
            let named =
                self.steps.get(1).and_then(Step::name).and_then(|name| self.project.classes.get_key_value(name));
            let name = named.filter(|_| self.steps.len() == 2).map_or("", |(name, _)| name);
            let class = Some(Rc::new(self.project.resolve(Ancestor { name, class, builtin: false })));
            own_scope = Context { class, ..outer.clone() };
            context = &own_scope;
        }
        let (field, class) = (context.field.unwrap_or(&FieldInfo::PLAIN), context.class.as_deref());
        let declared = context.sets.and_then(|(name, _)| class?.params.get(name));
        let refers = declared.map_or(field.refers, |declared| declared.param.kind.refers());
        (self.visit)(&Site { value, field, refers, class, sets: context.sets, steps: &self.steps });
        if matches!(shape, Shape::Leaf(_)) {
            return;
        }

        let (fields, values, is_param) = (value.fields(), value.downcast::<Map<Value>>(), value.downcast::<Param>());
        let key = self
            .steps
            .last()
            .filter(|_| is_param.is_some())
            .and_then(|step| Some(class?.params.get_key_value(step.name()?)?.0));
        let mut inner = context.clone();
        for index in 0..value.child_count() {
            inner.field = fields.get(index).or(context.field);
            let name = fields.get(index).map(|field| field.name);
            inner.sets = match values {
                Some(values) => Some((value.key(index), Some(values).filter(|_| field.name == "overrides"))),
                None => key.filter(|_| name == Some("default")).map(|key| (*key, None)),
            };
            // Overrides are for the class named beside them, and come last in their record.
            if name == Some("overrides") {
                let target =
                    value.field("class").and_then(<dyn Reflect>::downcast::<String>).map_or("", String::as_str);
                let project = self.project;
                inner
                    .class
                    .clone_from(self.classes.entry(target).or_insert_with(|| project.class(target).map(Rc::new)));
            }
            let depth = self.steps.len();
            self.steps.extend(value.step(index));
            self.value(value.child(index), &inner);
            self.steps.truncate(depth);
        }
    }
}

/// The part that a name stands for, where it is a file of its own.
pub fn part_named(refers: Refers, name: &str) -> Option<Part> {
    let folder = match refers {
        Refers::Class => Folder::Classes,
        Refers::Ship => Folder::Ships,
        Refers::Stage => Folder::Stages,
        Refers::Tileset => Folder::Tilesets,
        Refers::Image | Refers::Sound => return Some(Part::Asset(name.to_owned())),
        _ => return None,
    };
    Some(Part::Named(folder, name.to_owned()))
}

/// The paths of the images and sounds that the project or a built-in class names.
pub fn used_assets(project: &Project) -> HashSet<&str> {
    let mut paths: HashSet<&str> = builtin().assets.keys().map(String::as_str).collect();
    if crate::weight::is_too_heavy(project) {
        return paths;
    }
    walk(project, &mut |site| {
        if site.refers.and_then(Refers::asset_kind).is_some() {
            paths.extend(site.text());
        }
    });
    paths
}

/// The names that a field of this kind can hold, the project's own first.
pub fn known_names<'a>(project: &'a Project, class: Option<&Resolved<'a>>, refers: Refers) -> Vec<&'a str> {
    fn with_builtin<'a, T>(own: &'a Map<T>, built_in: &'a Map<T>) -> impl Iterator<Item = &'a str> {
        own.keys().chain(built_in.keys().filter(|name| !own.contains_key(*name))).map(String::as_str)
    }
    let assets = |kind| {
        with_builtin(&project.assets, &builtin().assets).filter(|path| AssetKind::of(path) == Some(kind)).collect()
    };
    match refers {
        Refers::Class => project.class_names().collect(),
        Refers::Ship => project.ship_names(),
        Refers::Stage => project.stage_names(),
        Refers::Tileset => Folder::Tilesets.names(project),
        Refers::Sprite => with_builtin(&project.sprites, &builtin().sprites).collect(),
        Refers::Image => assets(AssetKind::Image),
        Refers::Sound => assets(AssetKind::Sound),
        Refers::Difficulty => project.settings.difficulties.iter().map(String::as_str).collect(),
        Refers::State => class.map(|class| class.states.keys().copied().collect()).unwrap_or_default(),
        Refers::Parameter => class.map(|class| class.params.keys().copied().collect()).unwrap_or_default(),
        // These exist by being used.
        Refers::Signal | Refers::DamageKind => {
            let mut names = indexmap::IndexSet::new();
            for project in [project, builtin()] {
                let parts = Part::all(project).into_iter();
                for part in parts.filter(|part| matches!(part, Part::Named(Folder::Classes | Folder::Ships, _))) {
                    walk_part(project, &part, &mut |site| {
                        names.extend(site.text().filter(|_| site.refers == Some(refers)));
                    });
                }
            }
            names.into_iter().collect()
        }
    }
}

/// Something with a name that others use.
#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    pub refers: Refers,
    pub name: String,
    /// The class or ship that a state or a parameter belongs to.
    pub owner: Option<Part>,
}

impl Named {
    pub fn new(refers: Refers, name: &str) -> Self {
        Self { refers, name: name.to_owned(), owner: None }
    }

    /// Where it is used.
    pub fn uses(&self, project: &Project) -> Vec<Path> {
        let mut paths = Vec::new();
        walk(project, &mut |site| paths.extend(self.is_used_at(site).then(|| site.path())));
        paths
    }

    fn is_used_at(&self, site: &Site) -> bool {
        if !self.is_in_scope(site) {
            return false;
        }
        let name = self.name.as_str();
        // A class that takes a built-in's name and extends it means the built-in.
        let extends_builtin = site.field.name == "extends" && site.class.is_some_and(|c| c.lineage[0].name == name);
        let by_name = site.refers == Some(self.refers) && site.text() == Some(name) && !extends_builtin;
        by_name
            || self.refers == Refers::Parameter
                && (site.sets.is_some_and(|(key, _)| key == name && site.field.name != "default")
                    || site.refers.and(site.text()).and_then(|text| text.strip_prefix('$')) == Some(name)
                    || site.formulas().iter().any(|text| formula::names_in(text).any(|word| word == name)))
    }

    fn is_in_scope(&self, site: &Site) -> bool {
        match (&self.owner, site.class) {
            (None, _) => true,
            (Some(Part::Named(Folder::Classes, owner)), Some(class)) => class.descends_from(owner),
            (Some(owner), Some(class)) => class.lineage[0].name.is_empty() && site.steps.starts_with(&owner.path()),
            (Some(_), None) => false,
        }
    }

    /// Gives it another name, which must be free, and has every use follow.
    pub fn rename(&self, project: &mut Project, to: &str) {
        let from = self.name.as_str();
        let (mut uses, mut holders) = (Vec::new(), Vec::new());
        walk(project, &mut |site| {
            if self.is_used_at(site) {
                uses.push((site.path(), site.refers));
            }
            let keyed: &[&str] = match self.refers {
                Refers::State => &["states"],
                Refers::Parameter => &["params", "values", "overrides"],
                _ => &[],
            };
            if keyed.contains(&site.field.name) && matches!(site.value.shape(), Shape::Map(_)) && self.is_in_scope(site)
            {
                let index = (0..site.value.child_count()).find(|index| site.value.key(*index) == from);
                holders.extend(index.map(|index| (site.path(), index)));
            }
        });

        let root: &mut dyn Reflect = project;
        for (path, refers) in uses {
            let Some(value) = root.at_mut(&path) else { continue };
            for text in texts_mut(value) {
                *text = match refers {
                    None => formula::rename_in(text, from, to),
                    Some(refers) if refers == self.refers => to.to_owned(),
                    Some(_) if text.strip_prefix('$') == Some(from) => format!("${to}"),
                    Some(_) => continue,
                };
            }
        }
        // The innermost maps first, while the keys that lead to them still hold.
        for (path, index) in holders.into_iter().rev() {
            if let Some(map) = root.at_mut(&path) {
                map.rearrange(crate::reflect::Rearrange::Rename(index, to.to_owned()));
            }
        }
        match (part_named(self.refers, from), self.refers) {
            (Some(Part::Named(folder, _)), _) => folder.rename(project, from, to),
            (Some(_), _) => project.assets.rename(from, to),
            (_, Refers::Sprite) => project.sprites.rename(from, to),
            (_, Refers::Difficulty) => {
                project
                    .settings
                    .difficulties
                    .iter_mut()
                    .filter(|name| *name == from)
                    .for_each(|name| *name = to.into());
            }
            _ => {}
        }
        project.sort_by_name();
    }
}

/// Renames a file, and has any uses follow.
pub fn rename_part(project: &mut Project, folder: Folder, from: &str, to: &str) {
    match folder.refers() {
        Some(refers) => Named::new(refers, from).rename(project, to),
        None => folder.rename(project, from, to),
    }
}

impl Folder {
    /// How other parts name one of these, if they can.
    pub fn refers(self) -> Option<Refers> {
        match self {
            Self::Stages => Some(Refers::Stage),
            Self::Classes => Some(Refers::Class),
            Self::Ships => Some(Refers::Ship),
            Self::Tilesets => Some(Refers::Tileset),
            Self::Waves => None,
        }
    }
}

pub(crate) fn text_mut(value: &mut dyn Reflect) -> Option<&mut String> {
    texts_mut(value).pop()
}

/// The names or formulas in a single value.
fn texts_mut(value: &mut dyn Reflect) -> Vec<&mut String> {
    fn of_num(num: &mut Num) -> Option<&mut String> {
        if let Num::Formula(text) = num { Some(text) } else { None }
    }
    if value.downcast::<String>().is_some() {
        value.downcast_mut().into_iter().collect()
    } else if value.downcast::<Num>().is_some() {
        value.downcast_mut().and_then(of_num).into_iter().collect()
    } else if value.downcast::<Flag>().is_some() {
        if let Some(Flag::Formula(text)) = value.downcast_mut() { vec![text] } else { Vec::new() }
    } else {
        match value.downcast_mut() {
            Some(Value::Text(text)) => vec![text],
            Some(Value::Path(points)) => points.iter_mut().flat_map(|(x, y)| [x, y]).filter_map(of_num).collect(),
            _ => Vec::new(),
        }
    }
}
