//! Paths without links, in the form that people know.

use std::path::{Path, PathBuf};

/// As `Path::canonicalize`, which on Windows puts `\\?\` in front. The standard library adds that again where it is needed.
pub fn canonical(path: &Path) -> std::io::Result<PathBuf> {
    let real = path.canonicalize()?;
    let usual = real.to_str().and_then(without_verbatim_prefix);
    Ok(usual.map_or(real, PathBuf::from))
}

/// The usual form of a path on a drive or a server, if it is in the verbatim one.
pub fn without_verbatim_prefix(path: &str) -> Option<String> {
    let rest = path.strip_prefix(r"\\?\")?;
    match rest.strip_prefix(r"UNC\") {
        Some(on_server) => Some(format!(r"\\{on_server}")),
        None => (rest.get(1..2) == Some(":")).then(|| rest.to_owned()),
    }
}
