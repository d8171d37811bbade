//! Targets that come from the senses and from memory.

use super::*;
use crate::geometry::{Aabb, Vec2, point_to_grain};
use crate::physics::floor_between;

/// The width of the box that `floor_below` drops.
const FLOOR_PROBE: f32 = 0.25;

pub const LEAVES: &[LeafDef] = &[
    leaf("last_seen", &[TARGET])
        .help(
            "Where the target was when it was last in plain sight, until `senses.memory` seconds have \
             passed.",
        )
        .runs(Target(|me, args| Ok(me.last_seen(&args[0])?.0))),
    leaf("prey", &[])
        .help("The prey that it is sure of and sensed last, where it last saw, heard or was told of it.")
        .runs(Target(|me, _| {
            me.knowledge.uses_senses = true;
            foremost(me, &me.personality.relations.prey)
        })),
    leaf("threat", &[]).help("The same, for a threat.").runs(Target(|me, _| {
        me.knowledge.uses_senses = true;
        foremost(me, &me.personality.relations.threats)
    })),
    leaf("packmate", &[])
        .help(
            "The nearest of its pack that is in range and in line of sight, in any direction. A small brain \
             sees none.",
        )
        .runs(Target(|me, _| {
            let in_view = |found: &TargetPosition| me.can_see(found, me.personality.senses.range, 360.0);
            me.nearest_of(&me.personality.relations.pack.kinds, in_view).ok_or(LeafError::NoTarget)
        })),
    leaf("hunch", &[])
        .help("A place worth a look: a glimpse, a noise, where a blow came from, or where it lost its prey.")
        .runs(Target(|me, _| remembered(me, me.knowledge.memory.hunch))),
    leaf("noise", &[])
        .help("Where the last noise that it heard was made.")
        .runs(Target(|me, _| remembered(me, me.knowledge.memory.noise))),
    leaf("itself", &[])
        .help("This creature. Through `me` it is a body, as in `me.bodies`.")
        .runs(Target(|me, _| me.position_of(me.actor.who)))
        .giving_body(),
    leaf("other", &[])
        .help("In a reaction, whoever set it off. Through `me` it is a body.")
        .runs(Target(|me, _| me.position_of(me.knowledge.other.ok_or(LeafError::NoTarget)?)))
        .giving_body(),
    leaf("summoner", &[])
        .help("Whoever summoned it, while that one lives. Through `me` it is a body.")
        .runs(Target(|me, _| {
            let (room, actor) =
                me.find(Subject::Creature(me.knowledge.summoner.ok_or(LeafError::NoTarget)?))?;
            if actor.health > 0 { Ok(TargetPosition::of(&actor, room)) } else { Err(LeafError::NoTarget) }
        }))
        .giving_body(),
    leaf(
        "offset",
        &[
            TARGET,
            ArgDef::new("right", ArgType::Number(-1e4, 1e4)),
            ArgDef::new("down", ArgType::Number(-1e4, 1e4)),
        ],
    )
    .help("The point that many tiles from the target's feet, which moves with it.")
    .runs(Target(|me, args| {
        let (found, shift) = (me.locate(&args[0])?, Vec2::new(me.number(&args[1]), me.number(&args[2])));
        let point = WorldPoint { at: found.point.at + shift, ..found.point };
        Ok(TargetPosition { velocity: found.velocity, ..TargetPosition::place(point) })
    })),
    leaf("ahead", &[ArgDef::new("tiles", ArgType::Number(-1e4, 1e4))])
        .help("Where it would stand that far in front. A shot at it flies level.")
        .runs(Target(|me, args| {
            let (body, across) = (me.actor.body, me.facing().sign() * me.number(&args[0]));
            // Attacks aim at a target's middle, and shots leave from the eye.
            let height = 2.0 * (body.feet.y - body.eye().y);
            Ok(TargetPosition { height, ..TargetPosition::place(me.here(body.feet + Vec2::X * across)) })
        })),
    leaf(
        "between",
        &[
            ArgDef::new("from", ArgType::Target),
            ArgDef::new("to", ArgType::Target),
            ArgDef::new("share", ArgType::Number(-1e3, 1e3)),
        ],
    )
    .help(
        "The point that share of the way from one target to another in this room. A share above 1 is beyond \
         it.",
    )
    .runs(Target(|me, args| {
        let (from, to) = (me.locate_here(&args[0])?.point.at, me.locate_here(&args[1])?.point.at);
        Ok(TargetPosition::place(me.here(from.lerp(to, me.number(&args[2])))))
    })),
    leaf("floor_below", &[TARGET])
        .help("The first floor or platform under the target's feet, or at them, in this room.")
        .runs(Target(|me, args| {
            let (at, terrain) = (me.locate_here(&args[0])?.point.at, &me.scene.terrain);
            let size = Vec2::new(terrain.width() as f32, terrain.height() as f32);
            if !(0.0..=size.x).contains(&at.x) || at.y > size.y {
                return Err(LeafError::NoTarget);
            }
            let probe = Aabb::standing(point_to_grain(at.max(Vec2::ZERO)), Vec2::splat(FLOOR_PROBE));
            let y = floor_between(terrain, probe, size.y, f32::NEG_INFINITY).ok_or(LeafError::NoTarget)?;
            Ok(TargetPosition::place(me.here(at.with_y(y))))
        })),
    leaf("entrance", &[])
        .help("Where the player came into the room that they are in, or where the game began.")
        .runs(Target(|me, _| {
            let SensedPlayer { room, entrance: at, .. } = me.scene.player;
            Ok(TargetPosition::place(WorldPoint { room, at }))
        })),
    leaf("home", &[])
        .help("Where its room placed it.")
        .runs(Target(|me, _| Ok(TargetPosition::place(me.knowledge.home)))),
    leaf("den", &[])
        .help("The nearest den of its kind in this room, or else its home.")
        .runs(Target(|me, _| Ok(TargetPosition::place(den(me))))),
    leaf("ember", &[])
        .help(
            "The nearest loose ember in range and in line of sight, in any direction, but for those in its \
             den. A small brain sees none.",
        )
        .runs(Target(|me, _| {
            let (den, range) = (den(me), me.personality.senses.range);
            let hoarded =
                |at: Vec2| den.room == me.scene.room && den.at.distance(at) <= MarkerAndDenIndex::DEN_RADIUS;
            let embers = me.scene.embers.iter().filter(|&&at| !hoarded(at));
            let fixes =
                embers.map(|&at| TargetPosition { height: 1.0, ..TargetPosition::place(me.here(at)) });
            let visible = fixes.filter(|found| me.can_see(found, range, 360.0));
            visible
                .min_by(|a, b| me.distance(a.point).total_cmp(&me.distance(b.point)))
                .ok_or(LeafError::NoTarget)
        })),
    leaf("recalled", &[KEY]).help("The `[x, y]` or the body that its blackboard holds under this key.").runs(
        Target(|me, args| {
            let value = me.knowledge.blackboard.get(&me.text(&args[0]));
            if let Some(Value::Body(body)) = value {
                return me.position_of(body.who);
            }
            let at = value.and_then(Value::point);
            let sane = at.filter(|at| at.abs().cmplt(Vec2::splat(1e6)).all());
            sane.map(|at| TargetPosition::place(me.here(at))).ok_or(LeafError::NoTarget)
        }),
    ),
];

fn remembered(me: &mut ThinkContext, entry: Option<(WorldPoint, u32)>) -> LeafResult<TargetPosition> {
    me.knowledge.uses_senses = true;
    entry.map(|(point, _)| TargetPosition::place(point)).ok_or(LeafError::NoTarget)
}

fn foremost(me: &ThinkContext, kinds: &KindSet) -> LeafResult<TargetPosition> {
    let entry = me.knowledge.memory.most_recent_sure(kinds, me.actor.body.feet).ok_or(LeafError::NoTarget)?;
    let found = entry.position.who.and_then(|who| me.scene.find(who, entry.position.kind));
    let in_view = found.filter(|found| entry.sensed == me.scene.now && found.point == entry.position.point);
    Ok(in_view.unwrap_or(TargetPosition::remembered(entry.position)))
}

fn den(me: &ThinkContext) -> WorldPoint {
    let dens = me
        .scene
        .places
        .dens_of(me.personality.id, me.scene.room, &me.scene.personalities)
        .map(|at| me.here(at));
    dens.min_by(|a, b| me.distance(*a).total_cmp(&me.distance(*b))).unwrap_or(me.knowledge.home)
}
