//! Calls closures while the game runs, and gives them `me`.

use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::{Rc, Weak};

use rhai::{Dynamic, Engine, EvalAltResult, FnPtr, Module, ModuleResolver, NativeCallContext, Position};

use super::convert::{self, Cue, Enclose};
use super::errors::{explain, spot_of};
use super::library::{Definition, Library};
use super::sandbox::{self, Fallible, Limits, Meter};
use crate::behaviour::{Origin, Status};
use crate::creature::{Arg, Closure, Context, Meaning, Reply, Stop, Value, Word, words};
use crate::diagnostic::Spot;

/// What a closure's first parameter holds. The creature's context is in the runtime for the length of the call.
#[derive(Clone, Copy)]
pub struct Me;

pub struct Runtime {
    pub engine: Engine,
    pub library: Library,
    meter: Rc<Meter>,
    lent: RefCell<Option<Context>>,
    /// The file of the closure that is running. A closure may run others, through `me`.
    running: Cell<Option<usize>>,
}

impl Runtime {
    pub fn new(library: Library, basics: Rc<Module>) -> Rc<Self> {
        Rc::new_cyclic(|runtime: &Weak<Self>| {
            let meter = Meter::new(Limits::CLOSURE);
            let mut engine = sandbox::engine_with(basics, &meter);
            engine.register_type_with_name::<Me>("me").register_type_with_name::<Cue>("target");
            engine.set_module_resolver(Loaded(runtime.clone()));
            for word in words().filter(|word| !word.is_scripted()) {
                register(&mut engine, word, runtime);
            }
            let printer = runtime.clone();
            let print = move |text: &str| {
                if let Some(runtime) = printer.upgrade()
                    && let Some(context) = runtime.lent.borrow_mut().as_mut()
                {
                    context.print(text);
                }
            };
            engine.on_print(print.clone()).on_debug(move |text, _, _| print(text));
            Self { engine, library, meter, lent: RefCell::default(), running: Cell::default() }
        })
    }

    /// `likely` are the files that it was probably written in, and `meter` is that of the engine that made it.
    pub fn enclose(
        self: &Rc<Self>,
        pointer: FnPtr,
        origin: &Origin,
        likely: &[usize],
        meter: &Meter,
    ) -> Result<Rc<dyn Closure>, String> {
        let Definition { file, params, body } =
            self.library.definition(pointer.fn_name(), likely).ok_or("a function that no script defines")?;
        let pointer = Dynamic::from(pointer);
        meter.weigh(&pointer).map_err(|_| "a closure that captures itself or too much")?;
        let mut helpers = Vec::new();
        let mut note = |inner: &FnPtr| {
            helpers.extend(self.library.definition(inner.fn_name(), likely).map(|helper| helper.file))
        };
        let pointer = convert::detached(&pointer, &mut note).try_cast::<FnPtr>().ok_or("a closure")?;
        helpers.retain(|&helper| helper != file);
        helpers.dedup();
        let (arity, runtime) = (params.saturating_sub(pointer.curry().len()), Rc::downgrade(self));
        Ok(Rc::new(ScriptClosure { runtime, pointer, arity, file, helpers, body, origin: origin.clone() }))
    }

    fn file_of(&self, call: &NativeCallContext) -> usize {
        call.call_source().and_then(|name| self.library.named(name)).or(self.running.get()).unwrap_or(0)
    }

    /// Converts the arguments of a call that a closure is making.
    fn arguments(
        self: &Rc<Self>,
        word: &Word,
        call: &NativeCallContext,
        given: &[&mut Dynamic],
    ) -> Fallible<Vec<Arg>> {
        let enclose: Enclose = &|pointer| {
            let (file, spot) = (self.file_of(call), spot_of(call.call_position()).ok_or("a closure")?);
            let origin = Origin { source: self.library.files[file].source.clone(), spot };
            self.enclose(pointer, &origin, &[file], &self.meter)
        };
        for value in given {
            self.meter.weigh(value)?;
        }
        Ok(convert::arguments(&word.signature, given, enclose)?)
    }

    fn perform(&self, word: &'static Word, args: &[Arg]) -> Fallible<Dynamic> {
        // Taken out and not just borrowed, because the word may call another closure.
        let mut context = self.lent.take().ok_or("`me` works only while its closure runs")?;
        let outcome = context.perform(word, args);
        self.lent.replace(Some(context));
        match outcome {
            Ok(Reply::Status(status)) => Ok(Dynamic::from(status)),
            Ok(Reply::Arg(Arg::Value(value))) => Ok(convert::to_dynamic(&value)),
            Ok(Reply::Arg(_)) | Err(Stop::Missing) => Ok(Dynamic::UNIT),
            Err(Stop::Postponed) => Ok(Dynamic::from(Status::Running)),
            Err(Stop::Mistake(cause, _) | Stop::Overrun(cause, _)) => Err(cause.into()),
        }
    }
}

