//! The player in a web page. `web/page.js` loads it, and does for it what only a script can.

mod kept_runs;
mod page;
mod simulation;

use curtain_runtime::Game;
use curtain_runtime::trace::Summary;
use curtain_shared::error::Error;
use curtain_shared::problem::Problem;
use wasm_bindgen::prelude::wasm_bindgen;

pub use kept_runs::KeptRuns;

pub const CAN_QUIT: bool = false;

#[wasm_bindgen(js_namespace = curtainHost)]
extern "C" {
    #[wasm_bindgen(js_name = postResults)]
    fn post_results(json: &str, mismatch: Option<&str>);
    #[wasm_bindgen(js_name = setFullScreen)]
    fn ask_for_full_screen(is_on: bool);
    /// Whether it is full screen, where the browser has just decided that by itself.
    #[wasm_bindgen(js_name = forcedFullScreen)]
    pub fn forced_full_screen() -> Option<bool>;
    /// Says whether it could, which it cannot while the page closes.
    fn download(name: &str, text: &str) -> bool;
    fn fail(message: &str);
}

/// The page around this one.
pub struct Recipient;

impl Recipient {
    #[allow(clippy::unused_self, reason = "a desktop's has a file")]
    pub fn deliver(self, summary: &Summary, mismatch: Option<&str>) -> Result<(), Error> {
        post_results(&serde_json::to_string(summary).map_err(|error| Error::invalid(error.to_string()))?, mismatch);
        Ok(())
    }
}

/// A page's game never changes.
#[derive(Default)]
pub struct Watch {}

impl Watch {
    #[allow(clippy::unused_self, reason = "a desktop's has a watcher")]
    pub fn newest(&mut self, _: &egui::Context) -> Option<Result<Game, Problem>> {
        None
    }
}

pub fn set_full_screen(_: &egui::Context, is_on: bool) {
    ask_for_full_screen(is_on);
}
