//! Moving a running world onto new content. [`RoomEdits`] says which rooms and glyphs are which.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::rc::Rc;

use super::creatures::{Creatures, lifecycle, off_screen, on_screen};
use super::minds::{self, SharedThinkState, scene};
use super::progress::{self, RoomEdits};
use super::rooms::{RoomState, Rooms, mechanisms};
use super::rules::embers::{self, EmberId, LooseEmber};
use super::{Player, Projectile, ScreenPresence, World, effects, tick};
use crate::content::Content;
use crate::creature::{CreatureId, ReloadIdMap, WorldPoint};

use crate::level::{Room, RoomId};
use crate::locomotion::Journey;
use crate::physics::Body;

/// Plans and journeys go on undisturbed, unless the constants that they rest on have changed.
pub(super) fn retune(world: &mut World, new: Rc<Content>) {
    let old = world.content();
    let is_shallow = old.personalities.iter().all(|(kind, _)| old.mover(kind) == new.mover(kind))
        && old.athletics.size() == new.athletics.size()
        && old.tuning.combat.player_health == new.tuning.combat.player_health;
    if is_shallow { world.ctx.content = new } else { reload(world, new) }
}

pub(super) fn reload(world: &mut World, new: Rc<Content>) {
    let old = Rc::clone(world.content());
    let edits = RoomEdits::between(&old, &new);
    let new_rooms = old.rooms().map(|(_, room)| edits.room(&room.name, &new)).collect();
    let map = ReloadIdMap::new(Rc::clone(&old.personalities), Rc::clone(&new.personalities), new_rooms);

    // Under the old content.
    while let Some(lost) = world.rooms.on_screen.iter().find(|shown| map.room(shown.room).is_none()) {
        tick::hide_room(world, lost.room);
    }
    for creature in world.creatures.iter_mut() {
        off_screen::interrupt(&world.ctx, &mut world.rooms, creature);
    }
    reload_minds(world, &map);
    let of_cleanups = take(&mut world.ctx.effects);
    let returned = progress::follow_edits(world, &edits, &new);

    // Under the new.
    world.ctx.content = Rc::clone(&new);
    world.thinking = SharedThinkState::default();
    let World { ctx, player, rooms, creatures, projectiles, .. } = world;
    let loose = take_loose_embers(rooms, &map);
    let dismissed = reload_rooms(rooms, &old, &new, &map, &edits);
    reload_creatures(creatures, rooms, &new, &map, &dismissed);
    mechanisms::move_lifts(ctx, rooms);
    for index in 0..rooms.on_screen.len() {
        on_screen::refresh_graphs(&new, rooms, creatures, rooms.on_screen[index].room);
    }
    reload_player(player, rooms, &old, &new, &map);
    on_screen::show_around(ctx, rooms, creatures, player.point());
    // New ways of moving need new graphs of every room on the way, so then each sets out again in its turn.
    let moves_as_before = old
        .personalities
        .iter()
        .all(|(kind, _)| map.kind(kind).is_none_or(|now| new.mover(now) == old.mover(kind)));
    for index in 0..creatures.len() {
        if moves_as_before || rooms.on_screen(creatures[index].room).is_some() {
            off_screen::resume(ctx, rooms, creatures, index);
        }
    }
    lifecycle::fill_spawns(ctx, rooms, creatures);
    progress::restore_creatures(&new, rooms, creatures, returned);
    *projectiles = projectiles.iter().filter_map(|&projectile| reload_projectile(projectile, &map)).collect();
    put_back_embers(rooms, player, creatures, loose);
    ctx.effects.extend(of_cleanups.into_iter().filter_map(|(by, effect)| Some((by, effect.remapped(&map)?))));
    effects::apply_queued(world);
}

fn reload_minds(world: &mut World, map: &ReloadIdMap) {
    for index in 0..world.rooms.on_screen.len() {
        let room = world.rooms.on_screen[index].room;
        let (scene, ids) = (scene::of_room(world, room), world.creatures.ids_in(room));
        let World { ctx, thinking, creatures, .. } = world;
        minds::run_cleanups(ctx, thinking, creatures, &ids, scene, |mind, input| mind.reload(map, input));
    }
    let mut scene = scene::of_empty_room(world, world.player.room);
    let World { ctx, thinking, creatures, rooms, .. } = world;
    for index in 0..creatures.len() {
        let room = creatures[index].room;
        if creatures[index].on_screen().is_none() {
            Rc::make_mut(&mut scene).turn_to(room, &rooms[room].terrain);
            minds::run_mind(ctx, thinking, creatures, index, &scene, |mind, input| mind.reload(map, input));
        }
    }
}

/// Returns the creatures whose glyphs have gone.
fn reload_rooms(
    rooms: &mut Rooms,
    old: &Content,
    new: &Content,
    map: &ReloadIdMap,
    edits: &RoomEdits,
) -> BTreeSet<CreatureId> {
    let mut dismissed = BTreeSet::new();
    let before = take(&mut rooms.states);
    rooms.states = new.rooms().map(|(_, room)| RoomState::new(room)).collect();
    for ((id, was), state) in old.rooms().zip(before) {
        match map.room(id) {
            Some(now) => dismissed.extend(carry_over(was, state, new.room(now), &mut rooms[now], edits)),
            None => dismissed.extend(state.spawned.into_iter().flatten()),
        }
    }

    for (id, room) in new.rooms() {
        rooms[id].terrain = mechanisms::current_terrain(rooms, id, room);
    }
    for shown in &mut rooms.on_screen {
        (shown.room, shown.first_to_think) = (map.room(shown.room).unwrap_or(shown.room), 0);
    }
    rooms.forget_routes();
    dismissed
}

