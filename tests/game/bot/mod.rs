//! The playtests' bot, sent through the whole shipped world to its ending.

mod keeper;
pub mod rooms;
pub mod tour;

use std::ops::Range;

use gloam::internals::creature::Subject;
use gloam::internals::geometry::Cell;
use gloam::internals::level::RoomId;
use gloam::internals::nav::{RoomGraphs, SearchControl, search_rooms};
use gloam::internals::physics::Input;
use gloam::internals::playtest::{Bot, BotGoal, BotObserver, BotOutcome, BotStyle, GoalArea, MoveCache};
use gloam::internals::world::{Event, WeatherPhase, World, WorldCommand};
use rooms::{BotGraphs, way_toward};

use crate::shipped;
use crate::support::{move_player, seeds};

const MINUTE: u64 = 3600;

/// It may cover several runs.
#[derive(Debug, Default)]
struct Harm {
    hits: u32,
    hits_by_creatures: u32,
    deaths: u32,
    hits_in_rain: u32,
}

impl BotObserver for Harm {
    fn note(&mut self, world: &World, _: Input, events: &[Event]) {
        for event in events {
            if let Event::Hit { id: Subject::Player, health, by, .. } = event {
                self.hits += 1;
                self.hits_by_creatures += u32::from(by.is_some());
                self.deaths += u32::from(*health == 0);
                self.hits_in_rain += u32::from(by.is_none() && world.weather().phase == WeatherPhase::Rain);
            }
        }
    }
}

/// What is worth doing in a room.
fn tasks_in(world: &World, id: RoomId) -> Vec<GoalArea> {
    let (content, player) = (world.content(), world.player());
    let room = content.room(id);
    if !player.invincible && world.weather().is_threatening() {
        return room.shelters.iter().map(|&cell| GoalArea::usable(cell)).collect();
    }
    let levers = room.levers.iter().filter(|lever| !world.rooms().signals.contains(&lever.name));
    let mut tasks: Vec<_> = levers.map(|lever| GoalArea::usable(lever.cell)).collect();
    if content.rooms().filter_map(|(_, room)| room.beacon).any(|beacon| player.embers >= beacon.embers) {
        tasks.extend(room.beacon.map(|beacon| GoalArea::usable(beacon.cell)));
        tasks.extend(keeper::approach(world, room));
    } else {
        tasks.extend(world.embers(id).map(GoalArea::ember));
    }
    if id == player.room && player.health < content.tuning.combat.player_health {
        tasks.extend(room.shelters.iter().map(|&cell| GoalArea::cell(cell)));
    }
    tasks
}

/// The nearest room with something to do: a place there, and all that it could do from there.
fn next_tasks(world: &World, given_up: &[(RoomId, GoalArea)]) -> Option<(RoomId, Cell, Vec<GoalArea>)> {
    let (mut graphs, player, mut found) = (BotGraphs::of_player(world), world.player(), None);
    let from = graphs.graph(player.room).place_near(player.body.feet)?.cell;
    search_rooms(&mut graphs, (player.room, from), |visit| {
        let mut tasks = tasks_in(world, visit.room);
        tasks.retain(|&task| {
            let place = visit.graph.place_near(task.area.centre());
            !given_up.contains(&(visit.room, task))
                && place.is_some_and(|to| visit.graph.reaches(visit.cell, to.cell))
        });
        if tasks.is_empty() {
            return SearchControl::Continue;
        }
        found = visit.graph.place_near(tasks[0].area.centre()).map(|place| (visit.room, place.cell, tasks));
        SearchControl::Stop
    });
    found
}

