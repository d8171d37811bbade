//! Draws a [`ViewState`] into the window or into an image. It needs a window either way.

use std::cell::RefCell;
use std::rc::Rc;

use glam::{UVec2, Vec2};
use macroquad::camera::{Camera2D, set_camera, set_default_camera};
use macroquad::miniquad::window::{dpi_scale, screen_size};
use macroquad::texture::{RenderTarget, RenderTargetParams, render_target_ex};

use super::camera::CameraOverride;
use super::check_art;
use super::gpu::{Pipelines, flush, is_software};
use super::map_art::MapArt;
use super::overlay::NavOrMapOverlay;
use super::passes::{DisplayedRenderPass, FramePasses};
use super::quality::{AutoQuality, Quality};
use super::scenery::SceneryCache;
use super::sprites::SpriteTextures;
use super::state::{InterpolatedFrame, ViewState};
use super::targets::{MAX_SIDE, RenderTargetSizes, RenderTargets};
use super::theme::ThemeSet;
use super::ui::{self, Fonts, HudText, Menu, UiDrawList};
use crate::content::Content;
use crate::diagnostic::Problem;
use crate::platform::Instant;
use crate::runner::RunOptions;

/// A window taller than this has pixels too small to need smoothing.
const SMOOTH_UP_TO: u32 = 1500;
/// So has a screen this dense, however small the window.
const SMOOTH_UP_TO_DENSITY: f32 = 2.0;

type Result<T> = std::result::Result<T, String>;

/// What to show, besides the game.
#[derive(Clone, Copy, Default)]
pub struct RenderOptions<'a> {
    pub pass: DisplayedRenderPass,
    pub hud: HudText<'a>,
    pub problems: &'a [Problem],
    /// The share that is done of a long bake.
    pub bake_progress: Option<f32>,
    pub overlay: Option<&'a NavOrMapOverlay>,
    pub menu: Option<&'a Menu>,
    /// Nothing shakes the camera.
    pub no_shake: bool,
    /// A factor on the picture, but not on what is drawn over it.
    pub brightness: Option<f32>,
    pub camera_override: Option<CameraOverride>,
    /// A screenshot takes `Auto` as `High`.
    pub quality: Quality,
}

pub struct Renderer {
    pipelines: Pipelines,
    themes: ThemeSet,
    fonts: Fonts,
    sprite_textures: SpriteTextures,
    targets: Option<RenderTargets>,
    scenery: Option<SceneryCache>,
    map_art: MapArt,
    auto_quality: AutoQuality,
    last_shown: Instant,
}

impl Renderer {
    /// A renderer that validates each version of a run's content, and takes its look as it starts to run. A
    /// problem with a shader or a theme refuses it.
    pub fn attach(options: &mut RunOptions) -> Result<Rc<RefCell<Self>>> {
        let renderer = Rc::new(RefCell::new(Self {
            pipelines: Pipelines::default(),
            themes: ThemeSet::default(),
            fonts: Fonts::load()?,
            sprite_textures: SpriteTextures::default(),
            targets: None,
            scenery: None,
            map_art: MapArt::default(),
            auto_quality: AutoQuality::new(if is_software() || dpi_scale() >= SMOOTH_UP_TO_DENSITY {
                Quality::Medium
            } else {
                Quality::High
            }),
            last_shown: Instant::now(),
        }));
        Self::attach_again(&renderer, options);
        Ok(renderer)
    }

    /// The same for a run that takes the place of the last.
    pub fn attach_again(renderer: &Rc<RefCell<Self>>, options: &mut RunOptions) {
        let (shared, mut earlier) = (Rc::clone(renderer), options.validator.take());
        options.validator = Some(Box::new(move |content| {
            let others = if let Some(validate) = &mut earlier { validate(content) } else { Vec::new() };
            shared.borrow_mut().check(content, others)
        }));
        let shared = Rc::clone(renderer);
        options.on_swap = Some(Box::new(move |content| shared.borrow_mut().adopt(content)));
    }

    /// The problems with the content's shaders and themes, and then `others`.
    fn check(&mut self, content: &Content, mut others: Vec<Problem>) -> Vec<Problem> {
        let mut themes = self.themes.clone();
        let mut problems = [self.pipelines.prepare(&content.assets), themes.adopt(content)].concat();
        // The driver's errors for a file replace those that were found without a driver.
        others.retain(|other| problems.iter().all(|own| own.file != other.file));
        problems.extend(others);
        if let Err(problem) = self.fonts.prepare(content)
            && !problems.contains(&problem)
        {
            problems.push(problem);
        }
        problems.extend(check_art(content));
        problems
    }

    fn adopt(&mut self, content: &Content) {
        // A later save with an error may have been checked since this one was.
        self.pipelines.prepare(&content.assets);
        self.pipelines.commit();
        self.themes.adopt(content);
        if self.fonts.prepare(content).is_ok() {
            self.fonts.commit();
        }
        self.sprite_textures.adopt(&content.media);
        self.map_art.adopt(content);
    }

