//! Feeds libFuzzer's bytes to the WAV and Ogg decoders.
#![no_main]
#![allow(dead_code)]

#[path = "../../src/sound/decoder.rs"]
mod decoder;

use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

/// Gives each Ogg page its true checksum, or nearly no change would get as far as the decoder.
fn seal_pages(mut rest: &mut [u8]) -> Option<()> {
    while rest.starts_with(b"OggS") {
        let body = 27 + usize::from(*rest.get(26)?);
        let size = body + rest.get(27..body)?.iter().copied().map(usize::from).sum::<usize>();
        let (page, after) = rest.split_at_mut_checked(size)?;
        page[22..26].fill(0);
        let mut checksum = Crc32::new(0);
        checksum.process_buf_bytes(page);
        page[22..26].copy_from_slice(&checksum.crc().to_le_bytes());
        rest = after;
    }
    Some(())
}

// libFuzzer's own hook would end the run at a decoder's panic, which Gloam catches.
libfuzzer_sys::fuzz_target!(init: std::panic::set_hook(Box::new(|panic| eprintln!("{panic}"))), |bytes: &[u8]| {
    let mut bytes = bytes.to_vec();
    seal_pages(&mut bytes);
    let bytes = bytes.into();
    if decoder::verify(&bytes).is_ok() {
        let (mut decoder, mut block) = (decoder::Decoder::open(&bytes).unwrap(), Vec::new());
        while decoder.read(&mut block).is_ok() && !block.is_empty() {
            assert!(block.as_flattened().iter().all(|sample| sample.is_finite()));
        }
    }
});
