//! For a build with the `gamepad` feature off.

use crate::platform::PadReading;

pub struct PadReader;

impl PadReader {
    pub fn open() -> Self {
        Self
    }

    pub fn read(&mut self) -> PadReading {
        PadReading::default()
    }
}
