//! Projects and packs on disk.

mod atomic;
mod canonical;
mod output;
mod read;
mod save;
mod watch;

pub use atomic::{not_written, write_atomically, write_together};
pub use canonical::{canonical, without_verbatim_prefix};
pub use output::{Output, PICTURE_MARK, export, pack_text};
pub(crate) use read::Stamps;
pub use read::{holds_project, open, read_file, read_start, reopen, require_project, unreadable};
pub use save::{carry_out, copy_project, create_project, create_project_while, require_vacant, save};
pub use watch::Watcher;
