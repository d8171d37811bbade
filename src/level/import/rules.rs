//! Finding the rule for a name, and saying so when it is a guess.

use std::rc::Rc;

use super::mapping::{ImportMappingFile, ImportMappingRole, ImportMappingRule, MappingTableKind};
use super::names::{self, normalize_name, spellings, words};
use crate::diagnostic::{SourceFile, TextPosition};
use crate::level::{LegendItem, Tile};

/// The most letters of a word that may be two run together.
const MAX_RUN_TOGETHER: usize = 24;

/// A rule, and why it is only a guess if it is one.
#[derive(Clone)]
pub struct NameReading {
    pub rule: Rc<ImportMappingRule>,
    /// It follows "is taken for walls,".
    pub doubt: Option<String>,
}

impl NameReading {
    pub fn sure(rule: Rc<ImportMappingRule>) -> Self {
        Self { rule, doubt: None }
    }

    pub fn role(&self) -> &ImportMappingRole {
        &self.rule.role
    }

    pub fn is(&self, tile: Tile) -> bool {
        self.rule.is(tile)
    }

    pub fn is_water(&self) -> bool {
        matches!(self.role(), ImportMappingRole::Legend(LegendItem::Water))
    }

    pub fn doubted(self, doubt: impl Into<String>) -> Self {
        Self { doubt: Some(doubt.into()), ..self }
    }
}

/// A cell value or a type of object, with the rule that says what it means, if any does.
#[derive(Clone, Default)]
pub struct ClassifiedMapName {
    /// As messages and a mapping file call it.
    pub name: Rc<str>,
    /// Other names that it has, which may be a personality's.
    pub aliases: Vec<String>,
    pub rule: Option<Rc<ImportMappingRule>>,
    /// What the map's editor calls it.
    pub noun: &'static str,
    /// Where in a mapping file it would be.
    pub table: MappingTableKind,
    pub byte: usize,
    /// The warning to give, once, if the map uses it.
    pub guess: Option<Rc<str>>,
}

impl ClassifiedMapName {
    pub fn is(&self, tile: Tile) -> bool {
        self.rule.as_ref().is_some_and(|rule| rule.is(tile))
    }

    /// Gives it a meaning, and a warning if that is a guess.
    pub fn read_as(mut self, reading: Option<NameReading>, project: &SourceFile) -> Self {
        let Some(NameReading { rule, doubt }) = reading else { return self };
        self.guess = doubt.map(|doubt| {
            let other = match rule.role {
                ImportMappingRole::Ignore | ImportMappingRole::Tile(Tile::Platform) => "Solid",
                _ => "Ignore",
            };
            self.warning(&format!("is taken for {}, {doubt}", description(&rule.role)), other, project).into()
        });
        Self { rule: Some(rule), ..self }
    }

    /// What became of it, and the mapping that would make it `meaning` instead.
    pub fn warning(&self, what_happened: &str, meaning: &str, project: &SourceFile) -> String {
        let Self { name, noun, table, .. } = self;
        // A comma would part it into two names.
        let key = ron::to_string(&name.replace(',', " ")).unwrap_or_default();
        let (table, file) = (table.field(), project.name.rsplit('/').next().unwrap_or_default());
        format!(
            "the {noun} `{name}` {what_happened}; to change that, write ({table}: {{{key}: {meaning}}}) in {file}.ron"
        )
    }

    /// `others` are names that fare the same.
    pub fn not_understood(&self, others: &[&str], project: &SourceFile) -> String {
        let nor =
            if others.is_empty() { String::new() } else { format!(", nor do `{}`", others.join("`, `")) };
        let is_terrain = self.table == MappingTableKind::Values || self.noun == "layer";
        let unless = if is_terrain { "" } else { " until a personality has its name" };
        self.warning(
            &format!("is not understood, and plays no part{nor}{unless}"),
            if is_terrain { "Solid" } else { "Ember" },
            project,
        )
    }
}

fn description(role: &ImportMappingRole) -> String {
    match role {
        ImportMappingRole::Tile(Tile::Solid) => "walls",
        ImportMappingRole::Tile(Tile::Platform) => "one-way platforms",
        ImportMappingRole::Tile(Tile::Ladder) => "a ladder",
        ImportMappingRole::Tile(Tile::Spikes) => "spikes",
        ImportMappingRole::Tile(_) | ImportMappingRole::Slope => "slopes",
        ImportMappingRole::Player => "the player's start",
        ImportMappingRole::Ember => "a pickup",
        ImportMappingRole::Portal => "an exit",
        ImportMappingRole::Ignore => "scenery",
        ImportMappingRole::Legend(LegendItem::Creature(_) | LegendItem::Spawn { .. }) => "an enemy",
        ImportMappingRole::Legend(item) => return format!("`{}`", item.text()),
    }
    .into()
}

#[derive(Clone, Copy)]
pub struct MappingRules<'a> {
    pub own: &'a ImportMappingFile,
    pub defaults: &'a ImportMappingFile,
    pub project: &'a SourceFile,
}

