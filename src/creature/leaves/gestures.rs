//! Leaves that are done on the spot.

use super::members::remember;
use super::moves::stand_for;
use super::*;
use crate::geometry::to_ticks;

const ANIMATION: ArgDef = ArgDef::new("animation", ArgType::Text);
/// Seconds between turns of the head.
const GLANCE: f32 = 0.8;

pub const LEAVES: &[LeafDef] = &[
    leaf("say", &[ArgDef::new("text", ArgType::Plain)])
        .anywhere()
        .help("Emits a `say` event, shown as a speech bubble.")
        .runs(Instant(|me, args| succeed_with(me, Effect::Say(me.text(&args[0]))))),
    leaf("sound", &[ArgDef::new("name", ArgType::Sound)])
        .help("Plays a cue or a file of `assets/sounds/`, by its name. It is heard in the whole room.")
        .runs(Instant(|me, args| succeed_with(me, Effect::Sound(me.text(&args[0]))))),
    leaf("face", &[TARGET]).help("Turns toward the target.").runs(Instant(|me, args| {
        let found = me.locate_here(&args[0])?;
        me.face(found.middle());
        Ok(true)
    })),
    leaf("turn", &[])
        .with(&[ArgDef::new("to", ArgType::Direction).or_text("back")])
        .help("Turns round, or `to` `\"left\"` or `\"right\"`.")
        .runs(Instant(|me, args| {
            me.orders.face = Some(me.direction(&args[0]));
            Ok(true)
        })),
    leaf("watch", &[TARGET]).help("Stands and faces the target, for as long as there is one.").runs(Task(
        |me, args, _| {
            let found = me.locate_here(&args[0])?;
            me.stop();
            me.face(found.middle());
            Ok(Status::Running)
        },
    )),
    leaf("look_around", &[SECONDS])
        .help("Stands and turns this way and that, and succeeds when the time is up.")
        .runs(Task(|me, args, state| Ok(look_around(me, state, me.number(&args[0]))))),
    leaf("play", &[ANIMATION, SECONDS])
        .help("Stands and plays an animation, and succeeds when the time is up.")
        .runs(Task(|me, args, state| {
            let seconds = me.number(&args[1]);
            me.orders.pose =
                Some(ScriptedAnimation::scripted(me.text(&args[0]), state.progress(seconds).min(1.0)));
            Ok(stand_for(me, state, seconds))
        })),
    leaf("pose", &[ANIMATION])
        .help(
            "Shows an animation for ever and leaves the legs alone: put it in a `race` with a leaf that \
             moves.",
        )
        .runs(Task(|me, args, _| {
            me.orders.pose = Some(ScriptedAnimation::scripted(me.text(&args[0]), 0.0));
            Ok(Status::Running)
        })),
    leaf("animate", &[ANIMATION])
        .help(
            "Starts an animation that plays through once over whatever it does next, and succeeds at once. \
             With no sprite, the pose lasts half a second.",
        )
        .runs(Instant(|me, args| succeed_with(me, Effect::Animate(me.text(&args[0]))))),
    leaf("call_pack", &[TARGET, TILES])
        .help(
            "Tells its pack within that distance where the target is. A body becomes their `prey()` or \
             `threat()`, and a place their `hunch()`.",
        )
        .runs(Instant(|me, args| {
            let about = me.locate(&args[0])?.known_position();
            succeed_with(me, Effect::CallPack { radius: me.number(&args[1]), about })
        })),
    leaf("make_noise", &[TILES]).help("Makes a noise that ordinary ears hear from that far.").runs(Instant(
        |me, args| {
            succeed_with(me, Effect::Noise { at: me.here(me.actor.body.feet), radius: me.number(&args[0]) })
        },
    )),
    leaf("pick_up", &[])
        .help("Takes a loose ember that is within reach. Fails if there is none, or if it holds one.")
        .runs(Instant(|me, _| {
            if me.carrying || !me.scene.embers.iter().any(|&at| me.actor.can_pick_up(at)) {
                return Ok(false);
            }
            me.carrying = true;
            succeed_with(me, Effect::PickUp)
        })),
    leaf("drop", &[]).help("Lets go of its ember. Fails if it holds none.").runs(Instant(|me, _| {
        if !me.carrying {
            return Ok(false);
        }
        me.carrying = false;
        succeed_with(me, Effect::Drop)
    })),
    leaf("calm_down", &[])
        .anywhere()
        .help("Gives up its `hunch()`, `prey()` and `threat()`. `last_seen` stays.")
        .runs(Instant(|me, _| {
            me.knowledge.memory.calm_down();
            Ok(true)
        })),
    leaf("remember", &[NEW_KEY, ArgDef::new("value", ArgType::Plain)])
        .anywhere()
        .help("Puts a copy of a plain value on its blackboard, which holds 256 keys.")
        .runs(Instant(|me, args| remember(me, me.text(&args[0]), me.value(&args[1])).map(|()| true))),
    leaf("forget", &[KEY]).anywhere().help("Takes a key off its blackboard, if it is there.").runs(Instant(
        |me, args| {
            me.knowledge.blackboard.remove(&me.text(&args[0]));
            Ok(true)
        },
    )),
];

pub(super) fn look_around(me: &mut ThinkContext, state: &LeafState, seconds: f32) -> Status {
    let (elapsed, period) = (state.age - state.phase.1, to_ticks(GLANCE));
    if elapsed % period == period / 2 {
        me.orders.face = Some(me.facing().reversed());
    }
    stand_for(me, state, seconds)
}
