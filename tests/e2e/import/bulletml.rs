//! BulletML, through the real commands. The expected places of bullets are libBulletML's.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use curtain::import::import;
use curtain_shared::model::{Pattern, PatternStep};
use curtain_shared::text::{from_ron, to_ron};
use curtain_tests::folder::Scratch;
use serde::Deserialize;

use super::samples::sample;
use super::{Imported, assert_reported, curtain, imported, saved, simulate};

type Places = Vec<[f64; 2]>;

#[derive(Deserialize)]
struct Expected {
    file: String,
    ticks: BTreeMap<u32, Places>,
}

#[derive(Deserialize)]
struct Line {
    tick: u32,
    bullets: Places,
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/bulletml").join(name)
}

/// Imports a file, and gives its bullets by tick.
fn play(file: &Path, options: &str) -> BTreeMap<u32, Places> {
    let folder = Scratch::empty();
    let game = folder.root().to_str().unwrap();
    curtain(&["import", file.to_str().unwrap(), "-o", game]);
    let name = file.file_stem().unwrap().to_str().unwrap();
    let mut args = vec!["pattern", game, name, "--unbounded", "--json"];
    args.extend(options.split(' '));
    let printed = curtain(&args);
    let lines = printed.lines().map(|line| serde_json::from_str::<Line>(line).unwrap());
    lines.map(|line| (line.tick, line.bullets)).collect()
}

fn pair_off(ours: &Places, theirs: &Places) -> bool {
    let mut left = theirs.clone();
    for [x, y] in ours {
        let distances = left.iter().map(|other| (other[0] - x).hypot(other[1] - y)).enumerate();
        match distances.min_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((nearest, distance)) if distance <= 1.0 => _ = left.swap_remove(nearest),
            _ => return false,
        }
    }
    left.is_empty()
}

fn assert_all_match(folder: &Path, expected: &Path, count: usize) {
    let options = "--ticks 300 --every 60 --from 240,160 --target 240,560 --set intensity=0.5 --fixed-random 0.5";
    let lines = std::fs::read_to_string(expected).unwrap();
    let mut different = Vec::new();
    for line in lines.lines() {
        let Expected { file, ticks } = serde_json::from_str(line).unwrap();
        let ours = play(&folder.join(&file), options);
        if !ticks.iter().all(|(tick, theirs)| pair_off(&ours[tick], theirs)) {
            different.push(file);
        }
    }
    assert_eq!((lines.lines().count(), different), (count, vec![]));
}

