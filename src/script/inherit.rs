//! Declarations into personalities: each one's fields laid over those of its ancestors.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rhai::{Dynamic, Map};

use super::bind::Declaration;
use super::convert::{self, Variation, sort_of};
use super::draft::{Node, hint};
use super::fields::{DEFAULT_HEALTH, GROUPS, HEALTH, RELATIONS, TOP, Traits};
use crate::behaviour::Origin;
use crate::creature::{Arg, Credit, Names, Param, Params, Preset, Role, Shape, Value, misfit};
use crate::diagnostic::{Problem, Spot, did_you_mean};
use crate::look::{self, Look};

const LONGEST_LINE: usize = 100;

/// One version of a slot, a reaction or the brain.
#[derive(Clone)]
pub struct Layer {
    pub node: Node,
    pub origin: Origin,
    /// The personality that wrote it.
    pub author: Rc<str>,
}

/// Everything that a personality and its ancestors declare. Layers run from the oldest ancestor's to its own.
#[derive(Default)]
pub struct Merged {
    pub traits: Traits,
    pub look: Look,
    pub health: u32,
    /// In the order of `RELATIONS`.
    pub relations: [Vec<Rc<str>>; 3],
    pub presets: BTreeMap<Rc<str>, Preset>,
    pub structural: BTreeSet<Rc<str>>,
    pub credits: BTreeMap<String, Credit>,
    pub slots: BTreeMap<Rc<str>, Vec<Layer>>,
    pub trees: [Vec<Layer>; Role::ALL.len()],
}

impl Merged {
    /// With every varied param at the same `share` of its range.
    pub fn params(&self, share: f64) -> Params {
        self.presets.iter().map(|(name, preset)| (name.clone(), preset.value(share))).collect()
    }

