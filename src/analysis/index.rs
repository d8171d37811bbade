//! The names that may stand at a place: Gloam's, and those that the game's files declare.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use super::SymbolKind;
use super::built_in::{self, Receiver};
use super::expected::{Expected, FileKind, NameKind};
use super::frame::Variable;
use super::outline::{DeclaredName, Outline, Site};
use super::symbol::Symbol;
use super::walk::Walker;
use crate::behaviour::SourceLocation;
use crate::content::{GameSources, ParsedRoomFile, sprite_names};
use crate::creature::{ArgType, ValidTargetNames};
use crate::diagnostic::SourceFile;
use crate::script;

/// The game as one file sees it. Other files are read only when a question needs them.
pub struct GameIndex<'a> {
    sources: &'a GameSources,
    path: &'a str,
    text: &'a str,
    file: FileKind,
    own: Outline<'a>,
    other_scripts: OnceCell<Vec<Outline<'a>>>,
}

impl<'a> GameIndex<'a> {
    pub fn new(sources: &'a GameSources, path: &'a str, text: &'a str) -> Self {
        let (file, own) = (FileKind::of(path), Outline::of(path, text));
        Self { sources, path, text, file, own, other_scripts: OnceCell::new() }
    }

    /// What may stand without quotes at the walker's place.
    pub fn bare(&self, walker: &Walker) -> Vec<Symbol<'a>> {
        let receiver = walker.receiver(0);
        if receiver != Receiver::None {
            return self.after(receiver);
        } else if walker.is_at_key() {
            return self.keys(walker);
        } else if !matches!(self.file, FileKind::Script | FileKind::Test) {
            return built_in::ron_values(walker.expected());
        }
        let variable = |Variable { name, range, .. }: &Variable| {
            Symbol::declared(&self.site(range.clone()), SymbolKind::Variable, name.to_string())
        };
        let mut symbols: Vec<_> = walker.variables().map(variable).collect();
        symbols.extend(self.after(Receiver::None));
        let likeliest = match walker.expected() {
            Expected::Value(ArgType::Node) => SymbolKind::Node,
            Expected::Value(ArgType::Target) => SymbolKind::Target,
            _ => SymbolKind::Variable,
        };
        // A script's own name hides a built-in one, so it stays ahead.
        symbols.sort_by_key(|symbol| symbol.site.is_none() && symbol.kind != likeliest);
        symbols
    }

    fn site(&self, range: Range<usize>) -> Site<'a> {
        Site { file: self.path, text: self.text, range }
    }

    pub fn after(&self, receiver: Receiver) -> Vec<Symbol<'a>> {
        match receiver {
            Receiver::Value(shape) => built_in::members(shape),
            Receiver::Module(alias) => self.exports_of(alias).unwrap_or_default(),
            Receiver::None if self.file == FileKind::Room => built_in::ron_values(Expected::LegendItem),
            Receiver::None => {
                let mut symbols: Vec<_> = self.own.functions.iter().map(Symbol::of_function).collect();
                for (path, alias) in &self.own.imports {
                    let detail = format!("import {path:?} as {}", alias.spelling());
                    let site = self.imported(path).unwrap_or(alias.clone());
                    symbols.push(
                        Symbol::new(alias.spelling(), SymbolKind::Module)
                            .with(detail, site.file_comment())
                            .at(site),
                    );
                }
                symbols.extend(match self.file {
                    FileKind::Test => built_in::test_function_symbols(),
                    _ => built_in::script_functions(),
                });
                symbols.extend(built_in::keywords().chain(built_in::rhai_functions()));
                symbols
            }
        }
    }

    fn keys(&self, walker: &Walker) -> Vec<Symbol<'a>> {
        let frame = walker.frame();
        match frame.expected {
            Expected::NewNames(kind) => self.names(kind, frame.declared_kind),
            Expected::Value(ArgType::Overrides) => self.names(NameKind::Param, frame.named_kind),
            expected => built_in::keys(expected),
        }
    }

    /// What may stand in quotes at the walker's place.
    pub fn quoted(&self, walker: &Walker) -> Vec<Symbol<'a>> {
        let kinds = || self.names(NameKind::Personality, None);
        match walker.expected() {
            _ if walker.is_at_key() => self.keys(walker),
            Expected::Name(kind) | Expected::NewName(kind) => self.names(kind, walker.frame().declared_kind),
            Expected::Parent => kinds(),
            Expected::Relation => [vec![player()], kinds()].concat(),
            Expected::Value(ArgType::Target) => self.targets(),
            Expected::ImportPath => self.other_script_files().filter_map(module_symbol).collect(),
            Expected::RoomName => {
                let room = |(name, file): (&String, &'a Rc<ParsedRoomFile>)| {
                    Symbol::new(name, SymbolKind::Module)
                        .with(&*file.source.name, "")
                        .at(start_of(&file.source))
                };
                self.sources.rooms.iter().map(room).collect()
            }
            Expected::SpriteFile => sprite_names(&self.sources.media)
                .iter()
                .map(|name| Symbol::new(name, SymbolKind::Word))
                .collect(),
            Expected::Theme => {
                let theme = |(path, source): (&'a String, &'a SourceFile)| {
                    let name = path.strip_prefix("assets/themes/")?.strip_suffix(".ron")?;
                    Some(Symbol::new(name, SymbolKind::Word).with(path, "").at(start_of(source)))
                };
                self.sources.files.iter().filter_map(theme).collect()
            }
            expected => built_in::words(expected),
        }
    }

    pub fn targets(&self) -> Vec<Symbol<'a>> {
        [vec![player()], self.names(NameKind::Marker, None), self.names(NameKind::Personality, None)].concat()
    }

    fn other_script_files(&self) -> impl Iterator<Item = &'a SourceFile> {
        let is_script = |path: &str| path.starts_with("scripts/") && !path.ends_with(".d.rhai");
        self.sources
            .files
            .iter()
            .filter(move |(path, file)| is_script(path) && *file.name != *self.path)
            .map(|(_, file)| file)
    }

    /// This file's first.
    fn outlines(&self) -> impl Iterator<Item = &Outline<'a>> {
        let read = || self.other_script_files().map(|file| Outline::of(&file.name, &file.text)).collect();
        std::iter::once(&self.own).chain(self.other_scripts.get_or_init(read))
    }

    /// The start of the file that an `import` of this file means.
    pub fn imported(&self, path: &str) -> Option<Site<'a>> {
        let files: Vec<_> =
            self.other_script_files().filter_map(|file| Some((module_path(&file.name)?, file))).collect();
        let index =
            script::resolve_import(path, module_path(self.path), files.iter().map(|(path, _)| *path)).ok()?;
        Some(start_of(files[index].1))
    }

    fn exports_of(&self, alias: &str) -> Option<Vec<Symbol<'a>>> {
        let (path, _) = self.own.imports.iter().rfind(|(_, name)| name.spelling() == alias)?;
        let Site { file, text, .. } = self.imported(path)?;
        let module = Outline::of(file, text);
        let functions =
            module.functions.iter().filter(|function| !function.is_private).map(Symbol::of_function);
        let constant =
            |site| Symbol::declared(site, SymbolKind::Constant, format!("{alias}::{}", site.spelling()));
        Some(functions.chain(module.exports.iter().map(constant)).collect())
    }

    /// The personality and its ancestors, nearest first.
    fn ancestry<'n>(&'n self, kind: &'n str) -> Vec<&'n str> {
        let parents: BTreeMap<_, _> =
            self.outlines().flat_map(|outline| outline.parents.iter().copied()).collect();
        std::iter::successors(Some(kind), |child| parents.get(child).copied())
            .take(parents.len() + 1)
            .collect()
    }

    /// Those that `owner` can use, the nearest first.
    fn names(&self, kind: NameKind, owner: Option<&str>) -> Vec<Symbol<'a>> {
        let mut declared: Vec<_> =
            self.outlines().flat_map(|it| &it.names).filter(|it| it.kind == kind).collect();
        if let Some(owner) = owner {
            let ancestry = self.ancestry(owner);
            let distance =
                |name: &DeclaredName| ancestry.iter().position(|&ancestor| Some(ancestor) == name.owner);
            if matches!(kind, NameKind::Param | NameKind::Slot | NameKind::State | NameKind::Label) {
                declared.retain(|name| name.owner.is_none() || distance(name).is_some());
            }
            declared.sort_by_key(|name| distance(name).unwrap_or(usize::MAX));
        }
        let mut symbols: Vec<_> = declared.into_iter().map(Symbol::of_name).collect();
        match kind {
            NameKind::Marker | NameKind::Signal => symbols.extend(self.names_in_rooms(kind)),
            NameKind::Personality if self.outlines().any(|it| it.computes_a_kind) => {
                symbols.extend(self.kinds_by_running())
            }
            _ => {}
        }
        symbols
    }

    fn names_in_rooms(&self, kind: NameKind) -> Vec<Symbol<'a>> {
        let mut symbols = Vec::new();
        let files = self.sources.rooms.values().chain(&self.sources.unused_rooms);
        for file in files.filter(|file| *file.source.name != *self.path) {
            match file.room().filter(|room| room.is_imported()) {
                Some(room) => {
                    let (names, symbol_kind): (Vec<&str>, _) = match kind {
                        NameKind::Marker => {
                            (room.markers.iter().map(|it| &*it.name).collect(), SymbolKind::Marker)
                        }
                        _ => (room.switches().collect(), SymbolKind::Word),
                    };
                    symbols.extend(names.into_iter().map(|name| Symbol::new(name, symbol_kind)));
                }
                None => {
                    let outline = Outline::of(&file.source.name, &file.source.text);
                    symbols
                        .extend(outline.names.iter().filter(|name| name.kind == kind).map(Symbol::of_name));
                }
            }
        }
        symbols
    }

    /// For the personalities that a loop or a function declares.
    fn kinds_by_running(&self) -> Vec<Symbol<'a>> {
        let mut files = self.sources.scripts();
        if self.file == FileKind::Script {
            files.insert(
                self.path.trim_start_matches("scripts/").into(),
                SourceFile::new(self.path, self.text),
            );
        }
        let symbol = |(name, origin): (Rc<str>, SourceLocation)| {
            let other = self.other_script_files().find(|file| file.name == origin.source.name);
            let mut site = other.map_or(self.site(0..0), start_of);
            // Its name is likelier to be spelt out where the function is called than in the function.
            let spelt = site.text.find(&format!("{name:?}")).map(|at| at + 1..at + 1 + name.len());
            let call = origin.spot.byte_in(site.text);
            site.range = spelt.filter(|range| site.text.get(range.clone()).is_some()).unwrap_or(call..call);
            Symbol::of_personality(&name, &site)
        };
        script::declared_kinds(&files).into_iter().map(symbol).collect()
    }
}

fn player<'a>() -> Symbol<'a> {
    Symbol::new(ValidTargetNames::PLAYER, SymbolKind::Word).with("\"player\"", "The player.")
}

fn start_of(source: &SourceFile) -> Site<'_> {
    Site { file: &source.name, text: &source.text, range: 0..0 }
}

/// As an import names the script.
fn module_path(file: &str) -> Option<&str> {
    Some(file.strip_prefix("scripts/")?.rsplit_once('.')?.0)
}

fn module_symbol(file: &SourceFile) -> Option<Symbol<'_>> {
    let site = start_of(file);
    Some(
        Symbol::new(module_path(&file.name)?, SymbolKind::Module)
            .with(site.file, site.file_comment())
            .at(site),
    )
}
