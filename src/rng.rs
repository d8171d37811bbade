//! A seeded random stream as plain state, which can be cloned and hashed with the world.

use fastrand::Rng;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct RngState(pub u64);

impl RngState {
    pub fn draw<T>(&mut self, draw: impl FnOnce(&mut Rng) -> T) -> T {
        let mut rng = Rng::with_seed(self.0);
        let drawn = draw(&mut rng);
        self.0 = rng.get_seed();
        drawn
    }
}

/// A number below `count`, which is not 0. `Rng::usize` would draw another on a 32-bit system.
pub fn index_below(rng: &mut Rng, count: usize) -> usize {
    rng.u64(..count as u64) as usize
}

pub fn choose<'a, T>(rng: &mut Rng, items: &'a [T]) -> Option<&'a T> {
    if items.is_empty() { None } else { items.get(index_below(rng, items.len())) }
}
