//! Projects on disk: saving them, watching them, and reading what people wrote.

mod comments;
mod hand_written;
#[cfg(target_os = "linux")]
mod interrupted;
mod merging;
mod outputs;
mod saving;
mod sorted;
mod watching;

use curtain_shared::model::{Generator, Project};

/// A stage with one generator.
const STAGE: &str = r#"(events: [(id: "a", at: (9, 90), kind: Generator(class: "gunner"))])"#;

fn generator<'p>(project: &'p mut Project, stage: &str, event: usize) -> &'p mut Generator {
    project.stages[stage].events[event].generator_mut().unwrap()
}

pub fn png(width: u32, height: u32) -> Vec<u8> {
    let image =
        image::RgbaImage::from_fn(width, height, |x, y| [(x / 32 * 25) as u8, (y / 32 * 25) as u8, 0, 255].into());
    curtain_shared::media::image::encode_png(&image)
}
