//! Writing that is killed, meets another save, or is refused. A test that needs a process runs itself in one.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use curtain_shared::disk;
use curtain_shared::model::{Project, Shared};
use curtain_tests::folder::{Scratch, edited, save};

const FOLDER: &str = "CURTAIN_TEST_FOLDER";
const STAGES: usize = 600;

/// The folder to work in, if this is the child process.
fn as_child() -> Option<PathBuf> {
    std::env::var_os(FOLDER).map(PathBuf::from)
}

/// Has a command run the current test alone, in the role of the child.
fn rerun<'c>(command: &'c mut Command, folder: &Path) -> &'c mut Command {
    let test = std::thread::current().name().unwrap().to_owned();
    command.args([&test, "--exact", "--nocapture"]).env(FOLDER, folder).stdout(Stdio::piped())
}

/// In memory where that is possible, as waiting for a disk would only make these tests slow.
fn many_stages() -> tempfile::TempDir {
    let folder = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
    let stages = (0..STAGES).map(|index| (format!("{index:03}"), Shared::default())).collect();
    disk::create_project(folder.path(), &Project { stages, ..Project::default() }).unwrap();
    folder
}

fn with_rows(project: &Project, rows: u32) -> Project {
    let mut project = project.clone();
    project.stages.values_mut().for_each(|stage| stage.rows = rows);
    project
}

/// The rows of each stage, of which none may be missing or broken.
fn rows_on_disk(folder: &Path) -> Vec<u32> {
    let source = disk::open(folder).unwrap();
    assert_eq!((source.broken.values().next(), source.project.stages.len()), (None, STAGES));
    source.project.stages.values().map(|stage| stage.rows).collect()
}

#[test]
fn a_killed_save_leaves_every_file_whole() {
    if let Some(folder) = as_child() {
        let mut source = disk::open(&folder).unwrap();
        let project = with_rows(&source.project, std::env::var("ROWS").unwrap().parse().unwrap());
        println!("\nsaving");
        return save(&folder, &mut source, &project).unwrap();
    }
    let (folder, mut rng) = (many_stages(), fastrand::Rng::with_seed(1));
    let start_saving = |rows: u32| {
        let mut command = Command::new(std::env::current_exe().unwrap());
        let mut child = rerun(&mut command, folder.path()).env("ROWS", rows.to_string()).spawn().unwrap();
        assert!(BufReader::new(child.stdout.as_mut().unwrap()).lines().any(|line| line.unwrap() == "saving"));
        child
    };
    let (mut child, began) = (start_saving(1), Instant::now());
    assert!(child.wait().unwrap().success());
    let (duration, mut before, mut half_done) = (began.elapsed(), rows_on_disk(folder.path()), 0);

    for kill in 0..200 {
        let rows = 2 + kill % 19;
        let first = || fs::metadata(folder.path().join("stages/000.ron")).unwrap().ino();
        let (old_first, mut child) = (first(), start_saving(rows));
        if kill % 4 == 0 {
            // The files take their places in a moment that chance would seldom hit.
            while first() == old_first && child.try_wait().unwrap().is_none() {}
        } else {
            std::thread::sleep(duration.mul_f64(rng.f64()));
        }
        child.kill().unwrap();
        child.wait().unwrap();

        let after = rows_on_disk(folder.path());
        assert!(before.iter().zip(&after).all(|(old, now)| now == old || *now == rows));
        half_done += usize::from(after != before && after.iter().any(|now| *now != rows));
        before = after;
        let entries = fs::read_dir(folder.path().join("stages")).unwrap().flatten();
        for leftover in entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b".")) {
            fs::remove_file(leftover.path()).unwrap();
        }
    }
    println!("{half_done} kills left some files old and some new");
}

