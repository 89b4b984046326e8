//! Projects and packs on disk.

mod read;
mod watch;
mod write;

pub use read::{open, read_file, read_folder, reopen};
pub use watch::Watcher;
pub use write::{
    copy_project, create_project, export, require_not_a_source, require_vacant, save, write_atomically, write_output,
};
