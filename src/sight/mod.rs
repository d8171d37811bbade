//! What can be seen from where: lines of sight for the simulation, and the visibility polygon for drawing.

mod line;
mod ray;
mod visibility;

pub use line::{clear_line, light_reaches, sees_body, sees_box, sees_box_through_rock, sees_lit_box};
pub use visibility::{VisibilityPolygon, visibility_cone, visibility_polygon};
