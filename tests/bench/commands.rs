//! The real programs, from their start to their exit.

use std::path::PathBuf;
use std::process::Command;

use curtain_shared::disk;
use tempfile::TempDir;

use crate::Outcome;
use crate::measure::{Usage, best_usage};
use crate::projects::{self, BIG_ROWS};
use crate::report::{self, Figure, Report};

pub fn export(report: &mut Report) -> Outcome {
    let work = "Load, check and export the 17×10,000 map";
    if Command::new("tiled").arg("--version").env("QT_QPA_PLATFORM", "offscreen").output().is_err() {
        report::skip(work, "tiled");
        return Ok(());
    }
    let site = Site::new(BIG_ROWS)?;
    let ours = site.run("curtain export @project -o @pack.ron", 0)?;
    let tiled = site.run("tiled --export-map @big.tmx @copy.tmx", 0)?;
    let times = format!("{work}: {}, to Tiled's {}", Figure::Seconds(ours.seconds), Figure::Seconds(tiled.seconds));
    report.at_most(&times, Figure::Ratio(ours.seconds / tiled.seconds), Figure::Ratio(0.25));
    report.at_most(
        "Its peak memory, with Tiled's as the target",
        Figure::Bytes(ours.bytes),
        Figure::Bytes(tiled.bytes),
    );
    Ok(())
}

pub fn growth(report: &mut Report) -> Outcome {
    let sites = [Site::new(BIG_ROWS)?, Site::new(BIG_ROWS * 10)?];
    let commands = [
        ("import", "curtain import @big.tmx -o @imported#", 0),
        ("check", "curtain check @project", 0),
        ("export", "curtain export @project -o @pack.ron", 0),
        ("simulate", "curtain simulate @project --invincible --ticks TICKS", 0),
        ("render", "curtain render @project --pilot shoot --invincible --tick TICKS -o @frame.png", 0),
        // It looks for the stage once the pack is loaded, and so stops short of a window.
        ("the player's loading", "curtain-player @pack.ron --stage absent", 1),
    ];
    for (name, line, status) in commands {
        let [usual, large] = sites.each_ref().map(|site| site.run(line, status));
        report_growth(report, &format!("Ten times the map, {name}"), usual?, large?);
    }
    Ok(())
}

pub fn report_growth(report: &mut Report, work: &str, usual: Usage, large: Usage) {
    // Ten times the work, and a fifth more for the caches that it outgrows.
    const TARGET: Figure = Figure::Ratio(12.0);
    let times = format!("{work}: {} to {}", Figure::Seconds(usual.seconds), Figure::Seconds(large.seconds));
    report.at_most(&times, Figure::Ratio(large.seconds / usual.seconds), TARGET);
    let memory = format!("{work}: {} to {}", Figure::Bytes(usual.bytes), Figure::Bytes(large.bytes));
    report.at_most(&memory, Figure::Ratio(large.bytes / usual.bytes), TARGET);
}

/// A folder to run the programs on.
pub struct Site {
    folder: TempDir,
    programs: PathBuf,
    rows: u32,
}

impl Site {
    pub fn empty() -> Outcome<Self> {
        Ok(Self { folder: tempfile::tempdir()?, programs: build_programs()?, rows: 0 })
    }

    /// With the big map, as `big.tmx` and as `project`.
    fn new(rows: u32) -> Outcome<Self> {
        let site = Self { rows, ..Self::empty()? };
        projects::write_map(site.folder.path(), rows)?;
        disk::create_project(&site.path("project"), &projects::big(rows)?)?;
        Ok(site)
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    /// In `line`, `@` is this folder, `#` counts the repeats, and `TICKS` is as many as the map has rows.
    pub fn run(&self, line: &str, status: i32) -> Outcome<Usage> {
        best_usage(status, |repeat| {
            let line = line.replace('#', &repeat.to_string()).replace("TICKS", &self.rows.to_string());
            let mut words = line.split(' ').map(|word| match word.strip_prefix('@') {
                Some(file) => self.path(file),
                None if word.starts_with("curtain") => self.programs.join(word),
                None => word.into(),
            });
            let mut command = Command::new(words.next().unwrap_or_default());
            command.args(words).env("QT_QPA_PLATFORM", "offscreen").env("CURTAIN_DATA", self.folder.path());
            command
        })
    }
}

/// The folder that holds them. `cargo run` builds only the benchmark, so under Cargo they are brought up to date.
fn build_programs() -> Outcome<PathBuf> {
    let build = ["build", "--release", "--workspace", "--bin", "curtain", "--bin", "curtain-player"];
    if let Some(cargo) = std::env::var_os("CARGO")
        && !Command::new(cargo).args(build).status()?.success()
    {
        return Err("The programs could not be built.".into());
    }
    Ok(std::env::current_exe()?.with_file_name(""))
}
