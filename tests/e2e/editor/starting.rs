//! The first screen, and what a new project starts from.

use curtain::document::Document;
use curtain::samples::Template;
use curtain_runtime::pilot::{Bot, Skill, fly};
use curtain_runtime::world::Outcome;
use curtain_runtime::{Game, Progress, Setup, TICKS_PER_SECOND, World, lint};
use curtain_shared::check::check;
use curtain_shared::model::Orientation;
use curtain_tests::driver::Driver;

use super::{editor_with, selected};

#[test]
fn the_sample_opens_on_a_fight_with_its_wave_selected() {
    let mut driver = Driver::open(Document::sample(), tempfile::tempdir().unwrap(), egui::vec2(1440.0, 860.0), false);
    driver.settle();
    let (_, world) = driver.editor().playtest.moment().unwrap();
    assert!(world.player.has_control() && world.enemies().count() > 0 && world.enemy_bullets.len() > 30);
    assert!(selected(&driver).generator().is_some() && !driver.editor().document.is_dirty());
}

#[test]
fn each_template_has_no_problems_and_is_won_in_about_a_minute() {
    for template in Template::ALL {
        let game = Game::compile(&template.project("Test"));
        let mut problems = check(&game.project);
        problems.extend(lint::lint(&game));
        problems.extend(lint::lint_by_playing(&game, &Progress::default()));
        assert_eq!(problems, [], "{template:?}");

        let mut world = World::new(&game, &Setup::default()).unwrap();
        fly(&game, &mut world, &mut Bot::new(Skill::Expert), 120 * TICKS_PER_SECOND, |_, _| {});
        assert_eq!(world.results.outcome, Outcome::Won, "{template:?}");
        assert!(world.tick > 45 * TICKS_PER_SECOND, "{template:?} takes {} ticks", world.tick);
    }
}

#[test]
fn a_new_project_starts_from_the_chosen_template() {
    let mut driver = editor_with("");
    let folder = driver.folder().with_file_name("cave");
    driver.command("New project");
    driver.click("Side-scroller");
    driver.set("Path", &folder.to_string_lossy());
    driver.settle();
    assert_eq!((driver.project().settings.title.as_str(), driver.stage().scrolls), ("cave", Orientation::Right));
    assert!(driver.editor().analysis.problems.is_empty());
    assert!(driver.editor().playtest.moment().unwrap().1.enemies().count() > 0);
}

#[test]
fn the_last_project_opens_on_the_stage_that_was_open() {
    let mut driver = editor_with("");
    driver.command("New stage");
    driver.enter("second");
    driver.ctrl(egui::Key::S);
    driver.settle();
    assert_eq!(driver.crash_and_restart().editor().workspace.stage, "second");
}