    /// Draws into the window. `blend` is how far the frame is from the tick before to the latest.
    pub fn draw_window(&mut self, state: Option<&ViewState>, blend: f32, opts: RenderOptions) -> Result<()> {
        let size = Vec2::from(screen_size()).as_uvec2().clamp(UVec2::ONE, UVec2::splat(MAX_SIDE));
        let frame = std::mem::replace(&mut self.last_shown, Instant::now()).elapsed();
        let mut quality = opts.quality;
        if quality == Quality::Auto {
            // Menus, overlays and the workbench have slow frames of their own, which say nothing of the
            // picture.
            if opts.menu.is_none() && opts.overlay.is_none() && opts.camera_override.is_none() {
                self.auto_quality.record_frame(frame);
            }
            quality = self.auto_quality.quality;
        }
        if quality == Quality::High && size.y > SMOOTH_UP_TO {
            quality = Quality::Medium;
        }
        self.draw(state, blend, RenderOptions { quality, ..opts }, size, None)
    }

    /// The picture as rows of red, green and blue bytes, from the top.
    pub fn screenshot(&mut self, state: &ViewState, size: UVec2, options: RenderOptions) -> Result<Vec<u8>> {
        let target = render_target_ex(size.x, size.y, RenderTargetParams { sample_count: 0, depth: false });
        self.draw(Some(state), 1.0, options, size, Some(&target))?;
        let bytes = target.texture.get_texture_data().bytes;
        let rows = bytes.as_chunks::<4>().0.chunks_exact(size.x as usize).rev();
        let mut pixels = Vec::with_capacity(bytes.len() / 4);
        for row in rows {
            pixels.extend(row.iter().map(|&[red, green, blue, _]| [red, green, blue]));
        }
        Ok(pixels.into_flattened())
    }

    fn draw(
        &mut self,
        state: Option<&ViewState>,
        blend: f32,
        options: RenderOptions,
        size: UVec2,
        output: Option<&RenderTarget>,
    ) -> Result<()> {
        let mut ui = UiDrawList::new(&self.fonts, size);
        if let Some(state) = state
            && let Some(theme) = self.themes.for_room(&state.snapshot.room)
        {
            let (snapshot, blend) = (&state.snapshot, blend.clamp(0.0, 1.0));
            let view = match options.camera_override {
                Some(camera) => camera.view(size),
                None => state.camera.view(snapshot, blend, size, options.no_shake),
            };
            let sizes = RenderTargetSizes::new(size, options.quality, &snapshot.tuning, view);
            self.targets.take_if(|targets| targets.sizes != sizes);
            if self.targets.is_none() {
                self.targets = RenderTargets::new(sizes);
            }
            let UVec2 { x, y } = size;
            let refusal = || format!("the graphics driver has no stencil buffer of {x} by {y} pixels");
            let targets = self.targets.as_ref().ok_or_else(refusal)?;
            self.scenery.take_if(|scenery| !scenery.fits(snapshot, theme));
            self.map_art.set_room(&snapshot.room);
            let levels = self.map_art.levels();
            let scenery = self.scenery.get_or_insert_with(|| SceneryCache::new(snapshot, theme, levels));
            scenery.set_room(&snapshot.room, levels);
            scenery.update(view);

            let frame = InterpolatedFrame { state, snapshot, blend, view };
            self.map_art.update(view, frame.time());
            let passes = FramePasses::new(
                &self.pipelines,
                targets,
                scenery,
                &mut self.sprite_textures,
                &self.map_art,
                frame,
            );
            let output = output.map(|target| target.render_pass.raw_miniquad_id());
            passes.draw(options.pass, output);
            if let Some(factor) = options.brightness {
                passes.brighten(factor, output);
            }
            match options.overlay {
                Some(NavOrMapOverlay::Nav(nav)) => passes.overlay(&nav.paint(view, &mut ui), view, output),
                Some(NavOrMapOverlay::Map(map)) => {
                    let (mesh, view) = map.paint(&mut ui);
                    passes.overlay(&mesh, view, output);
                }
                Some(NavOrMapOverlay::PlayerMap(map)) => {
                    let (mesh, view) = map.paint(&mut ui, options.hud.key_names);
                    passes.overlay(&mesh, view, output);
                }
                None => {}
            }
            if let Some(menu) = options.menu {
                menu.paint(&mut ui, !state.snapshot.game.has_darkness);
            } else if options.pass == DisplayedRenderPass::Final
                && !matches!(options.overlay, Some(NavOrMapOverlay::Map(_) | NavOrMapOverlay::PlayerMap(_)))
            {
                ui::paint_speech(&mut ui, frame);
                if let Some(names) = options.hud.key_names {
                    ui::paint_signs(&mut ui, frame, names);
                    ui::paint_prompt(&mut ui, snapshot, view, names);
                }
                ui::paint_hud(&mut ui, snapshot, options.hud);
                if snapshot.tuning.hints.exposure > 0 && snapshot.player.health > 0 {
                    ui::paint_exposure(&mut ui, state.exposure(), snapshot.game.player.has_lamp);
                }
            }
        }
        ui.size.x *= options.camera_override.map_or(1.0, |camera| camera.uncovered_width);
        ui::paint_problems(&mut ui, options.problems, state.is_some());
        if let Some(share) = options.bake_progress {
            ui::paint_bake_progress(&mut ui, share);
        }

        // macroquad turns the window's y over but not a target's, and both are read bottom row first.
        let flip = if output.is_some() { -1.0 } else { 1.0 };
        let (target, zoom) = (size.as_vec2() / 2.0, Vec2::new(2.0, 2.0 * flip) / size.as_vec2());
        set_camera(&Camera2D { target, zoom, render_target: output.cloned(), ..Default::default() });
        ui.draw();
        flush();
        set_default_camera();
        Ok(())
    }
}
