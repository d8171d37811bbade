//! Finds the blackboard keys, signals and sounds that scripts name, and warns of keys that nothing writes.

use std::rc::Rc;

use rhai::{ASTNode, Expr};

use super::{call_at, each_node, members};
use crate::behaviour::{NodeKind, SourceLocation};
use crate::creature::{Arg, ArgType, LeafDef, NameReadsAndWrites, ScriptSounds};
use crate::diagnostic::Problem;
use crate::script::compile::PersonalityWithTrees;
use crate::script::errors::position_of;
use crate::script::files::ScriptFiles;

#[derive(Default)]
struct NameUses {
    keys: NameReadsAndWrites,
    signals: NameReadsAndWrites,
    sounds: ScriptSounds,
}

impl NameUses {
    /// A call of `def`, with its first argument if that is known.
    fn add(&mut self, def: &LeafDef, name: Option<Rc<str>>, origin: &SourceLocation) {
        let first = def.signature.params.first();
        if let Some(first) =
            first.filter(|first| matches!(first.ty, ArgType::Sound) || first.name == "animation")
        {
            match name {
                Some(name) if first.name == "animation" => self.sounds.animations.push(name),
                Some(name) => self.sounds.required.push((name, origin.clone())),
                None => self.sounds.has_computed_name = true,
            }
            return;
        }
        let (uses, writes) = match first.map(|first| first.ty) {
            Some(ArgType::ReadKey) => (&mut self.keys, false),
            Some(ArgType::WrittenKey) => (&mut self.keys, true),
            Some(ArgType::ReadSignal) => (&mut self.signals, false),
            Some(ArgType::WrittenSignal) => (&mut self.signals, true),
            _ => return,
        };
        match name {
            Some(name) if writes => uses.written.push((name, origin.clone())),
            Some(name) if def.signature.name == "forget" => uses.forgotten.push((name, origin.clone())),
            Some(name) => uses.read.push((name, origin.clone())),
            None => uses.has_computed_write |= writes,
        }
    }
}

/// Returns the signals and the sounds, which can be judged only against the rooms and the assets. Any
/// personality's write counts, since they share modules.
pub fn check_keys(
    scripts: &ScriptFiles,
    all: &[PersonalityWithTrees],
    problems: &mut Vec<Problem>,
) -> (NameReadsAndWrites, ScriptSounds) {
    let mut uses = NameUses::default();
    for own in all {
        uses.sounds.animations.extend(own.info.animations.iter().map(|(name, _)| Rc::clone(name)));
        let params = own.merged.params(0.0);
        for (tree, node) in own.trees.iter().flat_map(|tree| (0..tree.len()).map(move |node| (tree, node))) {
            if let NodeKind::Leaf(leaf) = tree.kind(node) {
                // A room may give a param any value.
                let key = leaf.args.first().filter(|key| !matches!(key, Arg::Param(_)));
                let key = key.and_then(|key| key.value(&params)?.text().cloned());
                uses.add(leaf.def, key, &tree.label(node).origin);
            }
        }
    }
    for (file, ast) in scripts.files.iter().filter_map(|file| Some((file, file.ast.as_ref()?))) {
        each_node(ast, |_, node| {
            let (call, at, is_method) = match (node, call_at(node)) {
                (ASTNode::Expr(Expr::MethodCall(call, at)), _) => (&**call, *at, true),
                (_, Some((call, at))) => (call, at, false),
                _ => return,
            };
            let Some((def, spot)) =
                members().find(|def| def.signature.name == call.name).zip(position_of(at))
            else {
                return;
            };
            let origin = SourceLocation { source: file.source.clone(), spot };
            match call.args.first() {
                Some(Expr::StringConstant(key, _)) => uses.add(def, Some(key.as_str().into()), &origin),
                // A node's computed key was found in its tree.
                _ if is_method => uses.add(def, None, &origin),
                _ => {}
            }
        });
    }
    problems.extend(uses.keys.unwritten("writes the key", &[], "`remember` writes one"));
    uses.sounds
        .required
        .sort_by_key(|(name, origin)| (origin.source.name.clone(), origin.spot, name.clone()));
    uses.sounds.required.dedup_by(|(a, here), (b, there)| a == b && here.to_string() == there.to_string());
    (uses.signals, uses.sounds)
}
