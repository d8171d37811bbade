//! What a mind can find out: the scene, its senses and memory, where targets are and where it can go.

mod memory;
mod nav_query;
mod places;
mod scene;
mod senses;
mod target;
mod visibility;
mod watch;

pub use memory::{AlertLevel, KnownPosition, SenseMemory};
pub use nav_query::{NavPlaceFinder, ReachableSpot};
pub use places::MarkerAndDenIndex;
pub use scene::{Actor, CreatureLookup, Noise, Scene, SensedPlayer};
pub use target::TargetPosition;
pub use visibility::{PlayerVisibility, is_lurking};
