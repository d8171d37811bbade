//! Whether a body in the air could get to anything that is left to find. Most states of the search are in the
//! air, and landing where the player has already stood opens nothing new, so only these are searched from.
//!
//! Both tests here are generous. The first is of walls: the middle of the feet rises and then falls through
//! open cells. Its answer is kept for all the states in a few cells. The second is of the time to get across.

use rustc_hash::FxHashMap;

use super::unexplored::{Find, RoomExplorationProgress};
use crate::content::Content;
use crate::geometry::{Aabb, Cell, CellRect, DT, ceil, floor};
use crate::level::{RoomId, Tile};
use crate::physics::{Body, launch_speed};

/// A body steps up onto a ledge that is this much higher than its feet.
const STEP_UP: f32 = 0.25;
/// Added to every time, for rounding to ticks.
const SPARE_TIME: f32 = 2.0 * DT;
/// Flights from up to this many open cells side by side share one list of targets.
const SHARED_COLS: i32 = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Launch {
    /// Already in the air.
    Airborne,
    /// From a floor or a ladder, so it may also drop through the platform that it is on.
    Takeoff,
}

/// The ways to go on that count.
#[derive(Clone, Copy, PartialEq)]
pub enum Steering {
    Any,
    /// Steering in mid-air is costly to search, so it is tried only toward a room that has an open goal.
    TowardOpenGoals,
    /// One key is held to the end: -1 for left, 1 for right and 0 for neither.
    Held(f32),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct FlightStart {
    room: RoomId,
    /// The leftmost of the cells that share its list.
    feet: Cell,
    apex_row: i32,
    launch: Launch,
}

#[derive(Clone, Copy)]
struct Target {
    /// As the room that the flight starts in counts it.
    seen_at: Cell,
    room: RoomId,
    cell: Cell,
}

/// Bounds on the player's flight.
struct FlightLimits {
    gravity: f32,
    terminal_drop: f32,
    terminal_speed: f32,
    hang_speed: f32,
    /// What the hang at the top of a jump adds.
    hang_time: f32,
    hang_height: f32,
    air_acceleration: f32,
    nudge: f32,
    air_speed: f32,
    /// That a body may have as it leaves a floor or a ladder.
    top_speed: f32,
    half_width: f32,
    height: f32,
}

impl FlightLimits {
    fn new(content: &Content) -> Self {
        let (physics, player) = (&content.tuning.physics, &content.tuning.player);
        let hang_speed = launch_speed(physics, player.jump_height) * player.hang_window;
        let air_speed = content.athletics.top_speed(false);
        Self {
            gravity: physics.gravity,
            terminal_drop: physics.terminal_drop,
            terminal_speed: launch_speed(physics, physics.terminal_drop),
            hang_speed,
            hang_time: 2.0 * hang_speed / physics.gravity * (1.0 / player.hang_gravity - 1.0),
            hang_height: hang_speed * hang_speed / (2.0 * physics.gravity * player.hang_gravity),
            air_acceleration: player.run_speed / player.run_up.max(DT)
                * player.air_control
                * (air_speed / player.run_speed).powi(2),
            nudge: player.corner_nudge,
            air_speed,
            top_speed: air_speed.max(player.run_speed).max(player.crawl_speed).max(player.climb_speed),
            half_width: content.athletics.size().x / 2.0,
            height: player.height,
        }
    }

    /// From rest.
    fn time_to_fall(&self, drop: f32) -> f32 {
        let speeding_up = drop.clamp(0.0, self.terminal_drop);
        (2.0 * speeding_up / self.gravity).sqrt() + (drop - speeding_up).max(0.0) / self.terminal_speed
    }

    /// The least y that the feet could have.
    fn apex(&self, body: &Body) -> f32 {
        let rising = (-body.velocity.y).max(0.0);
        let hang_height = if rising > 0.0 { self.hang_height } else { 0.0 };
        body.feet.y - rising * rising / (2.0 * self.gravity) - hang_height - STEP_UP
    }

