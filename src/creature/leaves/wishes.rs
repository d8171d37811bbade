//! The small brain's leaves, which choose what a creature wants, and the brain's, which act on that.

use super::*;
use crate::geometry::to_ticks;
use crate::locomotion::JourneyStatus;

pub const LEAVES: &[LeafDef] = &[
    leaf("roam", &[ArgDef::new("rooms", ArgType::Whole(0.0, 100.0))])
        .with(&[PACE.or(0.6)])
        .small_brain_only()
        .help("Wishes to go to a place that it can return from, at most that many exits from its home room.")
        .runs(Task(|me, args, state| {
            let kind = WishKind::Roam { rooms: me.number(&args[0]) as u32 };
            Ok(wish_for(me, kind, None, &args[1], state))
        })),
    leaf("hunt", &[])
        .with(&[PACE])
        .small_brain_only()
        .help("Wishes to go to the last known place of its prey. Fails if it knows of none.")
        .runs(Task(|me, args, state| {
            let (point, _) = latest_prey(me).ok_or(LeafError::NoTarget)?;
            Ok(wish_for(me, WishKind::Hunt, Some(point), &args[0], state))
        })),
    leaf("go_home", &[])
        .with(&[PACE])
        .small_brain_only()
        .help(
            "Wishes to go to the nearest den of its kind and stay there, so it runs until it is halted. \
             Fails if there is no way.",
        )
        .runs(Task(|me, args, state| Ok(wish_for(me, WishKind::Home, None, &args[0], state)))),
    leaf("travel", &[TARGET])
        .with(&[PACE.or(0.6)])
        .small_brain_only()
        .help("Wishes to go to where the target was when the node started, in any room.")
        .runs(Task(|me, args, state| {
            let goal = match state.goal {
                Some(goal) => goal,
                None => me.locate(&args[0])?.point,
            };
            state.goal = Some(goal);
            Ok(wish_for(me, WishKind::Go(goal), Some(goal), &args[1], state))
        })),
    leaf("rain_near", &[]).anywhere().help("The rain is coming, or falling.").runs(Test(|me, _| {
        me.holds_until = u32::MAX;
        Ok(me.scene.rain_near)
    })),
    leaf("heard_prey", &[SECONDS])
        .anywhere()
        .help("It has sensed or been told of prey within that time. Off screen, the world makes this up.")
        .runs(Test(|me, args| Ok(within(me, latest_prey(me).map(|(_, when)| when), &args[0])))),
    leaf("met_rival", &[SECONDS])
        .anywhere()
        .help("It has met a threat, or off screen a rival, within that time.")
        .runs(Test(|me, args| {
            let (memory, threats) = (&me.knowledge.memory, &me.personality.relations.threats);
            let sensed = memory.latest(threats).map(|entry| entry.sensed);
            Ok(within(me, sensed.max(memory.rival), &args[0]))
        })),
    leaf("fed_within", &[SECONDS])
        .anywhere()
        .help("It has killed another creature within that time.")
        .runs(Test(|me, args| Ok(within(me, me.knowledge.memory.meal, &args[0])))),
    leaf("wants", &[ArgDef::new("wish", ArgType::OneOf(&["anything", "roam", "hunt", "home", "travel"]))])
        .help(
            "Its small brain has a wish that is under way: `\"roam\"`, `\"hunt\"`, `\"home\"`, \
             `\"travel\"` or `\"anything\"`.",
        )
        .runs(Test(|me, args| {
            let (wish, name) = (me.knowledge.wish.filter(|wish| wish.goal().is_some()), me.text(&args[0]));
            Ok(wish.is_some_and(|wish| ["anything", wish.kind.name()].contains(&&*name)))
        })),
    leaf("follow_wish", &[])
        .help(
            "Goes where its small brain wishes, at the wish's pace. Fails when there is no wish, or it is \
             over.",
        )
        .runs(Task(|me, _, _| {
            let wish = me.knowledge.wish.ok_or(LeafError::NoTarget)?;
            me.go(wish.goal().ok_or(LeafError::NoTarget)?, wish.pace);
            Ok(Status::Running)
        })),
];

fn latest_prey(me: &ThinkContext) -> Option<(WorldPoint, u32)> {
    me.knowledge
        .memory
        .latest(&me.personality.relations.prey)
        .map(|entry| (entry.position.point, entry.sensed))
}

fn within(me: &mut ThinkContext, when: Option<u32>, seconds: &Arg) -> bool {
    let last = when
        .map(|when| when.saturating_add(to_ticks(me.number(seconds))))
        .filter(|&last| me.scene.now <= last);
    me.holds_until = last.unwrap_or(u32::MAX);
    last.is_some()
}

/// Makes the wish on the leaf's first tick, and after that reports how it is going.
fn wish_for(
    me: &mut ThinkContext,
    kind: WishKind,
    destination: Option<WorldPoint>,
    pace: &Arg,
    state: &mut LeafState,
) -> Status {
    let (pace, has_wished) = (me.number(pace), std::mem::replace(&mut state.count, 1) == 1);
    let own = |wish: &Wish| {
        has_wished && wish.kind == kind && destination.is_none_or(|point| wish.destination == Some(point))
    };
    let standing = me.knowledge.wish.filter(own);
    let wish = standing.unwrap_or(Wish { kind, pace, destination, progress: JourneyStatus::Underway });
    me.knowledge.wish = Some(Wish { pace, ..wish });
    match wish.progress {
        JourneyStatus::Unreachable => Status::Failure,
        JourneyStatus::Arrived if kind != WishKind::Home => Status::Success,
        _ => {
            me.orders.wishing = true;
            me.holds_until = standing.map_or(0, |_| u32::MAX);
            Status::Running
        }
    }
}
