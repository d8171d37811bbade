//! The script pane, the brush and their questions under a mouse and keys, with egui and no window.

use egui_macroquad::egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2, vec2};
use gloam::internals::diagnostic::SourceFile;
use gloam::internals::geometry::{Cell, Vec2};
use gloam::internals::workbench::Debugger;

use crate::TestSession;
use crate::documents::{Editing, ROOM, SCRIPT};
use crate::screen::Screen;
use crate::support::folder::GameFolder;

const HOUND: &str = "import \"lib/habits\" as habits;\npersonality(\"hound\", #{\n    body: #{ speed: 3.0 },\n    brain: sequence([habits::rest()]),\n});\n";
const HABITS: &str = "fn rest() {\n    wait(60)\n}\n";

fn open() -> (GameFolder, Screen) {
    let folder = Editing::yard();
    folder.write(SCRIPT, HOUND);
    folder.write("scripts/lib/habits.rhai", HABITS);
    let Editing { folder, runner, .. } = Editing::of(folder);
    let mut session = TestSession { runner, debugger: Debugger::default() };
    session.hold(5, "");
    let mut screen = Screen::of(session);
    screen.frame(None);
    (folder, screen)
}

fn key(key: Key, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

fn typed(text: &str) -> impl Iterator<Item = Event> {
    text.chars().map(|c| Event::Text(c.into()))
}

impl Screen {
    /// All in one frame, as on a slow machine, and then a rest.
    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.frame(events);
        for _ in 0..3 {
            self.frame(None);
        }
    }

    /// Just inside the end of the line that has these words.
    fn end_of(&self, words: &str) -> Pos2 {
        self.texts.iter().find(|(text, _)| text.contains(words)).unwrap().1.right_center()
    }

    fn text_of(&self, name: &str) -> &str {
        self.workbench.documents.get(name).unwrap().text()
    }

    fn shows(&self, words: &str) -> bool {
        self.texts.iter().any(|(text, _)| text.contains(words))
    }
}

#[test]
fn typing_completes_shows_its_mistake_in_place_and_saves() {
    let (folder, mut screen) = open();
    let at = screen.end_of("body: #{");
    screen.workbench.note_click(Vec2::new(at.x, at.y));
    assert!(screen.workbench.is_typing(), "before any frame has seen the click");
    screen.send(
        [button(at, true), button(at, false), key(Key::Enter, Modifiers::NONE)]
            .into_iter()
            .chain(typed("heal")),
    );
    screen.find("health");
    screen.send([key(Key::Enter, Modifiers::NONE)].into_iter().chain(typed(": oops,")));
    assert!((screen.find("unknown variable `oops`").y - screen.find("health: oops,").y).abs() < 3.0);
    screen.find("scripts/main.rhai:4: ");

    screen.press('n');
    assert_eq!(screen.workbench.debugger.selected, None, "a letter is no hotkey while typing");
    let erase = std::iter::repeat_n(key(Key::Backspace, Modifiers::NONE), 5);
    screen.send(
        erase.chain(typed("7,")).chain([key(Key::S, Modifiers::COMMAND), key(Key::Escape, Modifiers::NONE)]),
    );
    assert_eq!(folder.read(SCRIPT), HOUND.replace("    brain", "    health: 7,\n    brain"));
    assert!(!screen.workbench.is_typing() && !screen.shows("oops"));
}

#[test]
fn a_node_opens_its_line_in_a_module_and_find_and_help_work_there() {
    let (_folder, mut screen) = open();
    screen.press('n');
    screen.find("Running lib/habits.rhai:2");
    screen.click("wait(60)");
    screen.find("fn rest() {");
    assert_eq!(
        screen.workbench.documents.get("scripts/lib/habits.rhai").unwrap().selection.caret,
        HABITS.find("wait").unwrap()
    );

    screen.send([key(Key::F, Modifiers::COMMAND)].into_iter().chain(typed("60")));
    screen.find("1 of 1");
    screen.send([key(Key::Escape, Modifiers::NONE), Event::Paste("2".into())]);
    assert_eq!(screen.text_of("scripts/lib/habits.rhai"), HABITS.replace("60", "2"));
    screen.find("wait(seconds)");
    screen.send([key(Key::Z, Modifiers::COMMAND)]);
    assert_eq!(screen.text_of("scripts/lib/habits.rhai"), HABITS);
}

