//! The selected creature: why it is doing what it is, and how it came to.

use std::rc::Rc;

use egui_macroquad::egui::{self, Button, Color32, CursorIcon, RichText, Sense, Ui};

use super::overlays::nearest_first;
use super::theme::{self, code, place, seconds, small};
use super::{Workbench, facts};
use crate::creature::TreeRole;
use crate::runner::GameRunner;
use crate::workbench::{Decision, DecisionKind};
use crate::world::{Creature, StagingEdit, World, WorldCommand};

/// At first, and when more are asked for.
const DECISIONS: [usize; 2] = [6, 60];
const AGE_WIDTH: f32 = 42.0;
const MOST_LISTED: usize = 40;

enum InspectorAction {
    Seek(u64),
    Remove,
    Stage(StagingEdit),
}

impl Workbench {
    pub(super) fn show_inspector(&mut self, ui: &mut Ui, runner: &mut GameRunner) {
        let Some(world) = runner.world() else { return };
        let Some(creature) = self.debugger.selected.and_then(|id| world.creature(id)) else {
            return self.show_roll(ui, world);
        };
        let (personality, now) = (world.content().personalities.get(creature.kind), world.now());
        let has_history = runner.timeline().is_some_and(|timeline| timeline.history().is_some());
        let mut wish = self.show_title(ui, world, creature);
        let decisions =
            || self.debugger.decision_history.iter().flat_map(|biography| biography.decisions(now));
        let of_the_body = || decisions().filter(|decision| decision.role != TreeRole::SmallBrain);
        theme::card().show(ui, |ui| {
            ui.set_width(ui.available_width());
            let is_reading =
                self.debugger.decision_history.as_ref().is_some_and(|biography| biography.read_to() < now);
            let started = of_the_body().find(|decision| decision.verb == DecisionKind::Started);
            let ended = of_the_body()
                .find(|decision| matches!(decision.verb, DecisionKind::Halted | DecisionKind::Failed));
            let started = started.filter(|_| creature.mind.node(personality).is_some());
            if is_reading || started.or(ended).is_none() {
                ui.label(small(match (has_history, is_reading) {
                    (false, _) => "Reasons are read from the history, and this world is too big for one.",
                    (_, true) => "Reading its past…",
                    _ => "Nothing has started, failed or been halted yet.",
                }));
                return;
            }
            for decision in started.into_iter().chain(ended) {
                wish = show_decision(ui, decision, 1, now).or(wish.take());
            }
        });
        theme::section(ui, "Tree", true, |ui| {
            self.tree.show(ui, personality, &creature.mind, now, &mut self.debugger)
        });
        theme::section(ui, "Decisions", true, |ui| {
            let recent: Vec<_> = self
                .debugger
                .decision_history
                .iter()
                .flat_map(|biography| biography.decisions(now))
                .take(2000)
                .collect();
            let mut runs =
                recent.chunk_by(|a, b| (a.verb, &a.subject, &a.reason) == (b.verb, &b.subject, &b.reason));
            for run in runs.by_ref().take(DECISIONS[usize::from(self.shows_more)]) {
                wish = show_decision(ui, run[0], run.len(), now).or(wish.take());
            }
            if self.shows_more || runs.next().is_some() {
                self.shows_more ^= ui
                    .add(Button::new(small(if self.shows_more { "Fewer" } else { "More" })).small())
                    .clicked();
            }
            if recent.is_empty() {
                ui.label(small("None so far."));
            }
        });
        facts::show(ui, world, creature);
        match wish {
            Some(InspectorAction::Seek(tick)) => self.debugger.step(runner, tick as i64 - now as i64),
            Some(InspectorAction::Remove) => self.remove_selected(runner),
            Some(InspectorAction::Stage(staging)) => runner.apply(WorldCommand::Stage(staging)),
            None => {}
        }
    }

    fn show_title(&mut self, ui: &mut Ui, world: &World, creature: &Creature) -> Option<InspectorAction> {
        let (personality, room) =
            (world.content().personalities.get(creature.kind), &world.content().room(creature.room).name);
        let mut wish = None;
        let name = |ui: &mut Ui| {
            ui.heading(format!("{} {}", personality.name, creature.id));
            ui.label(RichText::new(creature.alert.name()).color(theme::alert_colour(creature.alert)));
            ui.label(small(format!("health {}/{}", creature.vitals.health, personality.health)));
        };
        theme::row(ui, name, |ui| {
            if ui
                .add(Button::new(small("Remove")).small())
                .on_hover_text("Take it out of the world  (Delete)")
                .clicked()
            {
                wish = Some(InspectorAction::Remove);
            }
            let breaks = self.debugger.breakpoints.kinds().len();
            if breaks > 0
                && ui
                    .add(Button::new(small(format!("Breaks: {breaks}")).color(theme::DANGER)).small())
                    .on_hover_text("Click to clear them all")
                    .clicked()
            {
                self.debugger.breakpoints.clear();
            }
        });
        if creature.room != world.player().room {
            let text = format!(
                "It is in {room}{}.",
                if creature.on_screen().is_none() { ", off screen: only its small brain runs" } else { "" }
            );
            theme::row(
                ui,
                |ui| _ = ui.label(small(text)),
                |ui| {
                    if ui.small_button("Go there").clicked() {
                        wish = Some(InspectorAction::Stage(StagingEdit::PutPlayer {
                            room: Rc::clone(room),
                            feet: creature.map_position(world.now()),
                        }));
                    }
                },
            );
        }
        wish
    }

