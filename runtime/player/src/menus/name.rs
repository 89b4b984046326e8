//! Signing a run: by typing, or by picking letters with a gamepad or the mouse.

use egui::{Align2, Event, Key, Rect, pos2, vec2};

use super::words::grouped;
use super::{Go, Menu, Session};
use crate::widgets::{Canvas, DIM, EMBER, GOLD, Navigation, TEXT};

pub struct Signature {
    /// The number of the run's replay.
    replay: u64,
    name: String,
    /// The name is still the last run's, which the first letter replaces.
    is_suggested: bool,
    row: usize,
    column: usize,
}

#[derive(Clone, Copy)]
enum Cell {
    Letter(char),
    Erase,
    Done,
}

const LETTERS: [&str; 4] = ["ABCDEFGHIJ", "KLMNOPQRST", "UVWXYZ.-!?", "0123456789"];
const LONGEST: usize = 12;
const GRID: Rect = Rect { min: pos2(58.0, 330.0), max: pos2(518.0, 580.0) };

impl Signature {
    pub fn new(replay: u64, last_name: &str) -> Self {
        let mut signature = Self { replay, name: last_name.to_owned(), is_suggested: true, row: 0, column: 0 };
        signature.move_to_done();
        signature
    }

    fn move_to_done(&mut self) {
        self.row = LETTERS.len();
        self.column = 1;
    }

    fn steer(&mut self, navigation: &Navigation, rows: &[Vec<Cell>]) {
        let around = |place: usize, by: i32, count: usize| (place as i32 + by).rem_euclid(count as i32) as usize;
        let row = around(self.row, navigation.down, rows.len());
        let column = self.column * rows[row].len() / rows[self.row].len();
        self.column = around(column, navigation.right, rows[row].len());
        self.row = row;
    }

    /// Says whether the name is finished.
    fn press(&mut self, cell: Cell) -> bool {
        match cell {
            Cell::Letter(letter) if self.is_suggested => self.name = letter.to_string(),
            Cell::Letter(letter) if self.name.chars().count() < LONGEST => self.name.push(letter),
            Cell::Letter(_) => {}
            Cell::Erase => _ = self.name.pop(),
            Cell::Done => return true,
        }
        self.is_suggested = false;
        false
    }
}

pub fn sign(canvas: &Canvas, session: &mut Session, signature: &mut Signature) -> Option<Go> {
    let mut rows: Vec<Vec<_>> = LETTERS.iter().map(|row| row.chars().map(Cell::Letter).collect()).collect();
    rows.push(vec![Cell::Erase, Cell::Done]);
    let mut pressed = typed(canvas);
    // A key that types is not also a control, though Z confirms in other menus.
    if pressed.is_empty() {
        signature.steer(&canvas.navigation, &rows);
        pressed.extend(canvas.navigation.confirm.then_some(rows[signature.row][signature.column]));
        pressed.extend(canvas.navigation.back.then_some(Cell::Erase));
    } else {
        signature.move_to_done();
    }

    canvas.heading("Your name", "Type it and press Enter, or pick its letters");
    let entered = session.records.table(session.difficulty()).zip(1..).find(|(run, _)| run.replay == signature.replay);
    if let Some((run, place)) = entered {
        canvas.centred(165.0, &format!("Place {place} · {}", grouped(run.score)), 24.0, GOLD);
    }
    canvas.centred(245.0, &signature.name, 40.0, if signature.is_suggested { DIM } else { TEXT });
    canvas.glow(Rect::from_center_size(pos2(GRID.center().x, 278.0), vec2(380.0, 1.5)), GOLD);
    pressed.extend(show_grid(canvas, signature, &rows));

    let has_changed = !pressed.is_empty();
    if pressed.into_iter().any(|cell| signature.press(cell)) {
        session.records.change(|records| records.sign(signature.replay, signature.name.trim()));
        return Some(Go::Leave(Some(Menu::Table)));
    }
    has_changed.then_some(Go::Stay)
}

fn typed(canvas: &Canvas) -> Vec<Cell> {
    let mut cells = Vec::new();
    for event in canvas.ui.input(|input| input.events.clone()) {
        match event {
            Event::Text(text) => cells.extend(text.chars().map(Cell::Letter)),
            Event::Key { key: Key::Backspace, pressed: true, .. } => cells.push(Cell::Erase),
            _ => {}
        }
    }
    cells
}

/// Returns the cell that was clicked.
fn show_grid(canvas: &Canvas, signature: &mut Signature, rows: &[Vec<Cell>]) -> Option<Cell> {
    let mut clicked = None;
    for (row, cells) in rows.iter().enumerate() {
        let size = GRID.size() / vec2(cells.len() as f32, rows.len() as f32);
        for (column, cell) in cells.iter().enumerate() {
            let rect = Rect::from_min_size(GRID.min + size * vec2(column as f32, row as f32), size).shrink(3.0);
            let label = match cell {
                Cell::Letter(letter) => letter.to_string(),
                Cell::Erase => "Erase".to_owned(),
                Cell::Done => "Done".to_owned(),
            };
            if canvas.button(canvas.place(rect), row * LETTERS[0].len() + column, &label, true).clicked() {
                clicked = Some(*cell);
                signature.row = row;
                signature.column = column;
            }
            let is_current = signature.row == row && signature.column == column;
            if is_current {
                canvas.glow(rect, EMBER.gamma_multiply(0.55));
                canvas.frame(rect);
            }
            canvas.text(rect.center(), Align2::CENTER_CENTER, &label, 22.0, if is_current { GOLD } else { TEXT });
        }
    }
    clicked
}
