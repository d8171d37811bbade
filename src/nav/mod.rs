//! The navigation graph: baking, repair, search, and following one link.

mod agent;
mod bake;
mod bucket_queue;
mod closest;
mod costs;
mod exit_costs;
mod falls;
mod flow_field;
mod follower;
mod graph;
mod inbound;
mod jumps;
mod link;
mod missing;
mod place;
mod planner;
mod regions;
mod rejoin;
mod returnable;
mod rides;
mod room_route;
mod search;
mod surface;

pub use agent::{Gait, NavAgentParams};
pub use bake::{BakeInput, RepairedGraph};
pub use costs::{LinkCosts, RoutePreferences};
pub use exit_costs::ExitCosts;
pub use flow_field::{FlowField, TravelTime};
pub use follower::{FollowInput, LinkFollower, LinkStatus};
pub use graph::{NavGraph, NodeId};
pub use link::{LinkKind, LinkTraversal, NavLink, SLOWEST_PACE};
pub use missing::{MissingLink, MissingLinkCause};
pub use place::{BodySupport, NavPlace};
pub use planner::{RoutePlanner, RouteQuery};
pub use room_route::*;
pub use search::{RouteLinks, RouteSearch, RouteTree};
