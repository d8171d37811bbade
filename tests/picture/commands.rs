//! The picture's commands and files, with no display.

use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const ROOM: &str = "(tiles: r\"\n#######\n#.....#\n#@..../\n#######\n\")";
const RUINS: &str = include_str!("../../assets/themes/ruins.ron");

/// The exit status, standard output and standard error, in a folder with one room and these files.
fn gloam(args: &str, files: &[(&str, &str)]) -> (i32, String, String) {
    let folder = TempDir::new().unwrap();
    for (path, text) in [("levels/start.ron", ROOM), ("scripts/none.rhai", "// Nobody.")].iter().chain(files)
    {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_gloam"));
    command.args(args.split_whitespace()).args(["--dir", "."]).current_dir(&folder).env_remove("DISPLAY");
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// The file, line and message of the one error that `check` finds.
fn error_in(path: &str, text: &str) -> (String, u64, String) {
    let (status, json, _) = gloam("check --json", &[(path, text)]);
    let problems = serde_json::from_str::<Value>(&json).unwrap()["problems"].as_array().cloned().unwrap();
    assert_eq!((status, problems.len()), (1, 1), "{json}");
    let text = |field: &str| problems[0][field].as_str().unwrap().to_owned();
    (text("file"), problems[0]["line"].as_u64().unwrap(), text("message"))
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_play_and_shot_say_so_in_one_message() {
    for args in ["", "play", "shot --out a.png"] {
        let (status, _, said) = gloam(args, &[]);
        let messages: Vec<&str> = said.lines().filter(|line| !line.starts_with("gloam: using")).collect();
        assert_eq!((status, messages.len()), (1, 1), "{said}");
        assert!(messages[0].contains("there is no display"), "{said}");
    }
}

#[test]
fn sight_prints_the_fan_out_to_the_tuned_radius() {
    let fan =
        |args: &str| serde_json::from_str::<Value>(&gloam(&format!("sight --json {args}"), &[]).1).unwrap();
    let whole = fan("--at 2.5,2.5");
    assert!((whole["area"].as_f64().unwrap() - 10.5).abs() < 0.01 && whole["probes"].as_u64() > Some(45));
    let short = fan("--at 3,2 --set sight.radius=0.5 --set sight.rays=8");
    assert_eq!((short["points"].as_array().unwrap().len(), &short["points"][0][0]), (8, &3.5.into()));
    assert_eq!(fan("--at -4,2")["area"], 0.0);
}

#[test]
fn a_wrong_point_size_or_pass_is_a_wrong_call() {
    let calls = [
        ("sight --at 3", "3.5,8"),
        ("sight --at nan,1", "3.5,8"),
        ("shot --out a.png --size 0x9", "1280x720"),
        ("shot --out a.png --size 99999x9", "8192"),
        ("shot --out a.png --pass color", "colour"),
        ("shot --out a.png --frames 9", ".gif"),
    ];
    for (args, hint) in calls {
        let (status, _, said) = gloam(args, &[]);
        assert!(status == 2 && said.contains(hint), "{args}: {said}");
    }
}

#[test]
fn a_mistake_in_a_theme_is_named_with_its_line() {
    let slips = [
        ("haze:", "hase:", "did you mean `haze`"),
        ("moss: \"#", "moss: \"", "is not a colour"),
        ("drizzle: 0.0", "drizzle: NaN", "from 0 to 1"),
        ("motif: Wall", "motif: Wal", "did you mean `Wall`"),
        ("motif: Wall", "size: 0, motif: Wall", "from 0.4 to 2"),
    ];
    for (right, wrong, cause) in slips {
        let line = RUINS.lines().position(|line| line.contains(right)).unwrap() as u64 + 1;
        let error = error_in("assets/themes/mine.ron", &RUINS.replace(right, wrong));
        assert!(
            error.0 == "assets/themes/mine.ron" && error.1 == line && error.2.contains(cause),
            "{error:?}"
        );
    }
}

#[test]
fn a_room_must_name_a_theme_that_exists() {
    let error = error_in("levels/start.ron", &ROOM.replace("\")", "\",\ntheme: \"mrash\")"));
    assert!(error.1 == 7 && error.2.contains("did you mean `marsh`"), "{error:?}");
}

#[test]
fn a_shader_s_outline_is_checked_without_a_window() {
    let error = |text| error_in("assets/shaders/flat.frag.glsl", text);
    assert_eq!(error("// (\nvoid main() {\n    gl_FragColor = vec4(1.0;\n}").1, 3);
    assert_eq!(error("/* } é */\nvoid main() {").1, 2);
    assert_eq!(error("void main() {}\n#define A (\nstray words").1, 3);
    assert!(error("// main").2.contains("needs a `main`"));
}
