//! The passes of one frame, in order: spill, colour, depth, ambient shadows, bloom, composite.

use glam::Vec3;
use macroquad::miniquad::RenderPass;

use super::backdrop::{paint_far_beacons, paint_moon, paint_shafts, paint_sky};
use super::camera::CameraView;
use super::chance::{ArtSeed, mix};
use super::foreground::DynamicMeshes;
use super::gpu::{Brush, DrawPass, GpuMesh, Pipelines, RenderTexture, Uniforms};
use super::ink::Fill;
use super::mesh::{Mesh, simplified};
use super::scenery::{SceneryBatch, SceneryCache};
use super::stage::FrameState;
use super::targets::{RenderTargets, SPILL_DENSITY};
use crate::geometry::{Aabb, Vec2, vec2};
use crate::sight::visibility_polygon;

/// How much lamplight the open air catches.
const AIR_CATCH: f32 = 0.17;
/// The depth of the terrain and of bodies. Each layer behind is `ambient.layer_gap` less.
const FRONT_DEPTH: f32 = 0.8;
/// The fan is drawn true to this many tiles. Its thinnest triangles would cost more than all the rest.
const FAN_TOLERANCE: f32 = 0.008;

/// The picture, or one of the images that it is made from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OutputPass {
    #[default]
    Final,
    /// Lit, but without shadows or bloom.
    Colour,
    /// Brighter is nearer.
    Depth,
    /// White where there is no shadow.
    Ambient,
    /// White where the player sees.
    Mask,
}

impl OutputPass {
    pub const NAMES: [&str; 5] = ["final", "colour", "depth", "ambient", "mask"];

    /// The finished picture, for any name but the others'.
    pub fn named(name: &str) -> Self {
        let passes = [Self::Final, Self::Colour, Self::Depth, Self::Ambient, Self::Mask];
        passes.into_iter().find(|&pass| Self::NAMES[pass as usize] == name).unwrap_or_default()
    }
}

pub struct FramePasses<'a> {
    programs: &'a Pipelines,
    targets: &'a RenderTargets,
    scenery: &'a SceneryCache,
    moment: FrameState<'a>,
    lens: CameraView,
    uniforms: Uniforms,
    /// The part of the screen in which anything shows behind the terrain, from -1 to 1 and with y up.
    open: Aabb,
    fan: GpuMesh,
    machines: GpuMesh,
    /// Solid and glowing.
    in_sight: [GpuMesh; 2],
    always: [GpuMesh; 2],
}

impl<'a> FramePasses<'a> {
    pub fn new(
        programs: &'a Pipelines,
        targets: &'a RenderTargets,
        scenery: &'a SceneryCache,
        moment: FrameState<'a>,
        lens: CameraView,
    ) -> Self {
        let (tuning, theme, time) = (&moment.scene.tuning, &scenery.site.theme, moment.time());
        let (light, ambient) = (&tuning.light, &tuning.ambient);
        let sight =
            visibility_polygon(&moment.scene.terrain, moment.eye(), moment.lamp_radius(), &tuning.sight);
        let mut outline = Mesh::default();
        let rim: Vec<Vec2> = sight.points.iter().chain(sight.points.first()).copied().collect();
        let rim = simplified(&rim, FAN_TOLERANCE);
        outline.polygon([sight.eye].into_iter().chain(rim), Fill::plain(Vec3::ONE));
        let foreground = DynamicMeshes::paint(&scenery.site, moment, lens);

        let flicker = 1.0 - light.flicker * ArtSeed::named("flame").noise(time * 9.0);
        let brightness = light.brightness * flicker * mix(0.62, 1.0, moment.lamp_openness());
        let spill = CameraView {
            centre: lens.centre.round(),
            half: targets.spill[0].size.as_vec2() / SPILL_DENSITY / 2.0,
            ..lens
        };
        let to_uv = vec2(1.0, lens.half.x / lens.half.y);
        let uniforms = Uniforms {
            view: lens.transform(),
            spill_view: spill.transform(),
            time,
            sky: theme.sky.into(),
            haze: theme.haze.into(),
            shade: theme.shade.into(),
            lamp: [sight.eye.x, sight.eye.y, moment.lamp_radius(), 0.0],
            glare: [brightness, light.falloff, light.warmth, light.gloom],
            disc: targets.disc.map(|point| {
                ((point * ambient.spread + vec2(ambient.shift_right, ambient.shift_up)) * to_uv).into()
            }),
            occlusion: [ambient.threshold, ambient.cutoff, ambient.strength],
            bloom: [light.bloom, light.bloom_threshold],
            grade: [light.vignette, moment.stage.fade],
            ..Uniforms::default()
        };
        Self {
            programs,
            targets,
            scenery,
            moment,
            lens,
            uniforms,
            open: lens.to_clip_space(scenery.site.open_bounds(lens.cells(1))),
            fan: GpuMesh::new(&outline),
            machines: GpuMesh::new(&foreground.machines),
            in_sight: [&foreground.in_sight.solid, &foreground.in_sight.glow].map(GpuMesh::new),
            always: [&foreground.always.solid, &foreground.always.glow].map(GpuMesh::new),
        }
    }

