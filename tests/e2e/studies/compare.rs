//! `curtain compare`.

use serde_json::Value;

use super::{trace, with_storm, write_storm};

#[test]
fn a_rename_makes_no_difference() {
    let folder = with_storm();
    let renames =
        [("storm", "gale"), ("rain", "hail"), ("bay", "cove"), ("\"shots\"", "\"n\""), ("s/fighter", "s/ace")];
    write_storm(&folder, "b", |text| renames.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new)));
    folder.run("simulate @game --pilot bot --skill novice --record @run.ron");
    for options in ["--pilot idle", "--stage bay", "--stage cove --pilot bot --ship ace", "--replay @run.ron"] {
        let found = folder.run(&format!("compare @game @b {options} --json")).json();
        assert_eq!(found["first_difference"], Value::Null, "{options}");
        assert_eq!([&found["a"]["stage"], &found["b"]["stage"]], ["bay", "cove"]);
        assert!(found["a"]["hash"] == found["b"]["hash"] && found["a"]["bullets_fired"] != 0);
    }
    assert!(folder.run("compare @game @b").out.starts_with("They play alike."));
}

#[test]
fn a_real_change_is_found_at_the_tick_where_the_traces_part() {
    let folder = with_storm();
    let before = trace(&folder, "@game --invincible");
    let changes = [
        (r#""shots": 20"#, r#""shots": 21"#),
        ("1000000", "999999"),
        ("After(600)", "After(500)"),
        ("(8.5, 80)", "(8.5, 75)"),
        ("(8.5, 80)", "(8.5, 85)"),
        (r#"(id: "eye""#, r#"(id: "new", at: (3, 90), kind: Generator()), (id: "eye""#),
    ];
    for (old, new) in changes {
        write_storm(&folder, "b", |text| text.replace(old, new));
        let after = trace(&folder, "@b --invincible");
        let parting = &before.iter().zip(&after).find(|(a, b)| a != b).unwrap().0["tick"];
        assert!(parting.as_u64().unwrap() > 100);
        let found = folder.run("compare @game @b --invincible --json").json();
        assert_eq!(found["first_difference"], *parting, "{new}");
        assert_eq!(found["a"], folder.run("simulate @game --invincible --json").json());
        assert_eq!(found["b"], folder.run("simulate @b --invincible --json").json());
    }
}

#[test]
fn the_table_gives_the_change_in_length() {
    let folder = with_storm();
    write_storm(&folder, "b", |text| text.replace("After(600)", "After(500)"));
    let table = folder.run("compare @game @b --pilot idle --invincible").out;
    assert!(table.lines().any(|row| row.starts_with("Ticks") && row.ends_with(" -100")), "{table}");
    let missing = folder.run("compare @game @b --stage bey");
    assert!(missing.status == 1 && missing.err.contains("Did you mean \"bay\""), "{missing:?}");
}
