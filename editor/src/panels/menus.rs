//! The top bar: the menus, the transport, and the tester's everyday switches.

use std::path::Path;

use curtain_runtime::pilot::{PilotKind, Skill};
use curtain_shared::model::{Rank, Stat};
use egui::{Button, ComboBox, Ui};

use crate::context::{Command, Context, Request, View};
use crate::playtest::Mode;
use crate::widgets::{Icon, Theme, icon_button, labelled_button};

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
        switches(ui, cx);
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
    let combo = ComboBox::from_id_salt("speed").width(58.0).selected_text(format!("{speed}×"));
    let shown = combo.show_ui(ui, |ui| SPEEDS.map(|choice| ui.selectable_value(speed, choice, format!("{choice}×"))));
    shown.response.accessible_name("Playback speed").on_hover_text("How fast the playtest runs");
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

fn switches(ui: &mut Ui, cx: &mut Context) {
    let project = cx.project;
    let mut bench = cx.playtest.bench.clone();
    let flying = bench.ship_in(project);
    ui.weak("Ship");
    let ships = ComboBox::from_id_salt("ship").width(80.0).truncate().selected_text(flying.unwrap_or("none")).show_ui(
        ui,
        |ui| {
            for name in project.ship_names() {
                if ui.selectable_label(flying == Some(name), name).clicked() {
                    name.clone_into(&mut bench.ship);
                }
            }
        },
    );
    ships.response.accessible_name("Ship to fly");

    let mut ranks = bench.ranks_in(project);
    ui.spacing_mut().item_spacing.x = 2.0;
    for (stat, name) in Stat::ALL.into_iter().zip(["Speed", "Rate", "Power", "Bombs", "Auto"]) {
        let name = egui::RichText::new(name).small().weak();
        let letter = egui::RichText::new(ranks[stat].letter()).monospace();
        let label = format!("{} rank", stat.name());
        let button = ui
            .add(Button::new((name, letter)).gap(3.0))
            .accessible_name(&label)
            .on_hover_text(format!("The {label} to test with"));
        egui::Popup::menu(&button).show(|ui| {
            ui.weak(stat.name());
            for rank in Rank::ALL.into_iter().rev() {
                if ui.selectable_value(&mut ranks[stat], rank, format!("Rank {}", rank.letter())).clicked() {
                    bench.ranks = Some(ranks);
                }
            }
        });
    }
    if bench.ranks.is_some() && icon_button(ui, Icon::Reset, "Go back to the ship's own ranks").clicked() {
        bench.ranks = None;
    }
    ui.spacing_mut().item_spacing.x = 6.0;
    ui.add_space(6.0);
    ui.checkbox(&mut bench.invincible, "Invincible")
        .on_hover_text("Bullets and enemies pass through, and the hits are counted (F6)");
    if bench != cx.playtest.bench {
        cx.playtest.set_bench(bench);
    }

    ui.add_space(4.0);
    ui.weak("Pilot");
    let pilot = cx.playtest.runner.script().pilot;
    let is_recorded = cx.playtest.has_recording();
    let combo = ComboBox::from_id_salt("pilot").width(104.0).selected_text(if is_recorded {
        "Recording".to_owned()
    } else {
        pilot_name(pilot)
    });
    let pilots = combo.show_ui(ui, |ui| {
        for kind in [PilotKind::Idle, PilotKind::Shoot].into_iter().chain(Skill::ALL.map(PilotKind::Bot)) {
            if ui.selectable_label(kind == pilot && !is_recorded, pilot_name(kind)).clicked() {
                cx.playtest.set_pilot(kind);
            }
        }
    });
    let help = "Who plays the run that the timeline shows. Idle and Shoot never dodge, so nothing hurts them. Choosing a pilot forgets the recording.";
    pilots.response.accessible_name("Pilot").on_hover_text(help);
}

pub fn pilot_name(pilot: PilotKind) -> String {
    match pilot {
        PilotKind::Idle => "Idle".to_owned(),
        PilotKind::Shoot => "Shoot".to_owned(),
        PilotKind::Bot(skill) => format!("{} bot", skill.label()),
    }
}
