//! The search between rooms. It goes from door to door, and what it works out about each is kept for the next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Atlas, Explored, Graph, Onward, Stop};
use crate::level::RoomId;

/// Posts are kept up to this many, and then forgotten together.
const MOST_POSTS: usize = 1 << 18;

/// For each place that a search has started at or come in by, the cost of going on by each exit of its room.
/// Forgetting it changes no answer.
#[derive(Default)]
pub struct Signposts {
    posts: Vec<Post>,
    numbers: FxHashMap<Stop, u32>,
    /// The post that each exit of each room leads to.
    arrivals: FxHashMap<(RoomId, u32), Option<u32>>,
    /// By room, the posts of every search that has run out of places. All ways from them lead to others of them.
    exhausted: FxHashMap<RoomId, Vec<u32>>,
    searches: u64,
    open: BinaryHeap<Reverse<(u64, u32)>>,
    trails: Vec<Trail>,
}

struct Post {
    stop: Stop,
    graph: Rc<Graph>,
    /// Not until a search goes on from here, since it takes the graphs of the rooms beyond.
    ways: Option<SmallVec<[Way; 4]>>,
    /// The number of the last search that came by.
    visited: u64,
    is_exhausted: bool,
}

#[derive(Clone, Copy)]
struct Way {
    exit: u32,
    cost: u32,
    to: u32,
}

#[derive(Clone, Copy)]
struct Trail {
    to: u32,
    exits_taken: u32,
    /// Its first exit, its last, and the post before that. They mean nothing if it has taken none.
    first_exit: u32,
    last_exit: u32,
    last_post: u32,
}

impl Signposts {
    /// With a `goal`, it skips what is known not to lead there. Otherwise each search for a place that cannot be
    /// reached would cover the whole world again.
    pub(super) fn explore(
        &mut self,
        atlas: &mut dyn Atlas,
        from: Stop,
        goal: Option<Stop>,
        mut visit: impl FnMut(Explored) -> Onward,
    ) {
        if self.posts.len() > MOST_POSTS {
            *self = Self::default();
        }
        let skips_exhausted = goal.is_some_and(|goal| !self.exhausted_reach(goal));
        let (start, mut is_exhaustive) = (self.post_at(atlas, from), true);
        self.searches += 1;
        self.open.clear();
        self.open.push(Reverse((0, 0)));
        self.trails.clear();
        self.trails.push(Trail { to: start, exits_taken: 0, first_exit: 0, last_exit: 0, last_post: start });
        while let Some(Reverse((cost, trail))) = self.open.pop() {
            let trail = self.trails[trail as usize];
            let post = &mut self.posts[trail.to as usize];
            if std::mem::replace(&mut post.visited, self.searches) == self.searches
                || (skips_exhausted && post.is_exhausted)
            {
                continue;
            }
            match visit(self.report(trail, cost)) {
                Onward::Yes => self.go_on(atlas, trail, cost),
                Onward::NotFromHere => is_exhaustive = false,
                Onward::Stop => return,
            }
        }
        for trail in self.trails.iter().filter(|_| is_exhaustive) {
            let post = &mut self.posts[trail.to as usize];
            if !std::mem::replace(&mut post.is_exhausted, true) {
                self.exhausted.entry(post.stop.0).or_default().push(trail.to);
            }
        }
    }

    fn exhausted_reach(&self, (room, goal): Stop) -> bool {
        let mut posts =
            self.exhausted.get(&room).into_iter().flatten().map(|&post| &self.posts[post as usize]);
        posts.any(|post| post.graph.reaches(post.stop.1, goal))
    }

    #[inline]
    fn report(&self, trail: Trail, cost: u64) -> Explored<'_> {
        let (Post { stop: (room, cell), graph, .. }, has_left) =
            (&self.posts[trail.to as usize], trail.exits_taken > 0);
        Explored {
            room: *room,
            cell: *cell,
            graph,
            cost,
            exits_taken: trail.exits_taken,
            first_exit: has_left.then_some(trail.first_exit as usize),
            by: has_left.then(|| (self.posts[trail.last_post as usize].stop, trail.last_exit as usize)),
        }
    }

    fn go_on(&mut self, atlas: &mut dyn Atlas, trail: Trail, cost: u64) {
        if self.posts[trail.to as usize].ways.is_none() {
            self.posts[trail.to as usize].ways = Some(self.find_ways(atlas, trail.to));
        }
        for way in self.posts[trail.to as usize].ways.iter().flatten() {
            self.open.push(Reverse((cost + u64::from(way.cost), self.trails.len() as u32)));
            self.trails.push(Trail {
                to: way.to,
                exits_taken: trail.exits_taken + 1,
                first_exit: if trail.exits_taken == 0 { way.exit } else { trail.first_exit },
                last_exit: way.exit,
                last_post: trail.to,
            });
        }
    }

    fn post_at(&mut self, atlas: &mut dyn Atlas, stop: Stop) -> u32 {
        *self.numbers.entry(stop).or_insert_with(|| {
            self.posts.push(Post {
                stop,
                graph: atlas.graph(stop.0),
                ways: None,
                visited: 0,
                is_exhausted: false,
            });
            self.posts.len() as u32 - 1
        })
    }

    fn find_ways(&mut self, atlas: &mut dyn Atlas, post: u32) -> SmallVec<[Way; 4]> {
        let Post { stop: (room, cell), ref graph, .. } = self.posts[post as usize];
        let (graph, exits) = (Rc::clone(graph), 0..atlas.room(room).exits.len() as u32);
        let way = |exit: u32| {
            let cost = graph.course_out(atlas.room(room), exit as usize).ways.cost_from(&graph, cell)? + 1;
            Some(Way { exit, cost, to: self.arrival(atlas, room, exit)? })
        };
        exits.filter_map(way).collect()
    }

    fn arrival(&mut self, atlas: &mut dyn Atlas, room: RoomId, exit: u32) -> Option<u32> {
        self.arrivals.get(&(room, exit)).copied().unwrap_or_else(|| {
            let door = atlas.beyond(room, exit as usize);
            let stop =
                door.and_then(|(next, door)| Some((next, atlas.graph(next).place_near(door.feet())?.cell)));
            let post = stop.map(|stop| self.post_at(atlas, stop));
            *self.arrivals.entry((room, exit)).or_insert(post)
        })
    }
}
