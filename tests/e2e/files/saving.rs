//! A save changes what was edited, and never costs the user anything else.

use std::fs;

use curtain_shared::model::{Message, Stage};
use curtain_shared::part::Folder;
use curtain_shared::{disk, uses};
use curtain_tests::folder::{Scratch, edited, problems, save};

use super::{STAGE, generator, png};

#[test]
fn a_save_with_no_edit_writes_nothing() {
    for name in ["showcase", "lab"] {
        let source = disk::open(format!("{}/../projects/{name}", env!("CARGO_MANIFEST_DIR")).as_ref()).unwrap();
        let fresh = curtain_shared::files::Source::load(source.files().clone());
        assert!(source.plan_save(&edited(&source, &fresh.project)).unwrap().is_empty());
    }
}

#[test]
fn only_the_edited_file_is_written() {
    let folder = Scratch::with(&[("stages/a.ron", STAGE), ("stages/b.ron", STAGE)]);
    let source = folder.open();
    let mut project = source.project.clone();
    generator(&mut project, "a", 0).count = 1;
    generator(&mut project, "b", 0).count = 2;
    assert_eq!(
        source.plan_save(&edited(&source, &project)).unwrap().iter().map(|write| &write.file).collect::<Vec<_>>(),
        ["stages/b.ron"]
    );
}

#[test]
fn a_failed_rename_keeps_the_original_and_the_unsaved_work() {
    let folder = Scratch::with(&[("stages/old.ron", STAGE)]);
    let (mut source, before) = (folder.open(), folder.snapshot());
    let mut project = source.project.clone();
    uses::rename_part(&mut project, Folder::Stages, "old", "new");

    fs::create_dir(folder.path("stages/new.ron")).unwrap();
    let error = save(folder.root(), &mut source, &project).unwrap_err();
    assert!(error.message.starts_with("stages/new.ron could not be saved"), "{error}");
    assert_eq!(folder.snapshot(), before);

    fs::remove_dir(folder.path("stages/new.ron")).unwrap();
    save(folder.root(), &mut source, &project).unwrap();
    assert_eq!(folder.open().project, project);
}

#[test]
fn a_file_that_changed_on_disk_is_not_written_over_or_removed() {
    let folder = Scratch::with(&[("stages/s.ron", STAGE)]);
    let mut source = folder.open();
    let (mut edited, mut removed) = (source.project.clone(), source.project.clone());
    edited.stages["s"].rows = 7;
    removed.stages.clear();
    folder.write("stages/s.ron", "(rows: 9)");
    for project in [edited, removed] {
        assert!(save(folder.root(), &mut source, &project).unwrap_err().message.contains("changed on disk"));
        assert_eq!(folder.read("stages/s.ron"), "(rows: 9)");
    }
}

#[test]
fn a_broken_file_survives_a_save() {
    let folder = Scratch::with(&[("stages/good.ron", STAGE), ("stages/bad.ron", "(rows: ")]);
    folder.edit(|project| project.stages["good"].rows = 99).unwrap();
    let error = folder.edit(|project| _ = project.stages.insert("bad".into(), Stage::default().into())).unwrap_err();
    assert!(error.message.contains("stages/bad.ron did not load"), "{error}");
    assert_eq!(folder.read("stages/bad.ron"), "(rows: ");
}

#[test]
fn tiles_and_overrides_outlast_a_missing_image_and_class() {
    let class = r#"(params: {"mood": (default: 1)})"#;
    let stage = r#"(tilesets: ["t"], layers: [(tiles: {0: "1.0 0.1h"})],
        events: [(id: "a", kind: Generator(class: "mine", overrides: {"mood": 3}))])"#;
    let folder = Scratch::with(&[("stages/s.ron", stage), ("tilesets/t.ron", r#"(image: "t.png")"#)]);
    assert_eq!(problems(&folder.open()).len(), 2);
    folder.edit(|project| generator(project, "s", 0).count = 2).unwrap();

    folder.write("t.png", png(64, 64));
    folder.write("classes/mine.ron", class);
    assert_eq!(problems(&folder.open()), []);
    assert_eq!(folder.read("stages/s.ron"), stage.replace("\"mine\",", "\"mine\", count: 2,"));
}

#[test]
fn any_text_round_trips() {
    let folder = Scratch::with(&[("stages/s.ron", STAGE)]);
    for text in ["a\\b", "\"hi\"", "a\nb\r\n", "r#\"a\"#", "弾幕", "// rows 0 to 19", "version: 9", "a\\b.png", "\0"]
    {
        let edit = folder.edit(|project| {
            project.settings.title = text.into();
            generator(project, "s", 0).message = Some(Message::saying(text));
            project.classes = [(text, curtain_shared::model::Shared::default())].into_iter().collect();
        });
        assert_eq!(folder.open().project, edit.unwrap());
    }
}

#[test]
fn no_name_leads_out_of_the_project_or_onto_a_device() {
    let folder = Scratch::empty();
    let mut project = curtain_shared::model::Project::default();
    for name in ["../x", "../../x", "/x", "..", "con", "NUL.txt", "com1", "a:b", "a\\b", "%2Fx", ".hidden", "a.png"] {
        project.stages.insert_sorted(name.into(), Stage::default().into());
    }
    disk::create_project(&folder.path("game"), &project).unwrap();
    assert_eq!(disk::open(&folder.path("game")).unwrap().project, project);
    for path in folder.snapshot().into_keys().filter(|path| !path.ends_with("game/project.ron")) {
        assert_eq!(path.parent().unwrap(), "game/stages");
        let name = path.file_name().unwrap().to_string_lossy().to_lowercase();
        assert!(!["con.", "nul.", "com1.", "."].iter().any(|bad| name.starts_with(bad)) && !name.contains([':', '\\']));
    }

    project.assets.insert("../out.png".into(), curtain_shared::model::Asset::new(png(1, 1)));
    assert!(disk::create_project(&folder.path("other"), &project).is_err());
    assert!(!folder.path("out.png").exists());
}

#[test]
fn names_that_differ_only_in_case_are_refused_but_a_name_can_change_its_case() {
    let folder = Scratch::with(&[("stages/boss.ron", STAGE)]);
    let error = folder.edit(|project| Folder::Stages.duplicate(project, "boss", "Boss")).unwrap_err();
    assert!(error.message.contains("letter case"), "{error}");
    assert_eq!(folder.read("stages/boss.ron"), STAGE);

    let renamed = folder.edit(|project| uses::rename_part(project, Folder::Stages, "boss", "Boss")).unwrap();
    assert_eq!(folder.open().project, renamed);
}

#[test]
fn a_newer_format_is_refused_by_name() {
    for settings in ["Settings(\n  version: 99,\n  new: <>)", "(title: \"a/b\", version /* ! */ : 99.0)"] {
        let problem = disk::open(Scratch::with(&[("project.ron", settings)]).root()).unwrap_err();
        assert!(problem.to_string().starts_with("project.ron:") && problem.message.contains("version 99"), "{problem}");
    }
    let folder = Scratch::with(&[("new.pack.ron", "Pack(version: 7, project: ())")]);
    assert!(disk::open(&folder.path("new.pack.ron")).unwrap_err().message.contains("version 7"));
    assert!(Scratch::with(&[("project.ron", "// version: 5\n(title: \"\nversion: 3\")")]).open().broken.is_empty());
}
