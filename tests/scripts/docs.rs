//! The docs are true: generated pages equal the tables, and every snippet loads.

use std::fs;

use gloam::internals::scenario::TEST_FUNCTIONS;
use gloam::internals::script::{definitions, reference};

use crate::shipped::{root, shipped};
use crate::support::folder::GameFolder;
use crate::support::{Draft, rendered};

#[test]
fn the_reference_and_the_editor_definitions_equal_the_tables() {
    for (path, text) in [("docs/reference.md", reference()), ("scripts/editor/gloam.d.rhai", definitions())] {
        if std::env::var_os("GLOAM_BLESS").is_some() {
            fs::write(root().join(path), &text).unwrap();
        }
        let stored = fs::read_to_string(root().join(path)).unwrap().replace("\r\n", "\n");
        assert!(stored == text, "{path} is out of date; run `GLOAM_BLESS=1 cargo test --test scripts docs`");
    }
}

fn snippets(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(root().join("docs").join(page)).unwrap().replace("\r\n", "\n");
    let blocks = text.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.strip_prefix(&format!("{language}\n")).map(str::to_owned)).collect()
}

/// A snippet whose first line is a comment with a path is that file, from then on. Any other is loaded alone.
#[test]
fn every_snippet_loads_and_every_example_test_passes() {
    for page in ["tutorial.md", "scripts.md", "testing.md"] {
        let mut draft = shipped(Draft::new("@p", "'p': Marker(\"perch\")", ""));
        assert!(!snippets(page, "rhai").is_empty(), "{page}");
        for snippet in snippets(page, "rhai") {
            let path = snippet.lines().next().and_then(|line| line.strip_prefix("// scripts/"));
            if path.is_some_and(|path| path.starts_with("tests/")) {
                let folder = GameFolder::new("@p", "'p': Marker(\"perch\")", "");
                draft.sources.files.iter().for_each(|(path, file)| folder.write(path, &*file.text));
                folder.write("scripts/tests/example.rhai", &snippet);
                let output = folder.run("test");
                assert!(output.status == 0 && output.out.starts_with("ok"), "{page}: {}", output.err);
                continue;
            }
            let next = draft.clone().file(path.unwrap_or("snippet.rhai"), &snippet);
            assert_eq!(rendered(&next.problems()), "", "{page}");
            draft = if path.is_some() { next } else { draft };
        }
        for room in snippets(page, "ron") {
            let folder = GameFolder::new("@", "", "");
            draft.sources.files.iter().for_each(|(path, file)| folder.write(path, &*file.text));
            folder.write("levels/start.ron", room);
            let output = folder.run("sim --ticks 600");
            assert!(output.status == 0 && !output.err.contains("error"), "{page}: {}", output.err);
        }
    }
}

#[test]
fn the_manual_lists_every_test_function_as_it_is_declared() {
    let page = fs::read_to_string(root().join("docs/testing.md")).unwrap().replace("\\|", "|");
    for (topic, functions) in TEST_FUNCTIONS {
        let section = page.split("\n## ").find(|section| section.starts_with(topic)).expect(topic);
        for function in *functions {
            let row = format!("| `{}` | {} |", function.usage, function.help);
            assert!(section.contains(&row), "\"{topic}\" lacks the row {row}");
        }
    }
}
