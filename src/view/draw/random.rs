//! Randomness for art. Every stream is seeded by the place that it decorates, so that nothing drawn
//! depends on what else was drawn.

use crate::geometry::{Vec2, floor, vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArtSeed(u64);

impl ArtSeed {
    pub fn named(name: &str) -> Self {
        name.bytes().fold(Self(0), |seed, byte| seed.with(i32::from(byte)))
    }

    pub fn with(self, number: i32) -> Self {
        let mixed = (self.0 ^ u64::from(number as u32)).wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 31).wrapping_mul(0xd6e8_feb8_6659_fd93);
        Self((mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(29))
    }

    pub fn at(self, point: Vec2) -> Self {
        self.with(floor(point.x * 16.0)).with(floor(point.y * 16.0))
    }

    /// From 0 to 1.
    pub fn value(self) -> f32 {
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    /// From 0 to 1, changing smoothly over about one unit of `x`.
    pub fn noise(self, x: f32) -> f32 {
        let whole = floor(x);
        lerp(self.with(whole).value(), self.with(whole + 1).value(), smoothstep(x - whole as f32))
    }

    /// The same over a plane.
    pub fn noise_2d(self, point: Vec2) -> f32 {
        let row = floor(point.y);
        let [above, below] = [row, row + 1].map(|row| self.with(row).noise(point.x));
        lerp(above, below, smoothstep(point.y - row as f32))
    }

    pub fn rng(self) -> ArtRng {
        ArtRng(fastrand::Rng::with_seed(self.0))
    }
}

pub struct ArtRng(fastrand::Rng);

impl ArtRng {
    pub fn range(&mut self, from: f32, to: f32) -> f32 {
        lerp(from, to, self.0.f32())
    }

    /// From `-reach` to `reach`.
    pub fn signed(&mut self, reach: f32) -> f32 {
        self.range(-reach, reach)
    }

    pub fn offset(&mut self, reach: f32) -> Vec2 {
        vec2(self.signed(reach), self.signed(reach))
    }

    pub fn chance(&mut self, chance: f32) -> bool {
        self.0.f32() < chance
    }

    /// A whole number whose mean is `mean`.
    pub fn count(&mut self, mean: f32) -> u32 {
        (mean + self.0.f32()) as u32
    }
}

pub fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}

/// Eases 0 to 1, and holds outside that.
pub fn smoothstep(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
