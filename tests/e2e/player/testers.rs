//! An export for testers.

use curtain_runtime::journal::{IncidentKind, Journal};
use curtain_runtime::replay::Replay;

use super::*;

fn for_testers() -> Shelf {
    let shelf = Shelf::new();
    assert_eq!(shelf.0.run("export @game --testers -o @game.pack.ron").status, 0);
    shelf
}

/// Of the runs in a folder, in the order in which they were played.
fn journals(folder: &std::path::Path) -> Vec<Journal> {
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files.iter().map(|file| Replay::read("run", &fs::read(file).unwrap()).unwrap().journal.unwrap()).collect()
}

fn kinds(journal: &Journal) -> Vec<IncidentKind> {
    journal.incidents.iter().map(|incident| incident.kind.clone()).collect()
}

#[test]
fn every_run_is_kept_however_it_ends_and_a_note_as_soon_as_it_is_pinned() {
    let shelf = for_testers();
    let mut window = shelf.open("/game.pack.ron");
    window.click(&["Start", "Hard", "Dawn", "Arrow"]);
    window.press(&[Key::Escape]);
    window.click(&["Retry"]);
    window.until(|window| window.shows("Continue"));
    window.click(&["Continue", "Dusk", "Arrow"]);
    window.until(|window| window.world().player.has_control());
    window.press(&[Key::F2]);
    let tick = window.world().tick;
    // In other menus, these keys confirm and go back.
    window.press(&[Key::Z, Key::X]);
    window.0.event(Event::Text("zx \"dull\"".into()));
    window.press(&[Key::Enter]);
    let note = IncidentKind::Note("zx \"dull\"".into());
    assert_eq!(journals(&shelf.path("runs"))[2].incidents[0].tick, tick);
    window.until(|window| window.world().tick > tick + 10);
    window.player().close().unwrap();

    let kept = journals(&shelf.path("runs"));
    assert_eq!(
        kept.iter().map(kinds).collect::<Vec<_>>(),
        [vec![IncidentKind::Quit], vec![], vec![note, IncidentKind::Quit]]
    );
    assert!(kept[1].won && kept.iter().all(|journal| !journal.switches));
}

#[test]
fn the_bench_changes_the_run_and_marks_it_and_opens_every_stage_and_ship() {
    let shelf = for_testers();
    let mut window = shelf.open("/game.pack.ron");
    window.click(&["Start", "Hard", "Dawn", "Arrow"]);
    window.press(&[Key::Escape]);
    window.click(&["Tester's bench"]);
    window.press(&[Key::Enter, Key::ArrowDown, Key::ArrowRight, Key::ArrowDown, Key::ArrowRight]);
    let player = &window.world().player;
    assert_eq!((player.invincible, player.ship.map(ShipId::index), player.ranks.speed), (true, Some(1), Rank::C));
    window.click(&["Go to any stage or card", "Dusk", "medal"]);
    assert_eq!((window.world().stage.index(), window.world().player.ship.map(ShipId::index)), (1, Some(2)));
    assert!(journals(&shelf.path("runs"))[0].switches);
}

#[test]
fn runs_that_cannot_go_beside_the_game_go_with_the_saves() {
    let shelf = for_testers();
    fs::write(shelf.path("runs"), "a file in the folder's way").unwrap();
    shelf.open("/game.pack.ron").win_first_stage();
    assert!(journals(&shelf.saves().0.join("runs"))[0].won);
}

#[test]
fn an_ordinary_export_has_no_bench_and_keeps_no_run() {
    let shelf = Shelf::new();
    shelf.export();
    let mut window = shelf.open("/game.pack.ron");
    window.click(&["Start", "Hard", "Dawn", "Arrow"]);
    window.press(&[Key::F2, Key::Escape]);
    assert!(window.shows("Resume") && !window.shows("bench"));
    window.player().close().unwrap();
    assert!(!shelf.path("runs").exists());
}
