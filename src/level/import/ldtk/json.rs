//! The part of LDtk's JSON that matters here, from format 0.6 on. What older formats lack is optional,
//! and so is what exporters write as `null`.

use std::fmt;
use std::rc::Rc;

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::diagnostic::{Problem, SourceFile};
use crate::level::RoomParamValue;
use crate::level::import::json::{LocatedJsonString, json_error};

/// The newest format whose schema this was written from.
const NEWEST_VERSION: (u32, u32) = (1, 5);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an LDtk project")]
pub struct LdtkProject<'a> {
    #[serde(borrow)]
    pub json_version: Option<LocatedJsonString<'a>>,
    pub default_grid_size: Option<f64>,
    pub world_layout: Option<String>,
    #[serde(borrow, default)]
    pub defs: LdtkDefs<'a>,
    #[serde(borrow, default)]
    pub levels: Vec<LdtkLevel<'a>>,
    #[serde(borrow, default)]
    pub worlds: Vec<LdtkWorld<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a world")]
pub struct LdtkWorld<'a> {
    pub identifier: String,
    pub world_layout: Option<String>,
    #[serde(borrow)]
    pub levels: Vec<LdtkLevel<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "the project's definitions")]
pub struct LdtkDefs<'a> {
    #[serde(borrow)]
    pub layers: Vec<LdtkLayerDef<'a>>,
    pub entities: Vec<LdtkEntityDef<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer's definition")]
pub struct LdtkLayerDef<'a> {
    #[serde(borrow)]
    pub identifier: LocatedJsonString<'a>,
    #[serde(rename = "__type")]
    pub kind: Option<String>,
    #[serde(rename = "type")]
    pub editor_kind: Option<String>,
    pub grid_size: Option<f64>,
    pub parallax_factor_x: Option<f64>,
    pub parallax_factor_y: Option<f64>,
    #[serde(borrow, default)]
    pub int_grid_values: Vec<LdtkValueDef<'a>>,
    pub int_grid_values_groups: Option<Vec<LdtkValueGroup>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an IntGrid value")]
pub struct LdtkValueDef<'a> {
    /// Before format 0.8, the position in the list counted from 1.
    pub value: Option<i32>,
    #[serde(borrow)]
    pub identifier: Option<LocatedJsonString<'a>>,
    pub group_uid: Option<i64>,
}

#[derive(Deserialize)]
#[serde(expecting = "a group of IntGrid values")]
pub struct LdtkValueGroup {
    pub uid: i64,
    pub identifier: Option<Rc<str>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity's definition")]
pub struct LdtkEntityDef<'a> {
    #[serde(borrow)]
    pub identifier: LocatedJsonString<'a>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub pivot_x: Option<f64>,
    pub pivot_y: Option<f64>,
    pub tags: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub struct LdtkLevel<'a> {
    #[serde(borrow)]
    pub identifier: LocatedJsonString<'a>,
    pub world_x: Option<f64>,
    pub world_y: Option<f64>,
    pub world_depth: Option<i64>,
    pub px_wid: f64,
    pub px_hei: f64,
    pub external_rel_path: Option<LocatedJsonString<'a>>,
    pub layer_instances: Option<Vec<LdtkLayer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer")]
pub struct LdtkLayer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__cWid")]
    pub columns: Option<u32>,
    #[serde(rename = "__gridSize")]
    pub grid_size: Option<f64>,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: Option<f64>,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: Option<f64>,
    pub int_grid_csv: Option<Vec<i32>>,
    /// Before format 0.8.
    pub int_grid: Option<Vec<LdtkOldCell>>,
    pub grid_tiles: Option<Vec<LdtkTile>>,
    pub entity_instances: Option<Vec<LdtkEntity>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an IntGrid cell")]
pub struct LdtkOldCell {
    pub coord_id: u32,
    /// Counted from 0.
    pub v: i32,
}

#[derive(Deserialize)]
#[serde(expecting = "a tile")]
pub struct LdtkTile {
    pub px: [f64; 2],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity")]
pub struct LdtkEntity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    pub iid: Option<String>,
    pub px: [f64; 2],
    #[serde(rename = "__pivot")]
    pub pivot: Option<[f64; 2]>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub field_instances: Option<Vec<LdtkField>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a field")]
pub struct LdtkField {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__value", default)]
    pub value: LdtkFieldValue,
}

#[derive(Default)]
pub enum LdtkFieldValue {
    Plain(RoomParamValue),
    /// Another entity's `iid`.
    Reference(String),
    #[default]
    Other,
}

impl<'a> Deserialize<'a> for LdtkFieldValue {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(LdtkFieldVisitor)
    }
}

/// Keeps nothing of a list or an object but a reference, however large they are.
struct LdtkFieldVisitor;

impl<'a> Visitor<'a> for LdtkFieldVisitor {
    type Value = LdtkFieldValue;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a field's value")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(LdtkFieldValue::Other)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Self::Value, E> {
        Ok(LdtkFieldValue::Plain(RoomParamValue::Flag(flag)))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
        Ok(LdtkFieldValue::Plain(RoomParamValue::Number(number as f64)))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
        Ok(LdtkFieldValue::Plain(RoomParamValue::Number(number as f64)))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Self::Value, E> {
        Ok(LdtkFieldValue::Plain(RoomParamValue::Number(number)))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(LdtkFieldValue::Plain(RoomParamValue::Text(text.into())))
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut items: S) -> Result<Self::Value, S::Error> {
        let first = items.next_element()?.filter(|first| matches!(first, LdtkFieldValue::Reference(_)));
        while items.next_element::<IgnoredAny>()?.is_some() {}
        Ok(first.unwrap_or_default())
    }

    fn visit_map<M: MapAccess<'a>>(self, mut entries: M) -> Result<Self::Value, M::Error> {
        let mut found = LdtkFieldValue::Other;
        while let Some((key, value)) = entries.next_entry::<LocatedJsonString, LdtkFieldValue>()? {
            if let ("entityIid", LdtkFieldValue::Plain(RoomParamValue::Text(iid))) = (&*key.0, value) {
                found = LdtkFieldValue::Reference(iid);
            }
        }
        Ok(found)
    }
}

pub fn parse<'a, T: Deserialize<'a>>(source: &'a SourceFile) -> Result<T, Problem> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct LdtkVersion {
        json_version: String,
    }

    serde_json::from_str(&source.text).map_err(|error| {
        let mut problem = json_error(source, &error, "LDtk");
        if let Ok(LdtkVersion { json_version }) = serde_json::from_str(&source.text)
            && let Some(note) = too_new(&json_version)
        {
            problem.message += &format!("; {note}");
        }
        problem
    })
}

/// What to say of a format that is later than any that this reader knows.
pub fn too_new(version: &str) -> Option<String> {
    let mut parts = version.split('.').map(str::parse::<u32>);
    let written = (parts.next()?.ok()?, parts.next().and_then(Result::ok).unwrap_or(0));
    let (major, minor) = NEWEST_VERSION;
    let known = format!("Gloam knows up to {major}.{minor}");
    (written > NEWEST_VERSION)
        .then(|| format!("this project is format version {version}, from a newer LDtk; {known}"))
}
