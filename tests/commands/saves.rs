//! Saves on a real disk, seen by `sim --watch`. Waits are counted in the game's own ticks.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;

use crate::support::folder::GameFolder;
use crate::support::room_text;
use crate::{LEGEND, YARD, saying};

const SCRIPT: &str = "scripts/main.rhai";

struct Watched {
    folder: GameFolder,
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
    /// Every event but speech since the last call to `reloads`.
    events: Vec<Value>,
}

impl Watched {
    fn start(folder: GameFolder, flags: &str) -> Self {
        let mut command = folder.command(&format!("sim --watch --ticks 7200 --trace - {flags}"));
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(File::create(folder.path("stderr.txt")).unwrap())
            .spawn()
            .unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Self { folder, child, lines, events: Vec::new() }
    }

    fn saying_one() -> Self {
        let mut game = Self::start(GameFolder::new(YARD, LEGEND, &saying("one")), "");
        game.until_said("one");
        game
    }

    fn line(&mut self) -> Value {
        let line: Value =
            serde_json::from_str(&self.lines.next().expect("the game is still running").unwrap()).unwrap();
        assert_eq!(line["creatures"][0]["id"], 1, "no creature vanishes");
        self.events.extend(
            line["events"].as_array().unwrap().iter().filter(|event| event["type"] != "say").cloned(),
        );
        line
    }

    #[track_caller]
    fn until(&mut self, happens: impl Fn(&Value) -> bool) -> Value {
        let found = (0..1200).find_map(|_| {
            self.line()["events"].as_array().unwrap().iter().find(|event| happens(event)).cloned()
        });
        found.unwrap_or_else(|| panic!("not in twenty seconds\n{}", self.folder.read("stderr.txt")))
    }

    #[track_caller]
    fn until_said(&mut self, word: &str) {
        self.until(|event| event["text"] == word);
    }

    /// The good and failed reloads since last asked, once a poll has had time to add any more.
    fn reloads(&mut self) -> (usize, usize) {
        (0..45).for_each(|_| drop(self.line()));
        let events = std::mem::take(&mut self.events);
        let count = |kind: &str| events.iter().filter(|event| event["type"] == kind).count();
        (count("reloaded"), count("reload_failed"))
    }

