//! What scripts declare, with inheritance already worked out.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde::Serialize;

use super::{
    Arg, BodyTraits, CarriedLight, Contact, LeafDef, Params, TreeArgToCheck, ValidTargetNames, Value,
    unknown_param,
};
use crate::behaviour::{SourceLocation, Tree};
use crate::diagnostic::{Problem, closest, did_you_mean, did_you_mean_or, too_many_errors};
use crate::hashing::quick_hash;
use crate::level::{Room, RoomParamValue};
use crate::look::Look;
use crate::nav::{Gait, RoutePreferences};

/// A personality's position among the personalities. A reload may renumber them; their names last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct KindId(pub u32);

impl KindId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub struct LeafCall {
    pub def: &'static LeafDef,
    /// One for each of the leaf's params and options.
    pub args: Rc<[Arg]>,
}

pub type CreatureTree = Tree<LeafCall, Arg>;

/// What each of a personality's trees is for. A reaction interrupts whatever comes before it here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum MindTreeRole {
    #[default]
    Brain,
    Touched,
    Used,
    Blocked,
    Hurt,
    Released,
    Stunned,
    Stomped,
    Dying,
    /// Runs beside the others, slowly, on screen and off.
    SmallBrain,
}

impl MindTreeRole {
    pub const ALL: [Self; 10] = {
        use MindTreeRole::*;
        [Brain, Touched, Used, Blocked, Hurt, Released, Stunned, Stomped, Dying, SmallBrain]
    };
    pub const REACTIONS: [Self; 8] = {
        use MindTreeRole::*;
        [Touched, Used, Blocked, Hurt, Released, Stunned, Stomped, Dying]
    };

