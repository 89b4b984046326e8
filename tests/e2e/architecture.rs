//! The editor's folders are layers: each uses only those below it.

use std::collections::BTreeSet;
use std::path::Path;

use walkdir::WalkDir;

use crate::manual::root;

/// The modules of `editor/src`, from the top down. One may import only those after it, so no imports form a cycle.
const WITH_WINDOW: [&str; 9] =
    ["app", "views", "panels", "context", "form", "widgets", "lab", "playtest", "background"];
const WITHOUT_WINDOW: [&str; 11] =
    ["cli", "export", "studies", "import", "document", "edits", "samples", "problems", "folders", "replays", "words"];

/// Each file of the editor's library, with its module and its code.
fn sources() -> Vec<(String, String, String)> {
    let src = root().join("editor/src");
    let mut sources = Vec::new();
    for entry in WalkDir::new(&src) {
        let path = entry.unwrap().into_path();
        let file = path.strip_prefix(&src).unwrap();
        if file.extension() != Some("rs".as_ref()) || file == "lib.rs" || file == "main.rs" {
            continue;
        }
        let module = Path::new(file.iter().next().unwrap()).file_stem().unwrap().to_string_lossy().into_owned();
        let text = std::fs::read_to_string(&path).unwrap();
        let code: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        sources.push((file.display().to_string(), module, code.join("\n")));
    }
    sources
}

/// The modules that code names after `crate::`, also in groups such as `crate::{a, b::{c, d}}`.
fn imports(code: &str) -> BTreeSet<String> {
    let first_word = |text: &str| text.trim_start().chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    let mut modules = BTreeSet::new();
    for rest in code.split("crate::").skip(1) {
        modules.insert(first_word(rest));
        let mut depth = 0;
        for (at, letter) in rest.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            if depth <= 0 {
                break;
            }
            if depth == 1 && matches!(letter, '{' | ',') {
                modules.insert(first_word(&rest[at + 1..]));
            }
        }
    }
    modules.remove("");
    modules
}

#[test]
fn imports_are_found_in_paths_and_in_groups() {
    let code = "use crate::{a, b::{c, d},\n e}; fn f() { crate::g::h(i, j) }";
    assert_eq!(Vec::from_iter(imports(code)), ["a", "b", "e", "g"]);
}

#[test]
fn no_two_of_the_editors_folders_import_each_other() {
    let layers = [WITH_WINDOW.as_slice(), &WITHOUT_WINDOW].concat();
    let height = |module: &str| {
        layers.iter().position(|layer| *layer == module).unwrap_or_else(|| panic!("give {module} a place in the list"))
    };
    let mut upward = Vec::new();
    for (file, module, code) in sources() {
        for imported in imports(&code) {
            if height(&imported) < height(&module) {
                upward.push(format!("{file} imports {imported}"));
            }
        }
        // Enough of `super::` would reach the crate's root unseen.
        assert!(!code.contains(&"super::".repeat(depth_of(&file))), "{file} should import from `crate::`");
    }
    assert_eq!(upward, [""; 0]);
}

/// How many modules deep a file is.
fn depth_of(file: &str) -> usize {
    Path::new(file).iter().filter(|piece| *piece != "mod.rs").count()
}

#[test]
fn the_command_line_and_all_below_it_do_not_know_the_window() {
    for (file, module, code) in sources() {
        let knows_window = ["egui", "eframe", "rfd::"].iter().any(|name| code.contains(name));
        assert!(!knows_window || WITH_WINDOW.contains(&module.as_str()), "{file} uses the window");
    }
}
