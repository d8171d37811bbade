//! What the page asks to run, as the command line's flags would say it.

use std::path::Path;

use serde::Deserialize;

use crate::app::{StoryOrSandboxMode, WorkbenchAccess, asset_validator};
use crate::content::LoadOptions;
use crate::diagnostic::SourceFile;
use crate::export::Launch;
use crate::files::{ContentFolder, missing_start_room};
use crate::physics::Input;
use crate::runner::{GameRunner, RunOptions, TraceWriter};
use crate::timeline::InputFile;

#[derive(Clone, Deserialize)]
pub struct Run {
    id: String,
    launch: Launch,
    room: Option<String>,
    /// As text, since a number of the page's has only 53 bits.
    seed: Option<String>,
    /// For a game from the title. Any other run is the same each time, so that a link shows what was shared.
    random: u32,
    /// The text of an input file.
    inputs: Option<String>,
}

impl Run {
    pub fn access(&self) -> WorkbenchAccess {
        if self.launch.has_workbench { WorkbenchAccess::OnKey } else { WorkbenchAccess::Never }
    }

    pub fn prepare(&self) -> Result<(ContentFolder, RunOptions, StoryOrSandboxMode), String> {
        let mut folder = self.launch.content_folder(Path::new("/"), &self.id);
        if self.room.is_some() {
            folder.room.clone_from(&self.room);
            missing_start_room(&folder.read()).map_or(Ok(()), Err)?;
        }
        let mode = match self {
            Self { inputs: Some(_), .. } => StoryOrSandboxMode::Exact,
            Self { room: Some(_), .. } => StoryOrSandboxMode::Sandbox,
            _ => StoryOrSandboxMode::Story,
        };
        let read = |text| SourceFile::decode("the recording", text).and_then(|it| InputFile::read(&it));
        let inputs = self.inputs.as_deref().map(str::as_bytes).map(read).transpose();
        let inputs = inputs.map_err(|problem| problem.render())?.unwrap_or_default();
        let parse =
            |seed: &String| seed.parse().map_err(|_| format!("the seed `{seed}` is not a whole number"));
        let default_seed = if mode == StoryOrSandboxMode::Story { self.random.into() } else { 0 };
        let options = RunOptions {
            demands: LoadOptions {
                overrides: self.launch.overrides()?,
                starts_at_entrance: folder.room.is_some(),
                ..LoadOptions::default()
            },
            seed: self.seed.as_ref().map(parse).transpose()?.or(inputs.header.seed).unwrap_or(default_seed),
            inputs,
            validator: Some(asset_validator()),
            trace: Some(TraceWriter::on_request()),
            ..RunOptions::default()
        };
        Ok((folder, options, mode))
    }

    /// What `gloam sim` would trace, as a list. It draws nothing.
    pub fn simulate(self, ticks: u64, every: u64) -> Result<String, String> {
        let (mut folder, options, _) = Self { random: 0, ..self }.prepare()?;
        let mut runner = GameRunner::new(&folder.read(), options);
        if runner.world().is_none() {
            return Err(runner.errors().iter().map(|problem| problem.render() + "\n").collect());
        }
        let mut lines = Vec::new();
        for tick in 1..=ticks {
            runner.tick(Input::NONE).map_err(|error| error.to_string())?;
            if tick.is_multiple_of(every) || tick == ticks {
                lines.extend(runner.latest_trace_line());
            }
        }
        Ok(format!("[{}]", lines.join(",")))
    }
}
