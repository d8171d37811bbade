//! Jump links, and the reason why a jump is not one.

use std::fmt;

use super::graph::NavNode;
use super::surface::postures;
use super::{BodySupport, LinkKind, LinkTraversal, NavAgentParams, NavContext, NavGraph, NavLink, NavPlace};
use crate::geometry::{Aabb, Cell, CellRect, TICKS_PER_SECOND, Vec2, ceil};
use crate::level::Tile;
use crate::physics::{JumpQuery, JumpSolver, Trajectory, wall_top};

/// The cells that a jump from `from` may land in.
pub(super) fn landing_window(mover: &NavAgentParams, from: Cell) -> CellRect {
    let [up, across, down] =
        [mover.gait.jump_up, mover.gait.jump_across, mover.gait.jump_down].map(i32::from);
    CellRect { min: from.offset(-across, -up), max: from.offset(across, down) }
}

/// Every cell that any arc between the two could sweep.
pub(super) fn swept_area(mover: &NavAgentParams, from: Cell, to: Cell) -> CellRect {
    let (width, height) = (ceil(mover.gait.width), ceil(mover.gait.height));
    let ends = CellRect::spanning(from, to);
    let top = from.row - i32::from(mover.gait.jump_up) - 1 - height - width;
    CellRect { min: Cell::new(ends.min.col - width, top), max: ends.max.offset(width, width + 1) }
}

/// The cells that a jump from `origin` would be wasted on, because an unbroken walk or an unbroken climb
/// that never turns back leads there. The rule looks no farther than the box between the two ends.
pub(super) fn walkable_cells(graph: &NavGraph, origin: Cell, window: CellRect, out: &mut Vec<Cell>) {
    out.clear();

    let onward = |start: i32, here: i32, next: i32| (next - here) * (here - start) >= 0;
    for climbing in [false, true] {
        let first = out.len();
        out.push(origin);
        let mut visited = first;
        while let Some(&here) = out.get(visited) {
            visited += 1;
            for link in graph.node_at(here).map_or(&[][..], NavNode::surface_links) {
                let next = link.to.cell;
                if (link.kind == LinkKind::Climb) == climbing
                    && onward(origin.col, here.col, next.col)
                    && onward(origin.row, here.row, next.row)
                    && window.contains(next)
                    && !out[first..].contains(&next)
                {
                    out.push(next);
                }
            }
        }
    }
}

pub(super) fn solve(
    site: NavContext,
    solver: &mut JumpSolver,
    graph: &NavGraph,
    from: NavPlace,
    to: NavPlace,
) -> Option<NavLink> {
    let (source, target) = (graph.node_at(from.cell)?, graph.node_at(to.cell)?);
    postures(site, from, to).find_map(|crouched| {
        let (starts, ends) = (&source.jump_points(crouched).points, &target.jump_points(crouched).points);
        let leg = JumpQuery {
            size: site.size(crouched),
            from: starts,
            to: ends,
            ends_in_grab: to.support != BodySupport::Floor,
        };
        Some(air_link(site, LinkKind::Jump, from, to, crouched, solver.solve(leg)?))
    })
}

pub(super) fn air_link(
    site: NavContext,
    kind: LinkKind,
    from: NavPlace,
    to: NavPlace,
    crouched: bool,
    flight: Trajectory,
) -> NavLink {
    let sidle = |place: NavPlace, point: Vec2| {
        let speed = if place.support == BodySupport::Floor {
            site.agent.ground_speed(crouched)
        } else {
            site.agent.hover_speed()
        };
        (place.feet.x - point.x).abs() / speed * TICKS_PER_SECOND
    };
    let ticks = sidle(from, flight.from) + f32::from(flight.ticks) + sidle(to, flight.to);
    NavLink { kind, from, to, crouched, ticks, traversal: LinkTraversal::Air(flight) }
}

