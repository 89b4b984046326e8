//! The player, driven through its menus.

mod arcade;
mod testers;
mod touch;

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use clap::Parser;
use curtain_player::progress::Progress;
use curtain_player::{Arguments, Player, pack_in};
use curtain_runtime::World;
use curtain_runtime::game::ShipId;
use curtain_runtime::world::Outcome;
use curtain_shared::disk;
use curtain_shared::model::Rank;
use curtain_tests::folder::Scratch;
use curtain_tests::painted;
use curtain_view::controls::PadState;
use curtain_view::preferences::{DataFolder, Preferences};
use egui::{Event, Key, ViewportCommand, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

/// An enemy of this class gives up by itself, so that a stage is won with 6,000 points whatever the player does.
const PRIZE: &str = r#"(values: {"kill_score": 6000, "harmless": true}, params: {"life": (default: 30)},
    states: {"wait": (on: [(when: After("life"), actions: [Die])])})"#;
const FIRST: &str = r#"(title: "Dawn", events: [(id: "prize", at: (9, 99), kind: Generator(class: "prize"))],
    outcomes: [(then: [UnlockStage("second")]), (when: [Won, LivesLostAtMost(0)], then: [UnlockShip("medal")]),
        (when: [ScoreAtLeast(6001)], then: [UnlockShip("costly")])])"#;
const SECOND: &str = r#"(title: "Dusk", unlocked: false, can_retry: false,
    events: [(id: "prize", at: (9, 99), kind: Generator(class: "prize", overrides: {"life": 100000}))])"#;

/// A project, and a data folder beside it.
struct Shelf(Scratch);

