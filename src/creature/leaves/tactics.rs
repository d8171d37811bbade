//! Leaves that choose a place with an opponent in mind.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::members::remember;
use super::moves::status_of;
use super::*;
use crate::geometry::{Aabb, Cell, Vec2};
use crate::locomotion::JourneyStatus;
use crate::physics::Body;

/// How often a place is chosen afresh while the opponent moves.
const RETHINK_TICKS: u32 = 30;
const PLACES_PER_TICK: usize = 12;

/// Of what `find_spot` gives its closure.
pub const PLACE_FIELDS: [&str; 6] = ["x", "y", "seconds", "cover", "water", "lit"];

pub const LEAVES: &[LeafDef] = &[
    leaf("flee", &[TARGET, TILES])
        .with(&[PACE])
        .help(
            "Runs until it is that far from the target, never into a place it cannot leave. Fails when \
             cornered.",
        )
        .runs(Task(|me, args, state| {
            let [target, tiles, pace] = unpack(args);
            let found = me.locate(target)?;
            Ok(retreat(me, &found, me.number(tiles), me.number(pace), state))
        })),
    leaf(
        "keep_distance",
        &[TARGET, ArgDef::new("nearest", ArgType::TILES), ArgDef::new("farthest", ArgType::TILES)],
    )
    .with(&[PACE])
    .help(
        "Backs off, closes in or stands and faces the target, to stay between the two distances. Runs \
             for as long as there is a target.",
    )
    .runs(Task(keep_distance)),
    leaf("hide", &[])
        .with(&[PACE])
        .help(
            "Goes to the nearest place that the player does not see, and succeeds once it is unseen \
             there. Fails if there is none.",
        )
        .runs(Task(hide)),
    leaf("guard", &[TARGET])
        .with(&[PACE])
        .help(
            "Waits where the target would come down if it left its floor by the nearest ledge or ladder, \
             for as long as there is a target. Fails if it can get to no such place.",
        )
        .runs(Task(|me, args, state| {
            hold_position(me, args, state, |me, found| {
                let (feet, there) = (me.actor.body.feet, found.point.at);
                let ways = NavPlaceFinder::ways_down(&me.scene.terrain, there)
                    .filter(|&way| me.nav.reaches(feet, way));
                ways.min_by(|a, b| (a.x - there.x).abs().total_cmp(&(b.x - there.x).abs()))
            })
        })),
    leaf("wait_beneath", &[TARGET])
        .with(&[PACE])
        .help(
            "Stays on the first floor that it can reach under the target, or else as close as it can, for \
             as long as there is a target.",
        )
        .runs(Task(|me, args, state| {
            hold_position(me, args, state, |me, found| {
                me.nav.reachable_below(me.actor.body.feet, found.point.at).or(Some(found.point.at))
            })
        })),
    leaf("find_spot", &[NEW_KEY, ArgDef::new("score", ArgType::Closure(&["me", "place"]))])
        .with(&[ArgDef::new("within", ArgType::SECONDS).or(5.0)])
        .help(
            "Scores the nearest 400 places that it can reach and return from, `within` so many seconds of \
             travel, 12 on each tick. A place has `x`, `y` and `seconds`, and the flags `cover`, \
             `water` and `lit`, and is a target. The best goes on the blackboard for `recalled(key)`. \
             Fails if the closure returns `()` for them all.",
        )
        .runs(Task(find_spot)),
];

fn retreat(
    me: &mut ThinkContext,
    from: &TargetPosition,
    tiles: f32,
    pace: f32,
    state: &mut LeafState,
) -> Status {
    if me.distance(from.point) >= tiles {
        state.goal = None;
        return Status::Success;
    }
    if state.goal.is_none() || state.age.is_multiple_of(RETHINK_TICKS) {
        state.goal = best_escape(me, from.point.at, tiles);
    }
    let Some(goal) = state.goal else { return Status::Failure };
    if me.go(goal, pace) != JourneyStatus::Underway {
        state.goal = None;
    }
    Status::Running
}

/// The best place to run to, unless that is where it stands.
fn best_escape(me: &ThinkContext, danger: Vec2, tiles: f32) -> Option<WorldPoint> {
    let (feet, enough) = (me.actor.body.feet, tiles + 1.0);
    let worth = |spot: &ReachableSpot| {
        let is_past_it =
            (spot.at.x - danger.x) * (feet.x - danger.x) < 0.0 && (feet.y - danger.y).abs() < 2.0;
        spot.at.distance(danger).min(enough) - spot.seconds - if is_past_it { enough } else { 0.0 }
    };
    let best = me.nav.spots(feet).max_by(|a, b| worth(a).total_cmp(&worth(b)))?;
    (best.at.distance(danger) > feet.distance(danger) + 0.5).then(|| me.here(best.at))
}

