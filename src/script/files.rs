//! The script files of one load, and what an `import` may mean.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rhai::{AST, ASTNode, Engine, Module, Position, Scope, ScriptFuncDef, Stmt};

use super::check::each_node;
use super::errors::{parse_problem, position_of};
use super::own_calls;
use super::sandbox::STATUSES;
use crate::behaviour::SourceLocation;
use crate::diagnostic::{Problem, SourceFile, TextPosition, composed, did_you_mean};

pub struct ScriptFile {
    /// As an import names it: `lib/hunting`.
    pub path: String,
    pub source: SourceFile,
    /// Absent if it does not parse.
    pub ast: Option<AST>,
    /// Set once it has been run; absent inside if that failed.
    pub module: OnceCell<Option<Rc<Module>>>,
    /// Its functions and closures, by name and number of parameters.
    pub functions: BTreeMap<(String, usize), ScriptFunction>,
}

pub struct ScriptFunction {
    pub def: Rc<ScriptFuncDef>,
    /// A copy of its body, which Rhai shows only to a walk.
    pub statements: Vec<Stmt>,
}

impl ScriptFunction {
    fn of(def: &Rc<ScriptFuncDef>) -> Self {
        let mut statements = Vec::new();
        each_node(&alone(def), |above, node| {
            if let ([], ASTNode::Stmt(statement)) = (above, node) {
                statements.push((*statement).clone());
            }
        });
        Self { def: Rc::clone(def), statements }
    }
}

#[derive(Default)]
pub struct ScriptFiles {
    pub files: Vec<ScriptFile>,
    /// For each function and closure, all that have that name.
    functions: BTreeMap<String, Vec<ScriptFunctionSite>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ScriptFunctionSite {
    pub file: usize,
    pub params: usize,
    pub body: TextPosition,
}

/// One function, to be walked apart from the rest of its file.
pub fn alone(function: &Rc<ScriptFuncDef>) -> AST {
    let mut module = Module::new();
    module.set_script_fn(Rc::clone(function));
    AST::new_from_module(module)
}

impl ScriptFiles {
    pub fn parse(
        sources: &BTreeMap<String, SourceFile>,
        engine: &Engine,
        problems: &mut Vec<Problem>,
    ) -> Self {
        let mut constants = Scope::new();
        for (name, status) in STATUSES {
            constants.push_constant(name, status);
        }
        let sources: Vec<_> = sources.iter().filter(|(path, _)| !path.ends_with(".d.rhai")).collect();
        let parse =
            |file: usize, engine: &Engine| engine.compile_with_scope(&constants, &*sources[file].1.text);
        let mut parsed: Vec<_> = (0..sources.len()).map(|file| parse(file, engine)).collect();
        own_calls::separate(&mut parsed, parse);
        let mut scripts = Self::default();
        for ((path, source), mut ast) in sources.into_iter().zip(parsed) {
            let mut functions = BTreeMap::new();
            match &mut ast {
                Ok(ast) => {
                    ast.set_source(&*source.name);
                    for function in ast.iter_fn_def() {
                        scripts.add_function(function);
                        functions.insert(
                            (function.name.to_string(), function.params.len()),
                            ScriptFunction::of(function),
                        );
                    }
                }
                Err(error) => problems.push(parse_problem(source, error)),
            }
            let path = path.strip_suffix(".rhai").unwrap_or(path).to_owned();
            scripts.files.push(ScriptFile {
                path,
                source: source.clone(),
                ast: ast.ok(),
                module: OnceCell::new(),
                functions,
            });
        }
        scripts
    }

    /// Takes a function of the file that is about to be added.
    fn add_function(&mut self, function: &Rc<ScriptFuncDef>) {
        let mut body = None;
        each_node(&alone(function), |_, node| body = body.or(position_of(node.position())));
        let (file, params, body) =
            (self.files.len(), function.params.len(), body.unwrap_or(TextPosition::START));
        let alike = self.functions.entry(function.name.to_string()).or_default();
        alike.push(ScriptFunctionSite { file, params, body });
        alike.sort_unstable();
    }

    pub fn location(&self, file: usize, at: Position) -> SourceLocation {
        SourceLocation {
            source: self.files[file].source.clone(),
            spot: position_of(at).unwrap_or(TextPosition::START),
        }
    }

    /// The file with this name in messages.
    pub fn named(&self, name: &str) -> Option<usize> {
        self.files.iter().position(|file| &*file.source.name == name)
    }

    /// Two files may each have a function of one name, even a closure, and then the first of `likely` wins.
    pub fn definition(&self, function: &str, likely: &[usize]) -> Option<ScriptFunctionSite> {
        let alike = self.functions.get(function)?;
        let preferred = likely.iter().find_map(|&wanted| alike.iter().find(|known| known.file == wanted));
        preferred.or(alike.first()).copied()
    }

    pub fn import(&self, path: &str, importer: Option<usize>) -> Result<usize, String> {
        let importer = importer.map(|file| &*self.files[file].path);
        resolve_import(path, importer, self.files.iter().map(|file| &*file.path))
    }
}

/// Which of `modules` is meant by `import path`: from the scripts folder, or else from the importer's own. All
/// are named like `lib/hunting`.
pub fn resolve_import<'a>(
    path: &str,
    importer: Option<&str>,
    modules: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, String> {
    if path.starts_with('/') || path.contains([':', '\\']) || path.split('/').any(|part| part == "..") {
        return Err(format!(
            "cannot import `{path}`: a path starts in the scripts folder and stays in it, like \"lib/hunting\""
        ));
    }
    let wanted = path.trim_start_matches("./").trim_end_matches(".rhai");
    let folder = importer.and_then(|importer| importer.rsplit_once('/'));
    let find = |path: &str| {
        let exact = modules.clone().position(|module| module == path);
        exact.or_else(|| modules.clone().position(|module| composed(module) == composed(path)))
    };
    find(wanted).or_else(|| find(&format!("{}/{wanted}", folder?.0))).ok_or_else(|| {
        let hint = did_you_mean(wanted, modules.clone());
        format!("cannot import `{path}`: there is no scripts/{wanted}.rhai{hint}")
    })
}
