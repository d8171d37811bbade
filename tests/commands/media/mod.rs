//! Binary files: finding and watching them, and decoding images.

mod files;
mod images;
