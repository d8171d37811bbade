//! Unsaved text runs, is saved with nothing else changed, and is never lost to a change from outside.

use std::fs;
use std::time::{Duration, Instant};

use gloam::internals::files::ContentFolder;
use gloam::internals::runner::{GameRunner, RunOptions};
use gloam::internals::workbench::{Document, Documents, Outcome, UndoDirection};

use crate::support::folder::GameFolder;
use crate::{YARD, key};

pub const SCRIPT: &str = "scripts/main.rhai";
pub const ROOM: &str = "levels/start.ron";
const HOUND: &str = "// A hound.\npersonality(\"hound\", #{\n    body: #{ speed: 3.0, jump_up: 2 },\n    brain: idle(),\n});\n";

/// A game folder on disk, running, with documents open on it.
pub struct Editing {
    pub folder: GameFolder,
    pub runner: GameRunner,
    pub documents: Documents,
}

impl Editing {
    pub fn yard() -> GameFolder {
        GameFolder::new(&YARD.replace('>', "#"), "'h': Creature(\"hound\")", HOUND)
    }

    pub fn of(folder: GameFolder) -> Self {
        let options = RunOptions { keeps_history: true, ..RunOptions::default() };
        let runner = GameRunner::watching(ContentFolder::find(Some(&folder.path(".")), None), options);
        let mut editing = Self { folder, runner, documents: Documents::default() };
        editing.settle();
        assert_eq!(editing.runner.errors(), []);
        editing
    }

    fn wait_until(&mut self, done: impl Fn(&GameRunner) -> bool) {
        let began = Instant::now();
        while !done(&self.runner) {
            assert!(began.elapsed() < Duration::from_secs(60));
            std::thread::sleep(Duration::from_millis(2));
            self.runner.reload_edits();
        }
    }

    /// Until the game runs what it has been given.
    pub fn settle(&mut self) {
        self.documents.follow_folder(&self.runner);
        self.documents.preview(&mut self.runner);
        self.wait_until(|runner| !runner.is_swap_pending());
    }

    pub fn document(&mut self, name: &str) -> &mut Document {
        self.documents.open(name, &self.runner).unwrap()
    }

    pub fn edit(&mut self, name: &str, old: &str, new: &str) {
        let document = self.document(name);
        let start = document.text().find(old).unwrap();
        document.replace(start..start + old.len(), new);
        self.settle();
    }

    fn outside(&mut self, change: impl FnOnce(&GameFolder)) {
        let revision = self.runner.saved_revision();
        change(&self.folder);
        self.wait_until(|runner| runner.saved_revision() > revision);
        self.settle();
    }

    pub fn save(&mut self) -> Outcome {
        self.documents.save_all(&mut self.runner)
    }

    pub fn speed(&mut self) -> f32 {
        self.settle();
        let personalities = &self.runner.world().unwrap().content().personalities;
        personalities.get(personalities.find("hound").unwrap()).gait.speed
    }
}

#[test]
fn unsaved_text_runs_and_is_not_in_the_folder_until_it_is_saved_with_the_sliders() {
    let mut game = Editing::of(Editing::yard());
    let revision = game.runner.saved_revision();
    game.edit(SCRIPT, "3.0", "5.0");
    game.runner.slide(key("player.run_speed"), 6.0);
    assert_eq!((game.speed(), game.folder.read(SCRIPT)), (5.0, HOUND.into()));
    assert_eq!(game.runner.saved_revision(), revision);
    assert_eq!(&*game.runner.saved_sources().files[SCRIPT].text, HOUND);
    assert_eq!(game.documents.unsaved_names(&game.runner), [SCRIPT.into(), "assets/tuning.ron".into()]);

    game.save().unwrap();
    assert_eq!((game.speed(), game.folder.read(SCRIPT)), (5.0, HOUND.replace("3.0", "5.0")));
    assert_eq!(game.folder.read("assets/tuning.ron"), "(player: (run_speed: 6))");
    assert!(game.runner.saved_revision() > revision && game.documents.unsaved_names(&game.runner).is_empty());

    game.document(SCRIPT).step(UndoDirection::Undo);
    assert_eq!((game.speed(), game.document(SCRIPT).is_unsaved()), (3.0, true));
}

#[test]
fn the_watcher_finds_nothing_new_in_what_was_saved_here() {
    let folder = Editing::yard();
    let read = || ContentFolder::find(Some(&folder.path(".")), Some(&folder.path(ROOM)));
    let (mut runner, mut documents) =
        (GameRunner::watching(read(), RunOptions::default()), Documents::default());
    for name in [SCRIPT, ROOM] {
        documents.open(name, &runner).unwrap().replace(0..0, "// Mine.\n");
    }
    runner.slide(key("player.run_speed"), 6.0);
    documents.save_all(&mut runner).unwrap();
    assert!(folder.read(ROOM).starts_with("// Mine.") && folder.read("assets/tuning.ron").contains('6'));
    let (known, on_disk) = (runner.saved_sources(), read().read());
    assert!(
        (&known.files, &known.rooms, &known.unused_rooms)
            == (&on_disk.files, &on_disk.rooms, &on_disk.unused_rooms)
    );
}

