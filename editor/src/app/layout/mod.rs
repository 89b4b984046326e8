//! Where each panel goes.

mod bottom;

use curtain_shared::part::{Folder, Part};
use curtain_view::screen::Screen;
use egui::{Frame, Panel, Ui};

use super::Editor;
use crate::context::{Context, View};
use crate::lab::PinView;
use crate::panels::{
    self, balance::BalancePanel, events::EventTable, gallery::Gallery, palette::Palette,
    pattern_preview::PatternPreview, playtest::PlaytestPanel, timeline::TimelinePanel,
};
use crate::playtest::Mode;
use crate::playtest::preview::Preview;
use crate::views::{self, class::ClassView, path::PathView, sheets::SheetView, ship::ShipView, stage::StageView};
use crate::widgets::Theme;

const WIDE_WINDOW: f32 = 1600.0;

/// What the panels remember from frame to frame.
#[derive(Default)]
pub struct Panels {
    pub stage: StageView,
    class: ClassView,
    pub pattern: PatternPreview,
    gallery: Gallery,
    ship: ShipView,
    path: PathView,
    sheets: SheetView,
    hud: views::hud::HudView,
    palette: Palette,
    playtest: PlaytestPanel,
    timeline: TimelinePanel,
    events: EventTable,
    balance: BalancePanel,
    testers: panels::testers::TestersPanel,
    /// Of the open class or ship, or of the selected generator.
    pub preview: Preview,
}

impl Panels {
    pub fn is_busy(&self) -> bool {
        self.balance.is_busy()
            || self.preview.is_busy()
            || self.path.is_busy()
            || self.ship.is_busy()
            || self.pattern.player.is_busy()
            || self.gallery.pictures.is_busy()
    }
}

impl Editor {
    pub(super) fn find_field(&mut self, ctx: &egui::Context) {
        self.options.inspector_panel = true;
        ctx.memory_mut(|memory| memory.request_focus(panels::inspector::search_id()));
    }

