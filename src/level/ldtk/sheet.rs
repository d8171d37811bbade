//! One level's layers, laid over one another on the game's grid.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::glossary::{ANY_TILE, EntityTerm, Glossary, Term};
use super::json::{Entity, FieldValue, Layer};
use super::mapping::{MappingRole, MappingRule};
use crate::geometry::{Cell, CellRect};
use crate::level::legend::LegendItem;
use crate::level::{ParamValue, Tile};

/// Where two layers disagree, the tile that is later here stays.
const WEAKEST_FIRST: [Tile; 7] =
    [Tile::Air, Tile::Spikes, Tile::Platform, Tile::Ladder, Tile::SlopeUp, Tile::SlopeDown, Tile::Solid];

/// An entity, or all the cells of an IntGrid value, that is more than a tile.
#[derive(Clone)]
pub struct PlacedObject {
    pub name: Rc<str>,
    pub rule: Option<Rc<MappingRule>>,
    /// Where the project file defines it.
    pub byte: usize,
    /// An entity has the one cell that it stands in, unless it is of a sort that fills its box.
    pub cells: Vec<Cell>,
    pub fields: Vec<(String, ParamValue)>,
    pub(super) iid: Option<String>,
    pub(super) refers_to: Option<String>,
}

impl PlacedObject {
    fn new(term: &Term) -> Self {
        let (cells, fields, iid, refers_to) = Default::default();
        Self {
            name: Rc::clone(&term.name),
            rule: term.rule.clone(),
            byte: term.byte,
            cells,
            fields,
            iid,
            refers_to,
        }
    }

    pub fn role(&self) -> Option<&MappingRole> {
        self.rule.as_ref().map(|rule| &rule.role)
    }

    /// A text field, by its name in any letter case.
    pub fn text(&self, field: &str) -> Option<&str> {
        self.fields.iter().find_map(|(name, value)| match value {
            ParamValue::Text(text) if name.eq_ignore_ascii_case(field) && !text.is_empty() => Some(&**text),
            _ => None,
        })
    }
}

pub struct Sheet {
    pub bounds: CellRect,
    pub tiles: Vec<Tile>,
    pub things: Vec<PlacedObject>,
}

/// Draws the levels of one project.
pub struct Painter<'a> {
    pub glossary: Glossary<'a>,
    /// How many more cells may be painted.
    pub budget: usize,
    /// The values met that mean nothing, and where each is defined.
    pub unknown: BTreeMap<Rc<str>, usize>,
}

/// A box in pixels.
#[derive(Clone, Copy)]
struct Pixels {
    corner: [f64; 2],
    size: [f64; 2],
}

