//! Sensing and thinking: a frozen scene goes to each mind in a room, and its orders are carried out.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::{Creature, Event, Maker, World};
use crate::creature::{
    self, Actor, Deed, KindId, Ledger, Mind, Orders, Personality, Scene, Situation, Subject, Succession,
};
use crate::geometry::Facing;
use crate::level::RoomId;
use crate::locomotion::Order;
use crate::physics::Body;

const ON_THE_HEELS_TICKS: u32 = 120;

impl Creature {
    pub(super) fn actor(&self) -> Option<Actor> {
        let (figure, who) = (self.figure()?, Subject::Creature(self.id));
        Some(Actor {
            who,
            kind: Some(self.kind),
            body: figure.body,
            facing: figure.legs.facing,
            health: self.vitals.health,
        })
    }

    /// Off screen it stands at the last place that it passed.
    fn actor_anywhere(&self, personality: &Personality) -> Actor {
        self.actor().unwrap_or_else(|| Actor {
            who: Subject::Creature(self.id),
            kind: Some(self.kind),
            body: Body::new(self.feet(), personality.gait.size(false)),
            facing: Facing::Right,
            health: self.vitals.health,
        })
    }

    /// Runs its mind in a scene.
    fn consult(
        &mut self,
        scene: &Rc<Scene>,
        ledger: &mut Ledger,
        work: impl FnOnce(&mut Mind, Situation) -> Orders,
    ) -> Orders {
        let personality = scene.cast.get(self.kind);
        let me = self.actor_anywhere(personality);
        let situation = Situation {
            scene,
            personality,
            graph: self.figure().map(|figure| Rc::clone(&figure.graph)),
            me,
            report: self.figure().map(|figure| figure.legs.report()).unwrap_or_default(),
            stunned: self.vitals.is_stunned(scene.now.into()),
            carrying: self.vitals.ember.is_some(),
            ledger,
        };
        work(&mut self.mind, situation)
    }
}

impl World {
    /// Everyone on a stage thinks, unless closures use up the tick's budget first.
    pub(super) fn think(&mut self, stage: usize) {
        let room = self.stages[stage].room;
        let mut scene = self.scene(stage);
        scene.noises.extend(
            self.rules.noises.extract_if(.., |(made_in, _)| *made_in == room).map(|(_, noise)| noise),
        );
        let (scene, ids) = (Rc::new(scene), &self.stages[stage].ids);
        self.rules.ledger.open(self.content.tuning.script.budget);
        let first_in_line = self.rules.first_in_line.remove(&room).unwrap_or(0);
        let (later, first) = ids.split_at(ids.partition_point(|&id| id < first_in_line));
        let (mut deeds, mut postponed) = (Vec::new(), 0);
        for &id in first.iter().chain(later) {
            let Some(index) = self.index_of(id) else { continue };
            let creature = &mut self.creatures[index];
            let personality = scene.cast.get(creature.kind);
            if personality.has_closures && self.rules.ledger.is_spent() {
                self.rules.first_in_line.entry(room).or_insert(id);
                postponed += 1;
                creature
                    .figure_mut()
                    .into_iter()
                    .for_each(|figure| figure.legs.obey(figure.legs.journey().map(Order::Go)));
                continue;
            }
            let orders = creature.consult(&scene, &mut self.rules.ledger, Mind::think);
            if let Some(figure) = creature.figure_mut() {
                figure.legs.obey(orders.movement);
                figure.legs.facing = orders.face.unwrap_or(figure.legs.facing);
            }
            let alert = creature.mind.alert(personality);
            if std::mem::replace(&mut creature.vitals.alert, alert) != alert {
                self.events.push(Event::Alert { id, state: alert.name() });
            }
            (creature.vitals.pose, creature.vitals.gaze) = (orders.pose, orders.gaze);
            deeds.extend(orders.deeds.into_iter().map(|deed| (id, deed)));
        }
        if postponed > 0 && !std::mem::replace(&mut self.rules.has_overspent, true) {
            self.events.push(Event::OverBudget { postponed });
        }
        self.carry_out(deeds);
    }