#[test]
fn a_half_typed_line_keeps_its_last_good_text_running_and_holds_up_no_other_file() {
    let mut game = Editing::of(Editing::yard());
    game.edit(SCRIPT, "3.0", "5.0");
    game.edit(SCRIPT, "idle()", "idle(");
    assert_eq!((game.speed(), &*game.runner.errors()[0].file), (5.0, SCRIPT));
    game.outside(|folder| folder.write("assets/tuning.ron", "(player: (run_speed: 4))"));
    game.edit(ROOM, "===", "*==");
    let content = game.runner.world().unwrap().content().clone();
    assert_eq!((content.tuning.player.run_speed, content.rooms().next().unwrap().1.embers.len()), (4.0, 1));
    assert_eq!((game.speed(), &*game.runner.errors()[0].file), (5.0, SCRIPT));
}

#[test]
fn an_outside_change_shows_at_once_and_a_clash_loses_neither_text() {
    let mut game = Editing::of(Editing::yard());
    let with_speed = |speed| HOUND.replace("3.0", speed);
    game.document(SCRIPT);
    game.outside(|folder| folder.write(SCRIPT, with_speed("4.0")));
    assert_eq!(game.document(SCRIPT).text(), with_speed("4.0"));
    assert!(game.documents.clash().is_none());

    game.edit(SCRIPT, "4.0", "5.0");
    game.outside(|folder| folder.write(SCRIPT, with_speed("6.0")));
    assert!(game.documents.clash().is_some() && game.save().unwrap_err().contains("changed outside"));
    assert_eq!((game.speed(), game.folder.read(SCRIPT)), (5.0, with_speed("6.0")));
    game.documents.take_theirs(SCRIPT);
    assert_eq!(game.speed(), 6.0);
    game.document(SCRIPT).step(UndoDirection::Undo);
    assert_eq!(game.speed(), 5.0);

    // Just before the save, so that the watcher has not seen it.
    game.folder.write(SCRIPT, with_speed("7.0"));
    assert!(game.save().is_err() && game.documents.clash().is_some());
    game.documents.keep_mine(SCRIPT);
    game.save().unwrap();
    assert_eq!(game.folder.read(SCRIPT), with_speed("5.0"));
    game.document(SCRIPT).step(UndoDirection::Undo);
    assert_eq!(game.speed(), 7.0);
}

#[test]
fn a_save_keeps_the_encoding_the_mark_and_each_lines_end() {
    let old = "\u{feff}// é\r\n// b\n// c\rpersonality(\"hound\", #{\r\n    brain: idle() });";
    let new =
        "\u{feff}// é\r\n// B\n// c\rpersonality(\"hound\", #{\r\n    health: 2,\r\n    brain: idle() });";
    let encodings: [fn(&str) -> Vec<u8>; 2] =
        [|text| text.into(), |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect()];
    for encode in encodings {
        let folder = Editing::yard();
        folder.write(SCRIPT, encode(old));
        let mut game = Editing::of(folder);
        game.edit(SCRIPT, "// b", "// B");
        game.edit(SCRIPT, "brain", "health: 2,\n    brain");
        game.save().unwrap();
        assert_eq!(fs::read(game.folder.path(SCRIPT)).unwrap(), encode(new));
        assert_eq!(fs::read_dir(game.folder.path("scripts")).unwrap().count(), 1);
    }
}

#[test]
#[cfg(unix)]
fn a_save_goes_through_a_link_keeps_permissions_and_respects_a_read_only_file() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Editing::yard();
    let real = folder.path("real.txt");
    fs::rename(folder.path(SCRIPT), &real).unwrap();
    symlink(&real, folder.path(SCRIPT)).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o440)).unwrap();
    let mut game = Editing::of(folder);
    game.edit(SCRIPT, "3.0", "5.0");
    assert_eq!(game.save().unwrap_err(), "Not saved: scripts/main.rhai: the file is read-only.");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    game.save().unwrap();
    assert!(game.folder.path(SCRIPT).is_symlink() && game.folder.read("real.txt").contains("5.0"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn unsaved_text_outlives_its_file_and_the_game() {
    let folder = Editing::yard();
    folder.write("scripts/spare.rhai", "let a = 1;");
    let mut game = Editing::of(folder);
    game.edit("scripts/spare.rhai", "1", "2");
    game.outside(|folder| fs::remove_file(folder.path("scripts/spare.rhai")).unwrap());
    assert!(game.documents.clash().unwrap().is_gone());
    for copy in ["kept/spare.rhai", "kept/2-spare.rhai"] {
        assert!(game.documents.rescue(&game.folder.path("kept"))[0].contains("is kept in"));
        assert_eq!(game.folder.read(copy), "let a = 2;");
    }
    game.documents.keep_mine("scripts/spare.rhai");
    game.save().unwrap();
    assert_eq!(game.folder.read("scripts/spare.rhai"), "let a = 2;");
}

#[test]
fn a_built_in_file_can_be_tried_out_but_not_saved() {
    let folder = GameFolder::empty();
    folder.write("assets/tuning.ron", "()");
    let mut game = Editing::of(folder);
    // One script in the folder would take the place of all the built-in ones.
    let name =
        game.runner.saved_sources().files.keys().rfind(|name| name.ends_with(".rhai")).unwrap().clone();
    game.edit(&name, "", "// Mine.\n");
    assert!(game.save().unwrap_err().contains("`gloam new DIR`") && !game.folder.path("scripts").exists());
}
