//! A sound file as it plays. It is decoded a block at a time, so its length costs nothing.

use std::sync::Arc;

use super::decoder::Decoder;
use super::oscillator::{SAMPLE_RATE, StereoSample};

/// A WAV or Ogg file. It is cheap to clone.
#[derive(Clone)]
pub struct SoundFile {
    pub bytes: Arc<[u8]>,
    pub hash: u64,
}

/// Starting again means reading the headers again, so a shorter loop is padded to this many samples.
const SHORTEST_LOOP: u64 = SAMPLE_RATE as u64 / 10;

pub struct Playback {
    file: SoundFile,
    loops: bool,
    /// `None` past the end of the file.
    decoder: Option<Decoder>,
    block: Vec<StereoSample>,
    next_in_block: usize,
    /// The file's last four frames. The sample is `fraction` of the way from the second to the third.
    window: [StereoSample; 4],
    fraction: f64,
    /// The file's frames for each sample played.
    step: f64,
    /// Samples since the file was last started.
    age: u64,
}

impl Playback {
    /// `None` if the file cannot be read.
    pub fn once(file: &SoundFile) -> Option<Self> {
        let decoder = Decoder::open(&file.bytes).ok()?;
        Some(Self {
            file: file.clone(),
            loops: false,
            step: f64::from(decoder.rate) / f64::from(SAMPLE_RATE),
            decoder: Some(decoder),
            block: Vec::new(),
            next_in_block: 0,
            window: [[0.0; 2]; 4],
            fraction: 0.0,
            age: 0,
        })
    }

    pub fn looped(file: &SoundFile) -> Option<Self> {
        Some(Self { loops: true, ..Self::once(file)? })
    }

    pub fn is_of(&self, file: &SoundFile) -> bool {
        self.file.hash == file.hash
    }

    pub fn has_ended(&self) -> bool {
        !self.loops && self.decoder.is_none() && self.window == [[0.0; 2]; 4]
    }

    pub fn next_frame(&mut self) -> StereoSample {
        self.age += 1;
        self.fraction += self.step;
        while self.fraction >= 1.0 {
            self.fraction -= 1.0;
            let [_, a, b, c] = self.window;
            self.window = [a, b, c, self.next_of_file()];
        }
        [0, 1].map(|side| catmull_rom(self.window.map(|frame| frame[side]), self.fraction as f32))
    }

    fn next_of_file(&mut self) -> StereoSample {
        if self.next_in_block >= self.block.len() {
            self.read_block();
            if self.block.is_empty() && self.loops && self.age >= SHORTEST_LOOP {
                (self.decoder, self.age) = (Decoder::open(&self.file.bytes).ok(), 0);
                self.read_block();
            }
        }
        self.next_in_block += 1;
        self.block.get(self.next_in_block - 1).copied().unwrap_or_default()
    }

    /// What cannot be decoded ends the sound.
    fn read_block(&mut self) {
        self.next_in_block = 0;
        if let Some(decoder) = &mut self.decoder
            && (decoder.read(&mut self.block).is_err() || self.block.is_empty())
        {
            self.decoder = None;
        }
    }
}

/// The curve through four points, `t` of the way from the second to the third.
fn catmull_rom([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}
