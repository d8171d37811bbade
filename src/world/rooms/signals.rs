//! Signals: world-wide flags that scripts, levers, plates and zones set, and that gates obey.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{Rooms, mechanisms};
use crate::creature::{Effect, Subject};
use crate::geometry::Cell;
use crate::level::{NamedCell, RoomId};
use crate::physics::Body;
use crate::world::context::TickContext;
use crate::world::creatures::Creatures;
use crate::world::{Event, Player};

pub fn set(
    ctx: &mut TickContext,
    player: &mut Player,
    rooms: &mut Rooms,
    creatures: &mut Creatures,
    name: &Rc<str>,
    on: bool,
) {
    if rooms.signals.contains(name) == on {
        return;
    }
    let signals = Rc::make_mut(&mut rooms.signals);
    if on {
        signals.insert(Rc::clone(name))
    } else {
        signals.remove(name)
    };
    let content = Rc::clone(&ctx.content);
    if content.rooms_with(name).is_some() {
        ctx.events.push(Event::Gate { name: Rc::clone(name), open: on });
    }
    ctx.events.push(Event::Signal { name: Rc::clone(name), on });
    for &room in content.rooms_with(name).unwrap_or_default() {
        mechanisms::update_terrain(ctx, player, rooms, creatures, room);
    }
}

/// A plate or a zone sets its signal only as the first body arrives and as the last leaves, so that a lever
/// or a script may overrule it in between. Off screen it stays as it was.
pub fn update_triggers(ctx: &mut TickContext, player: &Player, rooms: &mut Rooms, creatures: &Creatures) {
    for index in 0..rooms.on_screen.len() {
        let id = rooms.on_screen[index].room;
        let room = ctx.content.room(id);
        if room.plates.is_empty() && room.zones.is_empty() && rooms[id].held.is_empty() {
            continue;
        }
        let has_player = player.room == id && player.pipe.is_none();
        let is_pressed = |plate: &NamedCell| is_pressed(ctx, player, creatures, id, plate.cell);
        let touched = player.body.bounds().cells();
        let zones = room.zones.iter().filter(|zone| has_player && touched.contains(zone.cell));
        let holding = zones.chain(room.plates.iter().filter(|plate| is_pressed(plate))).map(|it| &it.name);
        let mut held: SmallVec<[&Rc<str>; 4]> = holding.collect();
        held.sort_unstable();
        held.dedup();
        if held.iter().copied().eq(&rooms[id].held) {
            continue;
        }
        let before = std::mem::take(&mut rooms[id].held);
        let changed = before.iter().filter(|name| !held.contains(name)).map(|name| (name, false));
        for (name, on) in
            changed.chain(held.iter().filter(|name| !before.contains(name)).map(|&name| (name, true)))
        {
            if on || !rooms.states.iter().any(|other| other.held.contains(name)) {
                ctx.effects.push((Subject::Player, Effect::Signal { name: Rc::clone(name), on }));
            }
        }
        rooms[id].held = held.into_iter().cloned().collect();
    }
}

pub fn is_pressed(
    ctx: &TickContext,
    player: &Player,
    creatures: &Creatures,
    room: RoomId,
    plate: Cell,
) -> bool {
    let tangible = creatures.in_room(room).filter(|creature| !ctx.personality(creature.kind).is_intangible());
    (player.room == room && player.pipe.is_none() && presses(&player.body, plate))
        || tangible.filter_map(|it| it.on_screen()).any(|own| presses(&own.body, plate))
}

fn presses(body: &Body, plate: Cell) -> bool {
    body.grounded && Cell::of_feet(body.feet).row == plate.row && body.bounds().overlaps(plate.bounds())
}
