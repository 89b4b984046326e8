//! A tile layer's numbers, from any of Tiled's encodings.

use std::fmt::Display;
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use curtain_shared::problem::Problem;

use super::element::{Element, as_whole};

/// The tile numbers in `content`, which is the `<data>` element or one of its chunks. There must be one for each cell.
pub fn decode(data: &Element, content: &Element, cells: u64) -> Result<Vec<u32>, Problem> {
    let numbers: Vec<u32> = match data.attribute("encoding") {
        None => content.children_named("tile").map(|tile| Ok(tile.whole("gid")?.unwrap_or(0))).collect(),
        Some("csv") => from_csv(content),
        Some("base64") => from_base64(content, data.attribute("compression").unwrap_or(""), cells),
        Some(other) => Err(data.malformed(format!("Tiled has no layer encoding {other:?}."))),
    }?;
    if numbers.len() as u64 != cells {
        let amount = if numbers.len() as u64 > cells { "many" } else { "few" };
        return Err(content.malformed(format!("The layer has too {amount} tiles for its {cells} cells.")));
    }
    Ok(numbers)
}

fn from_csv(data: &Element) -> Result<Vec<u32>, Problem> {
    let words = data.text.split([',', '\n']).map(str::trim).filter(|word| !word.is_empty());
    let refuse = |word: &str| data.malformed(format!("{:?} is not a whole number.", format!("{word:.24}")));
    words.map(|word| as_whole(word).ok_or_else(|| refuse(word))).collect()
}

fn from_base64(data: &Element, compression: &str, cells: u64) -> Result<Vec<u32>, Problem> {
    let damaged = |error: &dyn Display| data.malformed(format!("The layer's tiles are damaged: {error}"));
    let text: String = data.text.split_whitespace().collect();
    let packed = BASE64_STANDARD.decode(text).map_err(|error| damaged(&error))?;
    let unpacker: Box<dyn Read> = match compression {
        "" => Box::new(&*packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&*packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&*packed)),
        "zstd" => Box::new(zstd::Decoder::with_buffer(&*packed).map_err(|error| damaged(&error))?),
        other => return Err(data.malformed(format!("Tiled has no layer compression {other:?}."))),
    };
    // One number too many tells an excess, without unpacking all of it.
    let mut bytes = Vec::new();
    unpacker.take((cells + 1) * 4).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}
