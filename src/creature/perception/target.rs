//! Where a target is.

use std::rc::Rc;

use serde::Serialize;

use crate::creature::{
    Actor, Arg, ArgDef, ArgType, BodySnapshotForScript, ClosureResult, KindId, KnownPosition, LeafError,
    LeafFunction, LeafResult, Personality, Scene, Subject, ThinkContext, ValidTargetNames, Value, WorldPoint,
};
use crate::geometry::{Aabb, Vec2, vec2};
use crate::level::RoomId;

/// A marker is seen if a small creature standing on it would be.
const MARKER_HEIGHT: f32 = 0.8;
/// A bare point is looked at just above itself, since it is often on a floor.
const POINT_HEIGHT: f32 = 0.1;
/// How many closures may each return another.
const MAX_NESTED_CLOSURES: usize = 4;

/// A target's position on this tick.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct TargetPosition {
    pub point: WorldPoint,
    pub height: f32,
    pub who: Option<Subject>,
    pub kind: Option<KindId>,
    /// Known only while the position is the true one.
    pub velocity: Option<Vec2>,
}

impl TargetPosition {
    pub fn of(actor: &Actor, room: RoomId) -> Self {
        let (point, velocity) = (WorldPoint { room, at: actor.body.feet }, Some(actor.body.velocity));
        Self { point, height: actor.body.size.y, who: Some(actor.who), kind: actor.kind, velocity }
    }

    pub fn place(point: WorldPoint) -> Self {
        Self { point, height: POINT_HEIGHT, who: None, kind: None, velocity: None }
    }

    fn marker(point: WorldPoint) -> Self {
        Self { height: MARKER_HEIGHT, ..Self::place(point) }
    }

    pub fn remembered(position: KnownPosition) -> Self {
        Self {
            point: position.point,
            height: position.height,
            who: position.who,
            kind: position.kind,
            velocity: None,
        }
    }

    pub fn known_position(&self) -> KnownPosition {
        KnownPosition { who: self.who, kind: self.kind, point: self.point, height: self.height }
    }

    pub fn middle(&self) -> Vec2 {
        self.point.at - vec2(0.0, self.height / 2.0)
    }
}

impl ThinkContext {
    pub(crate) fn locate(&mut self, target: &Arg) -> LeafResult<TargetPosition> {
        match target {
            Arg::Closure(_) => {
                let target = self.resolve_closure(target)?;
                self.locate(&target)
            }
            Arg::TargetCall(def, args) => match def.run {
                LeafFunction::Target(locate) => locate(self, args),
                _ => Err(LeafError::NoTarget),
            },
            Arg::Value(value) => self.locate_value(value),
            _ => self.locate_value(&*target.value(&self.knowledge.params).ok_or(LeafError::NoTarget)?),
        }
    }

    fn locate_value(&self, value: &Value) -> LeafResult<TargetPosition> {
        let found = match value {
            Value::Text(name) => self.locate_name(name),
            Value::Body(body) => return self.position_of(body.who),
            _ => value.point().map(|at| TargetPosition::place(self.here(at))),
        };
        found.ok_or(LeafError::NoTarget)
    }

    /// The target itself, or if it is a closure, the target that the closure returns.
    pub(crate) fn resolve_closure(&mut self, target: &Arg) -> LeafResult<Arg> {
        let Arg::Closure(closure) = target else { return Ok(target.clone()) };
        let mistake = |cause: String| LeafError::Script(cause, Some(closure.origin().clone()));
        let mut resolved = target.clone();
        for _ in 0..MAX_NESTED_CLOSURES {
            let Arg::Closure(next) = &resolved else { return Ok(resolved) };
            resolved = match self.call(&**next, None)? {
                ClosureResult::Arg(Arg::Value(Value::Nothing)) => return Err(LeafError::NoTarget),
                ClosureResult::Arg(call @ Arg::TargetCall(..)) if call.has_closure() => break,
                ClosureResult::Arg(returned) => returned,
                ClosureResult::Status(_) => break,
            };
            let result = ArgDef::new("the result", ArgType::Target);
            let (names, params) = (&self.scene.personalities.targets, &self.knowledge.params);
            names
                .check_arg("a target's closure", &result, &resolved, params)
                .map_err(|it| mistake(it.message))?;
        }
        Err(mistake(format!("a target's closure must return () or {}", ArgType::Target)))
    }

