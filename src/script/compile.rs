//! One personality's drafts into flat trees: slots filled, and every argument checked.

use std::any::Any;
use std::collections::BTreeSet;
use std::rc::Rc;

use super::draft::{DEEPEST, Draft, MOST_NODES, Maker, Node, too_deep, too_many_nodes};
use super::forms::Build;
use super::inherit::{Layer, Merged};
use super::runtime::ScriptClosure;
use crate::behaviour::{Kind, Label, Origin, Plan};
use crate::creature::{Arg, Brain, Leaf, Meaning, Names, Param, Params, Role, Shape, Usage, Value};
use crate::diagnostic::{Problem, are_enough, closest, did_you_mean};
use crate::look::POSES;

/// What compiling a personality's trees finds out about it.
#[derive(Default)]
pub struct Findings {
    pub usages: Vec<Usage>,
    pub watches: Vec<Arg>,
    /// Of all its trees, and of the small brain alone.
    pub mentions: Mentions,
    pub pondered: Mentions,
    pub slots_used: BTreeSet<Rc<str>>,
    /// Each closure's file and name, and the position of `me` among its parameters.
    pub closures: BTreeSet<((usize, String), usize)>,
    pub nodes: usize,
}

/// The names that some trees may give as targets.
#[derive(Clone, Default)]
pub struct Mentions {
    pub names: BTreeSet<Rc<str>>,
    /// A closure may also give any text that is written in a function.
    pub has_closures: bool,
}

impl Mentions {
    fn note(&mut self, arg: &Arg, params: &Params) {
        let parts = arg.items(params).unwrap_or_else(|| vec![arg.clone()]);
        self.names.extend(parts.iter().filter_map(|part| part.value(params)?.text().cloned()));
    }

    fn note_closure(&mut self, closure: &ScriptClosure, params: &Params) {
        self.names.extend(closure.captured_texts());
        if !std::mem::replace(&mut self.has_closures, true) {
            params.keys().for_each(|name| self.note(&Arg::Param(name.clone()), params));
        }
    }
}

impl Findings {
    /// Keeps an eye out for a target, unless only a closure can say what it is.
    pub fn watch(&mut self, target: &Arg) {
        if !target.has_closure() && !self.watches.iter().any(|known| known.to_string() == target.to_string())
        {
            self.watches.push(target.clone());
        }
    }
}

pub struct Compiler<'a> {
    merged: &'a mut Merged,
    names: &'a Names,
    /// With every varied param at its lowest, and at its highest.
    extremes: [Params; 2],
    problems: &'a mut Vec<Problem>,
    pub findings: Findings,
    /// Of the tree being compiled.
    size: usize,
    /// The slots being expanded.
    open: Vec<Rc<str>>,
    /// The states of every machine around the node in hand; none in a slot that nothing uses.
    states: Option<Vec<Rc<str>>>,
}

impl<'a> Compiler<'a> {
    pub fn new(merged: &'a mut Merged, names: &'a Names, problems: &'a mut Vec<Problem>) -> Self {
        let extremes = [0.0, 1.0].map(|share| merged.params(share));
        Self {
            merged,
            names,
            extremes,
            problems,
            findings: Findings::default(),
            size: 0,
            open: Vec::new(),
            states: None,
        }
    }

