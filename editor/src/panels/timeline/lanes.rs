//! The lane of states and the lane of events. Each returns a tooltip for what the pointer is on.

use curtain_runtime::TICKS_PER_SECOND;
use curtain_runtime::journal::Blame;
use curtain_runtime::run::{CardSpan, MarkKind, Span, WaitRange};
use curtain_runtime::world::StageState;
use curtain_runtime::world::bullets::Source;
use curtain_shared::model::EventKind;
use egui::{Align2, Rect, Ui, pos2, vec2};

use super::{FONT, Lane};
use crate::context::{Context, Piece, View};
use crate::widgets::theme::INK;
use crate::widgets::{Icon, Theme};

pub fn seconds(ticks: u32) -> String {
    format!("{:.1} s", f64::from(ticks) / f64::from(TICKS_PER_SECOND))
}

pub fn state(ui: &Ui, cx: &Context, lane: &Lane) -> Option<String> {
    let theme = Theme::of(ui);
    let mut tip = None;
    let in_view = lane
        .forecast
        .timeline
        .spans
        .iter()
        .map(|span| (span, lane.span(&span.ticks)))
        .filter(|(_, rect)| rect.intersects(lane.rect));
    let mut hovered_range = None;
    for (span, rect) in in_view {
        let is_scrolling = span.state == StageState::Scrolling;
        // Scrolling is a thin band and a hold a full one, so they differ in more than colour.
        lane.painter.rect_filled(
            if is_scrolling { rect.shrink2(vec2(0.0, 5.5)) } else { rect },
            1.5,
            theme.of_state(span.state),
        );
        let name = match span.state {
            StageState::Scrolling => "scrolling",
            StageState::Waiting => "waiting",
            StageState::Stopped => "stopped",
        };
        if !is_scrolling && rect.width() > 46.0 {
            let text =
                if span.open_ended && rect.width() > 120.0 { format!("{name}, without end") } else { name.to_owned() };
            lane.painter.text(
                pos2(rect.left().max(lane.rect.left()) + 4.0, rect.center().y),
                Align2::LEFT_CENTER,
                text,
                FONT,
                INK,
            );
        }
        if span.open_ended {
            fray(lane, rect, theme);
        }
        let range = if is_scrolling { None } else { span.range(&cx.playtest.runner.details().wait_ranges) };
        if let Some(shortest) = range.and_then(|range| range.shortest) {
            // The part that no player can shorten.
            let fixed = lane.span(&(span.ticks.start..(span.ticks.start + shortest).min(span.ticks.end)));
            lane.painter.hline(fixed.x_range(), rect.bottom() - 1.0, (2.0, INK.gamma_multiply(0.6)));
        }
        if lane.hover.is_some_and(|at| rect.contains(at)) {
            tip = Some(describe(lane, span, name, range));
            hovered_range = range.map(|range| (span.ticks.start, range));
        }
    }
    if let Some((start, range)) = hovered_range {
        let end = |length: Option<u32>| length.map_or(lane.rect.right() + 9.0, |length| lane.axis.x_of(start + length));
        let ends = [end(range.shortest), end(range.longest)];
        let stroke = (1.5, ui.visuals().strong_text_color());
        lane.painter.hline(ends[0]..=ends[1], lane.rect.top() + 1.0, stroke);
        for x in ends {
            lane.painter.vline(x, lane.rect.y_range(), stroke);
        }
    }
    tip
}

/// Breaks up the right end of something that never ends by itself.
pub fn fray(lane: &Lane, rect: Rect, theme: &Theme) {
    for gap in [3.0, 8.0, 14.0].into_iter().filter(|gap| *gap < rect.width()) {
        lane.painter.vline(rect.right() - gap, rect.y_range(), (2.5, theme.canvas));
    }
}

fn describe(lane: &Lane, span: &Span, name: &str, range: Option<WaitRange>) -> String {
    let length = if span.open_ended {
        "without end, so the run skips it".to_owned()
    } else {
        format!("for {}", seconds(span.ticks.len() as u32))
    };
    let mut lines = vec![format!("The stage is {name} {length}.")];
    let stage = &lane.forecast.game.stages[lane.forecast.stage];
    lines.extend(span.holders.iter().take(8).map(|event| {
        format!("Held by {} on {}", lane.name_of(*event), stage.source.place_of(&stage.events[*event].written))
    }));
    if span.holders.len() > 8 {
        lines.push(format!("and {} more", span.holders.len() - 8));
    }
    if let Some(range) = range {
        let length = |ticks: Option<u32>| ticks.map_or("no end".to_owned(), seconds);
        lines.push(format!(
            "If enemies die as they appear: {}. If they are never shot: {}.",
            length(range.shortest),
            length(range.longest)
        ));
    }
    lines.join("\n")
}

