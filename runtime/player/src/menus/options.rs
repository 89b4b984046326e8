//! Volumes, the picture and the controls.

use curtain_view::preferences::{Binding, Control, Preferences};
use egui::Key;

use super::{Go, Menu, Session};
use crate::widgets::{Canvas, Cursor, DIM, Row};

const VOLUME_STEPS: usize = 10;

enum Choice {
    Volume(fn(&mut Preferences) -> &mut f64, usize),
    Toggle(fn(&mut Preferences) -> &mut bool),
    Go(Go),
}

pub fn options(canvas: &Canvas, session: &mut Session, cursor: &mut Cursor) -> Option<Go> {
    canvas.heading("Options", "");
    let current = || Preferences::clone(&session.preferences);
    let volume = |label: &str, field: fn(&mut Preferences) -> &mut f64| {
        let level = ((*field(&mut current()) * VOLUME_STEPS as f64).round() as usize).min(VOLUME_STEPS);
        let set = |level: usize| Choice::Volume(field, level.min(VOLUME_STEPS));
        Row::new(label, set(level + 1)).pips(level, VOLUME_STEPS).steps(set(level.saturating_sub(1)), set(level + 1))
    };
    let toggle = |label: &str, field: fn(&mut Preferences) -> &mut bool| {
        let row = Row::new(label, Choice::Toggle(field)).value(if *field(&mut current()) { "On" } else { "Off" });
        row.steps(Choice::Toggle(field), Choice::Toggle(field))
    };
    let rows = vec![
        volume("Music", |it| &mut it.music_volume),
        volume("Effects", |it| &mut it.effects_volume),
        toggle("Full screen", |it| &mut it.full_screen),
        toggle("Screen shake", |it| &mut it.shake),
        toggle("Flashes", |it| &mut it.flashes),
        Row::new("Controls", Choice::Go(Go::To(Menu::Controls(None)))),
        Row::new("Back", Choice::Go(Go::Back)),
    ];
    match canvas.menu(190.0..680.0, rows, cursor)? {
        Choice::Volume(field, level) => {
            session.preferences.change(|it| *field(it) = level as f64 / VOLUME_STEPS as f64);
        }
        Choice::Toggle(field) => session.preferences.change(|it| *field(it) ^= true),
        Choice::Go(go) => return Some(go),
    }
    Some(Go::Stay)
}

enum Rebinding {
    Begin(Control),
    Reset,
    Leave,
}

pub fn controls(
    canvas: &Canvas,
    session: &mut Session,
    waiting: &mut Option<Control>,
    cursor: &mut Cursor,
) -> Option<Go> {
    if let Some(control) = *waiting {
        if !capture(canvas, session, control) {
            return None;
        }
        *waiting = None;
        return Some(Go::Stay);
    }
    canvas.heading("Controls", "Keys are named by their place on a US keyboard");
    let row = |control: Control| {
        let bindings = session.preferences.bindings.iter().filter(|binding| binding.control == control);
        let keys: Vec<_> = bindings.clone().flat_map(|binding| &binding.keys).map(|key| spoken(key)).collect();
        let buttons: Vec<_> = bindings.flat_map(|binding| &binding.buttons).map(|button| spoken(button)).collect();
        Row::new(label(control), Rebinding::Begin(control)).value(format!(
            "{}  ·  {}",
            keys.join(", "),
            buttons.join(", ")
        ))
    };
    let others = [Row::new("Reset all", Rebinding::Reset), Row::new("Back", Rebinding::Leave)];
    canvas.centred(680.0, "Mouse: left flies and shoots, right bombs, middle is the special", 15.0, DIM);
    match canvas.menu(145.0..640.0, Control::ALL.map(row).into_iter().chain(others).collect(), cursor)? {
        Rebinding::Begin(control) => *waiting = Some(control),
        Rebinding::Reset => session.preferences.change(|it| it.bindings = Control::ALL.map(Binding::standard).to_vec()),
        Rebinding::Leave => return Some(Go::Back),
    }
    Some(Go::Stay)
}

/// Waits for a control's new key or button, and says whether the wait is over.
fn capture(canvas: &Canvas, session: &mut Session, control: Control) -> bool {
    canvas.heading("Controls", "");
    canvas.banner(320.0, label(control), 36.0);
    canvas.centred(370.0, "Press a key or a gamepad button, or click to cancel", 17.0, DIM);
    match (canvas.navigation.key, &canvas.navigation.button) {
        (Some(Key::Escape), _) if control != Control::Pause => {}
        (Some(key), _) => session.preferences.change(|it| it.rebind(control, key.name(), |binding| &mut binding.keys)),
        (_, Some(button)) => {
            session.preferences.change(|it| it.rebind(control, button, |binding| &mut binding.buttons));
        }
        (None, None) => return canvas.navigation.back || canvas.ui.input(|input| input.pointer.primary_released()),
    }
    true
}

/// A reminder of the first key of each action.
pub fn reminder(preferences: &Preferences) -> String {
    let actions = [Control::Shoot, Control::Bomb, Control::Focus, Control::Special, Control::SlowTime];
    let remind = |control: Control| {
        let key = preferences.bindings.iter().find(|binding| binding.control == control)?.keys.first()?;
        Some(format!("{}: {}", label(control), spoken(key)))
    };
    actions.into_iter().filter_map(remind).collect::<Vec<_>>().join("    ")
}

fn label(control: Control) -> &'static str {
    match control {
        Control::Up => "Up",
        Control::Down => "Down",
        Control::Left => "Left",
        Control::Right => "Right",
        Control::Shoot => "Shoot",
        Control::Bomb => "Bomb",
        Control::Focus => "Focus",
        Control::Special => "Special",
        Control::SlowTime => "Slow time",
        Control::Pause => "Pause",
    }
}

/// A key's or a button's name as players know it.
fn spoken(name: &str) -> String {
    match name {
        "South" => "Pad A",
        "East" => "Pad B",
        "West" => "Pad X",
        "North" => "Pad Y",
        "LeftTrigger" => "LB",
        "RightTrigger" => "RB",
        "LeftTrigger2" => "LT",
        "RightTrigger2" => "RT",
        "ShiftLeft" => "L Shift",
        "ShiftRight" => "R Shift",
        "ControlLeft" => "L Ctrl",
        "ControlRight" => "R Ctrl",
        other => return other.replace("DPad", "D-pad "),
    }
    .to_owned()
}
