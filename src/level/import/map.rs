//! A map as any editor describes it. A reader fills this in, and gives no name a meaning.
//! Lengths are in pixels, and a `byte` is where in the map's file a message should point.

use std::rc::Rc;

use crate::diagnostic::{Problem, SourceFile};
use crate::level::RoomParamValue;

pub struct ImportedMap {
    pub source: SourceFile,
    /// The editor's default size of a cell.
    pub grid: Option<f64>,
    /// From the top layer down.
    pub layers: Vec<MapLayerDef>,
    pub object_types: Vec<MapObjectType>,
    /// At least one.
    pub levels: Vec<MapLevel>,
    /// The reader's own, each with its byte.
    pub warnings: Vec<(usize, String)>,
    /// Parses a level that is kept in a file of its own. One at a time, so that a huge map is refused early.
    pub parse_level_file: fn(&SourceFile) -> Result<Vec<MapLayer>, Problem>,
    /// For messages: what the editor calls a cell's value, and how to draw walls in it.
    pub value_noun: &'static str,
    pub wall_advice: &'static str,
}

pub struct NameWithFileOffset {
    pub text: Rc<str>,
    pub byte: usize,
}

/// What the layers of one name have in common, in every level.
pub struct MapLayerDef {
    pub name: NameWithFileOffset,
    pub kind: LayerKind,
    pub grid: Option<f64>,
    pub has_parallax: bool,
    pub values: Vec<MapCellValueDef>,
    pub groups: Vec<Rc<str>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LayerKind {
    /// Each cell holds a number that means something.
    Values,
    /// Pictures.
    Tiles,
    Other,
}

pub struct MapCellValueDef {
    pub number: i32,
    pub name: Option<NameWithFileOffset>,
    pub group: Option<Rc<str>>,
}

/// Its size and pivot are those of its objects that have none of their own.
pub struct MapObjectType {
    pub name: NameWithFileOffset,
    pub tags: Vec<String>,
    pub size: Option<[f64; 2]>,
    pub pivot: [f64; 2],
}

pub struct MapLevel {
    pub name: NameWithFileOffset,
    /// The number and name of its world. Only levels of one world and depth are joined.
    pub world: (usize, Rc<str>),
    pub depth: i64,
    pub position: LevelPosition,
    pub size: [f64; 2],
    pub layers: Vec<MapLayer>,
    /// The file that holds its layers instead, as a path from the map's folder.
    pub file: Option<NameWithFileOffset>,
}

pub enum LevelPosition {
    At([f64; 2]),
    NextInRow,
    NextInColumn,
}

/// One layer of one level. With no `grid` or `columns`, it has the room's.
pub struct MapLayer {
    pub name: String,
    pub grid: Option<f64>,
    pub columns: Option<u32>,
    pub offset: [f64; 2],
    /// The cells that hold a value: the index in reading order, and the value, from 1.
    pub cells: Vec<(u32, i32)>,
    /// The top left corner of each picture.
    pub tiles: Vec<[f64; 2]>,
    pub objects: Vec<MapObject>,
}

pub struct MapObject {
    pub type_name: String,
    pub id: Option<String>,
    /// Where its pivot is. A pivot runs from (0, 0) at the top left of its box to (1, 1).
    pub position: [f64; 2],
    pub pivot: Option<[f64; 2]>,
    pub size: Option<[f64; 2]>,
    pub properties: Vec<(String, RoomParamValue)>,
    /// The id of the first object that one of its properties refers to.
    pub refers_to: Option<String>,
}
