//! Pixels into PNG and GIF files.

use std::error::Error;

use glam::UVec2;

/// A GIF counts time in hundredths of a second, and this many ticks make a whole number of them.
pub const TICKS_PER_FRAME: u64 = 3;
const FRAME_TIME: u16 = 5;
/// A pixel that has drifted no more than this from what is shown is left out of a frame.
const TOLERANCE: u8 = 6;
/// One that has changed by more than this in a frame is put right once it is still again.
const SMUDGE: u8 = 3;
/// From 1, the slowest and best search for a palette, to 30.
const PALETTE_HASTE: i32 = 4;

pub type Encoded = Result<Vec<u8>, Box<dyn Error>>;

/// `pixels` is rows of red, green and blue bytes.
pub fn png(pixels: &[u8], size: UVec2) -> Encoded {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.x, size.y);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Default);
    encoder.set_adaptive_filter(png::AdaptiveFilterType::Adaptive);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}

/// A loop in which each frame holds only what has changed.
pub fn gif(frames: impl Iterator<Item = Encoded>, size: UVec2) -> Encoded {
    let (width, height) = (size.x as u16, size.y as u16);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut canvas = vec![Dot::default(); usize::from(width) * usize::from(height)];
    for pixels in frames {
        let pixels = pixels?;
        let dots = pixels.as_chunks().0.iter().zip(&mut canvas);
        let mut changes: Vec<u8> = dots.flat_map(|(&colour, dot)| dot.change_to(colour)).collect();
        let frame = gif::Frame::from_rgba_speed(width, height, &mut changes, PALETTE_HASTE);
        encoder.write_frame(&gif::Frame {
            delay: FRAME_TIME,
            dispose: gif::DisposalMethod::Keep,
            ..frame
        })?;
    }
    Ok(encoder.into_inner()?)
}

/// One pixel of an animation.
#[derive(Clone, Default)]
struct Dot {
    shown: Option<[u8; 3]>,
    /// Its true colour in the frame before.
    last: [u8; 3],
    /// Something has passed over it, and may have left a trace within the tolerance.
    is_smudged: bool,
}

impl Dot {
    /// What the frame holds for it: clear if it can stay as it is.
    fn change_to(&mut self, colour: [u8; 3]) -> [u8; 4] {
        let gap = |other: [u8; 3]| (0..3).map(|part| colour[part].abs_diff(other[part])).max().unwrap_or(0);
        let (error, motion) =
            (self.shown.map_or(u8::MAX, gap), gap(std::mem::replace(&mut self.last, colour)));
        self.is_smudged |= motion > SMUDGE && self.shown.is_some();
        let is_wiped = motion <= 1 && std::mem::take(&mut self.is_smudged) && error > 1;
        if error <= TOLERANCE && !is_wiped {
            return [0; 4];
        }
        self.shown = Some(colour);
        [colour[0], colour[1], colour[2], u8::MAX]
    }
}
