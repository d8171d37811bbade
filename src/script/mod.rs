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
mod maths;
mod node;
mod own_calls;
mod reference;
mod runtime;
mod sandbox;

pub use branches::{DECLARATIONS, branch_defs};
pub use check::{members, rhai_function_names};
pub use convert::{detach, to_dynamic};
pub use errors::{explain, parse_problem};
pub use fields::{FieldInfo, field_infos, fields_of};
pub use files::resolve_import;
pub use load::{declared_kinds, load};
pub use reference::{definitions, reference};
pub use sandbox::{OperationCounter, RhaiResult, STATUSES, ScriptLimits, engine};
