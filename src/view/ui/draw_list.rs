//! A list of shapes and text in pixels. It is drawn by macroquad alone, so it shows even when the game's
//! own shaders are broken.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use egui_macroquad::egui::FontDefinitions;
use glam::{UVec2, Vec2, Vec3, vec2};
use macroquad::color::Color;
use macroquad::models::{self, draw_mesh};
use macroquad::text::{Font, TextParams, draw_text_ex, load_ttf_font_from_bytes, measure_text};
use macroquad::texture::{DrawTextureParams, FilterMode, Texture2D, draw_texture_ex};
use macroquad::window::screen_dpi_scale;

use super::game_font::{GameFont, font_file};
use crate::content::{Content, SpriteFrame};
use crate::diagnostic::{Problem, printable};
use crate::view::draw::{circle, rect_corners};

/// Every size of text costs an atlas, so the interface is laid out at one of only these scales.
const SCALES: [f32; 7] = [0.75, 1.0, 1.25, 1.5, 2.0, 3.0, 4.0];
/// The window that scale 1 is for.
const REFERENCE_SIZE: Vec2 = vec2(1100.0, 720.0);
/// In a window under this fraction of that, a menu fits only at the tiny scale.
const TINY_BELOW: f32 = 0.37;
const TINY_SCALE: f32 = 0.5;
const MAX_ICON_PIXELS: u32 = 128;

pub struct Fonts {
    text_font: Font,
    /// Only problems are shown in it, and it takes megabytes, so it is loaded when first wanted.
    code: OnceCell<Font>,
    /// The game's own, and the one that was last checked.
    own: Option<Rc<GameFont>>,
    prepared: Option<Rc<GameFont>>,
    /// The last sprite that was drawn among the text.
    icon: RefCell<Option<(SpriteFrame, Texture2D)>>,
}

impl Fonts {
    pub fn load() -> Result<Self, String> {
        let text_font = load_font("Ubuntu-Light")?;
        Ok(Self { text_font, code: OnceCell::new(), own: None, prepared: None, icon: RefCell::default() })
    }

    /// Loads the game's own font, if it has changed.
    pub fn prepare(&mut self, content: &Content) -> Result<(), Problem> {
        let Some((file, (_, site))) = font_file(content)?.zip(content.game.font.as_ref()) else {
            self.prepared = None;
            return Ok(());
        };
        if self.prepared.as_ref().is_none_or(|prepared| prepared.file != file) {
            let font = GameFont::load(file, &self.text_font).map_err(|cause| site.error(cause))?;
            self.prepared = Some(Rc::new(font));
        }
        Ok(())
    }

    /// Draws with what has been prepared from now on.
    pub fn commit(&mut self) {
        self.own = self.prepared.clone();
    }

    /// With a factor on its size. Text that the game's own font cannot spell is all in the built-in one.
    fn for_text(&self, text: &str) -> (&Font, f32) {
        let own = self.own.as_ref().filter(|own| own.can_draw(text));
        own.map_or((&self.text_font, 1.0), |own| (&own.font, own.scale))
    }

    fn icon(&self, frame: &SpriteFrame) -> Texture2D {
        let mut icon = self.icon.borrow_mut();
        icon.take_if(|(kept, _)| kept.key() != frame.key());
        let upload = || {
            let (size, bytes) = frame.thumbnail(MAX_ICON_PIXELS);
            let texture = Texture2D::from_rgba8(size.x as u16, size.y as u16, &bytes);
            texture.set_filter(FilterMode::Nearest);
            (frame.clone(), texture)
        };
        icon.get_or_insert_with(upload).1.clone()
    }

    fn code(&self) -> &Font {
        self.code.get_or_init(|| load_font("Hack").unwrap_or_else(|_| self.text_font.clone()))
    }
}

/// One of the workbench's fonts, so that the binary holds it only once.
fn load_font(name: &str) -> Result<Font, String> {
    let fonts = FontDefinitions::default().font_data;
    load_ttf_font_from_bytes(&fonts[name].font).map_err(|error| format!("cannot load a font: {error}"))
}

#[derive(Clone, Copy)]
pub enum FontStyle {
    Small,
    Large,
    Heading,
    Title,
    Code,
}

enum UiItem {
    /// With the pixels over which its edge fades.
    Shape(Vec<Vec2>, Color, f32),
    Text(String, Vec2, FontStyle, Color),
    /// With its corner and its size.
    Icon(Texture2D, Vec2, Vec2),
}

pub struct UiDrawList<'a> {
    fonts: &'a Fonts,
    /// In interface units, which are pixels at scale 1.
    pub size: Vec2,
    pub scale: f32,
    items: Vec<UiItem>,
}

pub fn scale_for(pixels: UVec2) -> f32 {
    let fit = (pixels.as_vec2() / REFERENCE_SIZE).min_element();
    let smallest = if fit < TINY_BELOW { TINY_SCALE } else { SCALES[0] };
    SCALES.into_iter().rfind(|&scale| scale <= fit + 0.05).unwrap_or(smallest)
}

impl<'a> UiDrawList<'a> {
    pub fn new(fonts: &'a Fonts, pixels: UVec2) -> Self {
        let scale = scale_for(pixels);
        Self { fonts, size: pixels.as_vec2() / scale, scale, items: Vec::new() }
    }

