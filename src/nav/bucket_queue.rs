//! A search's open list: a priority queue of nodes, lowest key first.
//!
//! A search never takes a key lower than the last, and most new keys are only a link's cost higher. So they go
//! in a ring with a bucket for each key, and only the far ones need a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::NodeId;

const RING: usize = 4096;
const END: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct BucketQueue {
    /// No key is lower.
    min_key: u32,
    /// A bit for each bucket that holds anything, and a bit for each of those words that has any set.
    filled: [u64; RING / 64],
    filled_words: u64,
    /// Where each filled bucket's chain starts in `chains`.
    heads: Box<[u32; RING]>,
    chains: Vec<(NodeId, u32)>,
    far: BinaryHeap<Reverse<(u32, NodeId)>>,
}

impl Default for BucketQueue {
    fn default() -> Self {
        let (filled, heads) = ([0; RING / 64], Box::new([END; RING]));
        Self { min_key: 0, filled, filled_words: 0, heads, chains: Vec::new(), far: BinaryHeap::new() }
    }
}

impl BucketQueue {
    /// Empties it, for keys of `min_key` and up.
    pub fn clear(&mut self, min_key: u32) {
        (self.min_key, self.filled_words) = (min_key, 0);
        self.filled.fill(0);
        self.chains.clear();
        self.far.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, key: u32, id: NodeId) {
        if key.wrapping_sub(self.min_key) >= RING as u32 {
            return self.far.push(Reverse((key.max(self.min_key), id)));
        }
        let bucket = key as usize % RING;
        let (word, bit) = (bucket / 64, 1 << (bucket % 64));
        let next = if self.filled[word] & bit == 0 { END } else { self.heads[bucket] };
        self.heads[bucket] = self.chains.len() as u32;
        self.chains.push((id, next));
        self.filled[word] |= bit;
        self.filled_words |= 1 << word;
    }

    #[inline]
    pub fn pop(&mut self) -> Option<NodeId> {
        let near = self.lowest_in_ring();
        if self.far.peek().is_some_and(|&Reverse((far, _))| near.is_none_or(|near| far < near)) {
            let Reverse((key, id)) = self.far.pop()?;
            self.min_key = key;
            return Some(id);
        }
        self.min_key = near?;
        let bucket = self.min_key as usize % RING;
        let (id, next) = self.chains[self.heads[bucket] as usize];
        self.heads[bucket] = next;
        // Whether a bucket empties is hard to predict, so its bits are cleared without a branch.
        let word = &mut self.filled[bucket / 64];
        *word ^= u64::from(next == END) << (bucket % 64);
        self.filled_words ^= u64::from(*word == 0) << (bucket / 64);
        Some(id)
    }

    #[inline]
    fn lowest_in_ring(&self) -> Option<u32> {
        if self.filled_words == 0 {
            return None;
        }
        let start = self.min_key as usize % RING;
        let (word, rest_of_word) = (start / 64, self.filled[start / 64] >> (start % 64));
        if rest_of_word != 0 {
            return Some(self.min_key + rest_of_word.trailing_zeros());
        }
        let later = word + 1 + self.filled_words.rotate_right(word as u32 + 1).trailing_zeros() as usize;
        let bucket = later * 64 + self.filled[later % 64].trailing_zeros() as usize;
        Some(self.min_key + (bucket - start) as u32)
    }
}
