//! Jump links.

use super::graph::NavNode;
use super::surface::postures;
use super::{LinkKind, LinkTraversalMethod, NavAgentParams, NavGraph, NavLink, NavPlace};
use crate::geometry::{Cell, CellRect, TICKS_PER_SECOND, Vec2, ceil};
use crate::physics::{JumpQuery, JumpSolver, Trajectory};

/// The cells that a jump from `from` may land in.
pub(super) fn window(agent: &NavAgentParams, from: Cell) -> CellRect {
    let (gait, across) = (&agent.gait, i32::from(agent.gait.jump_across));
    let min = from.offset(-across, -i32::from(gait.jump_up));
    CellRect { min, max: from.offset(across, gait.jump_down.into()) }
}

/// Every cell that any arc between the two could sweep.
pub(super) fn swept_area(agent: &NavAgentParams, from: Cell, to: Cell) -> CellRect {
    let (width, height) = (ceil(agent.gait.width), ceil(agent.gait.height));
    let ends = CellRect::spanning(from, to);
    let top = from.row - i32::from(agent.gait.jump_up) - 1 - height - width;
    CellRect { min: Cell::new(ends.min.col - width, top), max: ends.max.offset(width, width + 1) }
}

/// The cells that need no jump from `origin`, because an unbroken walk or an unbroken climb that never turns
/// back leads there. The rule looks no farther than the box between the two ends.
pub(super) fn walkable_cells(graph: &NavGraph, origin: Cell, window: CellRect, out: &mut Vec<Cell>) {
    out.clear();
    let leads_away = |start: i32, here: i32, next: i32| (next - here) * (here - start) >= 0;
    for climbing in [false, true] {
        let (first, mut visited) = (out.len(), out.len());
        out.push(origin);
        while let Some(&here) = out.get(visited) {
            visited += 1;
            for link in graph.node_at(here).map_or(&[][..], NavNode::surface_links) {
                let next = link.to.cell;
                if (link.kind == LinkKind::Climb) == climbing
                    && link.kind != LinkKind::Cling
                    && leads_away(origin.col, here.col, next.col)
                    && leads_away(origin.row, here.row, next.row)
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
    graph: &NavGraph,
    solver: &mut JumpSolver,
    from: NavPlace,
    to: NavPlace,
) -> Option<NavLink> {
    let (source, target) = (graph.node_at(from.cell)?, graph.node_at(to.cell)?);
    postures(graph, from, to).find_map(|crouched| {
        let (starts, ends) = (&source.jump_points(crouched).points, &target.jump_points(crouched).points);
        let size = graph.body_size(crouched);
        let jump =
            solver.solve(JumpQuery { size, from: starts, to: ends, ends_in_grab: !to.is_on_floor() })?;
        Some(air_link(graph, LinkKind::Jump, from, to, crouched, jump))
    })
}

pub(super) fn air_link(
    graph: &NavGraph,
    kind: LinkKind,
    from: NavPlace,
    to: NavPlace,
    crouched: bool,
    trajectory: Trajectory,
) -> NavLink {
    let agent = &graph.agent;
    let ticks_to = |place: NavPlace, point: Vec2| {
        let speed = if place.is_on_floor() { agent.ground_speed(crouched) } else { agent.hover_speed() };
        (place.feet.x - point.x).abs() / speed * TICKS_PER_SECOND
    };
    let ticks = ticks_to(from, trajectory.from) + f32::from(trajectory.ticks) + ticks_to(to, trajectory.to);
    NavLink { kind, from, to, crouched, ticks, traversal: LinkTraversalMethod::Air(trajectory) }
}
