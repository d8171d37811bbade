//! Rooms coming on and going off screen, and moving the bodies in them.

use std::mem::take;

use super::{Creatures, ScreenPresence, off_screen, prefetch, stacks, ties};
use crate::content::Content;
use crate::creature::{CreatureId, CreatureLookup, Subject, WorldPoint};
use crate::geometry::{Vec2, floor, to_ticks};
use crate::level::RoomId;
use crate::locomotion::RoutePlanContext;
use crate::nav::RoomGraphs;
use crate::physics::Body;
use crate::physics::LiftPlatform;
use crate::world::context::TickContext;
use crate::world::rooms::{OnScreenRoom, Rooms, mechanisms};
use crate::world::{CreatureBody, Event};

/// Gives a room's creatures their bodies, unless they have them already.
pub fn show_room(ctx: &TickContext, rooms: &mut Rooms, creatures: &mut Creatures, room: RoomId) {
    if rooms.on_screen(room).is_some() {
        return;
    }

    rooms.on_screen.push(OnScreenRoom { room, last_watched: ctx.now, ..OnScreenRoom::default() });
    mechanisms::move_lifts(ctx, rooms);
    for id in creatures.ids_in(room) {
        let Some(index) = creatures.index_of(id) else { continue };
        // It is found standing, not dropping in from its glyph or from an exit.
        let graph = rooms.graphs(&ctx.content, creatures[index].kind).graph(room);
        let feet = creatures[index].feet();
        if !graph.agent.gait.phases
            && let Some(place) = graph.place_near(feet).filter(|place| place.feet.y != feet.y)
            && !stacks::is_over_platform(&ctx.content.personalities, creatures, index)
            && let ScreenPresence::OffScreen(state) = &mut creatures[index].presence
        {
            state.feet = place.feet;
        }
        off_screen::resume(ctx, rooms, creatures, index);
    }
}

/// Shows the player's room, and any with creatures in it that the player is near across a seam.
pub fn show_around(ctx: &TickContext, rooms: &mut Rooms, creatures: &mut Creatures, player: WorldPoint) {
    show_room(ctx, rooms, creatures, player.room);
    if !rooms.visited.contains(&ctx.content.room(player.room).name) {
        rooms.visited.insert(ctx.room_name(player.room));
    }
    for room in near_across_seams(&ctx.content, player) {
        if !creatures.residents(room).is_empty() {
            show_room(ctx, rooms, creatures, room);
        }
    }
}

fn near_across_seams(content: &Content, player: WorldPoint) -> impl Iterator<Item = RoomId> {
    let is_near = move |&&(room, corner): &&(RoomId, Vec2)| {
        let far_corner = corner + content.room(room).terrain.bounds().max.bounds().max;
        player.at.distance(player.at.clamp(corner, far_corner)) < content.tuning.world.seam_range
    };
    content.places.adjoining(player.room).iter().filter(is_near).map(|&(room, _)| room)
}

/// A room that the player left long enough ago, or before the last one.
pub fn room_to_hide(ctx: &TickContext, rooms: &mut Rooms, player: WorldPoint) -> Option<RoomId> {
    let is_watched =
        |room| room == player.room || near_across_seams(&ctx.content, player).any(|near| near == room);
    for shown in rooms.on_screen.iter_mut().filter(|shown| is_watched(shown.room)) {
        shown.last_watched = ctx.now;
    }
    let left = rooms.on_screen.iter().filter(|shown| !is_watched(shown.room));
    let oldest = left.clone().min_by_key(|shown| shown.last_watched)?;
    let is_stale = ctx.now > oldest.last_watched + u64::from(to_ticks(ctx.content.tuning.world.linger));
    (left.count() > 1 || is_stale).then_some(oldest.room)
}

/// Its minds must have been halted.
pub fn hide_room(ctx: &TickContext, rooms: &mut Rooms, creatures: &mut Creatures, room: RoomId) {
    rooms.on_screen.retain(|shown| shown.room != room);
    for id in creatures.ids_in(room) {
        if let Some(index) = creatures.index_of(id) {
            creatures[index].leave_screen();
            off_screen::resume(ctx, rooms, creatures, index);
        }
    }
}

/// Plans, locomotion and physics for everyone on screen.
pub fn move_bodies(ctx: &mut TickContext, rooms: &mut Rooms, creatures: &mut Creatures) {
    // Taken out, because planning borrows the other rooms for their graphs.
    let mut on_screen = take(&mut rooms.on_screen);
    for shown in &mut on_screen {
        move_bodies_in(ctx, shown, rooms, creatures);
    }
    rooms.on_screen = on_screen;
}

