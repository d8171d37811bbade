//! One level's art, with its images found and its lengths in tiles.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine2, UVec2, Vec2, Vec4};

use super::ArtSide;
use super::images::{ArtImages, ArtTexture};
use super::shown_terrain::TerrainMatch;
use crate::geometry::{Aabb, Cell};
use crate::level::{ArtFrame, ArtLayer, ArtLayerKind, ArtQuad, ArtTile, MapPiece, Room, RoomArt, Tile};
use crate::media::{Image, Picture, PictureFrame, PixelRect};
use crate::view::draw::{QuadShading, rect_corners, rgb};

/// Quads in a run. Those that follow one another lie close together, so most runs are wholly out of view.
pub const RUN: usize = 128;
/// The most layer gaps that anything is behind the bodies.
pub const MAX_GAPS: u8 = 3;
/// Corners are rounded to this, so that two tiles' sums give the very same corner.
const STEPS_TO_A_TILE: f32 = 1024.0;
/// No corner lies more tiles than this from its level.
const MAX_REACH: f32 = 1e6;
/// A layer over the bodies that hides more of the open space than this is drawn behind them instead.
const MAX_FOREGROUND_SHARE: f32 = 0.4;

pub struct PreparedLevel {
    pub tiles: Vec<PreparedTile>,
    pub layers: Vec<PreparedLayer>,
    /// For each cell, whether the art stands in for its terrain.
    pub shown_terrain: Vec<bool>,
    pub has_background: bool,
}

/// It has no frames if an image is missing or too small for it.
pub struct PreparedTile(pub Vec<PreparedFrame>);

pub struct PreparedFrame {
    pub texture: Rc<ArtTexture>,
    pub source: PixelRect,
    /// Milliseconds from the start of the cycle.
    ends: u64,
}

pub struct PreparedLayer {
    pub side: ArtSide,
    pub tint: Vec4,
    pub parallax: Vec2,
    pub parallax_origin: Vec2,
    pub repeats: [bool; 2],
    pub quads: Vec<PreparedQuad>,
    /// The box round each run.
    pub runs: Vec<Aabb>,
}

#[derive(Clone, Copy)]
pub struct PreparedQuad {
    pub tile: u32,
    /// Where the tile's corners go, clockwise from its top left.
    pub corners: [Vec2; 4],
    pub opacity: f32,
    pub shading: QuadShading,
}

impl PreparedLevel {
    /// `None` if there is nothing to draw.
    pub fn new(room: &Room, images: &ArtImages) -> Option<Self> {
        let art = room.art.as_ref()?;
        let level = art.level.get().ok()?;
        let textures: Vec<_> = level.images.iter().map(|image| images.get(room, image)).collect();
        let mut tiles: Vec<_> = level.tiles.iter().map(|tile| PreparedTile::new(tile, &textures)).collect();
        let replaced = Replaced::new(art);
        let mut layers: Vec<_> =
            level.layers.iter().map(|layer| PreparedLayer::new(layer, art.grid, &tiles, &replaced)).collect();
        if layers.iter().all(|layer| layer.quads.is_empty()) {
            return None;
        }
        let matched = TerrainMatch::new(&room.terrain, &tiles, &layers);
        let ground = matched.ground_layer();
        let bodies = level.layers.iter().rposition(|layer| replaced.has_any_of(layer));
        let mut gaps = 1;
        for (index, layer) in layers.iter_mut().enumerate().rev() {
            if bodies.is_some_and(|bodies| index > bodies)
                && matched.open_share(index) <= MAX_FOREGROUND_SHARE
            {
                layer.side = ArtSide::BeforeBodies;
            }
            if index < ground && !layer.quads.is_empty() {
                gaps = MAX_GAPS.min(gaps + 1);
            }
            layer.shade(room, gaps, |tile| matched.is_terrain(index, tile));
        }
        let shown_terrain =
            if art.fills_gaps { matched.shown_cells() } else { vec![true; room.terrain.bounds().count()] };
        if let Some(colour) = level.background {
            layers.insert(0, background(rgb(colour).extend(1.0), room.terrain.size(), &mut tiles));
        }
        Some(Self { tiles, layers, shown_terrain, has_background: level.background.is_some() })
    }
}

/// A layer of one colour, whose tile is added to `tiles`.
fn background(colour: Vec4, size: Vec2, tiles: &mut Vec<PreparedTile>) -> PreparedLayer {
    let white = PictureFrame { image: Image { size: UVec2::ONE, pixels: vec![[u8::MAX; 4]] }, seconds: 0.0 };
    let texture = ArtTexture::new(Arc::new(Picture { frames: vec![white], tags: Vec::new() }), None);
    let (tile, shading) =
        (tiles.len() as u32, QuadShading { is_open: true, gaps_behind: MAX_GAPS, ..QuadShading::default() });
    tiles.push(PreparedTile::new(&ArtTile::still(0, None), &[Some(texture)]));
    let quad = PreparedQuad { tile, corners: rect_corners(Vec2::ZERO, size), opacity: 1.0, shading };
    PreparedLayer::of(&ArtLayer { tint: colour, ..ArtLayer::new("", ArtLayerKind::Tiles) }, 1.0, vec![quad])
}

