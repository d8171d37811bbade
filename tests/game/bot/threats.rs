//! What a careful player notices, a quarter of a second late, and what they do about it.

use std::collections::{BTreeMap, VecDeque};

use gloam::internals::creature::AlertLevel;
use gloam::internals::geometry::Vec2;
use gloam::internals::physics::{Input, Key};
use gloam::internals::sight::sees_box;
use gloam::internals::world::{Creature, World};

const REACTION_TICKS: usize = 15;
/// For how many ticks a creature is kept in mind, and the lamp kept shuttered because of it.
const MEMORY: u64 = 420;
/// Ticks between two stones, and between two at the same creature, which is wary for a while.
const RELOAD: u64 = 60;
const WARY: u64 = 215;
/// It waits for at most this many ticks at a time, and then presses on for as many again and more.
const PATIENCE: u64 = 90;

#[derive(Clone, Copy)]
struct Sighting {
    id: u32,
    tick: u64,
    feet: Vec2,
    is_hunter: bool,
    is_hunting: bool,
    is_winding_up: bool,
    is_stunned: bool,
    /// How far off it hears a footstep.
    earshot: f32,
    /// Whether the lamp is better open, shuttered or either.
    lamp: Option<bool>,
}

#[derive(Default)]
pub struct ThreatTracker {
    unnoticed: VecDeque<Vec<Sighting>>,
    known: BTreeMap<u32, Sighting>,
    /// When each creature last had a stone thrown at it.
    stoned: BTreeMap<u32, u64>,
    waited_from: u64,
    /// Something has come up that the plan does not know of.
    pub is_startled: bool,
}

fn sight(world: &World, creature: &Creature) -> Option<Sighting> {
    let (player, body) = (world.player(), creature.on_screen()?.body);
    let kind = world.content().personalities.get(creature.kind);
    let is_seen = creature.room == player.room
        && sees_box(world.terrain(player.room), player.body.eye(), world.lamp_radius(), body.bounds());
    is_seen.then(|| Sighting {
        id: creature.id,
        tick: world.now(),
        feet: body.feet,
        is_hunter: kind.relations.prey.player,
        is_hunting: creature.alert == AlertLevel::Hunting,
        is_winding_up: creature.anim() == "windup",
        is_stunned: creature.is_stunned(world.now()),
        earshot: world.content().tuning.noise.step * kind.senses.hearing,
        lamp: match &*kind.name {
            "lurker" => Some(true),
            "listener" | "skitter" => None,
            _ => Some(false),
        },
    })
}

impl ThreatTracker {
    /// Call after every tick.
    pub fn look(&mut self, world: &World) {
        self.unnoticed
            .push_back(world.creatures().iter().filter_map(|creature| sight(world, creature)).collect());
        if self.unnoticed.len() > REACTION_TICKS {
            for seen in self.unnoticed.pop_front().unwrap_or_default() {
                let before = self.known.insert(seen.id, seen);
                self.is_startled |=
                    seen.is_hunter && before.is_none_or(|was| was.is_hunting != seen.is_hunting);
            }
        }
        self.known.retain(|_, seen| world.now() - seen.tick < MEMORY);
    }

    /// What a tick spent at `feet` is worth avoiding, in ticks.
    pub fn worry(&self, feet: Vec2, is_quiet: bool) -> u64 {
        let hunters = || self.known.values().filter(|seen| seen.is_hunter && !seen.is_stunned);
        let is_chased = hunters().any(|seen| seen.is_hunting);
        let is_near = hunters().any(|seen| seen.feet.distance(feet) < 2.5);
        let is_heard =
            !is_quiet && !is_chased && hunters().any(|seen| seen.feet.distance(feet) < seen.earshot + 3.0);
        4 * u64::from(is_near) + 3 * u64::from(is_heard)
    }

    /// The keys to press in place of the first of `plan`.
    pub fn amend(&mut self, world: &World, plan: &[(Input, Vec2)]) -> Input {
        let (player, now, planned) = (world.player(), world.now(), plan[0].0);
        let wanted = self.known.values().filter_map(|seen| seen.lamp).max().unwrap_or(true);
        if wanted != world.player().lamp_open && now.is_multiple_of(2) {
            return planned.with(Key::Lamp);
        }
        let in_view = |seen: &&Sighting| now - seen.tick <= REACTION_TICKS as u64 + 1;
        let hunters =
            || self.known.values().filter(in_view).filter(|seen| seen.is_hunter && !seen.is_stunned);
        let is_in_the_way =
            |seen: &Sighting| plan.iter().take(120).any(|(_, feet)| feet.distance(seen.feet) < 2.0);
        let is_loaded = self.stoned.values().all(|&tick| now - tick >= RELOAD);
        let target = hunters().find(|seen| {
            let offset = seen.feet - player.body.feet;
            let is_ahead = offset.x * player.controls.facing.sign() > 0.0;
            offset.y.abs() < 1.2
                && (offset.x.abs() < 4.0 || seen.is_hunting && is_ahead && offset.x.abs() < 7.5)
                && (seen.is_hunting || is_in_the_way(seen))
                && (is_ahead || player.body.grounded)
                && self.stoned.get(&seen.id).is_none_or(|&tick| now - tick >= WARY)
        });
        if let Some(&Sighting { id, feet, .. }) = target.filter(|_| is_loaded && !player.controls.climbing) {
            self.stoned.insert(id, now);
            let toward = if feet.x < player.body.feet.x { Key::Left } else { Key::Right };
            let kept = planned.keys().filter(|key| matches!(key, Key::Jump | Key::Down));
            return kept.chain([toward, Key::Throw]).collect();
        }
        // It hangs back from a blow that is coming, and lets a creature that has not seen it go by.
        let is_clear_of = |seen: &Sighting| seen.feet.distance(player.body.feet) > 3.0;
        let bars = |seen: &Sighting| {
            is_clear_of(seen) && is_in_the_way(seen) && (seen.is_winding_up || !seen.is_hunting)
        };
        if player.body.grounded && hunters().any(bars) {
            if now - self.waited_from > PATIENCE * 4 {
                self.waited_from = now;
            }
            if now - self.waited_from < PATIENCE {
                return Input::NONE;
            }
        }
        planned
    }

    /// On entering a room, or waking.
    pub fn forget(&mut self) {
        (self.unnoticed, self.known) = Default::default();
    }
}
