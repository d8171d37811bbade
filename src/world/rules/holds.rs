//! One creature holding another body: taking hold, carrying it, and letting go.

use std::ops::Bound::{Excluded, Unbounded};

use super::health;
use crate::creature::{CreatureId, Grip, MindTreeRole, Subject};
use crate::geometry::{DT, Vec2, vec2};
use crate::level::RoomId;
use crate::physics::{Body, MAX_SPEED, PhysicsScene, drag};
use crate::sight::clear_line;
use crate::world::context::TickContext;
use crate::world::creatures::Creatures;
use crate::world::creatures::ties::Hold;
use crate::world::rooms::Rooms;
use crate::world::{Event, Player};

/// Of two that grab one body on the same tick, or each other, the older has its way.
pub fn grab(ctx: &mut TickContext, creatures: &mut Creatures, holder: CreatureId, who: Subject, grip: Grip) {
    let ties = &mut creatures.ties;
    if let Some(hold) = ties.holds.get_mut(&who) {
        if hold.holder == holder {
            hold.grip = grip;
        }
    } else if ties.holder_of(Subject::Creature(holder)).is_none() {
        ties.holds.insert(who, Hold { holder, grip, hits_taken: 0, broken_by: None });
        ctx.events.push(Event::Grabbed { id: who, by: holder });
    }
}

/// Frees a body, if it is held. It goes on as it was moving.
pub fn release(ctx: &mut TickContext, creatures: &mut Creatures, who: Subject) {
    let Some(hold) = creatures.ties.holds.remove(&who) else { return };
    ctx.events.push(Event::Released { id: who, by: hold.holder });
    if let Some(holder) = creatures.by_id_mut(hold.holder).filter(|holder| holder.on_screen().is_some()) {
        holder.mind.react(MindTreeRole::Released, Some(who), hold.broken_by.unwrap_or_default());
    }
    if let Some(creature) = who.id().and_then(|id| creatures.by_id_mut(id))
        && let Some(velocity) = creature.tangible().map(|own| own.body.velocity)
    {
        health::throw(ctx, creature, velocity, 1);
    }
}

pub fn hurl(
    ctx: &mut TickContext,
    player: &mut Player,
    creatures: &mut Creatures,
    holder: CreatureId,
    velocity: Vec2,
    ticks: u32,
) {
    let Some(who) = creatures.ties.held_by(holder) else { return };
    release(ctx, creatures, who);
    ctx.events.push(Event::Hurled { id: who, by: holder });
    match who.id().map(|id| creatures.by_id_mut(id)) {
        None => {
            player.controls.knock(&mut player.body, velocity);
            player.hurled_ticks = ticks;
        }
        Some(Some(creature)) if creature.tangible().is_some() => {
            health::throw(ctx, creature, velocity, ticks)
        }
        Some(_) => {}
    }
}

/// After the holders have moved. A held body has not moved itself.
pub fn update(ctx: &mut TickContext, player: &mut Player, rooms: &Rooms, creatures: &mut Creatures) {
    let mut next = creatures.ties.holds.first_key_value().map(|(&who, &hold)| (who, hold));
    while let Some((who, hold)) = next {
        let is_carried = holder_pose(ctx, creatures, hold)
            .is_some_and(|pose| carry(ctx, player, rooms, creatures, who, pose));
        if !is_carried {
            release(ctx, creatures, who);
        }
        let mut later = creatures.ties.holds.range((Excluded(who), Unbounded));
        next = later.next().map(|(&who, &hold)| (who, hold));
    }
}

/// Where a holder is, and where it keeps the other's feet.
#[derive(Clone, Copy)]
struct HolderPose {
    room: RoomId,
    centre: Vec2,
    feet: Vec2,
    velocity: Vec2,
}

/// There is none once the holder has been hit enough, is stunned or grabbed, or has no body.
fn holder_pose(ctx: &TickContext, creatures: &Creatures, hold: Hold) -> Option<HolderPose> {
    let holder = creatures.by_id(hold.holder)?;
    let own = holder.tangible()?;
    let is_shaken = hold.broken_by.is_some()
        || holder.is_stunned(ctx.now)
        || creatures.ties.holder_of(Subject::Creature(holder.id)).is_some();
    (!is_shaken).then(|| HolderPose {
        room: holder.room,
        centre: own.body.centre(),
        feet: own.body.feet + hold.grip.offset * vec2(own.locomotion.facing.sign(), 1.0),
        velocity: ((own.body.feet - own.previous_feet) / DT).clamp_length_max(MAX_SPEED),
    })
}

/// Returns false if the body is dead, hidden from the holder by a wall, or in another room.
fn carry(
    ctx: &TickContext,
    player: &mut Player,
    rooms: &Rooms,
    creatures: &mut Creatures,
    who: Subject,
    pose: HolderPose,
) -> bool {
    let scene = PhysicsScene { lifts: &[], ..rooms.physics(&ctx.content, pose.room) };
    let is_in_view = |body: &Body| clear_line(scene.terrain, pose.centre, body.centre());
    let Some(id) = who.id() else {
        if player.room != pose.room || !player.is_exposed() || !is_in_view(&player.body) {
            return false;
        }
        drag(&mut player.body, scene, pose.feet, false);
        player.controls.knock(&mut player.body, pose.velocity);
        return true;
    };
    let creature = creatures.by_id_mut(id).filter(|it| it.room == pose.room && it.tangible().is_some());
    let Some(own) = creature.and_then(|it| it.on_screen_mut()).filter(|own| is_in_view(&own.body)) else {
        return false;
    };
    drag(&mut own.body, scene, pose.feet, own.graph.agent.gait.phases);
    own.locomotion.dangle(&mut own.body, pose.velocity);
    true
}
