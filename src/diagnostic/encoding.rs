//! The ways in which a text file may be saved. A general decoder would add its tables to every page.

use std::borrow::Cow;

#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Utf8,
    MarkedUtf8,
    Utf16LittleEndian,
    Utf16BigEndian,
}

impl Encoding {
    /// By its byte-order mark.
    pub fn of(bytes: &[u8]) -> Self {
        let marked = [Self::MarkedUtf8, Self::Utf16LittleEndian, Self::Utf16BigEndian];
        marked.into_iter().find(|encoding| bytes.starts_with(encoding.mark())).unwrap_or(Self::Utf8)
    }

    fn mark(self) -> &'static [u8] {
        match self {
            Self::Utf8 => b"",
            Self::MarkedUtf8 => b"\xef\xbb\xbf",
            Self::Utf16LittleEndian => b"\xff\xfe",
            Self::Utf16BigEndian => b"\xfe\xff",
        }
    }

    /// With the mark.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut bytes = self.mark().to_vec();
        match self {
            Self::Utf8 | Self::MarkedUtf8 => bytes.extend(text.as_bytes()),
            Self::Utf16LittleEndian => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            Self::Utf16BigEndian => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
        }
        bytes
    }
}

/// The text without its mark, and whether any of it was malformed and has been replaced.
pub fn decode_text(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let encoding = Encoding::of(bytes);
    let bytes = &bytes[encoding.mark().len()..];
    let unit_of = match encoding {
        Encoding::Utf16LittleEndian => u16::from_le_bytes,
        Encoding::Utf16BigEndian => u16::from_be_bytes,
        Encoding::Utf8 | Encoding::MarkedUtf8 => {
            return match str::from_utf8(bytes) {
                Ok(text) => (text.into(), false),
                Err(_) => (String::from_utf8_lossy(bytes), true),
            };
        }
    };
    // Half of a pair with nothing after it, which is never sound.
    const CUT_SHORT: u16 = 0xd800;
    let (pairs, odd_byte) = bytes.as_chunks();
    let units = pairs.iter().map(|&pair| unit_of(pair)).chain(odd_byte.iter().map(|_| CUT_SHORT));
    let units = Vec::from_iter(units);
    match String::from_utf16(&units) {
        Ok(text) => (text.into(), false),
        Err(_) => (String::from_utf16_lossy(&units).into(), true),
    }
}
