//! Who a blow hits, and what it does to a creature.

use smallvec::SmallVec;

use crate::creature::{Actor, Attack, KindId, Subject, TreeRole, WorldPoint};
use crate::geometry::{Aabb, Vec2, to_ticks, vec2};
use crate::level::RoomId;
use crate::physics::{Body, launch_speed};
use crate::sight::clear_line;
use crate::world::{Event, World};

/// How long a creature that is hit cannot move.
const REEL_TICKS: u32 = 15;
/// A stone shoves with this share of a blow's force.
const STONE_KNOCK: f32 = 0.4;

impl World {
    /// The living bodies in a room that are `wanted`, overlap `area` and can be touched.
    pub(super) fn bodies_in(
        &self,
        room: RoomId,
        area: Aabb,
        wanted: impl Fn(Subject, Option<KindId>) -> bool,
    ) -> impl Iterator<Item = (Subject, Body)> {
        let is_exposed =
            self.player.room == room && self.player_is_exposed() && wanted(Subject::Player, None);
        let residents = self.rooms[room.index()].residents.iter();
        let creatures = residents
            .filter(move |&&(id, kind)| wanted(Subject::Creature(id), Some(kind)))
            .filter_map(|&(id, _)| {
                let creature = self.creature(id).filter(|creature| creature.vitals.health > 0)?;
                let figure = creature.on_screen().filter(|figure| !figure.locomotion.is_in_pipe())?;
                Some((Subject::Creature(id), figure.body))
            });
        let player = is_exposed.then_some((Subject::Player, self.player.body));
        player.into_iter().chain(creatures).filter(move |(_, body)| body.bounds().overlaps(area))
    }

    /// Whether a blow from a creature of this kind harms someone, or passes by.
    pub(super) fn harms(&self, attacker: KindId, blow: Attack, who: Subject, kind: Option<KindId>) -> bool {
        let relations = &self.content.personalities.get(attacker).relations;
        blow.aimed_at == Some(who) || relations.prey.includes(kind) || relations.threats.includes(kind)
    }

    pub(in crate::world) fn swing(
        &mut self,
        id: u32,
        room: RoomId,
        attacker: &Actor,
        area: Aabb,
        blow: Attack,
    ) {
        let (Some(own_kind), from) = (attacker.kind, attacker.body.centre()) else { return };
        let is_foe = |who, kind| who != attacker.who && self.harms(own_kind, blow, who, kind);
        let victims = self
            .bodies_in(room, area, is_foe)
            .filter(|(_, body)| clear_line(self.terrain(room), from, body.centre()));
        for (who, body) in victims.collect::<SmallVec<[_; 4]>>() {
            let away = attacker.facing.toward(body.feet.x - from.x).sign();
            self.wound(id, who, blow.damage, away, WorldPoint { room, at: attacker.body.feet });
        }
    }

    /// `away` is the direction in which the victim is knocked.
    pub(super) fn wound(&mut self, attacker: u32, who: Subject, damage: u32, away: f32, from: WorldPoint) {
        let knock = self.knock(away);
        match who {
            Subject::Player => self.hurt_player(damage, knock),
            Subject::Creature(id) => {
                self.hurt_creature(id, damage, Some(knock), from);
                if self.creature(id).is_some_and(|victim| victim.vitals.health == 0) {
                    self.note_meal(attacker, id);
                }
            }
            Subject::Place(_) => {}
        }
    }

    fn knock(&self, away: f32) -> Vec2 {
        let tuning = &self.content.tuning;
        vec2(away * tuning.combat.knock, -launch_speed(&tuning.physics, tuning.combat.knock_height))
    }

    pub(super) fn hurt_creature(&mut self, id: u32, damage: u32, knock: Option<Vec2>, from: WorldPoint) {
        let Some(index) = self.index_of(id) else { return };
        let (now, grace) = (self.tick, u64::from(to_ticks(self.content.tuning.combat.creature_grace)));
        let creature = &mut self.creatures[index];
        if creature.vitals.health == 0 || creature.vitals.struck.is_some_and(|struck| now <= struck + grace) {
            return;
        }
        let health = creature.vitals.health.saturating_sub(damage);
        (creature.vitals.health, creature.vitals.struck) = (health, Some(now));
        creature.mind.react(if health == 0 { TreeRole::Dying } else { TreeRole::Hurt }, from, now as u32);
        let stun = creature.vitals.stunned_until.map_or(0, |until| until.saturating_sub(now) as u32);
        let (room, limp) = (creature.room, if health == 0 { u32::MAX } else { REEL_TICKS.max(stun) });
        let Some(figure) = creature.figure_mut() else { return };
        let velocity = knock.unwrap_or(figure.body.velocity);
        figure.locomotion.knock(&mut figure.body, velocity, limp);
        let at = figure.body.centre();
        self.events.push(Event::Hit { id: Some(id), room: self.room_name(room), at, health });
        self.events.extend((health == 0).then_some(Event::Died { id: Some(id) }));
        self.drop_ember(id);
    }

    /// A stone's hit. One that comes too soon after a stun only hurts.
    pub(super) fn stun(&mut self, id: u32, away: f32, from: WorldPoint) {
        let Some(index) = self.index_of(id) else { return };
        let (stones, now, knock) = (self.content.tuning.stones, self.tick, self.knock(away) * STONE_KNOCK);
        let vitals = &self.creatures[index].vitals;
        let is_wary =
            vitals.stunned_until.is_some_and(|until| now <= until + u64::from(to_ticks(stones.wary)));
        if is_wary || stones.damage > 0 {
            self.hurt_creature(id, stones.damage, Some(knock), from);
        }
        let (creature, ticks) = (&mut self.creatures[index], to_ticks(stones.stun));
        if is_wary || creature.vitals.health == 0 {
            return;
        }
        creature.vitals.stunned_until = Some(now + u64::from(ticks));
        creature.mind.react(TreeRole::Stunned, from, now as u32);
        if let Some(figure) = creature.figure_mut() {
            figure.locomotion.knock(&mut figure.body, knock, ticks);
        }
        self.events.push(Event::Stunned { id });
        self.drop_ember(id);
    }
}
