//! An LDtk project's art. It is parsed apart from the rest, so that a run with no window never pays for it, and
//! nothing in it can keep a level from being played.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{UVec2, Vec2, Vec4};
use rustc_hash::FxHashMap;

use super::art_json::*;
use super::json;
use crate::diagnostic::{Problem, SourceFile};
use crate::level::{
    ArtImage, ArtLayer, ArtLayerKind, ArtQuad, ArtTile, LevelArt, MAX_ART_QUADS, ReadLevelArtFn,
};
use crate::media::PixelRect;

/// Of a repeated or nine-sliced tile, along each side of its entity.
const MAX_REPEATS: usize = 256;

/// Gives the reader for the level of each number, counted through all the worlds.
pub fn art_readers(source: &SourceFile) -> impl Fn(usize) -> ReadLevelArtFn + use<> {
    let owned = source.clone();
    let project = Rc::new(LazyCell::new(move || ProjectArt::read(owned)));
    move |number| {
        let project = Rc::clone(&project);
        Rc::new(move |file| {
            let project = LazyCell::force(&project).as_ref().map_err(Clone::clone)?;
            let in_file = file.map(parse::<ArtLevelJson>).transpose()?;
            project.level(&project.levels[number], in_file.as_ref())
        })
    }
}

fn parse<'a, T: serde::Deserialize<'a>>(source: &'a SourceFile) -> Result<T, Problem> {
    json::parse(source).map_err(|problem| Problem {
        message: format!("the art is not drawn: {}", problem.message),
        ..problem
    })
}

struct ProjectArt {
    source: SourceFile,
    tilesets: BTreeMap<i64, ArtTilesetJson>,
    layers: BTreeMap<i64, ArtLayerDefJson>,
    entities: BTreeMap<i64, ArtEntityDefJson>,
    levels: Vec<ArtLevelJson>,
    /// Where the file first has each image's path.
    path_bytes: BTreeMap<String, usize>,
}

impl ProjectArt {
    fn read(source: SourceFile) -> Result<Self, Problem> {
        let ArtProjectJson { defs, mut levels, worlds } = parse(&source)?;
        levels.extend(worlds.into_iter().flat_map(|world| world.levels));
        let mut path_bytes = BTreeMap::new();
        for key in ["\"relPath\"", "\"bgRelPath\""] {
            for (at, _) in source.text.match_indices(key) {
                let value = source.text[at + key.len()..].trim_start_matches([':', ' ', '\t', '\n']);
                if let Some(Ok(path)) = serde_json::Deserializer::from_str(value).into_iter().next() {
                    path_bytes.entry(path).or_insert(source.byte_of(value) + 1);
                }
            }
        }
        Ok(Self {
            tilesets: defs.tilesets.into_iter().map(|def| (def.uid, def)).collect(),
            layers: defs.layers.into_iter().map(|def| (def.uid, def)).collect(),
            entities: defs.entities.into_iter().map(|def| (def.uid, def)).collect(),
            source,
            levels,
            path_bytes,
        })
    }

    fn level(&self, level: &ArtLevelJson, in_file: Option<&ArtLevelJson>) -> Result<LevelArt, Problem> {
        let mut builder =
            LevelBuilder { project: self, art: LevelArt::default(), tiles: FxHashMap::default() };
        builder.art.background = level.colour.as_ref().and_then(|colour| colour.parse().ok());
        let background = builder.background(level);
        builder.art.layers.extend(background);
        let mut count = 0;
        for layer in in_file.unwrap_or(level).layer_instances.iter().flatten().rev() {
            let layer = builder.layer(layer, Vec2::new(level.px_wid, level.px_hei), MAX_ART_QUADS - count);
            count += layer.quads.len();
            if count > MAX_ART_QUADS {
                let cause =
                    format!("a level's art is not drawn: it is over the limit of {MAX_ART_QUADS} tiles");
                return Err(Problem::in_file(&*self.source.name, cause));
            }
            builder.art.layers.push(layer);
        }
        Ok(builder.art)
    }
}

