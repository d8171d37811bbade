//! The selected creature: why it is doing what it is, and how it came to.

use std::rc::Rc;

use egui_macroquad::egui::{self, Button, Color32, CursorIcon, RichText, Sense, Ui};

use super::script::open_source;
use super::theme::{self, code, place, seconds, small};
use super::{Workbench, properties};
use crate::creature::MindTreeRole;
use crate::runner::GameRunner;
use crate::workbench::lookup::{creature_name, nearest_first, personality_of};
use crate::workbench::{Breakpoints, DecisionKind, ExplainedDecision, body_facts};
use crate::world::{Creature, WorkbenchWorldEdit, World, WorldCommand};

/// How many decisions are listed at first, and after "More".
const FEW_DECISIONS: usize = 6;
const MANY_DECISIONS: usize = 60;
const AGE_WIDTH: f32 = 42.0;
const MAX_LISTED: usize = 40;

impl Workbench {
    pub(super) fn show_inspector(&mut self, ui: &mut Ui, runner: &mut GameRunner) {
        let Some(world) = runner.world() else { return };
        let Some(creature) = self.debugger.selected.and_then(|id| world.creature(id)) else {
            return self.show_creature_list(ui, world);
        };
        let (personality, now) = (world.content().personalities.get(creature.kind), world.now());
        let has_history = runner.timeline().is_some_and(|timeline| timeline.history().is_some());
        let (edit, mut seek_to) = (self.show_title(ui, world, creature), None);
        let history = self.debugger.decision_history.as_ref();
        let is_reading = history.is_some_and(|history| history.read_to() < now);
        let decisions = history.into_iter().flat_map(|history| history.decisions(now));
        theme::card().show(ui, |ui| {
            ui.set_width(ui.available_width());
            let (mut started, mut ended) = (None, None);
            let is_running = creature.mind.node(personality).is_some();
            for decision in decisions.filter(|decision| decision.role != MindTreeRole::SmallBrain) {
                match decision.kind {
                    DecisionKind::Started if is_running => started = started.or(Some(decision)),
                    DecisionKind::Halted | DecisionKind::Failed => ended = ended.or(Some(decision)),
                    _ => {}
                }
            }
            if is_reading || started.or(ended).is_none() {
                ui.label(small(match (has_history, is_reading) {
                    (false, _) => "Reasons are read from the history, and this world is too big for one.",
                    (_, true) => "Reading its past…",
                    _ => "Nothing has started, failed or been halted yet.",
                }));
                return;
            }
            for decision in started.into_iter().chain(ended) {
                show_decision(ui, decision, 1, now, &mut seek_to);
            }
        });
        for fact in body_facts(world, creature) {
            ui.label(small(fact).color(theme::TEXT));
        }
        theme::section(ui, "Tree", true, |ui| self.tree.show(ui, world, creature, &mut self.debugger));
        if let Some(timeline) = runner.timeline().filter(|_| personality.has_closures) {
            theme::section(ui, "Closures", true, |ui| self.closures.show(ui, timeline, &self.debugger));
        }
        theme::section(ui, "Decisions", true, |ui| {
            let history = self.debugger.decision_history.iter();
            let recent: Vec<_> = history.flat_map(|history| history.decisions(now)).take(2000).collect();
            let (count, toggle) =
                if self.shows_more { (MANY_DECISIONS, "Fewer") } else { (FEW_DECISIONS, "More") };
            let mut runs =
                recent.chunk_by(|a, b| (a.kind, &a.subject, &a.reason) == (b.kind, &b.subject, &b.reason));
            for run in runs.by_ref().take(count) {
                show_decision(ui, run[0], run.len(), now, &mut seek_to);
            }
            if (self.shows_more || runs.next().is_some()) && ui.small_button(small(toggle)).clicked() {
                self.shows_more = !self.shows_more;
            }
            if recent.is_empty() {
                ui.label(small("None so far."));
            }
        });
        properties::show(ui, world, creature);
        if let Some(tick) = seek_to {
            self.debugger.step(runner, tick as i64 - now as i64);
        } else if let Some(edit) = edit {
            runner.apply(WorldCommand::Stage(edit));
        }
    }

    fn show_title(&mut self, ui: &mut Ui, world: &World, creature: &Creature) -> Option<WorkbenchWorldEdit> {
        let (personality, mut edit) = (personality_of(world, creature), None);
        let name = |ui: &mut Ui| {
            ui.heading(creature_name(world, creature.id));
            ui.label(RichText::new(creature.alert.name()).color(theme::alert_colour(creature.alert)));
            ui.label(small(format!("health {}/{}", creature.vitals.health, personality.health)));
        };
        theme::row(ui, name, |ui| {
            if theme::small_button(ui, small("Remove"), "Take it out of the world  (Backspace)") {
                self.debugger.selected = None;
                edit = Some(WorkbenchWorldEdit::Remove { id: creature.id });
            }
            let count = self.debugger.breakpoints.kinds().len();
            let text = small(format!("Breaks: {count}")).color(theme::RED);
            if count > 0 && theme::small_button(ui, text, "Click to clear them all") {
                self.debugger.breakpoints = Breakpoints::default();
            }
        });
        if creature.room != world.player().room {
            let room = Rc::clone(&world.content().room(creature.room).name);
            let feet = creature.map_position(world.now());
            let note =
                if creature.on_screen().is_none() { ", off screen: only its small brain runs" } else { "" };
            theme::label_row(ui, small(format!("It is in {room}{note}.")), |ui| {
                if ui.small_button("Go there").clicked() {
                    edit = Some(WorkbenchWorldEdit::PutPlayer { room, feet });
                }
            });
        }
        edit
    }

