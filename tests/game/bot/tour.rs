//! A bot with no aim but to disturb everything. It goes from room to room by the player's keys alone, pulls
//! levers, provokes creatures, stands about where they can be watched, and dies.

use std::collections::BTreeMap;
use std::rc::Rc;

use fastrand::Rng;
use gloam::internals::geometry::Cell;
use gloam::internals::level::RoomId;
use gloam::internals::nav::{RoomCell, RoomGraphs, SearchControl, search_rooms};
use gloam::internals::physics::{Input, Key};
use gloam::internals::playtest::{Bot, BotGoal, BotObserver, BotOutcome, BotStyle, GoalArea, MoveCache};
use gloam::internals::world::World;

use super::rooms::{BotGraphs, way_toward};
use crate::support::keys;

const SECOND: u64 = 60;

struct Tour<'a> {
    bot: Bot<'a>,
    rng: Rng,

    /// When it last stopped in each room.
    last_visit: BTreeMap<RoomId, u64>,
    ends_at: u64,
}

/// Plays for at least `ticks`.
pub fn play(world: World, seed: u64, ticks: u64, observer: &mut dyn BotObserver) {
    let mut moves = MoveCache::default();
    let mut tour = Tour {
        bot: Bot::new(world, BotStyle::Rush, seed, &mut moves, observer),
        rng: Rng::with_seed(seed),

        last_visit: BTreeMap::new(),
        ends_at: ticks,
    };
    while tour.now() < ticks {
        tour.last_visit.insert(tour.bot.world.player().room, tour.now());
        tour.pull_levers();
        for _ in 0..tour.rng.u8(..5) {
            match tour.rng.u8(..10) {
                0..=4 => tour.provoke(),
                5 | 6 => tour.stroll(),
                7 | 8 => tour.press_at_random(),
                _ => tour.linger(),
            }
        }
        if tour.bot.world.weather().is_threatening() && tour.rng.bool() {
            tour.shelter();
        }
        tour.move_on();
    }
}

