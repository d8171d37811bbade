//! Draws a stage into the window or into an image. It needs a window either way.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Instant;

use glam::{UVec2, Vec2};
use macroquad::camera::{Camera2D, set_camera, set_default_camera};
use macroquad::miniquad::window::screen_size;
use macroquad::texture::{RenderTarget, RenderTargetParams, render_target_ex};

use super::camera::Vantage;
use super::gpu::{Programs, flush, is_software};
use super::overlay::Overlay;
use super::passes::{Frame, Pass};
use super::quality::{Governor, Quality};
use super::scenery::Scenery;
use super::stage::Stage;
use super::targets::{MAX_SIDE, Sizes, Targets};
use super::theme::Themes;
use super::ui::{Fonts, Hud, Menu, Page, paint_hud, paint_problems, paint_prompt, paint_signs, paint_speech};
use crate::diagnostic::{Problem, has_errors};
use crate::runner::Setup;

/// A window taller than this has pixels too small to need smoothing.
const SMOOTH_UP_TO: u32 = 1500;

/// What to show, besides the stage.
#[derive(Clone, Copy, Default)]
pub struct Extras<'a> {
    pub pass: Pass,
    pub hud: Hud<'a>,
    pub problems: &'a [Problem],
    pub overlay: Option<&'a Overlay>,
    pub menu: Option<&'a Menu>,
    /// Nothing shakes the camera.
    pub steady: bool,
    pub vantage: Option<Vantage>,
    /// A photograph takes `Auto` as `High`.
    pub quality: Quality,
}

pub struct Renderer {
    programs: Programs,
    themes: Themes,
    fonts: Fonts,
    targets: Option<Targets>,
    scenery: Option<Scenery>,
    governor: Governor,
    last_shown: Instant,
}

impl Renderer {
    /// A renderer that a run will show each version of its content to. It takes the shaders and themes, and
    /// a problem with any of them refuses the content.
    pub fn vetting(setup: &mut Setup) -> Result<Rc<RefCell<Self>>, String> {
        let renderer = Rc::new(RefCell::new(Self {
            programs: Programs::new(),
            themes: Themes::default(),
            fonts: Fonts::load()?,
            targets: None,
            scenery: None,
            governor: Governor::new(if is_software() { Quality::Medium } else { Quality::High }),
            last_shown: Instant::now(),
        }));
        let (vetter, mut other) = (Rc::clone(&renderer), setup.vet.take());
        setup.vet = Some(Box::new(move |content| {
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
    pub fn show(&mut self, stage: Option<&Stage>, blend: f32, extras: Extras) -> Result<(), String> {
        let size = Vec2::from(screen_size()).as_uvec2().clamp(UVec2::ONE, UVec2::splat(MAX_SIDE));
        let frame = std::mem::replace(&mut self.last_shown, Instant::now()).elapsed();
        let mut quality = extras.quality;
        if quality == Quality::Auto {
            // Menus, overlays and the workbench have slow frames of their own, which say nothing of the picture.
            if extras.menu.is_none() && extras.overlay.is_none() && extras.vantage.is_none() {
                self.governor.note(frame);
            }
            quality = self.governor.quality;
        }
        if quality == Quality::High && size.y > SMOOTH_UP_TO {
            quality = Quality::Medium;
        }
        self.draw(stage, blend, Extras { quality, ..extras }, size, None)
    }

    /// The stage as rows of red, green and blue bytes, from the top.
    pub fn photograph(&mut self, stage: &Stage, size: UVec2, extras: Extras) -> Result<Vec<u8>, String> {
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
        stage: Option<&Stage>,
        blend: f32,
        extras: Extras,
        size: UVec2,
        output: Option<&RenderTarget>,
    ) -> Result<(), String> {
        let mut page = Page::new(&self.fonts, size);
        if let Some((stage, theme)) =
            stage.and_then(|stage| Some((stage, self.themes.of(&stage.scene.room)?)))
        {
            let (moment, scene) = (stage.at(blend), &stage.scene);
            let followed = || stage.camera.lens(scene, moment.blend, size, extras.steady);
            let lens = extras.vantage.map_or_else(followed, |vantage| vantage.lens(size));
            let sizes = Sizes::new(size, extras.quality, &scene.tuning, lens);
            let kept = self.targets.take().filter(|targets| targets.sizes == sizes);
            let refusal =
                || format!("the graphics driver has no stencil buffer of {} by {} pixels", size.x, size.y);
            let targets = self.targets.insert(kept.or_else(|| Targets::new(sizes)).ok_or_else(refusal)?);
            let kept = self.scenery.take().filter(|scenery| scenery.suits(scene, theme));
            let scenery = self.scenery.insert(kept.unwrap_or_else(|| Scenery::new(scene, theme)));
            scenery.follow(lens);

            let frame = Frame::new(&self.programs, targets, scenery, moment, lens);
            let output = output.map(|target| target.render_pass.raw_miniquad_id());
            frame.draw(extras.pass, output);
            match extras.overlay {
                Some(Overlay::Chart(chart)) => frame.overlay(&chart.paint(lens, &mut page), lens, output),
                Some(Overlay::Map(map)) => {
                    let (mesh, lens) = map.paint(&mut page);
                    frame.overlay(&mesh, lens, output);
                }
                None => {}
            }
            if let Some(menu) = extras.menu {
                menu.paint(&mut page);
            } else if extras.pass == Pass::Final && !matches!(extras.overlay, Some(Overlay::Map(_))) {
                paint_speech(&mut page, moment, lens);
                if let Some(names) = extras.hud.key_names {
                    paint_signs(&mut page, moment, lens, names);
                    paint_prompt(&mut page, scene, lens, names);
                }
                paint_hud(&mut page, scene, extras.hud);
            }
        }
        page.size.x *= extras.vantage.map_or(1.0, |vantage| vantage.clear);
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
