//! Which overlays are on, and the tab that switches them.

use std::collections::BTreeSet;

use egui_macroquad::egui::{Color32, Ui};

use super::theme::{self, small};
use crate::nav::LinkKind;
use crate::view::{DisplayedRenderPass, link_style};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum OverlayLayer {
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

type OverlayCheckbox = (OverlayLayer, &'static str, &'static str);

const SENSES: &[OverlayCheckbox] = &[
    (OverlayLayer::Reveal, "Reveal all", "whatever the lamp does not reach  (V)"),
    (OverlayLayer::Names, "Names", "and each creature's running leaf"),
    (OverlayLayer::Cones, "Cones", "sight, glimpses, and where it thinks you are"),
    (OverlayLayer::Noises, "Noises", "how far each carries, and through walls"),
    (OverlayLayer::Rays, "Rays", "the lamp's, with every halving"),
];
const MOVING: &[OverlayCheckbox] = &[
    (OverlayLayer::Bodies, "Bodies", "boxes, eyes and velocities"),
    (OverlayLayer::Arc, "Jump arc", "the player's, held and tapped"),
    (OverlayLayer::Routes, "Routes", "the links ahead of each creature"),
    (OverlayLayer::Search, "Search", "settled places by cost, and the frontier"),
    (OverlayLayer::Reach, "Reach", "there and back, one way, or not at all"),
    (OverlayLayer::Rejected, "Rejected jumps", "and why; point at a landing"),
    (OverlayLayer::Graph, "Graph", "the selected creature's, or the player's"),
];
const COST: &[OverlayCheckbox] = &[(OverlayLayer::Costs, "Time per system", "of a tick, and of a frame")];

#[derive(Default)]
pub struct OverlaySettings {
    /// The layers that are not as they were at first.
    toggled: BTreeSet<OverlayLayer>,
    /// Indexed by `LinkKind as usize`.
    pub hidden_links: [bool; LinkKind::ALL.len()],
    pub pass: DisplayedRenderPass,
}

pub fn link_colour(kind: LinkKind) -> Color32 {
    let [red, green, blue] = link_style::colour(kind).to_array().map(|part| (part * 255.0) as u8);
    Color32::from_rgb(red, green, blue)
}

impl OverlaySettings {
    pub fn shows(&self, layer: OverlayLayer) -> bool {
        let is_on_at_first = matches!(layer, OverlayLayer::Reveal | OverlayLayer::Names);
        is_on_at_first != self.toggled.contains(&layer)
    }

    pub fn toggle(&mut self, layer: OverlayLayer) {
        if !self.toggled.remove(&layer) {
            self.toggled.insert(layer);
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (title, switches) in [("Seeing and hearing", SENSES), ("Moving", MOVING), ("Cost", COST)] {
            theme::heading(ui, title);
            for &(layer, name, help) in switches {
                ui.horizontal(|ui| {
                    if ui.checkbox(&mut self.shows(layer), name).changed() {
                        self.toggle(layer);
                    }
                    theme::label_row(ui, small(help), |_| {});
                });
                if layer == OverlayLayer::Graph && self.shows(layer) {
                    ui.horizontal_wrapped(|ui| self.show_links(ui));
                }
            }
        }
        theme::heading(ui, "Render pass");
        ui.horizontal_wrapped(|ui| {
            for name in DisplayedRenderPass::NAMES {
                ui.selectable_value(&mut self.pass, DisplayedRenderPass::named(name), name);
            }
        });
    }

    fn show_links(&mut self, ui: &mut Ui) {
        for (kind, is_hidden) in LinkKind::ALL.into_iter().zip(&mut self.hidden_links) {
            let name = small(kind.name());
            let name = if *is_hidden { name.strikethrough() } else { name.color(link_colour(kind)) };
            if ui.button(name).clicked() {
                *is_hidden = !*is_hidden;
            }
        }
    }
}
