//! The invariants of the code's layout that can be read off its text.

use std::fs;
use std::path::{Path, PathBuf};

/// A module uses only modules in earlier rows.
const ROWS: &[&[&str]] = &[
    &["geometry", "diagnostic", "rng", "scratch", "maths", "hashing"],
    &["media"],
    &["tuning", "behaviour", "look"],
    &["level"],
    &["physics", "sight"],
    &["nav"],
    &["locomotion"],
    &["creature"],
    &["script"],
    &["content"],
    &["world", "survey"],
    &["platform"],
    &["files", "timeline"],
    &["runner", "playtest", "export"],
    &["scenario", "view", "sound"],
    &["analysis"],
    &["workbench"],
    &["app", "lsp"],
    &["cli", "page"],
];

fn row_of(module: &str) -> usize {
    ROWS.iter()
        .position(|row| row.contains(&module))
        .unwrap_or_else(|| panic!("`{module}` is not in the module map"))
}

/// Each source file's module, path and code without comments.
fn sources() -> Vec<(String, PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut found, mut waiting) = (Vec::new(), vec![root.clone()]);
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let top = path.strip_prefix(&root).unwrap().iter().next().unwrap().to_string_lossy();
        let module = top.trim_end_matches(".rs").to_owned();
        if path.extension().is_some_and(|extension| extension == "rs")
            && !["lib", "main", "build"].contains(&module.as_str())
        {
            let text = fs::read_to_string(&path).unwrap();
            found.push((
                module,
                path,
                text.lines().filter(|line| !line.trim_start().starts_with("//")).collect(),
            ));
        }
    }
    assert!(found.len() > 50);
    found
}

#[test]
fn imports_point_one_way() {
    for (module, path, code) in sources() {
        for rest in code.split("crate::").skip(1) {
            let used: String = rest.chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
            assert!(used == module || row_of(&used) < row_of(&module), "{} uses {used}", path.display());
        }
    }
}

#[test]
fn the_simulation_has_no_graphics_files_clock_or_globals() {
    let outside = [
        "macroquad",
        "std::fs",
        "std::env",
        "std::io",
        "std::time",
        "thread_local",
        "static mut",
        "Mutex",
        "Atomic",
        "Rng::new(",
        "println!",
    ];
    for (_, path, code) in sources().into_iter().filter(|(module, ..)| row_of(module) <= row_of("world")) {
        // These read from memory.
        let code = code.replace("use std::io::Cursor;", "").replace("use std::io::Read;", "");
        for word in outside {
            assert!(!code.contains(word), "{} uses {word}", path.display());
        }
    }
}

/// A recording must replay alike on the desktop and in a browser, whose `usize` is 32 bits wide.
#[test]
fn the_simulation_has_no_system_maths_and_nothing_that_depends_on_the_width_of_usize() {
    let maths = "sin cos tan sin_cos asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp exp2 exp_m1 ln \
                 ln_1p log log2 log10 powf powi hypot cbrt from_angle to_angle angle_between";
    let draws = "usize isize choice choose_multiple shuffle";
    let names = ["from_angle_", "FxHasher", "FxBuildHasher", "DefaultHasher", "RandomState", "usize::BITS"];
    // What is only drawn, and the hashers that are safe.
    let exempt = ["content/sprites", "media", "level/import/tiled/art.rs", "hashing.rs"];
    let feeds_the_world =
        |module: &str| row_of(module) <= row_of("world") || ["timeline", "playtest"].contains(&module);
    for (_, path, code) in sources().into_iter().filter(|(module, ..)| feeds_the_world(module)) {
        if exempt.iter().any(|part| path.ancestors().any(|folder| folder.ends_with(part))) {
            continue;
        }
        // A square is one multiplication, and `log()` is a mind's.
        let code = code.replace(".powi(2)", "").replace(".log()", "").replace("libm::", "libm_");
        for function in maths.split_whitespace().chain(draws.split(' ')) {
            for call in [format!(".{function}("), format!("::{function}("), format!("::{function})")] {
                assert!(!code.contains(&call), "{} uses {call}; see maths.rs and rng.rs", path.display());
            }
        }
        for name in names {
            assert!(!code.contains(name), "{} uses {name}; see maths.rs and hashing.rs", path.display());
        }
    }
}

#[test]
fn only_platform_reaches_the_clock_threads_files_and_storage() {
    let calls = [".exists()", ".is_file()", ".is_dir()", ".canonicalize()", ".metadata()", ".read_dir()"];
    let names = ["fs", "thread", "env", "Instant", "SystemTime", "absolute"];
    for (_, path, code) in sources().into_iter().filter(|(module, ..)| module != "platform") {
        for word in
            calls.into_iter().chain(["notify::", "directories::", "tempfile::", "walkdir::", "stacker::"])
        {
            assert!(!code.contains(word), "{} uses {word}", path.display());
        }
        for rest in code.split("std::").skip(1) {
            let import = rest.split([';', '(']).next().unwrap();
            let mut words = import.split(|c: char| !c.is_alphanumeric() && c != '_');
            assert!(!words.any(|word| names.contains(&word)), "{} uses std::{import}", path.display());
        }
    }
}

#[test]
fn each_big_crate_is_kept_to_its_modules() {
    let keepers: &[(&str, &[&str])] = &[
        ("egui", &["workbench", "app", "page"]),
        ("maudio::", &["sound"]),
        ("symphonia::", &["sound"]),
        ("rhai::", &["script", "scenario"]),
        ("aseprite_loader::", &["media"]),
        ("quick_xml::", &["level"]),
        ("clap::", &["cli"]),
        ("lsp_server::", &["lsp"]),
        ("annotate_snippets::", &["diagnostic"]),
        ("macroquad::", &["view", "workbench", "app", "page"]),
    ];
    for (module, path, code) in sources() {
        let code = code.replace("use egui_macroquad::egui::FontDefinitions;", "");
        for (name, modules) in keepers {
            assert!(
                !code.contains(name) || modules.contains(&module.as_str()),
                "{} uses {name}",
                path.display()
            );
        }
    }
}

#[test]
fn the_list_of_event_types_is_whole_and_in_the_manual() {
    let variants =
        include_str!("../../src/world/event.rs").lines().filter_map(|line| line.strip_prefix("    "));
    let variants = variants.filter(|line| line.starts_with(char::is_uppercase));
    let names: Vec<String> = variants
        .map(|line| line.chars().take_while(|c| c.is_alphabetic()).collect::<String>().to_lowercase())
        .collect();
    let types = gloam::internals::world::Event::TYPES.split(' ');
    assert_eq!(names, types.clone().map(|name| name.replace('_', "")).collect::<Vec<_>>());
    types.for_each(|name| {
        assert!(include_str!("../../docs/commands.md").contains(&format!("`{name}`")), "{name}")
    });
}
