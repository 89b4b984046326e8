//! `curtain render`.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use curtain_runtime::replay::Replay;
use curtain_runtime::run::Run;
use curtain_runtime::trial::Trial;
use curtain_runtime::{Game, Input, Setup, World};
use curtain_shared::disk::{Output, PICTURE_MARK};
use curtain_shared::error::Error;
use curtain_shared::limits;
use curtain_shared::model::{AssetKind, Pair, Project};
use curtain_shared::problem::Problem;
use curtain_shared::uses::used_assets;
use curtain_view::raster;
use curtain_view::scene::{Moment, Scene};

use super::run_options::{PilotName, RunOptions};
use super::values::tick_count;
use super::{Console, Done, Failure};
use crate::studies::clip::{Clip, check_length};

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("what").required(true).args(["tick", "ticks", "map"])))]
pub struct Render {
    /// A project's folder or a pack
    game: PathBuf,
    /// Draw the playfield after this many ticks. Without a pilot or a replay, the ship is idle and invincible
    #[arg(long, value_name = "N", value_parser = tick_count())]
    tick: Option<u32>,
    /// Draw these ticks as a looping GIF
    #[arg(long, value_name = "FROM..TO", value_parser = tick_range)]
    ticks: Option<Range<u32>>,
    /// Shrink the GIF to this part of the playfield's size
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = scale, conflicts_with_all = ["tick", "map"])]
    scale: f32,
    /// Draw this pattern alone, in place of a stage
    #[arg(long, value_name = "NAME", conflicts_with_all = ["map", "stage", "pilot", "ship", "ranks", "difficulty", "card", "replay"])]
    pattern: Option<String>,
    /// Draw the tile layers alone, whole, at one pixel per pixel
    #[arg(long)]
    map: bool,
    /// The image to write: a GIF with --ticks, and else a PNG
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    run: RunOptions,
}

impl Render {
    pub(super) fn run(mut self, console: &mut Console) -> Done {
        let kind = if self.ticks.is_some() { Output::Clip } else { Output::Picture };
        kind.require_free(&self.output)?;
        if let Some(ticks) = &self.ticks {
            check_length(ticks)?;
        }
        let game = console.compile(&self.game)?;
        require_whole_images(&game.project)?;
        if self.run.pilot.is_none() {
            self.run.pilot = Some(PilotName::Idle);
            self.run.invincible = true;
        }
        match (self.tick, self.ticks.clone()) {
            (_, Some(ticks)) => {
                let Subject { game, setup, replay } = self.subject(game)?;
                let mut run = Run::new(game.clone(), setup)?;
                self.play(console, &game, replay.as_ref(), &mut run, ticks.end);
                let clip = Clip { run: &run, ticks, scale: self.scale };
                console.while_writing("Drawing", |progress| clip.write(&self.output, progress))?;
            }
            (Some(tick), None) => {
                let Subject { game, setup, replay } = self.subject(game)?;
                let mut world = World::new(&game, &setup)?;
                self.play(console, &game, replay.as_ref(), &mut world, tick);
                let scene = Scene::of_world(&Moment::still(&game, &world));
                self.write_png(console, &raster::draw(&scene, game.project.settings.playfield))?;
            }
            (None, None) => self.write_png(console, &self.draw_map(&game)?)?,
        }
        Ok(writeln!(console.out, "Wrote {}.", self.output.display())?)
    }

    fn subject(&self, game: Game) -> Result<Subject, Failure> {
        let replay = self.run.read_replay()?;
        let setup = self.run.setup(&game, replay.as_ref())?;
        let (game, setup) = match &self.pattern {
            Some(name) => Trial { seed: setup.seed, variables: setup.variables, ..Trial::of(&game.project, name) }
                .prepare(&game.project)?,
            None => (game, setup),
        };
        Ok(Subject { game: Arc::new(game), setup, replay })
    }

    fn play(&self, console: &mut Console, game: &Game, replay: Option<&Replay>, played: &mut dyn Played, until: u32) {
        let mut pilot = self.run.pilot_kind().create();
        let mut recorded = replay.map(Replay::inputs);
        console.with_progress("Playing", |progress| {
            progress.start(until as usize);
            while played.world().tick < until {
                let next = match &mut recorded {
                    Some(inputs) => inputs.next(),
                    None => Some(pilot.input(game, played.world())),
                };
                let Some(input) = next.filter(|input| played.world().takes(*input)) else { break };
                played.add_tick(game, input);
                progress.advance();
            }
        });
        let end = played.world().tick;
        if end < until {
            _ = writeln!(console.err, "warning: The run ended at tick {end}, so that is what is drawn.");
        }
    }

    fn draw_map(&self, game: &Game) -> Result<image::RgbaImage, Error> {
        let world = World::new(game, &Setup::for_stage(self.run.start.stage.as_deref().unwrap_or_default()))?;
        let stage = &world.stage(game).source;
        let tile = game.project.settings.tile;
        let size = Pair(stage.columns * tile.0, stage.rows * tile.1);
        if size.area() > limits::RENDERED_PIXELS {
            let limit = limits::RENDERED_PIXELS;
            return Err(Error::limit(format!(
                "The picture would be {}×{}; the limit is {limit} pixels.",
                size.0, size.1
            )));
        }
        Ok(raster::draw(&Scene::of_map(&game.project, stage), size))
    }

    fn write_png(&self, console: &mut Console, image: &image::RgbaImage) -> Done {
        let bytes = marked_png(image).map_err(std::io::Error::other)?;
        console.while_writing("Writing", |_| Output::Picture.write(&self.output, &bytes))
    }
}

/// The stage or the pattern that is played.
struct Subject {
    game: Arc<Game>,
    setup: Setup,
    replay: Option<Replay>,
}

/// A clip needs a run with its history, and a picture only the last world.
trait Played {
    fn world(&self) -> &World;
    fn add_tick(&mut self, game: &Game, input: Input);
}

impl Played for World {
    fn world(&self) -> &World {
        self
    }

    fn add_tick(&mut self, game: &Game, input: Input) {
        self.step(game, input);
    }
}

impl Played for Run {
    fn world(&self) -> &World {
        self.head()
    }

    fn add_tick(&mut self, _: &Game, input: Input) {
        self.push(input);
    }
}

/// An image that cannot be decoded would be drawn as a placeholder, without a word.
fn require_whole_images(project: &Project) -> Result<(), Problem> {
    for path in used_assets(project) {
        if AssetKind::of(path) == Some(AssetKind::Image)
            && let Some(image) = project.assets.get(path)
        {
            image.verify_whole(AssetKind::Image).map_err(|cause| Error::from(cause).in_file(path))?;
        }
    }
    Ok(())
}

fn tick_range(text: &str) -> Result<Range<u32>, String> {
    let tick = |text: &str| text.trim().parse().ok().filter(|tick| *tick <= limits::RUN_TICKS);
    let range =
        text.split_once("..").and_then(|(from, to)| Some(tick(from)?..tick(to)?)).filter(|range| !range.is_empty());
    range.ok_or_else(|| format!("expected a tick and a later one, up to {}, such as 600..900", limits::RUN_TICKS))
}

fn scale(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|scale| (0.1..=1.0).contains(scale)).ok_or("expected a number from 0.1 to 1")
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
