//! Every colour of the editor.

use curtain_runtime::world::StageState;
use curtain_shared::problem::Problem;
use egui::{Color32, CornerRadius, FontId, Stroke, TextStyle, Ui, Visuals, vec2};

pub struct Theme {
    pub accent: Color32,
    pub on_accent: Color32,
    /// Behind maps, graphs and the timeline.
    pub canvas: Color32,
    pub raised: Color32,
    pub line: Color32,
    pub scrolling: Color32,
    pub waiting: Color32,
    pub stopped: Color32,
    pub bar: Color32,
    pub bullets: Color32,
    pub enemies: Color32,
    pub slow_time: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
    panel: Color32,
    field: Color32,
    hover: Color32,
    selection: Color32,
    text: Color32,
    strong: Color32,
    weak: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Theme = Theme {
    accent: rgb(0x6a_a8ff),
    on_accent: rgb(0x0d_1420),
    canvas: rgb(0x14_161b),
    raised: rgb(0x2e_323c),
    line: rgb(0x33_3741),
    scrolling: rgb(0x3f_9d7c),
    waiting: rgb(0xe5_ac45),
    stopped: rgb(0xe2_6872),
    bar: rgb(0x56_6f9c),
    bullets: rgb(0xee_7fbe),
    enemies: rgb(0x7c_c9e8),
    slow_time: rgb(0xa5_9af5),
    good: rgb(0x6c_cb98),
    warning: rgb(0xe5_b454),
    error: rgb(0xff_7b82),
    panel: rgb(0x1e_2128),
    field: rgb(0x15_171c),
    hover: rgb(0x3b_414e),
    selection: rgb(0x2c_4670),
    text: rgb(0xd5_d9e1),
    strong: rgb(0xff_ffff),
    weak: rgb(0x91_98a7),
};

const LIGHT: Theme = Theme {
    accent: rgb(0x24_66d1),
    on_accent: rgb(0xff_ffff),
    canvas: rgb(0xe3_e6eb),
    raised: rgb(0xe2_e5ea),
    line: rgb(0xcd_d1d9),
    scrolling: rgb(0x4d_b08c),
    waiting: rgb(0xe0_a22e),
    stopped: rgb(0xe0_626c),
    bar: rgb(0x8f_a8d6),
    bullets: rgb(0xc7_3f8c),
    enemies: rgb(0x1d_84ad),
    slow_time: rgb(0x71_62d9),
    good: rgb(0x1d_8352),
    warning: rgb(0x9a_6700),
    error: rgb(0xc9_2a37),
    panel: rgb(0xf5_f6f8),
    field: rgb(0xff_ffff),
    hover: rgb(0xd2_d7df),
    selection: rgb(0xc9_dcfb),
    text: rgb(0x1c_2027),
    strong: rgb(0x00_0000),
    weak: rgb(0x5a_6270),
};

/// For marks over the game's art, which is the same in both themes.
pub const OVER_ART: &Theme = &DARK;
pub const PLATE: Color32 = Color32::from_rgba_premultiplied(10, 12, 18, 215);
/// Text on a state's colour.
pub const INK: Color32 = rgb(0x14_161b);

impl Theme {
    pub fn of(ui: &Ui) -> &'static Self {
        if ui.visuals().dark_mode { &DARK } else { &LIGHT }
    }

    pub fn of_state(&self, state: StageState) -> Color32 {
        match state {
            StageState::Scrolling => self.scrolling,
            StageState::Waiting => self.waiting,
            StageState::Stopped => self.stopped,
        }
    }

    pub fn of_problem(&self, problem: &Problem) -> Color32 {
        if problem.is_error() { self.error } else { self.warning }
    }

    pub fn install(ctx: &egui::Context) {
        egui_extras::install_image_loaders(ctx);
        ctx.set_visuals_of(egui::Theme::Dark, DARK.visuals(Visuals::dark()));
        ctx.set_visuals_of(egui::Theme::Light, LIGHT.visuals(Visuals::light()));
        ctx.all_styles_mut(|style| {
            style.text_styles.insert(TextStyle::Heading, FontId::proportional(17.0));
            style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.0));
            style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
            style.spacing.item_spacing = vec2(6.0, 4.0);
            style.spacing.button_padding = vec2(7.0, 2.0);
            style.spacing.interact_size = vec2(24.0, 20.0);
            style.spacing.indent = 12.0;
            // A bar that shows at rest says that there is more.
            style.spacing.scroll.dormant_handle_opacity = 0.5;
            style.spacing.scroll.floating_width = 3.0;
            style.spacing.tooltip_width = 340.0;
            style.spacing.combo_height = 420.0;
            style.interaction.selectable_labels = false;
            style.interaction.tooltip_delay = 0.35;
            // A blinking cursor would repaint an idle window.
            style.visuals.text_cursor.blink = false;
        });
        // A field has to take its typed text before the click that ends the typing selects something else.
        ctx.options_mut(|options| options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);
    }

    fn visuals(&self, mut visuals: Visuals) -> Visuals {
        visuals.panel_fill = self.panel;
        visuals.window_fill = self.panel;
        visuals.extreme_bg_color = self.field;
        visuals.faint_bg_color = self.raised.gamma_multiply(0.35);
        visuals.window_stroke = Stroke::new(1.0, self.line);
        visuals.selection = egui::style::Selection { bg_fill: self.selection, stroke: Stroke::new(1.0, self.strong) };
        visuals.hyperlink_color = self.accent;
        visuals.warn_fg_color = self.warning;
        visuals.error_fg_color = self.error;
        visuals.weak_text_color = Some(self.weak);
        let widgets = &mut visuals.widgets;
        for (widget, fill, text) in [
            (&mut widgets.noninteractive, self.panel, self.text),
            (&mut widgets.inactive, self.raised, self.text),
            (&mut widgets.hovered, self.hover, self.strong),
            (&mut widgets.active, self.hover, self.strong),
            (&mut widgets.open, self.hover, self.strong),
        ] {
            widget.bg_fill = fill;
            widget.weak_bg_fill = fill;
            widget.fg_stroke.color = text;
            widget.corner_radius = CornerRadius::same(4);
            widget.expansion = 0.0;
            widget.bg_stroke = Stroke::NONE;
        }
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, self.line);
        widgets.active.bg_stroke = Stroke::new(1.0, self.accent);
        visuals
    }
}
