//! One of a creature's trees, a row for each node.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use egui_macroquad::egui::{self, Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Ui, pos2, vec2};

use super::script::open_source;
use super::theme::{self, place};
use crate::behaviour::{NodeKind, OldToNewNodeMap, Status};
use crate::creature::{CreatureTree, Mind, MindTreeRole, Personality};
use crate::geometry::to_ticks;
use crate::workbench::Debugger;
use crate::workbench::decision::{TreeTrace, call_text, summary};
use crate::world::{Creature, World};

const ROW: f32 = 17.0;
const INDENT: f32 = 10.0;
const GUTTER: f32 = 14.0;

#[derive(Default)]
pub struct TreePanelState {
    /// The tree that is shown, if it is not just the one in charge.
    role: Option<MindTreeRole>,
    unfolds_all: bool,
    /// Folds made by hand, and whose. Otherwise a node is open while it runs or has a breakpoint inside.
    folds: BTreeMap<(MindTreeRole, usize), bool>,
    owner: Option<Rc<Personality>>,
}

impl TreePanelState {
    pub fn show(&mut self, ui: &mut Ui, world: &World, creature: &Creature, debugger: &mut Debugger) {
        let personality = world.content().personalities.get(creature.kind);
        let (mind, now) = (&creature.mind, world.now());
        if !self.owner.as_ref().is_some_and(|last| Rc::ptr_eq(last, personality)) {
            self.owner = Some(Rc::clone(personality));
            self.folds.clear();
        }
        let role = self.show_choices(ui, personality, mind.active());
        let (tree, state) = (personality.tree(role), mind.state(role));
        if tree.is_empty() {
            ui.label(theme::small(format!("It has no {}.", role.name())));
        }
        let running: BTreeSet<usize> = state.running(tree).collect();
        let has_run = role == mind.active() || role == MindTreeRole::SmallBrain;
        let latest = match &debugger.decision_history {
            Some(history) if has_run && history.read_to() >= now => history.trace(now, role),
            _ => None,
        };
        // Just after `become`, the last tick was another kind's.
        let latest = latest.filter(|(last, _)| last.name == personality.name);
        // Just after a reload, the last tick was another version's.
        let older = latest.as_ref().filter(|(older, _)| !Rc::ptr_eq(older, personality));
        let node_map = older.map(|(older, _)| OldToNewNodeMap::between(tree, older.tree(role)));
        let trace_of = |node| {
            let traced_node = node_map.as_ref().map_or(Some(node), |map| map.successor(node))?;
            Some((&latest.as_ref()?.1, traced_node))
        };
        let (breakpoints, mut ends, mut node) =
            (debugger.breakpoints.nodes_in(personality, role), Vec::new(), 0);
        ui.spacing_mut().item_spacing.y = 0.0;
        while node < tree.len() {
            ends.retain(|&end| end > node);
            let (end, is_running) = (tree.subtree(node).end, running.contains(&node));
            let has_breakpoint = breakpoints.iter().any(|set| (node + 1..end).contains(set));
            let is_open_by_default = self.unfolds_all || is_running || node == 0 || has_breakpoint;
            let is_open = self.folds.get(&(role, node)).copied().unwrap_or(is_open_by_default);
            let size = vec2(ui.available_width(), ROW);
            let (rect, response) = ui.allocate_exact_size(size, egui::Sense::click());
            if ui.is_rect_visible(rect) {
                let in_gutter = response.hover_pos().is_some_and(|at| at.x < rect.left() + GUTTER);

                let is_done = tree.parent(node).is_some_and(|parent| {
                    matches!(tree.kind(parent), NodeKind::Sequence)
                        && running.range(end..tree.subtree(parent).end).next().is_some()
                });
                let status = match trace_of(node).and_then(|(trace, node)| trace.outcome(node)) {
                    _ if is_running => Some(Status::Running),
                    None if is_done => Some(Status::Success),
                    outcome => outcome,
                };
                let parent_runs = tree.parent(node).is_some_and(|parent| running.contains(&parent));
                let is_tried = parent_runs && state.is_skipped(node);
                let note = cooldown_note(tree, node, mind, role, now).or_else(|| trace_note(trace_of(node)?));
                let note = note.unwrap_or(if is_tried { "tried".into() } else { String::new() });
                let text = if is_open { call_text(tree, node) } else { summary(tree, node) };
                let (place, fold) = (place(&tree.label(node).origin), (end > node + 1).then_some(is_open));
                let row = TreeRow { text, note, place, status, fold, depth: ends.len() };
                row.paint(ui.painter(), rect, response.hovered());
                if breakpoints.contains(&node) || response.hovered() {
                    let red = theme::RED.gamma_multiply(if breakpoints.contains(&node) { 1.0 } else { 0.3 });
                    ui.painter().circle_filled(rect.left_center() + vec2(6.0, 0.0), 4.5, red);
                }
                if response.secondary_clicked() || (response.clicked() && in_gutter) {
                    debugger.breakpoints.toggle(personality, role, node);
                } else if response.clicked() {
                    let on_icon = response.hover_pos().is_some_and(|at| at.x < row.icon_x(rect) + INDENT);
                    if row.fold.is_some() && (on_icon || !is_open) {
                        self.folds.insert((role, node), !is_open);
                    }
                    open_source(ui, &tree.label(node).origin);
                }
                if in_gutter {
                    response.on_hover_text(format!("Pause when any {} starts this node", personality.name));
                } else {
                    response.on_hover_ui(|ui| theme::show_source(ui, &tree.label(node).origin));
                }
            }
            ends.push(end);
            node = if is_open { node + 1 } else { end };
        }
        if breakpoints.is_empty() && !tree.is_empty() {
            ui.add_space(3.0);
            let hint = "Click a node for its line, or its left margin to pause when it starts.";
            ui.label(theme::small(hint).size(11.0).weak());
        }
    }

