//! Leaves that are done on the spot.

use super::Meaning::{Act, Task};
use super::members::remember;
use super::moves::stand_for;
use super::{KEY, SECONDS, TARGET, TILES, Word, word};
use crate::behaviour::Status;
use crate::creature::context::Scratch;
use crate::creature::{Context, Deed, Param, Pose, Shape};
use crate::geometry::to_ticks;

const ANIMATION: Param = Param::new("animation", Shape::Text);
/// Seconds between turns of the head.
const GLANCE: f32 = 0.8;

pub const WORDS: &[Word] = &[
    word(
        "say",
        &[Param::new("text", Shape::Plain)],
        "Emits a `say` event, shown as a speech bubble.",
        Act(|me, args| Ok(me.does(Deed::Say(me.text(&args[0]))))),
    )
    .anywhere(),
    word(
        "face",
        &[TARGET],
        "Turns toward the target.",
        Act(|me, args| {
            let fix = me.locate_here(&args[0])?;
            me.face(fix.middle());
            Ok(true)
        }),
    ),
    word(
        "turn",
        &[],
        "Turns round.",
        Act(|me, _| {
            me.turn();
            Ok(true)
        }),
    ),
    word(
        "watch",
        &[TARGET],
        "Stands and faces the target, for as long as there is one.",
        Task(|me, args, _| {
            let fix = me.locate_here(&args[0])?;
            me.stop();
            me.face(fix.middle());
            Ok(Status::Running)
        }),
    ),
    word(
        "look_around",
        &[SECONDS],
        "Stands and turns this way and that, and succeeds when the time is up.",
        Task(|me, args, scratch| Ok(glance_about(me, scratch, me.number(&args[0])))),
    ),
    word(
        "play",
        &[ANIMATION, SECONDS],
        "Stands and plays an animation, and succeeds when the time is up.",
        Task(|me, args, scratch| {
            let seconds = me.number(&args[1]);
            me.orders.pose = Some(Pose::scripted(me.text(&args[0]), scratch.progress(seconds).min(1.0)));
            Ok(stand_for(me, scratch, seconds))
        }),
    ),
    word(
        "pose",
        &[ANIMATION],
        "Shows an animation for ever and leaves the legs alone: put it in a `race` with a leaf that moves.",
        Task(|me, args, _| {
            me.orders.pose = Some(Pose::scripted(me.text(&args[0]), 1.0));
            Ok(Status::Running)
        }),
    ),
    word(
        "call_pack",
        &[TARGET, TILES],
        "Tells its pack within that distance where the target is. A body becomes their `prey()` or `threat()`, \
         and a place their `hunch()`.",
        Act(|me, args| {
            let news = me.locate(&args[0])?.news();
            Ok(me.does(Deed::Call { radius: me.number(&args[1]), news }))
        }),
    ),
    word(
        "make_noise",
        &[TILES],
        "Makes a noise that ordinary ears hear from that far.",
        Act(|me, args| Ok(me.does(Deed::Noise { radius: me.number(&args[0]) }))),
    ),
    word(
        "pick_up",
        &[],
        "Takes a loose ember that is within reach. Fails if there is none, or if it holds one.",
        Act(|me, _| {
            let takes = !me.carrying && me.scene.embers.iter().any(|&at| me.me.can_grasp(at));
            me.carrying |= takes;
            Ok(takes && me.does(Deed::PickUp))
        }),
    ),
    word(
        "drop",
        &[],
        "Lets go of its ember. Fails if it holds none.",
        Act(|me, _| Ok(std::mem::take(&mut me.carrying) && me.does(Deed::Drop))),
    ),
    word(
        "calm_down",
        &[],
        "Gives up its `hunch()`, `prey()` and `threat()`. `last_seen` stays.",
        Act(|me, _| {
            me.psyche.memory.calm_down();
            Ok(true)
        }),
    )
    .anywhere(),
    word(
        "remember",
        &[KEY, Param::new("value", Shape::Plain)],
        "Puts a copy of a plain value on its blackboard, which holds 256 keys.",
        Act(|me, args| remember(me, me.text(&args[0]), me.value(&args[1])).map(|()| true)),
    )
    .anywhere(),
    word(
        "forget",
        &[KEY],
        "Takes a key off its blackboard, if it is there.",
        Act(|me, args| {
            me.psyche.blackboard.remove(&me.text(&args[0]));
            Ok(true)
        }),
    )
    .anywhere(),
];

impl Context {
    fn does(&mut self, deed: Deed) -> bool {
        self.orders.deeds.push(deed);
        true
    }

    fn turn(&mut self) {
        let facing = self.orders.face.unwrap_or(self.me.facing);
        self.orders.face = Some(facing.toward(-facing.sign()));
    }
}

pub(super) fn glance_about(me: &mut Context, scratch: &Scratch, seconds: f32) -> Status {
    let (elapsed, period) = (scratch.age - scratch.phase.1, to_ticks(GLANCE));
    if elapsed % period == period / 2 {
        me.turn();
    }
    stand_for(me, scratch, seconds)
}
