//! Pixels, from a PNG or from the virtual display.

use std::path::Path;

#[derive(PartialEq)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub fn from_png(path: &Path) -> Self {
        let mut reader = png::Decoder::new(std::fs::File::open(path).unwrap()).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size()];
        let info = reader.next_frame(&mut bytes).unwrap();
        let pixels = bytes.chunks_exact(3).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
        Self { width: info.width as usize, height: info.height as usize, pixels }
    }

    /// Xvfb keeps its screen in this format: a header, and then four bytes to a pixel.
    pub fn from_xwd(path: &Path) -> Self {
        let bytes = std::fs::read(path).unwrap();
        let field = |index: usize| u32::from_be_bytes(bytes[index * 4..][..4].try_into().unwrap()) as usize;
        let (width, height) = (field(4), field(5));
        let pixels = bytes[bytes.len() - width * height * 4..].chunks_exact(4);
        Self { width, height, pixels: pixels.map(|pixel| [pixel[2], pixel[1], pixel[0]]).collect() }
    }

    pub fn brightness(&self, x: usize, y: usize) -> f32 {
        self.pixels[y * self.width + x].iter().map(|&part| f32::from(part)).sum::<f32>() / 3.0
    }

    pub fn count(&self, test: impl Fn([u8; 3]) -> bool) -> usize {
        self.pixels.iter().filter(|&&pixel| test(pixel)).count()
    }

    pub fn differences(&self, other: &Self) -> usize {
        self.pixels.iter().zip(&other.pixels).filter(|(a, b)| a != b).count()
    }
}
