//! Links to neighbouring places: walking, crawling, climbing and flying.

use super::{BodySupport, LinkKind, LinkTraversal, NavContext, NavGraph, NavLink, NavPlace};
use crate::geometry::{Aabb, CellRect, TICKS_PER_SECOND, Vec2, approach, ceil, vec2};
use crate::level::Tile;
use crate::physics::{Body, STEP_SLACK, StepOptions, step, touches_spikes};

/// Where a body ends that walks from `from` to `x`, if it keeps to a smooth floor and meets nothing.
pub(super) fn walk(site: NavContext, from: Vec2, x: f32, size: Vec2) -> Option<Vec2> {
    walk_checked(site, from, x, size, !touches_spikes(site.terrain, Aabb::standing(from, size)))
}

fn walk_checked(site: NavContext, from: Vec2, x: f32, size: Vec2, minds_spikes: bool) -> Option<Vec2> {
    let mut body = Body { grounded: true, ..Body::new(from, size) };
    while body.feet.x != x {
        let before = body.feet;
        // Short steps near a slope show any ledge that a slow body would trip on and a fast one would not.
        let underfoot = Aabb {
            min: before - vec2(size.x / 2.0 + 0.25, 0.25),
            max: before + vec2(size.x / 2.0 + 0.25, 0.25),
        };
        let sloped = underfoot.cells().cells().any(|cell| site.terrain.tile(cell).is_slope());
        let dx = approach(before.x, x, if sloped { STEP_SLACK / 2.0 } else { 0.25 }) - before.x;
        body.velocity.x = dx * TICKS_PER_SECOND;
        let stopped = step(&mut body, site.scene(), StepOptions::NORMAL).wall || !body.grounded;
        let pricked = minds_spikes && touches_spikes(site.terrain, body.bounds());
        if stopped || pricked || (body.feet.y - before.y).abs() > dx.abs() {
            return None;
        }
    }
    Some(body.feet)
}

/// A walk, or else a crawl, between two points on one floor.
pub(super) fn ground_link(site: NavContext, from: NavPlace, to: NavPlace) -> Option<NavLink> {
    let gap = (to.feet - from.feet).abs();
    if from.support != BodySupport::Floor || to.support != BodySupport::Floor || gap.y > gap.x {
        return None;
    }
    let walks = |&crouched: &bool| walk(site, from.feet, to.feet.x, site.size(crouched)) == Some(to.feet);
    let crouched = postures(site, from, to).find(walks)?;
    let kind = if crouched { LinkKind::Crawl } else { LinkKind::Walk };
    let ticks = gap.x / site.agent.ground_speed(crouched) * TICKS_PER_SECOND;
    Some(NavLink { kind, from, to, crouched, ticks, traversal: LinkTraversal::Ground })
}

/// A straight move, or else two along the axes, whose whole sweep is free.
pub(super) fn hover_link(site: NavContext, from: NavPlace, to: NavPlace) -> Option<NavLink> {
    let corners = [to.feet, vec2(from.feet.x, to.feet.y), vec2(to.feet.x, from.feet.y)];
    postures(site, from, to).find_map(|crouched| {
        let size = site.size(crouched);
        let clear = |a: Vec2, b: Vec2| {
            site.is_safe(Aabb {
                min: Aabb::standing(a.min(b), size).min,
                max: Aabb::standing(a.max(b), size).max,
            })
        };
        let corner =
            corners.into_iter().find(|&corner| clear(from.feet, corner) && clear(corner, to.feet))?;
        let kind = if site.agent.gait.flies { LinkKind::Fly } else { LinkKind::Climb };
        let ticks = (from.feet.distance(corner) + corner.distance(to.feet)) / site.agent.hover_speed()
            * TICKS_PER_SECOND;
        Some(NavLink { kind, from, to, crouched, ticks, traversal: LinkTraversal::Hover { corner } })
    })
}

/// The postures in which a body fits at both ends, upright first.
pub(super) fn postures(site: NavContext, from: NavPlace, to: NavPlace) -> impl Iterator<Item = bool> {
    site.agent
        .gait
        .postures()
        .iter()
        .copied()
        .filter(move |&crouched| crouched || !(from.crouched || to.crouched))
}

pub(super) fn links_from(site: NavContext, graph: &NavGraph, from: NavPlace, out: &mut Vec<NavLink>) {
    let gait = &site.agent.gait;
    let place = |cols: i32, rows: i32| graph.place_at(from.cell.offset(cols, rows));
    if gait.flies {
        let neighbours = CellRect::around(from.cell, 1, 1).cells().filter(|&cell| cell != from.cell);
        let links = neighbours.filter_map(|cell| graph.place_at(cell)).filter_map(|to| {
            hover_link(site, from, to)
                .filter(|link| !cuts_corner(link))
                .or_else(|| ground_link(site, from, to))
        });
        return out.extend(links);
    }
    let on_ladder = |place: &NavPlace| site.terrain.tile(place.cell) == Tile::Ladder;
    for side in [-1, 1] {
        // A wide body walks over holes that are narrower than itself.
        let mut walks =
            (1..=site.agent.reach_in_columns()).flat_map(|cols| (-cols..=cols).map(move |rows| (cols, rows)));
        out.extend(walks.find_map(|(cols, rows)| ground_link(site, from, place(side * cols, rows)?)));
        if gait.climbs {
            let beside = (1..=ceil(gait.width / 2.0 + 0.5)).find_map(|cols| place(side * cols, 0));
            let hanging = |place: &NavPlace| on_ladder(place) && place.support == BodySupport::Hanging;
            let beside = beside.filter(|to| hanging(&from) || hanging(to));
            let above_or_below = place(0, side).filter(|to| on_ladder(&from) || on_ladder(to));
            out.extend(
                [beside, above_or_below].into_iter().flatten().filter_map(|to| hover_link(site, from, to)),
            );
        }
    }
}

/// A diagonal that needs a corner is two straight links already.
fn cuts_corner(link: &NavLink) -> bool {
    let diagonal = link.from.cell.col != link.to.cell.col && link.from.cell.row != link.to.cell.row;
    diagonal && link.traversal != LinkTraversal::Hover { corner: link.to.feet }
}
