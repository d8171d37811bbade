//! Tiled's JSON, of any version, as the elements that its XML would have.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::element::{Element, count_element};
use crate::diagnostic::{Problem, SourceFile};
use crate::level::import::json::json_error;

const FILE_TYPES: [&str; 3] = ["map", "tileset", "template"];

type JsonObject<'a> = BTreeMap<String, &'a RawValue>;

/// JSON need not say what a file is, so `tag` does. If it says otherwise, the element has no tag.
pub fn parse_json(source: &SourceFile, tag: &str) -> Result<Element, Problem> {
    let root = serde_json::from_str(&source.text).map_err(|error| json_error(source, &error, "Tiled"))?;
    JsonReader { source, count: 0 }.element(tag, root, 0)
}

struct JsonReader<'a> {
    source: &'a SourceFile,
    count: usize,
}

impl<'a> JsonReader<'a> {
    fn element(&mut self, tag: &str, json: &'a RawValue, depth: usize) -> Result<Element, Problem> {
        let mut element = self.empty(tag, json, depth)?;
        let mut fields: JsonObject = self.parse(json, "an object")?;
        fields.retain(|_, value| value.get() != "null");
        let text = |name: &str| fields.get(name).and_then(|value| scalar(value));
        if tag == "layer" {
            element.tag = text("type").filter(|kind| kind != "tilelayer").unwrap_or(element.tag);
        }
        let is_layer = ["layer", "objectgroup"].contains(&tag);
        let mut data = Element::new("data", element.byte);
        for (name, &value) in &fields {
            let (byte, children) = (self.source.byte_of(value.get()), &mut element.children);
            match &**name {
                "type" if is_layer => {}
                "type" if FILE_TYPES.contains(&tag) => {
                    if text(name).is_some_and(|other| other != tag && FILE_TYPES.contains(&&*other)) {
                        return Ok(Element::default());
                    }
                }
                "layers" | "tilesets" | "objects" => {
                    children.extend(self.list(&name[..name.len() - 1], value, depth)?)
                }
                "tileset" | "object" | "objectgroup" | "tileoffset" => {
                    children.push(self.element(name, value, depth + 1)?)
                }
                "tiles" => {
                    children.extend(self.tiles(value, fields.get("tileproperties").copied(), depth)?)
                }
                "tileproperties" if !fields.contains_key("tiles") => {
                    children.extend(self.tiles_by_id(JsonObject::new(), Some(value), depth)?)
                }
                "properties" => children.push(self.properties(value, depth + 1)?),
                "animation" => {
                    let frames = self.list("frame", value, depth)?;
                    children.push(Element { children: frames, ..Element::new(name, byte) });
                }
                "polygon" | "polyline" => {
                    let points: Vec<JsonPoint> = self.parse(value, "a list of points")?;
                    let points: Vec<_> =
                        points.iter().map(|point| format!("{},{}", point.x, point.y)).collect();
                    let attributes = vec![("points".into(), points.join(" "))];
                    children.push(Element { attributes, ..Element::new(name, byte) });
                }
                "ellipse" | "capsule" | "point" | "text" if value.get() != "false" => {
                    children.push(Element::new(name, byte))
                }
                "image" => {
                    let names = ["source", "width", "height", "trans"].into_iter();
                    let values = ["image", "imagewidth", "imageheight", "transparentcolor"].map(text);
                    let attributes =
                        names.zip(values).filter_map(|(name, value)| Some((name.into(), value?)));
                    children.push(Element { attributes: attributes.collect(), ..Element::new(name, byte) });
                }
                "chunks" => data.children = self.list("chunk", value, depth)?,
                "encoding" | "compression" => data.set(name, text(name).unwrap_or_default()),
                "data" => {
                    data.byte = byte;
                    data.text = scalar(value).unwrap_or_else(|| value.get().trim_matches(['[', ']']).into());
                }
                _ => element.attributes.extend(scalar(value).map(|value| (name.clone(), value))),
            }
        }
        match &*element.tag {
            "layer" => element.children.push(data),
            "chunk" => element.text = data.text,
            _ => {}
        }
        Ok(element)
    }

