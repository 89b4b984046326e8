//! The list of a boss's cards, and cards on the timeline and the bench.

use curtain::context::{BottomTab, Command, Piece, View};
use curtain_runtime::CardStart;
use curtain_shared::model::Card;
use curtain_shared::text::from_ron;
use curtain_tests::driver::Driver;
use curtain_tests::painted;
use curtain_view::art::SpriteArt;
use curtain_view::scene::{Moment, Scene};
use egui_kittest::kittest::Queryable;

use super::project_with;

/// On the Cards tab of a new class "wasp", which is the stage's only enemy.
fn on_cards() -> Driver {
    let mut project = project_with(r#"(id: "boss", at: (9, 28), kind: Generator(class: "wasp", sync: true))"#);
    project.classes.insert("wasp".to_owned(), curtain::edits::making::new_class().into());
    project.sort_by_name();
    let mut driver = Driver::on(&project);
    driver.command("Go to class wasp");
    driver.click_button("Cards");
    driver
}

fn card<'a>(driver: &'a Driver, name: &str) -> &'a Card {
    driver.project().classes["wasp"].states[name].card.as_ref().unwrap()
}

/// The cards as the pilot's run meets them.
fn played(driver: &mut Driver) -> Vec<String> {
    driver.settle();
    let forecast = driver.editor().playtest.runner.forecast().unwrap();
    forecast.timeline.cards.iter().map(|span| forecast.game.card_name(span.card).to_owned()).collect()
}

#[test]
fn a_boss_of_five_cards_is_a_list_to_fill_in() {
    let mut driver = on_cards();
    driver.undoable(|d| d.click("Add card"), |d| assert_eq!(d.project().classes["wasp"].values["boss"], true.into()));
    (0..4).for_each(|_| driver.click("Add card"));
    driver.undoable(|d| d.set("Name of card 1", "Hornet's Nest"), |d| assert!(card(d, "Hornet's Nest").named));
    driver.undoable(|d| d.set("Health of card 2", "40"), |d| assert_eq!(card(d, "Card 2").hp, 40.into()));
    driver.undoable(|d| d.set("Time limit of card 3", "200"), |d| assert_eq!(card(d, "Card 3").time, 200.into()));
    driver.undoable(|d| d.click("Survival of card 3"), |d| assert!(card(d, "Card 3").survival));
    driver.undoable(|d| d.set("Bonus of card 4", "500"), |d| assert_eq!(card(d, "Card 4").bonus, 500.into()));
    driver.undoable(|d| d.click("Play card 2 earlier"), |_| {});
    driver.click("Delete card 5");
    driver.undoable(|d| d.click_button("Delete"), |d| assert!(!d.shows("Name of card 5")));

    driver.click("Gallery of patterns");
    driver.settle();
    driver.undoable(
        |d| d.drag(d.rect("Pattern ambush").center(), d.rect("Name of card 4").center()),
        |d| assert_eq!(d.project().classes["wasp"].states["Card 4"].patterns[0].pattern, "ambush"),
    );
    assert_eq!(played(&mut driver), ["Card 2", "Hornet's Nest", "Card 3", "Card 4"]);
    assert!(driver.shows("No problems"));
}

#[test]
fn the_bench_begins_at_a_card_and_lets_go_of_one_that_is_gone() {
    let mut project = project_with(r#"(id: "boss", at: (9, 2), kind: Generator(class: "wasp", sync: true))"#);
    let class = r#"Class(values: {"sprite": "gunner", "boss": true}, states: {"Buzz": (card: (hp: 5)), "Sting": (card: (hp: 5))})"#;
    project.classes.insert("wasp".to_owned(), from_ron("wasp", class).unwrap());
    project.sort_by_name();
    let mut driver = Driver::on(&project);
    driver.click("Tester's bench");
    driver.click("Begin at");
    driver.click_button("Sting");
    assert_eq!(driver.editor().playtest.bench.card, Some(CardStart { event: "boss".into(), card: "Sting".into() }));
    assert_eq!(played(&mut driver), ["Sting"]);

    driver.key(egui::Key::Escape);
    driver.command("Go to class wasp");
    driver.click_button("Cards");
    driver.set("Name of card 2", "Stab");
    assert_eq!(played(&mut driver), ["Buzz", "Stab"]);
}

#[test]
fn the_playtest_shows_a_cards_backdrop_name_bonus_dialogue_and_verdict() {
    let mut project = project_with(r#"(id: "boss", at: (9, 28), kind: Generator(class: "wasp", sync: true))"#);
    let class = r#"Class(values: {"sprite": "gunner", "boss": true}, states: {"Long Wait": (
        card: (time: 300, bonus: 700, survival: true, backdrop: "backdrop_tide"),
        enter: [Say(pages: [(text: "Hold still.")], page_time: 100)]), "Sting": (card: ())})"#;
    project.classes.insert("wasp".to_owned(), from_ron("wasp", class).unwrap());
    project.sort_by_name();
    let mut driver = Driver::on(&project);
    let began = driver.editor().playtest.runner.forecast().unwrap().timeline.cards[0].ticks.start;
    let backdrop = SpriteArt::find(&project, "backdrop_tide").image;
    // The tiles of the backdrop, and which of the texts show.
    let mut seen_after = |ticks: u32| {
        driver.editor_mut().playtest.seek(began + ticks);
        driver.settle();
        let (game, world) = driver.editor().playtest.moment().unwrap();
        let scene = Scene::of_world(&Moment::still(game, world));
        let tiles = scene.batches().filter(|(image, _)| image.id == backdrop.id).map(|(_, quads)| quads.len());
        let texts = ["4.0", "Survive 700", "Hold still.", "Captured  +700"];
        (tiles.sum::<usize>(), texts.map(|text| painted::find(driver.harness.output(), text).is_some()))
    };
    // Centred tiles of 96 px cover 576×720 in 7 columns and 9 rows.
    assert_eq!(seen_after(60), (63, [true, true, true, false]));
    assert_eq!(seen_after(120), (63, [false, true, false, false]));
    assert_eq!(seen_after(310), (0, [false, false, false, true]));
}

