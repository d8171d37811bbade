//! Sight, touch and hearing, into memory.

use crate::creature::{Actor, Noise, Scene, Subject, TargetPosition, ThinkContext, WorldPoint};
use crate::geometry::{Aabb, DT, Vec2, to_ticks, vec2};
use crate::level::RoomId;
use crate::maths;
use crate::sight::{clear_line, sees_body};

/// How sure glimpses alone can make a creature.
const GLIMPSED: f32 = 0.6;
/// How sure it must be to think that something is worth a look.
const WORTH_A_LOOK: f32 = 0.2;
/// How many times sooner it is sure of something beside it than of something at the limit of its range.
const CLOSE_UP: f32 = 4.0;

/// A hunter this close to where it last knew its prey to be, with nothing sensed for this long, has lost it.
const ARRIVED: f32 = 2.0;
const SECOND_LOOK: f32 = 0.4;

impl ThinkContext {
    /// Runs before the tree does.
    pub(crate) fn sense(&mut self) {
        let (scene, personality) = (self.scene.clone(), self.personality.clone());
        self.knowledge.memory.fade(scene.now, &personality.senses, scene.tuning.doubt);
        self.watch_targets(&scene, &personality);
        let (prey, threats) = (&personality.relations.prey, &personality.relations.threats);
        if (prey.player || threats.player)
            && let Some(player) = scene.player_here()
            && !self.overlooks(Subject::Player)
        {
            self.notice(&player.actor, player.room);
        }
        for &kind in prey.kinds.iter().chain(threats.kinds.iter().filter(|kind| !prey.kinds.contains(kind))) {
            let me = self.actor.who;
            for other in scene.of_kind(kind).iter().filter(|other| other.who != me) {
                self.notice(other, scene.room);
            }
        }
        for (room, other) in &scene.across_seams {
            if prey.includes(other.kind) || threats.includes(other.kind) {
                self.notice(other, *room);
            }
        }
        for noise in &scene.noises {
            self.hear(noise);
        }
        self.drop_lost_targets();
    }

    /// Stops being sure of whoever has just died in front of it, or is plainly not where it last knew them.
    fn drop_lost_targets(&mut self) {
        let (scene, feet) = (&*self.scene, self.actor.body.feet);
        for index in 0..self.knowledge.memory.entries.len() {
            let entry = self.knowledge.memory.entries[index];
            let (position, unsensed) = (entry.position, scene.now - entry.sensed);
            let Some(at) = scene.local(position.point) else { continue };
            if entry.certainty < 1.0 {
                continue;
            }
            let place = TargetPosition { who: None, ..TargetPosition::remembered(position) };
            if unsensed == 1
                && position.point.room == scene.room
                && position.kind.is_some()
                && position.who.is_some_and(|who| scene.find(who, position.kind).is_none())
            {
                self.knowledge.memory.entries[index].certainty = 0.0;
            } else if unsensed > to_ticks(SECOND_LOOK)
                && at.distance(feet) <= ARRIVED
                && self.can_see(&place, self.range_for(position.who), 360.0)
            {
                self.knowledge.memory.lose(index, scene.now);
            }
        }
    }

    pub(crate) fn fov(&self) -> f32 {
        self.personality.senses.while_clinging(self.report.surface.is_some()).fov
    }

    /// How far off it can see this.
    pub(super) fn range_for(&self, who: Option<Subject>) -> f32 {
        let Scene { player, tuning, .. } = &*self.scene;
        let share = if who == Some(Subject::Player) { player.visibility.range_share(tuning) } else { 1.0 };
        self.personality.senses.range * share
    }

    /// Whether this is the player, in cover that hides them from it.
    pub(crate) fn overlooks(&self, who: Subject) -> bool {
        who == Subject::Player && self.scene.player.visibility.is_hidden_from(&self.knowledge.memory)
    }

