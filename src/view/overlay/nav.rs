//! One personality's navigation graph, and the route of every creature in the room.

use std::collections::BTreeSet;
use std::rc::Rc;

use glam::Vec3;

use super::link_style::{self, LIFT, MARGIN};
use crate::geometry::{Aabb, Vec2, vec2};
use crate::level::NamedCell;
use crate::nav::{LinkKind, NavGraph, NavLink};
use crate::runner::GameRunner;
use crate::tuning::PhysicsTuning;
use crate::view::camera::CameraView;
use crate::view::draw::{Fill, MAGIC, Mesh, PALE, rect_corners};
use crate::view::ui::{FontStyle, UiDrawList, truncated};
use crate::world::World;

const PLAYER: &str = "player";

pub struct NavOverlay {
    kind: String,
    graph: Rc<NavGraph>,
    physics: PhysicsTuning,
    /// Every creature, seen or not, and the links ahead of it.
    routes: Vec<(Aabb, Vec<NavLink>)>,
    zones: Vec<NamedCell>,
}

impl NavOverlay {
    /// The personalities in the player's room, and then `player`.
    pub fn kinds(world: &World) -> Vec<Rc<str>> {
        let here = world.creatures().iter().filter(|creature| creature.room == world.player().room);
        let names: BTreeSet<_> =
            here.map(|creature| world.content().personalities.get(creature.kind).name.clone()).collect();
        names.into_iter().chain([PLAYER.into()]).collect()
    }

    /// `None` if there is no such personality, or the player's graph is still being baked.
    pub fn new(runner: &GameRunner, kind: &str) -> Option<Self> {
        let world = runner.world()?;
        let (content, room) = (world.content(), world.player().room);
        let graph = match kind {
            PLAYER => runner.player_graph()?,
            _ => content.graph(room, world.terrain(room), &content.mover(content.personalities.find(kind)?)),
        };
        let here = || world.creatures_in(room).filter_map(|creature| creature.on_screen());

        let routes = here().map(|it| (it.body.bounds(), it.locomotion.links().copied().collect())).collect();

        Some(Self {
            kind: kind.to_owned(),
            graph,
            physics: content.tuning.physics,
            routes,
            zones: content.room(room).zones.clone(),
        })
    }

    /// Whose graph the overlay shows, and what its colours mean.
    fn paint_legend(&self, ui: &mut UiDrawList) {
        let mut counts = [0; LinkKind::ALL.len()];
        for link in self.graph.links() {
            counts[link.kind as usize] += 1;
        }
        let kinds = LinkKind::ALL.into_iter().zip(counts).filter(|&(_, count)| count > 0);
        let rows = kinds.map(|(kind, count)| (format!("{count} {}", kind.name()), link_style::colour(kind)));
        let rows: Vec<_> = rows.chain([("a route".into(), Vec3::ONE)]).collect();
        let title = truncated(&self.kind, 40);
        let corner = vec2(ui.size.x - 44.0 - ui.width(&title, FontStyle::Large).max(130.0), 58.0);
        let bottom = corner.y + 48.0 + 20.0 * rows.len() as f32;
        ui.rounded_rect(corner, vec2(ui.size.x - 16.0, bottom), 8.0, Vec3::ZERO, 0.7);
        ui.text(&title, corner + vec2(14.0, 28.0), FontStyle::Large, Vec3::ONE, 1.0);
        for (row, (text, colour)) in rows.iter().enumerate() {
            let at = corner + vec2(14.0, 52.0 + 20.0 * row as f32);
            ui.rounded_rect(at + vec2(0.0, -8.0), at + vec2(22.0, -3.0), 2.0, *colour, 1.0);
            ui.text(text, at + Vec2::X * 32.0, FontStyle::Small, PALE, 1.0);
        }
    }

    pub(in crate::view) fn paint(&self, view: CameraView, ui: &mut UiDrawList) -> Mesh {
        self.paint_legend(ui);
        let (mut mesh, pixel) = (Mesh::default(), 1.0 / view.pixels_per_tile);
        mesh.rect(view.centre - view.half, view.centre + view.half, Fill::translucent(Vec3::ZERO, 0.35));
        let mut named = BTreeSet::new();
        for zone in self.zones.iter().filter(|zone| view.cells(0).contains(zone.cell)) {
            let Aabb { min, max } = zone.cell.bounds();
            mesh.rect(min, max, Fill::translucent(MAGIC, 0.25));
            if named.insert(&zone.name) {
                let at = view.to_pixels(min) / ui.scale + vec2(4.0, 18.0);
                ui.text(&truncated(&zone.name, 40), at, FontStyle::Small, MAGIC, 1.0);
            }
        }
        let places: Vec<_> = view.cells(MARGIN).cells().filter_map(|at| self.graph.place_at(at)).collect();
        for link in places.iter().flat_map(|place| self.graph.links_from(place.cell)) {
            let (width, alpha) = link_style::stroke(link.kind);
            let fill = Fill::translucent(link_style::colour(link.kind), alpha);
            self.paint_link(link, width * pixel, fill, &mut mesh);
        }
        for place in &places {
            mesh.disc(place.feet + LIFT, 2.5 * pixel, Fill::translucent(Vec3::ONE, 0.8));
        }
        for (bounds, route) in &self.routes {
            for (width, colour) in [(7.0, Vec3::ZERO), (3.5, Vec3::ONE)] {
                for link in route {
                    self.paint_link(link, width * pixel, Fill::plain(colour), &mut mesh);
                }
            }
            if let Some(last) = route.last() {
                mesh.ring(last.to.feet + LIFT, 0.25, 3.0 * pixel, Fill::plain(Vec3::ONE));
            }
            let [a, b, c, d] = rect_corners(bounds.min, bounds.max);
            mesh.polyline(&[a, b, c, d, a], 2.0 * pixel, Fill::plain(Vec3::ONE));
        }
        mesh
    }

    fn paint_link(&self, link: &NavLink, width: f32, fill: Fill, mesh: &mut Mesh) {
        let path: Vec<Vec2> = link.path(&self.physics).into_iter().map(|point| point + LIFT).collect();
        mesh.ribbon(&path, |_| width, fill);
    }
}
