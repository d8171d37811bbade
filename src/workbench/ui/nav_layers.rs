//! Overlays of the movement graph: the selected creature's, or with none a sketch of the player's.

use std::rc::Rc;

use egui_macroquad::egui::{Color32, Rect, vec2};

use super::glass::Canvas;
use super::layers::{OverlayLayer, OverlaySettings, colour_of_link};
use super::overlays::figures;
use super::theme;
use crate::geometry::{Cell, Vec2};
use crate::nav::{LinkKind, MissingLinkCause, NavAgentParams, NavGraph, NavLink, NavPlace, RouteSearch};
use crate::view::link_style::{self, LIFT, MARGIN};
use crate::world::{Creature, CreatureBody, World};

/// Seconds that a search takes when it is shown again in slow motion.
const SEARCH_TIME: f64 = 3.0;

/// `time` is in seconds, while the game is paused.
pub fn paint(
    glass: &Canvas,
    layers: &OverlaySettings,
    world: &World,
    selected: Option<u32>,
    pointer: Option<Vec2>,
    time: Option<f64>,
) {
    let (content, player) = (world.content(), world.player());
    let chosen = figures(world).find(|(creature, _)| Some(creature.id) == selected);
    let trace = |link: &NavLink, width, colour| {
        glass.line(link.path(&content.tuning.physics).into_iter().map(|point| point + LIFT), width, colour);
    };
    // Asking for the player's graph bakes it.
    if [OverlayLayer::Graph, OverlayLayer::Reach, OverlayLayer::Rejected]
        .into_iter()
        .any(|layer| layers.shows(layer))
    {
        let sketch =
            || content.baked(player.room, &NavAgentParams::new(content.player_gait(), &content.tuning));
        let graph = chosen.map_or_else(sketch, |(_, figure)| Rc::clone(&figure.graph));
        let start = graph.place_near(chosen.map_or(player.body.feet, |(_, figure)| figure.body.feet));
        let places: Vec<NavPlace> =
            glass.cells(MARGIN).cells().filter_map(|cell| graph.place_at(cell)).collect();
        if layers.shows(OverlayLayer::Graph) {
            let links = places.iter().flat_map(|place| graph.links_from(place.cell));
            for link in links.filter(|link| layers.links[link.kind as usize]) {
                let (width, alpha) = link_style::stroke(link.kind);
                trace(link, width, colour_of_link(link.kind).gamma_multiply(alpha));
            }
            places.iter().for_each(|place| glass.dot(place.feet + LIFT, 2.0, theme::TEXT));
        }
        if let Some(start) = start.filter(|_| layers.shows(OverlayLayer::Reach)) {
            paint_reach(glass, &graph, start.cell, &places);
        }
        if let Some(start) = start.filter(|_| layers.shows(OverlayLayer::Rejected)) {
            let jumps = graph.links_from(start.cell).iter().filter(|link| link.kind == LinkKind::Jump);
            jumps.for_each(|link| trace(link, 1.5, theme::MOSS));
            paint_rejected(glass, &graph, start, pointer);
        }
    }
    if layers.shows(OverlayLayer::Search) {
        match chosen.zip(time).and_then(|(chosen, time)| search_again(world, chosen, time)) {
            Some((graph, goal, search)) => paint_search(glass, graph, goal, &search),
            None => {
                let searches = world
                    .rooms()
                    .on_screen(player.room)
                    .into_iter()
                    .flat_map(|stage| stage.planner.searches());
                searches.take(8).for_each(|(graph, goal, search)| paint_search(glass, graph, goal, search));
            }
        }
    }
    for (_, figure) in figures(world).filter(|_| layers.shows(OverlayLayer::Routes)).take(100) {
        figure.locomotion.links().for_each(|link| trace(link, 6.0, theme::NIGHT));
        figure.locomotion.links().for_each(|link| trace(link, 3.0, colour_of_link(link.kind)));
        figure
            .locomotion
            .links()
            .last()
            .into_iter()
            .for_each(|last| glass.ring(last.to.feet + LIFT, 0.25, theme::TEXT));
    }
}

fn tile(glass: &Canvas, cell: Cell) -> Rect {
    glass.rect(cell.bounds()).shrink(glass.scale * 0.08)
}

