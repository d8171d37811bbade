//! The manual is true. This file reads its pages and their fenced blocks.

mod command_lines;
mod generated;
mod links;
mod ron_files;
mod script_files;
mod walkthroughs;

use std::fs;

use crate::shipped::root;

/// The blocks that `walkthroughs` follows. `ron_files` and `script_files` load all the others.
const FOLLOWED: [(&str, &str); 5] = [
    ("docs/tutorial.md", "rhai"),
    ("docs/tutorial.md", "ron"),
    ("docs/your-game.md", "rhai"),
    ("docs/your-game.md", "ron"),
    ("docs/bestiary.md", "rhai"),
];

/// Every page's path from the root.
fn pages() -> Vec<String> {
    let names = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().file_name());
    let paths = names.map(|name| format!("docs/{}", name.to_string_lossy()));
    paths.filter(|path| path.ends_with(".md")).chain(["README.md".to_owned()]).collect()
}

fn read(page: &str) -> String {
    fs::read_to_string(root().join(page)).unwrap().replace("\r\n", "\n")
}

/// The language and the text of each fenced block.
fn blocks(markdown: &str) -> impl Iterator<Item = (&str, &str)> {
    markdown.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').expect(block))
}

fn snippets(page: &str, language: &str) -> Vec<String> {
    blocks(&read(page)).filter(|block| block.0 == language).map(|block| block.1.to_owned()).collect()
}

/// Each page with its snippets in that language, unless it has none or a walkthrough follows them.
fn lone_snippets(language: &str) -> Vec<(String, Vec<String>)> {
    let lone = pages().into_iter().filter(|page| !FOLLOWED.contains(&(page.as_str(), language)));
    let found = lone.map(|page| (page.clone(), snippets(&page, language)));
    let found: Vec<_> = found.filter(|(_, snippets)| !snippets.is_empty()).collect();
    assert!(!found.is_empty(), "no page has a `{language}` block");
    found
}

/// The file that a snippet's first line names.
fn path_of(snippet: &str) -> &str {
    let path = snippet.lines().next().and_then(|line| line.strip_prefix("// "));
    path.unwrap_or_else(|| panic!("the first line should be a comment with the file's path:\n{snippet}"))
}

/// Whether a test takes the block, or it is nothing that Gloam reads: output, a drawing, or an editor's set-up.
fn is_covered(language: &str, text: &str) -> bool {
    let is_command = text.lines().any(|line| line.trim_start().starts_with("gloam "));
    let is_file = text.trim_start().starts_with('(')
        || ["#{", "personality(", "tiles:"].iter().any(|it| text.contains(it));
    match language {
        "rhai" | "ron" | "sh" | "lua" | "elisp" | "toml" => true,
        "" | "text" | "json" => !is_command && !is_file,
        _ => false,
    }
}

#[test]
fn no_page_has_an_example_that_no_test_takes() {
    for page in pages() {
        let markdown = read(&page);
        assert!(!markdown.contains("~~~"), "{page}: only blocks fenced with backticks are read");
        for (language, text) in blocks(&markdown) {
            assert!(is_covered(language, text), "{page}: mark this block `rhai`, `ron` or `sh`:\n{text}");
        }
    }
}

#[test]
fn an_example_with_no_language_or_a_wrong_one_is_noticed() {
    for block in
        ["\ngloam check\n", "text\npersonality(\"a\", #{});\n", "\n(title: \"A\")\n", "rust\nwait(1)\n"]
    {
        let markdown = format!("Words.\n```{block}```\n");
        let covered: Vec<bool> =
            blocks(&markdown).map(|(language, text)| is_covered(language, text)).collect();
        assert_eq!(covered, [false], "{block}");
    }
}
