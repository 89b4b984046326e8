//! Prepares Tiled's files for the `tiled` crate, which trusts their sizes, knows no line numbers and refuses some
//! forms that Tiled writes.

use std::error::Error;
use std::io::{Cursor, Read};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use curtain_shared::model::Pair;
use curtain_shared::problem::{Location, Problem};
use curtain_shared::{disk, limits, text};
use quick_xml::events::{BytesStart, BytesText, Event};
use quick_xml::{Reader, Writer};

use crate::import::draft::{area, check_map_size};

type Fallible<T> = Result<T, Box<dyn Error>>;

const DEEPEST: usize = 40;

/// Reads a map, a tileset or a template.
pub fn read(path: &Path) -> Result<Cursor<Vec<u8>>, Problem> {
    let file = path.to_string_lossy().into_owned();
    let bytes = disk::read_file(path, limits::RON_FILE_BYTES).map_err(|cause| Problem::in_file(&file, cause))?;
    let source = text::decode(&file, &bytes)?;
    if !source.trim_start().starts_with('<') {
        return Err(Problem::in_file(&file, "This is not XML. In Tiled, save it as a .tmx, .tsx or .tx file."));
    }
    let mut reader = Reader::from_str(source);
    reader.expand_empty_elements(true);
    let mut rewriter =
        Rewriter { reader, out: Writer::new(Vec::new()), position: 0, is_map: false, layer_cells: 0, all_cells: 0 };
    match rewriter.run() {
        Ok(()) => Ok(Cursor::new(rewriter.out.into_inner())),
        Err(cause) => {
            let line = source.as_bytes()[..rewriter.position.min(source.len())].split(|byte| *byte == b'\n').count();
            let location = Some(Location { file, line, column: 1 });
            Err(Problem { location, ..Problem::error(Vec::new(), cause.to_string()) })
        }
    }
}

struct Rewriter<'x> {
    reader: Reader<&'x [u8]>,
    out: Writer<Vec<u8>>,
    /// Where the element that is being read starts.
    position: usize,
    is_map: bool,
    layer_cells: u64,
    all_cells: u64,
}

impl Rewriter<'_> {
    fn run(&mut self) -> Fallible<()> {
        let mut depth = 0;
        loop {
            self.position = self.reader.buffer_position();
            match self.reader.read_event()? {
                Event::Start(tag) if tag.name().0 == b"data" => self.data(&tag)?,
                // The crate would take this one's end tag for the map's.
                Event::Start(tag) if tag.name().0 == b"tileset" && attribute(&tag, "source")?.is_some() => {
                    self.reader.read_to_end(tag.name())?;
                    self.out.write_event(Event::Empty(amended(&tag, &[], &[])?))?;
                }
                Event::Start(_) if depth == DEEPEST => return Err("The groups are nested too deeply.".into()),
                Event::Start(tag) => {
                    depth += 1;
                    let tag = self.element(tag)?;
                    self.out.write_event(Event::Start(tag))?;
                }
                Event::End(tag) => {
                    depth = depth.saturating_sub(1);
                    self.out.write_event(Event::End(tag))?;
                }
                Event::Eof if depth > 0 => return Err("The file ends too early.".into()),
                Event::Eof => return Ok(()),
                other => self.out.write_event(other)?,
            }
        }
    }

    fn element<'t>(&mut self, tag: BytesStart<'t>) -> Fallible<BytesStart<'t>> {
        match tag.name().0 {
            b"map" => {
                self.is_map = true;
                check_map(&tag)?;
                amended(&tag, &[("version", "1.0")], &[])
            }
            b"layer" => {
                self.layer_cells = area(pair(&tag, "width", "height")?);
                self.all_cells = self.all_cells.saturating_add(self.layer_cells);
                if self.all_cells > limits::MAP_CELLS as u64 {
                    return Err(format!("A project's maps hold at most {} cells.", limits::MAP_CELLS).into());
                }
                Ok(tag)
            }
            // The crate allocates for every tile that is counted. The image says how many there are.
            b"tileset" => amended(&tag, &[("name", ""), ("columns", "0")], &[("tilecount", "0")]),
            b"image" if attribute(&tag, "source")?.is_none() => {
                Err("The image is stored inside this file. Save it as a PNG file of its own.".into())
            }
            b"image" => amended(&tag, &[("width", "0"), ("height", "0")], &[]),
            b"object" if !self.is_map && attribute(&tag, "template")?.is_some() => {
                Err("Only a map's objects can use templates. Detach this one in Tiled.".into())
            }
            // The crate refuses a colour that is not set.
            b"property" if attribute(&tag, "type")?.as_deref() == Some("color") => {
                amended(&tag, &[], &[("type", "string")])
            }
            _ => Ok(tag),
        }
    }

    /// Rewrites a layer's tiles from any encoding as plain Base64, if there is one for each cell.
    fn data(&mut self, tag: &BytesStart) -> Fallible<()> {
        let content = self.reader.read_text(tag.name())?;
        let expected = self.layer_cells * 4;
        let bytes = match attribute(tag, "encoding")?.as_deref() {
            None => from_elements(&content)?,
            Some("csv") => from_csv(&content)?,
            Some("base64") => from_base64(&content, &attribute(tag, "compression")?.unwrap_or_default(), expected)?,
            Some(other) => return Err(format!("Tiled has no layer encoding {other:?}.").into()),
        };
        if bytes.len() as u64 != expected {
            let amount = if bytes.len() as u64 > expected { "many" } else { "few" };
            return Err(format!("The layer has too {amount} tiles for its {} cells.", self.layer_cells).into());
        }
        let data = self.out.create_element("data").with_attribute(("encoding", "base64"));
        data.write_text_content(BytesText::from_escaped(BASE64_STANDARD.encode(bytes)))?;
        Ok(())
    }
}

