//! The stage: its map and its events, with the tools that change them.

mod camera;
mod event_tool;
mod formation;
mod markers;
mod minimap;
mod ruler;
mod surroundings;
mod tile_tool;
mod toolbar;

use curtain_shared::model::{Event, Orientation, Point, Stage};
use curtain_view::gpu;
use curtain_view::scene::{MapView, Scene};
use curtain_view::screen::Screen;
use egui::{Color32, Key, Modifiers, PointerButton, Pos2, Rect, Response, Ui};

use camera::Camera;

use crate::context::{Command, Context, Tool};
use crate::edits::events;
use crate::panels::path::{Canvas, PathEditor, Route};
use crate::widgets::theme::OVER_ART;
use crate::widgets::{self, Theme};

#[derive(Default)]
pub struct StageView {
    pub camera: Camera,
    event_tool: event_tool::EventTool,
    tile_tool: tile_tool::TileTool,
    path_editor: PathEditor,
    minimap: minimap::Minimap,
    /// The playhead's tick when the view last followed it.
    followed: u32,
    was_drawing: bool,
}

/// The map as the tools see it in one frame.
struct Surface<'a> {
    stage: &'a Stage,
    camera: &'a Camera,
    response: &'a Response,
    /// The pointer, in cells.
    at: Point,
    position: Pos2,
    hovering: bool,
    /// The button that went down on the map, and where, in cells.
    pressed: Option<(PointerButton, Point)>,
    is_down: bool,
    modifiers: Modifiers,
    escaped: bool,
}

const MINIMAP_WIDTH: f32 = 38.0;

impl StageView {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let Some(stage) = cx.stage() else {
            widgets::empty_state(ui, "The project has no stage yet.");
            if ui.vertical_centered(|ui| widgets::primary_button(ui, "New stage…")).inner.clicked() {
                cx.command(Command::NewStage);
            }
            return;
        };
        let route = cx.workspace.path.as_ref().and_then(|parameter| Route::of_selection(cx, parameter));
        if route.is_none() {
            cx.workspace.path = None;
        }
        toolbar::show(ui, cx, route.as_ref());
        let [ruler, map, minimap] = split(ui.available_rect_before_wrap(), stage.scrolls);
        if map.width() < 24.0 || map.height() < 24.0 {
            return;
        }
        let response = widgets::canvas(ui, map, "Map");
        self.camera.frame(map, &cx.project.settings, stage, &cx.workspace.stage);
        if route.is_some() && !self.was_drawing {
            self.make_room_to_draw(cx, stage);
        }
        self.was_drawing = route.is_some();
        self.follow(ui, cx);
        let is_panning = self.camera.steer(ui, &response);
        let surface = Surface::new(ui, stage, &self.camera, &response, is_panning);
        if !egui::Popup::is_any_open(ui.ctx()) {
            cx.workspace.row_in_view =
                self.camera.row_at(if surface.hovering { surface.position } else { map.center() });
        }

        let painter = ui.painter_at(map);
        paint_map(ui, cx, &self.camera, stage, &painter);
        if stage.aligned && cx.workspace.tool == Tool::Select && route.is_none() {
            ruler::paint_first_screen(&painter, cx, &self.camera);
        }
        ruler::paint_playhead(&painter, cx, &self.camera);
        // What belongs to one event shows for one alone, or for the generator whose path is being drawn.
        let is_wanted = |event: &&Event| match route {
            Some(_) => event.generator().is_some(),
            None => cx.workspace.selection.len() == 1,
        };
        let chosen = events::selected(stage, &cx.workspace.selection).find(is_wanted);
        let chosen = chosen.map(|event| (event, surroundings::screen_of(cx, &self.camera, stage, event)));
        if let Some((event, screen)) = chosen {
            surroundings::paint(&painter, cx, screen, event, route.is_some());
        }
        if cx.workspace.tool != Tool::Select {
            self.tile_tool.run(ui, cx, &surface);
        }
        if stage.events.is_empty() && stage.tilesets.is_empty() && cx.workspace.tool == Tool::Select {
            paint_invitation(&painter, map);
        }
        let markers = markers::paint(ui, cx, &self.camera, stage);
        let on_map = widgets::clipped_to(ui, map);
        if let (Some(route), Some((_, screen))) = (&route, chosen) {
            let response = if is_panning { None } else { Some(&response) };
            self.path_editor.show(&on_map, cx, &Canvas { route, screen, prefix: "" }, response);
        } else {
            self.event_tool.run(ui, cx, &surface, &markers);
            if let Some((event, screen)) = chosen {
                show_way_and_formation(&on_map, cx, event, screen);
            }
        }
        ruler::show(ui, cx, &self.camera, ruler);
        self.minimap.show(ui, cx, &mut self.camera, stage, minimap);
    }

    /// A wave in the air flies below its row, so that row goes near the top of the view.
    fn make_room_to_draw(&mut self, cx: &Context, stage: &Stage) {
        let Some(event) = events::selected(stage, &cx.workspace.selection).next() else { return };
        let row = stage.axes().row_of(event.at);
        let rows = self.camera.visible_rows();
        if event.generator().is_some_and(|generator| !generator.ground) && row > f64::midpoint(rows.start, rows.end) {
            self.camera.scroll_to(row, 0.15);
        }
    }

    /// Scrolls to what another panel has asked for, or after a playhead that has left the view.
    fn follow(&mut self, ui: &Ui, cx: &mut Context) {
        let tick = cx.playtest.tick();
        // A playhead that went to an event on the map must not scroll that map away.
        let has_moved = tick != self.followed && cx.playtest.event_tick != Some(tick);
        self.followed = tick;
        let is_in_use = ui.rect_contains_pointer(
            self.camera.rect().expand2(self.camera.axes().orientation.swap((MINIMAP_WIDTH, 0.0)).into()),
        ) && ui.input(|input| input.pointer.any_down());
        if let Some(row) = cx.workspace.scroll_to.take() {
            self.camera.reveal(row);
        } else if has_moved
            && !is_in_use
            && let Some((_, world)) = cx.playtest.moment()
        {
            self.camera.reveal(curtain_runtime::game::as_rows(world.scroll.stage_y));
        }
    }
}

