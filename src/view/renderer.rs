//! Draws a stage into the window or into an image. It needs a window either way.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Instant;

use glam::{UVec2, Vec2};
use macroquad::camera::{Camera2D, set_camera, set_default_camera};
use macroquad::miniquad::window::screen_size;
use macroquad::texture::{RenderTarget, RenderTargetParams, render_target_ex};

use super::camera::CameraOverride;
use super::gpu::{Pipelines, flush, is_software};
use super::overlay::Overlay;
use super::passes::{FramePasses, OutputPass};
use super::quality::{AutoQuality, Quality};
use super::scenery::SceneryCache;
use super::stage::ViewState;
use super::targets::{MAX_SIDE, RenderTargets, TargetSizes};
use super::theme::ThemeSet;
use super::ui::{
    Fonts, HudOptions, Menu, UiDrawList, paint_hud, paint_problems, paint_prompt, paint_signs, paint_speech,
};
use crate::diagnostic::{Problem, has_errors};
use crate::runner::RunOptions;

/// A window taller than this has pixels too small to need smoothing.
const SMOOTH_UP_TO: u32 = 1500;

/// What to show, besides the stage.
#[derive(Clone, Copy, Default)]
pub struct RenderOptions<'a> {
    pub pass: OutputPass,
    pub hud: HudOptions<'a>,
    pub problems: &'a [Problem],
    pub overlay: Option<&'a Overlay>,
    pub menu: Option<&'a Menu>,
    /// Nothing shakes the camera.
    pub no_shake: bool,
    pub camera_override: Option<CameraOverride>,
    /// A photograph takes `Auto` as `High`.
    pub quality: Quality,
}

pub struct Renderer {
    programs: Pipelines,
    themes: ThemeSet,
    fonts: Fonts,
    targets: Option<RenderTargets>,
    scenery: Option<SceneryCache>,
    governor: AutoQuality,
    last_shown: Instant,
}

impl Renderer {
    /// A renderer that a run will show each version of its content to. It takes the shaders and themes, and
    /// a problem with any of them refuses the content.
    pub fn attach(setup: &mut RunOptions) -> Result<Rc<RefCell<Self>>, String> {
        let renderer = Rc::new(RefCell::new(Self {
            programs: Pipelines::new(),
            themes: ThemeSet::default(),
            fonts: Fonts::load()?,
            targets: None,
            scenery: None,
            governor: AutoQuality::new(if is_software() { Quality::Medium } else { Quality::High }),
            last_shown: Instant::now(),
        }));
        let (vetter, mut other) = (Rc::clone(&renderer), setup.validator.take());
        setup.validator = Some(Box::new(move |content| {
            let renderer = &mut *vetter.borrow_mut();
            let mut themes = renderer.themes.clone();
            let mut problems = [renderer.programs.prepare(&content.assets), themes.adopt(content)].concat();
            // A driver's word on a file is better than what can be guessed without one.
            let others = other.as_mut().map(|vet| vet(content)).unwrap_or_default();
            let fresh: Vec<_> = others
                .into_iter()
                .filter(|other| problems.iter().all(|own| own.file != other.file))
                .collect();
            problems.extend(fresh);
            if !has_errors(&problems) {
                renderer.programs.commit();
                renderer.themes = themes;
            }
            problems
        }));
        Ok(renderer)
    }

    /// Draws into the window. `blend` is how far the frame is from the tick before to the stage's.
    pub fn draw_window(
        &mut self,
        stage: Option<&ViewState>,
        blend: f32,
        extras: RenderOptions,
    ) -> Result<(), String> {
        let size = Vec2::from(screen_size()).as_uvec2().clamp(UVec2::ONE, UVec2::splat(MAX_SIDE));
        let frame = std::mem::replace(&mut self.last_shown, Instant::now()).elapsed();
        let mut quality = extras.quality;
        if quality == Quality::Auto {
            // Menus, overlays and the workbench have slow frames of their own, which say nothing of the picture.
            if extras.menu.is_none() && extras.overlay.is_none() && extras.camera_override.is_none() {
                self.governor.record_frame(frame);
            }
            quality = self.governor.quality;
        }
        if quality == Quality::High && size.y > SMOOTH_UP_TO {
            quality = Quality::Medium;
        }
        self.draw(stage, blend, RenderOptions { quality, ..extras }, size, None)
    }

