//! The score, lives, bombs, charge gauge, boss bar and warning.

use curtain_runtime::math::Time;
use curtain_runtime::world::{BossBar, CardBar, EffectKind};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, pos2, vec2};

use crate::art::SpriteArt;
use crate::scene::Moment;
use crate::screen::Screen;

const DANGER: Color32 = Color32::from_rgb(255, 80, 100);
const CHARGE: Color32 = Color32::from_rgb(90, 210, 255);
const FULL: Color32 = Color32::from_rgb(255, 220, 110);
const MOON: Color32 = Color32::from_rgb(190, 180, 255);
/// More than this many lives or bombs show as a number.
const MOST_ICONS: u32 = 6;

struct Hud<'a> {
    painter: &'a Painter,
    unit: f32,
}

pub fn paint(painter: &Painter, rect: Rect, &Moment { game, world, flashes, .. }: &Moment) {
    let (hud, ship) = (Hud { painter, unit: Screen::unit(rect) }, &world.player);
    let (unit, inner) = (hud.unit, rect.shrink(12.0 * hud.unit));
    hud.text(
        inner.left_top(),
        Align2::LEFT_TOP,
        &format!("{:08}", world.results.score),
        FontId::monospace(20.0 * unit),
        Color32::WHITE,
    );

    let mut corner = inner.left_bottom();
    let look = &game.project.settings.look;
    for (icon, count) in
        [(&look.life_pickup, ship.lives), (&look.bomb_pickup, ship.bombs), (&look.slow_pickup, ship.moonshine)]
    {
        let (sprite, side) = (SpriteArt::find(&game.project, icon), 20.0 * unit);
        for index in 0..if count > MOST_ICONS { 1 } else { count } {
            let place = corner + vec2(index as f32 * side * 1.1, -side);
            sprite.paint(painter, Rect::from_min_size(place, vec2(side, side)), 0, f32::MAX);
        }
        if count > MOST_ICONS {
            hud.label(corner + vec2(side * 1.2, 0.0), Align2::LEFT_BOTTOM, &format!("×{count}"), Color32::WHITE);
        }
        corner.y -= side * 1.15;
    }

    let mut gauge = Rect::from_min_max(inner.right_bottom() - vec2(150.0, 10.0) * unit, inner.right_bottom());
    if let Some((rules, kind)) = ship.charge.rules.zip(ship.ship) {
        let part = |points: u32| points as f32 / rules.limit.max(1) as f32;
        let colour = if ship.charge.points >= rules.limit { FULL } else { CHARGE };
        hud.bar(gauge, part(ship.charge.points), colour, game.ships[kind].thresholds.iter().map(|cost| part(*cost)));
        hud.label(
            gauge.right_top() - vec2(0.0, 3.0 * unit),
            Align2::RIGHT_BOTTOM,
            &format!("Charge {}", ship.charge.points),
            colour,
        );
        gauge = gauge.translate(vec2(0.0, -36.0 * unit));
    }
    if world.slow_time > 0 {
        hud.bar(
            gauge,
            world.slow_time as f32 / game.project.settings.slow_time.duration.max(1) as f32,
            MOON,
            [].into_iter(),
        );
        hud.label(gauge.right_top() - vec2(0.0, 3.0 * unit), Align2::RIGHT_BOTTOM, "Moonshine", MOON);
    }

    if let Some(boss) = BossBar::of(game, world) {
        let bar = Rect::from_min_size(inner.left_top() + vec2(0.0, 30.0 * unit), vec2(inner.width(), 8.0 * unit));
        hud.bar(bar, boss.health, DANGER, boss.marks.into_iter());
        let step = (bar.width() / boss.parts.len().max(1) as f32).min(70.0 * unit);
        for (index, health) in boss.parts.iter().enumerate() {
            let corner = bar.left_bottom() + vec2(index as f32 * step, 6.0 * unit);
            hud.bar(Rect::from_min_size(corner, vec2(step * 0.9, 3.0 * unit)), *health, FULL, [].into_iter());
        }
        if let Some(card) = &boss.card {
            hud.card(bar, card);
        }
        if let Some(left) = boss.time_left {
            let seconds = format!("{:.1}", left / 60.0);
            hud.text(inner.right_top(), Align2::RIGHT_TOP, &seconds, FontId::monospace(20.0 * unit), Color32::WHITE);
        }
    }
    for effect in &world.effects {
        if let EffectKind::CardEnd(bonus) = effect.kind {
            hud.verdict(rect, bonus, (world.tick - effect.born) as f32 / effect.kind.duration() as f32);
        }
    }
    crate::message::paint_speech(painter, rect, game, world);
    if world.scroll.warning > Time::ZERO {
        hud.warning(rect, world.scroll.warning.ticks(), game.rules().warning_time as f32, flashes);
    }
}

