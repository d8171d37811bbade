//! What editors are told about a file. `‸` is the cursor.

use std::rc::Rc;

use gloam::internals::analysis::{Analysis, Language, TokenKind, tokens};
use gloam::internals::content::{GameSources, ParsedRoomFile};
use gloam::internals::creature::leaf_defs;
use gloam::internals::diagnostic::SourceFile;
use gloam::internals::files::ContentFolder;
use gloam::internals::media::Media;

use crate::Draft;

const SCRIPT: &str = "scripts/new.rhai";
const TEST: &str = "scripts/tests/new.rhai";
const ROOM: &str = "levels/new.ron";
const TUNING: &str = "assets/tuning.ron";

fn game() -> GameSources {
    let wolf = "// Howls.\npersonality(\"wolf\", #{\n    params: #{ patience: vary(5, 8) },\n    slots: #{ fight: idle() },\n    brain: slot(\"fight\") });";
    let hunting = "// Shared.\n\n// Bites.\nfn lunge(target, reach) { idle() }\nprivate fn secret() {}\nexport const PACE = 1;";
    let mut sources = Draft::new("#@m#", "'m': Marker(\"perch\")", wolf)
        .file("lib/hunting.rhai", hunting)
        .file("broken.rhai", "personality(\"moth\", #{ params: #{ flutter: 1 }, brain: ((")
        .file("lizards.rhai", "for name in [\"red\", \"blue\"] { personality(name + \"_lizard\", #{}); }")
        .sources;
    let files = ["assets/sprites/bat.png", "assets/sprites/hero/run/0.png", "assets/sprites/notes.wav"];
    sources.media = Media::in_memory(files.map(|name| (name, Vec::new())));
    let broken =
        SourceFile::new("levels/cellar.ron", "(legend: { 'n': Marker(\"nest\"), 'g': Gate(\"door\") ");
    sources.rooms.insert("cellar".into(), Rc::new(ParsedRoomFile::new("cellar", broken)));
    sources
}

fn ask<T>(path: &str, marked: &str, question: impl FnOnce(&Analysis, usize) -> T) -> T {
    question(&Analysis::new(&game(), path, &marked.replace('‸', "")), marked.find('‸').unwrap())
}

fn offered(path: &str, marked: &str) -> Vec<String> {
    ask(path, marked, |analysis, at| {
        analysis.complete(at).items.into_iter().map(|item| item.insert).collect()
    })
}

/// A word that starts with `-` must not be offered.
#[track_caller]
fn offers(path: &str, marked: &str, words: &str) {
    let offered = offered(path, marked);
    for word in words.split(' ') {
        let is_offered = offered.iter().any(|item| item == word.trim_start_matches('-'));
        assert_eq!(is_offered, !word.starts_with('-'), "{word} in {marked}: {offered:?}");
    }
}

#[test]
fn tokens_are_found_in_broken_text() {
    use TokenKind::*;
    let text = "let a = f(#{ b: -1.5e-3, c: 0..4 }.d, `x${ #{} }y`, \"é\\\"\n/* /* */ */ 1.abs // z";
    let found: Vec<_> =
        tokens(text, Language::Rhai).into_iter().filter(|it| it.kind != Punctuation).collect();
    let found: Vec<_> = found.iter().map(|token| (token.kind, token.text(text))).collect();
    #[rustfmt::skip]
    assert_eq!(found, [
        (Keyword, "let"), (Name, "a"), (Function, "f"), (Field, "b"), (Number, "1.5e-3"), (Field, "c"), (Number, "0"),
        (Number, "4"), (Field, "d"), (Text, "`x"), (Text, "y`"), (Text, "\"é\\\""), (Comment, "/* /* */ */"),
        (Number, "1"), (Field, "abs"), (Comment, "// z"),
    ]);
}

