//! `rhai` blocks, loaded beside the shipped scripts.

use super::lone_snippets;
use crate::shipped::shipped;
use crate::support::folder::GameFolder;
use crate::support::{Draft, rendered};

/// A snippet whose first line is a comment with a path is that file, from then on. Any other is loaded alone.
#[test]
fn every_snippet_loads_and_every_example_test_passes() {
    for (page, snippets) in lone_snippets("rhai") {
        let mut draft = shipped(Draft::new("@pz", r#"'p': Marker("perch"), 'z': Zone("arena")"#, ""));
        for snippet in snippets {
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
    }
}
