//! Lifts, gates and crumbling blocks: the parts of a room that move while the game runs.

use serde::Serialize;

use super::{RoomState, Rooms};
use crate::geometry::{Cell, Vec2, to_ticks};
use crate::level::{Room, RoomId, Terrain, Tile};
use crate::physics::{Body, LiftSchedule, PhysicsScene, StepOptions, floor_between, step};
use crate::world::context::TickContext;
use crate::world::creatures::{Creatures, off_screen, on_screen};
use crate::world::rules::embers;
use crate::world::{Event, Player};

/// A block gives way under the player alone; creatures do not set it off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum CrumbleBlock {
    /// In its place.
    Whole,
    /// The player has stood on it.
    Shaking { falls_at: u64 },
    /// On its way down, where nothing can touch it.
    Falling(Body),
    /// Solid again in `cell`, or shattered if it came down on something that must stay usable.
    Fallen { cell: Option<Cell>, since: u64 },
}

pub fn move_lifts(ctx: &TickContext, rooms: &mut Rooms) {
    for shown in &mut rooms.on_screen {
        let lifts = &ctx.content.room(shown.room).lifts;
        shown.lifts.clear();
        shown.lifts.extend(lifts.iter().map(|lift| LiftSchedule::of(lift).platform_at(ctx.now)));
    }
}

pub fn move_blocks(ctx: &mut TickContext, player: &mut Player, rooms: &mut Rooms, creatures: &mut Creatures) {
    for shown in 0..rooms.on_screen.len() {
        let room = rooms.on_screen[shown].room;
        for index in 0..rooms[room].blocks.len() {
            let (before, after) =
                (rooms[room].blocks[index], next_state(ctx, player, &rooms[room], room, index));
            rooms[room].blocks[index] = after;
            let home = ctx.content.room(room).crumbles[index];
            if before.cell(home) != after.cell(home) {
                // At once, so that two blocks never land in one cell.
                update_terrain(ctx, player, rooms, creatures, room);
            }
            ctx.events.push(match (before, after) {
                (CrumbleBlock::Falling(_), CrumbleBlock::Falling(_)) => continue,
                (_, CrumbleBlock::Falling(body)) => {
                    Event::BlockFell { room: ctx.room_name(room), at: body.feet }
                }
                (CrumbleBlock::Falling(body), _) => {
                    Event::BlockLanded { room: ctx.room_name(room), at: body.feet }
                }
                _ => continue,
            });
        }
    }
}

fn next_state(
    ctx: &TickContext,
    player: &Player,
    state: &RoomState,
    id: RoomId,
    index: usize,
) -> CrumbleBlock {
    use CrumbleBlock::{Fallen, Falling, Shaking, Whole};
    let (room, tuning, terrain) = (ctx.content.room(id), &ctx.content.tuning, &state.terrain);
    let (home, now, blocks) = (room.crumbles[index], ctx.now, &tuning.blocks);
    let falling_from = |cell: Cell| Falling(Body::new(cell.feet(), Vec2::ONE));
    let unsupported =
        |cell: Cell| floor_between(terrain, cell.bounds(), cell.feet().y, f32::NEG_INFINITY).is_none();
    let stood_on = player.room == id
        && player.body.grounded
        && player.body.feet.y == home.row as f32
        && player.body.bounds().cells().contains(home.offset(0, -1));
    match state.blocks[index] {
        Whole if stood_on => Shaking { falls_at: now + u64::from(to_ticks(blocks.crumble_delay)) },
        Shaking { falls_at } if now >= falls_at => falling_from(home),
        Falling(mut body) => {
            step(
                &mut body,
                PhysicsScene { terrain, lifts: &[], physics: &tuning.physics },
                StepOptions::NORMAL,
            );
            let cell = Some(Cell::of_feet(body.feet))
                .filter(|&cell| cell != home && can_rest_in(room, terrain, cell));
            if body.grounded { Fallen { cell, since: now } } else { Falling(body) }
        }
        Fallen { since, .. } if blocks.regrow > 0.0 && now >= since + u64::from(to_ticks(blocks.regrow)) => {
            Whole
        }
        Fallen { cell: Some(cell), .. } if unsupported(cell) => falling_from(cell),
        unchanged => unchanged,
    }
}

/// A room's cells under the present gates and blocks.
pub fn current_terrain(rooms: &Rooms, id: RoomId, room: &Room) -> Terrain {
    let blocks = room.crumbles.iter().zip(&rooms[id].blocks).map(|(&home, block)| (home, block.cell(home)));
    let moved = blocks.filter(|&(home, now)| now != Some(home));
    let opened = room.gates.iter().filter(|gate| rooms.signals.contains(&gate.name)).map(|gate| gate.cell);
    let emptied = opened.chain(moved.clone().map(|(home, _)| home)).map(|cell| (cell, Tile::Air));
    room.terrain.with(emptied.chain(moved.filter_map(|(_, now)| Some((now?, Tile::Solid)))))
}

/// Brings a room's cells up to date, and with them its graphs and everyone in it.
pub(super) fn update_terrain(
    ctx: &TickContext,
    player: &mut Player,
    rooms: &mut Rooms,
    creatures: &mut Creatures,
    room: RoomId,
) {
    let ids = creatures.ids_in(room);
    for &id in &ids {
        if let Some(creature) = creatures.by_id_mut(id) {
            off_screen::interrupt(ctx, rooms, creature);
        }
    }
    rooms[room].terrain = current_terrain(rooms, room, ctx.content.room(room));
    rooms[room].graphs.clear();
    rooms.forget_routes();
    on_screen::refresh_graphs(&ctx.content, rooms, creatures, room);
    if player.room == room {
        player.body.push_out_of_walls(&rooms[room].terrain);
    }
    embers::unbury(&mut rooms[room]);
    off_screen::resume_all(ctx, rooms, creatures, ids);
    for shown in &rooms.on_screen {
        for id in creatures.ids_in(shown.room) {
            if let Some(own) = creatures.body_mut(id) {
                own.locomotion.forget_goal();
            }
        }
    }
}

impl CrumbleBlock {
    /// The cell that it fills.
    pub fn cell(self, home: Cell) -> Option<Cell> {
        match self {
            Self::Whole | Self::Shaking { .. } => Some(home),
            Self::Falling(_) => None,
            Self::Fallen { cell, .. } => cell,
        }
    }
}

fn can_rest_in(room: &Room, terrain: &Terrain, cell: Cell) -> bool {
    let in_use = room.arrivals.values().any(|&arrival| arrival == cell)
        || [&room.levers, &room.gates, &room.markers, &room.signs]
            .into_iter()
            .flatten()
            .any(|it| it.cell == cell)
        || room.dens.iter().any(|den| den.cell == cell)
        || room.beacon.is_some_and(|beacon| beacon.cell == cell)
        || room.shelters.contains(&cell)
        || room.patches.has_any(cell)
        || room.lights.iter().any(|light| light.cell == cell)
        || room.embers.contains(&cell)
        || room.exit_at(cell).is_some()
        || room.pipe_from(cell).is_some();
    !in_use && matches!(terrain.tile(cell), Tile::Air | Tile::Spikes)
}
