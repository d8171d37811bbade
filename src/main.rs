#[cfg(target_family = "wasm")]
#[path = "page/sections.rs"]
mod sections;

fn main() -> std::process::ExitCode {
    #[cfg(not(target_family = "wasm"))]
    embed_game();
    gloam::run(std::env::args_os())
}

#[cfg(not(target_family = "wasm"))]
fn embed_game() {
    use include_dir::{Dir, include_dir};

    /// Newer than the library's copy can be in a release build; `build.rs` says why.
    static GAME: [Dir; 4] = [
        include_dir!("$CARGO_MANIFEST_DIR/scripts"),
        include_dir!("$CARGO_MANIFEST_DIR/levels"),
        include_dir!("$CARGO_MANIFEST_DIR/assets"),
        include_dir!("$CARGO_MANIFEST_DIR/templates"),
    ];
    const _: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/game/stamp"));

    gloam::internals::files::set_built_in_game(&GAME);
}
