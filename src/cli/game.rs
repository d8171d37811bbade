//! The flags of every command that loads the game, and the loading itself.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::outputs::{self, Output};
use super::{CommandError, CommandResult};
use crate::app::asset_validator;
use crate::content::{self, Content, GameSources, LoadOptions};
use crate::diagnostic::{composed, printable};
use crate::export::ExportedGame;
use crate::files::{ContentFolder, MAX_LEVEL_BYTES, missing_start_room, read_source};
use crate::platform::{self, OutputFile};
use crate::playtest::{BotStyle, MoveCache, ReplayFlags, play_room};
use crate::runner::{RunOptions, TraceWriter, tell, tell_problems};
use crate::timeline::{InputFile, InputRecorder, RecordingHeader};
use crate::tuning::TuningOverride;

#[derive(clap::Args)]
#[command(next_help_heading = "The game")]
pub struct GameArgs {
    /// The game's folder [default: the nearest with assets/tuning.ron, else the built-in one]
    #[arg(long, global = true, value_hint = clap::ValueHint::DirPath)]
    dir: Option<PathBuf>,
    /// A room (.ron), an LDtk project, or a Tiled map or world to start in; the world is all that its exits lead to
    #[arg(long, global = true, value_name = "FILE")]
    level: Option<PathBuf>,
    /// The room or level to start in, by name [default: the first, or the one with the player]
    #[arg(long, global = true, value_name = "NAME", value_parser = room_name)]
    room: Option<String>,
    /// The random seed [default: a recording's own, else 0; in play, a new one]
    #[arg(long, global = true, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// Override a tuning key, such as player.jump_height=4; may be repeated
    #[arg(long, global = true, value_name = "KEY=VALUE")]
    set: Vec<TuningOverride>,
    /// The game that this executable was exported with, unless `--dir` names another.
    #[arg(skip)]
    pub(super) export: Option<ExportedGame>,
}

/// The flags of the commands that run the simulation.
#[derive(clap::Args, Default, PartialEq)]
pub struct InputAndTraceArgs {
    /// Press the keys in this input file or recording
    #[arg(long, value_name = "FILE")]
    pub inputs: Option<PathBuf>,
    /// Press the keys of a playtest's bot: its run of the first room with this seed
    #[arg(long, value_name = "STYLE", value_parser = style_parser(), conflicts_with = "inputs")]
    pub bot: Option<BotStyle>,
    /// Write the keys pressed to an input file
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Write the state as JSON Lines to a file, or to standard output with -
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Write a trace line after every Kth tick [default: 1]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    pub every: Option<u64>,
}

impl GameArgs {
    pub(super) fn find_export(&mut self) -> CommandResult {
        if self.dir.is_none() {
            self.export = ExportedGame::of_this_executable()?;
        }
        if let Some(export) = &self.export {
            self.set.splice(..0, export.overrides.iter().cloned());
        }
        Ok(())
    }

    /// Whether the command line asks for a part of the game, and not for all of it.
    pub(super) fn names_a_start(&self) -> bool {
        self.level.is_some() || self.room.is_some()
    }

    fn dir(&self) -> Result<Option<&Path>, CommandError> {
        match self.dir.as_deref() {
            Some(dir) if !platform::is_dir(dir) => {
                Err(CommandError::Usage(format!("--dir: there is no folder {}", dir.display())))
            }
            dir => Ok(dir),
        }
    }

    /// `--dir`, for a command that takes no part of a game.
    pub(super) fn whole_folder(&self) -> Result<Option<PathBuf>, CommandError> {
        if self.names_a_start() {
            return Err(CommandError::Usage(
                "this command takes a whole folder, not --level or --room".into(),
            ));
        }
        Ok(self.dir()?.map(platform::canonical_path))
    }

    /// Finds the folder, and says which it is.
    pub(super) fn folder(&self) -> Result<ContentFolder, CommandError> {
        let dir = self.dir()?;
        if let Some(level) = self.level.as_ref().filter(|level| !platform::is_file(level)) {
            return Err(CommandError::Usage(format!("--level: there is no file {}", level.display())));
        }
        let extension = self.level.as_deref().and_then(Path::extension).unwrap_or_default();
        if extension.eq_ignore_ascii_case("ldtkl") {
            let cause = "--level: that is one level of a project; give the .ldtk file, and --room with the level's name";
            return Err(CommandError::Usage(cause.into()));
        }
        if ["tsx", "tsj", "tx", "tj", "tiled-project"]
            .iter()
            .any(|other| extension.eq_ignore_ascii_case(other))
        {
            let cause = "--level: that file of Tiled's is not a map; give a .tmx, .tmj, .json or .world file";
            return Err(CommandError::Usage(cause.into()));
        }
        let mut folder = match &self.export {
            Some(export) => export.content_folder(),
            None => ContentFolder::find(dir, None),
        };
        if self.names_a_start() {
            (folder.level, folder.room) = (self.level.clone().or(folder.level), self.room.clone());
        }
        tell(&printable(&format!("gloam: using {folder}")));
        if self.room.is_some()
            && let Some(cause) = missing_start_room(&folder.read())
        {
            return Err(CommandError::Usage(format!("--room: {cause}")));
        }
        Ok(folder)
    }

