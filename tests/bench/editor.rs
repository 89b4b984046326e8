//! The editor's frames and edits, and how soon a change is on screen.

use std::time::{Duration, Instant};

use curtain::app::Editor;
use curtain::context::{Brush, Command, Tool, View};
use curtain::document::{Document, Origin};
use curtain::edits::events;
use curtain::edits::tiles::{self, Area, Ink, Stamp};
use curtain_shared::disk;
use curtain_shared::files::Source;
use curtain_shared::model::Project;
use curtain_view::preferences::DataFolder;
use egui::{Event, Modifiers, PointerButton, Pos2, Rect, vec2};

use crate::measure::{best_time, time};
use crate::report::{Figure, Report};
use crate::{Outcome, projects};

const FRAME: Duration = Duration::from_millis(4);

/// The editor at 1920×1080, as far as the triangles that a GPU would draw.
struct Window {
    ctx: egui::Context,
    editor: Editor,
    frames: u32,
    home: tempfile::TempDir,
}

impl Window {
    fn open(document: impl FnOnce(&std::path::Path) -> Outcome<Document>) -> Outcome<Self> {
        let (ctx, home) = (egui::Context::default(), tempfile::tempdir()?);
        let editor = Editor::new(&ctx, document(&home.path().join("game"))?, DataFolder(home.path().join("data")));
        Ok(Self { ctx, editor, frames: 0, home })
    }

    fn on(project: &Project) -> Outcome<Self> {
        let mut window = Self::open(|folder| Ok(Document::create(folder, project)?))?;
        window.until(|editor| !editor.is_busy());
        Ok(window)
    }

