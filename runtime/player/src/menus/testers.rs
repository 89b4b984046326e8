//! The menus of an export for testers: the bench, and writing a note.

use curtain_runtime::Switch;
use curtain_runtime::trace::clock;
use curtain_shared::model::{Rank, Stat};
use egui::{Key, Rect, TextEdit, pos2};

use super::words::ship_title;
use super::{Go, Menu, Session};
use crate::play::Play;
use crate::widgets::{Canvas, Cursor, DIM, GOLD, Navigation, Row};

/// No control has it unless a player has chosen so.
pub const NOTE_KEY: Key = Key::F2;
const LONGEST_NOTE: usize = 500;
const FIELD: Rect = Rect::from_min_max(pos2(48.0, 470.0), pos2(528.0, 506.0));

pub fn bench(canvas: &Canvas, session: &Session, play: &Play, cursor: &mut Cursor) -> Option<Go> {
    let game = play.run.game();
    let player = &play.run.head().player;
    canvas.heading("Tester's bench", "A run with any of these changed is marked as such");
    let dial = |label: &str, [less, more]: [Switch; 2]| {
        Row::new(label, Go::Throw(more)).steps(Go::Throw(less), Go::Throw(more))
    };
    let invincible = dial("Invincible", [Switch::Invincible(!player.invincible); 2]);
    let mut rows = vec![invincible.value(if player.invincible { "On" } else { "Off" })];
    if let Some(ship) = player.ship {
        let count = game.ships.len();
        let neighbours = [count - 1, 1].map(|by| Switch::Ship(((ship.index() + by) % count) as u32));
        rows.push(dial("Ship", neighbours).value(ship_title(&game.project, &game.ships[ship].name)));
    }
    for stat in Stat::ALL {
        let level = player.ranks[stat] as usize;
        let neighbours = [level.saturating_sub(1), level + 1].map(|level| {
            let mut ranks = player.ranks;
            ranks[stat] = Rank::ALL[level.min(Rank::ALL.len() - 1)];
            Switch::Ranks(ranks)
        });
        rows.push(dial(stat.name(), neighbours).pips(level + 1, Rank::ALL.len()));
    }
    rows.extend([Row::new("Go to any stage or card", Go::Practise), Row::new("Back", Go::Back)]);
    canvas.paragraph(Rect::from_min_max(pos2(56.0, 590.0), pos2(520.0, 700.0)), &session.kept_runs.whereabouts(), DIM);
    canvas.menu(170.0..570.0, rows, cursor)
}

pub fn note_row(session: &Session, play: &Play) -> Option<Row<Go>> {
    session.is_testers(play).then(|| Row::new("Write a note (F2)", Go::To(Menu::Note(String::new()))))
}

/// The playfield stays in sight above it, as that is what the note is about.
pub fn note(canvas: &Canvas, play: &Play, text: &mut String, cursor: &mut Cursor) -> Option<Go> {
    let ui = canvas.ui;
    canvas.shade_below(330.0);
    canvas.centred(440.0, &format!("A note at {}", clock(play.run.end())), 22.0, GOLD);
    curtain_view::clipboard::take_shortcuts(ui.ctx());
    let place = canvas.place(FIELD);
    let field = TextEdit::singleline(text)
        .hint_text("What is wrong, or right, just here?")
        .char_limit(LONGEST_NOTE)
        .font(egui::FontId::proportional(place.height() * 0.48))
        .align(egui::Align2::LEFT_CENTER);
    let mut own = egui::Ui::new(ui.ctx().clone(), ui.scope_id().with("note"), egui::UiBuilder::new().max_rect(place));
    own.place(place, field).accessible_name("Note").request_focus();
    canvas.frame(FIELD);

    // Keys type here, so only the mouse and a gamepad work the rows.
    let navigation = if canvas.navigation.button.is_some() { canvas.navigation.clone() } else { Navigation::default() };
    let is_dropped = navigation.back || ui.input(|input| input.key_pressed(Key::Escape));
    let rows = vec![Row::new("Pin it (Enter)", true), Row::new("Cancel (Escape)", false)];
    let chosen = Canvas::new(ui, navigation).in_font_of(&play.run.game().project).menu(530.0..620.0, rows, cursor);
    let is_pinned = chosen == Some(true) || ui.input(|input| input.key_pressed(Key::Enter));
    if is_pinned && !text.trim().is_empty() {
        return Some(Go::Pin(text.trim().to_owned()));
    }
    (is_pinned || is_dropped || chosen.is_some()).then_some(Go::Back)
}
