//! The one file that knows the audio library.

use std::any::Any;
use std::path::Path;

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::{Mixer, SAMPLE_RATE};

pub(super) fn open(mut mixer: Mixer) -> Result<Box<dyn Any>, String> {
    const { assert!(SAMPLE_RATE == 48_000.0) };
    // ALSA fills the terminal with complaints when it is tried on a machine with no sound card.
    let mut backends = vec![Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio];
    if crate::platform::exists(Path::new("/dev/snd")) {
        backends.push(Backend::Alsa);
    }
    let start = || {
        let context = ContextBuilder::new().preferred_backends(backends).build()?;
        let mut device = DeviceBuilder::playback()
            .f32()
            .context(&context)
            .playback_channels(2)
            .sample_rate(SampleRate::Sr48000)
            .with_callback(move |_, out| mixer.fill(out))?;
        device.device_start()?;
        maudio::MaResult::Ok(Box::new((device, context)) as Box<dyn Any>)
    };
    start().map_err(|_| "there is no audio device".into())
}
