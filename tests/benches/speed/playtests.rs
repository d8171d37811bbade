//! The whole of `gloam playtest`, on each shipped room.

use crate::common::harness::{Bench, percentile, timed};
use crate::common::support::folder::GameFolder;

pub fn shipped_rooms(bench: &Bench) {
    let (folder, runs) = (GameFolder::empty(), bench.size(100, 1));
    let levels = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels")).unwrap();
    let mut rooms: Vec<_> = levels.map(|file| file.unwrap().path().file_stem().unwrap().to_owned()).collect();
    rooms.sort();
    let mut times = Vec::new();
    for room in rooms.iter().take(bench.size(usize::MAX, 1)).map(|name| name.to_string_lossy()) {
        let (time, run) =
            timed(|| folder.run(&format!("playtest --room {room} --runs {runs} --threads 2 --json")));
        let styles = run.json().remove(0)["rooms"][0]["styles"].take();
        assert!(
            styles["rush"]["runs"] == runs && styles["sneak"]["seconds"].as_f64() > Some(5.0),
            "{styles}"
        );
        bench.note(format_args!("{room}: {:.2} s", time / 1e3));
        times.push(time / 1e3);
    }
    for (what, rank) in [("the median room", 50), ("the slowest room", 100)] {
        bench.at_most(&format!("{} runs of {what}", 2 * runs), percentile(&times, rank), 5.0, " s");
    }
}
