//! Declarations into personalities: each one's fields laid over those of its ancestors.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rhai::{Dynamic, Map};

use super::bind::PersonalityDecl;
use super::convert::{self, VaryRange, type_name};
use super::draft::{ScriptNode, hint};
use super::fields::{DEFAULT_HEALTH, GROUPS, HEALTH, PersonalityFields, RELATIONS, TOP};
use crate::behaviour::SourceLocation;
use crate::creature::{
    Arg, ArgDef, ArgType, FieldSource, ParamDefault, Params, TargetNames, TreeRole, Value, wrong_argument,
};
use crate::diagnostic::{Problem, TextPosition, did_you_mean};
use crate::look::{self, Look};

const MAX_ANCESTORS: usize = 100;

/// One version of a slot, a reaction or the brain.
#[derive(Clone)]
pub struct InheritedNode {
    pub node: ScriptNode,
    pub origin: SourceLocation,
    /// The personality that wrote it.
    pub author: Rc<str>,
}

/// Everything that a personality and its ancestors declare. Layers run from the oldest ancestor's to its own.
#[derive(Default)]
pub struct MergedPersonality {
    pub fields: PersonalityFields,
    pub look: Look,
    pub health: u32,
    /// In the order of `RELATIONS`.
    pub relations: [Vec<Rc<str>>; 3],
    pub param_defaults: BTreeMap<Rc<str>, ParamDefault>,
    pub structural: BTreeSet<Rc<str>>,
    pub field_sources: BTreeMap<String, FieldSource>,
    pub slots: BTreeMap<Rc<str>, Vec<InheritedNode>>,
    pub trees: [Vec<InheritedNode>; TreeRole::ALL.len()],
}

impl MergedPersonality {
    /// With every varied param at the same `share` of its range.
    pub fn params(&self, share: f64) -> Params {
        self.param_defaults.iter().map(|(name, preset)| (name.clone(), preset.value(share))).collect()
    }

    /// The value of something that is the same for every creature of the personality.
    pub fn fixed(
        &mut self,
        word: &str,
        param: &ArgDef,
        arg: &Arg,
        names: &TargetNames,
    ) -> Result<Value, String> {
        let params = self.params(0.0);
        names.check_arg(word, param, arg, &params)?;
        for name in arg.params_used() {
            if matches!(self.param_defaults.get(name), Some(ParamDefault::Varied(..))) {
                return Err(format!(
                    "in `{word}`, {} is the same for every creature, so it cannot use `{name}`, which varies",
                    param.name
                ));
            }
            self.structural.insert(name.clone());
        }
        Ok(arg.value(&params).unwrap_or_default().into_owned())
    }
}

pub struct Inheritance<'a> {
    pub declarations: BTreeMap<Rc<str>, &'a PersonalityDecl>,
    /// Includes personalities whose files did not load.
    pub names: &'a TargetNames,
    /// Every key of every map, in each file.
    pub keys: &'a [Vec<(TextPosition, String)>],
}

impl<'a> Inheritance<'a> {
    /// Where a field was written. Rhai's maps have no positions, so this is the first such key after the call.
    fn field_location(&self, declaration: &PersonalityDecl, path: &[&str]) -> SourceLocation {
        let (keys, mut spot) = (&self.keys[declaration.file], declaration.origin.spot);
        for name in path {
            let (before, after) = keys.split_at(keys.partition_point(|(at, _)| *at <= spot));
            let found = after.iter().chain(before.iter().rev()).find(|(_, key)| key == name);
            spot = found.map_or(spot, |&(at, _)| at);
        }
        SourceLocation { source: declaration.origin.source.clone(), spot }
    }

