//! Progress, moved onto edited rooms. What has no glyph there any more is set aside as missing, and what was
//! missing is taken up again once its glyph is back.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::rc::Rc;

use super::glyph_matches::{GlyphMatches, is_recognisable};
use super::layout::{GlyphKind, glyphs_of};
use super::{MissingProgress, RoomEdits, SavedCreature, SavedProgress, is_persistent};
use crate::content::Content;
use crate::geometry::Cell;
use crate::level::{Room, RoomId};

impl SavedProgress {
    /// Returns the creatures that were missing and are back. The layouts are not brought up to date.
    pub(super) fn follow(&mut self, edits: &RoomEdits, content: &Content) -> Vec<SavedCreature> {
        let name_now = |name: &Rc<str>| edits.room(name, content).map(|id| Rc::clone(&content.room(id).name));
        let visited = self.visited.iter().map(|name| name_now(name).unwrap_or_else(|| Rc::clone(name)));
        self.visited = Vec::from_iter(BTreeSet::from_iter(visited));

        let lost = self.move_glyphs(edits, content);
        let mut returned = Vec::new();
        for mut missing in take(&mut self.missing) {
            let came_back = || edits.returned_room(missing.layout.as_deref()?, content);
            let room = edits.room(&missing.room, content).or_else(|| content.find_room(&missing.room));
            if let Some(id) = room.or_else(came_back) {
                let name = &content.room(id).name;
                if room.is_none() && self.visited.contains(&missing.room) {
                    self.visited.push(Rc::clone(name));
                }
                missing.room = Rc::clone(name);
                returned.extend(self.take_up(&mut missing, id, edits, content));
            }
            self.add_missing(missing);
        }
        for missing in lost {
            self.add_missing(missing);
        }
        self.embers.sort();
        self.embers.dedup();
        returned
    }

    /// Returns what has no glyph now.
    fn move_glyphs(&mut self, edits: &RoomEdits, content: &Content) -> Vec<MissingProgress> {
        let mut lost = BTreeMap::<Rc<str>, MissingProgress>::new();
        for ember in take(&mut self.embers) {
            match edits.place(&GlyphKind::Ember, &ember, content) {
                Some(place) => self.embers.push(place),
                None => lost.entry(ember.0).or_default().embers.push(ember.1),
            }
        }
        let any_creature = GlyphKind::Creature("".into());
        let persistent = persistent_glyphs(content);
        for creature in take(&mut self.creatures) {
            let place = edits.place(&any_creature, &creature.glyph, content);
            let is_kept = place.as_ref().is_some_and(|place| persistent.contains(place));
            // One that is alive may have become persistent since its glyph made it.
            if let Some(glyph) = place
                && (is_kept || !creature.is_dead)
            {
                self.creatures.push(SavedCreature { glyph, ..creature.clone() });
            }
            if !is_kept && (creature.is_dead || !creature.blackboard.is_empty()) {
                lost.entry(Rc::clone(&creature.glyph.0)).or_default().creatures.push(creature);
            }
        }
        if let Some(shelter) = self.shelter.take() {
            self.shelter = edits.place(&GlyphKind::Shelter, &shelter, content);
            if self.shelter.is_none() {
                let (name, cell) = shelter;
                let room = edits.room(&name, content).map(|id| content.room(id));
                self.shelter =
                    room.and_then(|room| Some((Rc::clone(&room.name), room.nearest_shelter(cell)?)));
                // If one is missing already, this one only stood in for it.
                if self.missing.iter().all(|missing| missing.shelter.is_none()) {
                    lost.entry(name).or_default().shelter = Some(cell);
                }
            }
        }
        let with_room = |(name, missing): (Rc<str>, MissingProgress)| {
            let layout = edits.old_layout(&name, content);
            let room = edits.room(&name, content).map_or(name, |id| Rc::clone(&content.room(id).name));
            MissingProgress { room, layout, ..missing }
        };
        lost.into_iter().map(with_room).collect()
    }

