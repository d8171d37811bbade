//! One personality's drafts into flat trees: slots filled, and every argument checked.

use std::any::Any;
use std::collections::BTreeSet;
use std::rc::Rc;

use super::draft::{MAX_DEPTH, MAX_NODES, NodeDef, ScriptNode, UncompiledNode, too_deep, too_many_nodes};
use super::forms::BranchBuilder;
use super::inherit::{InheritedNode, MergedPersonality};
use super::runtime::ScriptClosure;
use crate::behaviour::{NestedNode, NodeKind, NodeLabel, SourceLocation};
use crate::creature::{
    Arg, ArgDef, ArgType, ArgUse, CreatureTree, LeafCall, LeafImpl, Params, TargetNames, TreeRole, Value,
};
use crate::diagnostic::{Problem, closest, did_you_mean, too_many_errors};
use crate::look::POSES;

/// What compiling a personality's trees finds out about it.
#[derive(Default)]
pub struct CompileInfo {
    pub usages: Vec<ArgUse>,
    pub watches: Vec<Arg>,

    pub slots_used: BTreeSet<Rc<str>>,
    /// Each closure's file and name, and the position of `me` among its parameters.
    pub closures: BTreeSet<((usize, String), usize)>,
    pub nodes: usize,
}

impl CompileInfo {
    /// Keeps an eye out for a target, unless only a closure can say what it is.
    pub fn watch(&mut self, target: &Arg) {
        if !target.has_closure() && !self.watches.iter().any(|known| known.to_string() == target.to_string())
        {
            self.watches.push(target.clone());
        }
    }
}

pub struct TreeCompiler<'a> {
    merged: &'a mut MergedPersonality,
    names: &'a TargetNames,
    /// With every varied param at its lowest, and at its highest.
    extremes: [Params; 2],
    problems: &'a mut Vec<Problem>,
    pub info: CompileInfo,
    /// Of the tree being compiled.
    size: usize,
    /// The slots being expanded.
    open: Vec<Rc<str>>,
    /// The states of every machine around the node in hand; none in a slot that nothing uses.
    states: Option<Vec<Rc<str>>>,
}

impl<'a> TreeCompiler<'a> {
    pub fn new(
        merged: &'a mut MergedPersonality,
        names: &'a TargetNames,
        problems: &'a mut Vec<Problem>,
    ) -> Self {
        let extremes = [0.0, 1.0].map(|share| merged.params(share));
        Self {
            merged,
            names,
            extremes,
            problems,
            info: CompileInfo::default(),
            size: 0,
            open: Vec::new(),
            states: None,
        }
    }

    pub fn tree(&mut self, role: TreeRole) -> CreatureTree {
        (self.size, self.states) = (0, Some(Vec::new()));
        let layers = self.merged.trees[role as usize].clone();

        let tree = CreatureTree::new((!layers.is_empty()).then(|| self.layer(&layers, 0)));

        for node in 0..tree.len() {
            if let NodeKind::Leaf(LeafCall { def: word, .. }) = tree.kind(node) {
                let cause = word.check_tree(role == TreeRole::SmallBrain).err();
                self.problems.extend(cause.map(|cause| tree.label(node).origin.error(cause)));
            }
            if let NodeKind::Leaf(LeafCall { def: word, .. }) = tree.kind(node)
                && matches!(word.run, LeafImpl::Task(_))
                && !word.takes_closure()
                && tree.is_instant(node)
            {
                let cause = format!(
                    "`{}` takes time, but a test or a cleanup is cut off after one tick",
                    word.signature.name
                );
                self.problems.push(tree.label(node).origin.error(cause).into_warning());
            }
        }
        tree
    }

    /// Checks the slots that no tree uses, which a descendant still may.
    pub fn check_unused_slots(&mut self) {
        let used = self.info.slots_used.clone();
        for (name, layers) in self.merged.slots.clone() {
            if !self.info.slots_used.contains(&name) {
                (self.size, self.states) = (0, None);
                self.open.push(name);
                self.layer(&layers, 0);
                self.open.pop();
            }
        }
        self.info.slots_used = used;
    }

    /// The newest of some layers, of which there is at least one.
    fn layer(&mut self, layers: &[InheritedNode], depth: usize) -> NestedNode<LeafCall, Arg> {
        let (newest, older) = (&layers[layers.len() - 1], &layers[..layers.len() - 1]);
        self.node(&newest.node, &newest.origin, older, depth)
    }

    fn node(
        &mut self,
        node: &ScriptNode,
        around: &SourceLocation,
        older: &[InheritedNode],
        depth: usize,
    ) -> NestedNode<LeafCall, Arg> {
        let origin = node.0.as_ref().map_or(around, |draft| &draft.origin);
        let plan = match &node.0 {
            Some(_) if self.size > MAX_NODES => Err(None),
            Some(_) if depth > MAX_DEPTH => Err(Some(too_deep())),
            Some(draft) => self.draft(draft, older, depth).map_err(Some),
            None => Err(None),
        };
        plan.unwrap_or_else(|cause| {
            self.problems.extend(cause.map(|cause| origin.error(cause)));
            self.size += 1;
            let label =
                NodeLabel { function: "sequence", name: None, arguments: "".into(), origin: origin.clone() };
            NestedNode { kind: NodeKind::Sequence, label, children: Vec::new() }
        })
    }

