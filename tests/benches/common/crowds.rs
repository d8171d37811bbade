//! Seeded worlds full of creatures, and a count of what they do.

use std::collections::BTreeSet;
use std::fmt;

use fastrand::Rng;
use gloam::internals::creature::{CreatureId, Subject};
use gloam::internals::geometry::Vec2;
use gloam::internals::physics::{Input, Key};
use gloam::internals::world::{Event, World, WorldCommand};

use super::harness::{Millis, timed};
use super::rooms::{Drawing, cave, ruin, shipped_folder};
use super::support::Draft;

/// Always after the player, and looking out for them on every tick.
const HUNTER: &str = r#"
    personality("hunter", #{
        body: #{ climbs: true },
        relations: #{ prey: ["player"] },
        brain: selector([
            cooldown(2, when(sequence([near("player", 1.5), sees("player")]), commit(strike("player")))),
            when(sees("player"), forever(chase("player"))),
            forever(chase("player", #{ pace: 0.8 })),
        ]),
    });"#;

/// A hunter that tires, with every test and every move in a closure. Five of them run on most ticks.
const SCRIPTED_HUNTER: &str = r#"
    const FRESH = 100.0;
    fn is_within(me, tiles) {
        let distance = me.distance("player");
        distance != () && distance <= tiles
    }
    personality("hunter", #{
        body: #{ climbs: true },
        relations: #{ prey: ["player"] },
        params: #{ reach: 1.5, effort: vary(0.05, 0.15) },
        brain: selector([
            when(condition("wounded", |me| me.health * 2 < me.max_health), action("flee", |me| me.flee("player", 12))),
            cooldown(2, when(
                condition("in reach", |me| is_within(me, me.param("reach")) && me.sees("player")),
                commit(strike("player")),
            )),
            when(condition("tired", |me| me.recall("stamina", FRESH) <= 0), action("rest", |me| {
                let status = me.wait(1);
                if status == SUCCESS { me.remember("stamina", FRESH); }
                status
            })),
            when(condition("in sight", |me| me.sees("player")), forever(action("cut off", |me| {
                let spot = me.locate("player");
                let side = if me.id % 2 == 0 { -1 } else { 1 };
                if abs(spot[0] - me.x) < 3 { me.chase("player") } else { me.move_to([spot[0] + side, spot[1]]) }
            }))),
            forever(action("track", |me| {
                me.remember("stamina", me.recall("stamina", FRESH) - me.param("effort"));
                me.chase("player", #{ pace: if me.alert == "calm" { 0.8 } else { 1.0 } })
            })),
        ]),
    });"#;

/// The small brain of the shipped wolf: a round of the next rooms every two minutes or so.
pub const SETTLED: &str = r#"
    import "lib/life" as life;
    personality("grazer", #{ body: #{ climbs: true }, small_brain: life::daily(life::rounds(1)) });
    personality("stalker", #{ extends: "grazer", relations: #{ prey: ["grazer"], pack: ["stalker"] } });"#;

/// On the road about half of the time, and hunting one another.
pub const RESTLESS: &str = r#"
    personality("grazer", #{
        body: #{ climbs: true },
        small_brain: selector([
            when(met_rival(5), roam(1)),
            sequence([linger(10, 40), optional(roam(2))]),
        ]),
        brain: selector([when(wants("anything"), follow_wish()), idle()]),
    });
    personality("stalker", #{
        extends: "grazer",
        relations: #{ prey: ["grazer"], pack: ["stalker"] },
        small_brain: selector([
            when(sequence([heard_prey(4), invert(fed_within(300))]), cooldown(30, hunt())),
            sequence([linger(10, 40), optional(roam(2))]),
        ]),
    });"#;

/// The player is moved to a new part of the room this often, so that the crowd never catches up for good.
const FLIGHT_TICKS: u64 = 300;
/// The player's keys change this often, and arrivals are looked for.
const STEER_TICKS: u64 = 20;
/// A creature this near to the player has arrived.
const ARRIVAL_TILES: f32 = 1.5;

pub struct Crowd {
    pub world: World,
    pub tally: Tally,
    /// Where the player flees to.
    refuges: Vec<Vec2>,
    /// Those that have got to the player since the last flight.
    arrived: BTreeSet<CreatureId>,
    keys: Input,
    rng: Rng,
}

#[derive(Default)]
pub struct Tally {
    pub jumps: u64,
    pub crossings: u64,
    pub searches: u64,
    pub arrivals: u64,
    pub meals: u64,
    pub stomps: u64,
    pub failed_links: u64,
}

impl Crowd {
    /// Hunters in one 256 by 128 room, after a player who runs and jumps about.
    pub fn of_hunters(count: usize) -> Self {
        Self::in_ruin(count, "hunter", Draft::default().script(HUNTER))
    }

    /// Hunters in a cave with slopes, many parts of which lead nowhere.
    pub fn of_cave_hunters(count: usize, width: usize, height: usize) -> Self {
        Self::in_cave(count, width, height, HUNTER)
    }

    pub fn of_scripted_hunters(count: usize, width: usize, height: usize) -> Self {
        Self::in_cave(count, width, height, SCRIPTED_HUNTER)
    }

    /// In the ruin, the shipped wolf, which patrols until it notices the player or hears a howl.
    pub fn of_wolves(count: usize) -> Self {
        let mut draft = Draft::default();
        draft.sources.files = shipped_folder().read().files;
        draft.sources.files.retain(|path, _| path.starts_with("scripts/") && !path.contains("/keeper"));
        Self::in_ruin(count, "wolf", draft)
    }

    /// Walkers that hurt on touch and can be stomped, which one hive summons all over the room.
    pub fn of_walkers(count: usize) -> Self {
        let script = format!(
            r#"
            personality("walker", #{{
                contact: #{{ damage: 1, stomp: true }},
                brain: walk("left"),
                reactions: #{{ stomped: turn() }},
            }});
            personality("hive", #{{ brain: action("summon", |me| {{
                for attempt in 0..100 {{
                    me.summon("walker", #{{ at: [me.random(1, 255), me.random(1, 127)], limit: {count} }});
                }}
                if me.time < 0.9 {{ RUNNING }} else {{ me.become("husk") }}
            }}) }});
            personality("husk", #{{ brain: idle() }});"#
        );
        Self::in_ruin(1, "hive", Draft::default().script(&script))
    }

    fn in_ruin(count: usize, kind: &str, draft: Draft) -> Self {
        let mut rng = Rng::with_seed(1);
        Self::in_room(ruin(&mut rng, 256, 128), rng, count, kind, draft)
    }

    fn in_cave(count: usize, width: usize, height: usize, script: &str) -> Self {
        let mut rng = Rng::with_seed(1);
        Self::in_room(cave(&mut rng, width, height), rng, count, "hunter", Draft::default().script(script))
    }

    fn in_room(mut drawing: Drawing, mut rng: Rng, count: usize, kind: &str, draft: Draft) -> Self {
        let floors = drawing.floors().into_iter();
        let refuges: Vec<Vec2> =
            floors.map(|(col, row)| Vec2::new(col as f32 + 0.5, row as f32 + 1.0)).collect();
        drawing.scatter(&mut rng, ['@']);
        let mut world = draft.room("start", &drawing.text(), "").start().world;
        let (kind, room) = (world.content().personalities.find(kind).unwrap(), world.player().room);
        for _ in 0..count {
            world.apply(crate::common::support::spawn(kind, room, *rng.choice(&refuges).unwrap()));
        }
        world.apply(WorldCommand::Invincible(true));
        Self::new(world, refuges, rng)
    }

    fn new(world: World, refuges: Vec<Vec2>, rng: Rng) -> Self {
        Self { world, tally: Tally::default(), refuges, arrived: BTreeSet::new(), keys: Input::NONE, rng }
    }

    /// Grazers, and a stalker to every nine, in rooms of 72 by 32 that are joined four ways. The player is in
    /// a room of its own.
    pub fn off_screen(script: &str, rooms: usize, in_each: usize) -> Self {
        let (mut rng, side) = (Rng::with_seed(2), rooms.isqrt() + 1);
        let legend = "'>': Exit(room: \"r0\", glyph: '<')";
        let mut draft = Draft::new("@.#>", legend, script);
        draft
            .sources
            .files
            .extend(shipped_folder().read().files.into_iter().filter(|(path, _)| path.contains("/lib/")));
        for index in 0..rooms {
            let mut ruin = ruin(&mut rng, 72, 32);
            let ways = [('<', '>', rooms - 1, 1, 28), ('>', '<', 1, 70, 28)];
            let ways =
                ways.into_iter().chain([('u', 'd', rooms - side % rooms, 1, 12), ('d', 'u', side, 70, 12)]);
            let mut legend = String::from("'g': Creature(\"grazer\"), 's': Creature(\"stalker\"),");
            for (glyph, far_glyph, ahead, col, row) in ways {
                ruin.0[row][col] = glyph;
                legend += &format!(
                    "'{glyph}': Exit(room: \"r{}\", glyph: '{far_glyph}'),",
                    (index + ahead) % rooms
                );
            }
            ruin.scatter(&mut rng, (0..in_each).map(|index| if index % 10 == 0 { 's' } else { 'g' }));
            draft = draft.room(&format!("r{index}"), &ruin.text(), &legend);
        }
        Self::new(draft.start().world, Vec::new(), rng)
    }

    /// Moves the player if it is time to, and chooses the keys for the next tick.
    pub fn steer(&mut self) -> Input {
        let now = self.world.now();
        if let Some(&feet) = self.rng.choice(&self.refuges).filter(|_| now.is_multiple_of(FLIGHT_TICKS)) {
            self.world.apply(crate::common::support::move_player(self.world.player().room, feet));
            self.arrived.clear();
        }
        if now.is_multiple_of(STEER_TICKS) && !self.refuges.is_empty() {
            let way = if self.rng.bool() { Key::Left } else { Key::Right };
            self.keys = [way].into_iter().chain(self.rng.bool().then_some(Key::Jump)).collect();
        }
        self.keys
    }

    /// How many have got to the player that had not since the last flight.
    fn count_arrivals(&mut self) -> u64 {
        let (player, before) = (self.world.player(), self.arrived.len());
        let here = self.world.creatures_in(player.room);
        let near = here.filter(|creature| creature.feet().distance(player.body.feet) <= ARRIVAL_TILES);
        self.arrived.extend(near.map(|creature| creature.id));
        (self.arrived.len() - before) as u64
    }

    /// Runs for so many ticks, and returns the time of each. The tally is of these ticks alone.
    // Kept whole, so that callgrind can count each call.
    #[inline(never)]
    pub fn run(&mut self, ticks: u32) -> Vec<Millis> {
        let searches = |world: &World| {
            world.rooms().on_screen.iter().map(|room| room.planner.searches_started).sum::<u64>()
        };
        let (mut tally, searches_before) = (Tally::default(), searches(&self.world));
        let mut tick = || {
            let input = self.steer();
            let (time, ()) = timed(|| self.world.tick(input));
            for event in self.world.take_events() {
                match event {
                    Event::Jumped { id: Subject::Creature(_) } => tally.jumps += 1,
                    Event::Crossed { .. } => tally.crossings += 1,
                    Event::Ate { .. } => tally.meals += 1,
                    Event::Stomped { .. } => tally.stomps += 1,
                    Event::LinkFailed { .. } => tally.failed_links += 1,
                    Event::ScriptError(problem) => panic!("{}", problem.render()),
                    Event::OverBudget { postponed } => panic!("{postponed} creatures did not think"),
                    _ => {}
                }
            }
            if self.world.now().is_multiple_of(STEER_TICKS) {
                tally.arrivals += self.count_arrivals();
            }
            time
        };
        let times = (0..ticks).map(|_| tick()).collect();
        self.tally = Tally { searches: searches(&self.world) - searches_before, ..tally };
        times
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { jumps, crossings, searches, arrivals, meals, failed_links, .. } = self;
        write!(
            f,
            "{jumps} jumps, {searches} searches, {arrivals} arrivals, {crossings} crossings, {meals} meals, \
             {failed_links} failed links"
        )
    }
}
