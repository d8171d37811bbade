//! A Tiled map's art, placed as Tiled draws it.

use std::rc::Rc;

use glam::{Affine2, IVec2, UVec2, Vec2, Vec4, uvec2, vec2};
use rustc_hash::FxHashMap;
use tiled::{
    DrawOrder, FillMode, ImageLayer, LayerType, Map, Object, ObjectLayer, ObjectShape, RenderOrder, TileId,
    TileRenderSize, Tileset,
};

use super::layers::{FlatLayer, flat_layers};
use super::objects::{object_id, pivot_of};
use crate::diagnostic::{Problem, SourceFile};
use crate::geometry::Cell;
use crate::level::{
    ArtFrame, ArtImage, ArtLayer, ArtLayerKind, ArtQuad, ArtTile, LevelArt, MAX_ART_QUADS, ReadLevelArtFn,
};
use crate::look::Colour;
use crate::media::PixelRect;

/// A map, and what the rest of the reader has made of it.
pub struct ArtSource {
    pub map: tiled::Map,
    /// From the project's folder.
    pub path: String,
    /// Those of the imported layers, from the bottom up.
    pub layer_names: Vec<String>,
    /// The map's cell that is the level's top left.
    pub origin: Cell,
    /// The project's file.
    pub source: SourceFile,
    /// Where in it to point, for an image that it does not name itself.
    pub byte: usize,
}

impl ArtSource {
    pub fn into_reader(self) -> ReadLevelArtFn {
        Rc::new(move |_| self.read())
    }

    fn read(&self) -> Result<LevelArt, Problem> {
        let map = &self.map;
        let cell = uvec2(map.tile_width, map.tile_height).as_vec2();
        // Heights are stretched so that a cell is square.
        let origin = IVec2::new(self.origin.col, self.origin.row).as_vec2() * cell;
        let stretch = Affine2::from_scale(vec2(1.0, cell.x / cell.y));
        let mut builder = ArtBuilder {
            source: self,
            cell,
            art: LevelArt::default(),
            tiles: FxHashMap::default(),
            images: FxHashMap::default(),
        };
        builder.art.background = map.background_color.filter(|colour| colour.alpha > 0).map(colour_of);
        let mut count = 0;
        for (flat, name) in flat_layers(map).iter().zip(&self.layer_names) {
            let mut layer = ArtLayer::new(name, ArtLayerKind::Tiles);
            let mut offset = Vec2::from(flat.offset().map(|pixels| pixels as f32));
            match flat.layer.layer_type() {
                LayerType::Tiles(_) if flat.is_visible() => {
                    layer.quads = builder.cells(flat, MAX_ART_QUADS - count + 1);
                }
                LayerType::Image(image) if flat.is_visible() => builder.image_layer(&image, &mut layer),
                LayerType::Objects(objects) => builder.objects(&objects, flat.is_visible(), &mut layer),
                _ => {}
            }
            count += layer.quads.len();
            if count > MAX_ART_QUADS {
                let cause =
                    format!("a map's art is not drawn: it is over the limit of {MAX_ART_QUADS} tiles");
                return Err(self.source.error(self.source.position_at(self.byte), cause));
            }
            if flat.layer.as_tile_layer().is_none() {
                offset -= origin;
            }
            for quad in &mut layer.quads {
                quad.transform = stretch * Affine2::from_translation(offset) * quad.transform;
            }
            layer.tint = flat.lineage().map(tint_of).product();
            layer.parallax =
                1.0 - flat.lineage().map(|it| vec2(it.parallax_x, it.parallax_y)).product::<Vec2>();
            layer.parallax_origin = stretch.transform_point2(parallax_origin(map) - origin);
            builder.art.layers.push(layer);
        }
        Ok(builder.art)
    }
}

fn parallax_origin(map: &Map) -> Vec2 {
    vec2(map.parallax_origin_x, map.parallax_origin_y)
}

fn colour_of(colour: tiled::Color) -> Colour {
    Colour([colour.red, colour.green, colour.blue])
}

