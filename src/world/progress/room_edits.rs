//! Which room is which after an edit, and what moved in each. The edit may be one reload, or all that was
//! done to the folder since the game was saved.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::SavedProgress;
use super::glyph_matches::{GlyphMatches, resembles};
use super::layout::{Glyph, GlyphKind, RoomLayout, glyphs_of, signature};
use crate::content::Content;
use crate::geometry::Cell;
use crate::level::{Room, RoomId};

/// A room that has lost its name is compared with at most this many others.
const MAX_CANDIDATES: usize = 8;
/// And for a mere resemblance, this many pairs of rooms are compared in all.
const MAX_COMPARISONS: usize = 16;

#[derive(Default)]
pub struct RoomEdits {
    /// By old name. A room that is not here has its name and its glyphs as they were.
    edits: BTreeMap<Rc<str>, RoomEdit>,
    /// The rooms that are new or have changed, each with those of its embers and shelters that are not new.
    changed: BTreeMap<RoomId, BTreeSet<Glyph>>,
    /// Those of them whose names are new.
    newly_named: Vec<RoomId>,
}

struct RoomEdit {
    layout: Option<Rc<RoomLayout>>,
    now: Option<RoomId>,
    glyphs: GlyphMatches,
}

/// A room that is not as it was under its name.
struct LostRoom {
    name: Rc<str>,
    layout: Rc<RoomLayout>,
    signature: u64,
}

impl RoomEdits {
    pub fn between(old: &Content, new: &Content) -> Self {
        let is_same = |room: &Room, other: &Content| {
            other.find_room(&room.name).map(|id| other.room(id)).is_some_and(|other| {
                room.terrain.bounds() == other.terrain.bounds() && glyphs_of(room).eq(glyphs_of(other))
            })
        };
        let mut edits = Self::default();
        for (id, room) in new.rooms().filter(|(_, room)| !is_same(room, old)) {
            edits.note_change(id, old.find_room(&room.name).is_none());
        }
        let lost = old.rooms().filter(|(_, room)| !is_same(room, new)).map(|(_, room)| LostRoom {
            name: Rc::clone(&room.name),
            layout: Rc::new(RoomLayout::of(room)),
            signature: signature(room),
        });
        edits.find_rooms(lost.collect(), new);
        edits
    }

    pub(super) fn since(saved: &SavedProgress, content: &Content) -> Self {
        let mut edits = Self::default();
        for (id, room) in content.rooms() {
            let before = saved.signatures.get(&room.name);
            if before != Some(&signature(room)) {
                edits.note_change(id, before.is_none() && !saved.signatures.is_empty());
            }
        }
        let mut lost = Vec::new();
        for (name, layout) in &saved.layouts {
            let layout = Rc::clone(layout);
            match content.find_room(name).filter(|id| !edits.changed.contains_key(id)) {
                Some(id) => edits.add(name, layout, Some(id), content),
                None => {
                    let signature = saved.signatures.get(name).copied().unwrap_or_default();
                    lost.push(LostRoom { name: Rc::clone(name), layout, signature });
                }
            }
        }
        edits.find_rooms(lost, content);

        let mut without_layout = BTreeMap::<_, BTreeSet<Glyph>>::new();
        for (name, glyph) in saved.glyphs().filter(|(name, _)| !saved.layouts.contains_key(*name)) {
            without_layout.entry(name).or_default().insert(glyph);
        }
        for (name, glyphs) in without_layout {
            let now = content.find_room(name);
            let guess = |id| GlyphMatches::guess(&Vec::from_iter(glyphs), content.room(id));
            let glyphs = now.map(guess).unwrap_or_default();
            edits.edits.insert(Rc::clone(name), RoomEdit { layout: None, now, glyphs });
        }
        edits
    }

    fn note_change(&mut self, room: RoomId, has_new_name: bool) {
        self.changed.insert(room, BTreeSet::new());
        if has_new_name {
            self.newly_named.push(room);
        }
    }

    fn add(&mut self, name: &Rc<str>, layout: Rc<RoomLayout>, now: Option<RoomId>, content: &Content) {
        let glyphs = now.map(|id| GlyphMatches::between(&layout, content.room(id))).unwrap_or_default();
        if let Some(kept) = now.and_then(|id| self.changed.get_mut(&id)) {
            *kept = glyphs.kept();
        }
        self.edits.insert(Rc::clone(name), RoomEdit { layout: Some(layout), now, glyphs });
    }

