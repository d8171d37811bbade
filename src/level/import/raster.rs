//! One level's layers, laid over one another on the game's grid.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::classify::{ANY_TILE, MapClassifier};
use super::map::{MapEditor, MapLayer, MapObject, MapOutline};
use super::mapping::ImportMappingRole;
use super::objects::ClassifiedMapObject;
use super::rules::ClassifiedMapName;
use super::{MAX_WARNINGS, shapes};
use crate::geometry::{Cell, CellRect};
use crate::level::{LegendItem, Patch, Tile};

/// Where two layers disagree, the tile that is later here stays.
const WEAKEST_FIRST: [Tile; 7] =
    [Tile::Air, Tile::Spikes, Tile::Platform, Tile::Ladder, Tile::SlopeUp, Tile::SlopeDown, Tile::Solid];
/// A layer is only the picture of the ground if collision shapes cover this share of its top.
const COVERED_SHARE: f64 = 0.7;
/// Where a body that is placed in a wall goes instead, best first.
const WAYS_OUT: [(i32, i32); 6] = [(0, -1), (0, 1), (1, 0), (-1, 0), (0, -2), (0, -3)];

pub struct LevelRaster {
    bounds: CellRect,
    pub tiles: Vec<Tile>,
    pub objects: Vec<ClassifiedMapObject>,
    /// The slopes that rise toward whichever side has a wall.
    slopes: Vec<Cell>,
}

