//! Where a body can rest. A place is named by the cell whose floor, ladder or air it uses; a body too
//! wide for the middle of that cell rests as near to it as it fits.
//!
//! A low roof can cut a slope's cell in two. The upper part is then that cell's place, and the lower part is
//! named by the cell beside the slope's foot.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::surface::walk;
use super::{NavAgentParams, NavGraph, clings};
use crate::geometry::{Aabb, Cell, CellRect, GRAIN, Vec2, ceil, floor, vec2};
use crate::level::Tile;
use crate::physics::{floor_between, wall_top};

/// How much of a ledge a body keeps under it at the very edge.
pub const LEDGE_MARGIN: f32 = 1.0 / 32.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum NavPlaceKind {
    Floor,
    /// On a ladder, or at the mouth of a pipe.
    Hanging,
    /// Flying bodies only.
    Air,
    /// On a wall or a ceiling. Such a place is named by the cell that its feet are in.
    Cling,
    /// Links lead to it and none leave it.
    MidairExit,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct NavPlace {
    pub cell: Cell,
    pub feet: Vec2,
    pub support: NavPlaceKind,
    /// The body fits here only by crawling.
    pub crouched: bool,
}

/// The points of one place that a jump or a fall may leave from or land on, for one posture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TakeoffAndLandingPoints {
    /// The place's own feet first.
    pub points: Vec<Vec2>,
    /// To the left and to the right: the last point before the body would fall.
    pub ledges: [Option<Vec2>; 2],
}

/// Jump points by the tiles round their place, each relative to the corner of its cell. Most ground looks
/// like other ground, and finding the points takes many walks.
#[derive(Default)]
pub(super) struct TakeoffAndLandingCache {
    known: FxHashMap<Box<[u8]>, [TakeoffAndLandingPoints; 2]>,
    key: Vec<u8>,
}

impl TakeoffAndLandingCache {
    /// Upright, and crouched.
    pub fn jump_points(&mut self, graph: &NavGraph, place: NavPlace) -> [TakeoffAndLandingPoints; 2] {
        let (gait, corner) = (&graph.agent.gait, place.cell.bounds().min);
        if gait.flies {
            return Default::default();
        }
        if place.support == NavPlaceKind::Cling {
            return [vec![place.feet], Vec::new()]
                .map(|points| TakeoffAndLandingPoints { points, ledges: [None; 2] });
        }
        let surroundings = NavPlace::surroundings(&graph.agent, place.cell);
        self.key.clear();
        self.key.push(place.support as u8);
        self.key.extend(surroundings.cells().map(|cell| graph.terrain.tile(cell) as u8));
        if let Some(known) = self.known.get(&self.key[..]) {
            return known.each_ref().map(|points| points.moved(corner));
        }
        let found = [false, true].map(|crouched| {
            let is_usable = gait.postures().contains(&crouched) && (crouched || !place.crouched);
            if is_usable { place.jump_points(graph, crouched) } else { TakeoffAndLandingPoints::default() }
        });
        self.known.insert(self.key[..].into(), found.each_ref().map(|points| points.moved(-corner)));
        found
    }
}

impl TakeoffAndLandingPoints {
    fn moved(&self, by: Vec2) -> Self {
        let points = self.points.iter().map(|&point| point + by).collect();
        Self { points, ledges: self.ledges.map(|ledge| Some(ledge? + by)) }
    }
}

impl NavPlace {
    pub fn is_on_floor(&self) -> bool {
        self.support == NavPlaceKind::Floor
    }

    /// The cells that a place and its jump points depend on.
    pub(super) fn surroundings(agent: &NavAgentParams, cell: Cell) -> CellRect {
        let (reach, height) = (agent.reach(), ceil(agent.gait.height));
        CellRect { min: cell.offset(-reach, -height - reach), max: cell.offset(reach, reach + 1) }
    }

    pub(super) fn at(graph: &NavGraph, cell: Cell) -> Option<Self> {
        let plain = Self::without_clinging(graph, cell);
        if !graph.agent.gait.clings {
            return plain;
        }
        match plain.map(|place| place.support) {
            None => clings::place_in(graph, cell),
            Some(NavPlaceKind::Hanging) if graph.terrain.tile(cell) != Tile::Ladder => {
                clings::place_in(graph, cell).or(plain)
            }
            // A fall meets an exit at the bottom of its cell. At a seam, a ceiling may go on into the next room.
            Some(NavPlaceKind::MidairExit) => {
                let is_at_side = cell.col == 0 || cell.col == graph.terrain.width() - 1;
                let is_at_seam = is_at_side && graph.terrain.has_neighbours();
                clings::place_in(graph, cell)
                    .filter(|place| is_at_seam || place.feet.y == cell.feet().y)
                    .or(plain)
            }
            Some(_) => plain,
        }
    }

