//! What the manual takes from the declarations equals them.

use std::fs;

use gloam::internals::scenario::TEST_FUNCTIONS;
use gloam::internals::script::{definitions, reference};

use crate::shipped::root;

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
