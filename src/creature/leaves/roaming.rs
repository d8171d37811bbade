//! Leaves that choose their own places to go.

use super::gestures::look_around;
use super::moves::{stand_for, status_of};
use super::*;
use crate::geometry::{Cell, Facing};
use crate::locomotion::JourneyStatus;
use crate::rng::index_below;

/// A place nearer than this is not worth wandering to.
const MIN_WANDER: f32 = 1.5;
const SNIFF: f32 = 0.7;
/// An investigator that is already looking about sets off again if its target moves this far.
const NEW_LEAD: f32 = 2.0;

pub const LEAVES: &[LeafDef] = &[
    leaf("patrol", &[ArgDef::new("beat", ArgType::PatrolRoute)])
        .with(&[PACE.or(0.5), ArgDef::new("pause", ArgType::SECONDS).or(1.0)])
        .help(
            "For ever: walks its floor to either side of home, at most that many tiles, or goes round a \
             list of targets. It rests at each end for `pause` seconds.",
        )
        .runs(Task(patrol)),
    leaf("wander", &[TILES])
        .with(&[PACE.or(0.5)])
        .help("Goes to a random place within that distance from which it can return, and succeeds there.")
        .runs(Task(wander)),
    leaf("investigate", &[TARGET])
        .with(&[PACE.or(0.6), ArgDef::new("stare", ArgType::SECONDS).or(0.7)])
        .help(
            "Stops and stares for `stare` seconds, walks to the target or as close as it can, looks \
             about, and succeeds.",
        )
        .runs(Task(investigate)),
    leaf("search", &[TARGET, SECONDS])
        .with(&[
            PACE.or(0.7),
            ArgDef::new("radius", ArgType::TILES).or(6.0),
            ArgDef::new("cover", ArgType::Flag),
        ])
        .help(
            "Goes to where the target is, then sniffs at places within `radius` of there, and succeeds \
             when the time is up. With `cover` it tries the reeds and alcoves there, and a sniff finds a \
             player who is hiding within a tile.",
        )
        .runs(Task(search)),
];

const WALKING: u8 = 0;
const RESTING: u8 = 1;

fn patrol(me: &mut ThinkContext, args: &[Arg], state: &mut LeafState) -> LeafResult {
    let [route, pace, pause] = unpack(args);
    if state.phase.0 == RESTING {
        if stand_for(me, state, me.number(pause)) == Status::Running {
            return Ok(Status::Running);
        }
        state.count += 1;
        state.begin(WALKING);
    }
    let goal = match state.goal {
        Some(goal) => goal,
        None => next_waypoint(me, route, state)?,
    };
    state.goal = Some(goal);
    if me.go(goal, me.number(pace)) != JourneyStatus::Underway {
        state.goal = None;
        state.begin(RESTING);
    }
    Ok(Status::Running)
}

fn next_waypoint(me: &mut ThinkContext, route: &Arg, state: &mut LeafState) -> LeafResult<WorldPoint> {
    if let Some(waypoint) = route.item(state.count as usize, &me.knowledge.params) {
        return Ok(me.locate(&waypoint)?.point);
    }
    if state.age == 0 {
        state.count = (me.actor.facing == Facing::Left).into();
    }
    let (feet, home) = (me.actor.body.feet, me.knowledge.home);
    let can_go_home = home.room == me.scene.room && me.nav.reaches(feet, home.at);
    let direction = if state.count.is_multiple_of(2) { 1.0 } else { -1.0 };
    let end = me.nav.patrol_end(if can_go_home { home.at } else { feet }, direction, me.number(route));
    Ok(me.here(end.unwrap_or(feet)))
}

