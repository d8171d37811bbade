//! Leaves that move a body with no route, and the tests that go with them.

use super::influence::living;
use super::*;
use crate::geometry::{Aabb, DT, GRAIN, Vec2, point_to_grain, vec2};
use crate::locomotion::{EdgeRule, MoveOrder, SurfaceGrip, arrival_velocity};
use crate::physics::{Body, CRAWL_HEIGHT, FLOOR, PhysicsScene, fits, has_floor};

/// A ledge or a wall is ahead within this many tiles, or within two ticks' walk if that is farther.
const LOOK_AHEAD: f32 = 0.25;
/// A charge slides on if no more than this share of its speed is into terrain.
const GLANCING: f32 = 0.14;

const SPEED: ArgDef = ArgDef::new("speed", ArgType::Number(0.01, MAX_SPEED as f64));

pub const LEAVES: &[LeafDef] = &[
    leaf("walk", &[ArgDef::new("direction", ArgType::Direction)])
        .with(&[
            PACE,
            ArgDef::new("ledges", ArgType::OneOf(&["turn", "stop", "fall", "follow"])).or_text("turn"),
            ArgDef::new("walls", ArgType::OneOf(&["turn", "stop", "follow"])).or_text("turn"),
        ])
        .help(
            "Sets off `\"left\"`, `\"right\"`, `\"ahead\"` or `\"back\"`, and keeps going the way that it \
             faces. At `ledges` and spikes it may `\"turn\"`, `\"fall\"` or `\"stop\"`, where it succeeds; \
             at `walls`, turn or stop. A body that clings may `\"follow\"` either round the corner.",
        )
        .runs(Task(walk)),
    leaf("steer", &[VX, VY])
        .help(
            "Holds that velocity, whatever `body.speed` is. A body that does not fly keeps its own vertical \
             speed. Succeeds when terrain stops it. Call `me.steer` on each tick for a curve.",
        )
        .runs(Task(|me, args, state| {
            let velocity = vec2(me.number(&args[0]), me.number(&args[1]));
            me.orders.face.get_or_insert(me.actor.facing.toward(velocity.x));
            me.orders.movement = Some(MoveOrder::Steer(velocity));
            // It steers on its last tick too, so one that is started again slides on at full speed.
            Ok(if state.age > 0 && me.report.blocked { Status::Success } else { Status::Running })
        })),
    leaf(
        "hop",
        &[
            ArgDef::new("across", ArgType::Number(-64.0, 64.0)),
            ArgDef::new("up", ArgType::Number(0.05, 64.0)),
        ],
    )
    .help(
        "Rises `up` tiles and, on level ground, lands `across` ahead. In the air it first falls. Succeeds \
         on landing.",
    )
    .runs(Task(|me, args, state| {
        let has_left = state.count == 1;
        if me.report.has_footing && has_left {
            return Ok(Status::Success);
        } else if me.report.has_footing {
            me.orders.movement =
                Some(MoveOrder::Hop { across: me.number(&args[0]), up: me.number(&args[1]) });
            state.count = 1;
        } else if !has_left {
            me.orders.movement.get_or_insert(MoveOrder::Stop);
        }
        Ok(Status::Running)
    })),
    leaf("glide", &[TARGET, SPEED])
        .help(
            "Goes straight to the target at that speed, with no gravity, and succeeds there. Fails if \
             terrain stops it.",
        )
        .runs(Task(|me, args, state| {
            let offset = offset_to(me, &args[0])?.0;
            if offset.length() <= GRAIN {
                me.orders.movement = Some(MoveOrder::Glide(Vec2::ZERO));
                return Ok(Status::Success);
            }
            me.orders.face.get_or_insert(me.actor.facing.toward(offset.x));
            let speed = me.number(&args[1]) * me.report.slow.pace();
            me.orders.movement =
                Some(MoveOrder::Glide(arrival_velocity(offset, speed, me.personality.traits.acceleration)));
            Ok(if state.age > 0 && me.report.blocked { Status::Failure } else { Status::Running })
        })),
    leaf("charge", &[TARGET, SPEED])
        .help("Aims once at the target, and goes on in that line, with no gravity, until terrain stops it.")
        .runs(Task(charge)),
    leaf("attach", &[TARGET])
        .help(
            "Keeps its feet at the target, as far as terrain allows, for as long as there is one: to latch \
             on, be carried or follow as a part. Give it an `offset`.",
        )
        .runs(Task(|me, args, _| {
            let (offset, velocity) = offset_to(me, &args[0])?;
            let closing = arrival_velocity(offset, f32::INFINITY, me.personality.traits.acceleration);
            me.orders.movement = Some(MoveOrder::Glide((closing + velocity).clamp_length_max(MAX_SPEED)));
            Ok(Status::Running)
        })),
    leaf("teleport", &[TARGET])
        .help(
            "Puts its feet at the target, in any room, with whatever it holds. Fails if its body does not \
             fit there.",
        )
        .runs(Instant(|me, args| teleport(me, me.actor.who, &args[0]))),
    leaf("send_to", &[TARGET, ArgDef::new("place", ArgType::Target)])
        .help(
            "Teleports any living body, the player's too. Fails if it does not fit there, or is a player in \
             a shelter or a pipe.",
        )
        .runs(Instant(|me, args| {
            let who = living(me, &args[0])?;
            if who == Subject::Player && me.scene.player.concealed {
                return Ok(false);
            }
            teleport(me, who, &args[1])
        })),
    leaf("wall_ahead", &[])
        .help("A wall is just in front of it.")
        .runs(Test(|me, _| Ok(!me.personality.gait.phases && me.is_ahead(SurfaceGrip::wall_ahead)))),
    leaf("ledge_ahead", &[])
        .help("Its floor ends, or turns to spikes, just in front of it.")
        .runs(Test(|me, _| Ok(me.is_ahead(SurfaceGrip::ledge_ahead)))),
    leaf("solid", &[TARGET])
        .help("The target is inside a wall, a slope or a shut gate, or outside the room.")
        .runs(Test(|me, args| {
            let at = point_to_grain(me.locate_here(&args[0])?.point.at);
            Ok(!fits(&me.scene.terrain, Aabb { min: at - vec2(0.0, GRAIN), max: at + vec2(GRAIN, 0.0) }))
        })),
    leaf("behind", &[TARGET])
        .help("The target is behind this creature, at any height or distance, seen or not.")
        .runs(Test(|me, args| {
            let across = offset_to(me, &args[0])?.0.x;
            Ok(across * me.facing().sign() < 0.0)
        })),
    leaf("faced_by", &[TARGET])
        .help("The target is a body that faces toward it, whether or not it could see it.")
        .runs(Test(|me, args| {
            let (room, other) = me.locate_body(&args[0])?;
            let at = me.scene.local(WorldPoint { room, at: other.body.feet }).ok_or(LeafError::NoTarget)?;
            Ok(other.facing.toward(me.actor.body.feet.x - at.x) == other.facing)
        })),
];

