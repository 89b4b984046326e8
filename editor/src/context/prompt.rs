//! The dialogs that a panel can ask for. The app builds and shows them.

use curtain_shared::part::Folder;
use curtain_shared::uses::Named;

pub enum Prompt {
    /// Asks for a name.
    Name(NamePurpose),
    /// Lists the uses of something, and deletes it if the user agrees.
    Delete(Named),
    Error {
        title: &'static str,
        text: String,
    },
}

#[derive(Clone, PartialEq)]
pub enum NamePurpose {
    NewStage,
    NewClass(ClassStart),
    NewPattern,
    /// From a built-in rule, or with no name, from nothing.
    NewRule {
        preset: String,
    },
    NewItem,
    NewShip {
        preset: String,
    },
    NewWave,
    Duplicate(Folder, String),
    Rename(Folder, String),
}

/// What a new class starts as.
#[derive(Clone, PartialEq)]
pub enum ClassStart {
    Enemy,
    Boss,
    Extends(String),
}
