//! No output may overwrite what its run reads, or another output.

use std::path::Path;

use super::{CommandError, CommandResult};
use crate::app::{save_file_for_id, save_file_of, settings_path_of};
use crate::files::ContentFolder;
use crate::platform::{self, FileIdentity};

pub(super) enum Output<'a> {
    /// A flag, and the file that it names.
    File(&'static str, &'a Path),
    TraceToStdout,
}

/// Call before any output is opened. `inputs` is the file of `--inputs`.
pub(super) fn check(outputs: &[Output], inputs: Option<&Path>, folder: &mut ContentFolder) -> CommandResult {
    let refuse = |output: &str, cause: String| {
        Err(CommandError::Usage(format!("{output} {cause}; give it another file. Nothing was written")))
    };
    let mut files: Vec<(String, FileIdentity)> = Vec::new();
    for output in outputs {
        let (shown, identity) = match *output {
            Output::File(flag, path) => (format!("{flag} {}", path.display()), FileIdentity::of(path)),
            Output::TraceToStdout => ("--trace -".to_owned(), FileIdentity::of_stdout()),
        };
        let Some(identity) = identity else { continue };
        if let Some((other, _)) = files.iter().find(|(_, other)| *other == identity) {
            return refuse(&shown, format!("is the same file as {other}"));
        }
        if let (Output::File(_, path), FileIdentity::Absent(_)) = (output, &identity)
            && folder.would_read(path)
        {
            return refuse(&shown, "would be read as one of the game's own files".into());
        }
        files.push((shown, identity));
    }
    if files.is_empty() {
        return Ok(());
    }

    let id = folder.game_info().id;
    let saves = id.as_deref().map(save_file_for_id).into_iter().chain([save_file_of(folder)]);
    let mut kept = Vec::from_iter(inputs.map(|path| (path.to_owned(), "the file of --inputs")));
    kept.extend(folder.level.clone().map(|path| (path, "the file of --level")));
    kept.extend(saves.filter_map(|file| Some((platform::saves_dir()?.join(file), "the saved game"))));
    kept.extend(settings_path_of(folder).map(|path| (path, "the settings")));
    if files.iter().any(|(_, identity)| matches!(identity, FileIdentity::Present(_))) {
        kept.extend(folder.paths_read().into_iter().map(|path| (path, "one of the game's own files")));
    }
    for (path, what) in kept {
        let Some(identity) = FileIdentity::of(&path) else { continue };
        if let Some((output, _)) = files.iter().find(|(_, output)| *output == identity) {
            return refuse(output, format!("would overwrite {}, which is {what}", path.display()));
        }
    }
    Ok(())
}
