//! The attributes and properties that Gloam uses, checked and written as the `tiled` crate expects them.

use quick_xml::escape::escape;

use super::element::Element;

/// No length or position is larger, so sums of them cannot overflow.
const MAX_NUMBER: f64 = 1e8;

/// The opening tag of an element, with `overrides` in place of its own attributes of those names.
/// `defaults` are for what older files lack.
pub fn open_tag(
    element: &Element,
    overrides: &[(&str, &str)],
    defaults: &[(&str, &str)],
) -> Result<String, String> {
    let mut tag = format!("<{}", element.tag);
    let mut written = Vec::new();
    let mut write = |name: &str, value: &str| {
        if !written.iter().any(|other| other == name) {
            tag += &format!(" {name}=\"{}\"", escape(value));
            written.push(name.to_owned());
        }
    };
    for (name, value) in overrides {
        write(name, value);
    }
    for (name, value) in &element.attributes {
        // Tiled 1.9 alone wrote an object's or a tile's `type` as `class`.
        let name = if name == "class" { "type" } else { name };
        if let Some(value) = checked(&element.tag, name, value)? {
            write(name, &value);
        }
    }
    for (name, value) in defaults {
        write(name, value);
    }
    Ok(tag + ">")
}

/// `None` for an attribute that is not used. One that only affects the picture is dropped if it is wrong.
fn checked(tag: &str, name: &str, value: &str) -> Result<Option<String>, String> {
    let kept_if = |is_valid: bool| Ok(is_valid.then(|| value.to_owned()));
    let number = match (tag, name) {
        (_, "name" | "type") => return kept_if(!value.is_empty()),
        (_, "tintcolor" | "trans" | "backgroundcolor") => {
            return kept_if(value.parse::<tiled::Color>().is_ok());
        }
        (_, "objectalignment") => return kept_if(value.parse::<tiled::ObjectAlignment>().is_ok()),
        (_, "tilerendersize") => return kept_if(value.parse::<tiled::TileRenderSize>().is_ok()),
        (_, "fillmode") => return kept_if(value.parse::<tiled::FillMode>().is_ok()),
        (_, "renderorder") => return kept_if(value.parse::<tiled::RenderOrder>().is_ok()),
        (_, "draworder") => return kept_if(value.parse::<tiled::DrawOrder>().is_ok()),
        (_, "visible" | "repeatx" | "repeaty" | "infinite") => u8::from(is_true(value)).into(),
        (_, "points") => return points(value).map(Some),
        (_, "gid" | "id" | "tileid" | "firstgid" | "duration") => whole(name, value, 0.0, u32::MAX.into())?,
        ("object", "x" | "y" | "width" | "height") => number(name, value)?,
        ("tileoffset" | "chunk" | "tile", "x" | "y") => whole(name, value, -MAX_NUMBER, MAX_NUMBER)?,
        ("map" | "layer" | "chunk" | "image" | "tile", "width" | "height")
        | (_, "tilewidth" | "tileheight" | "spacing" | "margin" | "columns") => {
            whole(name, value, 0.0, MAX_NUMBER)?
        }
        (_, "rotation" | "opacity" | "offsetx" | "offsety" | "parallaxx" | "parallaxy")
        | (_, "parallaxoriginx" | "parallaxoriginy") => number(name, value)?,
        _ => return Ok(None),
    };
    Ok(Some(number.to_string()))
}

pub fn is_true(value: &str) -> bool {
    value == "1" || value.eq_ignore_ascii_case("true")
}

/// A count or a size that the element must have.
pub fn size_of(element: &Element, name: &str) -> Result<usize, String> {
    let value = element.get(name).ok_or_else(|| format!("this {} has no `{name}`", element.tag))?;
    whole(name, value, 0.0, MAX_NUMBER).map(|size| size as usize)
}

fn number(name: &str, value: &str) -> Result<f64, String> {
    let number = value.trim().parse().ok().filter(|number: &f64| number.abs() <= MAX_NUMBER);
    number
        .ok_or_else(|| format!("`{name}` must be a number from -{MAX_NUMBER} to {MAX_NUMBER}, not `{value}`"))
}

fn whole(name: &str, value: &str, min: f64, max: f64) -> Result<f64, String> {
    let number = value.trim().parse().ok().filter(|it: &f64| it.fract() == 0.0 && (min..=max).contains(it));
    // Adding zero turns -0 into 0.
    let number = number.map(|number| number + 0.0);
    number.ok_or_else(|| format!("`{name}` must be a whole number from {min} to {max}, not `{value}`"))
}

fn points(value: &str) -> Result<String, String> {
    let point = |point: &str| {
        let (x, y) = point.split_once(',').unwrap_or((point, ""));
        Ok(format!("{},{}", number("points", x)?, number("points", y)?))
    };
    let points = value.split_whitespace().map(point).collect::<Result<Vec<_>, String>>()?;
    Ok(if points.is_empty() { "0,0".into() } else { points.join(" ") })
}

/// Each property as a flag, a number, a reference or a text. A class's members stand in its place.
pub fn write_properties(properties: &Element, text: &mut String) {
    for property in properties.all("property") {
        if let Some(members) = property.child("properties") {
            write_properties(members, text);
            continue;
        }
        let value = property.get("value").unwrap_or(&property.text);
        let (kind, value) = match property.get("type").unwrap_or_default() {
            "class" | "list" => continue,
            "bool" => ("bool", is_true(value).to_string()),
            "int" | "float" if value.parse().is_ok_and(f32::is_finite) => ("float", value.into()),
            "object" if value.parse::<u32>().is_ok() => ("object", value.into()),
            // Tiled writes a colour's alpha first.
            "color" if value.len() == 9 => ("string", format!("#{}", value.get(3..).unwrap_or_default())),
            _ => ("string", value.into()),
        };
        let (name, value) = (escape(property.get("name").unwrap_or_default()), escape(&value));
        *text += &format!("<property name=\"{name}\" type=\"{kind}\" value=\"{value}\"/>");
    }
}
