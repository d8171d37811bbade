//! The whole of `gloam check`, on LDtk projects.

use fastrand::Rng;

use crate::common::harness::Bench;
use crate::common::rooms::{HALL, castle};
use crate::common::support::folder::GameFolder;
use crate::common::support::ldtk::cut;

pub fn ldtk_projects(bench: &Bench) {
    let folder = GameFolder::empty();
    for (across, down, goal) in bench.size(vec![(4, 3, 2.0), (6, 4, 5.0)], vec![(1, 2, 2.0)]) {
        let tiles = castle(&mut Rng::with_seed(1), across, down).text();
        folder.write("castle.ldtk", cut(&tiles, HALL).to_string());
        let (time, result) = bench.time(|| folder.run("check --level castle.ldtk --json").json().remove(0));
        assert!(result["ok"] == true && result.get("unchecked").is_none(), "{result}");
        let warnings = result["problems"].as_array().unwrap().len();
        bench.at_most(&format!("{} levels, {warnings} warnings", across * down), time / 1e3, goal, " s");
    }
}
