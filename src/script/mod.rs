//! Source text into personalities, and calling their closures. Scripts build trees; Rust ticks them.

mod bind;
mod check;
mod check_members;
mod compile;
mod convert;
mod draft;
mod errors;
mod fields;
mod forms;
mod inherit;
mod library;
mod load;
mod reference;
mod runtime;
mod sandbox;

pub use convert::to_dynamic;
pub use errors::{explain, parse_problem};
pub use fields::fields_of;
pub use load::load;
pub use reference::{definitions, reference};
pub use sandbox::{OperationCounter, RhaiResult, ScriptLimits, engine};
