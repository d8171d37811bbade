//! The Paint tab: what the brush paints.

use egui_macroquad::egui::{Button, RichText, TextEdit, Ui, WidgetText, vec2};

use super::{RoomPainter, latest_room};
use crate::creature::Personalities;
use crate::geometry::Facing;
use crate::level::{Brush, EMBER_GLYPH, LegendItem, Room, START_GLYPH, Tile};
use crate::runner::GameRunner;
use crate::workbench::documents::why_read_only;
use crate::workbench::ui::overlay_settings::{OverlayLayer, OverlaySettings};
use crate::workbench::ui::theme::{self, code, small};

const TILES: [(Tile, &str); 7] = [
    (Tile::Solid, "Solid"),
    (Tile::Platform, "Platform"),
    (Tile::Ladder, "Ladder"),
    (Tile::SlopeUp, "Slope up"),
    (Tile::SlopeDown, "Slope down"),
    (Tile::Spikes, "Spikes"),
    (Tile::Air, "Erase"),
];
/// The legend's entries that need nothing filled in.
const FIXTURES: [(LegendItem, &str); 6] = [
    (LegendItem::Reeds, "Reeds"),
    (LegendItem::Water, "Water"),
    (LegendItem::Alcove, "Alcove"),
    (LegendItem::PLAIN_LIGHT, "Light"),
    (LegendItem::Crumble, "Crumble"),
    (LegendItem::Shelter, "Shelter"),
];
const MAX_LISTED: usize = 60;

impl RoomPainter {
    pub fn show_palette(&mut self, ui: &mut Ui, runner: &GameRunner, layers: &mut OverlaySettings) {
        let (Some(content), Some(room)) = (runner.latest_content(), latest_room(runner)) else { return };
        if room.is_imported() {
            theme::card().show(ui, |ui| ui.label(why_read_only(&room.source.name)));
            return;
        }
        ui.label(small(format!(
            "Drag to paint {}, with Shift for a rectangle. A right click picks what is there, and a right drag moves the view.",
            room.source.name
        )));
        ui.horizontal(|ui| {
            for (layer, name) in [(OverlayLayer::Graph, "Show graph"), (OverlayLayer::Reach, "Show reach")] {
                if ui.checkbox(&mut layers.shows(layer), name).changed() {
                    layers.toggle(layer);
                }
            }
        });

        self.show_tiles(ui);
        self.show_creatures(ui, &content.personalities);
        self.show_marker(ui);
        self.show_legend(ui, room);
    }

    fn show_tiles(&mut self, ui: &mut Ui) {
        theme::heading(ui, "Tiles");
        let tiles = TILES.map(|(tile, name)| (tile.glyph(), name));
        let glyphs: Vec<_> =
            tiles.into_iter().chain([(EMBER_GLYPH, "Ember"), (START_GLYPH, "Start")]).collect();
        for row in glyphs.chunks(3) {
            ui.columns(3, |columns| {
                for (ui, &(glyph, name)) in columns.iter_mut().zip(row) {
                    let button = Button::new(RichText::new(name).size(13.0)).shortcut_text(code(glyph));
                    self.offer(ui, button.min_size(vec2(ui.available_width(), 24.0)), Brush::Glyph(glyph));
                }
            });
        }

        ui.horizontal_wrapped(|ui| {
            for (item, name) in FIXTURES {
                self.offer(ui, Button::new(RichText::new(name).size(13.0)), Brush::Item(item));
            }
        });
    }

    fn show_creatures(&mut self, ui: &mut Ui, personalities: &Personalities) {
        theme::heading(ui, "Creatures");
        self.show_facing(ui);
        ui.horizontal_wrapped(|ui| {
            for (_, personality) in personalities.iter() {
                let item = LegendItem::creature(&personality.name, self.facing);
                self.offer(ui, Button::new(&*personality.name), Brush::Item(item));
            }
        });
    }

    fn offer(&mut self, ui: &mut Ui, button: Button, brush: Brush) {
        if ui.add(button.selected(self.brush == brush)).clicked() {
            self.brush = brush;
        }
    }

    fn show_facing(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            for (facing, name) in [(Facing::Left, "Facing left"), (Facing::Right, "Facing right")] {
                if ui.radio_value(&mut self.facing, facing, small(name)).changed()
                    && let Brush::Item(item) = &mut self.brush
                    && let Some(kind) = item.kind()
                {
                    *item = LegendItem::creature(kind, facing);
                }
            }
        });
    }

    fn show_marker(&mut self, ui: &mut Ui) {
        theme::heading(ui, "Marker");
        ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut self.marker_name).hint_text(small("Its name"));
            let has_changed = ui.add(field.desired_width(160.0).margin(vec2(6.0, 3.0))).changed();
            let name = self.marker_name.trim();
            let (is_named, brush) = (!name.is_empty(), Brush::Item(LegendItem::Marker(name.into())));
            if has_changed && is_named {
                self.brush = brush.clone();
            }
            ui.add_enabled_ui(is_named, |ui| self.offer(ui, Button::new("Marker"), brush));
        });
    }

    fn show_legend(&mut self, ui: &mut Ui, room: &Room) {
        if !room.legend().is_empty() {
            theme::heading(ui, "This room's legend");
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        for placed in room.legend().iter().take(MAX_LISTED) {
            let text = WidgetText::from(code(format!("{}  {}", placed.glyph, placed.item.text())));
            let button = Button::new(text).truncate().min_size(vec2(ui.available_width(), 0.0));
            self.offer(ui, button, Brush::Glyph(placed.glyph));
        }
    }
}
