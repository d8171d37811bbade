//! What all the art is made with: meshes, fills, paths and seeded random numbers.

mod fill;
mod mesh;
mod random;
mod textured;

pub use fill::{DANGER, EMBER, FLAME, Fill, LAMPLIGHT, MAGIC, PALE, STEEL, WARNING, alert_colour, rgb};
pub use mesh::{
    Mesh, SceneryMesh, SolidAndGlowMeshes, bezier, circle, point_along, rect_corners, simplified,
};
pub use random::{ArtRng, ArtSeed, lerp, smoothstep};
pub use textured::{QuadShading, TexturedMesh};
