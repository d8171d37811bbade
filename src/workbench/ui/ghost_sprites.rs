//! A sprite drawn by egui, for a ghost.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui_macroquad::egui::epaint::Vertex;
use egui_macroquad::egui::{Color32, ColorImage, Context, Id, Mesh, TextureHandle, TextureOptions};

use super::canvas::Canvas;
use crate::content::{FrameKey, SpriteFrame};
use crate::view::PlacedSprite;

const MAX_PIXELS: u32 = 256;
const MAX_TEXTURES: usize = 1024;

/// Each is kept with its frame, so that its key stays its own.
type Textures = BTreeMap<FrameKey, Arc<(SpriteFrame, TextureHandle)>>;

pub fn paint_ghost_sprite(canvas: &Canvas, sprite: &PlacedSprite, color: Color32) {
    let mut mesh = Mesh::with_texture(texture(canvas.painter.ctx(), &sprite.frame).1.id());
    for (&corner, uv) in sprite.corners.iter().zip([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]) {
        mesh.vertices.push(Vertex { pos: canvas.at(corner), uv: uv.into(), color });
    }
    mesh.indices = vec![0, 1, 2, 0, 2, 3];
    canvas.painter.add(mesh);
}

fn texture(context: &Context, frame: &SpriteFrame) -> Arc<(SpriteFrame, TextureHandle)> {
    let id = Id::new("ghost sprites");
    let mut textures: Textures = context.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    if textures.len() >= MAX_TEXTURES {
        textures.clear();
    }
    let upload = || {
        let (size, bytes) = frame.thumbnail(MAX_PIXELS);
        let image = ColorImage::from_rgba_unmultiplied([size.x as usize, size.y as usize], &bytes);
        Arc::new((frame.clone(), context.load_texture("ghost", image, TextureOptions::NEAREST)))
    };
    let texture = Arc::clone(textures.entry(frame.key()).or_insert_with(upload));
    context.data_mut(|data| data.insert_temp(id, textures));
    texture
}
