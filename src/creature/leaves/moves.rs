//! Leaves that go to a target, or stand still.

use super::*;
use crate::geometry::{Facing, Vec2, to_ticks};
use crate::locomotion::{Journey, JourneyStatus, MoveOrder};

const CAUGHT: f32 = 1.0;
/// A follower that has stopped sets off again when it is this much farther than it likes.
const SLACK: f32 = 1.0;

pub const LEAVES: &[LeafDef] = &[
    leaf("wait", &[SECONDS])
        .anywhere()
        .help("Stops at the next footing, and succeeds when the time is up.")
        .runs(Task(|me, args, state| Ok(stand_for(me, state, me.number(&args[0]))))),
    leaf("delay", &[SECONDS])
        .help(
            "The same, but gives the body no order. Use it beside a move in a `parallel`, where `wait` \
             would stop it.",
        )
        .runs(Task(|me, args, state| {
            Ok(if state.progress(me.number(&args[0])) < 1.0 { Status::Running } else { Status::Success })
        })),
    leaf("linger", &[ArgDef::new("shortest", ArgType::SECONDS), ArgDef::new("longest", ArgType::SECONDS)])
        .anywhere()
        .help("Waits for a random time between the two.")
        .runs(Task(|me, args, state| {
            if state.age == 0 {
                state.score = me.knowledge.rng.draw(fastrand::Rng::f32);
            }
            let (shortest, longest) = (me.number(&args[0]), me.number(&args[1]));
            Ok(stand_for(me, state, shortest + (longest - shortest) * state.score))
        })),
    leaf("idle", &[]).anywhere().help("Stops at the next footing, and runs for ever.").runs(Task(
        |me, _, _| {
            me.stop();
            me.holds_until = u32::MAX;
            Ok(Status::Running)
        },
    )),
    leaf("move_to", &[TARGET])
        .with(&[PACE])
        .help(
            "Goes to where the target was when the node started, and succeeds on arrival. With no route, it \
             goes as close as it can and then fails.",
        )
        .runs(Task(move_to)),
    leaf("chase", &[TARGET])
        .with(&[PACE, ArgDef::new("flank", ArgType::Flag)])
        .help(
            "The same for a moving target; succeeds within one tile of it. With `flank` it shuns the routes \
             of others after the same target.",
        )
        .runs(Task(chase)),
    leaf("follow", &[TARGET, TILES])
        .with(&[PACE])
        .help("Stays within that distance of the target, or as close as it can, for as long as there is one.")
        .runs(Task(follow)),
];

impl ThinkContext {
    pub(super) fn stop(&mut self) {
        self.orders.movement = Some(MoveOrder::Stop);
    }

    pub(super) fn face(&mut self, at: Vec2) {
        self.orders.face = Some(self.actor.facing.toward(at.x - self.actor.body.feet.x));
        self.orders.gaze = Some(at);
    }

    /// With any turn that it has made on this tick.
    pub(super) fn facing(&self) -> Facing {
        self.orders.face.unwrap_or(self.actor.facing)
    }

    /// The argument fits [`ArgType::Direction`].
    pub(super) fn direction(&self, arg: &Arg) -> Facing {
        match &*self.text(arg) {
            "left" => Facing::Left,
            "right" => Facing::Right,
            "back" => self.facing().reversed(),
            _ => self.facing().toward(self.number(arg)),
        }
    }

    pub(super) fn go(&mut self, to: WorldPoint, pace: f32) -> JourneyStatus {
        self.travel(Journey { pace, ..Journey::to(to.room, to.at) })
    }

    /// Goes toward something that may be moving.
    pub(super) fn pursue(&mut self, found: &TargetPosition, pace: f32, flank: bool) -> JourneyStatus {
        let target_id = match found.velocity.and(found.who) {
            Some(Subject::Player) => Some(u32::MAX),
            Some(Subject::Creature(id)) => Some(id),
            _ => None,
        };
        self.orders.gaze = (found.point.room == self.scene.room).then(|| found.middle());
        self.travel(Journey { room: found.point.room, point: found.point.at, target_id, pace, flank })
    }

    fn travel(&mut self, journey: Journey) -> JourneyStatus {
        self.orders.movement = Some(MoveOrder::Go(journey));
        self.report.status(&journey)
    }
}

pub(super) fn status_of(progress: JourneyStatus) -> Status {
    match progress {
        JourneyStatus::Underway => Status::Running,
        JourneyStatus::Arrived => Status::Success,
        JourneyStatus::Unreachable => Status::Failure,
    }
}

pub(super) fn stand_for(me: &mut ThinkContext, state: &LeafState, seconds: f32) -> Status {
    me.stop();
    if state.progress(seconds) >= 1.0 {
        return Status::Success;
    }
    if state.age > 0 {
        me.holds_until = (me.scene.now - (state.age - state.phase.1)).saturating_add(to_ticks(seconds));
    }
    Status::Running
}

fn move_to(me: &mut ThinkContext, args: &[Arg], state: &mut LeafState) -> LeafResult {
    let [target, pace] = unpack(args);
    // A closure that gives other coordinates on a later tick means to go there instead.
    let goal = match state.goal {
        Some(goal) if !matches!(target, Arg::Value(Value::List(_) | Value::Map(_))) => goal,
        _ => {
            let found = me.locate(target)?;
            // Someone caught or glimpsed in mid-jump was, for a walker, on the floor below.
            let in_mid_air =
                found.velocity.map_or(matches!(target, Arg::TargetCall(..)), |velocity| velocity.y != 0.0);
            let mut goal = found.point;
            if in_mid_air && goal.room == me.scene.room {
                goal.at = me.nav.within_a_jump_below(goal.at).unwrap_or(goal.at);
            }
            goal
        }
    };
    state.goal = Some(goal);
    Ok(status_of(me.go(goal, me.number(pace))))
}

fn chase(me: &mut ThinkContext, args: &[Arg], _: &mut LeafState) -> LeafResult {
    let [target, pace, flank] = unpack(args);
    let found = me.locate(target)?;
    me.orders.hostile = true;
    // Even in the moment of catching up, so that a chase that starts again keeps pace.
    let progress = me.pursue(&found, me.number(pace), me.value(flank) == Value::Flag(true));
    if me.distance(found.point) <= CAUGHT {
        return Ok(Status::Success);
    }
    let is_falling = found.velocity.is_some_and(|velocity| velocity.y != 0.0);
    Ok(if progress == JourneyStatus::Underway || is_falling { Status::Running } else { Status::Failure })
}

fn follow(me: &mut ThinkContext, args: &[Arg], state: &mut LeafState) -> LeafResult {
    let [target, tiles, pace] = unpack(args);
    let (found, tiles) = (me.locate(target)?, me.number(tiles));
    let resting = state.count == 1;
    let close = me.distance(found.point) <= if resting { tiles } else { (tiles - SLACK).max(tiles / 2.0) };
    state.count = close.into();
    if close {
        me.stop();
        me.face(found.middle());
    } else {
        me.pursue(&found, me.number(pace), false);
    }
    Ok(Status::Running)
}
