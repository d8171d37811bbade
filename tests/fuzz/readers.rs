//! Feeds libFuzzer's bytes to the reader that `READER` names. Only the readers' own modules are compiled in.
#![no_main]
#![allow(dead_code, unused_imports)]

#[path = "../../src/diagnostic/mod.rs"]
mod diagnostic;
#[path = "../../src/geometry.rs"]
mod geometry;
#[path = "../../src/timeline/inputs.rs"]
mod inputs;
#[path = "../../src/level/mod.rs"]
mod level;
#[path = "../../src/physics/input.rs"]
mod physics;

use std::sync::LazyLock;

use diagnostic::{SourceFile, has_errors};
use level::import::{ProjectSources, read_project};

/// Stands in for a recording's checksum, whose own module needs the whole world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TickChecksum;

impl TickChecksum {
    const WIDTH: usize = 4;

    fn read(text: &[u8]) -> Option<Self> {
        (text.len() == Self::WIDTH).then_some(Self)
    }
}

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("READER is set by run.sh"));

fn check_writer(room: &level::Room) {
    let text = level::write_room(room).unwrap();
    let copy = level::read_room("room", &SourceFile::new("written", &text), &mut Vec::new()).unwrap();
    assert!(copy.terrain == room.terrain && copy.arrivals == room.arrivals);
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut problems = Vec::new();
    let opened = match (SourceFile::decode("fuzzed", bytes), READER.as_str()) {
        (Err(problem), _) => {
            problems.push(problem);
            false
        }
        (Ok(source), "room") => {
            level::read_room("room", &source, &mut problems).inspect(check_writer).is_some()
        }
        (Ok(source), "inputs") => {
            inputs::InputFile::read(&source).map_err(|problem| problems.push(problem)).is_ok()
        }
        (Ok(source), _) => {
            // A project, its mapping and a level's own file, with a form feed between them.
            let mut parts = source.text.split('\x0c').map(|text| SourceFile::new("part", text));
            let (project, mapping, level) = (&parts.next().unwrap(), parts.next(), parts.next());
            let defaults = SourceFile::new("defaults", include_str!("../../assets/ldtk.ron"));
            let fetch = &mut |_: &str| level.clone().map(Ok);
            read_project(
                ProjectSources { project, defaults: Some(&defaults), mapping: mapping.as_ref(), fetch },
                &mut problems,
            )
            .is_some()
        }
    };
    assert_ne!(opened, has_errors(&problems));
    for problem in problems {
        assert!(!problem.render().contains(|c: char| c.is_control() && c != '\n'));
    }
});
