//! The tab that places creatures, toggles signals and goes to rooms.

use std::collections::BTreeSet;
use std::rc::Rc;

use egui_macroquad::egui::{Button, TextEdit, Ui};

use super::theme::{self, small};
use crate::level::Room;
use crate::runner::GameRunner;
use crate::world::{WorkbenchWorldEdit, WorldCommand};

/// More rooms than this are found by name.
const MAX_LISTED: usize = 60;

#[derive(Default)]
pub struct StagingPanel {
    /// The personality that a click in the room places.
    pub placing: Option<Rc<str>>,
    filter: String,
}

impl StagingPanel {
    pub fn show(&mut self, ui: &mut Ui, runner: &mut GameRunner) {
        let Some(timeline) = runner.timeline() else { return };
        let (world, content, mut staging) = (timeline.world(), timeline.content(), None);
        let here = world.content().room(world.player().room);
        ui.label(small(
            "Drag a creature or the player to move it. Delete removes the selected creature. Staging is \
             part of the history, so a loop repeats it.",
        ));

        theme::heading(ui, "Place a creature");
        ui.horizontal_wrapped(|ui| {
            for (_, personality) in content.personalities.iter() {
                let is_placing = self.placing.as_ref() == Some(&personality.name);
                if ui.add(Button::new(&*personality.name).selected(is_placing)).clicked() {
                    self.placing = if is_placing { None } else { Some(Rc::clone(&personality.name)) };
                }
            }
        });

        let in_room = [&here.levers, &here.plates, &here.zones].into_iter().flatten();
        let uses = &content.personalities.signals;
        let in_scripts = uses.read.iter().chain(&uses.written).map(|(name, _)| name);
        let mut signals: BTreeSet<_> =
            in_room.map(|named| &named.name).chain(here.heeded_signals()).chain(in_scripts).collect();
        signals.extend(world.rooms().signals.iter().take(MAX_LISTED));
        if !signals.is_empty() {
            theme::heading(ui, "Signals and gates");
        }
        for name in signals {
            if ui.checkbox(&mut world.rooms().signals.contains(name), &**name).changed() {
                staging = Some(WorkbenchWorldEdit::ToggleGate(Rc::clone(name)));
            }
        }

        theme::heading(ui, "Go to a room");
        if content.rooms().len() > MAX_LISTED {
            ui.add(TextEdit::singleline(&mut self.filter).hint_text(small("Find a room")));
        }
        ui.horizontal_wrapped(|ui| {
            let found = content.rooms().filter(|(_, room)| room.name.contains(&self.filter));
            for (_, room) in found.take(MAX_LISTED) {
                if ui.add(Button::new(&*room.name).selected(room.name == here.name)).clicked() {
                    staging = Some(go_to_room(room));
                }
            }
        });
        if let Some(edit) = staging {
            runner.apply(WorldCommand::Stage(edit));
        }
    }
}

/// To where the player starts, else a shelter, else an exit.
fn go_to_room(room: &Room) -> WorkbenchWorldEdit {
    let doors = room.exits.iter().filter_map(|exit| room.arrivals.get(&exit.glyph));
    let cell = room.start.iter().chain(&room.shelters).chain(doors).chain(room.arrivals.values()).next();
    WorkbenchWorldEdit::PutPlayer {
        room: Rc::clone(&room.name),
        feet: cell.copied().unwrap_or_default().feet(),
    }
}