    pub(super) fn demands(&self) -> LoadOptions {
        let exported_room = self.export.as_ref().and_then(|export| export.manifest.launch.room.as_ref());
        LoadOptions {
            overrides: self.set.clone(),
            starts_at_entrance: self.room.is_some() || exported_room.is_some(),
            ..LoadOptions::default()
        }
    }

    pub(super) fn replay_flags(&self) -> ReplayFlags {
        ReplayFlags { dir: self.dir.clone(), level: self.level.clone(), sets: self.set.clone() }
    }

    /// The content, for a command that only looks at the first room. Problems go to the terminal.
    pub(super) fn content(&self) -> Result<Rc<Content>, CommandError> {
        self.content_of(self.folder()?)
    }

    pub(super) fn content_of(&self, mut folder: ContentFolder) -> Result<Rc<Content>, CommandError> {
        let (options, mut problems) = (LoadOptions { start_optional: true, ..self.demands() }, Vec::new());
        let content = content::load(&folder.read(), &options, &mut problems);
        tell_problems(&problems);
        content.map(Rc::new).ok_or_else(CommandError::unloadable)
    }

    pub(super) fn run_options(
        &self,
        run: &InputAndTraceArgs,
        folder: &mut ContentFolder,
        default_seed: u64,
    ) -> Result<RunOptions, CommandError> {
        outputs::check(&run.outputs(), run.inputs.as_deref(), folder)?;
        let mut inputs = run.inputs.as_deref().map(read_inputs).transpose()?.unwrap_or_default();
        if let Some(style) = run.bot {
            inputs = self.bot_inputs(style, &folder.read())?;
        }
        let mut options = RunOptions {
            demands: self.demands(),
            seed: self.seed.or(inputs.header.seed).unwrap_or(default_seed),
            inputs,
            validator: Some(asset_validator()),
            hides_warnings: self.export.is_some(),
            ..RunOptions::default()
        };
        if let Some(path) = &run.trace {
            let file = if run.traces_to_stdout() { None } else { Some(OutputFile::open(path)) };
            let file = file.transpose().map_err(CommandError::writing(path))?;
            options.trace = Some(TraceWriter::new(file, run.every.unwrap_or(1)));
        }
        if let Some(path) = &run.record {
            options.recorder = Some(InputRecorder::create(path).map_err(CommandError::writing(path))?);
        }
        Ok(options)
    }

    fn bot_inputs(&self, style: BotStyle, sources: &GameSources) -> Result<InputFile, CommandError> {
        let content =
            content::load_from_room(sources, &sources.start.0, &self.demands()).map_err(|problems| {
                tell_problems(&problems);
                CommandError::unloadable()
            })?;
        let (content, seed) = (Rc::new(content), self.seed.unwrap_or(0));
        let run = play_room(&content, style, seed, &mut MoveCache::default());
        Ok(InputFile::from_keys(RecordingHeader::new(&content, seed, &self.set), &run.keys))
    }
}

impl InputAndTraceArgs {
    fn outputs(&self) -> Vec<Output<'_>> {
        let trace = |path| {
            if self.traces_to_stdout() { Output::TraceToStdout } else { Output::File("--trace", path) }
        };
        let record = self.record.as_deref().map(|path| Output::File("--record", path));
        self.trace.as_deref().map(trace).into_iter().chain(record).collect()
    }

    pub(super) fn traces_to_stdout(&self) -> bool {
        self.trace.as_deref() == Some(Path::new("-"))
    }
}

impl CommandError {
    /// For after the content's errors have been shown.
    pub(super) fn unloadable() -> Self {
        Self::Failed("the game cannot be loaded until those errors are fixed".into())
    }

    pub(super) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::Failed(format!("{} cannot be written: {error}", path.display()))
    }
}

pub(super) fn style_parser() -> impl TypedValueParser<Value = BotStyle> {
    PossibleValuesParser::new(BotStyle::ALL.map(BotStyle::name)).map(|name| {
        BotStyle::ALL.into_iter().find(|style| style.name() == name).expect("it is one of the names")
    })
}

fn read_inputs(path: &Path) -> Result<InputFile, CommandError> {
    let text = read_source(path, &path.to_string_lossy(), MAX_LEVEL_BYTES);
    let text =
        text.ok_or_else(|| CommandError::Usage(format!("--inputs: there is no file {}", path.display())))?;
    text.and_then(|source| InputFile::read(&source)).map_err(|problem| {
        tell(&problem.render());
        CommandError::Failed("the input file cannot be used".into())
    })
}

fn room_name(typed: &str) -> Result<String, std::convert::Infallible> {
    Ok(composed(typed))
}
