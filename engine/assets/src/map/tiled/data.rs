//! Decoding a Tiled tile layer's cells: CSV, XML or Base64, with zlib, gzip or Zstandard compression.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::read::{GzDecoder, ZlibDecoder};
use glam::IVec2;
use hotfoot_world::map::{Cell, CellRect, MAX_SIDE};
use ruzstd::decoding::StreamingDecoder;

use super::importer::{TiledChunk, TiledImporter};
use crate::map::cells::{check_cell_count, span_of};
use crate::map::element::{Element, ElementValue, MapResult};

/// The maximum Zstandard window size, in bytes. The highest compression level needs this much.
const MAX_WINDOW: u64 = 1 << 27;

impl TiledImporter<'_, '_> {
    pub(super) fn read_chunks(&mut self, layer: &Element) -> MapResult<Vec<TiledChunk>> {
        let data = if layer.is_json() { None } else { layer.child("data")? };
        let data = data.as_deref().unwrap_or(layer);
        let chunks = data.list("chunks", &["chunk"])?;
        if !chunks.is_empty() || (self.is_infinite && !has_cells(data)) {
            let block = |chunk: &std::rc::Rc<Element>| {
                let corner = |key| chunk.require(key)?.integer(-MAX_SIDE, MAX_SIDE);
                let low = IVec2::new(corner("x")?, corner("y")?);
                self.read_chunk(
                    data,
                    chunk,
                    CellRect { low, high: low + span_of(chunk, ["width", "height"])?.high },
                )
            };
            return chunks.iter().map(block).collect();
        }
        Ok(vec![self.read_chunk(data, data, span_of(layer, ["width", "height"])?)?])
    }

    /// Decodes one chunk. The `format` element names the encoding, and `holder` contains the data.
    fn read_chunk(&mut self, format: &Element, holder: &Element, span: CellRect) -> MapResult<TiledChunk> {
        self.reader.reserve_cells(holder.head, span)?;
        let data = if holder.is_json() { holder.require("data")? } else { holder.content("data") };
        let limit = span.count() + 1;
        let cells: Vec<Cell> = match &*format.text("encoding")? {
            "base64" => decode_base64(data, format, limit * 4)?
                .as_chunks()
                .0
                .iter()
                .map(|bytes| Cell(u32::from_le_bytes(*bytes)))
                .collect(),
            "" if !holder.is_json() => {
                let number = |tile: &std::rc::Rc<Element>| {
                    tile.get("gid").map_or(Ok(0), |gid| gid.parse("a tile's number"))
                };
                holder
                    .list("", &["tile"])?
                    .iter()
                    .map(|tile| number(tile).map(Cell))
                    .collect::<MapResult<_>>()?
            }
            "" | "csv" => {
                data.comma_separated().take(limit).map(|number| number.map(Cell)).collect::<MapResult<_>>()?
            }
            other => {
                return Err(format
                    .require("encoding")?
                    .error(format!("the encoding `{other}` is not supported")));
            }
        };
        check_cell_count(holder.head, cells.len(), span)?;
        let is_unknown = |cell: &Cell| !cell.is_empty() && self.reader.tiles.get(cell.number()).is_none();
        if let Some(index) = cells.iter().position(is_unknown).filter(|_| self.has_all_tilesets) {
            let IVec2 { x, y } = span.cells().nth(index).unwrap_or_default();
            let cause = format!(
                "the cell at {x}, {y} has tile {}, which is in none of the tilesets",
                cells[index].number()
            );
            return Err(holder.head.error(cause));
        }
        Ok(TiledChunk { span, cells })
    }
}

fn has_cells(data: &Element) -> bool {
    if data.is_json() { data.get("data").is_some() } else { !data.content("data").raw.trim().is_empty() }
}

/// Decodes Base64 and decompresses it. The output is cut off at the given number of bytes.
fn decode_base64(data: ElementValue, format: &Element, limit: usize) -> MapResult<Vec<u8>> {
    let data_error = |cause: String| format.head.error(cause);
    let mut digits = data.text()?.as_bytes().to_vec();
    digits.retain(|byte| !byte.is_ascii_whitespace());
    let packed = STANDARD_PAD_INDIFFERENT
        .decode(digits)
        .map_err(|why| data_error(format!("the data is not valid Base64: {why}")))?;
    let compression = format.text("compression")?;
    let damaged =
        |why: &dyn std::fmt::Display| data_error(format!("the {compression} data is damaged: {why}"));
    let stream: Box<dyn Read> = match &*compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(
            StreamingDecoder::new_with_max_window_size(&packed[..], MAX_WINDOW)
                .map_err(|why| damaged(&why))?,
        ),
        other => {
            return Err(format
                .require("compression")?
                .error(format!("the compression `{other}` is not supported")));
        }
    };
    let mut bytes = Vec::new();
    stream.take(limit as u64).read_to_end(&mut bytes).map_err(|why| damaged(&why))?;
    Ok(bytes)
}
