//! Shader programs from `assets/shaders/`. One that stops compiling keeps its last good version.

use std::collections::BTreeMap;
use std::rc::Rc;

use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, CompareFunc, Comparison, Equation, Pipeline,
    PipelineParams, StencilFaceState, StencilOp, StencilState,
};

use super::raw::with_gl;
use super::shader::{ATTRIBUTES, Shader};
use crate::diagnostic::{Problem, SourceFile};

const FOLDER: &str = "assets/shaders/";

/// How a brush's colour meets what is already there.
#[derive(Clone, Copy)]
enum BlendMode {
    Replace,
    /// Premultiplied alpha. The target's own alpha is kept.
    Over,
    /// Adds in proportion to the target's alpha, which says how much light the pixel catches.
    Shine,
}

/// What a brush does with the stencil and depth buffers.
#[derive(Clone, Copy)]
enum MaskMode {
    Ignore,
    /// Sets the stencil to 1 and draws no colour.
    Write,
    /// Draws only where it is 1.
    Inside,
    /// Draws only where it is 0.
    Outside,
    /// Draws only where nothing nearer has been drawn, which saves shading what is hidden.
    Unhidden,
}

macro_rules! brushes {
    ($($brush:ident: $vertex:literal, $fragment:literal, $mixing:ident, $masking:ident;)*) => {
        /// A pair of shaders and the state that they draw with.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Brush {
            $($brush,)*
        }

        const RECIPES: &[([&str; 2], BlendMode, MaskMode)] =
            &[$(([$vertex, $fragment], BlendMode::$mixing, MaskMode::$masking),)*];
    };
}

brushes! {
    Flat: "mesh.vert", "flat.frag", Replace, Unhidden;
    Backdrop: "backdrop.vert", "backdrop.frag", Replace, Unhidden;
    VeilBehind: "mesh.vert", "flat.frag", Over, Unhidden;
    Gloom: "mesh.vert", "flat.frag", Over, Outside;
    Stencil: "mesh.vert", "flat.frag", Replace, Write;
    Light: "mesh.vert", "light.frag", Shine, Inside;
    Spill: "mesh.vert", "light.frag", Replace, Ignore;
    Lit: "lit.vert", "lit.frag", Replace, Ignore;
    LitInSight: "lit.vert", "lit.frag", Replace, Inside;
    Veil: "mesh.vert", "flat.frag", Over, Ignore;
    VeilInSight: "mesh.vert", "flat.frag", Over, Inside;
    Depth: "mesh.vert", "depth.frag", Replace, Ignore;
    DepthInSight: "mesh.vert", "depth.frag", Replace, Inside;
    Ambient: "ambient.vert", "ambient.frag", Replace, Ignore;
    Blur: "screen.vert", "blur.frag", Replace, Ignore;
    Bright: "screen.vert", "bright.frag", Replace, Ignore;
    Soften: "screen.vert", "soften.frag", Replace, Ignore;
    Composite: "screen.vert", "composite.frag", Replace, Ignore;
    Show: "screen.vert", "show.frag", Replace, Ignore;
}

#[derive(Default)]
struct PipelineSlot {
    /// The text last compiled. Drivers leak a little on each try, so the same text is never tried twice.
    tried: Option<[SourceFile; 2]>,
    /// What that text made, until a reload is accepted whole.
    waiting: Option<GpuPipeline>,
    program: Option<GpuPipeline>,
    problem: Option<Problem>,
}

pub struct Pipelines(Vec<PipelineSlot>);

impl Pipelines {
    pub fn new() -> Self {
        Self(RECIPES.iter().map(|_| PipelineSlot::default()).collect())
    }

