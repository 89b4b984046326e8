//! `curtain render --ticks`.

use std::io::Cursor;
use std::path::Path;
use std::time::Duration;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, Frame, RgbaImage};

use super::with_storm;

/// Of a GIF that loops for ever.
pub fn frames(file: &Path) -> Vec<Frame> {
    let bytes = std::fs::read(file).unwrap();
    let endless = b"NETSCAPE2.0\x03\x01\0\0";
    assert!(bytes.windows(endless.len()).any(|piece| piece == endless));
    GifDecoder::new(Cursor::new(bytes)).unwrap().into_frames().collect_frames().unwrap()
}

/// The pixels whose colours are further apart than a palette would put them.
fn differing(a: &RgbaImage, b: &RgbaImage) -> usize {
    assert_eq!(a.dimensions(), b.dimensions());
    let is_far = |(a, b): (u8, u8)| a.abs_diff(b) > 48;
    a.pixels().zip(b.pixels()).filter(|(a, b)| a.0.into_iter().zip(b.0).any(is_far)).count()
}

#[test]
fn a_clip_loops_at_the_games_speed_and_each_frame_is_its_ticks_picture() {
    let folder = with_storm();
    assert_eq!(folder.run("render @game --stage bay --ticks 400..430 -o @a.gif").status, 0);
    let frames = frames(&folder.path("a.gif"));
    let length: Duration = frames.iter().map(|frame| Duration::from(frame.delay())).sum();
    assert_eq!((frames.len(), length), (15, Duration::from_millis(500)));
    let [first, last] = [400, 428].map(|tick| {
        folder.run(&format!("render @game --tick {tick} -o @still.png"));
        image::open(folder.path("still.png")).unwrap().into_rgba8()
    });
    let moved = differing(&first, &last);
    for (frame, still) in [(&frames[0], &first), (&frames[14], &last)] {
        assert!(differing(frame.buffer(), still) * 50 < moved, "{} of {moved}", differing(frame.buffer(), still));
    }
}

#[test]
fn a_pattern_is_drawn_alone_and_smaller() {
    let folder = with_storm();
    assert_eq!(folder.run("render @game --pattern spiral --ticks 60..70 --scale 0.5 -o @a.gif").status, 0);
    let frames = frames(&folder.path("a.gif"));
    assert_eq!((frames.len(), frames[0].buffer().dimensions()), (5, (408, 312)));
    assert!(differing(frames[0].buffer(), frames[4].buffer()) > 100);
}

#[test]
fn a_range_that_gives_no_clip_is_refused() {
    let folder = with_storm();
    for (ticks, status, words) in [
        ("90..30", 2, "a later one"),
        ("90", 2, "600..900"),
        ("0..3601", 1, "a minute"),
        ("9000..9010", 1, "before the clip begins"),
    ] {
        let output = folder.run(&format!("render @game --ticks {ticks} -o @a.gif"));
        assert!(output.status == status && output.err.contains(words), "{ticks}: {output:?}");
    }
    assert!(!folder.path("a.gif").exists());
}
