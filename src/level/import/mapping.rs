//! A mapping file: what the names in a project mean. It is a stored format.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::diagnostic::{self, Problem, RawRon, RonMapEntries, RonReader, SourceFile, TextPosition};
use crate::level::{LegendItem, Patch, Tile, legend};

const FORMAT_VERSION: u32 = 1;
const FIELDS: [&str; 5] = ["version", "grid", "theme", "values", "entities"];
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

pub enum ImportMappingRole {
    Tile(Tile),
    /// It rises toward whichever side has a wall.
    Slope,
    Player,
    Ember,
    /// It leads to the object that one of its fields refers to.
    Portal,
    Ignore,
    /// Anything that a room's legend can say.
    Legend(LegendItem),
}

pub struct ImportMappingRule {
    pub role: ImportMappingRole,
    /// From the game's defaults, and not from the project's own mapping file.
    pub is_default: bool,
    pub source: SourceFile,
    pub spot: TextPosition,
}

impl ImportMappingRule {
    /// A patch or a light that only the defaults speak for. Any other reading of its name comes first.
    pub fn is_last_resort(&self) -> bool {
        let ImportMappingRole::Legend(item) = &self.role else { return false };
        self.is_default && (Patch::of(item).is_some() || matches!(item, LegendItem::Light { .. }))
    }
}

/// By [normalized](normalize_name) name: the name as written, and its rule.
pub type ImportMappingTable = BTreeMap<String, (String, Rc<ImportMappingRule>)>;

#[derive(Default)]
pub struct ImportMappingFile {
    /// Pixels to a tile.
    pub grid: Option<u32>,
    pub theme: Option<String>,
    pub values: ImportMappingTable,
    pub entities: ImportMappingTable,
}

impl ImportMappingFile {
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
        let rule =
            Rc::new(ImportMappingRule { role: role(ron, entry)?, is_default, source: ron.0.clone(), spot });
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

/// A name without its case, spaces and underscores. A dot parts a layer from one of its values.
pub fn normalize_name(name: &str) -> String {
    name.chars().filter(|&c| c.is_alphanumeric() || c == '.').flat_map(char::to_lowercase).collect()
}

/// The name normalized, then without a number at its end, then without a plural's s.
pub fn spellings(name: &str) -> [String; 3] {
    let whole = normalize_name(name);
    let unnumbered = whole.trim_end_matches(char::is_numeric).to_owned();
    let singular = unnumbered.strip_suffix('s').unwrap_or(&unnumbered).to_owned();
    [whole, unnumbered, singular]
}

/// The words of `Stone_wall2` or `StoneWall2`, in lower case.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lowercase = false;
    for c in name.chars() {
        if after_lowercase && c.is_uppercase() {
            spaced.push(' ');
        }
        spaced.extend(c.to_lowercase());
        after_lowercase = c.is_lowercase();
    }
    spaced.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
