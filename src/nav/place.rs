//! Where a body can rest. A place is named by the cell whose floor, ladder or air it uses; a body too
//! wide for the middle of that cell rests as near to it as it fits.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::NavContext;
use super::bake_input::RoomFeatures;
use super::surface::walk;
use crate::geometry::{Aabb, Cell, CellRect, Vec2, ceil, floor, vec2};
use crate::level::Tile;
use crate::physics::{floor_between, wall_top};

/// How much of a ledge a body keeps under it at the very brink.
pub const LEDGE_MARGIN: f32 = 1.0 / 32.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum BodySupport {
    Floor,
    /// A ladder, or the mouth of a pipe.
    Hanging,
    /// Flying bodies only.
    Air,
    /// An exit in mid-air. Links lead to it and none leave it.
    MidairExit,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct NavPlace {
    pub cell: Cell,
    pub feet: Vec2,
    pub support: BodySupport,
    /// The body fits here only by crawling.
    pub crouched: bool,
}

/// The points of one place that a flight may leave from or land on, for one posture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct JumpPoints {
    /// The place's own feet first.
    pub points: Vec<Vec2>,
    /// To the left and to the right: the last point before the body would fall.
    pub ledges: [Option<Vec2>; 2],
}

/// Stances by the cells round their place, each from the corner of its cell. Most ground looks like other
/// ground, and finding stances takes many walks.
#[derive(Default)]
pub(super) struct JumpPointCache {
    known: FxHashMap<Box<[u8]>, [JumpPoints; 2]>,
    surroundings: Vec<u8>,
}

impl JumpPointCache {
    /// Upright, and crouched.
    pub fn jump_points(&mut self, site: NavContext, place: NavPlace) -> [JumpPoints; 2] {
        let (gait, corner) = (&site.agent.gait, place.cell.bounds().min);
        if gait.flies {
            return Default::default();
        }
        self.surroundings.clear();
        self.surroundings.push(place.support as u8);
        self.surroundings.extend(
            NavPlace::surroundings(site, place.cell).cells().map(|cell| site.terrain.tile(cell) as u8),
        );
        if let Some(known) = self.known.get(&self.surroundings[..]) {
            return known.each_ref().map(|stances| stances.moved(corner));
        }
        let found = [false, true].map(|crouched| {
            let is_usable = gait.postures().contains(&crouched) && crouched >= place.crouched;
            if is_usable { place.jump_points(site, crouched) } else { JumpPoints::default() }
        });
        self.known
            .insert(self.surroundings[..].into(), found.each_ref().map(|stances| stances.moved(-corner)));
        found
    }
}

impl JumpPoints {
    fn moved(&self, by: Vec2) -> Self {
        Self {
            points: self.points.iter().map(|&point| point + by).collect(),
            ledges: self.ledges.map(|brink| Some(brink? + by)),
        }
    }
}

impl NavPlace {
    /// The cells that a place and its stances depend on.
    pub(super) fn surroundings(site: NavContext, cell: Cell) -> CellRect {
        let elbow = site.agent.reach_in_columns();
        CellRect {
            min: cell.offset(-elbow, -ceil(site.agent.gait.height) - elbow),
            max: cell.offset(elbow, elbow + 1),
        }
    }

    pub(super) fn at(site: NavContext, features: &RoomFeatures, cell: Cell) -> Option<Self> {
        let (terrain, gait) = (site.terrain, &site.agent.gait);
        let (tile, below) = (terrain.tile(cell), cell.offset(0, 1));
        let hold = if matches!(tile, Tile::Solid | Tile::Spikes) {
            return None;
        } else if tile.is_slope() || terrain.tile(below) == Tile::Solid || terrain.is_one_way(below) {
            BodySupport::Floor
        } else if gait.flies {
            BodySupport::Air
        } else if (gait.climbs && tile == Tile::Ladder) || (gait.pipes && features.pipe_from(cell).is_some())
        {
            BodySupport::Hanging
        } else if features.is_exit(cell) {
            BodySupport::MidairExit
        } else {
            return None;
        };
        gait.postures().iter().find_map(|&crouched| {
            let size = site.size(crouched);
            let rest = |x| resting_at(site, cell, x, size);
            let middle = cell.feet().x;
            let nearest = |a: &Vec2, b: &Vec2| (a.x - middle).abs().total_cmp(&(b.x - middle).abs());
            // Under a ceiling, a body may fit only part of the way down a slope.
            let along_slope = || along_slope(cell, tile, size.x).filter_map(rest).min_by(nearest);
            let feet = rest(middle)
                .or_else(|| flush_with_grid(cell, size.x).filter_map(rest).min_by(nearest))
                .or_else(along_slope)?;
            Some(Self { cell, feet, support: hold, crouched })
        })
    }

