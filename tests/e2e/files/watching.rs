//! Files that change on disk while a project or a pack is open.

use std::fs;
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use curtain_shared::disk::{self, Watcher};
use curtain_shared::files::Source;
use curtain_shared::model::Pair;
use curtain_shared::part::Part;
use curtain_shared::problem::Problem;
use curtain_tests::folder::{Scratch, problems};
use curtain_view::raster;
use curtain_view::scene::Scene;

use super::{STAGE, png};

/// Reloads as the editor and the player do.
struct Watched {
    _watcher: Watcher,
    reloads: Receiver<Result<Source, Problem>>,
}

impl Watched {
    fn new(path: &Path) -> Self {
        let (mut source, own_path, (sender, reloads)) = (disk::open(path).unwrap(), path.to_owned(), channel());
        let reload = move || _ = sender.send(disk::reopen(&own_path, &source).inspect(|new| source = new.clone()));
        Self { _watcher: Watcher::new(path, reload).unwrap(), reloads }
    }

    /// Waits for a reload that is as expected. No reload on the way may fail.
    fn until(&self, is_expected: impl Fn(&Source) -> bool) -> Source {
        let next = || self.reloads.recv_timeout(Duration::from_mins(1)).unwrap().unwrap();
        std::iter::repeat_with(next).find(is_expected).unwrap()
    }
}

fn rows(source: &Source) -> Option<u32> {
    source.project.stages.get("s").map(|stage| stage.rows)
}

#[test]
fn each_save_by_rename_or_by_recreating_is_seen() {
    let folder = Scratch::with(&[("stages/s.ron", STAGE)]);
    let watched = Watched::new(folder.root());
    for round in 1..=6 {
        let text = format!("(rows: {round})");
        if round <= 3 {
            folder.write("stages/s.ron~", text);
            fs::rename(folder.path("stages/s.ron~"), folder.path("stages/s.ron")).unwrap();
        } else {
            fs::remove_file(folder.path("stages/s.ron")).unwrap();
            folder.write("stages/s.ron", text);
        }
        watched.until(|source| rows(source) == Some(round));
    }
}

#[test]
fn a_broken_file_keeps_its_last_good_version_until_it_is_mended() {
    let folder = Scratch::with(&[("stages/s.ron", "(rows: 5)")]);
    let image = png(64, 64);
    folder.write("a.png", &image);
    let good = folder.open();
    let mut source = good.clone();
    let breakages: [(_, &[u8], _); 6] = [
        ("stages/s.ron", b"", "stages/s.ron:1:1"),
        ("stages/s.ron", b"(\n  rows: 6,\n  title: \"a\",", "stages/s.ron:3:13"),
        ("stages/s.ron", b"(\n  rosw: 6)", "stages/s.ron:2:3"),
        ("stages/s.ron", b"(\n  title: \"caf\xe9\")", "stages/s.ron:2:14"),
        ("a.png", b"", "a.png:1:1"),
        ("a.png", &image[..image.len() / 2], "a.png:1:1"),
    ];
    for (file, content, place) in breakages {
        folder.write(file, content);
        source = disk::reopen(folder.root(), &source).unwrap();
        assert_eq!(source.project, good.project);
        let places: Vec<_> =
            problems(&source).into_iter().map(|problem| problem.location.unwrap().to_string()).collect();
        assert_eq!(places, [place]);

        folder.write(file, good.files()[file].as_ref().unwrap());
        source = disk::reopen(folder.root(), &source).unwrap();
        assert_eq!(problems(&source), []);
    }
}

