//! Hashers that give one answer whatever the width of `usize`, for anything that feeds the world or a file.

use std::hash::{DefaultHasher, Hash, Hasher};

/// Strong enough to tell two versions of a game apart.
#[derive(Default)]
pub struct ContentHasher(DefaultHasher);

impl Hasher for ContentHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    fn finish(&self) -> u64 {
        self.0.finish()
    }
}

/// FxHash as a 64-bit machine has it. Varied params come from it, so recordings depend on its answers.
#[derive(Default)]
pub struct QuickHasher(u64);

pub fn quick_hash(value: impl Hash) -> u64 {
    let mut hasher = QuickHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Hasher for QuickHasher {
    fn write_u64(&mut self, number: u64) {
        self.0 = self.0.wrapping_add(number).wrapping_mul(0xf135_7aea_2e62_a9c5);
    }

    fn write_u8(&mut self, number: u8) {
        self.write_u64(number.into());
    }

    fn write_u16(&mut self, number: u16) {
        self.write_u64(number.into());
    }

    fn write_u32(&mut self, number: u32) {
        self.write_u64(number.into());
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    fn write(&mut self, bytes: &[u8]) {
        let length = bytes.len();
        let word = |at: usize, width: usize| {
            bytes[at..at + width].iter().rfold(0, |word, &byte| word << 8 | u64::from(byte))
        };
        let mut lanes = (0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344);
        for at in (0..length.saturating_sub(16)).step_by(16) {
            lanes = (lanes.1, folded_product(lanes.0 ^ word(at, 8), 0xa409_3822_299f_31d0 ^ word(at + 8, 8)));
        }
        let ends = match length {
            0 => (0, 0),
            1..4 => (word(0, 1), word(length - 1, 1) << 8 | word(length / 2, 1)),
            4..8 => (word(0, 4), word(length - 4, 4)),
            _ => (word(length.saturating_sub(16), 8), word(length - 8, 8)),
        };
        self.write_u64(folded_product(lanes.0 ^ ends.0, lanes.1 ^ ends.1) ^ length as u64);
    }

    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }
}

fn folded_product(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}
