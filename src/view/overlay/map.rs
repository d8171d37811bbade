//! The world at a glance: rooms, the ways between them, and where every creature is and is going.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{Vec3, vec3};

use super::explored::forecast;
use super::map_icons::Icon;
use super::map_layout::{lay_out, leads_back};
use super::map_shapes::{BACKGROUND, paint_one_way, terrain_runs};
use crate::content::Content;
use crate::geometry::{Aabb, Cell, Vec2, vec2};
use crate::level::{RoomId, Terrain, Tile};
use crate::view::camera::CameraView;
use crate::view::draw::{EMBER, FLAME, Fill, Mesh, PALE, rgb};
use crate::view::ui::{FontStyle, UiDrawList, truncated};
use crate::world::{Creature, World};

const WALL: Vec3 = vec3(0.27, 0.33, 0.42);
const TWO_WAY: Vec3 = vec3(0.45, 0.75, 0.85);
const ONE_WAY: Vec3 = vec3(1.0, 0.45, 0.35);
/// One entry in the list of creatures, and how many rows of them there may be.
const ENTRY: Vec2 = vec2(300.0, 19.0);
const MAX_ROWS: usize = 9;
const MARGIN: f32 = 30.0;
/// In a crowd, only this many get a mark.
const MAX_MARKERS: usize = 2000;

pub struct WorldMap {
    content: Rc<Content>,
    rooms: BTreeMap<RoomId, (Aabb, Terrain)>,
    here: RoomId,
    player: Vec2,
    markers: Vec<MapOverlayCreature>,
    /// Each loose ember, with its room.
    embers: Vec<(RoomId, Vec2)>,
    /// The day, the weather and the totals.
    caption: String,
    population: usize,
}

struct MapOverlayCreature {
    id: u32,
    colour: Vec3,
    at: Vec2,
    destination: Option<Vec2>,
    /// Its kind, its wish and the room of its destination.
    label: String,
}

impl WorldMap {
    /// The player's map where `hints.map` is off: no creatures, and only where they have been.
    pub fn of_rooms_visited(world: &World) -> Self {
        let mut map = Self::of_everything(world);
        let visited = &world.rooms().visited;
        map.rooms.retain(|&id, _| visited.contains(&world.content().room(id).name) || id == map.here);
        map.embers.retain(|(id, _)| map.rooms.contains_key(id));
        Self { markers: Vec::new(), population: 0, caption: forecast(world), ..map }
    }

    pub fn of_everything(world: &World) -> Self {
        let (content, player, weather) = (world.content(), world.player(), world.weather());
        let boxes = lay_out(content, player.room);
        let place = |room: RoomId, at: Vec2| Some(boxes.get(&room)?.min + at - Vec2::Y * 0.5);
        let marker = |creature: &Creature| {
            let (personality, journey) = (content.personalities.get(creature.kind), creature.journey());
            let at = place(creature.room, creature.map_position(world.now()))?;
            let doing = creature.wish_name().or(creature.mind.node(personality)).unwrap_or("waits");
            let mut label = format!("{}: {doing}", personality.name);
            if let Some(journey) = &journey
                && journey.room != creature.room
            {
                label += &format!(", to {}", content.room(journey.room).name);
            }
            let colour = rgb(personality.look.accent).lerp(Vec3::ONE, 0.25);
            let destination = journey.and_then(|journey| place(journey.room, journey.point));
            Some(MapOverlayCreature {
                id: creature.id,
                colour,
                at,
                destination,
                label: truncated(&label, 36),
            })
        };
        let embers_in = |id: RoomId| world.embers(id).filter_map(move |at| Some((id, place(id, at)?)));
        let (day, left, shown) = (weather.day, weather.seconds_left, boxes.len());
        let (phase, rooms) = (weather.phase.name(), content.rooms().len());
        let mut caption = format!("Rooms shown: {shown} of {rooms}.");
        if content.game.has_rain {
            caption = format!("Day {day}, {phase} for {left:.0} s more. {caption}");
        }
        Self {
            content: Rc::clone(content),
            here: player.room,
            player: place(player.room, player.body.feet).unwrap_or_default(),
            markers: world.creatures().iter().filter_map(marker).take(MAX_MARKERS).collect(),
            embers: boxes.keys().copied().flat_map(embers_in).take(MAX_MARKERS).collect(),
            caption,
            population: world.creatures().len(),
            rooms: boxes.iter().map(|(&id, &area)| (id, (area, world.terrain(id).clone()))).collect(),
        }
    }

