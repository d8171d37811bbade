//! Finding jumps with no solver: every candidate arc is flown through the physics step until one lands.

use gloam::internals::geometry::{Aabb, Cell, CellRect, Vec2};
use gloam::internals::nav::{LinkKind, MissingLinkCause, NavGraph, NavPlace, NavPlaceKind};
use gloam::internals::physics::{Body, Trajectory, fits, gravity_step, launch_speed, touches_spikes};

/// The places that a bake tries to jump to from this one, and whether it found a jump.
pub fn candidates(graph: &NavGraph, from: NavPlace) -> Vec<(NavPlace, bool)> {
    let gait = &graph.agent.gait;
    let [up, across, down] = [gait.jump_up, gait.jump_across, gait.jump_down].map(i32::from);
    let window = CellRect { min: from.cell.offset(-across, -up), max: from.cell.offset(across, down) };
    let rejected =
        graph.rejected_jumps(from.cell).into_iter().filter(|miss| miss.cause != MissingLinkCause::Walkable);
    let is_tried = |to: &Cell| window.contains(*to) && (to.col != from.cell.col || to.row < from.cell.row);
    let rejected =
        rejected.map(|miss| miss.to).filter(is_tried).map(|to| (graph.place_at(to).unwrap(), false));
    let jumps = graph.links_from(from.cell).iter().filter(|link| link.kind == LinkKind::Jump);
    jumps.map(|link| (link.to, true)).chain(rejected).collect()
}

/// Tries the same take-offs, landings, heights and delays as the solver, likeliest first.
pub fn finds_jump(graph: &NavGraph, from: NavPlace, to: NavPlace) -> bool {
    let (limits, size, caught) =
        (graph.agent.jump_limits(), graph.agent.gait.size(false), to.support != NavPlaceKind::Floor);
    let ends = graph
        .jump_points(to)
        .iter()
        .flat_map(|&to| graph.jump_points(from).iter().map(move |&from| (from, to)));
    ends.into_iter().any(|(from, to)| {
        let (lowest, head) = ((from.y - to.y).max(0.0), from.y - size.y);
        let is_tight = !fits(graph.terrain(), Aabb::standing(to - Vec2::Y * 0.5, size));
        let fine = (0..(lowest + 1.0) as u32 * 32 + 33).map(|step| step as f32 / 32.0).filter(|_| is_tight);
        let skims = (0..=limits.max_rise as u32).map(|rows| head.fract() + rows as f32 - 1.0 / 256.0);
        let rises = (0..=limits.max_rise as u32 * 4).map(|step| step as f32 / 4.0).chain(fine).chain(skims);
        let rises =
            rises.chain([lowest + 1.0 / 256.0]).filter(|rise| (lowest..=limits.max_rise).contains(rise));
        let ideal = limits.ideal(&graph.agent.physics, from, to).map(|arc| arc.launch_speed);
        ideal.into_iter().chain(rises.map(|rise| launch_speed(&graph.agent.physics, rise))).any(|launch| {
            let (ticks, distance) = (ticks_in_air(graph, launch, to.y - from.y), (to.x - from.x).abs());
            let arcs = (0..ticks).map(|delay| Trajectory {
                from,
                to,
                launch_speed: launch,
                delay,
                step_x: distance / f32::from(ticks - delay),
                ticks,
                ends_in_grab: caught,
            });
            arcs.take_while(|arc| arc.step_x <= limits.max_step_x).any(|arc| lands(graph, &arc, size))
        })
    })
}

/// Flies only the plainest arc, which is the least that any baker that simulates could do.
pub fn plainest_arc_lands(graph: &NavGraph, from: NavPlace, to: NavPlace) -> bool {
    let arc = graph.agent.jump_limits().ideal(&graph.agent.physics, from.feet, to.feet);
    arc.is_some_and(|arc| {
        lands(
            graph,
            &Trajectory { ends_in_grab: to.support != NavPlaceKind::Floor, ..arc },
            graph.agent.gait.size(false),
        )
    })
}

/// 0 if the feet never get above the landing.
fn ticks_in_air(graph: &NavGraph, launch: f32, drop: f32) -> u16 {
    let (mut y, mut speed, mut ticks) = (0.0, -launch, 0);
    while speed <= 0.0 || y < drop {
        let (dy, after) = gravity_step(&graph.agent.physics, speed, 1.0);
        (y, speed, ticks) = (y + dy, after, ticks + 1);
    }
    ticks
}

fn lands(graph: &NavGraph, arc: &Trajectory, size: Vec2) -> bool {
    let mut body = Body::new(arc.from, size);
    let is_clean = (1..=arc.ticks).all(|tick| {
        let contacts = arc.advance(&mut body, graph.scene(), tick);
        let is_down_early = body.grounded && tick < arc.ticks;
        !(contacts.wall
            || contacts.ceiling
            || is_down_early
            || touches_spikes(graph.terrain(), body.bounds()))
    });
    is_clean && body.feet == arc.to
}
