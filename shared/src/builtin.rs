//! The classes, ships, sprites and sounds that every project can use. They are ordinary files in `builtin/`.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use crate::files::Source;
use crate::model::{Map, Param, Project};

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/builtin");
static SOURCE: LazyLock<Source> = LazyLock::new(|| Source::embedded(&FOLDER));
static COMMON: LazyLock<Map<Param>> = LazyLock::new(|| {
    crate::text::from_ron("common.ron", include_str!("../builtin/common.ron")).expect("a test loads this file")
});

pub fn builtin() -> &'static Project {
    &SOURCE.project
}

/// The parameters that every class has.
pub fn common_params() -> &'static Map<Param> {
    &COMMON
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_files_load_and_have_no_problems() {
        assert_eq!(SOURCE.broken.values().map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
        assert_eq!(crate::check::check(builtin()), []);
        assert!(common_params().values().all(|param| !param.help.is_empty()));
    }
}
