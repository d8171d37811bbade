//! Where a target is.

use serde::Serialize;

use super::{
    Actor, Arg, Context, KindId, Meaning, Names, News, Param, Point, Reply, Scene, Shape, Stop, Subject,
    Value,
};
use crate::geometry::{Cell, Vec2, vec2};
use crate::level::RoomId;

/// A marker is seen if a small creature standing on it would be.
const MARKER_HEIGHT: f32 = 0.8;
/// A bare point is looked at just above itself, since it is often on a floor.
const POINT_HEIGHT: f32 = 0.1;
/// How many closures may each return another.
const MOST_HOPS: usize = 4;

/// A target's whereabouts on this tick.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Fix {
    pub point: Point,
    pub height: f32,
    pub who: Option<Subject>,
    pub kind: Option<KindId>,
    /// Known only while the position is the true one.
    pub velocity: Option<Vec2>,
}

impl Fix {
    pub fn of(actor: &Actor, room: RoomId) -> Self {
        let (point, velocity) = (Point { room, at: actor.body.feet }, Some(actor.body.velocity));
        Self { point, height: actor.body.size.y, who: Some(actor.who), kind: actor.kind, velocity }
    }

    pub fn place(point: Point) -> Self {
        Self { point, height: POINT_HEIGHT, who: None, kind: None, velocity: None }
    }

    pub fn remembered(news: News) -> Self {
        Self { point: news.point, height: news.height, who: Some(news.who), kind: news.kind, velocity: None }
    }

    pub fn news(&self) -> News {
        let who = self.who.unwrap_or(Subject::Place(Cell::of_feet(self.point.at)));
        News { who, kind: self.kind, point: self.point, height: self.height }
    }

    pub fn middle(&self) -> Vec2 {
        self.point.at - vec2(0.0, self.height / 2.0)
    }
}

impl Context {
    pub(super) fn locate(&mut self, target: &Arg) -> Result<Fix, Stop> {
        match target {
            Arg::Closure(_) => {
                let target = self.settle(target)?;
                self.locate(&target)
            }
            Arg::Cue(word, args) => match word.meaning {
                Meaning::Target(locate) => locate(self, args),
                _ => Err(Stop::Missing),
            },
            Arg::Value(value) => self.locate_value(value),
            _ => self.locate_value(&*target.value(&self.psyche.params).ok_or(Stop::Missing)?),
        }
    }

    fn locate_value(&self, value: &Value) -> Result<Fix, Stop> {
        let fix = match value {
            Value::Text(name) => self.locate_name(name),
            _ => value.point().map(|at| Fix::place(self.here(at))),
        };
        fix.ok_or(Stop::Missing)
    }

    /// The target itself, or if it is a closure, the target that the closure returns.
    pub(super) fn settle(&mut self, target: &Arg) -> Result<Arg, Stop> {
        let Arg::Closure(closure) = target else { return Ok(target.clone()) };
        let mistake = |cause: String| Stop::Mistake(cause, Some(closure.origin().clone()));
        let mut settled = target.clone();
        for _ in 0..MOST_HOPS {
            let Arg::Closure(next) = &settled else { return Ok(settled) };
            settled = match self.call(&**next, None)? {
                Reply::Arg(Arg::Value(Value::Nothing)) => return Err(Stop::Missing),
                Reply::Arg(cue @ Arg::Cue(..)) if cue.has_closure() => break,
                Reply::Arg(returned) => returned,
                Reply::Status(_) => break,
            };
            let result = Param::new("the result", Shape::Target);
            self.scene
                .cast
                .targets
                .admit("a target's closure", &result, &settled, &self.psyche.params)
                .map_err(mistake)?;
        }
        Err(mistake(format!("a target's closure must return () or {}", Shape::Target)))
    }

