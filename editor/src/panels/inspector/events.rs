//! The selected events. With several selected, the first shows, and each change goes to all.

use curtain_shared::model::{Event, EventKind, Generator, Message, Project, Value};
use curtain_shared::part::Folder;
use curtain_shared::path;
use curtain_shared::reflect::{Path, Refers, Reflect, repeat_change};
use curtain_shared::uses::Named;
use curtain_view::message::paint_page;
use egui::{Rect, RichText, Ui, vec2};

use super::handles::Handles;
use crate::context::{Command, Context};
use crate::edits::events;
use crate::form::{Column, Form, describe_path, kind_name, scoped};
use crate::panels::path::Route;
use crate::panels::preview;
use crate::playtest::preview::{Opening, Preview};
use crate::widgets::{self, Icon, Theme, icon_button};

/// A preview that stands still shows this tick, by which most waves are in view.
const STILL_TICK: u32 = 130;

pub fn show(ui: &mut Ui, cx: &mut Context, preview: &mut Preview) {
    let Some(stage) = cx.stage() else { return };
    let Some(index) = events::places(stage, &cx.workspace.selection).next() else { return };
    let event = &stage.events[index];
    let count = cx.workspace.selection.len();
    let title = if count > 1 { format!("{count} events") } else { kind_name(&event.kind) };
    widgets::heading(ui, &title, |ui| {
        let mut buttons = vec![
            (Icon::Delete, Command::Delete),
            (Icon::Duplicate, Command::Duplicate),
            (Icon::FlipHorizontal, Command::MirrorCopy),
        ];
        if event.stands_for_others() {
            buttons.push((Icon::Unlink, Command::Unlink));
        }
        for (icon, command) in buttons {
            if icon_button(ui, icon, &command.tooltip(ui.ctx())).clicked() {
                cx.command(command);
            }
        }
    });
    if matches!(event.kind, EventKind::Wave(_)) {
        let button = ui.add(widgets::labelled_button(Icon::Link, Command::EditWave.label()));
        if button
            .on_hover_text("Changes it wherever it is placed. The fields below are for this place alone.")
            .clicked()
        {
            cx.command(Command::EditWave);
        }
    }
    if count > 1 {
        widgets::note(ui, "This shows the first. A change goes to all that have the field.");
    }
    if let Some(emitter) = cx.workspace.culprit.clone() {
        culprit_link(ui, cx, "Fired by", &emitter);
        if let Some(step) = cx.workspace.culprit_step.clone() {
            culprit_link(ui, cx, "In the step", &step);
        }
    }

    let mut form = cx.form(match open_wave_name(cx) {
        Some(wave) => path!["waves", wave, "events", index],
        None => path!["stages", cx.workspace.stage.as_str(), "events", index],
    });
    let mut draft = Event::clone(event);
    form.mention_problems();
    fields(ui, &mut form, &mut draft);
    if let (Some(before), Some(generator)) = (event.generator(), draft.generator_mut()) {
        events::suit_formation(before, generator);
        if count == 1 {
            suit_convoy(cx, event, before, generator);
        }
        ui.add_space(4.0);
        egui::CollapsingHeader::new(RichText::new("Hitbox and aim").strong()).show_unindented(ui, |ui| {
            let Some(class) = cx.project.class(&generator.class) else { return };
            Handles::show(ui, &class, &generator.overrides.clone(), &mut form, |handles, ui| {
                handles.parameters(ui, &class, &mut generator.overrides);
            });
        });
        egui::CollapsingHeader::new(RichText::new("Preview").strong())
            .default_open(true)
            .show_unindented(ui, |ui| wave_preview(ui, cx, preview, event));
    }
    let message = if let EventKind::Message(message) = &event.kind {
        Some(message)
    } else {
        event.generator().and_then(|it| it.message.as_ref())
    };
    if let Some(message) = message {
        message_preview(ui, cx, message);
    }

    if let Some(label) = form.changed.take() {
        let before = Event::clone(event);
        let project = cx.project.clone();
        cx.edit_events(&label, move |stage, workspace| {
            events::change(stage, &workspace.selection, |other| change_too(&project, &before, &draft, other));
        });
    }
    cx.answer(form);
}

