//! Overlays of the movement graph: the selected creature's, or with none a sketch of the player's.

use std::rc::Rc;

use egui_macroquad::egui::{Color32, Rect, vec2};

use super::canvas::Canvas;
use super::overlay_settings::{OverlayLayer, OverlaySettings, link_colour};
use super::theme;
use crate::geometry::{Cell, Vec2};
use crate::nav::{LinkKind, NavGraph, NavLink, NavPlace, RoutePreferences, RouteSearch};
use crate::runner::GameRunner;
use crate::view::link_style::{self, LIFT, MARGIN};
use crate::workbench::lookup::{creatures_here, personality_of};
use crate::world::CreatureBody;

/// Seconds that a search takes when it is shown again in slow motion.
const SEARCH_TIME: f64 = 3.0;

/// `id` is the selected creature. `time` is in seconds, while the game is paused.
pub fn paint(
    canvas: &Canvas,
    layers: &OverlaySettings,
    runner: &GameRunner,
    id: Option<u32>,
    time: Option<f64>,
) {
    let Some(world) = runner.world() else { return };
    let (content, player) = (world.content(), world.player());
    let chosen = creatures_here(world).find(|(creature, _)| Some(creature.id) == id);
    let trace = |link: &NavLink, width, colour| {
        canvas.line(link.path(&content.tuning.physics).into_iter().map(|point| point + LIFT), width, colour);
    };
    // Asking for the player's graph bakes it.
    let needs_graph = [OverlayLayer::Graph, OverlayLayer::Reach, OverlayLayer::Rejected];
    let shown = || match chosen {
        Some((_, on_screen)) => Some((Rc::clone(&on_screen.graph), on_screen.body.feet)),
        None => Some((runner.player_graph()?, player.body.feet)),
    };
    if needs_graph.into_iter().any(|layer| layers.shows(layer))
        && let Some((graph, feet)) = shown()
    {
        let places: Vec<_> = canvas.cells(MARGIN).cells().filter_map(|cell| graph.place_at(cell)).collect();
        if layers.shows(OverlayLayer::Graph) {
            let links = places.iter().flat_map(|place| graph.links_from(place.cell));
            for link in links.filter(|link| !layers.hidden_links[link.kind as usize]) {
                let (width, alpha) = link_style::stroke(link.kind);
                trace(link, width, link_colour(link.kind).gamma_multiply(alpha));
            }
            for place in &places {
                canvas.dot(place.feet + LIFT, 2.0, theme::TEXT);
            }
        }
        if let Some(start) = graph.place_near(feet) {
            if layers.shows(OverlayLayer::Reach) {
                paint_reach(canvas, &graph, start.cell, &places);
            }
            if layers.shows(OverlayLayer::Rejected) {
                for link in graph.links_from(start.cell).iter().filter(|link| link.kind == LinkKind::Jump) {
                    trace(link, 1.5, theme::GREEN);
                }
                paint_rejected(canvas, &graph, start);
            }
        }
    }
    if layers.shows(OverlayLayer::Search) {
        if let (Some((creature, on_screen)), Some(time)) = (chosen, time)
            && let Some((goal, search)) =
                replay_search(on_screen, &personality_of(world, creature).routes, time)
        {
            paint_search(canvas, &on_screen.graph, goal, &search);
        } else if let Some(room) = world.rooms().on_screen(player.room) {
            for (gait, goal, search) in room.planner.searches().take(8) {
                let graphs = &world.rooms()[player.room].graphs;
                if let Some((_, graph)) = graphs.iter().find(|(_, graph)| graph.agent.gait == gait) {
                    paint_search(canvas, graph, goal, search);
                }
            }
        }
    }
    if layers.shows(OverlayLayer::Routes) {
        for (_, on_screen) in creatures_here(world).take(100) {
            for link in on_screen.locomotion.links() {
                trace(link, 6.0, theme::BLACK);
            }
            for link in on_screen.locomotion.links() {
                trace(link, 3.0, link_colour(link.kind));
            }
            if let Some(last) = on_screen.locomotion.links().last() {
                canvas.ring(last.to.feet + LIFT, 0.25, theme::TEXT);
            }
        }
    }
}

fn tile(canvas: &Canvas, cell: Cell) -> Rect {
    canvas.rect(cell.bounds()).shrink(canvas.scale * 0.08)
}

