//! `gloam lsp`. What it finds in a text is tested in `scripts`; this is the protocol, the files and the checks.

mod editor;

use editor::{Editor, uri};
use gloam::internals::lsp::{path_of_uri, uri_of_path};
use serde_json::{Value, json};

use crate::support::folder::GameFolder;
use crate::support::room_text;
use crate::{LEGEND, YARD, saying};

fn yard() -> (GameFolder, Editor, String) {
    let folder = GameFolder::new(YARD, LEGEND, &saying("hi"));
    let editor = Editor::start(folder.command("lsp"), json!({ "rootUri": uri(folder.path("")) }));
    let main = uri(folder.path("scripts/main.rhai"));
    (folder, editor, main)
}

fn range(start: (u64, u64), end: (u64, u64)) -> Value {
    let position = |(line, character)| json!({ "line": line, "character": character });
    json!({ "start": position(start), "end": position(end) })
}

fn labels(completions: &Value) -> Vec<&str> {
    completions["items"].as_array().unwrap().iter().map(|item| item["label"].as_str().unwrap()).collect()
}

#[test]
fn unsaved_text_gets_the_problems_that_check_finds_once_it_is_saved() {
    let walled_off = room_text("#######\n#@.#.*#\n#######", "");
    let cases: [&[(&str, &str)]; 5] = [
        &[("scripts/main.rhai", "personality(\"walker\", #{\n  body: #{ sped: 1 },\n  brain: wiat(1) });")],
        &[
            ("scripts/new/er.rhai", "let a = ("),
            ("scripts/tests/new.rhai", "tset(1);"),
            ("assets/sounds.ron", "("),
        ],
        &[("levels/start.ron", &walled_off), ("levels/new.ron", "(tiles: \"#\")")],
        &[("levels/start.ron", "(tiles: \"@w\", legend: { 'w': Creature(\"wlaker\") })")],
        &[("assets/tuning.ron", "(\n player: (jump_hieght: 3, run_speed: -1))"), ("levels/a.ldtk", "{")],
    ];
    for files in cases {
        let (saved, (folder, mut editor, _)) = (GameFolder::new(YARD, LEGEND, &saying("hi")), yard());
        for (name, text) in files {
            saved.write(name, text);
            editor.open(&uri(folder.path(name)), text);
        }
        let describe = |it: &Value| {
            let file = uri(folder.path(it["file"].as_str().unwrap()));
            let severity = if it["severity"] == "error" { 1 } else { 2 };
            format!("{file}:{}:{} {severity} {}", it["line"], it["column"], it["message"])
        };
        let mut wanted: Vec<_> = saved.run("check --json").json()[0]["problems"]
            .as_array()
            .unwrap()
            .iter()
            .map(describe)
            .collect();
        wanted.sort();
        assert!(wanted.len() >= files.len(), "{wanted:?}");
        while shown(&editor) != wanted {
            editor.receive();
        }
    }
}

fn shown(editor: &Editor) -> Vec<String> {
    let mut shown = Vec::new();
    for (uri, params) in &editor.published {
        for it in params["diagnostics"].as_array().unwrap() {
            let [line, column] =
                ["line", "character"].map(|key| it["range"]["start"][key].as_u64().unwrap() + 1);
            shown.push(format!("{uri}:{line}:{column} {} {}", it["severity"], it["message"]));
        }
    }
    shown.sort();
    shown
}

#[test]
fn an_edited_module_breaks_and_mends_its_importer_and_closing_goes_back_to_the_disk() {
    let (folder, mut editor, main) = yard();
    let module = uri(folder.path("scripts/lib/x.rhai"));
    folder.write("scripts/lib/x.rhai", "fn rest() { idle() }");
    editor.open(&main, "import \"lib/x\" as x;\npersonality(\"walker\", #{ brain: x::rest() });");
    assert_eq!(editor.diagnostics(&main), [""; 0]);
    let found = editor.ask("definition", &main, 1, 36);
    assert_eq!(found, json!({ "uri": module, "range": range((0, 3), (0, 7)) }));

    editor.open(&module, "fn nap() { idle() }");
    assert_eq!(editor.diagnostics(&main)[0]["message"], "`x` has no function `rest`");
    assert_eq!(labels(&editor.ask("completion", &main, 1, 35)), ["nap"]);
    editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": module } }));
    assert_eq!(editor.diagnostics(&main), [""; 0]);

    std::fs::remove_file(folder.path("scripts/lib/x.rhai")).unwrap();
    assert!(editor.diagnostics(&main)[0]["message"].as_str().unwrap().starts_with("cannot import"));
    assert_eq!(folder.read("scripts/main.rhai"), saying("hi"));
}