/// A link that would join two parts of a graph, and why there is none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MissingLink {
    pub from: Cell,
    pub to: Cell,
    pub cause: MissingLinkCause,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MissingLinkCause {
    TooHigh {
        rows: i32,
        limit: u8,
    },
    TooFar {
        cols: i32,
        limit: u8,
    },
    TooDeep {
        rows: i32,
        limit: u8,
    },
    HeadHits(Cell),
    BodyHits(Cell),
    Spikes(Cell),
    NoWayThrough,
    /// A jump is not even tried where a walk or a climb leads straight there.
    Walkable,
}

impl fmt::Display for MissingLinkCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooHigh { rows, limit } => write!(f, "too high: {rows} up, and jump_up is {limit}"),
            Self::TooFar { cols, limit } => write!(f, "too far: {cols} across, and jump_across is {limit}"),
            Self::TooDeep { rows, limit } => write!(f, "too deep: {rows} down, and jump_down is {limit}"),
            Self::HeadHits(cell) => write!(f, "head hits cell {cell}"),
            Self::BodyHits(cell) => write!(f, "body hits cell {cell}"),
            Self::Spikes(cell) => write!(f, "the way touches the spikes in cell {cell}"),
            Self::Walkable => f.write_str("not tried: a walk or a climb leads straight there"),
            Self::NoWayThrough => f.write_str("the body does not fit through"),
        }
    }
}

impl MissingLink {
    /// Why there is no link between two places: a limit of the gait, or else what the plainest way meets.
    pub fn between(site: NavContext, from: NavPlace, to: NavPlace) -> Self {
        let gait = &site.agent.gait;
        let (cols, rows) = ((to.cell.col - from.cell.col).abs(), to.cell.row - from.cell.row);
        let size = site.size(from.crouched || to.crouched);
        let cause = if gait.flies {
            let steps = ceil(from.feet.distance(to.feet) * 8.0).max(1);
            first_hit(site, (0..=steps).map(|step| from.feet.lerp(to.feet, step as f32 / steps as f32)), size)
        } else if -rows > gait.jump_up.into() {
            MissingLinkCause::TooHigh { rows: -rows, limit: gait.jump_up }
        } else if cols > gait.jump_across.into() {
            MissingLinkCause::TooFar { cols, limit: gait.jump_across }
        } else if rows > gait.jump_down.into() {
            MissingLinkCause::TooDeep { rows, limit: gait.jump_down }
        } else {
            let arc = site.agent.jump_limits().ideal(&site.agent.physics, from.feet, to.feet);
            first_hit(site, arc.into_iter().flat_map(|arc| arc.path(site.agent.physics)), size)
        };
        Self { from: from.cell, to: to.cell, cause }
    }
}

fn first_hit(site: NavContext, path: impl Iterator<Item = Vec2>, size: Vec2) -> MissingLinkCause {
    let mut before: Option<Aabb> = None;
    for area in path.map(|feet| Aabb::standing(feet, size)) {
        if !site.is_safe(area) {
            let in_wall = |&cell: &Cell| {
                wall_top(site.terrain.tile(cell), cell, area.min.x, area.max.x)
                    .is_some_and(|top| top < area.max.y)
            };
            let spiked = |&cell: &Cell| site.terrain.tile(cell) == Tile::Spikes;
            return match area.cells().cells().find(in_wall) {
                Some(cell)
                    if before.is_some_and(|before| {
                        cell.feet().y <= before.min.y && site.is_safe(at_height(area, before))
                    }) =>
                {
                    MissingLinkCause::HeadHits(cell)
                }
                Some(cell) => MissingLinkCause::BodyHits(cell),
                None => area
                    .cells()
                    .cells()
                    .find(spiked)
                    .map_or(MissingLinkCause::NoWayThrough, MissingLinkCause::Spikes),
            };
        }
        before = Some(area);
    }
    MissingLinkCause::NoWayThrough
}

fn at_height(area: Aabb, of: Aabb) -> Aabb {
    Aabb { min: Vec2::new(area.min.x, of.min.y), max: Vec2::new(area.max.x, of.max.y) }
}