/// A convoy that now takes longer to appear has to start further up its road.
fn suit_convoy(cx: &Context, event: &Event, before: &Generator, after: &mut Generator) {
    let is_retimed = (before.count, before.period, before.delay) != (after.count, after.period, after.delay);
    if !is_retimed || !after.overrides.contains_key("path") {
        return;
    }
    let retimed = Event { kind: EventKind::Generator(after.clone()), ..event.clone() };
    if let Some(points) = Route::of_event(cx, &retimed, "path").and_then(|route| route.led_in()) {
        after.overrides.insert("path".to_owned(), Value::Path(points));
    }
}

/// While a wave is open and none of its events is selected.
pub fn show_open_wave(ui: &mut Ui, cx: &mut Context) {
    let Some(name) = open_wave_name(cx) else { return };
    widgets::heading(ui, &format!("Wave {name}"), |ui| super::part_button(ui, cx, Folder::Waves, name));
    widgets::note(ui, "Place, move and change its events as those of a stage. Every placement of it follows.");
    super::used_by(ui, cx, &Named::new(Refers::Wave, name));
}

fn open_wave_name<'a>(cx: &Context<'a>) -> Option<&'a str> {
    let placement = cx.project.stages.get(&cx.workspace.stage)?.event(cx.workspace.wave.as_ref()?)?;
    if let EventKind::Wave(placed) = &placement.kind { Some(&placed.wave) } else { None }
}

fn culprit_link(ui: &mut Ui, cx: &mut Context, lead: &str, path: &Path) {
    let text = RichText::new(format!("{lead} {}", describe_path(cx.project, path))).color(Theme::of(ui).accent);
    if ui.add(egui::Button::new(text).wrap()).on_hover_text("Open it").clicked() {
        cx.workspace.go_to(cx.project, path);
    }
}

/// Repeats a change in another event, but for overrides of parameters that its class lacks.
fn change_too(project: &Project, before: &Event, after: &Event, other: &mut Event) {
    let had = other.generator().map(|generator| generator.overrides.clone()).unwrap_or_default();
    repeat_change(before, after, other);
    if let Some(generator) = other.generator_mut()
        && generator.overrides.keys().any(|name| !had.contains_key(name))
        && let Some(class) = project.class(&generator.class)
    {
        generator.overrides.retain(|name, _| had.contains_key(name) || class.params.contains_key(name.as_str()));
    }
}

/// What is particular to its kind, then what every event has, and last the long list of parameters.
fn fields(ui: &mut Ui, form: &mut Form, event: &mut Event) {
    form.in_columns(ui, |form, ui, column| {
        let kind = &mut event.kind;
        scoped(ui, kind.variant(), |ui| {
            form.below(ui, Some("kind".into()), |form, ui| form.fields_in(ui, kind, |group| column.holds(group)));
        });
        if column == Column::First {
            form.fields(ui, event);
            ui.add_space(4.0);
        }
    });
}

/// It runs only under the pointer, so that an idle editor rests.
fn wave_preview(ui: &mut Ui, cx: &mut Context, preview: &mut Preview, event: &Event) {
    let space = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), 230.0));
    if !ui.is_rect_visible(space) {
        return ui.add_space(space.height() + 16.0);
    }
    let Some(generator) = event.generator() else { return };
    let column = cx.stage().map_or(0.0, |stage| stage.axes().upright(event.at).0);
    let subject = preview::subject(cx, Some((generator.clone(), column)));
    preview.follow(ui.ctx(), cx.build, subject, Opening { age: STILL_TICK, ..Opening::default() });
    preview.paused = !ui.rect_contains_pointer(space);
    preview.animate(ui.ctx());
    preview::picture(ui, cx, preview, space);
    ui.vertical_centered(|ui| widgets::note(ui, "This wave alone. It runs while the pointer is on it."));
}

fn message_preview(ui: &mut Ui, cx: &Context, message: &Message) {
    ui.add_space(6.0);
    widgets::heading(ui, "As the player sees it", |_| {});
    let playfield = cx.project.settings.playfield;
    for page in &message.pages {
        // The page is laid out on a playfield as wide as the panel, of which only its own strip is kept.
        let size = vec2(ui.available_width(), ui.available_width() * playfield.1 as f32 / playfield.0.max(1) as f32);
        let unseen = ui.painter().with_clip_rect(Rect::NOTHING);
        let height = size.y - paint_page(&unseen, Rect::from_min_size(egui::Pos2::ZERO, size), cx.project, page).top();
        let strip = ui.allocate_space(vec2(size.x, height)).1;
        paint_page(&ui.painter_at(strip), Rect::from_min_max(strip.max - size, strip.max), cx.project, page);
    }
}