/// A random place within `tiles` of `centre`, other than where it stands.
fn somewhere_near(
    me: &mut ThinkContext,
    centre: WorldPoint,
    tiles: f32,
    is_wanted: impl Fn(Cell) -> bool,
) -> Option<WorldPoint> {
    let (nav, feet) = (me.nav.clone(), me.actor.body.feet);
    // Near as the crow flies is not enough: the far side of a wall may be a long way round.
    let patience = 1.0 + 3.0 * (tiles + me.distance(centre)) / me.personality.gait.speed;
    let spots = nav.spots(feet).take_while(|spot| spot.seconds <= patience);
    let fit = spots.filter(|spot| {
        spot.at.distance(centre.at) <= tiles
            && spot.at.distance(feet) >= MIN_WANDER.min(tiles)
            && is_wanted(Cell::of_feet(spot.at))
    });
    let pick = me
        .knowledge
        .rng
        .draw(|rng| fit.enumerate().filter(|&(index, _)| index_below(rng, index + 1) == 0).last());
    pick.map(|(_, spot)| me.here(spot.at))
}

fn wander(me: &mut ThinkContext, args: &[Arg], state: &mut LeafState) -> LeafResult {
    let [tiles, pace] = unpack(args);
    if state.goal.is_none() {
        state.goal = somewhere_near(me, me.here(me.actor.body.feet), me.number(tiles), |_| true);
    }
    Ok(status_of(me.go(state.goal.ok_or(LeafError::NoTarget)?, me.number(pace))))
}

fn investigate(me: &mut ThinkContext, args: &[Arg], state: &mut LeafState) -> LeafResult {
    const STARING: u8 = 0;
    const APPROACHING: u8 = 1;
    const LOOKING: u8 = 2;
    let [target, pace, stare] = unpack(args);
    // A hunch may fade on the way, and the walk is finished all the same.
    let goal = match me.locate(target) {
        Err(LeafError::NoTarget) => state.goal.ok_or(LeafError::NoTarget)?,
        found => found?.point,
    };
    if state.phase.0 != LOOKING {
        state.goal = Some(goal);
    } else if state.goal.is_some_and(|old| old.at.distance(goal.at) > NEW_LEAD) {
        state.begin(APPROACHING);
    }
    match state.phase.0 {
        STARING => {
            me.face(goal.at);
            me.orders.pose =
                Some(ScriptedAnimation::fixed("listen", state.progress(me.number(stare)).min(1.0)));
            if stand_for(me, state, me.number(stare)) == Status::Success {
                state.begin(APPROACHING);
            }
        }
        APPROACHING if me.go(goal, me.number(pace)) != JourneyStatus::Underway => state.begin(LOOKING),
        APPROACHING => {}
        _ => return Ok(look_around(me, state, 1.6)),
    }
    Ok(Status::Running)
}

fn search(me: &mut ThinkContext, args: &[Arg], state: &mut LeafState) -> LeafResult {
    let [target, seconds, pace, radius, cover] = unpack(args);
    let lead = match me.locate(target) {
        Err(LeafError::NoTarget) => state.aim.ok_or(LeafError::NoTarget)?,
        found => found?,
    };
    if state.aim.is_none_or(|old| old.point.at.distance(lead.point.at) > NEW_LEAD) {
        (state.aim, state.goal) = (Some(lead), Some(lead.point));
        state.begin(WALKING);
    }
    if state.age >= crate::geometry::to_ticks(me.number(seconds)) {
        return Ok(Status::Success);
    }
    match state.goal.filter(|_| state.phase.0 == WALKING) {
        Some(goal) if me.go(goal, me.number(pace)) != JourneyStatus::Underway => state.begin(RESTING),
        Some(_) => {}
        None => {
            me.orders.pose = Some(ScriptedAnimation::fixed("sniff", state.progress(SNIFF).min(1.0)));
            if stand_for(me, state, SNIFF) == Status::Success {
                let (radius, patches) = (me.number(radius), me.patches().clone());
                state.goal = None;
                if me.value(cover) == Value::Flag(true) {
                    me.sniff_out_player();
                    state.goal =
                        somewhere_near(me, lead.point, radius, |cell| patches.cover_at(cell).is_some());
                }
                state.goal = state.goal.or_else(|| somewhere_near(me, lead.point, radius, |_| true));
                state.begin(WALKING);
            }
        }
    }
    Ok(Status::Running)
}
