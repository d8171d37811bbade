//! A behaviour-tree runtime that knows no creature. A [`Tree`] is flat, immutable and shared; everything
//! that changes is in each owner's [`TreeState`], and everything that touches the world is in its
//! [`TreeHost`].

mod choose;
mod event;
mod identity;
mod migrate;
mod run;
mod state;
mod tree;

pub use event::{NodeHaltReason, TreeEvent};
pub use identity::OldToNewNodeMap;
pub use migrate::migrate;
pub use run::{TreeHost, halt, tick};
pub use state::TreeState;
pub use tree::{NodeKind, NodeLabel, SourceLocation, Status, Tree, UnflattenedTreeNode};