impl Tour<'_> {
    fn now(&self) -> u64 {
        self.bot.world.now()
    }

    fn room_graphs(&self) -> BotGraphs<'_> {
        BotGraphs::of_player(&self.bot.world)
    }

    fn hold(&mut self, input: Input, ticks: u64) {
        for _ in 0..ticks {
            self.bot.press(input);
        }
    }

    /// One place in each room that it can get to, nearest first.
    fn rooms_in_reach(&self) -> Vec<RoomCell> {
        let (room, feet) = (self.bot.world.player().room, self.bot.world.player().body.feet);
        let (mut graphs, mut found) = (self.room_graphs(), Vec::<RoomCell>::new());
        let Some(from) = graphs.graph(room).place_near(feet) else { return found };
        search_rooms(&mut graphs, (room, from.cell), |visit| {
            if found.iter().all(|&(room, _)| room != visit.room) {
                found.push((visit.room, visit.cell));
            }
            SearchControl::Continue
        });
        found
    }

    /// Gives up when the time is out, it finds no way, or it dies. Says whether it got there.
    fn go(&mut self, (room, cell): RoomCell, area: fn(Cell) -> GoalArea, seconds: u64) -> bool {
        let (deadline, deaths) = ((self.now() + seconds * SECOND).min(self.ends_at), self.bot.deaths);
        let Some(place) = self.room_graphs().graph(room).place_near(cell.feet()) else { return false };
        while self.now() < deadline && self.bot.deaths == deaths {
            let goal = match way_toward(&self.bot.world, (room, place.cell)) {
                Some(exit) => exit,
                None if self.bot.world.player().room == room => BotGoal::Touch(vec![area(cell)]),
                None => return false,
            };
            match self.bot.go(&goal, deadline - self.now()) {
                BotOutcome::Touched(_) => return true,
                BotOutcome::NoRoute => return false,
                _ => self.bot.wait(1),
            }
        }
        false
    }

    fn go_to(&mut self, place: RoomCell, seconds: u64) -> bool {
        self.go(place, GoalArea::cell, seconds)
    }

    /// A place that it can get to from this one, and come back from.
    fn somewhere_round(&mut self, (room, cell): RoomCell) -> Option<RoomCell> {
        let graph = self.room_graphs().graph(room);
        Some((room, *self.rng.choice(graph.region_members(graph.region_at(cell)?))?))
    }

    /// To the room that it has not stopped in for longest.
    fn move_on(&mut self) {
        let rooms = self.rooms_in_reach();
        let oldest = rooms.into_iter().min_by_key(|(room, _)| self.last_visit.get(room));
        let place = oldest.and_then(|entrance| self.somewhere_round(entrance));
        if !place.is_some_and(|place| self.go_to(place, 150)) {
            self.press_at_random();
        }
    }

    /// Each that is off, and now and then one that is on.
    fn pull_levers(&mut self) {
        let (content, room) = (Rc::clone(self.bot.world.content()), self.bot.world.player().room);
        for lever in &content.room(room).levers {
            if !self.bot.world.rooms().signals.contains(&lever.name) || self.rng.u8(..3) == 0 {
                self.go((room, lever.cell), GoalArea::usable, 60);
            }
        }
    }

    fn stroll(&mut self) {
        let here = self.rooms_in_reach().first().copied();
        if let Some(place) = here.and_then(|here| self.somewhere_round(here)) {
            self.go_to(place, 20);
        }
        let ticks = self.rng.u64(..5 * SECOND);
        self.hold(Input::NONE, ticks);
    }

    /// Goes up to a creature, stones it and strikes it, and then leads it off.
    fn provoke(&mut self) {
        let room = self.bot.world.player().room;
        let ids: Vec<_> = self.bot.world.creatures_in(room).map(|creature| creature.id).collect();
        let Some(id) = self.rng.choice(ids) else { return };
        for _ in 0..self.rng.u8(1..6) {
            let here = |world: &World| {
                world.creature(id).filter(|it| it.room == world.player().room).map(|it| it.feet())
            };
            let Some(feet) = here(&self.bot.world) else { return };
            let beside = Cell::of_feet(feet).offset(self.rng.i32(-4..=4), 0);
            self.go_to((self.bot.world.player().room, beside), 6);
            let Some(feet) = here(&self.bot.world) else { return };
            let toward = if feet.x < self.bot.world.player().body.feet.x { "left" } else { "right" };
            self.hold(keys(&format!("{toward} throw strike")), 1);
            let ticks = self.rng.u64(10..SECOND);
            self.hold(Input::NONE, ticks);
        }
        self.stroll();
    }

    fn press_at_random(&mut self) {
        for _ in 0..self.rng.u8(3..20) {
            let across = self.rng.choice([Key::Left, Key::Right]);
            let others =
                [Key::Jump, Key::Jump, Key::Up, Key::Down, Key::Throw, Key::Lamp, Key::Strike, Key::Use];
            let input = others.into_iter().filter(|_| self.rng.u8(..4) == 0).chain(across).collect();
            let ticks = self.rng.u64(1..SECOND / 2);
            self.hold(input, ticks);
        }
    }

    /// Long enough for a creature on screen to be found stuck.
    fn linger(&mut self) {
        let ticks = self.rng.u64(40 * SECOND..80 * SECOND);
        self.hold(Input::NONE, ticks);
    }

    /// Sits out the rain in the nearest shelter.
    fn shelter(&mut self) {
        let content = Rc::clone(self.bot.world.content());
        let mut rooms = self.rooms_in_reach().into_iter();
        let nearest = rooms.find_map(|(room, _)| Some((room, *content.room(room).shelters.first()?)));
        if nearest.is_some_and(|place| self.go_to(place, 60)) {
            while self.bot.world.weather().is_threatening() {
                self.bot.press(Input::NONE);
            }
        }
    }
}