    /// With nobody selected: how to begin, and who there is.
    fn show_creature_list(&mut self, ui: &mut Ui, world: &World) {
        theme::card().show(ui, |ui| {
            ui.set_width(ui.available_width());
            match self.debugger.selected {
                Some(id) => ui.label(format!("Creature {id} is not in the world on this tick.")),
                None => ui.label("Click a creature to see why it does what it does."),
            };
            ui.label(small(
                "Drag the time line back, then drag a number or paint the room. The ghost shows at once what \
                 will happen now, beside what happened before.",
            ));
        });
        theme::heading(ui, "In this room");
        let here = nearest_first(world);
        if here.is_empty() {
            ui.label(small("Nobody. The Stage tab places creatures and goes to other rooms."));
        }
        self.show_entries(ui, world, &here);
        let is_elsewhere = |creature: &&Creature| creature.room != world.player().room;
        let elsewhere: Vec<_> = world.creatures().iter().filter(is_elsewhere).take(MAX_LISTED).collect();
        if !elsewhere.is_empty() {
            theme::section(ui, "Elsewhere", false, |ui| self.show_entries(ui, world, &elsewhere));
        }
        properties::show_signals(ui, world);
    }

    fn show_entries(&mut self, ui: &mut Ui, world: &World, creatures: &[&Creature]) {
        for creature in creatures.iter().take(MAX_LISTED) {
            let status = if creature.room == world.player().room {
                creature.mind.node(personality_of(world, creature)).unwrap_or_default().to_owned()
            } else {
                let room = &world.content().room(creature.room).name;
                format!("{} · {room}", creature.wish_name().unwrap_or("waits"))
            };
            let entry = Button::new(creature_name(world, creature.id))
                .shortcut_text(small(status).color(theme::alert_colour(creature.alert)));
            if ui.add(entry.min_size(egui::vec2(ui.available_width(), 0.0))).clicked() {
                self.select(Some(creature.id));
                self.viewport.refocus();
            }
        }
    }
}

fn colour_of(kind: DecisionKind) -> Color32 {
    match kind {
        DecisionKind::Started => theme::AMBER,
        DecisionKind::Did | DecisionKind::Finished => theme::GREEN,
        DecisionKind::Entered => theme::BLUE,
        DecisionKind::Failed => theme::RED,
        DecisionKind::Halted => theme::VIOLET,
    }
}

/// `times` is how often it has happened in a row. A click goes to its tick.
fn show_decision(
    ui: &mut Ui,
    decision: &ExplainedDecision,
    times: usize,
    now: u64,
    seek_to: &mut Option<u64>,
) {
    let block = ui.scope(|ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 16.0);
        let what = |ui: &mut Ui| {
            let age = now - decision.tick;
            let age = if age == 0 { "now".into() } else { format!("−{:.1} s", seconds(age)) };
            ui.add_sized([AGE_WIDTH, 16.0], egui::Label::new(small(age)));
            ui.label(small(decision.kind.name()).color(colour_of(decision.kind)));
            ui.label(code(&decision.subject));
        };
        let times = if times > 1 { format!("×{times}  ") } else { String::new() };
        let source = small(format!("{times}{}", place(&decision.origin))).size(11.0);
        theme::row(ui, what, |ui| ui.label(source));
        let mut words = Vec::new();
        if decision.role != MindTreeRole::Brain {
            words.push(format!("in {}", decision.role.name()));
        }
        if !decision.reason.is_empty() {
            words.push(format!("because {}", decision.reason));
        }
        if !words.is_empty() {
            let left = (AGE_WIDTH + ui.spacing().item_spacing.x) as i8;
            let margin = egui::Margin { left, ..Default::default() };
            egui::Frame::new().inner_margin(margin).show(ui, |ui| ui.label(small(words.join(", "))));
        }
    });
    let response = ui.interact(block.response.rect, block.response.id.with("seek"), Sense::click());
    let response = response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui(|ui| {
        theme::show_source(ui, &decision.origin);
        ui.label(small(format!("Click to open this line, and go back to tick {}.", decision.tick)));
    });
    if response.clicked() {
        *seek_to = Some(decision.tick);
        open_source(ui, &decision.origin);
    }
}