    pub(super) fn locate_name(&self, name: &str) -> Option<TargetPosition> {
        if name == ValidTargetNames::PLAYER {
            return Some(TargetPosition::of(&self.scene.player.actor, self.scene.player.room));
        }
        let Scene { places, room, personalities, .. } = &*self.scene;
        if places.markers.contains_key(name) {
            let far = || places.far_marker(*room, name).map(TargetPosition::marker);
            return self
                .nearest_marker(places.markers_in(*room).get(name).map_or(&[], Vec::as_slice))
                .or_else(far);
        }
        let Personality { id, family, .. } = &**personalities.get(personalities.find(name)?);
        let is_intangible = |&kind: &KindId| personalities.get(kind).is_intangible();
        let here = if self.in_small_brain || family.iter().any(is_intangible) {
            // The scene does not have these bodies in it.
            self.living_in(*room, family)
                .min_by(|a, b| self.distance(a.point).total_cmp(&self.distance(b.point)))
        } else {
            self.nearest_of(family, |_| true)
        };
        here.or_else(|| self.nearest_elsewhere(*id, family))
    }

    pub(super) fn nearest_marker(&self, markers: &[WorldPoint]) -> Option<TargetPosition> {
        let nearest = markers.iter().min_by(|a, b| self.distance(**a).total_cmp(&self.distance(**b)));
        nearest.copied().map(TargetPosition::marker)
    }

    /// The others of these kinds in any room, in order of id.
    fn living_in(&self, room: RoomId, kinds: &[KindId]) -> impl Iterator<Item = TargetPosition> {
        let alike = self.creatures.residents(room).iter().filter(|(_, kind)| kinds.contains(kind));
        let actors =
            alike.filter_map(|&(id, _)| Some(self.creatures.actor(id, &self.scene.personalities)?.1));
        actors
            .filter(|other| other.health > 0 && other.who != self.actor.who)
            .map(move |other| TargetPosition::of(&other, room))
    }

    /// One of a personality's family, from the room fewest exits away that has any.
    fn nearest_elsewhere(&self, kind: KindId, family: &[KindId]) -> Option<TargetPosition> {
        let cached = &mut self.scene.cache.borrow_mut().elsewhere;
        if let Some(&(_, found)) = cached.iter().find(|(known, _)| *known == kind) {
            return found;
        }
        let here = self.creatures.residents(self.scene.room).iter().filter(|(_, kind)| family.contains(kind));
        let mut found = None;
        if family.iter().map(|&kind| self.creatures.count(kind)).sum::<usize>() > here.count() {
            let rooms = self.scene.places.outward_from(self.scene.room);
            found = rooms.iter().find_map(|&room| self.living_in(room, family).next());
        }
        cached.push((kind, found));
        found
    }

    /// The nearest other creature in the room that is of one of these kinds.
    pub(crate) fn nearest_of(
        &self,
        kinds: &[KindId],
        counts: impl Fn(&TargetPosition) -> bool,
    ) -> Option<TargetPosition> {
        let position = |other: &Actor| TargetPosition::of(other, self.scene.room);
        let counts = |other: &Actor| other.who != self.actor.who && counts(&position(other));
        self.scene.nearest(kinds, self.actor.body.feet, counts).map(position)
    }

    /// For something remembered, this asks whether it is in sight now, wherever it has got to.
    pub(crate) fn sees(&mut self, target: &Arg) -> LeafResult<bool> {
        let found = self.locate(target)?;
        self.sees_position(found)
    }

    pub(super) fn sees_position(&mut self, found: TargetPosition) -> LeafResult<bool> {
        self.knowledge.uses_senses = true;
        let found = match found.who {
            Some(who) if found.velocity.is_none() => {
                self.scene.find(who, found.kind).ok_or(LeafError::NoTarget)?
            }
            _ => found,
        };
        Ok(self.look_at(&found))
    }

    pub(crate) fn here(&self, at: Vec2) -> WorldPoint {
        WorldPoint { room: self.scene.room, at }
    }