#[test]
fn a_sprites_fields_and_files_are_offered_in_scripts_and_in_the_game_file() {
    offers(
        SCRIPT,
        "personality(\"a\", #{ look: #{ ‸",
        "sprite frame pixels fps animations offset flip colour",
    );
    offers(SCRIPT, "personality(\"a\", #{ look: #{ sprite: \"‸", "bat.png hero -notes.wav");
    offers(SCRIPT, "personality(\"a\", #{ look: #{ animations: #{ ‸", "idle run die -sprite");
    offers(SCRIPT, "personality(\"a\", #{ look: #{ animations: #{ run: #{ ‸", "frames fps loops -idle");
    offers("assets/game.ron", "(‸", "title ending font player -lamp");
    offers("assets/game.ron", "(player: (‸", "look lamp -title");
    offers("assets/game.ron", "(player: (look: {‸", "\"sprite\" \"frame\"");
    offers("assets/game.ron", "(pickup: (look: {\"sprite\": \"‸", "bat.png");
}

#[test]
fn fields_are_offered_at_any_depth() {
    offers(SCRIPT, "personality(\"a\", #{ ‸", "body brain look extends -width -wait");
    offers(SCRIPT, "personality(\"a\", #{ body: #{ width: 1, sp‸ } });", "speed flies -fov -brain");
    offers(SCRIPT, "personality(\"a\", #{ body: #{ width: 1 }\n  se‸", "senses -speed");
    offers(SCRIPT, "personality(\"a\", #{ brain: sequence([idle(), }, ‸", "-width");
    offers(SCRIPT, "personality(\"a\", #{ look: #{ ‸", "tail colour hidden");
    offers(SCRIPT, "personality(\"a\", #{ reactions: #{ ‸", "hurt stomped -brain");
    offers(SCRIPT, "personality(\"a\", #{ relations: #{ ‸", "prey threats pack");
    offers(SCRIPT, "let base = #{ senses: #{ ‸", "fov range");
}

#[test]
fn every_leaf_is_offered_as_a_node_or_a_member() {
    let (bare, members) = (offered(SCRIPT, "‸"), offered(SCRIPT, "action(\"a\", |me| me.‸"));
    for name in leaf_defs().map(|def| def.signature.name.to_owned()) {
        assert!(bare.contains(&name) || members.contains(&name), "{name}");
    }
    offers(SCRIPT, "personality(\"a\", #{ brain: sel‸", "selector wait param -recall -width");
    offers(SCRIPT, "action(\"a\", |it| { if it.‸", "x recall chase -selector -action");
    offers(SCRIPT, "fn f(a) { let b = 1; { let c = 2; } ‸ } fn g() {}", "a b f g abs -c");
}

#[test]
fn members_of_what_me_gives_are_offered() {
    for start in [
        "me.other().‸",
        "me.bodies(3)[0].‸",
        "let b = me.summoner(); b.‸",
        "for b in me.bodies(3) { b.‸",
        "let all = me.bodies(3); all.filter(|b| b.‸",
    ] {
        offers(SCRIPT, &format!("action(\"a\", |me| {{ {start}"), "kind max_health -recall");
    }
    offers(TEST, "within(1, || the(\"w\").‸", "alert anim x -embers");
    offers(SCRIPT, "let score = |me, spot| spot.‸", "x seconds -kind");
    offers(SCRIPT, "condition(\"a\", |me| me.other().kind == \"‸", "player wolf");
    offers(TEST, "player().‸", "embers -anim");
}

#[test]
fn options_and_their_words_are_offered() {
    offers(SCRIPT, "walk(\"left\", #{ ‸", "pace ledges walls -wait");
    offers(SCRIPT, "me.walk(\"left\", #{ pace: max(1, 2), walls: \"‸", "turn follow -fall");
    offers(SCRIPT, "walk(‸)", "\"left\" \"back\" param");
    offers(SCRIPT, "play(\"‸\", 1)", "howl");
    offers(SCRIPT, "summon(\"wolf\", #{ params: #{ ‸", "patience -flutter");
    assert_eq!(offered(SCRIPT, "say(\"‸\")"), [""; 0]);
    assert_eq!(offered(SCRIPT, "// me.‸"), [""; 0]);
}

