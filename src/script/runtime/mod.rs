//! Calls closures while the game runs, and gives them `me`.

mod body;
mod printing;

use std::any::TypeId;
use std::cell::{Cell, OnceCell, RefCell};
use std::fmt;
use std::rc::{Rc, Weak};

use rhai::{Dynamic, Engine, EvalAltResult, FnPtr, Module, ModuleResolver, NativeCallContext, Position};

use super::call_state::CallState;
use super::convert::{self, ArgList, MakeClosureFn, TargetExpr};
use super::errors::{explain, position_of};
use super::fast_path::{self, CompiledClosure, FastPathBuffers, Operand};
use super::files::{ScriptFiles, ScriptFunctionSite};
use super::sandbox::{self, OperationCounter, RhaiResult, ScriptLimits};
use crate::behaviour::{SourceLocation, Status};
use crate::creature::{
    Arg, Closure, ClosureResult, LeafDef, LeafError, LeafFunction, ThinkContext, Value, leaf_defs,
};
use crate::diagnostic::TextPosition;

/// What a closure's first parameter holds. The creature's context is in the runtime for the length of the
/// call.
#[derive(Clone, Copy)]
pub struct Me;

pub struct ClosureRuntime {
    pub engine: Engine,
    pub scripts: ScriptFiles,
    counter: Rc<OperationCounter>,
    lent: RefCell<Option<Box<ThinkContext>>>,
    /// For each file, once one of its closures has run, and unless one is running.
    call_states: Vec<Cell<Option<Box<CallState>>>>,
    fast_path: RefCell<FastPathBuffers>,
    /// The file of the closure that is running. A closure may run others, through `me`.
    running: Cell<Option<usize>>,
    /// Where the `print` that is under way was written, which Rhai does not tell its hook.
    printing_at: Cell<Option<SourceLocation>>,
}

impl ClosureRuntime {
    pub fn new(scripts: ScriptFiles, basics: Rc<Module>, has_fast_operators: bool) -> Rc<Self> {
        Rc::new_cyclic(|runtime: &Weak<Self>| {
            let counter = OperationCounter::new(ScriptLimits::CLOSURE);
            let mut engine = sandbox::engine_with(basics, &counter);
            engine.set_fast_operators(has_fast_operators);
            engine.register_type_with_name::<Me>("me").register_type_with_name::<TargetExpr>("target");
            // Calling the closure itself by its name takes a level, which is not the script's.
            engine.set_max_call_levels(engine.max_call_levels() + 1);
            engine.set_module_resolver(LoadedModuleResolver(runtime.clone()));
            for def in leaf_defs().filter(|def| !def.takes_closure()) {
                register(&mut engine, def, runtime);
            }
            body::register(&mut engine);
            printing::register(&mut engine, runtime);
            let call_states = scripts.files.iter().map(|_| Cell::default()).collect();
            Self {
                engine,
                scripts,
                counter,
                call_states,
                fast_path: RefCell::default(),
                lent: RefCell::default(),
                running: Cell::default(),
                printing_at: Cell::default(),
            }
        })
    }

    /// `likely` are the files that it was probably written in, and `counter` is that of the engine that made
    /// it.
    pub fn make_closure(
        self: &Rc<Self>,
        pointer: FnPtr,
        origin: &SourceLocation,
        likely: &[usize],
        counter: &OperationCounter,
    ) -> Result<Rc<dyn Closure>, String> {
        let ScriptFunctionSite { file, params, body } =
            self.scripts.definition(pointer.fn_name(), likely).ok_or("a function that no script defines")?;

        let mut helpers = Vec::new();
        let mut note = |inner: &FnPtr| match self.scripts.definition(inner.fn_name(), likely) {
            Some(helper) if helper.file != file => helpers.push(helper.file),
            _ => {}
        };
        let pointer = convert::detach(pointer, counter, &mut note)?;
        helpers.dedup();
        let (arity, runtime) = (params.saturating_sub(pointer.curry().len()), Rc::downgrade(self));
        // One that a running closure makes is seldom called often enough to repay compiling.
        let is_lasting = self.running.get().is_none();
        let compiled = if is_lasting && helpers.is_empty() { OnceCell::new() } else { OnceCell::from(None) };
        Ok(Rc::new(ScriptClosure {
            runtime,
            pointer,
            compiled,
            arity,
            file,
            helpers,
            body,
            origin: origin.clone(),
        }))
    }

    fn file_of(&self, call: &NativeCallContext) -> usize {
        self.file_named(call.call_source())
    }