pub struct LevelRasterizer<'a> {
    pub classifier: MapClassifier<'a>,
    /// Pixels to a tile.
    pub grid: f64,
    /// How many more cells may be drawn, in all levels together.
    pub budget: usize,
    /// What was guessed or not understood, and the byte that each is about.
    pub warnings: BTreeMap<Rc<str>, usize>,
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
        let mut objects = Vec::new();
        for layer in layers {
            for object in &layer.objects {
                let class = self.classifier.object(object, &layer.name).clone();
                let pixels = self.box_of(object, layer.offset);
                objects.extend(
                    self.draw_object(object, class, pixels, layer.offset, &mut level)?.map(|it| (it, pixels)),
                );
            }
        }
        let (pictures, others): (Vec<_>, Vec<_>) =
            layers.iter().partition(|layer| self.classifier.drawn_ground.contains_key(&*layer.name));
        for layer in others {
            self.draw_cells(layer, false, &mut level)?;
        }
        let covered: Vec<bool> = pictures.iter().map(|layer| self.is_covered(layer, &level)).collect();
        for (layer, is_covered) in pictures.into_iter().zip(covered) {
            self.draw_cells(layer, is_covered, &mut level)?;
        }
        for (mut object, pixels) in objects {
            if object.cells.is_empty() {
                let is_body = |role: &ImportMappingRole| {
                    role.is_creature() || matches!(role, ImportMappingRole::Player)
                };
                let is_loose =
                    self.classifier.map.editor == MapEditor::Tiled && object.role().is_some_and(is_body);
                let cell = level.standing_cell(pixels, self.grid);
                object.cells.push(if is_loose { level.open_cell_by(cell) } else { cell });
            }
            level.objects.push(object);
        }
        for cell in std::mem::take(&mut level.slopes) {
            if level.is_solid(cell.offset(-1, 0)) && !level.is_solid(cell.offset(1, 0)) {
                level.draw(cell, Tile::SlopeDown);
            }
        }
        Some(level)
    }

    /// Whether what is drawn so far lies under most of the layer's top.
    fn is_covered(&self, layer: &MapLayer, level: &LevelRaster) -> bool {
        let tops = layer.cells.iter().zip(layer.tops()).filter(|&(_, is_top)| is_top);
        let cells =
            tops.map(|(&(index, _), _)| cell_box(layer, index, self.grid, level.bounds).cells(self.grid).min);
        let is_ground = |cell| level.tile(cell).is_some_and(|tile| tile.has_wall() || tile == Tile::Platform);
        let covered: Vec<bool> = cells.map(is_ground).collect();
        !covered.is_empty()
            && covered.iter().filter(|&&it| it).count() as f64 >= COVERED_SHARE * covered.len() as f64
    }

    /// `is_covered` leaves its walls and platforms out.
    fn draw_cells(&mut self, layer: &MapLayer, is_covered: bool, level: &mut LevelRaster) -> Option<()> {
        let (map, bounds) = (self.classifier.map, level.bounds);
        let values = self.classifier.values.get(&*layer.name);
        let picture = self.classifier.drawn_ground.get(&*layer.name).filter(|_| is_covered);
        let classified = |value| {
            let class = values?.get(&value)?;
            Some(picture.filter(|_| class.is(Tile::Solid) || class.is(Tile::Platform)).unwrap_or(class))
        };
        let cells =
            layer.cells.iter().map(|&(index, value)| (value, cell_box(layer, index, self.grid, bounds)));
        let tiles = if classified(ANY_TILE).is_some() { &layer.tiles[..] } else { &[] };
        let tiles = tiles.iter().map(|&corner| (ANY_TILE, tile_box(layer, corner, self.grid)));
        let (mut objects, mut met) = (BTreeMap::new(), BTreeMap::new());
        for (value, pixels) in cells.chain(tiles) {
            let class = classified(value);
            let area = pixels.cells(self.grid).clipped_to(bounds);
            match (class, class.and_then(|class| class.rule.as_ref())) {
                (_, Some(rule)) if rule.role.is_terrain() => {
                    self.budget = self.budget.checked_sub(area.count())?;
                    level.fill(area, &rule.role);
                }
                // A layer or a tile of Tiled's that means nothing here may still be named like a personality.
                (Some(class), rule) if rule.is_some() || map.editor == MapEditor::Tiled => {
                    self.budget = self.budget.checked_sub(area.count())?;
                    if area.count() > 0 {
                        let key = (&class.name, &class.aliases, rule.map(Rc::as_ptr));
                        let object =
                            objects.entry(key).or_insert_with(|| ClassifiedMapObject::new(class.clone()));
                        object.cells.extend(area.cells());
                    }
                    continue;
                }
                _ => {}
            }
            if class.is_some() || met.len() < MAX_WARNINGS {
                met.insert(value, class);
            }
        }
        for (value, class) in met {
            let (name, noun) = (format!("{}.{value}", layer.name).into(), map.editor.value_noun());
            let class = class.cloned().unwrap_or(ClassifiedMapName { name, noun, ..Default::default() });
            let warning = if class.rule.is_some() {
                class.guess
            } else {
                Some(class.not_understood(&[], &map.source).into())
            };
            if self.warnings.len() < MAX_WARNINGS {
                self.warnings.extend(warning.map(|warning| (warning, class.byte)));
            }
        }
        let mut objects: Vec<_> = objects.into_values().collect();
        objects.sort_by_key(|object| (object.cells[0].row, object.cells[0].col));
        for object in &mut objects {
            object.layer = Some(layer.name.as_str().into());
        }
        level.objects.extend(objects);
        Some(())
    }

    fn box_of(&self, object: &MapObject, offset: [f64; 2]) -> PixelRect {
        let of_type = self.classifier.object_types.get(&*object.type_name);
        let size = object.size.or_else(|| of_type?.size).unwrap_or([self.grid; 2]);
        let pivot = object.pivot.or_else(|| Some(of_type?.pivot)).unwrap_or_default();
        PixelRect {
            corner: [0, 1].map(|axis| object.position[axis] + offset[axis] - pivot[axis] * size[axis]),
            size,
        }
    }

    /// Draws it if it is terrain. Gives what is left to place, with no cells if it stands in one.
    fn draw_object(
        &mut self,
        object: &MapObject,
        class: ClassifiedMapName,
        pixels: PixelRect,
        offset: [f64; 2],
        level: &mut LevelRaster,
    ) -> Option<Option<ClassifiedMapObject>> {
        let mut placed = ClassifiedMapObject::of(object, class);
        let Some(rule) = placed.class.rule.clone().filter(|rule| fills_its_box(&rule.role)) else {
            return Some(Some(placed));
        };
        if matches!(rule.role, ImportMappingRole::Ignore) {
            return Some(None);
        }
        let is_tiled = self.classifier.map.editor == MapEditor::Tiled;
        // A saw that filled its track could never be passed.
        let is_saw = is_tiled && rule.is_default && rule.is(Tile::Spikes) && object.has_speed();
        let (pixels, outline) =
            if is_saw { (pixels.middle(), &MapOutline::Box) } else { (pixels, &object.outline) };
        let area = pixels.cells(self.grid).clipped_to(level.bounds);
        let is_frame =
            matches!(object.outline, MapOutline::Box) && 10 * area.count() > 9 * level.bounds.count();
        if is_frame && rule.is_default && rule.is(Tile::Solid) && is_tiled {
            let cause = placed.class.warning(
                "is left out where it would fill the map",
                "Solid",
                &self.classifier.map.source,
            );
            self.warnings.insert(cause.into(), placed.class.byte);
            return Some(None);
        }
        self.budget = self.budget.checked_sub(area.count())?;
        let outlined = self.outline_cells(outline, offset, area, level.bounds)?;
        let cells =
            || outlined.iter().map(|&(cell, _)| cell).chain(area.cells().filter(|_| outlined.is_empty()));
        if !rule.role.is_terrain() {
            placed.cells.extend(cells());
            return Some(Some(placed));
        }
        if outlined.is_empty() {
            level.fill(area, &rule.role);
        }
        for &(cell, tile) in &outlined {
            match rule.role {
                ImportMappingRole::Tile(Tile::Solid) | ImportMappingRole::Slope => level.draw(cell, tile),
                _ => level.fill(CellRect::spanning(cell, cell), &rule.role),
            }
        }
        let is_unsure = rule.is(Tile::Spikes) || (placed.class.guess.is_some() && !rule.is(Tile::Solid));
        placed.yields_to_creature = rule.is_default && is_unsure && area.count() > 0;
        if placed.yields_to_creature {
            placed.cells.extend(cells());
            return Some(Some(placed));
        } else if self.warnings.len() < MAX_WARNINGS
            && let Some(guess) = placed.class.guess
        {
            self.warnings.entry(guess).or_insert(placed.class.byte);
        }
        Some(None)
    }

    /// Empty for a box, and for a shape that is too thin to cover a cell's middle.
    fn outline_cells(
        &mut self,
        outline: &MapOutline,
        offset: [f64; 2],
        area: CellRect,
        bounds: CellRect,
    ) -> Option<Vec<(Cell, Tile)>> {
        let (MapOutline::Polygon(points) | MapOutline::Line(points)) = outline else {
            return Some(Vec::new());
        };
        if area.count() == 0 {
            return Some(Vec::new());
        }
        let span = (area.max.col - area.min.col + area.max.row - area.min.row + 2) as usize;
        self.budget = self.budget.checked_sub(points.len() * span / 4)?;
        let points: Vec<_> =
            points.iter().map(|it| [0, 1].map(|axis| (it[axis] + offset[axis]) / self.grid)).collect();
        let (first, last) = (points.first()?, points.last()?);
        let is_closed = points.len() > 3 && libm::hypot(first[0] - last[0], first[1] - last[1]) < 0.25;
        let is_line = matches!(outline, MapOutline::Line(_)) && !is_closed;
        Some(if is_line {
            shapes::line_cells(&points, bounds)
        } else {
            shapes::polygon_cells(&points, bounds)
        })
    }
}

