//! A Rhai engine that no script can hang, crash or escape from.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicIteratorPackage, BasicMapPackage, BasicMathPackage,
    BasicStringPackage, LogicPackage, MoreStringPackage, Package,
};
use rhai::{
    Array, Dynamic, Engine, EvalAltResult, FnPtr, ImmutableString, Map, Module, NativeCallContext, Position,
};

use super::maths;
use super::runtime::Me;
use crate::behaviour::Status;

pub type RhaiResult<T> = Result<T, Box<EvalAltResult>>;

pub const STATUSES: [(&str, Status); 3] =
    [("SUCCESS", Status::Success), ("FAILURE", Status::Failure), ("RUNNING", Status::Running)];
/// Each of these can get round a limit.
pub const DISABLED: [&str; 3] = ["eval", "curry", "Fn"];

/// Levels of Rhai's grammar. One node inside another takes about four.
const EXPRESSION_DEPTH: usize = 400;
const CALL_DEPTH: usize = 64;
/// Deep calls of deep expressions can fill the stack within both limits above. A browser keeps about as
/// much again on a stack of its own, which can be as small as half a MiB.
const STACK_BYTES: usize = if cfg!(target_family = "wasm") { 384 << 10 } else { 1 << 20 };
/// Lists, maps and captures inside one another.
const DATA_DEPTH: usize = 48;
const DATA_ITEMS: u64 = 100_000;
/// Enough to fill the longest list an item at a time, looking at it twice for each.
const MAX_ITEMS_HANDLED: u64 = 110_000_000;
/// Handling this many items of a variable takes about as long as one operation.
const ITEMS_PER_OPERATION: u64 = 100;

#[derive(Clone, Copy, Debug)]
pub struct ScriptLimits {
    operations: u64,
    pub(super) items: usize,
    text_bytes: usize,
    too_long: &'static str,
    pub(super) too_many: &'static str,
}

impl ScriptLimits {
    pub const FILE: Self = Self {
        operations: 1_000_000,
        items: 10_000,
        text_bytes: 1 << 16,
        too_long: "this file passed the limit of 1,000,000 operations; is a loop endless?",
        too_many: "this passes the limit of 10,000 items in a list or map, which is also the limit of nodes in a tree",
    };
    pub const TEST: Self = Self {
        operations: 5_000_000,
        too_long: "this test passed the limit of 5,000,000 operations; is a loop endless?",
        too_many: "this passes the limit of 10,000 items in a list or map",
        ..Self::FILE
    };
    pub const CLOSURE: Self = Self {
        operations: 10_000,
        items: 256,
        text_bytes: 1 << 14,
        too_long: "this closure passed the limit of 10,000 operations in one call",
        too_many: "this passes the limit of 256 items in an array or map inside a closure",
    };
}

/// Counts an engine's work. Rhai's own count forgets what callbacks do.
#[derive(Debug)]
pub struct OperationCounter {
    pub(super) limits: ScriptLimits,
    operations: Cell<u64>,
    items: Cell<u64>,
    stack_base: Cell<usize>,
    /// Variables that closures have captured, any of which might come to hold itself.
    captured: RefCell<Vec<Dynamic>>,
}

fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}

fn has_parts(value: &Dynamic) -> bool {
    value.is_shared() || value.is_array() || value.is_map() || value.is_fnptr()
}

impl OperationCounter {
    pub fn new(limits: ScriptLimits) -> Rc<Self> {
        let (operations, items, stack_base) = Default::default();
        Rc::new(Self { limits, operations, items, stack_base, captured: RefCell::default() })
    }

    pub fn start(&self) {
        self.operations.set(0);
        self.items.set(0);
        self.stack_base.set(stack_position());
    }

    /// The operations since `start`, with the data that they handled.
    pub(super) fn cost(&self) -> u64 {
        self.operations.get() + self.items.get() / ITEMS_PER_OPERATION
    }

