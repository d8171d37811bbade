//! What a creature knows about where its body can go.

use std::fmt;
use std::rc::Rc;

use serde::Serialize;

use crate::geometry::{Aabb, Cell, DT, Vec2, vec2};
use crate::level::{Terrain, Tile};
use crate::nav::{Graph, Hold, LinkKind, Place};
use crate::physics::floor_between;

/// No question about places looks at more than this many, the nearest.
const MOST_HAUNTS: usize = 400;
/// How far along a floor a way down is looked for.
const WIDEST_FLOOR: usize = 32;

/// Somewhere that a creature can get to, stop at and come back from.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Haunt {
    pub at: Vec2,
    /// To get there.
    pub seconds: f32,
}

#[derive(Clone)]
pub(super) struct Ground(pub Rc<Graph>);

impl fmt::Debug for Ground {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Ground")
    }
}

impl Ground {
    /// Nearest first, starting with where it is.
    pub fn haunts(&self, from: Vec2) -> impl Iterator<Item = Haunt> {
        let places = self.0.place_near(from).into_iter().flat_map(|start| self.0.haunts(start.cell));
        let restful =
            places.take(MOST_HAUNTS).filter(|(place, _)| matches!(place.hold, Hold::Floor | Hold::Air));
        restful.map(|(place, ticks)| Haunt { at: place.feet, seconds: ticks as f32 * DT })
    }

    pub fn reaches(&self, from: Vec2, to: Vec2) -> bool {
        let to = self.0.place_covering(to).or_else(|| self.0.landing_below(to));
        self.0.place_near(from).zip(to).is_some_and(|(from, to)| self.0.reaches(from.cell, to.cell))
    }

    /// The first floor under `point`, or at it, that can be got to from `from`.
    pub fn reachable_below(&self, from: Vec2, point: Vec2) -> Option<Vec2> {
        let (start, top) = (self.0.place_near(from)?.cell, Cell::of_feet(point));
        let column = (top.row.max(0)..self.0.terrain().height()).map(|row| Cell::new(top.col, row));
        let mut floors =
            column.filter_map(|cell| self.0.place_at(cell)).filter(|place| place.hold == Hold::Floor);
        floors.find(|place| self.0.round_trip(start, place.cell)).map(|place| place.feet)
    }

    /// The end of a walk from `start` along the floor, or through the air for a flier, of at most `tiles`.
    pub fn end_of_beat(&self, start: Vec2, direction: f32, tiles: f32) -> Option<Vec2> {
        let start = self.0.place_near(start)?;
        let step = |place: &Place| {
            let mut links = self.0.links_from(place.cell).iter().filter(|link| {
                let level = link.kind == LinkKind::Fly && link.to.cell.row == place.cell.row;
                (level || link.kind == LinkKind::Walk)
                    && (link.to.cell.col - place.cell.col) as f32 == direction
            });
            links.next().map(|link| link.to)
        };
        std::iter::successors(Some(start), step).take(tiles as usize + 1).last().map(|place| place.feet)
    }

    /// Where something at `feet` would land if it left its floor by either end, or by a ladder.
    pub fn ways_down(&self, feet: Vec2) -> impl Iterator<Item = Vec2> {
        let terrain = self.0.terrain();
        let start = floor_under(terrain, feet).map(Cell::of_feet);
        [-1, 1].into_iter().filter_map(move |direction| {
            let floor =
                std::iter::successors(start, |cell| Some(cell.offset(direction, 0))).take(WIDEST_FLOOR);
            let mut open = floor.take_while(|&cell| terrain.tile(cell) != Tile::Solid);
            let gap =
                open.find(|cell| matches!(terrain.tile(cell.offset(0, 1)), Tile::Air | Tile::Ladder))?;
            floor_under(terrain, gap.offset(0, 1).centre())
        })
    }
}

fn floor_under(terrain: &Terrain, point: Vec2) -> Option<Vec2> {
    let size = vec2(terrain.width() as f32, terrain.height() as f32);
    let point = point.clamp(Vec2::ZERO, size);
    let y = floor_between(terrain, Aabb::standing(point, Vec2::splat(0.25)), size.y, f32::NEG_INFINITY)?;
    Some(vec2(point.x, y))
}
