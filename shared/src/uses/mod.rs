//! Every place where one thing names another: for checking names, for renaming, and for knowing what a pack needs.

mod named;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

pub use named::{Named, rename_part};

use crate::builtin::builtin;
use crate::inherit::{Ancestor, Resolved};
use crate::model::{AssetKind, Class, Hud, Item, Map, Param, Pattern, Project, Rule, Value};
use crate::part::{Folder, Part};
use crate::reflect::{FieldInfo, Leaf, Path, Refers, Reflect, Shape, Step};

/// One value of the project, with what is known about it from around it.
pub struct Site<'s, 'a> {
    pub value: &'a dyn Reflect,
    /// The field that it is, or that it is in.
    pub field: &'static FieldInfo,
    /// What it names, if it is text.
    pub refers: Option<Refers>,
    /// The class or the pattern whose parameters, variables and states it can name.
    pub class: Option<&'s Resolved<'a>>,
    /// Whose parameters the values here are for. That is `class`, but for the values that a pattern is run with.
    pub target: Option<&'s Resolved<'a>>,
    pub sets: Option<Sets<'a>>,
    pub steps: &'s [Step<'a>],
}

/// The parameter that a value is for.
#[derive(Clone, Copy)]
pub struct Sets<'a> {
    pub name: &'a str,
    /// The overrides that the value is among. A class's own values and its parameters' defaults are among none.
    pub among: Option<&'a Map<Value>>,
}

impl<'a> Site<'_, 'a> {
    pub fn path(&self) -> Path {
        self.steps.iter().map(Step::to_static).collect()
    }

    /// Whether it is among the values that a pattern is run with.
    pub fn is_argument(&self) -> bool {
        self.sets.is_some_and(|sets| sets.among.is_some()) && self.target.is_some_and(|target| target.pattern.is_some())
    }

    /// The name that it holds, unless that is empty.
    pub fn text(&self) -> Option<&'a str> {
        text_of(self.value)
    }

    /// The formulas that it holds.
    pub fn formulas(&self) -> Vec<&'a str> {
        match self.value.leaf() {
            None | Some(Leaf::Text(_)) => Vec::new(),
            Some(Leaf::Value(Value::Text(_))) if self.refers.is_some() => Vec::new(),
            Some(leaf) => leaf.texts().into_iter().map(String::as_str).collect(),
        }
    }
}

/// Visits every value of the project, each before its children.
pub fn walk<'a>(project: &'a Project, visit: &mut dyn FnMut(&Site<'_, 'a>)) {
    Walker { project, scopes: HashMap::new(), steps: Vec::new(), visit }.value(project, &Context::default());
}

pub fn walk_part<'a>(project: &'a Project, part: &Part, visit: &mut dyn FnMut(&Site<'_, 'a>)) {
    if matches!(part, Part::Asset(_)) {
        return;
    }
    let steps = part.path();
    if let Some(value) = (project as &dyn Reflect).at(&steps) {
        Walker { project, scopes: HashMap::new(), steps, visit }.value(value, &Context::default());
    }
}

/// What a value knows from those around it.
#[derive(Clone, Default)]
struct Context<'a> {
    field: Option<&'static FieldInfo>,
    class: Option<Rc<Resolved<'a>>>,
    target: Option<Rc<Resolved<'a>>>,
    sets: Option<Sets<'a>>,
}

