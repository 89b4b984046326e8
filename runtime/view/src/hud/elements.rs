//! The elements that a designer lays out: numbers, texts, gauges, icons, the charge and the boss bar.

use curtain_runtime::TICKS_PER_SECOND;
use curtain_runtime::world::{BossBar, CardBar};
use curtain_shared::model::{Alignment, HudElement, Readout};
use egui::{Align, Align2, Color32, Pos2, Rect, Stroke, pos2, vec2};

use super::{GOLD, HudPainter};
use crate::art::{self, SpriteArt};

/// The size of the words that go with a bar.
const CAPTION: f32 = 15.0;
/// From the playfield's sides to a boss bar that reaches across it.
const BAR_MARGIN: f32 = 12.0;
const MOST_CARD_DOTS: usize = 12;

/// An element on screen.
#[derive(Clone, Copy)]
struct Place<'a> {
    element: &'a HudElement,
    at: Pos2,
    align: Align,
    /// In points.
    height: f32,
    colour: Color32,
}

impl Place<'_> {
    fn rect(self, width: f32) -> Rect {
        Align2([self.align, Align::Min]).anchor_size(self.at, vec2(width, self.height))
    }
}

impl HudPainter<'_> {
    /// Whether the element at this place among them has anything to show now.
    pub fn is_shown(&self, index: usize, element: &HudElement) -> bool {
        let world = self.moment.world;
        let Some(reading) = world.reading(self.moment.game, index) else { return false };
        let has_subject = match element.shows {
            Readout::Icons { .. } => reading.value >= 1.0 || !element.label.is_empty(),
            Readout::Charge { .. } => world.player.charge.rules.is_some(),
            Readout::BossBar { .. } => BossBar::of(self.moment.game, world).is_some(),
            Readout::Number { .. } | Readout::Text { .. } | Readout::Gauge { .. } => true,
        };
        reading.visible != 0.0 && has_subject
    }

    /// Where an element is placed.
    pub fn position(&self, element: &HudElement) -> Pos2 {
        let (across, down) = element.anchor.share();
        self.screen.rect.lerp_inside([across, down]) + vec2(element.at.0 as f32, element.at.1 as f32) * self.unit
    }

    /// Paints an element, and returns where it lies. One that is not shown gets a stand-in, for laying it out.
    pub fn element(&self, index: usize, element: &HudElement) -> Rect {
        let reading = self.moment.world.reading(self.moment.game, index).unwrap_or_default();
        let size = element.size as f32;
        let place = Place {
            element,
            at: self.position(element),
            align: match element.align {
                Alignment::Left => Align::Min,
                Alignment::Centre => Align::Center,
                Alignment::Right => Align::Max,
            },
            height: size * self.unit,
            colour: art::colour(element.colour),
        };
        // Checking reports such a number.
        if !place.at.is_finite() || !place.height.is_finite() {
            return Rect::NOTHING;
        }
        let write = |text: &str, font| {
            self.text(
                place.at,
                Align2([place.align, Align::Min]),
                &format!("{}{text}", element.label),
                font,
                place.colour,
            )
        };
        match &element.shows {
            Readout::Number { digits, decimals, after, .. } => {
                write(&format!("{}{after}", written(reading.value, *digits, *decimals)), self.digits_font(size))
            }
            Readout::Text { texts, .. } => {
                let text = texts.get(reading.value as usize).or(texts.last());
                write(text.map_or("", String::as_str), self.font(size))
            }
            Readout::Gauge { width, .. } => {
                self.gauge(place, *width, (reading.value / reading.full) as f32, &element.label, &[])
            }
            Readout::Icons { item, sprite, most, .. } => {
                let item = self.project.item(item);
                let sprite = if sprite.is_empty() { item.as_ref().map_or("", |item| &item.sprite) } else { sprite };
                let least = u32::from(element.label.is_empty());
                self.icons(place, &SpriteArt::find(self.project, sprite), (reading.value as u32).max(least), *most)
            }
            Readout::Charge { width } => self.charge(place, *width),
            Readout::BossBar { width } => self.boss_bar(place, *width),
        }
    }

    fn gauge(&self, place: Place, width: f64, part: f32, caption: &str, marks: &[f32]) -> Rect {
        let bar = place.rect(self.length(width));
        self.bar(bar, part, place.colour, marks);
        let above = pos2(place.at.x, bar.top() - 3.0 * self.unit);
        let words = self.text(above, Align2([place.align, Align::Max]), caption, self.font(CAPTION), place.colour);
        if caption.is_empty() { bar } else { bar.union(words) }
    }

    fn icons(&self, place: Place, sprite: &SpriteArt, count: u32, most: u32) -> Rect {
        let (shown, number) = if count > most.min(100) { (1, format!("×{count}")) } else { (count, String::new()) };
        let font = self.font(place.element.size as f32 * 0.75);
        let width_of = |text: &str| self.galley(text, font.clone()).size().x;
        let icon = sprite.size() * (place.height / sprite.size().y);
        let step = icon.x * 1.1;
        let before = width_of(&place.element.label);
        let row = place.rect(before + step * shown as f32 + width_of(&number));
        self.text(row.left_center(), Align2::LEFT_CENTER, &place.element.label, font.clone(), place.colour);
        for index in 0..shown {
            let rect = Rect::from_min_size(row.min + vec2(before + step * index as f32, 0.0), icon);
            sprite.paint_tinted(&self.painter, rect, self.moment.world.tick, place.colour);
        }
        self.text(row.right_center(), Align2::RIGHT_CENTER, &number, font, place.colour);
        row
    }

    fn charge(&self, mut place: Place, width: f64) -> Rect {
        let player = &self.moment.world.player;
        let limit = player.charge.rules.map_or(1, |rules| rules.limit.max(1));
        let part = |points: u32| points as f32 / limit as f32;
        let costs = player.ship.iter().flat_map(|kind| &self.moment.game.ships[*kind].thresholds);
        let marks: Vec<_> = costs.map(|cost| part(*cost)).collect();
        if player.charge.points >= limit {
            place.colour = GOLD;
        }
        let caption = format!("{}{}", place.element.label, player.charge.points);
        self.gauge(place, width, part(player.charge.points), &caption, &marks)
    }

    /// The time is written above its right end. Under it come the parts, and then the card.
    fn boss_bar(&self, place: Place, width: Option<f64>) -> Rect {
        let unit = self.unit;
        let width = width.unwrap_or(f64::from(self.screen.rect.width() / unit - 2.0 * BAR_MARGIN));
        let bar = place.rect(self.length(width));
        let boss = BossBar::of(self.moment.game, self.moment.world);
        let (health, marks) = boss.as_ref().map_or((0.7, &[][..]), |boss| (boss.health, &boss.marks));
        self.gauge(place, width, health, &place.element.label, marks);
        let Some(boss) = boss else {
            // Whoever lays out the HUD has to leave room for these.
            self.time_left(bar, 30.0 * TICKS_PER_SECOND as f32);
            let name = "A card's name".to_owned();
            self.card(
                bar,
                &CardBar {
                    name,
                    bonus: Some(10_000),
                    has_bonus: true,
                    survival: false,
                    backdrop: None,
                    more: 2,
                    coming_for: None,
                },
            );
            return bar;
        };
        let step = (bar.width() / boss.parts.len().max(1) as f32).min(70.0 * unit);
        for (index, health) in boss.parts.iter().enumerate() {
            let corner = bar.left_bottom() + vec2(index as f32 * step, 6.0 * unit);
            self.bar(Rect::from_min_size(corner, vec2(step * 0.9, 3.0 * unit)), *health, GOLD, &[]);
        }
        if let Some(left) = boss.time_left {
            self.time_left(bar, left);
        }
        if let Some(card) = &boss.card {
            self.card(bar, card);
        }
        bar
    }

    fn time_left(&self, bar: Rect, ticks: f32) {
        let seconds = format!("{:.1}", ticks / TICKS_PER_SECOND as f32);
        let corner = bar.right_top() - vec2(0.0, 6.0 * self.unit);
        self.text(corner, Align2::RIGHT_BOTTOM, &seconds, self.digits_font(20.0), Color32::WHITE);
    }

    /// A dot for each card that follows, the name, and the bonus.
    fn card(&self, bar: Rect, card: &CardBar) {
        let unit = self.unit;
        let top = bar.bottom() + 14.0 * unit;
        for index in 0..card.more.min(MOST_CARD_DOTS) {
            let centre = pos2(bar.left() + (5.0 + 13.0 * index as f32) * unit, top + 7.0 * unit);
            self.painter.circle(centre, 4.0 * unit, GOLD, (unit, Color32::BLACK));
        }
        let mut corner = pos2(bar.right(), top);
        if !card.name.is_empty() {
            corner = self.text(corner, Align2::RIGHT_TOP, &card.name, self.font(18.0), Color32::WHITE).right_bottom();
        }
        let (text, colour) = match card.bonus {
            _ if !card.has_bonus => return,
            Some(points) if card.survival => (format!("Survive {points}"), GOLD),
            Some(points) => (format!("Bonus {points}"), GOLD),
            None => ("Bonus lost".to_owned(), Color32::LIGHT_GRAY),
        };
        self.text(corner, Align2::RIGHT_TOP, &text, self.font(CAPTION), colour);
    }

    /// In points.
    fn length(&self, units: f64) -> f32 {
        if units > 1.0 { units.min(4096.0) as f32 * self.unit } else { self.unit }
    }

    fn bar(&self, rect: Rect, part: f32, colour: Color32, marks: &[f32]) {
        // A gauge of 0 out of 0 is empty.
        let x_of = |part: f32| rect.left() + rect.width() * if part > 0.0 { part.min(1.0) } else { 0.0 };
        self.painter.rect_filled(rect.expand(1.5 * self.unit), 2.0 * self.unit, Color32::from_black_alpha(170));
        self.painter.rect_filled(rect.with_max_x(x_of(part)), self.unit, colour);
        for mark in marks {
            let stroke = Stroke::new(1.5 * self.unit, Color32::WHITE);
            self.painter.vline(x_of(*mark), rect.y_range().expand(2.5 * self.unit), stroke);
        }
    }
}

/// With zeros in front up to `digits`, which leaves out the sign and what follows the point.
fn written(value: f64, digits: u32, decimals: u32) -> String {
    let decimals = decimals.min(6) as usize;
    let width = digits.min(16) as usize + if decimals > 0 { decimals + 1 } else { 0 };
    let plain = format!("{:0width$.decimals$}", value.abs());
    let is_negative = value < 0.0 && plain.contains(|digit| ('1'..='9').contains(&digit));
    if is_negative { format!("-{plain}") } else { plain }
}
