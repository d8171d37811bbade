//! A mapping file: what the names in a project mean. It is a stored format.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::diagnostic::{Entries, Problem, Raw, RonText, Source, Spot, did_you_mean, suggest};
use crate::level::Tile;
use crate::level::legend::{self, Meaning};

const FORMAT_VERSION: u32 = 1;
const FIELDS: [&str; 5] = ["version", "grid", "theme", "values", "entities"];
const MAX_GRID: u32 = 4096;
const WORDS: [(&str, Role); 11] = [
    ("Solid", Role::Tile(Tile::Solid)),
    ("Platform", Role::Tile(Tile::Platform)),
    ("Ladder", Role::Tile(Tile::Ladder)),
    ("Spikes", Role::Tile(Tile::Spikes)),
    ("SlopeUp", Role::Tile(Tile::SlopeUp)),
    ("SlopeDown", Role::Tile(Tile::SlopeDown)),
    ("Slope", Role::Slope),
    ("Player", Role::Player),
    ("Ember", Role::Ember),
    ("Portal", Role::Portal),
    ("Ignore", Role::Ignore),
];

pub enum Role {
    Tile(Tile),
    /// It rises toward whichever side has a wall.
    Slope,
    Player,
    Ember,
    /// It leads to the entity that one of its fields refers to.
    Portal,
    Ignore,
    /// Anything that a room's legend can say.
    Legend(Meaning),
}

pub struct Rule {
    pub role: Role,
    /// From the game's defaults, and not from the project's own mapping file.
    pub is_default: bool,
    pub source: Source,
    pub spot: Spot,
}

/// By [folded](fold) name: the name as written, and its rule.
pub type Table = BTreeMap<String, (String, Rc<Rule>)>;

#[derive(Default)]
pub struct Mapping {
    /// Pixels to a tile.
    pub grid: Option<u32>,
    pub theme: Option<String>,
    pub values: Table,
    pub entities: Table,
}

impl Mapping {
    pub fn read(source: &Source, is_default: bool) -> Result<Self, Problem> {
        let (ron, mut mapping) = (RonText(source), Self::default());
        if source.text.trim().is_empty() {
            return Ok(mapping);
        }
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
                    let cause = format!("a mapping has no field `{field}`{}", did_you_mean(field, FIELDS));
                    return Err(ron.error(field, cause));
                }
            }
        }
        Ok(mapping)
    }
}

fn table<'a>(ron: RonText<'a>, written: &'a str, is_default: bool) -> Result<Table, Problem> {
    let (mut table, mut spots) = (Table::new(), ron.0.spots());
    for (names, entry) in ron.parse::<Entries<String, Raw>>(written)?.0 {
        let entry = entry.trim().get_ron();
        let spot = spots.at(ron.0.byte_of(entry));
        let rule = Rc::new(Rule { role: role(ron, entry)?, is_default, source: ron.0.clone(), spot });
        for name in names.split(',').map(str::trim) {
            if table.insert(fold(name), (name.into(), Rc::clone(&rule))).is_some() {
                return Err(ron.0.error(spot, format!("`{name}` is set twice")));
            }
        }
    }
    Ok(table)
}

fn role<'a>(ron: RonText<'a>, entry: &'a str) -> Result<Role, Problem> {
    let head = legend::head_of(entry);
    if let Some((_, role)) = WORDS.into_iter().find(|&(word, _)| word == entry) {
        return Ok(role);
    }
    if !legend::heads().any(|known| known == head) {
        let hint = suggest(entry, WORDS.map(|(word, _)| word).into_iter().chain(legend::heads()));
        return Err(ron.0.syntax_error(ron.0.spot_of(entry), format!("unknown meaning `{entry}`{hint}")));
    }
    legend::meaning(ron, entry).map(Role::Legend)
}

/// A name without its case, spaces and underscores. A dot parts a layer from one of its values.
pub fn fold(name: &str) -> String {
    name.chars().filter(|&c| c.is_alphanumeric() || c == '.').flat_map(char::to_lowercase).collect()
}

/// The name folded, then without a number at its end, then without a plural's s.
pub fn spellings(name: &str) -> [String; 3] {
    let whole = fold(name);
    let unnumbered = whole.trim_end_matches(char::is_numeric).to_owned();
    let singular = unnumbered.strip_suffix('s').unwrap_or(&unnumbered).to_owned();
    [whole, unnumbered, singular]
}

/// The words of `Stone_wall2` or `StoneWall2`, in lower case.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_small = false;
    for c in name.chars() {
        spaced.extend((after_small && c.is_uppercase()).then_some(' '));
        spaced.extend(c.to_lowercase());
        after_small = c.is_lowercase();
    }
    spaced.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