impl ThinkContext {
    fn is_ahead(&self, probe: fn(SurfaceGrip, &Body, PhysicsScene, f32) -> bool) -> bool {
        let Some(graph) = &self.nav.0 else { return false };
        let (mut body, scene) = (self.actor.body, PhysicsScene { lifts: &self.scene.lifts, ..graph.scene() });
        // It has not yet met the floor on the tick that it is placed.
        body.grounded |= body.velocity == Vec2::ZERO && has_floor(scene.terrain, body.bounds());
        let normal = self.report.surface.unwrap_or(FLOOR);
        let speed = body.velocity.perp_dot(normal).abs();
        probe(SurfaceGrip::new(normal, self.facing()), &body, scene, LOOK_AHEAD.max(2.0 * DT * speed))
    }
}

fn walk(me: &mut ThinkContext, args: &[Arg], state: &mut LeafState) -> LeafResult {
    let [direction, pace, ledges, walls] = unpack(args);
    // A closure that gives a number of the other sign means to turn.
    let sign = me.number(direction).signum();
    if state.age == 0 || sign != state.score {
        (me.orders.face, state.score) = (Some(me.direction(direction)), sign);
    } else if me.report.blocked {
        me.stop();
        return Ok(Status::Success);
    }
    let rule = |arg: &Arg| match arg
        .value(&me.knowledge.params)
        .as_deref()
        .and_then(Value::text)
        .map(|text| &**text)
    {
        Some("stop") => EdgeRule::Stop,
        Some("fall") => EdgeRule::Fall,
        Some("follow") => EdgeRule::Follow,
        _ => EdgeRule::Turn,
    };
    me.orders.movement =
        Some(MoveOrder::Walk { pace: me.number(pace), ledges: rule(ledges), walls: rule(walls) });
    Ok(Status::Running)
}

