//! The player's map: the open space of the rooms visited, the embers left there, and the ways not yet taken.

use std::rc::Rc;

use glam::{Vec3, vec3};

use super::explored::{ExploredRoom, ExploredWorld, Passage};
use super::map_icons::Icon;
use super::map_shapes::{BACKGROUND, paint_one_way, terrain_runs};
use crate::geometry::{Aabb, Cell, CellRect, Vec2, vec2};
use crate::level::{Room, Tile};
use crate::physics::{Input, Key};
use crate::view::camera::CameraView;
use crate::view::draw::{DANGER, EMBER, FLAME, Fill, Mesh, PALE, WARNING, rect_corners};
use crate::view::ui::{BoundKeyNames, FontStyle, UiDrawList, truncated};
use crate::world::World;

/// Pixels to a tile, close up and at most from afar.
const CLOSE_ZOOM: f32 = 10.0;
const FAR_ZOOM: f32 = 7.0;
/// Up to this many tiles, the map opens on everything.
const LEGIBLE_SIZE: Vec2 = vec2(800.0, 400.0);
/// Tiles a second.
const SCROLL_SPEED: f32 = 70.0;
/// The height of the bands along the top and the bottom, and the space kept round the rooms.
const BAND: f32 = 48.0;
const MARGIN: f32 = 40.0;
/// Open space and its edge: in the player's room, and in any other.
const HERE: [Vec3; 2] = [vec3(0.25, 0.19, 0.15), vec3(0.9, 0.7, 0.45)];
const ELSEWHERE: [Vec3; 2] = [vec3(0.1, 0.14, 0.21), vec3(0.38, 0.48, 0.62)];

#[derive(Clone)]
pub struct PlayerMap {
    explored: Rc<ExploredWorld>,
    /// `None` shows everything.
    close_up_at: Option<Vec2>,
    last_input: Input,
}

impl PlayerMap {
    pub fn new(world: &World) -> Self {
        let explored = Rc::new(ExploredWorld::new(world));
        let Aabb { min, max } = explored.bounds();
        let close_up_at = (max - min).cmpgt(LEGIBLE_SIZE).any().then_some(explored.player);
        // A key that is held as the map opens is no press.
        Self { explored, close_up_at, last_input: Key::ALL.into_iter().collect() }
    }

    pub fn is_of(&self, world: &World) -> bool {
        Rc::ptr_eq(&self.explored.content, world.content())
    }

    /// Jump zooms in and out, and the directions scroll.
    pub fn steer(&mut self, input: Input, seconds: f32) {
        let pressed = input.pressed_since(std::mem::replace(&mut self.last_input, input));
        if pressed.is_held(Key::Jump) || (self.close_up_at.is_none() && axes(pressed) != Vec2::ZERO) {
            self.close_up_at = self.close_up_at.xor(Some(self.explored.player));
        }
        if let Some(centre) = &mut self.close_up_at {
            let Aabb { min, max } = self.explored.bounds();
            *centre = (*centre + axes(input) * SCROLL_SPEED * seconds).clamp(min, max);
        }
    }

    /// Adds the text to `ui`, and returns the mesh and the camera to draw it with.
    pub(in crate::view) fn paint(
        &self,
        ui: &mut UiDrawList,
        keys: Option<&BoundKeyNames>,
    ) -> (Mesh, CameraView) {
        let (explored, view) = (&*self.explored, self.camera(ui));
        let (mut mesh, unit) = (Mesh::default(), ui.scale / view.pixels_per_tile);
        let screen = Aabb { min: view.centre - view.half, max: view.centre + view.half };
        mesh.rect(screen.min, screen.max, Fill::plain(BACKGROUND));
        let shown: Vec<_> = explored.rooms.iter().filter(|(_, room)| room.area.overlaps(screen)).collect();
        let (mut spaces, mut icons) = (Mesh::default(), Mesh::default());
        for &(&id, found) in &shown {
            let (room, colours) =
                (explored.content.room(id), if id == explored.here { HERE } else { ELSEWHERE });
            paint_room(found, screen, unit, colours, [&mut mesh, &mut spaces]);
            paint_landmarks(room, found, Icon::pickup(&explored.content.game), unit, &mut icons);
            let above =
                Aabb { min: found.area.min - Vec2::Y, max: vec2(found.area.max.x, found.area.min.y - 0.5) };
            let is_under_room = shown.iter().any(|(_, other)| other.area.overlaps(above));
            paint_label(ui, &room.name, found, is_under_room, view, colours[1].lerp(Vec3::ONE, 0.4));
        }
        // A passage is faint where it crosses a room.
        paint_passages(&explored.passages, unit, Fill::plain(ELSEWHERE[1]), &mut mesh);
        mesh.append(&spaces);
        paint_passages(&explored.passages, unit, Fill::translucent(ELSEWHERE[1], 0.3), &mut mesh);
        mesh.append(&icons);
        for &(at, heading) in &explored.untaken {
            Icon::Untaken(heading).paint(at + heading * 10.0 * unit, unit, &mut mesh);
        }
        Icon::Player.paint(explored.player, unit, &mut mesh);
        self.paint_bands(ui, keys, screen, &mut mesh);
        (mesh, view)
    }

