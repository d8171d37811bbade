//! A bot that plays the shipped world to its ending. It only ever presses the player's keys: the player's
//! graph tells it where to go next, and a search through the player's step tells it what to press.

mod diary;
mod errands;
mod fingers;
mod wits;

use std::collections::BTreeMap;
use std::ops::Range;

use diary::Diary;
use errands::{Charts, Errand, choose};
use gloam::internals::creature::{AlertLevel, Subject};
use gloam::internals::geometry::{Cell, Vec2, vec2};
use gloam::internals::level::Tile;
use gloam::internals::nav::RoomGraphs;
use gloam::internals::physics::{Input, LiftSchedule};
use gloam::internals::world::{Creature, Event, World, WorldCommand};
use wits::Wits;

use crate::shipped;
use crate::support::{keys, seeds};

const MINUTE: u64 = 3600;
/// A player stops for this many ticks to see where to go next: after each errand, and this often unless chased.
const PAUSE: u64 = 30;
const STINT: u64 = 180;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Temper {
    Invincible,
    /// Runs straight on with the lamp open, whatever is there.
    Careless,
    /// Shutters the lamp, crawls, waits and throws stones.
    Careful,
}

struct Bot<'a> {
    world: World,
    wits: Option<Wits>,
    diary: &'a mut Diary,
    paused_at: u64,
}

impl Bot<'_> {
    fn press(&mut self, input: Input) {
        self.world.tick(input);
        let events: Vec<Event> = self.world.take_events().collect();
        self.diary.note(&self.world, &events);
        if let Some(wits) = &mut self.wits {
            if events
                .iter()
                .any(|event| matches!(event, Event::Crossed { id: Subject::Player, .. } | Event::Respawned))
            {
                wits.forget();
            }
            wits.look(&self.world);
        }
    }

    /// A plan stands for as long as the world does as it foresaw. Says whether it stood to its end.
    fn follow(&mut self, plan: &[(Input, Vec2)]) -> bool {
        let (room, mut rest) = (self.world.player().room, plan);
        while let [(planned, foreseen), later @ ..] = rest {
            let (before, is_still) = (self.world.player().body.feet, self.world.player().body.grounded);
            let input = self.wits.as_mut().map_or(*planned, |wits| wits.amend(&self.world, rest));
            self.press(input);
            let player = self.world.player();
            let is_startled = player.body.grounded
                && self.wits.as_mut().is_some_and(|wits| std::mem::take(&mut wits.is_startled));
            if player.room != room || is_startled {
                return false;
            } else if self.is_due_a_pause() {
                self.pause();
                return false;
            } else if player.body.feet == *foreseen {
                rest = later;
            } else if !(is_still && player.body.feet == before && input == Input::NONE) {
                return false;
            }
        }
        true
    }

    fn is_due_a_pause(&self) -> bool {
        let (world, player) = (&self.world, self.world.player());
        let is_after_it =
            |creature: &Creature| creature.room == player.room && creature.alert == AlertLevel::Hunting;
        world.now() - self.paused_at > STINT
            && world.terrain(player.room).tile(Cell::of_feet(player.body.feet).offset(0, 1)) == Tile::Solid
            && !world
                .content()
                .room(player.room)
                .crumbles
                .contains(&Cell::of_feet(player.body.feet).offset(0, 1))
            && player.body.grounded
            && !world.creatures().iter().any(is_after_it)
    }

    fn pause(&mut self) {
        (0..PAUSE).for_each(|_| self.stand());
        self.paused_at = self.world.now();
    }

    fn stand(&mut self) {
        let stay = [(Input::NONE, self.world.player().body.feet)];
        let input = self.wits.as_mut().map_or(Input::NONE, |wits| wits.amend(&self.world, &stay));
        self.press(input);
    }

    /// Waits for the lift between two floors, steps on, waits and steps off. A blow puts an end to it.
    fn ride(&mut self, from: Vec2, to: Vec2) {
        let lifts = self.world.content().room(self.world.player().room).lifts.iter().map(LiftSchedule::of);
        let ways = lifts.flat_map(|lift| [(lift, lift.stops), (lift, [lift.stops[1], lift.stops[0]])]);
        let (lift, [near, far]) =
            ways.min_by_key(|(_, [near, far])| (near.distance(from) + far.distance(to)) as u32).unwrap();
        let health = self.world.player().health;
        for (stop, x) in [(near, near.x + lift.width / 2.0), (far, to.x)] {
            let is_in =
                |tick| stop.distance(vec2(lift.platform_at(tick).left, lift.platform_at(tick).top)) < 0.01;
            while !(is_in(self.world.now()) && is_in(self.world.now() + PAUSE))
                && self.world.player().health == health
            {
                self.stand();
            }
            for _ in 0..PAUSE {
                let gap = x - self.world.player().body.feet.x;
                if self.world.player().health != health || gap.abs() < 0.4 {
                    break;
                }
                self.press(keys(if gap < 0.0 { "left" } else { "right" }));
            }
        }
    }

    fn is_adrift(&self) -> bool {
        let player = self.world.player();
        player.pipe.is_some()
            || self.world.player().health == 0
            || !player.body.grounded && !player.controls.climbing
    }
}

