//! Compiles one pair of shaders, and turns a driver's complaint into a problem with a place.

use macroquad::miniquad::{self, ShaderError, ShaderId, ShaderType, VertexAttribute, VertexFormat};

use super::Uniforms;
use super::raw::with_gl;
use crate::diagnostic::{Problem, SourceFile, TextPosition, did_you_mean_or_list};

const ATTRIBUTES: [VertexAttribute; 3] = [
    VertexAttribute::new("position", VertexFormat::Float2),
    VertexAttribute::new("dark_colour", VertexFormat::Byte4),
    VertexAttribute::new("lit_colour", VertexFormat::Byte4),
];

const TEXTURED_ATTRIBUTES: [VertexAttribute; 5] = [
    VertexAttribute::new("position", VertexFormat::Float2),
    VertexAttribute::new("texel", VertexFormat::Float2),
    VertexAttribute::new("texel_bounds", VertexFormat::Float4),
    VertexAttribute::new("tint", VertexFormat::Byte4),
    VertexAttribute::new("shading", VertexFormat::Byte4),
];
const IMAGES: [&str; 3] = ["image", "second", "art"];

pub(super) struct Shader {
    pub id: ShaderId,
    pub attributes: &'static [VertexAttribute],
}

impl Shader {
    pub fn compile([vertex, fragment]: &[SourceFile; 2], is_textured: bool) -> Result<Self, Problem> {
        let uniforms = miniquad::UniformBlockLayout { uniforms: Uniforms::layout() };
        let meta = miniquad::ShaderMeta { images: IMAGES.map(String::from).into(), uniforms };
        let attributes: &[_] = if is_textured { &TEXTURED_ATTRIBUTES } else { &ATTRIBUTES };
        check_attributes(vertex, attributes)?;
        let source = miniquad::ShaderSource::Glsl { vertex: &vertex.text, fragment: &fragment.text };
        with_gl(|gl| gl.new_shader(source, meta)).map(|id| Self { id, attributes }).map_err(|error| {
            match error {
                ShaderError::CompilationError { shader_type, error_message: log } => explain_shader_log(
                    if matches!(shader_type, ShaderType::Vertex) { vertex } else { fragment },
                    &log,
                ),
                ShaderError::LinkError(log) if log.contains("vertex shader lacks") => {
                    explain_shader_log(vertex, &log)
                }
                ShaderError::LinkError(log) => explain_shader_log(fragment, &log),
                ShaderError::FFINulError(_) => {
                    explain_shader_log(fragment, "a shader cannot hold a zero byte")
                }
            }
        })
    }
}

impl Drop for Shader {
    fn drop(&mut self) {
        with_gl(|gl| gl.delete_shader(self.id));
    }
}

/// An attribute that no mesh has would compile, and then miniquad would panic on it.
fn check_attributes(vertex: &SourceFile, attributes: &[VertexAttribute]) -> Result<(), Problem> {
    let known: Vec<_> = attributes.iter().map(|attribute| attribute.name).collect();
    for statement in glsl_tokens(&vertex.text).split(|&token| token == ";") {
        let Some(list) = statement.split(|&token| token == "attribute").nth(1) else { continue };
        let mut names = list.split(|&token| token == ",").filter_map(|part| part.last().copied());
        if let Some(name) = names.find(|name| !known.contains(name)) {
            let cause = format!("there is no attribute `{name}`{}", did_you_mean_or_list(name, known));
            return Err(vertex.error(vertex.position_of(name), cause));
        }
    }
    Ok(())
}

/// The words and punctuation of GLSL text, without its comments and preprocessor lines.
pub fn glsl_tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.trim_start().chars().next() {
        text = text.trim_start();
        let skipped = [("//", "\n"), ("/*", "*/"), ("#", "\n")];
        if let Some((open, close)) = skipped.into_iter().find(|(open, _)| text.starts_with(open)) {
            text = text[open.len()..].split_once(close).map_or("", |(_, rest)| rest);
            continue;
        }
        let length = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
        let (token, rest) = text.split_at(length.max(first.len_utf8()));
        tokens.push(token);
        text = rest;
    }
    tokens
}

/// The first error in a driver's log. Mesa writes `0:12(5): error: …`, Nvidia `0(12) : error C0000: …`,
/// and most others `ERROR: 0:12: …`, which AMD puts under a heading that speaks of errors too.
pub fn explain_shader_log(source: &SourceFile, log: &str) -> Problem {
    let errors = log.lines().filter(|line| line.to_lowercase().contains("error"));
    let mut entries = errors.map(|line| line.trim().trim_start_matches("ERROR:").trim_start());
    let placed = entries.clone().find(|entry| entry.starts_with(|first: char| first.is_ascii_digit()));
    let entry = placed.or(entries.next()).unwrap_or(log.trim());
    let (place, cause) = entry.split_at(entry.find(|c| !"0123456789:() ".contains(c)).unwrap_or(entry.len()));
    let mut numbers = place.split(|c: char| !c.is_ascii_digit()).filter_map(|run| run.parse().ok()).skip(1);
    let line = numbers.next().unwrap_or(1).min(source.text.lines().count());
    let cause = cause.strip_prefix("error").unwrap_or(cause).trim_start_matches([':', ' ']);
    // Drivers count columns after squeezing out spaces, so point at the name that they quote, if any.
    let text = source.line(line as u32).unwrap_or_default();
    let quoted =
        cause.split(['`', '\'', '"']).nth(1).filter(|name| !name.is_empty()).and_then(|name| text.find(name));
    let column = text[..quoted.unwrap_or(text.len() - text.trim_start().len())].chars().count() + 1;
    source.syntax_error(TextPosition::new(line, column), cause)
}
