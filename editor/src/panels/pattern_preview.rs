//! The open pattern as it plays, with a scrubber of its own.

use curtain_runtime::math::Vec2;
use curtain_runtime::world::bullets::Payload;
use curtain_runtime::{Game, Input, TICKS_PER_SECOND, World};
use curtain_shared::limits;
use curtain_shared::model::{Hud, PatternStep};
use curtain_shared::part::{Folder, Part};
use curtain_shared::reflect::{FieldInfo, Path};
use curtain_view::art;
use curtain_view::scene::{Moment, Scene};
use curtain_view::screen::Screen;
use egui::{Align, Layout, Rect, Sense, Ui, UiBuilder, vec2};

use super::playtest::picking::pick;
use super::playtest::{overlays, top_screen};
use crate::background::JobId;
use crate::context::{Command, Context, Toggle};
use crate::edits::steps;
use crate::form;
use crate::playtest::preview::TrialPlayer;
use crate::widgets::theme::OVER_ART;
use crate::widgets::{self, Icon, Scrubber, icon_button, icon_toggle};
use crate::words::counted;

#[derive(Default)]
pub struct PatternPreview {
    pub player: TrialPlayer,
    trails: overlays::KeptScene<(JobId, u32)>,
}

const FOOTER: f32 = Scrubber::HEIGHT + 36.0;

impl PatternPreview {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context, open: &str) {
        let caller = cx.workspace.caller.clone();
        self.player.follow(ui.ctx(), cx.build, caller.as_deref().unwrap_or(open), cx.orientation());
        let title = caller.map_or_else(|| "Preview".to_owned(), |caller| format!("Preview of {caller}"));
        widgets::heading(ui, &title, |ui| self.switches(ui, cx));
        let space = ui.available_rect_before_wrap();
        let bottom = self.picture(ui, cx, space.with_max_y(space.bottom() - FOOTER));
        let mut footer = ui.new_child(UiBuilder::new().max_rect(space.with_min_y(bottom + 6.0)));
        footer.shrink_clip_rect(space.expand(2.0));
        scrubber(&mut footer, &mut self.player);
        footer.horizontal(|ui| transport(ui, cx, &mut self.player));
        ui.advance_cursor_after_rect(space);
    }

    fn switches(&mut self, ui: &mut Ui, cx: &mut Context) {
        for (icon, toggle, is_on) in
            [(Icon::Path, Toggle::Trails, cx.options.trails), (Icon::Visible, Toggle::Hitboxes, cx.options.hitboxes)]
        {
            let command = Command::Toggle(toggle);
            if icon_toggle(ui, icon, &command.tooltip(ui.ctx()), is_on).clicked() {
                cx.command(command);
            }
        }
        let player = &mut self.player;
        if !cx.project.settings.variables.is_empty() {
            let button = icon_toggle(ui, Icon::Settings, "Try the game's variables", !player.variables.is_empty());
            let menu = egui::Popup::menu(&button).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
            menu.show(|ui| variables(ui, cx, player));
        }
        let is_changed = player.target.is_some() || player.source.is_some() || !player.variables.is_empty();
        if is_changed && icon_button(ui, Icon::Reset, "Put the ship, the source and the variables back").clicked() {
            player.variables.clear();
            player.target = None;
            player.source = None;
        }
    }

    /// Returns the y at which it ends.
    fn picture(&mut self, ui: &mut Ui, cx: &mut Context, space: Rect) -> f32 {
        let player = &self.player;
        let (Some((game, world)), Some(key), Some(trial)) = (player.moment(), player.moment_key(), player.trial())
        else {
            let mut room = ui.new_child(UiBuilder::new().max_rect(space));
            widgets::empty_state(&mut room, player.failure().unwrap_or("Running the pattern…"));
            return space.bottom();
        };
        let moment = Moment { progress: player.progress(), ..Moment::still(game, world) };
        let screen = top_screen(ui, space, game, &Hud::default()).showing(&moment);
        let response = widgets::canvas(ui, screen.rect, "Pattern preview");
        screen.paint_world(ui, &moment);
        let painter = screen.painter(ui);
        if cx.options.trails && player.paused {
            let advance = |world: &mut World, tick| (world.tick..tick).for_each(|_| world.step(game, Input::default()));
            screen.paint_in_field(&painter, self.trails.of(key, || overlays::trails(world, u32::MAX, advance)));
        }
        if cx.options.hitboxes {
            overlays::paint_hitboxes(&painter, &screen, &moment);
        }
        if let Some(selected) = cx.step {
            let (scene, count) = marks(&moment, &volleys_of(cx, game, selected));
            screen.paint_in_field(&painter, scene);
            if count > 0 {
                let text = format!("{count} from the selected step");
                let corner = Rect::from_min_size(screen.rect.min + vec2(6.0, 6.0), vec2(200.0, 18.0));
                let text = egui::RichText::new(text).size(12.0).color(OVER_ART.good);
                ui.new_child(UiBuilder::new().max_rect(corner)).label(text.background_color(widgets::theme::PLATE));
            }
        }

        if response.hovered() {
            cx.workspace.hint = "Click a bullet to select the step that fired it · Drag the ship or the source";
        }
        if response.clicked()
            && let Some(at) = response.interact_pointer_pos()
        {
            select_step_at(cx, game, world, &screen, at, &trial.pattern);
        }
        let target = dragged(ui, &screen, world.field(), trial.target, "Ship");
        let source = dragged(ui, &screen, world.field(), trial.source, "Source");
        self.player.target = target.or(self.player.target);
        self.player.source = source.or(self.player.source);
        screen.rect.bottom()
    }
}