struct Window(Harness<'static, (Player, PadState)>);

impl Shelf {
    fn new() -> Self {
        let shelf = Self(Scratch::empty());
        let ship = |fields: &str| {
            format!(r#"({fields}, behaviour: (values: {{"sprite": "ship_gun"}}, states: {{"fly": ()}}))"#)
        };
        shelf.write(
            "project.ron",
            r#"(title: "Test", id: "test", difficulties: ["Easy", "Hard"], rules: (invincible_time: 0))"#,
        );
        shelf.write("classes/prize.ron", PRIZE);
        shelf.write("stages/first.ron", FIRST);
        shelf.write("stages/second.ron", SECOND);
        shelf.write("ships/arrow.ron", &ship(r#"title: "Arrow", ranks: (speed: D)"#));
        shelf.write("ships/costly.ron", &ship("unlocked: false, price: 1000"));
        shelf.write("ships/medal.ron", &ship("unlocked: false"));
        shelf.saves().save(Preferences::FILE, &Preferences { effects_volume: 0.0, ..Preferences::default() }).unwrap();
        shelf
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path(file)
    }

    fn write(&self, file: &str, text: &str) {
        disk::write_atomically(&self.path("game").join(file), text.as_bytes()).unwrap();
    }

    fn export(&self) {
        let project = disk::open(&self.path("game")).unwrap().project;
        disk::export(&self.path("game.pack.ron"), &project, &project.stage_names()).unwrap();
    }

    fn saves(&self) -> DataFolder {
        DataFolder(self.path("data")).of_game(&disk::open(&self.path("game")).unwrap().project.settings)
    }

    /// Words that begin with a slash are paths on the shelf.
    fn words(&self, line: &str) -> Vec<PathBuf> {
        line.split(' ').map(|word| word.strip_prefix('/').map_or_else(|| word.into(), |file| self.path(file))).collect()
    }

    fn try_open(&self, line: &str) -> Result<Player, String> {
        let arguments = Arguments::parse_from(self.words(&format!("curtain-player {line}")));
        let data = DataFolder(self.path("data"));
        Player::open(arguments.game.as_ref().unwrap(), &arguments, &data).map_err(|problem| problem.to_string())
    }

    fn open(&self, line: &str) -> Window {
        let builder = Harness::builder().with_size([576.0, 720.0]).with_step_dt(1.0 / 30.0);
        let show = |ui: &mut egui::Ui, (player, pad): &mut (Player, PadState)| player.show(ui, std::mem::take(pad));
        Window(builder.build_ui_state(show, (self.try_open(line).unwrap(), PadState::default())))
    }

    fn simulate(&self, line: &str) -> serde_json::Value {
        self.0.run(&format!("simulate {line} --json").replace(" /", " @")).json()
    }

    fn results(&self) -> serde_json::Value {
        serde_json::from_slice(&fs::read(self.path("out.json")).unwrap()).unwrap()
    }
}

impl Window {
    fn player(&mut self) -> &mut Player {
        &mut self.0.state_mut().0
    }

    fn world(&self) -> &World {
        self.0.state().0.run().unwrap().head()
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    fn click(&mut self, labels: &[&str]) {
        for label in labels {
            self.0.get_by_role_and_label(egui::accesskit::Role::Button, label).click();
            self.0.run_steps(2);
        }
    }

    fn press(&mut self, keys: &[Key]) {
        for key in keys {
            self.0.key_press(*key);
            self.0.run_steps(2);
        }
    }

    fn pad(&mut self, pad: PadState) {
        self.0.state_mut().1 = pad;
        self.0.run_steps(2);
    }

    fn button(&mut self, name: &str) {
        self.pad(PadState { pressed: vec![name.to_owned()], ..PadState::default() });
    }

    /// The pauses give the file watcher its turn.
    #[track_caller]
    fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        for _ in 0..10_000 {
            if holds(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(1));
            self.0.step();
        }
        panic!("it never happened");
    }

    fn is_closing(&self) -> bool {
        self.0.output().viewport_output.values().any(|output| output.commands.contains(&ViewportCommand::Close))
    }

    fn win_first_stage(&mut self) {
        self.click(&["Start", "Hard", "Dawn", "Arrow"]);
        self.until(|window| window.shows("Continue"));
    }
}

#[test]
fn the_campaign_leads_from_the_title_through_the_shop_to_a_second_stage_and_is_found_again() {
    let shelf = Shelf::new();
    shelf.export();
    let mut window = shelf.open("/game.pack.ron");
    window.click(&["Start", "Hard", "Dusk"]);
    assert!(window.shows("Clear Dawn"), "a locked stage says what opens it, and stays closed");
    window.click(&["Back", "Back"]);
    window.win_first_stage();
    assert!(window.shows("New stage: Dusk") && window.shows("New ship: medal") && !window.shows("New ship: costly"));

    window.click(&["Shop", "Speed"]);
    assert!(window.shows("Money 1,000"), "6,000 less the 5,000 of rank C");
    window.click(&["Speed", "Ship", "Buy"]);
    assert!(window.shows("Money 0"), "rank B is too dear, and the ship is not");
    window.click(&["Back", "Dusk", "Arrow"]);
    assert_eq!(
        (window.world().stage.index(), window.world().difficulty, window.world().player.ranks.speed),
        (1, 1, Rank::C)
    );
    drop(window);

    let mut window = shelf.open("/game.pack.ron");
    assert_eq!(window.player().progress().best_score("first", "Hard"), Some(6000));
    assert_eq!(window.player().progress().best_score("first", "Easy"), None);
    window.click(&["Start", "Hard", "Dusk", "costly"]);
    assert_eq!(window.world().player.ship.map(ShipId::index), Some(1));
}

#[test]
fn progress_survives_a_newer_export_and_counts_towards_what_that_adds() {
    let shelf = Shelf::new();
    shelf.export();
    shelf.open("/game.pack.ron").win_first_stage();

    shelf.write("project.ron", r#"(title: "Test, the sequel", id: "test", stage_order: ["bonus", "second"])"#);
    shelf.write("stages/bonus.ron", &SECOND.replace("Dusk", "Bonus"));
    shelf.write("stages/first.ron", &FIRST.replace("\"second\"", "\"bonus\"").replace("UnlockShip(\"medal\")", ""));
    fs::remove_file(shelf.path("game/ships/medal.ron")).unwrap();
    shelf.export();
    let player = shelf.try_open("/game.pack.ron").unwrap();
    let (progress, project) = (player.progress(), &player.game().project);
    assert_eq!(progress.money, 6000);
    assert!(progress.has_stage(project, "second") && progress.has_stage(project, "bonus"));
}

#[test]
fn a_damaged_save_is_kept_aside_and_saving_goes_on() {
    let shelf = Shelf::new();
    let file = shelf.saves().0.join(Progress::FILE);
    let damaged = [("Progress(money: 12", "progress.ron.damaged"), ("", "progress.ron.damaged-2")];
    for (text, kept_as) in damaged {
        disk::write_atomically(&file, text.as_bytes()).unwrap();
        let mut window = shelf.open("/game");
        assert!(window.shows(&format!("progress.ron was damaged, so it is kept as {kept_as},")));
        window.win_first_stage();
        assert!(!window.shows("damaged"));
        assert_eq!(shelf.saves().load::<Progress>(Progress::FILE).unwrap().money, 6000);
    }
    for (text, kept_as) in damaged {
        assert_eq!(fs::read_to_string(file.with_file_name(kept_as)).unwrap(), text);
    }
}

#[test]
fn a_save_from_a_newer_game_is_reported_and_never_written_over() {
    let shelf = Shelf::new();
    let file = shelf.saves().0.join(Progress::FILE);
    disk::write_atomically(&file, b"Progress(version: 99)").unwrap();
    let mut window = shelf.open("/game");
    window.win_first_stage();
    assert!(window.shows("newer Curtain") && window.shows("New stage: Dusk"));
    assert_eq!(fs::read_to_string(file).unwrap(), "Progress(version: 99)");
}

#[test]
fn a_long_title_stays_within_the_playfield() {
    for (words, width) in [(1, 576), (6, 576), (200, 576), (6, 300)] {
        let shelf = Shelf::new();
        let title = "Everlasting dusk ".repeat(words);
        shelf.write("project.ron", &format!("(playfield: ({width}, 720))"));
        shelf.write("stages/second.ron", &SECOND.replace("Dusk", &title));
        let banner = shelf.open("/game --stage second").0.get_by_label(&title).rect();
        let is_within = (banner.center().x - 288.0).abs() < 1.0 && banner.width() < width as f32;
        assert!(is_within && banner.height() < 84.0, "{words} words: {banner:?}");
    }
}

#[test]
fn two_windows_of_one_game_both_keep_their_earnings() {
    let shelf = Shelf::new();
    let mut earlier = shelf.open("/game");
    shelf.open("/game").win_first_stage();
    earlier.win_first_stage();
    assert_eq!(shelf.saves().load::<Progress>(Progress::FILE).unwrap().money, 12_000);
}

#[test]
fn keyboard_and_gamepad_work_the_menus_and_rebind_the_controls() {
    let shelf = Shelf::new();
    let mut window = shelf.open("/game");
    window.press(&[Key::ArrowDown, Key::ArrowDown, Key::Z, Key::ArrowLeft, Key::ArrowUp, Key::ArrowUp, Key::Enter]);
    window.press(&[Key::Enter, Key::W]);
    window.pad(PadState { stick: vec2(0.0, 1.0), ..PadState::default() });
    for button in ["South", "LeftTrigger", "East", "East", "DPadUp", "DPadUp", "South", "South", "South", "South"] {
        window.button(button);
    }
    let saved: Preferences = shelf.saves().load(Preferences::FILE).unwrap();
    assert_eq!(
        (saved.music_volume, &*saved.bindings[0].keys[0], &*saved.bindings[1].buttons[0]),
        (0.5, "W", "LeftTrigger")
    );

    window.until(|window| window.world().player.has_control());
    let before = window.world().ship_position().y;
    window.press(&[Key::W]);
    assert!(window.world().ship_position().y < before);
}

#[test]
fn static_menus_ask_for_no_repaint() {
    let shelf = Shelf::new();
    let mut window = shelf.open("/game");
    for label in ["Options", "Controls", "Back", "Back", "Start", "Easy"] {
        window.click(&[label]);
        assert!(window.0.try_run().is_ok(), "after {label}");
    }
}

#[test]
fn losing_the_focus_or_a_gamepad_pauses_and_the_menu_offers_what_the_stage_allows() {
    let shelf = Shelf::new();
    let mut window = shelf.open("/game --stage second");
    window.0.event(Event::WindowFocused(false));
    window.0.run();
    let tick = window.world().tick;
    window.0.run_steps(10);
    assert_eq!(window.world().tick, tick);
    assert!(window.shows("Quit stage") && !window.shows("Retry"));
    window.click(&["Resume"]);
    assert!(window.world().tick > tick);
    window.pad(PadState { unplugged: true, ..PadState::default() });
    window.click(&["Quit stage"]);
    window.until(|window| window.shows("Gave up"));

    let mut window = shelf.open("/game --stage first");
    window.click(&["Pause", "Retry"]);
    assert_eq!(window.world().results.retries, 1);
}

#[test]
fn a_stage_is_lost_at_once_when_the_campaign_has_taken_every_ship() {
    let shelf = Shelf::new();
    shelf.write("stages/first.ron", &FIRST.replace("UnlockShip(\"medal\")", "LockShip(\"arrow\")"));
    let mut window = shelf.open("/game");
    window.win_first_stage();
    window.click(&["Continue", "Dusk"]);
    assert_eq!((window.world().results.outcome, window.world().tick), (Outcome::Lost, 0));
    window.until(|window| window.shows("Game over"));
}

#[test]
fn a_replay_ends_by_itself_with_the_results_of_simulate_and_earns_nothing() {
    let shelf = Shelf::new();
    shelf.write(
        "stages/first.ron",
        &FIRST.replace("class: \"prize\"", "class: \"prize\", delay: 3000, message: (pages: [(text: \"Hi\")])"),
    );
    let simulated = shelf.simulate("/game --difficulty Hard --record /run.ron");
    let mut window = shelf.open("/game --replay /run.ron --results /out.json");
    window.until(Window::is_closing);
    assert_eq!(window.player().close(), Ok(()));
    assert_eq!((shelf.results(), &simulated["outcome"]), (simulated.clone(), &"won".into()));
    assert_eq!(window.player().progress(), &Progress::default());

    shelf.write("stages/first.ron", FIRST);
    let mut window = shelf.open("/game --replay /run.ron --results /out.json");
    window.until(Window::is_closing);
    assert!(window.player().close().unwrap_err().message.contains("The game has changed"));
    assert_eq!(shelf.results(), shelf.simulate("/game --replay /run.ron"));
}

#[test]
fn closing_the_window_gives_up() {
    let shelf = Shelf::new();
    for (line, stage) in
        [("/game --stage second --results /out.json", "second"), ("/game --results /out.json", "first")]
    {
        assert_eq!(shelf.open(line).player().close(), Ok(()));
        assert_eq!((&shelf.results()["outcome"], &shelf.results()["stage"]), (&"gave_up".into(), &stage.into()));
    }
}

#[test]
fn a_change_on_disk_goes_on_at_the_same_tick_and_cannot_kill() {
    for game in ["/game", "/game.pack.ron"] {
        let shelf = Shelf::new();
        shelf.export();
        let mut window = shelf.open(&format!("{game} --stage second"));
        window.until(|window| window.world().tick > 400);
        window.press(&[Key::Escape]);
        let tick = window.world().tick;

        let deadly = r#"(values: {"aim": true, "period": 5, "bullet_speed": 9}, params: {"life": (default: 0)},
            emitters: [()], states: {"wait": (move: ToPoint(x: 288, y: 100))})"#;
        shelf.write("classes/prize.ron", deadly);
        shelf.export();
        window.until(|window| window.world().results.bullets_fired > 0);
        assert_eq!((window.world().tick, window.world().results.lives_lost), (tick, 0));
        window.click(&["Resume"]);
        window.until(|window| window.world().results.lives_lost > 0);
        assert!(window.world().tick > tick + 45);
    }
}

#[test]
fn the_last_good_version_keeps_running_until_a_typo_is_mended() {
    let shelf = Shelf::new();
    let mut window = shelf.open("/game --stage second");
    for typo in [SECOND.replace("can_retry", "can_rtery"), SECOND.replace("\"life\"", "\"lief\"")] {
        shelf.write("stages/second.ron", &typo);
        window.until(|window| window.shows("stages/second.ron:"));
        let tick = window.world().tick;
        window.until(|window| window.world().tick > tick);
        shelf.write("stages/second.ron", SECOND);
        window.until(|window| !window.shows("stages/second.ron:"));
    }
}

#[test]
fn bad_input_is_refused_in_one_line() {
    let shelf = Shelf::new();
    shelf.export();
    shelf.simulate("/game --record /run.ron");
    for (line, cause) in [
        ("/nowhere", "cannot be read"),
        ("/game --stage frist", "Did you mean \"first\"?"),
        ("/game --replay /game/project.ron", "There is no field"),
        ("/game --results /game.pack.ron", "is not a file of results"),
        ("/game --results /game/project.ron", "is part of a game"),
        ("/game --replay /run.ron --results /run.ron", "is not a file of results"),
    ] {
        let error = shelf.try_open(line).err().unwrap();
        assert!(error.contains(cause) && !error.contains('\n'), "{error}");
    }
}

#[test]
fn the_pack_beside_the_player_is_known_by_its_content() {
    let shelf = Shelf::new();
    fs::write(shelf.path("a.ron"), "Replay()").unwrap();
    assert_eq!(pack_in(shelf.0.root()), None);
    shelf.export();
    assert_eq!(pack_in(shelf.0.root()), Some(shelf.path("game.pack.ron")));
}

#[test]
fn an_export_brings_its_hud_with_its_panels_and_its_font() {
    let shelf = Shelf::new();
    disk::write_atomically(&shelf.path("game/fonts/own.ttf"), &painted::font_file()).unwrap();
    let element = r#"(shows: Number(value: "ship.lives * 7"), label: "Luck ", anchor: TopRight, at: (16, 100))"#;
    shelf.write("hud.ron", &format!(r#"(font: "fonts/own.ttf", panels: (right: 576), elements: [{element}])"#));
    shelf.export();
    let mut window = shelf.open("/game.pack.ron --stage first");
    window.0.run_steps(3);
    // With the panel, the picture is twice as wide as the window, so it is halved to fit within the margins of 8.
    let luck = painted::find(window.0.output(), "Luck 21").unwrap();
    let corner = window.0.ctx.content_rect().center() + vec2(16.0, 100.0 - 360.0) * (560.0 / 1152.0);
    assert!(luck.rect.min.distance(corner) < 1.0, "{:?}", luck.rect);
    assert!(matches!(luck.family, egui::FontFamily::Name(_)));
    // The stage's title is over the playfield, which is the left half of the picture.
    let title = window.0.get_by_label("Dawn").rect();
    assert!((title.center().x - (8.0 + 560.0 / 4.0)).abs() < 1.0, "{title:?}");
    window.press(&[Key::Escape]);
    assert_eq!(painted::find(window.0.output(), "Resume").unwrap().family, luck.family);
}
