//! A map's own tile art. `images` finds its files, `level` settles how each tile is lit and which terrain it
//! shows, and `batches` keeps the meshes of what is near the camera.

mod batches;
mod images;
mod level;
mod shown_terrain;

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::rc::Rc;

pub use images::check_map_art;
pub use level::MAX_GAPS;

use glam::UVec2;

use super::camera::CameraView;
use super::gpu::{DrawPass, PipelineId};
use crate::content::Content;
use crate::geometry::{Aabb, Cell, CellRect};
use crate::level::Room;
use batches::LayerBatches;
use images::ArtImages;
use level::PreparedLevel;

type LazyLevel = Rc<LazyCell<Option<PreparedLevel>, Box<dyn FnOnce() -> Option<PreparedLevel>>>>;

/// The art of the player's room and of its neighbours.
#[derive(Default)]
pub struct MapArt {
    images: ArtImages,
    /// The latest, if any of its rooms has art.
    content: Option<Content>,
    /// The name and the hash of the room that `levels` are for. `None` when the content has changed since.
    room: Option<(Rc<str>, u64)>,
    levels: PlacedLevels,
    /// By the positions of the level and of its layer.
    batches: BTreeMap<(usize, usize), LayerBatches>,
    shows_backdrop: bool,
}

/// Each is prepared when it is first looked at.
#[derive(Clone, Default)]
pub struct PlacedLevels(Rc<[PlacedLevel]>);

#[derive(Clone)]
struct PlacedLevel {
    /// Its room's name and hash.
    key: (Rc<str>, u64),
    /// As the player's room counts cells.
    area: CellRect,
    art: LazyLevel,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ArtSide {
    BehindBodies,
    BeforeBodies,
}

impl PartialEq for PlacedLevels {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0) || (self.0.is_empty() && other.0.is_empty())
    }
}

impl PlacedLevels {
    fn at(&self, cell: Cell) -> Option<(&PreparedLevel, usize)> {
        let (level, index) = self.0.iter().find_map(|level| Some((level, level.area.index(cell)?)))?;
        Some((level.get()?, index))
    }

    /// Whether the art stands in for the terrain of a cell.
    pub fn shows_terrain(&self, cell: Cell) -> bool {
        self.at(cell).is_some_and(|(level, index)| level.shown_terrain[index])
    }

    pub fn has_art_at(&self, cell: Cell) -> bool {
        self.at(cell).is_some()
    }
}

impl PlacedLevel {
    fn get(&self) -> Option<&PreparedLevel> {
        LazyCell::force(&self.art).as_ref()
    }
}

impl MapArt {
    pub fn adopt(&mut self, content: &Content) {
        let has_art = content.rooms().any(|(_, room)| room.art.is_some());
        if has_art || self.content.is_some() {
            self.images.adopt(content);
            (self.content, self.room) = (has_art.then(|| content.clone()), None);
        }
    }

    pub fn set_room(&mut self, room: &Room) {
        let key_of = |room: &Room| (Rc::clone(&room.name), room.content_hash);
        let before = self.room.replace(key_of(room));
        if before == self.room {
            return;
        }
        let latest = |name: &str| {
            self.content.as_ref().and_then(|content| Some(content.room(content.find_room(name)?)))
        };
        // A change of scripts can make a creature of what was scenery. After a rewind the room may be an old one.
        let own =
            latest(&room.name).filter(|latest| latest.content_hash == room.content_hash).unwrap_or(room);
        let neighbours = room.neighbours.iter().filter_map(|it| Some((latest(&it.room)?, it.area)));
        let place = |(room, area): (&Room, CellRect)| {
            let same = self.levels.0.iter().find(|level| before.is_some() && level.key == key_of(room));
            let art = same.map_or_else(|| lazy_level(room, &self.images), |same| Rc::clone(&same.art));
            PlacedLevel { key: key_of(room), area, art }
        };
        let rooms = [(own, room.terrain.bounds())].into_iter().chain(neighbours);
        self.levels = PlacedLevels(rooms.filter(|_| self.content.is_some()).map(place).collect());
        self.batches.clear();
    }

    pub fn levels(&self) -> &PlacedLevels {
        &self.levels
    }

    /// Builds what has come into view or has changed its frame, and drops the levels that have left it.
    pub fn update(&mut self, view: CameraView, seconds: f32) {
        let mut before = std::mem::take(&mut self.batches);
        let screen = Aabb { min: view.centre - view.half, max: view.centre + view.half };
        self.shows_backdrop = false;
        for (index, placed) in self.levels.0.iter().enumerate() {
            if !placed.area.bounds().overlaps(screen) {
                continue;
            }
            self.shows_backdrop |= placed.get().is_none_or(|level| !level.has_background);
            let Some(level) = placed.get() else { continue };
            for (number, layer) in level.layers.iter().enumerate() {
                let mut batches = before.remove(&(index, number)).unwrap_or_default();
                batches.update(level, layer, placed.area.bounds(), view, seconds);
                self.batches.insert((index, number), batches);
            }
        }
    }

    pub fn is_in_view(&self) -> bool {
        !self.batches.is_empty()
    }

    /// Whether every level in view has a background colour.
    pub fn hides_backdrop(&self) -> bool {
        self.is_in_view() && !self.shows_backdrop
    }

    /// The pass's stencil must hold what the player sees.
    pub fn draw_colour(&self, pass: &mut DrawPass, view: CameraView, size: UVec2, side: ArtSide) {
        for (pipeline_id, out_of_sight) in
            [(PipelineId::TexturedInSight, 0.0), (PipelineId::TexturedOutOfSight, 1.0)]
        {
            pass.uniforms.out_of_sight = out_of_sight;
            self.draw(pass, pipeline_id, view, size, side);
        }
        pass.uniforms.out_of_sight = 0.0;
    }

    /// `size` is the target's. If there is art in view, it leaves all of the target open to drawing.
    pub fn draw(&self, pass: &mut DrawPass, id: PipelineId, view: CameraView, size: UVec2, side: ArtSide) {
        if !self.is_in_view() {
            return;
        }
        let uniforms = pass.uniforms;
        for (&(index, _), batches) in self.batches.iter().filter(|(_, batches)| batches.side() == side) {
            pass.scissor(view.to_clip_space(self.levels.0[index].area.bounds()), size);
            batches.draw(pass, id);
            pass.uniforms = uniforms;
        }
        pass.scissor(DrawPass::SCREEN, size);
    }
}

fn lazy_level(room: &Room, images: &ArtImages) -> LazyLevel {
    let (room, images) = (room.clone(), images.clone());
    Rc::new(LazyCell::new(Box::new(move || PreparedLevel::new(&room, &images))))
}
