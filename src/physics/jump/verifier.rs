//! Verifies a jump by running its whole body through the real step. Trajectories repeat from cell to cell,
//! and the step reads only the cells that the body sweeps, so one run through empty cells verifies them all.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::tile_masks::TileMaskCache;
use crate::geometry::{Aabb, Cell, CellRect, GRAIN, Vec2, vec2};
use crate::physics::{Body, PhysicsScene, Trajectory, touches_spikes};

/// A trajectory and a size, as bits, with the ends counted from the corner of the take-off's cell.
type TrajectoryCacheKey = ([u32; 7], [u16; 3]);

/// The cells that a jump sweeps: a box from the take-off's cell, and for each row of it a bit for each
/// column.
struct JumpSweptCells {
    area: CellRect,
    rows: SmallVec<[u64; 8]>,
}

#[derive(Default)]
pub struct JumpVerifier(FxHashMap<TrajectoryCacheKey, JumpSweptCells>);

impl JumpVerifier {
    /// `jump` ends at a point where the body can rest.
    pub fn verify(
        &mut self,
        jump: &Trajectory,
        size: Vec2,
        scene: PhysicsScene,
        cells: &mut TileMaskCache,
        avoids_spikes: bool,
    ) -> bool {
        let cell = Cell::containing(jump.from);
        let (from, to) = (jump.from - cell.bounds().min, jump.to - cell.bounds().min);
        let key = (
            [from.x, from.y, to.x, to.y, jump.launch_speed, size.x, size.y].map(f32::to_bits),
            [jump.delay, jump.ticks, jump.ends_in_grab.into()],
        );
        let mut is_empty = |sweep: &JumpSweptCells| {
            let [min, max] = [sweep.area.min, sweep.area.max].map(|corner| corner.offset(cell.col, cell.row));
            let rows = cells.rows(scene.terrain, CellRect { min, max });
            rows.zip(&sweep.rows).all(|(row, swept)| (row.solid | row.partial()) & swept == 0)
        };
        if let Some(sweep) = self.0.get(&key) {
            return is_empty(sweep) || simulate(jump, size, scene, avoids_spikes);
        }
        let is_clear = simulate(jump, size, scene, avoids_spikes);
        // A jump from or to a slope never sweeps only empty cells.
        if is_clear && from.y == 0.0 && to.y.fract() == 0.0 {
            let sweep = JumpSweptCells::of(Trajectory { from, to, ..*jump }, size, scene);
            if is_empty(&sweep) {
                self.0.insert(key, sweep);
            }
        }
        is_clear
    }
}

impl JumpSweptCells {
    fn of(jump: Trajectory, size: Vec2, scene: PhysicsScene) -> Self {
        let between = |a, b| Aabb::swept(a, b, size).cells();
        let path: SmallVec<[Vec2; 128]> = jump.path(*scene.physics).collect();
        let apex = path.iter().fold(jump.from, |apex, &feet| vec2(apex.x, apex.y.min(feet.y)));
        let area = between(apex, vec2(jump.to.x, jump.from.y.max(jump.to.y)));
        let mut rows = SmallVec::from_elem(0, (area.max.row - area.min.row + 1) as usize);
        for (pair, tick) in path.windows(2).zip(1..) {
            // Sideways, and then up or down. Feet that come down exactly to a floor's level would land on it.
            let (corner, lands_early) =
                (vec2(pair[1].x, pair[0].y), pair[1].y >= pair[0].y && tick < jump.ticks);
            let underfoot = vec2(0.0, if lands_early { GRAIN } else { 0.0 });
            for CellRect { min, max } in [between(pair[0], corner), between(corner, pair[1] + underfoot)] {
                let bits = ((2 << (max.col - min.col)) - 1) << (min.col - area.min.col);
                for row in min.row..=max.row {
                    rows[(row - area.min.row) as usize] |= bits;
                }
            }
        }
        Self { area, rows }
    }
}

/// The body must touch nothing, and end exactly on its target.
fn simulate(jump: &Trajectory, size: Vec2, scene: PhysicsScene, avoids_spikes: bool) -> bool {
    let mut body = Body::new(jump.from, size);
    for tick in 1..=jump.ticks {
        let contacts = jump.advance(&mut body, scene, tick);
        let spiked = avoids_spikes && touches_spikes(scene.terrain, body.bounds());
        if contacts.wall || contacts.ceiling || spiked || (body.grounded && tick < jump.ticks) {
            return false;
        }
    }
    body.feet == jump.to && (body.grounded || jump.ends_in_grab)
}
