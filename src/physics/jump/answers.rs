//! The answers to queries that took a search, by all that each depends on. Built rooms repeat their shapes.

use rustc_hash::FxHashMap;

use super::JumpQuery;
use super::corridor::JumpCorridor;
use crate::geometry::Vec2;
use crate::physics::Trajectory;

/// The cache is cleared when it holds this many.
const MAX_CACHED: usize = 1 << 15;

#[derive(Default)]
pub struct AnswerCache {
    /// Each is relative to the corner of its corridor.
    known: FxHashMap<Box<[u64]>, Option<Trajectory>>,
    /// Of the query that was last looked up.
    key: Vec<u64>,
    corner: Vec2,
}

impl AnswerCache {
    pub fn look_up(&mut self, query: JumpQuery, corridor: &JumpCorridor) -> Option<Option<Trajectory>> {
        let corner = corridor.origin.bounds().min;
        let bits = |pair: Vec2| u64::from(pair.x.to_bits()) << 32 | u64::from(pair.y.to_bits());
        let counts = (query.from.len() << 16 | query.to.len() << 1) as u64;
        self.corner = corner;
        self.key.clear();
        self.key.extend([counts | u64::from(query.ends_in_grab), bits(query.size)]);
        self.key.extend(query.from.iter().chain(query.to).map(|&feet| bits(feet - corner)));
        for row in &corridor.rows {
            match row.partial() {
                0 => self.key.push(row.solid),
                _ => self.key.extend([row.solid | 1 << 63, row.slopes_up, row.slopes_down, row.spikes]),
            }
        }
        self.known.get(&self.key[..]).map(|&answer| moved(answer, corner))
    }

    /// Keeps the answer to the query that was last looked up.
    pub fn remember(&mut self, answer: Option<Trajectory>) {
        if self.known.len() == MAX_CACHED {
            self.known.clear();
        }
        self.known.insert(self.key[..].into(), moved(answer, -self.corner));
    }
}

fn moved(jump: Option<Trajectory>, by: Vec2) -> Option<Trajectory> {
    jump.map(|jump| Trajectory { from: jump.from + by, to: jump.to + by, ..jump })
}
