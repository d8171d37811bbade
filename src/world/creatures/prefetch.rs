//! A crowd is far larger than the processor's cache, so a loop over one asks for each creature's memory a few
//! turns before it is needed. That changes nothing but the time.

use super::{Creature, Creatures};
use crate::creature::{CreatureId, KindId, MindTreeRole};

/// A creature is fetched this many turns ahead, what it points to half as many, and so on.
const TURNS_AHEAD: usize = 12;

type Residents = [(CreatureId, KindId)];

/// `upcoming` starts with the creature whose turn it is.
#[inline]
pub fn bodies(creatures: &Creatures, upcoming: &Residents) {
    // Finding a creature's index would read it, so this guesses.
    if let Some(&(id, _)) = upcoming.get(TURNS_AHEAD)
        && let Some(creature) = creatures.get(Creatures::likely_index(id))
    {
        fetch(creature);
    }
    if let Some(own) = ahead(creatures, upcoming, TURNS_AHEAD / 2).and_then(Creature::on_screen) {
        fetch(own);
    }
}

#[inline]
pub fn bodies_and_minds(creatures: &Creatures, upcoming: &Residents) {
    bodies(creatures, upcoming);
    if let Some(creature) = ahead(creatures, upcoming, TURNS_AHEAD / 2) {
        fetch(&*creature.mind);
    }
    if let Some(Creature { mind, .. }) = ahead(creatures, upcoming, TURNS_AHEAD / 4) {
        fetch(mind.state(mind.active()).node_states());
        fetch(mind.state(mind.active()).leaf_states());
    }
}

/// Small brains take their turns in order of index, and `upcoming` starts with the one whose turn it is.
#[inline]
pub fn small_brains(upcoming: &[Creature]) {
    if let Some(creature) = upcoming.get(TURNS_AHEAD / 2) {
        fetch(creature);
    }
    if let Some(creature) = upcoming.get(TURNS_AHEAD / 4) {
        fetch(&*creature.mind);
    }
    if let Some(Creature { mind, .. }) = upcoming.get(1) {
        fetch(mind.state(MindTreeRole::SmallBrain).node_states());
        fetch(mind.state(MindTreeRole::SmallBrain).leaf_states());
        fetch(&mind.memory().entries[..]);
    }
}

#[inline]
fn ahead<'a>(creatures: &'a Creatures, upcoming: &Residents, turns: usize) -> Option<&'a Creature> {
    creatures.by_id(upcoming.get(turns)?.0)
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code, reason = "stable Rust has no safe prefetch")]
#[inline]
fn fetch<T: ?Sized>(value: &T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    const LINE_BYTES: usize = 64;
    /// Most of a large tree is not running.
    const MAX_BYTES: usize = 768;
    let start = std::ptr::from_ref(value).cast::<i8>();
    let before = start.addr() % LINE_BYTES;
    for line in 0..(before + size_of_val(value).min(MAX_BYTES)).div_ceil(LINE_BYTES) {
        // SAFETY: a prefetch is only a hint and is sound for any address, and every x86-64 has SSE.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(start.wrapping_add(line * LINE_BYTES)) };
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn fetch<T: ?Sized>(_: &T) {}