    fn list(&mut self, tag: &str, json: &'a RawValue, depth: usize) -> Result<Vec<Element>, Problem> {
        let items: Vec<&RawValue> = self.parse(json, "a list")?;
        items.into_iter().map(|item| self.element(tag, item, depth + 1)).collect()
    }

    fn tiles(
        &mut self,
        json: &'a RawValue,
        properties: Option<&'a RawValue>,
        depth: usize,
    ) -> Result<Vec<Element>, Problem> {
        if json.get().starts_with('[') {
            return self.list("tile", json, depth);
        }
        self.tiles_by_id(self.parse(json, "a list")?, properties, depth)
    }

    /// Before Tiled 1.2, tiles and their properties were two objects, with ids for keys.
    fn tiles_by_id(
        &mut self,
        tiles: JsonObject<'a>,
        properties: Option<&'a RawValue>,
        depth: usize,
    ) -> Result<Vec<Element>, Problem> {
        let mut by_id = BTreeMap::new();
        for (id, json) in tiles {
            by_id.insert(id, self.element("tile", json, depth + 1)?);
        }
        let properties: Option<JsonObject> =
            properties.map(|json| self.parse(json, "an object")).transpose()?;
        for (id, json) in properties.unwrap_or_default() {
            let properties = self.properties(json, depth + 2)?;
            by_id
                .entry(id)
                .or_insert_with(|| Element::new("tile", properties.byte))
                .children
                .push(properties);
        }
        for (id, tile) in &mut by_id {
            tile.set("id", id);
        }
        Ok(by_id.into_values().collect())
    }

    /// A list of properties, or an object of them, as a class's members and files before Tiled 1.2 have.
    fn properties(&mut self, json: &'a RawValue, depth: usize) -> Result<Element, Problem> {
        let properties: Vec<JsonProperty> = if json.get().starts_with('{') {
            let by_name: JsonObject = self.parse(json, "an object")?;
            by_name
                .into_iter()
                .map(|(name, value)| JsonProperty { name, kind: None, value: Some(value) })
                .collect()
        } else {
            self.parse(json, "a list of properties")?
        };
        let mut list = self.empty("properties", json, depth)?;
        for JsonProperty { name, kind, value } in properties {
            let Some(value) = value else { continue };
            let mut property = self.empty("property", value, depth + 1)?;
            let kind = match value.get().chars().next() {
                Some('{') => {
                    property.children.push(self.properties(value, depth + 2)?);
                    "class"
                }
                Some('t' | 'f') => "bool",
                Some('"') => kind.as_deref().unwrap_or("string"),
                Some('[' | 'n') => continue,
                _ => kind.as_deref().filter(|&kind| kind == "object").unwrap_or("float"),
            };
            property.set("name", name);
            property.set("type", kind);
            property.set("value", scalar(value).unwrap_or_default());
            list.children.push(property);
        }
        Ok(list)
    }

    fn empty(&mut self, tag: &str, json: &RawValue, depth: usize) -> Result<Element, Problem> {
        count_element(&mut self.count, depth).map_err(|cause| self.error(json, cause))?;
        Ok(Element::new(tag, self.source.byte_of(json.get())))
    }

    fn parse<T: Deserialize<'a>>(&self, json: &'a RawValue, expected: &str) -> Result<T, Problem> {
        let error = |_| self.error(json, format!("this is not as Tiled writes it: expected {expected}"));
        serde_json::from_str(json.get()).map_err(error)
    }

    fn error(&self, json: &RawValue, cause: String) -> Problem {
        self.source.error(self.source.position_of(json.get()), cause)
    }
}

#[derive(Deserialize)]
struct JsonPoint {
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
struct JsonProperty<'a> {
    name: String,
    #[serde(rename = "type")]
    kind: Option<String>,
    #[serde(borrow)]
    value: Option<&'a RawValue>,
}

/// A text, a number or a flag, as an attribute's value.
fn scalar(json: &RawValue) -> Option<String> {
    match json.get().chars().next()? {
        '"' => serde_json::from_str(json.get()).ok(),
        '[' | '{' => None,
        _ => Some(json.get().into()),
    }
}