fn paint_reach(canvas: &Canvas, graph: &NavGraph, start: Cell, places: &[NavPlace]) {
    let sets = [
        ((true, true), "there and back", theme::GREEN),
        ((true, false), "no way back", theme::AMBER),
        ((false, true), "only from there", theme::BLUE),
        ((false, false), "cut off", theme::RED),
    ];
    for (index, (ways, name, colour)) in sets.into_iter().enumerate() {
        for cell in places.iter().map(|place| place.cell) {
            if (graph.reaches(start, cell), graph.reaches(cell, start)) == ways {
                let tile = tile(canvas, cell);
                let bar = tile.with_min_y(tile.bottom() - 7.0);
                canvas.painter.rect_filled(bar, 3, colour.gamma_multiply(0.8));
            }
        }
        let corner = canvas.painter.clip_rect().left_bottom() + vec2(60.0 + 100.0 * index as f32, -6.0);
        canvas.screen_tag(corner, name, colour);
    }
}

/// A cross on each landing that has no jump, and the reason for the one nearest to the pointer.
fn paint_rejected(canvas: &Canvas, graph: &NavGraph, start: NavPlace) {
    use crate::nav::MissingLinkCause::{BodyHits, HeadHits, Spikes, TooDeep, TooFar, TooHigh, Walkable};
    let misses = graph.rejected_jumps(start.cell);
    let colour = |cause| match cause {
        Walkable => theme::DIM,
        TooHigh { .. } | TooFar { .. } | TooDeep { .. } => theme::AMBER,
        _ => theme::RED,
    };
    for miss in &misses {
        canvas.cross(miss.to.centre(), 4.0, colour(miss.cause));
    }
    canvas.ring(start.feet + LIFT, 0.25, theme::TEXT);
    let distance = |cell: Cell| cell.centre().distance(canvas.pointer.unwrap_or(start.feet));
    let of_note = misses.iter().filter(|miss| canvas.pointer.is_some() || miss.cause != Walkable);
    let Some(miss) = of_note.min_by(|a, b| distance(a.to).total_cmp(&distance(b.to))) else { return };
    let end = graph.place_at(miss.to).map_or(miss.to.feet(), |place| place.feet);
    let (mut path, physics) = (vec![start.feet], graph.agent.physics);
    if miss.cause != Walkable
        && let Some(arc) = graph.agent.jump_limits().ideal(&physics, start.feet, end)
    {
        path.extend(arc.path(physics));
    }
    path.push(end);
    canvas.dashes(path, 1.5, colour(miss.cause));
    if let HeadHits(cell) | BodyHits(cell) | Spikes(cell) = miss.cause {
        canvas.outline(cell.bounds(), 2.0, theme::RED);
    }
    canvas.tag(miss.to.centre() - Vec2::Y * 0.3, miss.cause, colour(miss.cause));
}

/// Most searches are over within a tick, so the one for the rest of its route is run again, a little at a time.
fn replay_search(body: &CreatureBody, routes: &RoutePreferences, time: f64) -> Option<(Cell, RouteSearch)> {
    let (from, goal) = (body.locomotion.origin()?.cell, body.locomotion.links().last()?.to.cell);
    let (graph, mut search) = (&*body.graph, RouteSearch::default());
    let mut run = |mut budget: u32| {
        search.start(graph, from, goal, routes);
        search.advance(graph, from, &mut budget);
        budget
    };
    let expansions = u32::MAX - run(u32::MAX);
    run((f64::from(expansions) * (time / SEARCH_TIME).fract() * 1.25).ceil() as u32);
    Some((goal, search))
}

fn paint_search(canvas: &Canvas, graph: &NavGraph, goal: Cell, search: &RouteSearch) {
    let (visited, view) = (|| search.tree().visited(graph), canvas.cells(0));
    let max_cost = visited().map(|(_, cost, _)| cost).max().unwrap_or(0).max(1);
    for (cell, cost, is_settled) in visited().filter(|&(cell, ..)| view.contains(cell)) {
        let colour: Color32 = theme::BLUE.lerp_to_gamma(theme::VIOLET, cost as f32 / max_cost as f32);
        if is_settled {
            canvas.painter.rect_filled(tile(canvas, cell), 3, colour.gamma_multiply(0.5));
        } else {
            canvas.ring(cell.centre(), 0.16, colour);
        }
    }
    let settled = visited().filter(|&(.., is_settled)| is_settled).count();
    canvas.tag(goal.bounds().min + Vec2::X * 0.5, format!("goal · {settled} settled"), theme::BLUE);
}
