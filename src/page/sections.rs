//! The page's own files, which ride in the runtime as custom sections so that the two always match. This is
//! part of the binary, not of the library, which is why an edit to them builds in a moment.
#![allow(unsafe_code, dead_code)]

macro_rules! section {
    ($name:expr, $bytes:expr) => {
        const _: () = {
            #[unsafe(link_section = $name)]
            static SECTION: [u8; $bytes.len()] = *$bytes.first_chunk().expect("that is its length");
        };
    };
}

macro_rules! site {
    ($($name:literal),*) => {
        $(section!(concat!("gloam/", $name), include_bytes!(concat!("site/", $name)));)*
    };
}

section!("gloam-version", env!("CARGO_PKG_VERSION").as_bytes());
section!("gloam/gl.js", include_bytes!(env!("MINIQUAD_GL_JS")));
site!(
    "index.html",
    "page.css",
    "completion.js",
    "editor.js",
    "edits.js",
    "file_list.js",
    "files.js",
    "game.js",
    "input.js",
    "link.js",
    "main.js",
    "notices.js",
    "playground.js",
    "runtime.js",
    "screen.js",
    "sharing.js",
    "sound.js",
    "storage.js",
    "trial.js",
    "zip.js"
);
