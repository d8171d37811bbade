//! A mapping file: what the names in a project mean. It is a stored format.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::names::normalize_name;
use crate::diagnostic::{self, Problem, RawRon, RonMapEntries, RonReader, SourceFile, TextPosition};
use crate::level::{LegendItem, Patch, Tile, legend};

const FORMAT_VERSION: u32 = 1;
const BUILT_IN: &str = include_str!("../../../assets/ldtk.ron");
const FIELDS: [&str; 8] = ["version", "grid", "theme", "art", "fill_gaps", "pits", "values", "entities"];
const MAX_GRID: u32 = 4096;
const ROLES: [(&str, ImportMappingRole); 11] = [
    ("Solid", ImportMappingRole::Tile(Tile::Solid)),
    ("Platform", ImportMappingRole::Tile(Tile::Platform)),
    ("Ladder", ImportMappingRole::Tile(Tile::Ladder)),
    ("Spikes", ImportMappingRole::Tile(Tile::Spikes)),
    ("SlopeUp", ImportMappingRole::Tile(Tile::SlopeUp)),
    ("SlopeDown", ImportMappingRole::Tile(Tile::SlopeDown)),
    ("Slope", ImportMappingRole::Slope),
    ("Player", ImportMappingRole::Player),
    ("Ember", ImportMappingRole::Ember),
    ("Portal", ImportMappingRole::Portal),
    ("Ignore", ImportMappingRole::Ignore),
];

#[derive(Clone, PartialEq)]
pub enum ImportMappingRole {
    Tile(Tile),
    /// It rises toward whichever side has a wall.
    Slope,
    Player,
    Ember,
    /// It leads to the object that one of its fields refers to, or else to another level.
    Portal,
    Ignore,
    /// Anything that a room's legend can say.
    Legend(LegendItem),
}

impl ImportMappingRole {
    /// It becomes tiles, or nothing.
    pub fn is_terrain(&self) -> bool {
        matches!(self, Self::Tile(_) | Self::Slope | Self::Ignore)
    }

    pub fn is_creature(&self) -> bool {
        matches!(self, Self::Legend(LegendItem::Creature(_) | LegendItem::Spawn { .. }))
    }

    /// One word of an entity's name, or a tag, is not enough to make it this.
    pub fn needs_whole_name(&self) -> bool {
        matches!(self, Self::Player | Self::Tile(Tile::Solid))
    }
}

#[derive(Clone)]
pub struct ImportMappingRule {
    pub role: ImportMappingRole,
    /// From the game's defaults, and not from the project's own mapping file.
    pub is_default: bool,
    /// A default that the game has not changed or added.
    pub is_built_in: bool,
    pub source: SourceFile,
    pub spot: TextPosition,
}

impl ImportMappingRule {
    pub fn is(&self, tile: Tile) -> bool {
        matches!(self.role, ImportMappingRole::Tile(own) if own == tile)
    }

    /// A patch or a light that only the defaults speak for. Any other reading of its name comes first.
    pub fn is_last_resort(&self) -> bool {
        let ImportMappingRole::Legend(item) = &self.role else { return false };
        self.is_default && (Patch::of(item).is_some() || matches!(item, LegendItem::Light { .. }))
    }
}

/// By [normalized](normalize_name) name: the name as written, and its rule.
pub type ImportMappingTable = BTreeMap<String, (String, Rc<ImportMappingRule>)>;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum MappingTableKind {
    #[default]
    Values,
    Entities,
}

impl MappingTableKind {
    pub fn field(self) -> &'static str {
        if self == Self::Values { "values" } else { "entities" }
    }
}

#[derive(Default)]
pub struct ImportMappingFile {
    /// Pixels to a tile.
    pub grid: Option<u32>,
    pub theme: Option<String>,
    /// Whether the map's own art is drawn, and whether Gloam draws the terrain that it does not show.
    pub art: Option<bool>,
    pub fill_gaps: Option<bool>,
    /// Whether a fall through the bottom of a level hurts.
    pub pits: Option<bool>,
    pub values: ImportMappingTable,
    pub entities: ImportMappingTable,
}