    /// The personality and its ancestors, oldest first.
    pub fn ancestry(
        &self,
        declaration: &'a PersonalityDecl,
        problems: &mut Vec<Problem>,
    ) -> Option<Vec<&'a PersonalityDecl>> {
        let mut line = vec![declaration];
        while let Some((child, parent)) =
            line.last().and_then(|child| Some((*child, child.fields.get("extends")?)))
        {
            let name = parent.clone().into_immutable_string();
            let cause = match name.as_ref().map(|name| (name, self.declarations.get(name.as_str()))) {
                Err(_) => {
                    format!("`extends` must be a personality's name in quotes, not {}", type_name(parent))
                }
                Ok((name, None)) if self.names.kinds.contains_key(name.as_str()) => return None,
                Ok((name, None)) => {
                    let others = self.names.kinds.keys().filter(|other| **other != child.name);
                    format!("unknown parent `{name}`{}", did_you_mean(name, others.map(|other| &**other)))
                }
                Ok((_, Some(parent))) if parent.name == declaration.name => {
                    let mut cycle: Vec<&str> = line.iter().map(|member| &*member.name).collect();
                    let first = cycle.iter().min() == cycle.first();
                    cycle.push(&declaration.name);
                    let cause = format!("inheritance forms a cycle: {}", cycle.join(" extends "));
                    problems
                        .extend(first.then(|| self.field_location(declaration, &["extends"]).error(cause)));
                    return None;
                }
                Ok((_, Some(parent))) if line.iter().any(|member| member.name == parent.name) => return None,
                Ok(_) if line.len() > MAX_ANCESTORS => {
                    let cause = format!("this passes the limit of {MAX_ANCESTORS} ancestors");
                    problems.push(self.field_location(declaration, &["extends"]).error(cause));
                    return None;
                }
                Ok((_, Some(parent))) => {
                    line.push(parent);
                    continue;
                }
            };
            problems.push(self.field_location(child, &["extends"]).error(cause));
            return None;
        }
        line.reverse();
        Some(line)
    }

    pub fn merge(&self, line: &[&PersonalityDecl], problems: &mut Vec<Problem>) -> MergedPersonality {
        let mut merged = MergedPersonality { health: DEFAULT_HEALTH, ..MergedPersonality::default() };
        merged.relations[0].push(TargetNames::PLAYER.into());
        // Params go first, because an ancestor's other fields may use a descendant's values.
        for params_pass in [true, false] {
            for declaration in line {
                for (field, value) in
                    declaration.fields.iter().filter(|(field, _)| (*field == "params") == params_pass)
                {
                    self.merge_field(&mut merged, declaration, field, value, problems);
                }
            }
        }
        merged
    }

    fn merge_field(
        &self,
        merged: &mut MergedPersonality,
        declaration: &PersonalityDecl,
        field: &str,
        value: &Dynamic,
        problems: &mut Vec<Problem>,
    ) {
        let layer = |path: &[&str], value: &Dynamic| {
            let node = value.clone().try_cast::<ScriptNode>();
            let node = node.ok_or_else(|| {
                format!("`{}` must be a node, not {}{}", path.join("."), type_name(value), hint(value))
            })?;
            Ok::<_, String>(InheritedNode {
                node,
                origin: self.field_location(declaration, path),
                author: declaration.name.clone(),
            })
        };
        let outcome = match (field, value.read_lock::<Map>()) {
            _ if !TOP.iter().any(|(name, _)| *name == field) => Err(unknown_field(field)),
            ("extends", _) => Ok(()),
            ("brain", _) => {
                layer(&[field], value).map(|layer| merged.trees[TreeRole::Brain as usize].push(layer))
            }
            ("small_brain", _) => {
                layer(&[field], value).map(|layer| merged.trees[TreeRole::SmallBrain as usize].push(layer))
            }
            _ if ScriptNode::is_broken(value) => Ok(()),
            ("health", _) => self
                .plain(merged, "personality", &ArgDef::new("health", HEALTH), value)
                .map(|health| merged.health = health.number().unwrap_or(1.0) as u32),
            (_, None) => Err(format!("`{field}` must be {}, not {}", ArgType::Map, type_name(value))),
            (_, Some(map)) => {
                for (key, value) in map.iter() {
                    let path = [field, key.as_str()];
                    let outcome = match field {
                        "slots" => layer(&path, value)
                            .map(|layer| merged.slots.entry(key.as_str().into()).or_default().push(layer)),
                        "reactions" => choice(field, key, TreeRole::REACTIONS.iter().map(|role| role.name()))
                            .and_then(|index| {
                                layer(&path, value).map(|layer| {
                                    merged.trees[TreeRole::REACTIONS[index] as usize].push(layer)
                                })
                            }),
                        _ if ScriptNode::is_broken(value) => Ok(()),
                        _ => self.set(merged, field, key, value),
                    };
                    let origin = self.field_location(declaration, &path);
                    problems.extend(outcome.err().map(|cause| origin.error(cause)));
                    merged
                        .field_sources
                        .insert(path.join("."), FieldSource { author: declaration.name.clone(), origin });
                }
                Ok(())
            }
        };
        problems.extend(outcome.err().map(|cause| self.field_location(declaration, &[field]).error(cause)));
    }

    fn plain(
        &self,
        merged: &mut MergedPersonality,
        group: &str,
        param: &ArgDef,
        value: &Dynamic,
    ) -> Result<Value, String> {
        let arg = convert::to_arg(value, &|_| Err("a closure".into()))
            .map_err(|found| wrong_argument(group, param, &found))?;
        merged.fixed(group, param, &arg, self.names)
    }

    fn set(
        &self,
        merged: &mut MergedPersonality,
        group: &str,
        key: &str,
        value: &Dynamic,
    ) -> Result<(), String> {
        match group {
            "params" => {
                let preset = match value.read_lock::<VaryRange>() {
                    Some(range) => ParamDefault::Varied(range.0, range.1),
                    None => ParamDefault::Fixed(convert::to_value(value).map_err(|_| {
                        format!(
                            "the param `{key}` must be {} or `vary(low, high)`, not {}",
                            ArgType::Plain,
                            type_name(value)
                        )
                    })?),
                };
                merged.param_defaults.insert(key.into(), preset);
            }
            "look" => {
                let value = self.plain(merged, group, &ArgDef::new("each field", ArgType::Plain), value)?;
                let text = value.to_text();
                merged
                    .look
                    .set(key, value.number().map_or(look::LookValue::Text(&text), look::LookValue::Number))?;
            }
            "relations" => {
                let index = choice(group, key, RELATIONS.into_iter())?;
                let names =
                    match self.plain(merged, group, &ArgDef::new("each relation", ArgType::Plain), value)? {
                        Value::List(names) => names.to_vec(),
                        name => vec![name],
                    };
                merged.relations[index] =
                    names.iter().map(|name| self.relation_name(key, name)).collect::<Result<_, _>>()?;
            }
            _ => {
                let fields =
                    GROUPS.iter().find(|(name, _)| *name == group).map_or(&[][..], |(_, fields)| fields);
                let field = &fields[choice(group, key, fields.iter().map(|field| field.name))?];
                let value = self.plain(merged, group, &ArgDef::new(field.name, field.ty), value)?;
                (field.set)(&mut merged.fields, &value);
            }
        }
        Ok(())
    }

    fn relation_name(&self, relation: &str, name: &Value) -> Result<Rc<str>, String> {
        let name = name.text().ok_or_else(|| {
            format!("`{relation}` must be a list of names in quotes, not one with {name} in it")
        })?;
        if &**name == TargetNames::PLAYER || self.names.kinds.contains_key(name) {
            return Ok(name.clone());
        }
        let known = self.names.kinds.keys().map(|name| &**name).chain([TargetNames::PLAYER]);
        Err(format!("unknown personality `{name}` in `{relation}`{}", did_you_mean(name, known)))
    }
}

fn choice<'k>(group: &str, key: &str, known: impl Iterator<Item = &'k str> + Clone) -> Result<usize, String> {
    known.clone().position(|name| name == key).ok_or_else(|| match did_you_mean(key, known.clone()) {
        hint if hint.is_empty() => {
            format!("unknown field `{key}` in `{group}`, which has {}", known.collect::<Vec<_>>().join(", "))
        }
        hint => format!("unknown field `{key}` in `{group}`{hint}"),
    })
}

fn unknown_field(field: &str) -> String {
    match GROUPS.iter().find(|(_, fields)| fields.iter().any(|known| known.name == field)) {
        Some((group, _)) => {
            format!("unknown field `{field}` in `personality`; did you mean `{group}: #{{ {field}: … }}`?")
        }
        None => choice("personality", field, TOP.iter().map(|(name, _)| *name)).err().unwrap_or_default(),
    }
}