    /// Whether the body could get to a cell if no wall were in its way.
    fn has_time_to_reach(&self, body: &Body, apex: f32, cell: Cell, find: Find, steering: Steering) -> bool {
        let Aabb { min, max } = cell.bounds();
        let drop = max.y + if find == Find::ByTouching { self.height } else { 0.0 } - apex;
        if drop < 0.0 {
            return false;
        }
        let time = if body.velocity.y < self.hang_speed {
            (-body.velocity.y).max(0.0) / self.gravity + self.hang_time + self.time_to_fall(drop)
        } else {
            let fallen = body.velocity.y.min(self.terminal_speed).powi(2) / (2.0 * self.gravity);
            self.time_to_fall(fallen + drop) - self.time_to_fall(fallen)
        };
        let across = body.feet.x.clamp(min.x, max.x) - body.feet.x;
        let nudge = if body.velocity.y < self.hang_speed { self.nudge } else { 0.0 };
        let (speed, time) = (body.velocity.x * across.signum(), time + SPARE_TIME);
        let distance = match steering {
            Steering::Held(axis) if axis != across.signum() => self.distance_coasted(speed, time),
            _ => self.distance_flown(speed, time),
        };
        across.abs() <= distance + self.half_width + nudge
    }

    fn distance_coasted(&self, speed: f32, time: f32) -> f32 {
        if speed > 0.0 { speed * time.min(speed / (2.0 * self.air_acceleration) + DT) } else { 0.0 }
    }

    /// The farthest that a body gets one way in `time`, from a speed that way. A wall may stop it at once if that
    /// speed is negative.
    fn distance_flown(&self, speed: f32, time: f32) -> f32 {
        let speed = speed.max(0.0);
        let gain = (self.air_speed - speed).clamp(0.0, self.air_acceleration * time);
        let speeding_up = if gain > 0.0 { gain / self.air_acceleration } else { 0.0 };
        (speed + gain) * time - gain * speeding_up / 2.0
    }

    /// The most columns that any flight from `start` has crossed while its feet are in or above `row`.
    fn columns_crossed(&self, start: FlightStart, row: i32) -> i32 {
        let rising = (2.0 * (start.feet.row + 1 - start.apex_row) as f32 / self.gravity).sqrt();
        let time = rising + self.hang_time + self.time_to_fall((row + 1 - start.apex_row) as f32);
        ceil(self.top_speed * (time + SPARE_TIME) + self.nudge) + SHARED_COLS
    }
}

pub struct AirReach<'a> {
    content: &'a Content,
    limits: FlightLimits,
    /// What the walls let each flight get to, of what was left to find at the time.
    targets: FxHashMap<FlightStart, Vec<Target>>,
}

impl<'a> AirReach<'a> {
    pub fn new(content: &'a Content) -> Self {
        Self { content, limits: FlightLimits::new(content), targets: FxHashMap::default() }
    }

    /// To be called whenever there is more to find than before.
    pub fn forget(&mut self) {
        self.targets = FxHashMap::default();
    }

    /// Whether the body could get to anything new, in its room or in one that lies round it.
    pub fn may_reach_new(
        &mut self,
        rooms: &[RoomExplorationProgress],
        room: RoomId,
        body: &Body,
        launch: Launch,
        steering: Steering,
    ) -> bool {
        let (content, limits, apex) = (self.content, &self.limits, self.limits.apex(body));
        let (mut feet, terrain) = (Cell::of_feet(body.feet), rooms[room.index()].terrain);
        while feet.col % SHARED_COLS > 0
            && terrain.tile(feet.offset(-1, 0)) != Tile::Solid
            && terrain.index(feet).is_some()
        {
            feet.col -= 1;
        }
        let start = FlightStart { room, feet, apex_row: floor(apex).min(feet.row), launch };
        let targets = self
            .targets
            .entry(start)
            .or_insert_with(|| Surroundings::new(content, rooms, room).targets(start, limits));
        let mut index = 0;
        while let Some(&Target { seen_at, room, cell }) = targets.get(index) {
            let progress = &rooms[room.index()];
            let Some(find) = progress.left_to_find(cell) else {
                targets.swap_remove(index);
                continue;
            };
            if limits.has_time_to_reach(body, apex, seen_at, find, steering)
                && (steering != Steering::TowardOpenGoals || progress.has_open_goals())
            {
                return true;
            }
            index += 1;
        }
        false
    }
}

/// A room and those that lie round it, in its own columns and rows.
struct Surroundings<'a> {
    rooms: &'a [RoomExplorationProgress<'a>],
    /// The room itself comes first.
    areas: Vec<(CellRect, RoomId)>,
}