    pub fn tree(&mut self, role: Role) -> Brain {
        (self.size, self.states) = (0, Some(Vec::new()));
        let layers = self.merged.trees[role as usize].clone();
        let mut earlier = std::mem::take(&mut self.findings.mentions);
        let tree = Brain::new((!layers.is_empty()).then(|| self.layer(&layers, 0)));
        if role == Role::SmallBrain {
            self.findings.pondered = self.findings.mentions.clone();
        }
        self.findings.mentions.names.append(&mut earlier.names);
        self.findings.mentions.has_closures |= earlier.has_closures;
        for node in 0..tree.len() {
            if let Kind::Leaf(Leaf { word, .. }) = tree.kind(node) {
                let cause = word.check_habitat(role == Role::SmallBrain).err();
                self.problems.extend(cause.map(|cause| tree.label(node).origin.error(cause)));
            }
            if let Kind::Leaf(Leaf { word, .. }) = tree.kind(node)
                && matches!(word.meaning, Meaning::Task(_))
                && !word.is_scripted()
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
    pub fn check_spare_slots(&mut self) {
        let used = self.findings.slots_used.clone();
        for (name, layers) in self.merged.slots.clone() {
            if !self.findings.slots_used.contains(&name) {
                (self.size, self.states) = (0, None);
                self.open.push(name);
                self.layer(&layers, 0);
                self.open.pop();
            }
        }
        self.findings.slots_used = used;
    }

    /// The newest of some layers, of which there is at least one.
    fn layer(&mut self, layers: &[Layer], depth: usize) -> Plan<Leaf, Arg> {
        let (newest, older) = (&layers[layers.len() - 1], &layers[..layers.len() - 1]);
        self.node(&newest.node, &newest.origin, older, depth)
    }

    fn node(&mut self, node: &Node, around: &Origin, older: &[Layer], depth: usize) -> Plan<Leaf, Arg> {
        let origin = node.0.as_ref().map_or(around, |draft| &draft.origin);
        let plan = match &node.0 {
            Some(_) if self.size > MOST_NODES => Err(None),
            Some(_) if depth > DEEPEST => Err(Some(too_deep())),
            Some(draft) => self.draft(draft, older, depth).map_err(Some),
            None => Err(None),
        };
        plan.unwrap_or_else(|cause| {
            self.problems.extend(cause.map(|cause| origin.error(cause)));
            self.size += 1;
            let label = Label { word: "sequence", name: None, arguments: "".into(), origin: origin.clone() };
            Plan { kind: Kind::Sequence, label, children: Vec::new() }
        })
    }

    fn draft(&mut self, draft: &Draft, older: &[Layer], depth: usize) -> Result<Plan<Leaf, Arg>, String> {
        let word = draft.maker.signature().name;
        let name = draft.args.iter().find(|(param, _)| param.shape == Shape::Name);
        let name = name
            .map(|(param, arg)| self.merged.fixed(word, param, arg, self.names))
            .transpose()?
            .map(|name| name.spoken());
        let args: Vec<Arg> = draft.args.iter().map(|(_, arg)| arg.clone()).collect();
        let (kind, inverts_test) = match draft.maker {
            Maker::Word(word) => (Kind::Leaf(Leaf { word, args: args.as_slice().into() }), false),
            Maker::Form(form) => match form.build {
                Build::Branch(build) => (build(&args, draft.children.len()), false),
                Build::Unless => (Kind::When, true),
                Build::Slot => return self.slot(name.unwrap_or_default(), depth),
                Build::Inherited if older.is_empty() => {
                    return Err("`inherited()` has nothing to stand for: no ancestor has this slot, reaction or brain".into());
                }
                Build::Inherited => return Ok(self.layer(older, depth + 1)),
            },
        };
        self.size += 1;
        self.findings.nodes += 1;
        if self.size > MOST_NODES {
            return Err(too_many_nodes());
        }

        let outer = self.states.clone();
        let own_states = || {
            draft
                .children
                .iter()
                .filter_map(|state| Some(state.0.as_ref()?.args.first()?.1.value(&Params::new())?.spoken()))
        };
        let states = match &kind {
            Kind::States(_) => Some(own_states().collect()),
            Kind::Enter(_) => self.states.as_deref().map(Rc::from),
            _ => None,
        };
        for (param, arg) in &draft.args {
            self.argument(draft, param, arg, states.clone());
        }
        if let (Kind::States(_), Some(states)) = (&kind, &mut self.states) {
            states.extend(own_states());
        }
        let mut children: Vec<_> =
            draft.children.iter().map(|child| self.node(child, &draft.origin, older, depth + 1)).collect();
        self.states = outer;

        let arguments = args.iter().map(Arg::to_string).collect::<Vec<_>>().join(", ").into();
        let label = Label { word, name, arguments, origin: draft.origin.clone() };
        if inverts_test {
            let test = vec![children.remove(0)];
            children.insert(
                0,
                Plan { kind: Kind::Invert, label: Label { word: "invert", ..label.clone() }, children: test },
            );
        }
        Ok(Plan { kind, label, children })
    }

    fn slot(&mut self, name: Rc<str>, depth: usize) -> Result<Plan<Leaf, Arg>, String> {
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
        self.findings.slots_used.insert(name.clone());
        self.open.push(name);
        let plan = self.layer(&layers, depth + 1);
        self.open.pop();
        Ok(plan)
    }

    fn argument(&mut self, draft: &Draft, param: &Param, arg: &Arg, states: Option<Rc<[Rc<str>]>>) {
        if are_enough(self.problems) {
            return;
        }
        if let ("animation", Arg::Value(Value::Text(name))) = (param.name, arg) {
            self.problems.extend(near_miss(name).map(|cause| draft.origin.error(cause).into_warning()));
        }
        let word = draft.maker.signature().name;
        let usage = Usage { word, param: *param, arg: arg.clone(), states, origin: draft.origin.clone() };
        let cause = self.extremes.iter().find_map(|params| usage.check(self.names, params).err());
        self.problems.extend(cause.map(|cause| draft.origin.error(cause)));
        if usage.is_target() {
            self.findings.mentions.note(arg, &self.extremes[0]);
        }
        arg.visit(&mut |part| match part {
            Arg::Cue(cue, args) if cue.signature.name == "last_seen" => self.findings.watch(&args[0]),
            Arg::Closure(closure) => {
                if let Some(closure @ ScriptClosure { file, pointer, .. }) =
                    (&**closure as &dyn Any).downcast_ref()
                {
                    self.findings.mentions.note_closure(closure, &self.extremes[0]);
                    self.findings
                        .closures
                        .insert(((*file, pointer.fn_name().to_owned()), pointer.curry().len()));
                }
            }
            _ => {}
        });
        if !arg.params_used().is_empty() {
            self.findings.usages.push(usage);
        }
    }
}

/// A script may make up an animation, which shows in traces. One that is nearly a known one is likelier a slip.
fn near_miss(animation: &str) -> Option<String> {
    let meant = closest(animation, POSES.map(|(name, _)| name)).filter(|&meant| meant != animation)?;
    Some(format!("there is no animation `{animation}`, so none will show; did you mean `{meant}`?"))
}
