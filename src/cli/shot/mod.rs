//! `gloam shot`.

pub(super) mod encode;

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use glam::UVec2;

use super::game::{GameArgs, InputAndTraceArgs};
use super::outputs::{self, Output};
use super::{CommandError, CommandResult};
use crate::app::with_window;
use crate::content::GameSources;
use crate::diagnostic::printable;
use crate::physics::Input;
use crate::platform::{self, Instant};
use crate::runner::{GameRunner, RunOptions, tell};
use crate::view::{
    DisplayedRenderPass, MAX_SIDE, NavOrMapOverlay, NavOverlay, PlayerMap, Quality, RenderOptions, Renderer,
    ViewState, WorldMap,
};

#[derive(clap::Args)]
pub struct Args {
    /// The PNG file to write, or with --frames the GIF
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Press the keys in this input file or recording
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,
    /// How many ticks to run first; there are 60 in a second
    #[arg(long, value_name = "N", default_value_t = 0)]
    ticks: u64,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: UVec2,
    /// The finished picture, or one of the images that it is made from
    #[arg(long, default_value = "final", value_parser = pass())]
    pass: DisplayedRenderPass,
    /// How finely to draw it, as in the game's settings
    #[arg(long, default_value = "high", value_parser = quality())]
    quality: Quality,
    /// Draw a map or a graph over the picture
    #[arg(long)]
    overlay: Option<OverlayKind>,
    /// Whose graph `--overlay nav` draws: a personality, or `player` [default: the first in the room]
    #[arg(long = "as", value_name = "KIND", requires = "overlay")]
    kind: Option<String>,
    /// Make an animation of N frames, 20 to a second
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1200))]
    frames: Option<u32>,
    /// Draw the frame N more times, and say how long the quickest took
    #[arg(long, value_name = "N", default_value_t = 0)]
    time: u32,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum OverlayKind {
    /// The room's movement graph, and every creature's route
    Nav,
    /// The rooms, the ways between them, and where every creature is going
    Map,
    /// The player's own map, of the rooms visited so far
    Explored,
}

fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let sides =
        text.split_once(['x', 'X']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    sides.ok_or_else(|| format!("a size is a width and a height from 1 to {MAX_SIDE}, as in 1280x720"))
}

fn pass() -> impl TypedValueParser<Value = DisplayedRenderPass> {
    PossibleValuesParser::new(DisplayedRenderPass::NAMES).map(|name| DisplayedRenderPass::named(&name))
}

fn quality() -> impl TypedValueParser<Value = Quality> {
    let named = |name: String| Quality::ALL.into_iter().find(|quality| quality.name() == name);
    PossibleValuesParser::new(Quality::ALL[1..].iter().map(|quality| quality.name()))
        .map(move |name| named(name).unwrap_or_default())
}

pub fn run(game: &GameArgs, args: Args) -> CommandResult {
    let out = args.out.clone();
    if args.frames.is_some() != out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gif")) {
        let cause = "an animation needs both --frames and an --out that ends in .gif";
        return Err(CommandError::Usage(cause.into()));
    }
    let mut folder = game.folder()?;
    outputs::check(&[Output::File("--out", &out)], args.inputs.as_deref(), &mut folder)?;
    let run = InputAndTraceArgs { inputs: args.inputs.clone(), ..InputAndTraceArgs::default() };
    let (options, sources) = (game.run_options(&run, &mut folder, 0)?, folder.read());
    // The window only provides the OpenGL context.
    let file = with_window("Gloam", [64, 64], async move { Ok(shoot(&sources, options, &args)) });
    let bytes = file.map_err(CommandError::Failed)??;
    platform::uninterrupted(|| platform::write_file(&out, bytes)).map_err(CommandError::writing(&out))?;
    tell(&printable(&format!("gloam: wrote {}", out.display())));
    Ok(())
}

/// The bytes of the file.
fn shoot(sources: &GameSources, mut options: RunOptions, args: &Args) -> Result<Vec<u8>, CommandError> {
    let renderer = Renderer::attach(&mut options).map_err(CommandError::Failed)?;
    let mut runner = GameRunner::new(sources, options);
    let mut view = ViewState::new(runner.world().ok_or_else(CommandError::unloadable)?);
    let mut picture_after = |ticks: u64| {
        for _ in 0..ticks {
            runner.tick(Input::NONE)?;
            if let Some(world) = runner.world() {
                view.after_tick(world, runner.events());
            }
        }
        let overlay = overlay(&runner, args)?;
        let options = RenderOptions {
            pass: args.pass,
            quality: args.quality,
            problems: &runner.errors(),
            overlay: overlay.as_ref(),
            ..RenderOptions::default()
        };
        renderer.borrow_mut().screenshot(&view, args.size, options).map_err(CommandError::Failed)
    };
    let first = picture_after(args.ticks)?;
    let mut times = Vec::new();
    for _ in 0..args.time {
        let began = Instant::now();
        picture_after(0)?;
        times.push(began.elapsed());
    }
    if let Some(quickest) = times.iter().min() {
        tell(&format!("gloam: drawn and read back in {:.1} ms", quickest.as_secs_f64() * 1e3));
    }
    let file = match args.frames {
        None => encode::png(&first, args.size),
        Some(frames) => {
            let rest = (1..frames).map(|_| Ok(picture_after(encode::TICKS_PER_FRAME)?));
            encode::gif([Ok(first)].into_iter().chain(rest), args.size)
        }
    };
    file.map_err(|error| CommandError::Failed(format!("the picture cannot be made: {error}")))
}

fn overlay(runner: &GameRunner, args: &Args) -> Result<Option<NavOrMapOverlay>, CommandError> {
    let Some(wanted) = args.overlay else { return Ok(None) };
    let world = runner.world().ok_or_else(CommandError::unloadable)?;
    let kinds = NavOverlay::kinds(world);
    let kind = args.kind.as_deref().or(kinds.first().map(|kind| &**kind)).unwrap_or_default();
    let unknown = || CommandError::Usage(format!("--as: {}", world.content().personalities.unknown(kind)));
    Ok(Some(match wanted {
        OverlayKind::Nav => NavOrMapOverlay::Nav(NavOverlay::new(runner, kind).ok_or_else(unknown)?),
        OverlayKind::Explored => NavOrMapOverlay::PlayerMap(PlayerMap::new(world)),
        OverlayKind::Map => NavOrMapOverlay::Map(WorldMap::of_everything(world)),
    }))
}
