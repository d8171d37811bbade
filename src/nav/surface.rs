//! Links to neighbouring places: walking, crawling, climbing and flying.

use super::{LinkKind, LinkTraversalMethod, NavGraph, NavLink, NavPlace, NavPlaceKind};
use crate::geometry::{Aabb, CellRect, TICKS_PER_SECOND, Vec2, approach, ceil, floor, vec2};
use crate::level::{Terrain, Tile};
use crate::physics::{Body, STEP_SLACK, StepOptions, step, touches_spikes};

const LONG_STRIDE: f32 = 0.25;
const SHORT_STRIDE: f32 = STEP_SLACK / 2.0;

/// Where a body ends that walks from `from` to `x`, if it keeps to a smooth floor and meets nothing.
pub(super) fn walk(graph: &NavGraph, from: Vec2, x: f32, size: Vec2) -> Option<Vec2> {
    let avoids_spikes = !touches_spikes(&graph.terrain, Aabb::standing(from, size));
    let mut body = Body { grounded: true, ..Body::new(from, size) };
    while body.feet.x != x {
        let before = body.feet;
        let dx = approach(before.x, x, stride(&graph.terrain, before, size.x, x - before.x)) - before.x;
        body.velocity.x = dx * TICKS_PER_SECOND;
        let stopped = step(&mut body, graph.scene(), StepOptions::NORMAL).wall || !body.grounded;
        let spiked = avoids_spikes && touches_spikes(&graph.terrain, body.bounds());
        if stopped || spiked || (body.feet.y - before.y).abs() > dx.abs() {
            return None;
        }
    }
    Some(body.feet)
}

/// How far a trial walk may go in one step.
fn stride(terrain: &Terrain, feet: Vec2, width: f32, direction: f32) -> f32 {
    let (ahead, margin) = (feet.x * direction.signum(), vec2(width / 2.0 + LONG_STRIDE, LONG_STRIDE));
    let underfoot = Aabb { min: feet - margin, max: feet + margin };
    if !underfoot.cells().cells().any(|cell| terrain.tile(cell).is_slope()) {
        // Strides that keep to the grid stop over the middle of every hole.
        return (floor(ahead / LONG_STRIDE) + 1) as f32 * LONG_STRIDE - ahead;
    }
    // Short steps near a slope show any ledge that a slow body would trip on and a fast one would not. A ledge
    // is met only where a side of the body crosses a grid line, so the steps up to there are taken as one.
    let to_line = |side: f32| ceil(side) as f32 - side;
    let free = to_line(ahead + width / 2.0).min(to_line(ahead - width / 2.0));
    ((ceil(free / SHORT_STRIDE) - 1) as f32 * SHORT_STRIDE).clamp(SHORT_STRIDE, LONG_STRIDE)
}

/// A walk, or else a crawl, between two points on one floor.
pub(super) fn ground_link(graph: &NavGraph, from: NavPlace, to: NavPlace) -> Option<NavLink> {
    let gap = (to.feet - from.feet).abs();
    if !from.is_on_floor() || !to.is_on_floor() || gap.y > gap.x {
        return None;
    }
    let walks =
        |&crouched: &bool| walk(graph, from.feet, to.feet.x, graph.body_size(crouched)) == Some(to.feet);
    let crouched = postures(graph, from, to).find(walks)?;
    let kind = if crouched { LinkKind::Crawl } else { LinkKind::Walk };
    let ticks = gap.x / graph.agent.ground_speed(crouched) * TICKS_PER_SECOND;
    Some(NavLink { kind, from, to, crouched, ticks, traversal: LinkTraversalMethod::Ground })
}

/// A straight move, or else two along the axes, whose whole sweep is free.
pub(super) fn hover_link(graph: &NavGraph, from: NavPlace, to: NavPlace) -> Option<NavLink> {
    let corners = [to.feet, vec2(from.feet.x, to.feet.y), vec2(to.feet.x, from.feet.y)];
    postures(graph, from, to).find_map(|crouched| {
        let size = graph.body_size(crouched);
        let clear = |a, b| graph.is_safe(Aabb::swept(a, b, size));
        let corner = corners.into_iter().find(|&via| clear(from.feet, via) && clear(via, to.feet))?;
        let kind = if graph.agent.gait.flies { LinkKind::Fly } else { LinkKind::Climb };
        let length = from.feet.distance(corner) + corner.distance(to.feet);
        let ticks = length / graph.agent.hover_speed() * TICKS_PER_SECOND;
        Some(NavLink { kind, from, to, crouched, ticks, traversal: LinkTraversalMethod::Hover { corner } })
    })
}

/// The postures in which a body fits at both ends, upright first.
pub(super) fn postures(graph: &NavGraph, from: NavPlace, to: NavPlace) -> impl Iterator<Item = bool> {
    let must_crouch = from.crouched || to.crouched;
    graph.agent.gait.postures().iter().copied().filter(move |&crouched| crouched || !must_crouch)
}

pub(super) fn links_from(graph: &NavGraph, from: NavPlace, out: &mut Vec<NavLink>) {
    let gait = &graph.agent.gait;
    let place = |cols: i32, rows: i32| graph.place_at(from.cell.offset(cols, rows));
    if gait.flies {
        let neighbours = CellRect::around(from.cell, 1, 1).cells().filter(|&cell| cell != from.cell);
        return out.extend(neighbours.filter_map(|cell| flyer_link(graph, from, graph.place_at(cell)?)));
    }
    let on_ladder = |place: &NavPlace| graph.terrain.tile(place.cell) == Tile::Ladder;
    let hanging = |place: &NavPlace| on_ladder(place) && place.support == NavPlaceKind::Hanging;
    for side in [-1, 1] {
        // A wide body walks over holes that are narrower than itself.
        let mut ends =
            (1..=graph.agent.reach()).flat_map(|cols| (-cols..=cols).map(move |rows| (cols, rows)));
        if let Some(link) = ends.find_map(|(cols, rows)| ground_link(graph, from, place(side * cols, rows)?))
        {
            out.push(link);
        }
        if gait.climbs {
            let beside = (1..=ceil(gait.width / 2.0 + 0.5)).find_map(|cols| place(side * cols, 0));
            let beside = beside.filter(|to| hanging(&from) || hanging(to));
            let above_or_below = place(0, side).filter(|to| on_ladder(&from) || on_ladder(to));
            out.extend([beside, above_or_below].into_iter().filter_map(|to| hover_link(graph, from, to?)));
        }
    }
}

/// A diagonal flight that needs a corner is left out, since it is two straight links already.
fn flyer_link(graph: &NavGraph, from: NavPlace, to: NavPlace) -> Option<NavLink> {
    let diagonal = from.cell.col != to.cell.col && from.cell.row != to.cell.row;
    match hover_link(graph, from, to) {
        Some(link) if !diagonal || link.traversal == LinkTraversalMethod::Hover { corner: to.feet } => {
            Some(link)
        }
        _ => ground_link(graph, from, to),
    }
}
