//! Jump links, and the reason why a jump is not one.

use std::fmt;

use super::graph::Node;
use super::surface::postures;
use super::{Graph, Hold, Link, LinkKind, Mover, Place, Site, Way};
use crate::geometry::{Aabb, Cell, CellRect, TICKS_PER_SECOND, Vec2, ceil};
use crate::level::Tile;
use crate::physics::{Flight, JumpSolver, Leg, wall_top};

/// The cells that a jump from `from` may land in.
pub(super) fn landing_window(mover: &Mover, from: Cell) -> CellRect {
    let [up, across, down] =
        [mover.gait.jump_up, mover.gait.jump_across, mover.gait.jump_down].map(i32::from);
    CellRect { min: from.offset(-across, -up), max: from.offset(across, down) }
}

/// Every cell that any arc between the two could sweep.
pub(super) fn swept_area(mover: &Mover, from: Cell, to: Cell) -> CellRect {
    let (width, height) = (ceil(mover.gait.width), ceil(mover.gait.height));
    let ends = CellRect::spanning(from, to);
    let top = from.row - i32::from(mover.gait.jump_up) - 1 - height - width;
    CellRect { min: Cell::new(ends.min.col - width, top), max: ends.max.offset(width, width + 1) }
}

/// The cells that a jump from `origin` would be wasted on, because an unbroken walk or an unbroken climb
/// that never turns back leads there. The rule looks no farther than the box between the two ends.
pub(super) fn strolls(graph: &Graph, origin: Cell, window: CellRect, out: &mut Vec<Cell>) {
    out.clear();

    let onward = |start: i32, here: i32, next: i32| (next - here) * (here - start) >= 0;
    for climbing in [false, true] {
        let first = out.len();
        out.push(origin);
        let mut visited = first;
        while let Some(&here) = out.get(visited) {
            visited += 1;
            for link in graph.node_at(here).map_or(&[][..], Node::surface_links) {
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
    site: Site,
    solver: &mut JumpSolver,
    graph: &Graph,
    from: Place,
    to: Place,
) -> Option<Link> {
    let (source, target) = (graph.node_at(from.cell)?, graph.node_at(to.cell)?);
    postures(site, from, to).find_map(|crouched| {
        let (starts, ends) = (&source.stances(crouched).points, &target.stances(crouched).points);
        let leg = Leg { size: site.size(crouched), from: starts, to: ends, caught: to.hold != Hold::Floor };
        Some(air_link(site, LinkKind::Jump, from, to, crouched, solver.solve(leg)?))
    })
}

pub(super) fn air_link(
    site: Site,
    kind: LinkKind,
    from: Place,
    to: Place,
    crouched: bool,
    flight: Flight,
) -> Link {
    let sidle = |place: Place, point: Vec2| {
        let speed = if place.hold == Hold::Floor {
            site.mover.ground_speed(crouched)
        } else {
            site.mover.hover_speed()
        };
        (place.feet.x - point.x).abs() / speed * TICKS_PER_SECOND
    };
    let ticks = sidle(from, flight.from) + f32::from(flight.ticks) + sidle(to, flight.to);
    Link { kind, from, to, crouched, ticks, way: Way::Air(flight) }
}

/// A link that would join two parts of a graph, and why there is none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Miss {
    pub from: Cell,
    pub to: Cell,
    pub cause: Obstruction,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstruction {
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
    Needless,
}

impl fmt::Display for Obstruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooHigh { rows, limit } => write!(f, "too high: {rows} up, and jump_up is {limit}"),
            Self::TooFar { cols, limit } => write!(f, "too far: {cols} across, and jump_across is {limit}"),
            Self::TooDeep { rows, limit } => write!(f, "too deep: {rows} down, and jump_down is {limit}"),
            Self::HeadHits(cell) => write!(f, "head hits cell {cell}"),
            Self::BodyHits(cell) => write!(f, "body hits cell {cell}"),
            Self::Spikes(cell) => write!(f, "the way touches the spikes in cell {cell}"),
            Self::Needless => f.write_str("not tried: a walk or a climb leads straight there"),
            Self::NoWayThrough => f.write_str("the body does not fit through"),
        }
    }
}

impl Miss {
    /// Why there is no link between two places: a limit of the gait, or else what the plainest way meets.
    pub fn between(site: Site, from: Place, to: Place) -> Self {
        let gait = &site.mover.gait;
        let (cols, rows) = ((to.cell.col - from.cell.col).abs(), to.cell.row - from.cell.row);
        let size = site.size(from.crouched || to.crouched);
        let cause = if gait.flies {
            let steps = ceil(from.feet.distance(to.feet) * 8.0).max(1);
            first_hit(site, (0..=steps).map(|step| from.feet.lerp(to.feet, step as f32 / steps as f32)), size)
        } else if -rows > gait.jump_up.into() {
            Obstruction::TooHigh { rows: -rows, limit: gait.jump_up }
        } else if cols > gait.jump_across.into() {
            Obstruction::TooFar { cols, limit: gait.jump_across }
        } else if rows > gait.jump_down.into() {
            Obstruction::TooDeep { rows, limit: gait.jump_down }
        } else {
            let arc = site.mover.jump_limits().ideal(&site.mover.physics, from.feet, to.feet);
            first_hit(site, arc.into_iter().flat_map(|arc| arc.path(site.mover.physics)), size)
        };
        Self { from: from.cell, to: to.cell, cause }
    }
}

fn first_hit(site: Site, path: impl Iterator<Item = Vec2>, size: Vec2) -> Obstruction {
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
                    Obstruction::HeadHits(cell)
                }
                Some(cell) => Obstruction::BodyHits(cell),
                None => {
                    area.cells().cells().find(spiked).map_or(Obstruction::NoWayThrough, Obstruction::Spikes)
                }
            };
        }
        before = Some(area);
    }
    Obstruction::NoWayThrough
}

fn at_height(area: Aabb, of: Aabb) -> Aabb {
    Aabb { min: Vec2::new(area.min.x, of.min.y), max: Vec2::new(area.max.x, of.max.y) }
}
