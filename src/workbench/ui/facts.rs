//! What a creature senses and remembers, and what it is made of.

use egui_macroquad::egui::{Color32, Ui};

use super::theme::{self, code, place, seconds, small};
use crate::creature::{ParamDefault, Personality, Subject, Value, WorldPoint};
use crate::script::fields_of;
use crate::workbench::sight_of_player;
use crate::world::{Creature, World};

pub fn show(ui: &mut Ui, world: &World, creature: &Creature) {
    let (content, mind) = (world.content(), &creature.mind);
    let personality = content.personalities.get(creature.kind);
    let show_traits = |ui: &mut Ui, group: &str| {
        for (name, value, help) in fields_of(personality, group) {
            show_field(ui, personality, &format!("{group}.{name}"), &value, help);
        }
    };
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, 16.0);
    theme::section(ui, "Senses", true, |ui| {
        let (sees, why) = sight_of_player(world, creature);
        let verdict = format!("It {} you: {why}.", if sees { "sees" } else { "does not see" });
        ui.label(small(verdict).color(if sees { theme::DANGER } else { theme::TEXT }));
        show_memory(ui, world, creature);
        show_traits(ui, "senses");
    });
    theme::section(ui, "Blackboard", true, |ui| {
        mind.blackboard().for_each(|(key, value)| {
            _ = show_pair(ui, key, &brief(value), "", theme::DIM).on_hover_text(value.to_string())
        });
        if mind.blackboard().next().is_none() {
            ui.label(small("Empty. `me.remember(key, value)` writes here."));
        }
    });
    theme::section(ui, "Params", true, |ui| {
        for (name, value) in mind.params() {
            match personality.param_defaults.get(name) {
                _ if mind.overrides(name) => {
                    let room = &content.room(mind.home().room).source.name;
                    _ = show_pair(ui, name, &brief(value), &format!("set by {room}"), theme::VIOLET);
                }
                Some(ParamDefault::Varied(low, high)) => {
                    let (value, help) =
                        (format!("{} of {low}–{high}", brief(value)), "Each creature has its own.");
                    show_field(ui, personality, &format!("params.{name}"), &value, help);
                }
                _ => {
                    show_field(ui, personality, &format!("params.{name}"), &brief(value), &value.to_string())
                }
            }
        }
        if mind.params().is_empty() {
            ui.label(small("It has none."));
        }
    });
    theme::section(ui, "Body", false, |ui| show_traits(ui, "body"));
    theme::section(ui, "Routes", false, |ui| show_traits(ui, "routes"));
}

fn show_memory(ui: &mut Ui, world: &World, creature: &Creature) {
    let (content, memory) = (world.content(), creature.mind.memory());
    let whereabouts = |point: WorldPoint, tick: u32| {
        let room = if point.room == creature.room { "" } else { &content.room(point.room).name };
        format!(
            "{room} {:.0},{:.0} · {:.1} s ago",
            point.at.x,
            point.at.y,
            seconds(world.now().saturating_sub(tick.into()))
        )
    };
    for trace in &memory.entries {
        let name = match (trace.position.who, trace.position.kind) {
            (Some(Subject::Player), _) => "you".into(),
            (Some(Subject::Creature(id)), Some(kind)) => {
                format!("{} {id}", content.personalities.get(kind).name)
            }
            _ => "a place".into(),
        };
        let sure = format!("{:.0}% sure", trace.certainty * 100.0);
        show_pair(ui, &name, &sure, &whereabouts(trace.position.point, trace.sensed), theme::DIM);
    }
    for (name, kept) in [("hunch", memory.hunch), ("noise", memory.noise)] {
        kept.into_iter()
            .for_each(|(point, tick)| _ = show_pair(ui, name, "", &whereabouts(point, tick), theme::DIM));
    }
    creature.wish_name().into_iter().for_each(|wish| _ = show_pair(ui, "wish", wish, "", theme::DIM));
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
    let credit = personality.field_sources.get(path);
    let (source, colour) = match credit {
        None => ("default".into(), theme::DIM.gamma_multiply(0.7)),
        Some(credit) if credit.author == personality.name => (place(&credit.origin), theme::DIM),
        Some(credit) => (format!("from {} · {}", credit.author, place(&credit.origin)), theme::GHOST),
    };
    show_pair(ui, path.split_once('.').map_or(path, |(_, name)| name), value, &source, colour).on_hover_ui(
        |ui| {
            ui.label(help);
            credit.into_iter().for_each(|credit| theme::show_source(ui, &credit.origin));
        },
    );
}

fn show_pair(
    ui: &mut Ui,
    name: &str,
    value: &str,
    note: &str,
    colour: Color32,
) -> egui_macroquad::egui::Response {
    let pair = |ui: &mut Ui| {
        ui.label(code(format!("{name:12}")).color(theme::DIM));
        ui.label(code(value));
    };
    theme::row(ui, pair, |ui| {
        ui.add_space(8.0);
        ui.label(small(note).color(colour));
    })
}