struct Walker<'a, 'v> {
    project: &'a Project,
    /// What [`scope_named`] has given so far.
    scopes: HashMap<(Refers, &'a str), Option<Rc<Resolved<'a>>>>,
    steps: Vec<Step<'a>>,
    visit: &'v mut dyn FnMut(&Site<'_, 'a>),
}

impl<'a> Walker<'a, '_> {
    fn value(&mut self, value: &'a dyn Reflect, outer: &Context<'a>) {
        let shape = value.shape();
        let own_context;
        let mut context = outer;
        if matches!(shape, Shape::Record(_))
            && let Some(scope) = self.scope_opened_by(value)
        {
            let class = Some(Rc::new(scope));
            own_context = Context { target: class.clone(), class, ..outer.clone() };
            context = &own_context;
        }
        let field = context.field.unwrap_or(&FieldInfo::PLAIN);
        let class = context.class.as_deref();
        let target = context.target.as_deref();
        let parameter = context.sets.and_then(|sets| target?.params.get(sets.name));
        let refers = parameter.map_or(field.refers, |parameter| parameter.param.kind.refers());
        (self.visit)(&Site { value, field, refers, class, target, sets: context.sets, steps: &self.steps });
        match shape {
            Shape::Record(_) | Shape::Choice(_) => self.fields(value, context),
            Shape::List(_) | Shape::Map(_) | Shape::Optional(_) if value.child_count() > 0 => {
                self.items(value, context);
            }
            Shape::List(_) | Shape::Map(_) | Shape::Optional(_) | Shape::Leaf(_) => {}
        }
    }

    fn items(&mut self, value: &'a dyn Reflect, context: &Context<'a>) {
        let values = value.downcast::<Map<Value>>();
        let are_overrides = context.field.is_some_and(|field| field.overrides.is_some());
        let mut inner = context.clone();
        for index in 0..value.child_count() {
            inner.sets = values.map(|values| Sets { name: value.key(index), among: are_overrides.then_some(values) });
            let depth = self.steps.len();
            self.steps.extend(value.step(index));
            self.value(value.child(index), &inner);
            self.steps.truncate(depth);
        }
    }

    fn fields(&mut self, record: &'a dyn Reflect, context: &Context<'a>) {
        let declared = if record.downcast::<Param>().is_some() { self.declared_name(context) } else { None };
        let mut inner = context.clone();
        for (index, field) in record.fields().iter().enumerate() {
            let child = record.child(index);
            inner.field = Some(field);
            inner.sets = match declared {
                Some(name) if child.downcast::<Value>().is_some() => Some(Sets { name, among: None }),
                _ => None,
            };
            let depth = self.steps.len();
            if !field.name.is_empty() {
                self.steps.push(Step::Name(field.name.into()));
            }
            match record.overridden_by(field) {
                Some((refers, name)) => {
                    let target = self.scope_named((refers, name));
                    // A class works out its overrides for itself, while a pattern is handed values by whoever runs it.
                    let class = if refers == Refers::Pattern { context.class.clone() } else { target.clone() };
                    self.value(child, &Context { class, target, ..inner.clone() });
                }
                None => self.value(child, &inner),
            }
            self.steps.truncate(depth);
        }
    }

