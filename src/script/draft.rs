//! A node as a script holds it, before slots are filled and names are checked.

use std::rc::Rc;

use rhai::{Array, Dynamic, Map};

use super::convert::{self, Enclose, sort_of};
use super::forms::{self, Form};
use crate::behaviour::Origin;
use crate::creature::{Arg, Param, Shape, Signature, Word, misfit};

pub const MOST_NODES: usize = 10_000;
pub const DEEPEST: usize = 256;

#[derive(Clone, Copy)]
pub enum Maker {
    Word(&'static Word),
    Form(&'static Form),
}

impl Maker {
    pub fn signature(self) -> &'static Signature {
        match self {
            Self::Word(word) => &word.signature,
            Self::Form(form) => &form.signature,
        }
    }
}

pub struct Draft {
    pub maker: Maker,
    /// Those that are not nodes.
    pub args: Vec<(Param, Arg)>,
    pub children: Vec<Node>,
    pub origin: Origin,
    size: usize,
    depth: usize,
}

/// One node may be used in many places. An empty one stands for a mistake that has been reported, and lets
/// the rest of the file be checked.
#[derive(Clone)]
pub struct Node(pub Option<Rc<Draft>>);

pub fn too_many_nodes() -> String {
    "this tree passes the limit of 10,000 nodes".into()
}

pub fn too_deep() -> String {
    format!("this tree passes the limit of {DEEPEST} nodes inside one another")
}

impl Node {
    pub const BROKEN: Self = Self(None);

    pub fn is_broken(value: &Dynamic) -> bool {
        value.read_lock::<Self>().is_some_and(|node| node.0.is_none())
    }

    /// The node that a call makes.
    pub fn build(
        maker: Maker,
        given: &[&mut Dynamic],
        origin: &Origin,
        enclose: Enclose,
    ) -> Result<Self, String> {
        let signature = maker.signature();
        let (mut args, mut children) = (Vec::new(), Vec::new());
        for (param, value) in signature.params.iter().zip(given) {
            let wrong = |found: &str| misfit(signature.name, param, found);
            let node = |value: &Dynamic| value.read_lock::<Self>().map(|node| node.clone());
            let item = |value: &Dynamic| {
                node(value).ok_or_else(|| wrong(&format!("one with {} in it", sort_of(value))) + hint(value))
            };
            let list = || value.read_lock::<Array>().ok_or_else(|| wrong(sort_of(value)));
            match param.shape {
                Shape::Node => children.push(node(value).ok_or_else(|| wrong(sort_of(value)) + hint(value))?),
                _ if Self::is_broken(value) => return Ok(Self::BROKEN),
                Shape::Nodes => children = list()?.iter().map(item).collect::<Result<_, _>>()?,
                Shape::ScoredNodes => {
                    for choice in list()?.iter() {
                        let pair = choice.read_lock::<Array>().filter(|pair| pair.len() == 2);
                        let pair = pair.ok_or_else(|| wrong("one with something other than a pair in it"))?;
                        let score = Param::new("each score", Shape::Score);
                        args.push((
                            score,
                            convert::to_arg(&pair[0], enclose)
                                .map_err(|found| misfit(signature.name, &score, &found))?,
                        ));
                        children.push(item(&pair[1])?);
                    }
                }
                Shape::NamedNodes => {
                    for (name, state) in value.read_lock::<Map>().ok_or_else(|| wrong(sort_of(value)))?.iter()
                    {
                        let name = vec![(forms::NAME, Arg::Value(name.as_str().into()))];
                        children.push(Self::new(
                            Maker::Form(forms::STATE),
                            name,
                            vec![item(state)?],
                            origin,
                        )?);
                    }
                }
                _ => args.push((*param, convert::to_arg(value, enclose).map_err(|found| wrong(&found))?)),
            }
        }
        let options =
            convert::options(signature, given.get(signature.params.len()).map(|map| &**map), enclose)?;
        args.extend(signature.options.iter().copied().zip(options));
        Self::new(maker, args, children, origin)
    }

    fn new(
        maker: Maker,
        args: Vec<(Param, Arg)>,
        children: Vec<Self>,
        origin: &Origin,
    ) -> Result<Self, String> {
        let below = || {
            children.iter().map(|child| child.0.as_ref().map_or((1, 1), |draft| (draft.size, draft.depth)))
        };
        let size = 1 + below().map(|(size, _)| size).sum::<usize>();
        let depth = 1 + below().map(|(_, depth)| depth).max().unwrap_or(0);
        if size > MOST_NODES {
            Err(too_many_nodes())
        } else if depth > DEEPEST {
            Err(too_deep())
        } else {
            Ok(Self(Some(Rc::new(Draft { maker, args, children, origin: origin.clone(), size, depth }))))
        }
    }
}

/// The likely cure for something that is not a node where one belongs.
pub fn hint(value: &Dynamic) -> &'static str {
    match value {
        _ if value.is_fnptr() => "; wrap it in `action(\"name\", …)` or `condition(\"name\", …)`",
        _ if value.is_array() => "; wrap it in `sequence(…)` or `selector(…)`",
        _ if value.is::<convert::Cue>() => "; to test for it, wrap it in `knows(…)`",
        _ if value.is::<convert::Formula>() => "; to test it, use `me.param` in a `condition`",
        _ => "",
    }
}