    /// Adds the text to `ui`, and returns the mesh and the camera to draw it with.
    pub(in crate::view) fn paint(&self, ui: &mut UiDrawList) -> (Mesh, CameraView) {
        let columns = (((ui.size.x - MARGIN) / ENTRY.x) as usize).max(1);
        let rows = (self.markers.len() + 1).div_ceil(columns).min(MAX_ROWS);
        let view = self.fit(ui, rows as f32 * ENTRY.y);
        let (mut mesh, unit) = (Mesh::default(), ui.scale / view.pixels_per_tile);
        let to_ui = |at: Vec2| view.to_pixels(at) / view.pixels_per_tile / unit;
        mesh.rect(view.centre - view.half, view.centre + view.half, Fill::translucent(BACKGROUND, 0.96));
        for (&id, (area, terrain)) in &self.rooms {
            let (room, colour) = (self.content.room(id), if id == self.here { FLAME } else { PALE * 0.75 });
            mesh.rect(area.min - unit, area.max + unit, Fill::plain(colour * 0.7));
            mesh.rect(area.min, area.max, Fill::plain(BACKGROUND * 2.0));
            paint_terrain(terrain, area.min, unit, &mut mesh);
            for base in room.shelters.iter().map(|shelter| area.min + shelter.feet()) {
                mesh.spike(base, base - Vec2::Y * 9.0 * unit, 9.0 * unit, Fill::plain(PALE));
            }
            if let Some(beacon) = room.beacon {
                mesh.ring(area.min + beacon.cell.centre(), 6.0 * unit, 2.5 * unit, Fill::plain(FLAME));
            }
            let name = truncated(&room.name, 24);
            ui.text(&name, to_ui(area.min) - Vec2::Y * 4.0, FontStyle::Small, colour, 1.0);
        }
        for &id in self.rooms.keys() {
            self.paint_exits(id, unit, &mut mesh);
        }
        for &(_, at) in &self.embers {
            mesh.disc(at, 2.5 * unit, Fill::plain(EMBER));
        }
        for marker in &self.markers {
            if let Some(goal) = marker.destination {
                mesh.line(marker.at, goal, 1.2 * unit, Fill::translucent(marker.colour, 0.6));
                mesh.ring(goal, 3.0 * unit, 1.2 * unit, Fill::plain(marker.colour));
            }
            mesh.disc(marker.at, 5.0 * unit, Fill::plain(BACKGROUND));
            mesh.disc(marker.at, 3.6 * unit, Fill::plain(marker.colour));
        }
        mesh.halo(self.player, 22.0 * unit, Fill::glow(EMBER));
        mesh.disc(self.player, 4.5 * unit, Fill::plain(FLAME));

        let listed = self.markers.len().min(rows * columns - 1);
        let corner = vec2(MARGIN, ui.size.y - rows as f32 * ENTRY.y);
        let entry_at = |index: usize| corner + vec2((index / rows) as f32, (index % rows) as f32) * ENTRY;
        for (row, marker) in self.markers.iter().take(listed).enumerate() {
            for at in [to_ui(marker.at) + vec2(3.0, -5.0), entry_at(row)] {
                ui.text(&marker.id.to_string(), at, FontStyle::Small, marker.colour, 1.0);
            }
            ui.text(&marker.label, entry_at(row) + Vec2::X * 34.0, FontStyle::Small, PALE, 1.0);
        }
        if self.population > listed {
            let more = format!("and {} more", self.population - listed);
            ui.text(&more, entry_at(listed), FontStyle::Small, PALE, 0.7);
        }
        let mut at = vec2(MARGIN, MARGIN + 6.0);
        let ways = [(&*self.caption, PALE), ("Both ways", TWO_WAY), ("One way (arrow)", ONE_WAY)];
        let things = Icon::of_things(&self.content).into_iter().map(|(icon, name)| match icon {
            Icon::Shelter => (format!("{name} (roof)"), PALE),
            Icon::Beacon => (format!("{name} (ring)"), FLAME),
            _ => (format!("{name} (dot)"), EMBER),
        });
        for (text, colour) in ways.map(|(text, colour)| (text.to_owned(), colour)).into_iter().chain(things) {
            at.x += ui.text(&text, at, FontStyle::Small, colour, 1.0) + 18.0;
        }
        (mesh, view)
    }

    /// Fits all the rooms between the caption and the list.
    fn fit(&self, ui: &UiDrawList, list_height: f32) -> CameraView {
        let areas = || self.rooms.values().map(|(area, _)| area);
        let min = areas().map(|area| area.min).fold(Vec2::MAX, Vec2::min);
        let max = areas().map(|area| area.max).fold(Vec2::MIN, Vec2::max);
        let room = (ui.size - vec2(0.0, list_height + MARGIN * 2.0) - MARGIN * 2.0).max(Vec2::ONE);
        let zoom = (room / (max - min)).min_element().min(8.0);
        let centre = (min + max) / 2.0 + vec2(0.0, list_height - MARGIN) / 2.0 / zoom;
        CameraView { centre, half: ui.size / 2.0 / zoom, pixels_per_tile: zoom * ui.scale }
    }

    fn paint_exits(&self, id: RoomId, unit: f32, mesh: &mut Mesh) {
        let content = &self.content;
        let place = |room: RoomId, cell: Cell| Some(self.rooms.get(&room)?.0.min + cell.centre());
        for (index, exit) in content.room(id).exits.iter().enumerate() {
            let Some((next, arrival)) = content.exit_target(id, index) else { continue };
            let Some(from) = place(id, exit.door()) else { continue };
            let Some(to) = place(next, arrival) else {
                // It leads off the map.
                mesh.ring(from, 5.0 * unit, 2.0 * unit, Fill::plain(TWO_WAY));
                continue;
            };
            if leads_back(content, id, (next, arrival)) {
                mesh.line(from, to, 2.0 * unit, Fill::plain(TWO_WAY));
            } else {
                paint_one_way(from, to, unit, Fill::plain(ONE_WAY), mesh);
            }
        }
    }
}

fn paint_terrain(terrain: &Terrain, corner: Vec2, unit: f32, mesh: &mut Mesh) {
    for (run, tile) in terrain_runs(terrain, terrain.bounds(), unit) {
        let colour = match tile {
            Tile::Air => continue,
            Tile::Platform | Tile::Ladder => vec3(0.4, 0.32, 0.22),
            Tile::Spikes => vec3(0.5, 0.15, 0.15),
            Tile::Solid | Tile::SlopeUp | Tile::SlopeDown => WALL,
        };
        mesh.rect(corner + run.min, corner + run.max, Fill::plain(colour));
    }
}
