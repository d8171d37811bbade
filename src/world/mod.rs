//! The game as a value. [`World`] is data in a few parts, and a system is a function of the parts that it
//! needs. Only `tick`, `effects`, `command` and `reload` may change a whole world; they hand its parts out.

mod census;
mod command;
mod context;
mod creatures;
mod effects;
mod event;
mod hash;
mod link_test;
mod minds;
mod observer;
mod player;
mod progress;
mod reload;
mod rooms;
mod rules;
mod snapshot;
mod teleport;
mod tick;
mod weather;

use std::rc::Rc;

pub use census::Census;
pub use command::{WorkbenchWorldEdit, WorldCommand};
pub use creatures::{Creature, CreatureBody, OffScreenState, ScreenPresence};
pub use event::Event;
pub use link_test::{LinkTestFailure, LinkTestWorld};
pub use observer::{TickObserver, TickPhase};
pub use player::Player;
pub use player::footfalls::{Footfall, footfall_noise};
pub use player::sight::PlayerVisibilityCheck;
pub use player::watcher::Watcher;
pub use progress::{GlyphKind, MissingProgress, RoomLayout, SavedCreature, SavedProgress};
pub use rooms::{CrumbleBlock, OnScreenRoom};
pub use rules::projectiles::Projectile;
use serde::Serialize;
pub use snapshot::WorldWithoutGraphs;
pub use weather::{WeatherPhase, WeatherSummary};

use crate::content::Content;
use crate::creature::{CarriedLight, CreatureId, Subject};
use crate::geometry::{Cell, Vec2};
use crate::level::{FixedLight, RoomId, Terrain};
use crate::locomotion::Leash;
use crate::nav::NavGraph;
use crate::scratch::Scratch;
use crate::sight::light_reaches;
use context::TickContext;
use creatures::{Creatures, SharedCreatures};
use minds::SharedThinkState;
use rooms::Rooms;
use rules::body_index::BodyIndex;
use weather::WeatherState;

#[derive(Clone, Serialize)]
pub struct World {
    ctx: TickContext,
    player: Player,
    creatures: SharedCreatures,
    rooms: Rooms,
    projectiles: Vec<Projectile>,
    weather: WeatherState,
    thinking: SharedThinkState,
    nearby: Scratch<BodyIndex>,
}

impl World {
    pub fn new(content: Rc<Content>, seed: u64) -> Self {
        let mut ctx = TickContext::new(Rc::clone(&content), seed);
        let (mut rooms, mut creatures) = (Rooms::new(&content), Creatures::new(&content));
        creatures::on_screen::show_around(&ctx, &mut rooms, &mut creatures, content.start());
        creatures::lifecycle::fill_spawns(&mut ctx, &mut rooms, &mut creatures);
        let (projectiles, weather, thinking, nearby) = Default::default();
        let (player, creatures) = (Player::at_start(&content), SharedCreatures(Rc::new(creatures)));
        Self { ctx, player, creatures, rooms, projectiles, weather, thinking, nearby }
    }

    /// What has happened since this was last called.
    pub fn take_events(&mut self) -> impl Iterator<Item = Event> {
        self.ctx.events.drain(..)
    }

    pub fn content(&self) -> &Rc<Content> {
        &self.ctx.content
    }

    /// Ticks done so far.
    pub fn now(&self) -> u64 {
        self.ctx.now
    }

    pub fn player(&self) -> &Player {
        &self.player
    }

    /// In order of id, until one is removed.
    pub fn creatures(&self) -> &[Creature] {
        &self.creatures
    }

    pub fn creature(&self, id: CreatureId) -> Option<&Creature> {
        self.creatures.by_id(id)
    }

    /// In order of id.
    pub fn creatures_in(&self, room: RoomId) -> impl Iterator<Item = &Creature> {
        self.creatures.in_room(room)
    }

    pub fn rooms(&self) -> &Rooms {
        &self.rooms
    }

