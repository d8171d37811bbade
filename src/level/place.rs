//! Legend items into a room's lists, for room files and imported levels alike.

use std::rc::Rc;

use super::room::PlacedLegendItem;
use super::{Beacon, Den, Exit, ExitTarget, FixedLight, LegendItem, LiftDef, NamedCell, Room, Spawn, Tile};
use crate::diagnostic::{Problem, TextPosition, composed};
use crate::geometry::{Cell, Facing};

const LIFT_SPEED: f32 = 3.0;
const LIFT_PAUSE: f32 = 1.2;

impl Room {
    /// `cells` are in reading order, and there is at least one. `spot` is where the item is written.
    pub(super) fn place(
        &mut self,
        glyph: char,
        item: LegendItem,
        cells: Vec<Cell>,
        spot: TextPosition,
    ) -> Result<(), Problem> {
        let named = |name: &str| {
            let name: Rc<str> = name.into();
            cells.iter().map(move |&cell| NamedCell { name: name.clone(), cell })
        };
        let spawns = |kind: &str, facing, params: &[_]| {
            let params: Rc<[_]> = params.into();
            let spawn = move |kind, cell| Spawn { glyph, cell, kind, facing, params: params.clone(), spot };
            named(kind).map(move |it| spawn(it.name, it.cell))
        };
        let exit = |to: &str, target| Exit {
            glyph,
            cells: cells.clone(),
            to_room: composed(to).into(),
            target,
            spot,
        };
        match &item {
            LegendItem::Creature(kind) => self.spawns.extend(spawns(kind, Facing::Right, &[])),
            LegendItem::Spawn { kind, facing, params } => {
                self.spawns.extend(spawns(kind, *facing, &params.0))
            }
            LegendItem::Marker(name) => self.markers.extend(named(name)),
            LegendItem::Gate(name) => self.gates.extend(named(name)),
            LegendItem::Lever(name) => self.levers.extend(named(name)),
            LegendItem::Plate(name) => self.plates.extend(named(name)),
            LegendItem::Zone(name) => self.zones.extend(named(name)),
            LegendItem::Den(kind) => {
                self.dens.extend(named(kind).map(|it| Den { cell: it.cell, kind: it.name, spot }))
            }
            LegendItem::Sign(text) => self.signs.extend(named(text)),
            LegendItem::Crumble => self.crumbles.extend(&cells),
            LegendItem::Shelter => self.shelters.extend(&cells),
            // `fill_patches` reads these from `items`.
            LegendItem::Reeds | LegendItem::Alcove | LegendItem::Water => {}
            LegendItem::Light { radius, colour, signal, off } => {
                if let Some(&cell) = cells.get(FixedLight::MAX_COUNT - self.lights.len()) {
                    let cause = format!("this room is over the limit of {} lights", FixedLight::MAX_COUNT);
                    return Err(self.error_at(cell, cause));
                }
                let radius = radius.unwrap_or(FixedLight::RADIUS);
                let colour = colour.as_ref().and_then(|text| text.parse().ok()).unwrap_or(FixedLight::COLOUR);
                let [signal, off] = [signal, off].map(|name| name.as_deref().map(Rc::from));
                let light =
                    |&cell| FixedLight { cell, radius, colour, signal: signal.clone(), off: off.clone() };
                self.lights.extend(cells.iter().map(light));
            }
            LegendItem::Exit { room, glyph } => self.exits.push(exit(room, ExitTarget::Glyph(*glyph))),
            LegendItem::Portal { room, cell: (col, row) } => {
                let target = ExitTarget::Cell(Cell::new(*col, *row));
                self.exits.push(exit(room.as_deref().unwrap_or(&self.name), target));
            }
            &LegendItem::Beacon { embers } => {
                let last = cells[cells.len() - 1];
                let earlier = self.beacon.replace(Beacon { cell: last, embers });
                if earlier.is_some() || cells.len() > 1 {
                    return Err(self.error_at(last, format!("there is a second beacon at {last}; keep one")));
                }
            }
            LegendItem::Pipe => {
                let [one, other] = cells[..] else {
                    let cause = format!("a pipe has two ends, but the room has {} of '{glyph}'", cells.len());
                    return Err(self.error_at(cells[cells.len().min(3) - 1], cause));
                };
                self.pipes.push([one, other]);
            }
            &LegendItem::Lift { travel, speed, pause } => {
                for deck in cells.chunk_by(|a, b| a.offset(1, 0) == *b) {
                    let (cell, width) = (deck[0], deck.len() as i32);
                    let far_stop = [0, width - 1].map(|col| cell.offset(col + travel.0, travel.1));
                    if !far_stop.iter().all(|&end| self.terrain.bounds().contains(end)) {
                        let cause = format!("the lift at {cell} travels out of the room");
                        return Err(self.error_at(cell, cause));
                    }
                    let (speed, pause) = (speed.unwrap_or(LIFT_SPEED), pause.unwrap_or(LIFT_PAUSE));
                    self.lifts.push(LiftDef { cell, width, travel, speed, pause });
                }
            }
        }
        self.items.push(PlacedLegendItem { glyph, item, cells });
        Ok(())
    }

    /// Makes the cells of gates and crumbling blocks solid, whatever was drawn there.
    pub(super) fn fill_blocks(&mut self) {
        let blocks = self.gates.iter().map(|gate| &gate.cell).chain(&self.crumbles);
        let open = blocks.filter(|&&cell| self.terrain.tile(cell) != Tile::Solid);
        self.terrain = self.terrain.with(open.map(|&cell| (cell, Tile::Solid)));
    }
}
