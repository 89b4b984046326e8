//! `curtain new`.

use std::path::PathBuf;

use curtain_shared::disk;

use super::{Console, Done};
use crate::samples::Template;

#[derive(clap::Args)]
pub struct New {
    /// A folder that is new or empty
    dir: PathBuf,
    /// What it starts with: an arcade shooter, a duel of cards, or a side-scroller
    #[arg(long, value_enum, default_value_t)]
    template: Template,
}

impl New {
    pub(super) fn run(self, console: &mut Console) -> Done {
        let project = self.template.project_in(&self.dir);
        console.while_writing("Writing", |_| disk::create_project(&self.dir, &project))?;
        Ok(writeln!(console.out, "Made a project in {}.", self.dir.display())?)
    }
}
