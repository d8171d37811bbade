//! Links that only go down: off an edge, through a platform, off the foot of a ladder.

use super::agent::step_length;
use super::graph::NavNode;
use super::jumps::air_link;
use super::place::LEDGE_MARGIN;
use super::{LinkKind, NavGraph, NavLink, NavPlace, NavPlaceKind};
use crate::geometry::{Cell, GRAIN, Vec2, floor, vec2};
use crate::level::Tile;
use crate::physics::{Body, Trajectory, touches_spikes};

/// Adds the node's falls to `out`, and returns the lowest row that any attempt reached.
pub(super) fn links_from(graph: &NavGraph, node: &NavNode, from: NavPlace, out: &mut Vec<NavLink>) -> i32 {
    let (gait, mut lowest_row) = (&graph.agent.gait, from.cell.row);
    let mut attempt = |kind, crouched: bool, start: Vec2, x: f32| {
        let (fall, end) = simulate(graph, start, x, crouched);
        lowest_row = lowest_row.max(floor(end.y));
        let fall = fall?;
        if fall.ends_in_grab {
            return Some(air_link(
                graph,
                kind,
                from,
                graph.place_at(Cell::of_feet(fall.to))?,
                crouched,
                fall,
            ));
        }
        let landed = NavPlace { feet: fall.to, support: NavPlaceKind::Floor, crouched, ..from };
        let walk = graph.walk_to_nearest_place(landed, graph.agent.reach())?;
        let is_useful = walk.crouched == crouched && walk.to.cell != from.cell;
        if is_useful { Some(air_link(graph, kind, from, walk.to, crouched, fall)) } else { None }
    };
    for (side, sign) in [-1.0, 1.0].into_iter().enumerate() {
        for &crouched in gait.postures() {
            // A narrow body steers to the middle of the next column.
            let clearance = LEDGE_MARGIN + (1.0 - gait.size(crouched).x).max(0.0) / 2.0;
            if let Some(ledge) = node.jump_points(crouched).ledges[side]
                && let Some(link) = attempt(LinkKind::Fall, crouched, ledge, ledge.x + sign * clearance)
            {
                out.push(link);
                break;
            }
        }
    }
    let below = graph.terrain.tile(from.cell.offset(0, 1));
    let climbs_down =
        gait.climbs && below == Tile::Ladder && graph.place_at(from.cell.offset(0, 1)).is_some();
    if from.support == NavPlaceKind::Cling
        || !below.has_wall() && !climbs_down
        || from.support == NavPlaceKind::Hanging && below.is_slope()
    {
        for &crouched in gait.postures() {
            for &start in &node.jump_points(crouched).points {
                if let Some(link) = attempt(LinkKind::Drop, crouched, start, start.x) {
                    out.push(link);
                    return lowest_row;
                }
            }
        }
    }
    lowest_row
}

/// Drops a body from `from`, steering to `x`. Returns its trajectory if it hits nothing, and where it
/// stopped.
fn simulate(graph: &NavGraph, from: Vec2, x: f32, crouched: bool) -> (Option<Trajectory>, Vec2) {
    let step_x = step_length(graph.agent.ground_speed(crouched)).max(LEDGE_MARGIN);
    let fall =
        Trajectory { from, to: vec2(x, from.y + GRAIN), step_x, ticks: u16::MAX, ..Default::default() };
    let mut body = Body::new(from, graph.body_size(crouched));
    for tick in 1..u16::MAX {
        let above = body.feet;
        if fall.advance(&mut body, graph.scene(), tick).wall || touches_spikes(&graph.terrain, body.bounds())
        {
            break;
        }
        for row in floor(above.y)..floor(body.feet.y) {
            if let Some(place) = graph.place_at(Cell::new(floor(body.feet.x), row))
                && graph.is_midair_exit(place)
                && (place.cell != Cell::of_feet(from) || place.support == NavPlaceKind::MidairExit)
            {
                let to = vec2(body.feet.x, place.feet.y);
                return (Some(Trajectory { to, ticks: tick, ends_in_grab: true, ..fall }), body.feet);
            }
        }
        if body.grounded {
            let fell = body.feet.y > from.y;
            return (fell.then_some(Trajectory { to: body.feet, ticks: tick, ..fall }), body.feet);
        }
    }
    (None, body.feet)
}
