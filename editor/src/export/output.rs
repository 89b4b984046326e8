//! Writing a game into a folder or a zip. It replaces an earlier export, and nothing else.

use std::io::{Cursor, Write};
use std::path::Path;

use curtain_runtime::Progress;
use curtain_shared::error::Error;
use curtain_shared::{disk, limits};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{Bundle, File, PACK, PAGE, Role, licences};

const ZIP_COMMENT: &str = "Exported by Curtain";
const PAGE_MARK: &[u8] = br#"<meta name="generator" content="Curtain">"#;

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

impl Bundle {
    /// Into a zip if the path ends so, and otherwise into a folder. Once cancelled, it leaves all as it was.
    pub fn write(&mut self, path: &Path, progress: &Progress) -> Result<(), Error> {
        if is_zip(path) { self.write_zip(path, progress) } else { self.write_folder(path, progress) }
    }

    fn write_zip(&self, path: &Path, progress: &Progress) -> Result<(), Error> {
        if path.symlink_metadata().is_ok() && !is_own_zip(path) {
            return Err(taken(path));
        }
        let zipped = self.zipped(&progress.begin(0.0..0.9)?);
        let zipped = zipped.map_err(|error| Error::system(format!("The zip could not be made: {error}")))?;
        let writing = progress.begin(0.9..1.0)?;
        disk::write_together(&[(path.to_owned(), &zipped)], |done| writing.reach(done))
    }

    fn write_folder(&mut self, folder: &Path, progress: &Progress) -> Result<(), Error> {
        if !folder.join(PACK).exists() || disk::holds_project(folder) {
            disk::require_vacant(folder)?;
        }
        // Scripts may start an earlier export by this name.
        let is_plainly_named = folder.join(self.target.program()).is_file();
        for file in self.files.iter_mut().filter(|file| file.role == Role::Program && is_plainly_named) {
            self.target.program().clone_into(&mut file.name);
        }
        let mut changed = Vec::new();
        for file in &self.files {
            self.require_free(folder, file)?;
            let path = folder.join(&file.name);
            // On Windows, a player that is running cannot be replaced, and seldom needs to be.
            if read(&path).as_ref() != Some(&file.bytes) {
                changed.push((path, file.bytes.as_slice()));
            }
        }
        disk::write_together(&changed, |done| progress.reach(done))?;
        #[cfg(unix)]
        for program in self.files.iter().filter(|file| file.role == Role::Program) {
            let path = folder.join(&program.name);
            std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
                .map_err(|error| Error::system(format!("{} could not be made a program: {error}", path.display())))?;
        }
        Ok(())
    }

    fn require_free(&self, folder: &Path, file: &File) -> Result<(), Error> {
        let path = folder.join(&file.name);
        let is_own = match file.role {
            Role::Pack => return disk::Output::Pack.require_free(&path),
            _ if path.symlink_metadata().is_err() => true,
            Role::Program if file.name == self.target.program() => true,
            Role::Program | Role::Licences => read(&path).is_some_and(|bytes| licences::within(&bytes).is_some()),
            Role::OfPage => {
                read(&folder.join(PAGE)).is_some_and(|page| memchr::memmem::find(&page, PAGE_MARK).is_some())
            }
        };
        if is_own { Ok(()) } else { Err(taken(&path)) }
    }

    /// With every file at its root, as itch.io wants the page.
    fn zipped(&self, progress: &Progress) -> ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.set_comment(ZIP_COMMENT);
        let total: usize = self.files.iter().map(|file| file.bytes.len()).sum();
        let mut done = 0;
        for file in &self.files {
            let permissions = if file.role == Role::Program { 0o755 } else { 0o644 };
            zip.start_file(&file.name, SimpleFileOptions::default().unix_permissions(permissions))?;
            for piece in file.bytes.chunks(1 << 20).take_while(|_| !progress.is_cancelled()) {
                zip.write_all(piece)?;
                done += piece.len();
                progress.set_fraction(done as f32 / total as f32);
            }
        }
        Ok(zip.finish()?.into_inner())
    }
}

fn is_own_zip(path: &Path) -> bool {
    let archive = read(path).and_then(|bytes| ZipArchive::new(Cursor::new(bytes)).ok());
    archive.is_some_and(|archive| archive.comment() == ZIP_COMMENT.as_bytes())
}

fn read(path: &Path) -> Option<Vec<u8>> {
    disk::read_file(path, limits::PROJECT_BYTES).ok()
}

fn taken(path: &Path) -> Error {
    Error::taken(format!("{} already exists and is not from an export. Choose another name.", path.display()))
}
