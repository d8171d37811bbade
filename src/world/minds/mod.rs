//! Running minds. Each reads a frozen scene; its orders go to its own body, and its effects are queued.

mod encounters;
pub mod scene;
pub mod small_brain;

use std::mem::{replace, swap};
use std::rc::Rc;

use serde::Serialize;

use super::context::TickContext;
use super::creatures::{Creatures, SharedCreatures, prefetch};
use super::{Event, OnScreenRoom, Player};
use crate::creature::{
    CreatureId, CreatureLookup, KnownPosition, Mind, Orders, Scene, ScriptBudget, Subject, ThinkInput,
};
use crate::level::RoomId;
use crate::locomotion::MoveOrder;
use crate::scratch::Scratch;

/// A hunter that sensed the player this recently sees which exit the player takes.
const PURSUIT_TICKS: u32 = 120;

/// What the minds of a world share.
#[derive(Clone, Default, Serialize)]
pub struct SharedThinkState {
    pub budget: ScriptBudget,
    /// Whether the budget has run out since the last reload.
    has_overspent: bool,
    /// The last scene, whose lists the next one reuses.
    pub scene: Scratch<Option<Rc<Scene>>>,
    /// Holds the place of the mind that is thinking, so that the creatures can be read meanwhile.
    spare_mind: Scratch<Box<Mind>>,
}

/// Runs `work` on one creature's mind.
pub fn run_mind(
    ctx: &mut TickContext,
    state: &mut SharedThinkState,
    creatures: &mut SharedCreatures,
    index: usize,
    scene: &Rc<Scene>,
    work: impl FnOnce(&mut Mind, ThinkInput) -> Orders,
) -> Orders {
    swap(&mut *state.spare_mind, &mut creatures[index].mind);
    let creature = &creatures.0[index];
    let input = ThinkInput {
        scene,
        creatures: creatures.0.clone(),
        personality: scene.personalities.get(creature.kind),
        graph: creature.on_screen().map(|own| Rc::clone(&own.graph)),
        actor: creature.actor(&scene.personalities),
        report: creature.on_screen().map(|own| own.locomotion.report()).unwrap_or_default(),
        stunned: creature.is_stunned(ctx.now),
        carrying: creature.ember.is_some(),
        budget: &mut state.budget,
        effects: &mut ctx.effects,
    };
    let orders = work(&mut state.spare_mind, input);
    swap(&mut *state.spare_mind, &mut creatures[index].mind);
    orders
}

/// Everyone in a room senses and thinks, unless closures use up the tick's budget first.
pub fn think_in_room(
    ctx: &mut TickContext,
    state: &mut SharedThinkState,
    creatures: &mut SharedCreatures,
    shown: &mut OnScreenRoom,
    scene: Rc<Scene>,
) {
    state.budget.reset(ctx.content.tuning.script.budget);
    shown.noises.clear();
    let (first, mut postponed) = (replace(&mut shown.first_to_think, 0), 0);
    for position in creatures.turn_order(shown.room, first) {
        prefetch::bodies_and_minds(creatures, &creatures.residents(shown.room)[position..]);
        let (id, kind) = creatures.residents(shown.room)[position];
        let (Some(index), personality) = (creatures.index_of(id), scene.personalities.get(kind)) else {
            continue;
        };
        if personality.has_closures && state.budget.is_spent() {
            if postponed == 0 {
                shown.first_to_think = id;
            }
            postponed += 1;
            if let Some(own) = creatures[index].on_screen_mut() {
                let lasts = |order: &MoveOrder| {
                    matches!(
                        order,
                        MoveOrder::Go(_) | MoveOrder::Walk { .. } | MoveOrder::Steer(_) | MoveOrder::Glide(_)
                    )
                };
                own.locomotion.set_order(own.locomotion.order().filter(lasts));
            }
            continue;
        }
        let orders = run_mind(ctx, state, creatures, index, &scene, Mind::think);
        let creature = &mut creatures[index];
        if let Some(own) = creature.on_screen_mut() {
            own.locomotion.set_order(orders.movement);
            own.shield = orders.shield;
            own.locomotion.facing = orders.face.unwrap_or(own.locomotion.facing);
        }
        creature.pose = orders.pose.map(|pose| pose.following(creature.pose.as_ref(), ctx.now));
        creature.gaze = orders.gaze;
        let alert = creature.mind.alert(personality);
        if creature.alert != alert {
            creature.alert = alert;
            ctx.events.push(Event::Alert { id, state: alert.name() });
        }
    }
    if postponed > 0 && !state.has_overspent {
        state.has_overspent = true;
        ctx.events.push(Event::OverBudget { postponed });
    }
    // In order of id, whoever thought first.
    let early = ctx.effects.partition_point(|&(by, _)| by >= Subject::Creature(first));
    ctx.effects.rotate_left(early);
    *state.scene = Some(scene);
}

/// For work that halts nodes, and so may run their `on_halt` cleanups.
pub fn run_cleanups(
    ctx: &mut TickContext,
    state: &mut SharedThinkState,
    creatures: &mut SharedCreatures,
    ids: &[CreatureId],
    scene: Rc<Scene>,
    work: impl Fn(&mut Mind, ThinkInput) -> Orders,
) {
    // Cleanups get one chance, so theirs is a budget apart.
    state.budget.reset(ctx.content.tuning.script.budget);
    for &id in ids {
        if let Some(index) = creatures.index_of(id) {
            run_mind(ctx, state, creatures, index, &scene, &work);
        }
    }
    *state.scene = Some(scene);
}

/// Those on the player's heels see which way the player has left `room`.
pub fn see_player_leave(ctx: &TickContext, player: &Player, creatures: &mut Creatures, room: RoomId) {
    let (now, height) = (ctx.now as u32, player.body.size.y);
    let position = KnownPosition { who: Some(Subject::Player), kind: None, point: player.point(), height };
    for id in creatures.ids_in(room) {
        if let Some(creature) = creatures.by_id_mut(id)
            && creature.mind.is_after_player(now.saturating_sub(PURSUIT_TICKS))
        {
            creature.mind.learn(position, now);
        }
    }
}

pub fn call_pack(
    ctx: &mut TickContext,
    creatures: &mut Creatures,
    id: CreatureId,
    radius: f32,
    about: KnownPosition,
) {
    let Some(caller) = creatures.by_id(id).filter(|caller| caller.on_screen().is_some()) else { return };
    ctx.events.push(Event::Call { id, radius });
    let (room, feet, pack) = (caller.room, caller.feet(), &ctx.personality(caller.kind).relations.pack);
    for position in 0..creatures.residents(room).len() {
        let (other, kind) = creatures.residents(room)[position];
        if other != id
            && pack.includes(Some(kind))
            && let Some(mate) = creatures.by_id_mut(other)
            && mate.feet().distance(feet) <= radius
        {
            mate.mind.hear_of(about, ctx.now as u32);
        }
    }
}
