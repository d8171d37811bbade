//! `body.spacing`: a creature that has stopped too near another steps aside, and waits there for as long as
//! its goal stays where it was and someone is still in the way.

use serde::Serialize;

use super::{Creature, CreatureBody, Creatures};
use crate::creature::{CreatureId, CreatureLookup, Personalities};
use crate::geometry::{Facing, Vec2};
use crate::level::RoomId;
use crate::locomotion::MoveOrder;
use crate::world::rules::body_index::BodyIndex;

/// A goal that has moved this far is a new one. A neighbour this much beyond the spacing is no longer in the
/// way.
const SLACK: f32 = 1.0;
/// A heap of any size costs each of its members this many looks.
const MAX_NEIGHBOURS: usize = 48;

#[derive(Clone, Copy, Serialize)]
pub struct StepAsideState {
    /// The point of the journey that it had ended.
    goal: Option<Vec2>,
    way: Facing,
    /// At a wall or a ledge it tries the other way, and then gives up.
    tries_left: u8,
    is_stepping: bool,
}

/// Between thinking and moving, since it overrules the orders of those that it moves.
pub fn update(personalities: &Personalities, creatures: &mut Creatures, room: RoomId, index: &mut BodyIndex) {
    let spacing_of = |kind| personalities.get(kind).traits.spacing;
    if !personalities.all.iter().any(|it| it.traits.spacing > 0.0)
        || !creatures.residents(room).iter().any(|&(_, kind)| spacing_of(kind) > 0.0)
    {
        return;
    }
    let is_obstacle = |it: &&Creature| {
        !personalities.get(it.kind).is_intangible() && it.on_screen().is_some_and(is_at_rest)
    };
    index.rebuild(creatures.in_room(room).filter(is_obstacle));
    for position in 0..creatures.residents(room).len() {
        let (id, kind) = creatures.residents(room)[position];
        let (spacing, Some(creature)) = (spacing_of(kind), creatures.by_id_mut(id)) else { continue };
        let is_alive = creature.vitals.health > 0;
        let Some(own) = creature.on_screen_mut() else { continue };
        if spacing == 0.0 || !is_alive {
            continue;
        }
        let (feet, height) = (own.body.feet, own.body.size.y);
        // Of two that both keep their distance, the younger gives way.
        let near = index
            .near(feet.x, spacing + SLACK)
            .filter(|it| it.id != id && (it.id < id || spacing_of(it.kind) == 0.0));
        let gaps = near
            .take(MAX_NEIGHBOURS)
            .filter(|it| (it.body.feet.y - feet.y).abs() < height)
            .map(|it| feet.x - it.body.feet.x);
        step_aside(
            own,
            id,
            spacing,
            gaps.filter(|gap| gap.abs() < spacing + SLACK).min_by(|a, b| a.abs().total_cmp(&b.abs())),
        );
    }
}

fn is_at_rest(own: &CreatureBody) -> bool {
    let (report, has_journey) = (own.locomotion.report(), own.locomotion.journey().is_some());
    match own.aside {
        Some(aside) => !aside.is_stepping,
        None => {
            report.has_footing && own.body.velocity == Vec2::ZERO && (!has_journey || report.ended.is_some())
        }
    }
}

/// `gap` is from the nearest neighbour to it, along x.
fn step_aside(own: &mut CreatureBody, id: CreatureId, spacing: f32, gap: Option<f32>) {
    let goal = own.locomotion.journey().map(|journey| journey.point);
    let has_other_plans = match own.locomotion.order() {
        Some(MoveOrder::Go(journey)) => {
            own.aside.is_some_and(|aside| aside.goal.is_none_or(|old| old.distance(journey.point) > SLACK))
        }
        None | Some(MoveOrder::Stop | MoveOrder::Sidestep(_)) => false,
        Some(_) => true,
    };
    let can_step = own.body.grounded || own.graph.agent.gait.flies;
    let (Some(gap), false, true) = (gap, has_other_plans, can_step) else {
        if matches!(own.locomotion.order(), Some(MoveOrder::Sidestep(_))) {
            own.locomotion.set_order(Some(MoveOrder::Stop));
        }
        own.aside = None;
        return;
    };
    let is_crowded = gap.abs() < spacing;
    if is_crowded && is_at_rest(own) && own.aside.is_none() {
        let way = if id.is_multiple_of(2) { Facing::Left } else { Facing::Right }.toward(gap);
        own.aside = Some(StepAsideState { goal, way, tries_left: 2, is_stepping: false });
    }
    let Some(aside) = &mut own.aside else { return };
    if aside.is_stepping && own.locomotion.report().blocked {
        (aside.way, aside.tries_left) = (aside.way.reversed(), aside.tries_left - 1);
    }
    aside.is_stepping = is_crowded && aside.tries_left > 0;
    own.locomotion.set_order(Some(if aside.is_stepping {
        MoveOrder::Sidestep(aside.way)
    } else {
        MoveOrder::Stop
    }));
}
