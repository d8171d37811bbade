//! Writing documents and sliders to their files.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{Document, Documents, Outcome};
use crate::content::{TUNING_FILE, is_level_file};
use crate::diagnostic::SourceFile;
use crate::files::{FileOnDisk, MAX_LEVEL_BYTES, MAX_TEXT_BYTES};
use crate::platform;
use crate::runner::GameRunner;
use crate::workbench::save_sliders;

pub const BUILT_IN: &str = "it is built in, and has no file. `gloam new DIR` writes the game out";
const CLASH: &str = "it has been changed outside; choose which text to keep";

impl Documents {
    /// The files that [`save_all`](Self::save_all) would write.
    pub fn unsaved_names(&self, runner: &GameRunner) -> Vec<Rc<str>> {
        let mut names: Vec<_> = self.unsaved().map(|document| Rc::clone(&document.source().name)).collect();
        if !runner.sliders().moved().is_empty() && !names.contains(&TUNING_FILE.into()) {
            names.push(TUNING_FILE.into());
        }
        names
    }

    /// Every unsaved document, and the sliders. One that cannot be written holds up no other.
    pub fn save_all(&mut self, runner: &mut GameRunner) -> Outcome {
        self.follow_folder(runner);
        self.preview(runner);
        let mut outcomes = Vec::new();
        for source in self.unsaved().map(|document| document.source().clone()).collect::<Vec<_>>() {
            outcomes.push(self.write(&source, runner).map(|()| format!("Saved {}.", source.name)));
        }
        if !runner.sliders().moved().is_empty() {
            let root = runner.root().map(Path::to_owned);
            outcomes.push(save_sliders(root.as_deref(), runner.sliders_mut()));
            take_up_tuning(runner);
        }
        let (done, failed): (Vec<_>, Vec<_>) = outcomes.into_iter().partition(Result::is_ok);
        match (done.is_empty(), failed.is_empty()) {
            (true, true) => Ok("Nothing to save.".into()),
            (_, true) => Ok(done.into_iter().flatten().collect::<Vec<_>>().join(" ")),
            (_, false) => Err(failed.into_iter().filter_map(Result::err).collect::<Vec<_>>().join(" ")),
        }
    }

    /// The text of a document's file, if it has one.
    pub fn saved_text(&self, name: &str) -> Option<Rc<str>> {
        self.get(name)?.saved.clone()
    }

    /// Puts this text in an open document's file. It need not be all that the document has.
    pub fn write(&mut self, source: &SourceFile, runner: &mut GameRunner) -> Result<(), String> {
        let document = self.open(&source.name, runner)?;
        let written = write_unless_changed(document, source, runner);
        self.preview(runner);
        written.map_err(|cause| format!("Not saved: {}: {cause}.", source.name))
    }

    /// For when there is no asking: copies each unsaved text to a new file in `folder`, and says where.
    pub fn rescue(&self, folder: &Path) -> Vec<String> {
        let rescue = |document: &Document| {
            let SourceFile { name, text } = document.source();
            let path = free_path(folder, name);
            match platform::create_file(&path, text.as_bytes()) {
                Ok(()) => format!("the unsaved text of {name} is kept in {}", path.display()),
                Err(error) => format!("the unsaved text of {name} cannot be kept ({error}). It is:\n{text}"),
            }
        };
        self.unsaved().map(rescue).collect()
    }
}

fn write_unless_changed(
    document: &mut Document,
    new: &SourceFile,
    runner: &mut GameRunner,
) -> Result<(), String> {
    let path = document.path.as_ref().ok_or(BUILT_IN)?;
    let limit = if is_level_file(&new.name) { MAX_LEVEL_BYTES } else { MAX_TEXT_BYTES };
    let file = FileOnDisk::read(path, &new.name, limit)?;
    // The watcher may not have seen it yet.
    if let Some(on_disk) = &file.source
        && document.saved.as_ref() != Some(&on_disk.text)
    {
        document.follow_file(Some(Rc::clone(&on_disk.text)));
        runner.note_on_disk(on_disk);
    }
    if document.has_clash && document.is_unsaved() {
        return Err(CLASH.into());
    }
    file.replace(&new.text)?;
    (document.saved, document.has_clash) = (Some(Rc::clone(&new.text)), false);
    document.end_typing();
    runner.note_on_disk(new);
    Ok(())
}

/// At once, so that all that is saved together is one change.
fn take_up_tuning(runner: &mut GameRunner) {
    if let Some(known) = runner.saved_sources().files.get(TUNING_FILE).cloned()
        && let Some(path) = runner.path_of(&known.name)
        && let Ok(FileOnDisk { source: Some(source), .. }) =
            FileOnDisk::read(&path, &known.name, MAX_TEXT_BYTES)
        && source != known
    {
        runner.note_on_disk(&source);
    }
}

/// `guard.rhai`, else `2-guard.rhai`, and so on.
fn free_path(folder: &Path, name: &str) -> PathBuf {
    let name = name.rsplit('/').next().unwrap_or(name);
    let (mut path, mut number) = (folder.join(name), 1);
    while platform::exists(&path) {
        number += 1;
        path = folder.join(format!("{number}-{name}"));
    }
    path
}