    /// An exact copy comes before a room of the same name, since LDtk renumbers its levels when one is put
    /// among them. Last comes a room with a new name and much the same layout.
    fn find_rooms(&mut self, lost: Vec<LostRoom>, content: &Content) {
        let mut by_signature = BTreeMap::<_, Vec<RoomId>>::new();
        for &id in self.changed.keys() {
            by_signature.entry(signature(content.room(id))).or_default().push(id);
        }
        let copy_of = |room: &LostRoom| {
            let alike = by_signature.get(&room.signature).filter(|alike| alike.len() <= MAX_CANDIDATES)?;
            only(alike.iter().copied().filter(|&id| RoomLayout::of(content.room(id)) == *room.layout))
        };
        let copies: Vec<_> = lost.iter().map(copy_of).collect();
        let namesakes: Vec<_> = lost.iter().map(|room| content.find_room(&room.name)).collect();
        let mut claims = RoomClaims { found: vec![None; lost.len()], taken: BTreeSet::new() };
        let has_old_name = |id: &RoomId| self.newly_named.binary_search(id).is_err();
        claims.claim(|index, _| copies[index].filter(|id| namesakes[index].is_none() || has_old_name(id)));
        claims.claim(|index, taken| {
            // A room that was copied and then edited is still itself.
            let is_itself = |id| !taken.contains(&id) && resembles(&lost[index].layout, content.room(id));
            copies[index].filter(|_| !namesakes[index].is_some_and(is_itself))
        });
        claims.claim(|index, _| namesakes[index]);
        let unclaimed = claims.found.iter().filter(|found| found.is_none()).count();
        let free: Vec<_> = self.newly_named.iter().copied().filter(|id| !claims.taken.contains(id)).collect();
        if unclaimed * free.len() <= MAX_COMPARISONS {
            claims.claim(|index, _| {
                only(free.iter().copied().filter(|&id| resembles(&lost[index].layout, content.room(id))))
            });
        }
        for (room, now) in lost.into_iter().zip(claims.found) {
            self.add(&room.name, room.layout, now, content);
        }
    }

    /// The room that had this name.
    pub fn room(&self, name: &str, content: &Content) -> Option<RoomId> {
        self.edits.get(name).map_or_else(|| content.find_room(name), |edit| edit.now)
    }

    /// The present number of one of a room's spawns.
    pub fn spawn(&self, room: &str, number: usize) -> Option<usize> {
        self.edits.get(room).map_or(Some(number), |edit| edit.glyphs.numbers[number])
    }

    /// Where a glyph is now.
    pub(super) fn place(
        &self,
        kind: &GlyphKind,
        (name, cell): &(Rc<str>, Cell),
        content: &Content,
    ) -> Option<(Rc<str>, Cell)> {
        let Some(edit) = self.edits.get(name) else { return Some((Rc::clone(name), *cell)) };
        Some((Rc::clone(&content.room(edit.now?).name), edit.glyphs.cell(kind, *cell)?))
    }

    pub(super) fn old_layout(&self, name: &str, content: &Content) -> Option<Rc<RoomLayout>> {
        match self.edits.get(name) {
            Some(edit) => edit.layout.clone(),
            None => Some(Rc::new(RoomLayout::of(content.room(content.find_room(name)?)))),
        }
    }

    /// Whether the edit has brought this ember or shelter.
    pub(super) fn is_new(&self, room: RoomId, glyph: &Glyph) -> bool {
        self.changed.get(&room).is_some_and(|kept| !kept.contains(glyph))
    }

    /// A room that was taken out some time ago, and has come back under a new name.
    pub(super) fn returned_room(&self, layout: &RoomLayout, content: &Content) -> Option<RoomId> {
        let is_free = |id| self.edits.values().all(|edit| edit.now != Some(id));
        let is_copy = |room| layout.has_the_glyphs_of(room) && RoomLayout::of(room) == *layout;
        only(self.newly_named.iter().copied().filter(|&id| is_copy(content.room(id)) && is_free(id)))
    }
}

/// For each lost room, the one that it has become.
struct RoomClaims {
    found: Vec<Option<RoomId>>,
    taken: BTreeSet<RoomId>,
}

impl RoomClaims {
    fn claim(&mut self, choose: impl Fn(usize, &BTreeSet<RoomId>) -> Option<RoomId>) {
        for (index, found) in self.found.iter_mut().enumerate() {
            if found.is_none()
                && let Some(id) = choose(index, &self.taken)
                && self.taken.insert(id)
            {
                *found = Some(id);
            }
        }
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next()?;
    items.next().is_none().then_some(first)
}
