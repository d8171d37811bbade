//! Sound files made for tests.

use std::f64::consts::TAU;

/// Three seconds at 44,100 Hz and half of full scale: 440 Hz on the left, and 660 on the right.
/// `sox -n -r 44100 -c 2 t.wav synth 3 sine 440 sine 660 vol 0.5`, and then `oggenc -q 2`.
pub const OGG_TONES: &[u8] = include_bytes!("../frozen/sounds/tones.ogg");

#[derive(Clone, Copy, Debug)]
pub struct Wav {
    pub rate: u32,
    pub channels: u16,
    pub bits: u16,
    pub is_float: bool,
    pub is_extensible: bool,
}

impl Default for Wav {
    fn default() -> Self {
        Self { rate: 22_050, channels: 1, bits: 16, is_float: false, is_extensible: false }
    }
}

impl Wav {
    /// At half of full scale, on the first channel alone.
    pub fn tone(self, hertz: f64, seconds: f64) -> Vec<u8> {
        let Self { rate, channels, bits, is_float, is_extensible } = self;
        let mut samples = Vec::new();
        for frame in 0..(seconds * f64::from(rate)) as u32 {
            for channel in 0..channels {
                let phase = if channel == 0 { f64::from(frame) * hertz / f64::from(rate) } else { 0.0 };
                let value = 0.5 * (phase * TAU).sin();
                match (is_float, bits) {
                    (true, 32) => samples.extend((value as f32).to_le_bytes()),
                    (true, _) => samples.extend(value.to_le_bytes()),
                    (false, 8) => samples.push((128.0 + value * 127.0).round() as u8),
                    (false, _) => {
                        let whole = (value * f64::from(i32::MAX)) as i32;
                        samples.extend(&whole.to_le_bytes()[4 - usize::from(bits / 8)..]);
                    }
                }
            }
        }
        let (tag, block) = (if is_float { 3u16 } else { 1 }, channels * bits / 8);
        let mut format = [if is_extensible { 0xfffe } else { tag }, channels].map(u16::to_le_bytes).concat();
        format.extend([rate, rate * u32::from(block)].map(u32::to_le_bytes).concat());
        format.extend([block, bits].map(u16::to_le_bytes).concat());
        if is_extensible {
            format.extend([22, bits, (1 << channels) - 1, 0, tag].map(u16::to_le_bytes).concat());
            format.extend(b"\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71");
        }
        let chunks = [chunk(b"fmt ", &format), chunk(b"bext", b"odd"), chunk(b"data", &samples)];
        chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
    }
}

/// A plain one.
pub fn wav(hertz: f64, seconds: f64) -> Vec<u8> {
    Wav::default().tone(hertz, seconds)
}

fn chunk(tag: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [tag, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}
