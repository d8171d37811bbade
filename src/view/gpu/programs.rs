//! Shader programs from `assets/shaders/`. One that stops compiling keeps its last good version.

use std::collections::BTreeMap;

use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, CompareFunc, Comparison, Equation, Pipeline,
    PipelineParams, ShaderError, ShaderId, ShaderMeta, ShaderSource, ShaderType, StencilFaceState, StencilOp,
    StencilState, UniformBlockLayout, VertexAttribute, VertexFormat,
};

use super::Uniforms;
use super::raw::with_gl;
use crate::diagnostic::{Problem, Source, Spot};

const FOLDER: &str = "assets/shaders/";

/// How a brush's colour meets what is already there.
#[derive(Clone, Copy)]
enum Mixing {
    Replace,
    /// Premultiplied alpha. The target's own alpha is kept.
    Over,
    /// Adds in proportion to the target's alpha, which says how much light the pixel catches.
    Shine,
}

/// What a brush does with the stencil and depth buffers.
#[derive(Clone, Copy)]
enum Masking {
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

        const RECIPES: &[([&str; 2], Mixing, Masking)] =
            &[$(([$vertex, $fragment], Mixing::$mixing, Masking::$masking),)*];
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
struct Slot {
    /// The text last compiled. Drivers leak a little on each try, so the same text is never tried twice.
    tried: Option<[Source; 2]>,
    /// What that text made, until a reload is accepted whole.
    waiting: Option<Program>,
    program: Option<Program>,
    problem: Option<Problem>,
}

pub struct Programs(Vec<Slot>);

impl Programs {
    pub fn new() -> Self {
        Self(RECIPES.iter().map(|_| Slot::default()).collect())
    }

