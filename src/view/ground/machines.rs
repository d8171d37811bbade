//! The parts of a room that move: gates, levers, plates, crumbling blocks and lifts.

use glam::vec3;

use super::fixtures::plank;
use super::{IRON, StaticRoomArt};
use crate::geometry::{Cell, CellRect, Vec2, vec2};
use crate::level::Tile;
use crate::physics::LiftSchedule;
use crate::view::draw::{ArtSeed, Fill, Mesh, lerp};
use crate::view::state::InterpolatedFrame;

const BRASS: Fill = Fill::new(vec3(0.42, 0.5, 0.5), vec3(1.0, 0.78, 0.3));

pub fn paint_machines(art: &StaticRoomArt, frame: InterpolatedFrame, area: CellRect, mesh: &mut Mesh) {
    let (room, snapshot, tick) = (&art.room, frame.snapshot, frame.snapshot.tick as i32);
    for (index, lift) in room.lifts.iter().enumerate() {
        let schedule = LiftSchedule::of(lift);
        let platform = schedule.platform_at(snapshot.tick);
        let lag = if snapshot.is_paused { 0.0 } else { 1.0 - frame.blend };
        paint_lift(&schedule, vec2(platform.left, platform.top) - platform.shift * lag, index, mesh);
    }
    let is_gate = |cell: Cell| art.gates.contains(&cell);
    for gate in room.gates.iter().filter(|gate| area.contains(gate.cell)) {
        let run = |dir: i32| (1..).take_while(|rows| is_gate(gate.cell.offset(0, dir * rows))).count() as f32;
        let shut = snapshot.terrain.tile(gate.cell) == Tile::Solid;
        let raised = if shut { 0.0 } else { frame.gate_openness(&gate.name) };
        paint_gate(gate.cell, (run(1) + 1.0) - raised * (run(-1) + run(1) + 0.72), mesh);
    }
    for lever in room.levers.iter().filter(|lever| area.contains(lever.cell)) {
        paint_lever(art, lever.cell.feet(), frame.gate_openness(&lever.name), mesh);
    }
    for plate in room.plates.iter().filter(|plate| area.contains(plate.cell)) {
        paint_plate(art, plate.cell.feet(), snapshot.pressed_plates.contains(&plate.cell), mesh);
    }
    for cell in area.clipped_to(snapshot.terrain.bounds()).cells() {
        if snapshot.terrain.tile(cell) == Tile::Solid && art.tile(cell) != Tile::Solid && !is_gate(cell) {
            let shake = if snapshot.shaking_blocks.contains(&cell) { 0.04 } else { 0.0 };
            let shift = ArtSeed::named("shudder").with(tick).with(cell.col).rng().offset(shake);
            paint_block(art, cell.centre() + shift, cell.col, mesh);
        }
    }
    for block in &snapshot.falling_blocks {
        paint_block(art, frame.position_of(block), Cell::containing(block.at).col, mesh);
    }
}

/// The part of a portcullis that is in one cell. Its points are `length` below the cell's top.
fn paint_gate(cell: Cell, length: f32, mesh: &mut Mesh) {
    let top = cell.bounds().min;
    if length <= 0.0 {
        return;
    }
    let bars_end = (length - 0.22).clamp(0.0, 1.0);
    mesh.rect(top + Vec2::X * 0.1, top + vec2(0.9, bars_end), IRON.shaded(0.25));
    let bars = [0.14, 0.38, 0.62, 0.86];
    for x in bars {
        mesh.line(top + Vec2::X * x, top + vec2(x, bars_end), 0.12, IRON.shaded(1.15));
        mesh.line(top + Vec2::X * (x - 0.04), top + vec2(x - 0.04, bars_end), 0.035, IRON.shaded(1.9));
        if length <= 1.22 {
            mesh.spike(top + vec2(x, bars_end), top + vec2(x, length), 0.16, IRON.shaded(1.6));
        }
    }
    let band = (length - 0.55).rem_euclid(1.0);
    if band < bars_end {
        mesh.line(top + vec2(0.0, band), top + vec2(1.0, band), 0.17, IRON.shaded(1.4));
        for x in bars {
            mesh.disc(top + vec2(x, band), 0.04, BRASS);
        }
    }
}