    /// Draws into `output`, or into the window if there is none.
    pub fn draw(&self, pass: OutputPass, output: Option<RenderPass>) {
        let targets = self.targets;
        let (brush, image) = match pass {
            OutputPass::Final => (Brush::Composite, &targets.colour),
            OutputPass::Colour | OutputPass::Mask => (Brush::Show, &targets.colour),
            OutputPass::Depth => (Brush::Show, &targets.depth),
            OutputPass::Ambient => (Brush::Show, &targets.effects),
        };
        match pass {
            OutputPass::Mask => self.mask(),
            OutputPass::Depth => self.depth(),
            OutputPass::Colour => self.colour(),
            OutputPass::Final | OutputPass::Ambient => {
                self.colour();
                self.effects();
            }
        }
        let uniforms = Uniforms { show_alpha: f32::from(pass == OutputPass::Ambient), ..self.uniforms };
        DrawPass::begin(self.programs, output, None, uniforms, [image.texture, targets.effects.texture])
            .draw_fullscreen(brush, &targets.quad);
    }

    /// Draws a mesh over the finished picture.
    pub fn overlay(&self, mesh: &Mesh, lens: CameraView, output: Option<RenderPass>) {
        let (uniforms, images) =
            (Uniforms { view: lens.transform(), ..self.uniforms }, [self.targets.blank.texture; 2]);
        DrawPass::begin(self.programs, output, None, uniforms, images).draw(Brush::Veil, &GpuMesh::new(mesh));
    }

