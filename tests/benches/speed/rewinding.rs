//! What the workbench does between two frames, in a minute of the shipped world.

use gloam::internals::diagnostic::SourceFile;
use gloam::internals::workbench::{Debugger as Workbench, GhostPreview};

use crate::common::harness::{Bench, Millis, percentile, timed};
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
            workbench.rebuilt_view(&runner, true)
        });
        assert!(picture.is_some() && runner.world().unwrap().now() == tick);
        time
    };
    // The step meets every distance from a snapshot.
    let seeks = sweep(bench, (1..ticks).step_by(bench.size(23, 300)), &mut seek);
    bench.note(format_args!("a seek with its picture, the median: {:.2} ms", percentile(&seeks, 50)));
    bench.at_most("the slowest", percentile(&seeks, 100), 16.0, " ms");

    // As in a real save, the rooms are the same ones, with their graphs.
    let mut edited = sources.clone();
    let wolf = edited.files[WOLF].text.replace("awooo", "grr");
    assert!(
        edited.files.insert(WOLF.into(), SourceFile::new(WOLF, &wolf)).is_some_and(|old| *old.text != wolf)
    );
    runner.seek(ticks);
    runner.reload(&edited);
    let mut ghosts = |with_the_old_future: bool| {
        sweep(bench, (0..ticks - 300).step_by(150), |tick| {
            runner.seek(tick);
            let (time, ghost) = timed(|| {
                let mut ghost = GhostPreview::refreshed(None, &runner, 300).unwrap();
                ghost.before.take_if(|_| !with_the_old_future);
                ghost.advance(&runner, || true);
                ghost
            });
            assert_eq!(ghost.now.world.now(), tick + 300);
            assert_eq!(
                ghost.before.map(|before| before.world.now()),
                with_the_old_future.then_some(tick + 300)
            );
            time
        })
    };
    let (alone, both) = (ghosts(false), ghosts(true));
    bench.note(format_args!(
        "a five-second ghost after an edit, the median: {:.2} ms",
        percentile(&alone, 50)
    ));
    bench.at_most("the slowest", percentile(&alone, 100), 30.0, " ms");
    // An edit or a slider redraws only the ghost. A seek has the old future to work out too.
    let [median, slowest] = [50, 100].map(|rank| percentile(&both, rank));
    bench.note(format_args!("with the old future beside it: {median:.2} ms, the slowest {slowest:.2} ms"));
}

/// Each tick's median over several sweeps, so that the slowest is slow for what happens there.
fn sweep(
    bench: &Bench,
    ticks: impl Iterator<Item = u64> + Clone,
    mut time: impl FnMut(u64) -> Millis,
) -> Vec<Millis> {
    let sweeps: Vec<Vec<Millis>> =
        (0..bench.size(5, 1)).map(|_| ticks.clone().map(&mut time).collect()).collect();
    let median = |index: usize| percentile(&sweeps.iter().map(|sweep| sweep[index]).collect::<Vec<_>>(), 50);
    (0..ticks.count()).map(median).collect()
}
