//! The pixels of one layer in one frame.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::loader::decompress;
use glam::{UVec2, uvec2};

use super::MAX_PIXELS;
use super::chunks::Document;
use crate::media::picture::damaged;
use crate::media::{Image, MediaFault};

/// For all the cels and tilesets of a file.
const MAX_UNPACKED_PIXELS: usize = 2 * MAX_PIXELS;
/// The bits of a tilemap's cell.
const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;

pub(super) struct CelReader<'a> {
    document: &'a Document<'a>,
    /// By id: the tiles' pixels, one tile after another.
    tilesets: BTreeMap<u32, Vec<[u8; 4]>>,
    budget: PixelBudget,
}

struct PixelBudget(usize);

impl PixelBudget {
    fn spend(&mut self, size: UVec2, times: u32) -> Result<usize, MediaFault> {
        let count = (size.x as usize).saturating_mul(size.y as usize).saturating_mul(times as usize);
        let millions = MAX_UNPACKED_PIXELS / 1_000_000;
        let over = || MediaFault::Unusable(format!("unpacks to over the limit of {millions} million pixels"));
        self.0 = self.0.checked_sub(count).ok_or_else(over)?;
        Ok(count)
    }
}

impl<'a> CelReader<'a> {
    pub fn new(document: &'a Document<'a>) -> Self {
        Self { document, tilesets: BTreeMap::new(), budget: PixelBudget(MAX_UNPACKED_PIXELS) }
    }

    /// Neither side of it is over `u16::MAX`.
    pub fn read(&mut self, cel: &CelChunk, layer: &LayerChunk) -> Result<Image, MediaFault> {
        let content = match cel.content {
            CelContent::LinkedCel { frame_position } => {
                let frame = self.document.frames.get(usize::from(frame_position));
                frame.and_then(|frame| frame.cels.get(&cel.layer_index)).map(|linked| &linked.content)
            }
            _ => Some(&cel.content),
        };
        let mut image = match content {
            Some(CelContent::Image(raw)) => {
                let size = uvec2(raw.width.into(), raw.height.into());
                let count = self.budget.spend(size, 1)?;
                Image { size, pixels: unpack(self.document, raw.data, raw.compressed, count)? }
            }
            Some(&CelContent::CompressedTilemap { width, height, data, .. }) => {
                self.tilemap(uvec2(width.into(), height.into()), data, layer)?
            }
            _ => return Err(damaged("a cel has no image")),
        };
        // There, the palette's transparent entry is a colour like any other.
        if layer.flags.contains(LayerFlags::BACKGROUND) {
            for pixel in &mut image.pixels {
                pixel[3] = u8::MAX;
            }
        }
        Ok(image)
    }

    fn tilemap(&mut self, cells: UVec2, data: &[u8], layer: &LayerChunk) -> Result<Image, MediaFault> {
        let tileset = layer.tileset_index.and_then(|id| self.document.tilesets.get(&id));
        let Some((tileset, packed)) = tileset.and_then(|set| Some((set, set.tiles.as_ref()?.data))) else {
            return Err(MediaFault::Unusable("has a tilemap whose tileset is not in the file".into()));
        };
        let tile = uvec2(tileset.width.into(), tileset.height.into());
        let size = cells * tile;
        if size.min_element() == 0 || size.max_element() > u16::MAX.into() {
            return Err(damaged("a tilemap has an impossible size"));
        }
        self.budget.spend(size, 1)?;
        let tiles = match self.tilesets.entry(tileset.id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let count = self.budget.spend(tile, tileset.number_of_tiles)?;
                new.insert(unpack(self.document, packed, true, count)?)
            }
        };
        let ids = inflate(data, 4 * (cells.x * cells.y) as usize)?;
        let pixel = |at: UVec2| {
            let (cell, mut inside) = (at / tile, at % tile);
            let id = u32::from_le_bytes(ids.as_chunks().0[(cell.y * cells.x + cell.x) as usize]);
            if id & FLIP_X != 0 {
                inside.x = tile.x - 1 - inside.x;
            }
            if id & FLIP_Y != 0 {
                inside.y = tile.y - 1 - inside.y;
            }
            if id & FLIP_DIAGONAL != 0 && tile.x == tile.y {
                inside = uvec2(inside.y, inside.x);
            }
            let row = u64::from(id % FLIP_DIAGONAL) * u64::from(tile.y) + u64::from(inside.y);
            let index = usize::try_from(row * u64::from(tile.x) + u64::from(inside.x));
            index.ok().and_then(|index| tiles.get(index)).copied().unwrap_or_default()
        };
        let pixels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| uvec2(x, y))).map(pixel).collect();
        Ok(Image { size, pixels })
    }
}

fn unpack(
    document: &Document,
    data: &[u8],
    is_packed: bool,
    count: usize,
) -> Result<Vec<[u8; 4]>, MediaFault> {
    let depth = match document.header.color_depth {
        ColorDepth::Rgba => 4,
        ColorDepth::Grayscale => 2,
        ColorDepth::Indexed => 1,
        ColorDepth::Unknown(_) => return Err(damaged("its colour depth is unknown")),
    };
    let bytes = if is_packed { &inflate(data, count * depth)? } else { data };
    let colour = |pixel: &[u8]| match *pixel {
        [red, green, blue, alpha] => [red, green, blue, alpha],
        [grey, alpha] => [grey, grey, grey, alpha],
        _ => {
            let entry = document.palette.colors[usize::from(pixel[0])];
            [entry.red, entry.green, entry.blue, entry.alpha]
        }
    };
    let bytes = bytes.get(..count * depth).ok_or_else(|| damaged("a cel ends too soon"))?;
    Ok(bytes.chunks_exact(depth).map(colour).collect())
}

fn inflate(packed: &[u8], length: usize) -> Result<Vec<u8>, MediaFault> {
    let mut bytes = vec![0; length];
    decompress(packed, &mut bytes).map_err(|_| damaged("a cel cannot be unpacked"))?;
    Ok(bytes)
}
