//! What `me.bodies` lists. It is not a map, since a map's keys count toward a closure's limit of items.

use std::rc::Rc;

use rhai::{Dynamic, Engine};

use crate::creature::BodySnapshotForScript;
use crate::diagnostic::did_you_mean_or_list;
use crate::script::convert;
use crate::script::sandbox::RhaiResult;

pub fn register(engine: &mut Engine) {
    type Body = Rc<BodySnapshotForScript>;
    engine.register_type_with_name::<Body>("body");
    for (index, name) in BodySnapshotForScript::FIELDS.into_iter().enumerate() {
        engine.register_get(name, move |body: &mut Body| convert::to_dynamic(&body.values()[index]));
    }
    // Like the `[x, y]` of any other target.
    engine.register_indexer_get(|body: &mut Body, axis: i64| -> RhaiResult<f64> {
        match axis {
            0 | 1 => Ok(body.feet[axis as usize].into()),
            _ => Err("a body's position has only [0] and [1]".into()),
        }
    });
    engine.register_indexer_get(|body: &mut Body, name: &str| -> RhaiResult<Dynamic> {
        let unknown = || {
            format!(
                "a body has no field `{name}`{}",
                did_you_mean_or_list(name, BodySnapshotForScript::FIELDS)
            )
        };
        let index =
            BodySnapshotForScript::FIELDS.iter().position(|field| *field == name).ok_or_else(unknown)?;
        Ok(convert::to_dynamic(&body.values()[index]))
    });
    engine
        .register_fn("==", |a: Body, b: Body| a.who == b.who)
        .register_fn("!=", |a: Body, b: Body| a.who != b.who);
    for show in ["to_string", "to_debug"] {
        engine.register_fn(show, |body: &mut Body| body.to_map().to_string());
    }
}
