//! A behaviour-tree runtime that knows no creature. A [`Tree`] is flat, immutable and shared; everything
//! that changes is in each owner's [`State`], and everything that touches the world is in its [`Host`].

mod carry;
mod choose;
mod identity;
mod note;
mod run;
mod state;
mod tree;

pub use carry::carry;
pub use identity::Pairing;
pub use note::{Halt, Note};
pub use run::{Host, halt, tick};
pub use state::State;
pub use tree::{Kind, Label, Origin, Plan, Status, Tree};
