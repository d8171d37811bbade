//! One room, frozen for a tick, as every mind in it finds it.

use std::cell::{Ref, RefCell};
use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use serde::Serialize;

use crate::creature::{
    CreatureId, KindId, MarkerAndDenIndex, Personalities, PlayerVisibility, Subject, TargetPosition,
    WorldPoint,
};
use crate::geometry::{Aabb, Facing, Vec2};
use crate::level::{RoomId, Terrain};
use crate::physics::{Body, LiftPlatform, fits};
use crate::sight::{sees_box_through_rock, sees_lit_box};
use crate::tuning::SensesTuning;

const PICK_UP_REACH: f32 = 1.0;

/// A body as minds find it.
#[derive(Clone, Copy, Debug)]
pub struct Actor {
    pub who: Subject,
    /// The player has none.
    pub kind: Option<KindId>,
    pub body: Body,
    pub facing: Facing,
    pub health: u32,
}

impl Actor {
    /// Whether an ember that lies at `at` is within its reach.
    pub fn can_pick_up(&self, at: Vec2) -> bool {
        let Aabb { min, max } = self.body.bounds();
        at.distance(at.clamp(min, max)) <= PICK_UP_REACH
    }
}

#[derive(Clone, Copy, Debug)]
pub struct SensedPlayer {
    pub actor: Actor,
    /// Which may not be the scene's.
    pub room: RoomId,
    /// In a pipe or a shelter, or down: neither seeing nor seen.
    pub concealed: bool,
    pub visibility: PlayerVisibility,
    /// How far the player sees now.
    pub lamp_radius: f32,
    pub max_health: u32,
    /// Where the player came into `room`.
    pub entrance: Vec2,
    pub embers: u32,
    pub has_won: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Noise {
    pub at: WorldPoint,
    /// How far ordinary ears hear it in the open.
    pub radius: f32,
    /// Nobody, for a stone.
    pub maker: Option<Subject>,
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub now: u32,
    pub room: RoomId,
    pub terrain: Terrain,
    pub personalities: Rc<Personalities>,
    pub places: Rc<MarkerAndDenIndex>,
    pub tuning: SensesTuning,
    pub rain_near: bool,
    pub player: SensedPlayer,
    /// The living that are not intangible, in order of kind and then of id.
    pub creatures: Vec<Actor>,

    /// The loose ones.
    pub embers: Vec<Vec2>,
    /// Made during the last tick.
    pub noises: Vec<Noise>,
    pub signals: Rc<BTreeSet<Rc<str>>>,
    pub lifts: Vec<LiftPlatform>,
    /// Fixed and carried, each with its radius.
    pub lights: Vec<(Vec2, f32)>,
    /// The living in the rooms on screen that adjoin this one.
    pub across_seams: Vec<(RoomId, Actor)>,
    pub cache: RefCell<SceneQueryCache>,
}

/// Answers that the first mind to ask works out for the rest.
#[derive(Clone, Debug, Default)]
pub struct SceneQueryCache {
    /// For a personality, the nearest of its family in another room.
    pub(super) elsewhere: Vec<(KindId, Option<TargetPosition>)>,
    /// The feet and the index of each of `creatures`, in order of kind and then of x.
    by_x: Vec<(Vec2, usize)>,
    /// Where each kind that is here lies in `by_x`, in order of kind.
    kinds: Vec<(Option<KindId>, Range<usize>)>,
    /// The personalities that have one of their family here.
    families: Vec<KindId>,
}

/// Every creature in the world, for what lies beyond a scene.
pub trait CreatureLookup {
    /// In order of id.
    fn residents(&self, room: RoomId) -> &[(CreatureId, KindId)];
    fn count(&self, kind: KindId) -> usize;
    /// Off screen it stands at the last place that it passed.
    fn actor(&self, id: CreatureId, personalities: &Personalities) -> Option<(RoomId, Actor)>;
    /// How many more may be summoned into a room.
    fn summons_left(&self, room: RoomId) -> usize;
    fn summoner_of(&self, id: CreatureId) -> Option<CreatureId>;
    fn holder_of(&self, who: Subject) -> Option<CreatureId>;
    fn held_by(&self, holder: CreatureId) -> Option<Subject>;
    fn is_hidden_by_holder(&self, who: Subject) -> bool;
}

impl Scene {
    /// Becomes `next`, whose lists must be empty, and keeps the memory of its own.
    pub fn replace_with(&mut self, next: Self) {
        fn emptied<T>(mut list: Vec<T>) -> Vec<T> {
            list.clear();
            list
        }
        let old = std::mem::replace(self, next);
        (self.creatures, self.embers) = (emptied(old.creatures), emptied(old.embers));
        (self.noises, self.lifts) = (emptied(old.noises), emptied(old.lifts));
        (self.lights, self.across_seams) = (emptied(old.lights), emptied(old.across_seams));
        self.cache = old.cache;
        let SceneQueryCache { elsewhere, by_x, kinds, families } = self.cache.get_mut();
        elsewhere.clear();
        by_x.clear();
        kinds.clear();
        families.clear();
    }

    /// Makes a scene with nothing in it one of another room.
    pub fn turn_to(&mut self, room: RoomId, terrain: &Terrain) {
        if self.room != room {
            (self.room, self.terrain) = (room, terrain.clone());
        }
        self.cache.get_mut().elsewhere.clear();
    }

    pub fn of_kind(&self, kind: KindId) -> &[Actor] {
        &self.creatures[self.range_of(kind)]
    }

