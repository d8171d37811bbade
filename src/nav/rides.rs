//! Links that carry a body: pipes and lifts.

use super::pilot::boarding_ticks;
use super::surface::postures;
use super::{
    BodySupport, FollowInput, LinkFollower, LinkKind, LinkStatus, LinkTraversal, NavContext, NavGraph,
    NavLink, NavPlace,
};
use crate::geometry::{Cell, CellRect, TICKS_PER_SECOND, ceil};
use crate::level::Lift;
use crate::physics::{Body, LiftSchedule, touches_spikes};

/// Every cell that a body could touch while it boards, rides or leaves the lift.
pub(super) fn lift_area(site: NavContext, lift: &Lift) -> CellRect {
    let stops = CellRect::spanning(lift.cell, lift.cell.offset(lift.travel.0, lift.travel.1));
    let side = site.agent.reach_in_columns() + 1;
    CellRect {
        min: stops.min.offset(-side, -1 - ceil(site.agent.gait.height)),
        max: stops.max.offset(lift.width + side, 1),
    }
}

/// The cells on either side of the deck at a stop.
pub(super) fn boarding_cells(lift: &Lift, stop: u8) -> [Cell; 2] {
    let deck = if stop == 0 { lift.cell } else { lift.cell.offset(lift.travel.0, lift.travel.1) };
    [deck.offset(-1, -1), deck.offset(lift.width, -1)]
}

pub(super) fn links_from(site: NavContext, graph: &NavGraph, from: NavPlace, out: &mut Vec<NavLink>) {
    let gait = &site.agent.gait;
    if gait.pipes
        && let Some(to) = graph.features.pipe_from(from.cell).and_then(|far_end| graph.place_at(far_end))
    {
        let ticks =
            (from.cell.feet().distance(to.cell.feet()) / site.agent.pipe_speed * TICKS_PER_SECOND).ceil();
        out.push(NavLink {
            kind: LinkKind::Pipe,
            from,
            to,
            crouched: from.crouched || to.crouched,
            ticks,
            traversal: LinkTraversal::Pipe,
        });
    }
    if gait.flies || from.support != BodySupport::Floor {
        return;
    }
    for (lift, stop) in graph.features.lifts.iter().flat_map(|lift| [(lift, 0), (lift, 1)]) {
        if boarding_cells(lift, stop).contains(&from.cell) {
            let ends = boarding_cells(lift, 1 - stop).into_iter().filter_map(|cell| graph.place_at(cell));
            out.extend(
                ends.filter(|to| to.support == BodySupport::Floor)
                    .filter_map(|to| lift_link(site, lift, stop, from, to)),
            );
        }
    }
}

/// Rides the lift twice as proof: boarding as soon as it arrives, and as late as a pilot would dare.
fn lift_link(site: NavContext, lift: &Lift, stop: u8, from: NavPlace, to: NavPlace) -> Option<NavLink> {
    let timetable = LiftSchedule::of(lift);
    postures(site, from, to).find_map(|crouched| {
        let half = timetable.period() / 2;
        let mut link = NavLink {
            kind: LinkKind::Lift,
            from,
            to,
            crouched,
            ticks: half as f32,
            traversal: LinkTraversal::Lift { schedule: timetable, stop },
        };
        let arrives = u64::from(timetable.period() + half * u32::from(stop));
        let spare = timetable.rest_ticks.checked_sub(boarding_ticks(site, &link, &timetable, stop))?;
        let (_, last_minute) = (ride(site, link, arrives)?, ride(site, link, arrives + u64::from(spare))?);
        link.ticks = (last_minute + half) as f32;
        Some(link)
    })
}

/// The ticks that the link takes when started on `first_tick`.
fn ride(site: NavContext, link: NavLink, first_tick: u64) -> Option<u32> {
    let mut body = Body { grounded: true, ..Body::new(link.from.feet, site.size(link.crouched)) };
    let mut pilot = LinkFollower::new(link);
    for ticks in 0.. {
        match pilot.tick(
            &mut body,
            site,
            FollowInput { tick: first_tick + u64::from(ticks), pace: 1.0, continue_to_x: None },
        ) {
            LinkStatus::Moving if !touches_spikes(site.terrain, body.bounds()) => {}
            LinkStatus::Arrived if body.feet == link.to.feet => return Some(ticks + 1),
            _ => break,
        }
    }
    None
}
