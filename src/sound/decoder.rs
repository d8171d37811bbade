//! WAV and Ogg Vorbis files into stereo samples, a block at a time. The one file that knows the decoders.

use std::f32::consts::FRAC_1_SQRT_2;
use std::io::{Cursor, ErrorKind, Read};
use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use symphonia::core::audio::{Channels, Position};
use symphonia::core::checksum::Crc32;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, Monitor, ReadBytes, ReadOnlySource};
use symphonia::default::formats::{OggReader, WavReader};

const RATES: RangeInclusive<u32> = 1_000..=384_000;
const CHANNELS: RangeInclusive<usize> = 1..=8;
const WAV_MAGIC: &[u8] = b"RIFF";
const OGG_MAGIC: &[u8] = b"OggS";
/// Where each is in its file, and what it shows the file to be.
const OTHER_FORMATS: [(usize, &[u8], &str); 8] = [
    (0, b"ID3", "MP3"),
    (0, b"\xff\xfb", "MP3"),
    (0, b"fLaC", "FLAC"),
    (0, b"FORM", "AIFF"),
    (0, b"RF64", "RF64"),
    (4, b"ftyp", "MPEG-4"),
    (28, b"OpusHead", "Ogg Opus"),
    (29, b"FLAC", "Ogg FLAC"),
];

/// Each is said of a file: "this sound is empty".
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SoundFileError {
    #[error("is empty")]
    Empty,
    #[error("is cut short; it may be half written")]
    CutShort,
    #[error("is damaged ({0})")]
    Damaged(String),
    #[error("is {0}; save it as WAV or Ogg Vorbis")]
    OtherFormat(&'static str),
    #[error("has {0} samples a second, and must have from {min} to {max}", min = RATES.start(), max = RATES.end())]
    Rate(u32),
    #[error("has {0} channels, and must have from {min} to {max}", min = CHANNELS.start(), max = CHANNELS.end())]
    Channels(usize),
}

impl From<Error> for SoundFileError {
    fn from(error: Error) -> Self {
        match error {
            Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => Self::CutShort,
            Error::Unsupported(cause) if !cause.contains("missing") => {
                Self::OtherFormat("in an encoding that cannot be read")
            }
            Error::DecodeError(cause) | Error::Unsupported(cause) => Self::Damaged(cause.into()),
            other => Self::Damaged(other.to_string()),
        }
    }
}

pub struct Decoder {
    /// Frames in a second.
    pub rate: u32,
    container: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    /// How much of each channel goes to the left and to the right.
    downmix: Vec<[f32; 2]>,
    interleaved: Vec<f32>,
}

impl Decoder {
    /// Reads only the headers.
    pub fn open(bytes: &Arc<[u8]>) -> Result<Self, SoundFileError> {
        let container = without_panic(|| open_container(bytes))?;
        let track = container.first_track(TrackType::Audio);
        let Some((track, params)) = track.and_then(|it| Some((it.id, it.codec_params.as_ref()?.audio()?)))
        else {
            return Err(SoundFileError::OtherFormat("in an encoding that cannot be read"));
        };
        let (rate, channels) = (params.sample_rate.unwrap_or(0), params.channels.clone().unwrap_or_default());
        if !RATES.contains(&rate) {
            return Err(SoundFileError::Rate(rate));
        }
        if !CHANNELS.contains(&channels.count()) {
            return Err(SoundFileError::Channels(channels.count()));
        }
        let codecs = symphonia::default::get_codecs();
        let codec = without_panic(|| Ok(codecs.make_audio_decoder(params, &Default::default())?))?;
        Ok(Self { rate, container, codec, track, downmix: downmix(&channels), interleaved: Vec::new() })
    }

    /// Replaces `frames` with the next few hundred, each left and right. At the end it leaves none.
    pub fn read(&mut self, frames: &mut Vec<[f32; 2]>) -> Result<(), SoundFileError> {
        frames.clear();
        without_panic(|| self.decode_packet())?;
        for samples in self.interleaved.chunks_exact(self.downmix.len()) {
            let mut frame = [0.0; 2];
            for (sample, [left, right]) in samples.iter().zip(&self.downmix) {
                // A file of floating-point samples may hold any value.
                let sample = if sample.is_finite() { sample.clamp(-4.0, 4.0) } else { 0.0 };
                frame = [frame[0] + sample * left, frame[1] + sample * right];
            }
            frames.push(frame);
        }
        Ok(())
    }

    fn decode_packet(&mut self) -> Result<(), SoundFileError> {
        self.interleaved.clear();
        while self.interleaved.is_empty() {
            match self.container.next_packet()? {
                Some(packet) if packet.track_id != self.track => {}
                Some(packet) if !packet.data.is_empty() => {
                    self.codec.decode(&packet)?.copy_to_vec_interleaved(&mut self.interleaved);
                }
                _ => break,
            }
        }
        Ok(())
    }
}

/// Whether the whole file is there and can be played. It decodes only the start, so long music costs little.
pub fn verify(bytes: &Arc<[u8]>) -> Result<(), SoundFileError> {
    if bytes.starts_with(OGG_MAGIC) {
        verify_ogg_pages(bytes)?;
    }
    let (mut decoder, mut frames) = (Decoder::open(bytes)?, Vec::new());
    if bytes.starts_with(WAV_MAGIC) {
        verify_wav_length(bytes)?;
    }
    decoder.read(&mut frames)?;
    if frames.is_empty() { Err(SoundFileError::Empty) } else { Ok(()) }
}

fn open_container(bytes: &Arc<[u8]>) -> Result<Box<dyn FormatReader>, SoundFileError> {
    let has = |at: usize, magic: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(magic));
    if let Some((.., name)) = OTHER_FORMATS.iter().find(|(at, magic, _)| has(*at, magic)) {
        return Err(SoundFileError::OtherFormat(name));
    }
    let stream = |head: &'static [u8]| {
        let mut rest = Cursor::new(Arc::clone(bytes));
        rest.set_position(head.len() as u64);
        MediaSourceStream::new(Box::new(ReadOnlySource::new(head.chain(rest))), Default::default())
    };
    if has(0, WAV_MAGIC) {
        // Many tools write the outer length wrongly, so it is replaced with the one that means "unknown".
        Ok(Box::new(WavReader::try_new(stream(b"RIFF\xff\xff\xff\xff"), Default::default())?))
    } else if has(0, OGG_MAGIC) {
        Ok(Box::new(OggReader::try_new(stream(b""), Default::default())?))
    } else if bytes.is_empty() {
        Err(SoundFileError::Empty)
    } else {
        Err(SoundFileError::OtherFormat("in no known format"))
    }
}

