//! Declarations into personalities: each one's fields laid over those of its ancestors.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rhai::{Dynamic, Map};

use super::bind::PersonalityDecl;
use super::convert::{self, VaryRange, type_name};
use super::fields::{DEFAULT_HEALTH, GROUPS, HEALTH, PersonalityFields, RELATIONS, TOP, type_of_field};
use super::node::{ScriptNode, hint};
use crate::behaviour::SourceLocation;
use crate::creature::{
    Arg, ArgDef, ArgType, FieldDeclarationSite, MindTreeRole, ParamDefault, Params, ValidTargetNames, Value,
    wrong_argument,
};
use crate::diagnostic::{Problem, TextPosition, did_you_mean, did_you_mean_or_list};
use crate::look::{Look, LookValue};

const MAX_ANCESTORS: usize = 100;

/// One version of a slot, a reaction or the brain.
#[derive(Clone)]
pub struct SlotOrTreeVersion {
    pub node: ScriptNode,
    pub origin: SourceLocation,
    /// The personality that wrote it.
    pub author: Rc<str>,
}

/// Everything that a personality and its ancestors declare. Nodes run from the oldest ancestor's to its own.
#[derive(Default)]
pub struct MergedPersonality {
    pub fields: PersonalityFields,
    pub look: Look,
    pub health: u32,
    pub persistent: bool,
    /// In the order of `RELATIONS`.
    pub relations: [Vec<Rc<str>>; 3],
    pub param_defaults: BTreeMap<Rc<str>, ParamDefault>,
    pub structural: BTreeSet<Rc<str>>,
    pub field_sources: BTreeMap<String, FieldDeclarationSite>,
    pub slots: BTreeMap<Rc<str>, Vec<SlotOrTreeVersion>>,
    pub trees: [Vec<SlotOrTreeVersion>; MindTreeRole::ALL.len()],
}

pub struct InheritanceResolver<'a> {
    pub declarations: BTreeMap<Rc<str>, &'a PersonalityDecl>,
    /// Includes personalities whose files did not load.
    pub names: &'a ValidTargetNames,
    /// Every key of every map, in each file.
    pub keys: &'a [Vec<(TextPosition, String)>],
}

impl<'a> InheritanceResolver<'a> {
    /// Where a field was written. Rhai's maps have no positions, so this is the first such key after the
    /// call.
    fn locate(&self, declaration: &PersonalityDecl, path: &[&str]) -> SourceLocation {
        let (keys, mut spot) = (&self.keys[declaration.file], declaration.origin.spot);
        for name in path {
            let (before, after) = keys.split_at(keys.partition_point(|(at, _)| *at <= spot));
            let found = after.iter().chain(before.iter().rev()).find(|(_, key)| key == name);
            spot = found.map_or(spot, |&(at, _)| at);
        }
        SourceLocation { source: declaration.origin.source.clone(), spot }
    }

