//! `print` and `debug` in a closure.

use std::any::TypeId;
use std::rc::Weak;

use rhai::{Array, Dynamic, Engine, Map, NativeCallContext};

use super::ClosureRuntime;
use crate::behaviour::SourceLocation;
use crate::creature::{ClosureEvent, ClosureStepKind, Effect};
use crate::script::sandbox::RhaiResult;

pub fn register(engine: &mut Engine, runtime: &Weak<ClosureRuntime>) {
    let weak = runtime.clone();
    let to_text = move |call: NativeCallContext, given: &mut [&mut Dynamic]| -> RhaiResult<Dynamic> {
        let runtime = weak.upgrade().ok_or("the scripts have been unloaded")?;
        runtime.printing_at.set(Some(runtime.location_of(&call)));
        if given.is_empty() { Ok("".into()) } else { call.call_native_fn_raw("to_string", false, given) }
    };
    // Rhai has a `print` for each of these, which would win over one for any type.
    let values: [Dynamic; 8] = [
        Dynamic::UNIT,
        true.into(),
        0_i64.into(),
        0_f64.into(),
        ' '.into(),
        "".into(),
        Array::new().into(),
        Map::new().into(),
    ];
    for ty in values.iter().map(Dynamic::type_id).chain([TypeId::of::<Dynamic>()]) {
        engine.register_raw_fn("print", [ty], to_text.clone());
    }
    engine.register_raw_fn("print", [], to_text);
    let weak = runtime.clone();
    engine.on_print(move |text| {
        if let Some(runtime) = weak.upgrade() {
            runtime.print(text, runtime.printing_at.take());
        }
    });
    let weak = runtime.clone();
    engine.on_debug(move |text, source, at| {
        if let Some(runtime) = weak.upgrade() {
            runtime.print(text, Some(runtime.scripts.location(runtime.file_named(source), at)));
        }
    });
}

impl ClosureRuntime {
    fn print(&self, text: &str, origin: Option<SourceLocation>) {
        let mut lent = self.lent.borrow_mut();
        let Some(context) = lent.as_mut() else { return };
        context.emit(Effect::Print(text.to_owned()));
        if context.logs_closures()
            && let Some(origin) = origin
        {
            context.log_closure(ClosureEvent::Began(ClosureStepKind::Printed, text.to_owned(), origin));
        }
    }
}
