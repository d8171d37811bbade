//! One way of moving's graph, and the route of every creature in the room.

use std::collections::BTreeSet;
use std::rc::Rc;

use glam::Vec3;

use super::link_style::{self, LIFT, MARGIN};
use crate::diagnostic::printable;
use crate::geometry::{Aabb, Vec2, vec2};
use crate::nav::{LinkKind, NavAgentParams, NavGraph, NavLink};
use crate::tuning::PhysicsTuning;
use crate::view::camera::CameraView;
use crate::view::ink::{Fill, PALE};
use crate::view::mesh::Mesh;
use crate::view::ui::{FontStyle, UiDrawList};
use crate::world::World;

const PLAYER: &str = "player";

pub struct NavOverlay {
    kind: String,
    graph: Rc<NavGraph>,
    physics: PhysicsTuning,
    /// Every creature, seen or not, and the links ahead of it.
    travellers: Vec<(Aabb, Vec<NavLink>)>,
}

impl NavOverlay {
    /// The personalities in the player's room, and then `player`.
    pub fn kinds(world: &World) -> Vec<Rc<str>> {
        let here = world.creatures().iter().filter(|creature| creature.room == world.player().room);
        let names: BTreeSet<_> =
            here.map(|creature| world.content().personalities.get(creature.kind).name.clone()).collect();
        names.into_iter().chain([PLAYER.into()]).collect()
    }

    /// `None` if there is no such personality.
    pub fn new(world: &World, kind: &str) -> Option<Self> {
        let (content, room) = (world.content(), world.player().room);
        let mover = match kind {
            PLAYER => NavAgentParams::new(content.player_gait(), &content.tuning),
            _ => content.mover(content.personalities.find(kind)?),
        };
        let figures: Vec<_> =
            world.creatures_in(world.player().room).filter_map(|creature| creature.on_screen()).collect();
        // A creature's own graph follows gates and fallen blocks. With none here, the room's file has to do.
        let live = figures.iter().map(|figure| &figure.graph).find(|graph| graph.agent == mover);
        Some(Self {
            kind: kind.to_owned(),
            graph: live.cloned().unwrap_or_else(|| content.baked(room, &mover)),
            physics: content.tuning.physics,
            travellers: figures
                .iter()
                .map(|figure| (figure.body.bounds(), figure.locomotion.links().copied().collect()))
                .collect(),
        })
    }

    /// The kinds of link in the graph, with their colours and how many there are.
    fn legend(&self) -> impl Iterator<Item = (LinkKind, Vec3, usize)> {
        let mut counts = [0; LinkKind::ALL.len()];
        self.graph.links().for_each(|link| counts[link.kind as usize] += 1);
        LinkKind::ALL
            .into_iter()
            .zip(counts)
            .filter(|&(_, count)| count > 0)
            .map(|(kind, count)| (kind, link_style::colour(kind), count))
    }

    /// Whose graph the overlay shows, and what its colours mean.
    fn paint_legend(&self, page: &mut UiDrawList) {
        let kinds = self.legend().map(|(kind, colour, count)| (format!("{count} {}", kind.name()), colour));
        let rows: Vec<_> = kinds.chain([("a route".into(), Vec3::ONE)]).collect();
        let title: String = printable(&self.kind).chars().take(40).collect();
        let corner = vec2(page.size.x - 44.0 - page.width(&title, FontStyle::Large).max(130.0), 58.0);
        page.rounded_rect(
            corner,
            vec2(page.size.x - 16.0, corner.y + 48.0 + 20.0 * rows.len() as f32),
            8.0,
            Vec3::ZERO,
            0.7,
        );
        page.text(&title, corner + vec2(14.0, 28.0), FontStyle::Large, Vec3::ONE, 1.0);
        for (row, (text, colour)) in rows.iter().enumerate() {
            let at = corner + vec2(14.0, 52.0 + 20.0 * row as f32);
            page.rounded_rect(at + vec2(0.0, -8.0), at + vec2(22.0, -3.0), 2.0, *colour, 1.0);
            page.text(text, at + Vec2::X * 32.0, FontStyle::Small, PALE, 1.0);
        }
    }

    pub(in crate::view) fn paint(&self, lens: CameraView, page: &mut UiDrawList) -> Mesh {
        self.paint_legend(page);
        let (mut mesh, pixel) = (Mesh::default(), 1.0 / lens.pixels_per_tile);
        mesh.rect(lens.centre - lens.half, lens.centre + lens.half, Fill::translucent(Vec3::ZERO, 0.35));
        let places: Vec<_> =
            lens.cells(MARGIN).cells().filter_map(|cell| self.graph.place_at(cell)).collect();
        for link in places.iter().flat_map(|place| self.graph.links_from(place.cell)) {
            let (width, alpha) = link_style::stroke(link.kind);
            self.trace(
                link,
                width * pixel,
                Fill::translucent(link_style::colour(link.kind), alpha),
                &mut mesh,
            );
        }
        places
            .iter()
            .for_each(|place| mesh.disc(place.feet + LIFT, 2.5 * pixel, Fill::translucent(Vec3::ONE, 0.8)));
        for (bounds, route) in &self.travellers {
            route.iter().for_each(|link| self.trace(link, 7.0 * pixel, Fill::plain(Vec3::ZERO), &mut mesh));
            route.iter().for_each(|link| self.trace(link, 3.5 * pixel, Fill::plain(Vec3::ONE), &mut mesh));
            if let Some(last) = route.last() {
                mesh.ring(last.to.feet + LIFT, 0.25, 3.0 * pixel, Fill::plain(Vec3::ONE));
            }
            let (min, max) = (bounds.min, bounds.max);
            for side in [min, vec2(max.x, min.y), max, vec2(min.x, max.y), min].windows(2) {
                mesh.line(side[0], side[1], 2.0 * pixel, Fill::plain(Vec3::ONE));
            }
        }
        mesh
    }

    fn trace(&self, link: &NavLink, width: f32, ink: Fill, mesh: &mut Mesh) {
        let path: Vec<Vec2> = link.path(&self.physics).into_iter().map(|point| point + LIFT).collect();
        mesh.ribbon(&path, |_| width, ink);
    }
}