    /// The limit on work that has been passed, if one has.
    pub(super) fn overrun(&self) -> Option<&'static str> {
        if self.operations.get() > self.limits.operations {
            Some(self.limits.too_long)
        } else if self.items.get() > MAX_ITEMS_HANDLED {
            Some("this passed the limit on work with large lists and maps; is a loop endless?")
        } else {
            None
        }
    }

    fn step(&self) -> Option<&'static str> {
        self.operations.set(self.operations.get() + 1);
        let too_deep = self.stack_base.get().abs_diff(stack_position()) > STACK_BYTES;
        self.overrun().or(too_deep.then_some("calls and expressions are nested past the limit of the stack"))
    }

    /// Looks over a variable each time it is used, so that nothing grows deep enough to overflow the stack.
    fn inspect(&self, value: &Dynamic) -> Result<(), &'static str> {
        if value.is_shared() {
            self.captured.borrow_mut().push(value.clone());
        }
        self.items.set(self.items.get() + self.check_size(value)?);
        Ok(())
    }

    pub(super) fn check_size(&self, value: &Dynamic) -> Result<u64, &'static str> {
        let mut items = 0;
        if has_parts(value) {
            self.count(value, 0, &mut items)?;
        }
        Ok(items)
    }

    fn count(&self, value: &Dynamic, depth: usize, items: &mut u64) -> Result<(), &'static str> {
        if depth > DATA_DEPTH || *items > DATA_ITEMS {
            return Err(
                "this holds itself, or passes the limit of 48 lists, maps and closures inside one another",
            );
        }
        let mut each = |length: usize, parts: &mut dyn Iterator<Item = &Dynamic>| {
            *items += length as u64;
            if length > self.limits.items {
                return Err(self.limits.too_many);
            }
            parts.filter(|part| has_parts(part)).try_for_each(|part| self.count(part, depth + 1, items))
        };
        if let Some(list) = value.read_lock::<Array>() {
            each(list.len(), &mut list.iter())
        } else if let Some(map) = value.read_lock::<Map>() {
            each(map.len(), &mut map.values())
        } else if let Some(closure) = value.read_lock::<FnPtr>() {
            each(closure.curry().len(), &mut closure.iter_curry())
        } else {
            Ok(())
        }
    }

    /// Frees captured variables that hold themselves, and freezes the rest: none may pass between creatures.
    pub fn finish(&self) {
        for mut variable in self.captured.take() {
            let frozen = variable.read_lock::<Dynamic>().is_some_and(|value| value.is_read_only());
            let sound = frozen || self.check_size(&variable).is_ok();
            if let Some(mut value) = variable.write_lock::<Dynamic>() {
                *value = if sound { value.take() } else { Dynamic::UNIT }.into_read_only();
            }
        }
    }
}

/// Rhai's own functions that scripts may use. Making them takes a millisecond, so engines share them.
pub fn basics() -> Rc<Module> {
    let mut module = Module::new();
    ArithmeticPackage::init(&mut module);
    LogicPackage::init(&mut module);
    BasicMathPackage::init(&mut module);
    BasicStringPackage::init(&mut module);
    MoreStringPackage::init(&mut module);
    BasicIteratorPackage::init(&mut module);
    BasicArrayPackage::init(&mut module);
    BasicMapPackage::init(&mut module);
    // Left lazy, they are searched one by one on every call that misses Rhai's cache, and a closure starts with none.
    module.register_lazy_functions().build_index();
    Rc::new(module)
}

/// An engine with no files, no clock and no way to import.
pub fn engine(counter: &Rc<OperationCounter>) -> Engine {
    engine_with(basics(), counter)
}

