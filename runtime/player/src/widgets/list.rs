//! A menu's rows, with one of them chosen.

use std::ops::Range;

use egui::{Align2, Rect, Response, Vec2, pos2, vec2};

use super::{CANVAS, Canvas, DIM, EMBER, GOLD, TEXT};

/// One row. Choosing it gives a `T`.
pub struct Row<T> {
    label: String,
    choice: T,
    enabled: bool,
    /// It belongs to the row above.
    is_indented: bool,
    /// Shown on the right.
    value: String,
    /// A gauge: the cells that are lit, and all of them.
    pips: Option<(usize, usize)>,
    /// What left and right give.
    steps: Option<[T; 2]>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub row: usize,
    /// The first row that shows, in a list that is too long for its place.
    first: usize,
    /// What a finger has dragged the list by, short of a whole row.
    dragged: f32,
}

pub const ROW_HEIGHT: f32 = 40.0;
const LEFT: f32 = 72.0;
const RIGHT: f32 = CANVAS.x - LEFT;
/// Where the value of a row with steps is centred.
const DIAL: f32 = RIGHT - 90.0;

impl Cursor {
    pub fn at(row: usize) -> Self {
        Self { row, ..Self::default() }
    }

    /// Scrolls by some rows, and takes its own along where that would go out of view.
    fn drag(&mut self, by: f32, rows: usize, shown: usize) {
        self.dragged += by;
        self.first = self.first.saturating_add_signed(self.dragged as isize).min(rows - shown);
        self.dragged = self.dragged.fract();
        self.row = self.row.clamp(self.first, self.first + shown.saturating_sub(1));
    }

    /// Goes down, around the ends of a list of which `shown` rows fit, and scrolls to keep its row in view.
    fn move_by(&mut self, down: i32, rows: usize, shown: usize) {
        let current = self.row.min(rows - 1) as i32;
        self.row = (current + down).rem_euclid(rows as i32) as usize;
        let least_first = (self.row + 1).saturating_sub(shown);
        self.first = self.first.max(least_first).min(self.row).min(rows - shown);
    }
}

impl<T> Row<T> {
    pub fn new(label: impl Into<String>, choice: T) -> Self {
        Self {
            label: label.into(),
            choice,
            enabled: true,
            is_indented: false,
            value: String::new(),
            pips: None,
            steps: None,
        }
    }

    /// A row that is not enabled can be looked at, but not chosen.
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    pub fn indented(self) -> Self {
        Self { is_indented: true, ..self }
    }

    pub fn value(self, value: impl Into<String>) -> Self {
        Self { value: value.into(), ..self }
    }

    pub fn pips(self, lit: usize, count: usize) -> Self {
        Self { pips: Some((lit, count)), ..self }
    }

    pub fn steps(self, left: T, right: T) -> Self {
        Self { steps: Some([left, right]), ..self }
    }

    fn is_plain(&self) -> bool {
        self.value.is_empty() && self.pips.is_none()
    }
}