/// Into an edited room's state. Returns the creatures whose glyphs have gone.
fn carry_over(
    was: &Room,
    state: RoomState,
    now: &Room,
    next: &mut RoomState,
    edits: &RoomEdits,
) -> Vec<CreatureId> {
    next.held = state.held;
    if was.terrain == now.terrain {
        let blocks: BTreeMap<_, _> = was.crumbles.iter().zip(state.blocks).collect();
        for (cell, block) in now.crumbles.iter().zip(&mut next.blocks) {
            *block = blocks.get(cell).copied().unwrap_or(*block);
        }
    }
    let mut dismissed = Vec::new();
    for (number, creature) in state.spawned.into_iter().enumerate() {
        match edits.spawn(&was.name, number) {
            Some(now) => next.spawned[now] = creature,
            None => dismissed.extend(creature),
        }
    }
    dismissed
}

/// Gives each its new room and kind. One whose room is gone goes back to its glyph.
fn reload_creatures(
    creatures: &mut Creatures,
    rooms: &Rooms,
    new: &Content,
    map: &ReloadIdMap,
    dismissed: &BTreeSet<CreatureId>,
) {
    let mut homes = BTreeMap::new();
    for (id, room) in new.rooms() {
        let glyphs = rooms[id].spawned.iter().zip(&room.spawns);
        homes.extend(glyphs.filter_map(|(&creature, spawn)| Some((creature?, (id, spawn.cell.feet())))));
    }
    let moved = |journey: Journey| Some(Journey { room: map.room(journey.room)?, ..journey });
    creatures.remap(new, |mut creature| {
        if dismissed.contains(&creature.id) {
            return None;
        }
        creature.kind = map.kind(creature.kind)?;
        let kept = map.room(creature.room).map(|room| (room, creature.feet()));
        let (room, feet) = kept.or_else(|| homes.get(&creature.id).copied())?;
        creature.room = room;
        if !homes.contains_key(&creature.id) {
            creature.mind.refit(new.personalities.get(creature.kind), &new.personalities.targets);
        }
        match &mut creature.presence {
            ScreenPresence::OnScreen(own) => own.locomotion.remap_journey(moved),
            ScreenPresence::OffScreen(state) => {
                (state.feet, state.journey) = (feet, state.journey.and_then(moved))
            }
        }
        Some(creature)
    });
}

fn reload_player(player: &mut Player, rooms: &Rooms, old: &Content, new: &Content, map: &ReloadIdMap) {
    player.health = player.health.min(new.tuning.combat.player_health);

    let Some(room) = map.room(player.room) else {
        player.place(new, rooms, new.start());
        player.entrance = player.body.feet;
        return;
    };
    player.room = room;
    if old.athletics.size() != new.athletics.size() {
        player.body.size = new.athletics.size();
    }
    player.body.push_out_of_walls(&rooms[room].terrain);
    let mut at_entrance = Body::new(player.entrance, new.athletics.size());
    at_entrance.push_out_of_walls(&rooms[room].terrain);
    player.entrance = at_entrance.feet;
    player.previous_body = player.body;
    player.in_exit = new.room(room).exit_entered(player.body.bounds());
}

/// Nothing, if its room or its shooter's kind is gone.
fn reload_projectile(mut projectile: Projectile, map: &ReloadIdMap) -> Option<Projectile> {
    projectile.from = map.point(projectile.from)?;
    if let Some(shooter) = &mut projectile.shooter {
        shooter.kind = Some(map.kind(shooter.kind?)?);
    }
    Some(projectile)
}

fn take_loose_embers(rooms: &mut Rooms, map: &ReloadIdMap) -> BTreeMap<EmberId, WorldPoint> {
    let mut loose = BTreeMap::new();
    for (state, room) in rooms.states.iter_mut().zip((0..).map(RoomId)) {
        let embers = take(&mut state.embers).into_iter();
        loose.extend(
            embers.filter_map(|LooseEmber { id, at }| Some((id, map.point(WorldPoint { room, at })?))),
        );
    }
    loose
}

/// Each glyph's ember lies where it lay, unless it is gathered or carried. One that a lost creature held goes
/// back.
fn put_back_embers(
    rooms: &mut Rooms,
    player: &Player,
    creatures: &Creatures,
    loose: BTreeMap<EmberId, WorldPoint>,
) {
    let carried: BTreeSet<_> = creatures.iter().filter_map(|creature| creature.ember.as_ref()).collect();
    let at_glyphs: Vec<_> = rooms.states.iter_mut().map(|state| take(&mut state.embers)).collect();
    for (embers, home) in at_glyphs.into_iter().zip((0..).map(RoomId)) {
        for LooseEmber { id, at } in embers {
            if !player.gathered.contains(&id) && !carried.contains(&id) {
                let WorldPoint { room, at } =
                    loose.get(&id).copied().unwrap_or(WorldPoint { room: home, at });
                rooms[room].embers.push(LooseEmber { id, at });
            }
        }
    }
    for state in &mut rooms.states {
        embers::unbury(state);
    }
}
