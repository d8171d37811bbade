//! Births and deaths. A den replaces only a creature that a room's file places, so the world can neither
//! empty nor flood.

use std::rc::Rc;

use super::{Creature, CreatureBody, Creatures, OffScreenState, ScreenPresence, Vitals, off_screen};
use crate::creature::{AlertLevel, CreatureId, KindId, MarkerAndDenIndex, Mind, Subject, Summon, WorldPoint};
use crate::geometry::{Facing, Vec2, to_ticks};
use crate::level::{RoomId, RoomParamValue, Spawn};
use crate::nav::RoomGraphs;
use crate::world::Event;
use crate::world::context::TickContext;
use crate::world::rooms::Rooms;
use crate::world::rules::embers;
use crate::world::rules::health::{self, Hit};

struct SpawnRequest {
    kind: KindId,
    at: WorldPoint,
    home: WorldPoint,
    facing: Facing,
    params: Rc<[(String, RoomParamValue)]>,
    summoner: Option<CreatureId>,
}

impl SpawnRequest {
    /// For a glyph in a room's file.
    fn of(ctx: &TickContext, room: RoomId, spawn: &Spawn) -> Option<Self> {
        let (kind, home) =
            (ctx.content.personalities.find(&spawn.kind)?, WorldPoint { room, at: spawn.cell.feet() });
        Some(Self {
            kind,
            at: home,
            home,
            facing: spawn.facing,
            params: spawn.params.clone(),
            summoner: None,
        })
    }
}

fn spawn(
    ctx: &mut TickContext,
    rooms: &mut Rooms,
    creatures: &mut Creatures,
    request: SpawnRequest,
) -> CreatureId {
    let SpawnRequest { kind, at: WorldPoint { room, at: feet }, home, facing, params, summoner } = request;
    let (seed, personality) = (ctx.rng.draw(|rng| rng.u64(..)), ctx.personality(kind));
    let mut mind = Box::new(Mind::new(personality, params, home, seed));
    mind.set_born(ctx.now);
    if let Some(summoner) = summoner {
        mind.set_summoner(summoner);
    }
    creatures.last_id += 1;
    let index = creatures.add(Creature {
        id: creatures.last_id,
        kind,
        room,
        mind,
        vitals: Vitals { health: personality.health, ..Vitals::default() },
        ember: None,
        alert: AlertLevel::Calm,
        pose: None,
        gaze: None,
        presence: ScreenPresence::OffScreen(OffScreenState { feet, facing, journey: None, leg: None }),
    });
    off_screen::resume(ctx, rooms, creatures, index);
    creatures.last_id
}

/// `by` is the summoner, or none for a test or the workbench.
pub fn summon(
    ctx: &mut TickContext,
    rooms: &mut Rooms,
    creatures: &mut Creatures,
    by: Option<CreatureId>,
    summon: Summon,
) {
    let Summon { kind, at, facing, params, velocity, is_bound } = summon;
    let id = spawn(ctx, rooms, creatures, SpawnRequest { kind, at, home: at, facing, params, summoner: by });
    if let Some(creature) = creatures.by_id_mut(id)
        && velocity != Vec2::ZERO
    {
        health::throw(ctx, creature, velocity, health::STAGGER_TICKS);
    }
    let Some(by) = by else { return };
    if is_bound {
        creatures.ties.parts.insert(id, by);
    }
    if let Some(summoner) = creatures.by_id_mut(by) {
        summoner.mind.add_summoned(id);
    }
    let (kind, room) = (Rc::clone(&ctx.personality(kind).name), ctx.room_name(at.room));
    ctx.events.push(Event::Summoned { id, kind, by, room, at: at.at });
}

pub fn change_kind(
    ctx: &mut TickContext,
    rooms: &mut Rooms,
    creatures: &mut Creatures,
    id: CreatureId,
    kind: KindId,
    keeps_health: bool,
) {
    let Some(index) = creatures.index_of(id) else { return };
    off_screen::interrupt(ctx, rooms, &mut creatures[index]);
    creatures.refile(index, creatures[index].room, kind);
    let (creature, personality) = (&mut creatures[index], Rc::clone(ctx.content.personalities.get(kind)));
    creature.mind.change_to(&personality, &ctx.content.personalities.targets);
    creature.mind.set_born(ctx.now);
    let health =
        if keeps_health { creature.vitals.health.clamp(1, personality.health) } else { personality.health };
    // The blow that changed it does not land again.
    creature.vitals =
        Vitals { health, hit_at: creature.vitals.hit_at, changed_at: Some(ctx.now), ..Vitals::default() };
    (creature.pose, creature.gaze) = (None, None);
    match &mut creature.presence {
        ScreenPresence::OnScreen(own) => {
            let graph = rooms.graphs(&ctx.content, kind).graph(creature.room);
            let mut new = CreatureBody::new(graph, own.body.feet, own.locomotion.facing);
            (new.body.velocity, new.touching) = (own.body.velocity, std::mem::take(&mut own.touching));
            new.body.grounded = own.body.grounded && new.body.feet == own.body.feet;
            new.locomotion.hold(new.body.grounded || personality.gait.flies);
            **own = new;
        }
        ScreenPresence::OffScreen(state) => state.journey = None,
    }
    ctx.events.push(Event::Became { id, kind: Rc::clone(&personality.name) });
}