impl<'a> Surroundings<'a> {
    fn new(content: &Content, rooms: &'a [RoomExplorationProgress<'a>], id: RoomId) -> Self {
        let room = content.room(id);
        let mut areas = vec![(room.terrain.bounds(), id)];
        areas.extend(
            room.neighbours.iter().filter_map(|next| Some((next.area, content.find_room(&next.room)?))),
        );
        Self { rooms, areas }
    }

    #[inline]
    fn locate(&self, seen_at: Cell) -> Option<Target> {
        let &(area, room) = self.areas.iter().find(|(area, _)| area.contains(seen_at))?;
        Some(Target { seen_at, room, cell: seen_at.offset(-area.min.col, -area.min.row) })
    }

    #[inline]
    fn tile(&self, cell: Cell) -> Tile {
        self.locate(cell).map_or(Tile::Solid, |at| self.rooms[at.room.index()].terrain.tile(at.cell))
    }

    /// Each of `cols`, which are in order, with all that is open beside it and no more than `reach` from `home`.
    fn spread(&self, cols: &[i32], row: i32, home: i32, reach: i32) -> Vec<i32> {
        let is_open = |col: i32| (col - home).abs() <= reach && self.tile(Cell::new(col, row)) != Tile::Solid;
        let mut spread: Vec<i32> = Vec::with_capacity(cols.len() + 8);
        for &col in cols {
            if spread.last().is_none_or(|&last| last < col) && is_open(col) {
                let first = col - (1..).take_while(|back| is_open(col - back)).count() as i32;
                spread.extend((first..=col).chain((col + 1..).take_while(|&next| is_open(next))));
            }
        }
        spread
    }

    /// What is left to find round the cells that the middle of the feet could pass through.
    fn targets(&self, start: FlightStart, limits: &FlightLimits) -> Vec<Target> {
        let (home, own_terrain) = (start.feet.col, self.rooms[start.room.index()].terrain);
        let mut rising = Vec::new();
        let mut cols = vec![home];
        for row in (start.apex_row..=start.feet.row).rev() {
            cols = self.spread(&cols, row, home, limits.columns_crossed(start, start.apex_row));
            rising.push(cols.clone());
            cols.retain(|&col| !self.tile(Cell::new(col, row - 1)).is_slope());
        }
        let (mut targets, mut cols_above) = (Vec::new(), Vec::new());
        cols.clear();
        for row in start.apex_row.. {
            match rising.pop() {
                Some(turning) => cols.extend(turning),
                None if cols.is_empty() => break,
                None => {}
            }
            cols.sort_unstable();
            cols = self.spread(&cols, row, home, limits.columns_crossed(start, row));
            self.add_targets_round(&cols, &cols_above, row, ceil(limits.height), &mut targets);
            cols_above.clone_from(&cols);
            let may_drop = start.launch == Launch::Takeoff && row == start.feet.row;
            cols.retain(|&col| {
                let (here, below) = (Cell::new(col, row), Cell::new(col, row + 1));
                let is_caught =
                    own_terrain.index(below).is_some() && own_terrain.is_one_way(below) && !may_drop;
                !is_caught && !self.tile(here).is_slope()
            });
        }
        targets.sort_unstable_by_key(|target| target.seen_at);
        targets.dedup_by_key(|target| target.seen_at);
        targets
    }

    /// For a body with its feet in `row`, which is at most one column wide and `rows_above` tall. `cols_above` have
    /// been looked round from the row above.
    fn add_targets_round(
        &self,
        cols: &[i32],
        cols_above: &[i32],
        row: i32,
        rows_above: i32,
        targets: &mut Vec<Target>,
    ) {
        let mut above = cols_above.iter().peekable();
        for (index, &col) in cols.iter().enumerate() {
            while above.next_if(|&&other| other < col).is_some() {}
            let rows_above = if above.peek() == Some(&&col) { 0 } else { rows_above };
            for up in 0..rows_above + 1 {
                if up > 0 && self.tile(Cell::new(col, row - up)).has_wall() {
                    break;
                }
                // A neighbour in the list looks at its own cell.
                let is_listed = |at: usize, col: i32| up == 0 && cols.get(at) == Some(&col);
                let first = if is_listed(index.wrapping_sub(1), col - 1) { col } else { col - 1 };
                let last = if is_listed(index + 1, col + 1) { col } else { col + 1 };
                for col in first..last + 1 {
                    if let Some(at) = self.locate(Cell::new(col, row - up))
                        && let Some(find) = self.rooms[at.room.index()].left_to_find(at.cell)
                        && (up == 0 || find == Find::ByTouching)
                    {
                        targets.push(at);
                    }
                }
            }
        }
    }
}
