//! Which sounds the world's events make, and where. A creature out of the player's sight makes none:
//! only its voice is heard, and what its script plays with `sound`.

use std::collections::BTreeMap;

use crate::creature::{Shield, Subject};
use crate::geometry::{Aabb, Cell, Vec2};
use crate::level::NamedCell;
use crate::world::{Creature, Event, PlayerVisibilityCheck, WeatherPhase, World};

/// A sound this many tiles to one side is wholly in that ear, and one this far away is at half gain.
const FULL_PAN: f32 = 16.0;
const HALF_GAIN: f32 = 14.0;
/// A body this tall speaks at the pitch that is written. A smaller one is higher.
const USUAL_HEIGHT: f32 = 0.9;
const HARD_LANDING: f32 = 22.0;
/// When a tick has more cues than this, only the loudest of each name is played.
const MAX_CUES: usize = 8;
/// A signal that changes while the player is this near its lever was the lever's doing.
const LEVER_REACH: f32 = 2.0;
pub(super) const DEFAULT_AMBIENCE: &str = "default";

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

    pub(super) fn at(name: &str, point: Vec2, ear: Vec2) -> Self {
        let offset = point - ear;
        let pan = (offset.x / FULL_PAN).clamp(-1.0, 1.0);
        Self { gain: HALF_GAIN / (HALF_GAIN + offset.length()), pan, ..Self::centred(name) }
    }

    fn of_body(
        name: &str,
        world: &World,
        sight: &PlayerVisibilityCheck,
        body: &AudibleCreature,
    ) -> Option<Self> {
        let (pitch, ear) = ((USUAL_HEIGHT / body.height).sqrt(), world.player().body.centre());
        (!body.is_lurking && sight.shows(body.bounds, body.phases))
            .then(|| Self { pitch, ..Self::at(name, body.bounds.centre(), ear) })
    }
}

/// A creature in the player's room that would be heard if it were seen.
#[derive(Clone, Copy)]
pub(super) struct AudibleCreature {
    id: u32,
    pub bounds: Aabb,
    height: f32,
    phases: bool,
    is_lurking: bool,
    is_shielded: bool,
}

impl AudibleCreature {
    pub fn of(world: &World, creature: &Creature) -> Option<Self> {
        let (own, personality) = (creature.on_screen()?, world.content().personalities.get(creature.kind));
        let is_hidden = personality.look.hidden || world.is_hidden_by_holder(Subject::Creature(creature.id));
        if is_hidden || own.locomotion.is_in_pipe() {
            return None;
        }
        let (gait, is_shielded) = (&personality.gait, own.shield != Shield::default());
        Some(Self {
            id: creature.id,
            bounds: own.body.bounds(),
            height: gait.height,
            phases: gait.phases,
            is_lurking: world.is_lurking(creature),
            is_shielded,
        })
    }

    fn find(bodies: &[Self], id: u32) -> Option<&Self> {
        Some(&bodies[bodies.binary_search_by_key(&id, |body| body.id).ok()?])
    }
}

#[derive(Default)]
pub struct SoundCueTracker {
    /// The animation that each creature's script was playing on the last tick.
    poses: BTreeMap<u32, String>,
    /// In order of id.
    bodies: Vec<AudibleCreature>,
    pressed_plates: Vec<Cell>,
    was_in_pipe: bool,
}

