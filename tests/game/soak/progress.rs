//! Tells whether one creature is getting anywhere, from its orders and its position alone.

use std::collections::HashSet;

use gloam::internals::creature::{AlertLevel, WishKind, WorldPoint};
use gloam::internals::geometry::{Cell, Vec2};
use gloam::internals::level::RoomId;
use gloam::internals::locomotion::{JourneyStatus, MoveOrder};
use gloam::internals::world::{Creature, World};

/// Ticks that a creature may want to move without getting anywhere.
const PATIENCE: u64 = 30 * 60;
/// One that has not asked to move for this long has given up. An order that is reissued sooner is the same.
const GIVEN_UP: u64 = 10 * 60;
/// A body whose feet stay in a square this many tiles wide has not moved.
const STRIDE: f32 = 1.0;
/// This near a goal that moves, it is keeping up.
const AT_HEEL: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stall {
    /// It has stayed on one spot.
    Still,
    /// It has only been where it had been before with the same goal.
    Looping,
}

enum Intent {
    Resting,
    Arrived,
    /// As near as it can get to prey that it has no way to.
    WaitingForPrey,
    /// To a point, or with a direct order to none.
    Moving(Option<WorldPoint>),
}

/// A time in which a creature has kept wanting to move, and has not arrived.
struct Attempt {
    last_asked: u64,
    /// The latest, and its tick.
    goal: Option<(WorldPoint, u64)>,
    start: WorldPoint,
    has_moved: bool,
    /// The corners of the box that its feet have kept to since `moved_at`.
    spot: (RoomId, Vec2, Vec2),
    moved_at: u64,
    /// Each goal's cell with each cell that the body has been in on the way there.
    covered: HashSet<[(RoomId, Cell); 2]>,
    advanced_at: u64,
    /// How many signals were on at the last look.
    signals: usize,
}

#[derive(Default)]
pub struct ProgressTracker {
    attempt: Option<Attempt>,
    last_goal: Option<WorldPoint>,
}

impl ProgressTracker {
    /// Call after every tick.
    pub fn update(&mut self, world: &World, creature: &Creature) -> Option<Stall> {
        let now = world.now();
        let here = WorldPoint { room: creature.room, at: creature.map_position(now) };
        let intent = intent(creature, self.last_goal);
        self.last_goal = None;
        if let Some(attempt) = &mut self.attempt {
            attempt.note_position(here, now);
        }
        let goal = match intent {
            Intent::Moving(goal) => goal,
            Intent::Resting => {
                self.attempt.take_if(|attempt| now > attempt.last_asked + GIVEN_UP);
                return None;
            }
            Intent::WaitingForPrey => {
                self.attempt = None;
                return None;
            }
            Intent::Arrived => {
                // Arriving where it already stood does not make up for another order that fails.

                self.attempt.take_if(|attempt| attempt.has_moved || now > attempt.last_asked + GIVEN_UP);
                return None;
            }
        };
        self.last_goal = goal;
        let attempt = self.attempt.get_or_insert_with(|| Attempt::new(here, now));
        attempt.last_asked = now;
        // A gate that has moved may have made the way back the way on.
        let signals = world.rooms().signals.len();
        if std::mem::replace(&mut attempt.signals, signals) != signals {
            attempt.covered.clear();
        }
        let cell = |point: WorldPoint| (point.room, Cell::of_feet(point.at));
        if let Some(goal) = goal {
            attempt.goal = Some((goal, now));
        }
        // A hop or a steer between two tries at a journey is judged as part of that journey.
        let goal = attempt.goal.filter(|&(_, asked)| now <= asked + GIVEN_UP);
        // To turn back again and again from a threat that bars the way is the threat's doing.
        let threats = &world.content().personalities.get(creature.kind).relations.threats;
        let is_threatened = creature.on_screen().is_some()
            && creature.mind.memory().most_recent_sure(threats, here.at).is_some();
        if goal.is_none_or(|(goal, _)| attempt.covered.insert([cell(goal), cell(here)])) || is_threatened {
            attempt.advanced_at = now;
        }
        if now - attempt.moved_at >= PATIENCE {
            Some(Stall::Still)
        } else if now - attempt.advanced_at >= PATIENCE {
            Some(Stall::Looping)
        } else {
            None
        }
    }
}

impl Attempt {
    fn new(here: WorldPoint, now: u64) -> Self {
        Self {
            last_asked: now,
            goal: None,
            start: here,
            spot: (here.room, here.at, here.at),
            has_moved: false,
            moved_at: now,
            covered: HashSet::new(),
            advanced_at: now,
            signals: 0,
        }
    }

    fn note_position(&mut self, here: WorldPoint, now: u64) {
        self.has_moved |= here != self.start;
        let (room, min, max) = (self.spot.0, self.spot.1.min(here.at), self.spot.2.max(here.at));
        self.spot = (room, min, max);
        if room != here.room || (max - min).max_element() > STRIDE {
            (self.spot, self.moved_at) = ((here.room, here.at, here.at), now);
        }
    }
}

fn is_within(one: WorldPoint, other: WorldPoint, tiles: f32) -> bool {
    one.room == other.room && one.at.distance(other.at) <= tiles
}

/// `last_goal` is where it was bound on the tick before.
fn intent(creature: &Creature, last_goal: Option<WorldPoint>) -> Intent {
    let here = WorldPoint { room: creature.room, at: creature.feet() };
    let goal = creature.journey().map(|journey| WorldPoint { room: journey.room, at: journey.point });
    let has_caught_up = goal != last_goal && last_goal.is_some_and(|goal| is_within(goal, here, AT_HEEL));
    let Some(own) = creature.on_screen() else {
        if creature
            .mind
            .wish()
            .is_some_and(|wish| (wish.kind, wish.progress) == (WishKind::Hunt, JourneyStatus::Arrived))
        {
            return Intent::WaitingForPrey;
        }
        let wish = creature.mind.wish().filter(|wish| wish.progress != JourneyStatus::Arrived);
        return match goal.or(wish.and_then(|wish| wish.destination)) {
            _ if has_caught_up => Intent::Arrived,
            None => Intent::Resting,
            goal => Intent::Moving(goal),
        };
    };
    match (own.locomotion.order(), own.locomotion.report().ended) {
        (None | Some(MoveOrder::Stop), _) => Intent::Resting,
        (_, Some((_, JourneyStatus::Arrived))) => Intent::Arrived,
        // This is how a walk that is told to stop at an edge, or a steer, succeeds.
        _ if own.locomotion.report().blocked => Intent::Arrived,
        (_, Some((_, JourneyStatus::Unreachable)))
            if creature.alert != AlertLevel::Calm && own.locomotion.origin().is_some() =>
        {
            Intent::WaitingForPrey
        }
        _ if has_caught_up => Intent::Arrived,
        _ => Intent::Moving(goal),
    }
}
