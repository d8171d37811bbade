//! Feeds libFuzzer's bytes to the reader that `READER` names.
#![no_main]

mod readers;

use std::sync::LazyLock;

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("READER is set by run.sh"));

// libFuzzer's own hook would end the run at a sound decoder's panic, which Gloam catches.
libfuzzer_sys::fuzz_target!(init: std::panic::set_hook(Box::new(|panic| eprintln!("{panic}"))), |bytes: &[u8]| {
    readers::feed(&READER, bytes);
});
