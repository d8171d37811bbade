//! Replacing the text of a user's file, and nothing else about it.

use std::io;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::read::MIB;
use crate::diagnostic::{SourceFile, paired_lines};
use crate::platform;

/// A file as it is on disk now, whoever has edited it since it was loaded.
pub struct FileOnDisk {
    path: PathBuf,
    limit: u64,
    bytes: Option<Vec<u8>>,
    /// `None` if there is no such file.
    pub source: Option<SourceFile>,
}

impl FileOnDisk {
    /// `name` is what messages call it. The error is a cause, in words.
    pub fn read(path: &Path, name: &str, limit: u64) -> Result<Self, String> {
        let bytes = platform::read_file(path, limit).map_err(|error| error.to_string())?;
        let source = bytes.as_ref().map(|bytes| SourceFile::decode(name, bytes)).transpose();
        let source = source.map_err(|it| format!("line {}: {}", it.position.line, it.message))?;
        Ok(Self { path: platform::resolve_path(path), limit, bytes, source })
    }

    /// Writes `text`, whose lines end in `\n`, whole or not at all. The file keeps its encoding, its byte-order
    /// mark and each line's own end.
    pub fn replace(&self, text: &str) -> Result<(), String> {
        let old = self.bytes.as_deref().unwrap_or_default();
        let (encoding, mark) = Encoding::for_bom(old).unwrap_or((UTF_8, 0));
        let old_ends = line_ends(&encoding.decode_without_bom_handling(&old[mark..]).0);
        let text = with_line_ends(text, self.source.as_ref().map_or("", |source| &source.text), &old_ends);
        let bytes = [&old[..mark], &encode(&text, encoding)].concat();
        if bytes.len() as u64 > self.limit {
            return Err(format!("it would be over the limit of {} MiB", self.limit / MIB));
        }
        let is_as_read = || {
            if platform::read_file(&self.path, self.limit)? != self.bytes {
                return Err(io::Error::other("something else is writing it; try again"));
            }
            Ok(())
        };
        platform::replace_file(&self.path, &bytes, is_as_read).map_err(|error| error.to_string())
    }
}

fn line_ends(text: &str) -> Vec<&'static str> {
    let (mut ends, mut bytes) = (Vec::new(), text.bytes().peekable());
    while let Some(byte) = bytes.next() {
        match byte {
            b'\r' if bytes.next_if_eq(&b'\n').is_some() => ends.push("\r\n"),
            b'\r' => ends.push("\r"),
            b'\n' => ends.push("\n"),
            _ => {}
        }
    }
    ends
}

/// A new line ends as the one before it does.
fn with_line_ends(text: &str, old_text: &str, old_ends: &[&str]) -> String {
    let (mut ended, mut end) = (String::new(), old_ends.first().copied().unwrap_or("\n"));
    for (line, old_line) in text.split_inclusive('\n').zip(paired_lines(text, old_text)) {
        end = old_line.and_then(|index| old_ends.get(index).copied()).unwrap_or(end);
        // An empty line's `\n` would join the `\r` before it.
        if line == "\n" && end == "\n" && ended.ends_with('\r') {
            end = "\r";
        }
        ended += &line.replace('\n', end);
    }
    ended
}

fn encode(text: &str, encoding: &Encoding) -> Vec<u8> {
    match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.as_bytes().to_vec(),
    }
}
