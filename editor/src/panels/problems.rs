//! The list of problems. Each leads to its field.

use curtain_shared::model::Event;
use curtain_shared::problem::Problem;
use curtain_shared::reflect::Reflect;
use egui::{Label, RichText, Sense, Ui, vec2};

use crate::context::Context;
use crate::form::describe_path;
use crate::widgets::{self, Icon, Theme};

/// What a form leaves free below itself, so that its last row can be scrolled clear of [`show_mentioned`].
pub const ROOM_FOR_MENTIONS: f32 = 70.0;

const MOST_LISTED: usize = 300;

/// Says what is wrong with the values in a panel. It lies over the panel's foot, so nothing moves when it comes or goes.
pub fn show_mentioned(ui: &Ui, cx: &mut Context) {
    const MOST: usize = 3;
    let problems = std::mem::take(&mut cx.mentioned);
    if problems.is_empty() {
        return;
    }
    let panel = ui.max_rect();
    let area = egui::Area::new(ui.scope_id().with("mentioned")).order(egui::Order::Middle).fade_in(false);
    area.pivot(egui::Align2::LEFT_BOTTOM).fixed_pos(panel.left_bottom()).interactable(false).show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style()).inner_margin(6).show(ui, |ui| {
            ui.set_width((panel.width() - 14.0).min(720.0));
            for problem in problems.iter().take(MOST) {
                let colour = Theme::of(ui).of_problem(problem);
                ui.add(Label::new(RichText::new(&problem.message).size(12.0).color(colour)).wrap().selectable(false));
            }
            if problems.len() > MOST {
                widgets::note(ui, &format!("and {} more, under Problems", problems.len() - MOST));
            }
        });
    });
}

/// `played` are those that the pilots' runs have shown.
pub fn show(ui: &mut Ui, cx: &mut Context, played: &[Problem]) {
    let problems: Vec<_> = cx.problems.iter().chain(played).collect();
    if problems.is_empty() {
        return widgets::empty_state(ui, "No problems. Errors and warnings appear here as you edit.");
    }
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for problem in problems.iter().take(MOST_LISTED) {
            ui.horizontal_top(|ui| entry(ui, cx, problem));
        }
        if problems.len() > MOST_LISTED {
            ui.weak(format!("and {} more", problems.len() - MOST_LISTED));
        }
    });
}

pub fn entry(ui: &mut Ui, cx: &mut Context, problem: &Problem) {
    let theme = Theme::of(ui);
    let (_, place) = ui.allocate_space(vec2(15.0, 15.0));
    Icon::of_problem(problem).paint(ui.painter(), place, theme.of_problem(problem));
    let event_path = problem.path.get(..4).map(<[_]>::to_vec).unwrap_or_default();
    let event = (cx.project as &dyn Reflect).at(&event_path).and_then(<dyn Reflect>::downcast::<Event>);
    if let Some((event, lint)) = event.zip(problem.lint)
        && ui.small_button("Silence").on_hover_text("This is intended: do not warn of it on this event").clicked()
    {
        let mut silenced = event.clone();
        silenced.silence.push(lint);
        cx.replace("Silence a warning", event_path, silenced);
    }

    let mut text = egui::text::LayoutJob::default();
    let place = problem.location.as_ref().map(|location| format!("   {location}")).unwrap_or_default();
    let pieces = [
        RichText::new(format!("{}   ", describe_path(cx.project, &problem.path))).color(theme.accent),
        RichText::new(&problem.message),
        RichText::new(place).weak(),
    ];
    for piece in pieces {
        piece.append_to(&mut text, ui.style(), egui::FontSelection::Default, egui::Align::Center);
    }
    if ui.add(Label::new(text).wrap().sense(Sense::click())).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
        cx.workspace.go_to(cx.project, &problem.path);
    }
}