#[test]
fn what_cannot_be_reached_follows_the_scripts_and_the_tuning() {
    let (folder, mut editor, main) = yard();
    let (room, tuning) = (uri(folder.path("levels/start.ron")), uri(folder.path("assets/tuning.ron")));
    editor.open(&room, &room_text("######\n#@.g*#\n######", "'g': Gate(\"door\")"));
    let await_warnings = |editor: &mut Editor, count| while editor.diagnostics(&room).len() != count {};
    await_warnings(&mut editor, 1);
    editor.open(&main, "personality(\"walker\", #{ brain: signal(\"door\", true) });");
    await_warnings(&mut editor, 0);
    editor.open(&room, &room_text("###\n#*#\n#.#\n#.#\n#@#\n###", ""));
    editor.open(&tuning, "(player: (jump_height: 1))");
    await_warnings(&mut editor, 1);
    editor.open(&tuning, "(player: (jump_height: 4))");
    await_warnings(&mut editor, 0);
}

#[test]
fn positions_count_utf16_units_whatever_the_line_ends_and_the_byte_order_mark() {
    let (_folder, mut editor, main) = yard();
    editor.open(
        &main,
        "\u{feff}/*😀é*/ wiat(1); fn f() {}\r\n\r/*😀*/ personality(\"walker\", #{ brain: f() });\n",
    );
    assert_eq!(editor.diagnostics(&main)[0]["range"], range((0, 9), (0, 13)));
    assert_eq!(editor.ask("definition", &main, 2, 39)["range"], range((0, 21), (0, 22)));
    assert_eq!(editor.ask("hover", &main, 2, 8)["range"], range((2, 7), (2, 18)));

    let edits = json!([
        { "range": range((0, 9), (0, 999)), "text": "" },
        { "range": range((2, 39), (2, 42)), "text": "say(\"😀\")" },
        { "range": range((99, 0), (99, 0)), "text": "/*😀*/ wai" },
    ]);
    editor.change(&main, 2, edits);
    let completions = editor.ask("completion", &main, 3, 500);
    assert!(labels(&completions).contains(&"wait"));
    assert_eq!(completions["items"][0]["textEdit"]["range"], range((3, 7), (3, 10)));
    editor.change(&main, 3, json!([{ "range": range((3, 10), (3, 10)), "text": "t(1);" }]));
    while editor.published[&main]["version"] != 3 {
        editor.receive();
    }
    assert_eq!(editor.published[&main]["diagnostics"], json!([]));
    let help = editor.ask("signatureHelp", &main, 3, 12);
    assert_eq!(help["signatures"][0]["parameters"][0]["label"], "seconds");
    assert_eq!(editor.ask("hover", &main, 1000, 1000), Value::Null);
}

#[test]
fn the_game_is_found_from_any_root_and_uris_keep_the_editors_spelling() {
    let folder = GameFolder::empty();
    let (game, outside) = ("jeux/le café (2)", uri(folder.path("jeux")));
    folder.write(&format!("{game}/assets/tuning.ron"), "()");
    folder.write(&format!("{game}/levels/start.ron"), room_text(YARD, LEGEND));
    folder.write(&format!("{game}/scripts/a é.rhai"), saying("hi") + " wiat(1);");
    let root = format!("{outside}/le%20caf%c3%a9%20(2)");
    let (script, new) = (format!("{root}/scripts/a%20%C3%A9.rhai"), format!("{root}/scripts/%c3%a8.rhai"));
    for (params, is_checked_at_once) in [
        (json!({ "rootUri": format!("{root}/") }), true),
        (
            json!({ "rootUri": null, "workspaceFolders": [{ "uri": format!("{root}/scripts"), "name": "" }] }),
            true,
        ),
        (json!({ "rootUri": outside }), false),
        (json!({}), false),
    ] {
        let mut editor = Editor::start(folder.command("lsp --stdio"), params);
        if is_checked_at_once {
            assert_eq!(editor.diagnostics(&script).len(), 1);
        }
        editor.open(&new, "chase(\"walker\"); nope();");
        assert_eq!(editor.diagnostics(&new).len(), 1);
        assert_eq!(editor.ask("definition", &new, 0, 9)["uri"], script);
    }

    let (mut inside, mut with_dir) = (folder.command("lsp"), folder.command("lsp --dir"));
    inside.current_dir(folder.path(game));
    with_dir.arg(game);
    let by_path = json!({ "rootPath": folder.path(game) });
    for (command, params) in [(inside, json!({})), (with_dir, Value::Null), (folder.command("lsp"), by_path)]
    {
        let first = Editor::start(command, params).receive();
        assert!(
            first["params"]["uri"].as_str().unwrap().ends_with("%282%29/scripts/a%20%C3%A9.rhai"),
            "{first}"
        );
    }
}

