//! The sample game is sound, complete and balanced.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use curtain::samples::showcase;
use curtain_player::progress::{Progress, Record, Ware};
use curtain_runtime::arcade::ArcadeRun;
use curtain_runtime::attempt::{Entrant, Tally};
use curtain_runtime::pilot::{PilotKind, Skill, fly};
use curtain_runtime::world::Outcome;
use curtain_runtime::{Game, Setup, TICKS_PER_SECOND, World, lint};
use curtain_shared::builtin::builtin;
use curtain_shared::model::{Rank, Ranks, Role};
use curtain_shared::part::Part;

static GAME: LazyLock<Game> = LazyLock::new(|| Game::compile(&showcase().project));

const MINUTE: u32 = 60 * TICKS_PER_SECOND;

fn play(setup: &Setup, skill: Skill, mut watch: impl FnMut(&World)) -> World {
    let mut world = World::new(&GAME, setup).unwrap();
    fly(&GAME, &mut world, &mut *PilotKind::Bot(skill).create(), 10 * MINUTE, |_, world| watch(world));
    world
}

/// Every ship at every difficulty.
fn setups(stage: &str, rank: Rank) -> Vec<Setup> {
    let with_each_ship = |setup: Setup| {
        GAME.ships.iter().map(move |ship| Setup {
            ship: ship.name.clone(),
            ranks: Some(Ranks::all(rank)),
            ..setup.clone()
        })
    };
    Setup::for_each_difficulty(&GAME, stage).into_iter().flat_map(with_each_ship).collect()
}

#[test]
fn it_has_no_errors_or_warnings() {
    let mut problems = curtain_shared::check::check_source(&showcase(), &GAME.project);
    problems.extend(lint::lint(&GAME));
    problems.extend(lint::lint_by_playing(&GAME, &curtain_runtime::Progress::default()));
    assert_eq!(problems, []);
}

#[test]
fn its_files_are_as_curtain_writes_them_and_under_5_mb() {
    let source = showcase();
    for part in source.files().keys().filter_map(|file| Part::of_file(file)) {
        let written = part.get(&source.project).unwrap().write(None);
        assert_eq!(source.files()[&part.file()], written, "{}", part.file());
    }
    assert!(source.files().values().flatten().map(|file| file.bytes().len()).sum::<usize>() < 5_000_000);
}

#[test]
fn its_stages_take_two_to_three_minutes_and_bring_on_every_built_in_enemy() {
    let enemies = builtin().classes.iter().filter(|(_, class)| matches!(class.role, Role::Enemy | Role::Ground));
    let mut unseen: BTreeSet<_> = enemies.map(|(name, _)| name).collect();
    for stage in &GAME.stages {
        let world = play(&Setup::for_stage(&stage.name), Skill::Best, |world| {
            for enemy in world.enemies().filter(|enemy| enemy.life.seen) {
                unseen.remove(&enemy.class(&GAME).name);
            }
        });
        // The bosses last a few seconds more or less, by how the bot happens to fly.
        assert!(
            (2 * MINUTE..=3 * MINUTE + MINUTE / 6).contains(&world.tick),
            "{} takes {} ticks",
            stage.name,
            world.tick
        );
    }
    assert_eq!(unseen, BTreeSet::new());
}

#[test]
fn the_best_bot_clears_every_stage_without_losing_a_life_at_rank_b() {
    for setup in GAME.stages.iter().flat_map(|stage| setups(&stage.name, Rank::B)) {
        let results = play(&setup, Skill::Best, |_| {}).results;
        assert_eq!((results.outcome, results.lives_lost), (Outcome::Won, 0), "{setup:?}");
    }
}

#[test]
fn the_weakest_bot_seldom_clears_the_last_stage_at_rank_d() {
    let attempts =
        |setup| Entrant::new(setup, Skill::Novice).attempts(&GAME, 0..3, &curtain_runtime::Progress::default());
    let all: Vec<_> =
        setups("citadel", Rank::D).into_iter().flat_map(|setup| attempts(setup).unwrap().unwrap()).collect();
    let tally = Tally::of(&all);
    assert!(tally.clear_rate_high < 0.3, "{tally:?}");
}

#[test]
fn one_pass_through_the_campaign_opens_every_stage_and_pays_for_every_ship() {
    let (project, mut progress) = (&GAME.project, Progress::default());
    assert!(!progress.has_stage(project, "foundry") && !progress.has_ship(project, "hero"));
    for stage in project.stage_names() {
        assert!(progress.has_stage(project, stage), "{stage}");
        let setup = progress.setup(project, stage);
        progress.finish(project, Record::of(&setup, &play(&setup, Skill::Expert, |_| {}).results));
    }
    progress.buy(project, "gun", Ware::Ship);
    assert!(project.ship_names().into_iter().all(|ship| progress.has_ship(project, ship)));
}

#[test]
fn the_best_bot_clears_the_arcade_run_on_one_credit_and_the_rules_give_most_of_its_score() {
    let mut plain = GAME.project.clone();
    plain.rules.clear();
    let run = |game: &Game| {
        let first = Setup::default().at_start_of_run(game);
        let run = ArcadeRun::flown(game, &first, PilotKind::Bot(Skill::Best), 15 * MINUTE, |_, _, _| {}).unwrap();
        run.summary(game).unwrap()
    };
    let summary = run(&GAME);
    assert_eq!((summary.won, summary.continues, summary.stages.len()), (true, 0, 3));
    assert!(summary.results.score > 2 * run(&Game::compile(&plain)).results.score);
}
