//! The meshes that are built anew for every frame, sorted by whether sight may hide them.

use std::f32::consts::TAU;

use glam::Vec3;

use super::cones::paint_cones;
use super::draw::{Fill, LAMPLIGHT, Mesh, PALE, STEEL, SolidAndGlowMeshes};
use super::features::{paint_lights, paint_patches_in_front};
use super::ground::{StaticRoomArt, paint_beacon, paint_flag, paint_landmark_lights, paint_machines};
use super::marks::{paint_gear, paint_leash, paint_plain_body, paint_player_marks, paint_status_marks};
use super::particles::VENOM;
use super::pickups::{paint_loose_pickup, paint_pickup};
use super::snapshot::CreatureView;
use super::sprites::{PlacedSprite, SpriteLayers};
use super::state::InterpolatedFrame;
use super::weather::paint_weather;

use crate::geometry::{Cell, Vec2, vec2};
use crate::locomotion::AnimState;

#[derive(Default)]
pub struct DynamicMeshes {
    /// Behind the terrain.
    pub cones: Mesh,
    pub machines: Mesh,
    /// Creatures, embers and shots: drawn only where the player sees.
    pub in_sight: SolidAndGlowMeshes,
    /// The player, the weather, bodies inside rock, and marks over creatures that are seen.
    pub always: SolidAndGlowMeshes,
    pub sprites: SpriteLayers<Vec<PlacedSprite>>,
}

