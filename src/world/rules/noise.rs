//! A noise is heard by the creatures of its room on the next tick.

use crate::creature::{Noise, Subject, WorldPoint};
use crate::world::Event;
use crate::world::context::TickContext;
use crate::world::rooms::Rooms;

/// `by` is nobody, for a stone.
pub fn make(ctx: &mut TickContext, rooms: &mut Rooms, point: WorldPoint, radius: f32, by: Option<Subject>) {
    if radius > 0.0
        && let Some(shown) = rooms.on_screen_mut(point.room)
    {
        shown.noises.push(Noise { at: point.at, radius, maker: by });
        ctx.events.push(Event::Noise { room: ctx.room_name(point.room), at: point.at, radius, by });
    }
}
