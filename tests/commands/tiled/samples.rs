//! Other people's maps, which are not part of this project, as Tiled itself saves them. `.ci/run` runs these when
//! it has them.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::folder::GameFolder;

/// A copy of the samples, and its maps.
fn samples() -> (GameFolder, Vec<PathBuf>) {
    let root = PathBuf::from(
        std::env::var_os("GLOAM_TILED_SAMPLES").expect("GLOAM_TILED_SAMPLES names their folder"),
    );
    let (folder, mut maps) = (GameFolder::empty(), Vec::new());
    for entry in walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().map(Result::unwrap) {
        let path = entry.path().strip_prefix(&root).unwrap().to_str().unwrap();
        if entry.file_type().is_file() {
            folder.write(path, fs::read(entry.path()).unwrap());
            maps.extend(path.ends_with(".tmx").then(|| folder.path(path)));
        }
    }
    assert!(maps.len() >= 2);
    (folder, maps)
}

fn export(folder: &GameFolder, flags: &[&str], from: &Path, to: &Path) {
    let mut tiled = std::process::Command::new("tiled");
    tiled.args(flags).args([from, to]).env("QT_QPA_PLATFORM", "offscreen").env("HOME", folder.path("home"));
    let output = tiled.output().expect("Tiled is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn room(folder: &GameFolder, map: &Path) -> Value {
    let output = folder.command("room --json --level").arg(map).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut room: Value = serde_json::from_slice(&output.stdout).unwrap();
    room["name"].take();
    room
}

#[test]
#[ignore = "needs the samples and Tiled"]
fn a_map_that_tiled_saves_in_any_encoding_and_format_is_the_same_room() {
    let (folder, maps) = samples();
    for map in maps {
        let (expected, text) = (room(&folder, &map), fs::read_to_string(&map).unwrap());
        assert!(expected["creatures"] != json!([]) && expected["rows"].to_string().contains('#'));
        for (data, is_infinite) in [
            ("", false),
            (r#" encoding="csv""#, true),
            (r#" encoding="base64""#, false),
            (r#" encoding="base64" compression="gzip""#, false),
            (r#" encoding="base64" compression="zlib""#, true),
            (r#" encoding="base64" compression="zstd""#, false),
        ] {
            // Tiled saves every layer in the encoding of the last one that it read.
            let last_layer = format!(r#"<layer name="bg" width="0" height="0"><data{data}/></layer></map>"#);
            let infinite = format!("infinite=\"{}\"", u8::from(is_infinite));
            let [source, xml, json] =
                ["source.tmx", "saved.tmx", "saved.tmj"].map(|name| map.with_file_name(name));
            fs::write(&source, text.replace("</map>", &last_layer).replace(r#"infinite="0""#, &infinite))
                .unwrap();
            export(&folder, &["--export-map", "tmx"], &source, &xml);
            export(&folder, &["--embed-tilesets", "--export-map", "json"], &xml, &json);
            let saved = fs::read_to_string(&xml).unwrap();
            assert!(
                saved.matches(&format!("<data{data}")).count() > 1 && saved.contains("<chunk") == is_infinite
            );
            for saved in [xml, json] {
                assert_eq!(
                    room(&folder, &saved),
                    expected,
                    "{} as{data} in {}",
                    map.display(),
                    saved.display()
                );
            }
        }
    }
}
