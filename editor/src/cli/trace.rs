//! The file that `simulate --trace` writes: a line of JSON after each tick.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use curtain_runtime::trace::TraceLine;
use curtain_shared::disk::{Output, not_written};
use curtain_shared::error::Error;

pub struct Trace<'a> {
    path: &'a Path,
    /// The first failure to write is kept for the end.
    file: io::Result<BufWriter<File>>,
}

impl<'a> Trace<'a> {
    pub fn create(path: &'a Path) -> Result<Self, Error> {
        Output::Trace.require_free(path)?;
        let file = File::create(path).map_err(|error| not_written(path, &error))?;
        Ok(Self { path, file: Ok(BufWriter::new(file)) })
    }

    pub fn add(&mut self, line: &TraceLine) {
        if let Ok(file) = &mut self.file
            && let Err(error) = write_line(file, line)
        {
            self.file = Err(error);
        }
    }

    pub fn finish(self) -> Result<(), Error> {
        let flushed = self.file.and_then(|mut file| file.flush());
        flushed.map_err(|error| not_written(self.path, &error))
    }
}

/// In one piece, so that a trace that Ctrl+C cuts short ends with a whole line.
fn write_line(file: &mut impl Write, line: &TraceLine) -> io::Result<()> {
    let mut bytes = serde_json::to_vec(line)?;
    bytes.push(b'\n');
    file.write_all(&bytes)
}
