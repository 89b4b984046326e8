//! What can be put on the map: events, and tiles.

use curtain_shared::builtin::builtin;
use curtain_shared::inherit::Resolved;
use curtain_shared::model::{
    Event, EventKind, Generator, Map, Message, Mover, Pair, PlacedWave, Project, Role, Tileset, Wave,
};
use curtain_shared::part::{Folder, Part};
use curtain_shared::sample::Sample;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Response, Sense, StrokeKind, Ui, vec2};

use crate::context::{Brush, Command, Context, PaletteTab, Tool};
use crate::edits::tiles::{Area, Stamp};
use crate::form::kind_help;
use crate::widgets::sheet::Sheet;
use crate::widgets::theme::OVER_ART;
use crate::widgets::{self, Theme, event_icon, matches_query};

#[derive(Default)]
pub struct Palette {
    query: String,
    /// The tiles that were last picked from the sheet.
    picked: Option<Area>,
}

const LEAST_OFFER: egui::Vec2 = vec2(58.0, 50.0);

impl Palette {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        ui.horizontal(|ui| {
            if widgets::tab(ui, "Events", cx.workspace.palette == PaletteTab::Events) {
                cx.workspace.choose_tool(Tool::Select);
            }
            if widgets::tab(ui, "Tiles", cx.workspace.palette == PaletteTab::Tiles) {
                cx.workspace.choose_tool(Tool::Brush);
            }
        });
        match cx.workspace.palette {
            PaletteTab::Events => self.events(ui, cx),
            PaletteTab::Tiles => self.tiles(ui, cx),
        }
    }

    fn events(&mut self, ui: &mut Ui, cx: &mut Context) {
        ui.horizontal(|ui| widgets::search_field(ui, &mut self.query, "Search"));
        let project = cx.project;

        let offers = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
            for (name, wave) in project.waves.iter().filter(|(name, _)| matches_query(name, &self.query)) {
                let placed = EventKind::Wave(PlacedWave { wave: name.clone(), ..PlacedWave::default() });
                let help =
                    || format!("A saved wave of {} events. Right-click to rename or delete it.", wave.events.len());
                offer(ui, cx, name, || (single(placed), help()))
                    .context_menu(|ui| super::project::part_menu(ui, cx, Folder::Waves, name));
            }
            let mut names: Vec<_> = project.class_names().filter(|name| matches_query(name, &self.query)).collect();
            names.retain(|name| is_enemy(project, name));
            for name in names {
                let response = offer(ui, cx, name, || generator_of(project, name));
                response.context_menu(|ui| {
                    if ui.button("Open").clicked() {
                        cx.workspace.open_part(&Part::Named(Folder::Classes, name.to_owned()));
                    }
                    super::project::part_menu(ui, cx, Folder::Classes, name);
                });
            }
            let speed = cx.stage().map_or(0.1, |stage| stage.scroll_speed);
            let others = [
                ("Message", EventKind::Message(Message::saying("Hello!"))),
                ("Pickup", EventKind::Pickup("power".to_owned())),
                ("Zone", EventKind::Zone { radius: 80.0, speed: 1.0 }),
                ("Speed", EventKind::Speed(speed)),
                ("Music", EventKind::Music(String::new())),
            ];
            ui.end_row();
            for (name, kind) in others.into_iter().filter(|(name, _)| matches_query(name, &self.query)) {
                let help = kind_help(&kind);
                offer(ui, cx, name, || (single(kind), help.to_owned()));
            }
        };
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| ui.horizontal_wrapped(offers));
    }

    fn tiles(&mut self, ui: &mut Ui, cx: &mut Context) {
        let project = cx.project;
        if !project.tilesets.contains_key(&cx.workspace.tileset) {
            let used =
                cx.stage().and_then(|stage| stage.tilesets.iter().find(|name| project.tilesets.contains_key(*name)));
            cx.workspace.tileset = used.or(project.tilesets.keys().next()).cloned().unwrap_or_default();
        }
        let current = cx.workspace.tileset.clone();
        let Some(tileset) = project.tilesets.get(&current) else {
            widgets::empty_state(ui, "There is no tileset yet. Drop an image on the window.");
            if ui.vertical_centered(|ui| ui.button("Add an image…")).inner.clicked() {
                cx.command(Command::AddAsset);
            }
            return;
        };
        let combo = egui::ComboBox::from_id_salt("tileset")
            .selected_text(&current)
            .width(ui.available_width())
            .truncate()
            .show_ui(ui, |ui| {
                for name in project.tilesets.keys() {
                    ui.selectable_value(&mut cx.workspace.tileset, name.clone(), name);
                }
            });
        combo.response.accessible_name("Tileset");
        Self::terrains(ui, cx, tileset);
        egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            let is_picked = |area: &Area| cx.workspace.brush == Brush::Stamp(Stamp::from_sheet(&current, *area));
            let Some(sheet) = Sheet::show(ui, project, tileset, "Tile palette", 18.0) else { return };
            if let Some(area) = sheet.dragged.or(self.picked.filter(is_picked)) {
                sheet.outline(ui, area, OVER_ART.accent);
            }
            if let Some(area) = sheet.dragged {
                self.picked = Some(area);
                cx.workspace.choose_brush(Brush::Stamp(Stamp::from_sheet(&current, area)));
            }
            if sheet.hovered {
                cx.workspace.hint = "Click a tile, or drag over several for a stamp";
            }
        });
    }

    fn terrains(ui: &mut Ui, cx: &mut Context, tileset: &Tileset) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (index, name) in tileset.terrain_names().enumerate() {
                let brush = Brush::Terrain(cx.workspace.tileset.clone(), index);
                let button = egui::Button::new(name).selected(cx.workspace.brush == brush);
                let response = ui.add(button).on_hover_ui(|ui| {
                    ui.label("A terrain: its edges are chosen as you paint.");
                    let Some(terrain) = tileset.terrains.get(index) else { return };
                    let rect = ui.allocate_space(vec2(96.0, 96.0)).1;
                    let size = Pair(tileset.tile.0.saturating_mul(3), tileset.tile.1.saturating_mul(3));
                    if let Some(image) = curtain_view::art::image(cx.project, &tileset.image) {
                        image.paint(ui.painter(), curtain_view::art::region(tileset.corner(terrain.at), size), rect);
                    }
                });
                if response.clicked() {
                    cx.workspace.choose_brush(brush);
                }
            }
        });
    }
}