    fn frame(&mut self, events: Vec<Event>) -> Duration {
        self.frames += 1;
        let (screen_rect, now) =
            (Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))), f64::from(self.frames) / 60.0);
        let input =
            egui::RawInput { screen_rect, time: Some(now), events, max_texture_side: Some(8192), ..Default::default() };
        time(|| {
            let mut output = self.ctx.run_ui(input, |ui| self.editor.frame(ui));
            output.textures_delta.clear();
            self.ctx.tessellate(output.shapes, output.pixels_per_point)
        })
    }

    /// Draws frames until something shows, and returns the time on the clock that it took.
    fn until(&mut self, shows: impl Fn(&mut Editor) -> bool) -> Duration {
        let began = Instant::now();
        loop {
            self.frame(Vec::new());
            if shows(&mut self.editor) {
                return began.elapsed();
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// The frame that 9 in 10 are quicker than, in a drag that reaches a new cell in each.
    fn drag(&mut self, from: Pos2, reach: f32) -> Duration {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.frame(vec![Event::PointerMoved(from)]);
        self.frame(vec![button(from, true)]);
        let around =
            |step: u16| from + egui::Vec2::angled(f32::from(step) * 0.6) * reach * (1.0 - f32::from(step) / 400.0);
        let mut frames: Vec<_> = (0..200).map(|step| self.frame(vec![Event::PointerMoved(around(step))])).collect();
        self.frame(vec![button(around(199), false)]);
        frames.sort_unstable();
        frames[frames.len() * 9 / 10]
    }
}

fn brush(project: &Project) -> Outcome<Stamp> {
    Ok(Stamp::from_sheet(project.tilesets.keys().next().ok_or("There is no tileset.")?, Area::between((1, 1), (1, 1))))
}

pub fn frames(report: &mut Report) -> Outcome {
    let project = projects::big(projects::BIG_ROWS)?;
    let mut window = Window::on(&project)?;
    let grabbed = project.stages["big"]
        .events
        .iter()
        .find(|event| event.at.1 < f64::from(projects::BIG_ROWS) - 6.0)
        .ok_or("There is no event.")?;
    let mut measure = |window: &mut Window, work: &str, tool| {
        window.editor.workspace.tool = tool;
        let steps = window.editor.document.history().len();
        let frame = window.drag(window.editor.position_of(grabbed.at), 90.0);
        report.at_most(&format!("An editor frame on the large map, {work}"), frame, FRAME);
        let has_edited = window.editor.document.history().len() > steps;
        window.editor.document.undo();
        window.editor.document.edit("Clear the redo", |project| project.settings.title.push('.'));
        window.until(|editor| !editor.is_busy());
        if has_edited { Ok(()) } else { Err(format!("Nothing was edited while {work}.")) }
    };
    window.editor.workspace.brush = Brush::Stamp(brush(&project)?);
    measure(&mut window, "painting", Tool::Brush)?;
    measure(&mut window, "dragging a generator", Tool::Select)?;
    window.editor.send(Command::SelectAll);
    window.frame(Vec::new());
    measure(&mut window, "dragging all 5,000 generators", Tool::Select)?;
    window.editor.send(Command::Deselect);
    window.frame(vec![Event::PointerMoved(window.editor.position_of(grabbed.at))]);
    window.frame(vec![Event::Zoom(0.001)]);
    measure(&mut window, "painting zoomed out", Tool::Brush)?;
    window.editor.send(Command::SelectAll);
    window.frame(Vec::new());
    let mut still: Vec<_> = (0..100).map(|_| window.frame(Vec::new())).collect();
    still.sort_unstable();
    report.at_most("An editor frame on the large map, zoomed out with all selected", still[90], FRAME);
    Ok(())
}

pub fn edits(report: &mut Report) -> Outcome {
    for rows in [projects::BIG_ROWS, projects::BIG_ROWS * 10] {
        let mut source = Source::default();
        source.project = projects::big(rows)?;
        let (ink, id) = (
            Ink::Pattern(brush(&source.project)?, (0, 0)),
            source.project.stages["big"].events[rows as usize / 4].id.clone(),
        );
        let mut document = Document::new(Origin::Sample, source);
        let mut rng = fastrand::Rng::with_seed(1);
        let mut stroke = |document: &mut Document| {
            let (row, layer) = (rng.i32(0..rows as i32), rng.usize(..4));
            let cells = tiles::line((0, row), (16, row + 20));
            document.edit("Paint", |project| tiles::paint(project, "big", layer, &ink, cells));
            document.end_gesture();
        };
        let (size, target) = (format!("on {rows} rows"), Duration::from_millis((rows / projects::BIG_ROWS).into()));
        let mut strokes = Vec::new();
        let history = allocation_counter::measure(|| strokes.extend((0..1000).map(|_| time(|| stroke(&mut document)))))
            .bytes_current;
        strokes.sort_unstable();
        report.at_most(
            &format!("1,000 strokes of history {size}"),
            Figure::Bytes(history as f64),
            Figure::Bytes(50e6 * f64::from(rows / projects::BIG_ROWS)),
        );
        report.at_most(&format!("A stroke {size}"), strokes[900], target);
        let selection = [id].into();
        let move_event = best_time(|| {
            document.edit("Move", |project| events::shift(&mut project.stages["big"], &selection, (0.0, -0.5)));
            document.end_gesture();
        });
        report.at_most(&format!("Moving a generator {size}"), move_event, target);
        let undo = (0..100).map(|_| time(|| document.undo())).max().unwrap_or_default();
        report.at_most(&format!("The slowest undo {size}"), undo, target);
    }
    Ok(())
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    times[times.len() / 2]
}

pub fn pattern(report: &mut Report) -> Outcome {
    const TICK: u32 = 600;
    let rings = r#"Pattern(params: {"step": (default: 0)}, steps: [
        Repeat(steps: [Fire(shape: Ring(count: 72), angle: "loop.number * step", bullet: (speed: 0.8)), Wait(3)]),
    ])"#;
    let mut project = curtain_tests::plain::project("Bench");
    project.patterns.insert("rings".to_owned(), curtain_shared::text::from_ron("rings", rings)?);
    let mut window = Window::on(&project)?;
    window.editor.workspace.open(View::Pattern("rings".to_owned()));
    window.editor.pattern_preview().seek(TICK);
    let mut edits = Vec::new();
    for step in (1..=20).map(f64::from) {
        window
            .editor
            .document
            .edit("Change step", |project| project.patterns["rings"].params["step"].default = step.into());
        edits.push(window.until(|editor| {
            editor.pattern_preview().moment().is_some_and(|(game, world)| {
                world.tick == TICK && game.project.patterns["rings"].params["step"].default == step.into()
            })
        }));
    }
    let bullets = window.editor.pattern_preview().moment().map_or(0, |(_, world)| world.enemy_bullets.len());
    if bullets < 10_000 {
        return Err(format!("The pattern has only {bullets} bullets.").into());
    }
    report.at_most(
        "An edit to a pattern on screen, 10 s in with 10,000 bullets",
        median(edits),
        Duration::from_millis(16),
    );
    Ok(())
}

