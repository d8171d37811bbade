//! `gloam export`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::check::{Findings, find_problems};
use super::game::GameArgs;
use super::{CommandError, CommandResult, counted};
use crate::analysis::check_files;
use crate::content::{self, Content, LoadOptions};
use crate::diagnostic::{has_errors, printable};
use crate::export::{
    ExportedGame, GameIdentity, GatheredGame, MIRROR_FOLDER, Manifest, WebRuntime, executable_name, gather,
    read_executable, site_files, write_export,
};
use crate::files::ContentFolder;
use crate::platform;
use crate::runner::{tell, tell_problems};
use crate::view::check_assets;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write; only what an earlier export wrote there is ever replaced
    #[arg(value_name = "OUT", value_hint = clap::ValueHint::DirPath)]
    out: PathBuf,
    /// Let the player open the workbench, the world map and the routes
    #[arg(long)]
    workbench: bool,
    /// Write a static site instead; with --workbench, a playground with an editor
    #[arg(long)]
    web: bool,
    /// The site's runtime [default: the one that `cargo web` built]
    #[arg(long, value_name = "FILE.wasm", requires = "web", value_hint = clap::ValueHint::FilePath)]
    runtime: Option<PathBuf>,
}

pub fn run(game: &GameArgs, args: Args) -> CommandResult {
    let mut folder = game.folder()?;
    folder.root = folder.root.as_deref().map(platform::canonical_path);
    folder.level = folder.level.as_deref().map(platform::in_canonical_folder);
    let out = platform::resolve_path(&args.out);
    check_destination(&out, &folder)?;
    let earlier = Manifest::read(&out)?;
    let runtime = if args.web { Some(read_runtime(args.runtime)?) } else { None };

    let Findings { problems, content, .. } = find_problems(game, &mut folder);
    tell_problems(&problems);
    let Some(content) = content.filter(|_| !has_errors(&problems)) else {
        return Err(CommandError::Failed("nothing was exported; fix those errors first".into()));
    };
    ask_for_art_of_other_rooms(&mut folder, &content, &game.demands());
    let mut gathered = gather(&mut folder)?;
    check_originals(&out, &gathered, earlier.is_some())?;
    gathered.launch.has_workbench = args.workbench;
    gathered.launch.set = game.demands().overrides.iter().map(ToString::to_string).collect();

    let identity = identity(game, &folder, &content, earlier.as_ref().map(|manifest| &manifest.identity));
    let (count, id) = (gathered.files.len(), identity.id.clone());
    let files = match runtime {
        Some(runtime) => site_files(&gathered, &id, content.game.title(), runtime),
        None => {
            gathered.files.insert(executable_name(), read_executable()?);
            gathered.files
        }
    };
    let write = || write_export(&out, files, gathered.launch, identity, earlier.as_ref());
    let left_alone = platform::uninterrupted(write)?;
    for name in left_alone {
        say(format!("{} is no longer needed, but has been changed, so it is kept", out.join(name).display()));
    }
    let next_step = if args.web {
        let folder = shell_escape::escape(args.out.to_string_lossy());
        format!("put the folder on any web server, or try it with `python3 -m http.server -d {folder}`")
    } else {
        check_export(&out)?;
        format!("run {}, and hand over the whole folder", args.out.join(executable_name()).display())
    };
    say(format!("exported {}; {next_step}", counted(count, "file")));
    if content.game.id.is_none() {
        say(format!(
            "players' saves go by the id `{id}`; to keep them if this game's folder or title changes, put \
             `id: \"{id}\"` in assets/game.ron"
        ));
    }
    Ok(())
}

fn read_runtime(named: Option<PathBuf>) -> Result<WebRuntime, CommandError> {
    let path = match named {
        Some(path) if !platform::is_file(&path) => {
            let cause = format!("--runtime: there is no file {}; `cargo web` builds one", path.display());
            return Err(CommandError::Usage(cause));
        }
        Some(path) => path,
        None => WebRuntime::find()?,
    };
    say(format!("using the runtime {}", path.display()));
    Ok(WebRuntime::read(&path)?)
}

