//! Random use of the window never breaks it, and all of it saves and undoes.

use curtain::context::{BottomTab, Command, Piece, View};
use curtain::document::EarlierVersions;
use curtain::samples::Template;
use curtain_runtime::replay::Replay;
use curtain_shared::builtin::builtin;
use curtain_shared::disk;
use curtain_shared::model::Project;
use curtain_tests::driver::Driver;
use curtain_tests::folder::{Scratch, curtain};
use curtain_tests::generate::Generator;
use curtain_view::preferences::DataFolder;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2, vec2};
use egui_kittest::kittest::NodeT;

use super::patterns::project_with_steps;
use super::{TWO_WAVES, project_with};

const ACTIONS: usize = 12_500;
const MONKEYS: u64 = 5;
const STEPS: &str = r#"
    Repeat(steps: [Fire(shape: Ring(count: "arms"), bullet: (steps: [Wait(20), Turn(from: Aimed)])), Wait(30)]),
    If(test: "arms > 2", then: [Call(pattern: "leaf")], otherwise: [Together([Vanish])]),
"#;

/// Dialogs that would leave the project, open the system's file dialog, or write where the monkey types.
fn is_off_limits(driver: &Driver) -> bool {
    ["Browse…", "Save your edits?", "Open the sample", "Open recent"].iter().any(|text| driver.shows(text))
}

fn somewhere(driver: &Driver, rng: &mut fastrand::Rng) -> Pos2 {
    let widgets: Vec<_> = driver
        .harness
        .root()
        .children_recursive()
        .filter(|node| egui::accessibility::is_input(node.accesskit_node().role()))
        .collect();
    match rng.choice(&widgets) {
        Some(widget) if rng.bool() => widget.rect().center(),
        _ => pos2(rng.f32() * 1280.0, rng.f32() * 720.0),
    }
}

fn act(driver: &mut Driver, rng: &mut fastrand::Rng) {
    let at = somewhere(driver, rng);
    let button = if rng.u8(..8) == 0 { PointerButton::Secondary } else { PointerButton::Primary };
    match rng.u8(..20) {
        0..=11 => {
            let to = if rng.u8(..3) == 0 { at + vec2(rng.f32() - 0.5, rng.f32() - 0.5) * 400.0 } else { at };
            driver.move_to(at);
            driver.button(at, button, true);
            if to != at {
                driver.move_to(to);
            }
            driver.button(to, button, false);
        }
        12..=14 => {
            let commands: Vec<_> = Command::all()
                .filter(|command| !matches!(command, Command::Quit | Command::Save))
                .flat_map(Command::shortcuts)
                .collect();
            let shortcut = rng.choice(commands).unwrap();
            driver.frame([true, false].map(|pressed| Event::Key {
                key: shortcut.logical_key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: shortcut.modifiers,
            }));
        }
        15 => driver.key_event(
            rng.choice([Key::Enter, Key::Escape, Key::ArrowUp, Key::ArrowLeft, Key::Backspace, Key::Tab]).unwrap(),
            rng.u8(..4) > 0,
        ),
        16 | 17 => driver.frame([Event::Text(
            rng.choice(["7", "0", "-3", "x + 1", "sh", "1/0", "é\"\\", "400", "../a"]).unwrap().to_owned(),
        )]),
        18 => driver.frame([Event::Paste(if rng.bool() {
            "<probe:3:20:true>".to_owned()
        } else {
            driver.clipboard.clone()
        })]),
        _ => driver.frame([
            Event::PointerMoved(at),
            Event::MouseWheel {
                unit: egui::MouseWheelUnit::Line,
                delta: vec2(0.0, rng.f32() * 8.0 - 4.0),
                phase: egui::TouchPhase::Move,
                source: egui::MouseWheelSource::Wheel,
                modifiers: Modifiers::NONE,
            },
        ]),
    }
    // A dialog shows in the frame after the one that asks for it.
    driver.frame([]);
    while is_off_limits(driver) {
        driver.key(Key::Escape);
    }
}

/// A folder with runs of the open stage, most of which have nonsense in their journals.
fn testers_runs(driver: &Driver, seed: u64) -> Scratch {
    let folder = Scratch::empty();
    curtain(&[&"simulate", &driver.folder(), &"--pilot", &"idle", &"--record", &folder.path("0.ron")]);
    for copy in 1..20 {
        let mut replay = Replay::read("run", folder.read("0.ron").as_bytes()).unwrap();
        let mut generator = Generator::new(seed + copy);
        (0..20).for_each(|_| generator.edit(&mut replay.journal));
        generator.spoil(&mut replay.journal);
        folder.write(&format!("{copy}.ron"), replay.to_ron());
    }
    folder
}