    fn without_clinging(graph: &NavGraph, cell: Cell) -> Option<Self> {
        let own = Self::in_own_cell(graph, cell);
        let Some((_, foot)) = cut_off_foot(graph, cell) else { return own };
        let size = graph.body_size(graph.agent.gait.crawls);
        let covers =
            |own: Self| own.is_on_floor() && walk(graph, foot.feet, own.feet.x, size) == Some(own.feet);
        if own.is_some_and(covers) { own } else { Some(foot) }
    }

    fn in_own_cell(graph: &NavGraph, cell: Cell) -> Option<Self> {
        let (terrain, gait, features) = (&graph.terrain, &graph.agent.gait, &*graph.features);
        let tile = terrain.tile(cell);
        let support = if tile == Tile::Solid || terrain.has_spikes(cell) {
            return None;
        } else if terrain.has_floor(cell) {
            NavPlaceKind::Floor
        } else if gait.flies {
            NavPlaceKind::Air
        } else if (gait.climbs && tile == Tile::Ladder) || (gait.pipes && features.pipe_from(cell).is_some())
        {
            NavPlaceKind::Hanging
        } else if features.exits.binary_search(&cell).is_ok() {
            NavPlaceKind::MidairExit
        } else {
            return None;
        };
        gait.postures().iter().find_map(|&crouched| {
            let (size, middle) = (gait.size(crouched), cell.feet().x);
            let rest = |x| resting_at(graph, cell, x, size);
            let nearest = |a: &Vec2, b: &Vec2| (a.x - middle).abs().total_cmp(&(b.x - middle).abs());
            // Under a ceiling, a body may fit only part of the way down a slope.
            let feet = rest(middle)
                .or_else(|| flush_with_grid(cell, size.x).filter_map(rest).min_by(nearest))
                .or_else(|| along_slope(cell, tile, size.x).filter_map(rest).min_by(nearest))?;
            Some(Self { cell, feet, support, crouched })
        })
    }

    fn jump_points(&self, graph: &NavGraph, crouched: bool) -> TakeoffAndLandingPoints {
        let (terrain, size) = (&graph.terrain, graph.body_size(crouched));
        let cell = match cut_off_foot(graph, self.cell) {
            Some((slope, _)) if !terrain.has_floor(self.cell) => slope,
            _ => self.cell,
        };
        let (tile, middle) = (terrain.tile(cell), cell.feet().x);
        let (mut points, mut ledges) = (vec![self.feet], [None; 2]);
        let move_to = |from: Vec2, x: f32| match self.support {
            NavPlaceKind::Floor => walk(graph, from, x, size),
            _ => graph.is_safe(Aabb::swept(from, vec2(x, from.y), size)).then_some(vec2(x, from.y)),
        };
        for (side, sign) in [-1.0, 1.0].into_iter().enumerate() {
            let (edge, ledge_x) = (middle + sign * 0.5, middle + sign * (0.5 + size.x / 2.0 - LEDGE_MARGIN));
            // Where the floor goes on level, the next cell's place takes over at the cell's edge.
            let mut last_x = ledge_x;
            if let Some(end) = move_to(self.feet, ledge_x) {
                let (past, far_x) = (end + Vec2::X * sign * LEDGE_MARGIN, end.x + sign * 2.0 * LEDGE_MARGIN);
                let lowest = end.y + LEDGE_MARGIN;
                if floor_between(terrain, Aabb::standing(past, size), lowest, f32::NEG_INFINITY).is_none() {
                    ledges[side] = Some(end);
                } else if walk(graph, end, far_x, size).is_some_and(|far| far.y == end.y) {
                    last_x = edge;
                }
            }
            let on_slope = along_slope(cell, tile, size.x).step_by(4);
            let xs = flush_with_grid(cell, size.x).chain([last_x]).chain(on_slope);
            let xs = xs.filter(|x| (x - self.feet.x) * sign > 0.0 && (last_x - x) * sign >= 0.0);
            for feet in xs.filter_map(|x| move_to(self.feet, x)) {
                let top = wall_top(tile, cell, feet.x - size.x / 2.0, feet.x + size.x / 2.0);
                let is_on_cell = (edge - feet.x) * sign >= 0.0 || feet.y == top.unwrap_or(cell.feet().y);
                // A platform may catch a body on its way back down a slope that it walked up freely.
                if is_on_cell && !points.contains(&feet) && move_to(feet, self.feet.x) == Some(self.feet) {
                    points.push(feet);
                }
            }
        }
        TakeoffAndLandingPoints { points, ledges }
    }
}

