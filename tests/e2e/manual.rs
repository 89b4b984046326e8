//! The manual keeps up with the editor, and its links lead somewhere.

use std::path::{Path, PathBuf};

use curtain::context::Command;
use egui::{KeyboardShortcut, ModifierNames};
use pulldown_cmark::{Event, Options, Parser, Tag};
use walkdir::WalkDir;

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// The README and the pages under `docs`.
pub fn pages() -> impl Iterator<Item = PathBuf> {
    let files = WalkDir::new(root()).max_depth(1).into_iter().chain(WalkDir::new(root().join("docs")));
    files.map(|entry| entry.unwrap().into_path()).filter(|file| file.extension().is_some_and(|ending| ending == "md"))
}

#[test]
fn every_shortcut_is_listed_beside_its_command() {
    let page = std::fs::read_to_string(root().join("docs/editor.md")).unwrap();
    let row = |command: Command| {
        let name = |shortcut: &KeyboardShortcut| shortcut.format(&ModifierNames::NAMES, false);
        let keys: Vec<_> = command.shortcuts().iter().map(name).collect();
        format!("| {} | {} |", command.label().trim_end_matches('…'), keys.join(", "))
    };
    let rows = Command::all().filter(|command| !command.shortcuts().is_empty()).map(row);
    let missing: Vec<_> = rows.filter(|row| !page.contains(row)).collect();
    assert!(missing.is_empty(), "docs/editor.md lacks:\n{}", missing.join("\n"));
}

#[test]
fn every_image_and_relative_link_exists_down_to_its_heading() {
    let (mut checked, mut broken) = (0, Vec::new());
    for page in pages() {
        for link in relative_links(&std::fs::read_to_string(&page).unwrap()) {
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            checked += 1;
            if !target.exists() || !anchor.is_empty() && !anchors(&target).iter().any(|known| known == anchor) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(checked > 0 && broken.is_empty(), "of {checked} links, these are broken:\n{}", broken.join("\n"));
}

fn relative_links(markdown: &str) -> Vec<String> {
    let target = |event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url.to_string()),
        _ => None,
    };
    Parser::new_ext(markdown, Options::ENABLE_TABLES).filter_map(target).filter(|link| !link.contains(':')).collect()
}

/// Of a page's headings, as GitHub makes them.
fn anchors(page: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(page).unwrap();
    let headings = text.lines().filter(|line| line.starts_with('#')).map(|line| line.trim_start_matches('#').trim());
    let is_kept = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);
    headings.map(|heading| heading.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect()).collect()
}
