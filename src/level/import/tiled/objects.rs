//! A map's objects and its tiles: their names, their properties and their shapes.

use std::f64::consts::TAU;

use tiled::{
    LayerTileData, Object, ObjectAlignment, ObjectData, ObjectShape, PropertyValue, TileData, Tileset,
};

use super::file_stem;
use super::marks::{flags_of, marks_of, sorted};
use crate::level::RoomParamValue;
use crate::level::import::map::{MapObject, MapOutline, MapTileDef};
use crate::level::import::shapes::extent;

const ELLIPSE_CORNERS: u32 = 24;

/// `None` for a text. `id_prefix` tells one map's ids from another's, and `stretch` multiplies heights.
pub fn map_object(object: &Object, layer_name: &str, id_prefix: &str, stretch: f64) -> Option<MapObject> {
    let picture = object.get_tile();
    let tileset = picture.map(|picture| picture.get_tileset());
    let tile = picture.and_then(|picture| picture.get_tile());
    let (mut points, outline) = corners(object, tileset.map(|tileset| (tileset, tile.as_deref())))?;
    for point in &mut points {
        point[1] *= stretch;
    }
    let [min, max] = extent(&points);

    let mut properties = tile.as_ref().map(|tile| tile.properties.clone()).unwrap_or_default();
    properties.extend(object.properties.clone());
    let mut fields = Vec::new();
    let mut refers_to = None;
    for (name, value) in sorted(&properties) {
        match value {
            &PropertyValue::ObjectValue(id @ 1..) => {
                refers_to = refers_to.or(Some(format!("{id_prefix}#{id}")))
            }
            value => fields.extend(plain(value).map(|value| (name.clone(), value))),
        }
    }
    let class = Some(&*object.user_type).filter(|class| !class.is_empty());
    let class = class.or(tile.as_ref().map(|tile| &*tile.user_type)).unwrap_or_default();
    let image = tile.as_deref().map(image_name).unwrap_or_default();
    // `coin 1` and `coin 2` are one kind of thing.
    let unnumbered =
        Some(object.name.trim_end_matches(|c: char| !c.is_alphabetic())).filter(|it| it.len() > 1);
    let text_of = |field: &str| match properties.get(field) {
        Some(PropertyValue::StringValue(text)) => Some(&**text),
        _ => None,
    };
    // Games that were made before Tiled had classes keep them in a property.
    let in_property =
        ["type", "name"].into_iter().find_map(text_of).filter(|_| class.is_empty() && object.name.is_empty());
    let names = [class, unnumbered.unwrap_or_default(), &object.name, in_property.unwrap_or_default(), image]
        .into_iter();
    let mut names: Vec<String> =
        names.filter(|name| name.contains(char::is_alphabetic)).map(Into::into).collect();
    names.dedup();
    let is_named = !names.is_empty();
    let type_name = if is_named { names.remove(0) } else { layer_name.into() };
    if !object.name.is_empty() && !properties.contains_key("name") {
        fields.push(("name".into(), RoomParamValue::Text(object.name.clone())));
    }
    let flags = flags_of(properties);
    Some(MapObject {
        type_name,
        is_named,
        aliases: names,
        flags,
        id: Some(object_id(id_prefix, object)),
        position: min,
        pivot: Some([0.0; 2]),
        size: Some([max[0] - min[0], max[1] - min[1]]),
        outline: outline(points),
        is_picture: picture.is_some(),
        is_mirrored: picture.is_some_and(|picture| picture.flip_h),
        properties: fields,
        refers_to,
        byte: None,
    })
}

/// Before Tiled 0.11 an object had no id of its own.
pub fn object_id(map_path: &str, object: &ObjectData) -> String {
    match object.id() {
        0 => format!("{map_path}#{} {} at {}, {}", object.user_type, object.name, object.x, object.y),
        id => format!("{map_path}#{id}"),
    }
}

/// What a tileset says of the tile in a cell, with its shapes flipped as the cell is.
pub fn tile_def(tileset: &Tileset, cell: &LayerTileData) -> MapTileDef {
    let tile = tileset.get_tile(cell.id());
    let mut marks = tile.as_ref().map(|tile| marks_of(&tile.user_type, &tile.properties)).unwrap_or_default();
    marks.present.extend(marks_of(&tileset.user_type, &tileset.properties).present);
    let [width, height] = tile_size(tileset, tile.as_deref()).map(|side| side.max(1.0));
    let mut collision = Vec::new();
    for shape in tile.iter().flat_map(|tile| &tile.collision).flat_map(|shapes| shapes.object_data()) {
        marks.present.extend(marks_of(&shape.user_type, &shape.properties).present);
        let flipped = |[x, y]: [f64; 2]| {
            let [x, y] = if cell.flip_d { [y / height, x / width] } else { [x / width, y / height] };
            [if cell.flip_h { 1.0 - x } else { x }, if cell.flip_v { 1.0 - y } else { y }]
        };
        collision.extend(corners(shape, None).map(|(points, _)| points.into_iter().map(flipped).collect()));
    }
    MapTileDef {
        name: format!("{}.{}", tileset.name, cell.id()).into(),
        marks,
        image: tile.as_deref().map(image_name).filter(|name| !name.is_empty()).map(Into::into),
        tileset: tileset.name.as_str().into(),
        collision,
    }
}

