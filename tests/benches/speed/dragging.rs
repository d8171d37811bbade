//! Dragging a number in a script, in each of the shipped rooms.

use std::time::{Duration, Instant};

use gloam::internals::behaviour::SourceLocation;
use gloam::internals::physics::Input;
use gloam::internals::runner::{GameRunner, RunOptions};
use gloam::internals::workbench::editor::{NumberDrag, TextLines};
use gloam::internals::workbench::{Debugger, Documents};
use gloam::internals::world::{WorkbenchWorldEdit, WorldCommand};

use crate::common::editing::TICK;
use crate::common::harness::{Bench, Millis, millis, percentile};
use crate::common::rooms::shipped_folder;

/// The last two need a bake at each step, and longer jumps a longer one.
const FIELDS: [(&str, usize); 3] = [("senses.range", 6), ("body.speed", 6), ("body.jump_across", 3)];

pub fn number_to_ghost(bench: &Bench) {
    let options = RunOptions { keeps_history: true, ..RunOptions::default() };
    let mut runner = GameRunner::baking_aside(&shipped_folder().read(), options);
    finish_bakes(&mut runner);
    runner.apply(WorldCommand::Invincible(true));
    let content = runner.world().unwrap().content().clone();
    let spawns = content.rooms().filter_map(|(_, room)| Some((room, room.spawns.first()?)));
    let mut times = FIELDS.map(|_| Vec::new());
    for (room, spawn) in spawns.take(bench.size(usize::MAX, 1)) {
        let arrive = WorkbenchWorldEdit::PutPlayer { room: room.name.clone(), feet: spawn.cell.feet() };
        runner.apply(WorldCommand::Stage(arrive));
        (0..330).for_each(|_| runner.tick(Input::NONE).unwrap());
        runner.seek(runner.world().unwrap().now() - 300);
        let personality = content.personalities.get(content.personalities.find(&spawn.kind).unwrap());
        for ((field, steps), times) in FIELDS.into_iter().zip(&mut times) {
            if let Some(set_by) = personality.field_sources.get(field) {
                times.extend(drag(&mut runner, &set_by.origin, bench.size(steps, 1)));
            }
        }
    }
    for ((field, _), times) in FIELDS.into_iter().zip(times) {
        let rate = |rank| 1000.0 / percentile(&times, rank);
        bench.note(format_args!("{field}, the median of {}: {:.0} updates a second", times.len(), rate(50)));
        bench.at_least("the slowest", rate(100), 10.0, " a second");
    }
}

fn finish_bakes(runner: &mut GameRunner) {
    while runner.is_swap_pending() || runner.is_baking() {
        std::thread::sleep(Duration::from_millis(1));
        runner.reload_edits();
    }
}

/// Drags the number after a field's name up by each of some steps, and puts it back.
fn drag(runner: &mut GameRunner, field: &SourceLocation, steps: usize) -> Vec<Millis> {
    let (mut documents, mut debugger) = (Documents::default(), Debugger::default());
    let lines = TextLines::new(&field.source);
    let key = field.spot.byte_in(&field.source.text);
    let number = lines.numbers_on(lines.line_of(key)).find(|number| number.bytes.start > key).unwrap();
    let is_step = |points: &f32| number.steps_for(*points) != number.steps_for(points - 1.0);
    let moves: Vec<f32> = (1..).map(|points| points as f32).filter(is_step).take(steps).collect();
    let mut drag = NumberDrag::begin(&field.source.name, number, &mut documents, runner).unwrap();
    let mut times = Vec::new();
    for points in moves {
        let began = Instant::now();
        drag.move_to(points, &mut documents);
        assert_eq!(documents.gesture_error(runner), None);
        show_new_value(runner, &mut debugger, began);
        times.push(millis(began.elapsed()));
    }
    documents.cancel_gesture();
    documents.preview(runner);
    finish_bakes(runner);
    times
}

/// Goes on frame by frame, as the window does, until the ghost and the picture are those of the new value.
fn show_new_value(runner: &mut GameRunner, debugger: &mut Debugger, began: Instant) {
    let mut next_frame = Duration::ZERO;
    while runner.is_swap_pending() {
        next_frame += TICK;
        std::thread::sleep(next_frame.saturating_sub(began.elapsed()));
        runner.reload_edits();
    }
    debugger.update(runner, || true);
    let ghost = debugger.ghost.as_ref().unwrap();
    assert_eq!(ghost.now.world.now(), ghost.from + 300);
    assert!(debugger.rebuilt_view(runner, true).is_some());
}
