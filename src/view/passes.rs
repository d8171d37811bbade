//! The passes of one frame, in order: spill, colour, depth, ambient shadows, bloom, composite.

use glam::Vec3;
use macroquad::miniquad::RenderPass;

use super::backdrop::{paint_far_beacons, paint_moon, paint_shafts, paint_sky};
use super::camera::CameraView;
use super::draw::{ArtSeed, Fill, Mesh, lerp};
use super::dynamic::DynamicMeshes;
use super::gpu::{DrawPass, GpuMesh, PipelineId, Pipelines, RenderTexture, Uniforms};
use super::lights::{LightMeshes, sight_mesh};
use super::map_art::{ArtSide, MAX_GAPS, MapArt};
use super::scenery::{SceneryBatch, SceneryCache};
use super::sprites::{SpriteBatches, SpriteLayers, SpriteTextures};
use super::state::InterpolatedFrame;
use super::targets::{RenderTargets, SPILL_DENSITY};
use crate::geometry::{Aabb, Vec2, vec2};

/// The depth of the terrain and of bodies. Each layer behind is `ambient.layer_gap` less.
const FRONT_DEPTH: f32 = 0.8;

/// The picture, or one of the images that it is made from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DisplayedRenderPass {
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

impl DisplayedRenderPass {
    pub const NAMES: [&str; 5] = ["final", "colour", "depth", "ambient", "mask"];

    /// An unknown name gives `Final`.
    pub fn named(name: &str) -> Self {
        let passes = [Self::Final, Self::Colour, Self::Depth, Self::Ambient, Self::Mask];
        passes.into_iter().find(|&pass| Self::NAMES[pass as usize] == name).unwrap_or_default()
    }
}

pub struct FramePasses<'a> {
    pipelines: &'a Pipelines,
    targets: &'a RenderTargets,
    scenery: &'a SceneryCache,
    map_art: &'a MapArt,
    frame: InterpolatedFrame<'a>,
    uniforms: Uniforms,
    /// The part of the screen in which anything shows behind the terrain, from -1 to 1 and with y up.
    open: Aabb,
    /// What the player sees by the lamp.
    sight_polygon: GpuMesh,
    /// The player's line of sight and the carried lights, if there are any.
    lights: Option<[GpuMesh; 2]>,
    cones: GpuMesh,
    machines: GpuMesh,
    /// Solid and glowing.
    in_sight: [GpuMesh; 2],
    always: [GpuMesh; 2],
    sprites: SpriteLayers<SpriteBatches>,
}