    fn jump_points(&self, site: NavContext, crouched: bool) -> JumpPoints {
        let size = site.size(crouched);
        let mut stances = JumpPoints { points: vec![self.feet], ledges: [None; 2] };
        let reach = |x: f32| match self.support {
            BodySupport::Floor => walk(site, self.feet, x, size),
            _ => {
                let (from, to) =
                    (Aabb::standing(self.feet, size), Aabb::standing(vec2(x, self.feet.y), size));
                site.is_safe(Aabb { min: from.min.min(to.min), max: from.max.max(to.max) })
                    .then_some(vec2(x, self.feet.y))
            }
        };
        let middle = self.cell.feet().x;
        for (side, sign) in [-1.0, 1.0].into_iter().enumerate() {
            let ends_there = |brink: &Vec2| {
                let past = Aabb::standing(*brink + Vec2::X * sign * LEDGE_MARGIN, size);
                floor_between(site.terrain, past, brink.y + LEDGE_MARGIN, f32::NEG_INFINITY).is_none()
            };
            let brink_x = middle + sign * (0.5 + size.x / 2.0 - LEDGE_MARGIN);
            let brink = reach(brink_x);
            stances.ledges[side] = brink.filter(ends_there);
            // Where the floor goes on, the next cell's place takes over at the cell's edge, unless this
            // cell still bears the body there and the next one is lower.
            let edge = middle + sign * 0.5;
            let level = brink.is_some_and(|brink| {
                stances.ledges[side].is_none() && !changes_height(site, brink, sign, size)
            });
            let within = |x: &f32| {
                (x - self.feet.x) * sign > 0.0 && ((if level { edge } else { brink_x }) - x) * sign >= 0.0
            };
            let slope = along_slope(self.cell, site.terrain.tile(self.cell), size.x).step_by(4);
            let further =
                flush_with_grid(self.cell, size.x).chain([if level { edge } else { brink_x }]).chain(slope);
            for feet in further.filter(within).filter_map(reach) {
                let own = (edge - feet.x) * sign >= 0.0 || self.supports(site, feet, size);
                // A platform may catch a body on its way back down a slope that it walked up freely.
                let returns = || {
                    self.support != BodySupport::Floor
                        || walk(site, feet, self.feet.x, size) == Some(self.feet)
                };
                if own && !stances.points.contains(&feet) && returns() {
                    stances.points.push(feet);
                }
            }
        }
        stances
    }

    /// Whether a body at `feet` rests on this place's own cell.
    fn supports(&self, site: NavContext, feet: Vec2, size: Vec2) -> bool {
        let top =
            wall_top(site.terrain.tile(self.cell), self.cell, feet.x - size.x / 2.0, feet.x + size.x / 2.0);
        feet.y == top.unwrap_or(self.cell.feet().y)
    }
}

/// Whether the floor just past `feet` is at another height.
fn changes_height(site: NavContext, feet: Vec2, sign: f32, size: Vec2) -> bool {
    walk(site, feet, feet.x + sign * 2.0 * LEDGE_MARGIN, size).is_none_or(|past| past.y != feet.y)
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
fn resting_at(site: NavContext, cell: Cell, x: f32, size: Vec2) -> Option<Vec2> {
    let (left, right) = (x - size.x / 2.0, x + size.x / 2.0);
    let mut y = cell.feet().y;
    for row in (cell.row - ceil(size.x)..=cell.row).rev() {
        if y > row as f32 + 1.0 {
            break;
        }
        for col in floor(left)..ceil(right) {
            let (other, tile) = (Cell::new(col, row), site.terrain.tile(Cell::new(col, row)));
            // A slope in a higher row carries the body only as the continuation of one in the row below.
            let steps = cell.row - row;
            let faces = (tile == Tile::SlopeUp && col >= cell.col + steps)
                || (tile == Tile::SlopeDown && col <= cell.col - steps);
            if let Some(top) = wall_top(tile, other, left, right).filter(|_| faces) {
                y = y.min(top);
            }
        }
    }
    let feet = vec2(x, y);
    let roofed = (floor(y)..cell.row).any(|row| site.terrain.tile(Cell::new(cell.col, row)).has_wall());
    (!roofed && site.is_safe(Aabb::standing(feet, size))).then_some(feet)
}