    pub fn name(self) -> &'static str {
        [
            "brain",
            "touched",
            "used",
            "blocked",
            "hurt",
            "released",
            "stunned",
            "stomped",
            "dying",
            "small_brain",
        ][self as usize]
    }

    /// Such a reaction always gets its first tick, and interrupts only if it needs more.
    pub fn is_contact(self) -> bool {
        matches!(self, Self::Touched | Self::Used | Self::Blocked | Self::Released | Self::Stomped)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Senses {
    pub range: f32,
    /// Degrees.
    pub fov: f32,
    /// How far past the range and the cone something is glimpsed, as a share of each.
    pub edge: f32,
    /// Seconds of plain sight that it takes to be sure of something at the limit of the range.
    pub notice: f32,
    /// Seconds for which it stays sure of something that it no longer senses.
    pub persistence: f32,
    /// Seconds until a last known position fades.
    pub memory: f32,
    /// Times the distance that a noise carries.
    pub hearing: f32,
}

impl Senses {
    /// A body on a wall or a ceiling sees all round, since it would otherwise face the wall that it climbs.
    pub fn while_clinging(self, is_clinging: bool) -> Self {
        if is_clinging { Self { fov: 360.0, ..self } } else { self }
    }
}

impl Default for Senses {
    fn default() -> Self {
        Self {
            range: 14.0,
            fov: 140.0,
            edge: 0.25,
            notice: 0.8,
            persistence: 4.0,
            memory: 60.0,
            hearing: 1.0,
        }
    }
}

/// Some kinds of creature, and perhaps the player.
#[derive(Clone, Debug, Default)]
pub struct KindSet {
    pub player: bool,
    /// With their descendants.
    pub kinds: Vec<KindId>,
}

impl KindSet {
    /// The player has no kind.
    pub fn includes(&self, kind: Option<KindId>) -> bool {
        kind.map_or(self.player, |kind| self.kinds.contains(&kind))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Relations {
    pub prey: KindSet,
    pub threats: KindSet,
    pub pack: KindSet,
}

/// A param as a personality declares it.
#[derive(Clone, Debug, PartialEq)]
pub enum ParamDefault {
    Fixed(Value),
    /// Each creature has its own number between these.
    Varied(f64, f64),
}

impl ParamDefault {
    /// `share` places a varied param between its ends.
    pub fn value(&self, share: f64) -> Value {
        match *self {
            Self::Fixed(ref value) => value.clone(),
            Self::Varied(low, high) => Value::Decimal(low * (1.0 - share) + high * share),
        }
    }
}

/// The personality that last set a field, and where.
#[derive(Clone, Debug)]
pub struct FieldDeclarationSite {
    pub author: Rc<str>,
    pub origin: SourceLocation,
}

#[derive(Debug)]
pub struct Personality {
    pub name: Rc<str>,
    pub id: KindId,
    /// Itself and its descendants.
    pub family: Vec<KindId>,
    /// Itself and those that it extends.
    pub ancestors: Vec<KindId>,
    pub gait: Gait,
    pub routes: RoutePreferences,
    pub traits: BodyTraits,
    pub contact: Contact,
    pub light: CarriedLight,
    /// Its death and its blackboard are kept in the saved game.
    pub persistent: bool,
    pub look: Rc<Look>,
    /// Those that its trees and their closures name.
    pub animations: Vec<(Rc<str>, SourceLocation)>,
    pub health: u32,
    pub senses: Senses,
    pub relations: Relations,
    pub param_defaults: BTreeMap<Rc<str>, ParamDefault>,
    /// Params that shape the body or the tree, and so cannot differ from creature to creature.
    pub structural: BTreeSet<Rc<str>>,
    /// The arguments that depend on params.
    pub param_uses: Vec<TreeArgToCheck>,
    /// The targets of each `last_seen` node, which it looks out for whatever it is doing.
    pub watches: Vec<Arg>,

    /// The kinds that its nodes summon or become, so that their graphs can be baked ahead.
    pub creates: Vec<KindId>,
    pub has_closures: bool,
    /// For each key of a map that a script has set, by a path such as `senses.range`.
    pub field_sources: BTreeMap<String, FieldDeclarationSite>,
    /// Indexed by `Role as usize`.
    pub trees: [CreatureTree; MindTreeRole::ALL.len()],
}

impl Personality {
    pub fn tree(&self, role: MindTreeRole) -> &CreatureTree {
        &self.trees[role as usize]
    }

    pub fn has(&self, role: MindTreeRole) -> bool {
        !self.tree(role).is_empty()
    }

    /// Never sensed, touched or hit.
    pub fn is_intangible(&self) -> bool {
        self.look.hidden || self.traits.intangible
    }

    /// Whether anything comes of touching it.
    pub fn has_contact(&self) -> bool {
        !self.is_intangible()
            && (self.contact.damage > 0 || self.contact.stomp || self.has(MindTreeRole::Touched))
    }

    pub fn has_small_brain(&self) -> bool {
        self.has(MindTreeRole::SmallBrain)
    }

    /// The params of one creature. Its place in a varied range depends only on its seed and the param's name.
    pub fn params(&self, overrides: &[(String, RoomParamValue)], seed: u64) -> Params {
        self.params_at(overrides, |name| fastrand::Rng::with_seed(quick_hash((seed, name))).f64())
    }

    fn params_at(&self, overrides: &[(String, RoomParamValue)], share: impl Fn(&str) -> f64) -> Params {
        let value = |name: &str, default: &ParamDefault| {
            let declared = default.value(share(name));
            match overrides.iter().find(|(key, _)| key == name).map(|(_, setting)| setting) {
                None => declared,
                Some(&RoomParamValue::Flag(flag)) => Value::Flag(flag),
                Some(RoomParamValue::Text(text)) => text.as_str().into(),
                Some(&RoomParamValue::Number(number)) => match declared {
                    Value::Whole(_) if number as i64 as f64 == number => Value::Whole(number as i64),
                    _ => Value::Decimal(number),
                },
            }
        };
        self.param_defaults.iter().map(|(name, default)| (name.clone(), value(name, default))).collect()
    }

    pub fn check_overrides(
        &self,
        overrides: &[(String, RoomParamValue)],
        names: &ValidTargetNames,
    ) -> Vec<String> {
        let extremes = [0.0, 1.0].map(|share| self.params_at(overrides, |_| share));
        let fault = |name: &str| {
            let Some(default) = self.param_defaults.get(name) else {
                return Some(format!(
                    "for `{}`: {}",
                    self.name,
                    unknown_param(name, self.param_defaults.keys()).message
                ));
            };
            let (wanted, given) = (default.value(0.0).type_name(), &extremes[0][name]);
            if wanted != given.type_name() && *default != ParamDefault::Fixed(Value::Nothing) {
                return Some(format!("the param `{name}` of `{}` must be {wanted}, not {given}", self.name));
            }
            if self.structural.contains(name) {
                return Some(format!(
                    "the param `{name}` shapes the body or the tree of every `{}`, so a room cannot change \
                     it; make a personality that extends it",
                    self.name
                ));
            }
            let uses_it =
                |arg_use: &&TreeArgToCheck| arg_use.arg.params_used().iter().any(|used| &***used == name);
            self.param_uses.iter().filter(uses_it).find_map(|arg_use| {
                let cause = extremes.iter().find_map(|params| arg_use.check(names, params).err())?.message;
                Some(format!("the param `{name}` does not fit at {}: {cause}", arg_use.origin))
            })
        };
        overrides.iter().filter_map(|(name, _)| fault(name)).collect()
    }
}

/// The signals or the blackboard keys that scripts are seen to name, for warnings and for `gloam check`.
#[derive(Debug, Default)]
pub struct NameReadsAndWrites {
    pub read: Vec<(Rc<str>, SourceLocation)>,
    pub written: Vec<(Rc<str>, SourceLocation)>,
    /// Harmless if nothing writes them, so suspect only when they look misspelt.
    pub forgotten: Vec<(Rc<str>, SourceLocation)>,
    /// Some closure works out the name that it writes, which may then be any.
    pub has_computed_write: bool,
}

impl NameReadsAndWrites {
    /// A warning for each name that is read, and that neither a script nor anything in `others` writes.
    pub fn unwritten(&self, verb: &str, others: &[&str], advice: &str) -> Vec<Problem> {
        let written: BTreeSet<&str> =
            self.written.iter().map(|(name, _)| &**name).chain(others.iter().copied()).collect();
        let is_suspect = |name: &str, may_be_meant: bool| {
            !written.contains(name) && (!may_be_meant || closest(name, written.iter().copied()).is_some())
        };
        let warning = |(name, origin): &(Rc<str>, SourceLocation)| {
            let hint = did_you_mean_or(name, written.iter().copied(), advice);
            origin.error(format!("nothing {verb} `{name}`{hint}")).into_warning()
        };
        let read = self.read.iter().filter(|(name, _)| is_suspect(name, self.has_computed_write));
        read.chain(self.forgotten.iter().filter(|(name, _)| is_suspect(name, true))).map(warning).collect()
    }
}

/// The names of the cues that scripts play.
#[derive(Debug, Default)]
pub struct ScriptSounds {
    /// By `sound`.
    pub required: Vec<(Rc<str>, SourceLocation)>,
    /// An animation plays the cue of its name, if there is one.
    pub animations: Vec<Rc<str>>,
    /// Some name is worked out as the game runs, and may then be any.
    pub has_computed_name: bool,
}

impl ScriptSounds {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.required.iter().map(|(name, _)| name).chain(&self.animations).map(|name| &**name)
    }
}

/// Every personality, in order of name.
#[derive(Debug, Default)]
pub struct Personalities {
    pub all: Vec<Rc<Personality>>,
    pub targets: ValidTargetNames,
    pub signals: NameReadsAndWrites,
    pub sounds: ScriptSounds,
    /// Whatever runs the closures, which hold it only weakly.
    pub interpreter: Option<Rc<dyn Any>>,
}

impl Personalities {
    pub fn find(&self, name: &str) -> Option<KindId> {
        self.targets.kinds.get(name).copied()
    }

    pub fn get(&self, kind: KindId) -> &Rc<Personality> {
        &self.all[kind.index()]
    }

    pub fn named(&self, name: &str) -> Option<&Personality> {
        Some(self.get(self.find(name)?))
    }

    pub fn iter(&self) -> impl Iterator<Item = (KindId, &Rc<Personality>)> {
        self.all.iter().map(|personality| (personality.id, personality))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.all.iter().map(|personality| &*personality.name)
    }

    /// The message for a name that [`Cast::find`] does not know.
    pub fn unknown(&self, name: &str) -> String {
        format!("no script has a personality `{name}`{}", did_you_mean(name, self.names()))
    }

    /// What is wrong with placing a creature of this kind with these overrides.
    pub fn check_spawn(&self, kind: &str, params: &[(String, RoomParamValue)]) -> Vec<String> {
        match self.find(kind) {
            Some(kind) => self.get(kind).check_overrides(params, &self.targets),
            None => vec![self.unknown(kind)],
        }
    }

    /// Checks the kinds and params that a room's creatures and dens name.
    pub fn check_room(&self, room: &Room, problems: &mut Vec<Problem>) {
        let mut glyphs = BTreeSet::new();
        for spawn in &room.spawns {
            if too_many_errors(problems) {
                return;
            } else if !glyphs.insert(spawn.glyph) {
                continue;
            }
            for cause in self.check_spawn(&spawn.kind, &spawn.params) {
                problems.push(room.source.error(spawn.spot, cause));
            }
        }
        let mut entries = BTreeSet::new();
        for den in &room.dens {
            if entries.insert(den.spot) && self.find(&den.kind).is_none() {
                problems.push(room.source.error(den.spot, self.unknown(&den.kind)));
            }
        }
    }
}