    /// A convex shape, with its corners clockwise.
    pub fn shape(&mut self, corners: impl IntoIterator<Item = Vec2>, colour: Vec3, alpha: f32) {
        let corners = corners.into_iter().map(|corner| corner * self.scale).collect();
        self.items.push(UiItem::Shape(corners, Color::from_vec(colour.extend(alpha)), 1.2));
    }

    /// A dark oval that fades out toward its rim, which keeps words clear of the picture.
    pub fn shadow(&mut self, centre: Vec2, half: Vec2, alpha: f32) {
        let corners = circle(32).skip(1).map(|unit| (centre + unit * half) * self.scale).collect();
        let fade = half.min_element() * self.scale;
        self.items.push(UiItem::Shape(corners, Color::new(0.0, 0.0, 0.0, alpha), fade));
    }

    pub fn rounded_rect(&mut self, min: Vec2, max: Vec2, radius: f32, colour: Vec3, alpha: f32) {
        let mut centres = rect_corners(min + radius, max - radius);
        centres.rotate_left(2);
        let arc = |i: usize| circle(16).skip(i * 4).take(5).map(move |unit| centres[i] + unit * radius);
        self.shape((0..4).flat_map(arc), colour, alpha);
    }

    /// As large as fits a square of this side, in whole pixels if it is enlarged.
    pub fn icon(&mut self, frame: &SpriteFrame, centre: Vec2, side: f32) {
        let zoom = side * self.scale / frame.size.max_element() as f32;
        let size = frame.size.as_vec2() * if zoom > 1.0 { zoom.floor() } else { zoom };
        self.items.push(UiItem::Icon(
            self.fonts.icon(frame),
            (centre * self.scale - size / 2.0).round(),
            size,
        ));
    }

    /// One line, from the left end of its baseline. Returns its width.
    pub fn text(&mut self, text: &str, at: Vec2, style: FontStyle, colour: Vec3, alpha: f32) -> f32 {
        let colour = Color::from_vec(colour.extend(alpha));
        self.items.push(UiItem::Text(text.to_owned(), (at * self.scale).round(), style, colour));
        // Measuring also puts the glyphs in the atlas now. One that grew while drawing would lose queued text.
        self.width(text, style)
    }

    pub fn width(&self, text: &str, style: FontStyle) -> f32 {
        let params = self.params(text, style);
        measure_text(text, params.font, params.font_size, params.font_scale).width / self.scale
    }

    fn params(&self, text: &str, style: FontStyle) -> TextParams<'a> {
        let (font, factor) = self.fonts.for_text(text);
        let (font, size) = match style {
            FontStyle::Small => (font, 16.0 * factor),
            FontStyle::Large => (font, 22.0 * factor),
            FontStyle::Heading => (font, 40.0 * factor),
            FontStyle::Title => (font, 72.0 * factor),
            FontStyle::Code => (self.fonts.code(), 15.0),
        };
        // macroquad multiplies the size by this and then divides the result, but this list is in real pixels.
        let density = screen_dpi_scale();
        let font_size = (size * self.scale / density) as u16;
        TextParams { font: Some(font), font_size, font_scale: density, ..Default::default() }
    }

    /// Queues everything with macroquad, under its present camera.
    pub fn draw(self) {
        for item in &self.items {
            match item {
                UiItem::Shape(corners, colour, fade) => draw_mesh(&feathered(corners, *colour, *fade)),
                UiItem::Icon(texture, at, size) => {
                    let params = DrawTextureParams { dest_size: Some(*size), ..Default::default() };
                    draw_texture_ex(texture, at.x, at.y, macroquad::color::WHITE, params);
                }
                UiItem::Text(text, at, style, colour) => {
                    draw_text_ex(
                        text,
                        at.x,
                        at.y,
                        TextParams { color: *colour, ..self.params(text, *style) },
                    );
                }
            }
        }
    }
}

/// A convex shape whose edge fades out over `fade` pixels.
fn feathered(corners: &[Vec2], colour: Color, fade: f32) -> models::Mesh {
    let count = corners.len();
    let mut mesh = models::Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
    for (index, &corner) in corners.iter().enumerate() {
        let next = (index + 1) % count;
        let heading = (corner - corners[(index + count - 1) % count]).normalize_or_zero()
            + (corners[next] - corner).normalize_or_zero();
        let out = -heading.normalize_or_zero().perp() * fade / 2.0;
        for (at, colour) in [(corner - out, colour), (corner + out, colour.with_alpha(0.0))] {
            mesh.vertices.push(models::Vertex::new(at.x, at.y, 0.0, 0.0, 0.0, colour));
        }
        let (here, next) = (index as u16 * 2, next as u16 * 2);
        mesh.indices.extend([0, here, next, here, here + 1, next, next, here + 1, next + 1]);
    }
    mesh
}

/// At most `length` characters, all printable.
pub fn truncated(text: &str, length: usize) -> String {
    printable(text).chars().take(length).collect()
}

/// Breaks `text` into lines of at most `columns` characters, between words where it can.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let (mut rest, columns) = (&text.chars().collect::<Vec<_>>()[..], columns.max(1));
    let mut lines = Vec::new();
    while rest.len() > columns {
        let space = rest[..=columns].iter().rposition(|&c| c == ' ').filter(|&at| at > columns / 3);
        lines.push(rest[..space.unwrap_or(columns)].iter().collect());
        rest = &rest[space.map_or(columns, |at| at + 1)..];
    }
    lines.push(rest.iter().collect());
    lines
}