    /// Takes from `missing` what the room has glyphs for again. Returns the creatures among that.
    fn take_up(
        &mut self,
        missing: &mut MissingProgress,
        id: RoomId,
        edits: &RoomEdits,
        content: &Content,
    ) -> Vec<SavedCreature> {
        let room = content.room(id);
        let is_as_it_was = missing.layout.as_ref().is_some_and(|layout| layout.has_the_glyphs_of(room));
        let mut vacant = self.vacant_glyphs(room, is_as_it_was, content);
        let has_new_glyph = || {
            glyphs_of(room)
                .any(|glyph| !matches!(glyph.0, GlyphKind::Creature(_)) && edits.is_new(id, &glyph))
        };
        if !is_as_it_was && (vacant.is_empty() || missing.creatures.is_empty()) && !has_new_glyph() {
            return Vec::new();
        }
        let matches = match &missing.layout {
            Some(layout) if !is_as_it_was && !is_recognisable(layout, room) => return Vec::new(),
            Some(layout) => GlyphMatches::between(layout, room),
            None => GlyphMatches::guess(&Vec::from_iter(missing.glyphs()), room),
        };
        // A glyph that has been there all along is some other one, however well it fits.
        let find = |kind: GlyphKind, cell| {
            let to = matches.cell(&kind, cell)?;
            (is_as_it_was || edits.is_new(id, &(kind, to))).then(|| (Rc::clone(&room.name), to))
        };
        for cell in take(&mut missing.embers) {
            match find(GlyphKind::Ember, cell) {
                Some(place) => self.embers.push(place),
                None => missing.embers.push(cell),
            }
        }
        if let Some(place) = missing.shelter.and_then(|cell| find(GlyphKind::Shelter, cell)) {
            (self.shelter, missing.shelter) = (Some(place), None);
        }
        let mut returned = Vec::new();
        for creature in take(&mut missing.creatures) {
            match matches.cell(&GlyphKind::Creature("".into()), creature.glyph.1) {
                Some(to) if vacant.remove(&to) => {
                    returned.push(SavedCreature { glyph: (Rc::clone(&room.name), to), ..creature })
                }
                _ => missing.creatures.push(creature),
            }
        }
        for creature in &returned {
            self.creatures.retain(|fresh| fresh.glyph != creature.glyph);
        }
        self.creatures.extend(returned.iter().cloned());
        returned
    }

    /// Those of persistent creatures that are new to the save. In a room that is as it was, also those of which
    /// it has nothing to say.
    fn vacant_glyphs(&self, room: &Room, is_as_it_was: bool, content: &Content) -> BTreeSet<Cell> {
        let persistent = room.spawns.iter().filter(|spawn| is_persistent(content, spawn));
        let mut cells: BTreeSet<Cell> = persistent.map(|spawn| spawn.cell).collect();
        for creature in self.creatures.iter().filter(|creature| creature.glyph.0 == room.name) {
            if !is_as_it_was || creature.is_dead || !creature.blackboard.is_empty() {
                cells.remove(&creature.glyph.1);
            }
        }
        cells
    }

    /// It joins, and outranks, whatever is missing from the same layout.
    pub(super) fn add_missing(&mut self, mut added: MissingProgress) {
        let is_alike = |other: &MissingProgress| other.room == added.room && other.layout == added.layout;
        if let Some(index) = self.missing.iter().position(is_alike) {
            let earlier = self.missing.remove(index);
            let replaced: BTreeSet<Cell> = added.creatures.iter().map(|creature| creature.glyph.1).collect();
            added
                .creatures
                .extend(earlier.creatures.into_iter().filter(|it| !replaced.contains(&it.glyph.1)));
            added.shelter = added.shelter.or(earlier.shelter);
            added.embers.extend(earlier.embers);
            added.embers.sort();
            added.embers.dedup();
        }
        for creature in &mut added.creatures {
            creature.glyph.0 = Rc::clone(&added.room);
        }
        if added.glyphs().next().is_some() {
            self.missing.push(added);
        }
    }
}

pub(super) fn persistent_glyphs(content: &Content) -> BTreeSet<(Rc<str>, Cell)> {
    let mut glyphs = BTreeSet::new();
    for (_, room) in content.rooms() {
        let persistent = room.spawns.iter().filter(|spawn| is_persistent(content, spawn));
        glyphs.extend(persistent.map(|spawn| (Rc::clone(&room.name), spawn.cell)));
    }
    glyphs
}