    /// With nobody selected: how to begin, and who there is.
    fn show_roll(&mut self, ui: &mut Ui, world: &World) {
        theme::card().show(ui, |ui| {
            ui.set_width(ui.available_width());
            match self.debugger.selected {
                Some(id) => ui.label(format!("Creature {id} is not in the world on this tick.")),
                None => ui.label("Click a creature to see why it does what it does."),
            };
            ui.label(small("Drag the time line back, then save a script or move a slider. The ghost shows at once what will happen now, beside what happened before."));
        });
        theme::heading(ui, "In this room");
        let here = nearest_first(world);
        if here.is_empty() {
            ui.label(small("Nobody. The Stage tab places creatures and goes to other rooms."));
        }
        here.iter().take(MOST_LISTED).for_each(|creature| self.show_entry(ui, world, creature));
        let mut elsewhere =
            world.creatures().iter().filter(|creature| creature.room != world.player().room).peekable();
        if elsewhere.peek().is_some() {
            theme::section(ui, "Elsewhere", false, |ui| {
                elsewhere.take(MOST_LISTED).for_each(|creature| self.show_entry(ui, world, creature))
            });
        }
    }

    fn show_entry(&mut self, ui: &mut Ui, world: &World, creature: &Creature) {
        let personality = world.content().personalities.get(creature.kind);
        let doing = match creature.room == world.player().room {
            true => creature.mind.node(personality).unwrap_or_default().to_owned(),
            false => format!(
                "{} · {}",
                creature.wish_name().unwrap_or("waits"),
                world.content().room(creature.room).name
            ),
        };
        let entry = Button::new(format!("{} {}", personality.name, creature.id))
            .shortcut_text(small(doing).color(theme::alert_colour(creature.alert)));
        if ui.add(entry.min_size(egui::vec2(ui.available_width(), 0.0))).clicked() {
            self.select(Some(creature.id));
            self.viewport.look_again();
        }
    }
}

fn colour_of(verb: DecisionKind) -> Color32 {
    match verb {
        DecisionKind::Started => theme::LAMP,
        DecisionKind::Did | DecisionKind::Finished => theme::MOSS,
        DecisionKind::Entered => theme::GHOST,
        DecisionKind::Failed => theme::DANGER,
        DecisionKind::Halted => theme::VIOLET,
    }
}

/// `times` is how often it has happened in a row. A click goes to its tick.
fn show_decision(ui: &mut Ui, decision: &Decision, times: usize, now: u64) -> Option<InspectorAction> {
    let block = ui.scope(|ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 16.0);
        let what = |ui: &mut Ui| {
            let age = egui::Label::new(small(if decision.tick == now {
                "now".into()
            } else {
                format!("−{:.1} s", seconds(now - decision.tick))
            }));
            ui.add_sized([AGE_WIDTH, 16.0], age);
            ui.label(small(decision.verb.name()).color(colour_of(decision.verb)));
            ui.label(code(&decision.subject));
        };
        let times = if times > 1 { format!("×{times}  ") } else { String::new() };
        theme::row(ui, what, |ui| {
            _ = ui.label(small(format!("{times}{}", place(&decision.origin))).size(11.0))
        });
        let tree = (decision.role != TreeRole::Brain).then(|| format!("in {}", decision.role.name()));
        let because = (!decision.reason.is_empty()).then(|| format!("because {}", decision.reason));
        let words: Vec<String> = tree.into_iter().chain(because).collect();
        if !words.is_empty() {
            let margin =
                egui::Margin { left: (AGE_WIDTH + ui.spacing().item_spacing.x) as i8, ..Default::default() };
            egui::Frame::new().inner_margin(margin).show(ui, |ui| ui.label(small(words.join(", "))));
        }
    });
    let response = ui.interact(block.response.rect, block.response.id.with("seek"), Sense::click());
    let response = response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui(|ui| {
        theme::show_source(ui, &decision.origin);
        ui.label(small(format!("Click to go back to tick {}.", decision.tick)));
    });
    response.clicked().then_some(InspectorAction::Seek(decision.tick))
}
