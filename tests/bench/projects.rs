//! The projects that are measured.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use curtain_shared::builtin::builtin;
use curtain_shared::check::check;
use curtain_shared::files::Source;
use curtain_shared::model::{Asset, Project};
use curtain_shared::text;

use crate::Outcome;

pub const BIG_ROWS: u32 = 10_000;

/// One stage, `big`, imported from [`write_map`].
pub fn big(rows: u32) -> Outcome<Project> {
    import(&write_map(tempfile::tempdir()?.path(), rows)?)
}

pub fn import(source: &Path) -> Outcome<Project> {
    Ok(curtain::import::import(source).map_err(|problem| problem.to_string())?.project)
}

/// Writes a Tiled map of 17 columns and 4 layers, with a generator for every two rows.
///
/// Its tiles are random, which is the worst case for Curtain's runs of equal tiles.
pub fn write_map(folder: &Path, rows: u32) -> Outcome<PathBuf> {
    let mut rng = fastrand::Rng::with_seed(1);
    image::RgbaImage::from_fn(384, 384, |x, y| [(x / 2) as u8, (y / 2) as u8, (x ^ y) as u8, 255].into())
        .save(folder.join("tiles.png"))?;
    let mut text = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="17" height="{rows}" tilewidth="48" tileheight="48">
<tileset firstgid="1" name="tiles" tilewidth="48" tileheight="48" tilecount="64" columns="8">
<image source="tiles.png" width="384" height="384"/></tileset>
"#
    );
    for (id, cover) in (1..).zip([1.0, 0.5, 0.25, 0.1]) {
        let mut cell = |_| if rng.f32() < cover { rng.u32(1..=64) } else { 0 }.to_string();
        let lines: Vec<_> = (0..rows).map(|_| (0..17).map(&mut cell).collect::<Vec<_>>().join(",")).collect();
        writeln!(text, r#"<layer id="{id}" name="Layer {id}" width="17" height="{rows}"><data encoding="csv">"#)?;
        writeln!(text, "{}\n</data></layer>", lines.join(",\n"))?;
    }
    text.push_str(r#"<objectgroup id="5" name="Waves">"#);
    for id in 1..=rows / 2 {
        let class = ["smallfry", "gunner", "sprayer", "burster"][rng.usize(..4)];
        let (x, y, count) = (rng.u32(1..16) * 48 + 24, id * 96 - 24, rng.u32(1..4));
        writeln!(text, r#"<object id="{id}" type="{class}" x="{x}" y="{y}"><properties>"#)?;
        writeln!(text, r#"<property name="count" type="int" value="{count}"/>"#)?;
        writeln!(text, r#"<property name="hp" type="int" value="{}"/></properties></object>"#, rng.u32(2..9))?;
    }
    text.push_str("</objectgroup></map>\n");
    let file = folder.join("big.tmx");
    std::fs::write(&file, text)?;
    Ok(file)
}

/// One stage of this many minutes. Each second brings an enemy that fires rings of this size, and some small fry.
pub fn waves(minutes: u32, ring: u32) -> Outcome<Project> {
    let class = format!(
        r#"Class(values: {{"sprite": "gunner", "hp": 12}}, states: {{"fly": (move: Straight(angle: 90, speed: 2),
            emitters: [(shape: Arc(count: {ring}, width: 360), period: 30, aim: true, bullet: (speed: 2.5))])}})"#
    );
    let (rows, mut events) = (minutes * 360, String::new());
    for second in 0..minutes * 60 {
        let (column, row) = (2 + second * 5 % 13, rows - second * 6);
        writeln!(events, r#"(id: "a{second}", at: ({column}, {row}), kind: Generator(class: "rings")),"#)?;
        writeln!(events, r#"(id: "b{second}", at: ({}, {row}), kind: Generator(count: 2)),"#, 17 - column)?;
    }
    let stage = format!("Stage(rows: {rows}, scroll_speed: 0.1, events: [{events}])");
    let ship = text::to_ron(&*builtin().ships["fighter"]);
    from_files(816, &[("classes/rings.ron", &class), ("ships/fighter.ron", &ship), ("stages/waves.ron", &stage)])
}

/// The same for 10 minutes with 5,000 bullets, a fifth of which weave by their steps. A boss comes at 9:30.
pub fn long_stage() -> Outcome<Project> {
    let weaving = "Repeat(steps: [Turn(from: Own, angle: 30, over: 20), Wait(20), Turn(from: Own, angle: -30, over: 20), Wait(20)])";
    let emitter = format!("(shape: Ring(count: 48), period: 30, bullet: (speed: 2.5, steps: [{weaving}]))");
    let mut project = waves(10, 192)?;
    project.classes["rings"].states["fly"].emitters.push(text::from_ron("emitter", &emitter)?);
    let boss =
        r#"Class(values: {"sprite": "warlord", "hp": 5000}, states: {"hover": (move: Wander(), emitters: [()])})"#;
    project.classes.insert("boss".to_owned(), text::from_ron("boss", boss)?);
    let arrival = r#"(id: "boss", at: (8, 180), kind: Generator(class: "boss"))"#;
    project.stages["waves"].events.push(text::from_ron("event", arrival)?);
    project.stages["waves"].sort_events();
    Ok(project)
}

/// A project of these files, with a playfield of this width and a height of 624.
pub fn from_files(width: u32, files: &[(&str, &str)]) -> Outcome<Project> {
    let settings = format!("Settings(playfield: ({width}, 624), tile: (48, 48))");
    let files = files.iter().copied().chain([("project.ron", &*settings)]);
    let source = Source::load(files.map(|(path, text)| (path.to_owned(), Ok(Asset::new(text)))).collect());
    match source.broken.into_values().chain(check(&source.project)).next() {
        Some(problem) => Err(problem.to_string().into()),
        None => Ok(source.project),
    }
}

pub fn showcase() -> Outcome<Project> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../projects/showcase");
    Ok(curtain_shared::disk::open(&folder).map_err(|problem| problem.to_string())?.project)
}
