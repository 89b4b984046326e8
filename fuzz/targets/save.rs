//! Saving edits into any file that loads keeps its comments.
#![no_main]

use curtain_fuzz::invariants::saves_keep_comments;
use curtain_shared::model::{
    Class, Hud, Item, Map, Pattern, Rule, Settings, Ship, SoundSettings, Sprite, Stage, Tileset, Wave,
};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // An escape could spell the mark that comments are counted by.
    if text.contains("\\u") || text.contains("\\x") {
        return;
    }
    let seed = text.bytes().map(u64::from).sum();
    saves_keep_comments::<Stage>(text, seed);
    saves_keep_comments::<Class>(text, seed);
    saves_keep_comments::<Ship>(text, seed);
    saves_keep_comments::<Settings>(text, seed);
    saves_keep_comments::<Pattern>(text, seed);
    saves_keep_comments::<Rule>(text, seed);
    saves_keep_comments::<Item>(text, seed);
    saves_keep_comments::<Wave>(text, seed);
    saves_keep_comments::<Hud>(text, seed);
    saves_keep_comments::<Map<SoundSettings>>(text, seed);
    saves_keep_comments::<Tileset>(text, seed);
    saves_keep_comments::<Map<Sprite>>(text, seed);
});