fn tint_of(layer: &tiled::Layer) -> Vec4 {
    let tint = layer.tint_color.map_or([u8::MAX; 4], |it| [it.red, it.green, it.blue, it.alpha]);
    Vec4::from(tint.map(f32::from)) / 255.0 * Vec4::new(1.0, 1.0, 1.0, layer.opacity.clamp(0.0, 1.0))
}

struct ArtBuilder<'a> {
    source: &'a ArtSource,
    /// The size of one, in pixels.
    cell: Vec2,
    art: LevelArt,
    /// Each with its size. `None` for one that has no image.
    tiles: FxHashMap<(*const Tileset, TileId), Option<(u32, Vec2)>>,
    images: FxHashMap<(Rc<str>, Option<[u8; 3]>), usize>,
}

impl ArtBuilder<'_> {
    fn image(&mut self, image: &tiled::Image, tileset: Option<&Tileset>) -> usize {
        let path: Rc<str> = image.source.to_string_lossy().into();
        let transparent = image.transparent_colour.map(colour_of);
        *self.images.entry((Rc::clone(&path), transparent.map(|colour| colour.0))).or_insert_with(|| {
            // The image's own name if the file has it, or else its tileset's.
            let text = &self.source.source.text;
            let mentions =
                [path.rsplit('/').next().map(str::to_owned), tileset.map(|it| format!("{}.ts", it.name))];
            let byte = mentions.iter().flatten().find_map(|name| text.find(name)).unwrap_or(self.source.byte);
            self.art.images.push(ArtImage { path, byte, transparent });
            self.art.images.len() - 1
        })
    }

    /// A tile as it is when it does not move, and its size.
    fn frame(&mut self, tileset: &Tileset, id: TileId, milliseconds: u32) -> Option<(ArtFrame, Vec2)> {
        if let Some(sheet) = &tileset.image {
            let size = uvec2(tileset.tile_width, tileset.tile_height);
            let place = uvec2(id.checked_rem(tileset.columns)?, id / tileset.columns);
            let corner =
                place.saturating_mul(size + tileset.spacing).saturating_add(UVec2::splat(tileset.margin));
            let (image, source) = (self.image(sheet, Some(tileset)), Some(PixelRect { corner, size }));
            return Some((ArtFrame { image, source, milliseconds }, size.as_vec2()));
        }
        let tile = tileset.get_tile(id)?;
        let image = tile.image.as_ref()?;
        let whole = IVec2::new(image.width, image.height);
        let part = tile.image_rect.map(|it| (IVec2::new(it.x, it.y), IVec2::new(it.width, it.height)));
        let part =
            part.filter(|&(corner, size)| size.min_element() > 0 && (corner, size) != (IVec2::ZERO, whole));
        let source =
            part.map(|(corner, size)| PixelRect { corner: corner.as_uvec2(), size: size.as_uvec2() });
        let size = match source {
            Some(source) => source.size.as_vec2(),
            None if whole.min_element() > 0 => whole.as_vec2(),
            None => uvec2(tileset.tile_width, tileset.tile_height).as_vec2(),
        };
        Some((ArtFrame { image: self.image(image, Some(tileset)), source, milliseconds }, size))
    }

    fn tile(&mut self, tileset: &Tileset, id: TileId) -> Option<(u32, Vec2)> {
        if let Some(&known) = self.tiles.get(&(&raw const *tileset, id)) {
            return known;
        }
        let made = self.frame(tileset, id, 0).map(|(still, size)| {
            let tile = tileset.get_tile(id);
            let steps = tile.iter().flat_map(|tile| tile.animation.iter().flatten());
            let frames: Vec<_> =
                steps.filter_map(|step| Some(self.frame(tileset, step.tile_id, step.duration)?.0)).collect();
            self.art.tiles.push(ArtTile { frames: if frames.is_empty() { vec![still] } else { frames } });
            (self.art.tiles.len() as u32 - 1, size)
        });
        self.tiles.insert((&raw const *tileset, id), made);
        made
    }

    /// At most `limit` of them, from the level's corner. A tile stands on its cell's lower left corner.
    fn cells(&mut self, flat: &FlatLayer, limit: usize) -> Vec<ArtQuad> {
        let (map, origin, mut quads) = (&self.source.map, self.source.origin, Vec::new());
        flat.for_each_tile(|cell, data| {
            let tileset = &map.tilesets()[data.tileset_index()];
            let Some((tile, size)) = self.tile(tileset, data.id()).filter(|_| quads.len() < limit) else {
                return;
            };
            let space = if tileset.tile_render_size == TileRenderSize::Grid { self.cell } else { size };
            let foot = IVec2::new(cell.col - origin.col, cell.row - origin.row + 1).as_vec2() * self.cell;
            let (inset, drawn, offset) = fitted(tileset, size, space);
            let drawn = if data.flip_d { vec2(drawn.y, drawn.x) } else { drawn };
            let corner = foot + offset + vec2(inset.x, -inset.y - drawn.y);
            let mut quad = ArtQuad::in_box(tile, corner, drawn, [data.flip_h, data.flip_v]);
            if data.flip_d {
                let axes = &mut quad.transform.matrix2;
                std::mem::swap(&mut axes.x_axis, &mut axes.y_axis);
            }
            quads.push((cell, quad));
        });
        let (cols, rows) = match map.render_order {
            RenderOrder::RightDown => (1, 1),
            RenderOrder::RightUp => (1, -1),
            RenderOrder::LeftDown => (-1, 1),
            RenderOrder::LeftUp => (-1, -1),
        };
        quads.sort_by_key(|(cell, _)| (cell.row * rows, cell.col * cols));
        quads.into_iter().map(|(_, quad)| quad).collect()
    }

    fn image_layer(&mut self, source: &ImageLayer, layer: &mut ArtLayer) {
        if let Some(image) = &source.image {
            let tile = ArtTile::still(self.image(image, None), None);
            layer.kind = ArtLayerKind::Image { repeats: [source.repeat_x, source.repeat_y] };
            layer.quads.push(ArtQuad::in_box(self.art.tiles.len() as u32, Vec2::ZERO, Vec2::ONE, [false; 2]));
            self.art.tiles.push(tile);
        }
    }

    fn objects(&mut self, source: &ObjectLayer, is_visible: bool, layer: &mut ArtLayer) {
        let mut objects: Vec<Object> = source.objects().collect();
        if source.draw_order == DrawOrder::TopDown {
            objects.sort_by(|a, b| a.y.total_cmp(&b.y));
        }
        for object in objects {
            let first = layer.quads.len();
            if is_visible && object.visible {
                layer.quads.extend(self.object(&object));
            }
            layer.objects.push((object_id(&self.source.path, &object), first..layer.quads.len()));
        }
    }

    fn object(&mut self, object: &Object) -> Option<ArtQuad> {
        let picture = object.get_tile()?;
        let tileset = picture.get_tileset();
        let (tile, size) = self.tile(tileset, picture.id())?;
        // Old files give a tile object no size of its own.
        let space = match object.shape {
            ObjectShape::Rect { width, height } if width != 0.0 || height != 0.0 => vec2(width, height),
            _ => size,
        };
        let (inset, drawn, offset) = fitted(tileset, size, space);
        let corner = offset + inset - Vec2::from(pivot_of(tileset).map(|share| share as f32)) * space;
        let quad = ArtQuad::in_box(tile, corner, drawn, [picture.flip_h, picture.flip_v]);
        let turn = Affine2::from_angle_translation(object.rotation.to_radians(), vec2(object.x, object.y));
        Some(ArtQuad { tile, transform: turn * quad.transform, opacity: object.opacity.clamp(0.0, 1.0) })
    }
}

/// For a tile of `size` that is drawn in `space`: the gap on each side, its size there, and its tileset's offset.
fn fitted(tileset: &Tileset, size: Vec2, space: Vec2) -> (Vec2, Vec2, Vec2) {
    let mut scale = space / size;
    if tileset.fill_mode == FillMode::PreserveAspectFit {
        scale = Vec2::splat(scale.min_element());
    }
    (
        (space - size * scale) / 2.0,
        size * scale,
        IVec2::new(tileset.offset_x, tileset.offset_y).as_vec2() * scale,
    )
}
