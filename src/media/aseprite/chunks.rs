//! The parts of an Aseprite file that its pictures are made from.

use std::collections::BTreeMap;

use aseprite_loader::binary::chunk::{Chunk, parse_chunk};
use aseprite_loader::binary::chunks::cel::CelChunk;
use aseprite_loader::binary::chunks::layer::LayerChunk;
use aseprite_loader::binary::chunks::tags::Tag;
use aseprite_loader::binary::chunks::tileset::TilesetChunk;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::{Header, parse_header};
use aseprite_loader::binary::palette::{Palette, create_palette};
use aseprite_loader::binary::raw_frame::RawFrame;

use crate::media::MediaFault;
use crate::media::picture::damaged;

const FRAME_HEADER_BYTES: usize = 16;
/// Layers, cels, tags and tilesets. Other kinds are skipped unparsed, so that they cannot spoil a file.
const PICTURE_CHUNKS: [u16; 4] = [0x2004, 0x2005, 0x2018, 0x2023];
const PALETTE_CHUNKS: [u16; 3] = [0x0004, 0x0011, 0x2019];

pub(super) struct Document<'a> {
    pub header: Header,
    pub palette: Palette,
    pub layers: Vec<LayerChunk<'a>>,
    pub tilesets: BTreeMap<u32, TilesetChunk<'a>>,
    pub tags: Vec<Tag<'a>>,
    /// At least one.
    pub frames: Vec<FrameCels<'a>>,
}

pub(super) struct FrameCels<'a> {
    pub milliseconds: u16,
    /// By layer.
    pub cels: BTreeMap<u16, CelChunk<'a>>,
}

impl<'a> Document<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, MediaFault> {
        let (mut rest, header) = parse_header(bytes).map_err(|_| damaged("its header cannot be read"))?;
        let is_indexed = header.color_depth == ColorDepth::Indexed;
        let (mut layers, mut tilesets, mut tags) = (Vec::new(), BTreeMap::new(), Vec::new());
        let (mut frames, mut palettes) = (Vec::new(), Vec::new());
        for _ in 0..header.frames {
            let (frame_header, mut chunks) =
                take_record(&mut rest, FRAME_HEADER_BYTES)?.split_at(FRAME_HEADER_BYTES);
            let mut cels = BTreeMap::new();
            while !chunks.is_empty() {
                let chunk = take_record(&mut chunks, 6)?;
                let kind = word_at(chunk, 4);
                if !(PICTURE_CHUNKS.contains(&kind) || is_indexed && PALETTE_CHUNKS.contains(&kind)) {
                    continue;
                }
                match parse_chunk(chunk).map_err(|_| damaged("one of its chunks cannot be read"))?.1 {
                    Chunk::Layer(layer) => layers.push(layer),
                    Chunk::Cel(cel) => _ = cels.insert(cel.layer_index, cel),
                    Chunk::Tags(chunk) => tags.extend(chunk.tags),
                    Chunk::Tileset(tileset) => _ = tilesets.insert(tileset.id, tileset),
                    palette => palettes.push(palette),
                }
            }
            frames.push(FrameCels { milliseconds: word_at(frame_header, 8), cels });
        }
        if frames.is_empty() {
            return Err(damaged("it has no frames"));
        }
        let palette = if is_indexed {
            create_palette(&header, &[RawFrame { duration: 0, chunks: palettes }])
                .map_err(|_| damaged("its palette cannot be read"))?
        } else {
            Palette::default()
        };
        Ok(Self { header, palette, layers, tilesets, tags, frames })
    }
}

/// A frame or a chunk, which starts with its own length.
fn take_record<'a>(bytes: &mut &'a [u8], least: usize) -> Result<&'a [u8], MediaFault> {
    let length = bytes.first_chunk().map(|&length| u32::from_le_bytes(length) as usize);
    let record = length.filter(|&length| length >= least).and_then(|length| bytes.split_off(..length));
    record.ok_or_else(|| damaged("it ends too soon"))
}

fn word_at(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}
