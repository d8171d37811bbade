//! Which graphs a world is likely to ask for, and how soon. A wrong guess costs only time: the tick that needs
//! a missing graph bakes it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::content::Content;
use crate::creature::KindId;
use crate::level::{Room, RoomId, Terrain, Tile};
use crate::nav::{BakeInput, Gait};
use crate::world::World;

/// A bake with less work than the default body has in this many cells takes under a frame.
const QUICK_CELLS: usize = 4096;
/// The cells of all the graphs that are baked in case a creature roams that far.
const MAX_FAR_CELLS: usize = 1 << 20;
/// A small brain is taken to look this many exits from its room at once.
const ROAMING_EXITS: usize = 2;

/// The most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BakePriority {
    /// The game waits for it.
    BeforeTick,
    /// New content waits for it.
    BeforeSwap,
    /// An overlay waits for it.
    BeforeShown,
    Soon,
    Later,
}

#[derive(Clone)]
pub struct BakeRequest {
    pub room: Rc<str>,
    pub input: BakeInput,
    pub priority: BakePriority,
}

impl BakeRequest {
    pub fn is_for_same_graph(&self, other: &Self) -> bool {
        self.room == other.room && self.input == other.input
    }

    pub fn is_slow(&self) -> bool {
        is_slow(self.input.terrain(), &self.input.agent.gait)
    }
}

fn is_slow(terrain: &Terrain, gait: &Gait) -> bool {
    let jumps = |gait: &Gait| {
        (2 * usize::from(gait.jump_across) + 1)
            * (usize::from(gait.jump_up) + usize::from(gait.jump_down) + 1)
    };
    // Longer jumps are both more and harder.
    let effort = (jumps(gait) as f32 / jumps(&Gait::default()) as f32).max(1.0).powi(2);
    terrain.bounds().count() as f32 * if gait.flies { 1.0 } else { effort } > QUICK_CELLS as f32
}

/// For `world` under `content`, which may not be its own yet, or else for a new world. Those that would stall
/// its first moments are `BeforeSwap`. `entering` are rooms that the player may be in on the next tick.
pub fn graphs_needed(content: &Content, world: Option<&World>, entering: &[RoomId]) -> Vec<BakeRequest> {
    let guess = Forecast { content, world };
    let on_screen = guess.rooms_on_screen();
    let followers: BTreeSet<KindId> = on_screen.iter().flat_map(|&room| guess.kinds_in(room)).collect();
    let gaits: Vec<Gait> = content.personalities.all.iter().map(|personality| personality.gait).collect();
    let may_be_slow = |room: &Room| gaits.iter().any(|gait| is_slow(&room.terrain, gait));
    let has_slow_rooms = content.rooms().any(|(_, room)| may_be_slow(room));
    let roamers = if has_slow_rooms { guess.roamers() } else { BTreeMap::new() };

    let (mut requests, mut far_cells) = (Vec::new(), 0);
    for (id, exits_away) in rooms_within(content, &on_screen, if has_slow_rooms { usize::MAX } else { 1 }) {
        let room = content.room(id);
        if exits_away > 1 && !may_be_slow(room) {
            continue;
        }
        let (residents, in_use, terrain) = (guess.kinds_in(id), guess.kinds_using(room), guess.terrain(room));
        for (kind, personality) in content.personalities.iter() {
            let (is_slow, is_resident) = (is_slow(&terrain, &personality.gait), residents.contains(&kind));
            let roams_here = roamers.get(&kind).is_some_and(|rooms| rooms.contains(&id));
            let priority = if is_slow && is_resident && entering.contains(&id) {
                BakePriority::BeforeTick
            } else if is_slow && (roams_here || in_use.contains(&kind) || (is_resident && exits_away <= 1))
                || is_resident && exits_away == 0 && world.is_some()
            {
                BakePriority::BeforeSwap
            } else if exits_away <= 1 && (is_resident || followers.contains(&kind)) {
                BakePriority::Soon
            } else if is_slow && (is_resident || roamers.contains_key(&kind)) && far_cells < MAX_FAR_CELLS {
                far_cells += terrain.bounds().count();
                BakePriority::Later
            } else {
                continue;
            };
            let input = BakeInput::new(room, &terrain, &content.mover(kind));
            requests.push(BakeRequest { room: Rc::clone(&room.name), input, priority });
        }
    }
    requests
}

