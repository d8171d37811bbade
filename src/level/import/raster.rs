//! One level's layers, laid over one another on the game's grid.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::MAX_WARNINGS;
use super::classify::{ANY_TILE, MapClassifier};
use super::map::{MapLayer, MapObject, MapObjectType};
use super::mapping::ImportMappingRole;
use super::objects::ClassifiedMapObject;
use crate::geometry::{Cell, CellRect};
use crate::level::{LegendItem, Patch, Tile};

/// Where two layers disagree, the tile that is later here stays.
const WEAKEST_FIRST: [Tile; 7] =
    [Tile::Air, Tile::Spikes, Tile::Platform, Tile::Ladder, Tile::SlopeUp, Tile::SlopeDown, Tile::Solid];

pub struct LevelRaster {
    bounds: CellRect,
    pub tiles: Vec<Tile>,
    pub objects: Vec<ClassifiedMapObject>,
    /// The slopes that rise toward whichever side has a wall.
    slopes: Vec<Cell>,
}

pub struct LevelRasterizer<'a> {
    pub classifier: MapClassifier<'a>,
    pub object_types: BTreeMap<&'a str, &'a MapObjectType>,
    /// Pixels to a tile.
    pub grid: f64,
    /// How many more cells may be drawn, in all levels together.
    pub budget: usize,
    /// The values met that mean nothing, and the byte at which each is defined.
    pub unknown_values: BTreeMap<Rc<str>, usize>,
}

#[derive(Clone, Copy)]
struct PixelRect {
    corner: [f64; 2],
    size: [f64; 2],
}

impl LevelRasterizer<'_> {
    /// `None` if the budget runs out.
    pub fn rasterize(&mut self, size: Cell, layers: &[MapLayer]) -> Option<LevelRaster> {
        let bounds = CellRect { min: Cell::default(), max: size.offset(-1, -1) };
        let tiles = vec![Tile::Air; bounds.count()];
        let mut level = LevelRaster { bounds, tiles, objects: Vec::new(), slopes: Vec::new() };
        for layer in layers {
            self.draw_cells(layer, &mut level)?;
        }
        for layer in layers {
            for object in &layer.objects {
                self.draw_object(object, layer.offset, &mut level)?;
            }
        }
        for cell in std::mem::take(&mut level.slopes) {
            if level.is_solid(cell.offset(-1, 0)) && !level.is_solid(cell.offset(1, 0)) {
                level.draw(cell, Tile::SlopeDown);
            }
        }
        Some(level)
    }

    fn draw_cells(&mut self, layer: &MapLayer, level: &mut LevelRaster) -> Option<()> {
        let values = self.classifier.values.get(&*layer.name);
        let classified = |value| values.and_then(|values| values.get(&value));
        let side = layer.grid.filter(|&side| side >= 1.0).unwrap_or(self.grid);
        let columns = layer.columns.unwrap_or(level.bounds.max.col as u32 + 1).max(1);
        let corner = |index: u32| [f64::from(index % columns) * side, f64::from(index / columns) * side];
        let cells = layer.cells.iter().map(|&(index, value)| (value, corner(index)));
        let tiles = if classified(ANY_TILE).is_some() { &layer.tiles[..] } else { &[] };
        let (mut objects, mut unknown, [left, top]) = (BTreeMap::new(), BTreeMap::new(), layer.offset);
        for (value, [x, y]) in cells.chain(tiles.iter().map(|&corner| (ANY_TILE, corner))) {
            let class = classified(value);
            if let Some(class) = class
                && let Some(rule) = &class.rule
            {
                let pixels = PixelRect { corner: [x + left, y + top], size: [side; 2] };
                let area = pixels.cells(self.grid).clipped_to(level.bounds);
                self.budget = self.budget.checked_sub(area.count())?;
                if is_terrain(&rule.role) {
                    level.fill(area, &rule.role);
                } else if area.count() > 0 {
                    let object = objects.entry(value).or_insert_with(|| ClassifiedMapObject::new(class));
                    object.cells.extend(area.cells());
                }
            } else if unknown.len() < MAX_WARNINGS {
                unknown.insert(value, class);
            }
        }
        for (value, class) in unknown {
            let name = class.map_or_else(|| format!("{}.{value}", layer.name).into(), |it| it.name.clone());
            self.unknown_values.insert(name, class.map_or(0, |class| class.byte));
        }
        level.objects.extend(objects.into_values());
        Some(())
    }

    fn draw_object(&mut self, object: &MapObject, offset: [f64; 2], level: &mut LevelRaster) -> Option<()> {
        let of_type = self.object_types.get(&*object.type_name);
        let size = object.size.or_else(|| of_type?.size).unwrap_or([self.grid; 2]);
        let pivot = object.pivot.or_else(|| Some(of_type?.pivot)).unwrap_or_default();
        let corner = [0, 1].map(|axis| object.position[axis] + offset[axis] - pivot[axis] * size[axis]);
        let pixels = PixelRect { corner, size };
        let area = pixels.cells(self.grid).clipped_to(level.bounds);
        let mut placed = ClassifiedMapObject::new(self.classifier.object_type(&object.type_name));
        match placed.role() {
            Some(ImportMappingRole::Ignore) => return Some(()),
            Some(role) if fills_its_box(role) => {
                self.budget = self.budget.checked_sub(area.count())?;
                if is_terrain(role) {
                    level.fill(area, role);
                    return Some(());
                }
                placed.cells.extend(area.cells());
            }
            _ => {}
        }
        if placed.cells.is_empty() {
            placed.cells.push(level.standing_cell(pixels, self.grid));
        }
        let (id, refers_to) = (object.id.clone(), object.refers_to.clone());
        level.objects.push(ClassifiedMapObject {
            fields: object.properties.clone(),
            is_entity: true,
            id,
            refers_to,
            ..placed
        });
        Some(())
    }
}