#[test]
fn one_reload_takes_in_a_checkout_of_200_files_and_shares_the_rest() {
    let folder = Scratch::with(&[("stages/s.ron", STAGE)]);
    (0..140).for_each(|index| folder.write(&format!("stages/{index}.ron"), "(rows: 1)"));
    let (before, watched) = (folder.open(), Watched::new(folder.root()));
    (0..70).for_each(|index| fs::remove_file(folder.path(&format!("stages/{index}.ron"))).unwrap());
    (70..140).for_each(|index| folder.write(&format!("stages/{index}.ron"), "(rows: 2)"));
    (0..60).for_each(|index| folder.write(&format!("classes/{index}.ron"), "()"));

    let (after, fresh) = (disk::reopen(folder.root(), &before).unwrap(), folder.open());
    assert_eq!(after.project, fresh.project);
    assert_eq!(Part::differing(&before.project, &after.project).len(), 200);
    assert!(after.project.stages["s"].same(&before.project.stages["s"]));
    watched.until(|source| source.project == fresh.project);
}

#[test]
fn a_reader_never_sees_half_of_a_pack() {
    let folder = Scratch::with(&[("stages/s.ron", STAGE)]);
    let (mut project, pack) = (folder.open().project, folder.path("game.pack.ron"));
    project.settings.title = "long".repeat(5000);
    disk::export(&pack, &project, &["s"]).unwrap();
    let watched = Watched::new(&pack);
    std::thread::scope(|scope| {
        let exports = scope.spawn(|| {
            for rows in 101..=200 {
                project.stages["s"].rows = rows;
                disk::export(&pack, &project, &["s"]).unwrap();
            }
        });
        while !exports.is_finished() {
            disk::open(&pack).unwrap();
        }
    });
    watched.until(|source| rows(source) == Some(200));
}

#[test]
fn a_wider_sheet_draws_the_same_map() {
    let stage = r#"(columns: 3, rows: 1, tilesets: ["t"], layers: [(tiles: {0: "7.0 0.1 5.2"})])"#;
    let folder = Scratch::with(&[("stages/s.ron", stage), ("tilesets/t.ron", r#"(image: "t.png")"#)]);
    let draw =
        |source: &Source| raster::draw(&Scene::of_map(&source.project, &source.project.stages["s"]), Pair(96, 32));
    folder.write("t.png", png(8 * 32, 96));
    let narrow = folder.open();
    assert_eq!(draw(&narrow).get_pixel(80, 16).0, [5 * 25, 2 * 25, 0, 255]);

    folder.write("t.png", png(10 * 32, 96));
    assert!(draw(&disk::reopen(folder.root(), &narrow).unwrap()) == draw(&narrow));
    assert!(draw(&folder.open()) == draw(&narrow));
}

#[cfg(target_os = "linux")]
#[test]
fn only_the_files_that_changed_are_read_again() {
    let bytes_read = || {
        let counts = fs::read_to_string("/proc/thread-self/io").unwrap();
        counts.lines().find_map(|line| line.strip_prefix("rchar: ")).unwrap().parse::<usize>().unwrap()
    };
    let folder = Scratch::with(&[("stages/s.ron", "(rows: 5)")]);
    folder.write("long.wav", vec![0; 1_000_000]);
    // A file is read every time for as long as a change to it might not alter its time.
    std::thread::sleep(Duration::from_millis(2100));
    let before = folder.open();

    // As an archive would: the same size, and the same time of modification.
    let modified = folder.path("stages/s.ron").metadata().unwrap().modified().unwrap();
    folder.write("stages/s.ron", "(rows: 6)");
    fs::File::options().write(true).open(folder.path("stages/s.ron")).unwrap().set_modified(modified).unwrap();
    let start = bytes_read();
    let after = disk::reopen(folder.root(), &before).unwrap();
    assert!(bytes_read() - start < 10_000);
    assert_eq!(rows(&after), Some(6));
}

#[test]
fn writes_to_hidden_and_foreign_files_cause_no_reading() {
    let folder = Scratch::with(&[("stages/s.ron", STAGE), (".git/index", ""), ("notes.txt", "")]);
    let watched = Watched::new(folder.root());
    for file in [".git/index", ".git/objects/a.png", "notes.txt"] {
        folder.write(file, "changed");
    }
    assert!(watched.reloads.recv_timeout(Duration::from_millis(700)).is_err());
    folder.write("stages/s.ron", "(rows: 6)");
    watched.until(|source| rows(source) == Some(6));
}
