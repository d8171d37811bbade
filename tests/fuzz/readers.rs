//! What the fuzzer does with its bytes. The damage tests run it too, so that it always compiles.

use gloam::internals::diagnostic::{Problem, SourceFile, has_errors};
use gloam::internals::level::import::{ImportSourceFiles, read_project};
use gloam::internals::level::{Room, read_room, write_room};
use gloam::internals::media::Picture;
use gloam::internals::sound::{self, Decoder};
use gloam::internals::timeline::InputFile;
use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

/// Whether the reader of that name opened them. It panics if the reader broke a promise.
pub fn feed(reader: &str, bytes: &[u8]) -> bool {
    match reader {
        "image" => Picture::decode(bytes).inspect(check_picture).is_ok(),
        "sound" => feed_sound(bytes.to_vec()),
        _ => SourceFile::decode("fuzzed", bytes).is_ok_and(|source| feed_text(reader, &source)),
    }
}

fn feed_text(reader: &str, source: &SourceFile) -> bool {
    let mut problems = Vec::new();
    let opened = match reader {
        "room" => read_room("room", source, &mut problems).inspect(check_writer).is_some(),
        "inputs" => InputFile::read(source).map_err(|problem| problems.push(problem)).is_ok(),
        _ => feed_map(&source.text, &mut problems),
    };
    assert_ne!(opened, has_errors(&problems));
    for problem in problems {
        assert!(!problem.render().contains(|c: char| c.is_control() && c != '\n'));
    }
    opened
}

fn check_writer(room: &Room) {
    let text = write_room(room).unwrap();
    let copy = read_room("room", &SourceFile::new("written", &text), &mut Vec::new()).unwrap();
    assert!(copy.terrain == room.terrain && copy.arrivals == room.arrivals);
}

/// A project and then its other files, with a form feed after each. A file's first line is its name.
fn feed_map(text: &str, problems: &mut Vec<Problem>) -> bool {
    let parts = text.split('\x0c').map(|part| part.split_once('\n').unwrap_or(("", part)));
    let files: Vec<_> = parts.map(|(name, text)| SourceFile::new(name, text)).collect();
    let find = |path: &str| files.iter().find(|file| *file.name == *path);
    let (project, mapping) = (&files[0], find(&format!("{}.ron", files[0].name)));
    let fetch = &mut |path: &str| find(path).cloned().map(Ok);
    let rooms = read_project(ImportSourceFiles { project, defaults: None, mapping, fetch }, problems);
    let arts = rooms.iter().flat_map(|rooms| &rooms.levels).flat_map(|(room, _)| &room.art);
    for art in arts.filter_map(|art| art.level.get().ok()) {
        let (frames, quads) = (
            art.tiles.iter().flat_map(|tile| &tile.frames),
            art.layers.iter().flat_map(|layer| &layer.quads),
        );
        assert!(frames.into_iter().all(|frame| frame.image < art.images.len()));
        assert!(quads.into_iter().all(|quad| (quad.tile as usize) < art.tiles.len()));
    }
    rooms.is_some()
}

fn check_picture(picture: &Picture) {
    for frame in &picture.frames {
        assert_eq!(frame.image.pixels.len(), (frame.image.size.x * frame.image.size.y) as usize);
    }
    assert!(picture.tags.iter().flat_map(|tag| &tag.frames).all(|&frame| frame < picture.frames.len()));
}

fn feed_sound(mut bytes: Vec<u8>) -> bool {
    seal_ogg_pages(&mut bytes);
    let bytes = bytes.into();
    if sound::verify(&bytes).is_err() {
        return false;
    }
    let (mut decoder, mut block) = (Decoder::open(&bytes).unwrap(), Vec::new());
    while decoder.read(&mut block).is_ok() && !block.is_empty() {
        assert!(block.as_flattened().iter().all(|sample| sample.is_finite()));
    }
    true
}

/// Gives each page its true checksum, or nearly no change would get as far as the decoder.
fn seal_ogg_pages(mut rest: &mut [u8]) -> Option<()> {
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