impl Painter<'_> {
    /// `None` if the budget runs out.
    pub fn paint(&mut self, size: Cell, layers: &[Layer]) -> Option<Sheet> {
        let bounds = CellRect { min: Cell::default(), max: size.offset(-1, -1) };
        let tiles = vec![Tile::Air; (size.col * size.row) as usize];
        let (mut sheet, mut slopes) = (Sheet { bounds, tiles, things: Vec::new() }, Vec::new());
        for layer in layers {
            self.paint_values(layer, &mut sheet, &mut slopes)?;
        }
        for layer in layers {
            for entity in &layer.entity_instances {
                self.paint_entity(entity, [layer.offset_x, layer.offset_y], &mut sheet, &mut slopes)?;
            }
        }
        for cell in slopes {
            let is_solid = |cols| sheet.tile(cell.offset(cols, 0)) == Some(Tile::Solid);
            if is_solid(-1) && !is_solid(1) {
                sheet.draw(cell, Tile::SlopeDown);
            }
        }
        Some(sheet)
    }

    fn paint_values(&mut self, layer: &Layer, sheet: &mut Sheet, slopes: &mut Vec<Cell>) -> Option<()> {
        let (terms, grid) = (self.glossary.values.get(&layer.identifier), self.glossary.grid);
        let side = layer.grid_size.filter(|&side| side >= 1.0).unwrap_or(grid);
        let columns = layer.columns.unwrap_or(sheet.bounds.max.col as u32 + 1).max(1);
        let corner = |index: u32| [f64::from(index % columns) * side, f64::from(index / columns) * side];
        let listed = layer
            .int_grid_csv
            .iter()
            .zip(0..)
            .filter(|&(&value, _)| value > 0)
            .map(|(&value, index)| (value, corner(index)));
        let old = layer.int_grid.iter().flatten().filter(|_| layer.int_grid_csv.is_empty());
        let old =
            old.map(|cell| (cell.v.saturating_add(1), corner(cell.coord_id))).filter(|&(value, _)| value > 0);
        let is_mapped = terms.is_some_and(|terms| terms.contains_key(&ANY_TILE));
        let tiles = layer.grid_tiles.iter().filter(|_| is_mapped).map(|tile| (ANY_TILE, tile.px));
        let mut things: BTreeMap<i32, PlacedObject> = BTreeMap::new();
        let mut unknown = BTreeMap::new();
        for (value, [x, y]) in listed.chain(old).chain(tiles) {
            let term = terms.and_then(|terms| terms.get(&value));
            let Some((term, rule)) = term.and_then(|term| Some((term, term.rule.as_ref()?))) else {
                unknown.extend((unknown.len() < super::MAX_WARNINGS).then_some((value, term)));
                continue;
            };
            let pixels = Pixels { corner: [x + layer.offset_x, y + layer.offset_y], size: [side; 2] };
            let area = pixels.cells(grid).clipped_to(sheet.bounds);
            self.budget = self.budget.checked_sub(area.count())?;
            if !sheet.fill(area, &rule.role, slopes) {
                things.entry(value).or_insert_with(|| PlacedObject::new(term)).cells.extend(area.cells());
            }
        }
        for (value, term) in unknown {
            let undefined = || (format!("{}.{value}", layer.identifier).into(), 0);
            self.unknown.extend([term.map_or_else(undefined, |term| (Rc::clone(&term.name), term.byte))]);
        }
        sheet.things.extend(things.into_values().filter(|thing| !thing.cells.is_empty()));
        Some(())
    }

    fn paint_entity(
        &mut self,
        entity: &Entity,
        offset: [f64; 2],
        sheet: &mut Sheet,
        slopes: &mut Vec<Cell>,
    ) -> Option<()> {
        let glossary = &mut self.glossary;
        if !glossary.entities.contains_key(&entity.identifier) {
            let term = glossary.entity_term(&entity.identifier, &[]);
            glossary
                .entities
                .insert(entity.identifier.clone(), EntityTerm { term, size: None, pivot: [0.0; 2] });
        }
        let (known, grid) = (&glossary.entities[&entity.identifier], glossary.grid);
        let size = entity.width.zip(entity.height).map(Into::into).or(known.size).unwrap_or([grid; 2]);
        let pivot = entity.pivot.unwrap_or(known.pivot);
        let pixels = Pixels {
            corner: [0, 1].map(|axis| entity.px[axis] + offset[axis] - pivot[axis] * size[axis]),
            size,
        };
        let (area, mut thing) = (pixels.cells(grid).clipped_to(sheet.bounds), PlacedObject::new(&known.term));
        let fills_its_box = match thing.role() {
            Some(MappingRole::Legend(meaning)) => {
                matches!(
                    meaning,
                    LegendItem::Gate(_)
                        | LegendItem::Crumble
                        | LegendItem::Lift { .. }
                        | LegendItem::Exit { .. }
                )
            }
            role => matches!(role, Some(MappingRole::Tile(_) | MappingRole::Slope | MappingRole::Portal)),
        };
        self.budget = self.budget.checked_sub(if fills_its_box { area.count() } else { 0 })?;
        if thing.role().is_some_and(|role| sheet.fill(area, role, slopes)) {
            return Some(());
        }
        thing.cells.extend(fills_its_box.then_some(area).into_iter().flat_map(CellRect::cells));
        if thing.cells.is_empty() {
            thing.cells.push(sheet.footing(pixels, grid));
        }
        thing.iid.clone_from(&entity.iid);
        for field in &entity.field_instances {
            match &field.value {
                FieldValue::Plain(value) => thing.fields.push((field.identifier.clone(), value.clone())),
                FieldValue::Reference(iid) => _ = thing.refers_to.get_or_insert_with(|| iid.clone()),
                FieldValue::Other => {}
            }
        }
        sheet.things.push(thing);
        Some(())
    }
}

impl Sheet {
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        self.bounds.index(cell).map(|index| self.tiles[index])
    }

    pub fn draw(&mut self, cell: Cell, tile: Tile) {
        let strength = |tile| WEAKEST_FIRST.iter().position(|&other| other == tile);
        if let Some(old) = self.bounds.index(cell).map(|index| &mut self.tiles[index])
            && (*old == Tile::Air || strength(tile) > strength(*old))
        {
            *old = tile;
        }
    }

    /// Draws a role that is only tiles, and says whether it was one.
    fn fill(&mut self, area: CellRect, role: &MappingRole, slopes: &mut Vec<Cell>) -> bool {
        let tile = match *role {
            MappingRole::Tile(tile) => tile,
            MappingRole::Slope => {
                slopes.extend(area.cells());
                Tile::SlopeUp
            }
            MappingRole::Ignore => return true,
            _ => return false,
        };
        area.cells().for_each(|cell| self.draw(cell, tile));
        true
    }

    /// The cell at the bottom of the box's middle. A box that is sunk into the floor stands on it instead.
    fn footing(&self, Pixels { corner: [left, top], size: [width, height] }: Pixels, grid: f64) -> Cell {
        let col = (((left + width / 2.0) / grid).floor() as i32).clamp(0, self.bounds.max.col);
        let [highest, lowest] = [(top / grid).floor(), ((top + height) / grid).ceil() - 1.0]
            .map(|row| (row as i32).clamp(0, self.bounds.max.row));
        let mut upward = (highest..=lowest).rev().map(|row| Cell::new(col, row));
        upward.find(|&cell| self.tile(cell) != Some(Tile::Solid)).unwrap_or(Cell::new(col, lowest))
    }
}

impl Pixels {
    /// The cells whose middles the box covers. Along an axis where it covers none, the one that its own is in.
    fn cells(self, grid: f64) -> CellRect {
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
            let (from, to) = (self.corner[axis] / grid, (self.corner[axis] + self.size[axis]) / grid);
            let (first, last) = ((from - 0.5).ceil() as i32, (to - 1.5).ceil() as i32);
            let middle = ((from + to) / 2.0).floor() as i32;
            if first <= last { (first, last) } else { (middle, middle) }
        });
        CellRect { min: Cell::new(left, top), max: Cell::new(right, bottom) }
    }
}
