//! Image files, made for a test.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

pub type Rgba = [u8; 4];

pub const CLEAR: Rgba = [0; 4];
pub const RED: Rgba = [255, 0, 0, 255];
pub const GREEN: Rgba = [0, 255, 0, 255];
pub const BLUE: Rgba = [0, 0, 255, 255];
pub const YELLOW: Rgba = [255, 255, 0, 255];

pub fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> Rgba) -> Vec<u8> {
    let pixels: Vec<u8> = (0..width * height).flat_map(|at| pixel(at % width, at / width)).collect();
    png_of(width, height, &pixels, |encoder| encoder.set_color(png::ColorType::Rgba))
}

pub fn png_of(
    width: u32,
    height: u32,
    data: &[u8],
    set_up: impl Fn(&mut png::Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    set_up(&mut encoder);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

/// An Aseprite file, built a chunk at a time. Each chunk goes into the latest frame.
pub struct Aseprite {
    size: [u16; 2],
    /// Bits to a pixel: 32, 16 for greys or 8 for a palette.
    pub depth: u16,
    frames: Vec<(u16, Vec<Vec<u8>>)>,
}

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn with_length(bytes: &[u8], counts_itself: bool) -> Vec<u8> {
    [&(bytes.len() as u32 + if counts_itself { 4 } else { 0 }).to_le_bytes(), bytes].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

impl Aseprite {
    /// It has one frame, and one visible layer.
    pub fn new(width: u16, height: u16, milliseconds: u16) -> Self {
        Self { size: [width, height], depth: 32, frames: Vec::new() }
            .frame(milliseconds)
            .layer(1, 0, 0, 0, 255)
    }

    pub fn frame(mut self, milliseconds: u16) -> Self {
        self.frames.push((milliseconds, Vec::new()));
        self
    }

    pub fn chunk(mut self, kind: u16, parts: &[&[u8]]) -> Self {
        self.frames.last_mut().unwrap().1.push(with_length(&[words(&[kind]), parts.concat()].concat(), true));
        self
    }

    /// `flags`: 1 is visible, 64 a reference. `kind`: 1 is a group, 2 a tilemap. `blend`: 1 multiplies.
    pub fn layer(self, flags: u16, kind: u16, level: u16, blend: u16, opacity: u8) -> Self {
        self.chunk(0x2004, &[&words(&[flags, kind, level, 0, 0, blend, opacity.into(), 0, 0, 0, 0])])
    }

    fn cel_of(self, layer: u16, [x, y]: [i16; 2], opacity: u8, kind: u16, content: &[u8]) -> Self {
        let place = words(&[layer, x as u16, y as u16]);
        self.chunk(0x2005, &[&place, &[opacity], &words(&[kind]), &[0; 7], content])
    }

    pub fn cel(self, layer: u16, corner: [i16; 2], size: [u16; 2], opacity: u8, pixels: &[u8]) -> Self {
        self.cel_of(layer, corner, opacity, 2, &[words(&size), zlib(pixels)].concat())
    }

    /// A cel that covers the first layer.
    pub fn filled(self, colour: Rgba) -> Self {
        let size = self.size;
        self.cel(0, [0, 0], size, 255, &colour.repeat(usize::from(size[0] * size[1])))
    }

    pub fn linked_cel(self, layer: u16, frame: u16) -> Self {
        self.cel_of(layer, [0, 0], 255, 1, &words(&[frame]))
    }

    pub fn tileset(self, side: u16, pixels: &[Rgba]) -> Self {
        let head = words(&[0, 0, 2, 0, pixels.len() as u16 / (side * side), 0, side, side, 1]);
        self.chunk(0x2023, &[&head, &[0; 16], &with_length(&zlib(pixels.as_flattened()), false)])
    }

    /// One row of tiles.
    pub fn tilemap_cel(self, layer: u16, cells: &[u32]) -> Self {
        let head = words(&[cells.len() as u16, 1, 32, 0xffff, 0x1fff, 0, 0x8000, 0, 0x4000, 0, 0x2000]);
        let cells: Vec<u8> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
        self.cel_of(layer, [0, 0], 255, 3, &[head, vec![0; 10], zlib(&cells)].concat())
    }

    pub fn palette(self, colours: &[Rgba]) -> Self {
        let count = colours.len() as u16;
        let entries: Vec<u8> = colours.iter().flat_map(|colour| [&[0, 0], &colour[..]].concat()).collect();
        self.chunk(0x2019, &[&words(&[count, 0, 0, 0, count - 1, 0]), &[0; 8], &entries])
    }

    /// `direction`: 0 is forward, 1 reverse, 2 ping-pong and 3 its reverse.
    pub fn tag(self, name: &str, [from, to]: [u16; 2], direction: u8, repeats: u16) -> Self {
        let head = words(&[1, 0, 0, 0, 0, from, to]);
        let rest = words(&[repeats, 0, 0, 0, 0, 0, name.len() as u16]);
        self.chunk(0x2018, &[&head, &[direction], &rest, name.as_bytes()])
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = words(&[0xA5E0, self.frames.len() as u16, self.size[0], self.size[1], self.depth, 1]);
        bytes.resize(124, 0);
        for (milliseconds, chunks) in &self.frames {
            let head = words(&[0xF1FA, chunks.len() as u16, *milliseconds, 0, 0, 0]);
            bytes.extend(with_length(&[head, chunks.concat()].concat(), true));
        }
        with_length(&bytes, true)
    }
}