    /// The personality and its ancestors, oldest first. The error is none if it is reported at another
    /// personality.
    pub fn ancestry(&self, own: &'a PersonalityDecl) -> Result<Vec<&'a PersonalityDecl>, Option<Problem>> {
        let (mut line, mut child) = (vec![own], own);
        let error = |at, cause: String| Err(Some(self.locate(at, &["extends"]).error(cause)));
        while let Some(parent) = child.fields.get("extends") {
            let Ok(name) = parent.clone().into_immutable_string() else {
                let found = type_name(parent);
                return error(
                    child,
                    format!("`extends` must be a personality's name in quotes, not {found}"),
                );
            };
            let Some(&parent) = self.declarations.get(name.as_str()) else {
                if self.names.kinds.contains_key(name.as_str()) {
                    return Err(None);
                }
                let others =
                    self.names.kinds.keys().filter(|other| **other != child.name).map(|other| &**other);
                return error(child, format!("unknown parent `{name}`{}", did_you_mean(&name, others)));
            };
            let names: Vec<&str> = line.iter().map(|member| &*member.name).collect();
            if parent.name == own.name && names.iter().min() == names.first() {
                return error(
                    own,
                    format!("inheritance forms a cycle: {} extends {name}", names.join(" extends ")),
                );
            } else if names.contains(&&*parent.name) {
                return Err(None);
            } else if line.len() > MAX_ANCESTORS {
                return error(own, format!("this passes the limit of {MAX_ANCESTORS} ancestors"));
            }
            line.push(parent);
            child = parent;
        }
        line.reverse();
        Ok(line)
    }

    pub fn merge(&self, line: &[&PersonalityDecl], problems: &mut Vec<Problem>) -> MergedPersonality {
        let mut merged = MergedPersonality { health: DEFAULT_HEALTH, ..MergedPersonality::default() };
        merged.relations[0].push(ValidTargetNames::PLAYER.into());
        let lacks_ancestors = line[0].fields.contains_key("extends");
        let fields =
            line.iter().flat_map(|own| own.fields.iter().map(move |(field, value)| (own, field, value)));
        let mut fields: Vec<_> = fields.collect();
        // Params go first, because an ancestor's other fields may use a descendant's values.
        fields.sort_by_key(|&(_, field, _)| field != "params");
        for (own, field, value) in fields {
            let is_group = TOP.iter().any(|(name, _)| name == field) && type_of_field(field) == ArgType::Map;
            let map = if is_group { value.read_lock::<Map>() } else { None };
            let entries = match &map {
                Some(map) => {
                    map.iter().map(|(key, value)| (vec![field.as_str(), key.as_str()], value)).collect()
                }
                None => vec![(vec![field.as_str()], value)],
            };
            for (path, value) in entries {
                let source =
                    FieldDeclarationSite { author: own.name.clone(), origin: self.locate(own, &path) };
                // A missing ancestor may declare the param.
                if lacks_ancestors && field != "params" && merged.lacks_a_param_of(value) {
                    continue;
                }
                if let Err(cause) = merged.set(&path, value, &source, self.names) {
                    problems.push(source.origin.error(cause));
                }
                if path == ["look", "animations"] {
                    for name in value.read_lock::<Map>().iter().flat_map(|animations| animations.keys()) {
                        let origin = self.locate(own, &["look", "animations", name]);
                        let site = FieldDeclarationSite { author: own.name.clone(), origin };
                        merged.field_sources.insert(format!("look.animations.{name}"), site);
                    }
                }
                if is_group {
                    merged.field_sources.insert(path.join("."), source);
                }
            }
        }
        merged
    }
}

impl MergedPersonality {
    /// With every varied param at the same `share` of its range.
    pub fn params(&self, share: f64) -> Params {
        self.param_defaults.iter().map(|(name, default)| (name.clone(), default.value(share))).collect()
    }

    /// The value of something that is the same for every creature of the personality.
    pub fn fixed(
        &mut self,
        owner: &str,
        def: &ArgDef,
        arg: &Arg,
        names: &ValidTargetNames,
    ) -> Result<Value, String> {
        let params = self.params(0.0);
        names.check_arg(owner, def, arg, &params)?;
        for name in arg.params_used() {
            if matches!(self.param_defaults.get(name), Some(ParamDefault::Varied(..))) {
                return Err(format!(
                    "in `{owner}`, {} is the same for every creature, so it cannot use `{name}`, which \
                     varies",
                    def.name
                ));
            }
            self.structural.insert(name.clone());
        }
        Ok(arg.value(&params).unwrap_or_default().into_owned())
    }

    fn lacks_a_param_of(&self, value: &Dynamic) -> bool {
        let lacks = |arg: Arg| arg.params_used().iter().any(|&name| !self.param_defaults.contains_key(name));
        convert::to_plain_arg(value).is_ok_and(lacks)
    }

