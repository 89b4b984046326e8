//! What the page's script calls.

use curtain_runtime::replay::Replay;
use curtain_shared::files::Source;
use curtain_shared::model::Asset;
use curtain_shared::problem::Problem;
use curtain_view::controls::Gamepads;
use curtain_view::preferences::DataFolder;
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};

use super::{KeptRuns, Recipient};
use crate::game_file::GameFile;
use crate::player::{Launch, Player};
use crate::widgets::NIGHT;

/// The game, running on a canvas.
#[wasm_bindgen]
pub struct Running(eframe::WebRunner);

/// `replay` is a file's bytes. It runs at full speed if it `is_hurried`.
#[wasm_bindgen]
pub async fn start(
    canvas: web_sys::HtmlCanvasElement,
    pack: Vec<u8>,
    stage: Option<String>,
    replay: Option<Vec<u8>>,
    is_hurried: bool,
) -> Result<Running, JsValue> {
    std::panic::set_hook(Box::new(|panic| super::fail(&panic.to_string())));
    let player = open(pack, stage, replay, is_hurried).map_err(JsError::from)?;
    let runner = eframe::WebRunner::new();
    let create: eframe::AppCreator = Box::new(|context| {
        Player::prepare(&context.egui_ctx);
        context.wgpu_render_state.iter().for_each(curtain_view::gpu::install);
        Ok(Box::new(App { player, gamepads: Gamepads::default() }))
    });
    runner.start(canvas, eframe::WebOptions::default(), create).await?;
    Ok(Running(runner))
}

#[wasm_bindgen]
impl Running {
    /// The page is closing, which gives up a stage that has not ended.
    pub fn close(&self) -> Result<(), JsError> {
        let Some(mut app) = self.0.app_mut::<App>() else { return Ok(()) };
        Ok(app.player.close()?)
    }
}

/// Also keeps the notices in the program, where an export looks for them.
#[wasm_bindgen]
pub fn licences() -> String {
    crate::LICENCES.to_owned()
}

fn open(pack: Vec<u8>, stage: Option<String>, replay: Option<Vec<u8>>, is_hurried: bool) -> Result<Player, Problem> {
    let file = GameFile::of(&Source::from_pack("game.pack.ron", Asset::new(pack))?)?;
    let saves = DataFolder::of_user().of_game(&file.game.project.settings);
    let replay = replay.map(|bytes| Replay::read("the replay", &bytes)).transpose()?;
    let recipient = (stage.is_some() || replay.is_some()).then_some(Recipient);
    Player::new(file, KeptRuns::of(&saves), saves, Launch { stage, replay, is_hurried, recipient })
}

struct App {
    player: Player,
    gamepads: Gamepads,
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.player.show(ui, self.gamepads.poll(ui.ctx()));
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        NIGHT.to_normalized_gamma_f32()
    }
}
