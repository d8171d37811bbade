//! Freezing a room into the scene that its minds read. A scene that is put back in `spare` lends its memory to the next.

use std::mem::take;
use std::rc::Rc;

use smallvec::SmallVec;

use super::{Creature, World};
use crate::creature::{self, Actor, KindId, Personality, Scene, Subject};
use crate::geometry::{Facing, Vec2};
use crate::level::RoomId;
use crate::physics::Body;

impl Creature {
    pub(super) fn actor(&self) -> Option<Actor> {
        let (figure, who) = (self.on_screen()?, Subject::Creature(self.id));
        Some(Actor {
            who,
            kind: Some(self.kind),
            body: figure.body,
            facing: figure.locomotion.facing,
            health: self.vitals.health,
        })
    }

    /// Off screen it stands at the last place that it passed.
    pub(super) fn actor_anywhere(&self, personality: &Personality) -> Actor {
        self.actor().unwrap_or_else(|| Actor {
            who: Subject::Creature(self.id),
            kind: Some(self.kind),
            body: Body::new(self.feet(), personality.gait.size(false)),
            facing: Facing::Right,
            health: self.vitals.health,
        })
    }
}

impl World {
    /// A realized room with all that is in it. With `listening`, it takes the room's noises too.
    pub(super) fn scene(&mut self, stage: usize, listening: bool) -> Rc<Scene> {
        let room = self.stages[stage].room;
        let mut scene = self.empty_scene(room);
        let present = self.stages[stage].ids.iter().filter_map(|&id| self.creature(id)?.actor());
        scene.creatures.extend(present.filter(|actor| actor.health > 0));
        scene.creatures.sort_unstable_by_key(|actor| (actor.kind, actor.who.id()));
        scene.embers.extend(self.embers(room));
        self.find_elsewhere(&mut scene);
        let heard = self.rules.noises.extract_if(.., |(made_in, _)| listening && *made_in == room);
        scene.noises.extend(heard.map(|(_, noise)| noise));
        self.share(scene)
    }

    /// A room with no creatures or embers in it.
    pub(super) fn bare_scene(&mut self, room: RoomId) -> Rc<Scene> {
        let scene = self.empty_scene(room);
        self.share(scene)
    }

    /// For each kind that someone in the scene names as a target, one from the nearest other room that has any.
    fn find_elsewhere(&self, scene: &mut Scene) {
        let (cast, mut sought) = (&self.content.personalities, SmallVec::<[KindId; 16]>::new());
        let kinds = scene.creatures.chunk_by(|a, b| a.kind == b.kind).filter_map(|alike| alike[0].kind);
        let present = scene.creatures.iter().filter_map(|actor| self.creature(actor.who.id()?));
        let given = present.flat_map(|creature| self.kinds_given(creature));
        for &kind in kinds.flat_map(|kind| &cast.get(kind).named_kinds).chain(given) {
            if !sought.contains(&kind) && self.creatures.count(kind) > scene.of_kind(kind).len() {
                sought.push(kind);
            }
        }
        self.find_in_other_rooms(scene, sought);
    }

    /// A small brain's scene has no bodies, so each kind that it names is found for it: the nearest in its own
    /// room, else one from the nearest room that has any.
    pub(super) fn find_pondered(&self, thinker: &Creature, scene: &mut Scene) {
        let (cast, mut sought) = (&self.content.personalities, SmallVec::new());
        let distance = |feet: Vec2| feet.distance(thinker.feet());
        let named = &cast.get(thinker.kind).pondered_kinds;
        for &kind in named.iter().chain(self.kinds_given(thinker).filter(|kind| !named.contains(kind))) {
            let alike = self.rooms[thinker.room.index()]
                .residents
                .iter()
                .filter(|&&other| other.1 == kind && other.0 != thinker.id);
            let living =
                alike.filter_map(|&(id, _)| self.creature(id)).filter(|other| other.vitals.health > 0);
            match living.min_by(|a, b| distance(a.feet()).total_cmp(&distance(b.feet()))) {
                Some(other) => scene.elsewhere.push((thinker.room, other.actor_anywhere(cast.get(kind)))),
                None => sought
                    .extend((self.creatures.count(kind) > usize::from(kind == thinker.kind)).then_some(kind)),
            }
        }
        scene
            .elsewhere
            .sort_unstable_by(|(_, a), (_, b)| distance(a.body.feet).total_cmp(&distance(b.body.feet)));
        self.find_in_other_rooms(scene, sought);
    }

    /// The kinds that a creature's room names in its overrides.
    fn kinds_given<'a>(&'a self, creature: &'a Creature) -> impl Iterator<Item = &'a KindId> {
        let cast = &self.content.personalities;
        creature.mind.names_given().filter_map(|name| cast.find(name)).flat_map(|kind| &cast.get(kind).family)
    }

    fn find_in_other_rooms(&self, scene: &mut Scene, mut sought: SmallVec<[KindId; 16]>) {
        if sought.is_empty() {
            return;
        }
        for &room in self.content.places.outward_from(scene.room).iter() {
            for &(id, kind) in self.rooms[room.index()].residents.iter() {
                let Some(wanted) = sought.iter().position(|&sought| sought == kind) else { continue };
                if let Some(other) = self.creature(id).filter(|other| other.vitals.health > 0) {
                    scene.elsewhere.push((room, other.actor_anywhere(self.content.personalities.get(kind))));
                    sought.remove(wanted);
                }
            }
            if sought.is_empty() {
                return;
            }
        }
    }

    /// Its lists are the last scene's, emptied, if nothing still holds that.
    fn empty_scene(&mut self, room: RoomId) -> Scene {
        fn emptied<T>(list: &mut Vec<T>) -> Vec<T> {
            list.clear();
            take(list)
        }
        let last = self.spare.scene.as_mut().and_then(Rc::get_mut);
        let lists = last.map(|Scene { creatures, elsewhere, embers, noises, .. }| {
            (emptied(creatures), emptied(elsewhere), emptied(embers), emptied(noises))
        });
        let (creatures, elsewhere, embers, noises) = lists.unwrap_or_default();
        let (hero, player) = (self.hero(), &self.player);
        Scene {
            now: self.tick as u32,
            room,
            terrain: self.terrain(room).clone(),
            personalities: Rc::clone(&self.content.personalities),
            places: Rc::clone(&self.content.places),
            tuning: self.content.tuning.senses,
            rain_near: self.weather().is_threatening(),
            player: Some(creature::SensedPlayer {
                actor: Actor {
                    who: Subject::Player,
                    kind: None,
                    body: player.body,
                    facing: player.controls.facing,
                    health: hero.health,
                },
                room: player.room,
                concealed: !self.player_is_exposed(),
                lamp_open: hero.lamp_open,
                lamp_radius: self.lamp_radius(),
            }),
            creatures,
            elsewhere,
            embers,
            noises,
        }
    }

    fn share(&mut self, scene: Scene) -> Rc<Scene> {
        let mut last = self.spare.scene.take();
        let Some(memory) = last.as_mut().and_then(Rc::get_mut) else { return Rc::new(scene) };
        *memory = scene;
        last.expect("it has just been written to")
    }
}
