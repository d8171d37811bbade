//! The room between the panels: its camera, and picking, dragging and placing with the mouse.

use std::rc::Rc;

use egui_macroquad::egui::{self, CursorIcon, PointerButton, Response, Sense, Ui};

use super::canvas::Canvas;
use super::overlay_settings::OverlayLayer;
use super::{SideTab, Workbench, keys, nav_overlays, overlays, theme, trails};
use crate::creature::Subject;
use crate::geometry::{Aabb, Vec2};
use crate::physics::Body;
use crate::runner::GameRunner;
use crate::view::CameraOverride;
use crate::workbench::lookup::{creature_name, creatures_here, personality_of, player_room};
use crate::world::{WorkbenchWorldEdit, World, WorldCommand};

/// The tiles from the top of the window to the bottom: a little more than in play, at least and at most.
const ZOOMED_OUT: f32 = 1.15;
const HEIGHTS: (f32, f32) = (6.0, 80.0);
/// Beside a page's editor the view is tall, and still shows as much across as a window of this shape.
const PLAY_ASPECT: f32 = 16.0 / 9.0;
/// The fraction of the view that the followed body may move in before the camera moves.
const DEAD_ZONE: f32 = 0.35;
/// How many points from a body the pointer may be.
const PICK_RADIUS: f32 = 10.0;
const MAX_NAMES: usize = 60;

#[derive(Default)]
pub struct WorkbenchCamera {
    pub camera_override: Option<CameraOverride>,
    /// The tile in the middle, and where that is going.
    focus: Vec2,
    goal: Vec2,
    /// In powers of two.
    zoom: f32,
    scale: f32,
    /// The room and tick that the camera has followed to. While they stay, it can be moved by hand.
    room: Option<Rc<str>>,
    tick: Option<u64>,
    /// A body that is being dragged, and its feet's place from the pointer.
    dragged: Option<(Subject, Vec2)>,
    hovered: Option<Subject>,
    /// The tile under the pointer.
    pointer: Option<Vec2>,
    /// Where the last frame drew the room.
    area: Option<egui::Rect>,
    window: Option<egui::Rect>,
}

impl WorkbenchCamera {
    /// Brings the selected creature into view.
    pub fn refocus(&mut self) {
        self.tick = None;
    }

    fn pan(&mut self, points: egui::Vec2) {
        if points != egui::Vec2::ZERO {
            self.goal = self.focus - Vec2::new(points.x, points.y) / self.scale;
            self.focus = self.goal;
        }
    }

    fn canvas(&self, ui: &Ui) -> Canvas {
        let Self { focus, scale, pointer, .. } = *self;
        Canvas { painter: ui.painter_at(ui.max_rect()), focus, scale, pointer }
    }

    /// The room as the user last saw it, which is what their mouse is aimed at.
    pub fn last_canvas(&self, context: &egui::Context) -> Option<Canvas> {
        let Self { focus, scale, pointer, .. } = *self;
        let painter = egui::Painter::new(context.clone(), egui::LayerId::background(), self.area?);
        Some(Canvas { painter, focus, scale, pointer })
    }

    fn follow(&mut self, ui: &Ui, world: &World, subject: Option<Vec2>, fits_width: bool) {
        let (window, area, player) = (ui.ctx().screen_rect(), ui.max_rect(), world.player());
        let height = world.content().tuning.camera.height * ZOOMED_OUT;
        self.zoom = self.zoom.clamp((height / HEIGHTS.1).log2(), (height / HEIGHTS.0).log2());
        // Less space shows both less of the room and a smaller one.
        let mut span = (window.height() + area.height()) / 2.0;
        if fits_width {
            span = span.min(area.width() / PLAY_ASPECT);
        }
        if self.window.replace(window) != Some(window) {
            self.refocus();
        }
        (self.scale, self.area) = (span.max(window.width() / 2.6) / height * self.zoom.exp2(), Some(area));
        let half = Vec2::new(area.width(), area.height()).max(Vec2::ONE) / self.scale / 2.0;
        // Both, if there is room for both.
        let both = |at: Vec2| at.lerp(player.body.feet, 0.5).clamp(at - half * 0.5, at + half * 0.5);
        let target = subject.map_or(player.body.feet, both) - Vec2::Y;
        let room = &player_room(world).name;
        let is_new_room = self.room.as_ref() != Some(room);
        if is_new_room || self.tick != Some(world.now()) {
            (self.room, self.tick) = (Some(Rc::clone(room)), Some(world.now()));
            let dead_zone = if is_new_room { Vec2::ZERO } else { half * DEAD_ZONE };
            self.goal = self.goal.clamp(target - dead_zone, target + dead_zone);
        }
        let middle = world.terrain(player.room).size() / 2.0;
        let range = (middle - half).max(Vec2::ZERO);
        self.goal = self.goal.clamp(middle - range, middle + range);
        let ease = 1.0 - (-ui.input(|input| input.unstable_dt) / 0.12).exp();
        self.focus = if is_new_room { self.goal } else { self.focus.lerp(self.goal, ease) };
        let centre = self.canvas(ui).point_at(window.center());
        let pixels_per_tile = self.scale * ui.ctx().pixels_per_point();
        let uncovered_width = area.right() / window.right().max(1.0);
        self.camera_override = Some(CameraOverride { centre, pixels_per_tile, uncovered_width });
    }
}

