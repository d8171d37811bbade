//! Which overlays are on, and the tab that switches them.

use std::collections::BTreeSet;

use egui_macroquad::egui::{Color32, RichText, Ui};

use super::theme::{self, small};
use crate::nav::LinkKind;
use crate::view::{Pass, link_style};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Reveal,
    Names,
    Bodies,
    Cones,
    Noises,
    Rays,
    Graph,
    Routes,
    Search,
    Reach,
    Rejected,
    Arc,
    Costs,
}

type Switch = (Layer, &'static str, &'static str);

const GROUPS: [(&str, &[Switch]); 3] = [
    (
        "Seeing and hearing",
        &[
            (Layer::Reveal, "Reveal all", "whatever the lamp does not reach  (V)"),
            (Layer::Names, "Names", "and each creature's running leaf"),
            (Layer::Cones, "Cones", "sight, glimpses, and where it thinks you are"),
            (Layer::Noises, "Noises", "how far each carries, and through walls"),
            (Layer::Rays, "Rays", "the lamp's, with every halving"),
        ],
    ),
    (
        "Moving",
        &[
            (Layer::Bodies, "Bodies", "boxes, eyes and velocities"),
            (Layer::Arc, "Jump arc", "the player's, held and tapped"),
            (Layer::Routes, "Routes", "the links ahead of each creature"),
            (Layer::Search, "Search", "settled places by cost, and the frontier"),
            (Layer::Reach, "Reach", "there and back, one way, or not at all"),
            (Layer::Rejected, "Rejected jumps", "and why; point at a landing"),
            (Layer::Graph, "Graph", "the selected creature's, or the player's"),
        ],
    ),
    ("Cost", &[(Layer::Costs, "Time per system", "of a tick, and of a frame")]),
];

pub struct Layers {
    shown: BTreeSet<Layer>,
    /// Indexed by `LinkKind as usize`.
    pub links: [bool; LinkKind::ALL.len()],
    pub pass: Pass,
}

impl Default for Layers {
    fn default() -> Self {
        Self {
            shown: [Layer::Reveal, Layer::Names].into(),
            links: [true; LinkKind::ALL.len()],
            pass: Pass::Final,
        }
    }
}

pub fn colour_of_link(kind: LinkKind) -> Color32 {
    let [red, green, blue] = link_style::colour(kind).to_array().map(|part| (part * 255.0) as u8);
    Color32::from_rgb(red, green, blue)
}

impl Layers {
    pub fn shows(&self, layer: Layer) -> bool {
        self.shown.contains(&layer)
    }

    pub fn toggle(&mut self, layer: Layer) {
        if !self.shown.remove(&layer) {
            self.shown.insert(layer);
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (title, switches) in GROUPS {
            theme::heading(ui, title);
            for &(layer, name, help) in switches {
                ui.horizontal(|ui| {
                    if ui.checkbox(&mut self.shows(layer), name).changed() {
                        self.toggle(layer);
                    }
                    theme::row(ui, |ui| _ = ui.label(small(help)), |_| {});
                });
                if layer == Layer::Graph && self.shows(layer) {
                    ui.horizontal_wrapped(|ui| self.show_links(ui));
                }
            }
        }
        theme::heading(ui, "Render pass");
        ui.horizontal_wrapped(|ui| {
            Pass::NAMES
                .into_iter()
                .for_each(|name| _ = ui.selectable_value(&mut self.pass, Pass::named(name), name))
        });
    }

    fn show_links(&mut self, ui: &mut Ui) {
        for (kind, is_shown) in LinkKind::ALL.into_iter().zip(&mut self.links) {
            let name = RichText::new(kind.name()).font(theme::SMALL);
            let name = if *is_shown {
                name.color(colour_of_link(kind))
            } else {
                name.color(theme::DIM).strikethrough()
            };
            *is_shown ^= ui.button(name).clicked();
        }
    }
}