    /// Ticks one creature's small brain, on screen or off, unless the tick's budget for closures is spent.
    pub(super) fn ponder(&mut self, index: usize) {
        let scene = Rc::new(self.bare_scene(self.creatures[index].room));
        let creature = &mut self.creatures[index];
        if !(scene.cast.get(creature.kind).has_closures && self.rules.ledger.is_spent()) {
            let (id, orders) = (creature.id, creature.consult(&scene, &mut self.rules.ledger, Mind::ponder));
            self.carry_out(orders.deeds.into_iter().map(|deed| (id, deed)).collect());
        }
    }

    fn scene(&self, stage: usize) -> Scene {
        let room = self.stages[stage].room;
        let living = self.stages[stage]
            .ids
            .iter()
            .filter_map(|&id| self.creature(id)?.actor())
            .filter(|actor| actor.health > 0);
        let mut creatures: Vec<Actor> = living.collect();
        creatures.sort_by_key(|actor| actor.kind);
        let kinds = creatures.chunk_by(|a, b| a.kind == b.kind).filter_map(|alike| alike[0].kind);
        let sought = kinds.flat_map(|kind| &self.content.cast.get(kind).named_kinds).copied().collect();
        let elsewhere = self.elsewhere(room, &sought);
        Scene { creatures, elsewhere, embers: self.embers(room).collect(), ..self.bare_scene(room) }
    }

    /// One of each of these kinds from every other room that has any.
    fn elsewhere(&self, room: RoomId, kinds: &BTreeSet<KindId>) -> Vec<(RoomId, Actor)> {
        if kinds.is_empty() {
            return Vec::new();
        }
        let mut met = BTreeSet::new();
        let others = self
            .creatures
            .iter()
            .filter(|other| other.room != room && other.vitals.health > 0 && kinds.contains(&other.kind));
        let firsts = others.filter(|other| met.insert((other.room, other.kind)));
        firsts.map(|other| (other.room, other.actor_anywhere(self.content.cast.get(other.kind)))).collect()
    }