fn charge(me: &mut ThinkContext, args: &[Arg], state: &mut LeafState) -> LeafResult {
    if state.age == 0 {
        let offset = offset_to(me, &args[0])?.0;
        // The leaf's state holds the direction, as a point.
        let direction = offset.try_normalize().unwrap_or(Vec2::X * me.facing().sign());
        state.aim = Some(TargetPosition::place(me.here(direction)));
        me.orders.face = Some(me.facing().toward(offset.x));
    }
    let speed = me.number(&args[1]) * me.report.slow.pace();
    // The leaf's score is the speed that it last asked for.
    let asked = std::mem::replace(&mut state.score, speed);
    let velocity = state.aim.ok_or(LeafError::NoTarget)?.point.at * speed;
    let own = me.actor.body.velocity;
    let is_deflected = if me.personality.traits.acceleration > 0.0 {
        // It may not be up to speed yet, but only terrain or turning back takes all of its speed along an axis.
        let is_turning = (own * velocity).min_element() < 0.0;
        let was_turning = std::mem::replace(&mut state.count, is_turning.into()) == 1;
        !was_turning && (own.cmpeq(Vec2::ZERO) & velocity.abs().cmpgt(Vec2::splat(speed * GLANCING))).any()
    } else {
        own.length() < asked * 0.99
    };
    if state.age > 0 && (me.report.blocked || is_deflected) {
        // Its last order stands for a tick, so one that is started again slides on at full speed.
        return Ok(Status::Success);
    }
    me.orders.movement = Some(MoveOrder::Glide(velocity));
    Ok(Status::Running)
}

/// From its feet to the target, with the target's velocity.
fn offset_to(me: &mut ThinkContext, target: &Arg) -> LeafResult<(Vec2, Vec2)> {
    let found = me.locate(target)?;
    let at = me.scene.local(found.point).ok_or(LeafError::NoTarget)?;
    Ok((point_to_grain(at) - me.actor.body.feet, found.velocity.unwrap_or_default()))
}

fn teleport(me: &mut ThinkContext, who: Subject, place: &Arg) -> LeafResult<bool> {
    let (WorldPoint { room, at }, (_, actor)) = (me.locate(place)?.point, me.find(who)?);
    let (at, is_here) = (point_to_grain(at), room == me.scene.room);
    let terrain = if is_here { &me.scene.terrain } else { me.scene.places.terrain(room) };
    let (size, phases) = match actor.kind.map(|kind| &me.scene.personalities.get(kind).gait) {
        Some(gait) => (gait.size(gait.crawls), gait.phases),
        None => (vec2(actor.body.size.x, actor.body.size.y.min(CRAWL_HEIGHT)), false),
    };
    if !phases && !fits(terrain, Aabb::standing(at, size)) {
        return Ok(false);
    }
    if is_here && who == me.actor.who {
        // For the leaves that follow on this tick.
        me.actor.body.feet = at;
        me.report.ended = None;
    }
    succeed_with(me, Effect::Teleport { who, to: WorldPoint { room, at } })
}
