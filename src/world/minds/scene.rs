//! Freezing a room into the scene that its minds read. These only read the world, but for taking the last
//! scene's memory.

use std::rc::Rc;

use crate::creature::{CreatureLookup, Scene, SensedPlayer};
use crate::level::RoomId;
use crate::world::creatures::prefetch;
use crate::world::{Creature, World};

/// A room that is on screen, with all that is in it.
pub fn of_room(world: &mut World, room: RoomId) -> Rc<Scene> {
    let mut shared = of_empty_room(world, room);
    let scene = Rc::make_mut(&mut shared);
    let (content, personalities) = (world.content(), &world.content().personalities);
    let is_sensed = |it: &&Creature| it.vitals.health > 0 && !personalities.get(it.kind).is_intangible();
    let residents = world.creatures.residents(room);
    for (position, &(id, _)) in residents.iter().enumerate() {
        prefetch::bodies(&world.creatures, &residents[position..]);
        if let Some(creature) = world.creatures.by_id(id).filter(is_sensed) {
            scene.creatures.push(creature.actor(personalities));
        }
    }
    for &(next, _) in
        content.places.adjoining(room).iter().filter(|(next, _)| world.rooms.on_screen(*next).is_some())
    {
        let sensed = world.creatures.in_room(next).filter(is_sensed);
        scene.across_seams.extend(sensed.map(|creature| (next, creature.actor(personalities))));
    }
    scene.lights.extend(world.fixed_lights(room).map(|light| (light.at(), light.radius)));
    if personalities.all.iter().any(|personality| personality.light.radius > 0.0) {
        scene.lights.extend(world.carried_lights(room).map(|(at, light)| (at, light.radius)));
    }
    scene.creatures.sort_unstable_by_key(|actor| (actor.kind, actor.who));
    scene.embers.extend(world.embers(room));
    if let Some(shown) = world.rooms.on_screen(room) {
        scene.noises.extend(&shown.noises);
        scene.lifts.extend(shown.lifts.iter().chain(shown.platforms.iter().skip(shown.lifts.len())));
    }
    shared
}

/// With no creatures, embers or noises.
pub fn of_empty_room(world: &mut World, room: RoomId) -> Rc<Scene> {
    let (content, player) = (world.content(), &world.player);
    let scene = Scene {
        now: world.now() as u32,
        room,
        terrain: world.terrain(room).clone(),
        personalities: Rc::clone(&content.personalities),
        places: Rc::clone(&content.places),
        tuning: content.tuning.senses,
        rain_near: world.weather().is_threatening(),
        player: SensedPlayer {
            actor: player.actor(),
            room: player.room,
            concealed: !player.is_exposed(),
            visibility: world.player_visibility(),
            lamp_radius: world.lamp_radius(),
            max_health: content.tuning.combat.player_health,
            entrance: player.entrance,
            embers: player.embers,
            has_won: player.has_won,
        },
        creatures: Vec::new(),
        embers: Vec::new(),
        noises: Vec::new(),
        signals: Rc::clone(&world.rooms.signals),
        lifts: Vec::new(),
        lights: Vec::new(),
        across_seams: Vec::new(),
        cache: Default::default(),
    };
    let Some(mut last) = world.thinking.scene.take() else { return Rc::new(scene) };
    Rc::make_mut(&mut last).replace_with(scene);
    last
}
