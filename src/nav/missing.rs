//! Why a graph lacks a link, for a designer who expected one.

use std::fmt;

use super::{NavGraph, NavPlace, NavPlaceKind, jumps};
use crate::geometry::{Aabb, Cell, CellRect, Vec2, ceil, vec2};
use crate::physics::wall_top;

/// Landings up to this many cells past a gait's limits are explained too.
const MARGIN: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MissingNavLink {
    pub from: Cell,
    pub to: Cell,
    pub cause: MissingLinkCause,
}

/// `Walkable` is for a jump that is not even tried, since a walk or a climb leads straight there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MissingLinkCause {
    TooHigh { rows: i32, limit: u8 },
    TooFar { cols: i32, limit: u8 },
    TooDeep { rows: i32, limit: u8 },
    HeadHits(Cell),
    BodyHits(Cell),
    Spikes(Cell),
    NoWayThrough,
    Walkable,
    Clinging,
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
            Self::Clinging => {
                f.write_str("no surface leads there, and no jump starts or ends on a wall or a ceiling")
            }
            Self::NoWayThrough => f.write_str("the body does not fit through"),
        }
    }
}

impl NavGraph {
    /// The shortest gap between what `from` reaches and what leads to `to`, and what is wrong with it. A gap
    /// through open air is preferred to a shorter one through a wall, since it is what a designer meant.
    pub fn nearest_miss(&self, from: Cell, to: Cell) -> Option<MissingNavLink> {
        let nearest = self.nearest_leading_to(to)?;
        let gap_from = |near: NavPlace| {
            let far = self.place_at(nearest[self.terrain.index(near.cell)?]?)?;
            Some((near.cell.feet().distance(far.cell.feet()), near, far))
        };
        let near_side = self.places().filter(|place| self.reaches(from, place.cell));
        let mut gaps: Vec<_> = near_side.filter_map(gap_from).collect();
        gaps.sort_by(|a, b| a.0.total_cmp(&b.0));
        let short = gaps.iter().take_while(|gap| gap.0 <= gaps[0].0 + 2.0);
        let mut misses = short.map(|&(_, near, far)| self.explain(near, far));
        let in_open_air = misses.clone().find(|miss| !matches!(miss.cause, MissingLinkCause::BodyHits(_)));
        in_open_air.or_else(|| misses.next())
    }

    /// Each place near `from` that no link leads to from there.
    pub fn rejected_jumps(&self, from: Cell) -> Vec<MissingNavLink> {
        let (Some(start), false) = (self.resting_place(from), self.agent.gait.flies) else {
            return Vec::new();
        };
        let (CellRect { min, max }, mut walkable) = (jumps::window(&self.agent, from), Vec::new());
        let around = CellRect { min: min.offset(-MARGIN, -MARGIN), max: max.offset(MARGIN, MARGIN) };
        jumps::walkable_cells(self, from, around, &mut walkable);
        let is_linked = |cell| cell == from || self.links_from(from).iter().any(|link| link.to.cell == cell);
        let places =
            around.cells().filter(|&cell| !is_linked(cell)).filter_map(|cell| self.jump_target(cell));
        let miss = |to: NavPlace| match walkable.contains(&to.cell) {
            true => MissingNavLink { from, to: to.cell, cause: MissingLinkCause::Walkable },
            false => self.explain(start, to),
        };
        places.map(miss).collect()
    }

    /// Why there is no link between two places: a limit of the gait, or else what the simplest path hits.
    fn explain(&self, from: NavPlace, to: NavPlace) -> MissingNavLink {
        let (gait, physics) = (&self.agent.gait, self.agent.physics);
        let (cols, rows) = ((to.cell.col - from.cell.col).abs(), to.cell.row - from.cell.row);
        let size = gait.size(from.crouched || to.crouched);
        let cause = if gait.flies {
            let steps = ceil(from.feet.distance(to.feet) * 8.0).max(1);
            self.first_hit((0..=steps).map(|step| from.feet.lerp(to.feet, step as f32 / steps as f32)), size)
        } else if from.support == NavPlaceKind::Cling || self.jump_target(to.cell).is_none() {
            MissingLinkCause::Clinging
        } else if -rows > gait.jump_up.into() {
            MissingLinkCause::TooHigh { rows: -rows, limit: gait.jump_up }
        } else if cols > gait.jump_across.into() {
            MissingLinkCause::TooFar { cols, limit: gait.jump_across }
        } else if rows > gait.jump_down.into() {
            MissingLinkCause::TooDeep { rows, limit: gait.jump_down }
        } else if let Some(jump) = self.agent.jump_limits().ideal(&physics, from.feet, to.feet) {
            self.first_hit(jump.path(physics), size)
        } else {
            MissingLinkCause::NoWayThrough
        };
        MissingNavLink { from: from.cell, to: to.cell, cause }
    }

    fn first_hit(&self, path: impl Iterator<Item = Vec2>, size: Vec2) -> MissingLinkCause {
        let mut last_y: Option<f32> = None;
        for feet in path {
            let Aabb { min, max } = Aabb::standing(feet, size);
            let cells = Aabb { min, max }.cells();
            let is_wall =
                |cell| wall_top(self.terrain.tile(cell), cell, min.x, max.x).is_some_and(|y| y < max.y);
            if let Some(cell) = cells.cells().find(|&cell| is_wall(cell)) {
                let unrisen = last_y.map(|y| Aabb::standing(vec2(feet.x, y), size));
                let is_overhead =
                    unrisen.is_some_and(|body| cell.feet().y <= body.min.y && self.is_safe(body));
                return if is_overhead {
                    MissingLinkCause::HeadHits(cell)
                } else {
                    MissingLinkCause::BodyHits(cell)
                };
            } else if !self.is_safe(Aabb { min, max }) {
                let spikes = cells.cells().find(|&cell| self.terrain.has_spikes(cell));
                return spikes.map_or(MissingLinkCause::NoWayThrough, MissingLinkCause::Spikes);
            }
            last_y = Some(feet.y);
        }
        MissingLinkCause::NoWayThrough
    }
}
