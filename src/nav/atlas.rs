//! Routes between rooms. Each graph knows the way from every place to each of its exits, so one search
//! covers the cells of the room that it starts in and only the exits of all the others.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BinaryHeap};
use std::mem::take;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use smallvec::SmallVec;

use super::Graph;
use crate::geometry::{Cell, TICKS_PER_SECOND};
use crate::level::{Room, RoomId};

/// The rooms of a world, as one mover finds them now.
pub trait Atlas {
    fn graph(&mut self, room: RoomId) -> Rc<Graph>;
    fn room(&self, room: RoomId) -> &Room;
    /// The room and cell that an exit leads to.
    fn beyond(&self, room: RoomId, exit: usize) -> Option<(RoomId, Cell)>;
    /// Whether going from one place to the other would cut the mover off from its home.
    fn would_strand(&mut self, _from: Stop, _to: Stop) -> bool {
        false
    }
    /// Where searches may keep what they have worked out, for as long as no room changes.
    fn signposts(&mut self) -> Option<&mut Signposts> {
        None
    }
}

/// Leaving one room by one of its exits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Passage {
    pub room: RoomId,
    pub exit: usize,
}

/// A place in some room.
pub type Stop = (RoomId, Cell);

/// A place at which a search between rooms has arrived.
pub struct Explored<'a> {
    pub room: RoomId,
    pub cell: Cell,
    pub graph: &'a Graph,
    /// In weighted ticks from the start.
    pub cost: u64,
    pub exits_taken: u32,
    /// The exit from the first room, and the stop before this one with the exit that led on from it.
    pub first_exit: Option<usize>,
    pub by: Option<(Stop, usize)>,
}

pub enum Onward {
    Yes,
    NotFromHere,
    Stop,
}

/// For each place that an exit leads to, the cost of going on by each exit of its room. It also holds the
/// working space of [`explore`].
#[derive(Default)]
pub struct Signposts {
    posts: FxHashMap<Stop, Signpost>,
    arrivals: Arrivals,
    /// By room, the stops of every search that has run out of places. All ways on from them lead to others of them.
    exhausted: FxHashMap<RoomId, Vec<Cell>>,
    visited: FxHashSet<Stop>,
    open: BinaryHeap<Reverse<(u64, usize)>>,
    trails: Vec<Trail>,
}

/// The place that each exit of each room leads to.
type Arrivals = FxHashMap<(RoomId, u32), Option<Stop>>;

struct Signpost {
    graph: Rc<Graph>,
    /// Not until a search goes on from here, since it takes the graphs of the rooms beyond.
    ways: Option<SmallVec<[Way; 4]>>,
    is_exhausted: bool,
}

#[derive(Clone, Copy)]
struct Way {
    exit: u32,
    cost: u32,
    to: Stop,
}

#[derive(Clone, Copy)]
struct Trail {
    to: Stop,
    exits_taken: u32,
    first_exit: Option<usize>,
    by: Option<(Stop, usize)>,
}

impl Signposts {
    fn ways_on(
        arrivals: &mut Arrivals,
        atlas: &mut dyn Atlas,
        graph: &Graph,
        from: Stop,
    ) -> SmallVec<[Way; 4]> {
        let (room, cell) = from;
        let exits = 0..atlas.room(room).exits.len();
        let way = |exit: usize| {
            let cost = graph.course_out(atlas.room(room), exit).ways.cost_from(graph, cell)? + 1;
            let to = *arrivals.entry((room, exit as u32)).or_insert_with(|| {
                let (next, door) = atlas.beyond(room, exit)?;
                Some((next, atlas.graph(next).place_near(door.feet())?.cell))
            });
            Some(Way { exit: exit as u32, cost, to: to? })
        };
        exits.filter_map(way).collect()
    }

