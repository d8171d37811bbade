//! Sensing and thinking: a frozen scene goes to each mind in a room, and its orders are carried out.

use std::rc::Rc;

use super::{Creature, Event, Presence, World};
use crate::creature::{self, Actor, Deed, Ledger, Mind, Orders, Scene, Situation, Subject, Succession};
use crate::level::RoomId;
use crate::locomotion::Order;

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

    /// Runs its mind in a scene, if it has a body.
    fn consult(
        &mut self,
        scene: &Rc<Scene>,
        ledger: &mut Ledger,
        work: impl FnOnce(&mut Mind, Situation) -> Orders,
    ) -> Orders {
        let (Some(me), Presence::Realized(figure)) = (self.actor(), &self.presence) else {
            return Orders::default();
        };
        let situation = Situation {
            scene,
            personality: scene.cast.get(self.kind),
            graph: Rc::clone(&figure.graph),
            me,
            report: figure.legs.report(),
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

    fn scene(&self, stage: usize) -> Scene {
        let (room, hero, player) = (self.stages[stage].room, self.hero(), &self.player);
        let living = self.stages[stage]
            .ids
            .iter()
            .filter_map(|&id| self.creature(id)?.actor())
            .filter(|actor| actor.health > 0);
        let mut creatures: Vec<Actor> = living.collect();
        creatures.sort_by_key(|actor| actor.kind);
        Scene {
            now: self.tick as u32,
            room,
            terrain: self.terrain(room).clone(),
            cast: Rc::clone(&self.content.cast),
            landmarks: Rc::clone(&self.content.landmarks),
            tuning: self.content.tuning.senses,
            player: Some(creature::Player {
                actor: Actor {
                    who: Subject::Player,
                    kind: None,
                    body: player.body,
                    facing: player.controls.facing,
                    health: hero.health,
                },
                room: player.room,
                concealed: player.pipe.is_some() || hero.health == 0,
                lamp_open: hero.lamp_open,
                lamp_radius: self.lamp_radius(),
            }),
            creatures,
            embers: self.embers(room).collect(),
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
            let deeds = self.visit_minds(stage, &ids, |mind, situation| {
                mind.adopt(&Rc::clone(situation.personality), succession, Some(situation))
            });
            self.carry_out(deeds);
        }
        for creature in self.creatures.iter_mut().filter(|creature| creature.figure().is_none()) {
            creature.mind.adopt(self.content.cast.get(creature.kind), succession, None);
        }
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
            let Some((room, actor)) =
                self.creature(id).and_then(|creature| Some((creature.room, creature.actor()?)))
            else {
                continue;
            };
            match deed {
                Deed::Say(text) => self.events.push(Event::Say { id, text }),
                Deed::Print(text) => self.events.push(Event::Print { id, text }),
                Deed::Mistake(problem) => self.events.push(Event::ScriptError(problem)),
                Deed::Hit { area, blow } => self.swing(room, &actor, area, blow),
                Deed::Shoot { velocity, blow } => self.shoot(id, room, &actor, velocity, blow),
                Deed::Noise { radius } => {
                    self.make_noise(room, actor.body.feet, radius, super::Maker::Creature(id))
                }
                Deed::Call { radius, news } => self.call_pack(id, room, &actor, radius, news),
                Deed::PickUp => self.grasp_ember(id, room, &actor),
                Deed::Drop => self.drop_ember(id),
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
