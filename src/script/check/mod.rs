//! Finds wrong calls and imports by reading a script, so that those in code that has never run are found too.

mod keys;
mod members;
mod usage;

use std::collections::{BTreeMap, BTreeSet};

pub use keys::check_keys;
use rhai::{AST, ASTNode, Engine, Expr, FnCallExpr, Position, Stmt};
pub use usage::{check_animations, check_bodies, check_closures, check_slots, check_summons};

use crate::creature::{LeafDef, LeafFunction, Signature, leaf_defs};
use crate::diagnostic::{Problem, SourceFile, TextPosition, did_you_mean, too_many_errors};
use crate::script::branches::{DECLARATIONS, branch_defs};
use crate::script::errors::{PARAM_HINT, position_of};
use crate::script::files::ScriptFiles;
use crate::script::sandbox::{self, OperationCounter, ScriptLimits};

/// Calls that Rhai's parser handles, and so are in no package. It writes `curry` itself, for captures.
pub const KEYWORDS: [&str; 8] =
    ["print", "debug", "type_of", "call", "curry", "is_def_var", "is_def_fn", "is_shared"];

/// The numbers of arguments that each function takes.
#[derive(Default)]
pub struct FunctionArities(pub BTreeMap<String, BTreeSet<usize>>);

impl FunctionArities {
    pub fn of_engine(engine: &Engine) -> Self {
        let listed = engine.collect_fn_metadata(
            None,
            |info| Some((info.metadata.name.to_string(), info.metadata.num_params)),
            true,
        );
        listed.into_iter().filter(|(name, _)| rhai::is_valid_identifier(name)).collect()
    }

    pub fn of_script(ast: &AST) -> Self {
        let named = ast.iter_functions().filter(|function| rhai::is_valid_identifier(function.name));
        named.map(|function| (function.name.to_owned(), function.params.len())).collect()
    }

    pub fn has(&self, name: &str, arity: usize) -> bool {
        self.0.get(name).is_some_and(|arities| arities.contains(&arity))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

impl FromIterator<(String, usize)> for FunctionArities {
    fn from_iter<I: IntoIterator<Item = (String, usize)>>(functions: I) -> Self {
        let mut all = Self::default();
        for (name, arity) in functions {
            all.0.entry(name).or_default().insert(arity);
        }
        all
    }
}

/// The functions of Rhai's own that a script may call.
pub fn rhai_function_names() -> Vec<String> {
    let engine = sandbox::engine(&OperationCounter::new(ScriptLimits::FILE));
    FunctionArities::of_engine(&engine).0.into_keys().collect()
}

/// What reading a file needs to know of the others.
pub struct SourceChecker<'a> {
    pub scripts: &'a ScriptFiles,
    /// What a file may call as it loads, and what a closure may call later.
    pub loading: FunctionArities,
    pub running: FunctionArities,
    /// Every key of every map, in each file.
    pub keys: Vec<Vec<(TextPosition, String)>>,
}

pub fn call_at<'a>(node: &ASTNode<'a>) -> Option<(&'a FnCallExpr, Position)> {
    match node {
        ASTNode::Stmt(Stmt::FnCall(call, at)) | ASTNode::Expr(Expr::FnCall(call, at)) => Some((call, *at)),
        _ => None,
    }
}

pub fn each_node(ast: &AST, mut visit: impl FnMut(&[ASTNode], &ASTNode)) {
    ast.walk(&mut |path: &[ASTNode]| {
        if let Some((node, above)) = path.split_last() {
            visit(above, node);
        }
        true
    });
}

pub fn map_keys(ast: &AST) -> Vec<(TextPosition, String)> {
    let mut keys = Vec::new();
    each_node(ast, |_, node| {
        if let ASTNode::Expr(Expr::Map(map, _)) = node {
            keys.extend(
                map.0.iter().filter_map(|(key, _)| Some((position_of(key.pos)?, key.name.to_string()))),
            );
        }
    });
    keys.sort();
    keys
}

pub fn error(source: &SourceFile, at: Position, message: String) -> Problem {
    source.error(position_of(at).unwrap_or(TextPosition::START), message)
}

