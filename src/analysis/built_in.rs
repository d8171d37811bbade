//! The names that Gloam itself declares, as symbols.

use std::ops::Range;
use std::sync::LazyLock;

use super::SymbolKind;
use super::expected::Expected;
use super::lexer::{KEYWORDS, Language, code_tokens, list_items};
use super::shape::Shape;
use super::symbol::Symbol;
use crate::content::{GAME_FIELDS, Motion};
use crate::creature::{ArgDef, ArgType, LeafDef, LeafFunction, Signature, leaf_defs};
use crate::geometry::Facing;
use crate::level::{LEGEND_EXAMPLES, ROOM_FIELDS, legend_item_name};
use crate::look::{ANIMATION_FIELDS, POSES};
use crate::physics::Key;
use crate::scenario::{TestFunction, test_functions};
use crate::script::{self, FieldInfo};
use crate::tuning::{self, Tuning, TuningKey, TuningOverride};
use crate::world::Event;

/// What stands before a name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Receiver<'a> {
    None,
    /// `hunting::`
    Module(&'a str),
    /// `me.`
    Value(Shape),
}

/// The bytes of each parameter in something like `hold(keys, seconds)`.
pub fn parameters(usage: &str) -> Vec<Range<usize>> {
    let tokens = code_tokens(usage, Language::Rhai);
    let opening = tokens.iter().position(|token| token.text(usage) == "(");
    opening.map(|opening| list_items(usage, &tokens[opening + 1..]).collect()).unwrap_or_default()
}

/// What a script can call after `receiver`.
pub fn signatures(receiver: Receiver) -> Box<dyn Iterator<Item = Signature>> {
    match receiver {
        Receiver::None => Box::new(free_functions().map(|(signature, _)| signature)),
        Receiver::Value(Shape::Me) => Box::new(script::members().map(|def| def.signature)),
        _ => Box::new(std::iter::empty()),
    }
}

fn free_functions() -> impl Iterator<Item = (Signature, SymbolKind)> {
    let leaf = |def: &LeafDef| match def.run {
        LeafFunction::Test(_) | LeafFunction::Instant(_) | LeafFunction::Task(_) => {
            Some((def.signature, SymbolKind::Node))
        }
        LeafFunction::Target(_) => Some((def.signature, SymbolKind::Target)),
        LeafFunction::Method(_) | LeafFunction::Question(_) | LeafFunction::Property(_) => None,
    };
    let branches = script::branch_defs().map(|branch| (branch.signature, SymbolKind::Node));
    let declarations = script::DECLARATIONS.map(|signature| (signature, SymbolKind::Function));
    branches.chain(leaf_defs().filter_map(leaf)).chain(declarations)
}

fn callable<'a>(signature: Signature, kind: SymbolKind, prefix: &str) -> Symbol<'a> {
    let symbol = Symbol::new(signature.name, kind).with(format!("{prefix}{signature}"), signature.help);
    Symbol { signature: Some(signature), ..symbol }
}

pub fn script_functions<'a>() -> Vec<Symbol<'a>> {
    let status = |(name, _)| Symbol::new(name, SymbolKind::Constant).with(name, "For an `action` to return.");
    let functions = free_functions().map(|(signature, kind)| callable(signature, kind, ""));
    functions.chain(script::STATUSES.map(status)).collect()
}

pub fn test_function_symbols<'a>() -> Vec<Symbol<'a>> {
    let symbol = |(name, function): (&str, &TestFunction)| {
        Symbol::new(name, SymbolKind::Function).with(function.usage, format!("{}.", function.help))
    };
    test_functions().map(symbol).collect()
}

pub fn keywords<'a>() -> impl Iterator<Item = Symbol<'a>> {
    KEYWORDS.into_iter().map(|word| Symbol::new(word, SymbolKind::Keyword))
}

/// Any of them may also be called as a method.
pub fn rhai_functions<'a>() -> impl Iterator<Item = Symbol<'a>> {
    static NAMES: LazyLock<Vec<String>> = LazyLock::new(script::rhai_function_names);
    NAMES
        .iter()
        .map(|name| Symbol::new(name, SymbolKind::Function).with(name, "One of Rhai's own functions."))
}

pub fn members<'a>(of: Shape) -> Vec<Symbol<'a>> {
    let member = |def: &LeafDef| match (def.run, def.signature) {
        (LeafFunction::Property(_), Signature { name, help, .. }) => {
            Symbol::new(name, SymbolKind::Property).with(format!("me.{name}"), help)
        }
        (_, signature) => callable(signature, SymbolKind::Method, "me."),
    };
    match of {
        Shape::Me => script::members().map(member).collect(),
        Shape::One(record) => {
            record.fields().iter().map(|name| Symbol::new(name, SymbolKind::Property)).collect()
        }
        Shape::List(_) | Shape::Unknown => rhai_functions().collect(),
    }
}

