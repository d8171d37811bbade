//! Writes the sliders into the tuning file as it is on disk now, whoever has edited it since it was loaded.

use std::io;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::content::TUNING_FILE;
use crate::diagnostic::{Problem, SourceFile};
use crate::files::{MAX_TEXT_BYTES, tuning_file_in};
use crate::platform::{read_file, replace_file};
use crate::runner::TuningSliders;
use crate::tuning::{TuningOverride, annotated_text, read_strict, splice};

/// Says what was done, or why nothing was. `root` is the game's folder, unless that is the built-in one.
pub fn save_sliders(root: Option<&Path>, sliders: &mut TuningSliders) -> Result<String, String> {
    let root = root.ok_or("This is the built-in game, which has no files. `gloam new DIR` writes it out.")?;
    let path = tuning_file_in(root).unwrap_or_else(|| root.join(TUNING_FILE));
    let unsaved = |cause: &dyn std::fmt::Display| format!("Not saved: {TUNING_FILE}: {cause}.");
    let invalid = |it: Problem| unsaved(&format_args!("line {}: {}", it.position.line, it.message));

    let before = read_file(&path, MAX_TEXT_BYTES).map_err(|error| unsaved(&error))?;
    let bytes = before.clone().unwrap_or_else(|| annotated_text(sliders.in_file()).into_bytes());
    let on_disk =
        SourceFile::decode(TUNING_FILE, &bytes).and_then(|source| read_strict(&source)).map_err(invalid)?;
    let old = sliders.in_file();
    let is_free = |set: &TuningOverride| [(set.key.get)(old), set.value].contains(&(set.key.get)(&on_disk));
    let (free, conflicting): (Vec<_>, Vec<_>) = sliders.moved().iter().copied().partition(is_free);

    let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0));
    let text = splice(TUNING_FILE, &encoding.decode_without_bom_handling(&bytes[mark..]).0, &free)
        .map_err(invalid)?;
    if !free.is_empty() {
        let after = [&bytes[..mark], &encode(&text, encoding)].concat();
        let is_as_read = || match read_file(&path, MAX_TEXT_BYTES)? {
            now if now == before => Ok(()),
            _ => Err(io::Error::other("something else is writing it; try again")),
        };
        replace_file(&path, &after, is_as_read).map_err(|error| unsaved(&error))?;
        sliders.note_written(&free);
    }
    let saved =
        format!("Saved {} value{} to {TUNING_FILE}.", free.len(), if free.len() == 1 { "" } else { "s" });
    let kept: Vec<String> = conflicting.iter().map(|set| set.key.path()).collect();
    if kept.is_empty() {
        return Ok(saved);
    }
    Err(format!("{saved} Left as edited there meanwhile: {}.", kept.join(", ")))
}

fn encode(text: &str, encoding: &Encoding) -> Vec<u8> {
    match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.as_bytes().to_vec(),
    }
}
