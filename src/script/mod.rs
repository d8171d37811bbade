//! Source text into personalities, and calling their closures. Scripts build trees; Rust ticks them.

mod bind;
mod branches;
mod call_state;
mod check;

mod compile;
mod convert;
mod errors;
mod fast_path;
mod fields;
mod files;
mod inherit;
mod load;
mod node;
mod reference;
mod runtime;
mod sandbox;

pub use convert::{detach, to_dynamic};
pub use errors::{explain, parse_problem};
pub use fields::fields_of;
pub use load::load;
pub use reference::{definitions, reference};
pub use sandbox::{OperationCounter, RhaiResult, ScriptLimits, engine};
