//! Images, sounds and fonts. A file is fetched only when something asks for it, and the simulation never does.

mod aseprite;
mod file;
mod library;
mod picture;

pub use file::{BinaryFile, FileContents, MAX_BINARY_BYTES, MediaError, MediaFault};
pub use library::{Media, MediaSource, joined_path, parent_path};
pub use picture::{Image, MAX_IMAGE_SIDE, Picture, PictureFrame, PictureTag, PixelRect};
