//! Links that carry a body: pipes and lifts.

use super::pilot::boarding_ticks;
use super::surface::postures;
use super::{Graph, Helm, Hold, Link, LinkKind, Pilot, Place, Site, Status, Way};
use crate::geometry::{Cell, CellRect, TICKS_PER_SECOND, ceil};
use crate::level::Lift;
use crate::physics::{Body, Timetable, touches_spikes};

/// Every cell that a body could touch while it boards, rides or leaves the lift.
pub(super) fn lift_area(site: Site, lift: &Lift) -> CellRect {
    let stops = CellRect::spanning(lift.cell, lift.cell.offset(lift.travel.0, lift.travel.1));
    let side = site.mover.elbow_room() + 1;
    CellRect {
        min: stops.min.offset(-side, -1 - ceil(site.mover.gait.height)),
        max: stops.max.offset(lift.width + side, 1),
    }
}

/// The cells on either side of the deck at a stop.
pub(super) fn landings(lift: &Lift, stop: u8) -> [Cell; 2] {
    let deck = if stop == 0 { lift.cell } else { lift.cell.offset(lift.travel.0, lift.travel.1) };
    [deck.offset(-1, -1), deck.offset(lift.width, -1)]
}

pub(super) fn links_from(site: Site, graph: &Graph, from: Place, out: &mut Vec<Link>) {
    let gait = &site.mover.gait;
    if gait.pipes
        && let Some(to) = graph.features.pipe_from(from.cell).and_then(|far_end| graph.place_at(far_end))
    {
        let ticks =
            (from.cell.feet().distance(to.cell.feet()) / site.mover.pipe_speed * TICKS_PER_SECOND).ceil();
        out.push(Link {
            kind: LinkKind::Pipe,
            from,
            to,
            crouched: from.crouched || to.crouched,
            ticks,
            way: Way::Pipe,
        });
    }
    if gait.flies || from.hold != Hold::Floor {
        return;
    }
    for (lift, stop) in graph.features.lifts.iter().flat_map(|lift| [(lift, 0), (lift, 1)]) {
        if landings(lift, stop).contains(&from.cell) {
            let ends = landings(lift, 1 - stop).into_iter().filter_map(|cell| graph.place_at(cell));
            out.extend(
                ends.filter(|to| to.hold == Hold::Floor)
                    .filter_map(|to| lift_link(site, lift, stop, from, to)),
            );
        }
    }
}

/// Rides the lift twice as proof: boarding as soon as it arrives, and as late as a pilot would dare.
fn lift_link(site: Site, lift: &Lift, stop: u8, from: Place, to: Place) -> Option<Link> {
    let timetable = Timetable::of(lift);
    postures(site, from, to).find_map(|crouched| {
        let half = timetable.period() / 2;
        let mut link = Link {
            kind: LinkKind::Lift,
            from,
            to,
            crouched,
            ticks: half as f32,
            way: Way::Lift { timetable, stop },
        };
        let arrives = u64::from(timetable.period() + half * u32::from(stop));
        let spare = timetable.rest_ticks.checked_sub(boarding_ticks(site, &link, &timetable, stop))?;
        let (_, last_minute) = (ride(site, link, arrives)?, ride(site, link, arrives + u64::from(spare))?);
        link.ticks = (last_minute + half) as f32;
        Some(link)
    })
}

/// The ticks that the link takes when started on `first_tick`.
fn ride(site: Site, link: Link, first_tick: u64) -> Option<u32> {
    let mut body = Body { grounded: true, ..Body::new(link.from.feet, site.size(link.crouched)) };
    let mut pilot = Pilot::new(link);
    for ticks in 0.. {
        match pilot.tick(
            &mut body,
            site,
            Helm { tick: first_tick + u64::from(ticks), pace: 1.0, run_on_to: None },
        ) {
            Status::Moving if !touches_spikes(site.terrain, body.bounds()) => {}
            Status::Arrived if body.feet == link.to.feet => return Some(ticks + 1),
            _ => break,
        }
    }
    None
}
