//! What belongs at a place in a file, as the declarations have it.

use super::built_in::{self, Receiver};
use super::lexer::{Language, code_tokens};
use crate::content::{GAME_FIELDS, GAME_FILE, TUNING_FILE};
use crate::creature::{ArgDef, ArgType, Signature};
use crate::level::{LEGEND_EXAMPLES, legend_item_name};
use crate::scenario::{CREATURE_OPTIONS, test_functions};
use crate::script::{self, FieldInfo};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Script,
    Test,
    Tuning,
    Game,
    Room,
    Other,
}

const MAPPING_ENDINGS: [&str; 5] = [".ldtk.ron", ".tmx.ron", ".tmj.ron", ".json.ron", ".world.ron"];

impl FileKind {
    pub fn of(path: &str) -> Self {
        match path.to_ascii_lowercase() {
            path if path.ends_with(".rhai") && path.starts_with("scripts/tests/") => Self::Test,
            path if path.ends_with(".rhai") => Self::Script,
            path if path == TUNING_FILE => Self::Tuning,
            path if path == GAME_FILE => Self::Game,
            path if path.starts_with("assets/") || MAPPING_ENDINGS.iter().any(|it| path.ends_with(it)) => {
                Self::Other
            }
            path if path.ends_with(".ron") => Self::Room,
            _ => Self::Other,
        }
    }

    pub fn language(self) -> Language {
        if matches!(self, Self::Script | Self::Test) { Language::Rhai } else { Language::Ron }
    }

    pub fn expects(self) -> Expected {
        match self {
            Self::Tuning => Expected::Tuning,
            Self::Game => Expected::GameSection(""),
            Self::Room => Expected::Room,
            _ => Expected::Anything,
        }
    }
}

/// The sorts of name that a game's own files make up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    Personality,
    Marker,
    Param,
    Slot,
    State,
    /// Of `named`, `action` or `condition`.
    Label,
    BlackboardKey,
    Signal,
}

