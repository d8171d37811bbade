//! The menus, the settings and the saved game.

use std::fs;
use std::path::Path;

use gloam::internals::app::{
    KeyBindings, KeyLabels, MenuAction, MenuInput, MenuStack, SavedGame, Settings, TypedStorageFile,
    save_file,
};
use gloam::internals::content::GameInfo;
use gloam::internals::geometry::{Cell, vec2};
use gloam::internals::physics::Key;
use gloam::internals::view::{MenuEntryPart, Quality};
use gloam::internals::world::SavedProgress;
use macroquad::input::KeyCode;
use tempfile::TempDir;

struct Player {
    menus: MenuStack,
    settings: Settings,
}

impl Player {
    fn at(menus: MenuStack) -> Self {
        Self { menus, settings: Settings::default() }
    }

    fn type_key(&mut self, code: KeyCode) -> Option<MenuAction> {
        let press = self.menus.read(code, &mut self.settings)?;
        self.menus.press(press, &mut self.settings, &GameInfo::default())
    }

    fn go_to(&mut self, label: &str) {
        let menu = self.menus.top_menu(&self.settings, &KeyLabels::default(), &GameInfo::default()).unwrap();
        let index = menu.entries.iter().position(|entry| entry.label == label).unwrap();
        for _ in 0..index + menu.entries.len() - menu.selected {
            self.type_key(KeyCode::Down);
        }
    }

    fn choose(&mut self, label: &str) -> Option<MenuAction> {
        self.go_to(label);
        self.type_key(KeyCode::Enter)
    }
}

fn names(bindings: &KeyBindings, key: Key) -> String {
    bindings.names(key).collect::<Vec<_>>().join(" ")
}

fn journal() -> SavedProgress {
    SavedProgress {
        shelter: Some(("sump".into(), Cell::new(36, 16))),
        embers: vec![("start".into(), Cell::new(1023, 0))],
        signals: vec!["a \"gate\"".into()],
        visited: vec!["start".into(), "sump".into()],
        day: 3,
        ticks: 54_321,
        has_won: true,
        ..SavedProgress::default()
    }
}

#[test]
fn a_new_game_over_a_saved_one_is_asked_for_twice() {
    let mut player = Player::at(MenuStack::title(true, Vec::new()));
    assert_eq!(player.choose("New game"), None);
    assert_eq!(player.type_key(KeyCode::Enter), None, "the first answer is no");
    assert!(player.menus.at_title());
    player.choose("New game");
    assert_eq!(player.choose("Start again"), Some(MenuAction::NewGame));
    assert!(!player.menus.is_open());
}

#[test]
fn escape_pauses_goes_back_and_resumes_but_never_quits() {
    let mut player = Player::at(MenuStack::default());
    player.type_key(KeyCode::Escape);
    player.choose("Settings");
    for still_open in [true, false] {
        assert_eq!((player.type_key(KeyCode::Escape), player.menus.is_open()), (None, still_open));
    }
    let mut player = Player::at(MenuStack::title(false, Vec::new()));
    assert_eq!((player.type_key(KeyCode::Escape), player.menus.at_title()), (None, true));
}

#[test]
fn settings_step_within_their_ranges() {
    let mut player = Player::at(MenuStack::title(false, Vec::new()));
    player.choose("Settings");
    player.choose("Invincibility");
    player.choose("Screen shake");
    for (label, press) in
        [("Volume", MenuInput::More), ("Game speed", MenuInput::Less), ("Quality", MenuInput::More)]
    {
        player.go_to(label);
        for _ in 0..22 {
            player.menus.press(press, &mut player.settings, &GameInfo::default());
        }
    }
    let Settings { volume, speed, shake, invincible, quality, .. } = player.settings;
    assert_eq!((volume, speed, shake, invincible, quality), (100, 30, false, true, Quality::Low));
}

#[test]
fn a_key_is_rebound_unless_the_window_keeps_it_or_escape_cancels() {
    let mut player = Player::at(MenuStack::title(false, Vec::new()));
    player.choose("Settings");
    player.choose("Keys");
    player.choose("Jump");
    player.type_key(KeyCode::Escape);
    assert_eq!(player.settings, Settings::default());
    player.choose("Jump");
    player.type_key(KeyCode::Tab);
    player.type_key(KeyCode::W);
    assert_eq!([Key::Jump, Key::Up].map(|key| names(&player.settings.keys, key)), ["W", "Up"]);
    player.choose("Throw");
    player.type_key(KeyCode::W);
    assert_eq!(
        [Key::Jump, Key::Throw].map(|key| names(&player.settings.keys, key)),
        ["F", "W"],
        "none is left keyless"
    );
    player.choose("Reset all keys");
    assert_eq!(player.settings, Settings::default());
}

