//! Each image format, whole and damaged.

use std::io::Cursor;

use fastrand::Rng;
use gloam::internals::media::{MediaFault, Picture};
use image::{ImageFormat, RgbImage};
use png::{BitDepth, ColorType};

use crate::support::images::*;
use crate::support::seeds;

#[track_caller]
fn pixels(bytes: &[u8]) -> Vec<Rgba> {
    Picture::decode(bytes).unwrap().first().pixels.clone()
}

#[track_caller]
fn refusal(bytes: &[u8]) -> String {
    match Picture::decode(bytes) {
        Err(MediaFault::Unusable(cause) | MediaFault::Unsupported(cause)) => cause,
        other => panic!("{other:?}"),
    }
}

fn encoded(format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_pixel(3, 2, [200, 100, 50].into()).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn a_png_of_every_colour_type_and_depth() {
    use BitDepth::{Eight, Four, One, Sixteen, Two};
    use ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb};
    let grey = |level, alpha| [level, level, level, alpha];
    let cases: [(_, _, &[u8], &[u8], _); 12] = [
        (Grayscale, One, &[0b0100_0000], &[], [grey(0, 255), grey(255, 255)]),
        (Grayscale, Four, &[0x3f], &[0, 15], [grey(51, 255), grey(255, 0)]),
        (Grayscale, Sixteen, &[9, 9, 255, 255], &[], [grey(9, 255), grey(255, 255)]),
        (GrayscaleAlpha, Eight, &[9, 7, 200, 255], &[], [grey(9, 7), grey(200, 255)]),
        (GrayscaleAlpha, Sixteen, &[9, 9, 7, 7, 1, 1, 2, 2], &[], [grey(9, 7), grey(1, 2)]),
        (Indexed, One, &[0b1000_0000], &[], [GREEN, RED]),
        (Indexed, Two, &[0b0001_0000], &[9], [[255, 0, 0, 9], GREEN]),
        (Indexed, Eight, &[1, 0], &[], [GREEN, RED]),
        (Rgb, Eight, &[255, 0, 0, 0, 0, 0], &[0; 6], [RED, CLEAR]),
        (Rgb, Sixteen, &[255, 255, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255], &[], [RED, BLUE]),
        (ColorType::Rgba, Eight, &[1, 2, 3, 4, 5, 6, 7, 8], &[], [[1, 2, 3, 4], [5, 6, 7, 8]]),
        (ColorType::Rgba, Sixteen, &[77; 16], &[], [[77; 4]; 2]),
    ];
    for (colour, depth, data, transparency, expected) in cases {
        let bytes = png_of(2, 1, data, |encoder| {
            encoder.set_color(colour);
            encoder.set_depth(depth);
            if colour == Indexed {
                encoder.set_palette(vec![255, 0, 0, 0, 255, 0]);
            }
            if !transparency.is_empty() {
                encoder.set_trns(transparency.to_vec());
            }
        });
        assert_eq!(pixels(&bytes), expected, "{colour:?} {depth:?}");
    }
}

#[test]
fn jpeg_gif_and_bmp() {
    for format in [ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp] {
        let pixels = pixels(&encoded(format));
        let is_near = |pixel: &Rgba| pixel.iter().zip([200, 100, 50, 255]).all(|(a, b)| a.abs_diff(b) < 4);
        assert!(pixels.len() == 6 && pixels.iter().all(is_near), "{format:?} {pixels:?}");
    }
}

fn tagged() -> Aseprite {
    let file = Aseprite::new(2, 1, 100).filled(RED).tag("back", [0, 2], 1, 2).tag("bounce", [0, 9], 2, 0);
    file.tag("gone", [7, 9], 0, 0).frame(250).filled(GREEN).frame(50).linked_cel(0, 0).frame(10)
}

#[test]
fn an_aseprite_file_has_its_frames_timing_and_tags() {
    let picture = Picture::decode(&tagged().bytes()).unwrap();
    let frames: Vec<_> = picture.frames.iter().map(|frame| (frame.image.pixels[1], frame.seconds)).collect();
    assert_eq!(frames, [(RED, 0.1), (GREEN, 0.25), (RED, 0.05), (CLEAR, 0.01)]);
    let tags: Vec<_> = picture.tags.iter().map(|tag| (&*tag.name, &tag.frames[..], tag.repeats)).collect();
    assert_eq!(tags, [("back", &[2, 1, 0][..], Some(2)), ("bounce", &[0, 1, 2, 3, 2, 1], None)]);
}