    /// The parameters and states that can be named inside a value, if it has its own.
    fn scope_opened_by(&self, value: &'a dyn Reflect) -> Option<Resolved<'a>> {
        if value.downcast::<Pattern>().is_some() {
            return self.project.pattern(self.steps.last()?.name()?);
        }
        if value.downcast::<Rule>().is_some() || value.downcast::<Item>().is_some() || value.downcast::<Hud>().is_some()
        {
            return Some(self.project.game_scope());
        }
        let class = value.downcast::<Class>()?;
        let name = match Part::of_path(&self.steps) {
            Some((Part::Named(Folder::Classes, name), [])) => self.project.classes.get_key_value(&name)?.0,
            _ => "",
        };
        Some(self.project.resolve(Ancestor { name, class, builtin: false }))
    }

    fn scope_named(&mut self, (refers, name): (Refers, &'a str)) -> Option<Rc<Resolved<'a>>> {
        let project = self.project;
        self.scopes.entry((refers, name)).or_insert_with(|| scope_named(project, refers, name).map(Rc::new)).clone()
    }

    /// The name of the parameter whose declaration is being visited.
    fn declared_name(&self, context: &Context<'a>) -> Option<&'a str> {
        let (name, _) = context.class.as_ref()?.params.get_key_value(self.steps.last()?.name()?)?;
        Some(name)
    }
}

/// The parameters of something that overrides can be for.
pub fn scope_named<'a>(project: &'a Project, refers: Refers, name: &str) -> Option<Resolved<'a>> {
    match refers {
        Refers::Class => project.class(name),
        Refers::Pattern => project.pattern(name),
        Refers::Wave => project.classes_of_wave(name),
        Refers::Variable
        | Refers::Item
        | Refers::Ship
        | Refers::Stage
        | Refers::Tileset
        | Refers::Sprite
        | Refers::Image
        | Refers::Sound
        | Refers::Font
        | Refers::Difficulty
        | Refers::State
        | Refers::Part
        | Refers::Parameter
        | Refers::Signal
        | Refers::DamageKind => None,
    }
}

/// The part that a name stands for, where it is a file of its own.
pub fn part_named(refers: Refers, name: &str) -> Option<Part> {
    let folder = match refers {
        Refers::Class => Folder::Classes,
        Refers::Pattern => Folder::Patterns,
        Refers::Item => Folder::Items,
        Refers::Ship => Folder::Ships,
        Refers::Stage => Folder::Stages,
        Refers::Wave => Folder::Waves,
        Refers::Tileset => Folder::Tilesets,
        Refers::Image | Refers::Sound | Refers::Font => return Some(Part::Asset(name.to_owned())),
        Refers::Sprite
        | Refers::Variable
        | Refers::Difficulty
        | Refers::State
        | Refers::Part
        | Refers::Parameter
        | Refers::Signal
        | Refers::DamageKind => return None,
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
        Refers::Pattern => project.pattern_names().collect(),
        Refers::Item => project.item_names().collect(),
        Refers::Variable => match class {
            Some(class) => class.variable_names().collect(),
            None => project.settings.variables.keys().map(String::as_str).collect(),
        },
        Refers::Ship => project.ship_names(),
        Refers::Stage => project.stage_names(),
        Refers::Wave => Folder::Waves.names(project),
        Refers::Tileset => Folder::Tilesets.names(project),
        Refers::Sprite => with_builtin(&project.sprites, &builtin().sprites).collect(),
        Refers::Image => assets(AssetKind::Image),
        Refers::Font => assets(AssetKind::Font),
        Refers::Sound => assets(AssetKind::Sound),
        Refers::Difficulty => project.settings.difficulties.iter().map(String::as_str).collect(),
        Refers::State => class.map(|class| class.states.keys().copied().collect()).unwrap_or_default(),
        Refers::Part => class.map(|class| class.parts.keys().copied().collect()).unwrap_or_default(),
        Refers::Parameter => class.map(|class| class.params.keys().copied().collect()).unwrap_or_default(),
        // These exist by being used.
        Refers::Signal | Refers::DamageKind => {
            let mut names = indexmap::IndexSet::new();
            for project in [project, builtin()] {
                let parts = Part::all(project).into_iter();
                for part in parts.filter(|part| {
                    matches!(
                        part,
                        Part::Named(
                            Folder::Classes | Folder::Patterns | Folder::Ships | Folder::Rules | Folder::Items,
                            _
                        )
                    )
                }) {
                    walk_part(project, &part, &mut |site| {
                        if site.refers == Some(refers) {
                            names.extend(site.text());
                        }
                    });
                }
            }
            names.into_iter().collect()
        }
    }
}

impl Folder {
    /// How other parts name one of these.
    pub fn refers(self) -> Option<Refers> {
        match self {
            Self::Stages => Some(Refers::Stage),
            Self::Classes => Some(Refers::Class),
            Self::Patterns => Some(Refers::Pattern),
            Self::Ships => Some(Refers::Ship),
            Self::Tilesets => Some(Refers::Tileset),
            Self::Items => Some(Refers::Item),
            Self::Waves => Some(Refers::Wave),
            Self::Rules => None,
        }
    }
}

pub(crate) fn text_of(value: &dyn Reflect) -> Option<&str> {
    match value.leaf()? {
        Leaf::Text(text) | Leaf::Value(Value::Text(text)) if !text.is_empty() => Some(text),
        _ => None,
    }
}

pub(crate) fn text_mut(value: &mut dyn Reflect) -> Option<&mut String> {
    value.leaf_mut()?.texts().pop()
}