fn go_to_lab(driver: &mut Driver, runs: &Scratch, rng: &mut fastrand::Rng) {
    (0..3).for_each(|_| driver.key(Key::Escape));
    if driver.editor().lab.testers.is_none() {
        driver.editor_mut().lab.sweeper = None;
        driver.drop_files(&[runs.root().to_owned()]);
    }
    let commands =
        [Command::Pin, Command::PickNumber, Command::Show(BottomTab::Testers), Command::Show(BottomTab::Timeline)];
    driver.command(rng.choice(commands).unwrap().label());
}

/// The side-scroller, with the duel's boss and the arcade shooter's scoring and HUD.
fn whole_game() -> Project {
    let [arcade, duel, side] = Template::ALL.map(|template| template.project("Test"));
    let mut project = Project { rules: arcade.rules, hud: arcade.hud, ..side };
    project.settings.variables = arcade.settings.variables.clone();
    project.classes.insert("rival".to_owned(), duel.classes["rival"].clone());
    project.items.insert("gem".to_owned(), builtin().items["gem"].clone());
    project.sort_by_name();
    project
}

fn go_to_any_view(driver: &mut Driver, rng: &mut fastrand::Rng) {
    let places = [
        (View::Class("core".to_owned()), Piece::Part("plate".to_owned())),
        (View::Class("core".to_owned()), Piece::State("sweep".to_owned())),
        (View::Class("rival".to_owned()), Piece::State("Greeting".to_owned())),
        (View::Ship("fighter".to_owned()), Piece::Part("first".to_owned())),
        (View::Rule("chain".to_owned()), Piece::Whole),
        (View::Item("gem".to_owned()), Piece::Whole),
        (View::Hud, Piece::Whole),
        (View::Settings, Piece::Whole),
        (View::Stage, Piece::Whole),
    ];
    let (view, piece) = rng.choice(places).unwrap();
    let editor = driver.editor_mut();
    editor.workspace.open(view);
    editor.workspace.piece = piece;
    editor.workspace.fit(editor.document.project());
}

fn run_monkey(seed: u64) {
    // Every other monkey keeps coming back to the pattern editor.
    let likes_patterns = seed % 2 == 1;
    // One in five tours the views of a whole game.
    let tours = seed % 5 == 2;
    let start = match (tours, likes_patterns) {
        (true, _) => whole_game(),
        (false, true) => project_with_steps(STEPS),
        (false, false) => project_with(TWO_WAVES),
    };
    // One monkey in four has the smallest window, where panels are squeezed.
    let size = if seed % 4 == 3 { vec2(900.0, 560.0) } else { vec2(1280.0, 720.0) };
    let (mut driver, mut rng) = (Driver::in_window(&start, size, false), fastrand::Rng::with_seed(seed));
    // One in five keeps coming back to the test lab.
    let runs = (seed % 5 == 4).then(|| testers_runs(&driver, seed));
    let mut most_steps = 0;
    for action in 0..ACTIONS / MONKEYS as usize {
        if tours && action % 50 == 0 {
            go_to_any_view(&mut driver, &mut rng);
        } else if likes_patterns && action % 50 == 0 {
            driver.editor_mut().workspace.open(View::Pattern("p".to_owned()));
        }
        if let (Some(runs), 0) = (&runs, action % 40) {
            go_to_lab(&mut driver, runs, &mut rng);
        }
        act(&mut driver, &mut rng);
        most_steps = most_steps.max(driver.editor().document.history().len());
    }
    assert!(most_steps > 20, "the monkey hardly edited");
    let folder = driver.folder();
    let mut earlier = EarlierVersions::new(&DataFolder(driver.home.path().join("data")));
    let document = &mut driver.editor_mut().document;
    assert_eq!(document.folder(), Some(&*folder), "seed {seed} left the project");
    document.save(&mut earlier).unwrap();
    let reloaded = disk::open(&folder).unwrap();
    assert!(reloaded.broken.is_empty(), "seed {seed} saved files that do not load: {:?}", reloaded.broken);
    if reloaded.project != *document.project() {
        let [saved, loaded] = [document.project(), &reloaded.project].map(|project| format!("{project:#?}"));
        panic!("seed {seed} reloads differently:\n{}", similar::TextDiff::from_lines(&saved, &loaded).unified_diff());
    }
    (0..most_steps).for_each(|_| assert_eq!(document.undo(), []));
    assert!(*document.project() == start);
}

#[test]
#[ignore = "takes a minute or two, so CI runs it"]
fn thousands_of_random_clicks_drags_and_keys() {
    let first = std::env::var("CURTAIN_MONKEY_SEED").map_or(0, |seed| seed.parse().unwrap());
    std::thread::scope(|scope| (first..first + MONKEYS).for_each(|seed| _ = scope.spawn(move || run_monkey(seed))));
}
