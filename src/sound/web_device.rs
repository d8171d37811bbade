//! The sound output of a page, which asks for samples between frames.

use std::any::Any;

use super::{Mixer, SAMPLE_RATE};
use crate::platform::host;

pub(super) fn open(mut mixer: Mixer) -> Result<Box<dyn Any>, String> {
    // `page/site/sound.js` has the same figure.
    const { assert!(SAMPLE_RATE == 48_000.0) };
    host::play_from(move |out| mixer.fill(out));
    Ok(Box::new(()))
}