pub fn late(report: &mut Report) -> Outcome {
    const TICK: u32 = 590 * 60;
    let mut window = Window::on(&projects::long_stage()?)?;
    window.editor.playtest.seek(TICK);
    let bullets = &window.editor.playtest.moment().ok_or("The stage does not run.")?.1.enemy_bullets;
    let scene = format!("at 9:50 with {} bullets, {} of them plain", bullets.len(), bullets.plain_len());
    let mut edit = |class: &'static str, hp: f64| {
        window.editor.document.edit("Change hp", |project| project.classes[class].values["hp"] = hp.into());
        let mut slowest_frame = Duration::ZERO;
        let began = Instant::now();
        while window
            .editor
            .playtest
            .moment()
            .is_none_or(|(game, _)| game.project.classes[class].values["hp"] != hp.into())
        {
            slowest_frame = window.frame(Vec::new()).max(slowest_frame);
            std::thread::sleep(Duration::from_millis(1));
        }
        (began.elapsed(), slowest_frame)
    };
    let edits = (1..=20).map(|more| edit("boss", 5000.0 + f64::from(more)).0).collect();
    report.at_most(
        &format!("An edit that matters from 9:30 on screen, {scene}"),
        median(edits),
        Duration::from_millis(16),
    );
    let (whole, frame) = edit("rings", 13.0);
    let work = format!("The slowest frame while an edit that matters from the start catches up, in {whole:.2?}");
    report.at_most(&work, frame, Duration::from_millis(16));
    Ok(())
}

pub fn live(report: &mut Report) -> Outcome {
    let mut window = Window::on(&projects::waves(3, 24)?)?;
    window.editor.playtest.seek(170 * 60);
    let shows = |hp: f64| {
        move |editor: &mut Editor| {
            editor.playtest.moment().is_some_and(|(game, _)| game.project.classes["rings"].values["hp"] == hp.into())
        }
    };
    let file = window.home.path().join("game/classes/rings.ron");
    let (mut edits, mut saves) = (Vec::new(), Vec::new());
    for hp in (13..33).map(f64::from) {
        window.editor.document.edit("Change hp", |project| project.classes["rings"].values["hp"] = hp.into());
        edits.push(window.until(shows(hp)));
        window.editor.document.undo();
        window.until(|editor| !editor.is_busy());
    }
    for hp in (13..33).map(f64::from) {
        let mut class = window.editor.document.project().classes["rings"].clone();
        class.values["hp"] = hp.into();
        disk::write_atomically(&file, curtain_shared::text::to_ron(&class).as_bytes())?;
        saves.push(window.until(shows(hp)));
        window.until(|editor| !editor.is_busy());
    }
    report.at_most("An edit on screen, at 2:50 of the 3-minute stage", median(edits), Duration::from_millis(50));
    report.at_most("A saved file on screen, there", median(saves), Duration::from_millis(150));

    window.editor.send(Command::Play);
    let (tick, frames) = (window.editor.playtest.tick(), window.frames);
    window.frame(Vec::new());
    window.until(|editor| editor.playtest.tick() > tick);
    report.at_most(
        "Frames from Play to the first tick",
        Figure::Ratio((window.frames - frames - 1).into()),
        Figure::Ratio(1.0),
    );

    let began = Instant::now();
    Window::open(|_| Ok(Document::sample()))?.until(|editor| editor.playtest.runner.forecast().is_some());
    report.at_most(
        "Opening the showcase, up to a frame with its timeline",
        began.elapsed(),
        Duration::from_millis(500),
    );
    Ok(())
}