fn cell_box(layer: &MapLayer, index: u32, grid: f64, bounds: CellRect) -> PixelRect {
    let columns = layer.columns.unwrap_or(bounds.max.col as u32 + 1).max(1);
    let side = tile_box(layer, [0.0; 2], grid).size[0];
    tile_box(layer, [f64::from(index % columns) * side, f64::from(index / columns) * side], grid)
}

fn tile_box(layer: &MapLayer, [x, y]: [f64; 2], grid: f64) -> PixelRect {
    let side = layer.grid.filter(|&side| side >= 1.0).unwrap_or(grid);
    PixelRect { corner: [x + layer.offset[0], y + layer.offset[1]], size: [side; 2] }
}

fn fills_its_box(role: &ImportMappingRole) -> bool {
    match role {
        ImportMappingRole::Legend(LegendItem::Lift { .. } | LegendItem::Exit { .. })
        | ImportMappingRole::Portal => true,
        ImportMappingRole::Legend(item) => item.tile() == Tile::Solid || Patch::of(item).is_some(),
        _ => role.is_terrain(),
    }
}

impl LevelRaster {
    fn tile(&self, cell: Cell) -> Option<Tile> {
        self.bounds.index(cell).map(|index| self.tiles[index])
    }

    pub fn is_solid(&self, cell: Cell) -> bool {
        self.tile(cell) == Some(Tile::Solid)
    }

    /// The cell, or one near it if it is a wall.
    fn open_cell_by(&self, cell: Cell) -> Cell {
        let mut near = [(0, 0)].into_iter().chain(WAYS_OUT).map(|(cols, rows)| cell.offset(cols, rows));
        near.find(|&cell| self.tile(cell).is_some_and(|tile| tile != Tile::Solid)).unwrap_or(cell)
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
    fn middle(self) -> Self {
        Self { corner: [0, 1].map(|axis| self.corner[axis] + self.size[axis] / 2.0), size: [0.0; 2] }
    }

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
