//! LDtk's own sample projects, which are not part of this one. `.ci/run` runs these when it has them.

use std::path::PathBuf;

use serde_json::Value;

use crate::support::folder::GameFolder;

fn samples() -> PathBuf {
    std::env::var_os("GLOAM_LDTK_SAMPLES").expect("GLOAM_LDTK_SAMPLES names the samples' folder").into()
}

/// The JSON that a command prints, with the built-in game and a sample.
fn run(folder: &GameFolder, sample: &str, args: &str) -> Vec<Value> {
    let output = folder.command(args).arg("--level").arg(samples().join(sample)).output().unwrap();
    assert!(output.status.success(), "{sample} {args}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
#[ignore = "needs LDtk's samples"]
fn every_level_loads_and_every_link_verifies() {
    let (folder, mut levels) = (GameFolder::empty(), 0);
    let files =
        std::fs::read_dir(samples()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    for sample in files.filter(|file| file.ends_with(".ldtk")) {
        let project: Value =
            serde_json::from_slice(&std::fs::read(samples().join(&sample)).unwrap()).unwrap();
        for level in
            project["levels"].as_array().unwrap().iter().map(|level| level["identifier"].as_str().unwrap())
        {
            levels += 1;
            for kind in ["player", "wolf", "moth"] {
                let graph =
                    &run(&folder, &sample, &format!("nav --as {kind} --room {level} --verify --json"))[0];
                assert!(
                    graph["verified"].as_u64().unwrap() > 0 && graph["failed"] == Value::Array(Vec::new())
                );
            }
        }
    }
    assert!(levels >= 7);
}
