//! A loaded map's layers as one list, and the part of the map that they fill.

use std::collections::BTreeSet;

use tiled::{ChunkData, Layer, LayerTileData, LayerType, Map, TileLayer};

use crate::geometry::{Cell, CellRect};
use crate::level::MAX_SIDE;

/// Rows of air over an infinite map that has no roof.
const HEADROOM: i32 = 5;

/// A layer that is no group, with what its groups add to it.
pub struct FlatLayer<'a> {
    pub layer: Layer<'a>,
    /// From the outermost in.
    pub groups: Vec<Layer<'a>>,
}

impl<'a> FlatLayer<'a> {
    /// Its groups, and then itself.
    pub fn lineage(&self) -> impl Iterator<Item = &Layer<'a>> {
        self.groups.iter().chain([&self.layer])
    }

    /// In pixels.
    pub fn offset(&self) -> [f64; 2] {
        let add = |[x, y]: [f64; 2], it: &Layer| [x + f64::from(it.offset_x), y + f64::from(it.offset_y)];
        self.lineage().fold([0.0; 2], add)
    }

    pub fn is_visible(&self) -> bool {
        self.lineage().all(|layer| layer.visible)
    }

    /// Calls `visit` for each cell that has a tile, row by row within each chunk.
    pub fn for_each_tile(&self, mut visit: impl FnMut(Cell, &LayerTileData)) {
        let area = |cols: u32, rows: u32| CellRect {
            min: Cell::default(),
            max: Cell::new(cols as i32 - 1, rows as i32 - 1),
        };
        match self.layer.as_tile_layer() {
            Some(TileLayer::Finite(layer)) => {
                for cell in area(layer.width(), layer.height()).cells() {
                    if let Some(tile) = layer.get_tile_data(cell.col, cell.row) {
                        visit(cell, tile);
                    }
                }
            }
            Some(TileLayer::Infinite(layer)) => {
                let mut chunks: Vec<_> = layer.chunk_data().collect();
                chunks.sort_by_key(|&((col, row), _)| (row, col));
                for ((col, row), chunk) in chunks {
                    for cell in area(ChunkData::WIDTH, ChunkData::HEIGHT).cells() {
                        if let Some(tile) = chunk.get_tile_data(cell.col, cell.row) {
                            visit(
                                cell.offset(col * ChunkData::WIDTH as i32, row * ChunkData::HEIGHT as i32),
                                tile,
                            );
                        }
                    }
                }
            }
            None => {}
        }
    }
}

/// From the bottom layer up.
pub fn flat_layers(map: &Map) -> Vec<FlatLayer<'_>> {
    let mut waiting: Vec<_> = map.layers().map(|layer| FlatLayer { layer, groups: Vec::new() }).collect();
    let mut flat = Vec::new();
    while let Some(next) = waiting.pop() {
        if let LayerType::Group(group) = next.layer.layer_type() {
            let groups: Vec<_> = next.lineage().copied().collect();
            waiting.extend(group.layers().map(|layer| FlatLayer { layer, groups: groups.clone() }));
        } else {
            flat.push(next);
        }
    }
    flat.reverse();
    flat
}

/// The cells of the map that its room has. For an infinite map those are the ones round its tiles and the
/// `objects`' cells, with room to jump if it has no roof.
pub fn room_area(map: &Map, layers: &[FlatLayer], objects: impl Iterator<Item = CellRect>) -> CellRect {
    let last = |side: u32| side.max(1) as i32 - 1;
    let declared = CellRect { min: Cell::default(), max: Cell::new(last(map.width), last(map.height)) };
    if !map.infinite() {
        return declared;
    }
    let (mut tiles, mut top_cols) = (None::<CellRect>, BTreeSet::new());
    for layer in layers {
        layer.for_each_tile(|cell, _| {
            let area = tiles.get_or_insert(CellRect::spanning(cell, cell));
            if cell.row < area.min.row {
                top_cols.clear();
            }
            *area = area.including(cell);
            if cell.row == area.min.row {
                top_cols.insert(cell.col);
            }
        });
    }
    // What would take it over the limit is left outside.
    let grown = |area: CellRect, other: CellRect| {
        let both = area.including(other.min).including(other.max);
        let longest = (both.max.col - both.min.col).max(both.max.row - both.min.row) + 1;
        if longest as usize > MAX_SIDE { area } else { both }
    };
    let Some(area) = tiles.into_iter().chain(objects).reduce(grown) else {
        return grown(CellRect::spanning(declared.min, declared.min), declared);
    };
    let has_roof = tiles.is_some_and(|tiles| {
        let is_wide = top_cols.len() as i32 == tiles.max.col - tiles.min.col + 1;
        is_wide && tiles.min.row == area.min.row && tiles.max.row - tiles.min.row >= 2
    });
    if has_roof {
        area
    } else if declared.contains(area.min) && declared.contains(area.max) {
        grown(area, declared)
    } else {
        grown(area, CellRect::spanning(area.min, area.min.offset(0, -HEADROOM)))
    }
}
