//! Places on walls and ceilings, and the links along them.

use super::surface::ground_link;
use super::{LinkKind, LinkTraversalMethod, NavGraph, NavLink, NavPlace, NavPlaceKind};
use crate::geometry::{Aabb, Cell, CellRect, GRAIN, TICKS_PER_SECOND, Vec2, ceil, floor, vec2};
use crate::physics::{Body, CEILING, STEP_SLACK, WALLS};
use crate::physics::{fits, floor_between, step_along, touches_spikes, touches_surface};

/// A cell has one place. So in a passage with less than a tile to spare, a body must be able to cross to the
/// side that has it.
const GAP_REACH: f32 = 0.5;
/// A body's hold is tested this often along a link.
const TEST_STEP: f32 = 0.125;

/// The place at which a body has its feet in `cell` and holds a ceiling, or else a wall.
pub(super) fn place_in(graph: &NavGraph, cell: Cell) -> Option<NavPlace> {
    let (terrain, size, middle) = (&graph.terrain, graph.body_size(false), cell.feet());
    if i32::from(terrain.probe(cell).1) > ceil(size.max_element()) + 1 {
        return None;
    }
    let beside_walls = [size.x, -size.x].map(|width| cell.col as f32 + (width / 2.0).rem_euclid(1.0));
    let under_ceiling = middle.y - (-size.y).rem_euclid(1.0);
    let xs = std::iter::once(middle.x).chain(beside_walls);
    let spots = xs.flat_map(|x| [vec2(x, middle.y), vec2(x, under_ceiling)]);
    let holds = spots.filter(|&feet| graph.is_safe(Aabb::standing(feet, size))).filter_map(|feet| {
        let touches = |normal| touches_surface(terrain, Aabb::standing(feet, size), normal);
        let (ceiling, wall) = (touches(CEILING), WALLS.into_iter().any(touches));
        (ceiling || wall).then_some(((!ceiling, !wall), feet))
    });
    // An inner corner is best, since it lies on both surfaces.
    let (_, feet) = holds.min_by_key(|&(rank, _)| rank)?;
    Some(NavPlace { cell, feet, support: NavPlaceKind::Cling, crouched: false })
}

pub(super) fn links_from(graph: &NavGraph, from: NavPlace, out: &mut Vec<NavLink>) {
    let (reach, start) = (graph.agent.reach(), Cell::of_feet(from.feet));
    for to in CellRect::around(from.cell, reach, reach).cells().filter_map(|cell| graph.place_at(cell)) {
        // A wide body is well past the last place on a floor before it can go down the wall.
        let has_floor = from.is_on_floor() || to.is_on_floor();
        let cols = if has_floor { 1 + floor(graph.agent.gait.width / 2.0) } else { 1 };
        // A slope raises its feet out of their place's cell.
        let rise = |end: NavPlace| end.cell.row - Cell::of_feet(end.feet).row;
        let neighbours = CellRect::around(start, cols, 1 + rise(from).max(rise(to)));
        if to.cell == from.cell || !neighbours.contains(Cell::of_feet(to.feet)) {
            continue;
        }
        let is_needed = if from.is_on_floor() && to.is_on_floor() {
            from.feet.y != to.feet.y && ground_link(graph, from, to).is_none()
        } else {
            from.support == NavPlaceKind::Cling || to.support == NavPlaceKind::Cling
        };
        if is_needed {
            out.extend(cling_link(graph, from, to));
        }
    }
}

