//! One tick, from top to bottom.

use super::creatures::{lifecycle, off_screen, on_screen, prefetch, spacing};
use super::minds::{self, scene, small_brain};
use super::player::{movement, status};
use super::rooms::{mechanisms, signals};
use super::rules::{contact, embers, health, holds, projectiles};
use super::{TickObserver, TickPhase, World, effects, weather};
use crate::creature::{CreatureId, Subject, WorldPoint};
use crate::level::RoomId;
use crate::physics::{Input, Key, PlayerMoveEvents};

impl World {
    pub fn tick(&mut self, input: Input) {
        tick(self, input, &mut ());
    }
}

pub(super) fn tick(world: &mut World, input: Input, observer: &mut impl TickObserver) {
    world.ctx.now += 1;
    let input = if world.player.health == 0 || world.player.stunned_ticks > 0 { Input::NONE } else { input };
    mechanisms::move_lifts(&world.ctx, &mut world.rooms);

    think(world);
    observer.lap(TickPhase::Think);

    for shown in &world.rooms.on_screen {
        spacing::update(
            &world.ctx.content.personalities,
            &mut world.creatures,
            shown.room,
            &mut world.nearby,
        );
    }
    on_screen::move_bodies(&mut world.ctx, &mut world.rooms, &mut world.creatures);
    observer.lap(TickPhase::Move);

    let moves = move_player(world, input);
    holds::update(&mut world.ctx, &mut world.player, &world.rooms, &mut world.creatures);
    mechanisms::move_blocks(&mut world.ctx, &mut world.player, &mut world.rooms, &mut world.creatures);
    observer.lap(TickPhase::Player);

    apply_rules(world, input, moves);
    change_rooms(world);
    observer.lap(TickPhase::Rules);

    off_screen::finish_legs(&mut world.ctx, &mut world.rooms, &mut world.creatures);
    run_small_brains(world);
    weather::update(&mut world.ctx, &mut world.weather, &mut world.player);
    lifecycle::end_bound_parts(&mut world.ctx, &mut world.rooms, &mut world.creatures);
    lifecycle::refill_dens(&mut world.ctx, &mut world.rooms, &mut world.creatures);
    observer.lap(TickPhase::Offscreen);
}

/// Everyone on screen senses and thinks. Effects wait until the whole room has thought.
fn think(world: &mut World) {
    // An effect may bring a room on screen, which then thinks from the next tick.
    for index in 0..world.rooms.on_screen.len() {
        let scene = scene::of_room(world, world.rooms.on_screen[index].room);
        let room = &mut world.rooms.on_screen[index];
        minds::think_in_room(&mut world.ctx, &mut world.thinking, &mut world.creatures, room, scene);
        effects::apply_queued(world);
    }
}

fn move_player(world: &mut World, input: Input) -> PlayerMoveEvents {
    let is_held = world.creatures.ties.holder_of(Subject::Player).is_some();
    let (moves, left) =
        movement::step(&mut world.ctx, &mut world.player, &world.rooms, &mut world.weather, input, is_held);
    effects::apply_queued(world);
    let World { ctx, player, rooms, creatures, .. } = world;
    if let Some(left) = left {
        on_screen::show_around(ctx, rooms, creatures, player.point());
        minds::see_player_leave(ctx, player, creatures, left);
    }
    if let Some(left) = movement::cross_seam(ctx, player, rooms) {
        on_screen::show_around(ctx, rooms, creatures, player.point());
        minds::see_player_leave(ctx, player, creatures, left);
    }
    moves
}

fn apply_rules(world: &mut World, input: Input, moves: PlayerMoveEvents) {
    let World { ctx, player, rooms, creatures, projectiles, nearby, .. } = world;
    status::update(ctx, player, rooms, projectiles, input, moves);
    // The player may have respawned in another room, or come near a seam.
    on_screen::show_around(ctx, rooms, creatures, player.point());
    projectiles::update(ctx, player, rooms, creatures, projectiles);
    contact::update(ctx, player, rooms, creatures, nearby);
    if moves.pressed.is_held(Key::Use) {
        contact::use_nearest(ctx, player, rooms, creatures);
    }
    embers::gather(ctx, player, rooms);
    health::update(ctx, rooms, creatures);
    signals::update_triggers(ctx, player, rooms, creatures);
    effects::apply_queued(world);
}

