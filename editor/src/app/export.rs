//! Exporting a pack or a game, and playing in the browser.

use std::path::{Path, PathBuf};

use curtain_runtime::{Game, Progress};
use curtain_shared::error::Error;
use curtain_shared::model::Project;
use curtain_shared::{disk, pack};

use super::Editor;
use super::dialogs::{Dialog, FileDialog, FilePurpose};
use super::tasks::Finished;
use crate::export::{Bundle, Players, Server, Target};
use crate::form::describe_path;
use crate::playtest::Build;
use crate::problems;
use crate::words::counted;

const MOST_ERRORS_SHOWN: usize = 12;

impl Editor {
    pub(super) fn export(&mut self, ctx: &egui::Context, dialog: &FileDialog, path: PathBuf) -> Result<(), Error> {
        let stages = dialog.chosen_stages()?;
        self.workspace.unexported = dialog.stages_left_out();
        let target = (dialog.purpose == FilePurpose::ExportGame).then_some(dialog.target);
        let players = self.players();
        if let Some(target) = target {
            // Found here, its lack is shown in the dialog.
            players.find(target)?;
            self.options.last_target = target.name();
            if dialog.for_testers {
                self.workspace.testers_folder = Some(path.join("runs"));
            }
        }
        let build = Build::of(&self.document);
        let for_testers = dialog.for_testers;
        self.start_task(ctx, "Not exported", move |progress| {
            let stages: Vec<_> = stages.iter().map(String::as_str).collect();
            require_no_errors(&build, &stages)?;
            let progress = progress.begin(0.4..1.0)?;
            let project = build.project().for_testers(for_testers);
            let Some(target) = target else { return write_pack(&path, &project, &stages, &progress) };
            write_game(&path, Bundle::new(&project, &stages, target, &players)?, &progress)
        });
        Ok(())
    }

    /// With the edits that are not saved yet.
    pub(super) fn play_in_browser(&mut self, ctx: &egui::Context) {
        let players = self.players();
        let build = Build::of(&self.document);
        self.start_task(ctx, "It cannot be played in the browser", move |_| {
            let stages = build.project().stage_names();
            require_no_errors(&build, &stages)?;
            Ok(Finished::ForBrowser(Bundle::new(build.project(), &stages, Target::Web, &players)?))
        });
    }

    pub(super) fn serve(&mut self, ctx: &egui::Context, bundle: Bundle) {
        let server = match self.server.take() {
            Some(server) => {
                server.replace(bundle);
                Ok(server)
            }
            None => Server::start(bundle),
        };
        match server {
            Ok(server) => {
                ctx.open_url(egui::OpenUrl::new_tab(server.address()));
                self.notice = format!("The game is at {} until the editor closes.", server.address());
                self.server = Some(server);
            }
            Err(cause) => self.dialogs.push(Dialog::error("It cannot be played in the browser", cause.message)),
        }
    }

    /// Where the browser finds the game, once it has been played there.
    pub fn served_at(&self) -> Option<String> {
        self.server.as_ref().map(Server::address)
    }

    pub(super) fn players(&self) -> Players {
        Players::installed(&self.data)
    }
}

fn require_no_errors(build: &Build, stages: &[&str]) -> Result<(), Error> {
    let used = pack::only_used(build.project(), stages);
    let mut errors = Vec::new();
    for problem in problems::in_game(build.source(), &Game::compile(&used)) {
        if problem.is_error() && errors.len() < MOST_ERRORS_SHOWN {
            errors.push(format!("{}: {}", describe_path(&used, &problem.path), problem.message));
        }
    }
    if errors.is_empty() {
        Ok(())
    } else {
        Err(Error::invalid(format!("Mend these errors first:\n{}", errors.join("\n"))))
    }
}

fn write_pack(file: &Path, project: &Project, stages: &[&str], progress: &Progress) -> Result<Finished, Error> {
    let pack = disk::pack_text(project, stages)?;
    progress.reach(0.9)?;
    disk::Output::Pack.write(file, pack.as_bytes())?;
    Ok(Finished::Exported(vec![format!("Wrote {} with {}.", file.display(), counted(stages.len(), "stage"))]))
}

fn write_game(path: &Path, mut bundle: Bundle, progress: &Progress) -> Result<Finished, Error> {
    bundle.write(path, progress)?;
    let mut lines = vec![format!("Wrote the game to {}. {}", path.display(), bundle.directions(path))];
    lines.extend(bundle.warnings);
    Ok(Finished::Exported(lines))
}