#[test]
fn the_mouse_finds_every_entry_in_a_window_of_any_size() {
    let mut player = Player::at(MenuStack::title(false, Vec::new()));
    player.choose("Settings");
    let menu = player.menus.top_menu(&player.settings, &KeyLabels::default(), &GameInfo::default()).unwrap();
    for window in [[400, 300], [1280, 720], [3840, 2160]].map(glam::UVec2::from) {
        let down_the_middle =
            (0..window.y).filter_map(|y| menu.entry_at(vec2(window.x as f32 / 2.0, y as f32), window));
        let mut found: Vec<_> = down_the_middle.collect();
        found.dedup();
        assert_eq!(
            found,
            (0..menu.entries.len()).map(|index| (index, MenuEntryPart::Other)).collect::<Vec<_>>()
        );
        assert_eq!(menu.entry_at(vec2(1.0, window.y as f32 / 2.0), window), None);
    }
}

#[test]
fn settings_and_the_saved_game_come_back_as_they_were_written() {
    let folder = TempDir::new().unwrap();
    let mut settings = Settings::default();
    settings.keys.bind(Key::Lamp, KeyCode::Key7);
    (settings.volume, settings.music, settings.brightness) = (30, 0, 170);
    let mut slot = TypedStorageFile::at(Some(folder.path().join("new/settings.ron")));
    assert_eq!(slot.load(), Ok(None));
    slot.save(&settings).unwrap();
    assert_eq!(slot.load(), Ok(Some(settings)));

    let mut slot = TypedStorageFile::<SavedGame>::at(Some(folder.path().join("new/save.ron")));
    slot.save(&journal().into()).unwrap();
    assert_eq!(slot.load().unwrap().map(SavedProgress::from), Some(journal()));
    assert_eq!(
        fs::read_dir(folder.path().join("new")).unwrap().count(),
        3,
        "two files and a lock, and no draft"
    );
}

#[test]
fn a_damaged_or_newer_file_is_kept_aside_and_never_written_over() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("save.ron");
    let files: [(&[u8], &str); 4] = [
        (b"(version: 1, shelter: So", "save.ron.damaged-1"),
        (b"", "save.ron.damaged-2"),
        (b"\xff\xfe\0", "save.ron.damaged-3"),
        (b"(version: 3, wings: [true])", "save.ron.newer-1"),
    ];
    for (bytes, aside) in files {
        fs::write(&path, bytes).unwrap();
        let mut slot = TypedStorageFile::<SavedGame>::at(Some(path.clone()));
        assert!(slot.load().unwrap_err().contains(aside));
        slot.save(&journal().into()).unwrap();
    }
    for (bytes, aside) in files {
        assert_eq!(fs::read(folder.path().join(aside)).unwrap(), bytes);
    }
}

#[test]
fn a_file_that_cannot_be_read_is_left_alone() {
    let folder = TempDir::new().unwrap();
    let mut slot = TypedStorageFile::<Settings>::at(Some(folder.path().to_owned()));
    assert!(slot.load().unwrap_err().contains("left alone"));
    assert!(slot.save(&Settings::default()).unwrap_err().contains("nowhere safe"));
}

#[test]
fn settings_edited_by_hand_are_checked() {
    let folder = TempDir::new().unwrap();
    let load = |text: &str| {
        fs::write(folder.path().join("settings.ron"), text).unwrap();
        TypedStorageFile::<Settings>::at(Some(folder.path().join("settings.ron"))).load()
    };
    assert_eq!(load("(version: 1, speed: 0)").unwrap().unwrap().within_range().speed, 30);
    assert!(
        load("(version: 1, keys: {\"jump\": [\"Spacebar\"]})")
            .unwrap_err()
            .contains("`Spacebar` is not a key")
    );
    assert!(load("(version: 1, keys: {\"jump\": [\"A\"]})").unwrap_err().contains("no other action"));
}

#[test]
fn each_game_folder_has_its_own_save_however_its_path_is_spelt() {
    let top = TempDir::new().unwrap();
    let [one, other] = ["a/game", "b/game"].map(|path| top.path().join(path));
    for folder in [&one, &other] {
        fs::create_dir_all(folder).unwrap();
    }
    assert_ne!(save_file(Some(&one)), save_file(Some(&other)));
    assert_eq!(save_file(Some(&one)), save_file(Some(&other.join("../../a/game/."))));
    assert_eq!(save_file(None), Path::new("save.ron"));
    assert_eq!(save_file(Some(Path::new("/no/such/my game"))), Path::new("games/mygame-58839d7a/save.ron"));
}
