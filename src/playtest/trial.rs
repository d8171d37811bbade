//! Tries a move through the player's own step, with no creatures about.

use smallvec::SmallVec;

use super::steering::{MoveFollower, MoveKind, MovePlan, PlayerMotion};
use crate::content::Content;
use crate::geometry::{Aabb, Cell, Vec2, floor, vec2};
use crate::level::{Room, RoomId, Terrain, Tile};
use crate::physics::{
    Body, Input, LiftPlatform, LiftSchedule, PhysicsScene, PlayerController, floor_between, spike_throw,
};

/// A path has a point for this many ticks.
pub const TICKS_PER_POINT: u32 = 2;
/// Enough for a fall down the tallest room.
const MAX_TICKS: u32 = 3600;
/// A body that has not moved for this long is stuck.
const STUCK_TICKS: u32 = 4;
/// A lift this near to a stop can be left as if it were there.
const STOP_TOLERANCE: Vec2 = vec2(0.3, 0.05);

/// An exit, or with no `door` any part of the seam with a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WayOut {
    pub to: RoomId,
    pub door: Option<usize>,
}

impl WayOut {
    pub fn of(content: &Content, room: RoomId, exit: usize) -> Option<Self> {
        let (to, _) = content.exit_target(room, exit)?;
        Some(Self { to, door: (!content.room(room).exits[exit].is_seam()).then_some(exit) })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum MoveEnd {
    Cell(Cell),
    Out(WayOut),
}

#[derive(Clone, Default)]
pub struct Trial {
    /// `None` if it got stuck, or met spikes that it was to keep off.
    pub end: Option<MoveEnd>,
    pub ticks: u32,
    /// The feet, from the first tick to the last.
    pub path: Vec<Vec2>,
    pub spike_ticks: u32,
    pub landing_speed: f32,
    pub has_left_ground: bool,
}

/// A room as moves are tried in it.
#[derive(Clone, Copy)]
pub struct TrialRoom<'a> {
    pub content: &'a Content,
    pub id: RoomId,
    pub terrain: &'a Terrain,
    /// With none, every lift stands at both of its stops.
    pub now: Option<u64>,
    pub crosses_spikes: bool,
}

impl<'a> TrialRoom<'a> {
    pub fn room(&self) -> &'a Room {
        self.content.room(self.id)
    }