    fn camera(&self, ui: &UiDrawList) -> CameraView {
        let Aabb { min, max } = self.explored.bounds();
        let free = (ui.size - 2.0 * vec2(MARGIN, MARGIN + BAND)).max(Vec2::ONE);
        let (centre, zoom) = match self.close_up_at {
            Some(centre) => (centre, CLOSE_ZOOM),
            None => ((min + max) / 2.0, (free / (max - min)).min_element().min(FAR_ZOOM)),
        };
        CameraView { centre, half: ui.size / 2.0 / zoom, pixels_per_tile: zoom * ui.scale }
    }

    /// The totals along the top, and the key along the bottom.
    fn paint_bands(&self, ui: &mut UiDrawList, keys: Option<&BoundKeyNames>, screen: Aabb, mesh: &mut Mesh) {
        let (explored, size) = (&*self.explored, ui.size);
        let unit = (screen.max.x - screen.min.x) / size.x;
        for top in [0.0, size.y - BAND] {
            let min = screen.min + Vec2::Y * top * unit;
            mesh.rect(min, min + vec2(size.x, BAND) * unit, Fill::plain(BACKGROUND * 1.9));
        }
        let embers: usize = explored.rooms.values().map(|room| room.embers.len()).sum();
        let mut totals = format!("Ways not taken: {}.", explored.untaken.len());
        if explored.content.mentions(|room| !room.embers.is_empty()) {
            let name = explored.content.game.pickup.plural_label();
            totals = format!("{name} left in these rooms: {embers}.  {totals}");
        }
        let left = MARGIN + ui.text(&totals, vec2(MARGIN, 30.0), FontStyle::Small, FLAME, 1.0) + 18.0;
        ui.text(&explored.forecast, vec2(left, 30.0), FontStyle::Small, PALE, 0.8);

        let mut at = vec2(MARGIN, size.y - BAND / 2.0);
        let mut key =
            vec![(Icon::Player, "You".to_owned()), (Icon::Untaken(Vec2::X), "Not taken".to_owned())];
        key.extend(Icon::of_things(&explored.content));
        if explored.content.mentions(|room| !room.gates.is_empty()) {
            key.push((Icon::Gate, "Shut gate".to_owned()));
        }
        for (icon, name) in &key {
            icon.paint(screen.min + (at + Vec2::X * 6.0) * unit, unit, mesh);
            at.x += ui.text(name, at + vec2(20.0, 5.0), FontStyle::Small, PALE, 0.85) + 44.0;
        }
        if let Some(keys) = keys {
            let help = format!("Move to scroll.  {} zooms.  M closes.", keys[Key::Jump as usize]);
            let left = size.x - MARGIN - ui.width(&help, FontStyle::Small);
            if left >= at.x {
                ui.text(&help, vec2(left, at.y + 5.0), FontStyle::Small, PALE, 0.6);
            }
        }
    }
}

fn axes(input: Input) -> Vec2 {
    vec2(input.axis_x(), input.axis_y())
}

