//! A bot that plays the shipped world to its ending. It only ever presses the player's keys: the player's
//! graph tells it where to go next, and a search through the player's step tells it what to press.

mod key_search;
mod log;
mod tasks;
mod threats;
pub mod tour;

use std::ops::Range;

use gloam::internals::creature::{AlertLevel, Subject};
use gloam::internals::geometry::{Cell, Vec2, vec2};
use gloam::internals::level::Tile;
use gloam::internals::nav::RoomGraphs;
use gloam::internals::physics::{Input, LiftSchedule};
use gloam::internals::world::{Creature, Event, World, WorldCommand};
use log::BotLog;
pub use tasks::BotGraphs;
use tasks::{BotTask, choose};
use threats::ThreatTracker;

use crate::shipped;
use crate::support::{keys, seeds};

const MINUTE: u64 = 3600;
/// A player stops for this many ticks to see where to go next: after each task, and this often unless chased.
const PAUSE: u64 = 30;
const STINT: u64 = 180;
const MOST_STATES: usize = 60_000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum PlayStyle {
    Invincible,
    /// Runs straight on with the lamp open, whatever is there.
    Careless,
    /// Shutters the lamp, crawls, waits and throws stones.
    Careful,
}

/// Is told of every tick that a bot plays.
pub trait BotObserver {
    fn note(&mut self, world: &World, input: Input, events: &[Event]);
}

struct Bot<'a> {
    world: World,
    threats: Option<ThreatTracker>,
    observer: &'a mut dyn BotObserver,
    paused_at: u64,
}

impl Bot<'_> {
    fn press(&mut self, input: Input) {
        self.world.tick(input);
        let events: Vec<Event> = self.world.take_events().collect();
        self.observer.note(&self.world, input, &events);
        if let Some(threats) = &mut self.threats {
            if events
                .iter()
                .any(|event| matches!(event, Event::Crossed { id: Subject::Player, .. } | Event::Respawned))
            {
                threats.forget();
            }
            threats.look(&self.world);
        }
    }

    /// A plan stands for as long as the world does as it foresaw. Says whether it stood to its end.
    fn follow(&mut self, plan: &[(Input, Vec2)]) -> bool {
        let (room, mut rest) = (self.world.player().room, plan);
        while let [(planned, foreseen), later @ ..] = rest {
            let (before, is_still) = (self.world.player().body.feet, self.world.player().body.grounded);
            let input = self.threats.as_mut().map_or(*planned, |threats| threats.amend(&self.world, rest));
            self.press(input);
            let player = self.world.player();
            let is_startled = player.body.grounded
                && self.threats.as_mut().is_some_and(|threats| std::mem::take(&mut threats.is_startled));
            if player.room != room || is_startled {
                return false;
            } else if self.is_due_a_pause() {
                self.pause();
                return false;
            } else if player.body.feet == *foreseen {
                rest = later;
            } else if !(self.threats.is_some()
                && is_still
                && player.body.feet == before
                && input == Input::NONE)
            {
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
        let input = self.threats.as_mut().map_or(Input::NONE, |threats| threats.amend(&self.world, &stay));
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
            let deadline = self.world.now() + u64::from(lift.period());
            while !(is_in(self.world.now()) && is_in(self.world.now() + PAUSE))
                && self.world.now() < deadline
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
fn play(style: PlayStyle, seed: u64, log: &mut BotLog) -> World {
    let mut bot = Bot {
        world: World::new(shipped(), seed),
        threats: (style == PlayStyle::Careful).then(ThreatTracker::default),
        observer: log,
        paused_at: 0,
    };
    bot.world.apply(WorldCommand::Invincible(style == PlayStyle::Invincible));
    let mut given_up = Vec::new();
    while !bot.world.player().has_won {
        let world = &bot.world;
        let (room, feet) = (world.player().room, world.player().body.feet);
        assert!(
            world.now() < 60 * MINUTE,
            "{style:?}, seed {seed}: an hour, and in {} at {feet} with {} embers, having given up \
             {given_up:?}",
            world.content().room(room).name,
            world.player().embers
        );
        let mut room_graphs = BotGraphs::of_player(world);
        let Some((step, place, task)) = choose(&mut room_graphs, &given_up, style) else {
            given_up.clear();
            bot.pause();
            continue;
        };
        let worry = |feet, is_quiet| bot.threats.as_ref().map_or(0, |threats| threats.worry(feet, is_quiet));
        let Some(plan) = key_search::plan(world, &room_graphs.graph(room), step, place, MOST_STATES, worry)
        else {
            given_up.push(task);
            bot.press(Input::NONE);
            continue;
        };
        if bot.follow(&plan) {
            if let BotTask::Ride(from, to) = step {
                bot.ride(from, to);
            } else if matches!(step, BotTask::Use(_)) {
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
        "{style:?}, seed {seed}: {minutes:.1} minutes, {rooms} rooms, {} embers",
        bot.world.player().embers
    );
    bot.world
}

fn diary_of(style: PlayStyle, seeds: Range<u64>) -> BotLog {
    let mut log = BotLog::default();
    seeds.for_each(|seed| drop(play(style, seed, &mut log)));
    println!("{log}");
    log
}

#[test]
fn a_bot_plays_from_the_start_to_the_ending() {
    let world = play(PlayStyle::Invincible, 0, &mut BotLog::default());
    assert!(world.saved_progress().visited.len() >= 8, "the ending is no short walk");
}

#[test]
fn a_careful_bot_wins_without_invincibility_and_is_never_caught_by_the_rain() {
    let log = diary_of(PlayStyle::Careful, seeds(1, 8));
    assert_eq!(log.hits_by("rain"), 0);
    assert!(log.deaths() < 3 * seeds(1, 8).end as u32, "{log}");
}

#[test]
#[ignore = "takes minutes"]
fn care_pays() {
    let [careless, careful] = [PlayStyle::Careless, PlayStyle::Careful].map(|style| diary_of(style, 0..8));
    assert!(careful.hits() * 2 < careless.hits() && careful.deaths() * 2 < careless.deaths());
    assert!(careless.ambushes * 10 < careless.hits(), "a room is not entered into a blow");
}
