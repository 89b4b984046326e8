//! A running Curtain game on screen: drawing, sound, controls and the HUD. The editor and the player share it.

pub mod art;
pub mod audio;
pub mod clipboard;
pub mod clock;
pub mod controls;
pub mod font;
mod gamepad;
pub mod gpu;
pub mod hud;
pub mod icon;
pub mod message;
pub mod platform;
pub mod preferences;
pub mod raster;
pub mod scene;
pub mod screen;
pub mod touch;

#[cfg(not(target_family = "wasm"))]
pub use platform::window;