    /// With a `goal`, it skips what is known not to lead there. Otherwise each search for a place that cannot be
    /// reached would cover the whole world again.
    fn explore(
        &mut self,
        atlas: &mut dyn Atlas,
        from: Stop,
        goal: Option<Stop>,
        mut visit: impl FnMut(Explored) -> Onward,
    ) {
        let Self { posts, arrivals, exhausted, visited, open, trails } = self;
        let is_beyond_them = goal.is_some_and(|(room, goal)| {
            let mut doors = exhausted.get(&room).into_iter().flatten();
            !exhausted.is_empty() && !doors.any(|&door| posts[&(room, door)].graph.reaches(door, goal))
        });
        let mut is_exhaustive = true;
        visited.clear();
        open.clear();
        trails.clear();
        trails.push(Trail { to: from, exits_taken: 0, first_exit: None, by: None });
        open.push(Reverse((0, 0)));
        while let Some(Reverse((cost, trail))) = open.pop() {
            let Trail { to: (room, cell), exits_taken, first_exit, by } = trails[trail];
            if !visited.insert((room, cell)) {
                continue;
            }
            let (mut start, mut new_post) =
                (None, || Signpost { graph: atlas.graph(room), ways: None, is_exhausted: false });
            let post = match posts.entry((room, cell)) {
                Entry::Occupied(known) => known.into_mut(),
                // A search may start anywhere, so that is not worth keeping.
                Entry::Vacant(_) if by.is_none() => start.insert(new_post()),
                Entry::Vacant(new) => new.insert(new_post()),
            };
            if is_beyond_them && post.is_exhausted {
                continue;
            }
            match visit(Explored { room, cell, graph: &post.graph, cost, exits_taken, first_exit, by }) {
                Onward::Yes => {}
                Onward::NotFromHere => {
                    is_exhaustive = false;
                    continue;
                }
                Onward::Stop => return,
            }
            let ways =
                post.ways.get_or_insert_with(|| Self::ways_on(arrivals, atlas, &post.graph, (room, cell)));
            for way in ways.iter().filter(|way| !visited.contains(&way.to)) {
                let (exit, exits_taken) = (way.exit as usize, exits_taken + 1);
                open.push(Reverse((cost + u64::from(way.cost), trails.len())));
                let (first_exit, by) = (first_exit.or(Some(exit)), Some(((room, cell), exit)));
                trails.push(Trail { to: way.to, exits_taken, first_exit, by });
            }
        }
        for &Trail { to: (room, cell), .. } in trails.iter().filter(|_| is_exhaustive) {
            if let Some(post) = posts.get_mut(&(room, cell)).filter(|post| !post.is_exhausted) {
                post.is_exhausted = true;
                exhausted.entry(room).or_default().push(cell);
            }
        }
    }
}

/// Visits the start, and then each place that exits lead to from there, cheapest first.
pub fn explore(atlas: &mut dyn Atlas, from: Stop, visit: impl FnMut(Explored) -> Onward) {
    explore_toward(atlas, from, None, visit);
}

fn explore_toward(
    atlas: &mut dyn Atlas,
    from: Stop,
    goal: Option<Stop>,
    visit: impl FnMut(Explored) -> Onward,
) {
    let mut signposts = atlas.signposts().map(take).unwrap_or_default();
    signposts.explore(atlas, from, goal, visit);
    if let Some(kept) = atlas.signposts() {
        *kept = signposts;
    }
}

/// The last stop on the cheapest way between two places, and the way's first exit. `note` sees every stop.
fn approach(
    atlas: &mut dyn Atlas,
    from: Stop,
    to: Stop,
    mut note: impl FnMut(&Explored),
) -> Option<(Stop, Option<usize>)> {
    let mut best: Option<(u64, Stop, Option<usize>)> = None;
    explore_toward(
        atlas,
        from,
        Some(to),
        |explored @ Explored { room, cell, graph, cost, first_exit, .. }| {
            if best.is_some_and(|(least, ..)| least <= cost) {
                return Onward::Stop;
            }
            note(&explored);
            if room != to.0 || !graph.reaches(cell, to.1) {
                return Onward::Yes;
            }
            let stroll = cell.feet().distance(to.1.feet()) / graph.mover.gait.speed * TICKS_PER_SECOND;
            best = best.into_iter().chain([(cost + stroll as u64, (room, cell), first_exit)]).min();
            Onward::NotFromHere
        },
    );
    best.map(|(_, stop, first_exit)| (stop, first_exit))
}

/// The exits to take, in order, on the cheapest way between two places; `None` if there is no way.
pub fn find_passages(atlas: &mut dyn Atlas, from: Stop, to: Stop) -> Option<Vec<Passage>> {
    let mut came_by = BTreeMap::new();
    let (last, _) = approach(atlas, from, to, |stop| _ = came_by.insert((stop.room, stop.cell), stop.by))?;
    let before = |stop: Stop| came_by.get(&stop).copied().flatten();
    let steps = std::iter::successors(before(last), |&(stop, _)| before(stop));
    let mut passages: Vec<Passage> = steps.map(|((room, _), exit)| Passage { room, exit }).collect();
    passages.reverse();
    Some(passages)
}

/// The first of those exits; `None` if there is no way, or if the way takes no exit.
pub fn first_exit(atlas: &mut dyn Atlas, from: Stop, to: Stop) -> Option<usize> {
    approach(atlas, from, to, |_| {})?.1
}

pub fn has_way(atlas: &mut dyn Atlas, from: Stop, to: Stop) -> bool {
    let mut found = false;
    explore_toward(atlas, from, Some(to), |Explored { room, cell, graph, .. }| {
        found = room == to.0 && graph.reaches(cell, to.1);
        if found { Onward::Stop } else { Onward::Yes }
    });
    found
}