    /// The stage as rows of red, green and blue bytes, from the top.
    pub fn screenshot(
        &mut self,
        stage: &ViewState,
        size: UVec2,
        extras: RenderOptions,
    ) -> Result<Vec<u8>, String> {
        let target = render_target_ex(size.x, size.y, RenderTargetParams { sample_count: 0, depth: false });
        self.draw(Some(stage), 1.0, extras, size, Some(&target))?;
        let bytes = target.texture.get_texture_data().bytes;
        let rows = bytes.as_chunks::<4>().0.chunks_exact(size.x as usize).rev();
        let mut pixels = Vec::with_capacity(bytes.len() / 4);
        rows.for_each(|row| pixels.extend(row.iter().map(|&[red, green, blue, _]| [red, green, blue])));
        Ok(pixels.into_flattened())
    }

    fn draw(
        &mut self,
        stage: Option<&ViewState>,
        blend: f32,
        extras: RenderOptions,
        size: UVec2,
        output: Option<&RenderTarget>,
    ) -> Result<(), String> {
        let mut page = UiDrawList::new(&self.fonts, size);
        if let Some((stage, theme)) =
            stage.and_then(|stage| Some((stage, self.themes.for_room(&stage.scene.room)?)))
        {
            let (moment, scene) = (stage.at(blend), &stage.scene);
            let followed = || stage.camera.lens(scene, moment.blend, size, extras.no_shake);
            let lens = extras.camera_override.map_or_else(followed, |vantage| vantage.lens(size));
            let sizes = TargetSizes::new(size, extras.quality, &scene.tuning, lens);
            let kept = self.targets.take().filter(|targets| targets.sizes == sizes);
            let refusal =
                || format!("the graphics driver has no stencil buffer of {} by {} pixels", size.x, size.y);
            let targets =
                self.targets.insert(kept.or_else(|| RenderTargets::new(sizes)).ok_or_else(refusal)?);
            let kept = self.scenery.take().filter(|scenery| scenery.is_for(scene, theme));
            let scenery = self.scenery.insert(kept.unwrap_or_else(|| SceneryCache::new(scene, theme)));
            scenery.update(lens);

            let frame = FramePasses::new(&self.programs, targets, scenery, moment, lens);
            let output = output.map(|target| target.render_pass.raw_miniquad_id());
            frame.draw(extras.pass, output);
            match extras.overlay {
                Some(Overlay::Nav(chart)) => frame.overlay(&chart.paint(lens, &mut page), lens, output),
                Some(Overlay::Map(map)) => {
                    let (mesh, lens) = map.paint(&mut page);
                    frame.overlay(&mesh, lens, output);
                }
                None => {}
            }
            if let Some(menu) = extras.menu {
                menu.paint(&mut page);
            } else if extras.pass == OutputPass::Final && !matches!(extras.overlay, Some(Overlay::Map(_))) {
                paint_speech(&mut page, moment, lens);
                if let Some(names) = extras.hud.key_names {
                    paint_signs(&mut page, moment, lens, names);
                    paint_prompt(&mut page, scene, lens, names);
                }
                paint_hud(&mut page, scene, extras.hud);
            }
        }
        page.size.x *= extras.camera_override.map_or(1.0, |vantage| vantage.clear);
        paint_problems(&mut page, extras.problems, stage.is_some());

        // macroquad turns the window's y over but not a target's, and both are read bottom row first.
        let flip = if output.is_some() { -1.0 } else { 1.0 };
        let (target, zoom) = (size.as_vec2() / 2.0, Vec2::new(2.0, 2.0 * flip) / size.as_vec2());
        set_camera(&Camera2D { target, zoom, render_target: output.cloned(), ..Default::default() });
        page.draw();
        flush();
        set_default_camera();
        Ok(())
    }
}
