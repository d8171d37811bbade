//! The images that a frame is made from, and how large each is.

use glam::{UVec2, Vec2, vec2};

use super::camera::CameraView;
use super::draw::{ArtSeed, Fill, Mesh};
use super::gpu::{GpuMesh, RenderTexture, is_software};
use super::quality::Quality;
use crate::tuning::Tuning;

/// The longest side of any image, which every driver of the last decade allows.
pub const MAX_SIDE: u32 = 8192;
/// Pixels of the spill map to a tile. The map is laid on the grid, so that it holds still as the camera
/// moves.
pub const SPILL_DENSITY: f32 = 3.0;
const SPILL_MARGIN: f32 = 3.0;

#[derive(Clone, Copy, PartialEq)]
pub struct RenderTargetSizes {
    colour: UVec2,
    shadows: UVec2,
    /// Half the picture's size, or half the window's if that is less.
    half: UVec2,
    spill: UVec2,
    /// The picture has more pixels than the window.
    is_smoothed: bool,
    has_soft_backdrop: bool,
}

impl RenderTargetSizes {
    pub fn new(window: UVec2, quality: Quality, tuning: &Tuning, view: CameraView) -> Self {
        let is_forced = tuning.camera.resolution > 0.0;
        let wanted = if is_forced { tuning.camera.resolution } else { quality.resolution() };
        let resolution = wanted.min((MAX_SIDE / window.max_element()) as f32);
        let has_soft_backdrop = quality == Quality::Low && !is_forced;
        let shadow_scale = if has_soft_backdrop { 0.5 } else { 1.0 };
        let scaled = |scale: f32| (window.as_vec2() * scale).ceil().as_uvec2();
        let (colour, half) = (scaled(resolution), scaled(resolution.min(1.0) / 2.0));
        let shadows = scaled(resolution.min(1.0) * tuning.ambient.resolution * shadow_scale);
        let spill = ((view.half + SPILL_MARGIN).ceil() * 2.0 * SPILL_DENSITY).as_uvec2();
        Self { colour, shadows, half, spill, is_smoothed: resolution > 1.0, has_soft_backdrop }
    }
}

pub struct RenderTargets {
    pub sizes: RenderTargetSizes,
    pub colour: RenderTexture,
    /// Where the backdrop is drawn, if not straight into `colour`.
    pub backdrop: Option<RenderTexture>,
    pub depth: RenderTexture,
    pub ambient: RenderTexture,
    pub effects: RenderTexture,
    pub bright: RenderTexture,
    /// A blur goes across into the second, and then down into the first.
    pub spill: [RenderTexture; 2],
    /// The carried lights alone, for their colour.
    pub carried_spill: [RenderTexture; 2],
    pub bloom: [RenderTexture; 2],
    /// Bound wherever a shader reads no image.
    pub blank: RenderTexture,
    pub quad: GpuMesh,
    pub disc: [Vec2; 16],
}

impl RenderTargets {
    /// `None` if the driver has no stencil buffer of this size.
    pub fn new(sizes: RenderTargetSizes) -> Option<Self> {
        let mut quad = Mesh::default();
        quad.polygon([vec2(-1.0, -1.0), vec2(3.0, -1.0), vec2(-1.0, 3.0)], Fill::CLEAR);
        // In software, a read that blends four pixels costs three times a plain one.
        let skips_filtering = is_software() && !sizes.is_smoothed;
        let with_filter = |target: RenderTexture| if skips_filtering { target.unfiltered() } else { target };
        let stencilled = RenderTexture::with_stencil;
        Some(Self {
            sizes,
            colour: with_filter(stencilled(sizes.colour)?),
            backdrop: if sizes.has_soft_backdrop { Some(stencilled(sizes.half)?) } else { None },
            depth: stencilled(sizes.shadows)?.unfiltered(),
            ambient: with_filter(RenderTexture::new(sizes.shadows)),
            effects: with_filter(RenderTexture::new(sizes.shadows.max(sizes.half))),
            bright: RenderTexture::new(sizes.half / 2),
            spill: [stencilled(sizes.spill)?, RenderTexture::new(sizes.spill)],
            carried_spill: [stencilled(sizes.spill)?, RenderTexture::new(sizes.spill)],
            bloom: [(); 2].map(|()| RenderTexture::new(sizes.half / 4)),
            blank: RenderTexture::new(UVec2::ONE),
            quad: GpuMesh::new(&quad),
            disc: poisson_disc(),
        })
    }
}

/// Points in the unit disc, each the farthest from the others of many tries. They come in opposite pairs,
/// so that only the shift decides which way shadows fall.
fn poisson_disc() -> [Vec2; 16] {
    let mut rng = ArtSeed::named("disc").rng();
    let mut points = [Vec2::ZERO; 16];
    for index in (0..points.len()).step_by(2) {
        let clearance = |point: &Vec2| {
            points[..index].iter().map(|other| other.distance(*point)).fold(point.length() * 2.0, f32::min)
        };
        let tries = (0..24).map(|_| rng.offset(1.0)).filter(|point| point.length() <= 1.0);
        let best = tries.max_by(|a, b| clearance(a).total_cmp(&clearance(b))).unwrap_or_default();
        (points[index], points[index + 1]) = (best, -best);
    }
    points
}
