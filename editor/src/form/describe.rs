//! Values and places in a few words, for headers, arrows and lists.

use curtain_shared::model::{Condition, Emitter, Event, Page, Project, Transition};
use curtain_shared::part::Part;
use curtain_shared::reflect::{Reflect, Shape, Step, words};
use curtain_shared::text;

pub fn describe(value: &dyn Reflect) -> String {
    if let Some(transition) = value.downcast::<Transition>() {
        let cost = if transition.cost > 0 { format!(", costs {}", transition.cost) } else { String::new() };
        let go = if transition.go.is_empty() { String::new() } else { format!(" › {}", transition.go) };
        return format!("{}{cost}{go}", describe(&transition.when));
    }
    if let Some(emitter) = value.downcast::<Emitter>() {
        let shape = if emitter.laser.is_some() { "Laser".to_owned() } else { describe(&emitter.shape) };
        let sprite = &emitter.bullet.sprite;
        return if sprite.starts_with('$') { shape } else { format!("{shape}, {sprite}") };
    }
    if let Some(page) = value.downcast::<Page>() {
        return page.text.lines().next().unwrap_or("Empty page").to_owned();
    }
    let joined = |conditions: &[Condition], word| {
        conditions.iter().map(|one| describe(one).to_lowercase()).collect::<Vec<_>>().join(word)
    };
    match (value.downcast::<Condition>(), value.shape()) {
        (Some(Condition::All(inner)), _) if !inner.is_empty() => words_as_sentence(&joined(inner, " and ")),
        (Some(Condition::Any(inner)), _) if !inner.is_empty() => words_as_sentence(&joined(inner, " or ")),
        (_, Shape::Leaf(_)) => text::to_line(value).trim_matches('"').to_owned(),
        (_, Shape::Choice(info)) => {
            let mut fields = value.fields().iter().enumerate();
            let first =
                fields.find(|(index, field)| field.name.is_empty() || field.always || !value.is_default(*index));
            let detail = first.map(|(index, _)| format!(" {}", describe(value.child(index)))).unwrap_or_default();
            format!("{}{detail}", words(info.variants[value.variant()].name))
        }
        _ => (0..value.child_count().min(2))
            .map(|index| describe(value.child(index)))
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(", "),
    }
}

fn words_as_sentence(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

/// A place in the project, such as "coast › gunner ×2 › hp".
pub fn describe_path(project: &Project, path: &[Step]) -> String {
    let Some((part, rest)) = Part::of_path(path) else { return "Project".to_owned() };
    let mut pieces = vec![match part {
        Part::Named(_, name) | Part::Asset(name) => name,
        _ => words(path[0].name().unwrap_or_default()),
    }];
    for end in path.len() - rest.len()..path.len() {
        let event = (project as &dyn Reflect).at(&path[..=end]).and_then(<dyn Reflect>::downcast::<Event>);
        pieces.extend(match (&path[end], event) {
            (_, Some(event)) => Some(format!("{} on row {}", event.summary(), event.at.1)),
            (Step::Index(index), _) => Some((index + 1).to_string()),
            (Step::Name(name), _)
                if ["events", "kind", "overrides", "values", "states", "behaviour"].contains(&&**name) =>
            {
                None
            }
            (Step::Name(name), _) => Some(name.to_string()),
        });
    }
    pieces.join(" › ")
}

/// A generator's flags that are on, such as "sync stop".
pub fn flags_of(event: &Event) -> String {
    let flags = event.generator().map(|it| [(it.sync, "sync"), (it.stop, "stop"), (it.ground, "ground")]);
    flags.into_iter().flatten().filter_map(|(on, flag)| on.then_some(flag)).collect::<Vec<_>>().join(" ")
}
