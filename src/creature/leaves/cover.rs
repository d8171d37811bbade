//! Leaves about reeds, alcoves, water and lights.

use super::*;
use crate::geometry::{Cell, Vec2};
use crate::level::{FixedLight, Patches};
use crate::physics::Body;
use crate::sight::{clear_line, light_reaches};

/// A sniff finds a player who is in cover within this many tiles of its body.
const SNIFF_REACH: f32 = 1.0;

pub const LEAVES: &[LeafDef] = &[
    leaf("in_cover", &[TARGET])
        .help(
            "The target's middle is in reeds or an alcove. The player must also be hiding there, with the \
             lamp shuttered.",
        )
        .runs(Test(|me, args| {
            let found = me.locate(&args[0])?;
            if found.who == Some(Subject::Player) && found.velocity.is_some() {
                return Ok(matches!(me.scene.player.visibility, PlayerVisibility::InCover { .. }));
            }
            let patches = &me.scene.places.features(found.point.room).patches;
            Ok(patches.cover_at(Cell::containing(found.middle())).is_some())
        })),
    leaf("in_water", &[TARGET]).help("The target's feet are in water.").runs(Test(|me, args| {
        let point = me.locate(&args[0])?.point;
        Ok(me.scene.places.features(point.room).patches.wets(point.at))
    })),
    leaf("is_lit", &[TARGET])
        .help(
            "One of this room's lights reaches the target's middle. Carried lights count if \
             `senses.carried_lights` is on. The player's lamp never does.",
        )
        .runs(Test(|me, args| {
            let middle = me.locate_here(&args[0])?.middle();
            Ok(me.is_lit(middle))
        })),
    leaf("nearest_cover", &[]).help("The nearest floor in this room that is in reeds or an alcove.").runs(
        Target(|me, _| nearest(me, me.scene.places.features(me.scene.room).hiding_places.iter().copied())),
    ),
    leaf("nearest_light", &[])
        .help("The nearest `Light` in this room that is on.")
        .runs(Target(|me, _| nearest(me, me.fixed_lights().map(|light| light.cell)))),
];

fn nearest(me: &ThinkContext, cells: impl Iterator<Item = Cell>) -> LeafResult<TargetPosition> {
    let distance = |at: &Vec2| at.distance_squared(me.actor.body.feet);
    let at = cells.map(Cell::feet).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    Ok(TargetPosition { height: 1.0, ..TargetPosition::place(me.here(at.ok_or(LeafError::NoTarget)?)) })
}

impl ThinkContext {
    pub(super) fn patches(&self) -> &Patches {
        &self.scene.places.features(self.scene.room).patches
    }

    fn fixed_lights(&self) -> impl Iterator<Item = &FixedLight> {
        self.scene
            .places
            .features(self.scene.room)
            .lights
            .iter()
            .filter(|light| light.is_on(&self.scene.signals))
    }

    pub(super) fn is_lit(&self, point: Vec2) -> bool {
        let reaches = |light| light_reaches(&self.scene.terrain, light, point);
        if self.scene.tuning.carried_lights == 1 {
            self.scene.lights.iter().copied().any(reaches)
        } else {
            self.fixed_lights().any(|light| reaches((light.at(), light.radius)))
        }
    }

    /// Whether cover would hide it from the player, with this body.
    pub(super) fn would_lurk(&self, body: &Body) -> bool {
        self.scene
            .player_eye()
            .is_some_and(|eye| is_lurking(&self.personality.traits, body, self.patches(), eye))
    }

    /// Makes it sure of a player who is in cover just beside it.
    pub(super) fn sniff_out_player(&mut self) {
        let Some(&SensedPlayer { actor, room, .. }) = self.scene.player_here() else { return };
        let (own, now) = (&self.actor.body, self.scene.now);
        let is_beside = room == self.scene.room
            && actor.body.feet.distance(own.feet) <= SNIFF_REACH + own.size.x / 2.0
            && clear_line(&self.scene.terrain, own.centre(), actor.body.centre());
        if is_beside && self.overlooks(Subject::Player) {
            let memory = &mut self.knowledge.memory;
            memory.record(TargetPosition::of(&actor, room).known_position(), now).certainty = 1.0;
            memory.watched_player = Some(now);
        }
    }
}
