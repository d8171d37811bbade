//! The docs are true: generated pages equal the tables, and every snippet loads.

use std::fs;

use gloam::internals::scenario::TEST_FUNCTIONS;
use gloam::internals::script::{definitions, reference};

use crate::shipped::{root, shipped};
use crate::support::folder::{GameFolder, Output};
use crate::support::{Draft, images, rendered, tiled};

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
    for page in ["scripts.md", "testing.md", "enemies.md", "sprites.md", "../README.md"] {
        let mut draft = shipped(Draft::new("@pz", r#"'p': Marker("perch"), 'z': Zone("arena")"#, ""));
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
    }
}

/// The file that a snippet's first line names.
fn path_of(snippet: &str) -> &str {
    snippet.lines().next().and_then(|line| line.strip_prefix("// ")).expect("a path")
}

#[test]
fn from_the_empty_template_each_step_of_the_tutorial_checks_clean_and_hurts() {
    let folder = GameFolder::empty();
    assert_eq!(folder.run("new . --template empty").status, 0);
    folder.write("over.keys", "12 right\n30 right jump\n12 right");
    let is_hurt = || {
        let trace = folder.run("sim --ticks 1200 --every 10 --inputs over.keys --trace -").json();
        trace.iter().any(|line| line["player"]["health"] != 3)
    };
    assert!(!is_hurt());
    for step in [snippets("tutorial.md", "rhai"), snippets("tutorial.md", "ron")].concat() {
        folder.write(path_of(&step), &step);
        assert_eq!(folder.run("check --json").json()[0]["problems"], serde_json::json!([]), "{step}");
        let tests = folder.run("test");
        assert!(tests.status == 0 && tests.out.starts_with("ok"), "{step}{}", tests.out);
        assert!(is_hurt(), "{step}");
    }
}

#[test]
fn a_map_and_a_sheet_become_an_exported_game_with_a_scripted_enemy() {
    let folder = GameFolder::empty();
    assert_eq!(folder.run("new mine --template empty").status, 0);
    let commands = snippets("your-game.md", "sh").concat();
    for file in commands.lines().find_map(|line| line.strip_prefix("rm ")).unwrap().split(' ') {
        fs::remove_file(folder.path(&format!("mine/{file}"))).unwrap();
    }
    let walls = "............ ............ ............ ############";
    let objects = [("Player", 1), ("Coin", 3), ("Slime", 8), ("Goal", 10), ("Vase", 5)]
        .map(|(name, col)| tiled::object(&format!("name=\"{name}\""), (col, 2)));
    let layers = [tiled::layer("Walls", walls), tiled::objects("Things", &objects)];
    let elsewhere = r#"<tileset firstgid="17" source="../tiles/more.tsx"/>"#.to_owned();
    folder.write(
        "mine/tiles/more.tsx",
        r#"<tileset name="more" tilewidth="16" tileheight="16" tilecount="0" columns="0"/>"#,
    );
    folder.write(
        "mine/levels/start.tmx",
        tiled::map(tiled::size(walls), "", &[&[elsewhere], &layers[..]].concat()),
    );
    for sheet in ["slime", "hero"] {
        folder
            .write(&format!("mine/assets/sprites/{sheet}.png"), images::png(64, 16, |_, _| [0, 200, 0, 255]));
    }
    for step in [snippets("your-game.md", "rhai"), snippets("your-game.md", "ron")].concat() {
        folder.write(&format!("mine/{}", path_of(&step)), &step);
    }
    let export = folder.run("export slime-cave --dir mine");
    assert!(
        export.status == 0 && export.err.contains("`Vase`") && !export.err.contains("more.tsx"),
        "{}",
        export.err
    );
    fs::remove_dir_all(folder.path("mine")).unwrap();
    let mut exported = std::process::Command::new(folder.path("slime-cave/gloam"));
    let played = Output::of(exported.args(["sim", "--ticks", "240", "--trace", "-"]));
    assert!(!played.err.contains("warning"), "{}", played.err);
    let trace = played.json();
    assert_eq!(trace[0]["creatures"][0]["kind"], "slime");
    assert!(trace.iter().any(|line| line["player"]["health"] == 2));
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_a_heading() {
    let pages = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|it| it == "md"));
    let anchor = |heading: &str| {
        let kept = heading.trim().chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
        String::from_iter(kept).to_lowercase().replace(' ', "-")
    };
    let mut broken = Vec::new();
    for page in pages.chain([root().join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let prose = text.split('`').step_by(2).collect::<String>();
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines()
                    .any(|line| line.starts_with('#') && anchor(line.trim_start_matches('#')) == heading)
            };
            if !target.exists() || !(heading.is_empty() || has_heading()) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert_eq!(broken, Vec::<String>::new());
}

#[test]
fn the_bestiary_page_quotes_every_script_of_the_template_and_has_its_pictures() {
    let (folder, quotes) = (root().join("templates/bestiary"), snippets("bestiary.md", "rhai"));
    for quote in &quotes {
        let script = fs::read_to_string(folder.join(path_of(quote))).unwrap();
        let mut lines = script.lines().map(str::trim);
        for quoted in quote.lines().skip(1).map(str::trim).filter(|line| *line != "// …") {
            assert!(lines.any(|line| line == quoted), "{} lacks `{quoted}`", path_of(quote));
        }
    }
    let scripts = fs::read_dir(folder.join("scripts")).unwrap().flatten();
    assert_eq!(quotes.len(), scripts.filter(|entry| entry.path().is_file()).count());
    let page = fs::read_to_string(root().join("docs/bestiary.md")).unwrap();
    let pictures = page.split("](bestiary/").skip(1).map(|rest| rest.split(')').next().unwrap());
    let sizes: Vec<u64> = pictures
        .map(|name| fs::metadata(root().join("docs/bestiary").join(name)).expect(name).len())
        .collect();
    assert!(sizes.len() == 19 && sizes.iter().sum::<u64>() < 1_500_000, "{sizes:?}");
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