fn single(kind: EventKind) -> Wave {
    Wave { origin: None, events: vec![Event::new((0.0, 0.0), kind)] }
}

fn is_enemy(project: &Project, name: &str) -> bool {
    let class = project.classes.get(name).or(builtin().classes.get(name));
    class.is_some_and(|class| matches!(class.role, Role::Enemy | Role::Ground))
}

/// A generator of a class, and the help of the class or its nearest ancestor that has any.
fn generator_of(project: &Project, name: &str) -> (Wave, String) {
    let mut generator = Generator { class: name.to_owned(), ..Generator::default() };
    let mut help = String::new();
    if let Some(class) = project.class(name) {
        generator.ground = belongs_on_the_ground(&class);
        if generator.ground {
            generator.period = generator.period.max(convoy_period(project, &class).unwrap_or(0));
        }
        // A stage that ran on past its boss is hardly ever what is meant.
        let is_boss = *class.params["boss"].value == true.into();
        generator.sync = is_boss;
        generator.stop = is_boss;
        if let Some(ancestor) = class.lineage.iter().find(|ancestor| !ancestor.class.help.is_empty()) {
            help.clone_from(&ancestor.class.help);
        }
    }
    (single(EventKind::Generator(generator)), help)
}

fn belongs_on_the_ground(class: &Resolved) -> bool {
    let start = class.states.get_index(class.start());
    let rides_the_map = start.is_some_and(|(_, (_, state))| state.mover == Mover::RideMap);
    rides_the_map || class.lineage.iter().any(|ancestor| ancestor.class.role == Role::Ground)
}

/// The ticks between vehicles that leave half a length between them, if their speed is in pixels.
fn convoy_period(project: &Project, class: &Resolved) -> Option<u32> {
    let none = Map::default();
    let sample = Sample::new(project, class, &none, 0.0, 1);
    let ticks = sample.formula("if(constant_speed, 1.5 * h / speed, 0)").ok()?;
    Some((ticks.min(600.0) / 10.0).ceil() as u32 * 10)
}

/// A picture with a name, to drag onto the map, or to click and then place. `make` gives its events and its help, if it is in sight.
fn offer(ui: &mut Ui, cx: &mut Context, name: &str, make: impl FnOnce() -> (Wave, String)) -> Response {
    let room = ui.max_rect().width();
    let width = (room / (room / LEAST_OFFER.x).floor().max(1.0)).floor();
    let (rect, response) = ui.allocate_exact_size(vec2(width, LEAST_OFFER.y), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Place {name}")));
    if !ui.is_rect_visible(rect) && !response.clicked() {
        return response;
    }
    let (wave, help) = make();
    let is_armed = cx.workspace.placing.as_ref() == Some(&wave);
    if is_armed || response.hovered() {
        ui.painter().rect_filled(
            rect,
            4.0,
            if is_armed { ui.visuals().selection.bg_fill } else { Theme::of(ui).raised },
        );
    }
    let icon = egui::Rect::from_center_size(rect.center_top() + vec2(0.0, 18.0), vec2(30.0, 30.0));
    ui.painter().rect(icon, 4.0, OVER_ART.canvas, egui::Stroke::NONE, StrokeKind::Inside);
    if let Some(first) = wave.events.first() {
        event_icon::paint(ui.painter(), cx.project, first, icon.shrink(1.0));
    }
    let mut label =
        LayoutJob::simple_singleline(name.to_owned(), FontId::proportional(11.0), ui.visuals().text_color());
    label.wrap = TextWrapping::truncate_at_width(rect.width() - 2.0);
    let label = ui.painter().layout_job(label);
    ui.painter().galley(icon.center_bottom() + vec2(-label.size().x / 2.0, 1.0), label, Color32::PLACEHOLDER);
    if response.clicked() {
        cx.workspace.placing = if is_armed { None } else { Some(wave.clone()) };
    }
    if response.hovered() {
        cx.workspace.hint = "Drag it onto the map, or click it and then the map";
    }
    response.dnd_set_drag_payload(wave);
    response.on_hover_text(format!("{name}\n{help}").trim_end())
}