    fn file_named(&self, source: Option<&str>) -> usize {
        source.and_then(|name| self.scripts.named(name)).or(self.running.get()).unwrap_or(0)
    }

    fn location_of(&self, call: &NativeCallContext) -> SourceLocation {
        self.scripts.location(self.file_of(call), call.call_position())
    }

    /// Converts the arguments of a call that a closure is making.
    fn arguments(
        self: &Rc<Self>,
        def: &LeafDef,
        call: &NativeCallContext,
        given: &[&mut Dynamic],
    ) -> RhaiResult<ArgList> {
        let make_closure: MakeClosureFn = &|pointer| {
            let (file, spot) = (self.file_of(call), position_of(call.call_position()).ok_or("a closure")?);
            let origin = SourceLocation { source: self.scripts.files[file].source.clone(), spot };
            self.make_closure(pointer, &origin, &[file], &self.counter)
        };
        for value in given {
            self.counter.check_size(value)?;
        }
        Ok(convert::arguments(&def.signature, given, make_closure)?)
    }

    fn call_member(
        &self,
        def: &'static LeafDef,
        args: &[Arg],
        call: &NativeCallContext,
    ) -> RhaiResult<Dynamic> {
        if let Some(answer) = self.fast_path.borrow_mut().answers.pop_front() {
            return Ok(answer?.into_dynamic());
        }
        // Taken out and not just borrowed, because the word may call another closure.
        let mut context = self.lent.take().ok_or("`me` works only while its closure runs")?;
        let outcome = if context.logs_closures() {
            context.call_member_logged(def, args, self.location_of(call))
        } else {
            context.call_member(def, args)
        };
        self.lent.replace(Some(context));
        Ok(Operand::of_member(outcome)?.into_dynamic())
    }

    fn with_call_state<T>(&self, file: usize, work: impl FnOnce(&mut CallState) -> T) -> T {
        let new = || Box::new(CallState::reusable(&self.engine, &self.scripts, file));
        let mut state = self.call_states[file].take().unwrap_or_else(new);
        let result = work(&mut state);
        self.call_states[file].set(Some(state));
        result
    }
}

/// A word becomes a member of `me`. A target is also a plain function, for a closure to return.
fn register(engine: &mut Engine, def: &'static LeafDef, runtime: &Weak<ClosureRuntime>) {
    let name = def.signature.name;
    let member = match def.run {
        LeafFunction::Property(_) => format!("get${name}"),
        _ => name.to_owned(),
    };
    for arity in def.signature.arities() {
        let anything = vec![TypeId::of::<Dynamic>(); arity];
        let weak = runtime.clone();
        engine.register_raw_fn(
            &member,
            [&[TypeId::of::<Me>()], &anything[..]].concat(),
            move |call, given| {
                let runtime = weak.upgrade().ok_or("the scripts have been unloaded")?;
                runtime.call_member(def, &runtime.arguments(def, &call, &given[1..])?, &call)
            },
        );
        if matches!(def.run, LeafFunction::Target(_)) {
            let weak = runtime.clone();
            engine.register_raw_fn(name, anything, move |call, given| {
                let runtime = weak.upgrade().ok_or("the scripts have been unloaded")?;
                Ok(TargetExpr(convert::bounded(Arg::TargetCall(
                    def,
                    runtime.arguments(def, &call, given)?.into_iter().collect(),
                ))?))
            });
        }
    }
}

/// An `import` inside a function finds the module as it was loaded.
struct LoadedModuleResolver(Weak<ClosureRuntime>);

impl ModuleResolver for LoadedModuleResolver {
    fn resolve(
        &self,
        _: &Engine,
        importer: Option<&str>,
        path: &str,
        at: Position,
    ) -> RhaiResult<Rc<Module>> {
        let runtime = self.0.upgrade().ok_or("the scripts have been unloaded")?;
        let scripts = &runtime.scripts;
        let file = scripts.import(path, importer.and_then(|name| scripts.named(name)));
        let file = file.map_err(|cause| EvalAltResult::ErrorRuntime(cause.into(), at))?;
        Ok(scripts.files[file].module.get().cloned().flatten().ok_or("that module did not load")?)
    }
}

pub struct ScriptClosure {
    runtime: Weak<ClosureRuntime>,
    /// With its own copy of all that it captured, which each call copies again.
    pub pointer: FnPtr,
    /// At its first call, when all the modules have loaded.
    compiled: OnceCell<Option<CompiledClosure>>,
    arity: usize,
    /// The file that defines it, and any others that define closures it has captured.
    pub file: usize,
    helpers: Vec<usize>,
    body: TextPosition,
    origin: SourceLocation,
}

