//! What Windows, macOS and other graphics drivers report, as their sources and manuals describe it.

use gloam::internals::app::{KeyBindings, KeyLabels, KeyPress, KeyPressJoiner, KeyReportOrder};
use gloam::internals::diagnostic::SourceFile;
use gloam::internals::physics::Key;
use gloam::internals::view::explain_shader_log;
use macroquad::input::KeyCode;
use macroquad::miniquad::KeyMods;

const CTRL: KeyMods = KeyMods { ctrl: true, shift: false, alt: false, logo: false };

fn press(code: KeyCode, typed: char) -> KeyPress {
    KeyPress { code, typed: Some(typed), mods: KeyMods::default(), repeat: false }
}

#[test]
fn a_key_and_its_character_are_one_press_in_either_order() {
    let keys = [(KeyCode::Left, None), (KeyCode::W, Some('z')), (KeyCode::Q, Some('a')), (KeyCode::F1, None)];
    for order in [KeyReportOrder::CodeFirst, KeyReportOrder::CharacterFirst] {
        let (mut joiner, mut presses, mods) = (KeyPressJoiner::new(order), Vec::new(), KeyMods::default());
        for (code, typed) in keys {
            if order == KeyReportOrder::CodeFirst {
                presses.extend(joiner.add_code(code, mods, false));
            }
            if let Some(typed) = typed {
                presses.extend(joiner.add_character(typed, mods, false));
            }
            if order == KeyReportOrder::CharacterFirst {
                presses.extend(joiner.add_code(code, mods, false));
            }
        }
        presses.extend(joiner.flush());
        presses.extend(joiner.add_character('語', mods, false));
        presses.extend(joiner.flush());
        let joined = Vec::from_iter(presses.iter().map(|press| (press.code, press.typed)));
        assert_eq!(joined, [&keys[..], &[(KeyCode::Unknown, Some('語'))]].concat());
    }
}

#[test]
fn a_shortcut_follows_its_letter() {
    let symbol = |code, typed| KeyPress { mods: CTRL, ..press(code, typed) }.symbol();
    // AZERTY on Windows and on a Mac, Dvorak, Russian, and a key whose own character is a control character.
    assert_eq!(symbol(KeyCode::W, '\u{1a}'), Some('z'));
    assert_eq!(symbol(KeyCode::W, 'Z'), Some('z'));
    assert_eq!(symbol(KeyCode::Semicolon, '\u{13}'), Some('s'));
    assert_eq!(symbol(KeyCode::S, 'ы'), Some('s'));
    assert_eq!(symbol(KeyCode::Backspace, '\u{8}'), None);
}

#[test]
fn the_map_is_on_the_letter_m_unless_an_action_has_that_key() {
    let mut bindings = KeyBindings::default();
    let azerty_m = press(KeyCode::Semicolon, 'm');
    assert_eq!(bindings.code_of(azerty_m), KeyCode::M);
    assert_eq!(bindings.code_of(press(KeyCode::M, ',')), KeyCode::Unknown);
    assert_eq!(bindings.code_of(press(KeyCode::M, 'ь')), KeyCode::M);
    bindings.bind(Key::Throw, KeyCode::Semicolon);
    assert_eq!(bindings.code_of(azerty_m), KeyCode::Semicolon);
}

#[test]
fn a_key_is_shown_by_what_it_types_and_stored_by_its_place() {
    let (bindings, mut labels) = (KeyBindings::default(), KeyLabels::default());
    labels.learn(press(KeyCode::Q, 'a'));
    labels.learn(press(KeyCode::Space, ' '));
    labels.learn(KeyPress { mods: KeyMods { alt: true, ..CTRL }, ..press(KeyCode::E, '€') });
    assert_eq!(
        [Key::Lamp, Key::Jump, Key::Use].map(|key| bindings.first_label(key, &labels)),
        ["A", "Space", "E"]
    );
    assert_eq!(bindings.names(Key::Lamp).next().unwrap(), "Q");
}

#[test]
fn a_shader_error_has_its_line_from_every_driver() {
    let source = SourceFile::new("a.glsl", "void main() {\n\n    x = glow;\n}\n");
    for log in [
        "0:3(9): error: `glow' undeclared",
        "0(3) : error C1503: undefined variable \"glow\"",
        "ERROR: 0:3: 'glow' : undeclared identifier",
        "Fragment shader failed to compile with the following errors:\n\
         WARNING: 0:1: warning(#62) Extension is not supported\n\
         ERROR: 0:3: error(#143) Undeclared identifier: glow\n\
         ERROR: error(#273) 1 compilation errors.  No code generated",
    ] {
        let problem = explain_shader_log(&source, log);
        assert!(problem.position.line == 3 && problem.message.contains("glow"), "{log}");
    }
}