fn layered() -> Aseprite {
    let dot = |file: Aseprite, layer, x, opacity| file.cel(layer, [x, 0], [1, 1], opacity, &GREEN);
    let mut file = Aseprite::new(6, 1, 100).filled(YELLOW);
    file = dot(file.layer(0, 1, 0, 0, 0).layer(1, 0, 1, 0, 255), 2, 0, 255);
    file = dot(file.layer(1, 1, 0, 0, 0).layer(1, 0, 1, 0, 255), 4, 1, 255);
    file = dot(file.layer(65, 0, 0, 0, 255), 5, 2, 255);
    file = dot(file.layer(1, 0, 0, 0, 255), 6, 3, 51);
    file = file.layer(1, 0, 0, 1, 255).cel(7, [4, 0], [1, 1], 255, &[255, 0, 255, 255]);
    dot(file.layer(1, 0, 0, 0, 255), 8, -1, 255)
}

#[test]
fn aseprite_layers_are_merged_as_aseprite_does() {
    // In a hidden group, in a shown one, a reference, a faint cel, multiplied, and untouched.
    assert_eq!(pixels(&layered().bytes()), [YELLOW, GREEN, YELLOW, [204, 255, 0, 255], RED, YELLOW]);
}

fn indexed() -> Aseprite {
    let mut file = Aseprite::new(2, 1, 100).palette(&[RED, BLUE]).cel(0, [0, 0], [2, 1], 255, &[0, 1]);
    file.depth = 8;
    file
}

fn tilemap() -> Aseprite {
    let tiles = [[CLEAR; 4], [RED, GREEN, BLUE, YELLOW]];
    let file = Aseprite::new(6, 2, 100).layer(1, 2, 0, 0, 255).tileset(2, tiles.as_flattened());
    file.tilemap_cel(1, &[1, 0, 1 | 1 << 31])
}

#[test]
fn aseprite_palettes_greys_and_tilemaps() {
    assert_eq!(pixels(&indexed().bytes()), [[255, 0, 0, 0], BLUE]);
    let mut grey = Aseprite::new(1, 1, 100).cel(0, [0, 0], [1, 1], 255, &[9, 200]);
    grey.depth = 16;
    assert_eq!(pixels(&grey.bytes()), [[9, 9, 9, 200]]);
    let rows = [[RED, GREEN, CLEAR, CLEAR, GREEN, RED], [BLUE, YELLOW, CLEAR, CLEAR, YELLOW, BLUE]];
    assert_eq!(pixels(&tilemap().bytes()), rows.as_flattened());
    let long_palette = Aseprite::new(1, 1, 100).palette(&[RED; 300]).filled(BLUE);
    assert_eq!(pixels(&long_palette.bytes()), [BLUE]);
}

#[test]
fn what_is_too_large_is_refused_by_its_header() {
    let wide = png(8193, 1, |_, _| RED);
    assert_eq!(
        refusal(&wide[..wide.len() - 30]),
        "is 8193 by 1 pixels, over the limit of 8192 pixels a side"
    );
    assert_eq!(pixels(&png(8192, 1, |_, _| RED)).len(), 8192);
    assert!(refusal(&Aseprite::new(9000, 9000, 1).bytes()).starts_with("is 9000 by 9000 pixels"));
    assert!(
        refusal(&Aseprite::new(8000, 8000, 1).frame(1).bytes()).starts_with("has 2 frames of 8000 by 8000")
    );
    let huge_cel = Aseprite::new(1, 1, 1).cel(0, [0, 0], [65535; 2], 255, &[]);
    assert!(refusal(&huge_cel.bytes()).starts_with("unpacks to over the limit"));
}

#[test]
fn what_is_no_image_says_what_it_is() {
    assert_eq!(refusal(b""), "is empty");
    assert!(refusal(b"version https://git-lfs.github.com/spec/v1").contains("git lfs pull"));
    assert!(refusal(b"RIFF....WEBP").starts_with("is not a PNG"));
    for whole in [png(40, 40, |x, y| [(x * y) as u8, 0, 0, 255]), tagged().bytes()] {
        assert_eq!(refusal(&whole[..whole.len() / 2]), "is damaged or half written: it ends too soon");
    }
}

#[test]
fn a_damaged_image_is_decoded_or_refused() {
    let stills = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp].map(encoded);
    for clean in [tagged(), layered(), indexed(), tilemap()].map(|file| file.bytes()).iter().chain(&stills) {
        let mut refused = 0;
        for seed in seeds(150, 20_000) {
            let (mut bytes, mut rng) = (clean.clone(), Rng::with_seed(seed));
            for _ in 0..rng.u8(1..4) {
                bytes[rng.usize(..clean.len())] = rng.choice([0, 1, 2, 3, 9, 64, 128, 255]).unwrap();
            }
            if rng.u8(..8) == 0 {
                bytes.truncate(rng.usize(..bytes.len()));
            }
            match Picture::decode(&bytes) {
                Ok(picture) => {
                    let (first, mut tagged) =
                        (picture.first(), picture.tags.iter().flat_map(|it| &it.frames));
                    assert_eq!(first.pixels.len() as u32, first.size.x * first.size.y, "seed {seed}");
                    assert!(tagged.all(|&frame| frame < picture.frames.len()), "seed {seed}");
                }
                Err(_) => refused += 1,
            }
        }
        assert!(refused > 0);
    }
}
