//! The small brain's leaves, which choose what a creature wants, and the brain's, which act on that.

use super::Meaning::{Task, Test};
use super::{PACE, SECONDS, TARGET, Word, word};
use crate::behaviour::Status;
use crate::creature::context::Scratch;
use crate::creature::{Arg, Context, Param, Point, Shape, Stop, Want, Wish};
use crate::geometry::to_ticks;
use crate::locomotion::Progress;

pub const WORDS: &[Word] = &[
    word(
        "roam",
        &[Param::new("rooms", Shape::Whole(0.0, 100.0))],
        "Wishes to go to a place that it can return from, at most that many exits from its home room.",
        Task(|me, args, scratch| {
            let want = Want::Roam { rooms: me.number(&args[0]) as u32 };
            Ok(wish_for(me, want, None, &args[1], scratch))
        }),
    )
    .with(&[PACE.or(0.6)])
    .small_brain_only(),
    word(
        "hunt",
        &[],
        "Wishes to go to the last known place of its prey. Fails if it knows of none.",
        Task(|me, args, scratch| {
            let (point, _) = latest_prey(me).ok_or(Stop::Missing)?;
            Ok(wish_for(me, Want::Hunt, Some(point), &args[0], scratch))
        }),
    )
    .with(&[PACE])
    .small_brain_only(),
    word(
        "go_home",
        &[],
        "Wishes to go to the nearest den of its kind and stay there, so it runs until it is halted. Fails if \
         there is no way.",
        Task(|me, args, scratch| Ok(wish_for(me, Want::Home, None, &args[0], scratch))),
    )
    .with(&[PACE])
    .small_brain_only(),
    word(
        "travel",
        &[TARGET],
        "Wishes to go to where the target was when the node started, in any room.",
        Task(|me, args, scratch| {
            let goal = match scratch.goal {
                Some(goal) => goal,
                None => me.locate(&args[0])?.point,
            };
            scratch.goal = Some(goal);
            Ok(wish_for(me, Want::Go(goal), Some(goal), &args[1], scratch))
        }),
    )
    .with(&[PACE.or(0.6)])
    .small_brain_only(),
    word(
        "rain_near",
        &[],
        "The rain is coming, or falling.",
        Test(|me, _| {
            me.holds_until = u32::MAX;
            Ok(me.scene.rain_near)
        }),
    )
    .anywhere(),
    word(
        "heard_prey",
        &[SECONDS],
        "It has sensed or been told of prey within that time. Off screen, the world makes this up.",
        Test(|me, args| Ok(within(me, latest_prey(me).map(|(_, when)| when), &args[0]))),
    )
    .anywhere(),
    word(
        "met_rival",
        &[SECONDS],
        "It has met a threat, or off screen a rival, within that time.",
        Test(|me, args| {
            let (memory, threats) = (&me.psyche.memory, &me.personality.relations.threats);
            let sensed = memory.latest(threats).map(|trace| trace.sensed);
            Ok(within(me, sensed.max(memory.rival), &args[0]))
        }),
    )
    .anywhere(),
    word(
        "fed_within",
        &[SECONDS],
        "It has killed another creature within that time.",
        Test(|me, args| Ok(within(me, me.psyche.memory.meal, &args[0]))),
    )
    .anywhere(),
    word(
        "wants",
        &[Param::new("wish", Shape::OneOf(&["anything", "roam", "hunt", "home", "travel"]))],
        "Its small brain has a wish that is under way: `\"roam\"`, `\"hunt\"`, `\"home\"`, `\"travel\"` or `\"anything\"`.",
        Test(|me, args| {
            let (wish, name) = (me.psyche.wish.filter(|wish| wish.calls_to().is_some()), me.text(&args[0]));
            Ok(wish.is_some_and(|wish| ["anything", wish.want.name()].contains(&&*name)))
        }),
    ),
    word(
        "follow_wish",
        &[],
        "Goes where its small brain wishes, at the wish's pace. Fails when there is no wish, or it is over.",
        Task(|me, _, _| {
            let wish = me.psyche.wish.ok_or(Stop::Missing)?;
            me.go(wish.calls_to().ok_or(Stop::Missing)?, wish.pace);
            Ok(Status::Running)
        }),
    ),
];

fn latest_prey(me: &Context) -> Option<(Point, u32)> {
    me.psyche.memory.latest(&me.personality.relations.prey).map(|trace| (trace.news.point, trace.sensed))
}

fn within(me: &mut Context, when: Option<u32>, seconds: &Arg) -> bool {
    let last = when
        .map(|when| when.saturating_add(to_ticks(me.number(seconds))))
        .filter(|&last| me.scene.now <= last);
    me.holds_until = last.unwrap_or(u32::MAX);
    last.is_some()
}

/// Makes the wish on the leaf's first tick, and after that reports how it is going.
fn wish_for(
    me: &mut Context,
    want: Want,
    destination: Option<Point>,
    pace: &Arg,
    scratch: &mut Scratch,
) -> Status {
    let (pace, has_wished) = (me.number(pace), std::mem::replace(&mut scratch.count, 1) == 1);
    let own = |wish: &Wish| {
        has_wished && wish.want == want && destination.is_none_or(|point| wish.destination == Some(point))
    };
    let standing = me.psyche.wish.filter(own);
    let wish = standing.unwrap_or(Wish { want, pace, destination, progress: Progress::Underway });
    me.psyche.wish = Some(Wish { pace, ..wish });
    match wish.progress {
        Progress::Thwarted => Status::Failure,
        Progress::Arrived if want != Want::Home => Status::Success,
        _ => {
            me.orders.wishing = true;
            me.holds_until = standing.map_or(0, |_| u32::MAX);
            Status::Running
        }
    }
}
