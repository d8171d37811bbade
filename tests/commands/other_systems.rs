//! Files as Windows and macOS hand them over.

use crate::support::folder::GameFolder;
use crate::support::room_text;

const ROOM: &str = "
    ########
    #.@..w.>
    ########";

#[test]
fn a_name_is_found_whether_its_accents_are_composed_or_not() {
    let spellings = ["caf\u{e9}", "cafe\u{301}"];
    for on_disk in spellings {
        for written in spellings {
            let legend =
                |to: &str| format!("'w': Creature(\"walker\"), '>': Exit(room: \"{to}\", glyph: '>')");
            let script =
                format!("import \"lib/{written}\" as it; personality(\"walker\", #{{ brain: it::rest() }});");
            let folder = GameFolder::new(ROOM, &legend(written), &script);
            let themed =
                room_text(ROOM, &legend("start")).replacen('(', &format!("(theme: \"{written}\","), 1);
            folder.write(&format!("levels/{on_disk}.ron"), themed);
            folder.write(&format!("scripts/lib/{on_disk}.rhai"), "fn rest() { idle() }");
            folder.write(
                &format!("assets/themes/{on_disk}.ron"),
                include_str!("../../assets/themes/ruins.ron"),
            );
            for args in ["check".to_owned(), format!("sim --ticks 1 --room {written}")] {
                let output = folder.run(&args);
                assert_eq!(output.status, 0, "{on_disk:?} as {written:?}: {}{}", output.out, output.err);
            }
        }
    }
}

/// A library that is loaded first makes each `open` and `rename` of the game's files fail twice, as a lock would.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn a_briefly_locked_file_is_read_and_replaced() {
    use crate::support::folder::Output;

    const LOCKS: &str = r#"
        #define _GNU_SOURCE
        #include <dlfcn.h>
        #include <errno.h>
        #include <string.h>
        #include <unistd.h>
        static __thread int tries;
        static int is_locked(const char *path) {
            if (!strstr(path, "main.rhai") || ++tries % 3 == 0) return 0;
            write(2, "locked\n", 7);
            errno = EBUSY;
            return 1;
        }
        int open64(const char *path, int flags, int mode) {
            int (*real)(const char *, int, int) = dlsym(RTLD_NEXT, "open64");
            return is_locked(path) ? -1 : real(path, flags, mode);
        }
        int rename(const char *from, const char *to) {
            int (*real)(const char *, const char *) = dlsym(RTLD_NEXT, "rename");
            return is_locked(to) ? -1 : real(from, to);
        }"#;
    let folder = GameFolder::new(crate::YARD, crate::LEGEND, &crate::saying("hello"));
    folder.write("locks.c", LOCKS);
    let mut compile = std::process::Command::new("cc");
    compile.args(["-shared", "-fPIC", "-o", "locks.so", "locks.c", "-ldl"]).current_dir(folder.path(""));
    assert_eq!(Output::of(&mut compile).status, 0);
    let output = Output::of(folder.command("export out").env("LD_PRELOAD", folder.path("locks.so")));
    assert!(output.status == 0 && output.err.contains("locked"), "{}", output.err);
    assert_eq!(folder.read("out/game/scripts/main.rhai"), crate::saying("hello"));
}

#[test]
fn the_stated_rust_version_is_enough_for_every_dependency() {
    let mut cargo = std::process::Command::new(env!("CARGO"));
    let flags = ["metadata", "--format-version", "1", "--offline", "--filter-platform", "host-tuple"];
    let output = cargo.args(flags).current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let minor = |version: &str| version.split('.').nth(1).unwrap().parse::<u32>().unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    let needed = packages
        .iter()
        .filter_map(|package| Some((minor(package["rust_version"].as_str()?), package["name"].as_str()?)));
    let (highest, name) = needed.max().unwrap();
    assert!(highest <= minor(env!("CARGO_PKG_RUST_VERSION")), "{name} needs Rust 1.{highest}");
}
