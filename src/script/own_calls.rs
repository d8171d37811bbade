//! Keeps a file's calls of its own functions from reaching another file's function of the same name.
//!
//! Rhai remembers what a name led to without noting which file asked. So where another file calls that name too,
//! the function gets a second name that no other file has, and its own file's calls use that.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rhai::{AST, ASTNode, Engine, Expr, Module, ParseError, Position, ScriptFuncDef, Token};

use super::check::{call_at, each_node, map_keys};
use super::sandbox::{self, OperationCounter, ScriptLimits};

/// A function's name and its number of parameters.
type FunctionKey = (String, usize);

/// A call that names no module.
pub struct PlainCall {
    pub function: FunctionKey,
    at: Position,
    is_method: bool,
}

pub fn plain_calls(ast: &AST) -> Vec<PlainCall> {
    let mut calls = Vec::new();
    each_node(ast, |_, node| {
        let (call, at, is_method) = match (node, call_at(node)) {
            (ASTNode::Expr(Expr::MethodCall(call, at)), _) => (&**call, *at, true),
            (_, Some((call, at))) if !call.is_qualified() => (call, at, false),
            _ => return,
        };
        calls.push(PlainCall { function: (call.name.to_string(), call.args.len()), at, is_method });
    });
    calls
}

/// `parse` parses the file with that index again.
pub fn separate(
    files: &mut [Result<AST, ParseError>],
    parse: impl Fn(usize, &Engine) -> Result<AST, ParseError>,
) {
    let key = |def: &ScriptFuncDef| (def.name.to_string(), def.params.len());
    let calls: Vec<_> = files.iter().map(|file| file.as_ref().map(plain_calls).unwrap_or_default()).collect();
    let mut callers = BTreeMap::<_, BTreeSet<usize>>::new();
    for (file, calls) in calls.iter().enumerate() {
        for call in calls {
            callers.entry(&call.function).or_default().insert(file);
        }
    }
    let keys: BTreeSet<_> = files.iter().flatten().flat_map(map_keys).map(|(_, key)| key).collect();
    for (index, file) in files.iter_mut().enumerate() {
        let is_shared =
            |own: &FunctionKey| callers.get(own).is_some_and(|by| by.len() > 1 && by.contains(&index));
        let shared: BTreeSet<_> =
            file.iter().flat_map(AST::iter_fn_def).map(|def| key(def)).filter(is_shared).collect();
        if shared.is_empty() {
            continue;
        }
        // `map.name()` calls a closure that the map has under that key, if it has one.
        let is_renamed = |call: &&PlainCall| {
            shared.contains(&call.function) && !(call.is_method && keys.contains(&call.function.0))
        };
        let sites = calls[index].iter().filter(is_renamed).map(|call| call.at);
        *file = parse(index, &renaming_engine(sites.collect(), index)).map(|mut ast| {
            let mut copies = Module::new();
            for def in ast.iter_fn_def().filter(|def| shared.contains(&key(def))) {
                let mut copy = ScriptFuncDef::clone(def);
                copy.name = second_name(&def.name, index).into();
                copies.set_script_fn(copy);
            }
            ast.combine(AST::new_from_module(copies));
            ast
        });
    }
}

fn second_name(name: &str, file: usize) -> String {
    format!("{name}__of_file_{file}")
}

/// Only for parsing.
fn renaming_engine(sites: BTreeSet<Position>, file: usize) -> Engine {
    let mut engine = sandbox::engine_with(Rc::new(Module::new()), &OperationCounter::new(ScriptLimits::FILE));
    #[allow(deprecated, reason = "Rhai marks the hook as volatile, not as going away")]
    engine.on_parse_token(move |token, at, _| match token {
        Token::Identifier(name) if sites.contains(&at) => {
            Token::Identifier(Box::new(second_name(&name, file).into()))
        }
        other => other,
    });
    engine
}
