//! A step as a short sentence.

use curtain_shared::model::{Edges, Heading, Num, Pacing, PatternStep, Spread, Volley};
use curtain_shared::path;
use curtain_shared::reflect::Path;

use crate::form::{describe, describe_overrides, kind_name};

pub enum Word {
    Text(String),
    /// A number or a formula to edit in place, by the names of the fields that lead to it from the step.
    Value(&'static [&'static str]),
    Sprite(String),
    Pattern(String),
}

/// A list of steps inside a step.
pub struct Branch {
    /// From the step.
    pub path: Path,
    /// What stands above it.
    pub title: &'static str,
    /// It shows even while it is empty.
    pub is_expected: bool,
}

fn text(words: impl Into<String>) -> Word {
    Word::Text(words.into())
}

/// The first word is the verb.
pub fn sentence(step: &PatternStep) -> Vec<Word> {
    use Word::Value;
    let over = |mut start: Vec<Word>| {
        start.extend([text("over"), Value(&["over"])]);
        start
    };
    match step {
        PatternStep::Fire(volley) => fire(volley),
        PatternStep::Wait(_) => vec![text("Wait"), Value(&[])],
        PatternStep::Repeat { times: None, .. } => vec![text("Repeat"), text("for ever")],
        PatternStep::Repeat { .. } => vec![text("Repeat"), Value(&["times"]), text("times")],
        PatternStep::Together(_) => vec![text("Together"), text("side by side")],
        PatternStep::Sequence(_) => vec![text("Sequence"), text("one after another")],
        PatternStep::If { .. } => vec![text("If"), Value(&["test"])],
        PatternStep::Call { pattern, overrides } => {
            let mut all = vec![text("Call"), Word::Pattern(pattern.clone())];
            if !overrides.is_empty() {
                all.push(text(format!("with {}", describe_overrides(overrides))));
            }
            all
        }
        PatternStep::Set { variable, .. } => vec![text("Set"), text(format!("{variable} to")), Value(&["to"])],
        PatternStep::Turn { from, .. } => over(vec![text("Turn"), heading("to", *from), Value(&["angle"])]),
        PatternStep::Curve { .. } => {
            vec![text("Curve"), text("by"), Value(&["turn"]), text("for"), Value(&["over"])]
        }
        PatternStep::Speed { from, .. } => over(vec![text("Speed"), pacing("to", *from), Value(&["to"])]),
        PatternStep::Accelerate { .. } => {
            vec![text("Accelerate"), text("by"), Value(&["gain"]), text("for"), Value(&["over"])]
        }
        PatternStep::Drift { x, y, .. } => {
            let mut all = vec![text("Drift")];
            if x.is_some() {
                all.extend([text("right"), Value(&["x"])]);
            }
            if y.is_some() {
                all.extend([text("down"), Value(&["y"])]);
            }
            over(all)
        }
        PatternStep::Look { sprite, radius } => {
            let mut all = vec![text("Look")];
            if sprite.is_empty() {
                all.push(text("the same"));
            } else {
                all.extend([text("like"), Word::Sprite(sprite.clone()), text(sprite)]);
            }
            if radius.is_some() {
                all.extend([text("with radius"), Value(&["radius"])]);
            }
            all
        }
        PatternStep::WaitUntil(_) => vec![text("Wait until"), Value(&[])],
        PatternStep::WaitFor(signal) => vec![text("Wait for"), text(signal)],
        PatternStep::Yield => vec![text("Yield"), text("until the next tick")],
        PatternStep::Signal { name, to } => {
            vec![text("Signal"), text(format!("{name} to {}", describe(to).to_lowercase()))]
        }
        PatternStep::Sound(path) if path.is_empty() => vec![text("Play"), text("no sound")],
        PatternStep::Sound(path) => vec![text("Play"), text(path.rsplit('/').next().unwrap_or(path))],
        PatternStep::Vanish => vec![text("Vanish")],
    }
}

fn fire(volley: &Volley) -> Vec<Word> {
    use Word::Value;
    let mut all = vec![text("Fire")];
    let count = Value(&["shape", "count"]);
    match volley.shape {
        Spread::Single => all.push(text("one")),
        Spread::Alternating { .. } => {
            all.extend([text("by turns"), Value(&["shape", "first"]), text("and"), Value(&["shape", "second"])]);
        }
        Spread::Arc { .. } => all.extend([text("an arc of"), count]),
        Spread::Random { .. } => all.extend([text("a spray of"), count]),
        Spread::Ring { .. } | Spread::Burst { .. } | Spread::Line { .. } | Spread::Flower { .. } => {
            all.extend([text(format!("a {} of", kind_name(&volley.shape).to_lowercase())), count]);
        }
    }
    all.push(Word::Sprite(volley.bullet.sprite.clone()));
    if volley.laser.is_some() {
        all.push(text(if volley.shape == Spread::Single { "laser" } else { "lasers" }));
    }
    all.extend([heading("at", volley.from), Value(&["angle"])]);
    if volley.laser.is_none() {
        all.extend([pacing("speed", volley.speed_from), Value(&["bullet", "speed"])]);
    }
    match volley.bullet.edges {
        Edges::Leave => {}
        Edges::Bounce { .. } => all.extend([text("bounces"), Value(&["bullet", "edges", "times"])]),
        Edges::Wrap { .. } => all.extend([text("wraps"), Value(&["bullet", "edges", "times"])]),
    }
    if volley.bullet.trail != Num::default() {
        all.extend([text("laser trail"), Value(&["bullet", "trail"])]);
    }
    all
}

fn heading(lead: &str, from: Heading) -> Word {
    match from {
        Heading::Absolute => text(lead),
        Heading::Aimed => text(format!("{lead} the ship +")),
        Heading::Own => text(format!("{lead} its own direction +")),
        Heading::Last => text(format!("{lead} the last direction +")),
    }
}

fn pacing(lead: &str, from: Pacing) -> Word {
    match from {
        Pacing::Absolute => text(lead),
        Pacing::Own => text(format!("{lead} its own +")),
        Pacing::Last => text(format!("{lead} the last +")),
    }
}

pub fn branches(step: &PatternStep) -> Vec<Branch> {
    let mut all = Vec::new();
    for (names, _) in step.inner() {
        let title = match names {
            ["bullet", ..] => "then each bullet:",
            ["otherwise"] => "otherwise:",
            _ => "",
        };
        all.push(Branch {
            path: names.iter().map(|name| (*name).into()).collect(),
            title,
            is_expected: title.is_empty(),
        });
    }
    if let PatternStep::Fire(volley) = step {
        let mut way = path!["bullet"];
        let mut bullet = &volley.bullet;
        while let Some(split) = &bullet.then {
            way.extend(path!["then", "bullet"]);
            bullet = &split.bullet;
            let path = [way.clone(), path!["steps"]].concat();
            all.push(Branch { path, title: "and each bullet that it turns into:", is_expected: false });
        }
    }
    all
}