fn move_bodies_in(
    ctx: &mut TickContext,
    shown: &mut OnScreenRoom,
    rooms: &mut Rooms,
    creatures: &mut Creatures,
) {
    let (content, tick, room, planner) = (&*ctx.content, ctx.now, shown.room, &mut shown.planner);
    planner.begin_tick(tick, &content.tuning.nav);
    shown.platforms.clone_from(&shown.lifts);
    for position in stacks::move_order(&content.personalities, creatures, room, shown.first_to_plan) {
        prefetch::bodies(creatures, &creatures.residents(room)[position..]);
        let (id, kind) = creatures.residents(room)[position];
        let traits = content.personalities.get(kind).traits;
        let is_held = creatures.ties.holder_of(Subject::Creature(id)).is_some();
        let leash = if traits.leash > 0.0 {
            creatures.by_id(id).and_then(|creature| ties::leash_of(content, creatures, creature))
        } else {
            None
        };
        let Some(creature) = creatures.by_id_mut(id) else { continue };
        let is_alive = creature.vitals.health > 0;
        let Some(CreatureBody { body, locomotion, graph, previous_feet, .. }) = creature.on_screen_mut()
        else {
            continue;
        };
        let (graphs, preferences) =
            (&mut rooms.graphs(content, kind), &content.personalities.get(kind).routes);
        *previous_feet = body.feet;
        if is_held {
            continue;
        }
        let had_budget = !planner.is_out_of_budget();
        locomotion
            .plan(body, RoutePlanContext { tick, creature: id, room, graph, preferences, planner, graphs });
        if had_budget && planner.is_out_of_budget() {
            shown.first_to_plan = id + 1;
        }

        if let Some(leash) = leash {
            locomotion.shorten_route(body, graph, room, leash);
        }
        let floors = &shown.platforms[..shown.platforms.len().min(shown.lifts.len() + stacks::MAX_CARRIERS)];
        let moved = locomotion.drive(body, graph, floors, tick, &content.tuning.nav, traits.acceleration);
        if let Some(leash) = leash {
            locomotion.pull_back(body, *previous_feet, graph, leash, tick);
        }
        if stacks::is_riding(body, &floors[shown.lifts.len()..])
            && locomotion.origin().is_none()
            && locomotion.journey().is_none()
        {
            // With nowhere to go it stays on, and does not jump back onto its graph.
            locomotion.hold(true);
        }
        if traits.platform && is_alive && !locomotion.is_in_pipe() {
            let (top, shift) = (body.bounds(), body.feet - *previous_feet);
            shown.platforms.push(LiftPlatform { left: top.min.x, right: top.max.x, top: top.min.y, shift });
        }
        if moved.jumped {
            ctx.events.push(Event::Jumped { id: Subject::Creature(id) });
        }
        if let Some(speed) = moved.landing {
            ctx.events.push(Event::Landed { id: Subject::Creature(id), speed });
        }
        let patches = &content.room(room).patches;
        if !patches.is_empty() {
            let steps = is_running_step(body, *previous_feet, graph.agent.gait.speed);
            if moved.jumped || moved.landing.is_some() || steps {
                let feet = if moved.jumped { *previous_feet } else { body.feet };
                ctx.events.extend(Event::of_footfall(Subject::Creature(id), content.room(room), feet));
            }
        }
        if let Some(link) = moved.failed {
            let [from, to] = [link.from.cell, link.to.cell].map(|cell| [cell.col, cell.row]);
            ctx.events.push(Event::LinkFailed { id, kind: link.kind.name(), from, to });
        }
        if let Some(exit) = moved.exit {
            shown.leaving.push((id, exit));
        }
        if let Some((journey, status)) = locomotion.report().ended {
            creature.mind.end_journey(&journey, status, room);
        }
    }
}

/// Whether a body at more than three quarters of its speed has just ended a stride of two tiles.
fn is_running_step(body: &Body, previous_feet: Vec2, top_speed: f32) -> bool {
    let stride = |feet: Vec2| floor(feet.x / 2.0);
    body.grounded && body.velocity.x.abs() > 0.75 * top_speed && stride(body.feet) != stride(previous_feet)
}

/// The creatures that have fallen, leapt or been knocked over a seam, and where that puts them.
pub fn over_the_edge(
    content: &Content,
    creatures: &Creatures,
    room: RoomId,
) -> Vec<(CreatureId, WorldPoint)> {
    if content.room(room).neighbours.is_empty() {
        return Vec::new();
    }
    let crossings = creatures.in_room(room).filter_map(|creature| {
        let own = creature.on_screen().filter(|own| own.locomotion.origin().is_none())?;
        let (room, at) = content.room_beyond_edge(room, own.body.feet)?;
        Some((creature.id, WorldPoint { room, at }))
    });
    crossings.collect()
}

/// Takes a body that is on no journey over a seam with all of its motion, if the room beyond is on screen or
/// near the player. Returns whether it did.
pub fn carry_over_seam(
    ctx: &mut TickContext,
    rooms: &mut Rooms,
    creatures: &mut Creatures,
    player: WorldPoint,
    id: CreatureId,
    to: WorldPoint,
) -> bool {
    if near_across_seams(&ctx.content, player).any(|room| room == to.room) {
        show_room(ctx, rooms, creatures, to.room);
    }
    let Some(index) = creatures.index_of(id) else { return false };
    if rooms.on_screen(to.room).is_none() || creatures[index].journey().is_some() {
        return false;
    }
    off_screen::enter_room(ctx, creatures, index, to);
    let graph = rooms.graphs(&ctx.content, creatures[index].kind).graph(to.room);
    if let Some(own) = creatures[index].on_screen_mut() {
        own.previous_feet += to.at - own.body.feet;
        own.body.feet = to.at;
        own.set_graph(graph);
    }
    true
}

/// Gives everyone in a room that is on screen its present graph.
pub fn refresh_graphs(content: &Content, rooms: &mut Rooms, creatures: &mut Creatures, room: RoomId) {
    let Some(shown) = rooms.on_screen_mut(room) else { return };
    shown.planner.drop_searches();
    for (id, kind) in creatures.residents(room).to_vec() {
        if let Some(own) = creatures.body_mut(id) {
            own.set_graph(rooms.graphs(content, kind).graph(room));
        }
    }
}
