//! The reference pages keep up with the code, and every example in the docs loads.

mod page;

use std::collections::BTreeSet;
use std::fs;

use clap::CommandFactory;
use curtain_runtime::replay::Replay;
use curtain_tests::folder::{Scratch, curtain};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use serde_json::Value;

use crate::manual::{pages, root};

const GENERATED: &str = "<!-- The rest is generated: CURTAIN_BLESS=1 cargo test --workspace --test e2e reference -->\n";

#[test]
fn the_format_page_matches_the_declarations() {
    let file = root().join("docs/format.md");
    let written = fs::read_to_string(&file).unwrap().replace("\r\n", "\n");
    let fresh = format!("{}{GENERATED}{}", written.split_once(GENERATED).unwrap().0, page::reference());
    if std::env::var_os("CURTAIN_BLESS").is_some_and(|value| value == "1") {
        fs::write(file, fresh).unwrap();
    } else {
        let difference = similar::TextDiff::from_lines(&written, &fresh).unified_diff().to_string();
        assert!(written == fresh, "docs/format.md is stale. Run this again with CURTAIN_BLESS=1.\n{difference}");
    }
}

#[test]
fn every_ron_example_loads_and_passes_check() {
    let mut checked = 0;
    for page in pages() {
        for example in code_blocks(&fs::read_to_string(&page).unwrap(), "ron") {
            check_example(&example).unwrap_or_else(|problems| panic!("{}:\n{example}\n{problems}", page.display()));
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn a_wrong_example_is_caught() {
    for example in [r#"Class(extends: "nobody")"#, "Stage(colums: 3)", "Replay(inputs: 1)", "Unknown()"] {
        assert!(check_example(example).is_err(), "{example}");
    }
}

/// Checks an example as a file of the sample game, so that it can name that game's stages, ships and art.
fn check_example(example: &str) -> Result<(), String> {
    let code = example.lines().find(|line| !line.starts_with("//")).unwrap_or_default();
    let file = match code.split('(').next().unwrap() {
        "Replay" => return Replay::read("example", example.as_bytes()).map(drop).map_err(|fault| fault.to_string()),
        "Pack" => "game.pack.ron",
        "Settings" => "project.ron",
        "Hud" => "hud.ron",
        "RankTable" => "ranks.ron",
        "Class" => "classes/example.ron",
        "Pattern" => "patterns/example.ron",
        "Rule" => "rules/example.ron",
        "Ship" => "ships/example.ron",
        "Stage" => "stages/example.ron",
        "Tileset" => "tilesets/example.ron",
        "Wave" => "waves/example.ron",
        _ => return Err("An example starts with the type of a whole file.".to_owned()),
    };
    let folder = Scratch::empty();
    curtain_shared::disk::create_project(folder.root(), &curtain::samples::showcase().project).unwrap();
    folder.write(file, example);
    let game = if file == "game.pack.ron" { folder.path(file) } else { folder.root().to_owned() };
    let output = curtain(&[&"check", &game]);
    if output.status == 0 { Ok(()) } else { Err(output.err) }
}

fn code_blocks(markdown: &str, language: &str) -> Vec<String> {
    let events: Vec<_> = pulldown_cmark::TextMergeStream::new(Parser::new(markdown)).collect();
    let code = |pair: &[Event]| match pair {
        [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(name))), Event::Text(code)] if &**name == language => {
            Some(code.to_string())
        }
        _ => None,
    };
    events.windows(2).filter_map(code).collect()
}

#[test]
fn the_embedding_page_quotes_the_example() {
    let lines = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let example = lines(&fs::read_to_string(root().join("runtime/sim/examples/embed.rs")).unwrap());
    let quotes = code_blocks(&fs::read_to_string(root().join("docs/embedding.md")).unwrap(), "rust");
    assert!(!quotes.is_empty());
    for quote in quotes {
        assert!(example.contains(&lines(&quote)), "embed.rs lacks:\n{quote}");
    }
}

#[test]
fn every_option_is_listed_under_its_command() {
    let page = fs::read_to_string(root().join("docs/command-line.md")).unwrap();
    let overview = curtain(&[&"--help"]).out;
    let listed = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands = listed.map_while(|line| line.split_whitespace().next()).filter(|command| *command != "help");
    let mut helps: Vec<_> = commands.map(|name| (format!("curtain {name}"), curtain(&[&name, &"-h"]).out)).collect();
    assert!(!helps.is_empty(), "{overview}");
    helps.push(("curtain-player".to_owned(), curtain_player::Arguments::command().render_help().to_string()));

    for (command, help) in helps {
        let section = page.split("\n## ").find(|section| section.lines().next() == Some(&command));
        let section = section.unwrap_or_else(|| panic!("docs/command-line.md lacks {command}"));
        assert_eq!(options(section), options(&help), "{command}");
    }
}

/// The long options in a text, but for the two that the page gives once.
fn options(text: &str) -> BTreeSet<&str> {
    let words = text.split(|letter: char| !letter.is_ascii_lowercase() && letter != '-');
    words.filter_map(|word| word.strip_prefix("--")).filter(|name| !matches!(*name, "-" | "help" | "version")).collect()
}

#[test]
fn every_json_field_is_listed() {
    let folder = Scratch::empty();
    let (game, trace) = (folder.path("game"), folder.path("trace.jsonl"));
    curtain(&[&"new", &game]);
    let results = curtain(&[&"simulate", &game, &"--json", &"--trace", &trace]).out;
    folder.write("game/stages/stage1.ron", r#"(rows: 23, events: [(id: "a", at: (9, 22), kind: Generator())])"#);
    let balance = curtain(&[&"balance", &game, &"--json", &"--seeds", &"1", &"--skill", &"novice"]).out;
    folder.write("game/classes/broken.ron", "(");
    let problems = curtain(&[&"check", &game, &"--json"]).out;

    let mut fields = BTreeSet::new();
    for text in folder.read("trace.jsonl").lines().chain([&*results, &balance, &problems]) {
        collect_fields(&serde_json::from_str(text).unwrap(), &mut fields);
    }
    let page = fs::read_to_string(root().join("docs/command-line.md")).unwrap();
    fields.retain(|field| !page.contains(&format!("`{field}`")));
    assert!(fields.is_empty(), "docs/command-line.md lacks {fields:?}");
}

fn collect_fields(value: &Value, fields: &mut BTreeSet<String>) {
    for item in value.as_array().into_iter().flatten() {
        collect_fields(item, fields);
    }
    for (name, inner) in value.as_object().into_iter().flatten() {
        fields.insert(name.clone());
        // The designer names what is in there.
        if name != "variables" {
            collect_fields(inner, fields);
        }
    }
}
