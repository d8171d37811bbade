//! One personality's nodes into flat trees: slots filled, and every argument checked.

use std::any::Any;
use std::collections::BTreeSet;
use std::rc::Rc;

use super::branches::BranchBuildRule;
use super::inherit::{MergedPersonality, SlotOrTreeVersion};
use super::node::{
    LeafOrBranchDef, MAX_DEPTH, MAX_NODES, ScriptNode, UncompiledNode, too_deep, too_many_nodes,
};
use super::runtime::ScriptClosure;
use crate::behaviour::{NodeKind, NodeLabel, SourceLocation, UnflattenedTreeNode};
use crate::creature::{
    Arg, ArgDef, ArgType, CreatureTree, LeafCall, LeafFunction, MindTreeRole, Params, TreeArgToCheck,
    ValidTargetNames, Value,
};
use crate::diagnostic::{Problem, did_you_mean_or, too_many_errors};

type UnflattenedCreatureNode = UnflattenedTreeNode<LeafCall, Arg>;

pub struct PersonalityWithTrees {
    pub name: Rc<str>,
    /// Oldest first, and itself last.
    pub ancestors: Vec<Rc<str>>,
    pub merged: MergedPersonality,
    pub info: TreeCompileInfo,
    pub trees: [CreatureTree; MindTreeRole::ALL.len()],
}

/// What compiling a personality's trees finds out about it.
#[derive(Default)]
pub struct TreeCompileInfo {
    pub arg_uses: Vec<TreeArgToCheck>,
    pub watches: Vec<Arg>,
    /// Those that `play`, `pose` and `animate` name.
    pub animations: Vec<(Rc<str>, SourceLocation)>,
    pub slots_used: BTreeSet<Rc<str>>,
    /// Each closure's file and name, and the position of `me` among its parameters.
    pub closures: BTreeSet<((usize, String), usize)>,
    pub nodes: usize,
}

impl TreeCompileInfo {
    /// Keeps an eye out for a target, unless only a closure can say what it is.
    fn watch(&mut self, target: &Arg) {
        if !target.has_closure() && !self.watches.iter().any(|known| known.to_string() == target.to_string())
        {
            self.watches.push(target.clone());
        }
    }
}

struct TreeCompiler<'a> {
    merged: &'a mut MergedPersonality,
    names: &'a ValidTargetNames,
    /// With every varied param at its lowest, and at its highest.
    extremes: [Params; 2],
    problems: &'a mut Vec<Problem>,
    info: TreeCompileInfo,
    /// Of the tree being compiled.
    size: usize,
    /// The slots being expanded.
    open: Vec<Rc<str>>,
    /// The states of every machine around the node in hand; none in a slot that nothing uses.
    states: Option<Vec<Rc<str>>>,
}

pub fn compile(
    ancestors: Vec<Rc<str>>,
    mut merged: MergedPersonality,
    names: &ValidTargetNames,
    problems: &mut Vec<Problem>,
) -> PersonalityWithTrees {
    let extremes = [0.0, 1.0].map(|share| merged.params(share));
    let (info, size, open, states) = Default::default();
    let mut compiler =
        TreeCompiler { merged: &mut merged, names, extremes, problems, info, size, open, states };
    let trees = MindTreeRole::ALL.map(|role| compiler.tree(role));
    compiler.check_unused_slots();
    let (name, info) = (ancestors[ancestors.len() - 1].clone(), compiler.info);
    PersonalityWithTrees { name, ancestors, merged, info, trees }
}