impl ImportMappingFile {
    /// A game's defaults, and the built-in ones for each name that they lack: a game's file may be an old one.
    pub fn read_defaults(source: Option<&SourceFile>) -> Result<Self, Problem> {
        let mut mapping = Self::read(source, true)?;
        let built_in = Self::read(Some(&SourceFile::new("the built-in ldtk.ron", BUILT_IN)), true)?;
        for (table, more) in
            [(&mut mapping.values, built_in.values), (&mut mapping.entities, built_in.entities)]
        {
            for (key, (name, rule)) in more {
                if table.get(&key).is_none_or(|(_, own)| own.role == rule.role) {
                    table.insert(
                        key,
                        (name, Rc::new(ImportMappingRule { is_built_in: true, ..(*rule).clone() })),
                    );
                }
            }
        }
        Ok(mapping)
    }

    pub fn table(&self, kind: MappingTableKind) -> &ImportMappingTable {
        if kind == MappingTableKind::Values { &self.values } else { &self.entities }
    }

    pub fn read(source: Option<&SourceFile>, is_default: bool) -> Result<Self, Problem> {
        let mut mapping = Self::default();
        let Some(source) = source.filter(|source| !source.text.trim().is_empty()) else { return Ok(mapping) };
        let ron = RonReader(source);
        let fields = ron.fields(&source.text)?;
        ron.check_version(&fields, FORMAT_VERSION)?;
        for (field, written) in fields {
            match field {
                "version" => {}
                "grid" => {
                    let grid = ron.parse(written).ok().filter(|grid| (1..=MAX_GRID).contains(grid));
                    let cause =
                        format!("`grid` must be a whole number from 1 to {MAX_GRID} (pixels to a tile)");
                    mapping.grid = Some(grid.ok_or_else(|| ron.error(written, cause))?);
                }
                "theme" => mapping.theme = Some(ron.parse(written)?),
                "art" => mapping.art = Some(ron.parse(written)?),
                "fill_gaps" => mapping.fill_gaps = Some(ron.parse(written)?),
                "pits" => mapping.pits = Some(ron.parse(written)?),
                "values" => mapping.values = table(ron, written, is_default)?,
                "entities" => mapping.entities = table(ron, written, is_default)?,
                _ => {
                    let hint = diagnostic::did_you_mean(field, FIELDS);
                    return Err(ron.error(field, format!("a mapping has no field `{field}`{hint}")));
                }
            }
        }
        Ok(mapping)
    }
}

fn table<'a>(ron: RonReader<'a>, written: &'a str, is_default: bool) -> Result<ImportMappingTable, Problem> {
    let (mut table, mut spots) = (ImportMappingTable::new(), ron.0.positions());
    for (names, entry) in ron.parse::<RonMapEntries<String, RawRon>>(written)?.0 {
        let entry = entry.trim().get_ron();
        let spot = spots.at(ron.0.byte_of(entry));
        let rule = Rc::new(ImportMappingRule {
            role: role(ron, entry)?,
            is_default,
            is_built_in: false,
            source: ron.0.clone(),
            spot,
        });
        for name in names.split(',').map(str::trim) {
            if table.insert(normalize_name(name), (name.into(), Rc::clone(&rule))).is_some() {
                return Err(ron.0.error(spot, format!("`{name}` is set twice")));
            }
        }
    }
    Ok(table)
}

fn role<'a>(ron: RonReader<'a>, entry: &'a str) -> Result<ImportMappingRole, Problem> {
    if let Some((_, role)) = ROLES.into_iter().find(|&(word, _)| word == entry) {
        return Ok(role);
    }
    // A mapping's own `Portal` takes the place of the legend's.
    let items = || legend::item_names().filter(|&name| name != "Portal");
    if !items().any(|name| name == legend::item_name(entry)) {
        let known = ROLES.map(|(word, _)| word).into_iter().chain(items());
        let hint = diagnostic::did_you_mean_or_list(entry, known);
        return Err(ron.0.syntax_error(ron.0.position_of(entry), format!("unknown meaning `{entry}`{hint}")));
    }
    legend::read_item(ron, entry).map(ImportMappingRole::Legend)
}
