//! The moves that the player can make from a cell, found by trying them.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::goal::GoalArea;
use super::steering::{JumpError, MoveKind, MovePlan, PlayerMotion};
use super::trial::{MoveEnd, Trial, TrialRoom, path_touches};
use crate::geometry::{Aabb, Cell, CellRect, TICKS_PER_SECOND, Vec2, ceil};
use crate::level::{RoomId, Tile};
use crate::world::{Footfall, footfall_noise};

/// A tap, a half jump and a whole one.
const HOLDS: [u32; 3] = [3, 9, MovePlan::FULL_HOLD];
/// Tiles past the middle of a ledge's last cell: at the edge, just over it, and at the last moment.
const LATE_TAKEOFFS: [f32; 3] = [0.45, 0.95, 1.4];
const STEER_DELAYS: [u32; 2] = [8, 15];
const MAX_COLUMNS: i32 = 40;
/// Added to a jump's ticks, so that level ground is walked.
const JUMP_RELUCTANCE: f32 = 14.0;
/// A jump is tried this far off in each direction, and costs more for each try that goes wrong.
const TESTED_ERROR: f32 = 0.4;
const MISS_COST: f32 = 45.0;
const SPIKES_COST: f32 = 200.0;
/// Of the jumps that do the same, this many are tested.
const MAX_TESTED: usize = 4;
/// A cell keeps its moves for this many states of the gates and blocks round it.
const MAX_VERSIONS: usize = 32;

pub struct Move {
    pub plan: MovePlan,
    pub end: MoveEnd,
    pub ticks: f32,
    /// Its ticks, and more for a risk.
    pub cost: f32,
    pub path: Box<[Vec2]>,
    /// All that the body covers.
    pub area: Aabb,
    /// How far its take-off or its landing is heard.
    pub noise: f32,
}

impl Move {
    fn new(room: &TrialRoom, plan: MovePlan, end: MoveEnd, trial: Trial) -> Self {
        let (tuning, feet) = (&room.content.tuning, Aabb::around(&trial.path));
        let (ticks, cost) = match plan.kind {
            // It was tried from a stand, and is mostly taken at a run.
            MoveKind::Step { .. } if !trial.has_left_ground => {
                let ticks = TICKS_PER_SECOND / tuning.player.run_speed;
                (ticks, ticks.max(trial.ticks as f32 * 0.8))
            }
            MoveKind::Jump { .. } => (trial.ticks as f32, trial.ticks as f32 + JUMP_RELUCTANCE),
            _ => (trial.ticks as f32, trial.ticks as f32 + 1.0),
        };
        let area = Aabb::swept(feet.min, feet.max, room.content.athletics.size());
        let heard = |feet: Option<&Vec2>, footfall| {
            feet.map_or(0.0, |&feet| {
                footfall_noise(tuning, &room.room().patches, Cell::of_feet(feet), footfall)
            })
        };
        let takeoff = if matches!(plan.kind, MoveKind::Jump { .. }) {
            heard(trial.path.first(), Footfall::Jump)
        } else {
            0.0
        };
        let landing = if trial.has_left_ground {
            heard(trial.path.last(), Footfall::Landing(trial.landing_speed))
        } else {
            0.0
        };
        let noise = takeoff.max(landing);
        Self { plan, end, ticks, cost, path: trial.path.into(), area, noise }
    }

    pub fn is_step(&self) -> bool {
        matches!(self.plan.kind, MoveKind::Step { .. })
    }
}

pub struct CellMoves {
    pub moves: Vec<Move>,
    /// Every cell that any try came near.
    pub extent: CellRect,
    /// Those of them that were not as the room's file has them.
    changes: Vec<(Cell, Tile)>,
}

/// For one content. Moves follow from the cells alone, so whether they are found here changes no run.
#[derive(Default)]
pub struct MoveCache(FxHashMap<(RoomId, Cell), Vec<Rc<CellMoves>>>);

impl MoveCache {
    /// `changes` are the room's cells that are not as its file has them.
    pub(super) fn moves_from(
        &mut self,
        room: &TrialRoom,
        cell: Cell,
        changes: &[(Cell, Tile)],
    ) -> Rc<CellMoves> {
        let versions = self.0.entry((room.id, cell)).or_default();
        let within = |extent: CellRect| changes.iter().filter(move |(cell, _)| extent.contains(*cell));
        if let Some(known) = versions.iter().find(|known| within(known.extent).eq(&known.changes)) {
            return Rc::clone(known);
        }
        let (moves, extent) = find_moves(room, cell);
        let found = Rc::new(CellMoves { moves, extent, changes: within(extent).copied().collect() });
        versions.truncate(MAX_VERSIONS - 1);
        versions.push(Rc::clone(&found));
        found
    }
}