    fn range_of(&self, kind: KindId) -> Range<usize> {
        let before = |kind: u32| self.creatures.partition_point(|actor| actor.kind < Some(KindId(kind)));
        before(kind.0)..before(kind.0 + 1)
    }

    /// Sorts the creatures, the first time that a mind needs it.
    fn sorted(&self) -> Ref<'_, SceneQueryCache> {
        if self.cache.borrow().by_x.len() < self.creatures.len() {
            let SceneQueryCache { by_x, kinds, families, .. } = &mut *self.cache.borrow_mut();
            for alike in self.creatures.chunk_by(|a, b| a.kind == b.kind) {
                let first = by_x.len();
                by_x.extend(alike.iter().map(|actor| actor.body.feet).zip(first..));
                kinds.push((alike[0].kind, first..by_x.len()));
                by_x[first..].sort_unstable_by(|a, b| a.0.x.total_cmp(&b.0.x).then(a.1.cmp(&b.1)));
                families
                    .extend(alike[0].kind.iter().flat_map(|&kind| &self.personalities.get(kind).ancestors));
            }
            families.sort_unstable();
            families.dedup();
        }
        self.cache.borrow()
    }

    pub(super) fn families(&self) -> Ref<'_, [KindId]> {
        Ref::map(self.sorted(), |cache| &cache.families[..])
    }

    /// The nearest creature of these kinds that counts; of equals, the first.
    pub(super) fn nearest(
        &self,
        kinds: &[KindId],
        from: Vec2,
        counts: impl Fn(&Actor) -> bool,
    ) -> Option<&Actor> {
        let (cache, mut best) = (self.sorted(), (f32::INFINITY, usize::MAX));
        for &kind in kinds {
            let Ok(found) = cache.kinds.binary_search_by_key(&Some(kind), |&(kind, _)| kind) else {
                continue;
            };
            let by_x = &cache.by_x[cache.kinds[found].1.clone()];
            let (left, right) = by_x.split_at(by_x.partition_point(|(feet, _)| feet.x < from.x));
            self.scan_outward(right.iter(), from, &counts, &mut best);
            self.scan_outward(left.iter().rev(), from, &counts, &mut best);
        }
        self.creatures.get(best.1)
    }

    /// `best` is the squared distance and the index of the nearest so far.
    fn scan_outward<'a>(
        &self,
        outward: impl Iterator<Item = &'a (Vec2, usize)>,
        from: Vec2,
        counts: impl Fn(&Actor) -> bool,
        best: &mut (f32, usize),
    ) {
        for &(feet, index) in outward {
            if best.0 == 0.0 || (feet.x - from.x).powi(2) > best.0 {
                break;
            }
            let candidate = (feet.distance_squared(from), index);
            if candidate < *best && counts(&self.creatures[index]) {
                *best = candidate;
            }
        }
    }

    /// The creatures whose feet are within `tiles` of a point, each with its distance, in no useful order.
    pub(super) fn within(&self, tiles: f32, from: Vec2) -> Vec<(f32, &Actor)> {
        let (cache, mut found) = (self.sorted(), Vec::new());
        for (_, range) in &cache.kinds {
            let by_x = &cache.by_x[range.clone()];
            let first = by_x.partition_point(|(feet, _)| from.x - feet.x > tiles);
            for &(feet, index) in by_x[first..].iter().take_while(|(feet, _)| feet.x - from.x <= tiles) {
                if feet.distance(from) <= tiles {
                    found.push((feet.distance(from), &self.creatures[index]));
                }
            }
        }
        found
    }

    /// A point of this room or of one that adjoins it, as this room counts it.
    pub fn local(&self, point: WorldPoint) -> Option<Vec2> {
        if point.room == self.room {
            Some(point.at)
        } else {
            Some(point.at + self.places.corner_of(point.room, self.room)?)
        }
    }

    /// The player, if not concealed and in this room or one that adjoins it.
    pub(crate) fn player_here(&self) -> Option<&SensedPlayer> {
        let is_here =
            self.player.room == self.room || self.places.corner_of(self.player.room, self.room).is_some();
        (is_here && !self.player.concealed).then_some(&self.player)
    }

    /// Where the lamp is, as this room counts it.
    pub(crate) fn player_eye(&self) -> Option<Vec2> {
        let player = self.player_here()?;
        self.local(WorldPoint { room: player.room, at: player.actor.body.eye() })
    }

    /// Someone who is alive, and here or across a seam.
    pub(crate) fn find(&self, who: Subject, kind: Option<KindId>) -> Option<TargetPosition> {
        let Some(kind) = kind else {
            return self.player_here().map(|player| TargetPosition::of(&player.actor, player.room));
        };
        let actors = self.of_kind(kind);
        let here =
            actors.get(actors.partition_point(|actor| actor.who < who)).map(|actor| (self.room, actor));
        let mut all = here.into_iter().chain(self.across_seams.iter().map(|(room, actor)| (*room, actor)));
        all.find(|(_, actor)| actor.who == who).map(|(room, actor)| TargetPosition::of(actor, room))
    }

    /// By the lamp, or by another light.
    pub(crate) fn player_sees(&self, bounds: Aabb, phases: bool) -> bool {
        let Some(eye) = self.player_eye() else { return false };
        let (terrain, radius) = (&self.terrain, self.player.lamp_radius);
        sees_lit_box(terrain, eye, radius, &self.lights, bounds)
            || (phases
                && !fits(terrain, bounds)
                && sees_box_through_rock(terrain, eye, radius, &self.lights, bounds))
    }
}
