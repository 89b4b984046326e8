//! Writing what a command has made. It replaces an earlier output of its kind, and no work of the user's.

use std::path::{Path, PathBuf};

use super::read::{name_in, read_start};
use super::{canonical, holds_project, open, write_atomically};
use crate::error::Error;
use crate::model::Project;
use crate::part::Part;
use crate::reflect::Refers;
use crate::uses::Named;
use crate::{limits, pack};

/// The keyword and the text of the PNG chunk, or the GIF comment, by which Curtain knows a picture as its own.
pub const PICTURE_MARK: (&str, &str) = ("Software", "curtain render");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Pack,
    Picture,
    Clip,
    Replay,
    Trace,
    Results,
}

impl Output {
    pub fn write(self, file: &Path, bytes: &[u8]) -> Result<(), Error> {
        self.require_free(file)?;
        write_atomically(file, bytes)
    }

    /// Says why this output cannot go there. Slow work asks before it begins.
    pub fn require_free(self, file: &Path) -> Result<(), Error> {
        let refuse = |why: &str| Err(Error::taken(format!("{} {why}. Choose another name.", file.display())));
        if file.is_dir() {
            return refuse("is a folder");
        }
        // A device or a pipe, such as /dev/stdout, holds nothing that could be lost.
        if file.starts_with("/dev/stdout") || file.exists() && !file.is_file() {
            return Ok(());
        }
        let start = read_start(file, 128)
            .map_err(|error| Error::system(format!("{} cannot be read: {error}", file.display())))?;
        for (folder, part) in parts_at(file) {
            let is_spare_picture = match &part {
                Part::Asset(path) if matches!(self, Self::Picture | Self::Clip) => {
                    !file.exists() || is_marked(&start) && !uses(&folder, path)
                }
                _ => false,
            };
            if !is_spare_picture {
                return refuse(if file.exists() {
                    "is part of a game, so it is not written over"
                } else {
                    "would be loaded as a part of the game in that folder"
                });
            }
        }
        if !start.is_empty() && !self.starts_like(&start) {
            return refuse(&format!("already exists and is not {}", self.noun()));
        }
        Ok(())
    }

    fn starts_like(self, start: &[u8]) -> bool {
        let text: String = String::from_utf8_lossy(start).trim_start_matches('\u{feff}').split_whitespace().collect();
        match self {
            Self::Pack => pack::looks_like_pack(start),
            Self::Picture => start.starts_with(b"\x89PNG"),
            Self::Clip => start.starts_with(b"GIF8"),
            Self::Replay => text.starts_with("Replay("),
            Self::Trace => text.starts_with("{\"tick\":"),
            Self::Results => text.starts_with("{\"stage\":"),
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Pack => "a pack",
            Self::Picture => "a PNG image",
            Self::Clip => "a GIF image",
            Self::Replay => "a replay",
            Self::Trace => "a trace",
            Self::Results => "a file of results",
        }
    }
}

/// Writes a pack of these stages.
pub fn export(file: &Path, project: &Project, stages: &[&str]) -> Result<(), Error> {
    Output::Pack.write(file, pack_text(project, stages)?.as_bytes())
}

/// A pack of these stages, unless no player would open it.
pub fn pack_text(project: &Project, stages: &[&str]) -> Result<String, Error> {
    if stages.is_empty() {
        return Err(Error::invalid(
            "There is no stage to export. Stages are .ron files in the project's stages folder.",
        ));
    }
    let text = pack::write(project, stages);
    if text.len() as u64 > limits::PROJECT_BYTES {
        return Err(Error::limit(format!(
            "The pack would be larger than the limit of {} MB.",
            limits::PROJECT_BYTES >> 20
        )));
    }
    Ok(text)
}

/// The folder of each project that has or would have a part in this file, with that part.
fn parts_at(file: &Path) -> Vec<(PathBuf, Part)> {
    let real = real_path(file);
    let mut parts = Vec::new();
    for folder in real.ancestors().skip(1) {
        let name = name_in(folder, &real);
        if name.starts_with('.') {
            break;
        }
        if let Some(part) = Part::of_file(&name)
            && holds_project(folder)
        {
            parts.push((folder.to_owned(), part));
        }
    }
    parts
}

/// The path without links, also for a file that does not exist yet.
fn real_path(file: &Path) -> PathBuf {
    let file = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
    for ancestor in file.ancestors() {
        if let (Ok(mut real), Ok(rest)) = (canonical(ancestor), file.strip_prefix(ancestor)) {
            real.extend(rest);
            return real;
        }
    }
    file
}

fn is_marked(start: &[u8]) -> bool {
    let (keyword, text) = PICTURE_MARK;
    String::from_utf8_lossy(start).contains(&format!("{keyword}\0{text}"))
}

/// Whether the project in a folder uses an image. One that does not load whole might.
fn uses(folder: &Path, image: &str) -> bool {
    let Ok(source) = open(folder) else { return true };
    !source.broken.is_empty() || !Named::new(Refers::Image, image).uses(&source.project).is_empty()
}