fn variables(ui: &mut Ui, cx: &Context, player: &mut TrialPlayer) {
    egui::Grid::new("variables").show(ui, |ui| {
        for (name, variable) in cx.project.settings.variables.iter().take(limits::VARIABLES) {
            let mut value = player.variables.get(name).copied().unwrap_or(variable.initial);
            let field = FieldInfo { min: *variable.range().start(), max: *variable.range().end(), ..FieldInfo::PLAIN };
            ui.label(name).on_hover_text(&variable.help);
            if form::number(ui, &mut value, &format!("{name} in the preview"), &field, 80.0) {
                player.variables.insert(name.clone(), value);
            }
            ui.end_row();
        }
    });
}

/// A ring to drag the ship or the source by. Returns where it is dragged to.
fn dragged(ui: &Ui, screen: &Screen, field: Vec2, at: Vec2, name: &str) -> Option<Vec2> {
    let rect = Rect::from_center_size(screen.from_playfield(at), vec2(34.0, 34.0));
    let response = ui.interact(rect, ui.scope_id().with(name), Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("{name} of the preview")));
    let strength = if response.hovered() || response.dragged() { 1.0 } else { 0.45 };
    screen.painter(ui).circle_stroke(rect.center(), 17.0, (1.5, OVER_ART.accent.gamma_multiply(strength)));
    let to = screen.to_playfield(widgets::dragged_to(&response.on_hover_cursor(egui::CursorIcon::Grab))?);
    Some(to.clamp(Vec2::ZERO, field))
}

/// The step may be in a pattern that is called. That opens, and the preview stays on its caller.
fn select_step_at(cx: &mut Context, game: &Game, world: &World, screen: &Screen, at: egui::Pos2, previewed: &str) {
    let Some(volley) = pick(world, screen, at).volley else {
        cx.workspace.step = None;
        return;
    };
    let written_at = &game.volleys[volley].written_at;
    cx.workspace.go_to(cx.project, written_at);
    let is_called = !is_in_pattern(written_at, previewed);
    cx.workspace.caller = is_called.then(|| previewed.to_owned());
}

fn is_in_pattern(path: &Path, pattern: &str) -> bool {
    path.starts_with(&Part::Named(Folder::Patterns, pattern.to_owned()).path())
}

/// For each of the game's volleys, whether the selected step fires it, itself or through the steps inside it.
fn volleys_of(cx: &Context, game: &Game, selected: &Path) -> Vec<bool> {
    let step = steps::get(steps::root_of(cx.project, selected), selected);
    let is_its = |written_at: &Path| match step {
        Some(PatternStep::Fire(_)) => {
            written_at.starts_with(selected) && steps::holding(cx.project, written_at).as_ref() == Some(selected)
        }
        Some(PatternStep::Call { pattern, .. }) => is_in_pattern(written_at, pattern),
        _ => written_at.starts_with(selected),
    };
    game.volleys.iter().map(|volley| is_its(&volley.written_at)).collect()
}

/// A ring around each bullet of the marked volleys and along each laser, and how many of those there are.
fn marks(moment: &Moment, is_marked: &[bool]) -> (Scene, usize) {
    let world = moment.world;
    let is_marked = |payload: &Payload| payload.source.volley.is_some_and(|volley| is_marked[volley.index()]);
    let colour = OVER_ART.good.gamma_multiply(0.8);
    let back = (moment.progress - 1.0) * world.pace.world.ticks();
    let mut scene = Scene::default();
    let mut count = 0;
    for bullet in world.enemy_bullets.iter().filter(|bullet| is_marked(bullet.payload)) {
        scene.add_shape(art::RING, bullet.position + bullet.velocity * back, bullet.payload.radius + 8.0, colour);
        count += 1;
    }
    for laser in world.lasers.iter().filter(|laser| is_marked(&laser.payload)) {
        for part in 1..=16 {
            let at = laser.origin + (laser.tip() - laser.origin) * (part as f32 / 16.0);
            scene.add_shape(art::RING, at, laser.payload.radius + 8.0, colour);
        }
        count += 1;
    }
    (scene, count)
}

fn scrubber(ui: &mut Ui, player: &mut TrialPlayer) {
    let samples = player.run().map(curtain_runtime::run::Run::samples).unwrap_or_default();
    let bullets: Vec<_> = samples.iter().map(|sample| sample.bullets).collect();
    let scrubber =
        Scrubber { name: "Pattern scrubber", length: player.length, playhead: player.playhead(), bullets: &bullets };
    if let Some(tick) = scrubber.show(ui) {
        player.seek(tick);
    }
}

fn transport(ui: &mut Ui, cx: &mut Context, player: &mut TrialPlayer) {
    ui.spacing_mut().item_spacing.x = 1.0;
    super::menus::transport_buttons(ui, cx, player.paused);
    ui.spacing_mut().item_spacing.x = 5.0;
    ui.add_space(4.0);
    ui.monospace(format!("{:5.2}", player.playhead() as f32 / TICKS_PER_SECOND as f32));
    ui.weak("of");
    let mut seconds = player.length / TICKS_PER_SECOND;
    let length = egui::DragValue::new(&mut seconds).range(1..=120).speed(0.2).suffix(" s").update_while_editing(false);
    ui.add(length).accessible_name("Length of the preview").on_hover_text("It starts again after this long");
    player.length = seconds * TICKS_PER_SECOND;
    if let Some((_, world)) = player.moment() {
        let count = egui::RichText::new(counted(world.enemy_bullets.len(), "bullet")).weak();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(egui::Label::new(count).truncate()));
    }
}
