//! Files as people sort and name them.

use curtain_shared::disk;
use curtain_tests::folder::{Scratch, curtain, problems};

use super::{STAGE, png};

#[test]
fn files_in_subfolders_and_in_any_letter_case_load_export_and_save_in_place() {
    let folder = Scratch::empty();
    folder.write("Project.RON", r#"(stage_order: ["two", "one"])"#);
    folder.write("stages/one.RON", STAGE);
    folder.write("stages/world 1/caves/two.ron", STAGE.replace("gunner", "wasp"));
    folder.write("Classes/bugs/wasp.ron", r#"(extends: "gunner")"#);
    let output = curtain(&[&"export", &folder.root(), &"-o", &folder.path("out.ron")]);
    assert!(output.status == 0 && output.out.contains("2 stages"), "{output:?}");
    assert_eq!(disk::open(&folder.path("out.ron")).unwrap().project.stage_names(), ["two", "one"]);

    let files: Vec<_> = folder.snapshot().into_keys().collect();
    folder.edit(|project| project.stages.values_mut().for_each(|stage| stage.rows = 0)).unwrap();
    assert_eq!(folder.snapshot().into_keys().collect::<Vec<_>>(), files);
    let places: Vec<_> = problems(&folder.open()).into_iter().map(|problem| problem.location.unwrap().file).collect();
    assert!(
        places.contains(&"stages/world 1/caves/two.ron".to_owned()) && places.contains(&"stages/one.RON".to_owned())
    );
}

#[test]
fn two_files_of_one_name_are_an_error_until_one_goes() {
    let folder = Scratch::with(&[("stages/one.ron", "(rows: 5)"), ("stages/backup/one.ron", "(rows: 6)")]);
    let output = curtain(&[&"check", &folder.root()]);
    assert!(
        output.status == 1 && output.err.starts_with("stages/backup/one.ron:1:1: error: stages/one.ron is"),
        "{output:?}"
    );
    let both = folder.open();
    assert_eq!(both.project.stages["one"].rows, 5);

    std::fs::remove_file(folder.path("stages/one.ron")).unwrap();
    let source = disk::reopen(folder.root(), &both).unwrap();
    assert_eq!((source.project.stages["one"].rows, problems(&source)), (6, vec![]));
}

#[test]
fn a_project_without_stages_is_not_exported() {
    let folder = Scratch::with(&[("levels/one.ron", STAGE)]);
    let output = curtain(&[&"export", &folder.root(), &"-o", &folder.path("out.ron")]);
    assert!(output.status == 1 && output.err.contains("no stage") && !folder.path("out.ron").exists(), "{output:?}");
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_project_is_named_as_the_cause_and_nothing_is_saved_through_it() {
    use std::os::unix::fs::symlink;
    let sprites = r#"{"a": (image: "art/a.png"), "b": (image: "b.png"), "c": (image: "c.png")}"#;
    let folder = Scratch::with(&[("game/project.ron", "()"), ("game/sprites.ron", sprites)]);
    folder.write("elsewhere/a.png", png(32, 32));
    symlink(folder.path("elsewhere"), folder.path("game/art")).unwrap();
    symlink(folder.path("elsewhere/a.png"), folder.path("game/b.png")).unwrap();
    symlink(folder.path("nowhere.png"), folder.path("game/c.png")).unwrap();
    let output = curtain(&[&"check", &folder.path("game")]);
    assert!(!output.err.contains("There is no image"), "{output:?}");
    for cause in [
        "art/a.png cannot be used. art is a link to a folder outside the project",
        "b.png cannot be used. A link leads to this file outside the project",
        "c.png cannot be used. The file cannot be read",
    ] {
        assert!(output.err.contains(cause), "{output:?}");
    }

    let mut source = disk::open(&folder.path("game")).unwrap();
    let copy = source.working_copy().edited(|project| {
        _ = project.assets.insert("art/new.png".into(), curtain_shared::model::Asset::new(png(1, 1)));
    });
    assert!(disk::save(&folder.path("game"), &mut source, &copy).unwrap_err().message.contains("out of the project"));
    assert!(!folder.path("elsewhere/new.png").exists());
}