    /// The value of something that is the same for every creature of the personality.
    pub fn fixed(&mut self, word: &str, param: &Param, arg: &Arg, names: &Names) -> Result<Value, String> {
        let params = self.params(0.0);
        names.admit(word, param, arg, &params)?;
        for name in arg.params_used() {
            if matches!(self.presets.get(name), Some(Preset::Varied(..))) {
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

pub struct Family<'a> {
    pub declarations: BTreeMap<Rc<str>, &'a Declaration>,
    /// Includes personalities whose files did not load.
    pub names: &'a Names,
    /// Every key of every map, in each file.
    pub keys: &'a [Vec<(Spot, String)>],
}

impl<'a> Family<'a> {
    /// Where a field was written. Rhai's maps have no positions, so this is the first such key after the call.
    fn place(&self, declaration: &Declaration, path: &[&str]) -> Origin {
        let (keys, mut spot) = (&self.keys[declaration.file], declaration.origin.spot);
        for name in path {
            let (before, after) = keys.split_at(keys.partition_point(|(at, _)| *at <= spot));
            let found = after.iter().chain(before.iter().rev()).find(|(_, key)| key == name);
            spot = found.map_or(spot, |&(at, _)| at);
        }
        Origin { source: declaration.origin.source.clone(), spot }
    }

    /// The personality and its ancestors, oldest first.
    pub fn line(
        &self,
        declaration: &'a Declaration,
        problems: &mut Vec<Problem>,
    ) -> Option<Vec<&'a Declaration>> {
        let mut line = vec![declaration];
        while let Some((child, parent)) =
            line.last().and_then(|child| Some((*child, child.fields.get("extends")?)))
        {
            let name = parent.clone().into_immutable_string();
            let cause = match name.as_ref().map(|name| (name, self.declarations.get(name.as_str()))) {
                Err(_) => {
                    format!("`extends` must be a personality's name in quotes, not {}", sort_of(parent))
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
                    problems.extend(first.then(|| self.place(declaration, &["extends"]).error(cause)));
                    return None;
                }
                Ok((_, Some(parent))) if line.iter().any(|member| member.name == parent.name) => return None,
                Ok(_) if line.len() > LONGEST_LINE => {
                    let cause = format!("this passes the limit of {LONGEST_LINE} ancestors");
                    problems.push(self.place(declaration, &["extends"]).error(cause));
                    return None;
                }
                Ok((_, Some(parent))) => {
                    line.push(parent);
                    continue;
                }
            };
            problems.push(self.place(child, &["extends"]).error(cause));
            return None;
        }
        line.reverse();
        Some(line)
    }

    pub fn merge(&self, line: &[&Declaration], problems: &mut Vec<Problem>) -> Merged {
        let mut merged = Merged { health: DEFAULT_HEALTH, ..Merged::default() };
        merged.relations[0].push(Names::PLAYER.into());
        // Params go first, because an ancestor's other fields may use a descendant's values.
        for params_pass in [true, false] {
            for declaration in line {
                for (field, value) in
                    declaration.fields.iter().filter(|(field, _)| (*field == "params") == params_pass)
                {
                    self.lay(&mut merged, declaration, field, value, problems);
                }
            }
        }
        merged
    }

    fn lay(
        &self,
        merged: &mut Merged,
        declaration: &Declaration,
        field: &str,
        value: &Dynamic,
        problems: &mut Vec<Problem>,
    ) {
        let layer = |path: &[&str], value: &Dynamic| {
            let node = value.clone().try_cast::<Node>();
            let node = node.ok_or_else(|| {
                format!("`{}` must be a node, not {}{}", path.join("."), sort_of(value), hint(value))
            })?;
            Ok::<_, String>(Layer {
                node,
                origin: self.place(declaration, path),
                author: declaration.name.clone(),
            })
        };
        let outcome = match (field, value.read_lock::<Map>()) {
            _ if !TOP.iter().any(|(name, _)| *name == field) => Err(unknown_field(field)),
            ("extends", _) => Ok(()),
            ("brain", _) => {
                layer(&[field], value).map(|layer| merged.trees[Role::Brain as usize].push(layer))
            }
            ("small_brain", _) => {
                layer(&[field], value).map(|layer| merged.trees[Role::SmallBrain as usize].push(layer))
            }
            _ if Node::is_broken(value) => Ok(()),
            ("health", _) => self
                .plain(merged, "personality", &Param::new("health", HEALTH), value)
                .map(|health| merged.health = health.number().unwrap_or(1.0) as u32),
            (_, None) => Err(format!("`{field}` must be {}, not {}", Shape::Map, sort_of(value))),
            (_, Some(map)) => {
                for (key, value) in map.iter() {
                    let path = [field, key.as_str()];
                    let outcome = match field {
                        "slots" => layer(&path, value)
                            .map(|layer| merged.slots.entry(key.as_str().into()).or_default().push(layer)),
                        "reactions" => choice(field, key, Role::REACTIONS.iter().map(|role| role.name()))
                            .and_then(|index| {
                                layer(&path, value)
                                    .map(|layer| merged.trees[Role::REACTIONS[index] as usize].push(layer))
                            }),
                        _ if Node::is_broken(value) => Ok(()),
                        _ => self.set(merged, field, key, value),
                    };
                    let origin = self.place(declaration, &path);
                    problems.extend(outcome.err().map(|cause| origin.error(cause)));
                    merged
                        .credits
                        .insert(path.join("."), Credit { author: declaration.name.clone(), origin });
                }
                Ok(())
            }
        };
        problems.extend(outcome.err().map(|cause| self.place(declaration, &[field]).error(cause)));
    }

    fn plain(
        &self,
        merged: &mut Merged,
        group: &str,
        param: &Param,
        value: &Dynamic,
    ) -> Result<Value, String> {
        let arg = convert::to_arg(value, &|_| Err("a closure".into()))
            .map_err(|found| misfit(group, param, &found))?;
        merged.fixed(group, param, &arg, self.names)
    }

    fn set(&self, merged: &mut Merged, group: &str, key: &str, value: &Dynamic) -> Result<(), String> {
        match group {
            "params" => {
                let preset = match value.read_lock::<Variation>() {
                    Some(range) => Preset::Varied(range.0, range.1),
                    None => Preset::Fixed(convert::to_value(value).map_err(|_| {
                        format!(
                            "the param `{key}` must be {} or `vary(low, high)`, not {}",
                            Shape::Plain,
                            sort_of(value)
                        )
                    })?),
                };
                merged.presets.insert(key.into(), preset);
            }
            "look" => {
                let value = self.plain(merged, group, &Param::new("each field", Shape::Plain), value)?;
                let text = value.spoken();
                merged.look.set(key, value.number().map_or(look::Value::Text(&text), look::Value::Number))?;
            }
            "relations" => {
                let index = choice(group, key, RELATIONS.into_iter())?;
                let names =
                    match self.plain(merged, group, &Param::new("each relation", Shape::Plain), value)? {
                        Value::List(names) => names.to_vec(),
                        name => vec![name],
                    };
                merged.relations[index] =
                    names.iter().map(|name| self.kin(key, name)).collect::<Result<_, _>>()?;
            }
            _ => {
                let fields =
                    GROUPS.iter().find(|(name, _)| *name == group).map_or(&[][..], |(_, fields)| fields);
                let field = &fields[choice(group, key, fields.iter().map(|field| field.name))?];
                let value = self.plain(merged, group, &Param::new(field.name, field.shape), value)?;
                (field.set)(&mut merged.traits, &value);
            }
        }
        Ok(())
    }

    fn kin(&self, relation: &str, name: &Value) -> Result<Rc<str>, String> {
        let name = name.text().ok_or_else(|| {
            format!("`{relation}` must be a list of names in quotes, not one with {name} in it")
        })?;
        if &**name == Names::PLAYER || self.names.kinds.contains_key(name) {
            return Ok(name.clone());
        }
        let known = self.names.kinds.keys().map(|name| &**name).chain([Names::PLAYER]);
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
