//! Fixed and carried lights, as meshes. They are drawn only where the player has a line of sight.

use glam::Vec3;

use super::draw::{Fill, Mesh, rgb, simplified};
use super::state::InterpolatedFrame;
use crate::creature::CarriedLight;
use crate::geometry::{Vec2, ceil};
use crate::sight::visibility_polygon;

/// Of those that reach the screen, this many are drawn: the nearest to the player.
pub const MAX_LIGHTS: usize = 16;
/// A polygon is simplified by up to this many tiles. Its thinnest triangles would cost the most.
const TOLERANCE: f32 = 0.008;
/// Light is worked out at corners: on this many rings, and at most this many tiles apart round the rim.
const RINGS: usize = 6;
const RIM_STEP: f32 = 1.0;

pub struct LightMeshes {
    /// All that the player has a line to, as far as any of the lights reaches.
    pub line_of_sight: Mesh,
    /// What each light reaches, in its colour.
    pub lit: Mesh,
}

impl LightMeshes {
    /// `None` if no light reaches the screen.
    pub fn paint(frame: InterpolatedFrame) -> Option<Self> {
        let (eye, view) = (frame.eye(), frame.view);
        let reaches_screen = |&&(at, light): &&(Vec2, CarriedLight)| {
            at.distance(at.clamp(view.centre - view.half, view.centre + view.half)) < light.radius
        };
        let mut lights: Vec<_> = frame.snapshot.lights.iter().filter(reaches_screen).collect();
        lights.sort_by(|a, b| a.0.distance(eye).total_cmp(&b.0.distance(eye)));
        lights.truncate(MAX_LIGHTS);
        let reach = lights.iter().map(|(at, light)| at.distance(eye) + light.radius).reduce(f32::max)?;
        let mut lit = Mesh::default();
        for &(at, light) in lights {
            paint_light(at, light, &rim(frame, at, light.radius), &mut lit);
        }
        Some(Self { line_of_sight: sight_mesh(frame, reach + 1.0), lit })
    }
}

/// What the player's eye sees, out to `radius`.
pub fn sight_mesh(frame: InterpolatedFrame, radius: f32) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.polygon([frame.eye()].into_iter().chain(rim(frame, frame.eye(), radius)), Fill::plain(Vec3::ONE));
    mesh
}

/// A visibility polygon's outline, with its first point again at the end.
pub fn rim(frame: InterpolatedFrame, from: Vec2, radius: f32) -> Vec<Vec2> {
    let mut points =
        visibility_polygon(&frame.snapshot.terrain, from, radius, &frame.snapshot.tuning.sight).points;
    points.extend(points.first().copied());
    simplified(&points, TOLERANCE)
}

fn paint_light(centre: Vec2, light: CarriedLight, rim: &[Vec2], mesh: &mut Mesh) {
    let mut spokes = Vec::new();
    for edge in rim.windows(2) {
        let steps = ceil(edge[0].distance(edge[1]) / RIM_STEP).max(1);
        spokes.extend((0..steps).map(|step| edge[0].lerp(edge[1], step as f32 / steps as f32) - centre));
    }
    spokes.extend(spokes.first().copied());
    let corner = |spoke: Vec2, ring: usize| {
        let offset = spoke * ring as f32 / RINGS as f32;
        let away = (offset.length_squared() / light.radius.powi(2)).min(1.0);
        (centre + offset, Fill::glow(rgb(light.colour) * (1.0 - away) / (1.0 + 2.0 * away)))
    };
    for ring in 0..RINGS {
        mesh.strip(spokes.iter().map(|&spoke| [corner(spoke, ring), corner(spoke, ring + 1)]));
    }
}
