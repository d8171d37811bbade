//! Reads a [`Scene`] off the world.

use std::rc::Rc;

use super::scene::{
    ActorView, CreatureView, MovingObject, PlayerView, ViewSnapshot, VisualEvent, VisualEventKind,
};
use crate::creature::Subject;
use crate::geometry::Vec2;
use crate::level::Room;
use crate::locomotion::AnimState;
use crate::physics::{Body, floor_between};
use crate::world::{Creature, CrumbleBlock, Event, World};

/// `shown` is the room of the scene before, which is shared if it has not changed.
pub fn observe(world: &World, events: &[Event], shown: Option<&Rc<Room>>) -> ViewSnapshot {
    let (content, here) = (world.content(), world.player().room);
    let room = content.room(here);
    let shown = shown.filter(|shown| shown.name == room.name && shown.content_hash == room.content_hash);
    let blocks = || room.crumbles.iter().zip(&world.rooms()[here].blocks);
    let falling = |(_, block): (_, &CrumbleBlock)| match block {
        CrumbleBlock::Falling(body) => Some(MovingObject::of(body)),
        _ => None,
    };
    let missiles = |stones: bool| {
        let flying = world
            .projectiles()
            .iter()
            .filter(|missile| missile.from.room == here && missile.shooter.is_none() == stones);
        flying.map(|missile| MovingObject::of(&missile.body)).collect()
    };
    let switches = room.gates.iter().chain(&room.levers).map(|named| &named.name);
    ViewSnapshot {
        tick: world.now(),
        is_still: false,
        tuning: content.tuning.clone(),
        room: shown.cloned().unwrap_or_else(|| Rc::new(room.clone())),
        terrain: world.terrain(here).clone(),
        player: hero(world),
        figures: world
            .creatures_in(world.player().room)
            .filter_map(|creature| figure(world, creature))
            .collect(),
        embers: world.embers(here).map(|feet| feet - Vec2::Y * 0.5).collect(),
        stones: missiles(true),
        shots: missiles(false),
        falling_blocks: blocks().filter_map(falling).collect(),
        trembling: blocks()
            .filter(|(_, block)| matches!(block, CrumbleBlock::Shaking { .. }))
            .map(|(&cell, _)| cell)
            .collect(),
        open_gates: switches.filter(|name| world.rooms().open_gates.contains(*name)).cloned().collect(),
        weather: world.weather(),
        beacon_lit: world.player().beacon_lit,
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

fn hero(world: &World) -> PlayerView {
    let (player, content) = (world.player(), world.content());
    let anim = match player.pipe {
        Some(_) => AnimState::Pipe,
        None if world.player().health == 0 => AnimState::Tumble,
        None if player.controls.climbing => AnimState::Climb,
        None => AnimState::Idle,
    };
    PlayerView {
        actor: ActorView {
            body: settled(world, player.body),
            stature: content.athletics.size().y,
            facing: player.controls.facing,
            anim,
        },
        lamp_radius: world.lamp_radius(),
        health: world.player().health,
        max_health: content.tuning.combat.player_health,
        shielded: world.player().grace > 0,
        embers: world.player().embers,
        embers_needed: content.rooms().filter_map(|(_, room)| Some(room.beacon?.embers)).min(),
        covered: content.has_shelters.then(|| world.player().is_covered(world.content())),
    }
}

fn figure(world: &World, creature: &Creature) -> Option<CreatureView> {
    let (figure, personality) = (creature.on_screen()?, world.content().personalities.get(creature.kind));
    let stature = personality.gait.size(false).y;
    Some(CreatureView {
        id: creature.id,
        actor: ActorView {
            body: settled(world, figure.body),
            stature,
            facing: figure.locomotion.facing,
            anim: figure.locomotion.anim(),
        },
        look: personality.look.clone(),
        pose: creature.pose.as_ref().map(|pose| pose.name().into()),
        alert: creature.alert,
        gaze: creature.gaze,
        carries_ember: creature.ember.is_some(),
    })
}

fn cue(world: &World, event: &Event) -> Option<VisualEvent> {
    let here = &world.content().room(world.player().room).name;
    let place_of = |id: u32| Some(world.creature(id)?.on_screen()?.body.eye());
    let (room, at, owner, kind) = match *event {
        Event::Say { id, ref text } => (here, place_of(id)?, Some(id), VisualEventKind::Speech(text.clone())),
        Event::Call { id, radius } => (here, place_of(id)?, Some(id), VisualEventKind::Noise { radius }),
        Event::Noise { ref room, at, radius, by } => {
            let owner = by.and_then(Subject::id);
            (room, at, owner, VisualEventKind::Noise { radius })
        }
        Event::Hit { id, ref room, at, .. } => (room, at, id.id(), VisualEventKind::Hit),
        Event::EmberTaken { id, ref room, at } => (room, at, id.id(), VisualEventKind::EmberTaken),
        Event::Sheltered { ref room, at } => (room, at, None, VisualEventKind::Sheltered),
        Event::MissileLanded { ref room, at, stone: false } => (room, at, None, VisualEventKind::Splash),
        Event::MissileLanded { ref room, at, stone: true }
        | Event::BlockFell { ref room, at }
        | Event::BlockLanded { ref room, at } => (room, at, None, VisualEventKind::Rubble),
        _ => return None,
    };
    (room == here).then_some(VisualEvent { at, owner, kind })
}