pub fn engine_with(basics: Rc<Module>, counter: &Rc<OperationCounter>) -> Engine {
    let (mut engine, limits) = (Engine::new_raw(), counter.limits);
    engine.register_global_module(basics);
    engine.set_optimization_level(rhai::OptimizationLevel::None).set_strict_variables(true);
    engine.set_max_expr_depths(EXPRESSION_DEPTH, EXPRESSION_DEPTH).set_max_call_levels(CALL_DEPTH);
    engine
        .set_max_array_size(limits.items)
        .set_max_map_size(limits.items)
        .set_max_string_size(limits.text_bytes);
    engine.set_max_variables(2_000).set_max_functions(10_000);
    for word in DISABLED {
        engine.disable_symbol(word);
    }
    let stepper = counter.clone();
    engine.on_progress(move |_| stepper.step().map(Dynamic::from));
    let inspector = counter.clone();
    #[allow(deprecated, reason = "Rhai marks the hook as volatile, not as going away")]
    engine.on_var(move |name, index, context| {
        if let Some(value) = context.scope().get(name) {
            // A callback that captures `me` shares it, and Rhai locks a shared variable for a whole chain of calls.
            if value.is_shared() && value.read_lock::<Me>().is_some() {
                return Ok(Some(Dynamic::from(Me)));
            }
            let refuse = |cause: &'static str| EvalAltResult::ErrorTerminated(cause.into(), Position::NONE);
            inspector.inspect(value).map_err(refuse)?;
            return Ok(None);
        }
        Ok(STATUSES
            .iter()
            .find(|(word, _)| index == 0 && *word == name)
            .map(|&(_, status)| Dynamic::from(status)))
    });
    engine.register_type_with_name::<Status>("status");
    engine.register_fn("==", |a: Status, b: Status| a == b).register_fn("!=", |a: Status, b: Status| a != b);
    for show in ["to_string", "to_debug"] {
        engine.register_fn(show, |status: Status| format!("{status:?}").to_uppercase());
    }
    replace_unsafe_functions(&mut engine, limits.text_bytes);
    maths::register(&mut engine);
    engine
}

/// Each of the originals can loop for ever, panic or fill the memory before any limit is checked.
fn replace_unsafe_functions(engine: &mut Engine, text_bytes: usize) {
    let too_large = || Box::new(EvalAltResult::ErrorDataTooLarge("Length of string".into(), Position::NONE));
    engine.register_fn("to_json", |_: &mut Map| -> RhaiResult<()> {
        Err("`to_json` is not available; use `to_string`".into())
    });
    engine.register_fn(
        "pad",
        move |text: &mut ImmutableString, length: i64, padding: &str| -> RhaiResult<()> {
            if padding.is_empty() {
                return Err("`pad` cannot pad with empty text".into());
            }
            let length = usize::try_from(length.max(0)).ok().filter(|&length| length <= text_bytes);
            let length = length.ok_or_else(too_large)?;
            let missing = length.saturating_sub(text.chars().count());
            text.make_mut().extend(padding.chars().cycle().take(missing));
            Ok(())
        },
    );
    let replace = move |text: &mut ImmutableString, old: &str, new: &str| -> RhaiResult<()> {
        if text.matches(old).count() * new.len() > text_bytes {
            return Err(too_large());
        }
        *text = text.replace(old, new).into();
        Ok(())
    };
    engine.register_fn("replace", replace);
    engine.register_fn("replace", move |text: &mut ImmutableString, old: char, new: &str| {
        replace(text, &old.to_string(), new)
    });
    for name in ["sort", "sort_by"] {
        engine.register_fn(
            name,
            |context: NativeCallContext, list: &mut Array, comparer: FnPtr| -> RhaiResult<()> {
                for next in 1..list.len() {
                    let (mut low, mut high) = (0, next);
                    while low < high {
                        let middle = (low + high) / 2;
                        let order =
                            comparer.call_raw(&context, None, [list[middle].clone(), list[next].clone()])?;
                        let stays = order
                            .as_bool()
                            .or(order.as_int().map(|n| n <= 0))
                            .or(order.as_float().map(|n| n <= 0.0));
                        if stays.map_err(|found| format!("a comparer must return a number, not {found}"))? {
                            low = middle + 1;
                        } else {
                            high = middle;
                        }
                    }
                    list[low..=next].rotate_right(1);
                }
                Ok(())
            },
        );
    }
}