fn keep_distance(me: &mut ThinkContext, args: &[Arg], state: &mut LeafState) -> LeafResult {
    const STANDING: u8 = 0;
    const BACKING: u8 = 1;
    const CLOSING: u8 = 2;
    let [target, nearest, farthest, pace] = unpack(args);
    let (found, pace) = (me.locate(target)?, me.number(pace));
    let (distance, nearest, farthest) = (me.distance(found.point), me.number(nearest), me.number(farthest));
    // It goes well inside the band, so as not to dither at its edge.
    let margin = ((farthest - nearest) / 3.0).max(0.0);
    // A cornered creature looks for a way out only now and then.
    if distance < nearest && state.phase.0 != BACKING && state.age >= state.count {
        state.begin(BACKING);
    } else if distance > farthest {
        state.begin(CLOSING);
    }
    let moving = match state.phase.0 {
        BACKING => {
            let status = retreat(me, &found, nearest + margin, pace, state);
            state.count = state.age + if status == Status::Failure { RETHINK_TICKS } else { 0 };
            status == Status::Running
        }
        CLOSING => distance > farthest - margin && me.pursue(&found, pace, false) == JourneyStatus::Underway,
        _ => false,
    };
    if !moving {
        state.begin(STANDING);
        me.stop();
        me.face(found.middle());
    }
    Ok(Status::Running)
}

fn hide(me: &mut ThinkContext, args: &[Arg], state: &mut LeafState) -> LeafResult {
    let exposed = |at: Vec2, margin: f32| {
        // Only the body itself shows through rock, and not the margin round it.
        let phases = me.personality.gait.phases && margin == 0.0;
        !me.would_lurk(&Body::new(at, me.actor.body.size))
            && me.scene.player_sees(Aabb::standing(at, me.actor.body.size + Vec2::X * margin), phases)
    };
    let feet = me.actor.body.feet;
    if state.goal.is_none() && !exposed(feet, 0.0) {
        return Ok(Status::Success);
    }
    if state.goal.is_none_or(|goal| exposed(goal.at, 0.0)) {
        // Deep cover if there is any, so that one step by the player does not undo it.
        let cover = [1.0, 0.0]
            .into_iter()
            .find_map(|margin| me.nav.spots(feet).find(|spot| !exposed(spot.at, margin)));
        state.goal = cover.map(|spot| me.here(spot.at));
    }
    Ok(status_of(me.go(state.goal.ok_or(LeafError::NoTarget)?, me.number(&args[0]))))
}

/// Keeps to the post that `choose` picks, and watches the target from there.
fn hold_position(
    me: &mut ThinkContext,
    args: &[Arg],
    state: &mut LeafState,
    choose: fn(&ThinkContext, &TargetPosition) -> Option<Vec2>,
) -> LeafResult {
    let [target, pace] = unpack(args);
    let found = me.locate_here(target)?;
    if state.goal.is_none() || state.age.is_multiple_of(RETHINK_TICKS / 3) {
        state.goal = choose(me, &found).map(|at| me.here(at));
    }
    if me.go(state.goal.ok_or(LeafError::NoTarget)?, me.number(pace)) != JourneyStatus::Underway {
        me.face(found.middle());
    }
    Ok(Status::Running)
}

fn find_spot(me: &mut ThinkContext, args: &[Arg], state: &mut LeafState) -> LeafResult {
    let [key, Arg::Closure(score), within] = unpack(args) else { return Err(LeafError::NoTarget) };
    let within = me.number(within);
    let nearby = || me.nav.spots(me.actor.body.feet).take_while(|spot| spot.seconds <= within).collect();
    let places = state.places.get_or_insert_with(nearby).clone();
    for spot in places.iter().skip(state.count as usize).take(PLACES_PER_TICK) {
        let cell = Cell::of_feet(spot.at);
        let flags =
            [me.patches().cover_at(cell).is_some(), me.patches().is_water(cell), me.is_lit(cell.centre())];
        let values =
            [spot.at.x, spot.at.y, spot.seconds].map(Value::from).into_iter().chain(flags.map(Value::Flag));
        let place = BTreeMap::from_iter(PLACE_FIELDS.map(Rc::from).into_iter().zip(values));
        let worth = me.score(&**score, Some(Value::Map(Rc::new(place))))?;
        if let Some(worth) = worth.filter(|&worth| state.goal.is_none() || worth > state.score) {
            (state.goal, state.score) = (Some(me.here(spot.at)), worth);
        }
        state.count += 1;
    }
    if (state.count as usize) < places.len() {
        return Ok(Status::Running);
    }
    state.places = None;
    remember(me, me.text(key), state.goal.ok_or(LeafError::NoTarget)?.at.into())?;
    Ok(Status::Success)
}