#[test]
fn the_first_card_takes_the_place_of_flying_in_and_of_the_classs_health() {
    let mut driver = on_cards();
    driver.click("Add card");
    let wasp = &driver.project().classes["wasp"];
    assert_eq!(wasp.states.keys().collect::<Vec<_>>(), ["Card 1"]);
    assert!(!wasp.values.contains_key("hp"));

    let mut project = driver.project().clone();
    project.classes["wasp"].values.insert("hp".to_owned(), 50.into());
    let mut driver = Driver::on(&project);
    driver.command("Go to class wasp");
    assert!(driver.shows("Health (unused)"));
}

#[test]
fn a_pattern_that_ends_is_used_again_and_again() {
    let mut project = on_cards().project().clone();
    project.patterns.insert("once".to_owned(), from_ron("once", "Pattern(steps: [Fire(), Vanish])").unwrap());
    project
        .patterns
        .insert("ever".to_owned(), from_ron("ever", r#"Pattern(steps: [Call(pattern: "spiral")])"#).unwrap());
    project.sort_by_name();
    let mut driver = Driver::on(&project);
    driver.command("Go to class wasp");
    driver.click("Gallery of patterns");
    driver.settle();
    driver.click("Use once");
    driver.click("Use ever");
    let used = &driver.project().classes["wasp"].states["arrive"].patterns;
    assert_eq!([used[0].again.clone(), used[1].again.clone()], [Some(60.into()), None]);
    assert!(used[0].still && !used[1].still, "Vanish would remove the enemy");
}

#[test]
fn a_new_boss_opens_on_its_cards_whatever_tab_was_open() {
    let mut driver = on_cards();
    driver.click_button("Parts");
    driver.command("New class");
    driver.click("A boss with cards");
    driver.click("Create");
    assert!(driver.shows("Name of card 1"));
}

#[test]
fn a_number_of_a_card_is_swept_on_that_card_alone_and_its_time_reads_in_seconds() {
    let mut driver = on_cards();
    (0..2).for_each(|_| driver.click("Add card"));
    driver.set("Time limit of card 2", "600");
    assert_eq!(driver.harness.get_by_label("Time limit of card 2").value().as_deref(), Some("600 ticks, 10 s"));
    driver.settle();
    driver.right_click("Health of card 2");
    driver.click("Sweep this number");
    driver.settle();
    assert!(driver.shows("Bots play the card Card 2"));
    assert!(driver.editor().playtest.bench.card.is_none());
    assert!(driver.editor().lab.sweeper.as_ref().unwrap().plan.target.flawless);
}

#[test]
fn a_tab_about_the_stage_leaves_the_class_and_a_card_on_the_timeline_leads_back() {
    let mut driver = on_cards();
    (0..2).for_each(|_| driver.click("Add card"));
    driver.editor_mut().send(Command::Show(BottomTab::Timeline));
    driver.settle();
    let forecast = driver.editor().playtest.runner.forecast().unwrap();
    let first = &forecast.timeline.cards[0].ticks;
    let along = first.start.midpoint(first.end) as f32 / forecast.end.tick as f32;
    let lanes = driver.rect("Timeline lanes");
    // The lane of events is the one above the bots'.
    let y = driver.rect("Bots of the difficulty lane").top() - 12.0;
    driver.double_click_at(egui::pos2(lanes.left() + along * lanes.width(), y));
    let workspace = &driver.editor().workspace;
    assert_eq!((&workspace.view, &workspace.piece), (&View::Class("wasp".into()), &Piece::State("Card 1".into())));
}