    /// Compiles the shaders among `assets` that changed, and lists what is wrong with any of them.
    pub fn prepare(&mut self, assets: &BTreeMap<String, Source>) -> Vec<Problem> {
        let find = |file: &str| {
            let path = format!("{FOLDER}{file}.glsl");
            let source = assets.get(&path).cloned();
            source.ok_or_else(|| Problem::in_file(path, "this shader is missing"))
        };
        for (slot, &([vertex, fragment], mixing, masking)) in self.0.iter_mut().zip(RECIPES) {
            match find(vertex).and_then(|vertex| Ok([vertex, find(fragment)?])) {
                Err(missing) => (slot.tried, slot.problem) = (None, Some(missing)),
                Ok(sources) if slot.tried.as_ref() == Some(&sources) => {}
                Ok(sources) => {
                    let compiled = Program::compile(&sources, mixing, masking);
                    slot.problem = compiled.map(|program| slot.waiting = Some(program)).err();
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

struct Program {
    shader: ShaderId,
    pipeline: Pipeline,
}

impl Program {
    fn compile([vertex, fragment]: &[Source; 2], mixing: Mixing, masking: Masking) -> Result<Self, Problem> {
        let meta = ShaderMeta {
            images: vec!["image".into(), "second".into()],
            uniforms: UniformBlockLayout { uniforms: Uniforms::layout() },
        };
        let attributes = [
            VertexAttribute::new("position", VertexFormat::Float2),
            VertexAttribute::new("dark_colour", VertexFormat::Byte4),
            VertexAttribute::new("lit_colour", VertexFormat::Byte4),
        ];
        if let Some(problem) = stray_attribute(vertex, &attributes) {
            return Err(problem);
        }
        let source = ShaderSource::Glsl { vertex: &vertex.text, fragment: &fragment.text };
        let shader = with_gl(|gl| gl.new_shader(source, meta)).map_err(|error| match error {
            ShaderError::CompilationError { shader_type: ShaderType::Vertex, error_message } => {
                explain(vertex, &error_message)
            }
            ShaderError::CompilationError { error_message, .. } => explain(fragment, &error_message),
            ShaderError::LinkError(log) if log.contains("vertex shader lacks") => explain(vertex, &log),
            ShaderError::LinkError(log) => explain(fragment, &log),
            ShaderError::FFINulError(_) => explain(fragment, "a shader cannot hold a zero byte"),
        })?;
        let layout = [BufferLayout::default()];
        let pipeline = with_gl(|gl| gl.new_pipeline(&layout, &attributes, shader, state(mixing, masking)));
        Ok(Self { shader, pipeline })
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        with_gl(|gl| {
            gl.delete_pipeline(self.pipeline);
            gl.delete_shader(self.shader);
        });
    }
}

/// An attribute that no mesh has. It would compile, and then miniquad would panic on it.
fn stray_attribute(vertex: &Source, known: &[VertexAttribute]) -> Option<Problem> {
    let words = words_of(&vertex.text);
    let statements = words.split(|&word| word == ";");
    let declared = statements.filter_map(|words| words.split(|&word| word == "attribute").nth(1));
    let mut names =
        declared.flat_map(|list| list.split(|&word| word == ",")).filter_map(|part| part.last().copied());
    let stray = names.find(|name| known.iter().all(|attribute| attribute.name != *name))?;
    let choices = known.iter().map(|attribute| attribute.name).collect::<Vec<_>>().join(", ");
    Some(
        vertex.error(
            vertex.spot_of(stray),
            format!("there is no attribute `{stray}`; the choices are {choices}"),
        ),
    )
}

/// The words and marks of GLSL text, without its comments.
fn words_of(mut text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(first) = text.trim_start().chars().next() {
        text = text.trim_start();
        let comment = [("//", "\n"), ("/*", "*/")]
            .into_iter()
            .find_map(|(open, close)| Some((text.strip_prefix(open)?, close)));
        if let Some((inside, close)) = comment {
            text = inside.split_once(close).map_or("", |(_, rest)| rest);
            continue;
        }
        let length = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
        let (word, rest) = text.split_at(length.max(first.len_utf8()));
        words.push(word);
        text = rest;
    }
    words
}

/// The first error in a driver's log. Mesa writes `0:12(5): error: …`, Nvidia `0(12) : error C0000: …`,
/// and most others `ERROR: 0:12: …`.
fn explain(source: &Source, log: &str) -> Problem {
    let entry = log.lines().find(|line| line.to_lowercase().contains("error")).unwrap_or(log).trim();
    let entry = entry.strip_prefix("ERROR:").unwrap_or(entry);
    let (place, cause) = entry.split_at(entry.find(|c| !"0123456789:() ".contains(c)).unwrap_or(entry.len()));
    let mut numbers =
        place.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).skip(1);
    let line = numbers.next().unwrap_or(1).min(source.text.lines().count());
    let cause = cause.strip_prefix("error").unwrap_or(cause).trim_start_matches([':', ' ']);
    // Drivers count columns after squeezing out spaces, so point at the name that they quote, if any.
    let text = source.line(line as u32).unwrap_or_default();
    let quoted =
        cause.split(['`', '\'', '"']).nth(1).filter(|name| !name.is_empty()).and_then(|name| text.find(name));
    let column = text[..quoted.unwrap_or(text.len() - text.trim_start().len())].chars().count() + 1;
    source.syntax_error(Spot::new(line, column), cause)
}

fn state(mixing: Mixing, masking: Masking) -> PipelineParams {
    let over =
        |source| BlendState::new(Equation::Add, source, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
    let color_blend = match mixing {
        Mixing::Replace => None,
        Mixing::Over => Some(over(BlendFactor::One)),
        Mixing::Shine => Some(over(BlendFactor::Value(BlendValue::DestinationAlpha))),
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
        Masking::Ignore | Masking::Unhidden => (None, true),
        Masking::Write => (stencil(CompareFunc::Always, StencilOp::Replace), false),
        Masking::Inside => (stencil(CompareFunc::Equal, StencilOp::Keep), true),
        Masking::Outside => (stencil(CompareFunc::NotEqual, StencilOp::Keep), true),
    };
    PipelineParams {
        color_blend,
        alpha_blend: color_blend.map(|_| BlendState::new(Equation::Add, BlendFactor::Zero, BlendFactor::One)),
        stencil_test,
        depth_test: Comparison::LessOrEqual,
        depth_write: matches!(masking, Masking::Unhidden),
        color_write: (writes, writes, writes, writes),
        ..Default::default()
    }
}
