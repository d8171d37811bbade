//! The hash of the world's serialized state, which is the same on every system.

use std::hash::Hasher;

use postcard::ser_flavors::Flavor;

use super::World;
use crate::hashing::ContentHasher;

const SIGN: u8 = 0x80;

impl World {
    /// Covers all that the future depends on. It compares only within one version of Gloam.
    pub fn hash(&self) -> u64 {
        postcard::serialize_with_flavor(self, StateBytes(Vec::new()))
            .expect("world state holds only plain data")
    }
}

/// Leaves out the sign of a zero and of a NaN: `max(0.0, -0.0)` and `0.0 / 0.0` have the processor's choice.
struct StateBytes(Vec<u8>);

impl Flavor for StateBytes {
    type Output = u64;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    /// Each number comes whole, and neither a varint nor text can be mistaken for these floats.
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.extend_from_slice(bytes);
        if let [0, 0, 0, SIGN] | [0, 0, 0, 0, 0, 0, 0, SIGN] | [.., 0xff] = bytes
            && let Some(last) = self.0.last_mut().filter(|_| has_no_true_sign(bytes))
        {
            *last &= !SIGN;
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<u64> {
        let mut hasher = ContentHasher::default();
        hasher.write(&self.0);
        Ok(hasher.finish())
    }
}

fn has_no_true_sign(bytes: &[u8]) -> bool {
    let narrow = bytes.try_into().map(|bytes| f64::from(f32::from_le_bytes(bytes)));
    narrow.or_else(|_| bytes.try_into().map(f64::from_le_bytes)).is_ok_and(|it| it == 0.0 || it.is_nan())
}