    fn locate_name(&self, name: &str) -> Option<Fix> {
        if name == Names::PLAYER {
            return self.scene.player.map(|player| Fix::of(&player.actor, player.room));
        }
        let Scene { landmarks, room, cast, elsewhere, .. } = &*self.scene;
        if let Some(markers) = landmarks.markers.get(name) {
            let here = markers.iter().filter(|marker| marker.room == *room);
            let nearest = here.min_by(|a, b| self.distance(**a).total_cmp(&self.distance(**b)));
            let nearest = nearest.copied().or_else(|| landmarks.far_marker(*room, name))?;
            return Some(Fix { height: MARKER_HEIGHT, ..Fix::place(nearest) });
        }
        let family = &cast.get(cast.find(name)?).family;
        self.nearest_of(family, |_| true).or_else(|| {
            let is_meant = |(_, other): &&(_, Actor)| other.kind.is_some_and(|kind| family.contains(&kind));
            elsewhere.iter().find(is_meant).map(|(room, other)| Fix::of(other, *room))
        })
    }

    /// The nearest other creature in the room that is of one of these kinds.
    pub(super) fn nearest_of(&self, kinds: &[KindId], counts: impl Fn(&Fix) -> bool) -> Option<Fix> {
        let mut nearest = (f32::INFINITY, None);
        for other in kinds.iter().flat_map(|&kind| self.scene.of_kind(kind)) {
            let (distance, fix) =
                (other.body.feet.distance_squared(self.me.body.feet), Fix::of(other, self.scene.room));
            if distance < nearest.0 && other.who != self.me.who && counts(&fix) {
                nearest = (distance, Some(fix));
            }
        }
        nearest.1
    }

    /// For something remembered, this asks whether it is in sight now, wherever it has got to.
    pub(super) fn sees(&mut self, target: &Arg) -> Result<bool, Stop> {
        let fix = self.locate(target)?;
        self.sees_fix(fix)
    }

    fn sees_fix(&mut self, fix: Fix) -> Result<bool, Stop> {
        let fix = match fix.who {
            Some(who) if fix.velocity.is_none() => {
                Fix::of(self.scene.actor(who, fix.kind).ok_or(Stop::Missing)?, self.scene.room)
            }
            _ => fix,
        };
        Ok(self.look_at(&fix))
    }

    /// Where and on which tick the target was last in plain sight.
    pub(super) fn last_seen(&mut self, target: &Arg) -> Result<(Fix, u32), Stop> {
        let target = self.settle(target)?;
        let located = self.locate(&target);
        if let Ok(fix) = located {
            _ = self.sees_fix(fix);
        }
        let scene = self.scene.clone();
        let name = target.value(&self.psyche.params).and_then(|value| value.text().cloned());
        let kind = name
            .filter(|name| !scene.landmarks.markers.contains_key(name))
            .and_then(|name| scene.cast.find(&name));
        let who = if kind.is_some() { None } else { Some(located?.news().who) };
        let family = kind.map_or(&[][..], |kind| &scene.cast.get(kind).family);
        let meant =
            |news: &News| Some(news.who) == who || news.kind.is_some_and(|kind| family.contains(&kind));
        let traces = self.psyche.memory.traces.iter().filter(|trace| meant(&trace.news));
        let sightings = traces.filter_map(|trace| Some((trace.seen?, trace.news.height)));
        let ((point, when), height) = sightings.max_by_key(|&((_, when), _)| when).ok_or(Stop::Missing)?;
        Ok((Fix { height, ..Fix::place(point) }, when))
    }

    pub(super) fn here(&self, at: Vec2) -> Point {
        Point { room: self.scene.room, at }
    }

    /// From its feet. Anything in another room is infinitely far.
    pub(super) fn distance(&self, point: Point) -> f32 {
        if point.room == self.scene.room { point.at.distance(self.me.body.feet) } else { f32::INFINITY }
    }

    /// The target, if it is in this room.
    pub(super) fn locate_here(&mut self, target: &Arg) -> Result<Fix, Stop> {
        Some(self.locate(target)?).filter(|fix| fix.point.room == self.scene.room).ok_or(Stop::Missing)
    }
}