    fn pen(&self, target: &RenderTexture, clear: Option<f32>) -> DrawPass<'a> {
        DrawPass::begin(
            self.programs,
            Some(target.pass),
            clear,
            self.uniforms,
            [self.targets.blank.texture; 2],
        )
    }

    /// Fills `to` from `from`. `reach` is how far apart the shader's samples are, as a share of the image.
    fn filter(&self, brush: Brush, from: [&RenderTexture; 2], to: &RenderTexture, reach: Vec2) {
        let mut pen = self.pen(to, None);
        (pen.images, pen.uniforms.reach) = (from.map(|image| image.texture), reach.into());
        pen.draw_fullscreen(brush, &self.targets.quad);
    }

    fn blur(&self, from: &RenderTexture, [image, spare]: &[RenderTexture; 2], reach: Vec2) {
        self.filter(Brush::Blur, [from; 2], spare, reach * Vec2::X);
        self.filter(Brush::Blur, [spare; 2], image, reach * Vec2::Y);
    }

    fn spill(&self) {
        let spill = &self.targets.spill;
        let mut pen = self.pen(&spill[0], Some(0.0));
        pen.uniforms.view = self.uniforms.spill_view;
        pen.draw(Brush::Spill, &self.fan);
        drop(pen);
        self.blur(
            &spill[0],
            spill,
            self.moment.scene.tuning.light.spill * SPILL_DENSITY / spill[0].size.as_vec2(),
        );
    }

    fn colour(&self) {
        self.spill();
        let RenderTargets { colour, backdrop, quad, .. } = self.targets;
        let mut pen = self.lit_backdrop(backdrop.as_ref().unwrap_or(colour));
        if let Some(backdrop) = backdrop {
            drop(pen);
            pen = self.pen(colour, Some(0.0));
            pen.images[0] = backdrop.texture;
            pen.scissor(self.open, colour.size);
            pen.draw_fullscreen(Brush::Show, quad);
            pen.draw(Brush::Stencil, &self.fan);
        }
        pen.scissor(DrawPass::SCREEN, colour.size);
        pen.uniforms.view = self.lens.transform();

        pen.images[0] = self.targets.spill[0].texture;
        let chunks = |part: usize| self.scenery.chunks.values().map(move |pieces| &pieces[part]);
        draw_pieces(&pen, Brush::Lit, chunks(0));
        pen.draw(Brush::Lit, &self.machines);
        draw_pieces(&pen, Brush::Lit, chunks(1));
        let is_revealed = self.moment.stage.is_revealed;
        if is_revealed {
            // Each takes its light from beside the lamp, wherever it stands.
            let ([across, up, right, top], eye) = (self.uniforms.spill_view, self.moment.eye());
            pen.uniforms.spill_view = [0.0, 0.0, eye.x * across + right, eye.y * up + top];
        }
        pen.draw(if is_revealed { Brush::Lit } else { Brush::LitInSight }, &self.in_sight[0]);
        pen.uniforms.spill_view = self.uniforms.spill_view;
        pen.draw(Brush::Lit, &self.always[0]);
        pen.draw(if is_revealed { Brush::Veil } else { Brush::VeilInSight }, &self.in_sight[1]);
        pen.draw(Brush::Veil, &self.always[1]);
    }

    /// Everything behind the terrain. It leaves the fan in the target's stencil.
    fn lit_backdrop(&self, target: &RenderTexture) -> DrawPass<'a> {
        let mut pen = self.pen(target, Some(0.0));
        pen.scissor(self.open, target.size);
        self.backdrop(&mut pen);
        pen.uniforms.view = self.lens.transform();
        pen.draw(Brush::Stencil, &self.fan);
        pen.draw(Brush::Light, &self.fan);
        pen.draw(
            Brush::Gloom,
            &self.screen(Fill::translucent(Vec3::ZERO, self.moment.scene.tuning.light.gloom)),
        );
        self.moonlight(&mut pen);
        pen
    }

    /// From the front to the back, so that a hidden pixel is never shaded.
    fn backdrop(&self, pen: &mut DrawPass) {
        let (site, lens) = (&self.scenery.site, self.lens);

        for layer in self.scenery.layers.iter().rev() {
            let nearness = layer.distance.nearness;
            let fog = mix(0.84, 0.27, nearness.powf(0.9));
            pen.uniforms.layer = [
                fog,
                (1.0 - fog) * mix(0.75, 0.1, nearness),
                0.75 * nearness.powi(3),
                AIR_CATCH * (1.0 - 0.5 * nearness),
            ];
            pen.uniforms.nearness = mix(0.2, 0.8, nearness);
            pen.uniforms.view = lens.centred_on(layer.distance.centre(lens.centre)).transform();
            draw_pieces(pen, Brush::Backdrop, layer.strips.values());
        }
        let mut sky = Mesh::default();
        paint_sky(&mut sky, &site.theme, lens.half, site.seed, AIR_CATCH);
        (pen.uniforms.view, pen.uniforms.nearness) = (lens.centred_on(Vec2::ZERO).transform(), 0.1);
        pen.draw(Brush::Flat, &GpuMesh::new(&sky));
    }

    /// What shines among the layers by itself, and so is neither lit nor dimmed, and the storm that hides it.
    fn moonlight(&self, pen: &mut DrawPass) {
        let (site, lens, time) = (&self.scenery.site, self.lens, self.moment.time());
        let (mut moon, mut shafts) = (Mesh::default(), Mesh::default());
        paint_moon(&mut moon, &site.theme, lens.half, site.seed, time);
        paint_shafts(&mut shafts, &site.theme, lens.half, site.seed, time, lens.centre.x * 0.65);
        if site.room.beacon.is_some() {
            paint_far_beacons(&mut shafts, lens.half, self.moment.stage.blaze, time);
        }
        if self.moment.stage.storm > 0.0 {
            shafts.rect(
                -lens.half,
                lens.half,
                Fill::translucent(site.theme.sky * 0.7, 0.62 * self.moment.stage.storm),
            );
        }
        (pen.uniforms.view, pen.uniforms.nearness) = (lens.centred_on(Vec2::ZERO).transform(), 0.15);
        pen.draw(Brush::VeilBehind, &GpuMesh::new(&moon));
        pen.uniforms.nearness = 0.65;
        pen.draw(Brush::VeilBehind, &GpuMesh::new(&shafts));
    }

    /// A shape that covers the screen.
    fn screen(&self, ink: Fill) -> GpuMesh {
        let (mut cover, CameraView { centre, half, .. }) = (Mesh::default(), self.lens);
        cover.rect(centre - half - 1.0, centre + half + 1.0, ink);
        GpuMesh::new(&cover)
    }

    fn mask(&self) {
        let pen = self.pen(&self.targets.colour, Some(0.0));
        pen.draw(Brush::Stencil, &self.fan);
        pen.draw(Brush::VeilInSight, &self.screen(Fill::plain(Vec3::ONE)));
    }

    fn depth(&self) {
        let (layers, gap) = (&self.scenery.layers, self.moment.scene.tuning.ambient.layer_gap);
        let mut pen = self.pen(&self.targets.depth, Some(FRONT_DEPTH));
        pen.scissor(self.open, self.targets.depth.size);
        pen.clear();
        for (index, layer) in layers.iter().enumerate() {
            pen.uniforms.nearness = FRONT_DEPTH - gap * (layers.len() - index) as f32;
            pen.uniforms.view = self.lens.centred_on(layer.distance.centre(self.lens.centre)).transform();
            layer.strips.values().for_each(|strip| pen.draw(Brush::Depth, &strip.shapes));
        }
        (pen.uniforms.nearness, pen.uniforms.view) = (FRONT_DEPTH, self.lens.transform());
        self.scenery.chunks.values().flatten().for_each(|piece| pen.draw(Brush::Depth, &piece.shapes));
        pen.draw(Brush::Depth, &self.machines);
        pen.draw(Brush::Depth, &self.always[0]);
        pen.draw(Brush::Stencil, &self.fan);
        pen.draw(Brush::DepthInSight, &self.in_sight[0]);
    }

    /// Leaves the blurred shadows and the bloom in one image.
    fn effects(&self) {
        let (targets, tuning) = (self.targets, &self.moment.scene.tuning);
        let (ambient, bright, bloom) = (&targets.ambient, &targets.bright, &targets.bloom);
        if tuning.ambient.strength > 0.0 {
            self.depth();
            let mut pen = self.pen(ambient, Some(1.0));
            (pen.images[0], pen.uniforms.reach) =
                (targets.depth.texture, ambient.size.as_vec2().recip().into());
            pen.scissor(self.open, ambient.size);
            pen.draw_fullscreen(Brush::Ambient, &targets.quad);
        } else {
            self.pen(ambient, Some(1.0));
        }
        if tuning.light.bloom > 0.0 {
            self.filter(Brush::Bright, [&targets.colour; 2], bright, 0.25 / bright.size.as_vec2());
            self.blur(
                bright,
                bloom,
                vec2(1.0, self.lens.half.x / self.lens.half.y) * tuning.light.bloom_spread,
            );
        }
        self.filter(
            Brush::Soften,
            [ambient, &bloom[0]],
            &targets.effects,
            tuning.ambient.blur * 2.0 / (ambient.size + targets.effects.size).as_vec2(),
        );
    }
}

/// All the shapes before any details, so that no piece covers its neighbour's.
fn draw_pieces<'a>(pen: &DrawPass, brush: Brush, pieces: impl Iterator<Item = &'a SceneryBatch> + Clone) {
    pieces.clone().for_each(|piece| pen.draw(brush, &piece.shapes));
    pieces.for_each(|piece| pen.draw(brush, &piece.details));
}
