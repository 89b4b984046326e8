//! Images and sounds as people have them: each is shown or heard, or is an error that names the file and the cause.

mod aseprite;
mod thumbnails;

use std::fs;
use std::io::Cursor;

use curtain::document::Document;
use curtain_player::{Arguments, Player};
use curtain_shared::media::sound::SoundReader;
use curtain_shared::model::{Asset, Project, SoundSettings};
use curtain_shared::reflect::Refers;
use curtain_shared::uses::Named;
use curtain_tests::driver::{Driver, WINDOW};
use curtain_tests::folder::{Output, Scratch, curtain};
use curtain_tests::tape::{SAMPLE_RATE, Tape, amplitude, sine_wav};
use curtain_view::controls::PadState;
use curtain_view::preferences::{DataFolder, Preferences};
use egui_kittest::Harness;
use image::{ImageFormat, Rgb, RgbImage};

const FULL_VOLUME: fn() -> Preferences =
    || Preferences { music_volume: 1.0, effects_volume: 1.0, ..Preferences::default() };

fn fixture(name: &str) -> Vec<u8> {
    fs::read(format!("{}/fixtures/sounds/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn encoded(image: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn noise() -> RgbImage {
    let mut random = fastrand::Rng::with_seed(1);
    RgbImage::from_fn(32, 32, |_, _| Rgb([random.u8(..), random.u8(..), random.u8(..)]))
}

fn first_half(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() / 2);
    bytes
}

fn with_a_hole(mut bytes: Vec<u8>) -> Vec<u8> {
    let middle = bytes.len() / 2;
    bytes[middle..middle + 200].fill(0);
    bytes
}

/// A game in `game`, whose stage "s" goes on for ever and has these fields.
fn game(fields: &str) -> Scratch {
    let folder = Scratch::empty();
    folder.write("game/project.ron", "(playfield: (64, 64))");
    folder.write("game/ships/a.ron", r#"(behaviour: (values: {"sprite": "ship_gun"}, states: {"fly": ()}))"#);
    let events = r#"events: [(id: "a", at: (1, 1), kind: Generator())]"#;
    folder.write("game/stages/s.ron", format!("(columns: 2, scroll_speed: 0.001, {events}, {fields})"));
    folder
}

fn game_with_music(name: &str, bytes: &[u8]) -> Scratch {
    let folder = game(&format!("music: {name:?}"));
    folder.write(&format!("game/{name}"), bytes);
    folder
}

fn game_with_tiles(name: &str, bytes: &[u8]) -> Scratch {
    let folder = game(r#"tilesets: ["t"], layers: [(tiles: {0: "0.0"})]"#);
    folder.write("game/tilesets/t.ron", format!("(image: {name:?})"));
    folder.write(&format!("game/{name}"), bytes);
    folder
}

fn check(folder: &Scratch) -> Output {
    curtain(&[&"check", &folder.path("game")])
}

fn export(folder: &Scratch) -> Output {
    curtain(&[&"export", &folder.path("game"), &"-o", &folder.path("pack.ron")])
}

/// The player in the stage, at full volume.
fn play(folder: &Scratch, game: &str, tape: &Tape) -> Harness<'static, Player> {
    let data = DataFolder(folder.path("data"));
    data.of_game(&Project::default().settings).save(Preferences::FILE, &FULL_VOLUME()).unwrap();
    let arguments = Arguments { stage: Some("s".to_owned()), ..Arguments::default() };
    let player = Player::open(&folder.path(game), &arguments, &data).unwrap().with_audio(tape.audio());
    Harness::builder().build_ui_state(|ui, player: &mut Player| player.show(ui, PadState::default()), player)
}

#[track_caller]
fn assert_level(samples: &[f32], hertz: f32, expected: f32) {
    let heard = amplitude(samples, hertz);
    assert!((heard - expected).abs() <= 0.02 + expected * 0.08, "{hertz} Hz is at {heard}, and not at {expected}");
}

#[track_caller]
fn assert_refused(folder: &Scratch, name: &str, cause: &str) {
    for output in [check(folder), export(folder)] {
        let is_named = |line: &str| line.contains(name) && line.contains("error") && line.contains(cause);
        assert!(output.status == 1 && output.err.lines().any(is_named), "{name}: {output:?}");
    }
    assert!(!folder.path("pack.ron").exists());
}

#[test]
fn every_sound_that_exports_is_heard_in_the_player() {
    // The centre of 5.1 goes to both sides at 0.71, of the 3.12 that each side's channels add up to.
    let centre = 0.5 * 0.71 / 3.12;
    let plain = ["ima.wav", "msadpcm.wav", "piped.wav", "tone.ogg", "tone.mp3", "tone.flac"].map(|name| (name, 0.5));
    for (name, level) in plain.into_iter().chain([("surround.ogg", centre)]) {
        let (folder, tape) = (game_with_music(name, &fixture(name)), Tape::default());
        assert_eq!(export(&folder).status, 0, "{name}: {:?}", check(&folder));
        let _player = play(&folder, "pack.ron", &tape);
        assert_level(&tape.listen(1.2), 440.0, level);
    }
}

#[test]
fn a_sound_that_cannot_play_stops_check_and_export_with_its_cause() {
    for (name, bytes, cause) in [
        ("opus.ogg", fixture("opus.ogg"), "format is OPUS"),
        ("tone.m4a", fixture("tone.m4a"), "format is M4A"),
        ("renamed.mp3", fixture("tone.m4a"), "format is M4A"),
        ("gsm.wav", fixture("gsm.wav"), "encoding cannot be played"),
        ("nothing.wav", Vec::new(), "empty"),
        ("no_samples.wav", sine_wav(440.0, 0.0, 0.5), "empty"),
        ("words.ogg", b"Not a sound".to_vec(), "format is not known"),
        ("half.wav", first_half(sine_wav(440.0, 1.0, 0.5)), "cut short"),
        ("half.ogg", first_half(fixture("loop.ogg")), "cut short"),
        ("most.ogg", fixture("loop.ogg").split_last_chunk::<100>().unwrap().0.to_vec(), "cut short"),
        ("half.mp3", first_half(fixture("loop.mp3")), "cut short"),
        ("half.flac", first_half(fixture("loop.flac")), "cut short"),
        ("hole.flac", with_a_hole(fixture("loop.flac")), "a part of it is lost"),
    ] {
        assert_refused(&game_with_music(name, &bytes), name, cause);
    }
}

#[test]
fn an_image_that_cannot_be_shown_stops_check_and_export_with_its_cause() {
    for (name, bytes, cause) in [
        ("hole.png", with_a_hole(encoded(&noise(), ImageFormat::Png)), "damaged"),
        ("half.png", first_half(encoded(&noise(), ImageFormat::Png)), "cut short"),
        ("half.jpg", first_half(encoded(&noise(), ImageFormat::Jpeg)), "cut short"),
        ("half.bmp", first_half(encoded(&noise(), ImageFormat::Bmp)), "cut short"),
        ("layers.png", b"8BPS\0\x01 and so on".to_vec(), "format is PSD"),
        ("layers.psd", b"8BPS\0\x01 and so on".to_vec(), "format is PSD"),
    ] {
        let folder = game_with_tiles(name, &bytes);
        assert_refused(&folder, name, cause);
        let rendered = curtain(&[&"render", &folder.path("game"), &"--map", &"-o", &folder.path("map.png")]);
        assert!(rendered.status == 1 && rendered.err.contains(cause), "{rendered:?}");
    }
}

#[test]
fn every_image_format_is_drawn_from_a_pack() {
    let colour = [200, 80, 40];
    for name in ["a.png", "a.jpg", "a.JPEG", "a.bmp", "a.gif", "a.webp"] {
        let bytes = encoded(&RgbImage::from_pixel(32, 32, Rgb(colour)), ImageFormat::from_path(name).unwrap());
        let folder = game_with_tiles(name, &bytes);
        assert_eq!(export(&folder).status, 0, "{name}");
        curtain(&[&"render", &folder.path("pack.ron"), &"--stage", &"s", &"--map", &"-o", &folder.path("map.png")]);
        let drawn = image::open(folder.path("map.png")).unwrap().into_rgb8()[(16, 16)];
        assert!((0..3).all(|channel| drawn[channel].abs_diff(colour[channel]) <= 3), "{name}: {drawn:?}");
    }
}

#[test]
fn the_editor_lists_a_file_that_cannot_be_decoded_until_it_is_mended() {
    let png = encoded(&noise(), ImageFormat::Png);
    for (folder, name, mended, cause) in [
        (game_with_music("m.ogg", &fixture("opus.ogg")), "m.ogg", fixture("tone.ogg"), "format is OPUS"),
        (game_with_tiles("a.png", &with_a_hole(png.clone())), "a.png", png.clone(), "damaged"),
    ] {
        let document = Document::open(&folder.path("game")).unwrap();
        let mut driver = Driver::open(document, tempfile::tempdir().unwrap(), WINDOW, false);
        let tab = driver.names().into_iter().find(|name| name.starts_with("Problems")).unwrap();
        driver.click(&tab);
        assert!(driver.shows(cause) && driver.shows(name), "{:?}", driver.names());
        folder.write(&format!("game/{name}"), mended);
        driver.wait_until("the problem to clear", |driver| !driver.shows(cause));
    }
}

#[test]
fn a_bad_file_that_nothing_uses_is_a_warning_and_stops_nothing() {
    let folder = game("");
    folder.write("game/art/poster.png", encoded(&RgbImage::new(9000, 1), ImageFormat::Png));
    folder.write("game/opus.ogg", fixture("opus.ogg"));
    let output = export(&folder);
    assert_eq!(output.status, 0, "{output:?}");
    assert!(
        output.err.contains("art/poster.png:1:1: warning: Nothing uses this file. The image is 9000×1"),
        "{output:?}"
    );
    assert!(output.err.contains("opus.ogg:1:1: warning"), "{output:?}");
    assert_eq!(curtain(&[&"simulate", &folder.path("game"), &"--ticks", &"10"]).status, 0);
    assert!(play(&folder, "game", &Tape::default()).state().run().is_some());

    folder.write("game/sprites.ron", r#"{"poster": (image: "art/poster.png")}"#);
    fs::remove_file(folder.path("pack.ron")).unwrap();
    assert_refused(&folder, "art/poster.png", "on a side");
}

#[test]
fn music_plays_its_introduction_once_and_then_its_tagged_loop() {
    for name in ["loop.ogg", "loop.mp3", "loop.flac"] {
        let (folder, tape) = (game_with_music(name, &fixture(name)), Tape::default());
        let _player = play(&folder, "game", &tape);
        let heard = tape.listen(4.0);
        for (quarter, samples) in heard.chunks_exact(SAMPLE_RATE as usize / 4).enumerate() {
            assert_level(samples, if quarter < 4 { 300.0 } else { 900.0 }, 0.5);
        }
    }
}

#[test]
fn a_loop_starts_at_exactly_its_frame_in_every_encoding() {
    let rest = |reader: &mut SoundReader| std::iter::from_fn(|| reader.read().unwrap()).flatten().collect::<Vec<_>>();
    let files = ["loop.ogg", "loop.mp3", "loop.flac"].map(fixture).into_iter().chain([sine_wav(440.0, 2.5, 0.5)]);
    for (number, bytes) in files.enumerate() {
        let mut reader = SoundReader::open(&Asset::new(bytes)).unwrap();
        let whole = rest(&mut reader);
        assert_eq!(whole.len(), SAMPLE_RATE as usize * 5 / 2, "file {number} keeps an encoder's padding");
        for start in [0, 1, 5000, 16_385, 22_050, 40_001] {
            reader.seek(start as u64).unwrap();
            assert!(rest(&mut reader) == whole[start..], "file {number} from {start}");
        }
    }
}

fn project_of_sounds(sounds: &[(&str, Vec<u8>)]) -> Project {
    Project {
        assets: sounds.iter().map(|(name, bytes)| (*name, Asset::new(&bytes[..]))).collect(),
        ..Project::default()
    }
}

#[test]
fn every_trigger_of_a_long_effect_plays_it() {
    let (project, tape) = (project_of_sounds(&[("long.wav", sine_wav(440.0, 12.0, 0.5))]), Tape::default());
    let mut audio = tape.audio();
    for _ in 0..3 {
        audio.play(&project, "long.wav", &FULL_VOLUME());
        assert_level(&tape.listen(3.0), 440.0, 0.5);
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
}

#[test]
fn the_music_changes_while_more_effects_play_than_there_is_room_for() {
    let names: Vec<String> = (0..140).map(|number| format!("{number}.wav")).collect();
    let mut sounds: Vec<_> = names.iter().map(|name| (name.as_str(), sine_wav(2000.0, 9.0, 0.001))).collect();
    sounds.push(("music.wav", sine_wav(440.0, 1.0, 0.5)));
    let (project, tape) = (project_of_sounds(&sounds), Tape::default());
    let mut audio = tape.audio();
    names.iter().for_each(|name| audio.play(&project, name, &FULL_VOLUME()));
    audio.set_music(&project, "music.wav", &FULL_VOLUME());
    assert!((0..600).any(|_| amplitude(&tape.listen(0.2), 440.0) > 0.4));
    assert!(amplitude(&tape.listen(0.2), 2000.0) > 0.0005, "the effects were still playing");
}

#[test]
fn sound_comes_when_a_device_is_plugged_in_and_returns_after_it_was_lost() {
    let (folder, tape) = (game_with_music("m.wav", &sine_wav(440.0, 1.0, 0.5)), Tape::default());
    tape.unplug();
    let _player = play(&folder, "game", &tape);
    for _ in 0..2 {
        // Long enough for the player to find that there is no other device.
        std::thread::sleep(std::time::Duration::from_secs(2));
        tape.plug_in();
        assert_level(&tape.listen(0.5), 440.0, 0.5);
        tape.unplug();
    }
}

#[test]
fn volume_pitch_and_loop_points_from_the_editor_are_saved_exported_and_heard() {
    let folder = game_with_music("loop.ogg", &fixture("loop.ogg"));
    let document = Document::open(&folder.path("game")).unwrap();
    let mut driver = Driver::open(document, tempfile::tempdir().unwrap(), WINDOW, false);
    driver.click("Sounds");
    driver.click("Settings of loop.ogg");
    assert!(driver.shows("It lasts 2.50 s. As music it repeats 1.00 to 2.00 s."));
    let settings = |d: &Driver| d.project().sounds["loop.ogg"].clone();
    driver.undoable(|d| d.set("Volume", "0.5"), |d| assert_eq!(settings(d).volume, 0.5));
    driver.set("Pitch", "2");
    driver.undoable(|d| d.click("Use Loop start"), |d| assert_eq!(settings(d).loop_start, Some(1.0)));
    driver.set("Loop start", "2");
    driver.wait_until("the error", |d| d.shows("The loop starts at 2 s, which is not before its end at 2 s."));
    driver.click("Use Loop end");
    driver.set("Loop end", "2.5");
    driver.ctrl(egui::Key::S);

    assert_eq!(export(&folder).status, 0);
    let tape = Tape::default();
    let _player = play(&folder, "pack.ron", &tape);
    // Twice as fast and an octave up: half a second of each of the first two tones, and then the third for ever.
    for (quarter, samples) in tape.listen(2.5).chunks_exact(SAMPLE_RATE as usize / 4).enumerate() {
        assert_level(samples, [600.0, 1800.0, 4000.0][(quarter / 2).min(2)], 0.25);
    }
}

#[test]
fn an_effect_has_its_volume_and_pitch_whatever_its_length() {
    for seconds in [4.0, 12.0] {
        let (mut project, tape) = (project_of_sounds(&[("a.wav", sine_wav(440.0, seconds, 0.25))]), Tape::default());
        project.sounds.insert("a.wav".into(), SoundSettings { volume: 2.0, pitch: 0.5, ..SoundSettings::default() });
        let mut audio = tape.audio();
        audio.play(&project, "a.wav", &FULL_VOLUME());
        assert_level(&tape.listen(1.0), 220.0, 0.5);
    }
}

#[test]
fn moving_a_loop_point_of_playing_music_jumps_to_just_before_the_seam() {
    let (mut project, tape) = (project_of_sounds(&[("a.flac", fixture("loop.flac"))]), Tape::default());
    let mut audio = tape.audio();
    audio.set_music(&project, "a.flac", &FULL_VOLUME());
    assert_level(&tape.listen(3.0)[2 * SAMPLE_RATE as usize..], 900.0, 0.5);
    project.sounds.insert("a.flac".into(), SoundSettings { loop_end: Some(2.5), ..SoundSettings::default() });
    audio.set_music(&project, "a.flac", &FULL_VOLUME());
    // Two seconds before the end lies in the introduction, which the loop never reaches.
    assert!((0..600).any(|_| amplitude(&tape.listen(0.1), 300.0) > 0.4));
}

#[test]
fn a_sounds_settings_go_with_its_file() {
    let mut project = project_of_sounds(&[("a.wav", sine_wav(440.0, 0.1, 0.5))]);
    project.sounds.insert("a.wav".into(), SoundSettings { volume: 2.0, ..SoundSettings::default() });
    Named::new(Refers::Sound, "a.wav").rename(&mut project, "b.wav");
    assert_eq!(project.sounds["b.wav"].volume, 2.0);
    Named::new(Refers::Sound, "b.wav").remove(&mut project);
    assert_eq!(project, Project::default());

    let folder = game_with_music("a.wav", &sine_wav(440.0, 0.1, 0.5));
    folder.write("game/sounds.ron", r#"{"A.wav": (volume: 2)}"#);
    let output = check(&folder);
    assert!(output.status == 0 && output.err.contains("sounds.ron:1:2: warning: There is no sound"), "{output:?}");
}