    pub(super) fn show_panels(&mut self, ui: &mut Ui) {
        let problems = self.analysis.problems.clone();
        let reveal = self.workspace.reveal.clone();
        let step = self.workspace.selected_step().cloned();
        let query = self.workspace.query.clone();
        let options = self.options.clone();
        let hint = std::mem::take(&mut self.workspace.hint);
        let opened_wave = self.workspace.opened_wave(self.document.project());
        let cx = &mut Context {
            opened_wave: opened_wave.as_ref(),
            document: &self.document,
            project: self.document.project(),
            build: &self.build,
            problems: &problems,
            reveal: reveal.as_ref().map(|reveal| &reveal.path),
            step: step.as_ref(),
            query: "",
            mentioned: Vec::new(),
            options: &options,
            workspace: &mut self.workspace,
            playtest: &mut self.playtest,
            lab: &self.lab,
            requests: &mut self.requests,
        };
        let panels = &mut self.panels;
        let shown = &mut self.options;
        let size = ui.available_size();
        panels.balance.poll(cx);
        panels.gallery.pictures.poll(ui.ctx());
        let is_pattern = matches!(cx.workspace.view, View::Pattern(_));
        let has_own_timeline = cx.workspace.view.scope().is_some();
        // Each size of window remembers its own layout, so that maximising gives the playtest its share too.
        let sized = |name: &'static str| (name, (size.x / 240.0).round() as u32, (size.y / 180.0).round() as u32);
        let frame = Frame::side_top_panel(ui.style()).inner_margin(egui::Margin::symmetric(8, 4));

        Panel::top("menus").frame(frame).show(ui, |ui| panels::menus::show(ui, cx));
        Panel::bottom("status")
            .frame(frame.inner_margin(egui::Margin::symmetric(8, 1)))
            .show(ui, |ui| panels::status::show(ui, cx, hint, &self.notice, self.saving.is_some()));
        // However the window is resized, the panels leave room for the view in the middle.
        let side = |panel: Panel, wanted: f32, least: f32, most: f32| {
            panel.frame(frame).default_size(wanted.max(least)).size_range(least..=most.max(least))
        };
        side(Panel::left(sized("project")), (size.x * 0.15).min(300.0), 190.0, size.x * 0.2).show_collapsible(
            ui,
            &mut shown.project_panel,
            |ui| panels.left(ui, cx, sized("tree")),
        );
        let bottom = Panel::bottom(sized("bottom"))
            .frame(frame)
            .resizable(true)
            .default_size((size.y * 0.275).min(300.0))
            .size_range(120.0..=size.y * 0.6);
        if !(has_own_timeline && cx.workspace.bottom.is_about_stages()) {
            bottom.show_collapsible(ui, &mut shown.bottom_panel, |ui| panels.bottom(ui, cx));
        }

        let previews_handles = shown.playtest_panel && ui.available_height() >= panels::preview::HEIGHT_FOR_HANDLES;
        // These views are forms themselves.
        if !matches!(cx.workspace.view, View::Ranks | View::Sounds | View::Settings | View::Rule(_) | View::Item(_)) {
            // A state's form is the longest. Beside a graph there is room for it, and in a wide window for two columns.
            let (id, width) = match cx.workspace.view.owner() {
                Some(_) if size.x >= WIDE_WINDOW => ("state", (size.x * 0.385).min(820.0)),
                Some(_) => ("state", size.x * 0.28),
                None => ("inspector", (size.x * 0.235).min(423.0)),
            };
            let inspector = side(Panel::right(sized(id)), width, 270.0, size.x * 0.45);
            inspector.show_collapsible(ui, &mut shown.inspector_panel, |ui| {
                cx.query = &query;
                panels::inspector::show(ui, cx, &mut panels.preview, !previews_handles);
                cx.query = "";
                panels::problems::show_mentioned(ui, cx);
            });
        }
        self.devices.screen = None;
        let picture = Screen::whole(cx.project.settings.playfield.into(), &cx.project.hud);
        // The width at which the playfield fills the height that the heading and the footer leave.
        let fitting = (ui.available_height() - 70.0) * picture.width() / picture.height().max(1.0);
        let is_pair = cx.workspace.view.scope().is_none()
            && cx.lab.pin.as_ref().is_some_and(|pin| pin.view == PinView::SideBySide);
        let (id, fitting, share) = match cx.workspace.view.owner() {
            _ if is_pattern => ("pattern preview", fitting, 0.36),
            Some(_) => ("class preview", fitting, 0.235),
            None if is_pair => ("playtest and pinned", 2.0 * fitting, 0.45),
            None => ("playtest", fitting, 0.3),
        };
        let playtest = side(Panel::right(sized(id)), fitting.min(size.x * share), 200.0, ui.available_width() - 340.0);
        // The HUD's view shows the playtest's moment itself.
        let is_needed = cx.workspace.view != View::Hud || cx.playtest.mode() == Mode::Playing;
        // Beside the map, a wide playfield is too small to play in.
        let is_wide = picture.width() > picture.height() && cx.workspace.view.scope().is_none();
        if is_wide && cx.playtest.mode() == Mode::Playing {
            egui::CentralPanel::default().frame(frame).show(ui, |ui| panels.playtest.show(ui, cx, &mut self.devices));
            return;
        }
        if is_needed {
            playtest.show_collapsible(ui, &mut shown.playtest_panel, |ui| match cx.workspace.view.scope() {
                Some(Part::Named(Folder::Patterns, name)) => panels.pattern.show(ui, cx, &name),
                Some(owner) => panels::preview::show(ui, cx, &mut panels.preview, &owner, previews_handles),
                None => panels.playtest.show(ui, cx, &mut self.devices),
            });
        }
        egui::CentralPanel::default().frame(Frame::NONE.fill(Theme::of(ui).canvas)).show(ui, |ui| {
            if cx.workspace.view == View::Settings {
                cx.query = &query;
            }
            panels.centre(ui, cx);
            panels::problems::show_mentioned(ui, cx);
        });
    }
}

impl Panels {
    /// The project, and under it the palette while a stage is open.
    fn left(&mut self, ui: &mut Ui, cx: &mut Context, tree_id: (&'static str, u32, u32)) {
        if cx.workspace.view != View::Stage {
            return panels::project::show(ui, cx);
        }
        let height = ui.available_height();
        let tree = Panel::top(tree_id).frame(Frame::NONE).resizable(true).default_size((height * 0.44).max(216.0));
        tree.size_range(60.0..=height * 0.8).show(ui, |ui| panels::project::show(ui, cx));
        self.palette.show(ui, cx);
    }

    fn centre(&mut self, ui: &mut Ui, cx: &mut Context) {
        match cx.workspace.view.clone() {
            View::Stage => self.stage.show(ui, cx),
            View::Class(name) => self.class.show(ui, cx, &name, &self.preview),
            View::Pattern(name) => views::pattern::show(ui, cx, &name, self.pattern.player.caps()),
            View::Ship(name) => self.ship.show(ui, cx, &name, &self.preview),
            View::Path(owner, parameter) => self.path.show(ui, cx, &owner, &parameter),
            View::Tileset(name) => self.sheets.show_tileset(ui, cx, &name),
            View::Sprites => self.sheets.show_sprites(ui, cx),
            View::Rule(name) => views::rules::show_rule(ui, cx, &name),
            View::Item(name) => views::rules::show_item(ui, cx, &name),
            View::Hud => self.hud.show(ui, cx),
            View::Ranks => views::ranks::show(ui, cx),
            View::Sounds => views::assets::show(ui, cx),
            View::Settings => views::settings::show(ui, cx),
        }
    }
}