impl Canvas<'_> {
    /// Shows rows between two heights, and returns what the player chose.
    pub fn menu<T>(&self, heights: Range<f32>, rows: Vec<Row<T>>, cursor: &mut Cursor) -> Option<T> {
        let room = (((heights.end - heights.start) / ROW_HEIGHT) as usize).min(rows.len());
        if rows.is_empty() {
            return None;
        }
        cursor.move_by(self.navigation.down, rows.len(), room);
        if let Some(moved) = self.ui.input(|input| input.any_touches().then(|| input.pointer.delta().y)) {
            cursor.drag(-moved / (ROW_HEIGHT * self.scale()), rows.len(), room);
        }
        for (has_more, y, way) in [
            (cursor.first > 0, heights.start - 5.0, Vec2::UP),
            (cursor.first + room < rows.len(), heights.end + 5.0, Vec2::DOWN),
        ] {
            if has_more {
                self.arrow(pos2(CANVAS.x / 2.0, y), way, DIM);
            }
        }

        let is_centred = rows.iter().all(Row::is_plain);
        let mouse_moved = self.ui.input(|input| input.pointer.delta() != Vec2::ZERO);
        let mut chosen = None;
        let mut pointed = None;
        for (place, (index, row)) in rows.into_iter().enumerate().skip(cursor.first).take(room).enumerate() {
            let top = heights.start + place as f32 * ROW_HEIGHT;
            let rect = Rect::from_x_y_ranges(24.0..=CANVAS.x - 24.0, top..=top + ROW_HEIGHT);
            let response = self.button(self.place(rect), index, &row.label, row.enabled);
            if response.clicked() || response.hovered() && mouse_moved {
                pointed = Some(index);
            }
            self.paint_row(&row, rect, index == cursor.row, is_centred);
            chosen = chosen.or(self.choice_of(row, &response, index == cursor.row));
        }
        cursor.row = pointed.unwrap_or(cursor.row);
        chosen
    }

    fn choice_of<T>(&self, row: Row<T>, response: &Response, is_current: bool) -> Option<T> {
        let dial = self.place(Rect::from_x_y_ranges(DIAL - 100.0..=DIAL, 0.0..=CANVAS.y));
        let clicked_left = response.interact_pointer_pos().is_some_and(|at| dial.contains(at));
        let step = match (response.clicked(), clicked_left) {
            (true, true) => -1,
            (true, false) => 1,
            _ if is_current => self.navigation.right,
            _ => 0,
        };
        match row.steps {
            Some([left, _]) if step < 0 => Some(left),
            Some([_, right]) if step > 0 => Some(right),
            _ => (row.enabled && (response.clicked() || is_current && self.navigation.confirm)).then_some(row.choice),
        }
    }

    fn paint_row<T>(&self, row: &Row<T>, rect: Rect, is_current: bool, is_centred: bool) {
        let y = rect.center().y;
        if is_current {
            self.glow(rect.shrink2(vec2(0.0, 2.0)), EMBER.gamma_multiply(if row.enabled { 0.55 } else { 0.22 }));
            for edge in [rect.top() + 2.0, rect.bottom() - 3.0] {
                self.glow(Rect::from_x_y_ranges(rect.x_range(), edge..=edge + 1.0), GOLD);
            }
        }
        let colour = match (row.enabled, is_current) {
            (false, _) => DIM.gamma_multiply(0.75),
            (true, true) => GOLD,
            (true, false) => TEXT,
        };
        let value = self.line(&row.value, 17.0, 0.3, if row.steps.is_some() { 140.0 } else { 310.0 });
        let (size, margin) = if row.is_indented { (18.0, LEFT + 26.0) } else { (21.0, LEFT) };
        let label = self.line(&row.label, size, 1.0, RIGHT - margin - value.size().x / self.scale() - 12.0);
        let left = if is_centred { (CANVAS.x - label.size().x / self.scale()) / 2.0 } else { margin };
        self.print(pos2(left, y), Align2::LEFT_CENTER, label, colour);
        if is_current {
            self.arrow(pos2(left - 18.0, y), Vec2::RIGHT, colour);
        }
        if row.steps.is_some() {
            self.arrow(pos2(DIAL - 85.0, y), Vec2::LEFT, colour);
            self.arrow(pos2(DIAL + 85.0, y), Vec2::RIGHT, colour);
            self.print(pos2(DIAL, y), Align2::CENTER_CENTER, value, colour);
        } else {
            self.print(pos2(RIGHT, y), Align2::RIGHT_CENTER, value, colour);
        }
        if let Some((lit, count)) = row.pips {
            let (x, width) = if row.steps.is_some() { (DIAL + 1.0, 140.0) } else { (CANVAS.x / 2.0, 110.0) };
            self.pips(Rect::from_center_size(pos2(x, y), vec2(width, 12.0)), lit, count);
        }
    }
}
