//! Random rooms and edits, against a model in which every cell knows whether it was gathered.

use std::rc::Rc;

use fastrand::Rng;
use gloam::internals::app::SavedGame;
use gloam::internals::content::Content;
use gloam::internals::geometry::Cell;
use gloam::internals::world::{SavedProgress, World, WorldCommand};

use crate::support::{Draft, seeds};

/// As in a room file, but that a gathered ember is `g` and the last shelter is `R`.
#[derive(Clone)]
struct Model(Vec<Vec<char>>);

fn is_tile(glyph: char) -> bool {
    ".#=".contains(glyph)
}

impl Model {
    fn random(rng: &mut Rng, width: usize, height: usize) -> Self {
        let mut model = Self(vec![vec!['.'; width]; height]);
        for _ in 0..rng.usize(..=width * height / 12) {
            let (col, row, tile) =
                (rng.usize(..width), rng.usize(..height), if rng.bool() { '#' } else { '=' });
            model.0[row][col..width.min(col + rng.usize(1..8))].fill(tile);
        }
        let embers = rng.usize(1..6);
        for glyph in format!("@RS{}", "g*".repeat(embers)).chars() {
            model.put(rng, glyph);
        }
        model
    }

    fn cells(&self, wanted: impl Fn(char) -> bool) -> Vec<Cell> {
        let rows = self.0.iter().zip(0..);
        let all = rows
            .flat_map(|(line, row)| line.iter().zip(0..).map(move |(&it, col)| (it, Cell::new(col, row))));
        let mut cells: Vec<_> = all.filter(|&(glyph, _)| wanted(glyph)).map(|(_, cell)| cell).collect();
        cells.sort();
        cells
    }

    fn replace_one(&mut self, rng: &mut Rng, wanted: impl Fn(char) -> bool, glyph: char) {
        if let Some(cell) = rng.choice(self.cells(wanted)) {
            self.0[cell.row as usize][cell.col as usize] = glyph;
        }
    }

    fn put(&mut self, rng: &mut Rng, glyph: char) {
        self.replace_one(rng, is_tile, glyph);
    }

    /// Adds or removes rows or columns that hold only tiles.
    fn shift(&mut self, rng: &mut Rng) {
        let is_columns = rng.bool();
        if is_columns {
            self.transpose();
        }
        let at = rng.usize(..self.0.len());
        if rng.u8(..3) == 0 && self.0[at].iter().all(|&glyph| is_tile(glyph)) {
            self.0.remove(at);
        } else {
            let is_blank = rng.bool();
            let line: Vec<_> =
                self.0[at].iter().map(|&it| if is_blank || !is_tile(it) { '.' } else { it }).collect();
            let at = at + rng.usize(..2);
            self.0.splice(at..at, vec![line; rng.usize(1..4)]);
        }
        if is_columns {
            self.transpose();
        }
    }

    fn transpose(&mut self) {
        self.0 = (0..self.0[0].len()).map(|col| self.0.iter().map(|row| row[col]).collect()).collect();
    }

    fn text(&self) -> String {
        self.0.iter().map(|row| String::from_iter(row) + "\n").collect()
    }

    fn content(&self) -> Rc<Content> {
        Draft::new(&self.text().replace('g', "*").replace('R', "S"), "'S': Shelter", "").content()
    }

    fn progress(&self) -> (Vec<Cell>, Option<Cell>) {
        (self.cells(|glyph| glyph == 'g'), self.cells(|glyph| glyph == 'R').pop())
    }

    fn start(&self) -> World {
        let ((embers, shelter), place) = (self.progress(), |cell| ("start".into(), cell));
        let (embers, shelter) = (embers.into_iter().map(place).collect(), shelter.map(place));
        let mut world = World::new(self.content(), 0);
        world.apply(WorldCommand::Resume(SavedProgress { embers, shelter, ..world.saved_progress() }));
        world
    }

    /// Live, or by way of the save's text.
    fn replace(&self, world: &mut World, rng: &mut Rng) {
        if rng.bool() {
            return world.apply(WorldCommand::Reload(self.content()));
        }
        let text = ron::to_string(&SavedGame::from(world.saved_progress())).unwrap();
        *world = World::new(self.content(), 0);
        world.apply(WorldCommand::Resume(ron::from_str::<SavedGame>(&text).unwrap().into()));
    }
}

fn progress(world: &World) -> (Vec<Cell>, Option<Cell>) {
    let saved = world.saved_progress();
    (saved.embers.into_iter().map(|(_, cell)| cell).collect(), saved.shelter.map(|(_, cell)| cell))
}

fn follows_shifts(seed: u64, rng: &mut Rng, mut model: Model) {
    let mut world = model.start();
    for step in 0..4 {
        let before = model.text();
        for _ in 0..rng.usize(1..=3) {
            model.shift(rng);
        }
        let tile = if rng.bool() { '#' } else { '.' };
        model.put(rng, tile);
        // Embers come and go in edits of their own: both at once may be one that has moved.
        match step {
            1 => model.put(rng, '*'),
            3 => model.replace_one(rng, |glyph| "g*".contains(glyph), '.'),
            _ => {}
        }
        model.replace(&mut world, rng);
        assert_eq!(progress(&world), model.progress(), "seed {seed}, from\n{before}to\n{}", model.text());
    }
}

#[test]
fn progress_follows_any_rows_and_columns_that_are_added_or_removed() {
    for seed in seeds(40, 300) {
        let rng = &mut Rng::with_seed(seed);
        let (width, height) = (rng.usize(12..40), rng.usize(4..20));
        let model = Model::random(rng, width, height);
        follows_shifts(seed, rng, model);
    }
}

#[test]
fn progress_follows_them_in_a_large_room() {
    for seed in seeds(1, 3) {
        let rng = &mut Rng::with_seed(seed);
        let model = Model::random(rng, 512, 256);
        follows_shifts(seed, rng, model);
    }
}

#[test]
fn no_edit_counts_an_ember_twice_and_undoing_any_edits_restores_everything() {
    for seed in seeds(40, 300) {
        let rng = &mut Rng::with_seed(seed);
        let mut versions = vec![Model::random(rng, 20, 8)];
        let mut world = versions[0].start();
        let gathered = world.player().embers;
        for _ in 0..3 {
            let mut model = versions[versions.len() - 1].clone();
            for _ in 0..rng.usize(1..8) {
                match rng.u8(..8) {
                    0 => model = Model::random(rng, 20, 8),
                    1 | 2 => model.shift(rng),
                    3 | 4 => model.replace_one(rng, |glyph| "g*RS".contains(glyph), '.'),
                    5 => model.put(rng, 'S'),
                    _ => model.put(rng, '*'),
                }
            }
            model.replace(&mut world, rng);
            let (count, loose) = (world.player().embers, world.embers(Content::START).count());
            let missing: usize = world.saved_progress().missing.iter().map(|it| it.embers.len()).sum();
            assert_eq!(
                count as usize + loose,
                model.cells(|glyph| "g*".contains(glyph)).len(),
                "seed {seed}"
            );
            assert_eq!(count + missing as u32, gathered, "seed {seed}");
            versions.push(model);
        }
        for model in versions.iter().rev().skip(1) {
            model.replace(&mut world, rng);
        }
        let story = Vec::from_iter(versions.iter().map(Model::text)).join("\n");
        assert_eq!(progress(&world), versions[0].progress(), "seed {seed}\n{story}");
    }
}
