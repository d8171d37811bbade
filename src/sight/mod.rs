//! What can be seen from where: lines of sight for the simulation, and the fan for drawing.

mod fan;
mod line;
mod ray;

pub use fan::{VisibilityPolygon, visibility_polygon};
pub use line::{clear_line, sees_box};
