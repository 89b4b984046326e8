//! What comes and goes over the playfield: score pop-ups, a card's verdict, dialogue and the warning.

use curtain_runtime::math::Time;
use curtain_runtime::world::EffectKind;
use egui::{Align2, Color32, Rect, pos2, vec2};

use super::{GOLD, HudPainter};
use crate::art;
use crate::message::paint_speech;
use crate::scene::Moment;

const DANGER: Color32 = Color32::from_rgb(255, 80, 100);
/// How far a pop-up rises.
const RISE: f32 = 26.0;

impl HudPainter<'_> {
    pub fn notices(&self) {
        let Moment { game, world, progress, .. } = *self.moment;
        let inside = HudPainter { painter: self.painter.with_clip_rect(self.screen.rect), ..self.clone() };
        for effect in &world.effects {
            let life = ((world.tick - effect.born) as f32 + progress) / effect.kind.duration() as f32;
            let strength = (4.0 - 4.0 * life).clamp(0.0, 1.0);
            match (effect.kind, &self.project.hud.popups) {
                (EffectKind::Points(points), Some(popups)) if points.unsigned_abs() >= popups.least.into() => {
                    let at = self.screen.from_playfield(effect.at) - vec2(0.0, RISE * life.sqrt() * self.unit);
                    // Much is scored at the edges, where half of it would be cut off.
                    let margin = (vec2(2.0, 1.0) * popups.size as f32 * self.unit).min(self.screen.rect.size() * 0.4);
                    let at = at.max(self.screen.rect.min + margin).min(self.screen.rect.max - margin);
                    let colour = art::colour(popups.colour).gamma_multiply(strength);
                    inside.text(at, Align2::CENTER_CENTER, &points.to_string(), self.font(popups.size as f32), colour);
                }
                (EffectKind::CardEnd(bonus), _) => inside.verdict(bonus, strength),
                _ => {}
            }
        }
        paint_speech(&inside.painter, self.screen.rect, game, world);
        if world.scroll.warning > Time::ZERO {
            inside.warning();
        }
    }

    /// What became of a card's bonus.
    fn verdict(&self, bonus: Option<u64>, strength: f32) {
        let (text, colour) = match bonus {
            Some(points) => (format!("Captured  +{points}"), GOLD),
            None => ("No bonus".to_owned(), Color32::LIGHT_GRAY),
        };
        let at = self.screen.rect.lerp_inside([0.5, 0.38]);
        self.text(at, Align2::CENTER_CENTER, &text, self.font(30.0), colour.gamma_multiply(strength));
    }

    fn warning(&self) {
        let Moment { game, world, flashes, .. } = *self.moment;
        let rect = self.screen.rect;
        let left = world.scroll.warning.ticks();
        let length = game.rules().warning_time as f32;
        let presence = (left.min(length - left) / 12.0).clamp(0.0, 1.0);
        let centre = rect.lerp_inside([0.5, 0.38]);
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
        self.text(
            centre,
            Align2::CENTER_CENTER,
            "W A R N I N G",
            self.font(46.0),
            DANGER.gamma_multiply(presence * pulse),
        );
    }
}
