//! `curtain render`.

use std::path::PathBuf;

use curtain_runtime::{Setup, World};
use curtain_shared::disk::{Output, PICTURE_MARK};
use curtain_shared::error::Error;
use curtain_shared::limits;
use curtain_shared::model::{AssetKind, Pair};
use curtain_shared::uses::used_assets;
use curtain_view::raster;
use curtain_view::scene::{Moment, Scene};

use super::run_options::{PilotName, RunOptions};
use super::{Console, Done};

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("what").required(true).args(["tick", "map"])))]
pub struct Render {
    /// A project's folder or a pack
    game: PathBuf,
    /// Draw the playfield after this many ticks. Without a pilot or a replay, the ship is idle and invincible
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(limits::RUN_TICKS)))]
    tick: Option<u32>,
    /// Draw the tile layers alone, whole, at one pixel per pixel
    #[arg(long)]
    map: bool,
    /// The image to write
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    #[command(flatten)]
    run: RunOptions,
}

impl Render {
    pub(super) fn run(mut self, console: &mut Console) -> Done {
        Output::Picture.require_free(&self.output)?;
        let game = console.compile(&self.game)?;
        // An image that cannot be decoded would be drawn as a placeholder, without a word.
        for path in used_assets(&game.project).into_iter().filter(|path| AssetKind::of(path) == Some(AssetKind::Image))
        {
            if let Some(Err(cause)) = game.project.assets.get(path).map(|image| image.verify_whole(AssetKind::Image)) {
                return Err(Error::from(cause).in_file(path).into());
            }
        }
        let settings = &game.project.settings;
        let image = if let Some(tick) = self.tick {
            if self.run.pilot.is_none() {
                self.run.pilot = Some(PilotName::Idle);
                self.run.invincible = true;
            }
            let playback = self.run.play_stage(&game, self.run.read_replay()?, tick, |_, _| {})?;
            if playback.world.tick < tick {
                _ = writeln!(
                    console.err,
                    "warning: The run ended at tick {}, so that is what is drawn.",
                    playback.world.tick
                );
            }
            raster::draw(&Scene::of_world(&Moment::still(&game, &playback.world)), settings.playfield)
        } else {
            let world = World::new(&game, &Setup::for_stage(&self.run.stage.unwrap_or_default()))?;
            let stage = &world.stage(&game).source;
            let size = Pair(stage.columns * settings.tile.0, stage.rows * settings.tile.1);
            if u64::from(size.0) * u64::from(size.1) > limits::RENDERED_PIXELS {
                return Err(Error::limit(format!(
                    "The picture would be {}×{}; the limit is {} pixels.",
                    size.0,
                    size.1,
                    limits::RENDERED_PIXELS
                ))
                .into());
            }
            raster::draw(&Scene::of_map(&game.project, stage), size)
        };
        Output::Picture.write(&self.output, &marked_png(&image).map_err(std::io::Error::other)?)?;
        Ok(writeln!(console.out, "Wrote {}.", self.output.display())?)
    }
}

/// The mark lets a later render replace the file, even in a project's folder.
fn marked_png(image: &image::RgbaImage) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.add_text_chunk(PICTURE_MARK.0.to_owned(), PICTURE_MARK.1.to_owned())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(image)?;
    writer.finish()?;
    Ok(bytes)
}
