//! The cells of a tile layer, from any of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::element::Element;

/// Of a tile id. It turns tiles on hexagonal maps, and may be left over from one.
const HEXAGONAL_FLAG: u32 = 1 << 28;

/// Exactly `count` tile ids from `text`, in the encoding that `data` names. No more than that is ever unpacked.
pub fn decode_cells(data: &Element, text: &str, count: usize) -> Result<Vec<u32>, String> {
    if count == 0 {
        return Ok(Vec::new());
    }
    let mut ids = match data.get("encoding").unwrap_or("csv") {
        "csv" => from_csv(text, count + 1)?,
        "base64" => from_base64(text, data.get("compression").unwrap_or_default(), count + 1)?,
        other => return Err(format!("has the unknown encoding `{other}`")),
    };
    if ids.len() > count {
        return Err(format!("holds more than the {count} cells that its size gives it"));
    } else if ids.len() < count {
        return Err(format!("holds {} cells, but its size gives it {count}", ids.len()));
    }
    for id in &mut ids {
        *id &= !HEXAGONAL_FLAG;
    }
    Ok(ids)
}

/// As base64 with no compression.
pub fn encode_cells(ids: &[u32], text: &mut String) {
    STANDARD.encode_string(ids.iter().flat_map(|id| id.to_le_bytes()).collect::<Vec<_>>(), text);
}

fn from_csv(text: &str, limit: usize) -> Result<Vec<u32>, String> {
    let items = text.split([',', ' ', '\t', '\n']).filter(|item| !item.is_empty());
    items
        .take(limit)
        // A script that rewrites a map's JSON may turn 9 into 9.0.
        .map(|item| {
            item.strip_suffix(".0")
                .unwrap_or(item)
                .parse()
                .map_err(|_| format!("holds `{item}`, which is no tile's id"))
        })
        .collect()
}

fn from_base64(text: &str, compression: &str, limit: usize) -> Result<Vec<u32>, String> {
    let damaged = |cause: &dyn std::fmt::Display| format!("is damaged: {cause}");
    let text: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let packed = STANDARD.decode(text).map_err(|cause| damaged(&cause))?;
    let packed = &packed[..];
    let unpacker: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(|cause| damaged(&cause))?),
        other => return Err(format!("has the unknown compression `{other}`")),
    };
    let mut bytes = Vec::new();
    unpacker.take(4 * limit as u64).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
    Ok(bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect())
}
