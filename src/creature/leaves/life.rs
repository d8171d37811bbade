//! Leaves that make creatures, change them and end them.

use super::*;
use crate::geometry::vec2;
use crate::physics::free_spot;

/// In one room, corpses included.
pub const MAX_SUMMONED: usize = 2_000;
const KIND: ArgDef = ArgDef::new("kind", ArgType::Kind);

pub const LEAVES: &[LeafDef] = &[
    leaf("summon", &[KIND])
        .with(&[
            ArgDef::new("at", ArgType::Target).or_nothing(),
            ArgDef::new("facing", ArgType::Direction).or_text("ahead"),
            ArgDef::new("params", ArgType::Overrides).or_nothing(),
            ArgDef::new("limit", ArgType::Whole(0.0, 1e9)).or(16.0),
            ArgDef { name: "forward", ..VX },
            ArgDef { name: "up", ..VX },
            ArgDef::new("bound", ArgType::Flag),
        ])
        .anywhere()
        .help(
            "Makes a creature `at` a target, or else where it stands, in the nearest space that fits. Fails \
             while `limit` of its own are alive, or while the room holds 2,000 summoned creatures. It \
             is thrown at `forward` tiles a second the way that it is `facing`, and at `up`. One that is \
             `bound` dies or vanishes when its summoner does.",
        )
        .runs(Instant(summon)),
    leaf("become", &[KIND])
        .with(&[ArgDef::new("keep_health", ArgType::Flag)])
        .anywhere()
        .help(
            "Turns into another personality, with that one's full health unless it is to `keep_health`. In \
             `dying`, it lives again. It keeps its id, place, facing, memory and blackboard. No cleanup \
             runs.",
        )
        .runs(Instant(|me, args| {
            let kind = kind(me, &args[0])?;
            let keeps_health = me.value(&args[1]) == Value::Flag(true);
            end_with(me, Effect::Become { kind, keeps_health })
        })),
    leaf("die", &[])
        .anywhere()
        .help("Dies, with its `dying` reaction and a corpse.")
        .runs(Instant(|me, _| end_with(me, Effect::Die))),
    leaf("vanish", &[]).anywhere().help("Is gone at once, with neither.").runs(Instant(|me, _| {
        let id = me.actor.who.id().ok_or(LeafError::NoTarget)?;
        end_with(me, Effect::Remove(id))
    })),
];

fn kind(me: &ThinkContext, arg: &Arg) -> LeafResult<KindId> {
    let name = me.text(arg);
    me.scene.personalities.find(&name).ok_or_else(|| LeafError::script(me.scene.personalities.unknown(&name)))
}

fn end_with(me: &mut ThinkContext, effect: Effect) -> LeafResult<bool> {
    me.orders.is_ending = true;
    succeed_with(me, effect)
}

fn summon(me: &mut ThinkContext, args: &[Arg]) -> LeafResult<bool> {
    let [name, at, facing, params, limit, forward, up, bound] = unpack(args);
    let at = if me.value(at) == Value::Nothing && matches!(at, Arg::Value(_) | Arg::Param(_)) {
        me.here(me.actor.body.feet)
    } else {
        me.locate(at)?.point
    };
    let (scene, creatures, kind) = (me.scene.clone(), me.creatures.clone(), kind(me, name)?);

    let is_alive =
        |&id: &CreatureId| creatures.actor(id, &scene.personalities).is_some_and(|(_, it)| it.health > 0);
    me.knowledge.summoned.retain(is_alive);
    let own_effects = me.effects.iter().rev().take_while(|(by, _)| *by == me.actor.who);
    let own =
        me.knowledge.summoned.len() + own_effects.filter(|(_, it)| matches!(it, Effect::Summon(_))).count();
    if own as f32 >= me.number(limit) {
        return Ok(false);
    }
    let mut queued =
        me.effects.iter().filter(|(_, it)| matches!(it, Effect::Summon(it) if it.at.room == at.room));
    if creatures.summons_left(at.room).checked_sub(1).is_none_or(|spare| queued.nth(spare).is_some()) {
        me.warning = Some("this room is at its limit of 2,000 summoned creatures, so `summon` fails");
        return Ok(false);
    }

    let (personality, params) =
        (scene.personalities.get(kind), me.value(params).overrides().unwrap_or_default());
    if !params.is_empty()
        && let Some(cause) = personality.check_overrides(&params, &scene.personalities.targets).pop()
    {
        return Err(LeafError::script(cause));
    }
    let (gait, terrain) = (
        &personality.gait,
        if at.room == scene.room { &scene.terrain } else { scene.places.terrain(at.room) },
    );
    let spot = if gait.phases { Some(at.at) } else { free_spot(terrain, at.at, gait.size(gait.crawls)) };
    let Some(feet) = spot else { return Ok(false) };
    let (at, facing) = (WorldPoint { at: feet, ..at }, me.direction(facing));
    let velocity = vec2(facing.sign() * me.number(forward), -me.number(up));
    let is_bound = me.value(bound) == Value::Flag(true);
    succeed_with(me, Effect::Summon(Summon { kind, at, facing, params: params.into(), velocity, is_bound }))
}
