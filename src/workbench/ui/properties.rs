//! What a creature senses and remembers, and what it is made of.

use egui_macroquad::egui::{Color32, Response, Sense, Ui};

use super::script::open_source;
use super::theme::{self, code, place, seconds, small};
use crate::creature::{ParamDefault, Personality, Subject, Value, WorldPoint};
use crate::script::fields_of;
use crate::workbench::sight_of_player;
use crate::world::{Creature, World};

const MAX_SIGNALS: usize = 60;

pub fn show(ui: &mut Ui, world: &World, creature: &Creature) {
    let (content, mind) = (world.content(), &creature.mind);
    let personality = content.personalities.get(creature.kind);
    let show_fields = |ui: &mut Ui, group: &str| {
        for (name, value, help) in fields_of(personality, group) {
            show_field(ui, personality, &format!("{group}.{name}"), &value, help);
        }
    };
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, 16.0);
    theme::section(ui, "Senses", true, |ui| {
        let (sees, why) = sight_of_player(world, creature);
        let summary = format!("It {} you: {why}.", if sees { "sees" } else { "does not see" });
        ui.label(small(summary).color(if sees { theme::RED } else { theme::TEXT }));
        show_memory(ui, world, creature);
        show_fields(ui, "senses");
    });
    theme::section(ui, "Blackboard", true, |ui| {
        for (key, value) in mind.blackboard() {
            show_pair(ui, key, &brief(value), "", theme::DIM).on_hover_text(value.to_string());
        }
        if mind.blackboard().next().is_none() {
            ui.label(small("Empty. `me.remember(key, value)` writes here."));
        }
    });
    theme::section(ui, "Params", true, |ui| {
        for (name, value) in mind.params() {
            let (path, text) = (format!("params.{name}"), brief(value));
            if mind.overrides(name) {
                let room = &content.room(mind.home().room).source.name;
                show_pair(ui, name, &text, &format!("set by {room}"), theme::VIOLET);
            } else if let Some(ParamDefault::Varied(low, high)) = personality.param_defaults.get(name) {
                let text = format!("{text} of {low}–{high}");
                show_field(ui, personality, &path, &text, "Each creature has its own.");
            } else {
                show_field(ui, personality, &path, &text, &value.to_string());
            }
        }
        if mind.params().is_empty() {
            ui.label(small("It has none."));
        }
    });
    show_signals(ui, world);
    theme::section(ui, "Body", false, |ui| show_fields(ui, "body"));
    theme::section(ui, "Contact", false, |ui| show_fields(ui, "contact"));
    theme::section(ui, "Light", false, |ui| show_fields(ui, "light"));
    theme::section(ui, "Routes", false, |ui| show_fields(ui, "routes"));
}

/// Those that are on, if any are.
pub fn show_signals(ui: &mut Ui, world: &World) {
    let signals = &world.rooms().signals;
    if !signals.is_empty() {
        let names: Vec<&str> = signals.iter().take(MAX_SIGNALS).map(|name| &**name).collect();
        let more = if signals.len() > MAX_SIGNALS { ", …" } else { "" };
        theme::section(ui, "Signals that are on", true, |ui| _ = ui.label(code(names.join(", ") + more)));
    }
}

fn show_memory(ui: &mut Ui, world: &World, creature: &Creature) {
    let (content, memory) = (world.content(), creature.mind.memory());
    let where_and_when = |point: WorldPoint, tick: u32| {
        let room = if point.room == creature.room { "" } else { &content.room(point.room).name };
        let age = seconds(world.now().saturating_sub(tick.into()));
        format!("{room} {:.0},{:.0} · {age:.1} s ago", point.at.x, point.at.y)
    };
    let kinds = &content.personalities;
    for entry in &memory.entries {
        let name = match (entry.position.who, entry.position.kind) {
            (Some(Subject::Player), _) => "you".into(),
            (Some(Subject::Creature(id)), Some(kind)) => format!("{} {id}", kinds.get(kind).name),
            _ => "a place".into(),
        };
        let sure = format!("{:.0}% sure", entry.certainty * 100.0);
        show_pair(ui, &name, &sure, &where_and_when(entry.position.point, entry.sensed), theme::DIM);
    }
    for (name, kept) in [("hunch", memory.hunch), ("noise", memory.noise)] {
        if let Some((point, tick)) = kept {
            show_pair(ui, name, "", &where_and_when(point, tick), theme::DIM);
        }
    }
    if let Some(wish) = creature.wish_name() {
        show_pair(ui, "wish", wish, "", theme::DIM);
    }
    ui.separator();
}

fn brief(value: &Value) -> String {
    match value {
        Value::Decimal(number) if number.abs() < 1e6 => ((number * 1e3).round() / 1e3).to_string(),
        _ => value.to_string().chars().take(80).collect(),
    }
}

/// A field by its path, such as `senses.range`, with whoever last set it.
fn show_field(ui: &mut Ui, personality: &Personality, path: &str, value: &str, help: &str) {
    let set_by = personality.field_sources.get(path);
    let (source, colour) = match set_by {
        None => ("default".into(), theme::DIM.gamma_multiply(0.7)),
        Some(set_by) if set_by.author == personality.name => (place(&set_by.origin), theme::DIM),
        Some(set_by) => (format!("from {} · {}", set_by.author, place(&set_by.origin)), theme::BLUE),
    };
    let name = path.split_once('.').map_or(path, |(_, name)| name);
    let row = show_pair(ui, name, value, &source, colour).interact(Sense::click());
    if let Some(set_by) = set_by
        && row.clicked()
    {
        open_source(ui, &set_by.origin);
    }
    row.on_hover_ui(|ui| {
        ui.label(help);
        if let Some(set_by) = set_by {
            theme::show_source(ui, &set_by.origin);
        }
    });
}

fn show_pair(ui: &mut Ui, name: &str, value: &str, note: &str, colour: Color32) -> Response {
    let pair = |ui: &mut Ui| {
        ui.label(code(format!("{name:12}")).color(theme::DIM));
        ui.label(code(value));
    };
    theme::row(ui, pair, |ui| {
        ui.add_space(8.0);
        ui.label(small(note).color(colour));
    })
}
