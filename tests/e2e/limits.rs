//! The limits that the manual states are the ones in force. `.ci/oversized.sh` goes past each.

use std::collections::BTreeMap;

use curtain_shared::files::Source;
use curtain_shared::model::Asset;
use curtain_tests::folder::problems;

/// `20_000`, `1e9`, `64 << 20`, `20,000` or `64 MB`.
fn number(text: &str) -> f64 {
    let digits = text.trim_end_matches(" << 20").trim_end_matches(" MB");
    digits.replace(['_', ','], "").parse::<f64>().unwrap() * if digits == text { 1.0 } else { 1024.0 * 1024.0 }
}

#[test]
fn the_manual_states_each_limit_once() {
    let constant = |line: &'static str| {
        let (name, rest) = line.strip_prefix("pub const ")?.split_once(':')?;
        Some((name, vec![number(rest.split_once("= ")?.1.strip_suffix(';')?)]))
    };
    let in_force: BTreeMap<_, _> = include_str!("../../shared/src/limits.rs").lines().filter_map(constant).collect();
    let mut stated: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for row in include_str!("../../docs/limits.md").lines().filter_map(|line| line.strip_suffix("` |")) {
        let (rest, name) = row.rsplit_once(" | `").unwrap();
        stated.entry(name).or_default().push(number(rest.rsplit_once(" | ").unwrap().1));
    }
    assert!(!in_force.is_empty());
    assert_eq!(stated, in_force);
}

#[test]
fn an_oversized_file_does_not_stop_the_others_from_loading() {
    let file = |name: &str, text: &str| (format!("stages/{name}.ron"), Ok(Asset::new(text)));
    let huge = r#"(layers: [(tiles: {0: "-*1000", 63999: "-", 64000: "-"})])"#;
    let source = Source::load([file("a", huge), file("b", r#"(layers: [(tiles: {0: "-"})])"#)].into());
    assert_eq!(source.project.stage_names(), ["b"]);
    assert!(problems(&source)[0].message.contains("at most 64000000 cells"));
}
