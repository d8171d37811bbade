//! Past each limit comes a refusal that names it, and at the limit there is none.

use std::fs::File;

use gloam::internals::diagnostic::SourceFile;
use serde_json::json;

use crate::ldtk::{draft, project};
use crate::support::Draft;
use crate::support::folder::GameFolder;

fn errors(draft: &Draft) -> Vec<String> {
    draft.problems().into_iter().filter(|problem| problem.is_error()).map(|problem| problem.message).collect()
}

#[test]
fn a_file_over_its_size_is_refused_unread() {
    for (file, mib) in [
        ("scripts/big.rhai", 1),
        ("assets/tuning.ron", 1),
        ("assets/shaders/flat.frag.glsl", 1),
        ("levels/start.ron", 64),
        ("levels/big.ldtk", 64),
    ] {
        let folder = GameFolder::new("@", "", "");
        folder.write(file, "");
        File::create(folder.path(file)).unwrap().set_len((mib << 20) + 1).unwrap();
        let run = folder.run("check");
        assert!(
            run.status == 1 && run.err.contains(&format!("limit of {mib} MiB")) && run.err.contains(file),
            "{}",
            run.err
        );
    }
}

#[test]
fn a_world_has_at_most_10_000_rooms() {
    let leading_to = |next: usize| format!("'a': Exit(room: \"{next}\", glyph: '@')");
    let chain = (0..10_000).fold(Draft::default(), |draft, room| {
        draft.room(&room.to_string(), "@a", &leading_to((room + 1) % 10_000))
    });
    assert_eq!(errors(&chain), [""; 0]);
    let longer = chain.room("9999", "@a", &leading_to(10_000)).room("10000", "@", "");
    assert_eq!(errors(&longer), ["this world is over the limit of 10000 rooms"]);
}

#[test]
fn a_world_has_at_most_200_000_creatures() {
    let crowd = |last: &str| {
        let tiles = format!("{}\n", "w".repeat(500)).repeat(400) + format!("{last:.<500}").as_str();
        Draft::new(&tiles, "'w': Creature(\"ant\")", "personality(\"ant\", #{});")
    };
    assert_eq!(errors(&crowd("@")), [""; 0]);
    assert_eq!(errors(&crowd("@w")), ["this world is over the limit of 200000 creatures"]);
}

#[test]
fn a_project_is_refused_by_the_sizes_that_it_claims() {
    let claiming = |levels: usize, side: f64| {
        let mut project = project(&[]);
        let level = |number| json!({ "identifier": format!("L{number}"), "pxWid": side * 16.0, "pxHei": side * 16.0 });
        project["levels"] = (0..levels).map(level).collect();
        errors(&draft(&project.to_string(), "", "")).concat()
    };
    assert_eq!(
        claiming(1, 1025.0),
        "the level `L0` is 1025 by 1025 cells of 16 pixels, over the limit of 1024 cells on a side"
    );
    assert!(claiming(1, 1e300).ends_with("over the limit of 1024 cells on a side"));
    assert_eq!(claiming(10_001, 1.0), "this project is over the limit of 10000 rooms");
    assert_eq!(claiming(33, 1024.0), "this project is over the limit of 33554432 cells in all");
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let flood = |line: &dyn Fn(usize) -> String| (0..5000).map(line).collect::<String>();
    let mut tuning = Draft::new("@", "", "");
    let text = format!("(player: ({}))", flood(&|number| format!("k{number}: 1,\n")));
    tuning.sources.files.insert("assets/tuning.ron".into(), SourceFile::new("assets/tuning.ron", &text));
    for draft in [
        tuning,
        Draft::new("@", &flood(&|_| "'x': Pip,\n".into()), ""),
        Draft::new("@", "", &format!("fn f() {{ {} }}", flood(&|_| "nope();\n".into()))),
        Draft::new("@", "", &format!("fn f(me) {{ {} }}", flood(&|_| "me.nope();\n".into()))),
    ] {
        assert!((100..300).contains(&errors(&draft).len()));
    }
}

/// Windows gives the main thread 1 MiB.
#[test]
#[cfg(unix)]
fn a_small_stack_changes_no_answer() {
    let script = r#"
        fn deep(n) { selector([when(sees("player"), sequence([optional(sequence([wait(1), deep(n)]))]))]) }
        personality("a", #{ brain: deep(0) });"#;
    let folder = GameFolder::new("@", "", script);
    for call in ["check", "test", "sim --ticks 1", "nav --as player", "sight --at 0.5,0.5", "tuning"] {
        let small = std::process::Command::new("sh")
            .args(["-c", &format!("ulimit -s 1024 && exec \"$0\" {call}"), env!("CARGO_BIN_EXE_gloam")])
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        let errors = String::from_utf8(small.stderr).unwrap();
        assert!(small.status.code() == Some(1) && errors.contains("scripts/main.rhai:"), "{call}: {errors}");
        assert_eq!(errors, folder.run(call).err);
    }
}