pub fn wrong_count(
    name: &str,
    takes: impl Iterator<Item = usize>,
    given: usize,
    arg_use: Option<&Signature>,
) -> String {
    let takes: Vec<String> = takes.collect::<BTreeSet<_>>().iter().map(usize::to_string).collect();
    let noun = if takes == ["1"] { "argument" } else { "arguments" };
    let arg_use = arg_use.map(|signature| format!(": {signature}")).unwrap_or_default();
    format!("`{name}` takes {} {noun}, not {given}{arg_use}", takes.join(" or "))
}

pub fn members() -> impl Iterator<Item = &'static LeafDef> {
    leaf_defs().filter(|def| !def.takes_closure())
}

impl SourceChecker<'_> {
    /// Checks plain calls and imports. Returns the calls that cannot be made, by name and argument count.
    pub fn check_calls(&self, index: usize, problems: &mut Vec<Problem>) -> BTreeSet<(String, usize)> {
        let (file, mut impossible) = (&self.scripts.files[index], BTreeSet::new());
        let Some(ast) = &file.ast else { return impossible };
        let (own, mut modules) = (FunctionArities::of_script(ast), BTreeMap::<String, Vec<_>>::new());
        each_node(ast, |_, node| {
            let (ASTNode::Stmt(Stmt::Import(import, _)), false) = (node, too_many_errors(problems)) else {
                return;
            };
            let mut functions = None;
            if let Expr::StringConstant(path, at) = &import.0 {
                match self.scripts.import(path, Some(index)) {
                    Ok(imported) => {
                        functions = self.scripts.files[imported].ast.as_ref().map(FunctionArities::of_script)
                    }
                    Err(cause) => problems.push(error(&file.source, *at, cause)),
                }
            }
            modules.entry(import.1.name.to_string()).or_default().push(functions);
        });
        each_node(ast, |_, node| {
            if too_many_errors(problems) {
                return;
            }
            // Rhai takes the default case for a value that it cannot compare, without a word.
            if let ASTNode::Stmt(Stmt::Switch(switch, _)) = node
                && let Expr::FnCall(call, at) = &switch.0
                && call.name == "param"
            {
                let cause = format!("a param cannot be compared here: {PARAM_HINT}");
                problems.push(error(&file.source, *at, cause));
            }
            let Some((call, at)) = call_at(node) else { return };
            let (name, arity) = (call.name.as_str(), call.args.len());
            if call.namespace.is_empty() {
                if let Some(cause) = self.fault_in_call(&own, name, arity) {
                    impossible.insert((name.to_owned(), arity));
                    problems.push(error(&file.source, at, cause));
                }
            } else if let ([path], Some([Some(module)])) =
                (&call.namespace.path[..], modules.get(call.namespace.root()).map(Vec::as_slice))
                && !module.has(name, arity)
            {
                let cause = match module.0.get(name) {
                    Some(takes) => wrong_count(name, takes.iter().copied(), arity, None),
                    None => format!(
                        "`{}` has no function `{name}`{}",
                        path.name,
                        did_you_mean(name, module.names())
                    ),
                };
                problems.push(error(&file.source, at, cause));
            }
        });
        impossible
    }

    fn fault_in_call(&self, own: &FunctionArities, name: &str, arity: usize) -> Option<String> {
        let known = own.has(name, arity) || self.loading.has(name, arity) || KEYWORDS.contains(&name);
        if known || !rhai::is_valid_identifier(name) {
            return None;
        }
        let callable = leaf_defs().filter(|def| {
            !matches!(
                def.run,
                LeafFunction::Method(_) | LeafFunction::Question(_) | LeafFunction::Property(_)
            )
        });
        let signatures = callable
            .map(|def| def.signature)
            .chain(branch_defs().map(|branch| branch.signature))
            .chain(DECLARATIONS);
        let signatures: Vec<Signature> = signatures.collect();
        Some(if let Some(takes) = own.0.get(name) {
            wrong_count(name, takes.iter().copied(), arity, None)
        } else if let Some(takes) = self.loading.0.get(name) {
            let signature = signatures.iter().find(|signature| signature.name == name);
            wrong_count(name, takes.iter().copied(), arity, signature)
        } else if members().any(|def| def.signature.name == name) {
            format!("unknown function `{name}`; did you mean `me.{name}`, in a closure?")
        } else {
            let ours =
                did_you_mean(name, signatures.iter().map(|signature| signature.name).chain(own.names()));
            let hint = if ours.is_empty() { did_you_mean(name, self.loading.names()) } else { ours };
            format!("unknown node or function `{name}`{hint}")
        })
    }
}