fn say(message: String) {
    tell(&printable(&format!("gloam: {message}")));
}

fn check_destination(out: &Path, folder: &ContentFolder) -> CommandResult {
    let parts =
        folder.root.iter().flat_map(|root| ["scripts", "levels", "assets"].map(|part| root.join(part)));
    let cause = if platform::exists(out) && !platform::is_dir(out) {
        "is not a folder"
    } else if folder.root.as_deref() == Some(out) {
        "is the game's own folder"
    } else if parts.into_iter().any(|part| out.starts_with(platform::canonical_path(&part))) {
        "would be read as part of the game"
    } else {
        return Ok(());
    };
    Err(CommandError::Usage(format!("{} {cause}; export to another folder, such as `dist`", out.display())))
}

/// An update removes what it no longer needs, which must not be what it is made from.
fn check_originals(out: &Path, game: &GatheredGame, is_update: bool) -> CommandResult {
    let is_exported = |file: &&PathBuf| platform::canonical_path(file).starts_with(out.join(MIRROR_FOLDER));
    match game.originals.iter().find(is_exported) {
        Some(file) if is_update => Err(CommandError::Usage(format!(
            "the game uses {}, which is in the export itself; export to another folder",
            file.display()
        ))),
        _ => Ok(()),
    }
}

/// `--room` can start in a room that no exit leads to, so its images are gathered too.
fn ask_for_art_of_other_rooms(folder: &mut ContentFolder, content: &Content, options: &LoadOptions) {
    let names = |content: &Content| Vec::from_iter(content.rooms().map(|(_, room)| room.name.to_string()));
    let (sources, mut covered) = (folder.read(), BTreeSet::from_iter(names(content)));
    let options = LoadOptions { start_optional: true, ..options.clone() };
    for (name, file) in &sources.rooms {
        if file.room().is_some_and(|room| room.is_imported())
            && !covered.contains(name)
            && let Ok(content) = content::load_from_room(&sources, name, &options)
        {
            check_assets(&content);
            covered.extend(names(&content));
        }
    }
}

fn identity(
    game: &GameArgs,
    folder: &ContentFolder,
    content: &Content,
    earlier: Option<&GameIdentity>,
) -> GameIdentity {
    let mut identity = GameIdentity::derive(folder, content.game.title.as_deref());
    if let Some(id) = &content.game.id {
        identity.id = id.clone();
    } else if let Some(export) = game.export.as_ref().filter(|_| !game.names_a_start()) {
        identity = export.manifest.identity.clone();
    } else if let Some(earlier) = earlier.filter(|earlier| identity.updates(earlier)) {
        identity.id = earlier.id.clone();
    }
    if let Some(earlier) = earlier.filter(|earlier| earlier.id != identity.id) {
        say(format!(
            "the export that was there had the id `{}`, and this game will not have its saves",
            earlier.id
        ));
    }
    identity
}

/// Loads what was written, as its executable will. Files that others have put there are read too.
fn check_export(out: &Path) -> CommandResult {
    let Some(export) = ExportedGame::open(out)? else { return Ok(()) };
    for path in export.added_files() {
        say(format!("{} is not part of this game, but the export will read it", path.display()));
    }
    let mut folder = export.content_folder();
    let starts_at_entrance = folder.room.is_some();
    let options = LoadOptions { overrides: export.overrides, starts_at_entrance, ..LoadOptions::default() };
    let (problems, _) = check_files(&folder.read(), Vec::new(), &options);
    if has_errors(&problems) {
        tell_problems(problems.iter().filter(|problem| problem.is_error()));
        return Err(CommandError::Failed(
            "the export was written, but will not play with those errors".into(),
        ));
    }
    Ok(())
}
