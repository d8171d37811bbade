//! `gloam playtest`.

mod heatmap;
mod report;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::game::{GameArgs, style_parser};
use super::outputs::{self, Output};
use super::progress::LazyProgressBar;
use super::{CommandError, CommandResult, print_line};
use crate::content::{self, Content, GameSources, LoadOptions};
use crate::diagnostic::{Problem, printable};
use crate::files::{ContentFolder, tuning_file_in};
use crate::level::Room;
use crate::platform::{self, Instant, JobMode};
use crate::playtest::{
    BotStyle, Playtest, PlaytestJob, PlaytestedGame, RunId, RunPlan, RunRecord, StyleSummary,
};
use crate::runner::{tell, tell_problems};
use crate::timeline::{RecordingHeader, keys_line};

const MAX_RUNS: u64 = 100_000;
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// The indices of the two games in a plan.
const NOW: usize = 0;
const BEFORE: usize = 1;

#[derive(clap::Args)]
pub struct Args {
    /// How many runs of each room in each style; their seeds count up from --seed
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..=MAX_RUNS))]
    runs: u64,
    /// Play in this style, in place of rush and sneak
    #[arg(long, value_name = "STYLE", value_parser = style_parser())]
    bot: Option<BotStyle>,
    /// Play an earlier version of the game on the same seeds, and say what has changed beyond chance
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    against: Option<PathBuf>,
    /// Draw routes, sightings, hits and deaths on each room
    #[arg(long, value_name = "FILE.png")]
    heatmap: Option<PathBuf>,
    /// Write every run to this folder as an input file, ROOM-STYLE-SEED.keys
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    record: Option<PathBuf>,
    /// How many threads to use; the results are the same for any [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

/// One room's results, for each style that was played.
struct RoomResults<'a> {
    room: &'a Room,
    styles: Vec<(BotStyle, &'a StyleSummary)>,
    /// From `--against`, if that has the room.
    before: Option<Box<RoomResults<'a>>>,
}

impl<'a> RoomResults<'a> {
    fn of(playtest: &'a Playtest, games: &'a [GameSources], game: usize, name: &str) -> Option<Self> {
        let summary =
            |style| Some((style, playtest.summaries.get(&RunId { game, room: name.into(), style })?));
        let styles: Vec<_> = BotStyle::ALL.into_iter().filter_map(summary).collect();
        let room = games.get(game)?.rooms.get(name)?.room()?;
        let before = if game == NOW { Self::of(playtest, games, BEFORE, name).map(Box::new) } else { None };
        (!styles.is_empty()).then_some(Self { room, styles, before })
    }

    fn summary_before(&self, style: BotStyle) -> Option<&'a StyleSummary> {
        self.before.as_ref()?.styles.iter().find(|(played, _)| *played == style).map(|&(_, summary)| summary)
    }
}

pub fn run(game: &GameArgs, args: Args) -> CommandResult {
    let first_seed = game.seed.unwrap_or(0);
    let too_high = || CommandError::Usage("--seed: this is too high to count --runs up from".into());
    let seeds = first_seed..first_seed.checked_add(args.runs).ok_or_else(too_high)?;
    let mut folder = game.folder()?;
    if let Some(path) = &args.heatmap {
        outputs::check(&[Output::File("--heatmap", path)], None, &mut folder)?;
    }
    let earlier = args.against.as_deref().map(|dir| earlier_folder(dir, &folder)).transpose()?;
    let mut games = vec![folder.read()];
    let rooms = rooms_to_play(&games[NOW], &game.demands(), folder.room.is_some())?;
    games.extend(earlier.map(|mut folder| folder.read()));

    let (mut ids, styles) =
        (Vec::new(), if args.bot.is_some() { args.bot.as_slice() } else { &BotStyle::USUAL });
    for room in &rooms {
        for game in (0..games.len()).filter(|&game| games[game].rooms.contains_key(room)) {
            ids.extend(styles.iter().map(|&style| RunId { game, room: room.clone(), style }));
        }
    }
    if let Some(earlier) = games.get(BEFORE) {
        check_earlier_game(earlier, &rooms, &game.demands())?;
    }
    let playtested = games.iter().map(|sources| PlaytestedGame::new(sources, &game.demands())).collect();
    let mut recorder = args.record.as_deref().map(|dir| RunWriter::new(dir, &games[NOW], game.demands()));
    let playtest = play(RunPlan { games: playtested, ids, seeds }, args.threads, recorder.as_mut())?;

    let results: Vec<_> =
        rooms.iter().filter_map(|room| RoomResults::of(&playtest, &games, NOW, room)).collect();
    let replay = game.replay_flags();
    if args.json {
        print_line(report::json(&results, &replay, args.against.is_some()))?;
    } else {
        for line in report::text(&results, &replay, args.against.is_some()) {
            print_line(printable(&line))?;
        }
    }
    if let Some(path) = &args.heatmap {
        let png = heatmap::draw(&results).map_err(|error| CommandError::Failed(error.to_string()))?;
        platform::uninterrupted(|| platform::write_file(path, png)).map_err(CommandError::writing(path))?;
        tell(&printable(&format!("gloam: wrote {}", path.display())));
    }
    tell_failures(&playtest)
}

