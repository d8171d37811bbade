//! Verifies a jump by running its whole body through the real step. Trajectories repeat from cell to cell,
//! and the step reads only the cells that the body sweeps, so one run verifies all that sweep the same tiles.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::tile_masks::TileMaskCache;
use super::vertical_arc::Flight;
use crate::geometry::{Aabb, Cell, CellRect, Vec2, ceil, floor};
use crate::physics::{Body, PhysicsScene, Trajectory, touches_spikes};

/// A trajectory and a size, as bits, with the ends counted from the corner of the take-off's cell.
type TrajectoryKey = [u64; 4];

/// The swept cells that are not empty: for each row that has any, its index and its bits for each tile.
type SweptTiles = SmallVec<[u64; 10]>;

/// The cells that a trajectory sweeps: a box from the take-off's cell, and for each row of it a bit for each
/// column.
struct Sweep {
    area: CellRect,
    rows: SmallVec<[u64; 8]>,
    /// The tiles among which the step has followed it exactly, to its end.
    verified: SmallVec<[SweptTiles; 1]>,
}

/// A jump to verify. It ends at a point where the body can rest.
#[derive(Clone, Copy)]
pub struct JumpTrial<'a> {
    pub jump: Trajectory,
    pub flight: Flight<'a>,
    pub size: Vec2,
    pub avoids_spikes: bool,
}

#[derive(Default)]
pub struct JumpVerifier {
    ids: FxHashMap<TrajectoryKey, u32>,
    sweeps: Vec<Sweep>,
}

impl JumpVerifier {
    pub fn verify(&mut self, trial: &JumpTrial, scene: PhysicsScene, cells: &mut TileMaskCache) -> bool {
        let cell = Cell::containing(trial.jump.from);
        let sweep = self.sweep_of(trial, cell);
        let mut tiles = SweptTiles::new();
        for (index, (row, swept)) in
            cells.rows(scene.terrain, sweep.area_at(cell)).zip(&sweep.rows).enumerate()
        {
            if (row.solid | row.partial()) & swept != 0 {
                tiles.push(index as u64);
                tiles
                    .extend([row.solid, row.slopes_up, row.slopes_down, row.spikes].map(|bits| bits & swept));
            }
        }
        sweep.verify(trial, scene, tiles)
    }

    /// Like [`verify`](Self::verify), but false at once unless every cell that it sweeps is empty.
    pub fn verify_in_open(
        &mut self,
        trial: &JumpTrial,
        scene: PhysicsScene,
        cells: &mut TileMaskCache,
    ) -> bool {
        let cell = Cell::containing(trial.jump.from);
        let sweep = self.sweep_of(trial, cell);
        let mut rows = cells.rows(scene.terrain, sweep.area_at(cell)).zip(&sweep.rows);
        rows.all(|(row, swept)| (row.solid | row.partial()) & swept == 0)
            && sweep.verify(trial, scene, SweptTiles::new())
    }

    #[inline]
    fn sweep_of(&mut self, trial: &JumpTrial, cell: Cell) -> &mut Sweep {
        let (jump, corner) = (trial.jump, cell.bounds().min);
        let (from, to) = (jump.from - corner, jump.to - corner);
        let bits = |pair: Vec2| u64::from(pair.x.to_bits()) << 32 | u64::from(pair.y.to_bits());
        let timing = u64::from(jump.launch_speed.to_bits()) << 32 | u64::from(jump.delay) << 1;
        let key = [bits(from), bits(to), bits(trial.size), timing | u64::from(jump.ends_in_grab)];
        let id = *self.ids.entry(key).or_insert_with(|| {
            self.sweeps.push(Sweep::of(Trajectory { from, to, ..jump }, trial.flight, trial.size));
            self.sweeps.len() as u32 - 1
        });
        &mut self.sweeps[id as usize]
    }
}

impl Sweep {
    fn of(jump: Trajectory, flight: Flight, size: Vec2) -> Self {
        let cols = Aabb::swept(jump.from, jump.to, size).cells();
        let (min, max) =
            (Cell::new(cols.min.col, *flight.rows().start()), Cell::new(cols.max.col, *flight.rows().end()));
        let swept_in = |row| {
            let spans = flight.ticks_in_rows(row, row).into_iter().filter(|ticks| !ticks.is_empty());
            spans.fold(0, |bits, ticks| {
                let (a, b) = (jump.x_after(ticks.start), jump.x_after(ticks.end - 1));
                let (first, end) = (floor(a.min(b) - size.x / 2.0), ceil(a.max(b) + size.x / 2.0));
                bits | ((1 << (end - min.col)) - (1 << (first - min.col)))
            })
        };
        Self {
            area: CellRect { min, max },
            rows: flight.rows().map(swept_in).collect(),
            verified: SmallVec::new(),
        }
    }

    fn area_at(&self, cell: Cell) -> CellRect {
        CellRect {
            min: self.area.min.offset(cell.col, cell.row),
            max: self.area.max.offset(cell.col, cell.row),
        }
    }

    #[inline]
    fn verify(&mut self, trial: &JumpTrial, scene: PhysicsScene, tiles: SweptTiles) -> bool {
        if self.verified.contains(&tiles) {
            return true;
        }
        let outcome = simulate(trial, scene);
        if outcome == Outcome::AsPlanned && !trial.flight.pauses_on_grid_line() {
            self.verified.push(tiles);
        }
        outcome != Outcome::Failed
    }
}

#[derive(PartialEq)]
enum Outcome {
    AsPlanned,
    /// It ended on its target, but a slope lifted it on the way, so it may have swept other cells.
    Lifted,
    Failed,
}

/// The body must touch nothing, and end exactly on its target.
fn simulate(trial: &JumpTrial, scene: PhysicsScene) -> Outcome {
    let JumpTrial { jump, flight, size, avoids_spikes } = trial;
    let (mut body, base, mut outcome) =
        (Body::new(jump.from, *size), floor(jump.from.y) as f32, Outcome::AsPlanned);
    for tick in 1..=jump.ticks {
        let contacts = jump.advance(&mut body, scene, tick);
        let spiked = *avoids_spikes && touches_spikes(scene.terrain, body.bounds());
        if contacts.wall || contacts.ceiling || spiked || (body.grounded && tick < jump.ticks) {
            return Outcome::Failed;
        }
        if body.feet.y != base + flight.y_after(tick) {
            outcome = Outcome::Lifted;
        }
    }
    if body.feet == jump.to && (body.grounded || jump.ends_in_grab) { outcome } else { Outcome::Failed }
}