    /// Compiles the shaders among `assets` that changed, and lists what is wrong with any of them.
    pub fn prepare(&mut self, assets: &BTreeMap<String, SourceFile>) -> Vec<Problem> {
        let find = |file: &str| {
            let path = format!("{FOLDER}{file}.glsl");
            let source = assets.get(&path).cloned();
            source.ok_or_else(|| Problem::in_file(path, "this shader is missing"))
        };
        // Several brushes use the same pair, and each compiled pair costs a software driver about a megabyte.
        let mut compiled = BTreeMap::new();
        for (slot, &(pair @ [vertex, fragment], mixing, masking)) in self.0.iter_mut().zip(RECIPES) {
            match find(vertex).and_then(|vertex| Ok([vertex, find(fragment)?])) {
                Err(missing) => (slot.tried, slot.problem) = (None, Some(missing)),
                Ok(sources) if slot.tried.as_ref() == Some(&sources) => {}
                Ok(sources) => {
                    let shader =
                        compiled.entry(pair).or_insert_with(|| Shader::compile(&sources).map(Rc::new));
                    let program = shader.clone().map(|shader| GpuPipeline::new(shader, mixing, masking));
                    slot.problem = program.map(|program| slot.waiting = Some(program)).err();
                    slot.tried = Some(sources);
                }
            }
        }
        let mut problems: Vec<Problem> = self.0.iter().filter_map(|slot| slot.problem.clone()).collect();
        problems.sort();
        problems.dedup();
        problems
    }

    /// Draws with what has been prepared from now on.
    pub fn commit(&mut self) {
        self.0.iter_mut().for_each(|slot| slot.program = slot.waiting.take().or(slot.program.take()));
    }

    pub(super) fn pipeline(&self, brush: Brush) -> Option<Pipeline> {
        self.0[brush as usize].program.as_ref().map(|program| program.pipeline)
    }
}

struct GpuPipeline {
    pipeline: Pipeline,
    _shader: Rc<Shader>,
}

impl GpuPipeline {
    fn new(shader: Rc<Shader>, mixing: BlendMode, masking: MaskMode) -> Self {
        let layout = [BufferLayout::default()];
        let pipeline = with_gl(|gl| gl.new_pipeline(&layout, &ATTRIBUTES, shader.0, state(mixing, masking)));
        Self { pipeline, _shader: shader }
    }
}

impl Drop for GpuPipeline {
    fn drop(&mut self) {
        with_gl(|gl| gl.delete_pipeline(self.pipeline));
    }
}

fn state(mixing: BlendMode, masking: MaskMode) -> PipelineParams {
    let over =
        |source| BlendState::new(Equation::Add, source, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
    let color_blend = match mixing {
        BlendMode::Replace => None,
        BlendMode::Over => Some(over(BlendFactor::One)),
        BlendMode::Shine => Some(over(BlendFactor::Value(BlendValue::DestinationAlpha))),
    };
    let stencil = |test_func, pass_op| {
        let (fail_op, depth_fail_op) = (StencilOp::Keep, StencilOp::Keep);
        let face = StencilFaceState {
            fail_op,
            depth_fail_op,
            pass_op,
            test_func,
            test_ref: 1,
            test_mask: !0,
            write_mask: !0,
        };
        Some(StencilState { front: face, back: face })
    };
    let (stencil_test, writes) = match masking {
        MaskMode::Ignore | MaskMode::Unhidden => (None, true),
        MaskMode::Write => (stencil(CompareFunc::Always, StencilOp::Replace), false),
        MaskMode::Inside => (stencil(CompareFunc::Equal, StencilOp::Keep), true),
        MaskMode::Outside => (stencil(CompareFunc::NotEqual, StencilOp::Keep), true),
    };
    PipelineParams {
        color_blend,
        alpha_blend: color_blend.map(|_| BlendState::new(Equation::Add, BlendFactor::Zero, BlendFactor::One)),
        stencil_test,
        depth_test: Comparison::LessOrEqual,
        depth_write: matches!(masking, MaskMode::Unhidden),
        color_write: (writes, writes, writes, writes),
        ..Default::default()
    }
}
