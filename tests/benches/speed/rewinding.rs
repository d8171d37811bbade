//! What the workbench does between two frames, in a minute of the shipped world.

use gloam::internals::diagnostic::Source;
use gloam::internals::workbench::Bench as Workbench;

use crate::common::harness::{Bench, percentile, timed};
use crate::common::rooms::shipped_folder;
use crate::common::sitting::played;

const WOLF: &str = "scripts/wolf.rhai";

pub fn seek_and_ghost(bench: &Bench) {
    let (ticks, sources) = (bench.size(3600, 330), shipped_folder().read());
    let ((with, mut runner), (without, _)) =
        bench.race(|| played(&sources, ticks, true), || played(&sources, ticks, false));
    bench.note(format_args!("loading and playing it: {with:.0} ms with a history, {without:.0} ms without"));
    let mut workbench = Workbench::default();
    let mut seek = |tick| {
        let (time, picture) = timed(|| {
            workbench.seek(&mut runner, tick);
            workbench.new_picture(&runner, true)
        });
        assert!(picture.is_some() && runner.world().unwrap().now() == tick);
        time
    };
    // The step meets every distance from a snapshot.
    let seeks: Vec<_> = (1..ticks).step_by(bench.size(23, 300)).map(&mut seek).collect();
    bench.note(format_args!("a seek with its picture, the median: {:.2} ms", percentile(&seeks, 50)));
    bench.at_most("the slowest", percentile(&seeks, 100), 16.0, " ms");

    // As in a real save, the rooms are the same ones, with their graphs.
    let mut edited = sources.clone();
    let wolf = edited.files[WOLF].text.replace("awooo", "grr");
    assert!(edited.files.insert(WOLF.into(), Source::new(WOLF, &wolf)).is_some_and(|old| *old.text != wolf));
    runner.seek(ticks);
    runner.reload(&edited);
    let mut ghost = |tick| {
        runner.seek(tick);
        let (time, ()) = timed(|| workbench.work(&runner, || true));
        let ghost = workbench.ghost.as_ref().unwrap();
        let futures = [&ghost.now, ghost.before.as_ref().unwrap()];
        assert!(futures.iter().all(|future| future.world.now() == tick + 300));
        time
    };
    let ghosts: Vec<_> = (0..ticks - 300).step_by(150).map(&mut ghost).collect();
    let median = percentile(&ghosts, 50);
    bench.note(format_args!(
        "a five-second ghost after an edit, beside the old future, the median: {median:.2} ms"
    ));
    bench.at_most("the slowest", percentile(&ghosts, 100), 30.0, " ms");
}