fn find_moves(room: &TrialRoom, cell: Cell) -> (Vec<Move>, CellRect) {
    let mut finder = MoveFinder::new(room, room.standing_in(cell));
    finder.try_all(cell);
    let size = room.content.athletics.size();
    let pickups: Vec<Aabb> = GoalArea::all_in(room.room())
        .map(|it| it.area)
        .filter(|it| finder.extent().bounds().overlaps(*it))
        .collect();
    // Of the moves that end in one place and touch the same things, a low one and a high one are kept.
    let mut alike = BTreeMap::<_, Vec<Move>>::new();
    for (plan, trial) in std::mem::take(&mut finder.tried) {
        let Some(end) = trial.end else { continue };
        let touched: Vec<usize> =
            (0..pickups.len()).filter(|&index| path_touches(&trial.path, size, pickups[index])).collect();
        let is_high = matches!(plan.kind, MoveKind::Jump { hold_ticks: MovePlan::FULL_HOLD, .. });
        if end != MoveEnd::Cell(cell) || is_high || !touched.is_empty() {
            alike.entry((end, is_high, touched)).or_default().push(Move::new(room, plan, end, trial));
        }
    }
    let mut moves: Vec<Move> = alike.into_values().filter_map(|alike| finder.safest(alike)).collect();
    moves.extend(finder.through_pipe(cell));
    moves.extend(ride(room, cell));
    (moves, finder.extent())
}

fn ride(room: &TrialRoom, cell: Cell) -> Option<Move> {
    let (lift, stop) = room.lift_under(cell)?;
    let to = cell.feet() + lift.stops[1 - stop] - lift.stops[stop];
    // With the mean wait for it.
    let trial = Trial { ticks: lift.period(), path: vec![cell.feet()], ..Trial::default() };
    Some(Move::new(room, MovePlan::new(MoveKind::Ride, to.x), MoveEnd::Cell(Cell::of_feet(to)), trial))
}

pub struct MoveFinder<'a> {
    room: &'a TrialRoom<'a>,
    start: PlayerMotion,
    pub tried: Vec<(MovePlan, Trial)>,
    /// Round the feet, over every try.
    covered: Aabb,
}

impl<'a> MoveFinder<'a> {
    pub fn new(room: &'a TrialRoom<'a>, start: PlayerMotion) -> Self {
        Self { room, start, tried: Vec::new(), covered: Aabb::around(&[start.body.feet]) }
    }

    fn extent(&self) -> CellRect {
        let CellRect { min, max } = self.covered.cells();
        CellRect {
            min: min.offset(-2, -2 - ceil(self.room.content.tuning.player.height)),
            max: max.offset(2, 2),
        }
    }

    fn run(&mut self, start: PlayerMotion, plan: MovePlan) -> Trial {
        let trial = self.room.try_move(start, plan);
        let Aabb { min, max } = Aabb::around(&trial.path);
        self.covered = Aabb::around(&[min, max, self.covered.min, self.covered.max]);
        trial
    }

    fn add(&mut self, plan: MovePlan) -> &Trial {
        let trial = self.run(self.start, plan);
        self.tried.push((plan, trial));
        &self.tried[self.tried.len() - 1].1
    }

    /// Tries the move with its aim on each column in turn, until it falls short.
    fn add_across(&mut self, kind: MoveKind, cell: Cell, side: f32) {
        for columns in 1..=MAX_COLUMNS {
            let aim = cell.offset(side as i32 * columns, 0);
            let plan = MovePlan::new(kind, aim.feet().x);
            let terrain = self.room.terrain;
            let trial = self.add(plan);
            let mut in_column = trial.path.iter().filter(|feet| (feet.x - plan.aim_x).abs() < 0.5);
            let (is_short, is_walk) = (in_column.clone().next().is_none(), !trial.has_left_ground);
            if in_column.any(|&feet| terrain.tile(Cell::of_feet(feet)) == Tile::Ladder) && !is_walk {
                self.add(MovePlan { grabs_ladder: true, ..plan });
            }
            if is_short || is_walk {
                return;
            }
        }
    }

    /// For a body in the air in this cell. The farthest aims walk on out of any spikes that they land in.
    pub fn try_falls(&mut self, cell: Cell) {
        self.add(MovePlan::new(MoveKind::Fall, self.start.body.feet.x));
        for side in [-1.0, 1.0] {
            self.add_across(MoveKind::Fall, cell, side);
            self.add(MovePlan::new(MoveKind::Fall, cell.feet().x + side * MAX_COLUMNS as f32));
        }
    }

