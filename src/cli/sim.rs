//! `gloam sim`.

use std::io::IsTerminal;
use std::time::Duration;

use super::game::{GameArgs, InputAndTraceArgs};
use super::progress::LazyProgressBar;
use super::{CommandError, CommandResult, counted, print_line};
use crate::diagnostic::printable;
use crate::geometry::{Cell, DT, TICKS_PER_SECOND};
use crate::physics::Input;
use crate::platform::{self, Instant, StopSignals};
use crate::runner::{GameRunner, tell};
use crate::world::{Census, World};

/// After a stall longer than this, `--watch` carries on from now instead of racing to catch up.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(250);
const WATCH_INTERVAL: Duration = Duration::from_millis(4);
const MAX_LISTED: usize = 40;
/// How long finishing the outputs may take after Ctrl-C.
const TIME_TO_FINISH: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Args {
    /// How many ticks to run; there are 60 in a second
    #[arg(long, value_name = "N")]
    ticks: u64,
    /// Run in real time, and reload files as they are saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    run: InputAndTraceArgs,
}

pub fn run(game: &GameArgs, args: Args) -> CommandResult {
    let mut folder = game.folder()?;
    let options = game.run_options(&args.run, &mut folder, 0)?;
    let began = Instant::now();
    let mut runner = if args.watch {
        GameRunner::watching(folder, options)
    } else {
        GameRunner::new(&folder.read(), options)
    };
    let mut next_tick = Instant::now();
    // Edits are taken up while waiting for a tick, and not when it is due.
    let mut pace = |runner: &mut GameRunner| {
        if !args.watch {
            return;
        }
        loop {
            runner.reload_edits();
            let left = next_tick.saturating_duration_since(Instant::now());
            if left <= WATCH_INTERVAL && !runner.is_waiting_for_graphs() {
                platform::sleep(left);
                let behind = next_tick.elapsed() > LONGEST_CATCH_UP;
                next_tick = if behind { Instant::now() } else { next_tick } + Duration::from_secs_f32(DT);
                return;
            }
            platform::sleep(WATCH_INTERVAL);
        }
    };
    // A game started with a broken file waits for the fix, for as long as it was meant to run.
    if args.watch && runner.latest_content().is_none() {
        tell("gloam: waiting for those errors to be fixed");
        for _ in 0..args.ticks {
            pace(&mut runner);
            if runner.world().is_some() {
                break;
            }
        }
    }
    runner.latest_content().ok_or_else(CommandError::unloadable)?;
    let fills_the_terminal = args.run.traces_to_stdout() && std::io::stdout().is_terminal();
    let mut progress = LazyProgressBar::new(args.ticks, "ticks", !args.watch && !fills_the_terminal);
    let stop = StopSignals::catch(TIME_TO_FINISH);
    for _ in 0..args.ticks {
        if stop.was_received() {
            break;
        }
        pace(&mut runner);
        runner.tick(Input::NONE)?;
        progress.advance();
    }
    drop(progress);
    runner.finish()?;
    stop.obey();
    for line in runner.world().map(|world| summary(world, began.elapsed())).unwrap_or_default() {
        if args.run.traces_to_stdout() { tell(&printable(&line)) } else { print_line(printable(&line))? }
    }
    Ok(())
}

fn summary(world: &World, took: Duration) -> Vec<String> {
    let (content, player) = (world.content(), world.player());
    let (ticks, feet) = (world.now(), player.body.feet);
    let (seconds, took) = (ticks as f32 / TICKS_PER_SECOND, took.as_secs_f32());
    let mut lines = vec![
        format!("{ticks} ticks ({seconds:.1} s) in {took:.2} s; hash {:016x}", world.hash()),
        format!("player: {} at ({:.2}, {:.2})", content.room(player.room).name, feet.x, feet.y),
        format!("day {}, {}", world.weather().day, world.weather().phase.name()),
    ];
    let Census { residents, meals, stuck } = world.census();
    lines.push(format!("census: {}", counted(world.creatures().len(), "creature")));
    for (room, kinds) in &residents {
        let kinds: Vec<String> = kinds.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
        lines.push(format!("  {room}: {}", kinds.join(", ")));
    }
    lines.push(format!("eaten: {}", meals.values().sum::<u32>()));
    lines.extend(meals.iter().map(|([eater, prey], count)| format!("  {eater} ate {prey}: {count}")));
    lines.push(format!("stuck: {}", stuck.len()));
    let stuck = stuck.iter().filter_map(|&(id, why)| Some((world.creature(id)?, why)));
    for (creature, why) in stuck.take(MAX_LISTED) {
        let (kind, cell) = (&content.personalities.get(creature.kind).name, Cell::of_feet(creature.feet()));
        lines.push(format!(
            "  {kind} {} in {} at {cell}: {why}",
            creature.id,
            content.room(creature.room).name
        ));
    }
    lines.push("on screen:".into());
    let on_screen = world.creatures().iter().filter(|creature| creature.on_screen().is_some());
    for creature in on_screen.take(MAX_LISTED) {
        let (personality, feet) = (content.personalities.get(creature.kind), creature.feet());
        let doing = creature.mind.node(personality).map(|node| format!(", {node}")).unwrap_or_default();
        lines
            .push(format!("  {} {} at ({:.2}, {:.2}){doing}", personality.name, creature.id, feet.x, feet.y));
    }
    lines
}