impl TreeCompiler<'_> {
    fn tree(&mut self, role: MindTreeRole) -> CreatureTree {
        (self.size, self.states) = (0, Some(Vec::new()));
        let versions = self.merged.trees[role as usize].clone();
        let tree =
            CreatureTree::new(if versions.is_empty() { None } else { Some(self.newest(&versions, 0)) });
        for node in 0..tree.len() {
            let (NodeKind::Leaf(LeafCall { def, .. }) | NodeKind::With(LeafCall { def, .. }), origin) =
                (tree.kind(node), &tree.label(node).origin)
            else {
                continue;
            };
            if let Err(cause) = def.check_tree(role == MindTreeRole::SmallBrain) {
                self.problems.push(origin.error(cause));
            }
            if matches!(def.run, LeafFunction::Task(_)) && !def.takes_closure() && tree.is_instant(node) {
                let name = def.signature.name;
                let cause = format!("`{name}` takes time, but a test or a cleanup is cut off after one tick");
                self.problems.push(origin.error(cause).into_warning());
            }
        }
        tree
    }

    /// Checks the slots that no tree uses, which a descendant still may.
    fn check_unused_slots(&mut self) {
        let used = self.info.slots_used.clone();
        for (name, versions) in self.merged.slots.clone() {
            if !self.info.slots_used.contains(&name) {
                (self.size, self.states) = (0, None);
                self.open.push(name);
                self.newest(&versions, 0);
                self.open.pop();
            }
        }
        self.info.slots_used = used;
    }

    /// The newest of some versions, of which there is at least one.
    fn newest(&mut self, versions: &[SlotOrTreeVersion], depth: usize) -> UnflattenedCreatureNode {
        let (newest, older) = (&versions[versions.len() - 1], &versions[..versions.len() - 1]);
        self.node(&newest.node, &newest.origin, older, depth)
    }

    fn node(
        &mut self,
        node: &ScriptNode,
        around: &SourceLocation,
        older: &[SlotOrTreeVersion],
        depth: usize,
    ) -> UnflattenedCreatureNode {
        let origin = node.0.as_ref().map_or(around, |call| &call.origin);
        match &node.0 {
            Some(_) if self.size > MAX_NODES => {}
            Some(_) if depth > MAX_DEPTH => self.problems.push(origin.error(too_deep())),
            Some(call) => match self.call(call, older, depth) {
                Ok(nested) => return nested,
                Err(cause) => self.problems.push(origin.error(cause)),
            },
            None => {}
        }
        // An empty sequence stands in, so that the rest can be checked.
        self.size += 1;
        let label =
            NodeLabel { function: "sequence", name: None, arguments: "".into(), origin: origin.clone() };
        UnflattenedTreeNode { kind: NodeKind::Sequence, label, children: Vec::new() }
    }

    fn call(
        &mut self,
        call: &UncompiledNode,
        older: &[SlotOrTreeVersion],
        depth: usize,
    ) -> Result<UnflattenedCreatureNode, String> {
        let function = call.def.signature().name;
        let name = match call.args.iter().find(|(param, _)| param.ty == ArgType::Name) {
            Some((param, arg)) => Some(self.merged.fixed(function, param, arg, self.names)?.to_text()),
            None => None,
        };
        let args: Vec<Arg> = call.args.iter().map(|(_, arg)| arg.clone()).collect();
        let (kind, inverts_test) = match call.def {
            LeafOrBranchDef::Leaf(def) => {
                (NodeKind::Leaf(LeafCall { def, args: args.as_slice().into() }), false)
            }
            LeafOrBranchDef::Branch(branch) => match branch.build {
                BranchBuildRule::Branch(build) => (build(&args, call.children.len()), false),
                BranchBuildRule::Unless => (NodeKind::When, true),
                BranchBuildRule::Slot => return self.slot(name.unwrap_or_default(), depth),
                BranchBuildRule::Inherited if older.is_empty() => {
                    return Err("`inherited()` has nothing to stand for: no ancestor has this slot, \
                                reaction or brain"
                        .into());
                }
                BranchBuildRule::Inherited => return Ok(self.newest(older, depth + 1)),
            },
        };
        self.size += 1;
        self.info.nodes += 1;
        if self.size > MAX_NODES {
            return Err(too_many_nodes());
        }

        let outer = self.states.clone();
        let state_name =
            |state: &ScriptNode| Some(state.0.as_ref()?.args.first()?.1.value(&Params::new())?.to_text());
        let own_states = || call.children.iter().filter_map(state_name);
        let states = match &kind {
            NodeKind::States(_) => Some(own_states().collect()),
            NodeKind::Enter(_) => self.states.as_deref().map(Rc::from),
            _ => None,
        };
        for (param, arg) in &call.args {
            self.argument(call, param, arg, states.clone());
        }
        if let (NodeKind::States(_), Some(states)) = (&kind, &mut self.states) {
            states.extend(own_states());
        }
        let mut children: Vec<_> =
            call.children.iter().map(|child| self.node(child, &call.origin, older, depth + 1)).collect();
        self.states = outer;

        let arguments = args.iter().map(Arg::to_string).collect::<Vec<_>>().join(", ").into();
        let label = NodeLabel { function, name, arguments, origin: call.origin.clone() };
        if inverts_test {
            let (label, test) = (NodeLabel { function: "invert", ..label.clone() }, children.remove(0));
            children.insert(0, UnflattenedTreeNode { kind: NodeKind::Invert, label, children: vec![test] });
        }
        Ok(UnflattenedTreeNode { kind, label, children })
    }

    fn slot(&mut self, name: Rc<str>, depth: usize) -> Result<UnflattenedCreatureNode, String> {
        let Some(versions) = self.merged.slots.get(&name).cloned() else {
            let known = self.merged.slots.keys().map(|slot| &**slot);
            let hint = did_you_mean_or(&name, known, "declare it in the personality's `slots`");
            return Err(format!("unknown slot `{name}`{hint}"));
        };
        if let Some(start) = self.open.iter().position(|open| *open == name) {
            let cycle = self.open[start..].join(" -> ");
            return Err(format!(
                "slots form a cycle: {cycle} -> {name}; for the parent's version, write `inherited()`"
            ));
        }
        self.info.slots_used.insert(name.clone());
        self.open.push(name);
        let nested = self.newest(&versions, depth + 1);
        self.open.pop();
        Ok(nested)
    }

    fn argument(&mut self, call: &UncompiledNode, param: &ArgDef, arg: &Arg, states: Option<Rc<[Rc<str>]>>) {
        if too_many_errors(self.problems) {
            return;
        }
        if let ("animation", Arg::Value(Value::Text(name))) = (param.name, arg) {
            self.info.animations.push((name.clone(), call.origin.clone()));
        }
        if let ("ledges" | "walls", Some(rule)) = (param.name, arg.value(&self.extremes[0]))
            && *rule == Value::from("follow")
            && !self.merged.fields.gait.clings
        {
            let cause = "`\"follow\"` needs `body: #{ clings: true }`; any other body turns back";
            self.problems.push(call.origin.error(cause).into_warning());
        }
        let function = call.def.signature().name;
        let arg_use =
            TreeArgToCheck { function, param: *param, arg: arg.clone(), states, origin: call.origin.clone() };
        if let Some(error) = self.extremes.iter().find_map(|params| arg_use.check(self.names, params).err()) {
            self.problems.push(call.origin.error(error));
        }

        arg.visit(&mut |part| match part {
            Arg::TargetCall(target, args) if target.signature.name == "last_seen" => {
                self.info.watch(&args[0])
            }
            Arg::Closure(closure) => {
                if let Some(ScriptClosure { file, pointer, .. }) = (&**closure as &dyn Any).downcast_ref() {
                    self.info.closures.insert(((*file, pointer.fn_name().to_owned()), pointer.curry().len()));
                }
            }
            _ => {}
        });
        if !arg.params_used().is_empty() {
            self.info.arg_uses.push(arg_use);
        }
    }
}
