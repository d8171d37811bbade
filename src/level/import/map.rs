//! A map as any editor describes it. A reader fills this in, and gives no name a meaning.
//! Lengths are in pixels, and a `byte` is where in the map's file a message should point.

use std::rc::Rc;

use super::names;
use crate::diagnostic::{Problem, SourceFile};
use crate::level::{ReadLevelArtFn, RoomParamValue};

/// The fields whose text says what an object or a tile is.
pub const KIND_FIELDS: [&str; 8] =
    ["kind", "type", "personality", "class", "archetype", "species", "enemytype", "enemy_type"];

#[derive(Clone, Copy, PartialEq)]
pub enum MapEditor {
    Ldtk,
    Tiled,
}

/// What messages call things.
impl MapEditor {
    pub fn file_noun(self) -> &'static str {
        if self == Self::Ldtk { "project" } else { "map" }
    }

    pub fn value_noun(self) -> &'static str {
        if self == Self::Ldtk { "IntGrid value" } else { "layer or tile" }
    }

    pub fn object_noun(self) -> &'static str {
        if self == Self::Ldtk { "entity" } else { "object" }
    }
}

pub struct ImportedMap {
    pub source: SourceFile,
    pub editor: MapEditor,
    /// The editor's default size of a cell.
    pub grid: Option<f64>,
    /// In LDtk, from the top layer down.
    pub layers: Vec<MapLayerDef>,
    pub object_types: Vec<MapObjectType>,
    /// What the values in layers of marked tiles stand for, from 1.
    pub tiles: Vec<MapTileDef>,
    /// At least one.
    pub levels: Vec<MapLevel>,
    /// The reader's own, each with its byte.
    pub warnings: Vec<(usize, String)>,
    /// Parses a level that is kept in a file of its own. One at a time, so that a huge map is refused early.
    pub parse_level_file: fn(&SourceFile) -> Result<Vec<MapLayer>, Problem>,
}

impl ImportedMap {
    pub fn tile(&self, value: i32) -> &MapTileDef {
        &self.tiles[value as usize - 1]
    }
}

/// A class and flags, such as `collides`.
#[derive(Default, PartialEq)]
pub struct MapMarks {
    pub present: Vec<Rc<str>>,
    /// The flags that are set to false.
    pub denied: Vec<Rc<str>>,
}

pub struct MapTileDef {
    /// Its tileset's name, a dot and its id.
    pub name: Rc<str>,
    pub marks: MapMarks,
    /// The name of its image, if it has one of its own.
    pub image: Option<Rc<str>>,
    pub tileset: Rc<str>,
    /// Polygons, in a cell whose side is 1.
    pub collision: Vec<Vec<[f64; 2]>>,
}

impl MapTileDef {
    /// All that a mapping may call it.
    pub fn names(&self) -> impl Iterator<Item = &Rc<str>> {
        [&self.name].into_iter().chain(&self.marks.present).chain(&self.image).chain([&self.tileset])
    }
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
    /// Those of its values.
    pub groups: Vec<Rc<str>>,
    pub context: MapLayerContext,
}

/// What Tiled says of a layer besides its name.
#[derive(Default, PartialEq)]
pub struct MapLayerContext {
    /// If the definition's name had to be made different from another layer's.
    pub shared_name: Option<Rc<str>>,
    /// The groups of layers that it is in, from the nearest out.
    pub parents: Vec<Rc<str>>,
    pub marks: MapMarks,
    pub is_hidden: bool,
}

impl MapLayerDef {
    /// As the editor shows it.
    pub fn own_name(&self) -> &str {
        self.context.shared_name.as_ref().unwrap_or(&self.name.text)
    }

    /// All that a mapping may call it.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let others = self.context.marks.present.iter().chain(&self.context.parents);
        [&*self.name.text, self.own_name()].into_iter().chain(others.map(|name| &**name))
    }

    pub fn is_background(&self) -> bool {
        self.has_parallax || self.lineage().any(names::is_scenery)
    }

    /// The background, the foreground, or details between them.
    pub fn is_for_looks(&self) -> bool {
        self.is_background()
            || self.lineage().any(|name| names::is_decoration(name) || names::is_foreground(name))
    }

    fn lineage(&self) -> impl Iterator<Item = &str> {
        [self.own_name()].into_iter().chain(self.context.parents.iter().map(|name| &**name))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum LayerKind {
    /// Each cell holds a number that means something.
    Values,
    /// Pictures.
    Tiles,
    /// Pictures, whose tileset may say what each is. A cell's value is the number of its tile.
    MarkedTiles,
    Objects,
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
    pub art: ReadLevelArtFn,
}

pub enum LevelPosition {
    At([f64; 2]),
    NextInRow,
    NextInColumn,
}

/// One layer of one level. With no `grid` or `columns`, it has the room's.
#[derive(Default)]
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

impl MapLayer {
    /// For each of `cells`, whether the one over it is empty.
    pub fn tops(&self) -> impl Iterator<Item = bool> {
        let columns = self.columns.unwrap_or(0);
        let mut above = self.cells.iter().map(|&(index, _)| index).peekable();
        self.cells.iter().map(move |&(index, _)| {
            let Some(wanted) = index.checked_sub(columns) else { return true };
            while above.next_if(|&other| other < wanted).is_some() {}
            above.peek() != Some(&wanted)
        })
    }
}

/// Points are where they are in the layer.
#[derive(Default)]
pub enum MapOutline {
    #[default]
    Box,
    Polygon(Vec<[f64; 2]>),
    Line(Vec<[f64; 2]>),
}

#[derive(Default)]
pub struct MapObject {
    pub type_name: String,
    /// Or else `type_name` is its layer's.
    pub is_named: bool,
    /// Such as its own name, if `type_name` is its class.
    pub aliases: Vec<String>,
    /// The names of its properties that may say what it is, such as `collides`.
    pub flags: Vec<String>,
    /// If its type has no definition to point to.
    pub byte: Option<usize>,
    pub outline: MapOutline,
    pub is_picture: bool,
    pub is_mirrored: bool,
    pub id: Option<String>,
    /// Where its pivot is. A pivot runs from (0, 0) at the top left of its box to (1, 1).
    pub position: [f64; 2],
    pub pivot: Option<[f64; 2]>,
    pub size: Option<[f64; 2]>,
    pub properties: Vec<(String, RoomParamValue)>,
    /// The id of the first object that one of its properties refers to.
    pub refers_to: Option<String>,
}

impl MapObject {
    /// Its box is then most likely the track that it moves along.
    pub fn has_speed(&self) -> bool {
        let mut fields = self.properties.iter();
        fields.any(|(name, value)| {
            name.to_lowercase().contains("speed") && *value != RoomParamValue::Number(0.0)
        })
    }
}
