//! Sprites on the graphics card.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{PlacedSprite, SpriteLayers};
use crate::content::SpriteFrame;
use crate::media::{Media, PixelRect};
use crate::view::draw::{QuadShading, TexturedMesh};
use crate::view::gpu::{DrawPass, GpuMesh, GpuTexture, PipelineId};

/// Each image is uploaded when it is first drawn. It is kept with a frame of it, so that its key stays its own.
#[derive(Default)]
pub struct SpriteTextures {
    by_image: BTreeMap<usize, (SpriteFrame, Rc<GpuTexture>)>,
    revision: u64,
}

impl SpriteTextures {
    /// Forgets them all if any file has changed.
    pub fn adopt(&mut self, media: &Media) {
        if std::mem::replace(&mut self.revision, media.revision()) != media.revision() {
            self.by_image.clear();
        }
    }

    fn get(&mut self, frame: &SpriteFrame) -> Rc<GpuTexture> {
        let upload = || (frame.clone(), Rc::new(GpuTexture::new(frame.image())));
        Rc::clone(&self.by_image.entry(frame.image_key()).or_insert_with(upload).1)
    }
}

/// One mesh for each run of sprites that share an image.
#[derive(Default)]
pub struct SpriteBatches(Vec<(GpuMesh, Rc<GpuTexture>)>);

impl SpriteLayers<Vec<PlacedSprite>> {
    pub fn upload(&self, textures: &mut SpriteTextures) -> SpriteLayers<SpriteBatches> {
        let [behind, in_sight, always] =
            [&self.behind, &self.in_sight, &self.always].map(|sprites| SpriteBatches::new(sprites, textures));
        SpriteLayers { behind, in_sight, always }
    }
}

impl SpriteBatches {
    fn new(sprites: &[PlacedSprite], textures: &mut SpriteTextures) -> Self {
        let mut batches = Vec::new();
        for run in sprites.chunk_by(|a, b| a.frame.image_key() == b.frame.image_key()) {
            let mut mesh = TexturedMesh::default();
            for PlacedSprite { frame, corners, tint, flash } in run {
                let source = PixelRect { corner: frame.min, size: frame.size };
                let shading = QuadShading { flash: *flash, ..QuadShading::default() };
                mesh.shaded_quad(*corners, source, tint.extend(1.0), shading);
            }
            batches.push((GpuMesh::textured(&mesh), textures.get(&run[0].frame)));
        }
        Self(batches)
    }

    pub fn draw(&self, pass: &DrawPass, pipeline: PipelineId) {
        for (mesh, texture) in &self.0 {
            pass.draw_textured(pipeline, mesh, texture);
        }
    }
}