/// Up to three legs along the axes: across, up or down a wall and across, or else by way of a ceiling. The
/// shortest way that never leaves a surface is taken, and failing that the shortest that keeps one in reach.
pub(super) fn cling_link(graph: &NavGraph, from: NavPlace, to: NavPlace) -> Option<NavLink> {
    if from.crouched || to.crouched {
        return None;
    }
    let (size, low, high) = (graph.body_size(false), from.feet.min(to.feet), from.feet.max(to.feet));
    let lines = |offset: f32, low: f32, high: f32| {
        (ceil(low - offset - 1.0)..=floor(high - offset + 1.0)).map(move |line| line as f32 + offset)
    };
    let beside_walls = [size.x / 2.0, -size.x / 2.0].into_iter().flat_map(|half| lines(half, low.x, high.x));
    let by_wall = [from.feet.x, to.feet.x].into_iter().chain(beside_walls).filter_map(|x| {
        let corner = |end: NavPlace| try_leg(graph, end.feet, vec2(x, end.feet.y), end.is_on_floor());
        Some([corner(from)?.0, corner(to)?.0])
    });
    let by_ceiling = lines(size.y, low.y, high.y).map(|y| [vec2(from.feet.x, y), vec2(to.feet.x, y)]);
    let ways = by_wall.chain(by_ceiling).filter_map(|corners| {
        let traversal = LinkTraversalMethod::Cling { corners };
        let mut link = NavLink { kind: LinkKind::Cling, from, to, crouched: false, ticks: 0.0, traversal };
        let mut has_gap = false;
        for leg in 0..ClingSegment::COUNT {
            let leg = ClingSegment::of(&link, corners, leg);
            has_gap |= try_leg(graph, leg.from, leg.to, leg.is_on_floor).filter(|end| end.0 == leg.to)?.1;
            link.ticks += leg.left_from(leg.from).length() / graph.agent.gait.speed * TICKS_PER_SECOND;
        }
        Some((has_gap, link))
    });
    ways.min_by(|a, b| a.0.cmp(&b.0).then(a.1.ticks.total_cmp(&b.1.ticks))).map(|(_, link)| link)
}

/// One straight part of a cling link. It may have no length.
pub(super) struct ClingSegment {
    from: Vec2,
    to: Vec2,
    /// It goes up and down with the floor.
    pub is_on_floor: bool,
}

impl ClingSegment {
    pub const COUNT: u8 = 3;

    pub fn of(link: &NavLink, corners: [Vec2; 2], number: u8) -> Self {
        let (from, to, has_floor) = match number {
            0 => (link.from.feet, corners[0], link.from.is_on_floor()),
            1 => (corners[0], corners[1], false),
            _ => (corners[1], link.to.feet, link.to.is_on_floor()),
        };
        Self { from, to, is_on_floor: has_floor && from.x != to.x }
    }

    /// What is left of it, along its axis.
    pub fn left_from(&self, feet: Vec2) -> Vec2 {
        (self.to - feet) * if self.from.x == self.to.x { Vec2::Y } else { Vec2::X }
    }
}

/// Runs a leg through the step. Returns where the body ends, and whether it had to reach across a gap.
fn try_leg(graph: &NavGraph, from: Vec2, to: Vec2, is_on_floor: bool) -> Option<(Vec2, bool)> {
    let (terrain, leg) = (&graph.terrain, ClingSegment { from, to, is_on_floor });
    let (mut body, mut has_gap) = (Body::new(from, graph.body_size(false)), false);
    let around =
        |body: &Body, margin: Vec2| Aabb { min: body.bounds().min - margin, max: body.bounds().max + margin };
    while leg.left_from(body.feet) != Vec2::ZERO {
        // As for a walk, short steps near a slope show any ledge that only a fast body would get over.
        let mut nearby = around(&body, Vec2::splat(0.5)).cells().cells();
        let is_sloped = is_on_floor && nearby.any(|cell| terrain.tile(cell).is_slope());
        let length = Vec2::splat(if is_sloped { STEP_SLACK / 2.0 } else { TEST_STEP });
        let (before, offset) = (body.feet, leg.left_from(body.feet).clamp(-length, length));
        if !step_along(&mut body, graph.scene(), offset, is_on_floor)
            || touches_spikes(terrain, body.bounds())
            || (body.feet.y - before.y).abs() > offset.abs().max_element()
            || (is_sloped && !body.grounded && body.feet.x != to.x)
        {
            return None;
        }
        if !body.grounded && fits(terrain, around(&body, Vec2::splat(GRAIN))) {
            let (across, lowest) = (around(&body, Vec2::X * GAP_REACH), body.feet.y + GAP_REACH);
            if fits(terrain, around(&body, Vec2::splat(GAP_REACH)))
                && floor_between(terrain, across, lowest, f32::NEG_INFINITY).is_none()
            {
                return None;
            }
            has_gap = true;
        }
    }
    Some((body.feet, has_gap))
}