impl fmt::Debug for ScriptClosure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "closure at {}", self.origin)
    }
}

impl ScriptClosure {
    /// `None` if Rhai has to run it.
    fn run_compiled(
        &self,
        runtime: &ClosureRuntime,
        context: &mut ThinkContext,
        second: Option<&Value>,
    ) -> Option<ClosureResult> {
        let compile = || fast_path::compile(&runtime.scripts, self.file, &self.pointer, self.arity);
        let compiled = self.compiled.get_or_init(compile).as_ref()?;
        let call_math = |name: &str, args: &mut [&mut Dynamic]| {
            runtime.counter.start();
            runtime.with_call_state(self.file, |state| state.call_built_in(&runtime.engine, name, args).ok())
        };
        let (result, operations) =
            compiled.run(context, second, &mut runtime.fast_path.borrow_mut(), &call_math)?;
        context.budget.charge(operations);
        Some(result)
    }

    fn run(&self, runtime: &ClosureRuntime, second: Option<Value>) -> RhaiResult<Dynamic> {
        let ClosureRuntime { engine, scripts, .. } = runtime;
        let given = std::iter::once(Dynamic::from(Me)).chain(second.as_ref().map(convert::to_dynamic));
        if !self.helpers.is_empty() {
            return CallState::new(engine, scripts, self.file, &self.helpers).call(
                engine,
                &self.pointer,
                given,
            );
        }
        runtime.with_call_state(self.file, |state| state.call(engine, &self.pointer, given))
    }

    fn reply(&self, runtime: &Rc<ClosureRuntime>, result: &Dynamic) -> Result<ClosureResult, String> {
        if let Some(status) = result.read_lock::<Status>() {
            return Ok(ClosureResult::Status(*status));
        }
        runtime.counter.check_size(result)?;
        let make_closure: MakeClosureFn =
            &|pointer| runtime.make_closure(pointer, &self.origin, &[self.file], &runtime.counter);
        convert::to_arg(result, make_closure)
            .map(ClosureResult::Arg)
            .map_err(|found| format!("a closure cannot return {found}"))
    }

    fn locate_error(&self, runtime: &ClosureRuntime, error: &EvalAltResult) -> LeafError {
        let explanation = explain(error, ScriptLimits::CLOSURE);
        let file = explanation.file.and_then(|name| runtime.scripts.named(&name)).unwrap_or(self.file);
        let source = runtime.scripts.files[file].source.clone();
        let origin =
            explanation.spot.map_or_else(|| self.origin.clone(), |spot| SourceLocation { source, spot });
        LeafError::Script(explanation.message, Some(origin))
    }
}

impl Closure for ScriptClosure {
    fn arity(&self) -> usize {
        self.arity
    }

    fn origin(&self) -> &SourceLocation {
        &self.origin
    }

    fn body(&self) -> TextPosition {
        self.body
    }

    fn start(&self) -> SourceLocation {
        let Some(runtime) = self.runtime.upgrade() else { return self.origin.clone() };
        let source = runtime.scripts.files[self.file].source.clone();
        // An empty closure has no place of its own.
        if self.body == TextPosition::START {
            self.origin.clone()
        } else {
            SourceLocation { source, spot: self.body }
        }
    }

    fn call(&self, context: &mut ThinkContext, second: Option<Value>) -> Result<ClosureResult, LeafError> {
        let runtime = self.runtime.upgrade().ok_or(LeafError::NoTarget)?;
        if runtime.running.get().is_none()
            && let Some(result) = self.run_compiled(&runtime, context, second.as_ref())
        {
            return Ok(result);
        }
        let caller = runtime.running.replace(Some(self.file));
        if caller.is_none() {
            runtime.counter.start();
        }
        runtime.lent.replace(Some(Box::new(context.lend())));
        let result = self.run(&runtime, second);
        if let Some(returned) = runtime.lent.take() {
            *context = *returned;
        }
        let reply = match (runtime.counter.overrun(), result) {
            (Some(limit), _) => Err(LeafError::OverLimit(limit.into(), self.origin.clone())),
            (None, Err(error)) => Err(self.locate_error(&runtime, &error)),
            (None, Ok(result)) => self
                .reply(&runtime, &result)
                .map_err(|cause| LeafError::Script(cause, Some(self.origin.clone()))),
        };
        runtime.running.set(caller);
        if caller.is_none() {
            context.budget.charge(runtime.counter.cost());
            runtime.counter.finish();
            runtime.fast_path.borrow_mut().answers.clear();
        }
        reply
    }
}
