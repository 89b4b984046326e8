//! A form in two columns, where there is room for them.

use curtain_shared::reflect::Group;
use egui::{Rangef, Rect, Ui};

use super::{Form, scoped};

const NARROWEST_COLUMN: f32 = 290.0;
const GAP: f32 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Column {
    First,
    /// What a state fires, and the parameters of a class or a generator. These make a form long.
    Second,
}

impl Column {
    pub fn holds(self, group: Group) -> bool {
        let column = match group {
            Group::Firing | Group::Values | Group::Declarations => Self::Second,
            _ => Self::First,
        };
        group.is_in_form() && column == self
    }
}

impl Form<'_> {
    /// Has each column drawn: side by side, or in a narrow panel, one below the other.
    pub fn in_columns(&mut self, ui: &mut Ui, mut draw: impl FnMut(&mut Self, &mut Ui, Column)) {
        let columns = [Column::First, Column::Second];
        if ui.available_width() < 2.0 * NARROWEST_COLUMN + GAP {
            for column in columns {
                scoped(ui, column, |ui| draw(self, ui, column));
            }
            return;
        }
        let room = ui.available_rect_before_wrap();
        let halves = [room.with_max_x(room.center().x - GAP / 2.0), room.with_min_x(room.center().x + GAP / 2.0)];
        let mut taken = room.with_max_y(room.top());
        for (column, half) in columns.into_iter().zip(halves) {
            let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(half).scope_id(ui.scope_id().with(column)));
            // Rows line their editors up by what shows of the panel.
            ui.shrink_clip_rect(Rect::from_x_y_ranges(half.x_range().expand(GAP / 2.0), Rangef::EVERYTHING));
            draw(self, &mut ui, column);
            taken.max.y = taken.max.y.max(ui.min_rect().bottom());
        }
        ui.advance_cursor_after_rect(taken);
    }
}
