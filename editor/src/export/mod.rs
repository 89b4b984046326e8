//! A game to hand out: a pack, the player for one system, and the notices that must go with them.

mod licences;
mod output;
mod players;
mod server;

use std::path::Path;

use curtain_shared::disk;
use curtain_shared::error::Error;
use curtain_shared::media::image::encode_png;
use curtain_shared::model::Project;
use curtain_shared::part::file_name;
use xxhash_rust::xxh3::xxh3_64;

pub use licences::EDITORS_LICENCES;
pub use output::is_zip;
pub use players::{Players, Target};
pub use server::Server;

/// What the player finds beside itself.
const PACK: &str = "game.pack.ron";
const PAGE: &str = "index.html";
const LICENCES: &str = "licences.txt";
const MOST_BYTES_ON_ITCH: usize = 200_000_000;

pub struct Bundle {
    target: Target,
    /// In the order of writing. The pack and the page tell a later export that the others are an export's too.
    files: Vec<File>,
    /// What the designer should know before handing it out.
    pub warnings: Vec<String>,
}

struct File {
    name: String,
    bytes: Vec<u8>,
    role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Pack,
    Licences,
    Program,
    /// The page, or what it loads.
    OfPage,
}

impl Bundle {
    pub fn new(project: &Project, stages: &[&str], target: Target, players: &Players) -> Result<Self, Error> {
        let player = players.find(target)?;
        let pack = disk::pack_text(project, stages)?.into_bytes();
        let program = player.read(target.program())?;
        let mut bundle = Self { target, files: Vec::new(), warnings: Vec::new() };
        if target == Target::Web && pack.len() > MOST_BYTES_ON_ITCH {
            bundle.warnings.push("The pack is larger than the 200 MB that itch.io allows for one file.".to_owned());
        }
        let notices = licences::of_game(project, &program);
        let pack_bytes = pack.len();
        bundle.add(PACK, pack, Role::Pack);
        match notices {
            Some(notices) => bundle.add(LICENCES, notices.into_bytes(), Role::Licences),
            None => bundle.warnings.push(format!(
                "The licence notices are missing, as this player was built without them. Build it again with `{}`.",
                target.build_command()
            )),
        }
        if target == Target::Web {
            bundle.add_page(project, &player, program, pack_bytes)?;
        } else {
            bundle.add(&program_name(project, target), program, Role::Program);
        }
        Ok(bundle)
    }

    fn add_page(
        &mut self,
        project: &Project,
        player: &players::Player,
        program: Vec<u8>,
        pack_bytes: usize,
    ) -> Result<(), Error> {
        let script = player.read("page.js")?;
        // The title comes last, since it may itself look like a blank.
        let page = String::from_utf8_lossy(&player.read(PAGE)?)
            .replace("{{version}}", &format!("{:016x}", xxh3_64(&program) ^ xxh3_64(&script)))
            .replace("{{bytes}}", &(program.len() + pack_bytes).to_string())
            .replace("{{title}}", &quick_xml::escape::escape(&project.settings.title));
        self.add(PAGE, page.into_bytes(), Role::OfPage);
        self.add("page.js", script, Role::OfPage);
        self.add("curtain-player.js", player.read("curtain-player.js")?, Role::OfPage);
        self.add(Target::Web.program(), program, Role::OfPage);
        self.add("icon.png", encode_png(&curtain_view::icon::of_game(project)), Role::OfPage);
        Ok(())
    }

    fn add(&mut self, name: &str, bytes: Vec<u8>, role: Role) {
        self.files.push(File { name: name.to_owned(), bytes, role });
    }

    /// What to do with it once it has been written there.
    pub fn directions(&self, path: &Path) -> String {
        let system = self.target.label();
        match (self.files.iter().find(|file| file.role == Role::Program), is_zip(path)) {
            (Some(program), true) => format!("On {system}, unpack it and start {}.", program.name),
            (Some(program), false) => format!("On {system}, start {} there.", program.name),
            (None, true) => "itch.io takes it as it is, as an HTML game.".to_owned(),
            (None, false) => "Put the folder on any web site.".to_owned(),
        }
    }
}

/// The game's own name, where that makes a file's.
fn program_name(project: &Project, target: Target) -> String {
    let words = project.settings.title.split(|letter: char| !letter.is_alphanumeric() && !"-'".contains(letter));
    let name: String = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").chars().take(60).collect();
    let name = name.trim_matches([' ', '-']);
    if name.is_empty() {
        return target.program().to_owned();
    }
    file_name(name) + if target == Target::Windows { ".exe" } else { "" }
}
