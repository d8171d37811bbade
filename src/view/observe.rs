//! Reads a [`Scene`] off the world.

use std::rc::Rc;

use super::scene::{Actor, Cue, CueKind, Figure, Hero, Mover, Scene};
use crate::geometry::Vec2;
use crate::level::Room;
use crate::locomotion::Anim;
use crate::physics::{Body, floor_between};
use crate::world::{Block, Creature, Event, Maker, World};

/// `shown` is the room of the scene before, which is shared if it has not changed.
pub fn observe(world: &World, events: &[Event], shown: Option<&Rc<Room>>) -> Scene {
    let (content, here) = (world.content(), world.player().room);
    let room = content.room(here);
    let shown = shown.filter(|shown| shown.name == room.name && shown.edition == room.edition);
    let blocks = || room.crumbles.iter().zip(world.blocks(here));
    let falling = |(_, block): (_, &Block)| match block {
        Block::Falling(body) => Some(Mover::of(body)),
        _ => None,
    };
    let missiles = |stones: bool| {
        let flying = world
            .missiles()
            .iter()
            .filter(|missile| missile.room == here && missile.thrower.is_none() == stones);
        flying.map(|missile| Mover::of(&missile.body)).collect()
    };
    let switches = room.gates.iter().chain(&room.levers).map(|named| &named.name);
    Scene {
        tick: world.now(),
        is_still: false,
        tuning: content.tuning.clone(),
        room: shown.cloned().unwrap_or_else(|| Rc::new(room.clone())),
        terrain: world.terrain(here).clone(),
        player: hero(world),
        figures: world.creatures_here().filter_map(|creature| figure(world, creature)).collect(),
        embers: world.embers(here).map(|feet| feet - Vec2::Y * 0.5).collect(),
        stones: missiles(true),
        shots: missiles(false),
        falling_blocks: blocks().filter_map(falling).collect(),
        trembling: blocks()
            .filter(|(_, block)| matches!(block, Block::Shaking { .. }))
            .map(|(&cell, _)| cell)
            .collect(),
        open_gates: switches.filter(|name| world.is_gate_open(name)).cloned().collect(),
        weather: world.weather(),
        beacon_lit: world.is_beacon_lit(),
        cues: events.iter().filter_map(|event| cue(world, event)).collect(),
    }
}

/// A body learns that it is on the ground in its first tick, and the title is drawn before that.
fn settled(world: &World, body: Body) -> Body {
    let has_floor = || {
        floor_between(world.terrain(world.player().room), body.bounds(), body.feet.y, f32::NEG_INFINITY)
            .is_some()
    };
    Body { grounded: body.grounded || (body.velocity == Vec2::ZERO && has_floor()), ..body }
}

fn hero(world: &World) -> Hero {
    let (player, content) = (world.player(), world.content());
    let anim = match player.pipe {
        Some(_) => Anim::Pipe,
        None if world.hero().health == 0 => Anim::Tumble,
        None if player.controls.climbing => Anim::Climb,
        None => Anim::Idle,
    };
    Hero {
        actor: Actor {
            body: settled(world, player.body),
            stature: content.athletics.size().y,
            facing: player.controls.facing,
            anim,
        },
        lamp_radius: world.lamp_radius(),
        health: world.hero().health,
        max_health: content.tuning.combat.player_health,
        shielded: world.hero().grace > 0,
        embers: world.hero().embers,
        embers_needed: content.rooms().filter_map(|(_, room)| Some(room.beacon?.embers)).min(),
        covered: content.has_shelters.then(|| world.player_is_covered()),
    }
}

fn figure(world: &World, creature: &Creature) -> Option<Figure> {
    let (figure, personality) = (creature.figure()?, world.content().cast.get(creature.kind));
    let stature = personality.gait.size(false).y;
    Some(Figure {
        id: creature.id,
        actor: Actor {
            body: settled(world, figure.body),
            stature,
            facing: figure.legs.facing,
            anim: figure.legs.anim(),
        },
        look: personality.look.clone(),
        pose: creature.pose().map(|pose| pose.name().into()),
        alert: creature.alert(),
        gaze: creature.gaze(),
        carries_ember: creature.carries_ember(),
    })
}

fn cue(world: &World, event: &Event) -> Option<Cue> {
    let here = &world.content().room(world.player().room).name;
    let place_of = |id: u32| Some(world.creature(id)?.figure()?.body.eye());
    let (room, at, owner, kind) = match *event {
        Event::Say { id, ref text } => (here, place_of(id)?, Some(id), CueKind::Speech(text.clone())),
        Event::Call { id, radius } => (here, place_of(id)?, Some(id), CueKind::Noise { radius }),
        Event::Noise { ref room, at, radius, by } => {
            let owner = if let Maker::Creature(id) = by { Some(id) } else { None };
            (room, at, owner, CueKind::Noise { radius })
        }
        Event::Hit { id, ref room, at, .. } => (room, at, id, CueKind::Hit),
        Event::EmberTaken { id, ref room, at } => (room, at, id, CueKind::EmberTaken),
        Event::Sheltered { ref room, at } => (room, at, None, CueKind::Sheltered),
        Event::MissileLanded { ref room, at, stone: false } => (room, at, None, CueKind::Splash),
        Event::MissileLanded { ref room, at, stone: true }
        | Event::BlockFell { ref room, at }
        | Event::BlockLanded { ref room, at } => (room, at, None, CueKind::Rubble),
        _ => return None,
    };
    (room == here).then_some(Cue { at, owner, kind })
}