#[derive(Clone, Copy, Debug)]
pub enum Expected {
    Anything,
    Value(ArgType),
    Name(NameKind),
    /// A name, which is declared by standing here.
    NewName(NameKind),
    /// A map whose keys are such.
    NewNames(NameKind),
    /// `[score, node]`
    ScoredPair,
    Options(&'static [ArgDef]),
    Personality,
    /// One of a personality's fields that is a map of fields.
    Group(&'static str),
    Parent,
    /// A personality or the player, or a list of them.
    Relation,
    Animation,
    /// A look's `animations`, and one entry of them.
    SpriteAnimations,
    SpriteAnimation,
    SpriteFile,
    ImportPath,

    /// `section.key`
    TuningPath,
    InputKeys,
    EventType,
    TestLegend,

    Tuning,
    TuningSection(&'static str),
    /// The whole of `game.ron` has no name.
    GameSection(&'static str),
    Room,
    Legend,
    LegendItem,
    /// The fields of the legend item that is written like this.
    LegendFields(&'static str),
    Facing,
    RoomName,
    Theme,
}

impl Expected {
    /// In a script.
    pub fn argument(file: FileKind, receiver: Receiver, function: &str, index: usize) -> Self {
        let expected = match (file, receiver) {
            (FileKind::Test, Receiver::None) => test_functions()
                .filter(|(name, _)| *name == function)
                .find_map(|(_, it)| built_in::parameters(it.usage).get(index).map(|at| &it.usage[at.clone()]))
                .map(|param| Self::test_argument(function, param)),
            _ => built_in::signatures(receiver)
                .filter(|signature| signature.name == function)
                .find_map(|signature| Self::script_argument(signature, index)),
        };
        expected.unwrap_or(Self::Anything)
    }

    fn script_argument(signature: Signature, index: usize) -> Option<Self> {
        let Some(param) = signature.params.get(index) else {
            return signature.arities().contains(&(index + 1)).then_some(Self::Options(signature.options));
        };
        Some(match (signature.name, param.name) {
            ("personality", "name") => Self::NewName(NameKind::Personality),
            ("personality", "fields") => Self::Personality,
            ("param", _) => Self::Name(NameKind::Param),
            ("slot", _) => Self::Name(NameKind::Slot),
            ("interrupted", _) => Self::Name(NameKind::Label),
            (_, "animation") => Self::Animation,
            (_, "first" | "state") if param.ty == ArgType::Text => Self::Name(NameKind::State),
            _ => Self::of_type(param.ty),
        })
    }

    fn test_argument(function: &str, param: &str) -> Self {
        match (function, param) {
            (_, "kind") => Self::Name(NameKind::Personality),
            (_, "key") => Self::TuningPath,
            (_, "keys") => Self::InputKeys,
            (_, "type") => Self::EventType,
            (_, "legend") => Self::TestLegend,
            (_, "options") => Self::Options(CREATURE_OPTIONS),
            ("the" | "said", "name") => Self::Name(NameKind::Personality),
            ("harm", "name") => Self::Relation,
            ("marker", _) => Self::NewName(NameKind::Marker),
            ("at", _) | (_, "place") => Self::Name(NameKind::Marker),
            ("gate" | "lever" | "plate" | "zone" | "signal" | "signalled", "name") => {
                Self::Name(NameKind::Signal)
            }
            _ => Self::Anything,
        }
    }

    fn of_type(ty: ArgType) -> Self {
        match ty {
            ArgType::Kind => Self::Name(NameKind::Personality),
            ArgType::ParamName => Self::Name(NameKind::Param),
            ArgType::ReadKey => Self::Name(NameKind::BlackboardKey),
            ArgType::WrittenKey => Self::NewName(NameKind::BlackboardKey),
            ArgType::ReadSignal => Self::Name(NameKind::Signal),
            ArgType::WrittenSignal => Self::NewName(NameKind::Signal),
            ArgType::Name => Self::NewName(NameKind::Label),
            ArgType::NamedNodes => Self::NewNames(NameKind::State),
            _ => Self::Value(ty),
        }
    }

    /// What the brackets after a legend item's name hold.
    pub fn in_legend_item(name: &str) -> Self {
        match name {
            "Creature" | "Den" => Self::Name(NameKind::Personality),
            "Marker" => Self::NewName(NameKind::Marker),
            "Gate" | "Lever" | "Plate" | "Zone" => Self::NewName(NameKind::Signal),
            _ => {
                let example = LEGEND_EXAMPLES.into_iter().find(|example| legend_item_name(example) == name);
                let has_fields =
                    |it: &&str| code_tokens(it, Language::Ron).iter().any(|token| token.text(it) == ":");
                example.filter(has_fields).map_or(Self::Anything, Self::LegendFields)
            }
        }
    }

    /// Whether round brackets hold fields here, as they may in RON.
    pub fn is_struct(self) -> bool {
        matches!(
            self,
            Self::Tuning | Self::TuningSection(_) | Self::GameSection(_) | Self::Room | Self::LegendFields(_)
        )
    }

    /// The value of `key`, if this is a map.
    pub fn entry(self, key: &str) -> Self {
        let of_field = |field: FieldInfo| match (field.name, field.ty) {
            ("extends", _) => Self::Parent,
            ("params", _) => Self::NewNames(NameKind::Param),
            ("sprite", _) => Self::SpriteFile,
            ("animations", _) => Self::SpriteAnimations,
            ("slots", _) => Self::NewNames(NameKind::Slot),
            (name, Some(ArgType::Map)) => Self::Group(name),
            (_, ty) => ty.map_or(Self::Relation, Self::of_type),
        };
        let field_in = |group| script::field_infos(group).into_iter().find(|it| it.name == key).map(of_field);
        let expected = match (self, key) {
            (Self::Personality, _) => field_in(None),
            (Self::Group(group), _) => field_in(Some(group)),
            (Self::Options(options), _) => {
                options.iter().find(|it| it.name == key).map(|it| Self::of_type(it.ty))
            }
            (Self::NewNames(NameKind::Slot | NameKind::State), _) => Some(Self::Value(ArgType::Node)),
            (Self::TestLegend, _) | (Self::LegendFields(_), "kind") => {
                Some(Self::Name(NameKind::Personality))
            }
            (Self::Tuning, _) => {
                crate::tuning::keys().find(|it| it.section == key).map(|it| Self::TuningSection(it.section))
            }
            (Self::SpriteAnimations, _) => Some(Self::SpriteAnimation),
            (Self::GameSection(_), "look") => Some(Self::Group("look")),
            (Self::GameSection(""), _) => {
                GAME_FIELDS.iter().find(|(name, _)| *name == key).map(|(name, _)| Self::GameSection(name))
            }
            (Self::Room, "legend") => Some(Self::Legend),
            (Self::Room, "theme") => Some(Self::Theme),
            (Self::Legend, _) => Some(Self::LegendItem),
            (Self::LegendFields(_), "params") => Some(Self::Value(ArgType::Overrides)),
            (Self::LegendFields(_), "facing") => Some(Self::Facing),
            (Self::LegendFields(_), "room") => Some(Self::RoomName),
            _ => None,
        };
        expected.unwrap_or(Self::Anything)
    }

    /// The item at `index`, if this is a list.
    pub fn item(self, index: usize) -> Self {
        match (self, index) {
            (Self::Value(ArgType::Nodes), _) | (Self::ScoredPair, 1) => Self::Value(ArgType::Node),
            (Self::Value(ArgType::ScoredNodes), _) => Self::ScoredPair,
            (Self::ScoredPair, 0) => Self::Value(ArgType::Score),
            (Self::Value(ArgType::PatrolRoute), _) => Self::Value(ArgType::Target),
            (Self::Relation, _) => Self::Relation,
            _ => Self::Anything,
        }
    }

    /// Whether a closure here is given `me`.
    pub fn gives_me(self) -> bool {
        matches!(self, Self::Value(ArgType::Closure(_) | ArgType::Score | ArgType::Target))
    }
}