fn plain(value: &PropertyValue) -> Option<RoomParamValue> {
    match value {
        &PropertyValue::BoolValue(flag) => Some(RoomParamValue::Flag(flag)),
        // By way of its digits, so that 0.1 stays 0.1.
        PropertyValue::FloatValue(number) => number.to_string().parse().ok().map(RoomParamValue::Number),
        PropertyValue::StringValue(text) => Some(RoomParamValue::Text(text.clone())),
        _ => None,
    }
}

fn image_name(tile: &TileData) -> &str {
    tile.image.as_ref().and_then(|image| image.source.to_str()).map(file_stem).unwrap_or_default()
}

fn tile_size(tileset: &Tileset, tile: Option<&TileData>) -> [f64; 2] {
    match tile.and_then(|tile| tile.image_rect).filter(|rect| rect.width > 0) {
        Some(rect) => [rect.width, rect.height].map(f64::from),
        None => [tileset.tile_width, tileset.tile_height].map(f64::from),
    }
}

/// The point of a tile object's box that its position is, from (0, 0) at the top left to (1, 1).
pub fn pivot_of(tileset: &Tileset) -> [f64; 2] {
    match tileset.object_alignment {
        ObjectAlignment::TopLeft => [0.0, 0.0],
        ObjectAlignment::Top => [0.5, 0.0],
        ObjectAlignment::TopRight => [1.0, 0.0],
        ObjectAlignment::Left => [0.0, 0.5],
        ObjectAlignment::Center => [0.5, 0.5],
        ObjectAlignment::Right => [1.0, 0.5],
        ObjectAlignment::Unspecified | ObjectAlignment::BottomLeft => [0.0, 1.0],
        ObjectAlignment::Bottom => [0.5, 1.0],
        ObjectAlignment::BottomRight => [1.0, 1.0],
    }
}

type Points = Vec<[f64; 2]>;
type MakeOutlineFn = fn(Points) -> MapOutline;

/// An object's corners in its layer, turned as it is, and the kind of outline that they make.
fn corners(
    object: &ObjectData,
    picture: Option<(&Tileset, Option<&TileData>)>,
) -> Option<(Points, MakeOutlineFn)> {
    let listed = |points: &[(f32, f32)]| points.iter().map(|&(x, y)| [x.into(), y.into()]).collect();
    let as_box: MakeOutlineFn = |_| MapOutline::Box;
    let (points, outline): (Points, MakeOutlineFn) = match object.shape {
        ObjectShape::Text { .. } => return None,
        ObjectShape::Point(..) => (vec![[0.0; 2]], as_box),
        ObjectShape::Polygon { ref points } => (listed(points), MapOutline::Polygon),
        ObjectShape::Polyline { ref points } => (listed(points), MapOutline::Line),
        ObjectShape::Ellipse { width, height } => {
            let on_rim = |step: u32| {
                let (sin, cos) = libm::sincos(TAU * f64::from(step) / f64::from(ELLIPSE_CORNERS));
                [f64::from(width) * (1.0 + cos) / 2.0, f64::from(height) * (1.0 + sin) / 2.0]
            };
            ((0..ELLIPSE_CORNERS).map(on_rim).collect(), MapOutline::Polygon)
        }
        ObjectShape::Rect { width, height } | ObjectShape::Capsule { width, height } => {
            // Old files give a tile object no size of its own.
            let unsized_picture = picture.filter(|_| width == 0.0 && height == 0.0);
            let size =
                unsized_picture.map_or([width.into(), height.into()], |(set, tile)| tile_size(set, tile));
            let pivot = picture.map_or([0.0; 2], |(tileset, _)| pivot_of(tileset));
            let unit = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
            let points = unit.map(|corner| [0, 1].map(|axis| (corner[axis] - pivot[axis]) * size[axis]));
            (points.into(), if object.rotation % 90.0 == 0.0 { as_box } else { MapOutline::Polygon })
        }
    };
    let (sin, cos) = libm::sincos(f64::from(object.rotation).to_radians());
    // To a 256th of a pixel, so that a quarter turn is exact.
    let snapped = |pixels: f64| (pixels * 256.0).round() / 256.0;
    let placed = |[x, y]: [f64; 2]| {
        [f64::from(object.x) + x * cos - y * sin, f64::from(object.y) + x * sin + y * cos].map(snapped)
    };
    Some((points.into_iter().map(placed).collect(), outline))
}
