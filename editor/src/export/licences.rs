//! The notices that go with a game. A player holds its own, so they are right for whichever build it is.

use curtain_shared::media::font;
use curtain_shared::model::Project;

/// `packaging/licences.rs` writes them.
pub static EDITORS_LICENCES: &str = include_str!(concat!(env!("OUT_DIR"), "/licences.txt"));

const FIRST_LINE: &str = "======== Licences of the libraries and fonts in this program ========";
const LAST_LINE: &str = "======== End of the licences ========";

/// Those of the player, and of the project's font.
pub fn of_game(project: &Project, player: &[u8]) -> Option<String> {
    let text = within(player)?;
    let of_font = project.asset(&project.hud.font).map(|file| font::notices(file.bytes())).unwrap_or_default();
    if of_font.is_empty() {
        return Some(text + "\n");
    }
    Some(format!("{text}\n\n======== The game's font, {} ========\n\n{}\n", project.hud.font, of_font.join("\n\n")))
}

/// The notices in a program, or in the file that an export has made of them.
pub fn within(bytes: &[u8]) -> Option<String> {
    let start = memchr::memmem::find(bytes, FIRST_LINE.as_bytes())?;
    let length = memchr::memmem::find(&bytes[start..], LAST_LINE.as_bytes())? + LAST_LINE.len();
    Some(String::from_utf8_lossy(&bytes[start..start + length]).into_owned())
}
