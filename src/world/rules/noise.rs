//! A noise is heard by the creatures of its room, and of those that adjoin it, on the next tick.

use crate::creature::{Noise, Subject, WorldPoint};
use crate::world::Event;
use crate::world::context::TickContext;
use crate::world::rooms::Rooms;

/// `by` is nobody, for a stone.
pub fn make(ctx: &mut TickContext, rooms: &mut Rooms, point: WorldPoint, radius: f32, by: Option<Subject>) {
    if radius > 0.0 && rooms.on_screen(point.room).is_some() {
        let adjoining = ctx.content.places.adjoining(point.room);
        for shown in &mut rooms.on_screen {
            if shown.room == point.room || adjoining.iter().any(|&(room, _)| room == shown.room) {
                shown.noises.push(Noise { at: point, radius, maker: by });
            }
        }
        ctx.events.push(Event::Noise { room: ctx.room_name(point.room), at: point.at, radius, by });
    }
}