#[test]
fn the_games_own_names_are_offered_though_their_files_are_broken() {
    offers(SCRIPT, "chase(\"‸", "player wolf moth perch nest blue_lizard");
    offers(SCRIPT, "patrol([\"perch\", \"‸\"])", "nest");
    offers(SCRIPT, "become(\"‸\")", "wolf -perch -player");
    offers(SCRIPT, "personality(\"a\", #{ relations: #{ prey: [\"‸", "player wolf a -perch");
    offers(
        SCRIPT,
        "personality(\"a\", #{ extends: \"wolf\", params: #{ own: 1 }, brain: wait(param(\"‸",
        "own patience -flutter",
    );
    offers(SCRIPT, "personality(\"a\", #{ slots: #{ fi‸ }, extends: \"wolf\" })", "fight");
    offers(SCRIPT, "states(\"a\", #{ a: enter(\"‸\"), b: idle() })", "a b");
    offers(SCRIPT, "me.remember(\"seen\", 1); me.recall(\"‸", "seen");
    offers(SCRIPT, "signalled(\"‸", "door");
    offers(SCRIPT, "import \"‸", "lib/hunting");
    offers(SCRIPT, "import \"lib/hunting\" as h; h::‸", "lunge PACE -secret -wait");
}

#[test]
fn tuning_keys_legends_and_test_functions_are_offered() {
    offers(TUNING, "(‸)", "player sight -gravity");
    offers(TUNING, "(player: (run_speed: 3), physics: (gr‸", "gravity -run_speed");
    offers(TEST, "test(\"a\", || { set(\"‸", "player.jump_height");
    offers(TEST, "test(\"a\", || { hold(\"left ‸", "jump");
    offers(TEST, "test(\"a\", || { room(`#@w#`, #{ w: \"‸", "wolf");
    offers(TEST, "test(\"a\", || { ‸", "within room -selector");
    let room = |entry: &str| format!("(tiles: r\"\n#(\n\", legend: {{ 'w': {entry}");
    offers(ROOM, &room("‸"), "Creature Exit");
    offers(ROOM, &room("Creature(\"‸\") })"), "wolf moth -perch");
    offers(ROOM, &room("Spawn(kind: \"wolf\", ‸"), "facing params");
    offers(ROOM, &room("Spawn(kind: \"wolf\", params: {‸"), "\"patience\"");
    offers(ROOM, &room("Exit(room: \"‸"), "cellar start");
}

#[test]
fn a_completion_replaces_the_word_at_the_cursor() {
    for (path, marked, word) in [
        (SCRIPT, "é; sel‸ect(", "select"),
        (SCRIPT, "me.‸", ""),
        (SCRIPT, "chase(\"wo‸lf\")", "wolf"),
        (SCRIPT, "[chase(\"wo‸), say(\"hi\")]", "wo"),
        (TEST, "set(\"player.j‸\", 1)", "player.j"),
    ] {
        let replace = ask(path, marked, |analysis, at| analysis.complete(at).replace);
        assert_eq!(&marked.replace('‸', "")[replace], word);
    }
}

#[test]
fn hover_shows_the_declaration() {
    for (path, marked, wanted) in [
        (SCRIPT, "coo‸ldown(1, idle())", "cooldown(seconds, child) Fails for that long"),
        (SCRIPT, "me.‸x + 1", "me.x The middle of its feet"),
        (SCRIPT, "me.param‸(\"a\")", "me.param(name) This creature's value"),
        (SCRIPT, "personality(\"a\", #{ senses: #{ f‸ov: 1", "fov: 140 Degrees"),
        (SCRIPT, "walk(1, #{ le‸dges: 1 })", "ledges: \"turn\" It takes one of"),
        (SCRIPT, "chase(\"wo‸lf\")", "test.rhai Howls."),
        (SCRIPT, "import \"lib/hunting\" as h; h::lu‸nge()", "lunge(target, reach) Bites."),
        (SCRIPT, "fn wait(a) {}\nwa‸it(1)", "wait(a)"),
        (SCRIPT, "param(\"pat‸ience\")", "patience: vary(5, 8)"),
        (TUNING, "(physics: (gra‸vity: 3))", "physics.gravity Downward pull."),
        (TEST, "wa‸it(1)", "wait(seconds) Lets time pass."),
    ] {
        let hover = ask(path, marked, |analysis, at| analysis.hover(at)).expect(marked);
        assert!(format!("{} {}", hover.detail, hover.help).contains(wanted), "{marked}: {hover:?}");
    }
    for marked in ["// wa‸it(1)", "say(\"wa‸it\")", "nons‸ense(1)", "wait(1);  ‸  "] {
        assert_eq!(ask(SCRIPT, marked, |analysis, at| analysis.hover(at)), None, "{marked}");
    }
}