    /// Whether the head or the middle of something is within `range`, within `fov` and in line of sight.
    pub(crate) fn can_see(&self, found: &TargetPosition, range: f32, fov: f32) -> bool {
        let (body, Some(feet)) = (&self.actor.body, self.scene.local(found.point)) else { return false };
        let in_view = |offset: Vec2| {
            offset.length_squared() <= range * range
                && (fov >= 360.0
                    || offset.x * self.actor.facing.sign()
                        >= offset.length() * maths::direction((fov / 2.0).to_radians()).x)
        };
        range > 0.0
            && found.kind.is_none_or(|kind| !self.scene.personalities.get(kind).is_intangible())
            && (found.who != Some(Subject::Player) || self.scene.player_here().is_some())
            && !found.who.is_some_and(|who| self.overlooks(who))
            && sees_body(&self.scene.terrain, (body.feet, body.size.y), (feet, found.height), in_view)
    }

    /// In range, in the cone and in line of sight. What is seen is remembered.
    pub(crate) fn look_at(&mut self, found: &TargetPosition) -> bool {
        let seen = match self.last_look {
            Some((position, seen)) if position == found.known_position() => seen,
            _ => self.can_see(found, self.range_for(found.who), self.fov()),
        };
        self.last_look = Some((found.known_position(), seen));
        if seen {
            let now = self.scene.now;
            self.knowledge.memory.record(found.known_position(), now).seen = Some((found.point, now));
        }
        seen
    }

    fn notice(&mut self, other: &Actor, room: RoomId) {
        let Some(feet) = self.scene.local(WorldPoint { room, at: other.body.feet }) else { return };
        let (senses, range) = (self.personality.senses, self.range_for(Some(other.who)));
        let (distance, wider) = (feet.distance(self.actor.body.feet), 1.0 + senses.edge);
        let touches = Aabb::standing(feet, other.body.size).overlaps(self.actor.body.bounds());
        if !touches && distance > range * wider + other.body.size.y + self.actor.body.size.y {
            return;
        }
        let found = TargetPosition::of(other, room);
        let Scene { player, tuning, .. } = &*self.scene;
        let factor = if other.who == Subject::Player { player.visibility.notice_factor(tuning) } else { 1.0 };
        let gain = DT / (senses.notice * factor).max(DT);
        let (gain, most) = if self.look_at(&found) && !touches {
            (gain * (1.0 + (CLOSE_UP - 1.0) * (1.0 - distance / range).max(0.0).powi(2)), 1.0)
        } else if touches
            || (self.knowledge.memory.is_sure_of(other.who) && self.can_see(&found, range, 360.0))
        {
            // Once it is sure, its head follows whatever its body does.
            (1.0, 1.0)
        } else if self.can_see(&found, range * wider, self.fov() * wider) {
            (gain / 2.0, GLIMPSED)
        } else {
            return;
        };
        let (memory, now) = (&mut self.knowledge.memory, self.scene.now);
        let entry = memory.record(found.known_position(), now);
        entry.certainty = (entry.certainty + gain).min(most).max(entry.certainty);
        if (WORTH_A_LOOK..1.0).contains(&entry.certainty) {
            memory.hunch = Some((found.point, now));
        } else if entry.certainty >= 1.0 {
            memory.hunch = None;
            if other.who == Subject::Player {
                memory.watched_player = Some(now);
            }
        }
    }

    fn hear(&mut self, noise: &Noise) {
        let (ear, reach) = (self.actor.body.eye(), noise.radius * self.personality.senses.hearing);
        let Some(at) = self.scene.local(noise.at) else { return };
        let source = at - vec2(0.0, 0.25);
        let distance = ear.distance(source);
        let audible = distance < reach
            && (distance < reach * self.scene.tuning.muffling
                || clear_line(&self.scene.terrain, ear, source));
        if !audible || noise.maker == Some(self.actor.who) {
            return;
        }
        let (memory, now) = (&mut self.knowledge.memory, self.scene.now);
        let point = noise.at;
        memory.noise = Some((point, now));
        let mut familiar = memory.entries.iter_mut().filter(|entry| entry.certainty >= 1.0);
        match familiar.find(|entry| noise.maker.is_some() && entry.position.who == noise.maker) {
            Some(entry) => (entry.position.point, entry.sensed) = (point, now),
            None => memory.hunch = Some((point, now)),
        }
    }
}