/// A word becomes a member of `me`. A target is also a plain function, for a closure to return.
fn register(engine: &mut Engine, word: &'static Word, runtime: &Weak<Runtime>) {
    let name = word.signature.name;
    let member = match word.meaning {
        Meaning::Property(_) => format!("get${name}"),
        _ => name.to_owned(),
    };
    for arity in word.signature.arities() {
        let anything = vec![TypeId::of::<Dynamic>(); arity];
        let weak = runtime.clone();
        engine.register_raw_fn(
            &member,
            [&[TypeId::of::<Me>()], &anything[..]].concat(),
            move |call, given| {
                let runtime = weak.upgrade().ok_or("the scripts have been unloaded")?;
                runtime.perform(word, &runtime.arguments(word, &call, &given[1..])?)
            },
        );
        if matches!(word.meaning, Meaning::Target(_)) {
            let weak = runtime.clone();
            engine.register_raw_fn(name, anything, move |call, given| {
                let runtime = weak.upgrade().ok_or("the scripts have been unloaded")?;
                Ok(Cue(convert::bounded(Arg::Cue(word, runtime.arguments(word, &call, given)?.into()))?))
            });
        }
    }
}

/// An `import` inside a function finds the module as it was loaded.
struct Loaded(Weak<Runtime>);

impl ModuleResolver for Loaded {
    fn resolve(&self, _: &Engine, importer: Option<&str>, path: &str, at: Position) -> Fallible<Rc<Module>> {
        let runtime = self.0.upgrade().ok_or("the scripts have been unloaded")?;
        let library = &runtime.library;
        let file = library.import(path, importer.and_then(|name| library.named(name)));
        let file = file.map_err(|cause| EvalAltResult::ErrorRuntime(cause.into(), at))?;
        Ok(library.files[file].module.get().cloned().flatten().ok_or("that module did not load")?)
    }
}

pub struct ScriptClosure {
    runtime: Weak<Runtime>,
    /// With its own copy of all that it captured, which each call copies again.
    pub pointer: FnPtr,
    arity: usize,
    /// The file that defines it, and any others that define closures it has captured.
    pub file: usize,
    helpers: Vec<usize>,
    body: Spot,
    origin: Origin,
}

impl fmt::Debug for ScriptClosure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "closure at {}:{}", self.origin.source.name, self.origin.spot.line)
    }
}

impl ScriptClosure {
    /// Every text among what it has captured.
    pub fn captured_texts(&self) -> Vec<Rc<str>> {
        let mut texts = Vec::new();
        Dynamic::from(self.pointer.clone()).deep_scan(|part| {
            texts.extend(part.as_immutable_string_ref().ok().map(|text| Rc::from(text.as_str())))
        });
        texts
    }

    fn run(&self, runtime: &Runtime, second: Option<Value>) -> Fallible<Dynamic> {
        let files = &runtime.library.files;
        let mut global = runtime.engine.new_global_runtime_state();
        // Rhai looks for the closure, and so for its file's imports, in the first of these.
        let modules = std::iter::once(&self.file).chain(&self.helpers);
        global.lib.extend(modules.filter_map(|&file| files[file].module.get().cloned().flatten()));
        global.lib.extend(files[self.file].ast.as_ref().map(|ast| ast.shared_lib().clone()));
        let call =
            NativeCallContext::from((&runtime.engine, self.pointer.fn_name(), None, &global, Position::NONE));
        let mut args = [Dynamic::from(Me), second.as_ref().map_or(Dynamic::UNIT, convert::to_dynamic)];
        self.pointer.call_raw(&call, None, &mut args[..1 + usize::from(second.is_some())])
    }

    fn reply(&self, runtime: &Rc<Runtime>, result: &Dynamic) -> Result<Reply, String> {
        if let Some(status) = result.read_lock::<Status>() {
            return Ok(Reply::Status(*status));
        }
        runtime.meter.weigh(result)?;
        let enclose: Enclose =
            &|pointer| runtime.enclose(pointer, &self.origin, &[self.file], &runtime.meter);
        convert::to_arg(result, enclose)
            .map(Reply::Arg)
            .map_err(|found| format!("a closure cannot return {found}"))
    }

    fn blame(&self, runtime: &Runtime, error: &EvalAltResult) -> Stop {
        let explanation = explain(error, Limits::CLOSURE);
        let file = explanation.file.and_then(|name| runtime.library.named(&name)).unwrap_or(self.file);
        let source = runtime.library.files[file].source.clone();
        let origin = explanation.spot.map_or_else(|| self.origin.clone(), |spot| Origin { source, spot });
        Stop::Mistake(explanation.message, Some(origin))
    }
}

impl Closure for ScriptClosure {
    fn arity(&self) -> usize {
        self.arity
    }

    fn origin(&self) -> &Origin {
        &self.origin
    }

    fn body(&self) -> Spot {
        self.body
    }

    fn call(&self, context: &mut Context, second: Option<Value>) -> Result<Reply, Stop> {
        let runtime = self.runtime.upgrade().ok_or(Stop::Missing)?;
        let caller = runtime.running.replace(Some(self.file));
        if caller.is_none() {
            runtime.meter.start();
        }
        runtime.lent.replace(Some(context.lend()));
        let result = self.run(&runtime, second);
        if let Some(returned) = runtime.lent.take() {
            *context = returned;
        }
        let reply = match (runtime.meter.overrun(), result) {
            (Some(limit), _) => Err(Stop::Overrun(limit.into(), self.origin.clone())),
            (None, Err(error)) => Err(self.blame(&runtime, &error)),
            (None, Ok(result)) => {
                self.reply(&runtime, &result).map_err(|cause| Stop::Mistake(cause, Some(self.origin.clone())))
            }
        };
        runtime.running.set(caller);
        if caller.is_none() {
            context.ledger.charge(runtime.meter.cost());
            runtime.meter.finish();
        }
        reply
    }
}
