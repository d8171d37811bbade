//! Shader programs from `assets/shaders/`. One that stops compiling keeps its last good version.

use std::collections::BTreeMap;
use std::rc::Rc;

use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, CompareFunc, Comparison, Equation, Pipeline,
    PipelineParams, StencilFaceState, StencilOp, StencilState,
};

use super::raw::with_gl;
use super::shader::Shader;
use crate::diagnostic::{Problem, SourceFile};

const FOLDER: &str = "assets/shaders/";

/// How a pipeline's colour is blended with the target's.
#[derive(Clone, Copy)]
enum BlendMode {
    Replace,
    /// Premultiplied alpha. The target's own alpha is kept.
    Alpha,
    /// Adds in proportion to the target's alpha, which says how much light the pixel catches.
    AddLight,
    /// Multiplies the target by twice the colour, so that a middle grey changes nothing.
    Multiply,
}

/// What a pipeline does with the stencil and depth buffers.
#[derive(Clone, Copy)]
enum StencilDepthMode {
    Ignore,
    /// Sets the stencil to 1 and draws no colour.
    Write,
    /// Sets it to 2, which marks a line of sight, and draws no colour.
    WriteLine,
    /// Turns a 2 into a 1, and draws no colour.
    WriteLit,
    /// Draws only where it is 1.
    Inside,
    /// Draws only where it is not 1.
    Outside,
    /// Draws only where nothing nearer has been drawn, which saves shading what is hidden.
    DepthTested,
}

macro_rules! pipelines {
    ($($pipeline_id:ident: $vertex:literal, $fragment:literal, $blend:ident, $mask:ident;)*) => {
        /// A pair of shaders and the state that they draw with.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum PipelineId {
            $($pipeline_id,)*
        }

        const PIPELINE_DEFS: &[([&str; 2], BlendMode, StencilDepthMode)] =
            &[$(([$vertex, $fragment], BlendMode::$blend, StencilDepthMode::$mask),)*];
    };
}

pipelines! {
    Flat: "mesh.vert", "flat.frag", Replace, DepthTested;
    Backdrop: "backdrop.vert", "backdrop.frag", Replace, DepthTested;
    TranslucentBehind: "mesh.vert", "flat.frag", Alpha, DepthTested;
    Gloom: "mesh.vert", "flat.frag", Alpha, Outside;
    Stencil: "mesh.vert", "flat.frag", Replace, Write;
    StencilLine: "mesh.vert", "flat.frag", Replace, WriteLine;
    StencilLit: "mesh.vert", "flat.frag", Replace, WriteLit;
    CarriedLight: "mesh.vert", "flat.frag", AddLight, Inside;
    Light: "mesh.vert", "light.frag", AddLight, Inside;
    Spill: "mesh.vert", "light.frag", Replace, Ignore;
    Lit: "lit.vert", "lit.frag", Replace, Ignore;
    LitInSight: "lit.vert", "lit.frag", Replace, Inside;
    Translucent: "mesh.vert", "flat.frag", Alpha, Ignore;
    TranslucentInSight: "mesh.vert", "flat.frag", Alpha, Inside;
    Depth: "mesh.vert", "depth.frag", Replace, Ignore;
    DepthInSight: "mesh.vert", "depth.frag", Replace, Inside;
    Textured: "textured.vert", "textured.frag", Alpha, Ignore;
    TexturedInSight: "textured.vert", "textured.frag", Alpha, Inside;
    TexturedOutOfSight: "textured.vert", "textured.frag", Alpha, Outside;
    TexturedDepth: "textured.vert", "textured_depth.frag", Replace, Ignore;
    TexturedDepthInSight: "textured.vert", "textured_depth.frag", Replace, Inside;
    Ambient: "ambient.vert", "ambient.frag", Replace, Ignore;
    Blur: "screen.vert", "blur.frag", Replace, Ignore;
    Bright: "screen.vert", "bright.frag", Replace, Ignore;
    Soften: "screen.vert", "soften.frag", Replace, Ignore;
    Composite: "screen.vert", "composite.frag", Replace, Ignore;
    Show: "screen.vert", "show.frag", Replace, Ignore;
    Brightness: "mesh.vert", "flat.frag", Multiply, Ignore;
}

#[derive(Default)]
struct ReloadablePipeline {
    /// The text last compiled. Drivers leak a little on each try, so the same text is never tried twice.
    tried: Option<[SourceFile; 2]>,
    /// What that text made, until a reload is accepted whole.
    pending: Option<GpuPipeline>,
    active: Option<GpuPipeline>,
    problem: Option<Problem>,
}

