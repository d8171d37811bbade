//! The player's keys into movement: pipes, exits, seams, and using what is at hand.

use std::rc::Rc;

use super::Player;
use crate::creature::{Effect, Subject, WorldPoint};
use crate::geometry::{Cell, TICKS_PER_SECOND, Vec2};
use crate::level::{Beacon, RoomId, Terrain};
use crate::physics::{self, Input, Key, PlayerMoveEvents, StepOptions, fits};
use crate::sight::clear_line;
use crate::world::context::TickContext;
use crate::world::rooms::Rooms;
use crate::world::weather::WeatherState;
use crate::world::{Event, WeatherPhase};

/// Returns what the body did, and the room that it left if it took an exit.
pub(in crate::world) fn step(
    ctx: &mut TickContext,
    player: &mut Player,
    rooms: &Rooms,
    weather: &mut WeatherState,
    input: Input,
    is_held: bool,
) -> (PlayerMoveEvents, Option<RoomId>) {
    let (content, room, id) = (Rc::clone(&ctx.content), player.room, Subject::Player);
    player.previous_body = player.body;
    if player.body.grounded || player.controls.climbing || is_held {
        player.is_knocked_back = false;
    }
    if let Some((far_end, ticks)) = player.pipe {
        player.pipe = Some((far_end, ticks.saturating_sub(1)));
        if ticks <= 1 {
            player.place(&content, rooms, WorldPoint { room, at: far_end.feet() });
        }
        return (PlayerMoveEvents::default(), None);
    }
    let scene = rooms.player_physics(&content, room);
    let moves = if is_held {
        player.hurled_ticks = 0;
        PlayerMoveEvents { pressed: player.controls.read_keys(input), ..PlayerMoveEvents::default() }
    } else if player.hurled_ticks > 0 {
        let contacts = physics::step(&mut player.body, scene, StepOptions::NORMAL);
        player.hurled_ticks = if player.body.grounded { 0 } else { player.hurled_ticks - 1 };
        PlayerMoveEvents { pressed: player.controls.read_keys(input), jumped: false, contacts }
    } else {
        player.controls.tick(&mut player.body, input, scene, &content.athletics.at_pace(player.slow.pace()))
    };
    if moves.jumped {
        ctx.events.push(Event::Jumped { id });
    }
    if let Some(speed) = moves.contacts.landing
        && ctx.now > 1
    {
        ctx.events.push(Event::Landed { id, speed });
    }

    let was_in = player.in_exit;
    player.in_exit = content.room(room).exit_entered(player.body.bounds());
    if player.in_exit != was_in
        && let Some((next, door)) = player.in_exit.and_then(|exit| content.exit_target(room, exit))
    {
        ctx.events.push(Event::Crossed { id, from: ctx.room_name(room), to: ctx.room_name(next) });
        let motion = (player.body.velocity, player.controls.climbing);
        player.place(&content, rooms, WorldPoint { room: next, at: door.feet() });
        (player.body.velocity, player.controls.climbing) = motion;
        return (moves, Some(room));
    }
    if input.is_held(Key::Use) && (player.use_pending || moves.pressed.is_held(Key::Use)) {
        player.use_pending = !use_what_is_here(ctx, player, &rooms[room].terrain, weather);
    }
    (moves, None)
}

/// Pulls the nearest lever that the body touches, or else lights the beacon, enters a pipe or sleeps through
/// the rain. Returns whether there was anything to do.
fn use_what_is_here(
    ctx: &mut TickContext,
    player: &mut Player,
    terrain: &Terrain,
    weather: &mut WeatherState,
) -> bool {
    let (room, centre, touched) =
        (ctx.content.room(player.room), player.body.centre(), player.body.bounds().cells());
    let distance = |cell: Cell| cell.centre().distance(centre);
    let is_at_hand =
        |cell: Cell| distance(cell) <= Beacon::REACH && clear_line(terrain, centre, cell.centre());
    let levers = room.levers.iter().filter(|lever| touched.contains(lever.cell));
    if let Some(lever) = levers.min_by(|a, b| distance(a.cell).total_cmp(&distance(b.cell))) {
        ctx.effects.push((Subject::Player, Effect::Toggle(Rc::clone(&lever.name))));
    } else if let Some(beacon) = room.beacon.filter(|beacon| is_at_hand(beacon.cell)) {
        if !player.has_won {
            let lacking = beacon.embers.saturating_sub(player.embers);
            ctx.events.push(Event::Beacon { lit: lacking == 0, lacking });
            if lacking == 0 {
                ctx.effects.push((Subject::Player, Effect::Win));
            }
        }
    } else if let Some(far_end) = touched.cells().find_map(|cell| room.pipe_from(cell)) {
        let ticks = distance(far_end) / ctx.content.tuning.nav.pipe_speed * TICKS_PER_SECOND;
        (player.pipe, player.body.velocity) = (Some((far_end, ticks.ceil() as u32)), Vec2::ZERO);
    } else if weather.phase != WeatherPhase::Dry && player.is_covered(&ctx.content) {
        weather.begin(ctx, WeatherPhase::Dry);
    } else {
        return false;
    }
    true
}

/// Takes the player, with all of its motion, into the room that the body has gone over the edge to. Returns
/// the room that it left.
pub fn cross_seam(ctx: &mut TickContext, player: &mut Player, rooms: &Rooms) -> Option<RoomId> {
    let left = player.room;
    let (room, feet) = ctx.content.room_beyond_edge(left, player.body.feet)?;
    ctx.events.push(Event::Crossed {
        id: Subject::Player,
        from: ctx.room_name(left),
        to: ctx.room_name(room),
    });
    player.previous_body.feet += feet - player.body.feet;
    (player.room, player.body.feet, player.in_exit) = (room, feet, None);
    if !fits(&rooms[room].terrain, player.body.bounds()) {
        player.body.push_out_of_walls(&rooms[room].terrain);
    }
    player.entrance = player.body.feet;
    Some(left)
}
