//! The proof of a jump: its whole body is flown through the real step. Arcs repeat from cell to cell, and the
//! step reads only the cells that the body sweeps, so one flight through empty cells proves them all.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::cell_bits::TileMaskCache;
use crate::geometry::{Aabb, Cell, CellRect, GRAIN, Vec2, vec2};
use crate::physics::{Body, PhysicsScene, Trajectory, touches_spikes};

/// A flight and a size, as bits, with the ends counted from the corner of the take-off's cell.
type TrajectoryKey = ([u32; 7], [u16; 3]);

/// The cells that an arc sweeps: a box from the take-off's cell, and for each row of it a bit for each column.
struct SweptCells {
    area: CellRect,
    rows: SmallVec<[u64; 8]>,
}

#[derive(Default)]
pub struct JumpVerifier(FxHashMap<TrajectoryKey, SweptCells>);

impl JumpVerifier {
    /// `flight` ends at a point where the body can rest.
    pub fn verify(
        &mut self,
        flight: &Trajectory,
        size: Vec2,
        space: PhysicsScene,
        cells: &mut TileMaskCache,
        minds_spikes: bool,
    ) -> bool {
        let cell = Cell::containing(flight.from);
        let (from, to) = (flight.from - cell.bounds().min, flight.to - cell.bounds().min);
        let arc = (
            [from.x, from.y, to.x, to.y, flight.launch_speed, size.x, size.y].map(f32::to_bits),
            [flight.delay, flight.ticks, flight.ends_in_grab.into()],
        );
        let mut is_empty = |sweep: &SweptCells| {
            let [min, max] = [sweep.area.min, sweep.area.max].map(|corner| corner.offset(cell.col, cell.row));
            let rows = cells.rows(space.terrain, CellRect { min, max });
            rows.zip(&sweep.rows).all(|(row, swept)| (row.solid | row.partial()) & swept == 0)
        };
        if let Some(sweep) = self.0.get(&arc) {
            return is_empty(sweep) || simulate(flight, size, space, minds_spikes);
        }
        let holds = simulate(flight, size, space, minds_spikes);
        // A flight from or to a slope never sweeps only empty cells.
        if holds && from.y == 0.0 && to.y.fract() == 0.0 {
            let sweep = SweptCells::of(Trajectory { from, to, ..*flight }, size, space);
            self.0.extend(is_empty(&sweep).then_some((arc, sweep)));
        }
        holds
    }
}

impl SweptCells {
    fn of(flight: Trajectory, size: Vec2, space: PhysicsScene) -> Self {
        let between = |a: Vec2, b: Vec2| {
            Aabb { min: Aabb::standing(a.min(b), size).min, max: Aabb::standing(a.max(b), size).max }.cells()
        };
        let path: SmallVec<[Vec2; 128]> = flight.path(*space.physics).collect();
        let apex = path.iter().fold(flight.from, |apex, &feet| vec2(apex.x, apex.y.min(feet.y)));
        let area = between(apex, vec2(flight.to.x, flight.from.y.max(flight.to.y)));
        let mut rows = SmallVec::from_elem(0, (area.max.row - area.min.row + 1) as usize);
        for (pair, tick) in path.windows(2).zip(1..) {
            // Sideways, and then up or down. Feet that come down exactly to a floor's level would land on it.
            let (corner, lands_early) =
                (vec2(pair[1].x, pair[0].y), pair[1].y >= pair[0].y && tick < flight.ticks);
            let underfoot = vec2(0.0, if lands_early { GRAIN } else { 0.0 });
            for CellRect { min, max } in [between(pair[0], corner), between(corner, pair[1] + underfoot)] {
                let bits = ((2 << (max.col - min.col)) - 1) << (min.col - area.min.col);
                (min.row..=max.row).for_each(|row| rows[(row - area.min.row) as usize] |= bits);
            }
        }
        Self { area, rows }
    }
}

/// The body must touch nothing, and end exactly on its target.
fn simulate(flight: &Trajectory, size: Vec2, space: PhysicsScene, minds_spikes: bool) -> bool {
    let mut body = Body::new(flight.from, size);
    let clean = (1..=flight.ticks).all(|tick| {
        let contacts = flight.advance(&mut body, space, tick);
        let pricked = minds_spikes && touches_spikes(space.terrain, body.bounds());
        !(contacts.wall || contacts.ceiling || pricked || (body.grounded && tick < flight.ticks))
    });
    clean && body.feet == flight.to && (body.grounded || flight.ends_in_grab)
}