fn check_map(tag: &BytesStart) -> Fallible<()> {
    if let Some(other) = attribute(tag, "orientation")?.filter(|orientation| orientation != "orthogonal") {
        return Err(format!("The map is {other}. Curtain imports only orthogonal maps.").into());
    }
    if attribute(tag, "infinite")?.as_deref() == Some("1") {
        return Err("The map is infinite. In Tiled, turn off Infinite under Map > Map Properties.".into());
    }
    if area(pair(tag, "tilewidth", "tileheight")?) == 0 {
        return Err("The map's tiles have no size.".into());
    }
    Ok(check_map_size(pair(tag, "width", "height")?)?)
}

fn from_csv(content: &str) -> Fallible<Vec<u8>> {
    let mut bytes = Vec::new();
    for word in content.split([',', '\n']).map(str::trim).filter(|word| !word.is_empty()) {
        bytes.extend(whole(word)?.to_le_bytes());
    }
    Ok(bytes)
}

fn from_elements(content: &str) -> Fallible<Vec<u8>> {
    let (mut reader, mut bytes) = (Reader::from_str(content), Vec::new());
    loop {
        match reader.read_event()? {
            Event::Start(tile) | Event::Empty(tile) => {
                bytes.extend(attribute(&tile, "gid")?.map_or(Ok(0), |gid| whole(&gid))?.to_le_bytes());
            }
            Event::Eof => return Ok(bytes),
            _ => {}
        }
    }
}

fn from_base64(content: &str, compression: &str, expected: u64) -> Fallible<Vec<u8>> {
    let damaged = |error: &dyn Error| format!("The layer's tiles are damaged: {error}");
    let packed = BASE64_STANDARD.decode(content.split_whitespace().collect::<String>()).map_err(|e| damaged(&e))?;
    let unpacker: Box<dyn Read> = match compression {
        "" => Box::new(&*packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&*packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&*packed)),
        "zstd" => Box::new(zstd::Decoder::with_buffer(&*packed)?),
        other => return Err(format!("Tiled has no layer compression {other:?}.").into()),
    };
    let mut bytes = Vec::new();
    unpacker.take(expected + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes)
}

/// The tag with `defaults` for the attributes that it lacks, `forced` in any case, and forward slashes in its path.
fn amended(tag: &BytesStart, defaults: &[(&str, &str)], forced: &[(&str, &str)]) -> Fallible<BytesStart<'static>> {
    let mut attributes: std::collections::BTreeMap<_, _> =
        defaults.iter().map(|(key, value)| (*key, (*value).to_owned())).collect();
    for attribute in tag.attributes() {
        let attribute = attribute?;
        let (key, value) = (str::from_utf8(attribute.key.0)?, attribute.unescape_value()?);
        attributes.insert(key, if key == "source" { value.replace('\\', "/") } else { value.into_owned() });
    }
    attributes.extend(forced.iter().map(|(key, value)| (*key, (*value).to_owned())));
    let name = str::from_utf8(tag.name().0)?.to_owned();
    Ok(BytesStart::new(name).with_attributes(attributes.iter().map(|(key, value)| (*key, value.as_str()))))
}

fn attribute(tag: &BytesStart, name: &str) -> Fallible<Option<String>> {
    Ok(tag.try_get_attribute(name)?.map(|found| found.unescape_value()).transpose()?.map(Into::into))
}

fn pair(tag: &BytesStart, first: &str, second: &str) -> Fallible<Pair> {
    let number = |name| whole(&attribute(tag, name)?.ok_or_else(|| format!("The attribute {name:?} is missing."))?);
    Ok(Pair(number(first)?, number(second)?))
}

fn whole(word: &str) -> Fallible<u32> {
    word.parse().map_err(|_| format!("{:?} is not a whole number.", format!("{word:.24}")).into())
}
