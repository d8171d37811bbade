//! What the player has found of the world, laid out flat. Every place is in the map's own tiles.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::map_layout::{lay_out_known, leads_back, nearest_side};
use crate::content::Content;
use crate::geometry::{Aabb, Vec2};
use crate::level::{ExitTarget, RoomId, Terrain};
use crate::world::World;

pub struct ExploredWorld {
    pub content: Rc<Content>,
    pub rooms: BTreeMap<RoomId, ExploredRoom>,
    pub here: RoomId,
    pub player: Vec2,
    /// Between two rooms that have been visited and do not adjoin.
    pub passages: Vec<Passage>,
    /// Each way to a room that has not been visited, and the direction in which it leaves.
    pub untaken: Vec<(Vec2, Vec2)>,
    pub forecast: String,
}

pub struct ExploredRoom {
    pub area: Aabb,
    /// As it is now.
    pub terrain: Terrain,
    pub embers: Vec<Vec2>,
}

pub struct Passage {
    pub from: Vec2,
    pub to: Vec2,
    pub is_one_way: bool,
}

impl ExploredWorld {
    pub fn new(world: &World) -> Self {
        let (content, here) = (world.content(), world.player().room);
        let is_known = |id| id == here || world.rooms().visited.contains(&content.room(id).name);
        let mut rooms = BTreeMap::new();
        for (id, area) in lay_out_known(content, here, is_known).into_iter().filter(|&(id, _)| is_known(id)) {
            let embers = world.embers(id).map(|feet| area.min + feet - Vec2::Y * 0.5).collect();
            rooms.insert(id, ExploredRoom { area, terrain: world.terrain(id).clone(), embers });
        }
        let corner = rooms.get(&here).map_or(Vec2::ZERO, |room| room.area.min);
        let mut explored = Self {
            content: Rc::clone(content),
            rooms,
            here,
            player: corner + world.player().body.centre(),
            passages: Vec::new(),
            untaken: Vec::new(),
            forecast: forecast(world),
        };
        for id in Vec::from_iter(explored.rooms.keys().copied()) {
            explored.add_exits(id, is_known);
        }
        explored
    }

    fn add_exits(&mut self, id: RoomId, is_known: impl Fn(RoomId) -> bool) {
        let (room, corner) = (self.content.room(id), self.rooms[&id].area.min);
        // A seam is many exits, of which the middle one is marked.
        let mut seams = BTreeMap::<_, Vec<_>>::new();
        for (index, exit) in room.exits.iter().enumerate() {
            let Some((next, arrival)) = self.content.exit_target(id, index) else { continue };
            let from = corner + exit.door().centre();
            if let ExitTarget::Seam(step @ (cols, rows)) = exit.target {
                if !is_known(next) {
                    seams.entry((next, step)).or_default().push((from, Vec2::new(cols as f32, rows as f32)));
                }
            } else if !is_known(next) {
                self.untaken.push((from, nearest_side(room, exit.door())));
            } else if let Some(other) = self.rooms.get(&next) {
                let is_one_way = !leads_back(&self.content, id, (next, arrival));
                self.passages.push(Passage { from, to: other.area.min + arrival.centre(), is_one_way });
            }
        }
        self.untaken.extend(seams.values().map(|exits| exits[exits.len() / 2]));
    }

    /// The box round all the rooms.
    pub fn bounds(&self) -> Aabb {
        let point = Aabb { min: self.player, max: self.player };
        let grown = |all: Aabb, room: &ExploredRoom| Aabb {
            min: all.min.min(room.area.min),
            max: all.max.max(room.area.max),
        };
        self.rooms.values().fold(point, grown)
    }
}

/// The day, and how long it will stay dry.
pub(super) fn forecast(world: &World) -> String {
    let (weather, content) = (world.weather(), world.content());
    if !content.game.has_rain || !content.mentions(|room| !room.shelters.is_empty()) {
        return String::new();
    }
    let mut text = format!("Day {}.", weather.day);
    if content.has_shelters && !weather.is_threatening() {
        text += &format!(" Dry for about {} min more.", (weather.seconds_left / 60.0).ceil());
    }
    text
}
