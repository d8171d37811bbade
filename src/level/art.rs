//! A level's own art, as any editor describes it. Lengths are in pixels from the level's top left corner.

use std::cell::OnceCell;
use std::rc::Rc;

use glam::{Affine2, Vec2, Vec4};

use crate::diagnostic::{Problem, SourceFile};
use crate::geometry::Cell;
use crate::look::Colour;
use crate::media::PixelRect;

/// In one level.
pub const MAX_ART_QUADS: usize = 1 << 22;

/// Reads a level's art. It is given the level's own file, if it is kept in one.
pub type ReadLevelArtFn = Rc<dyn Fn(Option<&SourceFile>) -> Result<LevelArt, Problem>>;

#[derive(Default)]
pub struct LevelArt {
    pub background: Option<Colour>,
    pub images: Vec<ArtImage>,
    pub tiles: Vec<ArtTile>,
    /// From the bottom up. A hidden layer has no quads.
    pub layers: Vec<ArtLayer>,
}

pub struct ArtImage {
    /// From the folder of the room's source file.
    pub path: Rc<str>,
    /// Where in that file a message should point.
    pub byte: usize,
    /// A colour that stands for nothing.
    pub transparent: Option<Colour>,
}

pub struct ArtTile {
    /// At least one.
    pub frames: Vec<ArtFrame>,
}

pub struct ArtFrame {
    pub image: usize,
    /// `None` is all of the image.
    pub source: Option<PixelRect>,
    pub milliseconds: u32,
}

pub struct ArtLayer {
    /// As the imported map has it.
    pub name: Rc<str>,
    pub kind: ArtLayerKind,
    /// Multiplies the colour and the alpha.
    pub tint: Vec4,
    /// The layer is moved by this share of the way from `parallax_origin` to the middle of the view.
    pub parallax: Vec2,
    pub parallax_origin: Vec2,
    /// Later ones cover earlier ones.
    pub quads: Vec<ArtQuad>,
    /// The id of each object in it, with or without a picture, and which of the quads are its picture.
    pub objects: Vec<(String, std::ops::Range<usize>)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ArtLayerKind {
    Tiles,
    /// One quad, whose transform is of the image's pixels and not of a unit square. It may repeat along x and y.
    Image {
        repeats: [bool; 2],
    },
}

#[derive(Clone, Copy)]
pub struct ArtQuad {
    pub tile: u32,
    /// Takes the tile, as a unit square, to its place.
    pub transform: Affine2,
    pub opacity: f32,
}

impl ArtLayer {
    pub fn new(name: &str, kind: ArtLayerKind) -> Self {
        let (parallax, parallax_origin) = (Vec2::ZERO, Vec2::ZERO);
        Self {
            name: name.into(),
            kind,
            tint: Vec4::ONE,
            parallax,
            parallax_origin,
            quads: vec![],
            objects: vec![],
        }
    }
}

impl ArtQuad {
    /// The tile over a box, mirrored along x and y as `flips` says.
    pub fn in_box(tile: u32, corner: Vec2, size: Vec2, flips: [bool; 2]) -> Self {
        let flips = Vec2::from(flips.map(f32::from));
        let axes = size * (1.0 - 2.0 * flips);
        let transform = Affine2::from_cols(axes * Vec2::X, axes * Vec2::Y, corner + size * flips);
        Self { tile, transform, opacity: 1.0 }
    }
}

impl ArtTile {
    pub fn still(image: usize, source: Option<PixelRect>) -> Self {
        Self { frames: vec![ArtFrame { image, source, milliseconds: 0 }] }
    }
}

/// A level's art is read only when something is to draw it or to check it.
pub struct LazyLevelArt {
    read: ReadLevelArtFn,
    level_file: Option<SourceFile>,
    art: OnceCell<Result<LevelArt, Problem>>,
}

impl LazyLevelArt {
    pub fn new(read: ReadLevelArtFn, level_file: Option<SourceFile>) -> Rc<Self> {
        Rc::new(Self { read, level_file, art: OnceCell::new() })
    }

    pub fn get(&self) -> Result<&LevelArt, &Problem> {
        self.art.get_or_init(|| (self.read)(self.level_file.as_ref())).as_ref()
    }
}

/// How an imported room looks.
#[derive(Clone)]
pub struct RoomArt {
    pub level: Rc<LazyLevelArt>,
    /// Pixels to a tile.
    pub grid: f32,
    /// Whether Gloam draws the terrain that the art does not show.
    pub fills_gaps: bool,
    /// What Gloam draws itself, since it moves or goes: creatures, embers, gates and the like.
    pub replaced: Vec<MapPiece>,
}

#[derive(Clone)]
pub enum MapPiece {
    /// By its id.
    Object(String),
    Cells {
        layer: Rc<str>,
        cells: Vec<Cell>,
    },
}