/// Creatures go through exits and over seams, and rooms that the player has left go off screen.
fn change_rooms(world: &mut World) {
    for index in 0..world.rooms.on_screen.len() {
        while let Some((id, exit)) = world.rooms.on_screen[index].leaving.pop() {
            let arrival = world.creature(id).and_then(|creature| creature.arrival(world.content(), exit));
            if let Some(to) = arrival {
                send_to_room(world, id, to);
            }
        }
    }
    for index in 0..world.rooms.on_screen.len() {
        let room = world.rooms.on_screen[index].room;
        for (id, to) in on_screen::over_the_edge(world.content(), &world.creatures, room) {
            let World { ctx, player, rooms, creatures, .. } = world;
            if !on_screen::carry_over_seam(ctx, rooms, creatures, player.point(), id, to) {
                send_to_room(world, id, to);
            }
        }
    }
    while let Some(room) = on_screen::room_to_hide(&world.ctx, &mut world.rooms, world.player.point()) {
        hide_room(world, room);
    }
}

/// Takes a creature that is on screen into another room.
pub(super) fn send_to_room(world: &mut World, id: CreatureId, to: WorldPoint) {
    let Some(from) = world.creature(id).map(|creature| creature.room) else { return };
    if world.rooms.on_screen(to.room).is_none() {
        halt_minds(world, from, &[id]);
    }
    let World { ctx, rooms, creatures, .. } = world;
    if let Some(index) = creatures.index_of(id) {
        creatures[index].leave_screen();
        off_screen::enter_room(ctx, creatures, index, to);
        off_screen::resume(ctx, rooms, creatures, index);
    }
}

pub(super) fn hide_room(world: &mut World, room: RoomId) {
    halt_minds(world, room, &world.creatures.ids_in(room));
    on_screen::hide_room(&world.ctx, &mut world.rooms, &mut world.creatures, room);
}

/// For creatures that are about to leave the screen. Their cleanups run while they still have bodies.
fn halt_minds(world: &mut World, room: RoomId, ids: &[CreatureId]) {
    let scene = scene::of_room(world, room);
    minds::run_cleanups(
        &mut world.ctx,
        &mut world.thinking,
        &mut world.creatures,
        ids,
        scene,
        |mind, input| mind.halt(input),
    );
    effects::apply_queued(world);
    for &id in ids {
        let Some(creature) = world.creatures.by_id_mut(id) else { continue };
        (creature.pose, creature.gaze) = (None, None);
        if creature.vitals.health == 0 {
            world.creatures.remove(id);
        }
    }
}

/// The next few creatures take their turn, so that each has one in every `world.ponder` seconds.
fn run_small_brains(world: &mut World) {
    let mut scene = scene::of_empty_room(world, world.player.room);
    world.thinking.budget.reset(world.ctx.content.tuning.script.budget);
    let mut take_turn = |world: &mut World, index: usize| {
        let World { ctx, thinking, rooms, creatures, weather, .. } = world;
        small_brain::take_turn(ctx, thinking, rooms, creatures, weather, &mut scene, index);
        effects::apply_queued(world);
    };
    if world.ctx.now == 1 {
        // Those on screen would be seen to wait.
        let on_screen = world.creatures.iter().filter(|creature| creature.on_screen().is_some());
        for id in on_screen.map(|creature| creature.id).collect::<Vec<_>>() {
            if let Some(index) = world.creatures.index_of(id) {
                take_turn(world, index);
            }
        }
    } else {
        while let Some(index) = world.creatures.next_turn(&world.ctx) {
            prefetch::small_brains(&world.creatures[index..]);
            take_turn(world, index);
        }
    }
    *world.thinking.scene = Some(scene);
}