impl PreparedTile {
    fn new(tile: &ArtTile, textures: &[Option<Rc<ArtTexture>>]) -> Self {
        let mut ends = 0;
        let frame = |frame: &ArtFrame| {
            let texture = textures[frame.image].clone()?;
            let size = texture.image().size;
            let source = frame.source.unwrap_or(PixelRect { corner: UVec2::ZERO, size });
            let fits =
                source.corner.saturating_add(source.size).cmple(size).all() && source.size.min_element() > 0;
            ends += u64::from(frame.milliseconds);
            fits.then_some(PreparedFrame { texture, source, ends })
        };
        Self(tile.frames.iter().map(frame).collect::<Option<_>>().unwrap_or_default())
    }

    pub fn frame_at(&self, seconds: f32) -> usize {
        let cycle = self.0.last().map_or(0, |frame| frame.ends);
        let into = ((f64::from(seconds) * 1000.0).round() as u64).checked_rem(cycle);
        into.map_or(0, |into| self.0.partition_point(|frame| frame.ends <= into))
    }
}

impl PreparedLayer {
    fn new(layer: &ArtLayer, grid: f32, tiles: &[PreparedTile], replaced: &Replaced) -> Self {
        let mut is_replaced = vec![false; layer.quads.len()];
        for (_, quads) in layer.objects.iter().filter(|(id, _)| replaced.objects.contains(&**id)) {
            is_replaced[quads.clone()].fill(true);
        }
        let replaced_cells = replaced.cells.get(&*layer.name);
        let prepare = |&ArtQuad { tile, mut transform, opacity }: &ArtQuad| {
            let first = tiles[tile as usize].0.first()?;
            if layer.kind != ArtLayerKind::Tiles {
                transform *= Affine2::from_scale(first.source.size.as_vec2());
            }
            let place = |corner| {
                (transform.transform_point2(corner) / grid * STEPS_TO_A_TILE).round() / STEPS_TO_A_TILE
            };
            let corners = rect_corners(Vec2::ZERO, Vec2::ONE).map(place);
            let quad = PreparedQuad { tile, corners, opacity, shading: QuadShading::default() };
            let is_sound = corners.iter().all(|corner| corner.abs().cmplt(Vec2::splat(MAX_REACH)).all());
            (is_sound && !replaced_cells.is_some_and(|cells| cells.contains(&quad.cell()))).then_some(quad)
        };
        let kept = layer.quads.iter().zip(is_replaced).filter(|&(_, is_replaced)| !is_replaced);
        Self::of(layer, grid, kept.filter_map(|(quad, _)| prepare(quad)).collect())
    }

    fn of(layer: &ArtLayer, grid: f32, quads: Vec<PreparedQuad>) -> Self {
        Self {
            side: ArtSide::BehindBodies,
            tint: layer.tint,
            parallax: layer.parallax,
            parallax_origin: layer.parallax_origin / grid,
            repeats: if let ArtLayerKind::Image { repeats } = layer.kind { repeats } else { [false; 2] },
            runs: quads
                .chunks(RUN)
                .map(|run| Aabb::around(&Vec::from_iter(run.iter().flat_map(|quad| quad.corners))))
                .collect(),
            quads,
        }
    }

    /// Whether it stays where the terrain is.
    pub fn is_fixed(&self) -> bool {
        self.parallax == Vec2::ZERO && self.repeats == [false; 2]
    }

    fn shade(&mut self, room: &Room, gaps_behind: u8, is_terrain: impl Fn(u32) -> bool) {
        for quad in &mut self.quads {
            // Such as moss or shadows that are laid over a wall.
            let is_on_wall = || {
                let Aabb { min, max } = quad.bounds();
                gaps_behind == 1
                    && room.terrain.tile(quad.cell()) == Tile::Solid
                    && (max - min).max_element() <= 1.0
            };
            let is_open = !is_terrain(quad.tile) && !is_on_wall();
            let is_behind = is_open && self.side == ArtSide::BehindBodies;
            quad.shading =
                QuadShading { is_open, gaps_behind: if is_behind { gaps_behind } else { 0 }, ..quad.shading };
        }
    }
}

impl PreparedQuad {
    pub fn bounds(&self) -> Aabb {
        Aabb::around(&self.corners)
    }

    /// The cell that a tile layer would have it in: that of its lower left corner.
    fn cell(&self) -> Cell {
        let Aabb { min, max } = self.bounds();
        let inset = (max - min).min(Vec2::ONE) / 2.0;
        Cell::containing(Vec2::new(min.x + inset.x, max.y - inset.y))
    }
}

/// The parts of the map that Gloam draws itself.
#[derive(Default)]
struct Replaced<'a> {
    objects: BTreeSet<&'a str>,
    /// By layer.
    cells: BTreeMap<&'a str, BTreeSet<Cell>>,
}

impl<'a> Replaced<'a> {
    fn new(art: &'a RoomArt) -> Self {
        let mut replaced = Self::default();
        for piece in &art.replaced {
            match piece {
                MapPiece::Object(id) => _ = replaced.objects.insert(id),
                MapPiece::Cells { layer, cells } => replaced.cells.entry(layer).or_default().extend(cells),
            }
        }
        replaced
    }

    fn has_any_of(&self, layer: &ArtLayer) -> bool {
        layer.objects.iter().any(|(id, _)| self.objects.contains(&**id))
    }
}
