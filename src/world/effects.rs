//! The one place where an [`Effect`] is applied, whether a leaf, a closure, a lever, a test or the workbench
//! asked for it.

use std::mem::take;

use super::creatures::lifecycle;
use super::player::status;
use super::rooms::signals;
use super::rules::health::{self, Hit};
use super::rules::{combat, embers, holds, noise, projectiles};
use super::teleport::{TeleportCause, teleport};
use super::{Event, World, minds};
use crate::creature::{Effect, Subject};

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
        (Effect::Animate(name), Creature(id)) => {
            if let Some(own) = creatures.by_id_mut(id).and_then(|creature| creature.on_screen_mut()) {
                own.gesture = Some((name, ctx.now));
            }
        }
        (Effect::Sound(name), Creature(id)) => {
            if let Some(creature) = creatures.by_id(id) {
                let (room, at) = (ctx.content.room(creature.room).name.clone(), creature.feet());
                ctx.events.push(Event::Sound { id, name, room, at });
            }
        }
        (Effect::Print(text), Creature(id)) => ctx.events.push(Event::Print { id, text }),
        (Effect::ScriptError(problem), _) => ctx.events.push(Event::ScriptError(problem)),
        (Effect::Strike { area, attack, cause }, _) => {
            combat::strike(ctx, player, rooms, creatures, (by, cause), area, attack)
        }
        (Effect::Shoot { velocity, shot }, Creature(id)) => {
            projectiles::shoot(ctx, creatures, projectiles, id, velocity, shot);
        }
        (Effect::Noise { at, radius }, _) => noise::make(ctx, rooms, at, radius, Some(by)),
        (Effect::CallPack { radius, about }, Creature(id)) => {
            minds::call_pack(ctx, creatures, id, radius, about)
        }
        (Effect::PickUp, Creature(id)) => embers::pick_up(ctx, rooms, creatures, id),
        (Effect::Drop, Creature(id)) => embers::drop_carried(ctx, rooms, creatures, id),
        (Effect::Summon(summon), _) => lifecycle::summon(ctx, rooms, creatures, by.id(), summon),
        (Effect::Become { kind, keeps_health }, Creature(id)) => {
            lifecycle::change_kind(ctx, rooms, creatures, id, kind, keeps_health)
        }
        (Effect::Die, Creature(id)) => {
            if creatures.by_id(id).is_some_and(|creature| creature.vitals.health > 0) {
                health::kill(ctx, rooms, creatures, id, Hit::default());
            }
        }
        (Effect::Remove(id), Creature(_)) => lifecycle::vanish(ctx, rooms, creatures, id),
        (Effect::Remove(id), Player) => lifecycle::remove(ctx, rooms, creatures, id),
        (Effect::Harm { who, hits, ignores_grace }, _) => {
            let hit = Hit { damage: hits, by: Some(by), ignores_grace, ..Hit::default() };
            health::hurt(ctx, player, rooms, creatures, who, hit);
        }
        (Effect::Heal { who, hits }, _) => health::heal(ctx, player, creatures, who, hits),
        (Effect::Stun { who: Player, ticks }, _) => status::stun(ctx, player, ticks),
        (Effect::Stun { who: Creature(id), ticks }, _) => {
            health::stun_creature(ctx, rooms, creatures, id, ticks, Hit { by: Some(by), ..Hit::default() })
        }
        (Effect::Slow { who, pace, ticks }, _) => health::slow(player, creatures, who, pace, ticks),
        (Effect::Push { who, velocity }, _) => {
            holds::release(ctx, creatures, who);
            health::push(ctx, player, creatures, who, velocity);
        }
        (Effect::Grab { who, grip }, Creature(id)) => holds::grab(ctx, creatures, id, who, grip),
        (Effect::Release, Creature(id)) => {
            if let Some(who) = creatures.ties.held_by(id) {
                holds::release(ctx, creatures, who);
            }
        }
        (Effect::Hurl { velocity, ticks }, Creature(id)) => {
            holds::hurl(ctx, player, creatures, id, velocity, ticks)
        }
        (Effect::Teleport { who, to }, Creature(_)) => teleport(world, who, to, TeleportCause::Script),
        (Effect::Teleport { who, to }, Player) => teleport(world, who, to, TeleportCause::Workbench),
        (Effect::Toggle(name), _) => {
            let on = !rooms.signals.contains(&name);
            signals::set(ctx, player, rooms, creatures, &name, on);
        }
        (Effect::Signal { name, on }, _) => signals::set(ctx, player, rooms, creatures, &name, on),
        (Effect::Win, _) => {
            if !player.has_won {
                player.has_won = true;
                ctx.events.push(Event::Won);
            }
        }
        // The rest are things that only a creature can do.
        (_, Player) => {}
    }
}
