//! The functions that a script file calls while it loads.

use std::any::TypeId;
use std::cell::RefCell;
use std::rc::{Rc, Weak};

use rhai::{
    Dynamic, Engine, EvalAltResult, ImmutableString, Map, Module, ModuleResolver, NativeCallContext,
    Position, Scope,
};

use super::branches::{self, branch_defs};
use super::convert::{self, MakeClosureFn, ParamExpr, TargetExpr, VaryRange, type_name};
use super::errors::{PARAM_HINT, ScriptRuntimeError, explain, position_of};
use super::node::{LeafOrBranchDef, ScriptNode};
use super::runtime::ClosureRuntime;
use super::sandbox::{OperationCounter, RhaiResult, ScriptLimits};
use crate::behaviour::SourceLocation;
use crate::creature::{Arg, ArithmeticOperator, LeafFunction, Signature, Value, leaf_defs, wrong_argument};
use crate::diagnostic::{Problem, TextPosition};

const MAX_PERSONALITIES: usize = 10_000;
/// A mistake inside a loop is made many times.
const MAX_PROBLEMS: usize = 1_000;

/// The error of an `import` whose file has problems of its own, which are the ones to show.
#[derive(Clone)]
struct BrokenScriptImportError;

/// One call of `personality`.
pub struct PersonalityDecl {
    pub name: Rc<str>,
    pub fields: Map,
    pub origin: SourceLocation,
    pub file: usize,
}

/// What running the files has found so far.
pub struct ScriptLoadState {
    pub runtime: Rc<ClosureRuntime>,
    counter: Rc<OperationCounter>,
    pub declarations: RefCell<Vec<PersonalityDecl>>,
    pub problems: RefCell<Vec<Problem>>,
    /// The errors that ended a file's run.
    pub crashes: RefCell<Vec<Problem>>,
    /// The files being run, each imported by the one before.
    open: RefCell<Vec<usize>>,
}

impl ScriptLoadState {
    pub fn bind(engine: &mut Engine, runtime: Rc<ClosureRuntime>, counter: Rc<OperationCounter>) -> Rc<Self> {
        let (declarations, problems, crashes, open) = Default::default();
        let loader = Rc::new(Self { runtime, counter, declarations, problems, crashes, open });
        engine.set_module_resolver(LoadTimeImports(Rc::downgrade(&loader)));
        engine.register_type_with_name::<ScriptNode>("node").register_type_with_name::<TargetExpr>("target");
        engine.register_type_with_name::<ParamExpr>("param").register_type_with_name::<VaryRange>("vary");
        loader.bind_nodes(engine);
        loader.bind_declarations(engine);
        loader.bind_arithmetic(engine);
        let printer = loader.clone();
        let print = move |text: &str, at: Position| {
            let source = &printer.runtime.scripts.files[printer.current()].source;
            printer.report(source.warning(
                position_of(at).unwrap_or(TextPosition::START),
                format!("printed while loading: {text}"),
            ));
        };
        let plain = print.clone();
        engine.on_print(move |text| plain(text, Position::NONE)).on_debug(move |text, _, at| print(text, at));
        loader
    }

    fn report(&self, problem: Problem) {
        let mut problems = self.problems.borrow_mut();
        let first_error = problem.is_error() && !problems.iter().any(Problem::is_error);
        if first_error || (problems.len() < MAX_PROBLEMS && !problems.contains(&problem)) {
            problems.push(problem);
        }
    }

    fn current(&self) -> usize {
        self.open.borrow().last().copied().unwrap_or(0)
    }

    pub fn run_all(&self, engine: &Engine) {
        for file in 0..self.runtime.scripts.files.len() {
            self.counter.start();
            self.run(engine, file);
        }
        self.counter.finish();
    }

