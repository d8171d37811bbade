//! The keys that a bot presses beside those that move it: the lamp, stones and blows.

use std::collections::BTreeMap;

use crate::creature::CreatureId;
use crate::geometry::{Aabb, Vec2, to_ticks};
use crate::level::Terrain;
use crate::physics::{Body, Input, Key};
use crate::playtest::steering::toward;
use crate::playtest::threats::{Sighting, Threats};
use crate::sight::clear_line;
use crate::tuning::Tuning;
use crate::world::Player;

/// A stone is thrown at what is this near, and no more than this far above or below.
const STONE_RANGE: f32 = 5.5;
const STONE_HEIGHT: f32 = 1.2;

/// Whom a stone is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StoneUse {
    None,
    Hunters,
    /// Over whatever is near, to send it off to look.
    Lob,
    Anyone,
}

#[derive(Default)]
pub struct Tactics {
    next_throw: u64,
    /// For each creature that it has thrown at, when a stone would stun it again.
    wary_until: BTreeMap<CreatureId, u64>,
}

/// What a choice of keys depends on.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub now: u64,
    pub player: &'a Player,
    pub terrain: &'a Terrain,
    pub tuning: &'a Tuning,
    pub threats: &'a Threats,
}

impl Tactics {
    /// `keys`, or other keys that make an attack.
    pub fn amend(&mut self, keys: Input, stones: StoneUse, situation: Situation) -> Input {
        let Situation { now, player, threats, tuning, .. } = situation;
        for seen in threats.in_view() {
            let theirs = seen.body_at(now);
            let side = (theirs.feet.x - player.body.feet.x).signum();
            // Turning would spoil a jump.
            if !player.body.grounded && side != player.controls.facing.toward(keys.axis_x()).sign() {
                continue;
            }
            let turned = if player.body.grounded { turned(keys, side) } else { keys };
            if tuning.player.strike_damage > 0
                && reach_of(&player.body, tuning).overlaps(theirs.bounds())
                && !player.controls.held().is_held(Key::Strike)
            {
                return turned.with(Key::Strike);
            }
            if now >= self.next_throw && self.is_worth_a_stone(seen, stones, situation) {
                self.next_throw = now + u64::from(to_ticks(tuning.stones.interval)) + 2;
                if stones == StoneUse::Lob {
                    return turned.with(Key::Up).with(Key::Throw);
                }
                self.wary_until
                    .insert(seen.id, now + u64::from(to_ticks(tuning.stones.stun + tuning.stones.wary)));
                return turned.with(Key::Throw);
            }
        }
        keys
    }

    fn is_worth_a_stone(&self, seen: &Sighting, stones: StoneUse, situation: Situation) -> bool {
        let (own, theirs) = (situation.player.body, seen.body_at(situation.now));
        let offset = (theirs.centre() - own.centre()).abs();
        let can_hit = || {
            offset.x < STONE_RANGE
                && offset.y < STONE_HEIGHT
                && self.wary_until.get(&seen.id).is_none_or(|&until| until <= situation.now)
                && clear_line(situation.terrain, own.centre(), theirs.centre())
        };
        match stones {
            _ if seen.is_stunned || situation.player.controls.climbing => false,
            StoneUse::None => false,
            StoneUse::Hunters => seen.is_hunting && can_hit(),
            StoneUse::Lob => own.grounded,
            StoneUse::Anyone => can_hit(),
        }
    }
}

/// All that the player's blow could land on, to either side.
fn reach_of(body: &Body, tuning: &Tuning) -> Aabb {
    let reach = Vec2::X * tuning.player.strike_reach;
    Aabb::swept(body.feet - reach, body.feet + reach, body.size)
}

fn turned(keys: Input, side: f32) -> Input {
    let others = keys.keys().filter(|key| !matches!(key, Key::Left | Key::Right));
    others.chain(toward(side).keys()).collect()
}
