//! What the workbench does between two frames, in a minute of the shipped world.

use gloam::internals::workbench::Bench as Workbench;

use crate::common::harness::{Bench, percentile, timed};
use crate::common::rooms::shipped_folder;
use crate::common::sitting::played;

pub fn seek_and_ghost(bench: &Bench) {
    let ticks = bench.size(3600, 330);
    let ((with, _), (without, _)) = bench.race(|| played(ticks, true), || played(ticks, false));
    bench.note(format_args!("loading and playing it: {with:.0} ms with a history, {without:.0} ms without"));
    let (mut runner, mut workbench) = (played(ticks, true), Workbench::default());
    // Each is the last tick before a snapshot, and so the slowest to reach.
    let mut seek = |tick| {
        let (time, picture) = timed(|| {
            workbench.seek(&mut runner, tick);
            workbench.new_picture(&runner, true)
        });
        assert!(picture.is_some() && runner.world().unwrap().now() == tick);
        time
    };
    let seeks: Vec<_> = (59..ticks).step_by(bench.size(60, 300)).map(&mut seek).collect();
    bench.at_most("a seek with its picture, the slowest", percentile(&seeks, 100), 16.0, " ms");

    runner.seek(ticks);
    runner.reload(&shipped_folder().read());
    let mut ghost = |tick| {
        runner.seek(tick);
        let (time, ()) = timed(|| workbench.work(&runner, || true));
        let ghost = workbench.ghost.as_ref().unwrap();
        assert!(
            [&ghost.now, ghost.before.as_ref().unwrap()]
                .iter()
                .all(|future| future.world.now() == tick + 300)
        );
        time
    };
    let ghosts: Vec<_> = (0..ticks - 300).step_by(150).map(&mut ghost).collect();
    bench.at_most(
        "a five-second ghost after a reload, beside the old future, the slowest",
        percentile(&ghosts, 100),
        30.0,
        " ms",
    );
}