fn paint_reach(glass: &Canvas, graph: &NavGraph, start: Cell, places: &[NavPlace]) {
    let sets = [
        ((true, true), "there and back", theme::MOSS),
        ((true, false), "no way back", theme::LAMP),
        ((false, true), "only from there", theme::GHOST),
        ((false, false), "cut off", theme::DANGER),
    ];
    for (index, (ways, name, colour)) in sets.into_iter().enumerate() {
        let members = places
            .iter()
            .filter(|place| (graph.reaches(start, place.cell), graph.reaches(place.cell, start)) == ways);
        members.for_each(|place| {
            let tile = tile(glass, place.cell);
            glass.painter.rect_filled(tile.with_min_y(tile.bottom() - 7.0), 3, colour.gamma_multiply(0.8));
        });
        let corner = glass.painter.clip_rect().left_bottom() + vec2(60.0 + 100.0 * index as f32, -6.0);
        glass.tag(glass.point_at(corner), name, colour);
    }
}

/// A cross on each landing that has no jump, and the reason for the one nearest to the pointer.
fn paint_rejected(glass: &Canvas, graph: &NavGraph, start: NavPlace, pointer: Option<Vec2>) {
    let misses = graph.rejected_jumps(start.cell);
    let colour = |cause| match cause {
        MissingLinkCause::Walkable => theme::DIM,
        MissingLinkCause::TooHigh { .. }
        | MissingLinkCause::TooFar { .. }
        | MissingLinkCause::TooDeep { .. } => theme::LAMP,
        _ => theme::DANGER,
    };
    misses.iter().for_each(|miss| glass.cross(miss.to.centre(), 4.0, colour(miss.cause)));
    glass.ring(start.feet + LIFT, 0.25, theme::TEXT);
    let distance = |cell: Cell| cell.centre().distance(pointer.unwrap_or(start.feet));
    let of_note = misses.iter().filter(|miss| pointer.is_some() || miss.cause != MissingLinkCause::Walkable);
    let Some(miss) = of_note.min_by(|a, b| distance(a.to).total_cmp(&distance(b.to))) else { return };
    let end = graph.place_at(miss.to).map_or(miss.to.feet(), |place| place.feet);
    let arc = graph
        .agent
        .jump_limits()
        .ideal(&graph.agent.physics, start.feet, end)
        .filter(|_| miss.cause != MissingLinkCause::Walkable);
    let arc = arc.into_iter().flat_map(|arc| arc.path(graph.agent.physics));
    glass.dashes([start.feet].into_iter().chain(arc).chain([end]), 1.5, colour(miss.cause));
    if let MissingLinkCause::HeadHits(cell)
    | MissingLinkCause::BodyHits(cell)
    | MissingLinkCause::Spikes(cell) = miss.cause
    {
        glass.outline(cell.bounds(), 2.0, theme::DANGER);
    }
    glass.tag(miss.to.centre() - Vec2::Y * 0.3, miss.cause, colour(miss.cause));
}

/// Most searches are over within a tick, so the one for the rest of its route is run again, a little at a time.
fn search_again<'a>(
    world: &World,
    (creature, figure): (&Creature, &'a CreatureBody),
    time: f64,
) -> Option<(&'a NavGraph, Cell, RouteSearch)> {
    let (graph, taste) = (&*figure.graph, &world.content().personalities.get(creature.kind).routes);
    let (from, goal) = (figure.locomotion.origin()?.cell, figure.locomotion.links().last()?.to.cell);
    let mut search = RouteSearch::default();
    let mut run = |mut budget: u32| {
        search.start(graph, from, goal, taste);
        search.advance(graph, from, &mut budget);
        budget
    };
    let expansions = u32::MAX - run(u32::MAX);
    run((f64::from(expansions) * (time / SEARCH_TIME).fract() * 1.25).ceil() as u32);
    Some((graph, goal, search))
}

fn paint_search(glass: &Canvas, graph: &NavGraph, goal: Cell, search: &RouteSearch) {
    let (spread, view) = (|| search.tree().visited(graph), glass.cells(0));
    let dearest = spread().map(|(_, cost, _)| cost).max().unwrap_or(0).max(1);
    for (cell, cost, is_settled) in spread().filter(|&(cell, ..)| view.contains(cell)) {
        let colour: Color32 = theme::GHOST.lerp_to_gamma(theme::VIOLET, cost as f32 / dearest as f32);
        match is_settled {
            true => _ = glass.painter.rect_filled(tile(glass, cell), 3, colour.gamma_multiply(0.5)),
            false => glass.ring(cell.centre(), 0.16, colour),
        }
    }
    let settled = spread().filter(|&(.., is_settled)| is_settled).count();
    glass.tag(goal.bounds().min + Vec2::X * 0.5, format!("goal · {settled} settled"), theme::GHOST);
}
