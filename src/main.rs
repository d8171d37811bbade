use include_dir::{Dir, include_dir};

/// Newer than the library's copy can be in a release build; `build.rs` says why.
static GAME: [Dir; 4] = [
    include_dir!("$CARGO_MANIFEST_DIR/scripts"),
    include_dir!("$CARGO_MANIFEST_DIR/levels"),
    include_dir!("$CARGO_MANIFEST_DIR/assets"),
    include_dir!("$CARGO_MANIFEST_DIR/templates"),
];
const _: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/game/stamp"));

fn main() -> std::process::ExitCode {
    gloam::internals::files::set_built_in_game(&GAME);
    gloam::run(std::env::args_os())
}
