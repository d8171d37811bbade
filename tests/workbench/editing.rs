//! Keys in the script pane, and dragged numbers.

use fastrand::Rng;
use gloam::internals::diagnostic::SourceFile;
use gloam::internals::physics::Input;
use gloam::internals::workbench::editor::EditCommand::{self, *};
use gloam::internals::workbench::editor::Motion::*;
use gloam::internals::workbench::editor::{
    GoalColumn, NumberDrag, NumberLiteral, find_all, match_after, match_before,
};
use gloam::internals::workbench::{Document, Outcome, Selection, UndoDirection};
use gloam::internals::world::Event;

use crate::documents::{Editing, SCRIPT};

/// `|` marks the caret, before and after.
fn after(text: &str, commands: &[EditCommand]) -> String {
    let mut document = Document::new(SourceFile::new("a.rhai", &text.replace('|', "")), None);
    document.selection = Selection::at(text.find('|').unwrap());
    let goal = &mut GoalColumn::default();
    for command in commands {
        command.apply(&mut document, goal);
    }
    let (head, tail) = document.text().split_at(document.selection.caret);
    format!("{head}|{tail}")
}

fn typed(text: &str) -> Vec<EditCommand> {
    text.chars().map(|c| if c == '\n' { NewLine } else { Insert(c.into()) }).collect()
}

#[test]
fn keys_move_indent_and_delete_as_in_any_editor() {
    assert_eq!(after("  a|", &typed("([\nb\n])")), "  a([\n      b\n  ])|");
    assert_eq!(after("\tf(|)", &[NewLine]), "\tf(\n\t\t|\n\t)");
    assert_eq!(after("        |a", &[Delete(Left)]), "    |a");
    assert_eq!(
        after("é(wölf.x)|", &[Delete(WordLeft), Delete(WordLeft), Move(Left), Delete(Left)]),
        "é(wöl|."
    );
    assert_eq!(after("abc|d\ne\nfghij", &[Move(Lines(1)), Move(Lines(1))]), "abcd\ne\nfgh|ij");
    assert_eq!(after("  ab|", &[Move(LineStart)]), "  |ab");
    assert_eq!(after("|a\n\nb\nc", &[Select(Lines(3)), Indent]), "    a\n\n    b|\nc");
    assert_eq!(after("      a|b", &[Outdent]), "  a|b");
    assert_eq!(after("|  a\n\n   // b", &[SelectAll, ToggleComment]), "  // a\n\n  //  // b|");
    assert_eq!(after("  // a|b", &[ToggleComment]), "  a|b");
    assert_eq!(after("a|", &[SelectAll, Insert("b\r\n\0c".into())]), "b\nc|");
}

#[test]
fn undo_goes_back_a_word_at_a_time_and_any_run_of_keys_can_be_undone_and_redone() {
    let start = "fn é() {\n\t[1, 2]\n}\n";
    let (mut document, goal) =
        (Document::new(SourceFile::new("a.rhai", start), None), &mut GoalColumn::default());
    for command in typed("let it") {
        command.apply(&mut document, goal);
    }
    document.step(UndoDirection::Undo);
    assert!(document.text().starts_with("letfn"));

    let motions =
        [Left, Right, WordLeft, WordRight, Lines(-1), Lines(2), LineStart, LineEnd, TextStart, TextEnd];
    let mut commands =
        [typed("é }[\n"), vec![Indent, Outdent, ToggleComment, Insert("ü\n  ü".into())]].concat();
    commands.extend(motions.into_iter().flat_map(|motion| [Move(motion), Select(motion), Delete(motion)]));
    let rng = &mut Rng::with_seed(1);
    for _ in 0..3000 {
        rng.choice(&commands).unwrap().apply(&mut document, goal);
    }
    let end = document.text().to_owned();
    for (direction, text) in [(UndoDirection::Undo, start), (UndoDirection::Redo, &end)] {
        (0..3010).for_each(|_| document.step(direction));
        assert_eq!(document.text(), text);
    }
}

#[test]
fn find_ignores_case_unless_asked_and_goes_round() {
    let matches = find_all("Wolf é wolf", "wolf");
    assert_eq!((&matches[..], find_all("Wolf wolf", "Wolf").len()), (&[0..4, 8..12][..], 1));
    assert_eq!((match_after(&matches, 9), match_before(&matches, 0)), (Some(0..4), Some(8..12)));
}

