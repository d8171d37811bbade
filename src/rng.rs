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
