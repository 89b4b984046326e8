//! The top bar: the menus and the transport.

use std::path::Path;

use egui::{Button, Ui};

use crate::context::{Command, Context, Request, View};
use crate::playtest::Mode;
use crate::widgets::{self, Icon, Theme, icon_button, labelled_button};

const SPEEDS: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

pub fn show(ui: &mut Ui, cx: &mut Context) {
    ui.horizontal_wrapped(|ui| {
        ui.scope(|ui| {
            egui::containers::menu::menu_style(ui.style_mut());
            ui.spacing_mut().button_padding.x = 5.0;
            for (title, commands) in Command::MENUS {
                ui.menu_button(*title, |ui| {
                    for command in *commands {
                        items(ui, cx, &[*command]);
                        if *command == Command::Open {
                            ui.menu_button((mark(ui, false), "Open recent"), |ui| recent_projects(ui, cx));
                        }
                        if command.ends_group() {
                            ui.separator();
                        }
                    }
                });
            }
        });
        // A pattern has a transport of its own, and no tester.
        if matches!(cx.workspace.view, View::Pattern(_)) {
            return;
        }
        ui.separator();
        transport(ui, cx);
        ui.separator();
        super::switches::show(ui, cx);
    });
}

/// Commands as a menu's items.
pub fn items(ui: &mut Ui, cx: &mut Context, commands: &[Command]) {
    for &command in commands {
        let label = match step_of(cx, command) {
            Some(step) => format!("{} {}", command.label(), step.to_lowercase()),
            None => command.label().to_owned(),
        };
        let shortcut = format!("   {}", command.shortcut_text(ui.ctx()));
        let button = Button::new((mark(ui, is_on(cx, command)), &label)).shortcut_text(shortcut);
        if ui.add_enabled(is_enabled(cx, command), button).accessible_name(label).clicked() {
            cx.command(command);
        }
    }
}

/// The label of the step that the command would undo or redo.
fn step_of<'a>(cx: &Context<'a>, command: Command) -> Option<&'a str> {
    let history = cx.document.history();
    match command {
        Command::Undo if history.position() > 0 => history.label(history.position()),
        Command::Redo => history.label(history.position() + 1),
        _ => None,
    }
}

fn is_enabled(cx: &Context, command: Command) -> bool {
    let has_selection = cx.workspace.view == View::Stage && !cx.workspace.selection.is_empty();
    let has_step = cx.step.is_some();
    let has_element = cx.workspace.view == View::Hud && cx.workspace.element.is_some();
    match command {
        Command::Undo | Command::Redo => step_of(cx, command).is_some(),
        Command::Cut | Command::Copy => has_selection || has_step || cx.workspace.marquee.is_some(),
        Command::Duplicate => has_selection || has_step || has_element,
        Command::Mirror | Command::MirrorCopy | Command::SaveWave => has_selection,
        Command::Unpin => cx.lab.pin.is_some(),
        Command::ForgetRecording => cx.playtest.has_recording(),
        _ => true,
    }
}

fn is_on(cx: &Context, command: Command) -> bool {
    match command {
        Command::Toggle(toggle) => *cx.options.clone().flag(toggle),
        Command::Tool(tool) => tool == cx.workspace.tool,
        Command::Invincible => cx.playtest.bench.invincible,
        Command::PickNumber => cx.lab.is_picking,
        Command::Scatter => cx.workspace.scatter.is_some(),
        _ => false,
    }
}

/// A tick, or the room for one, so that all items line up.
fn mark(ui: &Ui, is_on: bool) -> egui::Image<'static> {
    Icon::Check.image().tint(if is_on { Theme::of(ui).accent } else { egui::Color32::TRANSPARENT })
}

fn recent_projects(ui: &mut Ui, cx: &mut Context) {
    let open = cx.document.origin().path();
    let mut others = cx.options.recent.clone();
    others.retain(|path| !path.is_empty() && Some(Path::new(path)) != open);
    if others.is_empty() {
        ui.weak("No other project yet");
    }
    for path in others {
        if ui.button(&path).clicked() {
            cx.requests.push(Request::OpenProject(path.into()));
        }
    }
}

fn transport(ui: &mut Ui, cx: &mut Context) {
    let mode = cx.playtest.mode();
    let play = labelled_button(Icon::Gamepad, "Play").selected(mode == Mode::Playing);
    if ui.add(play).accessible_name("Take the controls").on_hover_text(Command::Play.tooltip(ui.ctx())).clicked() {
        cx.command(if mode == Mode::Playing { Command::Watch } else { Command::Play });
    }
    ui.spacing_mut().item_spacing.x = 1.0;
    transport_buttons(ui, cx, mode == Mode::Paused);
    ui.spacing_mut().item_spacing.x = 6.0;
    let speed = &mut cx.playtest.transport.speed;
    widgets::choice(ui, "Playback speed", 58.0, speed, &SPEEDS, |speed| format!("{speed}×"))
        .on_hover_text("How fast the playtest runs");
}

pub fn transport_buttons(ui: &mut Ui, cx: &mut Context, is_paused: bool) {
    for (icon, command) in [
        (Icon::ToStart, Command::ToStart),
        (Icon::StepBack, Command::StepBack),
        (if is_paused { Icon::Play } else { Icon::Pause }, Command::Watch),
        (Icon::StepForward, Command::StepForward),
    ] {
        if icon_button(ui, icon, &command.tooltip(ui.ctx())).clicked() {
            cx.command(command);
        }
    }
}
