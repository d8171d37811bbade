//! Creatures' calls, which tell their kind and their state even through a wall.

use std::collections::BTreeMap;

use super::bank::{DEFAULT_EVERY, DEFAULT_VOICE, SoundBank, SoundLayers};
use super::cues::{AudibleCreature, SoundCue};
use super::files::{SoundFiles, name_in_mood};
use crate::creature::AlertLevel;
use crate::geometry::{DT, Vec2};
use crate::sight::clear_line;
use crate::world::{Creature, World};

/// Seconds between any two calls. In a crowd the nearest go first.
const GAP: f32 = 0.15;
/// A change of state is told this soon after the creature's last call, so that dithering is no rattle.
const SOONEST: f32 = 0.4;
const MUFFLED_GAIN: f32 = 0.7;
/// A call fades to nothing over this last share of `hints.voices`.
const FADE_SHARE: f32 = 0.3;

pub struct Call {
    pub layers: SoundLayers,
    /// The name of a file to play instead.
    pub file: Option<String>,
    /// It is named for the creature's state.
    pub cue: SoundCue,
    pub is_muffled: bool,
}

#[derive(Clone, Copy)]
struct Caller {
    /// As of its last call.
    alert: AlertLevel,
    /// Seconds since then.
    silence: f32,
    /// Times the voice's interval, so that creatures of one kind do not keep time.
    patience: f32,
}

pub struct VoiceTracker {
    /// Those within earshot.
    callers: BTreeMap<u32, Caller>,
    last_tick: u64,
    /// Seconds since any call.
    silence: f32,
    rng: fastrand::Rng,
}

impl Default for VoiceTracker {
    fn default() -> Self {
        Self { callers: BTreeMap::new(), last_tick: 0, silence: GAP, rng: fastrand::Rng::with_seed(0) }
    }
}

impl VoiceTracker {
    /// Nothing calls while the world is paused.
    pub fn call_for_tick(&mut self, world: &World, bank: &SoundBank, files: &SoundFiles) -> Option<Call> {
        let player = world.player();
        let (earshot, ear) = (world.content().tuning.hints.voices, player.body.eye());
        if std::mem::replace(&mut self.last_tick, world.now()) == world.now() || earshot == 0.0 {
            return None;
        }
        self.silence += DT;
        let (before, mut due) = (std::mem::take(&mut self.callers), Vec::new());
        for creature in world.creatures_in(player.room) {
            let Some(at) = calls_from(world, creature) else { continue };
            if at.distance(ear) >= earshot {
                continue;
            }
            let (alert, voice) = (creature.shown_alert(), bank.voice(lineage(world, creature)));
            let newcomer =
                || Caller { alert: AlertLevel::Calm, silence: SOONEST, patience: 0.5 * self.rng.f32() };
            let mut caller = before.get(&creature.id).copied().unwrap_or_else(newcomer);
            caller.silence += DT;
            let every = voice.map_or(DEFAULT_EVERY, |voice| voice.every)[alert as usize];
            let wait = if caller.alert == alert { every * caller.patience } else { SOONEST };
            if caller.silence >= wait {
                due.push((creature, at, alert, voice));
            }
            self.callers.insert(creature.id, caller);
        }
        if self.silence < GAP {
            return None;
        }
        let (creature, at, alert, voice) =
            due.into_iter().min_by(|a, b| a.1.distance(ear).total_cmp(&b.1.distance(ear)))?;
        self.callers
            .insert(creature.id, Caller { alert, silence: 0.0, patience: 0.75 + 0.5 * self.rng.f32() });
        let file = call_file(lineage(world, creature), alert, bank, files);
        if voice.is_none() && file.is_none() {
            return None;
        }
        self.silence = 0.0;
        let is_muffled = !clear_line(world.terrain(player.room), ear, at);
        let mut cue = SoundCue::at(alert.name(), at, ear);
        cue.gain *= ((1.0 - at.distance(ear) / earshot) / FADE_SHARE).min(1.0);
        if is_muffled {
            cue.gain *= MUFFLED_GAIN;
        }
        let layers = voice.map(|voice| voice.calls[alert as usize].clone()).unwrap_or_default();
        Some(Call { layers, file, cue, is_muffled })
    }
}

/// `None` if it cannot call now.
fn calls_from(world: &World, creature: &Creature) -> Option<Vec2> {
    if creature.vitals.health == 0 || creature.is_stunned(world.now()) {
        return None;
    }
    Some(AudibleCreature::of(world, creature)?.bounds.centre())
}

/// The names of its personality and of those that it extends, nearest first.
fn lineage<'a>(world: &'a World, creature: &Creature) -> impl Iterator<Item = &'a str> {
    let kinds = &world.content().personalities;
    kinds.get(creature.kind).ancestors.iter().rev().map(|&kind| &*kinds.get(kind).name)
}

/// The nearest file for this state, unless a nearer kind has a voice in the bank.
fn call_file<'a>(
    lineage: impl Iterator<Item = &'a str>,
    alert: AlertLevel,
    bank: &SoundBank,
    files: &SoundFiles,
) -> Option<String> {
    for kind in lineage.chain([DEFAULT_VOICE]) {
        let name = name_in_mood(kind, alert);
        if files.has(&name) {
            return Some(name);
        }
        if bank.has_voice(kind) {
            break;
        }
    }
    None
}
