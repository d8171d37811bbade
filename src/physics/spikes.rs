//! What spikes do to the player.

use super::{SPIKE_HEIGHT, launch_speed, touches_spikes};
use crate::geometry::{Aabb, Cell, Vec2};
use crate::level::Terrain;
use crate::tuning::Tuning;

/// The velocity that spikes throw the player off with, if the box is among their points. It never is unless it
/// [`touches_spikes`], so whatever keeps clear of those is safe.
pub fn spike_throw(terrain: &Terrain, area: Aabb, tuning: &Tuning) -> Option<Vec2> {
    if !touches_spikes(terrain, area) {
        return None;
    }
    let (bounce, push) =
        (launch_speed(&tuning.physics, tuning.player.spike_bounce), tuning.player.spike_push);
    let throw = |cell: Cell| {
        let direction = if push > 0.0 { terrain.spike_direction(cell) } else { Vec2::NEG_Y };
        let (Aabb { min, max }, bare) = (cell.bounds(), direction * (1.0 - SPIKE_HEIGHT));
        let points = Aabb { min: min - bare.min(Vec2::ZERO), max: max - bare.max(Vec2::ZERO) };
        points.overlaps(area).then_some(direction * if direction == Vec2::NEG_Y { bounce } else { push })
    };
    // Of several, a floor's come first, since they get the player out of a pit.
    let spikes = area.cells().cells().filter(|&cell| terrain.has_spikes(cell));
    spikes.filter_map(throw).min_by(|a, b| a.y.total_cmp(&b.y))
}