/// Each with the number of exits that lead to it, nearest first.
fn rooms_within(content: &Content, from: &[RoomId], most_exits: usize) -> Vec<(RoomId, usize)> {
    let (mut found, mut next): (Vec<_>, _) = (from.iter().map(|&room| (room, 0)).collect(), 0);
    let mut seen: BTreeSet<RoomId> = from.iter().copied().collect();
    while let Some(&(room, exits)) = found.get(next).filter(|&&(_, exits)| exits < most_exits) {
        next += 1;
        for (to, _) in (0..content.room(room).exits.len()).filter_map(|exit| content.exit_target(room, exit))
        {
            if seen.insert(to) {
                found.push((to, exits + 1));
            }
        }
    }
    found
}

/// What a world will be like under some content. Every id is that content's.
struct Forecast<'a> {
    content: &'a Content,
    world: Option<&'a World>,
}

impl Forecast<'_> {
    fn rooms_on_screen(&self) -> Vec<RoomId> {
        let Some(world) = self.world else { return vec![Content::START] };
        let renumbered = |room| self.content.find_room(&world.content().room(room).name);
        let mut rooms: Vec<_> = world.rooms().on_screen.iter().filter_map(|it| renumbered(it.room)).collect();
        if renumbered(world.player().room).is_none() && !rooms.contains(&Content::START) {
            rooms.push(Content::START);
        }
        rooms
    }

    /// The world, and its own number for the room.
    fn in_world(&self, room: &Room) -> Option<(&World, RoomId)> {
        Some((self.world?, self.world?.content().find_room(&room.name)?))
    }

    fn renumbered(&self, world: &World, kinds: BTreeSet<KindId>) -> impl Iterator<Item = KindId> {
        let names = kinds.into_iter().map(|kind| &world.content().personalities.get(kind).name);
        names.filter_map(|name| self.content.personalities.find(name))
    }

    /// Those that are there or start there, and whatever they summon or become.
    fn kinds_in(&self, room: RoomId) -> BTreeSet<KindId> {
        let (room, personalities) = (self.content.room(room), &self.content.personalities);
        let placed = room.spawns.iter().map(|spawn| &spawn.kind).chain(room.dens.iter().map(|den| &den.kind));
        let mut waiting: Vec<KindId> = placed.filter_map(|name| personalities.find(name)).collect();
        if let Some((world, id)) = self.in_world(room) {
            waiting.extend(self.renumbered(world, world.creatures_in(id).map(|it| it.kind).collect()));
        }
        let mut kinds = BTreeSet::new();
        while let Some(kind) = waiting.pop() {
            if kinds.insert(kind) {
                waiting.extend(&personalities.get(kind).creates);
            }
        }
        kinds
    }

    /// Those whose graphs of the room the world holds.
    fn kinds_using(&self, room: &Room) -> Vec<KindId> {
        let Some((world, id)) = self.in_world(room) else { return Vec::new() };
        self.renumbered(world, world.rooms()[id].graphs.iter().map(|&(kind, _)| kind).collect()).collect()
    }

    /// For each kind with a small brain that is in the world, the rooms that it is about to think of.
    fn roamers(&self) -> BTreeMap<KindId, BTreeSet<RoomId>> {
        let mut homes = BTreeMap::<KindId, Vec<RoomId>>::new();
        for (room, _) in self.content.rooms() {
            for kind in self.kinds_in(room) {
                if self.content.personalities.get(kind).has_small_brain() {
                    homes.entry(kind).or_default().push(room);
                }
            }
        }
        let near = |rooms: &[RoomId]| {
            rooms_within(self.content, rooms, ROAMING_EXITS).into_iter().map(|(room, _)| room).collect()
        };
        homes.into_iter().map(|(kind, rooms)| (kind, near(&rooms))).collect()
    }

    /// With the gates that are open, and with the fallen blocks unless the room has been edited.
    fn terrain(&self, room: &Room) -> Terrain {
        if let Some((world, id)) = self.in_world(room) {
            let old = world.content().room(id);
            if (&old.terrain, &old.gates, &old.crumbles) == (&room.terrain, &room.gates, &room.crumbles) {
                return world.terrain(id).clone();
            }
        }
        let is_open = |name| self.world.is_some_and(|world| world.rooms().signals.contains(name));
        room.terrain
            .with(room.gates.iter().filter(|gate| is_open(&gate.name)).map(|gate| (gate.cell, Tile::Air)))
    }
}