fn is_terrain(role: &ImportMappingRole) -> bool {
    matches!(role, ImportMappingRole::Tile(_) | ImportMappingRole::Slope | ImportMappingRole::Ignore)
}

fn fills_its_box(role: &ImportMappingRole) -> bool {
    match role {
        ImportMappingRole::Legend(LegendItem::Lift { .. } | LegendItem::Exit { .. })
        | ImportMappingRole::Portal => true,
        ImportMappingRole::Legend(item) => item.tile() == Tile::Solid || Patch::of(item).is_some(),
        _ => is_terrain(role),
    }
}

impl LevelRaster {
    fn is_solid(&self, cell: Cell) -> bool {
        self.bounds.index(cell).is_some_and(|index| self.tiles[index] == Tile::Solid)
    }

    fn draw(&mut self, cell: Cell, tile: Tile) {
        let strength = |tile| WEAKEST_FIRST.iter().position(|&other| other == tile);
        if let Some(old) = self.bounds.index(cell).map(|index| &mut self.tiles[index])
            && (*old == Tile::Air || strength(tile) > strength(*old))
        {
            *old = tile;
        }
    }

    fn fill(&mut self, area: CellRect, role: &ImportMappingRole) {
        for cell in area.cells() {
            if let &ImportMappingRole::Tile(tile) = role {
                self.draw(cell, tile);
            } else if let ImportMappingRole::Slope = role {
                self.draw(cell, Tile::SlopeUp);
                self.slopes.push(cell);
            }
        }
    }

    /// The cell at the bottom of the box's middle. A box that is sunk into the floor stands on it instead.
    fn standing_cell(&self, pixels: PixelRect, grid: f64) -> Cell {
        let PixelRect { corner: [left, top], size: [width, height] } = pixels;
        let col = (((left + width / 2.0) / grid).floor() as i32).clamp(0, self.bounds.max.col);
        let [highest, lowest] = [(top / grid).floor(), ((top + height) / grid).ceil() - 1.0]
            .map(|row| (row as i32).clamp(0, self.bounds.max.row));
        let mut upward = (highest..=lowest).rev().map(|row| Cell::new(col, row));
        upward.find(|&cell| !self.is_solid(cell)).unwrap_or(Cell::new(col, lowest))
    }
}

impl PixelRect {
    /// The cells whose middles the box covers. Along an axis where it covers none, the one that its own is
    /// in.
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
