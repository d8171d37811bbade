//! The one file that knows the audio library.

use std::any::Any;
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::{Mixer, SAMPLE_RATE};
use crate::platform;

const CHECK_EVERY: Duration = Duration::from_millis(100);
/// A device that has asked for no sound in this many checks is lost. A clock would count a laptop's sleep too.
const LOST_AFTER: u32 = 20;

struct Output {
    mixer: Mixer,
    silent_checks: u32,
    /// Counts the devices that have been given up, which get no more sound.
    generation: u64,
}

/// It plays until what it returns is dropped. The device has a thread, since opening it again can take a while.
pub(super) fn open(mixer: Mixer) -> Result<Box<dyn Any>, String> {
    let ((keep_playing, until), (report, outcome)) = (channel(), channel());
    let output = Arc::new(Mutex::new(Output { mixer, silent_checks: 0, generation: 0 }));
    let spawned = platform::spawn_thread(move || play(&output, &report, &until));
    if spawned.is_ok() && outcome.recv() == Ok(true) {
        Ok(Box::<Sender<()>>::new(keep_playing))
    } else {
        Err("there is no audio device".into())
    }
}

fn play(output: &Arc<Mutex<Output>>, report: &Sender<bool>, until: &Receiver<()>) {
    let mut device = start(output).ok();
    let _ = report.send(device.is_some());
    let mut unheard = vec![0.0; 2 * (SAMPLE_RATE * CHECK_EVERY.as_secs_f32()) as usize];
    while until.recv_timeout(CHECK_EVERY) == Err(RecvTimeoutError::Timeout) {
        let mut locked = output.lock().unwrap_or_else(PoisonError::into_inner);
        if device.is_none() {
            // The mixer keeps up with the game, so that it comes back with the right music and volume.
            locked.mixer.fill(&mut unheard);
        }
        locked.silent_checks += 1;
        if locked.silent_checks > LOST_AFTER {
            (locked.silent_checks, locked.generation) = (0, locked.generation + 1);
            drop(locked);
            // Closing a device whose server has gone never returns.
            std::mem::forget(device.take());
            device = start(output).ok();
        }
    }
}

fn start(output: &Arc<Mutex<Output>>) -> maudio::MaResult<Box<dyn Any>> {
    const { assert!(SAMPLE_RATE == 48_000.0) };
    // ALSA fills the terminal with complaints when it is tried on a machine with no sound card.
    let mut backends = vec![Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio];
    if platform::exists(Path::new("/dev/snd")) {
        backends.push(Backend::Alsa);
    }
    let (context, output) = (ContextBuilder::new().preferred_backends(backends).build()?, Arc::clone(output));
    let generation = output.lock().unwrap_or_else(PoisonError::into_inner).generation;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::Sr48000)
        .with_callback(move |_, out| {
            let mut output = output.lock().unwrap_or_else(PoisonError::into_inner);
            if output.generation == generation {
                output.silent_checks = 0;
                output.mixer.fill(out);
            } else {
                out.fill(0.0);
            }
        })?;
    device.device_start()?;
    Ok(Box::new((device, context)))
}