    /// Runs a file, once however often it is imported.
    fn run(&self, engine: &Engine, index: usize) -> Option<Rc<Module>> {
        let scripts = &self.runtime.scripts;
        let file = &scripts.files[index];
        if let Some(module) = file.module.get() {
            return module.clone();
        }
        self.open.borrow_mut().push(index);
        let result = file.ast.as_ref().map(|ast| Module::eval_ast_as_new(Scope::new(), ast, engine));
        self.open.borrow_mut().pop();
        if let Some(Err(error)) = &result
            && !matches!(error.unwrap_inner(), EvalAltResult::ErrorTerminated(cause, _) if cause.is::<BrokenScriptImportError>())
        {
            let ScriptRuntimeError { file, spot, message } = explain(error, ScriptLimits::FILE);
            let source = &scripts.files[file.and_then(|name| scripts.named(&name)).unwrap_or(index)].source;
            self.crashes.borrow_mut().push(source.error(spot.unwrap_or(TextPosition::START), message));
        }
        let module = result.and_then(Result::ok).map(Rc::new);
        file.module.get_or_init(|| module).clone()
    }

    fn origin(&self, call: &NativeCallContext) -> (usize, SourceLocation) {
        let scripts = &self.runtime.scripts;
        let file = call.call_source().and_then(|name| scripts.named(name)).unwrap_or_else(|| self.current());
        (file, scripts.location(file, call.call_position()))
    }

    /// Binds a function that takes anything. A mistake is noted and the file goes on, so that all are found.
    fn define(
        self: &Rc<Self>,
        engine: &mut Engine,
        signature: &Signature,
        make: impl Fn(&Self, &[&mut Dynamic], &SourceLocation, MakeClosureFn) -> Result<Dynamic, String>
        + Clone
        + 'static,
    ) {
        for arity in signature.arities() {
            let (loader, make) = (self.clone(), make.clone());
            engine.register_raw_fn(
                signature.name,
                vec![TypeId::of::<Dynamic>(); arity],
                move |call, given| {
                    let (file, origin) = loader.origin(&call);
                    let likely = [file, loader.current()];
                    let make_closure: MakeClosureFn =
                        &|pointer| loader.runtime.make_closure(pointer, &origin, &likely, &loader.counter);
                    Ok(make(&loader, given, &origin, make_closure).unwrap_or_else(|cause| {
                        loader.report(origin.error(cause));
                        Dynamic::from(ScriptNode::BROKEN)
                    }))
                },
            );
        }
    }

    fn bind_nodes(self: &Rc<Self>, engine: &mut Engine) {
        let leaves = leaf_defs().filter(|def| {
            matches!(def.run, LeafFunction::Test(_) | LeafFunction::Instant(_) | LeafFunction::Task(_))
        });
        for def in leaves.map(LeafOrBranchDef::Leaf).chain(branch_defs().map(LeafOrBranchDef::Branch)) {
            self.define(engine, def.signature(), move |_, given, origin, make_closure| {
                ScriptNode::build(def, given, origin, make_closure).map(Dynamic::from)
            });
        }
        for def in leaf_defs().filter(|def| matches!(def.run, LeafFunction::Target(_))) {
            self.define(engine, &def.signature, move |_, given, _, make_closure| {
                if given.iter().any(|value| ScriptNode::is_broken(value)) {
                    return Ok(Dynamic::from(ScriptNode::BROKEN));
                }
                let args = convert::arguments(&def.signature, given, make_closure)?;
                convert::bounded(Arg::TargetCall(def, args.into_iter().collect()))
                    .map(|target| Dynamic::from(TargetExpr(target)))
            });
        }
    }

