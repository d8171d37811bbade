//! Sensing and thinking: a frozen scene goes to each mind in a room, and its orders are carried out.

use std::mem::take;
use std::rc::Rc;

use super::{Event, Maker, World};
use crate::creature::{self, Actor, Effect, Mind, Orders, ReloadMap, Scene, Subject, ThinkInput};
use crate::level::RoomId;
use crate::locomotion::MoveOrder;

const ON_THE_HEELS_TICKS: u32 = 120;

impl World {
    /// Runs a creature's mind in a scene. Its deeds wait for [`World::carry_out`].
    fn consult(
        &mut self,
        index: usize,
        scene: &Rc<Scene>,
        work: impl FnOnce(&mut Mind, ThinkInput) -> Orders,
    ) -> Orders {
        let creature = &mut self.creatures[index];
        let personality = scene.personalities.get(creature.kind);
        let situation = ThinkInput {
            scene,
            personality,
            graph: creature.on_screen().map(|figure| Rc::clone(&figure.graph)),
            me: creature.actor_anywhere(personality),
            report: creature.on_screen().map(|figure| figure.locomotion.report()).unwrap_or_default(),
            stunned: creature.vitals.is_stunned(scene.now.into()),
            carrying: creature.vitals.ember.is_some(),
            budget: &mut self.rules.ledger,
            effects: take(&mut self.spare.deeds),
        };
        let mut orders = work(&mut creature.mind, situation);
        if !orders.effects.is_empty() {
            self.spare.all_deeds.extend(orders.effects.drain(..).map(|deed| (creature.id, deed)));
        }
        self.spare.deeds = take(&mut orders.effects);
        orders
    }

    /// Everyone on a stage thinks, unless closures use up the tick's budget first.
    pub(super) fn think(&mut self, stage: usize) {
        let (room, scene) = (self.stages[stage].room, self.scene(stage, true));
        self.rules.ledger.reset(self.content.tuning.script.budget);
        let first_in_line = self.rules.first_in_line.remove(&room).unwrap_or(0);
        let ids = &self.stages[stage].ids;
        let (first, count, mut postponed) = (ids.partition_point(|&id| id < first_in_line), ids.len(), 0);
        for position in (first..count).chain(0..first) {
            let id = self.stages[stage].ids[position];
            let Some(index) = self.index_of(id) else { continue };
            let personality = scene.personalities.get(self.creatures[index].kind);
            if personality.has_closures && self.rules.ledger.is_spent() {
                self.rules.first_in_line.entry(room).or_insert(id);
                postponed += 1;
                if let Some(figure) = self.creatures[index].figure_mut() {
                    figure.locomotion.set_order(figure.locomotion.journey().map(MoveOrder::Go));
                }
                continue;
            }
            let (orders, creature) = (self.consult(index, &scene, Mind::think), &mut self.creatures[index]);
            if let Some(figure) = creature.figure_mut() {
                figure.locomotion.set_order(orders.movement);
                figure.locomotion.facing = orders.face.unwrap_or(figure.locomotion.facing);
            }
            let alert = creature.mind.alert(personality);
            if std::mem::replace(&mut creature.vitals.alert, alert) != alert {
                self.events.push(Event::Alert { id, state: alert.name() });
            }
            (creature.vitals.pose, creature.vitals.gaze) = (orders.pose, orders.gaze);
        }
        if postponed > 0 && !std::mem::replace(&mut self.rules.has_overspent, true) {
            self.events.push(Event::OverBudget { postponed });
        }
        // In order of id, whoever thought first.
        let early = self.spare.all_deeds.partition_point(|&(id, _)| id >= first_in_line);
        self.spare.all_deeds.rotate_left(early);
        self.spare.scene = Some(scene);
        self.carry_out();
    }

    /// Ticks one creature's small brain, on screen or off, unless the tick's budget for closures is spent.
    /// `scene` is a bare one of this tick, and is turned to the creature's room.
    pub(super) fn ponder(&mut self, index: usize, scene: &mut Rc<Scene>) {
        let creature = &self.creatures[index];
        if !(self.content.personalities.get(creature.kind).has_closures && self.rules.ledger.is_spent()) {
            let turned = Rc::make_mut(scene);
            if turned.room != creature.room {
                (turned.room, turned.terrain) = (creature.room, self.terrain(creature.room).clone());
            }
            turned.elsewhere.clear();
            self.find_pondered(creature, turned);
            self.consult(index, scene, Mind::think_small_brain);
            self.carry_out();
        }
    }

