//! Four characters for each tick of a recording, by which a replay knows whether it is the same run.
//!
//! Unlike the world's hash they cover only what could be seen to happen, so they hold across builds, and
//! across edits that change nothing. How they are worked out is part of the recording's format.

use std::fmt;

use crate::geometry::{GRAIN, Vec2};
use crate::world::World;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Twelve bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TickChecksum {
    player: u16,
    /// Those on screen.
    creatures: u16,
}

impl TickChecksum {
    pub(super) const WIDTH: usize = 4;

    pub fn of(world: &World) -> Self {
        let player = world.player();
        let room = world.content().room(player.room).name.bytes().map(u32::from);
        let state = [player.health, player.embers, player.lamp_open.into()];
        let on_screen = world.rooms().on_screen.iter().flat_map(|shown| world.creatures_in(shown.room));
        let creatures = on_screen.flat_map(|creature| {
            [creature.id, creature.vitals.health].into_iter().chain(grains(creature.feet()))
        });
        Self {
            player: digest(room.chain(state).chain(grains(player.body.feet))),
            creatures: digest(creatures),
        }
    }

    pub(super) fn read(text: &[u8]) -> Option<Self> {
        let digit = |at: usize| DIGITS.iter().position(|digit| Some(digit) == text.get(at));
        let pair = |at: usize| Some((digit(at)? * DIGITS.len() + digit(at + 1)?) as u16);
        Some(Self { player: pair(0)?, creatures: pair(2)? })
    }

    /// What is not as it was, if anything.
    pub fn difference(self, other: Self) -> Option<&'static str> {
        match (self.player == other.player, self.creatures == other.creatures) {
            (true, true) => None,
            (false, true) => Some("the player is not as recorded"),
            (true, false) => Some("a creature is not as recorded"),
            (false, false) => Some("neither the player nor the creatures are as recorded"),
        }
    }
}

impl fmt::Display for TickChecksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = [self.player >> 6, self.player & 63, self.creatures >> 6, self.creatures & 63];
        f.write_str(&String::from_utf8_lossy(&digits.map(|digit| DIGITS[usize::from(digit)])))
    }
}

fn grains(point: Vec2) -> [u32; 2] {
    (point / GRAIN).to_array().map(|grains| grains as i32 as u32)
}

fn digest(words: impl Iterator<Item = u32>) -> u16 {
    let mix =
        |state: u64, word: u32| (state.rotate_left(29) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mix(words.fold(1, mix), 0) >> 52) as u16
}