#[test]
fn windows_uris_are_paths_with_a_drive_or_a_host() {
    for (uri, path) in [
        ("file:///c%3A/My%20Game/a.rhai", "C:/My Game/a.rhai"),
        ("file:///C:/a", "C:/a"),
        ("FILE://localhost/c:/a", "C:/a"),
        ("file://c:/a", "C:/a"),
        ("file://server/share/a", "//server/share/a"),
    ] {
        assert_eq!(path_of_uri(uri, true).as_deref(), Some(path));
    }
    assert_eq!(uri_of_path("C:\\My Game\\é", true), "file:///C:/My%20Game/%C3%A9");
    assert_eq!(uri_of_path("\\\\?\\C:\\a", true), "file:///C:/a");
    assert_eq!(uri_of_path("\\\\server\\share", true), "file://server/share");
    assert_eq!(path_of_uri("file:/c:/a", false).as_deref(), Some("/c:/a"));
    assert_eq!(path_of_uri("untitled:1", false), None);
}

#[test]
fn wrong_messages_get_errors_and_the_server_lives() {
    let folder = GameFolder::new(YARD, LEGEND, &saying("hi"));
    let mut editor = Editor::launch(folder.command("lsp"));
    let code = |reply: Value| reply["error"]["code"].as_i64();
    assert_eq!(code(editor.request("textDocument/hover", json!({}))), Some(-32002));
    assert_eq!(code(editor.request("initialize", json!({}))), None);
    assert_eq!(code(editor.request("initialize", json!({}))), Some(-32600));
    assert_eq!(code(editor.request("textDocument/rename", json!({}))), Some(-32601));
    assert_eq!(code(editor.request("textDocument/hover", json!({ "position": 1 }))), Some(-32602));
    editor.send("{ not json");
    assert_eq!(code(editor.receive()), Some(-32700));
    editor.notify("textDocument/didChange", json!([]));
    editor.notify("$/unknown", Value::Null);
    for elsewhere in ["untitled:1".into(), uri(folder.path("scripts/none.rhai"))] {
        assert_eq!(editor.ask("hover", &elsewhere, 0, 0), Value::Null);
    }
    let unopened = editor.ask("hover", &uri(folder.path("scripts/main.rhai")), 0, 0);
    assert!(unopened["contents"]["value"].as_str().unwrap().contains("Declares a kind of creature"));

    assert_eq!(editor.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(code(editor.request("textDocument/hover", json!({}))), Some(-32600));
    editor.notify("exit", Value::Null);
    let (status, err) = editor.finish();
    assert_eq!(status, 0);
    assert!(err.contains("`textDocument/didChange` was ignored"), "{err}");
}

#[test]
fn leaving_without_a_shutdown_is_status_1() {
    let (_folder, mut editor, _) = yard();
    editor.notify("exit", Value::Null);
    assert_eq!(editor.finish().0, 1);
    assert_eq!(yard().1.finish().0, 1);
}

#[test]
fn endless_scripts_are_reported_and_a_burst_of_keys_is_checked_as_one() {
    let (folder, mut editor, main) = yard();
    let test = uri(folder.path("scripts/tests/endless.rhai"));
    editor.open(&main, "loop { print(1); }");
    editor.open(&test, "loop { print(\"more than a pipe holds\"); }");
    assert!(editor.ask("hover", &main, 0, 8).is_object());
    assert!(editor.diagnostics(&test)[0]["message"].as_str().unwrap().contains("is a loop endless?"));
    editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": test } }));

    for version in 2..=200 {
        editor.change(&main, version, json!([{ "text": format!("wiat{version}();") }]));
    }
    while editor.published[&main]["version"] != 200 {
        editor.receive();
    }
    assert!(editor.published[&main]["diagnostics"][0]["message"].as_str().unwrap().contains("wiat200"));
    assert!(editor.publications < 50, "{}", editor.publications);
}