impl<'a> FramePasses<'a> {
    pub fn new(
        pipelines: &'a Pipelines,
        targets: &'a RenderTargets,
        scenery: &'a SceneryCache,
        textures: &mut SpriteTextures,
        map_art: &'a MapArt,
        frame: InterpolatedFrame<'a>,
    ) -> Self {
        let (tuning, theme, time) = (&frame.snapshot.tuning, &scenery.art.theme, frame.time());
        let (light, ambient, view, radius) =
            (&tuning.light, &tuning.ambient, frame.view, frame.state.lamp_radius);
        let eye = frame.eye();
        let outline = if frame.snapshot.game.has_darkness {
            sight_mesh(frame, radius)
        } else {
            screen_cover(view, Fill::CLEAR)
        };
        let lights = LightMeshes::paint(frame).map(|it| [&it.line_of_sight, &it.lit].map(GpuMesh::new));
        let dynamic = DynamicMeshes::paint(&scenery.art, frame);

        let flicker = 1.0 - light.flicker * ArtSeed::named("flame").noise(time * 9.0);
        let brightness = light.brightness * flicker * lerp(0.62, 1.0, frame.lamp_openness());
        let half = targets.spill[0].size.as_vec2() / SPILL_DENSITY / 2.0;
        let spill = CameraView { centre: view.centre.round(), half, ..view };
        let shift = vec2(ambient.shift_right, ambient.shift_up);
        let (dawn, air) = (frame.state.dawn, frame.state.dawn.air(theme));
        let to_uv = vec2(1.0, view.half.x / view.half.y);
        let uniforms = Uniforms {
            view: view.transform(),
            spill_view: spill.transform(),
            time,
            sky: air.sky.into(),
            haze: air.haze.into(),
            shade: air.shade.into(),
            lamp: [eye.x, eye.y, radius, 0.0],
            has_lights: if lights.is_some() { 1.0 } else { 0.0 },
            glare: [dawn.mix(brightness, 0.0), light.falloff, light.warmth, dawn.mix(light.gloom, 0.0)],
            art_light: if frame.snapshot.game.has_darkness { dawn.mix(light.art, 1.0) } else { 1.0 },
            layer_gap: ambient.layer_gap,
            light_edge: light.edge,
            disc: targets.disc.map(|point| ((point * ambient.spread + shift) * to_uv).into()),
            occlusion: [ambient.threshold, ambient.cutoff, ambient.strength],
            bloom: [light.bloom, light.bloom_threshold],
            grade: [light.vignette, frame.state.fade],
            ..Uniforms::default()
        };
        // A map's art may leave any part of a wall's cell clear.
        let open = if map_art.is_in_view() {
            DrawPass::SCREEN
        } else {
            view.to_clip_space(scenery.art.open_bounds(view.cells(1)))
        };
        let [sight_polygon, cones, machines] =
            [&outline, &dynamic.cones, &dynamic.machines].map(GpuMesh::new);
        let in_sight = [&dynamic.in_sight.solid, &dynamic.in_sight.glow].map(GpuMesh::new);
        let always = [&dynamic.always.solid, &dynamic.always.glow].map(GpuMesh::new);
        Self {
            pipelines,
            targets,
            scenery,
            map_art,
            frame,
            uniforms,
            open,
            sight_polygon,
            lights,
            cones,
            machines,
            in_sight,
            always,
            sprites: dynamic.sprites.upload(textures),
        }
    }

    /// Draws into `output`, or into the window if there is none.
    pub fn draw(&self, pass: DisplayedRenderPass, output: Option<RenderPass>) {
        let targets = self.targets;
        match pass {
            DisplayedRenderPass::Mask => self.mask(),
            DisplayedRenderPass::Depth => self.depth(),
            DisplayedRenderPass::Colour => self.colour(),
            DisplayedRenderPass::Final | DisplayedRenderPass::Ambient => {
                self.colour();
                self.effects();
            }
        }
        let (pipeline_id, image, show_alpha) = match pass {
            DisplayedRenderPass::Final => (PipelineId::Composite, &targets.colour, 0.0),
            DisplayedRenderPass::Colour | DisplayedRenderPass::Mask => {
                (PipelineId::Show, &targets.colour, 0.0)
            }
            DisplayedRenderPass::Depth => (PipelineId::Show, &targets.depth, 0.0),
            DisplayedRenderPass::Ambient => (PipelineId::Show, &targets.effects, 1.0),
        };
        let mut last = self.begin_on(output, None);
        (last.images, last.uniforms.show_alpha) = ([image.texture, targets.effects.texture], show_alpha);
        last.draw_fullscreen(pipeline_id, &targets.quad);
    }

    /// Multiplies the finished picture by up to 2. It asks nothing of the shaders, which may be a game's own.
    pub fn brighten(&self, factor: f32, output: Option<RenderPass>) {
        let grey = Fill::plain(Vec3::splat(factor / 2.0));
        self.begin_on(output, None).draw(PipelineId::Brightness, &self.screen_quad(grey));
    }

    /// Draws a mesh over the finished picture.
    pub fn overlay(&self, mesh: &Mesh, view: CameraView, output: Option<RenderPass>) {
        let mut pass = self.begin_on(output, None);
        pass.uniforms.view = view.transform();
        pass.draw(PipelineId::Translucent, &GpuMesh::new(mesh));
    }

