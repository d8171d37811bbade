//! The part of LDtk's JSON that matters here, from format 0.6 on. What older formats lack is optional.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::diagnostic::{Problem, SourceFile, TextPosition};
use crate::level::ParamValue;

/// The newest format whose schema this was written from.
const NEWEST: (u32, u32) = (1, 5);

/// A text that knows where in its file it stands, unless it is written with escapes.
#[derive(Deserialize)]
pub struct Name<'a>(#[serde(borrow)] pub Cow<'a, str>);

impl Name<'_> {
    pub fn byte_in(&self, source: &SourceFile) -> usize {
        match self.0 {
            Cow::Borrowed(text) => source.byte_of(text),
            Cow::Owned(_) => 0,
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an LDtk project")]
pub struct Project<'a> {
    #[serde(borrow)]
    pub json_version: Option<Name<'a>>,
    pub default_grid_size: Option<f64>,
    pub world_layout: Option<String>,
    #[serde(borrow, default)]
    pub defs: Definitions<'a>,
    #[serde(borrow, default)]
    pub levels: Vec<Level<'a>>,
    #[serde(borrow, default)]
    pub worlds: Vec<World<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a world")]
pub struct World<'a> {
    pub identifier: String,
    pub world_layout: Option<String>,
    #[serde(borrow)]
    pub levels: Vec<Level<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "the project's definitions")]
pub struct Definitions<'a> {
    #[serde(borrow)]
    pub layers: Vec<LayerDefinition<'a>>,
    #[serde(borrow)]
    pub entities: Vec<EntityDefinition<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer's definition")]
pub struct LayerDefinition<'a> {
    #[serde(borrow)]
    pub identifier: Name<'a>,
    #[serde(rename = "__type")]
    pub sort: Option<String>,
    #[serde(rename = "type")]
    pub editors_sort: Option<String>,
    pub grid_size: Option<f64>,
    #[serde(default, deserialize_with = "or_default")]
    pub parallax_factor_x: f64,
    #[serde(default, deserialize_with = "or_default")]
    pub parallax_factor_y: f64,
    #[serde(borrow, default)]
    pub int_grid_values: Vec<ValueDefinition<'a>>,
    #[serde(default, deserialize_with = "or_default")]
    pub int_grid_values_groups: Vec<Group>,
}

impl LayerDefinition<'_> {
    pub fn sort(&self) -> &str {
        self.sort.as_deref().or(self.editors_sort.as_deref()).unwrap_or("IntGrid")
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an IntGrid value")]
pub struct ValueDefinition<'a> {
    /// Before format 0.8, the position in the list counted from 1.
    pub value: Option<i32>,
    #[serde(borrow)]
    pub identifier: Option<Name<'a>>,
    pub group_uid: Option<i64>,
}

#[derive(Deserialize)]
#[serde(expecting = "a group of IntGrid values")]
pub struct Group {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity's definition")]
pub struct EntityDefinition<'a> {
    #[serde(borrow)]
    pub identifier: Name<'a>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    #[serde(default, deserialize_with = "or_default")]
    pub pivot_x: f64,
    #[serde(default, deserialize_with = "or_default")]
    pub pivot_y: f64,
    #[serde(default, deserialize_with = "or_default")]
    pub tags: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub struct Level<'a> {
    #[serde(borrow)]
    pub identifier: Name<'a>,
    pub world_x: Option<f64>,
    pub world_y: Option<f64>,
    #[serde(default, deserialize_with = "or_default")]
    pub world_depth: i64,
    pub px_wid: f64,
    pub px_hei: f64,
    #[serde(borrow)]
    pub external_rel_path: Option<Name<'a>>,
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__cWid")]
    pub columns: Option<u32>,
    #[serde(rename = "__gridSize")]
    pub grid_size: Option<f64>,
    #[serde(rename = "__pxTotalOffsetX", default, deserialize_with = "or_default")]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default, deserialize_with = "or_default")]
    pub offset_y: f64,
    #[serde(default, deserialize_with = "or_default")]
    pub int_grid_csv: Vec<i32>,
    /// Before format 0.8.
    pub int_grid: Option<Vec<OldCell>>,
    #[serde(default, deserialize_with = "or_default")]
    pub grid_tiles: Vec<PlacedTile>,
    #[serde(default, deserialize_with = "or_default")]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an IntGrid cell")]
pub struct OldCell {
    pub coord_id: u32,
    /// Counted from 0.
    pub v: i32,
}

#[derive(Deserialize)]
#[serde(expecting = "a tile")]
pub struct PlacedTile {
    pub px: [f64; 2],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    pub iid: Option<String>,
    pub px: [f64; 2],
    #[serde(rename = "__pivot")]
    pub pivot: Option<[f64; 2]>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    #[serde(default, deserialize_with = "or_default")]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
#[serde(expecting = "a field")]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__value", default)]
    pub value: FieldValue,
}

#[derive(Default)]
pub enum FieldValue {
    Plain(ParamValue),
    /// Another entity's `iid`.
    Reference(String),
    #[default]
    Other,
}

impl<'a> Deserialize<'a> for FieldValue {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(FieldVisitor)
    }
}