    /// A room's cells as they are now.
    pub fn terrain(&self, room: RoomId) -> &Terrain {
        &self.rooms[room].terrain
    }

    /// Where a room's loose embers are, each as the feet of a small body.
    pub fn embers(&self, room: RoomId) -> impl Iterator<Item = Vec2> {
        self.rooms[room].embers.iter().map(|ember| ember.at)
    }

    /// Every light that shines in a room but the lamp, and from where.
    pub fn lights(&self, room: RoomId) -> impl Iterator<Item = (Vec2, CarriedLight)> {
        let shining =
            |light: &FixedLight| (light.at(), CarriedLight { radius: light.radius, colour: light.colour });
        self.fixed_lights(room).map(shining).chain(self.carried_lights(room))
    }

    /// Those that are on.
    pub fn fixed_lights(&self, room: RoomId) -> impl Iterator<Item = &FixedLight> {
        self.content().room(room).lights.iter().filter(|light| light.is_on(&self.rooms.signals))
    }

    /// Whether a fixed light reaches a point now.
    pub fn is_lit(&self, room: RoomId, point: Vec2) -> bool {
        self.fixed_lights(room)
            .any(|light| light_reaches(self.terrain(room), (light.at(), light.radius), point))
    }

    /// Those of a room's living creatures.
    pub fn carried_lights(&self, room: RoomId) -> impl Iterator<Item = (Vec2, CarriedLight)> {
        let carried =
            self.creatures_in(room).map(|creature| (creature, self.ctx.personality(creature.kind).light));
        carried
            .filter(|(_, light)| light.radius > 0.0)
            .filter_map(|(creature, light)| Some((creature.tangible()?.body.eye(), light)))
    }

    /// The plates that a body is standing on.
    pub fn pressed_plates(&self, room: RoomId) -> impl Iterator<Item = Cell> {
        let plates = self.content().room(room).plates.iter().map(|plate| plate.cell);
        plates.filter(move |&cell| {
            rooms::signals::is_pressed(&self.ctx, &self.player, &self.creatures, room, cell)
        })
    }

    pub fn holder_of(&self, who: Subject) -> Option<CreatureId> {
        self.creatures.ties.holder_of(who)
    }

    pub fn held_by(&self, holder: CreatureId) -> Option<Subject> {
        self.creatures.ties.held_by(holder)
    }

    /// How many more hits on its holder would free a held body, if any number would.
    pub fn hits_to_free(&self, who: Subject) -> Option<u32> {
        self.creatures.ties.holds.get(&who)?.hits_left()
    }

    pub fn is_hidden_by_holder(&self, who: Subject) -> bool {
        self.creatures.ties.is_hidden_by_holder(who)
    }

    /// Whether it dies or vanishes when its summoner does.
    pub fn is_bound(&self, id: CreatureId) -> bool {
        self.creatures.ties.parts.contains_key(&id)
    }

    pub fn leash_of(&self, creature: &Creature) -> Option<Leash> {
        creatures::ties::leash_of(self.content(), &self.creatures, creature)
    }

    /// The creature that would answer `use`.
    pub fn usable_creature(&self) -> Option<CreatureId> {
        rules::contact::nearest_usable(&self.ctx, &self.player, &self.rooms, &self.creatures)
    }

    /// Every graph that it keeps alive.
    pub fn graphs(&self) -> impl Iterator<Item = &Rc<NavGraph>> {
        self.rooms.states.iter().flat_map(|room| &room.graphs).map(|(_, graph)| graph)
    }

    pub fn projectiles(&self) -> &[Projectile] {
        &self.projectiles
    }

    pub fn weather(&self) -> WeatherSummary {
        self.weather.now(&self.ctx.content.tuning)
    }

    /// How far the player sees now.
    pub fn lamp_radius(&self) -> f32 {
        self.player.lamp_radius(&self.ctx.content.tuning)
    }
}