impl DynamicMeshes {
    pub fn paint(art: &StaticRoomArt, frame: InterpolatedFrame) -> Self {
        let Self { mut cones, mut machines, mut in_sight, mut always, mut sprites } = Self::default();
        let InterpolatedFrame { state, snapshot, blend, view } = frame;
        let (area, time) = (view.cells(3), frame.time());
        paint_lights(art, frame, &mut cones, &mut machines, &mut always.glow);
        paint_cones(frame, &mut cones);
        paint_machines(art, frame, area, &mut machines);
        if let Some(beacon) = art.room.beacon {
            match &snapshot.beacon_sprite {
                Some(sprite) => sprites.behind.push(PlacedSprite::of_beacon(sprite, beacon.cell, frame)),
                None if snapshot.game.beacon.look.as_ref().is_some_and(|own| own.look.hidden) => {}
                None if snapshot.game.beacon.name != "beacon" => {
                    paint_flag(beacon.cell, frame, &mut machines)
                }
                None => paint_beacon(art, beacon, frame, &mut machines, &mut always.glow),
            }
        }
        paint_landmark_lights(art, area, time, &mut machines, &mut always.glow);

        for &ember in snapshot.embers.iter().filter(|&&ember| area.contains(Cell::containing(ember))) {
            paint_loose_pickup(frame, ember, &mut in_sight, &mut sprites.in_sight);
        }
        let rim_colour = art.theme.haze.lerp(LAMPLIGHT, 0.25);
        let is_in_rock = |creature: &CreatureView| {
            creature.phases && snapshot.sight.sees_in_rock(creature.actor.body.bounds())
        };
        for creature in state.crowd.iter().map(|&index| &snapshot.creatures[index]) {
            if !area.contains(Cell::of_feet(creature.actor.body.feet)) {
                continue;
            }
            let placed = |sprite| PlacedSprite::without_rig(sprite, creature, time, frame.lag());
            match (creature.sprite.as_deref(), is_in_rock(creature)) {
                (Some(sprite), true) => sprites.always.push(placed(sprite)),
                (Some(sprite), false) => sprites.in_sight.push(placed(sprite)),
                (None, true) => paint_plain_body(creature, frame, &mut always.solid),
                (None, false) => paint_plain_body(creature, frame, &mut in_sight.solid),
            }
        }
        for (creature, animated) in frame.visible_creatures() {
            let (meshes, own_sprites) = if is_in_rock(creature) {
                (&mut always, &mut sprites.always)
            } else {
                (&mut in_sight, &mut sprites.in_sight)
            };
            let glow = std::mem::take(&mut meshes.glow);
            if let Some(leash) = creature.leash {
                paint_leash(leash, animated.rig.centre(blend), &mut meshes.solid);
            }
            match animated.rig.placed_sprite(creature, blend) {
                Some(placed) => own_sprites.push(placed),
                None => animated.rig.paint(creature, frame, rim_colour, meshes),
            }
            paint_gear(creature, &animated.rig, blend, meshes);
            let own_glow = std::mem::replace(&mut meshes.glow, glow);
            // The glows of a crowd would add up to white.
            if state.crowd.is_empty() {
                meshes.glow.append(&own_glow);
            }
            if creature.carries_ember {
                let jaws = animated.rig.head(blend) + vec2(creature.actor.facing.sign() * 0.25, 0.0);
                paint_pickup(frame, jaws, 0.7, &mut in_sight, &mut sprites.in_sight);
            }
            paint_status_marks(creature, &animated.rig, frame, &mut always.glow);
        }
        for stone in &snapshot.stones {
            let at = frame.position_of(stone);
            always.glow.spike(at, at - stone.velocity * 0.06, 0.12, Fill::translucent(PALE, 0.25));
            let corners = (0..5u8).map(|side| {
                let radius = 0.11 + 0.03 * f32::from(side % 2);
                at + Vec2::from_angle(at.x * 3.0 + f32::from(side) * TAU / 5.0) * radius
            });
            always.solid.polygon(corners, Fill::new(PALE * 0.55, LAMPLIGHT * 0.9));
        }
        for shot in snapshot.shots.iter().filter(|shot| area.contains(Cell::containing(shot.at))) {
            let (at, tail) = (frame.position_of(shot), shot.velocity.clamp_length_max(14.0) * 0.035);
            // A straight tail would not lie on a curved trail.
            let tail = if shot.has_trail { tail * 0.4 } else { tail };
            in_sight.solid.capsule(at, 0.14, at - tail, 0.03, Fill::plain(VENOM));
            in_sight.glow.halo(at, 0.8, Fill::glow(VENOM * 0.45));
        }
        let mut player = SolidAndGlowMeshes::default();
        if snapshot.player.actor.anim != AnimState::Pipe {
            if !snapshot.player.is_hidden {
                paint_player(frame, rim_colour, &mut player, &mut sprites.always);
                always.solid.append(&player.solid);
                always.glow.append(&player.glow);
            }
            paint_player_marks(frame, &mut always.glow);
        }
        paint_patches_in_front(art, frame, &mut always);
        if state.cover > 0.01 {
            // Cover hides the player from creatures, but must not from whoever is playing.
            always.glow.append_silhouette(
                &player.solid,
                Vec2::ZERO,
                Fill::translucent(STEEL, 0.2 * state.cover),
            );
        }
        let is_visible = |id: u32| state.creatures.get(&id).is_some_and(|animated| animated.is_visible);
        state.particles.paint(blend, is_visible, &mut always.glow);
        paint_weather(&art.theme, frame, &mut always.glow);
        Self { cones, machines, in_sight, always, sprites }
    }
}

/// `rim` is the colour of a body's lit edge.
fn paint_player(
    frame: InterpolatedFrame,
    rim: Vec3,
    meshes: &mut SolidAndGlowMeshes,
    sprites: &mut Vec<PlacedSprite>,
) {
    let InterpolatedFrame { state, snapshot, blend, .. } = frame;
    let is_flashing = snapshot.player.is_invulnerable;
    let flash = if is_flashing { 0.3 + 0.3 * (frame.time() * 18.0).sin() } else { 0.0 };
    let Some((own, rig)) = snapshot.player.as_creature.as_ref().zip(state.player_look.as_ref()) else {
        let lamp = snapshot.game.player.has_lamp.then(|| frame.lamp_openness());
        return state.player_rig.paint(blend, lamp, flash, meshes);
    };
    match rig.placed_sprite(own, blend) {
        Some(placed) if own.health > 0 => {
            sprites.push(PlacedSprite { flash: placed.flash.max(flash), ..placed })
        }
        Some(placed) => sprites.push(placed),
        None if own.look.hidden => {}
        None => rig.paint(own, frame, rim, meshes),
    }
}
