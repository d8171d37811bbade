//! Warns of blackboard keys that are read, and that nothing writes.

use std::collections::BTreeSet;
use std::rc::Rc;

use rhai::{ASTNode, Expr};

use super::{call_at, each_node, members};
use crate::behaviour::{NodeKind, SourceLocation};
use crate::creature::{ArgType, LeafDef};
use crate::diagnostic::{Problem, closest, did_you_mean_or};
use crate::script::compile::CompiledPersonality;
use crate::script::errors::position_of;
use crate::script::files::ScriptFiles;

#[derive(Default)]
struct KeyUses {
    /// Each with the name of the leaf that reads it.
    read: Vec<(Rc<str>, &'static str, SourceLocation)>,
    written: BTreeSet<Rc<str>>,
    /// Some closure works out the key that it writes, which may then be any.
    has_computed_write: bool,
}

impl KeyUses {
    /// A call of `def`, with its first argument if that is known.
    fn add(&mut self, def: &LeafDef, key: Option<Rc<str>>, origin: &SourceLocation) {
        match (def.signature.params.first().map(|first| first.ty), key) {
            (Some(ArgType::ReadKey), Some(key)) => self.read.push((key, def.signature.name, origin.clone())),
            (Some(ArgType::WrittenKey), Some(key)) => _ = self.written.insert(key),
            (Some(ArgType::WrittenKey), None) => self.has_computed_write = true,
            _ => {}
        }
    }
}

/// Any personality's write counts, since they share modules.
pub fn check_keys(scripts: &ScriptFiles, all: &[CompiledPersonality], problems: &mut Vec<Problem>) {
    let mut uses = KeyUses::default();
    for own in all {
        let params = own.merged.params(0.0);
        for (tree, node) in own.trees.iter().flat_map(|tree| (0..tree.len()).map(move |node| (tree, node))) {
            if let NodeKind::Leaf(leaf) = tree.kind(node) {
                let key = leaf.args.first().and_then(|key| key.value(&params)?.text().cloned());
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
    let written = || uses.written.iter().map(|key| &**key);
    for (key, leaf, origin) in uses.read.iter().filter(|(key, ..)| !uses.written.contains(key)) {
        let may_be_meant = uses.has_computed_write || *leaf == "forget";
        if !may_be_meant || closest(key, written()).is_some() {
            let hint = did_you_mean_or(key, written(), "`remember` writes one");
            problems.push(origin.error(format!("nothing writes the key `{key}`{hint}")).into_warning());
        }
    }
}