impl Hud<'_> {
    fn text(&self, at: Pos2, anchor: Align2, text: &str, font: FontId, colour: Color32) {
        let shadow = Color32::from_black_alpha((u16::from(colour.a()) * 3 / 4) as u8);
        self.painter.text(at + vec2(1.0, 1.5) * self.unit, anchor, text, font.clone(), shadow);
        self.painter.text(at, anchor, text, font, colour);
    }

    fn label(&self, at: Pos2, anchor: Align2, text: &str, colour: Color32) {
        self.text(at, anchor, text, FontId::proportional(15.0 * self.unit), colour);
    }

    fn bar(&self, rect: Rect, part: f32, colour: Color32, marks: impl Iterator<Item = f32>) {
        let x_of = |part: f32| rect.left() + rect.width() * part.clamp(0.0, 1.0);
        self.painter.rect_filled(rect.expand(1.5 * self.unit), 2.0 * self.unit, Color32::from_black_alpha(170));
        self.painter.rect_filled(rect.with_max_x(x_of(part)), self.unit, colour);
        for mark in marks {
            self.painter.vline(
                x_of(mark),
                rect.y_range().expand(2.5 * self.unit),
                Stroke::new(1.5 * self.unit, Color32::WHITE),
            );
        }
    }

    /// Under the boss bar: a dot for each card that follows, the name, and the bonus.
    fn card(&self, bar: Rect, card: &CardBar) {
        let unit = self.unit;
        let top = bar.bottom() + 14.0 * unit;
        for index in 0..card.more.min(12) {
            let centre = pos2(bar.left() + (5.0 + 13.0 * index as f32) * unit, top + 7.0 * unit);
            self.painter.circle(centre, 4.0 * unit, FULL, (unit, Color32::BLACK));
        }
        let mut corner = pos2(bar.right(), top);
        if !card.name.is_empty() {
            self.text(corner, Align2::RIGHT_TOP, &card.name, FontId::proportional(18.0 * unit), Color32::WHITE);
            corner.y += 22.0 * unit;
        }
        let goal = if card.survival { "Survive" } else { "Bonus" };
        match card.bonus {
            Some(points) if card.has_bonus => self.label(corner, Align2::RIGHT_TOP, &format!("{goal} {points}"), FULL),
            None if card.has_bonus => self.label(corner, Align2::RIGHT_TOP, "Bonus lost", Color32::LIGHT_GRAY),
            _ => {}
        }
    }

    /// What became of a card's bonus. `life` goes from 0 to 1.
    fn verdict(&self, rect: Rect, bonus: Option<u64>, life: f32) {
        let (text, colour) = match bonus {
            Some(points) => (format!("Captured  +{points}"), FULL),
            None => ("No bonus".to_owned(), Color32::LIGHT_GRAY),
        };
        let colour = colour.gamma_multiply((4.0 - 4.0 * life).min(1.0));
        let at = pos2(rect.center().x, rect.top() + rect.height() * 0.38);
        self.text(at, Align2::CENTER_CENTER, &text, FontId::proportional(30.0 * self.unit), colour);
    }

    fn warning(&self, rect: Rect, left: f32, length: f32, flashes: bool) {
        let presence = (left.min(length - left) / 12.0).clamp(0.0, 1.0);
        let centre = pos2(rect.center().x, rect.top() + rect.height() * 0.38);
        let band = Rect::from_center_size(centre, vec2(rect.width(), 96.0 * self.unit * presence));
        self.painter.rect_filled(band, 0.0, Color32::from_rgba_unmultiplied(40, 0, 12, 200));
        let step = 28.0 * self.unit;
        for (y, drift) in [(band.top(), left), (band.bottom(), -left)] {
            let stripes =
                self.painter.with_clip_rect(Rect::from_x_y_ranges(rect.x_range(), y - step / 6.0..=y + step / 6.0));
            for index in -1..=(rect.width() / step) as i32 + 1 {
                let x = rect.left() + index as f32 * step + (drift * self.unit).rem_euclid(step);
                stripes.line_segment(
                    [pos2(x - step / 2.0, y + step / 2.0), pos2(x + step / 2.0, y - step / 2.0)],
                    (step / 3.0, DANGER.gamma_multiply(presence)),
                );
            }
        }
        let pulse = if flashes { 0.8 + 0.2 * (left * 0.25).sin() } else { 1.0 };
        let font = FontId::proportional(46.0 * self.unit);
        self.text(centre, Align2::CENTER_CENTER, "W A R N I N G", font, DANGER.gamma_multiply(presence * pulse));
    }
}
