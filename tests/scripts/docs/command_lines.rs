//! The `gloam` commands in `sh` blocks, run with no display.

use std::fs;

use super::{pages, snippets};
use crate::support::folder::{GameFolder, Output};
use crate::support::{ldtk, room_text, tiled};

/// These search or play every room, so they are given the small game in place of the built-in one.
const WHOLE_GAME_COMMANDS: [&str; 3] = ["check", "playtest", "export"];

/// `here` holds the files that examples name, and `before` is a small game.
fn workspace() -> GameFolder {
    let folder = GameFolder::empty();
    let walls = "...... ...... ...... ######";
    let layers =
        [tiled::layer("Walls", walls), tiled::objects("Things", &[tiled::object("name=\"Player\"", (1, 2))])];
    folder.write("here/cave.tmx", tiled::map(tiled::size(walls), "", &layers));
    let levels = [("Hall", (0, 0), ".... .@.. ####"), ("Cellar", (4, 0), ".... .... ####")];
    folder.write("here/world.ldtk", ldtk::project(&levels).to_string());
    folder.write("here/keys.txt", "30 right");
    folder.write("before/assets/tuning.ron", "()");
    folder.write("before/scripts/wolf.rhai", r#"personality("wolf", #{});"#);
    for (room, other) in [("start", "nave"), ("nave", "start")] {
        let exit = format!("'a': Exit(room: \"{other}\", glyph: 'a')");
        folder.write(&format!("before/levels/{room}.ron"), room_text("@..a", &exit));
    }
    folder
}

/// A block's commands, without their comments and redirections.
fn commands(block: &str) -> impl Iterator<Item = &str> {
    block.lines().flat_map(|line| line.split(['#', '>']).next().unwrap().split("&&")).map(str::trim)
}

/// Runs `gloam` with these arguments, as far as it goes with no window and no page's runtime.
fn run(folder: &GameFolder, directory: &str, args: &str) -> Result<(), String> {
    let name = args.split_whitespace().next().filter(|word| !word.starts_with('-')).unwrap_or("play");
    let opens_window = ["play", "shot"].contains(&name);
    let mut command = folder.command(args);
    command.current_dir(folder.path(directory)).env_remove("DISPLAY");
    command.env("XDG_CONFIG_HOME", folder.path("user")).env("XDG_DATA_HOME", folder.path("user"));
    if WHOLE_GAME_COMMANDS.contains(&name) {
        command.arg("--dir").arg(folder.path("before"));
    }
    if name == "playtest" {
        command.args(["--runs", "1"]);
    }
    // Only X11's display can be taken away. A wrong flag is refused before a `--help` that follows it.
    if opens_window && !cfg!(target_os = "linux") {
        command.arg("--help");
    }
    let Output { status, out, err } = Output::of(&mut command);
    let lacks_display = opens_window && err.contains("there is no display");
    let lacks_runtime = args.contains("--web") && err.contains("cargo web");
    if status == 0 || (status == 1 && (lacks_display || lacks_runtime)) {
        Ok(())
    } else {
        Err([out, err].concat())
    }
}

#[test]
fn every_command_line_runs_or_lacks_only_a_display_or_the_web_runtime() {
    let (mut count, mut failures) = (0, Vec::new());
    for page in pages() {
        for block in snippets(&page, "sh") {
            let (folder, mut directory) = (workspace(), "here".to_owned());
            for command in commands(&block) {
                let (program, args) = command.split_once(' ').unwrap_or((command, ""));
                let path = |name: &str| folder.path(&format!("{directory}/{name}"));
                let result = match program {
                    "gloam" => run(&folder, &directory, args),
                    "rm" => args
                        .split(' ')
                        .try_for_each(|it| fs::remove_file(path(it)))
                        .map_err(|it| it.to_string()),
                    "mkdir" => args
                        .split(' ')
                        .try_for_each(|it| fs::create_dir(path(it)))
                        .map_err(|it| it.to_string()),
                    "cd" => {
                        directory = format!("{directory}/{args}");
                        Ok(())
                    }
                    _ if command.contains("gloam ") => {
                        Err("only a line that starts with `gloam` is run".to_owned())
                    }
                    _ => Ok(()),
                };
                count += usize::from(program == "gloam");
                failures.extend(result.err().map(|cause| format!("{page}: {command}\n{cause}")));
            }
        }
    }
    assert!(count > 30 && failures.is_empty(), "of {count}:\n{}", failures.join("\n"));
}

#[test]
fn a_wrong_command_line_is_noticed() {
    for args in ["sim", "--workbench soon", "check --level missing.tmx", "playtest --room missing"] {
        assert!(run(&workspace(), "here", args).is_err(), "{args}");
    }
}
