//! `gloam shot`.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Instant;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use glam::UVec2;

use super::game::{GameArgs, RunArgs};
use super::{Failure, Outcome};
use crate::app::{Purpose, with_window};
use crate::content::Sources;
use crate::diagnostic::{Problem, printable};
use crate::physics::Input;
use crate::runner::{Runner, Setup, tell};
use crate::view::{Chart, Extras, MAX_SIDE, Map, Overlay, Pass, Renderer, Stage};
use crate::world::World;

#[derive(clap::Args)]
pub struct Args {
    /// The PNG file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Press the keys in this input file or recording
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,
    #[command(flatten)]
    frame: Framing,
}

#[derive(clap::Args)]
struct Framing {
    /// How many ticks to run first; there are 60 in a second
    #[arg(long, value_name = "N", default_value_t = 0)]
    ticks: u64,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: UVec2,
    /// The finished picture, or one of the images that it is made from
    #[arg(long, default_value = "final", value_parser = pass())]
    pass: Pass,
    /// Draw a designer's overlay, which shows every creature
    #[arg(long)]
    overlay: Option<OverlayKind>,
    /// Whose graph `--overlay nav` draws: a personality, or `player` [default: the first in the room]
    #[arg(long = "as", value_name = "KIND", requires = "overlay")]
    kind: Option<String>,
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
}

fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let sides =
        text.split_once(['x', 'X']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    sides.ok_or_else(|| format!("a size is a width and a height from 1 to {MAX_SIDE}, as in 1280x720"))
}

fn pass() -> impl TypedValueParser<Value = Pass> {
    PossibleValuesParser::new(Pass::NAMES).map(|name| Pass::named(&name))
}

pub fn run(game: &GameArgs, Args { out, frame, inputs }: Args) -> Outcome {
    let (sources, size) = (game.folder()?.read(), frame.size);
    let setup = game.setup(&RunArgs { inputs, ..RunArgs::default() }, 0)?;
    let pixels = with_window(Purpose::Shot, async move { Ok(photograph(&sources, setup, &frame)) })
        .map_err(Failure::Failed)??;
    let png =
        encode(&pixels, size).map_err(|error| Failure::Failed(format!("the PNG cannot be made: {error}")))?;
    std::fs::write(&out, png).map_err(Failure::writing(&out))?;
    tell(&printable(&format!("gloam: wrote {}", out.display())));
    Ok(())
}

fn photograph(sources: &Sources, mut setup: Setup, frame: &Framing) -> Result<Vec<u8>, Failure> {
    let renderer = Rc::new(RefCell::new(Renderer::new().map_err(Failure::Failed)?));
    let vetter = Rc::clone(&renderer);
    setup.vet = Some(Box::new(move |content| vetter.borrow_mut().adopt(content)));
    let mut runner = Runner::new(sources, setup);
    let mut stage = Stage::new(runner.world().ok_or_else(Failure::unloadable)?);
    for _ in 0..frame.ticks {
        runner.tick(Input::NONE)?;
        runner.world().into_iter().for_each(|world| stage.follow(world, runner.events()));
    }
    let world = runner.world().ok_or_else(Failure::unloadable)?;
    let overlay = frame.overlay.map(|wanted| overlay(world, wanted, frame.kind.as_deref())).transpose()?;
    let problems: Vec<Problem> = runner.problems().filter(|problem| problem.is_error()).cloned().collect();
    let extras =
        Extras { pass: frame.pass, problems: &problems, overlay: overlay.as_ref(), ..Extras::default() };
    let draw = || renderer.borrow_mut().photograph(&stage, frame.size, extras).map_err(Failure::Failed);
    let pixels = draw()?;
    let timed = |_| {
        let began = Instant::now();
        draw().ok().map(|_| began.elapsed())
    };
    if let Some(quickest) = (0..frame.time).filter_map(timed).min() {
        tell(&format!("gloam: drawn and read back in {:.1} ms", quickest.as_secs_f64() * 1e3));
    }
    Ok(pixels)
}

fn overlay(world: &World, overlay: OverlayKind, kind: Option<&str>) -> Result<Overlay, Failure> {
    let kinds = Chart::kinds(world);
    let kind = kind.or(kinds.first().map(|kind| &**kind)).unwrap_or_default();
    let unknown = || Failure::WrongCall(format!("--as: {}", world.content().cast.unknown(kind)));
    match overlay {
        OverlayKind::Nav => Chart::new(world, kind).map(Overlay::Chart).ok_or_else(unknown),
        OverlayKind::Map => Ok(Overlay::Map(Map::new(world))),
    }
}

fn encode(pixels: &[u8], size: UVec2) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.x, size.y);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Default);
    encoder.set_adaptive_filter(png::AdaptiveFilterType::Adaptive);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}