    /// A room with no creatures or embers in it.
    fn bare_scene(&self, room: RoomId) -> Scene {
        let (hero, player) = (self.hero(), &self.player);
        Scene {
            now: self.tick as u32,
            room,
            terrain: self.terrain(room).clone(),
            cast: Rc::clone(&self.content.cast),
            landmarks: Rc::clone(&self.content.landmarks),
            tuning: self.content.tuning.senses,
            rain_near: self.weather().is_threatening(),
            player: Some(creature::Player {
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
            creatures: Vec::new(),
            elsewhere: Vec::new(),
            embers: Vec::new(),
            noises: Vec::new(),
        }
    }

    /// For creatures on this stage that are about to go off screen. Their legs keep their journeys.
    pub(super) fn halt_minds(&mut self, stage: usize, ids: &[u32]) {
        let deeds = self.visit_minds(stage, ids, Mind::halt);
        self.carry_out(deeds);
        for &id in ids {
            let Some(index) = self.index_of(id) else { continue };
            let vitals = &mut self.creatures[index].vitals;
            (vitals.pose, vitals.gaze) = (None, None);
            if vitals.health == 0 {
                self.remove_creature(id);
            }
        }
    }

    /// Called under the old content, before anything is renumbered.
    pub(super) fn adopt_minds(&mut self, succession: &Succession) {
        for stage in 0..self.stages.len() {
            let ids = self.stages[stage].ids.clone();
            let deeds = self.visit_minds(stage, &ids, |mind, situation| mind.adopt(succession, situation));
            self.carry_out(deeds);
        }
        let (mut scenes, mut deeds) = (BTreeMap::new(), Vec::new());
        for index in 0..self.creatures.len() {
            let Creature { id, room, .. } = self.creatures[index];
            if self.creatures[index].figure().is_none() {
                let scene = scenes.entry(room).or_insert_with(|| Rc::new(self.bare_scene(room)));
                let orders =
                    self.creatures[index].consult(scene, &mut self.rules.ledger, |mind, situation| {
                        mind.adopt(succession, situation)
                    });
                deeds.extend(orders.deeds.into_iter().map(|deed| (id, deed)));
            }
        }
        self.carry_out(deeds);
    }

    fn visit_minds(
        &mut self,
        stage: usize,
        ids: &[u32],
        work: impl Fn(&mut Mind, Situation) -> Orders,
    ) -> Vec<(u32, Deed)> {
        let (scene, mut deeds) = (Rc::new(self.scene(stage)), Vec::new());
        // Cleanups get one chance, so theirs is a budget apart.
        self.rules.ledger.open(self.content.tuning.script.budget);
        for &id in ids {
            let Some(index) = self.index_of(id) else { continue };
            let orders = self.creatures[index].consult(&scene, &mut self.rules.ledger, &work);
            deeds.extend(orders.deeds.into_iter().map(|deed| (id, deed)));
        }
        deeds
    }

    /// In order of id, whoever thought first.
    fn carry_out(&mut self, mut deeds: Vec<(u32, Deed)>) {
        deeds.sort_by_key(|&(id, _)| id);
        for (id, deed) in deeds {
            let body = self.creature(id).and_then(|creature| Some((creature.room, creature.actor()?)));
            match (deed, body) {
                (Deed::Say(text), _) => self.events.push(Event::Say { id, text }),
                (Deed::Print(text), _) => self.events.push(Event::Print { id, text }),
                (Deed::Mistake(problem), _) => self.events.push(Event::ScriptError(problem)),
                (_, None) => {}
                (Deed::Hit { area, blow }, Some((room, actor))) => self.swing(id, room, &actor, area, blow),
                (Deed::Shoot { velocity, blow }, Some((room, actor))) => {
                    self.shoot(id, room, &actor, velocity, blow)
                }
                (Deed::Noise { radius }, Some((room, actor))) => {
                    self.make_noise(room, actor.body.feet, radius, Maker::Creature(id))
                }
                (Deed::Call { radius, news }, Some((room, actor))) => {
                    self.call_pack(id, room, &actor, radius, news)
                }
                (Deed::PickUp, Some((room, actor))) => self.grasp_ember(id, room, &actor),
                (Deed::Drop, _) => self.drop_ember(id),
            }
        }
    }

    /// Those on the player's heels see which way the player has left `room`.
    pub(super) fn witness_exit(&mut self, room: RoomId) {
        let (now, body) = (self.tick as u32, self.player.body);
        let point = creature::Point { room: self.player.room, at: body.feet };
        let news = creature::News { who: Subject::Player, kind: None, point, height: body.size.y };
        for id in self.stage(room).map(|stage| stage.ids.clone()).unwrap_or_default() {
            let Some(index) = self.index_of(id) else { continue };
            let mind = &mut self.creatures[index].mind;
            if mind.is_after_player(now.saturating_sub(ON_THE_HEELS_TICKS)) {
                mind.learn(news, now);
            }
        }
    }

    fn call_pack(&mut self, id: u32, room: RoomId, caller: &Actor, radius: f32, news: creature::News) {
        self.events.push(Event::Call { id, radius });
        let (Some(kind), Some(stage)) = (caller.kind, self.stages.iter().find(|stage| stage.room == room))
        else {
            return;
        };
        let pack = &self.content.cast.get(kind).relations.pack;
        for &other in stage.ids.iter().filter(|&&other| other != id) {
            let Some(index) = self.index_of(other) else { continue };
            let mate = &mut self.creatures[index];
            if pack.includes(Some(mate.kind)) && mate.feet().distance(caller.body.feet) <= radius {
                mate.mind.hear_of(news, self.tick as u32);
            }
        }
    }
}
