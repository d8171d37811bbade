//! Why a creature does or does not see the player.

use super::lookup::personality_of;
use crate::creature::PlayerVisibility;
use crate::geometry::Vec2;
use crate::sight::clear_line;
use crate::world::{Creature, World};

/// Whether `sees("player")` would hold if it were asked now, and why, in words.
pub fn sight_of_player(world: &World, creature: &Creature) -> (bool, String) {
    let (player, senses) = (world.player(), personality_of(world, creature).senses);
    let (Some(on_screen), true) = (creature.on_screen(), creature.room == player.room) else {
        return (false, "you are in another room".into());
    };
    if !player.is_exposed() {
        let state = match (player.pipe, player.health) {
            (Some(_), _) => "in a pipe",
            (_, 0) => "down",
            _ => "in a shelter",
        };
        return (false, format!("you are {state}"));
    }
    let visibility = world.player_visibility();
    if visibility.is_hidden_from(creature.mind.memory()) {
        return (false, "you are in cover, and it did not see you go in".into());
    }
    let senses = senses.while_clinging(on_screen.locomotion.surface().is_some());
    let (eye, range) = (on_screen.body.eye(), range_for_player(world, creature));
    let judge = |spot: Vec2| {
        let (offset, distance) = (spot - eye, spot.distance(eye));
        let degrees =
            (offset.x * on_screen.locomotion.facing.sign() / distance.max(f32::EPSILON)).acos().to_degrees();
        if range <= 0.0 {
            (false, "it is blind".into())
        } else if distance > range {
            let lamp = match visibility {
                PlayerVisibility::LampOpen => "",
                PlayerVisibility::InLight => " while a light is on you",
                PlayerVisibility::InCover { .. } | PlayerVisibility::Dim => " with the lamp shuttered",
            };
            (false, format!("you are {distance:.1} tiles off, and its range is {range:.1}{lamp}"))
        } else if senses.fov < 360.0 && degrees > senses.fov / 2.0 {
            (false, format!("you are {degrees:.0}° from its nose, and it sees to {:.0}°", senses.fov / 2.0))
        } else if !clear_line(world.terrain(creature.room), eye, spot) {
            (false, "a wall is in the way".into())
        } else {
            (true, format!("you are {distance:.1} tiles off, in its cone"))
        }
    };
    let at_eye = judge(player.body.eye());
    if at_eye.0 { at_eye } else { judge(player.body.centre()) }
}

pub(super) fn range_for_player(world: &World, creature: &Creature) -> f32 {
    let content = world.content();
    let scale = world.player_visibility().range_share(&content.tuning.senses);
    content.personalities.get(creature.kind).senses.range * scale
}
