//! Pixels into PNG and GIF files.

use std::error::Error;

use glam::UVec2;

/// A GIF counts time in hundredths of a second, and this many ticks make a whole number of them.
pub const TICKS_PER_FRAME: u64 = 3;
const FRAME_TIME: u16 = 5;
/// A pixel this close to its true colour is never written again.
const TOLERANCE: u8 = 2;
/// Past that its error is summed from frame to frame, and it is written once the sum is over this. So a large
/// change shows at once, and a faint trail is gone in a few frames.
const MAX_ERROR: u8 = 9;
/// From 1, the slowest and best search for a palette, to 30.
const PALETTE_SPEED: i32 = 4;

pub type EncodedImageResult = Result<Vec<u8>, Box<dyn Error>>;

/// `pixels` is rows of red, green and blue bytes.
pub fn png(pixels: &[u8], size: UVec2) -> EncodedImageResult {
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
pub fn gif(frames: impl Iterator<Item = EncodedImageResult>, size: UVec2) -> EncodedImageResult {
    let (width, height) = (size.x as u16, size.y as u16);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut canvas = vec![GifPixelEncodeState::default(); usize::from(width) * usize::from(height)];
    for pixels in frames {
        let pixels = pixels?;
        let mut changes = Vec::new();
        for (&colour, pixel) in pixels.as_chunks().0.iter().zip(&mut canvas) {
            changes.extend(pixel.change_to(colour));
        }
        let frame = gif::Frame::from_rgba_speed(width, height, &mut changes, PALETTE_SPEED);
        // What shows is the palette's nearest colour, which a later frame may improve on.
        let palette = frame.palette.as_deref().unwrap_or_default().as_chunks().0;
        for (pixel, &index) in canvas.iter_mut().zip(&*frame.buffer) {
            if Some(index) != frame.transparent {
                *pixel = GifPixelEncodeState { shown: palette.get(usize::from(index)).copied(), error: 0 };
            }
        }
        let frame = gif::Frame { delay: FRAME_TIME, dispose: gif::DisposalMethod::Keep, ..frame };
        encoder.write_frame(&frame)?;
    }
    Ok(encoder.into_inner()?)
}

/// One pixel of an animation.
#[derive(Clone, Default)]
struct GifPixelEncodeState {
    shown: Option<[u8; 3]>,
    error: u8,
}

impl GifPixelEncodeState {
    /// What the frame holds for it: clear if it can stay as it is.
    fn change_to(&mut self, colour: [u8; 3]) -> [u8; 4] {
        let gap = |shown: [u8; 3]| (0..3).map(|part| colour[part].abs_diff(shown[part])).max().unwrap_or(0);
        self.error = self.error.saturating_add(self.shown.map_or(u8::MAX, gap).saturating_sub(TOLERANCE));
        if self.error <= MAX_ERROR {
            return [0; 4];
        }
        [colour[0], colour[1], colour[2], u8::MAX]
    }
}
