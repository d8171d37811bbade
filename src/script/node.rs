//! A node as a script holds it, before slots are filled and names are checked.

use std::rc::Rc;

use rhai::{Array, Dynamic, Map};

use super::branches::{self, BranchDef};
use super::convert::{self, MakeClosureFn, type_name};
use crate::behaviour::SourceLocation;
use crate::creature::{Arg, ArgDef, ArgType, LeafDef, Signature, wrong_argument};

pub const MAX_NODES: usize = 10_000;
pub const MAX_DEPTH: usize = 256;

#[derive(Clone, Copy)]
pub enum LeafOrBranchDef {
    Leaf(&'static LeafDef),
    Branch(&'static BranchDef),
}

impl LeafOrBranchDef {
    pub fn signature(self) -> &'static Signature {
        match self {
            Self::Leaf(def) => &def.signature,
            Self::Branch(branch) => &branch.signature,
        }
    }
}

pub struct UncompiledNode {
    pub def: LeafOrBranchDef,
    /// Those that are not nodes.
    pub args: Vec<(ArgDef, Arg)>,
    pub children: Vec<ScriptNode>,
    pub origin: SourceLocation,
    size: usize,
    depth: usize,
}

/// One node may be used in many places. An empty one stands for a mistake that has been reported, and lets
/// the rest of the file be checked.
#[derive(Clone)]
pub struct ScriptNode(pub Option<Rc<UncompiledNode>>);

pub fn too_many_nodes() -> String {
    "this tree passes the limit of 10,000 nodes".into()
}

pub fn too_deep() -> String {
    format!("this tree passes the limit of {MAX_DEPTH} nodes inside one another")
}

impl ScriptNode {
    pub const BROKEN: Self = Self(None);

    pub fn is_broken(value: &Dynamic) -> bool {
        value.read_lock::<Self>().is_some_and(|node| node.0.is_none())
    }

    /// The node that a call makes.
    pub fn build(
        def: LeafOrBranchDef,
        given: &[&mut Dynamic],
        origin: &SourceLocation,
        make_closure: MakeClosureFn,
    ) -> Result<Self, String> {
        let signature = def.signature();
        let (mut args, mut children) = (Vec::new(), Vec::new());
        for (param, value) in signature.params.iter().zip(given) {
            let wrong = |found: &str| wrong_argument(signature.name, param, found);
            let node = |value: &Dynamic| value.read_lock::<Self>().map(|node| node.clone());
            let item = |value: &Dynamic| {
                node(value)
                    .ok_or_else(|| wrong(&format!("one with {} in it", type_name(value))) + hint(value))
            };
            let list = || value.read_lock::<Array>().ok_or_else(|| wrong(type_name(value)));
            match param.ty {
                ArgType::Node => {
                    children.push(node(value).ok_or_else(|| wrong(type_name(value)) + hint(value))?)
                }
                _ if Self::is_broken(value) => return Ok(Self::BROKEN),
                ArgType::Nodes => children = list()?.iter().map(item).collect::<Result<_, _>>()?,
                ArgType::ScoredNodes => {
                    for choice in list()?.iter() {
                        let pair = choice.read_lock::<Array>().filter(|pair| pair.len() == 2);
                        let pair = pair.ok_or_else(|| wrong("one with something other than a pair in it"))?;
                        let score = ArgDef::new("each score", ArgType::Score);
                        args.push((
                            score,
                            convert::to_arg(&pair[0], make_closure)
                                .map_err(|found| wrong_argument(signature.name, &score, &found))?,
                        ));
                        children.push(item(&pair[1])?);
                    }
                }
                ArgType::NamedNodes => {
                    for (name, state) in
                        value.read_lock::<Map>().ok_or_else(|| wrong(type_name(value)))?.iter()
                    {
                        let name = vec![(branches::NAME, Arg::Value(name.as_str().into()))];
                        children.push(Self::new(
                            LeafOrBranchDef::Branch(branches::STATE),
                            name,
                            vec![item(state)?],
                            origin,
                        )?);
                    }
                }
                _ => {
                    args.push((*param, convert::to_arg(value, make_closure).map_err(|found| wrong(&found))?))
                }
            }
        }
        let options =
            convert::options(signature, given.get(signature.params.len()).map(|map| &**map), make_closure)?;
        args.extend(signature.options.iter().copied().zip(options));
        Self::new(def, args, children, origin)
    }

    fn new(
        def: LeafOrBranchDef,
        args: Vec<(ArgDef, Arg)>,
        children: Vec<Self>,
        origin: &SourceLocation,
    ) -> Result<Self, String> {
        let below = || {
            children.iter().map(|child| child.0.as_ref().map_or((1, 1), |draft| (draft.size, draft.depth)))
        };
        let size = 1 + below().map(|(size, _)| size).sum::<usize>();
        let depth = 1 + below().map(|(_, depth)| depth).max().unwrap_or(0);
        if size > MAX_NODES {
            Err(too_many_nodes())
        } else if depth > MAX_DEPTH {
            Err(too_deep())
        } else {
            Ok(Self(Some(Rc::new(UncompiledNode {
                def,
                args,
                children,
                origin: origin.clone(),
                size,
                depth,
            }))))
        }
    }
}

/// The likely cure for something that is not a node where one belongs.
pub fn hint(value: &Dynamic) -> &'static str {
    match value {
        _ if value.is_fnptr() => "; wrap it in `action(\"name\", …)` or `condition(\"name\", …)`",
        _ if value.is_array() => "; wrap it in `sequence(…)` or `selector(…)`",
        _ if value.is::<convert::TargetExpr>() => "; to test for it, wrap it in `knows(…)`",
        _ if value.is::<convert::ParamExpr>() => "; to test it, use `me.param` in a `condition`",
        _ => "",
    }
}