fn paint_lever(art: &StaticRoomArt, foot: Vec2, pulled: f32, mesh: &mut Mesh) {
    let pivot = foot - Vec2::Y * 0.2;
    let grip = pivot + Vec2::from_angle(lerp(-2.25, -0.9, pulled)) * 0.85;
    mesh.line(pivot, grip, 0.09, IRON.shaded(1.8));
    mesh.capsule(pivot.lerp(grip, 0.8), 0.06, grip, 0.1, BRASS);
    mesh.disc(pivot, 0.27, IRON);
    mesh.ring(pivot, 0.24, 0.05, BRASS.shaded(0.8));
    mesh.disc(pivot, 0.08, BRASS.lerp(Fill::plain(art.theme.spark), pulled));
    let plinth = [(-0.45, 0.02), (-0.36, -0.16), (0.36, -0.16), (0.45, 0.02)];
    mesh.polygon(plinth.map(|(x, y)| foot + vec2(x, y)), art.stone().shaded(0.85));
}

/// A brass slab in an iron frame. Pressed, it sinks and its frame lights up.
fn paint_plate(art: &StaticRoomArt, foot: Vec2, is_pressed: bool, mesh: &mut Mesh) {
    let top = if is_pressed { -0.1 } else { -0.24 };
    mesh.rect(foot + vec2(-0.2, top), foot + vec2(0.2, 0.0), IRON.shaded(0.6));
    mesh.rect(foot + vec2(-0.4, top), foot + vec2(0.4, top + 0.09), BRASS);
    let frame = [(-0.5, 0.02), (-0.45, -0.07), (0.45, -0.07), (0.5, 0.02)];
    let fill = if is_pressed { Fill::plain(art.theme.spark) } else { IRON.shaded(1.6) };
    mesh.polygon(frame.map(|(x, y)| foot + vec2(x, y)), fill);
}

/// Paler than the walls, and cracked right through.
fn paint_block(art: &StaticRoomArt, centre: Vec2, col: i32, mesh: &mut Mesh) {
    let mut rng = art.seed.with(col).rng();
    mesh.rect(centre - 0.45, centre + 0.45, art.rock());
    let heart = rng.offset(0.16);
    let [top, right, bottom, left] = [(); 4].map(|()| rng.signed(0.25));
    let cracks = [vec2(top, -0.5), vec2(0.5, right), vec2(bottom, 0.5), vec2(-0.5, left)];
    let corners = [vec2(0.49, -0.5), vec2(0.42, 0.44), vec2(-0.42, 0.44), vec2(-0.49, -0.5)];
    for (index, corner) in corners.into_iter().enumerate() {
        let shard = [heart, cracks[index], corner, cracks[(index + 1) % 4]];
        let middle = shard.into_iter().sum::<Vec2>() / 4.0;
        let fill = Fill::new(art.theme.stone * 1.35, art.theme.lit * 0.95)
            .shaded(rng.range(0.75, 1.0) - corner.y * 0.3);
        mesh.polygon(shard.map(|at| centre + at.lerp(middle, 0.11)), fill);
    }
}

fn paint_lift(schedule: &LiftSchedule, corner: Vec2, index: usize, mesh: &mut Mesh) {
    let middle = Vec2::X * schedule.width / 2.0;
    let [from, to] = schedule.stops.map(|stop| stop + middle + Vec2::Y * 0.55);
    let hub = corner + middle + Vec2::Y * 0.55;
    mesh.line(from, to, 0.2, IRON.shaded(0.4));
    mesh.line(from, to, 0.06, IRON);
    for end in [from, to] {
        mesh.disc(end, 0.22, IRON.shaded(0.7));
    }
    for side in [-0.85, 0.85] {
        mesh.line(hub, corner + middle * (1.0 + side) + Vec2::Y * 0.2, 0.1, IRON.shaded(1.2));
    }
    let turned = hub.distance(from) / 0.3;
    for tooth in 0..4 {
        let reach = Vec2::from_angle(turned + tooth as f32 * std::f32::consts::FRAC_PI_4) * 0.36;
        mesh.line(hub - reach, hub + reach, 0.12, BRASS.shaded(0.6));
    }
    mesh.disc(hub, 0.25, BRASS.shaded(0.6));
    mesh.disc(hub, 0.1, IRON.shaded(0.6));
    mesh.rect(corner + Vec2::Y * 0.14, corner + vec2(schedule.width, 0.3), IRON.shaded(1.3));
    let mut rng = ArtSeed::named("lift").with(index as i32).rng();
    for board in 0..schedule.width as u32 * 2 {
        plank(corner + Vec2::X * board as f32 * 0.5, 0.5, &mut rng, mesh);
    }
}