fn verify_wav_length(bytes: &Arc<[u8]>) -> Result<(), SoundFileError> {
    /// What ffmpeg and sox write to a pipe, where they cannot go back to fill the length in, is at least this.
    const UNKNOWN_LENGTH: u32 = 0x7f00_0000;
    let (head, samples) = bytes.split_at(open_container(bytes)?.into_inner().pos() as usize);
    let length = head.last_chunk().copied().map_or(0, u32::from_le_bytes);
    if length < UNKNOWN_LENGTH && samples.len() < length as usize {
        Err(SoundFileError::CutShort)
    } else {
        Ok(())
    }
}

/// The decoder skips a damaged page in silence.
fn verify_ogg_pages(bytes: &[u8]) -> Result<(), SoundFileError> {
    const HEADER_BYTES: usize = 27;
    const LAST_PAGE_FLAG: u8 = 4;
    let (mut rest, mut has_ended) = (bytes, false);
    while !has_ended || rest.starts_with(OGG_MAGIC) {
        let header: &[u8; HEADER_BYTES] = rest.first_chunk().ok_or(SoundFileError::CutShort)?;
        let body_start = HEADER_BYTES + usize::from(header[26]);
        let lengths = rest.get(HEADER_BYTES..body_start).ok_or(SoundFileError::CutShort)?;
        let size = body_start + lengths.iter().copied().map(usize::from).sum::<usize>();
        let page = rest.get(..size).ok_or(SoundFileError::CutShort)?;
        let mut checksum = Crc32::new(0);
        for part in [&page[..22], &[0; 4], &page[26..]] {
            checksum.process_buf_bytes(part);
        }
        if !page.starts_with(OGG_MAGIC) || checksum.crc().to_le_bytes() != header[22..26] {
            let at = bytes.len() - rest.len();
            return Err(SoundFileError::Damaged(format!("the page at byte {at} fails its checksum")));
        }
        (rest, has_ended) = (&rest[size..], header[5] & LAST_PAGE_FLAG != 0);
    }
    Ok(())
}

/// Surround sound is folded to its side, and what is on neither side goes to both.
fn downmix(channels: &Channels) -> Vec<[f32; 2]> {
    let left = Position::REAR_LEFT | Position::SIDE_LEFT | Position::FRONT_LEFT_CENTER;
    let right = Position::REAR_RIGHT | Position::SIDE_RIGHT | Position::FRONT_RIGHT_CENTER;
    let gains = |position| match position {
        Position::FRONT_LEFT => [1.0, 0.0],
        Position::FRONT_RIGHT => [0.0, 1.0],
        _ if left.contains(position) => [FRAC_1_SQRT_2, 0.0],
        _ if right.contains(position) => [0.0, FRAC_1_SQRT_2],
        _ => [FRAC_1_SQRT_2; 2],
    };
    match (channels, channels.count()) {
        (_, 2) => vec![[1.0, 0.0], [0.0, 1.0]],
        (Channels::Positioned(positions), 3..) => positions.iter().map(gains).collect(),
        (_, count) => vec![[1.0 / count as f32; 2]; count],
    }
}

/// No file may crash the game, whatever the decoders make of it.
fn without_panic<T>(work: impl FnOnce() -> Result<T, SoundFileError>) -> Result<T, SoundFileError> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(SoundFileError::Damaged("the decoder failed".into())))
}