    fn begin_on(&self, output: Option<RenderPass>, clear: Option<f32>) -> DrawPass<'a> {
        DrawPass::begin(self.pipelines, output, clear, self.uniforms, [self.targets.blank.texture; 2])
    }

    fn pass(&self, target: &RenderTexture, clear: f32) -> DrawPass<'a> {
        self.begin_on(Some(target.pass), Some(clear))
    }

    /// Fills `to` from `from`. `reach` is how far apart the shader's samples are, as a fraction of the image.
    fn filter(&self, pipeline_id: PipelineId, from: [&RenderTexture; 2], to: &RenderTexture, reach: Vec2) {
        let mut pass = self.begin_on(Some(to.pass), None);
        (pass.images, pass.uniforms.reach) = (from.map(|image| image.texture), reach.into());
        pass.draw_fullscreen(pipeline_id, &self.targets.quad);
    }

    fn blur(&self, from: &RenderTexture, [image, spare]: &[RenderTexture; 2], reach: Vec2) {
        self.filter(PipelineId::Blur, [from; 2], spare, reach * Vec2::X);
        self.filter(PipelineId::Blur, [spare; 2], image, reach * Vec2::Y);
    }

    /// Sets the stencil wherever the player sees: by the lamp, or by a carried light in line of sight.
    fn stencil(&self, pass: &DrawPass) {
        if let Some([line_of_sight, lit]) = &self.lights {
            pass.draw(PipelineId::StencilLine, line_of_sight);
            pass.draw(PipelineId::StencilLit, lit);
        }
        pass.draw(PipelineId::Stencil, &self.sight_polygon);
    }

    /// Blurs the carried lights, and the lamp if `has_lamp`, into the walls.
    fn spill(&self, images: &[RenderTexture; 2], has_lamp: bool) {
        if has_lamp && !self.frame.snapshot.game.has_darkness {
            self.pass(&images[0], 1.0);
            return;
        }
        let mut pass = self.pass(&images[0], 0.0);
        pass.uniforms.view = self.uniforms.spill_view;
        if has_lamp {
            pass.draw(PipelineId::Spill, &self.sight_polygon);
        }
        if let Some([_, lit]) = &self.lights {
            self.stencil(&pass);
            pass.draw(PipelineId::TranslucentInSight, lit);
        }
        drop(pass);
        let distance = self.frame.snapshot.tuning.light.spill * SPILL_DENSITY;
        self.blur(&images[0], images, distance / images[0].size.as_vec2());
    }

    fn colour(&self) {
        self.spill(&self.targets.spill, true);
        if self.lights.is_some() {
            self.spill(&self.targets.carried_spill, false);
        }
        let RenderTargets { colour, backdrop, quad, .. } = self.targets;
        let mut pass = self.lit_backdrop(backdrop.as_ref().unwrap_or(colour));
        if let Some(backdrop) = backdrop {
            drop(pass);
            pass = self.pass(colour, 0.0);
            pass.images[0] = backdrop.texture;
            pass.scissor(self.open, colour.size);
            pass.draw_fullscreen(PipelineId::Show, quad);
            self.stencil(&pass);
        }
        pass.scissor(DrawPass::SCREEN, colour.size);
        pass.uniforms.view = self.frame.view.transform();

        pass.images = [self.targets.spill[0].texture, self.targets.carried_spill[0].texture];
        self.map_art.draw_colour(&mut pass, self.frame.view, colour.size, ArtSide::BehindBodies);
        pass.draw(PipelineId::Translucent, &self.cones);
        let chunks = |part: usize| self.scenery.chunks.values().map(move |batches| &batches[part]);
        draw_batches(&pass, PipelineId::Lit, chunks(0));
        pass.draw(PipelineId::Lit, &self.machines);
        draw_batches(&pass, PipelineId::Lit, chunks(1));
        self.sprites.behind.draw(&pass, PipelineId::Textured);
        let (mut solid, mut glow) = (PipelineId::LitInSight, PipelineId::TranslucentInSight);
        let mut textured = PipelineId::TexturedInSight;
        if self.frame.state.is_revealed {
            (solid, glow, textured) = (PipelineId::Lit, PipelineId::Translucent, PipelineId::Textured);
            // Each creature takes its light from beside the lamp, wherever it stands.
            let ([across, up, right, top], eye) = (self.uniforms.spill_view, self.frame.eye());
            pass.uniforms.spill_view = [0.0, 0.0, eye.x * across + right, eye.y * up + top];
        }
        self.sprites.in_sight.draw(&pass, textured);
        pass.draw(solid, &self.in_sight[0]);
        pass.uniforms.spill_view = self.uniforms.spill_view;
        self.sprites.always.draw(&pass, PipelineId::Textured);
        pass.draw(PipelineId::Lit, &self.always[0]);
        self.map_art.draw_colour(&mut pass, self.frame.view, colour.size, ArtSide::BeforeBodies);
        pass.draw(glow, &self.in_sight[1]);
        pass.draw(PipelineId::Translucent, &self.always[1]);
    }

    /// Everything behind the terrain. It leaves what the player sees in the target's stencil.
    fn lit_backdrop(&self, target: &RenderTexture) -> DrawPass<'a> {
        let mut pass = self.pass(target, 0.0);
        if self.map_art.hides_backdrop() {
            self.stencil(&pass);
            return pass;
        }
        pass.scissor(self.open, target.size);
        self.backdrop(&mut pass);
        pass.uniforms.view = self.frame.view.transform();
        pass.draw(PipelineId::Stencil, &self.sight_polygon);
        if self.frame.snapshot.game.has_darkness {
            pass.draw(PipelineId::Light, &self.sight_polygon);
        }
        let gloom = self.frame.state.dawn.mix(self.frame.snapshot.tuning.light.gloom, 0.0);
        pass.draw(PipelineId::Gloom, &self.screen_quad(Fill::translucent(Vec3::ZERO, gloom)));
        if let Some([_, lit]) = &self.lights {
            self.stencil(&pass);
            pass.draw(PipelineId::CarriedLight, lit);
        }
        self.sky_lights(&mut pass);
        pass
    }

    /// From the front to the back, so that a hidden pixel is never shaded.
    fn backdrop(&self, pass: &mut DrawPass) {
        let (art, view) = (&self.scenery.art, self.frame.view);

        let air_reflectance = self.frame.snapshot.tuning.light.haze;
        for layer in self.scenery.layers.iter().rev() {
            let nearness = layer.parallax.nearness;
            let fog = lerp(0.84, 0.27, nearness.powf(0.9));
            let mist = (1.0 - fog) * lerp(0.75, 0.1, nearness);
            let reflectance = air_reflectance * (1.0 - 0.5 * nearness);
            pass.uniforms.layer = [fog, mist, 0.75 * nearness.powi(3), reflectance];
            pass.uniforms.nearness = lerp(0.2, 0.8, nearness);
            pass.uniforms.view = layer.parallax.view(view).transform();
            draw_batches(pass, PipelineId::Backdrop, layer.strips.values());
        }
        let mut sky = Mesh::default();
        let air = self.frame.state.dawn.air(&art.theme);
        paint_sky(&mut sky, air, art.theme.moon, view.half, art.seed, air_reflectance);
        pass.uniforms.view = CameraView { centre: Vec2::ZERO, ..view }.transform();
        pass.uniforms.nearness = 0.1;
        pass.draw(PipelineId::Flat, &GpuMesh::new(&sky));
    }

    /// The moon, light shafts and far beacons, which the lamp neither lights nor dims, and the rain's
    /// overcast.
    fn sky_lights(&self, pass: &mut DrawPass) {
        let (art, view, time) = (&self.scenery.art, self.frame.view, self.frame.time());
        let (mut moon, mut shafts) = (Mesh::default(), Mesh::default());
        let strength = self.frame.snapshot.tuning.light.sky;
        paint_moon(&mut moon, &art.theme, view.half, art.seed, time, strength);
        paint_shafts(&mut shafts, &art.theme, view.half, art.seed, time, view.centre.x * 0.65);
        shafts.fade(strength * strength);
        if art.room.beacon.is_some() {
            paint_far_beacons(&mut shafts, view.half, self.frame.state.beacon_fire, time);
        }
        if self.frame.state.rain_strength > 0.0 {
            let opacity = 0.62 * self.frame.state.rain_strength * strength * strength;
            let overcast = Fill::translucent(art.theme.sky * 0.7 * strength, opacity);
            shafts.rect(-view.half, view.half, overcast);
        }
        pass.uniforms.view = CameraView { centre: Vec2::ZERO, ..view }.transform();
        pass.uniforms.nearness = 0.15;
        pass.draw(PipelineId::TranslucentBehind, &GpuMesh::new(&moon));
        pass.uniforms.nearness = 0.65;
        pass.draw(PipelineId::TranslucentBehind, &GpuMesh::new(&shafts));
    }

    fn screen_quad(&self, fill: Fill) -> GpuMesh {
        GpuMesh::new(&screen_cover(self.frame.view, fill))
    }

    fn mask(&self) {
        let pass = self.pass(&self.targets.colour, 0.0);
        self.stencil(&pass);
        pass.draw(PipelineId::TranslucentInSight, &self.screen_quad(Fill::plain(Vec3::ONE)));
    }

    fn depth(&self) {
        let (layers, gap) = (&self.scenery.layers, self.frame.snapshot.tuning.ambient.layer_gap);
        let mut pass = self.pass(&self.targets.depth, FRONT_DEPTH);
        pass.scissor(self.open, self.targets.depth.size);
        pass.clear();
        let art_gaps = if self.map_art.is_in_view() { usize::from(MAX_GAPS) } else { 0 };
        for (index, layer) in layers.iter().enumerate().filter(|_| !self.map_art.hides_backdrop()) {
            pass.uniforms.nearness = FRONT_DEPTH - gap * (art_gaps + layers.len() - index) as f32;
            pass.uniforms.view = layer.parallax.view(self.frame.view).transform();
            for strip in layer.strips.values() {
                pass.draw(PipelineId::Depth, &strip.shapes);
            }
        }
        (pass.uniforms.nearness, pass.uniforms.view) = (FRONT_DEPTH, self.frame.view.transform());
        for side in [ArtSide::BehindBodies, ArtSide::BeforeBodies] {
            self.map_art.draw(
                &mut pass,
                PipelineId::TexturedDepth,
                self.frame.view,
                self.targets.depth.size,
                side,
            );
        }
        for batch in self.scenery.chunks.values().flatten() {
            pass.draw(PipelineId::Depth, &batch.shapes);
        }
        pass.draw(PipelineId::Depth, &self.machines);
        pass.draw(PipelineId::Depth, &self.always[0]);
        self.sprites.behind.draw(&pass, PipelineId::TexturedDepth);
        self.sprites.always.draw(&pass, PipelineId::TexturedDepth);
        self.stencil(&pass);
        self.sprites.in_sight.draw(&pass, PipelineId::TexturedDepthInSight);
        pass.draw(PipelineId::DepthInSight, &self.in_sight[0]);
    }

    /// Leaves the blurred shadows and the bloom in one image.
    fn effects(&self) {
        let (targets, tuning) = (self.targets, &self.frame.snapshot.tuning);
        let (ambient, bright, bloom) = (&targets.ambient, &targets.bright, &targets.bloom);
        if tuning.ambient.strength > 0.0 {
            self.depth();
            let mut pass = self.pass(ambient, 1.0);
            pass.images[0] = targets.depth.texture;
            pass.uniforms.reach = ambient.size.as_vec2().recip().into();
            pass.scissor(self.open, ambient.size);
            pass.draw_fullscreen(PipelineId::Ambient, &targets.quad);
        } else {
            self.pass(ambient, 1.0);
        }
        if tuning.light.bloom > 0.0 {
            self.filter(PipelineId::Bright, [&targets.colour; 2], bright, 0.25 / bright.size.as_vec2());
            let half = self.frame.view.half;
            self.blur(bright, bloom, vec2(1.0, half.x / half.y) * tuning.light.bloom_spread);
        }
        let reach = tuning.ambient.blur * 2.0 / (ambient.size + targets.effects.size).as_vec2();
        self.filter(PipelineId::Soften, [ambient, &bloom[0]], &targets.effects, reach);
    }
}

/// A shape that covers the screen.
fn screen_cover(CameraView { centre, half, .. }: CameraView, fill: Fill) -> Mesh {
    let mut cover = Mesh::default();
    cover.rect(centre - half - 1.0, centre + half + 1.0, fill);
    cover
}

/// All the shapes before any details, so that no batch covers its neighbour's.
fn draw_batches<'a>(pass: &DrawPass, id: PipelineId, all: impl Iterator<Item = &'a SceneryBatch> + Clone) {
    for batch in all.clone() {
        pass.draw(id, &batch.shapes);
    }
    for batch in all {
        pass.draw(id, &batch.details);
    }
}
