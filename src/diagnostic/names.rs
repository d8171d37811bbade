//! Names that are the same to a reader.

use unicode_normalization::UnicodeNormalization;

/// With each accent joined to its letter, as keyboards type it. macOS may keep them apart in a file's name.
pub fn composed(name: &str) -> String {
    name.nfc().collect()
}
