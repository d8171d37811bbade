//! Writes the sliders into the tuning file as it is on disk now, whoever has edited it since it was loaded.

use std::path::Path;

use super::documents::BUILT_IN;
use crate::content::TUNING_FILE;
use crate::diagnostic::{Problem, SourceFile};
use crate::files::{FileOnDisk, MAX_TEXT_BYTES, tuning_file_in};
use crate::runner::TuningSliders;
use crate::tuning::{TuningOverride, annotated_text, read_strict, splice};

/// Says what was done, or why nothing was. `root` is the game's folder, unless that is the built-in one.
pub fn save_sliders(root: Option<&Path>, sliders: &mut TuningSliders) -> Result<String, String> {
    let unsaved = |cause: String| format!("Not saved: {TUNING_FILE}: {cause}.");
    let invalid = |it: Problem| unsaved(format!("line {}: {}", it.position.line, it.message));
    let root = root.ok_or_else(|| unsaved(BUILT_IN.into()))?;
    let path = tuning_file_in(root).unwrap_or_else(|| root.join(TUNING_FILE));

    let (file, old) =
        (FileOnDisk::read(&path, TUNING_FILE, MAX_TEXT_BYTES).map_err(unsaved)?, sliders.in_file());
    let source = file.source.clone().unwrap_or_else(|| SourceFile::new(TUNING_FILE, &annotated_text(old)));
    let on_disk = read_strict(&source).map_err(invalid)?;
    let is_free = |set: &TuningOverride| [(set.key.get)(old), set.value].contains(&(set.key.get)(&on_disk));
    let (free, conflicting): (Vec<_>, Vec<_>) = sliders.moved().iter().copied().partition(is_free);
    if !free.is_empty() {
        file.replace(&splice(TUNING_FILE, &source.text, &free).map_err(invalid)?).map_err(unsaved)?;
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