/// The keys of a map that is `expected`, where they are Gloam's.
pub fn keys<'a>(expected: Expected) -> Vec<Symbol<'a>> {
    let plain = |name: &str| Symbol::new(name, SymbolKind::Field);
    match expected {
        Expected::Personality => script::field_infos(None).into_iter().map(field).collect(),
        Expected::Group(group) => script::field_infos(Some(group)).into_iter().map(field).collect(),
        Expected::Options(options) => options.iter().map(option).collect(),
        Expected::Tuning => {
            let section = |(help, keys): (&str, &[TuningKey])| {
                plain(keys[0].section).with(format!("{}: (…)", keys[0].section), help.trim())
            };
            tuning::sections().map(section).collect()
        }
        Expected::TuningSection(section) => {
            tuning::keys().filter(|key| key.section == section).map(|key| tuning_key(key, key.name)).collect()
        }
        Expected::GameSection(section) => {
            let own = GAME_FIELDS.iter().filter(|(name, _)| *name == section);
            own.flat_map(|(_, fields)| *fields).map(|name| plain(name)).collect()
        }
        Expected::SpriteAnimations => motion_names().map(plain).collect(),
        Expected::SpriteAnimation => ANIMATION_FIELDS.map(|(name, help)| plain(name).with(name, help)).into(),
        Expected::Room => ROOM_FIELDS.map(plain).into(),
        Expected::LegendFields(example) => {
            let name = |field: Range<usize>| example[field].split(':').next().unwrap_or_default();
            parameters(example).into_iter().map(|field| plain(name(field)).with(example, "")).collect()
        }
        _ => Vec::new(),
    }
}

/// The first name of each.
fn motion_names() -> impl Iterator<Item = &'static str> {
    Motion::ALL.into_iter().filter_map(|motion| motion.names().next())
}

fn field<'a>(FieldInfo { name, default, takes, help, .. }: FieldInfo) -> Symbol<'a> {
    let symbol = Symbol::new(name, SymbolKind::Field);
    match default.zip(takes) {
        Some((default, takes)) => {
            symbol.with(format!("{name}: {default}"), format!("{help} It takes {takes}."))
        }
        None => symbol.with(name, help),
    }
}

fn option<'a>(def: &ArgDef) -> Symbol<'a> {
    let detail = format!("{}: {}", def.name, def.default_value());
    Symbol::new(def.name, SymbolKind::Field).with(detail, format!("It takes {}.", def.ty))
}

fn tuning_key<'a>(key: &'static TuningKey, name: &str) -> Symbol<'a> {
    let default = TuningOverride { key, value: (key.get)(&Tuning::default()) }.value_text();
    let TuningKey { min, max, unit, help, .. } = key;
    let help = format!("{} From {min} to {max} ({unit}); {default} unless set.", help.trim());
    Symbol::new(name, SymbolKind::Field).with(key.path(), help)
}

/// What may stand in quotes where this is `expected`, of the words that are Gloam's.
pub fn words<'a>(expected: Expected) -> Vec<Symbol<'a>> {
    let word = |name: &str| Symbol::new(name, SymbolKind::Word);
    match expected {
        Expected::Value(ArgType::OneOf(choices)) => choices.iter().copied().map(word).collect(),
        Expected::Value(ArgType::Direction) => ArgType::DIRECTIONS.map(word).into(),
        Expected::Animation => POSES.map(|(name, help)| word(name).with(name, help)).into(),
        Expected::TuningPath => tuning::keys().map(|key| tuning_key(key, &key.path())).collect(),
        Expected::InputKeys => Key::ALL.map(|key| word(key.name())).into(),
        Expected::EventType => Event::TYPES.split(' ').map(word).collect(),
        _ => Vec::new(),
    }
}

/// What may stand without quotes where this is `expected` in a RON file.
pub fn ron_values<'a>(expected: Expected) -> Vec<Symbol<'a>> {
    let item = |example| Symbol::new(legend_item_name(example), SymbolKind::Function).with(example, "");
    let facing = |facing: Facing| Symbol::new(&format!("{facing:?}"), SymbolKind::Constant);
    match expected {
        Expected::LegendItem => LEGEND_EXAMPLES.map(item).into(),
        Expected::Facing => [Facing::Left, Facing::Right].map(facing).into(),
        _ => Vec::new(),
    }
}