/// Everyone in the player's room.
fn bodies(world: &World) -> impl Iterator<Item = (Subject, Body)> {
    let creatures = creatures_here(world).map(|(creature, it)| (Subject::Creature(creature.id), it.body));
    creatures.chain([(Subject::Player, world.player().body)])
}

fn body_at(world: &World, point: Vec2, reach: f32) -> Option<(Subject, Body)> {
    let gap = |body: &Body| point.distance(point.clamp(body.bounds().min, body.bounds().max));
    let near = bodies(world).filter(|(_, body)| gap(body) <= reach);
    near.min_by(|(_, a), (_, b)| a.centre().distance(point).total_cmp(&b.centre().distance(point)))
}

impl Workbench {
    pub(super) fn update_viewport(&mut self, ui: &mut Ui, runner: &mut GameRunner, wheel: f32) {
        let response = ui.interact(ui.max_rect(), ui.id().with("room"), Sense::click_and_drag());
        if self.viewport.camera_override.is_some()
            && let Some(world) = runner.world()
            && let Some(staging) = self.handle_mouse(ui, &response, world, wheel)
        {
            runner.apply(WorldCommand::Stage(staging));
        }
        if self.tab == SideTab::Paint
            && response.secondary_clicked()
            && let Some(point) = self.viewport.pointer
        {
            self.painter.pick(point, runner);
        }
        let Some(world) = runner.world() else { return };
        let is_live = !self.debugger.is_paused && runner.timeline().is_some_and(|it| !it.is_replaying());
        let selected = bodies(world)
            .find(|&(who, _)| self.debugger.selected.map(Subject::Creature) == Some(who) && !is_live);
        self.viewport.follow(ui, world, selected.map(|(_, body)| body.feet), self.has_outside_editor);
    }