fn document(top: &str, others: &str) -> String {
    format!(r#"<bulletml><action label="top">{top}</action>{others}</bulletml>"#)
}

fn translated(xml: impl AsRef<[u8]>) -> Imported {
    let folder = Scratch::empty();
    folder.write("it.xml", xml);
    imported(&folder.path("it.xml"))
}

#[track_caller]
fn assert_steps(pattern: &Pattern, expected: &str) {
    let expected: Vec<PatternStep> = from_ron("expected", &format!("[{expected}]")).unwrap();
    assert_eq!(to_ron(&pattern.steps), to_ron(&expected));
}

/// A fire whose direction and speed are each a type and a formula.
fn fire(direction: &str, speed: &str) -> String {
    let element = |name: &str, text: &str| {
        let (kind, formula) = text.split_once(' ').unwrap();
        format!(r#"<{name} type="{kind}">{formula}</{name}>"#)
    };
    format!("<fire>{}{}<bullet/></fire>", element("direction", direction), element("speed", speed))
}

fn repeat(times: &str, body: &str) -> String {
    format!("<repeat><times>{times}</times><action>{body}</action></repeat>")
}

#[test]
fn each_probe_plays_as_in_libbulletml() {
    assert_all_match(&fixture(""), &fixture("expected.jsonl"), 23);
}

#[test]
#[ignore = "needs CURTAIN_SAMPLES"]
fn each_sample_plays_as_in_libbulletml() {
    assert_all_match(&sample("bulletml"), &sample("../reference/bulletml/expected.jsonl"), 182);
    assert_eq!(imported(&sample("bulletml")).project.stages.len(), 182);
}

#[test]
fn what_the_library_gets_wrong_plays_or_names_its_cause() {
    for (name, directions) in [
        ("double_negation", &[33.0, 90.0][..]),
        ("exponent", &[33.0, 100.0]),
        ("modulo", &[33.0, 10.0]),
        ("unary_plus", &[33.0, 90.0]),
        ("nested_label", &[0.0, 90.0]),
        ("ref_to_top", &[0.0, 0.0, 90.0]),
    ] {
        let ours = play(&fixture(&format!("faults/{name}.xml")), "--ticks 9 --every 9 --from 0,0");
        let bearing = |[x, y]: &[f64; 2]| x.atan2(-y).to_degrees().round();
        assert_eq!(ours[&9].iter().map(bearing).collect::<Vec<_>>(), directions, "{name}");
    }
    for (name, cause) in [
        ("dangling_ref", r#"no action with the label "x""#),
        ("divide_by_zero", "divides by zero"),
        ("empty_number", "<direction> is empty"),
        ("unknown_element", "no element <colour>"),
    ] {
        // With each element on a line of its own, the faulty one is the last that opens before the end.
        let xml = std::fs::read_to_string(fixture(&format!("faults/{name}.xml"))).unwrap().replace("><", ">\n<");
        let lines: Vec<_> = xml.lines().collect();
        let line = lines.iter().rposition(|line| !line.starts_with("</") && *line != "<bullet/>").unwrap() + 1;
        let folder = Scratch::with(&[("it.xml", &xml)]);
        let fault = import(&folder.path("it.xml")).err().unwrap().to_string();
        assert!(fault.contains(&format!("it.xml:{line}:")) && fault.contains(cause), "{fault}");
    }
    let game = saved(&imported(&fixture("faults/waitless_recursion.xml")).project);
    let run = curtain_tests::folder::curtain(&[&"pattern", &game.path(), &"waitless_recursion"]);
    assert!(run.status == 0 && run.err.contains("limit of 1000 patterns that call each other"), "{run:?}");
}

#[test]
fn loops_without_a_wait_become_rings_arcs_and_layers() {
    let ring = repeat("9", &fire("sequence 360/9", "absolute 2"));
    let arc = fire("aim -20", "absolute 2") + &repeat("4", &fire("sequence 10", "sequence 0"));
    for (top, steps) in [
        (ring.clone(), "Fire(shape: Ring(count: 9), from: Aimed, bullet: (speed: 2))"),
        (
            // The arc's last bullet is 20° past its middle.
            arc + &fire("sequence 5", "absolute 1"),
            "Fire(shape: Arc(count: 5, width: 50), from: Aimed, bullet: (speed: 2)),
             Fire(from: Last, angle: 25, bullet: (speed: 1))",
        ),
        (
            fire("absolute 180", "absolute 1") + &repeat("2+$rank*4", &fire("sequence 0", "sequence 0.25")),
            r#"Fire(angle: 90, bullet: (speed: 1), layers: "floor(2 + intensity * 4) + 1", layer_speed: 0.25)"#,
        ),
        (
            repeat("3", &fire("sequence $rand", "absolute 2")),
            r#"Repeat(times: 3, steps: [Fire(from: Last, angle: "roll(0, 1)", bullet: (speed: 2))])"#,
        ),
    ] {
        assert_steps(&translated(document(&top, "")).project.patterns["it"], steps);
    }
}

#[test]
fn a_volley_leaves_the_last_direction_and_speed_as_its_loop_would() {
    let after = fire("sequence 7", "sequence 0.5");
    let shapes = [("sequence 90", "absolute 2"), ("sequence -11", "sequence 0"), ("aim 5", "sequence 0.5")];
    for (direction, speed) in shapes {
        let one = fire(direction, speed);
        // The same bullets as a loop and one by one: at the start, in a timed loop, and in a helper.
        let ways = [repeat("4", &one), one.repeat(4)].map(|volley| {
            let helper = format!(r#"<action label="a">{volley}{volley}<wait>1</wait></action>"#);
            let calls = r#"<actionRef label="a"/>"#.repeat(2);
            let tops = [volley.clone(), repeat("3", &format!("{volley}<wait>2</wait>")), calls];
            tops.map(|top| {
                let folder = Scratch::with(&[("it.xml", &document(&(top + &after), &helper))]);
                play(&folder.path("it.xml"), "--ticks 90 --every 90").remove(&90).unwrap()
            })
        });
        for (looped, written_out) in ways[0].iter().zip(&ways[1]) {
            assert!(looped.len() > 4 && pair_off(looped, written_out), "{direction}, {speed}");
        }
    }
}

#[test]
fn what_is_used_once_is_inlined_and_the_rest_becomes_a_helper() {
    let top = r#"<actionRef label="once"><param>3*4</param><param>$rand*10</param></actionRef>
        <actionRef label="shot"><param>2</param></actionRef><actionRef label="shot"><param>3</param></actionRef>"#;
    let shot = fire("aim 0", "absolute $1").repeat(3);
    let others = format!(
        r#"<action label="once"><wait>$1/5</wait>{}</action><action label="shot">{shot}</action>"#,
        fire("absolute 100+$2+20", "absolute $2")
    );
    let project = translated(document(top, &others)).project;
    assert_steps(
        &project.patterns["it"],
        r#"Set(variable: "kept", to: "roll(0, 10)"), Wait(2), Fire(angle: "30 + kept", bullet: (speed: "kept")),
           Call(pattern: "it_shot", overrides: {"pace": 2}), Call(pattern: "it_shot", overrides: {"pace": 3})"#,
    );
    assert_steps(&project.patterns["it_shot"], &r#"Fire(from: Aimed, bullet: (speed: "pace")),"#.repeat(3));
    assert!(project.patterns["it_shot"].is_helper && !project.patterns["it"].is_helper);
}

#[test]
fn a_long_or_deep_file_is_split_into_patterns_that_load() {
    let long = (0..1500).fold(String::new(), |text, angle| text + &fire(&format!("aim {angle}"), "absolute 1"));
    let mut generations = String::from(r#"<bullet label="0"/>"#);
    for number in 1..=60 {
        let fire = format!(r#"<fire><bulletRef label="{}"/></fire>"#, number - 1);
        write!(generations, r#"<bullet label="{number}"><action>{fire}<vanish/></action></bullet>"#).unwrap();
    }
    let deep = format!("{}<wait>1</wait>{}", "<repeat><times>2</times>".repeat(90), "</repeat>".repeat(90));
    let top = format!(r#"{long}<fire><bulletRef label="60"/></fire>{deep}"#);
    let game = saved(&translated(document(&top, &generations)).project);
    let results = curtain(&["pattern", game.path().to_str().unwrap(), "it", "--json"]);
    assert!(results.contains(r#""bullets_fired": 1561"#), "{results}");
}

#[test]
fn a_file_gives_the_same_pattern_however_it_is_saved() {
    // 弾 and 表 in Shift_JIS.
    let [first, second]: [&[u8]; 2] = [b"\x92\x65", b"\x95\x5c"];
    let with_labels = |start: &[u8], first: &[u8], second: &[u8]| {
        let top = br#"<bulletml xmlns="urn:b"><action label="top"><actionRef label=""#;
        let middle = b"\"/></action><action label=\"";
        let wait = b"\"><wait>1<!-- \x92\x65 -- -->2</wait></action>\r\n<action label=\"";
        [start, top, first, middle, first, wait, second, b"\"/></bulletml>"].concat()
    };
    let prefixed =
        r#"<b:bulletml xmlns:b="urn:b"><b:action label="top"><b:wait><![CDATA[12]]></b:wait></b:action></b:bulletml>"#;
    let utf16 = format!("\u{feff}<?xml version=\"1.0\" encoding=\"UTF-16\"?>{prefixed}");
    for bytes in [
        with_labels(b"\xef\xbb\xbf<!DOCTYPE bulletml SYSTEM \"bulletml.dtd\">", b"a", b"b"),
        with_labels(br#"<?xml version="1.0" encoding="Shift_JIS"?>"#, first, second),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        assert_steps(&translated(bytes).project.patterns["it"], "Wait(12)");
    }
    let folder = Scratch::empty();
    folder.write("it.xml", with_labels(b"", first, second));
    assert!(import(&folder.path("it.xml")).err().unwrap().message.contains("encoding"));
}

#[test]
fn a_folder_gives_each_file_a_pattern_and_a_stage_that_plays() {
    let folder = Scratch::empty();
    for file in ["boss/fan.xml", "zako/Fan.XML", "[1]_only.xml", ".backup/fan.xml"] {
        folder.write(file, document(&fire("aim 0", "absolute 2"), ""));
    }
    folder.write("broken.xml", "<bulletml>\n<action label=\"top\"><wait>1+</wait></action></bulletml>");
    let imported = imported(folder.root());
    assert_eq!(imported.project.stage_names(), ["[1]_only", "boss_fan", "zako_Fan"]);
    assert_reported(&imported, &["broken.xml", "line 2", "left out", "<wait>"]);
    let options = ["--stage", "zako_Fan", "--pilot", "idle", "--ticks", "600"];
    let game = saved(&imported.project);
    assert!(simulate(game.path(), &options)["bullets_fired"].as_u64().unwrap() > 1);
    assert_eq!(simulate(game.path(), &[])["outcome"], "won");
}