/// With `--level`, the same file in the other folder if it lies in this one.
fn earlier_folder(dir: &Path, folder: &ContentFolder) -> Result<ContentFolder, CommandError> {
    if !platform::is_dir(dir) {
        return Err(CommandError::Usage(format!("--against: there is no folder {}", dir.display())));
    }
    if tuning_file_in(dir).is_none()
        && !["scripts", "levels"].iter().any(|part| platform::is_dir(&dir.join(part)))
    {
        let cause =
            format!("--against: {} is no game folder; it has no scripts, levels or tuning", dir.display());
        return Err(CommandError::Usage(cause));
    }
    let in_other = |level: &Path| {
        let (root, level) =
            (platform::absolute(folder.root.as_ref()?).ok()?, platform::absolute(level).ok()?);
        Some(dir.join(level.strip_prefix(root).ok()?)).filter(|path| platform::is_file(path))
    };
    let level = folder.level.as_deref().map(|level| in_other(level).unwrap_or_else(|| level.to_owned()));
    Ok(ContentFolder::find(Some(dir), level.as_deref()))
}

/// The one that is named, or else all: the nearest to the start first, and then those that no exit leads to.
fn rooms_to_play(
    sources: &GameSources,
    options: &LoadOptions,
    is_named: bool,
) -> Result<Vec<String>, CommandError> {
    let mut problems = Vec::new();
    let content = content::load(sources, options, &mut problems);
    tell_problems(&problems);
    let content = content.ok_or_else(CommandError::unloadable)?;
    if is_named {
        return Ok(vec![content.room(Content::START).name.to_string()]);
    }
    let apart = sources.rooms.keys().filter(|name| content.find_room(name).is_none());
    Ok(content.rooms().map(|(_, room)| room.name.to_string()).chain(apart.cloned()).collect())
}

/// So that a mistake in it is told before the wait, and not after.
fn check_earlier_game(sources: &GameSources, rooms: &[String], options: &LoadOptions) -> CommandResult {
    let Some(room) = rooms.iter().find(|&room| sources.rooms.contains_key(room)) else { return Ok(()) };
    let Err(problems) = content::load_from_room(sources, room, options) else { return Ok(()) };
    tell_problems(problems.iter().filter(|problem| problem.is_error()));
    Err(CommandError::Failed(
        "--against: that game cannot be loaded until those errors in it are fixed".into(),
    ))
}

fn play(
    plan: RunPlan,
    threads: Option<u16>,
    mut writer: Option<&mut RunWriter>,
) -> Result<Playtest, CommandError> {
    let mut job =
        PlaytestJob::start(plan, JobMode::Threads, threads.map_or_else(platform::core_count, usize::from));
    let (mut progress, mut written) = (LazyProgressBar::new(job.total as u64, "runs", true), Ok(()));
    loop {
        let playtest = job.wait(Instant::now() + POLL_INTERVAL, |id, run| {
            progress.advance();
            if let (Some(writer), Ok(()), NOW) = (&mut writer, &written, id.game) {
                written = writer.write(id, run);
            }
        });
        std::mem::replace(&mut written, Ok(()))?;
        if let Some(playtest) = playtest {
            return Ok(playtest);
        }
    }
}

/// Tells of scripts' mistakes, which do not stop a run, and of rooms that could not be played.
fn tell_failures(playtest: &Playtest) -> CommandResult {
    let runs =
        playtest.summaries.iter().filter(|(id, _)| id.game == NOW).flat_map(|(_, summary)| &summary.runs);
    for error in runs.flat_map(|run| &run.script_errors).collect::<BTreeSet<_>>() {
        tell(error);
    }
    let errors: BTreeSet<&Problem> =
        playtest.failures.values().flatten().filter(|it| it.is_error()).collect();
    tell_problems(errors);
    let name = |(game, room): &(usize, String)| {
        if *game == NOW { room.clone() } else { format!("{room} of --against") }
    };
    let names: Vec<String> = playtest.failures.keys().map(name).collect();
    if names.is_empty() {
        return Ok(());
    }
    Err(CommandError::Failed(format!("those errors kept it from playing {}", names.join(", "))))
}

/// For `--record`.
struct RunWriter<'a> {
    dir: &'a Path,
    sources: &'a GameSources,
    options: LoadOptions,
    /// For each room, with the seed left to fill in.
    headers: BTreeMap<String, RecordingHeader>,
}

impl<'a> RunWriter<'a> {
    fn new(dir: &'a Path, sources: &'a GameSources, options: LoadOptions) -> Self {
        Self { dir, sources, options, headers: BTreeMap::new() }
    }

    fn write(&mut self, id: &RunId, run: &RunRecord) -> CommandResult {
        let header = self.headers.entry(id.room.clone()).or_insert_with(|| {
            let content = content::load_from_room(self.sources, &id.room, &self.options);
            content
                .map(|content| RecordingHeader::new(&content, 0, &self.options.overrides))
                .unwrap_or_default()
        });
        let mut text = RecordingHeader { seed: Some(run.seed), ..header.clone() }.to_string();
        text.extend(run.keys.iter().map(|&(held, ticks)| keys_line(held, ticks)));
        // A level's name may be anything.
        let room = id.room.replace(|c: char| !c.is_alphanumeric() && !"-_ ".contains(c), "_");
        let path = self.dir.join(format!("{room}-{}-{}.keys", id.style.name(), run.seed));
        platform::replace_file(&path, text.as_bytes(), || Ok(())).map_err(CommandError::writing(&path))
    }
}
