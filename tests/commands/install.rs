//! What someone who has only the binary relies on: its help, its completions, and files as they save them.

use crate::support::folder::GameFolder;
use crate::support::room_text;
use crate::{LEGEND, YARD, saying};

type Saving<'a> = &'a dyn Fn(&str) -> Vec<u8>;

#[test]
fn every_command_has_examples_and_every_example_is_a_right_call() {
    let folder = GameFolder::empty();
    let overview = folder.run("--help").out;
    let listed = overview
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let commands: Vec<&str> = listed.filter(|&command| command != "help").chain([""]).collect();
    assert!(commands.len() > 10);
    for command in commands {
        let help = folder.run(&format!("{command} --help")).out;
        let examples = help.split_once("Examples:\n").expect(command).1;
        for call in examples
            .lines()
            .map(|line| line.split(['#', '>']).next().unwrap().trim().strip_prefix("gloam").unwrap())
        {
            // A wrong flag or value is refused before a `--help` that follows it is heeded.
            let run =
                folder.run(&if call.contains("help") { call.to_owned() } else { format!("{call} --help") });
            assert!(run.status == 0 && call.contains(command), "{call}: {}", run.err);
        }
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let run = GameFolder::empty().run(&format!("completions {shell}"));
        assert!(
            run.status == 0 && ["sight", "ticks", "room"].iter().all(|word| run.out.contains(word)),
            "{shell}"
        );
    }
}

#[test]
#[cfg(unix)]
fn files_as_people_save_them_give_the_same_run() {
    let (script, keys) = (format!("// café\n{}\n", saying("né")), "20 right\n10 jump\n");
    let (room, tuning) = (room_text(YARD, LEGEND), "(\n    player: (run_speed: 3.5),\n)\n");
    let trace = |save: Saving, ending: &dyn Fn(&str) -> String| {
        let folder = GameFolder::empty();
        folder.write(&format!("mön jeu/real scripts/la bête.{}", ending("rhai")), save(&script));
        std::os::unix::fs::symlink("real scripts", folder.path("mön jeu/scripts")).unwrap();
        folder.write(&format!("mön jeu/levels/start.{}", ending("ron")), save(&room));
        folder.write(&format!("mön jeu/assets/tuning.{}", ending("ron")), save(tuning));
        folder.write("mön jeu/keys", save(keys));
        let output = folder
            .command("sim --ticks 40 --inputs keys --trace -")
            .current_dir(folder.path("mön jeu"))
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let clean = trace(&|text| text.into(), &str::to_owned);
    assert!(clean.contains("né"));
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let ways: [Saving; 4] = [
        &|text| windows(text).into(),
        &|text| windows(text).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        &|text| windows(text).encode_utf16().flat_map(u16::to_be_bytes).collect(),
        &|text| text.replace("    ", "\t").replace('\n', "  \n").trim_end().into(),
    ];
    ways.iter().for_each(|save| assert_eq!(trace(save, &str::to_uppercase), clean));
}

#[test]
fn a_users_text_stays_text_in_json_svg_and_the_terminal() {
    let nasty = "<b>&\"\u{1b}[2J\u{9b}\u{ffff}";
    let project = crate::ldtk::project(&[(nasty, (0, 0), ".m ##")]);
    let folder = GameFolder::new(
        "@",
        "",
        &format!("personality(\"wolf\", #{{ brain: say({}) }});", serde_json::json!(nasty)),
    );
    folder.write("w.ldtk", project.to_string());
    let state = &folder.run("sim --ticks 1 --level w.ldtk --trace -").json()[0];
    assert_eq!(state["player"]["room"], nasty);
    assert!(state["events"].as_array().unwrap().iter().any(|event| event["text"] == nasty));
    for call in ["sim --ticks 1", "check", "nav --as wolf --svg a.svg", "check --room other"] {
        let run = folder.run(&format!("{call} --level w.ldtk"));
        assert!(!(run.out + run.err.as_str()).contains(['\u{1b}', '\u{9b}']), "{call}");
    }
    let svg = folder.read("a.svg");
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains(['\u{1b}', '\u{ffff}']));
}
