//! Which sounds the world's events make, and where. Nothing is heard that is not also shown, so a
//! creature out of the player's sight is silent.

use std::collections::BTreeMap;

use crate::creature::Subject;
use crate::geometry::Vec2;
use crate::sight::sees_box;
use crate::world::{Creature, Event, WeatherPhase, World};

/// A sound this many tiles to one side is wholly in that ear, and one this far away is at half gain.
const FULL_PAN: f32 = 16.0;
const HALF_GAIN: f32 = 14.0;
/// A body this tall speaks at the pitch that is written. A smaller one is higher.
const USUAL_HEIGHT: f32 = 0.9;
const HARD_LANDING: f32 = 22.0;
const DEFAULT_AMBIENCE: &str = "default";

#[derive(Clone, Debug, PartialEq)]
pub struct SoundCue {
    pub name: String,
    pub gain: f32,
    /// From -1, left, to 1.
    pub pan: f32,
    pub pitch: f32,
}

impl SoundCue {
    pub(super) fn centred(name: &str) -> Self {
        Self { name: name.to_owned(), gain: 1.0, pan: 0.0, pitch: 1.0 }
    }

    fn at(name: &str, point: Vec2, ear: Vec2) -> Self {
        let offset = point - ear;
        let pan = (offset.x / FULL_PAN).clamp(-1.0, 1.0);
        Self { gain: HALF_GAIN / (HALF_GAIN + offset.length()), pan, ..Self::centred(name) }
    }

    fn of_creature(name: &str, world: &World, creature: &Creature) -> Option<Self> {
        let (player, on_screen) = (world.player(), creature.on_screen()?);
        let (body, terrain) = (on_screen.body, world.terrain(player.room));
        let is_visible = creature.room == player.room
            && !on_screen.locomotion.is_in_pipe()
            && sees_box(terrain, player.body.eye(), world.lamp_radius(), body.bounds());
        let pitch = (USUAL_HEIGHT / world.content().personalities.get(creature.kind).gait.height).sqrt();
        is_visible.then(|| Self { pitch, ..Self::at(name, body.centre(), player.body.centre()) })
    }
}

#[derive(Default)]
pub struct CueTracker {
    /// The animation that each creature's script was playing on the last tick.
    poses: BTreeMap<u32, String>,
    was_in_pipe: bool,
}

impl CueTracker {
    pub fn cues_for_tick(&mut self, world: &World, events: &[Event]) -> Vec<SoundCue> {
        let mut cues: Vec<SoundCue> = events.iter().filter_map(|event| cue_for(world, event)).collect();
        let before = std::mem::take(&mut self.poses);
        for creature in world.creatures_in(world.player().room) {
            let Some(pose) = creature.pose.as_ref().map(|pose| pose.name()) else { continue };
            let has_started = before.get(&creature.id).is_none_or(|last| last != pose);
            if has_started && let Some(cue) = SoundCue::of_creature(pose, world, creature) {
                cues.push(cue);
            }
            self.poses.insert(creature.id, pose.to_owned());
        }
        let in_pipe = world.player().pipe.is_some();
        if in_pipe != self.was_in_pipe {
            cues.push(SoundCue::centred("pipe"));
        }
        self.was_in_pipe = in_pipe;
        cues
    }

    /// The names of the ambiences to be heard now, with their gains: the room's theme, and the weather.
    pub fn ambience(world: &World) -> [(&str, f32); 3] {
        let weather = world.weather();
        let (wind, rain) = match weather.phase {
            WeatherPhase::Dry => (0.0, 0.0),
            WeatherPhase::Warning => (0.3 + 0.7 * weather.progress, 0.25 * weather.progress),
            WeatherPhase::Rain => (1.0, if world.player().is_covered(world.content()) { 0.45 } else { 1.0 }),
        };
        let theme = world.content().room(world.player().room).theme.as_deref();
        [(theme.unwrap_or(DEFAULT_AMBIENCE), 1.0), ("storm", wind), ("rain", rain)]
    }
}

fn cue_for(world: &World, event: &Event) -> Option<SoundCue> {
    let (player_room, ear) = (world.content().room(world.player().room), world.player().body.centre());
    let here = |name, room: &str, at| (*player_room.name == *room).then(|| SoundCue::at(name, at, ear));
    let by_creature = |name: &str, id: u32| SoundCue::of_creature(name, world, world.creature(id)?);
    let by = |who: Subject, player_cue: &str, creature_cue: &str| match who {
        Subject::Player => Some(SoundCue::centred(player_cue)),
        Subject::Creature(id) => by_creature(creature_cue, id),
    };
    let centred = |name: &str| Some(SoundCue::centred(name));
    match event {
        Event::Jumped { id } => by(*id, "jump", "creature_jump"),
        Event::Landed { id, speed } => by(*id, "land", "land")
            .map(|cue| SoundCue { gain: cue.gain * (speed / HARD_LANDING).clamp(0.15, 1.0), ..cue }),
        Event::Noise { by: Some(Subject::Player), .. } => centred("step"),
        Event::Say { id, .. } => by_creature("say", *id),
        Event::Alert { id, state } if world.creature(*id)?.mind.shows_alert() => by_creature(state, *id),
        Event::Hit { id, .. } => by(*id, "player_hit", "creature_hit"),
        Event::Died { id: Subject::Player } => centred("player_died"),
        Event::Respawned => centred("wake"),
        Event::Crossed { id: Subject::Player, .. } => centred("door"),
        Event::Lamp { open } => centred(if *open { "lamp_open" } else { "lamp_shut" }),
        Event::Threw => centred("throw"),
        Event::MissileLanded { room, at, stone: true } => here("stone", room, *at),
        Event::Shot { id } => by_creature("shot", *id),
        Event::EmberTaken { id, .. } => by(*id, "ember", "ember_stolen"),
        Event::Sheltered { .. } => centred("shelter"),
        Event::Gate { .. } => centred("lever"),
        Event::BlockFell { room, at } => here("crumble", room, *at),
        Event::BlockLanded { room, at } => here("thud", room, *at),
        Event::Weather { phase, .. } => centred(phase),
        Event::Beacon { lit, .. } => centred(if *lit { "beacon" } else { "refused" }),
        Event::Reloaded => centred("reloaded"),
        Event::ReloadFailed(_) | Event::ScriptError(_) => centred("refused"),
        _ => None,
    }
}