    fn show_choices(&mut self, ui: &mut Ui, personality: &Personality, active: MindTreeRole) -> MindTreeRole {
        let has = |role: &MindTreeRole| !personality.tree(*role).is_empty();
        let shown = self.role.filter(has).unwrap_or(active);
        let roles = |ui: &mut Ui| {
            for role in MindTreeRole::ALL.into_iter().filter(has) {
                let name =
                    theme::small(role.name()).color(if role == active { theme::AMBER } else { theme::DIM });
                if ui.add(egui::Button::new(name).small().frame(role == shown)).clicked() {
                    self.role = if role == active { None } else { Some(role) };
                }
            }
        };
        theme::row(ui, roles, |ui| {
            let checkbox = ui.checkbox(&mut self.unfolds_all, theme::small("all"));
            if checkbox.on_hover_text("Unfold every node, not just those that run").changed() {
                self.folds.clear();
            }
        });
        shown
    }
}

/// The time left, if the node is a cooldown that is running.
fn cooldown_note(
    tree: &CreatureTree,
    node: usize,
    mind: &Mind,
    role: MindTreeRole,
    now: u64,
) -> Option<String> {
    let NodeKind::Cooldown(length) = tree.kind(node) else { return None };
    let length = to_ticks(length.value(mind.params())?.number()? as f32);
    let ready = u64::from(mind.state(role).cooling_since(node)?) + u64::from(length);
    (ready > now).then(|| format!("{:.1} s", theme::seconds(ready - now)))
}

/// That the node was halted, or else its score.
fn trace_note((trace, node): (&TreeTrace, usize)) -> Option<String> {
    Some(if trace.was_halted(node) { "halted".into() } else { format!("{:.2}", trace.score(node)?) })
}

struct TreeRow {
    text: String,
    note: String,
    place: String,
    status: Option<Status>,
    /// Whether it is open, if it has children.
    fold: Option<bool>,
    depth: usize,
}

impl TreeRow {
    /// How far it is indented.
    fn levels(&self, rect: Rect) -> usize {
        self.depth.min((rect.width() * 0.4 / INDENT) as usize)
    }

    fn icon_x(&self, rect: Rect) -> f32 {
        rect.left() + GUTTER + 5.0 + INDENT * self.levels(rect) as f32
    }

    fn paint(&self, painter: &Painter, rect: Rect, is_hovered: bool) {
        let is_running = self.status == Some(Status::Running);
        if is_hovered || (is_running && self.fold.is_none()) {
            let fill = if is_hovered { theme::RAISED } else { theme::AMBER.gamma_multiply(0.14) };
            painter.rect_filled(rect, 3, fill);
        }
        let at = pos2(self.icon_x(rect), rect.center().y);
        for level in 1..=self.levels(rect) {
            painter.vline(at.x - INDENT * level as f32, rect.y_range(), (1.0, theme::LINE));
        }
        let colour = self.status.map_or(theme::DIM, theme::status_colour);
        painter.extend(self.icon(at, colour));

        let right_aligned = |right: f32, text: &str, colour| {
            let font = egui::FontId::proportional(11.0);
            painter.text(pos2(right, at.y), Align2::RIGHT_CENTER, text, font, colour)
        };
        let place = right_aligned(rect.right() - 8.0, &self.place, theme::DIM.gamma_multiply(0.85));
        let note = right_aligned(place.left() - 6.0, &self.note, theme::BLUE);
        let mut job = egui::text::LayoutJob::simple_singleline(self.text.clone(), theme::CODE, colour);
        job.wrap = egui::text::TextWrapping::truncate_at_width(note.left() - at.x - 12.0);
        let galley = painter.layout_job(job);
        painter.galley(at + vec2(9.0, -galley.size().y / 2.0), galley, colour);
    }

    /// A triangle if it folds. For a leaf, a shape that tells its status without the colour.
    fn icon(&self, at: Pos2, colour: Color32) -> Vec<Shape> {
        let points = |corners: &[(f32, f32)]| corners.iter().map(|&(x, y)| at + vec2(x, y)).collect();
        let stroke = |corners: &[(f32, f32)]| Shape::line(points(corners), Stroke::new(1.5, colour));
        let solid = |corners: &[(f32, f32)]| Shape::convex_polygon(points(corners), colour, Stroke::NONE);
        match (self.fold, self.status) {
            (Some(true), _) => vec![solid(&[(-4.0, -2.5), (4.0, -2.5), (0.0, 3.5)])],
            (Some(false), _) => vec![solid(&[(-2.5, -4.0), (3.5, 0.0), (-2.5, 4.0)])],
            (None, Some(Status::Success)) => vec![stroke(&[(-4.0, 0.0), (-1.0, 3.0), (4.0, -3.5)])],
            (None, Some(Status::Failure)) => [-3.0, 3.0].map(|x| stroke(&[(x, -3.0), (-x, 3.0)])).into(),
            (None, Some(Status::Running)) => vec![Shape::circle_filled(at, 4.0, colour)],
            (None, None) => vec![Shape::circle_filled(at, 1.5, colour)],
        }
    }
}