#[derive(Default)]
pub struct Pipelines([ReloadablePipeline; PIPELINE_DEFS.len()]);

impl Pipelines {
    /// Compiles the shaders among `assets` that changed, and lists what is wrong with any of them.
    pub fn prepare(&mut self, assets: &BTreeMap<String, SourceFile>) -> Vec<Problem> {
        let find = |file: &str| {
            let path = format!("{FOLDER}{file}.glsl");
            let source = assets.get(&path).cloned();
            source.ok_or_else(|| Problem::in_file(path, "this shader is missing"))
        };
        // Pipelines share pairs, because each compiled pair costs a software driver about a megabyte.
        let mut shaders = BTreeMap::new();
        for (slot, &(pair @ [vertex, fragment], blend, mask)) in self.0.iter_mut().zip(PIPELINE_DEFS) {
            match find(vertex).and_then(|vertex| Ok([vertex, find(fragment)?])) {
                Err(missing) => (slot.tried, slot.problem) = (None, Some(missing)),
                Ok(sources) if slot.tried.as_ref() == Some(&sources) => {}
                Ok(sources) => {
                    let compile = || Shader::compile(&sources, vertex == "textured.vert").map(Rc::new);
                    let shader = shaders.entry(pair).or_insert_with(compile);
                    slot.problem = shader.clone().err();
                    if let Ok(shader) = shader {
                        slot.pending = Some(GpuPipeline::new(Rc::clone(shader), blend, mask));
                    }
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
        for slot in &mut self.0 {
            if slot.pending.is_some() {
                slot.active = slot.pending.take();
            }
        }
    }

    pub(super) fn pipeline(&self, pipeline_id: PipelineId) -> Option<Pipeline> {
        self.0[pipeline_id as usize].active.as_ref().map(|active| active.pipeline)
    }
}

struct GpuPipeline {
    pipeline: Pipeline,
    _shader: Rc<Shader>,
}

impl GpuPipeline {
    fn new(shader: Rc<Shader>, blend: BlendMode, mask: StencilDepthMode) -> Self {
        let layout = [BufferLayout::default()];
        let pipeline =
            with_gl(|gl| gl.new_pipeline(&layout, shader.attributes, shader.id, state(blend, mask)));
        Self { pipeline, _shader: shader }
    }
}

impl Drop for GpuPipeline {
    fn drop(&mut self) {
        with_gl(|gl| gl.delete_pipeline(self.pipeline));
    }
}

fn state(blend: BlendMode, mask: StencilDepthMode) -> PipelineParams {
    let over =
        |source| BlendState::new(Equation::Add, source, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
    let color_blend = match blend {
        BlendMode::Replace => None,
        BlendMode::Alpha => Some(over(BlendFactor::One)),
        BlendMode::AddLight => Some(over(BlendFactor::Value(BlendValue::DestinationAlpha))),
        BlendMode::Multiply => Some(BlendState::new(
            Equation::Add,
            BlendFactor::Value(BlendValue::DestinationColor),
            BlendFactor::Value(BlendValue::SourceColor),
        )),
    };
    let stencil = |test_func, test_ref, pass_op| {
        let face = StencilFaceState {
            fail_op: StencilOp::Keep,
            depth_fail_op: StencilOp::Keep,
            pass_op,
            test_func,
            test_ref,
            test_mask: !0,
            write_mask: !0,
        };
        Some(StencilState { front: face, back: face })
    };
    let (stencil_test, writes) = match mask {
        StencilDepthMode::Ignore | StencilDepthMode::DepthTested => (None, true),
        StencilDepthMode::Write => (stencil(CompareFunc::Always, 1, StencilOp::Replace), false),
        StencilDepthMode::WriteLine => (stencil(CompareFunc::Always, 2, StencilOp::Replace), false),
        StencilDepthMode::WriteLit => (stencil(CompareFunc::Equal, 2, StencilOp::DecrementClamp), false),
        StencilDepthMode::Inside => (stencil(CompareFunc::Equal, 1, StencilOp::Keep), true),
        StencilDepthMode::Outside => (stencil(CompareFunc::NotEqual, 1, StencilOp::Keep), true),
    };
    PipelineParams {
        color_blend,
        alpha_blend: color_blend.map(|_| BlendState::new(Equation::Add, BlendFactor::Zero, BlendFactor::One)),
        stencil_test,
        depth_test: Comparison::LessOrEqual,
        depth_write: matches!(mask, StencilDepthMode::DepthTested),
        color_write: (writes, writes, writes, writes),
        ..Default::default()
    }
}
