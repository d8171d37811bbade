//! The one place where an [`Effect`] is applied, whether a leaf, a closure, a key, a test or the workbench
//! asked for it.

use std::mem::take;
use std::rc::Rc;

use super::creatures::{lifecycle, on_screen};
use super::rooms::mechanisms;
use super::rules::{combat, embers, noise, projectiles};
use super::{CreatureBody, Event, World, minds};
use crate::creature::{Effect, Subject};
use crate::geometry::Facing;

/// In the order in which they were queued.
#[inline]
pub(super) fn apply_queued(world: &mut World) {
    if !world.ctx.effects.is_empty() {
        let mut effects = take(&mut world.ctx.effects);
        for (by, effect) in effects.drain(..) {
            apply(world, by, effect);
        }
        world.ctx.effects = effects;
    }
}

pub(super) fn apply(world: &mut World, by: Subject, effect: Effect) {
    use Subject::{Creature, Player};
    let World { ctx, player, rooms, creatures, projectiles, .. } = world;
    match (effect, by) {
        (Effect::Say(text), Creature(id)) => ctx.events.push(Event::Say { id, text }),
        (Effect::Print(text), Creature(id)) => ctx.events.push(Event::Print { id, text }),
        (Effect::ScriptError(problem), _) => ctx.events.push(Event::ScriptError(problem)),
        (Effect::Strike { area, attack }, Creature(id)) => {
            combat::strike(ctx, player, rooms, creatures, id, area, attack);
        }
        (Effect::Shoot { velocity, attack }, Creature(id)) => {
            projectiles::shoot(ctx, creatures, projectiles, id, velocity, attack);
        }
        (Effect::Noise { at, radius }, _) => noise::make(ctx, rooms, at, radius, Some(by)),
        (Effect::CallPack { radius, about }, Creature(id)) => {
            minds::call_pack(ctx, creatures, id, radius, about)
        }
        (Effect::PickUp, Creature(id)) => embers::pick_up(ctx, rooms, creatures, id),
        (Effect::Drop, Creature(id)) => embers::drop_carried(ctx, rooms, creatures, id),
        (Effect::Spawn { kind, at }, _) => {
            let spawn =
                lifecycle::SpawnRequest { kind, at, home: at, facing: Facing::Right, params: Rc::new([]) };
            lifecycle::spawn(ctx, rooms, creatures, spawn);
        }
        (Effect::Remove(id), _) => lifecycle::remove(ctx, rooms, creatures, id),
        (Effect::Teleport { who: Player, to }, _) => {
            player.place(&ctx.content, rooms, to);
            on_screen::show_room(ctx, rooms, creatures, to.room);
        }
        (Effect::Teleport { who: Creature(id), to }, _) => {
            if let Some(own) = creatures.body_mut(id) {
                *own = CreatureBody::new(Rc::clone(&own.graph), to.at, own.locomotion.facing);
            }
        }
        (Effect::Push { who, velocity }, _) => combat::push(player, creatures, who, velocity),
        (Effect::ToggleGate(name), _) => mechanisms::toggle_gate(ctx, player, rooms, creatures, &name),
        // The rest are things that only a creature can do.
        (_, Player) => {}
    }
}