#[test]
fn a_number_moves_by_its_last_digit_and_keeps_its_form() {
    for (before, steps, expected) in [
        ("f(<9.6>)", 5, "f(10.1)"),
        ("f(<0.50>)", -51, "f(-0.01)"),
        ("f(<4>)", -4, "f(0)"),
        ("f(-<1.0>)", 30, "f(2.0)"),
        ("return -<2>", 3, "return 1"),
        ("a-<2>", -3, "a- -1"),
        ("f(x) - <2>", 1, "f(x) - 3"),
        ("<2.>", 1, "2.1"),
        ("<1.5e-3>", 1, "1.6e-3"),
        ("<0xfe>", 1, "0xff"),
        ("<1_000>", 1, "1001"),
    ] {
        let token = before.find('<').unwrap()..before.find('>').unwrap() - 1;
        let mut text = before.replace(['<', '>'], "");
        let literal = NumberLiteral::read(&text, token).unwrap();
        text.replace_range(literal.bytes.clone(), &literal.text_after(steps));
        assert_eq!(text, expected);
    }
}

impl Editing {
    /// Through each of these distances in turn, with the mouse still down.
    fn drag(&mut self, number: &str, points: impl IntoIterator<Item = f32>) -> NumberDrag {
        let text = self.document(SCRIPT).text();
        let start = text.rfind(number).unwrap();
        let literal = NumberLiteral::read(text, start..start + number.len()).unwrap();
        let mut drag = NumberDrag::begin(SCRIPT, literal, &mut self.documents, &mut self.runner).unwrap();
        for points in points {
            drag.move_to(points, &mut self.documents);
            self.settle();
        }
        drag
    }

    fn let_go(&mut self, drag: NumberDrag) -> Outcome {
        let outcome = drag.finish(&mut self.documents, &mut self.runner);
        self.settle();
        outcome
    }
}

#[test]
fn a_drag_runs_as_it_goes_is_one_step_of_every_history_and_saves_only_its_number() {
    let mut game = Editing::of(Editing::yard());
    let before = game.folder.read(SCRIPT);
    game.edit(SCRIPT, "// A hound.", "// Half a\n// thought.");
    let drag = game.drag("3.0", (1..=10).map(|step| step as f32 * 16.0));
    assert_eq!((game.speed(), game.folder.read(SCRIPT)), (5.0, before.clone()));
    assert_eq!(game.let_go(drag).unwrap(), "Saved 3.0 → 5.0.");
    assert_eq!(game.folder.read(SCRIPT), before.replace("3.0", "5.0"));
    assert!(game.document(SCRIPT).text().contains("thought") && game.documents.clash().is_none());

    assert_eq!(game.runner.timeline().unwrap().record(0).unwrap().commands.len(), 1);
    game.runner.tick(Input::NONE).unwrap();
    assert!(game.runner.events().iter().filter(|event| **event == Event::Reloaded).count() <= 2);
    game.document(SCRIPT).step(UndoDirection::Undo);
    assert!(game.speed() == 3.0 && game.document(SCRIPT).text().contains("thought"));
}

#[test]
fn a_drag_can_be_cancelled_stops_at_what_is_allowed_and_saves_no_half_typed_line() {
    let mut game = Editing::of(Editing::yard());
    let before = game.folder.read(SCRIPT);
    game.drag("3.0", [160.0]);
    game.documents.cancel_gesture();
    assert!(game.speed() == 3.0 && game.documents.with_latest_step(UndoDirection::Undo).is_none());

    let drag = game.drag("2", [-400.0]);
    assert!(game.let_go(drag).unwrap().contains("the nearest allowed"));
    let saved = before.replace("jump_up: 2", "jump_up: 0");
    assert_eq!((game.folder.read(SCRIPT), game.runner.errors()), (saved.clone(), vec![]));

    game.edit(SCRIPT, "jump_up", "jump_across");
    let drag = game.drag("3.0", [160.0]);
    assert!(game.let_go(drag).unwrap_err().contains("other unsaved changes"));
    assert_eq!((game.speed(), game.folder.read(SCRIPT)), (5.0, saved.clone()));

    game.document(SCRIPT).revert();
    game.edit(SCRIPT, "idle()", "idle(");
    let drag = game.drag("3.0", [-900.0]);
    assert!(game.let_go(drag).unwrap_err().contains("a mistake elsewhere"));
    assert_eq!(game.folder.read(SCRIPT), saved);
}

#[test]
fn a_save_from_outside_during_a_drag_is_not_overwritten() {
    let mut game = Editing::of(Editing::yard());
    let (drag, theirs) = (game.drag("3.0", [160.0]), game.folder.read(SCRIPT) + "// Theirs.");
    game.folder.write(SCRIPT, &theirs);
    assert!(game.let_go(drag).is_err() && game.documents.clash().is_some());
    assert_eq!(game.folder.read(SCRIPT), theirs);
}
