//! Exports for other systems. The players here are stand-ins: `tests/browser` and `.ci/wine.sh` run the real ones.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;

use curtain::document::Document;
use curtain_shared::disk;
use curtain_tests::driver::{Driver, WINDOW};
use curtain_tests::folder::{Output, Scratch};
use curtain_tests::painted;

use crate::manual::root;

fn add_players(shelf: &Path) {
    let program = |name: &str| format!("{name}\0{}\0", curtain_player::LICENCES).into_bytes();
    let of_page = |file| fs::read(root().join("runtime/player/web").join(file)).unwrap();
    for (file, bytes) in [
        ("web/curtain-player.wasm", program("wasm")),
        ("web/curtain-player.js", b"glue".to_vec()),
        ("web/index.html", of_page("index.html")),
        ("web/page.js", of_page("page.js")),
        ("windows/curtain-player.exe", program("MZ")),
        ("linux/curtain-player", program("ELF")),
    ] {
        disk::write_atomically(&shelf.join(file), &bytes).unwrap();
    }
}

fn workplace(settings: &str) -> Scratch {
    let folder = Scratch::empty();
    folder.write("game/project.ron", settings);
    folder.write("game/stages/one.ron", "()");
    add_players(&folder.path("players"));
    folder
}

fn export(folder: &Scratch, target: &str, output: &str) -> Output {
    folder.run(&format!("export @game --players @players --target {target} -o @{output}"))
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        folder.read_dir().unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn each_target_gets_its_player_the_pack_and_the_notices_in_a_folder_or_a_zip() {
    let folder = workplace(r#"(title: "../Sky: <b>Fall?")"#);
    let page = [
        "curtain-player.js",
        "curtain-player.wasm",
        "game.pack.ron",
        "icon.png",
        "index.html",
        "licences.txt",
        "page.js",
    ];
    for (target, files) in [
        ("web", page.as_slice()),
        ("windows", &["Sky b Fall.exe", "game.pack.ron", "licences.txt"]),
        ("linux", &["Sky b Fall", "game.pack.ron", "licences.txt"]),
    ] {
        // Twice, as an export replaces its own.
        for output in [target, &format!("{target}.zip")].repeat(2) {
            assert_eq!(export(&folder, target, output).status, 0);
        }
        assert_eq!(names_in(&folder.path(target)), files);
        assert_eq!(disk::open(&folder.path(target).join("game.pack.ron")).unwrap().project.stage_names(), ["one"]);
        let mut zip = zip::ZipArchive::new(fs::File::open(folder.path(&format!("{target}.zip"))).unwrap()).unwrap();
        assert_eq!(zip.len(), files.len());
        for file in files {
            let mut entry = zip.by_name(file).unwrap();
            let mut bytes = Vec::new();
            entry.read_to_end(&mut bytes).unwrap();
            assert!(bytes == fs::read(folder.path(target).join(file)).unwrap());
            assert_eq!(entry.unix_mode().unwrap() & 0o100 != 0, file.starts_with("Sky"));
        }
    }
    assert!(
        folder.read("windows/Sky b Fall.exe").starts_with("MZ") && folder.read("linux/Sky b Fall").starts_with("ELF")
    );
    #[cfg(unix)]
    assert!(std::os::unix::fs::MetadataExt::mode(&folder.path("linux/Sky b Fall").metadata().unwrap()) & 0o100 != 0);
    let page = folder.read("web/index.html");
    assert!(page.contains("<title>../Sky: &lt;b&gt;Fall?</title>") && !page.contains("{{"));
}

#[test]
fn the_notices_cover_the_libraries_the_built_in_fonts_and_the_projects_own() {
    let folder = workplace("()");
    folder.write("game/hud.ron", r#"(font: "own.ttf")"#);
    folder.write("game/own.ttf", painted::font_file());
    assert!(!export(&folder, "linux", "out").err.contains("licence"));
    let notices = folder.read("out/licences.txt");
    for part in ["\negui ", "\nwgpu ", "Permission is hereby granted", "Apache License", "UBUNTU FONT LICENCE"] {
        assert!(notices.contains(part), "{part}");
    }
    assert!(!notices.contains("\nzstd "), "only the editor has that");
    assert!(folder.run("licences").out.contains("\nzstd "));
    assert!(notices.split_once("own.ttf").unwrap().1.contains("Source Foundry"));

    folder.write("players/linux/curtain-player", "ELF");
    assert!(export(&folder, "linux", "bare").err.contains("The licence notices are missing"));
}

#[test]
fn the_icon_is_the_chosen_sprite_or_else_the_first_ship() {
    let folder = workplace("()");
    let sheet =
        image::RgbaImage::from_fn(32, 8, |x, _| image::Rgba(if x < 16 { [255, 0, 0, 255] } else { [0, 0, 255, 255] }));
    folder.write("game/sheet.png", curtain_shared::media::image::encode_png(&sheet));
    let sprites =
        r#"{"red": (image: "sheet.png", size: (16, 8)), "blue": (image: "sheet.png", size: (16, 8), margin: (16, 0))}"#;
    folder.write("game/sprites.ron", sprites);
    folder.write("game/ships/a.ron", r#"(behaviour: (values: {"sprite": "red"}, states: {"fly": ()}))"#);
    for (settings, colour) in [("()", [255, 0, 0, 255]), (r#"(look: (icon: "blue"))"#, [0, 0, 255, 255])] {
        folder.write("game/project.ron", settings);
        let output = export(&folder, "web", "out");
        assert_eq!(output.status, 0, "{output:?}");
        let icon = image::open(folder.path("out/icon.png")).unwrap().into_rgba8();
        assert_eq!((icon.dimensions(), icon[(128, 128)].0, icon[(128, 10)].0[3]), ((256, 256), colour, 0));
    }
}

#[test]
fn a_missing_player_is_named_with_its_command_and_nothing_is_written() {
    let folder = workplace("()");
    fs::remove_dir_all(folder.path("players/windows")).unwrap();
    let output = export(&folder, "windows", "out");
    assert!(output.status == 1 && output.err.contains("`cargo player windows`") && !folder.path("out").exists());
}

#[test]
fn an_export_replaces_no_file_of_the_users() {
    let folder = workplace(r#"(title: "Sky")"#);
    folder.write("notes/todo.txt", "Buy milk");
    folder.write("photos.zip", "PK");
    for (output, file) in
        [("site", "index.html"), ("art", "icon.png"), ("legal", "licences.txt"), ("bin", "Sky"), ("game", "a.txt")]
    {
        assert_eq!(folder.run(&format!("export @game -o @{output}/game.pack.ron")).status, 0);
        folder.write(&format!("{output}/{file}"), "Mine");
    }
    let before = folder.snapshot();
    for output in ["notes", "notes/todo.txt", "photos.zip", "site", "art", "legal", "bin", "game"] {
        let said = export(&folder, if output == "bin" { "linux" } else { "web" }, output);
        assert!(said.status == 1 && said.err.contains("Choose another name"), "{output}: {said:?}");
    }
    assert!(folder.snapshot() == before);
}

#[test]
fn an_export_from_before_games_had_their_own_name_keeps_its_players() {
    let folder = workplace(r#"(title: "Sky")"#);
    folder.run("export @game -o @out/game.pack.ron");
    folder.write("out/curtain-player", "old");
    assert!(export(&folder, "linux", "out").out.contains("start curtain-player"));
    assert!(folder.read("out/curtain-player").starts_with("ELF") && !folder.path("out/Sky").exists());
}

#[test]
fn check_warns_of_letters_that_no_font_of_the_game_has() {
    // The usual font lacks the arrow, which the one that is added here has.
    let folder = Scratch::with(&[
        ("project.ron", r#"(title: "Café Привет", difficulties: ["易"])"#),
        ("stages/a.ron", "(events: [(id: \"a\", at: (1, 9), kind: Message(pages: [\n(text: \"⇒ 空空\")]))])"),
        (
            "classes/boss.ron",
            r#"(help: "設計", states: {"符": (card: ()), "待": (enter: [Say(pages: [(text: "語")])])})"#,
        ),
        ("ships/a.ron", r#"(description: "船")"#),
        ("waves/w.ron", r#"(events: [(id: "a", kind: Generator(message: (pages: [(speaker: "波")])))])"#),
        ("hud.ron", r#"(elements: [(shows: Number(after: "点"))])"#),
    ]);
    let warnings = || {
        let listed = folder.run("check @ --json").json();
        let of_fonts = listed.as_array().unwrap().iter().filter_map(|problem| {
            let letters = problem["message"].as_str()?.strip_prefix("No font")?.split(['“', '”']).nth(1)?;
            assert_eq!(problem["severity"], "warning");
            Some(format!("{}:{} {letters}", problem["file"].as_str()?, problem["line"]))
        });
        of_fonts.collect::<Vec<_>>().join(", ")
    };
    let expected = |in_stage| {
        format!(
            "project.ron:1 易, hud.ron:1 点, ships/a.ron:1 船, stages/a.ron:2 {in_stage}, waves/w.ron:1 波, classes/boss.ron:1 符, classes/boss.ron:1 語"
        )
    };
    assert_eq!(warnings(), expected("⇒空"));
    folder.write("own.ttf", painted::font_file());
    folder.write("hud.ron", r#"(font: "own.ttf", elements: [(shows: Number(after: "点"))])"#);
    assert_eq!(warnings(), expected("空"));
}

#[test]
fn paths_lose_windows_verbatim_prefix_where_they_have_another_form() {
    let plain = disk::without_verbatim_prefix;
    assert_eq!(plain(r"\\?\C:\games\sky").unwrap(), r"C:\games\sky");
    assert_eq!(plain(r"\\?\UNC\server\games").unwrap(), r"\\server\games");
    assert_eq!([plain(r"\\?\Volume{1}\sky"), plain("/home/sky")], [None, None]);
}

fn sample_in_editor() -> Driver {
    let mut driver = Driver::open(Document::sample(), tempfile::tempdir().unwrap(), WINDOW, false);
    // With nothing selected, the inspector has the game's title.
    driver.key(egui::Key::Escape);
    driver
}

#[test]
fn the_dialog_names_the_command_for_a_missing_player_and_exports_once_that_is_there() {
    let mut driver = sample_in_editor();
    driver.command("Export game");
    driver.click("Web");
    assert!(driver.shows("`cargo player web`"));
    let zip = driver.home.path().join("sky.zip");
    driver.set("Path", &zip.to_string_lossy());
    driver.settle();
    assert!(driver.shows("`cargo player web`") && !zip.exists());

    add_players(&driver.home.path().join("data/players"));
    driver.click("As a zip");
    driver.click_button("Export");
    driver.settle();
    assert!(driver.home.path().join("sky/index.html").is_file());

    driver.key(egui::Key::Escape);
    driver.command("Export game");
    assert!(driver.shows("itch.io takes the zip"), "the dialog opens on the last system");

    driver.click("For testers");
    driver.set("Path", &driver.home.path().join("trial").to_string_lossy());
    driver.settle();
    driver.key(egui::Key::Escape);
    let runs = driver.home.path().join("trial/runs");
    std::fs::create_dir(&runs).unwrap();
    driver.command("Open testers' runs");
    driver.click_button("Open");
    driver.settle();
    assert!(driver.shows(&format!("There is no replay in {}", runs.display())), "it offers that export's runs");
}

#[test]
fn play_in_the_browser_serves_the_game_with_its_unsaved_edits_to_this_machine_alone() {
    let mut driver = sample_in_editor();
    driver.command("Play in the browser");
    driver.settle();
    assert!(driver.shows("`cargo player web`") && driver.editor().served_at().is_none());
    driver.key(egui::Key::Escape);

    add_players(&driver.home.path().join("data/players"));
    let mut addresses = Vec::new();
    for title in ["First", "Second"] {
        driver.set("Title", title);
        driver.command("Play in the browser");
        driver.settle();
        let address = driver.editor().served_at().unwrap();
        let host = address.strip_prefix("http://").unwrap().trim_end_matches('/');
        assert!(host.starts_with("127.0.0.1:") && driver.shows(&address));
        let get = |path: &str, named: &str| {
            let mut stream = TcpStream::connect(host).unwrap();
            write!(stream, "GET {path} HTTP/1.0\r\nHost: {named}\r\n\r\n").unwrap();
            std::io::read_to_string(stream).unwrap()
        };
        assert!(get("/?stage=coast", host).contains("<title>Embertide</title>"));
        assert!(get("/game.pack.ron", host).contains(&format!("title: \"{title}\"")));
        assert!(get("/../Cargo.toml", host).contains(" 404 ") && get("/", "elsewhere.test").contains(" 403 "));
        addresses.push(address);
    }
    assert_eq!(addresses[0], addresses[1], "a browser keeps saves by the address");
}
