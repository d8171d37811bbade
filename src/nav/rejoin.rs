//! Links that are made on demand, for a body that is not exactly on a place.

use smallvec::SmallVec;

use super::clings::cling_link;
use super::graph::nearest_to;
use super::surface::{ground_link, hover_link, walk};
use super::{LinkKind, NavGraph, NavLink, NavPlace, NavPlaceKind, jumps};
use crate::geometry::{Cell, Vec2, ceil};
use crate::physics::{Body, JumpLimits, JumpQuery, JumpSolver};

impl NavGraph {
    /// A link, verified like any other, that brings a body back onto the graph from wherever it has come to
    /// rest: among spikes, on a corner, in mid-air if it flies.
    pub fn rejoin(&self, body: &Body) -> Option<NavLink> {
        let (gait, feet, reach) = (&self.agent.gait, body.feet, self.agent.reach());
        let support = if gait.flies && !body.grounded { NavPlaceKind::Air } else { NavPlaceKind::Floor };
        let crouched = body.size.y < gait.size(false).y;
        let from = NavPlace { cell: Cell::of_feet(feet), feet, support, crouched };
        if gait.flies {
            let flight = self.nearest_first(feet, reach, 2).iter().find_map(|&to| hover_link(self, from, to));
            if flight.is_some() || !body.grounded {
                return flight;
            }
        }
        let walk = self.walk_to_nearest_place(from, reach).or_else(|| self.walk_to_nearest_place(from, 32));
        if walk.is_some() || gait.flies {
            return walk;
        }
        if gait.clings
            && let Some(link) = self.cling_to_nearest_place(from)
        {
            return Some(link);
        }
        let limits = JumpLimits { avoids_spikes: false, ..self.agent.jump_limits() };
        let (mut solver, window) =
            (JumpSolver::new(self.scene(), limits), jumps::window(&self.agent, from.cell));
        let targets =
            self.nearest_first(feet, gait.jump_across.into(), gait.jump_up.max(gait.jump_down).into());
        targets
            .into_iter()
            .filter(|to| window.contains(to.cell) && to.support != NavPlaceKind::Cling)
            .find_map(|to| {
                let (crouched, ends_in_grab) = (crouched || to.crouched, !to.is_on_floor());
                let ends = self.jump_points(NavPlace { crouched, ..to });
                let query = JumpQuery { size: gait.size(crouched), from: &[feet], to: ends, ends_in_grab };
                Some(jumps::air_link(self, LinkKind::Jump, from, to, crouched, solver.solve(query)?))
            })
    }

    /// The same for a body that holds on to a wall or a ceiling.
    pub fn rejoin_from_surface(&self, feet: Vec2) -> Option<NavLink> {
        self.cling_to_nearest_place(NavPlace {
            cell: Cell::of_feet(feet),
            feet,
            support: NavPlaceKind::Cling,
            crouched: false,
        })
    }

    fn cling_to_nearest_place(&self, from: NavPlace) -> Option<NavLink> {
        let reach = self.agent.reach();
        self.nearest_first(from.feet, reach, reach).iter().find_map(|&to| cling_link(self, from, to))
    }

    /// A walk to the nearest place on the same floor, in the body's present posture if there is one.
    pub(super) fn walk_to_nearest_place(&self, from: NavPlace, cols: i32) -> Option<NavLink> {
        let places = self.nearest_first(from.feet, cols, ceil(self.agent.gait.width) + 1);
        let mut walks = places.iter().filter_map(|&to| ground_link(self, from, to));
        walks.clone().find(|link| link.crouched == from.crouched).or_else(|| walks.next())
    }

    /// A few steps along the floor of `place`, from where a body is toward `x`.
    pub fn walk_within(&self, place: NavPlace, from: Vec2, x: f32) -> Option<NavLink> {
        let x = self.nearest_x(place, x);
        if x == from.x || !place.is_on_floor() {
            return None;
        }
        let feet = walk(self, from, x, self.body_size(place.crouched))?;
        ground_link(self, NavPlace { feet: from, ..place }, NavPlace { feet, ..place })
    }

    fn nearest_first(&self, feet: Vec2, cols: i32, rows: i32) -> SmallVec<[NavPlace; 16]> {
        let mut places: SmallVec<_> = self.places_near(feet, cols, rows).collect();
        places.sort_by(nearest_to(feet));
        places
    }
}
