//! The systems that a game can be exported for, and finding the player for each.

use std::path::{Path, PathBuf};

use curtain_shared::error::Error;
use curtain_shared::{disk, limits};
use curtain_view::preferences::DataFolder;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Target {
    Web,
    Windows,
    Linux,
    /// Only from a Mac
    #[value(name = "macos", hide = !cfg!(target_os = "macos"))]
    MacOs,
}

impl Target {
    /// The system that the editor is running on.
    pub const OWN: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::MacOs
    } else {
        Self::Linux
    };

    pub fn offered() -> impl Iterator<Item = Self> {
        [Self::Web, Self::Windows, Self::Linux].into_iter().chain((Self::OWN == Self::MacOs).then_some(Self::MacOs))
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Web => "Web",
            Self::Windows => "Windows",
            Self::Linux => "Linux",
            Self::MacOs => "macOS",
        }
    }

    /// As the command line and the players' folders have it.
    pub fn name(self) -> String {
        self.label().to_lowercase()
    }

    pub(super) fn program(self) -> &'static str {
        match self {
            Self::Web => "curtain-player.wasm",
            Self::Windows => "curtain-player.exe",
            Self::Linux | Self::MacOs => "curtain-player",
        }
    }

    pub(super) fn build_command(self) -> String {
        match self {
            Self::MacOs => "cargo build --release -p curtain-player".to_owned(),
            _ => format!("cargo player {}", self.name()),
        }
    }
}

/// Where players are looked for.
#[derive(Clone)]
pub struct Players {
    /// The editor's own folder, which may hold the player for its own system.
    beside_editor: Option<PathBuf>,
    /// Each has a folder for each target.
    shelves: Vec<PathBuf>,
}

/// The folder that holds one.
pub struct Player(PathBuf);

impl Players {
    /// Those of a release archive or a checkout, and then those in the user's data folder.
    pub fn installed(data: &DataFolder) -> Self {
        let editor = std::env::current_exe().and_then(|editor| disk::canonical(&editor));
        let beside_editor = editor.ok().and_then(|editor| Some(editor.parent()?.to_owned()));
        let above = beside_editor.as_deref().and_then(Path::parent);
        let shelves = [
            beside_editor.as_ref().map(|folder| folder.join("players")),
            above.map(|folder| folder.join("players")),
            above.map(|folder| folder.join("share/curtain/players")),
            Some(data.0.join("players")),
        ];
        Self { beside_editor, shelves: shelves.into_iter().flatten().collect() }
    }

    pub fn only_in(shelf: PathBuf) -> Self {
        Self { beside_editor: None, shelves: vec![shelf] }
    }

    pub fn find(&self, target: Target) -> Result<Player, Error> {
        let own = if target == Target::OWN { self.beside_editor.clone() } else { None };
        let mut folders = own.into_iter().chain(self.shelves.iter().map(|shelf| shelf.join(target.name())));
        folders.find(|folder| folder.join(target.program()).is_file()).map(Player).ok_or_else(|| {
            Error::unsupported(format!(
                "The {} player is missing. Build it in Curtain's checkout with `{}`, or use a release archive, which has it.",
                target.label(),
                target.build_command()
            ))
        })
    }
}

impl Player {
    pub(super) fn read(&self, name: &str) -> Result<Vec<u8>, Error> {
        let file = self.0.join(name);
        disk::read_file(&file, limits::PROJECT_BYTES).map_err(|cause| cause.about(file.display()))
    }
}