    /// `path` is a field, or a field and a key of its map.
    fn set(
        &mut self,
        path: &[&str],
        value: &Dynamic,
        source: &FieldDeclarationSite,
        names: &ValidTargetNames,
    ) -> Result<(), String> {
        let found = type_name(value);
        let node = || match value.clone().try_cast::<ScriptNode>() {
            Some(node) => {
                Ok(SlotOrTreeVersion { node, origin: source.origin.clone(), author: source.author.clone() })
            }
            None => Err(format!("`{}` must be a node, not {found}{}", path.join("."), hint(value))),
        };
        let mut plain = |owner: &str, name: &'static str, ty: ArgType| {
            let def = ArgDef::new(name, ty);
            let arg = convert::to_plain_arg(value).map_err(|found| wrong_argument(owner, &def, &found))?;
            self.fixed(owner, &def, &arg, names)
        };
        match *path {
            [field] if !TOP.iter().any(|(name, _)| *name == field) => return Err(unknown_field(field)),
            ["extends"] => {}
            ["brain"] => self.trees[MindTreeRole::Brain as usize].push(node()?),
            ["small_brain"] if value.is_unit() => self.trees[MindTreeRole::SmallBrain as usize].clear(),
            ["small_brain"] => self.trees[MindTreeRole::SmallBrain as usize].push(node()?),
            ["slots", name] => {
                let node = node()?;
                self.slots.entry(name.into()).or_default().push(node);
            }
            ["reactions", name] => {
                let role = MindTreeRole::REACTIONS
                    [choice("reactions", name, &MindTreeRole::REACTIONS.map(MindTreeRole::name))?];
                if value.is_unit() {
                    self.trees[role as usize].clear();
                } else {
                    self.trees[role as usize].push(node()?);
                }
            }
            _ if ScriptNode::is_broken(value) => {}
            ["health"] => {
                self.health = plain("personality", "health", HEALTH)?.number().unwrap_or(1.0) as u32
            }
            ["persistent"] => {
                self.persistent = plain("personality", "persistent", ArgType::Flag)? == Value::Flag(true)
            }
            ["params", name] => {
                let default = match (value.read_lock::<VaryRange>(), convert::to_value(value)) {
                    (Some(range), _) => ParamDefault::Varied(range.0, range.1),
                    (_, Ok(value)) => ParamDefault::Fixed(value),
                    _ => {
                        let plain = ArgType::Plain;
                        return Err(format!(
                            "the param `{name}` must be {plain} or `vary(low, high)`, not {found}"
                        ));
                    }
                };
                self.param_defaults.insert(name.into(), default);
            }
            ["look", key] => {
                let value = plain("look", "each field", ArgType::Plain)?;
                self.look.set(key, look_value(&value))?;
            }
            ["relations", key] => {
                let index = choice("relations", key, &RELATIONS)?;
                let listed = match plain("relations", "each relation", ArgType::Plain)? {
                    Value::List(listed) => listed.to_vec(),
                    name => vec![name],
                };
                self.relations[index] =
                    listed.iter().map(|name| relation(key, name, names)).collect::<Result<_, _>>()?;
            }
            [group, key] => {
                let fields =
                    GROUPS.iter().find(|(name, _)| *name == group).map_or(&[][..], |(_, fields)| fields);
                let field =
                    &fields[choice(group, key, &Vec::from_iter(fields.iter().map(|field| field.name)))?];
                let value = plain(group, field.name, field.ty)?;
                (field.set)(&mut self.fields, &value);
            }
            _ => return Err(format!("`{}` must be {}, not {found}", path[0], ArgType::Map)),
        }
        Ok(())
    }
}

fn look_value(value: &Value) -> LookValue<'_> {
    match value {
        Value::Flag(flag) => LookValue::Flag(*flag),
        Value::Text(text) => LookValue::Text(text),
        Value::List(items) => LookValue::List(items.iter().map(look_value).collect()),
        Value::Map(map) => LookValue::Map(map.iter().map(|(key, item)| (&**key, look_value(item))).collect()),
        _ => value.number().map_or(LookValue::Other(value.type_name()), LookValue::Number),
    }
}

fn relation(key: &str, name: &Value, names: &ValidTargetNames) -> Result<Rc<str>, String> {
    let Value::Text(name) = name else {
        return Err(format!("`{key}` must be a list of names in quotes, not one with {name} in it"));
    };
    if &**name == ValidTargetNames::PLAYER || names.kinds.contains_key(name) {
        return Ok(name.clone());
    }
    let known = names.kinds.keys().map(|name| &**name).chain([ValidTargetNames::PLAYER]);
    Err(format!("unknown personality `{name}` in `{key}`{}", did_you_mean(name, known)))
}

fn choice(group: &str, key: &str, known: &[&str]) -> Result<usize, String> {
    let unknown =
        || format!("unknown field `{key}` in `{group}`{}", did_you_mean_or_list(key, known.iter().copied()));
    known.iter().position(|&name| name == key).ok_or_else(unknown)
}

fn unknown_field(field: &str) -> String {
    let group = if RELATIONS.contains(&field) {
        Some("relations")
    } else if MindTreeRole::REACTIONS.iter().any(|role| role.name() == field) {
        Some("reactions")
    } else {
        GROUPS
            .iter()
            .find(|(_, fields)| fields.iter().any(|known| known.name == field))
            .map(|(name, _)| *name)
    };
    let hint = match group {
        Some(group) => format!("; did you mean `{group}: #{{ {field}: … }}`?"),
        None => did_you_mean_or_list(field, TOP.map(|(name, _)| name)),
    };
    format!("unknown field `{field}` in `personality`{hint}")
}
