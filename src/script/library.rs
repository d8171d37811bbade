//! The script files of one load, and what an `import` may mean.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rhai::{AST, Engine, Module, Scope};

use super::errors::parse_problem;
use super::sandbox::STATUSES;
use crate::diagnostic::{Problem, Source, did_you_mean};

pub struct File {
    /// As an import names it: `lib/hunting`.
    pub path: String,
    pub source: Source,
    /// Absent if it does not parse.
    pub ast: Option<AST>,
    /// Set once it has been run; absent inside if that failed.
    pub module: OnceCell<Option<Rc<Module>>>,
}

#[derive(Default)]
pub struct Library {
    pub files: Vec<File>,
    /// For each function and closure, the files that define one of that name, and its parameters there.
    functions: BTreeMap<String, Vec<(usize, usize)>>,
}

impl Library {
    pub fn parse(sources: &BTreeMap<String, Source>, engine: &Engine, problems: &mut Vec<Problem>) -> Self {
        let mut constants = Scope::new();
        for (name, status) in STATUSES {
            constants.push_constant(name, status);
        }
        let mut library = Self::default();
        for (path, source) in sources.iter().filter(|(path, _)| !path.ends_with(".d.rhai")) {
            let parsed = engine.compile_with_scope(&constants, &*source.text);
            let mut ast = parsed.map_err(|error| problems.push(parse_problem(source, &error))).ok();
            if let Some(ast) = &mut ast {
                ast.set_source(&*source.name);
                for function in ast.iter_functions() {
                    let definers = library.functions.entry(function.name.to_owned()).or_default();
                    definers.push((library.files.len(), function.params.len()));
                    definers.sort_unstable();
                }
            }
            let path = path.strip_suffix(".rhai").unwrap_or(path).to_owned();
            library.files.push(File { path, source: source.clone(), ast, module: OnceCell::new() });
        }
        library
    }

    /// The file with this name in messages.
    pub fn named(&self, name: &str) -> Option<usize> {
        self.files.iter().position(|file| &*file.source.name == name)
    }

    /// The file that defines a function, and its number of parameters. Two files may each have one of a
    /// name, even a closure, and then the first of `likely` wins.
    pub fn definer(&self, function: &str, likely: &[usize]) -> Option<(usize, usize)> {
        let definers = self.functions.get(function)?;
        let preferred = likely.iter().find_map(|&wanted| definers.iter().find(|(file, _)| *file == wanted));
        preferred.or(definers.first()).copied()
    }

    /// The file that `import path` means: from the scripts folder, or else from the importer's own.
    pub fn import(&self, path: &str, importer: Option<usize>) -> Result<usize, String> {
        if path.starts_with('/') || path.contains([':', '\\']) || path.split('/').any(|part| part == "..") {
            return Err(format!(
                "cannot import `{path}`: a path starts in the scripts folder and stays in it, like \"lib/hunting\""
            ));
        }
        let wanted = path.trim_start_matches("./").trim_end_matches(".rhai");
        let folder = importer.and_then(|file| self.files[file].path.rsplit_once('/'));
        let find = |path: &str| self.files.iter().position(|file| file.path == path);
        find(wanted).or_else(|| find(&format!("{}/{wanted}", folder?.0))).ok_or_else(|| {
            let hint = did_you_mean(wanted, self.files.iter().map(|file| &*file.path));
            format!("cannot import `{path}`: there is no scripts/{wanted}.rhai{hint}")
        })
    }
}
