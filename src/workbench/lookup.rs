//! What the workbench often asks of a world.

use crate::behaviour::SourceLocation;
use crate::creature::{Personality, Subject};
use crate::level::Room;
use crate::world::{Creature, CreatureBody, World};

pub fn player_room(world: &World) -> &Room {
    world.content().room(world.player().room)
}

pub fn personality_of<'a>(world: &'a World, creature: &Creature) -> &'a Personality {
    world.content().personalities.get(creature.kind)
}

/// Where its own declaration begins, or else an ancestor's.
pub fn first_field(personality: &Personality) -> Option<&SourceLocation> {
    let fields = personality.field_sources.values();
    fields
        .min_by_key(|field| (field.author != personality.name, field.origin.spot))
        .map(|field| &field.origin)
}

/// Its kind and its id.
pub fn creature_name(world: &World, id: u32) -> String {
    let kind = world.creature(id).map_or("creature", |creature| &personality_of(world, creature).name);
    format!("{kind} {id}")
}

/// The creatures in the player's room.
pub fn creatures_here(world: &World) -> impl Iterator<Item = (&Creature, &CreatureBody)> {
    world.creatures_in(world.player().room).filter_map(|creature| Some((creature, creature.on_screen()?)))
}

/// The same, the nearest to the player first.
pub fn nearest_first(world: &World) -> Vec<&Creature> {
    let mut here: Vec<&Creature> = creatures_here(world).map(|(creature, _)| creature).collect();
    let distance = |creature: &Creature| creature.feet().distance(world.player().body.feet);
    here.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    here
}

pub fn body_name(world: &World, who: Subject) -> String {
    who.id().map_or("you".into(), |id| creature_name(world, id))
}