    fn draft(
        &mut self,
        draft: &UncompiledNode,
        older: &[InheritedNode],
        depth: usize,
    ) -> Result<NestedNode<LeafCall, Arg>, String> {
        let word = draft.def.signature().name;
        let name = draft.args.iter().find(|(param, _)| param.ty == ArgType::Name);
        let name = name
            .map(|(param, arg)| self.merged.fixed(word, param, arg, self.names))
            .transpose()?
            .map(|name| name.to_text());
        let args: Vec<Arg> = draft.args.iter().map(|(_, arg)| arg.clone()).collect();
        let (kind, inverts_test) = match draft.def {
            NodeDef::Leaf(word) => {
                (NodeKind::Leaf(LeafCall { def: word, args: args.as_slice().into() }), false)
            }
            NodeDef::Branch(form) => match form.build {
                BranchBuilder::Branch(build) => (build(&args, draft.children.len()), false),
                BranchBuilder::Unless => (NodeKind::When, true),
                BranchBuilder::Slot => return self.slot(name.unwrap_or_default(), depth),
                BranchBuilder::Inherited if older.is_empty() => {
                    return Err("`inherited()` has nothing to stand for: no ancestor has this slot, reaction or brain".into());
                }
                BranchBuilder::Inherited => return Ok(self.layer(older, depth + 1)),
            },
        };
        self.size += 1;
        self.info.nodes += 1;
        if self.size > MAX_NODES {
            return Err(too_many_nodes());
        }

        let outer = self.states.clone();
        let own_states = || {
            draft
                .children
                .iter()
                .filter_map(|state| Some(state.0.as_ref()?.args.first()?.1.value(&Params::new())?.to_text()))
        };
        let states = match &kind {
            NodeKind::States(_) => Some(own_states().collect()),
            NodeKind::Enter(_) => self.states.as_deref().map(Rc::from),
            _ => None,
        };
        for (param, arg) in &draft.args {
            self.argument(draft, param, arg, states.clone());
        }
        if let (NodeKind::States(_), Some(states)) = (&kind, &mut self.states) {
            states.extend(own_states());
        }
        let mut children: Vec<_> =
            draft.children.iter().map(|child| self.node(child, &draft.origin, older, depth + 1)).collect();
        self.states = outer;

        let arguments = args.iter().map(Arg::to_string).collect::<Vec<_>>().join(", ").into();
        let label = NodeLabel { function: word, name, arguments, origin: draft.origin.clone() };
        if inverts_test {
            let test = vec![children.remove(0)];
            children.insert(
                0,
                NestedNode {
                    kind: NodeKind::Invert,
                    label: NodeLabel { function: "invert", ..label.clone() },
                    children: test,
                },
            );
        }
        Ok(NestedNode { kind, label, children })
    }

    fn slot(&mut self, name: Rc<str>, depth: usize) -> Result<NestedNode<LeafCall, Arg>, String> {
        let layers = self.merged.slots.get(&name).cloned().ok_or_else(|| {
            match did_you_mean(&name, self.merged.slots.keys().map(|slot| &**slot)) {
                hint if hint.is_empty() => {
                    format!("unknown slot `{name}`; declare it in the personality's `slots`")
                }
                hint => format!("unknown slot `{name}`{hint}"),
            }
        })?;
        if let Some(start) = self.open.iter().position(|open| *open == name) {
            let cycle: Vec<&str> = self.open[start..].iter().map(|open| &**open).chain([&*name]).collect();
            return Err(format!(
                "slots form a cycle: {}; for the parent's version, write `inherited()`",
                cycle.join(" -> ")
            ));
        }
        self.info.slots_used.insert(name.clone());
        self.open.push(name);
        let plan = self.layer(&layers, depth + 1);
        self.open.pop();
        Ok(plan)
    }

    fn argument(&mut self, draft: &UncompiledNode, param: &ArgDef, arg: &Arg, states: Option<Rc<[Rc<str>]>>) {
        if too_many_errors(self.problems) {
            return;
        }
        if let ("animation", Arg::Value(Value::Text(name))) = (param.name, arg) {
            self.problems.extend(near_miss(name).map(|cause| draft.origin.error(cause).into_warning()));
        }
        let word = draft.def.signature().name;
        let usage =
            ArgUse { function: word, param: *param, arg: arg.clone(), states, origin: draft.origin.clone() };
        let cause = self.extremes.iter().find_map(|params| usage.check(self.names, params).err());
        self.problems.extend(cause.map(|cause| draft.origin.error(cause)));

        arg.visit(&mut |part| match part {
            Arg::TargetCall(cue, args) if cue.signature.name == "last_seen" => self.info.watch(&args[0]),
            Arg::Closure(closure) => {
                if let Some(ScriptClosure { file, pointer, .. }) = (&**closure as &dyn Any).downcast_ref() {
                    self.info.closures.insert(((*file, pointer.fn_name().to_owned()), pointer.curry().len()));
                }
            }
            _ => {}
        });
        if !arg.params_used().is_empty() {
            self.info.usages.push(usage);
        }
    }
}

/// A script may make up an animation, which shows in traces. One that is nearly a known one is likelier a slip.
fn near_miss(animation: &str) -> Option<String> {
    let meant = closest(animation, POSES.map(|(name, _)| name)).filter(|&meant| meant != animation)?;
    Some(format!("there is no animation `{animation}`, so none will show; did you mean `{meant}`?"))
}
