//! Putting a body somewhere else at once, with whatever it holds.

use super::creatures::{ScreenPresence, off_screen, on_screen};
use super::rules::holds;
use super::{Event, World, tick};
use crate::creature::{CreatureId, Subject, WorldPoint};
use crate::geometry::Vec2;
use crate::physics::{Body, CRAWL_HEIGHT, free_spot};
use crate::sight::clear_line;

/// Who has moved the body.
#[derive(Clone, Copy, PartialEq)]
pub enum TeleportCause {
    /// It is seen and heard, and a creature stays exactly there.
    Script,
    /// Or a test, or a saved game. A creature finds its way back onto its graph.
    Workbench,
}

pub fn teleport(world: &mut World, who: Subject, to: WorldPoint, cause: TeleportCause) {
    holds::release(&mut world.ctx, &mut world.creatures, who);
    // The held body goes first, since the player brings the room on screen.
    if let Some(holder) = who.id()
        && let Some(held) = world.held_by(holder)
    {
        match spot_for_held(world, holder, held, to) {
            Some(at) => move_body(world, held, WorldPoint { at, ..to }, cause),
            None => holds::release(&mut world.ctx, &mut world.creatures, held),
        }
    }
    move_body(world, who, to, cause);
}

/// The free space nearest to where the holder's feet will be, unless a wall would be between them. The hold
/// takes it on from there.
fn spot_for_held(world: &World, holder: CreatureId, held: Subject, to: WorldPoint) -> Option<Vec2> {
    let size = match held.id() {
        None => world.player.body.size.min(Vec2::new(f32::INFINITY, CRAWL_HEIGHT)),
        Some(id) => world.creature(id)?.on_screen()?.body.size,
    };
    let (terrain, own) = (world.terrain(to.room), world.creature(holder)?.on_screen()?.body.size);
    let own = Body::new(to.at, own);
    let spot = free_spot(terrain, own.feet, size)?;
    clear_line(terrain, own.centre(), Body::new(spot, size).centre()).then_some(spot)
}

fn move_body(world: &mut World, who: Subject, to: WorldPoint, cause: TeleportCause) {
    match who {
        Subject::Player => move_player(world, to, cause),
        Subject::Creature(id) => move_creature(world, id, to, cause),
    }
}

fn move_player(world: &mut World, to: WorldPoint, cause: TeleportCause) {
    let World { ctx, player, rooms, creatures, .. } = world;
    let (id, left, from) = (Subject::Player, player.room, player.body.centre());
    player.place(&ctx.content, rooms, to);
    if cause == TeleportCause::Script {
        ctx.events.push(Event::Teleported { id, from, to: player.body.centre() });
        if left != to.room {
            ctx.events.push(Event::Crossed { id, from: ctx.room_name(left), to: ctx.room_name(to.room) });
        }
    }
    on_screen::show_around(ctx, rooms, creatures, player.point());
}

fn move_creature(world: &mut World, id: CreatureId, to: WorldPoint, cause: TeleportCause) {
    let World { ctx, rooms, creatures, .. } = world;
    let Some(index) = creatures.index_of(id) else { return };
    let creature = &mut creatures[index];
    let (is_same_room, body) = (creature.room == to.room, creature.actor(&ctx.content.personalities).body);
    if cause == TeleportCause::Script {
        let (from, middle) = (body.centre(), body.centre() - body.feet);
        ctx.events.push(Event::Teleported { id: Subject::Creature(id), from, to: to.at + middle });
    }
    match &mut creature.presence {
        ScreenPresence::OnScreen(own) if is_same_room => {
            own.put_at(to.at);
            if cause == TeleportCause::Script {
                own.locomotion.hold(own.body.grounded || own.graph.agent.gait.flies);
            }
        }
        ScreenPresence::OnScreen(_) => tick::send_to_room(world, id, to),
        ScreenPresence::OffScreen(state) if cause == TeleportCause::Script => {
            (state.feet, state.leg) = (to.at, None);
            if !is_same_room {
                off_screen::enter_room(ctx, creatures, index, to);
            }
            off_screen::resume(ctx, rooms, creatures, index);
        }
        ScreenPresence::OffScreen(_) => {}
    }
}
