//! The sizes past which Curtain refuses a file or caps a run. `docs/limits.md` lists them for users.

pub const RON_FILE_BYTES: u64 = 64 << 20;
pub const ASSET_BYTES: u64 = 64 << 20;
/// All files of a project together, or one pack.
pub const PROJECT_BYTES: u64 = 400 << 20;
pub const PROJECT_FILES: usize = 20_000;
pub const NESTING: usize = 160;
/// What the values of all RON files take in memory, without the maps.
pub const LOADED_BYTES: usize = 256 << 20;
/// See [`weight`](crate::weight).
pub const PROJECT_WEIGHT: usize = 20_000_000;
/// Bytes in any key: the name of a state, a parameter or a sprite, or a path in a pack.
pub const NAME_BYTES: usize = 1000;
pub const DIFFICULTIES: usize = 32;

pub const IMAGE_SIDE: u32 = 8192;
/// All images that a project uses.
pub const IMAGE_PIXELS: u64 = 200_000_000;
/// Frames, layers and tags in an Aseprite file, each.
pub const ASEPRITE_PARTS: usize = 1024;
/// Frames of a sprite that have a time of their own. A ping-pong shows most of a file's frames twice.
pub const SPRITE_WAITS: usize = 2048;
/// One sound.
pub const SOUND_SECONDS: u32 = 3600;
pub const SAMPLE_RATE: u32 = 384_000;

/// A picture of a whole map.
pub const RENDERED_PIXELS: u64 = 100_000_000;

/// Cells across the way that a stage scrolls.
pub const MAP_WIDTH: u32 = 1024;
/// Cells along it.
pub const MAP_LENGTH: u32 = 200_000;
/// The pixels that a view can pan over.
pub const FIELD_WIDTH: u32 = 16_384;
/// Cells of all layers of all stages.
pub const MAP_CELLS: usize = 64_000_000;
pub const LAYERS: usize = 64;
pub const STAGE_TILESETS: usize = 26;

pub const FORMULA_LENGTH: usize = 1000;
pub const FORMULA_DEPTH: usize = 32;
/// The size of any number in a formula or a field.
pub const MAGNITUDE: f64 = 1e9;
pub const INHERITANCE_DEPTH: usize = 32;
pub const CLASS_PARAMETERS: usize = 256;
/// In a class, a pattern or the project.
pub const VARIABLES: usize = 64;
pub const PATH_PARAMETERS: usize = 24;
/// Values in one class, with what it inherits. This bounds one enemy's work in a tick.
pub const CLASS_SIZE: usize = 20_000;
pub const PATH_POINTS: usize = 256;
/// In one frame's body.
pub const HITBOXES: usize = 32;
/// In one class, with those that it inherits.
pub const PARTS: usize = 64;
pub const ONCE_TRANSITIONS: usize = 64;
pub const SIGNALS: usize = 64;
pub const DAMAGE_KINDS: usize = 32;
pub const HUD_ELEMENTS: usize = 256;
pub const GENERATOR_COUNT: u32 = 10_000;

/// Bullets alive at once, on each side.
pub const BULLETS: usize = 250_000;
/// The parameters, variables and counters of all the steps that are running.
pub const RUNNING_NUMBERS: usize = 16_000_000;
/// Patterns that have called others and wait for them to end, on one enemy or bullet.
pub const CALL_DEPTH: usize = 1000;
/// Patterns that one enemy runs at once.
pub const RUNNING_PATTERNS: usize = 256;
pub const TRAIL_TICKS: u32 = 600;
/// The pieces of all curved lasers on each side. Each gains one in a tick.
pub const TRAIL_PIECES: usize = 100_000;
pub const VOLLEY: u32 = 10_000;
pub const ENEMIES: usize = 4000;
pub const LASERS: usize = 512;
pub const ITEMS: usize = 100_000;
/// Bullets fired, steps and actions run, formulas evaluated and conditions tested in one tick.
pub const WORK_PER_TICK: usize = 1_000_000;
/// Two hours.
pub const RUN_TICKS: u32 = 432_000;
/// For all the stages of an arcade run together.
pub const REPLAY_TICKS: u32 = 4_320_000;
