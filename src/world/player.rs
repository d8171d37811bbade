//! The player's body in the world: levers, pipes and exits.

use std::rc::Rc;

use serde::Serialize;

use super::{Event, World};
use crate::content::Content;
use crate::geometry::{Cell, TICKS_PER_SECOND, Vec2};
use crate::level::{Beacon, RoomId};
use crate::physics::{Body, Input, Key, PhysicsScene, PlayerController, PlayerMoveEvents};
use crate::sight::clear_line;

#[derive(Clone, Serialize)]
pub struct Player {
    pub room: RoomId,
    pub body: Body,
    pub controls: PlayerController,
    /// Inside a pipe: its far end, and the ticks until the player is there.
    pub pipe: Option<(Cell, u32)>,
    /// The exit that the body is in. It fires again only after the body has left it.
    pub(super) in_exit: Option<usize>,
    /// `use` is held, and this press has not found anything to use yet.
    reaching: bool,
}

impl Player {
    pub(super) fn at_start(content: &Content) -> Self {
        let room = content.room(Content::START);
        let body = Body::new(room.start.unwrap_or_default().feet(), content.athletics.size());
        let mut player = Self {
            room: Content::START,
            body,
            controls: PlayerController::default(),
            pipe: None,
            in_exit: None,
            reaching: false,
        };
        player.body.push_out_of_walls(&room.terrain);
        player
    }
}

impl World {
    pub(super) fn move_player(&mut self, input: Input) -> PlayerMoveEvents {
        let content = Rc::clone(&self.content);
        let (room, player) = (content.room(self.player.room), &mut self.player);
        if let Some((far_end, ticks)) = player.pipe {
            player.pipe = Some((far_end, ticks.saturating_sub(1)));
            if ticks <= 1 {
                self.put_player(self.player.room, far_end.feet());
            }
            return PlayerMoveEvents::default();
        }
        let decks =
            self.stages.iter().find(|stage| stage.room == player.room).map_or(&[][..], |stage| &stage.decks);
        let space = PhysicsScene {
            terrain: &self.rooms[player.room.index()].terrain,
            lifts: decks,
            physics: &content.tuning.physics,
        };
        let moves = player.controls.tick(&mut player.body, input, space, &content.athletics);
        self.events.extend(moves.jumped.then_some(Event::Jumped { id: None }));
        self.events.extend(
            moves.contacts.landing.filter(|_| self.tick > 1).map(|speed| Event::Landed { id: None, speed }),
        );

        let exit = room.exit_entered(player.body.bounds());
        let entered = exit.filter(|_| player.in_exit != exit);
        player.in_exit = exit;
        if let Some((next, door)) = entered.and_then(|exit| content.exit_target(player.room, exit)) {
            self.events.push(Event::Crossed {
                id: None,
                from: room.name.clone(),
                to: content.room(next).name.clone(),
            });
            let (velocity, climbing) = (player.body.velocity, player.controls.climbing);
            let left = player.room;
            self.put_player(next, door.feet());
            self.witness_exit(left);
            (self.player.body.velocity, self.player.controls.climbing) = (velocity, climbing);
        } else if input.is_held(Key::Use) && (player.reaching || moves.pressed.is_held(Key::Use)) {
            self.player.reaching = !self.use_what_is_here();
        }
        self.cross_seam();
        moves
    }

    /// Pulls the nearest lever that the body touches, or else lights the beacon, enters a pipe or rests.
    /// Returns whether there was anything to do.
    fn use_what_is_here(&mut self) -> bool {
        let content = Rc::clone(&self.content);
        let (room, body) = (content.room(self.player.room), self.player.body);
        let touched = body.bounds().cells();
        let distance = |cell: Cell| cell.centre().distance(body.centre());
        let terrain = self.terrain(self.player.room);
        let is_at_hand =
            |cell: Cell| distance(cell) <= Beacon::REACH && clear_line(terrain, body.centre(), cell.centre());
        let levers = room.levers.iter().filter(|lever| touched.contains(lever.cell));
        if let Some(lever) = levers.min_by(|a, b| distance(a.cell).total_cmp(&distance(b.cell))) {
            self.toggle_gate(&lever.name);
        } else if let Some(beacon) = room.beacon.filter(|beacon| is_at_hand(beacon.cell)) {
            self.kindle(beacon.embers);
        } else if let Some(far_end) = touched.cells().find_map(|cell| room.pipe_from(cell)) {
            let ticks = distance(far_end) / content.tuning.nav.pipe_speed * TICKS_PER_SECOND;
            (self.player.pipe, self.player.body.velocity) =
                (Some((far_end, ticks.ceil() as u32)), Vec2::ZERO);
        } else {
            return self.rest();
        }
        true
    }

    /// Sets the player down at rest, in any room. An exit at that spot does not fire.
    pub(super) fn put_player(&mut self, room: RoomId, feet: Vec2) {
        let player = &mut self.player;
        (player.room, player.pipe) = (room, None);
        player.body = Body::new(feet, self.content.athletics.size());
        player.controls.knock(&mut player.body, Vec2::ZERO);
        player.body.push_out_of_walls(&self.rooms[room.index()].terrain);
        player.in_exit = self.content.room(room).exit_entered(player.body.bounds());
        self.realize(room);
    }
}
