//! Renaming something that is in use, and finding what uses it.

use curtain_shared::model::{Action, Class, Project};
use curtain_shared::part::{Folder, Part};
use curtain_shared::reflect::Refers;
use curtain_shared::uses::Named;
use curtain_shared::{check, pack, path, text};

/// `<name>` marks each place that holds the thing of that name. The same word without brackets is something else.
const PROJECT: &str = r#"Pack(project: (
    settings: (variables: {"<combo>": ()}, difficulties: ["Easy", "<Hard>"], stage_order: ["one", "<two>"], ship_order: ["<arrow>"],
        look: (explosion: "<orb>"), sounds: (hit: "<ping.wav>")),
    sprites: {"<orb>": (image: "<sheet.png>", size: (1, 1))},
    tilesets: {"<ground>": (image: "<sheet.png>", tile: (1, 1))},
    classes: {
        "<base>": (
            params: {"<max>": (default: 2), "twice": (default: "max(<max>, 1) * 2"), "<skin>": (kind: Sprite, default: "<orb>"),
                "<route>": (kind: Path, default: [(0, 0), ("<max>", 1), (2, 2), (3, 3)])},
            start: "<idle>",
            states: {"<idle>": (move: Path(path: "<route>", speed: "<max>"), frames: [(sprite: "$<skin>")],
                on: [(when: Not(After("<max> + 1")), go: "<idle>", actions: [Sound("<ping.wav>")])])},
        ),
        "child": (extends: "<base>", values: {"<max>": 3, "hp": "<max>", "sprite": "<orb>"}, dying: "<idle>",
            states: {"<idle>": (emitters: [(aim: "<max> > 1")], on: [(when: PartLost("<arm>"))])},
            parts: {"<arm>": (class: "<base>", x: "<max>", wreck: "<orb>", overrides: {"<max>": 9}), "hand": (on: "<arm>")}),
        "other": (params: {"max": (default: 1), "next": (kind: Class, default: "<base>")}, states: {"idle": (
            on: [(when: After("max"), go: "idle", actions: [Summon(class: "<base>", count: "max", overrides: {"<max>": 4})])])}),
    },
    ships: {"<arrow>": (bomb: (class: "<base>", overrides: {"<max>": 5}),
        behaviour: (states: {"<fly>": (on: [(when: Always, go: "<fly>")])}))},
    stages: {
        "one": (title: "two", music: "<ping.wav>", tilesets: ["<ground>"],
            outcomes: [(when: [Difficulty("<Hard>")], then: [UnlockStage("<two>"), LockShip("<arrow>")])],
            events: [(id: "base", difficulties: ["<Hard>"], kind: Generator(class: "child",
                overrides: {"<max>": 6, "hp": "<max> * 2", "<skin>": "<orb>", "boss_music": "<ping.wav>"}))]),
        "<two>": (events: [(id: "a", kind: Generator(class: "other", drops: [(item: "<coin>")], overrides: {"max": 7}))]),
    },
    items: {"<coin>": (sprite: "<orb>", score: "<combo>", on_collect: [Drop("<coin>")])},
    rules: {"coin": (stages: ["<two>"], reactions: [(on: Miss(item: "<coin>"), when: Test("<combo>"),
        actions: [Set(variable: "<combo>", to: "<combo> + it.score"), Cancel(into: "<coin>")])])},
    waves: {"pair": (events: [(id: "a", kind: Generator(class: "<base>", overrides: {"<max>": 8}))])},
    assets: {"<ping.wav>": "UklGRg==",
        "<sheet.png>": "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="},
))"#;

fn load(marked: &str) -> Project {
    let plain = marked.replace(" > ", " GREATER ").replace(['<', '>'], "").replace("GREATER", ">");
    pack::read("", plain.as_bytes()).unwrap()
}

#[test]
fn every_use_follows_a_rename_and_nothing_else_does() {
    let owner = |folder, name: &str| Some(Part::Named(folder, name.to_owned()));
    let base = owner(Folder::Classes, "base");
    for (refers, name, owner) in [
        (Refers::Class, "base", None),
        (Refers::State, "idle", base.clone()),
        (Refers::State, "fly", owner(Folder::Ships, "arrow")),
        (Refers::Parameter, "max", base.clone()),
        (Refers::Parameter, "skin", base.clone()),
        (Refers::Parameter, "route", base),
        (Refers::Part, "arm", owner(Folder::Classes, "child")),
        (Refers::Sprite, "orb", None),
        (Refers::Item, "coin", None),
        (Refers::Variable, "combo", None),
        (Refers::Stage, "two", None),
        (Refers::Ship, "arrow", None),
        (Refers::Tileset, "ground", None),
        (Refers::Sound, "ping.wav", None),
        (Refers::Image, "sheet.png", None),
        (Refers::Difficulty, "Hard", None),
    ] {
        let (mut project, new_name) = (load(PROJECT), format!("z_{name}"));
        Named { refers, name: name.into(), owner }.rename(&mut project, &new_name);
        let expected = load(&PROJECT.replace(&format!("<{name}>"), &new_name));
        assert_eq!(text::to_ron(&project), text::to_ron(&expected), "{name}");
        assert_eq!(check::check(&project), []);
    }
}

#[test]
fn deleting_can_say_what_uses_it() {
    let project = load(PROJECT);
    assert_eq!(
        Named::new(Refers::Stage, "two").uses(&project),
        [path!["rules", "coin", "stages", 0], path!["stages", "one", "outcomes", 0, "then", 0]]
    );
    for (refers, name) in [(Refers::Class, "base"), (Refers::Sprite, "orb"), (Refers::Sound, "ping.wav")] {
        let marks_but_its_own = PROJECT.matches(&format!("<{name}>")).count() - 1;
        assert_eq!(Named::new(refers, name).uses(&project).len(), marks_but_its_own, "{name}");
    }
    assert!(Named::new(Refers::Class, "gunner").uses(&project).is_empty());
}

#[test]
fn a_class_that_took_a_built_in_name_still_extends_the_built_in_after_a_rename() {
    let mut project = load(r#"Pack(project: (classes: {"gunner": (extends: "gunner")}))"#);
    Named::new(Refers::Class, "gunner").rename(&mut project, "mine");
    assert_eq!(project.classes["mine"].extends, "gunner");
}

#[test]
fn an_export_has_the_rules_of_its_stages_and_what_they_name() {
    let project = load(
        r#"Pack(project: (
            stages: {"a": (), "b": (), "c": ()},
            rules: {"of_b": (stages: ["b"]), "of_both": (stages: ["a", "b"], reactions: [(actions: [Drop("egg")])])},
            items: {"egg": (on_collect: [Summon(class: "chick")]), "spare": ()},
            classes: {"chick": ()},
        ))"#,
    );
    let cut = pack::only_used(&project, &["a", "c"]);
    let names = [Folder::Rules, Folder::Items, Folder::Classes].map(|folder| folder.names(&cut));
    assert_eq!(names, [["of_both"], ["egg"], ["chick"]]);
    assert_eq!(check::check(&cut), []);
}

#[test]
fn an_edit_leaves_the_first_formats_bare_item_names_as_they_were_typed() {
    let typed = "Class(on_death: [Drop( /* rare */ Life ), Drop(Bomb)])";
    let before: Class = text::from_ron("", typed).unwrap();
    assert_eq!(before.on_death, [Action::Drop("life".into()), Action::Drop("bomb".into())]);
    let mut after = before.clone();
    after.on_death[1] = Action::Drop("gem".into());
    assert_eq!(text::update(Some((typed, &before)), &after).unwrap(), typed.replace("Bomb", "\"gem\""));
}