struct LevelBuilder<'a> {
    project: &'a ProjectArt,
    art: LevelArt,
    /// By the image's path and the part of it.
    tiles: FxHashMap<(&'a str, PixelRect), u32>,
}

impl<'a> LevelBuilder<'a> {
    fn tile(&mut self, path: &'a str, source: PixelRect) -> u32 {
        let LevelArt { images, tiles, .. } = &mut self.art;
        *self.tiles.entry((path, source)).or_insert_with(|| {
            let image = images.iter().position(|image| *image.path == *path).unwrap_or_else(|| {
                let byte = self.project.path_bytes.get(path).copied().unwrap_or(0);
                images.push(ArtImage { path: path.into(), byte, transparent: None });
                images.len() - 1
            });
            tiles.push(ArtTile::still(image, Some(source)));
            tiles.len() as u32 - 1
        })
    }

    /// `None` for LDtk's own icons, which are not the game's art.
    fn tileset(&self, uid: Option<i64>) -> Option<(&'a str, &'a ArtTilesetJson)> {
        let tileset = self.project.tilesets.get(&uid?)?;
        Some((tileset.rel_path.as_deref()?, tileset))
    }

    fn background(&mut self, level: &'a ArtLevelJson) -> Option<ArtLayer> {
        let (path, place) = (level.bg_rel_path.as_deref()?, level.bg_place.as_ref()?);
        let [x, y, width, height] = place.crop_rect;
        let source =
            PixelRect { corner: Vec2::new(x, y).as_uvec2(), size: Vec2::new(width, height).as_uvec2() };
        let repeats = [level.bg_pos.as_deref() == Some("Repeat"); 2];
        let quad = ArtQuad::in_box(self.tile(path, source), place.top_left_px, place.scale, [false; 2]);
        Some(ArtLayer { quads: vec![quad], ..ArtLayer::new("", ArtLayerKind::Image { repeats }) })
    }

    /// It stops adding entities' pictures once it has more than `budget` quads.
    fn layer(&mut self, json: &ArtLayerJson, level_size: Vec2, budget: usize) -> ArtLayer {
        let mut layer = ArtLayer::new(&json.identifier, ArtLayerKind::Tiles);
        let def =
            json.layer_def_uid.and_then(|uid| self.project.layers.get(&uid)).copied().unwrap_or_default();
        let is_visible = json.visible != Some(false);
        let offset = Vec2::new(json.offset_x.unwrap_or(0.0), json.offset_y.unwrap_or(0.0));
        layer.tint = Vec4::new(1.0, 1.0, 1.0, json.opacity.unwrap_or(1.0).clamp(0.0, 1.0));
        if let Some((path, tileset)) = self.tileset(json.tileset.filter(|_| is_visible)) {
            let size = UVec2::splat(tileset.tile_grid_size);
            let spare = json.grid_size.map_or(Vec2::ZERO, |grid| grid - size.as_vec2());
            let corner = offset + spare * Vec2::new(def.tile_pivot_x, def.tile_pivot_y);
            for tile in [&json.auto_layer_tiles, &json.grid_tiles].into_iter().flatten().flatten() {
                let number = self.tile(path, PixelRect { corner: tile.src, size });
                let quad = ArtQuad::in_box(
                    number,
                    corner + tile.px,
                    size.as_vec2(),
                    [tile.f & 1 != 0, tile.f & 2 != 0],
                );
                layer.quads.push(ArtQuad { opacity: tile.a.unwrap_or(1.0).clamp(0.0, 1.0), ..quad });
            }
        }
        for entity in json.entity_instances.iter().flatten() {
            // Before format 1.0 an entity has no id, and so cannot be told from a creature.
            let (Some(id), first) = (&entity.iid, layer.quads.len()) else { continue };
            if is_visible && first <= budget {
                self.entity(entity, offset, &mut layer.quads);
            }
            layer.objects.push((id.clone(), first..layer.quads.len()));
        }
        layer.parallax = Vec2::new(def.parallax_factor_x, def.parallax_factor_y);
        if def.parallax_scaling {
            let scale = glam::Affine2::from_scale(Vec2::splat((1.0 - def.parallax_factor_x).max(0.01)));
            for quad in &mut layer.quads {
                quad.transform = scale * quad.transform;
            }
        } else {
            layer.parallax_origin = level_size / 2.0;
        }
        layer
    }