#[test]
fn signature_help_follows_the_argument() {
    for (marked, wanted) in [
        ("cooldown(‸", "seconds"),
        ("cooldown(max(1, 2), ‸)", "child"),
        ("when(near(\"a,b\", ‸", "tiles"),
        ("sequence([idle(), ‸", "children"),
        ("find_spot(\"a\", |me, place| ‸", "score"),
        ("me.random(1, ‸", "high"),
        ("import \"lib/hunting\" as h; h::lunge([1, 2], ‸", "reach"),
    ] {
        let help = ask(SCRIPT, marked, |analysis, at| analysis.signature_help(at)).expect(marked);
        let signature = &help.signatures[help.active_signature];
        assert_eq!(&signature.label[signature.parameters[help.active_parameter].0.clone()], wanted);
    }
    assert_eq!(ask(SCRIPT, "wait(1)‸", |analysis, at| analysis.signature_help(at)), None);
}

#[test]
fn definitions_are_found_across_files() {
    for (path, marked, wanted) in [
        (SCRIPT, "personality(\"a\", #{ extends: \"w‸olf\"", "scripts/test.rhai:2:14"),
        (SCRIPT, "summon(\"red_‸lizard\")", "scripts/lizards.rhai:1:31"),
        (ROOM, "(legend: { 'w': Spawn(kind: \"mo‸th\") })", "scripts/broken.rhai:1:14"),
        (ROOM, "(legend: { 'w': Exit(room: \"cel‸lar\"", "levels/cellar.ron:1:1"),
        (SCRIPT, "move_to(\"ne‸st\")", "levels/cellar.ron:1:25"),
        (SCRIPT, "import \"lib/hu‸nting\" as h;", "scripts/lib/hunting.rhai:1:1"),
        ("scripts/lib/new.rhai", "import \"hunting\" as h; ‸h::lunge()", "scripts/lib/hunting.rhai:1:1"),
        (SCRIPT, "import \"lib/hunting\" as h; h::l‸unge()", "scripts/lib/hunting.rhai:4:4"),
        (SCRIPT, "split_into(\"mo‸th\")", "scripts/broken.rhai:1:14"),
        (SCRIPT, "he‸lp();\nfn help() {}", "scripts/new.rhai:2:4"),
        (SCRIPT, "let a = 1; { let a = 2; } f(‸a)", "scripts/new.rhai:1:5"),
    ] {
        let found = ask(path, marked, |analysis, at| analysis.definition(at)).expect(marked);
        assert_eq!(format!("{}:{}:{}", found.file, found.range.start.line, found.range.start.column), wanted);
    }
}

#[test]
fn any_offset_of_any_damaged_file_can_be_asked_about() {
    let (shipped, sources, mut rng) = (ContentFolder::default().read(), game(), fastrand::Rng::with_seed(16));
    let files: Vec<_> =
        shipped.files.values().chain(shipped.rooms.values().map(|room| &room.source)).collect();
    let litter = [
        "\"", "`", "${", "}", ")", "#{", "|", "é", "😀", "\\", "/*", "::", ".", "fn ", "let ", ";", "\r",
        "'", ":",
    ];
    for _ in 0..300 {
        let file = rng.choice(&files).unwrap();
        let mut text: Vec<String> = file.text.chars().take(rng.usize(1..1500)).map(String::from).collect();
        for _ in 0..rng.usize(..40) {
            let at = rng.usize(..text.len());
            text[at] = rng.choice(litter).unwrap().into();
        }
        let text = text.concat();
        let (analysis, at) = (Analysis::new(&sources, &file.name, &text), rng.usize(..text.len() + 3));
        assert!(text.get(analysis.complete(at).replace).is_some(), "{text}");
        assert!(analysis.hover(at).is_none_or(|hover| text.get(hover.range).is_some()), "{text}");
        _ = (analysis.signature_help(at), analysis.definition(at));
    }
}
