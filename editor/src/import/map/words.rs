//! What the names in a map say about their bearers.

#[rustfmt::skip]
pub const NOT_ENEMIES: &[&str] = &[
    "player", "hero", "start", "starting", "exit", "goal", "finish", "end", "checkpoint", "trigger", "event", "camera",
    "scroll", "speed", "guide", "bound", "boundary", "wall", "collision", "collider", "solid", "zone", "area", "region",
    "setting", "config", "music", "sound", "light", "path", "route", "waypoint", "marker", "note", "comment", "dialog",
    "dialogue", "pickup", "powerup", "power", "item", "coin", "bonus", "life", "rest", "door",
    "button", "switch", "key", "chest", "ladder", "teleport", "environment",
];
#[rustfmt::skip]
pub const SCENERY: &[&str] = &[
    "scenery", "background", "bg", "foreground", "deco", "decor", "decoration", "prop", "tree", "bush", "grass", "rock",
    "cloud", "island", "building", "house", "star", "planet", "crater",
];
#[rustfmt::skip]
pub const ENEMIES: &[&str] = &[
    "enemy", "enemie", "boss", "miniboss", "wave", "foe", "mob", "monster", "hostile", "spawn", "spawner", "fighter", "drone",
];
pub const GROUND_ENEMIES: &[&str] = &["turret", "tank", "cannon", "bunker", "tower", "silo", "truck", "artillery"];
const SOLID: &[&str] = &["solid", "wall", "collision", "collider", "block", "rock", "stone", "obstacle"];

/// Whether any of the words is in the list, with a plural "s" or without.
pub fn has(words: &[String], list: &[&str]) -> bool {
    words.iter().any(|word| list.contains(&word.as_str()) || list.contains(&word.strip_suffix('s').unwrap_or(word)))
}

pub fn means_ground(words: &[String]) -> bool {
    has(words, &["ground"]) || has(words, GROUND_ENEMIES)
}

pub fn means_solid(name: &str) -> bool {
    has(&words(name), SOLID)
}

/// Those of `bigTank_2`, in lower case.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_small_letter = false;
    for letter in name.chars() {
        if letter.is_uppercase() && follows_small_letter {
            spaced.push(' ');
        }
        follows_small_letter = letter.is_lowercase();
        spaced.push(letter);
    }
    spaced.split(|letter: char| !letter.is_alphabetic()).map(str::to_lowercase).collect()
}