/// Keeps nothing of a list or an object but a reference, however large they are.
struct FieldVisitor;

impl<'a> Visitor<'a> for FieldVisitor {
    type Value = FieldValue;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a field's value")
    }

    fn visit_unit<E>(self) -> Result<FieldValue, E> {
        Ok(FieldValue::Other)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<FieldValue, E> {
        Ok(FieldValue::Plain(ParamValue::Flag(flag)))
    }

    fn visit_i64<E>(self, number: i64) -> Result<FieldValue, E> {
        Ok(FieldValue::Plain(ParamValue::Number(number as f64)))
    }

    fn visit_u64<E>(self, number: u64) -> Result<FieldValue, E> {
        Ok(FieldValue::Plain(ParamValue::Number(number as f64)))
    }

    fn visit_f64<E>(self, number: f64) -> Result<FieldValue, E> {
        Ok(FieldValue::Plain(ParamValue::Number(number)))
    }

    fn visit_str<E>(self, text: &str) -> Result<FieldValue, E> {
        Ok(FieldValue::Plain(ParamValue::Text(text.into())))
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut items: S) -> Result<FieldValue, S::Error> {
        let first = items.next_element()?.filter(|first| matches!(first, FieldValue::Reference(_)));
        while items.next_element::<IgnoredAny>()?.is_some() {}
        Ok(first.unwrap_or_default())
    }

    fn visit_map<M: MapAccess<'a>>(self, mut entries: M) -> Result<FieldValue, M::Error> {
        let mut found = FieldValue::Other;
        while let Some((key, value)) = entries.next_entry::<Name, FieldValue>()? {
            if let ("entityIid", FieldValue::Plain(ParamValue::Text(iid))) = (&*key.0, value) {
                found = FieldValue::Reference(iid);
            }
        }
        Ok(found)
    }
}

/// Exporters write `null` for what they do not have.
fn or_default<'a, D: Deserializer<'a>, T: Deserialize<'a> + Default>(deserializer: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}

pub fn parse<'a, T: Deserialize<'a>>(source: &'a SourceFile) -> Result<T, Problem> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Versioned {
        json_version: String,
    }

    serde_json::from_str(&source.text).map_err(|error| {
        // serde_json counts columns in bytes.
        let line = source.line(error.line() as u32).unwrap_or_default();
        let column = line.char_indices().take_while(|&(byte, _)| byte < error.column()).count();
        let text = error.to_string();
        let mut cause = match text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause) {
            _ if source.text.trim().is_empty() => "this file is empty".to_owned(),
            _ if error.is_eof() => "this file is cut short".to_owned(),
            cause => format!("this is not as LDtk writes it: {cause}"),
        };
        let version = serde_json::from_str(&source.text).ok().map(|file: Versioned| file.json_version);
        cause.extend(version.as_deref().and_then(too_new).map(|note| format!("; {note}")));
        source.syntax_error(TextPosition::new(error.line(), column), cause)
    })
}

/// What to say of a format that is later than any that this reader knows.
pub fn too_new(version: &str) -> Option<String> {
    let mut parts = version.split('.').map(str::parse::<u32>);
    let ((major, minor), written) =
        (NEWEST, (parts.next()?.ok()?, parts.next().and_then(Result::ok).unwrap_or(0)));
    (written > NEWEST).then(|| {
        format!(
            "this project is format version {version}, from a newer LDtk; Gloam knows up to {major}.{minor}"
        )
    })
}
