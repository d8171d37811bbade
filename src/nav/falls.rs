//! Links that only go down: off an edge, through a platform, off the foot of a ladder.

use super::graph::NavNode;
use super::jumps::air_link;
use super::place::LEDGE_MARGIN;
use super::site::step_length;
use super::{BodySupport, LinkKind, NavContext, NavGraph, NavLink, NavPlace};
use crate::geometry::{Cell, GRAIN, Vec2, floor, vec2};
use crate::level::Tile;
use crate::physics::{Body, Trajectory, touches_spikes};

/// Adds the node's falls to `out`, and returns the lowest row that any attempt reached.
pub(super) fn links_from(
    site: NavContext,
    graph: &NavGraph,
    node: &NavNode,
    from: NavPlace,
    out: &mut Vec<NavLink>,
) -> i32 {
    let mut lowest_row = from.cell.row;
    let mut attempt = |kind, crouched: bool, start: Vec2, x: f32| {
        let (flight, end) = fall_from(site, graph, start, x, crouched);
        lowest_row = lowest_row.max(floor(end.y));
        let flight = flight?;
        if flight.ends_in_grab {
            return Some(air_link(
                site,
                kind,
                from,
                graph.place_at(Cell::of_feet(flight.to))?,
                crouched,
                flight,
            ));
        }
        let landed = NavPlace { feet: flight.to, support: BodySupport::Floor, crouched, ..from };
        let onward = graph.walk_to_nearest_place(site, landed, site.agent.reach_in_columns())?;
        (onward.crouched == crouched && onward.to.cell != from.cell)
            .then(|| air_link(site, kind, from, onward.to, crouched, flight))
    };
    let postures =
        || site.agent.gait.postures().iter().map(|&crouched| (crouched, node.jump_points(crouched)));
    let mut found = [None; 3];
    for (side, sign) in [-1.0, 1.0].into_iter().enumerate() {
        found[side] = postures().find_map(|(crouched, stances)| {
            let brink = stances.ledges[side]?;
            // A narrow body steers to the middle of the next column.
            let clearance = LEDGE_MARGIN + (1.0 - site.size(crouched).x).max(0.0) / 2.0;
            attempt(LinkKind::Fall, crouched, brink, brink.x + sign * clearance)
        });
    }
    let below = site.terrain.tile(from.cell.offset(0, 1));
    let climbs_down =
        site.agent.gait.climbs && below == Tile::Ladder && graph.place_at(from.cell.offset(0, 1)).is_some();
    if !below.has_wall() && !climbs_down || from.support == BodySupport::Hanging && below.is_slope() {
        found[2] = postures().find_map(|(crouched, stances)| {
            stances.points.iter().find_map(|&start| attempt(LinkKind::Drop, crouched, start, start.x))
        });
    }
    out.extend(found.into_iter().flatten());
    lowest_row
}

/// Lets a body go from `start`, steering to `x`. Returns its flight if that is clean, and where it stopped.
fn fall_from(
    site: NavContext,
    graph: &NavGraph,
    start: Vec2,
    x: f32,
    crouched: bool,
) -> (Option<Trajectory>, Vec2) {
    let stride = step_length(site.agent.ground_speed(crouched)).max(LEDGE_MARGIN);
    let to = vec2(x, start.y + GRAIN);
    let flight = Trajectory {
        from: start,
        to,
        launch_speed: 0.0,
        delay: 0,
        step_x: stride,
        ticks: u16::MAX,
        ends_in_grab: false,
    };
    let mut body = Body::new(start, site.size(crouched));
    for tick in 1..u16::MAX {
        let above = body.feet;
        if flight.advance(&mut body, site.scene(), tick).wall || touches_spikes(site.terrain, body.bounds()) {
            break;
        }
        let passed = (floor(above.y)..floor(body.feet.y)).map(|row| Cell::new(floor(body.feet.x), row));
        if let Some(doorway) = passed
            .filter_map(|cell| graph.place_at(cell))
            .find(|place| place.support == BodySupport::MidairExit)
        {
            let to = vec2(body.feet.x, doorway.feet.y);
            return (Some(Trajectory { to, ticks: tick, ends_in_grab: true, ..flight }), body.feet);
        }
        if body.grounded {
            let fell = body.feet.y > start.y;
            return (fell.then_some(Trajectory { to: body.feet, ticks: tick, ..flight }), body.feet);
        }
    }
    (None, body.feet)
}
