//! What Rhai needs in order to call a file's closures. It is kept from call to call, since making it and
//! finding each of `me`'s members afresh would take longer than most closures do.

use std::collections::BTreeSet;

use rhai::{ASTNode, Caches, Dynamic, Engine, EvalContext, Expr, FnPtr, GlobalRuntimeState, Scope, Stmt};
use smallvec::SmallVec;

use super::check::each_node;
use super::files::{ScriptFiles, alone};
use super::own_calls::plain_calls;
use super::sandbox::RhaiResult;

pub struct CallState {
    global: GlobalRuntimeState,
    scope: Scope<'static>,
    /// The function that each name has led to.
    lookups: Caches,
    keeps_lookups: bool,
}

impl CallState {
    /// For the closures of `file` that have captured no closure of another file.
    pub fn reusable(engine: &Engine, scripts: &ScriptFiles, file: usize) -> Self {
        Self {
            keeps_lookups: has_one_function_per_name(scripts, file),
            ..Self::new(engine, scripts, file, &[])
        }
    }

    /// `helpers` are the other files that define closures which have been captured.
    pub fn new(engine: &Engine, scripts: &ScriptFiles, file: usize, helpers: &[usize]) -> Self {
        let module = |file: &usize| scripts.files[*file].module.get().cloned().flatten();
        let mut global = engine.new_global_runtime_state();
        // Only the module's version of a function has its file's imports. Rhai looks for a callback in the
        // first of these, and for a function that is called by name from the last backward.
        global.lib.extend([file].iter().chain(helpers).filter_map(module));
        global.lib.extend(scripts.files[file].ast.as_ref().map(|ast| ast.shared_lib().clone()));
        global.lib.extend(module(&file));
        Self { global, scope: Scope::new(), lookups: Caches::new(), keeps_lookups: false }
    }

    /// The closure gets its own copy of all that it has captured.
    pub fn call(
        &mut self,
        engine: &Engine,
        closure: &FnPtr,
        given: impl IntoIterator<Item = Dynamic>,
    ) -> RhaiResult<Dynamic> {
        let mut values: SmallVec<[Dynamic; 4]> = closure.iter_curry().cloned().chain(given).collect();
        let mut args: SmallVec<[&mut Dynamic; 4]> = values.iter_mut().collect();
        self.context(engine).call_fn_raw(closure.fn_name(), false, false, &mut args)
    }

    pub fn call_built_in(
        &mut self,
        engine: &Engine,
        name: &str,
        args: &mut [&mut Dynamic],
    ) -> RhaiResult<Dynamic> {
        self.context(engine).call_native_fn_raw(name, false, args)
    }

    fn context<'a>(&'a mut self, engine: &'a Engine) -> EvalContext<'a, 'a, 'static, 'a, 'a, 'a> {
        if !self.keeps_lookups {
            self.lookups = Caches::new();
        }
        EvalContext::new(engine, &mut self.global, &mut self.lookups, &mut self.scope, None)
    }
}

/// Whether every name that is called means the same in `file` as in all the modules that it uses. Rhai
/// remembers a lookup without noting which file it was made in.
fn has_one_function_per_name(scripts: &ScriptFiles, file: usize) -> bool {
    let Some(used) = files_used(scripts, file) else { return false };
    used.iter().all(|&caller| {
        let called = functions_called(scripts, caller);
        let modules = used.iter().filter(|&&module| module != file && module != caller);
        modules
            .flat_map(|&module| scripts.files[module].functions.keys())
            .all(|defined| !called.contains(defined))
    })
}

/// A file and all that it imports, at any remove; `None` if an import's path is worked out as it runs.
fn files_used(scripts: &ScriptFiles, file: usize) -> Option<Vec<usize>> {
    let (mut used, mut next) = (vec![file], 0);
    while let Some(&importer) = used.get(next) {
        let mut imports = Vec::new();
        each_node(scripts.files[importer].ast.as_ref()?, |_, node| {
            if let ASTNode::Stmt(Stmt::Import(import, _)) = node {
                imports.push(match &import.0 {
                    Expr::StringConstant(path, _) => scripts.import(path, Some(importer)).ok(),
                    _ => None,
                });
            }
        });
        for import in imports {
            if !used.contains(&import?) {
                used.push(import?);
            }
        }
        next += 1;
    }
    Some(used)
}

/// The name and the number of arguments of each call in a file's functions that names no module.
fn functions_called(scripts: &ScriptFiles, file: usize) -> BTreeSet<(String, usize)> {
    let functions = scripts.files[file].ast.iter().flat_map(|ast| ast.iter_fn_def());
    functions.flat_map(|function| plain_calls(&alone(function))).map(|call| call.function).collect()
}