#[test]
fn a_second_save_during_the_first_leaves_every_file_whole() {
    let folder = many_stages();
    let (source, start) = (disk::open(folder.path()).unwrap(), std::sync::Barrier::new(2));
    let save = |rows| {
        let (mut source, project) = (source.clone(), with_rows(&source.project, rows));
        start.wait();
        save(folder.path(), &mut source, &project)
    };
    let results =
        std::thread::scope(|scope| [scope.spawn(|| save(1)), scope.spawn(|| save(2))].map(|s| s.join().unwrap()));
    assert!(results.iter().any(Result::is_ok));
    assert!(
        results
            .iter()
            .filter_map(|result| result.as_ref().err())
            .all(|error| error.message.contains("changed on disk"))
    );
    assert!(rows_on_disk(folder.path()).iter().all(|rows| [1, 2].contains(rows)));
    assert_eq!(fs::read_dir(folder.path().join("stages")).unwrap().count(), STAGES);
}

/// Saves a small change to one stage and a large one to the next, and expects to fail with both still unsaved.
fn fail_to_save(folder: &Path, cause: &str) {
    let mut source = disk::open(folder).unwrap();
    let mut project = with_rows(&source.project, 7);
    project.stages["b"].title = "long".repeat(10_000);
    let error = save(folder, &mut source, &project).unwrap_err();
    assert!(error.message.contains(".ron could not be saved") && error.message.contains(cause), "{error}");
    assert_eq!(source.plan_save(&edited(&source, &project)).unwrap().len(), 2);
}

fn assert_child_changes_nothing(command: &mut Command, prepare: impl FnOnce(&Scratch)) {
    let folder = Scratch::with(&[("stages/a.ron", "()"), ("stages/b.ron", "()")]);
    let before = folder.snapshot();
    prepare(&folder);
    let output = rerun(command, folder.root()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
    assert_eq!(folder.snapshot(), before);
    fs::set_permissions(folder.path("stages"), fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn a_full_disk_changes_nothing() {
    if let Some(folder) = as_child() {
        return fail_to_save(&folder, "too large");
    }
    // With a limit on the size of files, a write fails halfway, as it does on a full disk.
    let mut limited = Command::new("sh");
    limited.args(["-c", r#"trap "" XFSZ; ulimit -f 8; exec "$0" "$@""#]).arg(std::env::current_exe().unwrap());
    assert_child_changes_nothing(&mut limited, |_| {});
}

#[test]
fn a_read_only_folder_changes_nothing() {
    const NOBODY: u32 = 65534;
    if let Some(folder) = as_child() {
        return fail_to_save(&folder, "denied");
    }
    // Nothing is read-only to root, and another user may not be able to reach this program by its path.
    let mut command = Command::new("/proc/self/exe");
    if fs::metadata("/proc/self").unwrap().uid() == 0 {
        command.uid(NOBODY);
    }
    assert_child_changes_nothing(&mut command, |folder| {
        fs::set_permissions(folder.root(), fs::Permissions::from_mode(0o755)).unwrap();
        fs::set_permissions(folder.path("stages"), fs::Permissions::from_mode(0o555)).unwrap();
    });
}

#[test]
fn ctrl_c_ends_an_import_and_leaves_nothing_of_it() {
    const SIGINT: i32 = 2;
    const FILES: usize = 100;
    if let Some(folder) = as_child() {
        curtain_tests::folder::curtain(&[&"import", &folder.join("xml"), &"-o", &folder.join("game")]);
        // A signal that comes too late must still end it.
        return std::thread::sleep(std::time::Duration::from_mins(1));
    }
    let folder = Scratch::empty();
    for index in 0..FILES {
        folder.write(&format!("xml/{index}.xml"), r#"<bulletml><action label="top"><vanish/></action></bulletml>"#);
    }
    let game = folder.path("game");
    for _ in 0..20 {
        let mut child = rerun(&mut Command::new(std::env::current_exe().unwrap()), folder.root()).spawn().unwrap();
        let press = format!(r#"until [ -e "$0" ]; do :; done; kill -INT {}"#, child.id());
        assert!(Command::new("timeout").args(["60", "sh", "-c", &press]).arg(&game).status().unwrap().success());
        assert_eq!(child.wait().unwrap().signal(), Some(SIGINT));
        if !game.exists() {
            return;
        }
        assert_eq!(disk::open(&game).unwrap().project.stages.len(), FILES, "too late, so it is whole");
        fs::remove_dir_all(&game).unwrap();
    }
    panic!("no import was cut short");
}