#[test]
fn a_number_is_dragged_escape_takes_it_back_and_the_hotkeys_work_after() {
    let (folder, mut screen) = open();
    let from = screen.end_of("speed: 3.0") - vec2(28.0, 0.0);
    let to = from + vec2(80.0, 30.0);
    screen.send([button(from, true), Event::PointerMoved(to)]);
    screen.find("speed: 4.0");
    screen.send([
        key(Key::Escape, Modifiers::NONE),
        Event::PointerMoved(from + vec2(90.0, 0.0)),
        button(to, false),
    ]);
    assert_eq!((screen.text_of(SCRIPT), &*folder.read(SCRIPT)), (HOUND, HOUND));

    screen.send([button(from, true), Event::PointerMoved(to), button(to, false)]);
    assert_eq!(folder.read(SCRIPT), HOUND.replace("3.0", "4.0"));
    assert!(!screen.workbench.is_typing());
}

#[test]
fn the_brush_paints_picks_and_is_undone_and_quitting_asks_about_it() {
    let (folder, mut screen) = open();
    screen.click("Paint");
    let at = |screen: &Screen, col, row| screen.project(Cell::new(col, row).centre());
    screen.drag_with(PointerButton::Secondary, at(&screen, 11, 2), at(&screen, 11, 2));
    screen.drag_with(PointerButton::Primary, at(&screen, 14, 3), at(&screen, 16, 3));
    screen.click("hound");
    screen.click("Facing left");
    screen.click_at(at(&screen, 15, 2));
    assert!(screen.text_of(ROOM).contains("===..o"));
    assert!(screen.text_of(ROOM).contains("'o': Spawn(kind: \"hound\", facing: Left"));
    screen.click("Reeds");
    screen.click("main.rhai");
    screen.click_at(at(&screen, 5, 1));
    screen.drag_with(PointerButton::Primary, at(&screen, 5, 4), at(&screen, 7, 4));
    assert!(screen.text_of(ROOM).contains("#.@..rrr.") && screen.text_of(ROOM).contains("'r': Reeds"));
    assert!(!screen.text_of(ROOM).contains(".r."), "that click only closed the list of files");
    screen.click("Erase");
    screen.click_at(at(&screen, 2, 4));
    screen.find("Not painted: this room is played from");
    screen.send([key(Key::Z, Modifiers::COMMAND), key(Key::Z, Modifiers::COMMAND)]);

    assert!(screen.workbench.ask_before_quitting(&mut screen.session.runner));
    screen.send([key(Key::Escape, Modifiers::NONE)]);
    assert!(!screen.workbench.has_agreed_to_quit() && !screen.shows("Save before quitting?"));
    assert!(screen.workbench.ask_before_quitting(&mut screen.session.runner));
    screen.send([]);
    screen.click("Save and quit");
    assert!(screen.workbench.has_agreed_to_quit());
    assert!(folder.read(ROOM).contains("#.............===......#") && !folder.read(ROOM).contains("Spawn"));
}

#[test]
fn a_clash_opens_the_workbench_to_ask() {
    let (_folder, mut screen) = open();
    let at = pos2(600.0, screen.find("import").y);
    screen.send([button(at, true), button(at, false)].into_iter().chain(typed(" // Mine.")));
    screen.workbench.toggle(&mut screen.session.runner);
    screen.session.runner.note_on_disk(&SourceFile::new(SCRIPT, &format!("{HOUND}// Theirs.")));
    screen.workbench.follow_folder(&mut screen.session.runner);
    screen.send([]);
    screen.click("Take theirs");
    assert!(screen.shows("// Theirs.") && !screen.shows("// Mine."));
    screen.click("Undo");
    screen.find("// Mine.");
}

#[test]
fn a_problem_in_another_file_and_a_decision_open_their_lines() {
    let (_folder, mut screen) = open();
    let caret =
        |screen: &Screen| screen.workbench.documents.get("scripts/lib/habits.rhai").unwrap().selection.caret;
    let broken = HABITS.replace("60", "oops");
    screen.session.runner.note_on_disk(&SourceFile::new("scripts/lib/habits.rhai", &broken));
    screen.send([]);
    screen.click("unknown variable `oops`");
    assert_eq!(caret(&screen), broken.find("oops").unwrap());
    screen.press('n');
    screen.click("started");
    assert_eq!(caret(&screen), broken.find("wait").unwrap());
}