fn paint_invitation(painter: &egui::Painter, map: Rect) {
    let text = "An empty stage.\nPress B to paint tiles,\nor drag an enemy here from the palette.";
    let font = egui::FontId::proportional(14.0);
    let mut job = egui::text::LayoutJob::simple(text.to_owned(), font, Color32::GRAY, map.width() - 40.0);
    job.halign = egui::Align::Center;
    painter.galley(map.center_top() + egui::vec2(0.0, map.height() * 0.12), painter.layout_job(job), Color32::GRAY);
}

fn show_way_and_formation(ui: &Ui, cx: &mut Context, event: &Event, screen: Screen) {
    let Some(route) = Route::of_event(cx, event, "path") else { return };
    if route.is_in_use() {
        Canvas { route: &route, screen, prefix: "" }.paint_curve(ui.painter(), if route.is_blank { 0.35 } else { 0.9 });
    }
    formation::handles(ui, cx, &screen, event, route.shown(route.sketch.origin));
}

/// Into the ruler, the map and the minimap, which all run along the stage.
fn split(whole: Rect, orientation: Orientation) -> [Rect; 3] {
    let thickness = ruler::thickness(orientation);
    match orientation {
        Orientation::Up => {
            let (ruler, rest) = whole.split_left_right_at_x(whole.left() + thickness);
            let (map, minimap) = rest.split_left_right_at_x(rest.right() - MINIMAP_WIDTH);
            [ruler, map, minimap]
        }
        Orientation::Right => {
            let (ruler, rest) = whole.split_top_bottom_at_y(whole.top() + thickness);
            let (map, minimap) = rest.split_top_bottom_at_y(rest.bottom() - MINIMAP_WIDTH);
            [ruler, map, minimap]
        }
    }
}

impl<'a> Surface<'a> {
    fn new(ui: &Ui, stage: &'a Stage, camera: &'a Camera, response: &'a Response, is_panning: bool) -> Self {
        let hovering = response.hovered() && !is_panning && !egui::Popup::is_any_open(ui.ctx());
        ui.input(|input| {
            let position = input.pointer.latest_pos().unwrap_or(response.rect.center());
            let press = input.events.iter().find_map(|event| match *event {
                egui::Event::PointerButton { pos, button, pressed: true, .. } if response.rect.contains(pos) => {
                    Some((button, camera.to_cells(pos)))
                }
                _ => None,
            });
            Self {
                stage,
                camera,
                response,
                at: camera.to_cells(position),
                position,
                hovering,
                pressed: if hovering { press } else { None },
                is_down: input.pointer.any_down(),
                modifiers: input.modifiers,
                escaped: input.key_pressed(Key::Escape),
            }
        })
    }
}

fn paint_map(ui: &Ui, cx: &Context, camera: &Camera, stage: &Stage, painter: &egui::Painter) {
    let bounds = camera.map_rect();
    painter.rect_filled(
        bounds.intersect(painter.clip_rect()),
        0.0,
        OVER_ART.canvas.lerp_to_gamma(OVER_ART.raised, 0.4),
    );
    let (first, last) = camera.visible();
    let columns = first.0.max(0.0) as u32..last.0.ceil().max(0.0) as u32;
    let size = (last.0 - first.0, last.1 - first.1);
    let view = MapView { corner: first, size, tick: cx.playtest.tick(), scrolled_from: None };
    let mut scene = Scene::default();
    scene.add_map(cx.project, stage, &view);
    gpu::paint(painter, scene, camera.screen_from_scene());

    let inside = painter.with_clip_rect(bounds);
    if (cx.options.grid || cx.workspace.tool != Tool::Select) && camera.cell_size().min_elem() >= 7.0 {
        let line = (1.0, Color32::from_white_alpha(if cx.options.grid { 34 } else { 12 }));
        let area = inside.clip_rect();
        for column in columns {
            inside.vline(camera.to_screen((column.into(), 0.0)).x, area.y_range(), line);
        }
        for row in first.1.max(0.0) as u32..=last.1.max(0.0) as u32 {
            inside.hline(area.x_range(), camera.to_screen((0.0, row.into())).y, line);
        }
    }
    // What lies beside the field is never seen.
    let edge = camera.to_screen(stage.axes().as_seen((stage.field_columns(&cx.project.settings), 0.0)));
    let unseen = match stage.scrolls {
        Orientation::Up => Rect::everything_right_of(edge.x),
        Orientation::Right => Rect::everything_below(edge.y),
    };
    inside.rect_filled(unseen.intersect(inside.clip_rect()), 0.0, Color32::from_black_alpha(130));
    painter.rect_stroke(
        bounds.intersect(painter.clip_rect().expand(4.0)),
        0.0,
        (1.0, Theme::of(ui).line),
        egui::StrokeKind::Outside,
    );
}