/// Plays to the ending, and returns the world as it is then.
fn play(world: World, style: BotStyle, seed: u64, harm: &mut Harm) -> World {
    let (mut moves, mut given_up) = (MoveCache::default(), Vec::new());
    let mut bot = Bot::new(world, style, seed, &mut moves, harm);
    while !bot.world.player().has_won {
        let (world, player) = (&bot.world, bot.world.player());
        let (here, name) = (player.room, &world.content().room(player.room).name);
        let (at, embers, signals) = (player.body.feet, player.embers, &world.rooms().signals);
        assert!(
            world.now() < 90 * MINUTE,
            "{style:?}, seed {seed}: in {name} at {at}, with {embers} embers and {signals:?}"
        );
        if keeper::is_fighting(world) && player.invincible {
            // Or a wolf that has followed it in would stay with it for good, and catch every stone.
            bot.world.apply(WorldCommand::Invincible(false));
            continue;
        }
        if keeper::is_fighting(world) && !world.weather().is_threatening() {
            keeper::take_turn(&mut bot);
            continue;
        }
        let Some((room, cell, tasks)) = next_tasks(world, &given_up) else {
            given_up.clear();
            bot.wait(30);
            continue;
        };
        let goal = way_toward(world, (room, cell)).unwrap_or(BotGoal::Touch(tasks.clone()));
        // Not for long, so that it heeds the rain's warning.
        match bot.go(&goal, MINUTE / 4) {
            BotOutcome::NoRoute if room == here => given_up.extend(tasks.iter().map(|&task| (room, task))),
            BotOutcome::NoRoute => given_up.push((room, tasks[0])),
            _ => {}
        }
        bot.wait(1);
    }
    let (minutes, rooms) = (bot.world.now() as f32 / MINUTE as f32, bot.world.saved_progress().visited.len());
    println!("{style:?}, seed {seed}: {minutes:.1} minutes, {rooms} rooms");
    bot.world
}

fn harm_to(style: BotStyle, seeds: Range<u64>) -> Harm {
    let mut harm = Harm::default();
    for seed in seeds {
        play(World::new(shipped(), seed), style, seed, &mut harm);
    }
    println!("{harm:?}");
    harm
}

#[test]
fn a_bot_plays_from_the_start_to_the_ending() {
    let mut world = World::new(shipped(), 0);
    world.apply(WorldCommand::Invincible(true));
    let world = play(world, BotStyle::Rush, 0, &mut Harm::default());
    assert!(world.saved_progress().visited.len() >= 8, "the ending is no short walk");
}

#[test]
fn a_careful_bot_wins_without_invincibility_and_is_never_caught_by_the_rain() {
    let harm = harm_to(BotStyle::Sneak, seeds(1, 8));
    assert_eq!(harm.hits_in_rain, 0);
    assert!(harm.deaths < 3 * seeds(1, 8).end as u32, "{harm:?}");
}

#[test]
fn a_patient_player_beats_the_keeper_untouched_though_the_game_is_reloaded_after_each_phase() {
    let (content, mut harm) = (shipped(), Harm::default());
    let eyrie = content.find_room("eyrie").unwrap();
    let mut world = World::new(content.clone(), 0);
    world.apply(move_player(eyrie, keeper::porch(content.room(eyrie)).feet()));
    for gate in ["keeper blinded", "keeper tricked", "keeper robbed", "keeper beaten"] {
        let mut moves = MoveCache::default();
        let mut bot = Bot::new(world, BotStyle::Sneak, 0, &mut moves, &mut harm);
        while !bot.world.rooms().signals.contains(gate) {
            assert!(bot.world.now() < 2 * MINUTE, "before {gate}, at {}", bot.world.player().body.feet);
            keeper::take_turn(&mut bot);
        }
        println!("{gate}: {} s", bot.world.now() / 60);
        world = World::new(content.clone(), 0);
        world.apply(WorldCommand::Resume(bot.world.saved_progress()));
        assert!(world.rooms().signals.contains(gate));
    }
    // The bot misses a jump now and then, and the first court has spikes.
    assert_eq!(harm.hits_by_creatures, 0);
}

#[test]
#[ignore = "takes a minute"]
fn care_pays() {
    let [rush, sneak] = BotStyle::USUAL.map(|style| harm_to(style, 0..8));
    assert!(sneak.hits < rush.hits && sneak.deaths < rush.deaths);
}