    fn entity(&mut self, entity: &ArtEntityJson, offset: Vec2, quads: &mut Vec<ArtQuad>) -> Option<()> {
        let (tile, def) = (entity.tile.as_ref()?, self.project.entities.get(&entity.def_uid?)?);
        let (path, _) = self.tileset(tile.tileset_uid)?;
        let (tile_size, size) = (UVec2::new(tile.w, tile.h), Vec2::new(entity.width?, entity.height?));
        if tile_size.min_element() == 0 || size.min_element() <= 0.0 {
            return None;
        }
        let pivot = entity.pivot.unwrap_or_default();
        let (corner, ratios) = (entity.px + offset - pivot * size, size / tile_size.as_vec2());
        // LDtk lists them clockwise from the top.
        let border = |side: usize| def.nine_slice_borders.get(side).copied().unwrap_or(0);
        let [columns, rows] = [0, 1].map(|axis| {
            let span = Span { length: size[axis], pixels: tile_size[axis], pivot: pivot[axis] };
            match def.tile_render_mode.as_deref().unwrap_or_default() {
                "FitInside" => span.scaled(ratios.min_element()),
                "FullSizeUncropped" => span.scaled(1.0),
                "Cover" => span.cropped(ratios.max_element()),
                "FullSizeCropped" => span.cropped(1.0),
                "Repeat" => span.sliced(0, 0),
                "NineSlice" => span.sliced(border([3, 0][axis]), border([1, 2][axis])),
                _ => span.scaled(ratios[axis]),
            }
        });
        for (row, column) in rows.iter().flat_map(|row| columns.iter().map(move |column| (row, column))) {
            let from = UVec2::new(tile.x, tile.y).saturating_add(UVec2::new(column.from, row.from));
            let number =
                self.tile(path, PixelRect { corner: from, size: UVec2::new(column.pixels, row.pixels) });
            let (at, size) = (Vec2::new(column.at, row.at), Vec2::new(column.length, row.length));
            let opacity = def.tile_opacity.unwrap_or(1.0).clamp(0.0, 1.0);
            quads.push(ArtQuad { opacity, ..ArtQuad::in_box(number, corner + at, size, [false; 2]) });
        }
        Some(())
    }
}

/// One axis of an entity and of its tile.
struct Span {
    length: f32,
    pixels: u32,
    pivot: f32,
}

/// Some of the tile's pixels along one axis, and where in the entity they go.
struct Slice {
    from: u32,
    pixels: u32,
    at: f32,
    length: f32,
}

impl Span {
    fn scaled(&self, scale: f32) -> Vec<Slice> {
        let length = self.pixels as f32 * scale;
        vec![Slice { from: 0, pixels: self.pixels, at: (self.length - length) * self.pivot, length }]
    }

    fn cropped(&self, scale: f32) -> Vec<Slice> {
        let pixels = ((self.length / scale).round() as u32).clamp(1, self.pixels);
        let from = ((self.pixels - pixels) as f32 * self.pivot) as u32;
        Span { pixels, ..*self }.scaled(scale).into_iter().map(|slice| Slice { from, ..slice }).collect()
    }

    /// The two ends as they are, and the middle repeated between them.
    fn sliced(&self, first: u32, last: u32) -> Vec<Slice> {
        let unscaled = |from, pixels, at| Slice { from, pixels, at, length: pixels as f32 };
        let Some(middle) = self.pixels.checked_sub(first.saturating_add(last)).filter(|&middle| middle > 0)
        else {
            return self.scaled(self.length / self.pixels as f32);
        };
        let end = (self.length as u32).saturating_sub(last);
        let starts = (first..end).step_by(middle as usize).take(MAX_REPEATS);
        let mut slices: Vec<_> = starts.map(|at| unscaled(first, middle.min(end - at), at as f32)).collect();
        slices.extend([unscaled(0, first, 0.0), unscaled(self.pixels - last, last, end as f32)]);
        slices.retain(|slice| slice.pixels > 0);
        slices
    }
}