    /// From its feet. Anything beyond this room and those that adjoin it is infinitely far.
    pub(crate) fn distance(&self, point: WorldPoint) -> f32 {
        self.scene.local(point).map_or(f32::INFINITY, |at| at.distance(self.actor.body.feet))
    }

    /// The target as this room counts it, if it is here or across a seam.
    pub(crate) fn locate_here(&mut self, target: &Arg) -> LeafResult<TargetPosition> {
        let found = self.locate(target)?;
        self.localize(found)
    }

    pub(crate) fn localize(&self, found: TargetPosition) -> LeafResult<TargetPosition> {
        Ok(TargetPosition {
            point: self.here(self.scene.local(found.point).ok_or(LeafError::NoTarget)?),
            ..found
        })
    }

    /// Any body in the world. A corpse counts.
    pub(crate) fn find(&self, who: Subject) -> LeafResult<(RoomId, Actor)> {
        match who {
            _ if who == self.actor.who => Ok((self.scene.room, self.actor)),
            Subject::Player => Ok((self.scene.player.room, self.scene.player.actor)),
            Subject::Creature(id) => {
                self.creatures.actor(id, &self.scene.personalities).ok_or(LeafError::NoTarget)
            }
        }
    }

    pub(crate) fn position_of(&self, who: Subject) -> LeafResult<TargetPosition> {
        self.find(who).map(|(room, actor)| TargetPosition::of(&actor, room))
    }

    /// The body that a target is. A place stands for whoever else is there.
    pub(crate) fn locate_body(&mut self, target: &Arg) -> LeafResult<(RoomId, Actor)> {
        let found = self.locate(target)?;
        if let Some(who) = found.who {
            return self.find(who);
        }
        let at = self.localize(found)?.point.at;
        let there = self
            .others()
            .filter(|other| other.body.bounds().overlaps(Aabb::standing(at, Vec2::splat(POINT_HEIGHT))));
        let nearest = there.min_by(|a, b| a.body.feet.distance(at).total_cmp(&b.body.feet.distance(at)));
        nearest.map(|actor| (self.scene.room, *actor)).ok_or(LeafError::NoTarget)
    }

    /// The other bodies in the room that can be sensed.
    pub(crate) fn others(&self) -> impl Iterator<Item = &Actor> {
        let creatures = self.scene.creatures.iter().filter(|other| other.who != self.actor.who);
        self.sensed_player().into_iter().chain(creatures)
    }

    /// If in this room, and neither concealed nor hidden from it.
    fn sensed_player(&self) -> Option<&Actor> {
        let player = self.scene.player_here()?;
        (player.room == self.scene.room && !self.overlooks(Subject::Player)).then_some(&player.actor)
    }

    /// Those of them within `tiles`, nearest first.
    pub(crate) fn others_within(&self, tiles: f32) -> Vec<(f32, &Actor)> {
        let feet = self.actor.body.feet;
        let mut near = self.scene.within(tiles, feet);
        if let Some(player) = self.sensed_player() {
            near.push((player.body.feet.distance(feet), player));
        }
        near.retain(|&(distance, other)| distance <= tiles && other.who != self.actor.who);
        near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.who.cmp(&b.1.who)));
        near
    }

    pub(crate) fn max_health(&self, actor: &Actor) -> u32 {
        actor.kind.map_or(self.scene.player.max_health, |kind| self.scene.personalities.get(kind).health)
    }

    pub(crate) fn body_value(&self, actor: &Actor) -> Value {
        let kind = actor.kind.map_or_else(
            || ValidTargetNames::PLAYER.into(),
            |kind| self.scene.personalities.get(kind).name.clone(),
        );
        let Actor { who, facing, health, .. } = *actor;
        // Its own mind is not among the creatures while it thinks.
        let summoner = if who == self.actor.who {
            self.knowledge.summoner
        } else {
            who.id().and_then(|id| self.creatures.summoner_of(id))
        };
        Value::Body(Rc::new(BodySnapshotForScript {
            who,
            kind,
            feet: actor.body.feet,
            facing,
            health,
            max_health: self.max_health(actor),
            summoner,
        }))
    }
}
