//! The part of LDtk's JSON that describes art.

use glam::{UVec2, Vec2};
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ArtProjectJson {
    pub defs: ArtDefsJson,
    pub levels: Vec<ArtLevelJson>,
    pub worlds: Vec<ArtWorldJson>,
}

#[derive(Deserialize)]
pub struct ArtWorldJson {
    pub levels: Vec<ArtLevelJson>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ArtDefsJson {
    pub tilesets: Vec<ArtTilesetJson>,
    pub layers: Vec<ArtLayerDefJson>,
    pub entities: Vec<ArtEntityDefJson>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a tileset")]
pub struct ArtTilesetJson {
    pub uid: i64,
    pub rel_path: Option<String>,
    pub tile_grid_size: u32,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a layer's definition")]
pub struct ArtLayerDefJson {
    pub uid: i64,
    pub parallax_factor_x: f32,
    pub parallax_factor_y: f32,
    pub parallax_scaling: bool,
    pub tile_pivot_x: f32,
    pub tile_pivot_y: f32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an entity's definition")]
pub struct ArtEntityDefJson {
    pub uid: i64,
    pub tile_render_mode: Option<String>,
    pub tile_opacity: Option<f32>,
    pub nine_slice_borders: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub struct ArtLevelJson {
    pub px_wid: f32,
    pub px_hei: f32,
    #[serde(rename = "__bgColor")]
    pub colour: Option<String>,
    pub bg_rel_path: Option<String>,
    pub bg_pos: Option<String>,
    #[serde(rename = "__bgPos")]
    pub bg_place: Option<ArtBackgroundJson>,
    pub layer_instances: Option<Vec<ArtLayerJson>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "the place of a background")]
pub struct ArtBackgroundJson {
    pub top_left_px: Vec2,
    pub scale: Vec2,
    pub crop_rect: [f32; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer")]
pub struct ArtLayerJson {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__gridSize")]
    pub grid_size: Option<f32>,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f32>,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: Option<f32>,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: Option<f32>,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub layer_def_uid: Option<i64>,
    pub visible: Option<bool>,
    pub auto_layer_tiles: Option<Vec<ArtTileJson>>,
    pub grid_tiles: Option<Vec<ArtTileJson>>,
    pub entity_instances: Option<Vec<ArtEntityJson>>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a tile")]
pub struct ArtTileJson {
    pub px: Vec2,
    pub src: UVec2,
    /// Bit 0 mirrors it along x, and bit 1 along y.
    pub f: u8,
    /// Its opacity.
    pub a: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity")]
pub struct ArtEntityJson {
    pub iid: Option<String>,
    pub def_uid: Option<i64>,
    pub px: Vec2,
    #[serde(rename = "__pivot")]
    pub pivot: Option<Vec2>,
    pub width: Option<f32>,
    pub height: Option<f32>,
    #[serde(rename = "__tile")]
    pub tile: Option<ArtTileRectJson>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a part of a tileset")]
pub struct ArtTileRectJson {
    pub tileset_uid: Option<i64>,
    pub x: u32,
    pub y: u32,
    pub w: u32,
    pub h: u32,
}
