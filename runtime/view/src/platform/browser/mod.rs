//! A web page, which has one thread and no files.

#[cfg(feature = "gamepad")]
pub(crate) mod pads;
#[cfg(feature = "sound")]
pub(crate) mod speaker;
pub mod store;
#[cfg(feature = "sound")]
mod stream;

/// For what a designer should know, but need not trouble a player.
pub fn warn(message: &str) {
    web_sys::console::warn_1(&message.into());
}
