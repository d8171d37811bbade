//! Decoded images.

use std::io::Cursor;

use glam::UVec2;
use image::{ImageError, ImageFormat};

use super::{MediaFault, aseprite};
use crate::diagnostic::lower_first;

/// Every graphics driver of the last decade takes a texture of this size.
pub const MAX_IMAGE_SIDE: u32 = 8192;

#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    pub size: UVec2,
    /// Red, green, blue and alpha, in reading order. The colours are not multiplied by the alpha.
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    pub fn transparent(size: UVec2) -> Self {
        Self { size, pixels: vec![[0; 4]; size.x as usize * size.y as usize] }
    }
}

/// A part of an image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PixelRect {
    /// The top left.
    pub corner: UVec2,
    pub size: UVec2,
}

/// What an image file holds. Only an Aseprite file has more than one frame, or any tags.
#[derive(Debug, PartialEq)]
pub struct Picture {
    /// At least one, and all of one size.
    pub frames: Vec<PictureFrame>,
    pub tags: Vec<PictureTag>,
}

#[derive(Debug, PartialEq)]
pub struct PictureFrame {
    pub image: Image,
    /// 0 in a format that has no timing.
    pub seconds: f32,
}

#[derive(Debug, PartialEq)]
pub struct PictureTag {
    pub name: String,
    /// One cycle, in the order that it plays: a ping-pong goes there and back.
    pub frames: Vec<usize>,
    /// How many times it plays. `None` is for ever.
    pub repeats: Option<u16>,
}

impl Picture {
    /// The format is told from the bytes, whatever the file is called.
    pub fn decode(bytes: &[u8]) -> Result<Self, MediaFault> {
        if aseprite::is_aseprite(bytes) {
            return aseprite::decode(bytes);
        }
        let frame = PictureFrame { image: decode_still(bytes)?, seconds: 0.0 };
        Ok(Self { frames: vec![frame], tags: Vec::new() })
    }

    pub fn first(&self) -> &Image {
        &self.frames[0].image
    }

    pub(super) fn pixel_count(&self) -> usize {
        self.frames.len() * self.first().pixels.len()
    }
}

fn decode_still(bytes: &[u8]) -> Result<Image, MediaFault> {
    let known = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp];
    let Some(format) = image::guess_format(bytes).ok().filter(|format| known.contains(format)) else {
        return Err(unknown_format(bytes));
    };
    let reader = || image::io::Reader::with_format(Cursor::new(bytes), format);
    let fault = |error: ImageError| match error {
        ImageError::IoError(_) => damaged("it ends too soon"),
        ImageError::Limits(_) => over_side_limit("is"),
        other => {
            let cause = std::error::Error::source(&other).map_or(other.to_string(), |it| it.to_string());
            damaged(lower_first(cause.trim_end_matches('.')).as_str())
        }
    };
    check_size(reader().into_dimensions().map_err(fault)?.into())?;
    let decoded = reader().decode().map_err(fault)?.into_rgba8();
    Ok(Image { size: decoded.dimensions().into(), pixels: decoded.as_chunks().0.to_vec() })
}

fn unknown_format(bytes: &[u8]) -> MediaFault {
    let cause = "is not a PNG, JPEG, GIF, BMP or Aseprite image".into();
    if bytes.is_empty() {
        MediaFault::Unusable("is empty".into())
    } else if bytes.starts_with(b"version https://git-lfs") {
        MediaFault::Unsupported("is a Git LFS pointer and not the image itself; run `git lfs pull`".into())
    } else if image::guess_format(bytes).is_ok() || bytes.starts_with(b"<") {
        MediaFault::Unsupported(cause)
    } else {
        MediaFault::Unusable(cause)
    }
}

pub(super) fn check_size(size: UVec2) -> Result<(), MediaFault> {
    if size.max_element() > MAX_IMAGE_SIDE {
        return Err(over_side_limit(&format!("is {} by {} pixels,", size.x, size.y)));
    }
    if size.min_element() == 0 { Err(damaged("it has no pixels")) } else { Ok(()) }
}

fn over_side_limit(subject: &str) -> MediaFault {
    MediaFault::Unusable(format!("{subject} over the limit of {MAX_IMAGE_SIDE} pixels a side"))
}

pub(super) fn damaged(cause: &str) -> MediaFault {
    MediaFault::Unusable(format!("is damaged or half written: {cause}"))
}
