//! What a creature knows about where its body can go.

use std::fmt;
use std::rc::Rc;

use serde::Serialize;

use crate::geometry::{Aabb, Cell, DT, Vec2, vec2};
use crate::level::{Terrain, Tile};
use crate::nav::{LinkKind, NavGraph, NavPlace, NavPlaceKind};
use crate::physics::floor_between;

/// No question about places looks at more than this many, the nearest.
const MAX_SPOTS: usize = 400;
/// How far along a floor a way down is looked for.
const WIDEST_FLOOR: usize = 32;

/// Somewhere that a creature can get to, stop at and come back from.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct ReachableSpot {
    pub at: Vec2,
    /// To get there.
    pub seconds: f32,
}

/// Off screen there is no graph, and so no place to go.
#[derive(Clone)]
pub struct NavPlaceFinder(pub Option<Rc<NavGraph>>);

impl fmt::Debug for NavPlaceFinder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Ground")
    }
}

impl NavPlaceFinder {
    /// Nearest first, starting with where it is.
    pub fn spots(&self, from: Vec2) -> impl Iterator<Item = ReachableSpot> {
        let start = self.0.as_ref().and_then(|graph| Some((graph, graph.place_near(from)?)));
        let places = start.into_iter().flat_map(|(graph, start)| graph.returnable_places(start.cell));
        let restful = places.take(MAX_SPOTS).filter(|(place, _)| {
            matches!(place.support, NavPlaceKind::Floor | NavPlaceKind::Air | NavPlaceKind::Cling)
        });
        restful.map(|(place, ticks)| ReachableSpot { at: place.feet, seconds: ticks as f32 * DT })
    }

    pub fn reaches(&self, from: Vec2, to: Vec2) -> bool {
        let Some(graph) = self.0.as_ref().filter(|graph| !graph.is_in_rock(to)) else { return false };
        let to = graph.place_covering(to).or_else(|| graph.landing_below(to));
        graph.place_near(from).zip(to).is_some_and(|(from, to)| graph.reaches(from.cell, to.cell))
    }

    /// The floor under a point in the air, if the body could jump about that high.
    pub fn within_a_jump_below(&self, point: Vec2) -> Option<Vec2> {
        let graph = self.0.as_ref().filter(|graph| graph.place_covering(point).is_none())?;
        let floor = graph.landing_below(point)?.feet.y;
        (floor - point.y <= f32::from(graph.agent.gait.jump_up) + 1.0).then_some(vec2(point.x, floor))
    }

    /// The first floor under `point`, or at it, that can be got to from `from`.
    pub fn reachable_below(&self, from: Vec2, point: Vec2) -> Option<Vec2> {
        let graph = self.0.as_ref()?;
        let (start, top) = (graph.place_near(from)?.cell, Cell::of_feet(point));
        let column = (top.row.max(0)..graph.terrain().height()).map(|row| Cell::new(top.col, row));
        let mut floors = column
            .filter_map(|cell| graph.place_at(cell))
            .filter(|place| place.support == NavPlaceKind::Floor);
        floors.find(|place| graph.same_region(start, place.cell)).map(|place| place.feet)
    }

    /// The end of a walk from `start` along its floor, wall or ceiling, or through the air for a flyer, of at
    /// most `tiles`.
    pub fn patrol_end(&self, start: Vec2, direction: f32, tiles: f32) -> Option<Vec2> {
        let graph = self.0.as_ref()?;
        let start = graph.place_near(start)?;
        let step = |place: &NavPlace| {
            let mut links = graph.links_from(place.cell).iter().filter(|link| {
                let (cols, rows) = (link.to.cell.col - place.cell.col, link.to.cell.row - place.cell.row);
                match link.kind {
                    LinkKind::Walk => cols as f32 == direction,
                    LinkKind::Fly => rows == 0 && cols as f32 == direction,
                    LinkKind::Cling => {
                        [start, link.to].iter().all(|end| end.support == NavPlaceKind::Cling)
                            && cols * rows == 0
                            && (cols + rows) as f32 == direction
                    }
                    _ => false,
                }
            });
            links.next().map(|link| link.to)
        };
        std::iter::successors(Some(start), step).take(tiles as usize + 1).last().map(|place| place.feet)
    }

    /// Where something at `feet` would land if it left its floor by either end, or by a ladder.
    pub fn ways_down(terrain: &Terrain, feet: Vec2) -> impl Iterator<Item = Vec2> {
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
