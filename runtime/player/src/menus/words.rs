//! The campaign in a player's words.

use curtain_shared::model::{Goal, Project, Reward};

pub fn stage_title<'a>(project: &'a Project, name: &'a str) -> &'a str {
    project.stages.get(name).map(|stage| &*stage.title).filter(|title| !title.is_empty()).unwrap_or(name)
}

pub fn ship_title<'a>(project: &'a Project, name: &'a str) -> &'a str {
    project.ships.get(name).map(|ship| &*ship.title).filter(|title| !title.is_empty()).unwrap_or(name)
}

/// With a comma between each three digits.
pub fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

pub fn news(project: &Project, reward: &Reward) -> String {
    match reward {
        Reward::UnlockStage(name) => format!("New stage: {}", stage_title(project, name)),
        Reward::LockStage(name) => format!("Stage closed: {}", stage_title(project, name)),
        Reward::UnlockShip(name) => format!("New ship: {}", ship_title(project, name)),
        Reward::LockShip(name) => format!("Ship lost: {}", ship_title(project, name)),
    }
}

/// The first way to earn a reward, if there is any.
pub fn how_to_earn(project: &Project, reward: &Reward) -> Option<String> {
    project.stage_names().into_iter().find_map(|name| {
        let goals = &project.stages[name].outcomes.iter().find(|outcome| outcome.then.contains(reward))?.when;
        let verb = if goals.contains(&Goal::Won) { "Clear" } else { "Play" };
        let terms: Vec<_> = goals.iter().filter_map(term).collect();
        Some(format!("{verb} {} {}", stage_title(project, name), terms.join(", ")).trim_end().to_owned())
    })
}

fn term(goal: &Goal) -> Option<String> {
    Some(match goal {
        Goal::Won => return None,
        Goal::NotWon => "without winning".to_owned(),
        Goal::ScoreAtLeast(score) => format!("with {} points", grouped((*score).into())),
        Goal::LivesLostAtMost(0) => "without losing a life".to_owned(),
        Goal::LivesLostAtMost(most) => format!("losing at most {most} of your lives"),
        Goal::BombsUsedAtMost(0) => "without a bomb".to_owned(),
        Goal::BombsUsedAtMost(most) => format!("using at most {most} of your bombs"),
        Goal::MissedAtMost(0) => "letting no enemy get away".to_owned(),
        Goal::MissedAtMost(most) => format!("missing at most {most} of the enemies"),
        Goal::Difficulty(level) => format!("on {level}"),
    })
}