    fn handle_mouse(
        &mut self,
        ui: &Ui,
        mouse: &Response,
        world: &World,
        wheel: f32,
    ) -> Option<WorkbenchWorldEdit> {
        let (canvas, view) = (self.viewport.canvas(ui), &mut self.viewport);
        let (reach, room) = (PICK_RADIUS / canvas.scale, Rc::clone(&player_room(world).name));
        view.pointer = mouse.hover_pos().or(mouse.interact_pointer_pos()).map(|at| canvas.point_at(at));
        view.hovered = view.pointer.and_then(|point| body_at(world, point, reach)).map(|(who, _)| who);
        let point = view.pointer?;
        if wheel != 0.0 {
            view.zoom += wheel / 5.0;
            view.goal = point + (view.focus - point) / (wheel / 5.0).exp2();
            view.focus = view.goal;
        }
        if self.tab == SideTab::Paint {
            (view.hovered, self.staging.placing) = (None, None);
            if !mouse.dragged_by(PointerButton::Primary) {
                view.pan(mouse.drag_delta());
            }
            return None;
        }
        if let Some(kind) = self.staging.placing.clone() {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
            if mouse.secondary_clicked() {
                self.staging.placing = None;
            }
            return mouse.clicked().then_some(WorkbenchWorldEdit::Spawn { kind, room, feet: point });
        }
        if mouse.drag_started() {
            let from = ui.input(|input| input.pointer.press_origin()).map_or(point, |at| canvas.point_at(at));
            let is_primary = mouse.dragged_by(PointerButton::Primary);
            let body = if is_primary { body_at(world, from, reach) } else { None };
            view.dragged = body.map(|(who, body)| (who, body.feet - from));
        }
        if view.hovered.is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        }
        let delta = mouse.drag_delta();
        match view.dragged {
            _ if mouse.clicked() => {
                let id = view.hovered.and_then(Subject::id);
                self.select(id);
            }
            _ if delta == egui::Vec2::ZERO && !mouse.drag_started() => {}
            Some((who, offset)) => {
                self.debugger.is_paused = true;
                let feet = point + offset;
                return Some(match who {
                    Subject::Player => WorkbenchWorldEdit::PutPlayer { room, feet },
                    Subject::Creature(id) => WorkbenchWorldEdit::Drag { id, feet },
                });
            }
            None => view.pan(delta),
        }
        None
    }

    pub(super) fn paint_viewport(&mut self, ui: &Ui, runner: &GameRunner, notice: Option<&str>) {
        let Some(timeline) = runner.timeline() else { return };
        let (canvas, world, view) = (self.viewport.canvas(ui), timeline.world(), &self.viewport);
        let (selected, time) = (self.debugger.selected, ui.input(|input| input.time));
        let paused_time = self.debugger.is_paused.then_some(time);
        if self.tab == SideTab::Paint {
            self.painter.paint_guides(&canvas, runner);
        }
        if self.tab == SideTab::Playtest {
            self.playtest.paint_heat_map(&canvas, &player_room(world).name);
        }
        nav_overlays::paint(&canvas, &self.layers, runner, selected, paused_time);
        overlays::paint(&canvas, &self.layers, timeline, selected);
        if let Some(ghost) = &self.debugger.ghost {
            trails::paint(&canvas, ghost, selected, time);
        }
        let mut tags = Vec::new();
        let message = match self.recent_outcome() {
            Some(Ok(done)) => Some((&**done, theme::GREEN)),
            Some(Err(why)) => Some((&**why, theme::RED)),
            None => notice.map(|notice| (notice, theme::TEXT)),
        };
        if let Some((text, colour)) = message {
            tags.push(canvas.screen_tag(ui.max_rect().center_bottom() - egui::vec2(0.0, 4.0), text, colour));
        }
        if self.layers.shows(OverlayLayer::Arc) || self.tab == SideTab::Tuning {
            overlays::paint_arc(&canvas, timeline, &mut tags);
        }
        let is_selected = |who: Subject| selected.map(Subject::Creature) == Some(who);
        let is_marked = |who: Subject| view.hovered == Some(who) || is_selected(who);
        let shows_names = self.layers.shows(OverlayLayer::Names);
        let is_named = |who: Subject| is_marked(who) || (shows_names && who != Subject::Player);
        let in_view = bodies(world).filter(|(_, body)| canvas.rect(body.bounds()).intersects(ui.max_rect()));
        let mut named: Vec<_> = in_view.filter(|&(who, _)| is_named(who)).collect();
        named.sort_by_key(|&(who, _)| (view.hovered != Some(who), !is_selected(who)));
        for (who, body) in named.into_iter().take(MAX_NAMES) {
            let colour = if is_selected(who) { theme::AMBER } else { theme::TEXT };
            if is_marked(who) {
                canvas.brackets(body.bounds(), colour);
            }
            // Under the feet, since speech and signs are drawn overhead.
            canvas.tag_if_clear(canvas.under(body.feet), caption(world, who), colour, &mut tags);
        }
        if let Some(ghost) = &self.debugger.ghost {
            trails::label(&canvas, ghost, selected, &mut tags);
        }
        if let Some((kind, feet)) = self.staging.placing.as_ref().zip(view.pointer) {
            let personalities = &timeline.content().personalities;
            let size =
                personalities.find(kind).map_or(Vec2::ONE, |id| personalities.get(id).gait.size(false));
            canvas.outline(Aabb::standing(feet, size), 2.0, theme::VIOLET);
            let hint = format!("Click to place a {kind}. Esc stops.");
            canvas.tag(feet - Vec2::Y * size.y, hint, theme::VIOLET);
        }
        if self.layers.shows(OverlayLayer::Costs) {
            self.profiler.show(ui, timeline);
        }
        if self.shows_keys {
            keys::show_help(ui);
        }
    }
}

fn caption(world: &World, who: Subject) -> String {
    let Some(creature) = who.id().and_then(|id| world.creature(id)) else { return "you".into() };
    let leaf = creature.mind.node(personality_of(world, creature)).map(|leaf| format!(" · {leaf}"));
    format!("{}{}", creature_name(world, creature.id), leaf.unwrap_or_default())
}