/// Rock is left dark. Every room's edges go under every room's spaces, so that no line crosses a seam.
fn paint_room(
    room: &ExploredRoom,
    screen: Aabb,
    unit: f32,
    [space, edge]: [Vec3; 2],
    [edges, spaces]: [&mut Mesh; 2],
) {
    let (corner, last) = (room.area.min, room.terrain.size() - 1.0);
    let [min, max] =
        [screen.min, screen.max].map(|at| Cell::containing((at - corner).clamp(Vec2::ZERO, last)));
    let (space, edge, line) = (Fill::plain(space), Fill::plain(edge), 1.2 * unit);
    for (run, tile) in terrain_runs(&room.terrain, CellRect { min, max }, unit) {
        let (min, max) = (corner + run.min, corner + run.max);
        let [top_left, top_right, bottom_right, bottom_left] = rect_corners(min, max);
        if tile.is_slope() {
            let foot = if tile == Tile::SlopeUp { bottom_left } else { bottom_right };
            edges.polyline(&[top_left, foot, top_right], 2.0 * line, edge);
            spaces.polygon([top_left, top_right, foot], space);
        } else if tile != Tile::Solid {
            edges.rect(min - line, max + line, edge);
            spaces.rect(min, max, space);
        }
        let middle = (min + max) / 2.0;
        match tile {
            Tile::Platform => spaces.rect(min, top_right + Vec2::Y * line.max(0.15), edge),
            Tile::Ladder => {
                let half = vec2((middle.x - min.x - 0.25).max(line / 2.0), middle.y - min.y);
                spaces.rect(middle - half, middle + half, edge.lerp(space, 0.5));
            }
            Tile::Spikes => spaces.rect(vec2(min.x, middle.y), max, Fill::plain(DANGER * 0.75)),
            _ => {}
        }
    }
}

fn paint_passages(passages: &[Passage], unit: f32, fill: Fill, mesh: &mut Mesh) {
    for &Passage { from, to, is_one_way } in passages {
        if is_one_way {
            paint_one_way(from, to, unit, fill, mesh);
        } else {
            mesh.line(from, to, 2.0 * unit, fill);
        }
    }
}

fn paint_landmarks(room: &Room, found: &ExploredRoom, pickup: Icon, unit: f32, mesh: &mut Mesh) {
    let place = |cell: Cell| found.area.min + cell.centre();
    for ends in &room.pipes {
        let ([from, to], fill) = (ends.map(place), Fill::translucent(PALE, 0.3));
        mesh.line(from, to, unit, fill);
        mesh.ring(from, 2.5 * unit, 1.5 * unit, fill);
        mesh.ring(to, 2.5 * unit, 1.5 * unit, fill);
    }
    for gate in room.gates.iter().filter(|gate| found.terrain.tile(gate.cell) == Tile::Solid) {
        let half = vec2(0.5f32.max(2.0 * unit), 0.5);
        mesh.rect(place(gate.cell) - half, place(gate.cell) + half, Fill::plain(WARNING));
    }
    for &shelter in &room.shelters {
        Icon::Shelter.paint(place(shelter) - Vec2::Y * 3.0 * unit, unit, mesh);
    }
    if let Some(beacon) = room.beacon {
        Icon::Beacon.paint(place(beacon.cell), unit, mesh);
    }
    for &ember in &found.embers {
        pickup.paint(ember, unit, mesh);
    }
}

/// Over the room, or inside it if another lies on top of it. A name that does not fit is left out.
fn paint_label(
    ui: &mut UiDrawList,
    name: &str,
    found: &ExploredRoom,
    is_under_room: bool,
    view: CameraView,
    colour: Vec3,
) {
    let [min, max] = [found.area.min, found.area.max].map(|at| view.to_pixels(at) / ui.scale);
    let inset = if is_under_room { vec2(6.0, 18.0) } else { vec2(0.0, -5.0) };
    let (name, at) = (truncated(&name.replace('_', " "), 24), (min + inset).max(vec2(8.0, BAND + 18.0)));
    let after = at + Vec2::X * (ui.width(&name, FontStyle::Small) + 7.0);
    if after.x > max.x || at.y > max.y.min(ui.size.y - BAND - 4.0) {
        return;
    }
    ui.text(&name, at, FontStyle::Small, colour, 1.0);
    if !found.embers.is_empty() {
        let count = found.embers.len().to_string();
        let long = format!("{count} left");
        let fits = after.x + ui.width(&long, FontStyle::Small) <= max.x;
        ui.text(if fits { &long } else { &count }, after, FontStyle::Small, EMBER, 1.0);
    }
}