    /// For creatures on this stage that are about to go off screen. Their legs keep their journeys.
    pub(super) fn halt_minds(&mut self, stage: usize, ids: &[u32]) {
        self.visit_minds(stage, ids, Mind::halt);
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
    pub(super) fn adopt_minds(&mut self, succession: &ReloadMap) {
        for stage in 0..self.stages.len() {
            let ids = self.stages[stage].ids.clone();
            self.visit_minds(stage, &ids, |mind, situation| mind.reload(succession, situation));
        }
        for index in 0..self.creatures.len() {
            if self.creatures[index].on_screen().is_none() {
                let scene = self.bare_scene(self.creatures[index].room);
                self.consult(index, &scene, |mind, situation| mind.reload(succession, situation));
                self.spare.scene = Some(scene);
            }
        }
        self.carry_out();
    }

    fn visit_minds(&mut self, stage: usize, ids: &[u32], work: impl Fn(&mut Mind, ThinkInput) -> Orders) {
        let scene = self.scene(stage, false);
        // Cleanups get one chance, so theirs is a budget apart.
        self.rules.ledger.reset(self.content.tuning.script.budget);
        for &id in ids {
            self.index_of(id).into_iter().for_each(|index| _ = self.consult(index, &scene, &work));
        }
        self.spare.scene = Some(scene);
        self.carry_out();
    }

    fn carry_out(&mut self) {
        if self.spare.all_deeds.is_empty() {
            return;
        }
        let mut deeds = take(&mut self.spare.all_deeds);
        for (id, deed) in deeds.drain(..) {
            let body = self.creature(id).and_then(|creature| Some((creature.room, creature.actor()?)));
            match (deed, body) {
                (Effect::Say(text), _) => self.events.push(Event::Say { id, text }),
                (Effect::Print(text), _) => self.events.push(Event::Print { id, text }),
                (Effect::ScriptError(problem), _) => self.events.push(Event::ScriptError(problem)),
                (_, None) => {}
                (Effect::Strike { area, blow }, Some((room, actor))) => {
                    self.swing(id, room, &actor, area, blow)
                }
                (Effect::Shoot { velocity, blow }, Some((room, actor))) => {
                    self.shoot(id, room, &actor, velocity, blow)
                }
                (Effect::Noise { radius }, Some((room, actor))) => {
                    self.make_noise(room, actor.body.feet, radius, Maker::Creature(id))
                }
                (Effect::CallPack { radius, news }, Some((room, actor))) => {
                    self.call_pack(id, room, &actor, radius, news)
                }
                (Effect::PickUp, Some((room, actor))) => self.grasp_ember(id, room, &actor),
                (Effect::Drop, _) => self.drop_ember(id),
            }
        }
        self.spare.all_deeds = deeds;
    }

    /// Those on the player's heels see which way the player has left `room`.
    pub(super) fn witness_exit(&mut self, room: RoomId) {
        let (now, body) = (self.tick as u32, self.player.body);
        let point = creature::WorldPoint { room: self.player.room, at: body.feet };
        let news = creature::KnownPosition { who: Subject::Player, kind: None, point, height: body.size.y };
        for id in self.on_screen_room(room).map(|stage| stage.ids.clone()).unwrap_or_default() {
            let Some(index) = self.index_of(id) else { continue };
            let mind = &mut self.creatures[index].mind;
            if mind.is_after_player(now.saturating_sub(ON_THE_HEELS_TICKS)) {
                mind.learn(news, now);
            }
        }
    }

    fn call_pack(
        &mut self,
        id: u32,
        room: RoomId,
        caller: &Actor,
        radius: f32,
        news: creature::KnownPosition,
    ) {
        self.events.push(Event::Call { id, radius });
        let Some(kind) = caller.kind else { return };
        let pack = &self.content.personalities.get(kind).relations.pack;
        let mates = self.rooms[room.index()]
            .residents
            .iter()
            .filter(|&&(other, kind)| other != id && pack.includes(Some(kind)));
        for &(other, _) in mates {
            let Some(index) = self.creatures.position(other) else { continue };
            let mate = &mut self.creatures[index];
            if mate.feet().distance(caller.body.feet) <= radius {
                mate.mind.hear_of(news, self.tick as u32);
            }
        }
    }
}
