//! The goal of a game that has renamed the beacon and given it no look.

use glam::{Vec2, vec2};

use crate::geometry::Cell;
use crate::view::draw::{DANGER, Fill, Mesh, PALE, WARNING, lerp, smoothstep};
use crate::view::state::InterpolatedFrame;

const HEIGHT: f32 = 3.0;

/// It rises up its pole as the game is won.
pub fn paint_flag(cell: Cell, frame: InterpolatedFrame, mesh: &mut Mesh) {
    let (foot, raised) = (cell.feet(), smoothstep(frame.state.beacon_fire));
    let top = foot - Vec2::Y * lerp(1.5, HEIGHT - 0.15, raised);
    let tip = top + vec2(1.2, 0.4 + 0.08 * (frame.time() * 4.0).sin());
    mesh.polygon([top, tip, top + Vec2::Y * 0.8], Fill::new(DANGER * 0.7, DANGER));
    mesh.rect(foot + vec2(-0.06, -HEIGHT), foot + vec2(0.06, 0.0), Fill::new(PALE * 0.6, PALE));
    mesh.disc(foot - Vec2::Y * HEIGHT, 0.14, Fill::plain(WARNING));
}
