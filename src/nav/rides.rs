//! Links that carry a body: pipes and lifts.

use super::follower::boarding_ticks;
use super::surface::postures;
use super::{LinkFollower, LinkFollowerInput, LinkKind, LinkStatus, LinkTraversalMethod};
use super::{NavAgentParams, NavGraph, NavLink, NavPlace};
use crate::geometry::{Cell, CellRect, TICKS_PER_SECOND, ceil};
use crate::level::LiftDef;
use crate::physics::{Body, LiftSchedule, touches_spikes};

/// Every cell that a body could touch while it boards, rides or leaves the lift.
pub(super) fn lift_area(agent: &NavAgentParams, lift: &LiftDef) -> CellRect {
    let CellRect { min, max } = CellRect::spanning(lift.cell, lift.cell.offset(lift.travel.0, lift.travel.1));
    let (side, above) = (agent.reach() + 1, ceil(agent.gait.height) + 1);
    CellRect { min: min.offset(-side, -above), max: max.offset(lift.width + side, 1) }
}

/// The cells on either side of the platform at a stop.
pub(super) fn boarding_cells(lift: &LiftDef, stop: u8) -> [Cell; 2] {
    let platform = if stop == 0 { lift.cell } else { lift.cell.offset(lift.travel.0, lift.travel.1) };
    [platform.offset(-1, -1), platform.offset(lift.width, -1)]
}

pub(super) fn links_from(graph: &NavGraph, from: NavPlace, out: &mut Vec<NavLink>) {
    if graph.agent.gait.pipes
        && let Some(to) = graph.features.pipe_from(from.cell).and_then(|far_end| graph.place_at(far_end))
    {
        let seconds = from.cell.feet().distance(to.cell.feet()) / graph.agent.pipe_speed;
        let (crouched, ticks) = (from.crouched || to.crouched, (seconds * TICKS_PER_SECOND).ceil());
        out.push(NavLink {
            kind: LinkKind::Pipe,
            from,
            to,
            crouched,
            ticks,
            traversal: LinkTraversalMethod::Pipe,
        });
    }
    if graph.agent.gait.flies || !from.is_on_floor() {
        return;
    }
    for (lift, stop) in graph.features.lifts.iter().flat_map(|lift| [(lift, 0), (lift, 1)]) {
        if boarding_cells(lift, stop).contains(&from.cell) {
            let ends = boarding_cells(lift, 1 - stop).into_iter().filter_map(|cell| graph.place_at(cell));
            let floors = ends.filter(|to| to.is_on_floor());
            out.extend(floors.filter_map(|to| lift_link(graph, lift, stop, from, to)));
        }
    }
}

/// Verifies the link by riding the lift twice: boarding as soon as it arrives, and as late as a follower
/// would.
fn lift_link(graph: &NavGraph, lift: &LiftDef, stop: u8, from: NavPlace, to: NavPlace) -> Option<NavLink> {
    let schedule = LiftSchedule::of(lift);
    let (half, traversal) = (schedule.period() / 2, LinkTraversalMethod::Lift { schedule, stop });
    let arrives = u64::from(schedule.period() + half * u32::from(stop));
    postures(graph, from, to).find_map(|crouched| {
        let link = NavLink { kind: LinkKind::Lift, from, to, crouched, ticks: half as f32, traversal };
        let slack = schedule.rest_ticks.checked_sub(boarding_ticks(graph, &link, &schedule, stop))?;
        ride(graph, link, arrives)?;
        Some(NavLink { ticks: (ride(graph, link, arrives + u64::from(slack))? + half) as f32, ..link })
    })
}

/// The ticks that the link takes when started on `first_tick`.
fn ride(graph: &NavGraph, link: NavLink, first_tick: u64) -> Option<u32> {
    let mut body = Body { grounded: true, ..Body::new(link.from.feet, graph.body_size(link.crouched)) };
    let mut follower = LinkFollower::new(link);
    for tick in first_tick.. {
        match follower.tick(&mut body, graph, LinkFollowerInput { tick, pace: 1.0, continue_to_x: None }) {
            LinkStatus::Moving if !touches_spikes(&graph.terrain, body.bounds()) => {}
            LinkStatus::Arrived if body.feet == link.to.feet => return Some((tick - first_tick) as u32 + 1),
            _ => break,
        }
    }
    None
}