    /// For a body that stands in this cell, or hangs on its ladder.
    pub fn try_all(&mut self, cell: Cell) {
        let (terrain, x, below) = (self.room.terrain, cell.feet().x, cell.offset(0, 1));
        if terrain.tile(cell) == Tile::Ladder {
            self.add(MovePlan::new(MoveKind::Climb { to_y: cell.feet().y - 1.0, is_up: true }, x));
        }
        if terrain.tile(below) == Tile::Ladder || self.start.controls.climbing {
            self.add(MovePlan::new(MoveKind::Climb { to_y: cell.feet().y + 1.0, is_up: false }, x));
        }
        let can_drop = terrain.tile(below) == Tile::Platform;
        if can_drop {
            self.add(MovePlan::new(MoveKind::Drop, x));
        }
        for hold_ticks in HOLDS {
            let straight_up = MovePlan::new(MoveKind::Jump { side: 0.0, takeoff_x: x, hold_ticks }, x);
            let passed = &self.add(straight_up).path;
            let is_ladder = |&feet: &Vec2| terrain.tile(Cell::of_feet(feet).offset(0, -1)) == Tile::Ladder;
            if terrain.tile(cell) != Tile::Ladder && passed.iter().any(is_ladder) {
                self.add(MovePlan { grabs_ladder: true, ..straight_up });
            }
        }
        for side in [-1.0, 1.0] {
            if can_drop {
                self.add_across(MoveKind::Drop, cell, side);
            }
            self.try_side(cell, side);
        }
    }

    fn try_side(&mut self, cell: Cell, side: f32) {
        let (step, x) = (MoveKind::Step { from: cell, side }, cell.feet().x);
        // It aims onward, since a step onto a lift that is just arriving may be a short fall.
        let is_ledge = self.add(MovePlan::new(step, x + side)).has_left_ground;
        if is_ledge {
            self.add(MovePlan::new(step, x));
            self.add_across(step, cell, side);
        }
        let jump = |past: f32, hold_ticks| MoveKind::Jump { side, takeoff_x: x + side * past, hold_ticks };
        let late_takeoffs = if is_ledge && self.start.body.grounded { &LATE_TAKEOFFS[..] } else { &[] };
        for &past in [0.0].iter().chain(late_takeoffs) {
            for hold_ticks in HOLDS {
                self.add_across(jump(past, hold_ticks), cell, side);
            }
        }
        // Round an overhang: up and then in, or out and then back.
        let around =
            [(0.0, 1.0), (0.0, 2.0)].into_iter().chain(late_takeoffs.get(1).map(|&past| (past, 0.0)));
        for (past, columns) in around {
            for steer_delay in STEER_DELAYS {
                self.add(MovePlan {
                    steer_delay,
                    ..MovePlan::new(jump(past, MovePlan::FULL_HOLD), x + side * columns)
                });
            }
        }
    }

    /// The cheapest of moves that do the same, once the risk of a slip is counted.
    fn safest(&mut self, mut alike: Vec<Move>) -> Option<Move> {
        alike.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let mut best: Option<Move> = None;
        for mut candidate in alike.into_iter().take(MAX_TESTED) {
            if best.as_ref().is_some_and(|best| best.cost <= candidate.cost) {
                break;
            }
            candidate.cost += self.risk(&candidate);
            if best.as_ref().is_none_or(|best| candidate.cost < best.cost) {
                best = Some(candidate);
            }
        }
        best
    }

    fn risk(&mut self, jump: &Move) -> f32 {
        if !matches!(jump.plan.kind, MoveKind::Jump { .. }) {
            return 0.0;
        }
        let mut risk = 0.0;
        for sign in [-1, 1] {
            let off = sign as f32 * TESTED_ERROR;
            let error = JumpError { takeoff: off, aim: off * 0.7, hold_ticks: sign };
            let trial = self.run(self.start, jump.plan.with_error(error));
            risk += match (trial.end, jump.end) {
                _ if trial.spike_ticks > 0 => SPIKES_COST,
                (Some(MoveEnd::Cell(a)), MoveEnd::Cell(b)) if CellRect::around(a, 1, 1).contains(b) => 0.0,
                (Some(end), meant) if end == meant => 0.0,
                _ => MISS_COST,
            };
        }
        risk
    }

    fn through_pipe(&mut self, cell: Cell) -> Option<Move> {
        let mouths = self.start.body.bounds().cells().cells();
        let far_end = mouths.into_iter().find_map(|mouth| self.room.room().pipe_from(mouth))?.feet();
        let fall = self.run(self.room.placed_at(far_end), MovePlan::new(MoveKind::Fall, far_end.x));
        let inside = cell.feet().distance(far_end) / self.room.content.tuning.nav.pipe_speed;
        let (end, ticks) = (fall.end?, fall.ticks + (inside * TICKS_PER_SECOND) as u32);
        Some(Move::new(self.room, MovePlan::new(MoveKind::Pipe, far_end.x), end, Trial { ticks, ..fall }))
    }
}