pub fn vanish(ctx: &mut TickContext, rooms: &mut Rooms, creatures: &mut Creatures, id: CreatureId) {
    if let Some(creature) = creatures.by_id(id) {
        ctx.events.push(Event::Vanished { id, room: ctx.room_name(creature.room), at: creature.feet() });
        remove(ctx, rooms, creatures, id);
    }
}

/// Each `bound` creature dies if its summoner has, and vanishes if that has gone with no corpse.
pub fn end_bound_parts(ctx: &mut TickContext, rooms: &mut Rooms, creatures: &mut Creatures) {
    let mut parts = std::mem::take(&mut creatures.ties.parts);
    parts.retain(|&part, &mut summoner| {
        let is_alive = |id| creatures.by_id(id).map(|creature| creature.vitals.health > 0);
        match (is_alive(part), is_alive(summoner)) {
            (None, _) => return false,
            (Some(true), None) => vanish(ctx, rooms, creatures, part),
            (Some(true), Some(false)) => health::kill(ctx, rooms, creatures, part, Hit::default()),
            _ => {}
        }
        true
    });
    creatures.ties.parts = parts;
}

/// Takes a creature out of the world for good. It leaves behind what it carried.
pub fn remove(ctx: &mut TickContext, rooms: &mut Rooms, creatures: &mut Creatures, id: CreatureId) {
    embers::drop_carried(ctx, rooms, creatures, id);
    creatures.remove(id);
}

/// Makes the creatures of new glyphs, and gives the others their glyphs' present places and overrides.
pub fn fill_spawns(ctx: &mut TickContext, rooms: &mut Rooms, creatures: &mut Creatures) {
    for (id, room) in Rc::clone(&ctx.content).rooms() {
        for (index, glyph) in room.spawns.iter().enumerate() {
            let Some(request) = SpawnRequest::of(ctx, id, glyph) else { continue };
            let Some(spawned) = rooms[id].spawned[index] else {
                rooms[id].spawned[index] = Some(spawn(ctx, rooms, creatures, request));
                continue;
            };
            if let Some(creature) = creatures.by_id_mut(spawned) {
                creature.mind.reconfigure(ctx.personality(creature.kind), request.home, request.params);
                if creature.kind != request.kind {
                    creature.mind.refit(ctx.personality(creature.kind), &ctx.content.personalities.targets);
                }
            }
        }
    }
}

/// Each room has its turn once in a while, so that no tick looks at them all.
pub fn refill_dens(ctx: &mut TickContext, rooms: &mut Rooms, creatures: &mut Creatures) {
    let (content, period) = (Rc::clone(&ctx.content), u64::from(to_ticks(ctx.content.tuning.world.refill)));
    if period == 0 || !content.places.has_dens() {
        return;
    }
    for room in ((ctx.now % period) as u32..rooms.states.len() as u32).step_by(period as usize).map(RoomId) {
        for (index, glyph) in content.room(room).spawns.iter().enumerate() {
            if rooms[room].spawned[index].is_some_and(|id| creatures.index_of(id).is_none())
                && let Some(request) = SpawnRequest::of(ctx, room, glyph)
                && !ctx.personality(request.kind).persistent
                && let Some(den) = rooms.graphs(&content, request.kind).den_for_home(request.home)
            {
                let id = spawn(ctx, rooms, creatures, SpawnRequest { at: den, ..request });
                rooms[room].spawned[index] = Some(id);
                ctx.events.push(Event::Born { id, room: ctx.room_name(den.room) });
            }
        }
    }
}

/// A kill feeds the killer, and is counted for the census. Both creatures must still exist.
pub fn record_meal(ctx: &mut TickContext, creatures: &mut Creatures, eater: CreatureId, prey: CreatureId) {
    let (Some(index), Some(victim)) = (creatures.index_of(eater), creatures.by_id(prey)) else { return };
    let kinds = [creatures[index].kind, victim.kind].map(|kind| Rc::clone(&ctx.personality(kind).name));
    ctx.events.push(Event::Ate { id: eater, prey, room: ctx.room_name(victim.room) });
    creatures[index].mind.feed(Subject::Creature(prey), ctx.now as u32);
    *creatures.meals.entry(kinds).or_default() += 1;
}

pub fn is_in_its_den(ctx: &TickContext, creature: &Creature) -> bool {
    let mut dens = ctx.content.places.dens_of(creature.kind, creature.room, &ctx.content.personalities);
    creature.journey().is_none_or(|journey| journey.room == creature.room)
        && dens.any(|den| den.distance(creature.map_position(ctx.now)) <= MarkerAndDenIndex::DEN_RADIUS)
}

/// Whether it has been knocked or shut out of reach of every den. The rain takes it, so that a den can
/// replace it.
pub fn is_stranded(ctx: &TickContext, rooms: &mut Rooms, creature: &Creature) -> bool {
    let mut graphs = rooms.graphs(&ctx.content, creature.kind);
    !is_in_its_den(ctx, creature)
        && !graphs.cell_at(creature.footing()).is_some_and(|start| graphs.leads_to_a_den(start))
        && graphs.den_for_home(creature.mind.home()).is_some()
}