/// Plays to the ending, and returns the world as it is then.
fn play(temper: Temper, seed: u64, diary: &mut Diary) -> World {
    let mut bot = Bot {
        world: World::new(shipped(), seed),
        wits: (temper == Temper::Careful).then(Wits::default),
        diary,
        paused_at: 0,
    };
    bot.world.apply(WorldCommand::Invincible(temper == Temper::Invincible));
    let (mut graphs, mut given_up) = (BTreeMap::new(), Vec::new());
    while !bot.world.player().beacon_lit {
        let world = &bot.world;
        let (room, feet) = (world.player().room, world.player().body.feet);
        assert!(
            world.now() < 60 * MINUTE,
            "{temper:?}, seed {seed}: an hour, and in {} at {feet} with {} embers, having given up {given_up:?}\n{}",
            world.content().room(room).name,
            world.player().embers,
            bot.diary
        );
        let mut charts = Charts { world, graphs: &mut graphs };
        let Some((step, place, errand)) = choose(&mut charts, &given_up, temper) else {
            given_up.clear();
            bot.pause();
            continue;
        };
        let worry = |feet, is_quiet| bot.wits.as_ref().map_or(0, |wits| wits.worry(feet, is_quiet));
        let Some(plan) = fingers::plan(world, &charts.graph(room), step, place, worry) else {
            given_up.push(errand);
            bot.press(Input::NONE);
            continue;
        };
        if bot.follow(&plan) {
            if let Errand::Ride(from, to) = step {
                bot.ride(from, to);
            } else if matches!(step, Errand::Use(_)) {
                bot.press(keys("use"));
                given_up.clear();
            }
            while bot.is_adrift() {
                bot.press(Input::NONE);
            }
            bot.pause();
        }
        while bot.world.player().health == 0 {
            bot.press(Input::NONE);
        }
    }
    let (minutes, rooms) = (bot.world.now() as f32 / MINUTE as f32, bot.world.saved_progress().visited.len());
    println!(
        "{temper:?}, seed {seed}: {minutes:.1} minutes, {rooms} rooms, {} embers",
        bot.world.player().embers
    );
    bot.world
}

fn diary_of(temper: Temper, seeds: Range<u64>) -> Diary {
    let mut diary = Diary::default();
    seeds.for_each(|seed| drop(play(temper, seed, &mut diary)));
    println!("{diary}");
    diary
}

#[test]
fn a_bot_plays_from_the_start_to_the_ending() {
    let world = play(Temper::Invincible, 0, &mut Diary::default());
    assert!(world.saved_progress().visited.len() >= 8, "the ending is no short walk");
}

#[test]
fn a_careful_bot_wins_without_invincibility_and_is_never_caught_by_the_rain() {
    let diary = diary_of(Temper::Careful, seeds(1, 8));
    assert_eq!(diary.hits_by("rain"), 0);
    assert!(diary.deaths() < 3 * seeds(1, 8).end as u32, "{diary}");
}

#[test]
#[ignore = "takes minutes"]
fn care_pays() {
    let [careless, careful] = [Temper::Careless, Temper::Careful].map(|temper| diary_of(temper, 0..8));
    assert!(careful.hits() * 2 < careless.hits() && careful.deaths() * 2 < careless.deaths());
    assert!(careless.ambushes * 10 < careless.hits(), "a room is not entered into a blow");
}