    fn bind_declarations(self: &Rc<Self>, engine: &mut Engine) {
        let wrong = |signature: Signature, index: usize, given: &[&mut Dynamic]| {
            wrong_argument(signature.name, &signature.params[index], type_name(given[index]))
        };
        let text = |value: &Dynamic| value.read_lock::<ImmutableString>().map(|text| Rc::from(text.as_str()));
        self.define(engine, &branches::PERSONALITY, move |loader, given, origin, _| {
            let name = text(given[0]).ok_or_else(|| wrong(branches::PERSONALITY, 0, given))?;
            let fields =
                given[1].read_lock::<Map>().ok_or_else(|| wrong(branches::PERSONALITY, 1, given))?.clone();
            let mut declarations = loader.declarations.borrow_mut();
            if declarations.len() >= MAX_PERSONALITIES {
                return Err("this passes the limit of 10,000 personalities".into());
            }
            let file = loader.runtime.scripts.named(&origin.source.name).unwrap_or(0);
            declarations.push(PersonalityDecl { name, fields, origin: origin.clone(), file });
            Ok(Dynamic::UNIT)
        });
        self.define(engine, &branches::PARAM, move |_, given, _, _| {
            let name = text(given[0]).ok_or_else(|| wrong(branches::PARAM, 0, given))?;
            Ok(Dynamic::from(ParamExpr(Arg::Param(name))))
        });
        self.define(engine, &branches::VARY, move |_, given, _, _| {
            let end = |index: usize| {
                let number = convert::to_value(given[index]).ok().and_then(|value| value.number());
                number.filter(|number| number.is_finite()).ok_or_else(|| wrong(branches::VARY, index, given))
            };
            Ok(Dynamic::from(VaryRange(end(0)?, end(1)?)))
        });
    }

    fn bind_arithmetic(self: &Rc<Self>, engine: &mut Engine) {
        let formula = TypeId::of::<ParamExpr>();
        let others = [
            formula,
            TypeId::of::<i64>(),
            TypeId::of::<f64>(),
            TypeId::of::<ImmutableString>(),
            TypeId::of::<bool>(),
        ];
        let combine = |operator, left, right| {
            Ok(ParamExpr(convert::bounded(Arg::Formula(operator, Rc::new([left, right])))?))
        };
        for sides in others.into_iter().flat_map(|other| [[formula, other], [other, formula]]) {
            for operator in ArithmeticOperator::ALL {
                engine.register_raw_fn(operator.symbol(), sides, move |_, given| -> RhaiResult<ParamExpr> {
                    let side = |index: usize| convert::to_plain_arg(given[index]);
                    combine(operator, side(0)?, side(1)?)
                });
            }
            for comparison in ["==", "!=", "<", "<=", ">", ">="] {
                engine.register_raw_fn(comparison, sides, |_, _| -> RhaiResult<()> {
                    Err(format!("a param cannot be compared here: {PARAM_HINT}").into())
                });
            }
        }
        engine.register_fn("-", move |ParamExpr(arg): ParamExpr| {
            combine(ArithmeticOperator::Subtract, Arg::Value(Value::Whole(0)), arg)
        });
        // Rhai ignores an error from `to_string`, so this one is noted instead.
        let loader = self.clone();
        engine.register_fn("to_string", move |call: NativeCallContext, _: &mut ParamExpr| {
            let cause = "a param cannot go inside `${…}`; join it with `+`, or use `me.param` in a closure";
            loader.report(loader.origin(&call).1.error(cause));
            String::new()
        });
    }
}

struct LoadTimeImports(Weak<ScriptLoadState>);

impl ModuleResolver for LoadTimeImports {
    fn resolve(
        &self,
        engine: &Engine,
        importer: Option<&str>,
        path: &str,
        at: Position,
    ) -> RhaiResult<Rc<Module>> {
        let refuse = |cause: String| Box::new(EvalAltResult::ErrorTerminated(cause.into(), at));
        let loader = self.0.upgrade().ok_or("the scripts have been unloaded")?;
        let scripts = &loader.runtime.scripts;
        let file = scripts.import(path, importer.and_then(|name| scripts.named(name))).map_err(refuse)?;
        let open = loader.open.borrow().clone();
        if let Some(start) = open.iter().position(|&other| other == file) {
            let cycle: Vec<&str> =
                open[start..].iter().chain([&file]).map(|&file| &*scripts.files[file].path).collect();
            return Err(refuse(format!("these imports form a cycle: {}", cycle.join(" -> "))));
        }
        loader
            .run(engine, file)
            .ok_or_else(|| EvalAltResult::ErrorTerminated(Dynamic::from(BrokenScriptImportError), at).into())
    }
}
