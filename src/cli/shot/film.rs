//! Pixels into PNG and GIF files.

use std::error::Error;

use glam::UVec2;

/// A GIF counts time in hundredths of a second, and this many ticks make a whole number of them.
pub const TICKS_PER_FRAME: u64 = 3;
const FRAME_TIME: u16 = 5;
/// A pixel that has drifted no more than this from what is shown is left out of a frame.
const TOLERANCE: u8 = 7;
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
    let mut shown: Vec<Option<[u8; 3]>> = vec![None; usize::from(width) * usize::from(height)];
    for pixels in frames {
        let change = |(new, old): (&[u8], &mut Option<[u8; 3]>)| {
            if old.is_some_and(|old| old.iter().zip(new).all(|(old, new)| old.abs_diff(*new) <= TOLERANCE)) {
                return [0; 4];
            }
            *old = Some([new[0], new[1], new[2]]);
            [new[0], new[1], new[2], u8::MAX]
        };
        let mut changes: Vec<u8> = pixels?.chunks_exact(3).zip(&mut shown).flat_map(change).collect();
        let frame = gif::Frame::from_rgba_speed(width, height, &mut changes, PALETTE_HASTE);
        encoder.write_frame(&gif::Frame {
            delay: FRAME_TIME,
            dispose: gif::DisposalMethod::Keep,
            ..frame
        })?;
    }
    Ok(encoder.into_inner()?)
}