/// A captured card is filled, and another only outlined.
fn card(ui: &Ui, lane: &Lane, span: &CardSpan) -> Option<String> {
    let theme = Theme::of(ui);
    let rect = lane.span(&span.ticks);
    let name = lane.forecast.game.card_name(span.card);
    let (fill, outcome) = match span.captured {
        Some(true) => (theme.good.gamma_multiply(0.35), "is captured"),
        Some(false) => (theme.raised, "is not captured"),
        None => (theme.raised, "does not end"),
    };
    lane.painter.rect(rect, 2.0, fill, (1.0, theme.good.gamma_multiply(0.6)), egui::StrokeKind::Inside);
    let start = pos2(rect.left().max(lane.rect.left()) + 8.0, rect.center().y);
    let ink = ui.visuals().strong_text_color();
    let mut job = egui::text::LayoutJob::simple_singleline(name.to_owned(), FONT, ink);
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.right() - start.x - 2.0);
    let galley = lane.painter.layout_job(job);
    if galley.size().x <= rect.right() - start.x {
        lane.painter.galley(start - vec2(0.0, galley.size().y / 2.0), galley, ink);
    }
    let is_hovered = lane.hover.is_some_and(|at| rect.contains(at));
    is_hovered.then(|| {
        format!("The card {name} lasts {}, and {outcome}.\nDouble-click to open it.", seconds(span.ticks.len() as u32))
    })
}

/// Opens the card that the pointer is on, if it is on one.
pub fn open_card(cx: &mut Context, lane: &Lane) {
    let Some(pointer) = lane.hover else { return };
    let game = &lane.forecast.game;
    if let Some(span) = lane.forecast.timeline.cards.iter().find(|span| lane.span(&span.ticks).contains(pointer)) {
        cx.workspace.open(View::Class(game.classes[span.card.class].name.clone()));
        cx.workspace.piece = Piece::State(game.card_name(span.card).to_owned());
    }
}

pub fn marks(ui: &Ui, lane: &Lane) -> Option<String> {
    let theme = Theme::of(ui);
    let forecast = lane.forecast;
    let mut tip = None;
    for ticks in &forecast.timeline.slow_time {
        lane.painter.rect_filled(lane.span(ticks), 2.0, theme.slow_time.gamma_multiply(0.45));
        if lane.hover.is_some_and(|at| lane.span(ticks).contains(at)) {
            tip = Some("Slow time".to_owned());
        }
    }
    for span in forecast.timeline.cards.iter().filter(|span| lane.span(&span.ticks).intersects(lane.rect)) {
        tip = card(ui, lane, span).or(tip);
    }
    let mut last_x = f32::MIN;
    let mut mark = |tick: u32, icon: Icon, colour, text: &dyn Fn() -> String| {
        let rect = Rect::from_center_size(pos2(lane.axis.x_of(tick), lane.rect.center().y), vec2(12.0, 12.0));
        // Of the marks on one pixel, only the first is painted.
        if rect.intersects(lane.rect) && (rect.left() - last_x).abs() >= 0.5 {
            last_x = rect.left();
            icon.paint(&lane.painter, rect, colour);
        }
        if lane.hover.is_some_and(|at| rect.contains(at)) {
            tip = Some(text());
        }
    };
    let stage = &forecast.game.stages[forecast.stage];
    let plain = ui.visuals().text_color();
    for bar in &forecast.timeline.bars {
        let icon = match stage.events[bar.event].written.kind {
            EventKind::Generator(_) | EventKind::Wave(_) | EventKind::Message(_) => continue,
            EventKind::Speed(_) => Icon::Speed,
            EventKind::Music(_) => Icon::Music,
            EventKind::Zone { .. } => Icon::Zone,
            EventKind::Pickup(_) => Icon::Add,
        };
        mark(bar.ticks.start, icon, plain, &|| lane.name_of(bar.event));
    }
    let cause = |source: Source, tick: u32| {
        let is_its = |span: &&CardSpan| Some(span.card.event) == source.generator && span.ticks.contains(&tick);
        let card = forecast.timeline.cards.iter().find(is_its).map(|span| span.card);
        Blame::of(&forecast.game, &forecast.game.stages[forecast.stage], source, card)
    };
    for found in &forecast.timeline.marks {
        match found.kind {
            MarkKind::Message(message) => {
                mark(found.tick, Icon::Message, plain, &|| {
                    forecast.game.messages[message].pages.first().map(|page| page.text.clone()).unwrap_or_default()
                });
            }
            MarkKind::Death(source) => {
                mark(found.tick, Icon::Error, theme.error, &|| format!("Death by {}", cause(source, found.tick)));
            }
            MarkKind::HitIgnored(source) => {
                mark(found.tick, Icon::Remove, theme.warning, &|| {
                    format!("A hit that was ignored: {}", cause(source, found.tick))
                });
            }
            MarkKind::Bomb => mark(found.tick, Icon::Bomb, theme.enemies, &|| "Bomb".to_owned()),
        }
    }
    tip
}

/// The id of the generator behind the death or the hit that the pointer is on.
pub fn culprit<'a>(lane: &Lane<'a>) -> Option<&'a str> {
    let forecast = lane.forecast;
    let x = lane.hover?.x;
    let near = forecast.timeline.marks.iter().filter(|mark| (lane.axis.x_of(mark.tick) - x).abs() <= 6.0);
    let event = near.rev().find_map(|mark| match mark.kind {
        MarkKind::Death(source) | MarkKind::HitIgnored(source) => source.generator,
        _ => None,
    });
    Some(forecast.game.stages[forecast.stage].event_id(event?))
}
