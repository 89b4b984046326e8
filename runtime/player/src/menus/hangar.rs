//! Choosing a ship, and the shop.

use curtain_runtime::Setup;
use curtain_shared::model::{Rank, Ranks, Reward, Stat};
use egui::{Align2, Rect, pos2, vec2};

use super::words::{grouped, how_to_earn, ship_title, stage_title};
use super::{Go, Session};
use crate::preview::Preview;
use crate::progress::Ware;
use crate::widgets::{Canvas, Cursor, DIM, GOLD, Row, TEXT};

/// Where the column beside the preview begins.
const COLUMN: f32 = 276.0;

pub fn ships(canvas: &Canvas, session: &mut Session, start: &Setup, cursor: &mut Cursor) -> Option<Go> {
    let game = session.file.game.clone();
    let project = &game.project;
    let names = game.project.ship_names();
    canvas.heading("Ships", start.card.as_ref().map_or(stage_title(project, &start.stage), |start| &start.card));
    let rows = names.iter().map(|name| {
        let is_owned = session.has_ship(name);
        let value = match session.progress.price(project, name, Ware::Ship) {
            Some(price) if !is_owned => format!("In the shop for {}", grouped(price)),
            _ => if is_owned { "Ready" } else { "Locked" }.to_owned(),
        };
        Row::new(ship_title(project, name), Some(*name)).enabled(is_owned).value(value)
    });
    let chosen = canvas.menu(490.0..690.0, rows.chain([Row::new("Back", None)]).collect(), cursor);

    if let Some(ship) = names.get(cursor.row).or(names.last()) {
        let ranks = session.setup(start, ship).ranks.unwrap_or_default();
        show_ship(canvas, session, ship, ranks);
        for (place, stat) in Stat::ALL.into_iter().enumerate() {
            let y = 410.0 + 26.0 * (place % 3) as f32;
            let x = if place < 3 { 56.0 } else { 300.0 };
            canvas.text(pos2(x, y), Align2::LEFT_CENTER, stat.name(), 15.0, DIM);
            let gauge = Rect::from_min_size(pos2(x + 92.0, y - 5.0), vec2(100.0, 10.0));
            canvas.pips(gauge, ranks[stat] as usize + 1, Rank::ALL.len());
            canvas.text(pos2(x + 206.0, y), Align2::CENTER_CENTER, ranks[stat].letter(), 16.0, GOLD);
        }
    }
    let Some(ship) = chosen? else { return Some(Go::Back) };
    session.progress.change(|progress| ship.clone_into(&mut progress.ship));
    Some(Go::Play(session.setup(start, ship).into()))
}

enum Choice {
    Show(usize),
    Buy(Ware),
    Leave,
}

pub fn shop(canvas: &Canvas, session: &mut Session, shown: &mut usize, cursor: &mut Cursor) -> Option<Go> {
    let game = session.file.game.clone();
    let project = &game.project;
    let names = game.project.ship_names();
    let progress = &session.progress;
    let Some(&ship) = names.get(*shown).or(names.first()) else { return Some(Go::Back) };
    canvas.heading("Shop", "");
    canvas.centred(101.0, &format!("Money {}", grouped(progress.money)), 19.0, GOLD);

    let turned = |by: usize| Choice::Show((*shown + by) % names.len());
    let mut rows =
        vec![Row::new("Ship", turned(1)).value(ship_title(project, ship)).steps(turned(names.len() - 1), turned(1))];
    let offer = |label: &str, ware: Ware| {
        let price = progress.price(project, ship, ware);
        (
            Row::new(label, Choice::Buy(ware)).enabled(price.is_some_and(|price| price <= progress.money)),
            price.map(grouped),
        )
    };
    if progress.has_ship(project, ship) {
        let ranks = progress.ranks(project, ship);
        rows.extend(Stat::ALL.map(|stat| {
            let (row, price) = offer(stat.name(), Ware::Upgrade(stat));
            let value = ranks[stat].next().zip(price).map(|(rank, price)| format!("{} for {price}", rank.letter()));
            row.pips(ranks[stat] as usize + 1, Rank::ALL.len()).value(value.unwrap_or_else(|| "Highest".to_owned()))
        }));
    } else {
        let (row, price) = offer("Buy", Ware::Ship);
        rows.push(row.value(price.unwrap_or_else(|| "Not for sale".to_owned())));
    }
    rows.push(Row::new("Back", Choice::Leave));
    let choice = canvas.menu(406.0..690.0, rows, cursor);

    show_ship(canvas, session, ship, session.progress.ranks(project, ship));
    match choice? {
        Choice::Show(place) => *shown = place,
        Choice::Buy(ware) => session.progress.change(|progress| progress.buy(project, ship, ware)),
        Choice::Leave => return Some(Go::Back),
    }
    Some(Go::Stay)
}

/// The ship firing at these ranks, with its description beside it.
fn show_ship(canvas: &Canvas, session: &mut Session, ship: &str, ranks: Ranks) {
    let game = &session.file.game;
    let range = Rect::from_min_size(pos2(56.0, 130.0), vec2(200.0, 250.0));
    let preview = session.preview.get_or_insert_with(|| Preview::new(game));
    preview.show(canvas.ui, canvas.place(range), game, ship, ranks);
    canvas.frame(range);
    canvas.text(pos2(COLUMN, 128.0), Align2::LEFT_TOP, ship_title(&game.project, ship), 26.0, GOLD);
    let column = |top: f32, bottom: f32| Rect::from_x_y_ranges(COLUMN..=524.0, top..=bottom);
    canvas.paragraph(column(168.0, 335.0), &game.project.ships[ship].description, TEXT);
    if !session.has_ship(ship) {
        let hint = how_to_earn(&game.project, &Reward::UnlockShip(ship.to_owned()));
        canvas.paragraph(
            column(342.0, 398.0),
            &hint.map(|hint| format!("{hint} to earn it.")).unwrap_or_default(),
            GOLD,
        );
    }
}