impl MappingRules<'_> {
    /// The project's own rule for the first of these names that has one.
    pub fn own(
        &self,
        table: MappingTableKind,
        names: impl IntoIterator<Item: AsRef<str>>,
    ) -> Option<NameReading> {
        let table = self.own.table(table);
        if table.is_empty() {
            return None;
        }
        let found = names.into_iter().find_map(|name| table.get(&normalize_name(name.as_ref())));
        found.map(|(_, rule)| NameReading::sure(Rc::clone(rule)))
    }

    /// The default for a whole name, or for what is left of it without words such as `Entity` and `Spawner`.
    pub fn whole(&self, table: MappingTableKind, name: &str) -> Option<NameReading> {
        let spawned =
            || self.listed(table, &names::without_spawning(name)).filter(|it| !it.role().is_terrain());
        self.listed(table, name)
            .or_else(|| self.listed(table, &names::without_fillers(name)))
            .or_else(spawned)
    }

    /// A value is known by its name, its last word (`Stone_platform`) or its first (`Wall_top`).
    pub fn value(&self, name: &str) -> Option<NameReading> {
        let (table, words) = (MappingTableKind::Values, words(&names::without_fillers(name)));
        let by_word = |word: Option<&String>| self.by_word(table, word?, &words);
        // `Light_blue` is no light.
        let by_first = by_word(words.first()).filter(|it| !it.rule.is_last_resort());
        first_choice([self.whole(table, name), by_word(words.last()), by_first].into_iter().flatten())
    }

    /// An entity by its last word (`Big_enemy`). A `Secret_wall` is no wall, and a `Camera_start` is not the player's.
    pub fn entity_by_last_word(&self, name: &str) -> Option<NameReading> {
        let words = if names::is_scenery(name) { Vec::new() } else { words(name) };
        let reading = self.by_word(MappingTableKind::Entities, words.last()?, &words)?;
        (!reading.role().needs_whole_name()).then_some(reading)
    }

    /// An enemy, a pickup, spikes or an exit by any of its words (`Goblin_archer`).
    pub fn entity_by_any_word(&self, name: &str) -> Option<NameReading> {
        let words = if names::is_scenery(name) { Vec::new() } else { words(name) };
        let by_word = |word: &str| self.by_word(MappingTableKind::Entities, word, &words);
        // Such as the `slime` of `redslime`.
        let endings = words.iter().filter(|word| word.len() <= MAX_RUN_TOGETHER).flat_map(|word| {
            word.char_indices()
                .skip(3)
                .map(|(at, _)| &word[at..])
                .filter(|ending| ending.trim_end_matches('s').len() >= 4)
        });
        let mut readings = words.iter().map(String::as_str).chain(endings).filter_map(by_word);
        readings.find(|reading| match reading.role() {
            ImportMappingRole::Portal | ImportMappingRole::Tile(Tile::Spikes) => true,
            role => {
                (role.is_creature() || matches!(role, ImportMappingRole::Ember)) && !names::is_guide(name)
            }
        })
    }

    /// The start, for a name such as `Player_idle` that nothing else explains.
    pub fn player_by_any_word(&self, name: &str) -> Option<NameReading> {
        let words = if names::is_scenery(name) || names::is_guide(name) { Vec::new() } else { words(name) };
        self.by_word(MappingTableKind::Entities, words.iter().find(|&word| word == "player")?, &words)
    }

    /// What a layer of a Tiled map holds, going by its name.
    pub fn layer(&self, name: &str) -> Option<NameReading> {
        let as_entities = self.whole(MappingTableKind::Entities, name).filter(|it| !it.rule.is_last_resort());
        let by_words = || {
            let as_values = self.value(name).filter(|_| !names::is_for_others(name));
            as_values.or_else(|| self.entity_by_last_word(name)).or_else(|| self.entity_by_any_word(name))
        };
        let obstacle =
            || names::is_obstacle(name).then(|| self.implied_tile(Tile::Solid).doubted("going by its name"));
        let whole = self.whole(MappingTableKind::Values, name).or(as_entities).or_else(obstacle);
        whole.or_else(|| if names::is_decoration(name) { None } else { by_words() })
    }

    /// A rule that no mapping has.
    pub fn implied(&self, role: ImportMappingRole) -> NameReading {
        let rule = ImportMappingRule {
            role,
            is_default: true,
            is_built_in: true,
            source: self.project.clone(),
            spot: TextPosition::START,
        };
        NameReading::sure(Rc::new(rule))
    }

    pub fn implied_tile(&self, tile: Tile) -> NameReading {
        self.implied(ImportMappingRole::Tile(tile))
    }

    /// It is a guess unless each of the name's `words` is known, as in `Stone_wall`.
    fn by_word(&self, table: MappingTableKind, word: &str, words: &[String]) -> Option<NameReading> {
        let reading = self.listed(table, word).filter(|_| !names::counts_only_whole(word))?;
        let is_sure = words.iter().all(|word| self.listed(table, word).is_some());
        Some(if is_sure { reading } else { reading.doubted(format!("going by the word `{word}`")) })
    }

    fn listed(&self, table: MappingTableKind, name: &str) -> Option<NameReading> {
        let found = spellings(name).iter().find_map(|name| self.defaults.table(table).get(name));
        found.map(|(_, rule)| NameReading::sure(Rc::clone(rule)))
    }
}

/// The first, except that `Stone_light` is stone.
pub fn first_choice(readings: impl Iterator<Item = NameReading>) -> Option<NameReading> {
    readings.min_by_key(|reading| reading.rule.is_last_resort())
}