impl SoundCueTracker {
    pub fn cues_for_tick(&mut self, world: &World, events: &[Event]) -> Vec<SoundCue> {
        let (sight, room) = (&PlayerVisibilityCheck::new(world), world.player().room);
        let bodies =
            world.creatures_in(room).filter_map(|creature| AudibleCreature::of(world, creature)).collect();
        let last_bodies = std::mem::replace(&mut self.bodies, bodies);
        let cue_of = |name: &str, bodies: &[AudibleCreature], id| {
            SoundCue::of_body(name, world, sight, AudibleCreature::find(bodies, id)?)
        };
        let by_creature = |name: &str, id| cue_of(name, &self.bodies, id);
        let mut cues = Vec::new();
        for event in events {
            cues.extend(match *event {
                Event::Vanished { id, .. } => cue_of("vanished", &last_bodies, id),
                Event::Teleported { id: Subject::Creature(id), .. } => {
                    by_creature("teleported", id).or_else(|| cue_of("teleported", &last_bodies, id))
                }
                Event::Won
                    if !events.iter().any(|other| matches!(other, Event::Beacon { lit: true, .. })) =>
                {
                    Some(SoundCue::centred("won"))
                }
                _ => cue_for(world, event, by_creature),
            });
        }
        for body in self.bodies.iter().filter(|body| body.is_shielded) {
            if AudibleCreature::find(&last_bodies, body.id).is_some_and(|last| !last.is_shielded) {
                cues.extend(by_creature("shield_up", body.id));
            }
        }
        let before = std::mem::take(&mut self.poses);
        for creature in world.creatures_in(room) {
            let Some(pose) = creature.pose.as_ref().map(|pose| pose.name()) else { continue };
            let has_started = before.get(&creature.id).is_none_or(|last| last != pose);
            if has_started && let Some(cue) = by_creature(pose, creature.id) {
                cues.push(cue);
            }
            self.poses.insert(creature.id, pose.to_owned());
        }
        let in_pipe = world.player().pipe.is_some();
        if in_pipe != self.was_in_pipe {
            cues.push(SoundCue::centred("pipe"));
        }
        self.was_in_pipe = in_pipe;
        let was_pressed = std::mem::replace(&mut self.pressed_plates, world.pressed_plates(room).collect());
        for (name, plates, others) in [
            ("plate_down", &self.pressed_plates, &was_pressed),
            ("plate_up", &was_pressed, &self.pressed_plates),
        ] {
            if let Some(plate) =
                plates.iter().find(|plate| !others.contains(plate) && sight.sees(plate.bounds()))
            {
                cues.push(SoundCue::at(name, plate.feet(), world.player().body.centre()));
            }
        }
        if cues.len() > MAX_CUES {
            cues.sort_by(|a, b| a.name.cmp(&b.name).then(b.gain.total_cmp(&a.gain)));
            cues.dedup_by(|a, b| a.name == b.name);
        }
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

fn cue_for(
    world: &World,
    event: &Event,
    by_creature: impl Fn(&str, u32) -> Option<SoundCue>,
) -> Option<SoundCue> {
    let (player_room, ear) = (world.content().room(world.player().room), world.player().body.centre());
    let here = |name: &str, room: &str, at| (*player_room.name == *room).then(|| SoundCue::at(name, at, ear));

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
        Event::Sound { id, name, room, at } => {
            let is_hidden = |it: &Creature| world.content().personalities.get(it.kind).look.hidden;
            here(name, room, if world.creature(*id).is_some_and(is_hidden) { ear } else { *at })
        }
        Event::Alert { id, state } if world.creature(*id)?.mind.shows_alert() => by_creature(state, *id),
        Event::Hit { id, .. } => by(*id, "player_hit", "creature_hit"),
        Event::Died { id: Subject::Player } => centred("player_died"),
        Event::Respawned => centred("wake"),
        Event::Crossed { id: Subject::Player, .. } => centred("door"),
        Event::Teleported { id: Subject::Player, .. } => centred("teleported"),
        Event::Lamp { open } => centred(if *open { "lamp_open" } else { "lamp_shut" }),
        Event::Threw => centred("throw"),
        Event::MissileLanded { room, at, stone: true } => here("stone", room, *at),
        Event::Shot { id } => by_creature("shot", *id),
        Event::EmberTaken { id, .. } => by(*id, "ember", "ember_stolen"),
        Event::Sheltered { .. } => centred("shelter"),
        Event::Signal { name, .. } => {
            let distance = |named: &NamedCell| named.cell.centre().distance(ear);
            if player_room.levers.iter().any(|lever| lever.name == *name && distance(lever) <= LEVER_REACH) {
                return centred("lever");
            }
            let gates = player_room.gates.iter().filter(|gate| gate.name == *name);
            let nearest = gates.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
            Some(SoundCue::at("gate", nearest.cell.centre(), ear))
        }
        Event::Summoned { id, .. } => by_creature("summoned", *id),
        Event::Became { id, .. } => by_creature("became", *id),
        Event::Stomped { room, at, .. } => here("stomped", room, *at),
        Event::Blocked { id, .. } => by_creature("blocked", *id),
        Event::Healed { id, .. } => by(*id, "healed", "healed"),
        Event::Stunned { id: Subject::Player } => centred("player_stunned"),
        Event::Grabbed { id, .. } => by(*id, "grabbed", "grabbed"),
        Event::Hurled { id, .. } => by(*id, "throw", "throw"),
        Event::Splashed { id, .. } => by(*id, "splash", "splash"),
        Event::Rustled { id, .. } => by(*id, "rustle", "rustle"),
        Event::Struck => centred("player_strike"),
        Event::BlockFell { room, at } => here("crumble", room, *at),
        Event::BlockLanded { room, at } => here("thud", room, *at),
        Event::Weather { phase, .. } => centred(phase),
        Event::Beacon { lit, .. } => centred(if *lit { "beacon" } else { "refused" }),
        Event::Reloaded => centred("reloaded"),
        Event::ReloadFailed(_) | Event::ScriptError(_) => centred("refused"),
        _ => None,
    }
}
