//! A Tiled file as a tree of elements that know where they are written. Both formats are read into it.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::diagnostic::{Problem, SourceFile};

pub const MAX_DEPTH: usize = 32;
const MAX_ELEMENTS: usize = 2_000_000;

/// Named as in Tiled's XML.
#[derive(Default)]
pub struct Element {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    pub byte: usize,
}

impl Element {
    pub fn new(tag: &str, byte: usize) -> Self {
        Self { tag: tag.into(), byte, ..Self::default() }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(other, _)| other == name).map(|(_, value)| &**value)
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.attributes.push((name.into(), value.to_string()));
    }

    pub fn all(&self, tag: &str) -> impl Iterator<Item = &Element> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Element> {
        self.children.iter().find(|child| child.tag == tag)
    }
}

/// Counts one more element, at that depth.
pub fn count_element(count: &mut usize, depth: usize) -> Result<(), String> {
    *count += 1;
    if *count > MAX_ELEMENTS {
        Err(format!("this file is over the limit of {MAX_ELEMENTS} elements"))
    } else if depth > MAX_DEPTH {
        Err(format!("this is nested past the limit of {MAX_DEPTH} deep"))
    } else {
        Ok(())
    }
}

pub fn parse_xml(source: &SourceFile) -> Result<Element, Problem> {
    let mut reader = Reader::from_str(&source.text);
    reader.expand_empty_elements(true);
    let (mut open, mut count) = (Vec::<Element>::new(), 0);
    loop {
        let byte = reader.buffer_position();
        let error = |cause: String| source.error(source.position_at(byte), cause);
        let malformed = |cause: quick_xml::Error| match cause {
            quick_xml::Error::UnexpectedEof(_) => error("this file is cut short".into()),
            cause => error(format!("this is not XML as Tiled writes it: {cause}")),
        };
        match (reader.read_event().map_err(malformed)?, open.last_mut()) {
            (Event::Start(start), parent) => {
                let element = element_of(&start, byte).map_err(malformed)?;
                // The oldest encoding of a layer has an element for each cell.
                if let Some(data) = parent.filter(|parent| ["data", "chunk"].contains(&&*parent.tag))
                    && element.tag == "tile"
                {
                    data.text.extend([element.get("gid").unwrap_or("0"), ","]);
                    reader.read_to_end(start.name()).map_err(malformed)?;
                    continue;
                }
                count_element(&mut count, open.len()).map_err(error)?;
                open.push(element);
            }
            (Event::Text(text), Some(parent)) => parent.text += &text.unescape().map_err(malformed)?,
            (Event::CData(text), Some(parent)) => parent.text += &String::from_utf8_lossy(&text),
            (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                (Some(element), Some(parent)) => parent.children.push(element),
                (root, _) => return Ok(root.unwrap_or_default()),
            },
            (Event::Eof, _) => return Err(error("this file is cut short".into())),
            _ => {}
        }
    }
}

fn element_of(start: &BytesStart, byte: usize) -> Result<Element, quick_xml::Error> {
    let mut element = Element::new(&String::from_utf8_lossy(start.local_name().as_ref()), byte);
    // The check for repeated attributes takes time with the square of their number.
    for attribute in start.attributes().with_checks(false) {
        let attribute = attribute?;
        element.set(&String::from_utf8_lossy(attribute.key.as_ref()), attribute.unescape_value()?);
    }
    Ok(element)
}