    pub fn lifts(&self) -> impl Iterator<Item = LiftSchedule> + use<'a> {
        self.room().lifts.iter().map(LiftSchedule::of)
    }

    /// `after` is in ticks from now.
    fn platforms(&self, after: u32) -> SmallVec<[LiftPlatform; 6]> {
        match self.now {
            Some(now) => self.lifts().map(|lift| lift.platform_at(now + u64::from(after))).collect(),
            None => self.lifts().flat_map(|lift| [0, 1].map(|stop| lift.platform_at_stop(stop))).collect(),
        }
    }

    /// The lift and the stop that a body in this cell would stand on.
    pub fn lift_under(&self, cell: Cell) -> Option<(LiftSchedule, usize)> {
        let is_under = |&(lift, stop): &(LiftSchedule, usize)| {
            let along = cell.feet() - lift.stops[stop];
            along.y == 0.0 && (0.0..lift.width).contains(&along.x)
        };
        let mut stops = self.lifts().flat_map(|lift| [(lift, 0), (lift, 1)]);
        if self.terrain.has_floor(cell) { None } else { stops.find(is_under) }
    }

    pub fn is_on_lift(&self, body: &Body) -> bool {
        body.grounded && self.platforms(0).iter().any(|lift| lift.top == body.feet.y && lift.is_under(body))
    }

    /// The cell whose floor or ladder holds the body. Spikes, a lift under way and a creature are no footing.
    pub fn footing(&self, motion: &PlayerMotion) -> Option<Cell> {
        self.footing_among(motion, &self.platforms(0))
    }

    fn footing_among(
        &self,
        PlayerMotion { body, controls }: &PlayerMotion,
        platforms: &[LiftPlatform],
    ) -> Option<Cell> {
        if !body.grounded && !controls.climbing {
            return None;
        }
        let (terrain, bounds, middle) = (self.terrain, body.bounds(), Cell::of_feet(body.feet));
        let [left, right] =
            [bounds.cells().min.col, bounds.cells().max.col].map(|col| Cell { col, ..middle });
        if controls.climbing {
            let ladder = [middle, left, right].into_iter().find(|&cell| terrain.tile(cell) == Tile::Ladder);
            return ladder.or(Some(middle));
        }
        if floor_between(terrain, bounds, body.feet.y, f32::NEG_INFINITY).is_none() {
            return self.footing_on_lift(body, platforms);
        }
        let slope_below = Some(middle.offset(0, 1)).filter(|&cell| terrain.tile(cell).is_slope());
        let cells = slope_below.into_iter().chain([middle, left, right]);
        cells.into_iter().find(|&cell| terrain.has_floor(cell)).filter(|&cell| !terrain.has_spikes(cell))
    }

    fn footing_on_lift(&self, body: &Body, platforms: &[LiftPlatform]) -> Option<Cell> {
        let platform = platforms.iter().find(|lift| lift.top == body.feet.y && lift.is_under(body))?;
        let corner = vec2(platform.left, platform.top);
        let stop = self
            .lifts()
            .flat_map(|lift| lift.stops)
            .find(|stop| (corner - *stop).abs().cmple(STOP_TOLERANCE).all())?;
        let along = (body.feet.x - platform.left).clamp(0.0, platform.right - platform.left - 0.5);
        Some(Cell::new(floor(stop.x + along), floor(stop.y) - 1))
    }

    /// The player at rest in the middle of a cell.
    pub fn standing_in(&self, cell: Cell) -> PlayerMotion {
        let (size, tile) = (self.content.athletics.size(), self.terrain.tile(cell));
        let rise = if tile.is_slope() { 0.5 + size.x / 2.0 } else { 0.0 };
        let mut motion = self.placed_at(cell.feet() - Vec2::Y * rise);
        motion.controls.climbing = tile == Tile::Ladder && !self.terrain.has_floor(cell);
        self.step(&mut motion, Input::NONE, &self.platforms(0));
        motion
    }

    pub fn placed_at(&self, feet: Vec2) -> PlayerMotion {
        let mut body = Body::new(feet, self.content.athletics.size());
        body.push_out_of_walls(self.terrain);
        PlayerMotion { body, controls: PlayerController::default() }
    }

    /// Returns the speed of a landing.
    fn step(&self, motion: &mut PlayerMotion, keys: Input, lifts: &[LiftPlatform]) -> Option<f32> {
        let scene = PhysicsScene { terrain: self.terrain, lifts, physics: &self.content.tuning.physics };
        motion.controls.tick(&mut motion.body, keys, scene, &self.content.athletics).contacts.landing
    }

    pub fn try_move(&self, mut motion: PlayerMotion, plan: MovePlan) -> Trial {
        let (mut follower, mut trial) = (MoveFollower::new(plan, false), Trial::default());
        let (mut platforms, mut still_ticks) = (self.platforms(0), 0);
        let mut in_exit = self.room().exit_entered(motion.body.bounds());
        while trial.ticks < MAX_TICKS && still_ticks < STUCK_TICKS {
            let (footing, before) = (self.footing_among(&motion, &platforms), motion.body.feet);
            let Some(keys) = follower.keys(&motion, footing, &self.content.athletics) else {
                trial.end = footing.map(MoveEnd::Cell);
                break;
            };
            trial.ticks += 1;
            if self.now.is_some() && !platforms.is_empty() {
                platforms = self.platforms(trial.ticks);
            }
            trial.landing_speed = self.step(&mut motion, keys, &platforms).unwrap_or(trial.landing_speed);
            if trial.ticks.is_multiple_of(TICKS_PER_POINT) {
                trial.path.push(motion.body.feet);
            }
            trial.end = self.way_out(&motion.body, &mut in_exit).map(MoveEnd::Out);
            trial.spike_ticks +=
                u32::from(spike_throw(self.terrain, motion.body.bounds(), &self.content.tuning).is_some());
            if trial.end.is_some() || (trial.spike_ticks > 0 && !self.crosses_spikes) {
                break;
            }
            let is_still = motion.body.feet == before && plan.kind != MoveKind::Stop;
            still_ticks = if is_still { still_ticks + 1 } else { 0 };
        }
        trial.path.push(motion.body.feet);
        Trial { has_left_ground: follower.has_left_ground(), ..trial }
    }

    /// `in_exit` is the exit that the body was in, which does not take it until it has stepped out.
    fn way_out(&self, body: &Body, in_exit: &mut Option<usize>) -> Option<WayOut> {
        let was_in = std::mem::replace(in_exit, self.room().exit_entered(body.bounds()));
        if let Some(door) = in_exit.filter(|&door| was_in != Some(door)) {
            return WayOut::of(self.content, self.id, door);
        }
        let (to, _) = self.content.room_beyond_edge(self.id, body.feet)?;
        Some(WayOut { to, door: None })
    }
}

/// Whether a body of this size touches `area` anywhere on a path of its feet.
pub fn path_touches(path: &[Vec2], size: Vec2, area: Aabb) -> bool {
    path.iter().any(|&feet| Aabb::standing(feet, size).overlaps(area))
}