/// A slope that has its foot beside `cell` and is cut in two by a roof, and a place on its lower part.
fn cut_off_foot(graph: &NavGraph, cell: Cell) -> Option<(Cell, NavPlace)> {
    let (terrain, gait) = (&graph.terrain, &graph.agent.gait);
    if gait.flies || terrain.tile(cell).has_wall() {
        return None;
    }
    [(1, Tile::SlopeUp), (-1, Tile::SlopeDown)].into_iter().find_map(|(side, tile)| {
        let (slope, uphill) = (cell.offset(side, 0), side as f32);
        // A slope that goes on downward has its lower part in the next cell's place.
        if terrain.tile(slope) != tile || terrain.tile(cell.offset(0, 1)) == tile {
            return None;
        }
        // The head is highest under a roof just before the body's back comes out from under it.
        let size = gait.size(gait.crawls);
        let rest = |x| resting_at(graph, slope, x, size);
        let back_on_line = |back: i32| slope.feet().x + uphill * (size.x / 2.0 - 0.5 - back as f32);
        let clears_roof = |&x: &f32| rest(x - uphill * GRAIN).is_none() && rest(x).is_some();
        let clear_x = (0..ceil(size.x)).map(back_on_line).find(clears_roof)?;
        let feet =
            along_slope(slope, tile, size.x).filter(|x| (clear_x - x) * uphill > 0.0).find_map(rest)?;
        let crouched = !graph.is_safe(Aabb::standing(feet, gait.size(false)));
        Some((slope, NavPlace { cell, feet, support: NavPlaceKind::Floor, crouched }))
    })
}

/// Closely spaced xs at which a body of `width` has its corner on the slope in `cell`, from the foot up.
fn along_slope(cell: Cell, tile: Tile, width: f32) -> impl Iterator<Item = f32> {
    let (foot, uphill) = if tile == Tile::SlopeUp { (cell.col, 1.0) } else { (cell.col + 1, -1.0) };
    let steps = if tile.is_slope() { 16 } else { 0 };
    (0..steps).map(move |step| foot as f32 + uphill * (LEDGE_MARGIN + step as f32 / 16.0 - width / 2.0))
}

/// Every x at which a body of `width` overlaps the cell's column and has one side on a grid line.
fn flush_with_grid(cell: Cell, width: f32) -> impl Iterator<Item = f32> {
    let lines = 0..ceil(width);
    let from_left = lines.clone().map(move |back| (cell.col - back) as f32 + width / 2.0);
    from_left.chain(lines.map(move |ahead| (cell.col + 1 + ahead) as f32 - width / 2.0))
}

/// The feet of a body over `cell` at `x`, raised by any slope that faces the cell, if it is safe there.
fn resting_at(graph: &NavGraph, cell: Cell, x: f32, size: Vec2) -> Option<Vec2> {
    let (left, right, mut y) = (x - size.x / 2.0, x + size.x / 2.0, cell.feet().y);
    for row in (cell.row - ceil(size.x)..=cell.row).rev() {
        if y > row as f32 + 1.0 {
            break;
        }
        for col in floor(left)..ceil(right) {
            // A slope in a higher row carries the body only as the continuation of one in the row below.
            let (tile, steps) = (graph.terrain.tile(Cell::new(col, row)), cell.row - row);
            let faces = (tile == Tile::SlopeUp && col >= cell.col + steps)
                || (tile == Tile::SlopeDown && col <= cell.col - steps);
            if faces && let Some(top) = wall_top(tile, Cell::new(col, row), left, right) {
                y = y.min(top);
            }
        }
    }
    let roofed = (floor(y)..cell.row).any(|row| graph.terrain.tile(Cell::new(cell.col, row)).has_wall());
    (!roofed && graph.is_safe(Aabb::standing(vec2(x, y), size))).then_some(vec2(x, y))
}