    fn rename(&self, from: &str, to: &str) {
        fs::rename(self.folder.path(from), self.folder.path(to)).unwrap();
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn each_ordinary_way_of_saving_is_one_reload() {
    let mut game = Watched::saying_one();
    type Save = fn(&Watched, String);
    let ways: [(&str, Save); 3] = [
        ("plain", |game, text| game.folder.write(SCRIPT, text)),
        ("sed", |game, text| {
            game.folder.write("scripts/sedQ4x9Zk", text);
            game.rename("scripts/sedQ4x9Zk", SCRIPT);
        }),
        ("vim", |game, text| {
            game.folder.write("scripts/.main.rhai.swp", [0, 159, 146, 150]);
            game.folder.write("scripts/4913", "");
            fs::remove_file(game.folder.path("scripts/4913")).unwrap();
            game.rename(SCRIPT, "scripts/main.rhai~");
            game.folder.write(SCRIPT, text);
            fs::remove_file(game.folder.path("scripts/main.rhai~")).unwrap();
        }),
    ];
    for (word, save) in
        ways.into_iter().chain(ways).zip(0..).map(|((name, save), round)| (format!("{name}{round}"), save))
    {
        save(&game, saying(&word));
        game.until_said(&word);
        assert_eq!(game.reloads(), (1, 0), "{word}");
    }
}

#[test]
fn a_slow_save_ends_on_the_final_contents() {
    let mut game = Watched::saying_one();
    let mut file = File::create(game.folder.path(SCRIPT)).unwrap();
    sleep(Duration::from_millis(200));
    for piece in saying("two").as_bytes().chunks(12) {
        file.write_all(piece).unwrap();
        sleep(Duration::from_millis(60));
    }
    game.until_said("two");
    assert_eq!(game.reloads().0, 1);
}

#[test]
fn a_checkout_of_many_files_ends_on_the_final_contents() {
    let mut game = Watched::saying_one();
    fs::remove_file(game.folder.path(SCRIPT)).unwrap();
    for index in 0..60 {
        let script =
            format!("import \"lib/words\" as w; personality(\"p{index}\", #{{ brain: say(w::word()) }});");
        game.folder.write(&format!("scripts/p{index}.rhai"), script);
    }
    game.folder.write("scripts/lib/words.rhai", "fn word() { \"two\" }");
    game.folder.write(SCRIPT, "personality(\"walker\", #{ extends: \"p59\" });");
    game.until_said("two");
    assert_eq!(game.reloads(), (1, 0));
    game.folder.write("scripts/lib/words.rhai", "fn word() { \"three\" }");
    game.until_said("three");
}

#[test]
fn a_folder_deleted_and_put_back_is_followed() {
    let mut game = Watched::saying_one();
    fs::remove_dir_all(game.folder.path("scripts")).unwrap();
    game.folder.write(SCRIPT, saying("two"));
    game.until_said("two");
    assert_eq!(game.reloads(), (1, 0));
    game.rename("scripts", "elsewhere");
    assert!(
        game.until(|event| event["type"] == "reload_failed")["message"].as_str().unwrap().contains("walker")
    );
    game.folder.write("elsewhere/main.rhai", saying("three"));
    game.rename("elsewhere", "scripts");
    game.until_said("three");
    game.folder.write(SCRIPT, saying("four"));
    game.until_said("four");
}

#[test]
fn temporary_files_and_saves_that_change_nothing_reload_nothing() {
    let mut game = Watched::saying_one();
    for name in ["main.rhai~", ".main.rhai.swp", ".#main.rhai", "#main.rhai#", "main.rhai.tmp", "notes.txt"] {
        game.folder.write(&format!("scripts/{name}"), "not a script (");
    }
    game.folder.write(SCRIPT, saying("one"));
    assert_eq!([game.reloads(), game.reloads()], [(0, 0); 2]);
}

#[test]
fn a_bad_save_is_shown_with_its_place_and_the_last_good_version_runs_on() {
    let mut game = Watched::saying_one();
    game.folder.write(SCRIPT, "// fine\npersonality(\"walker\", #{ brain: say(\"two\" });");
    let failure = game.until(|event| event["type"] == "reload_failed");
    assert_eq!((failure["file"].as_str(), failure["line"].as_u64()), (Some(SCRIPT), Some(2)));
    game.until_said("one");
    assert!(game.folder.read("stderr.txt").contains("2 | personality(\"walker\""));
    game.folder.write(SCRIPT, saying("one"));
    game.until(|event| event["type"] == "reloaded");
}

#[test]
fn a_game_started_with_a_broken_file_starts_once_it_is_fixed() {
    let mut game = Watched::start(GameFolder::new(YARD, LEGEND, "personality("), "");
    while !game.folder.read("stderr.txt").contains("waiting") {
        assert!(game.child.try_wait().unwrap().is_none());
        sleep(Duration::from_millis(20));
    }
    assert!(game.folder.read("stderr.txt").contains("scripts/main.rhai:1:"));
    game.folder.write(SCRIPT, saying("one"));
    assert_eq!(game.line()["tick"], 1);
}

#[test]
fn tuning_and_rooms_reload_and_set_outranks_the_file() {
    let folder = GameFolder::new(&format!("w@{}", ".".repeat(400)), LEGEND, &saying("one"));
    folder.write("keys.txt", "100000 right");
    let speed_after_saving = |game: &mut Watched, file: &str, text: &str| {
        game.until_said("one");
        game.folder.write(file, text);
        game.until(|event| event["type"] == "reloaded");
        game.reloads();
        let mut x = || game.line()["player"]["x"].as_f64().unwrap();
        ((x() - x()) * -60.0).round()
    };
    let mut game = Watched::start(folder, "--inputs keys.txt --set player.crawl_speed=1");
    assert_eq!(
        speed_after_saving(
            &mut game,
            "assets/tuning.ron",
            "(player: (height: 0.7, run_speed: 3, crawl_speed: 9))"
        ),
        3.0
    );
    assert_eq!(
        speed_after_saving(&mut game, "assets/tuning.ron", "(player: (height: 2, crawl_speed: 9))"),
        1.0
    );
    assert_eq!(speed_after_saving(&mut game, "levels/start.ron", &room_text("w@.", LEGEND)), 0.0);
}
