//! An egui painter over the game's picture, which takes positions in tiles.

use std::sync::Arc;

use egui_macroquad::egui::{self, Align2, Color32, Galley, Painter, Pos2, Rect, Shape, Stroke, StrokeKind};

use super::theme;
use crate::geometry::{Aabb, Cell, CellRect, Vec2};

pub struct Canvas {
    pub painter: Painter,
    /// The tile at the middle of the painter's area, and the points to a tile.
    pub focus: Vec2,
    pub scale: f32,
    /// The tile under the pointer.
    pub pointer: Option<Vec2>,
}

impl Canvas {
    pub fn at(&self, point: Vec2) -> Pos2 {
        self.painter.clip_rect().center() + egui::Vec2::from(((point - self.focus) * self.scale).to_array())
    }

    pub fn point_at(&self, position: Pos2) -> Vec2 {
        let offset = position - self.painter.clip_rect().center();
        self.focus + Vec2::new(offset.x, offset.y) / self.scale
    }

    pub fn rect(&self, bounds: Aabb) -> Rect {
        Rect::from_min_max(self.at(bounds.min), self.at(bounds.max))
    }

    /// The cells in view, and `margin` more on every side.
    pub fn cells(&self, margin: i32) -> CellRect {
        let area = self.painter.clip_rect();
        let [min, max] = [area.min, area.max].map(|corner| Cell::containing(self.point_at(corner)));
        CellRect { min: min.offset(-margin, -margin), max: max.offset(margin, margin) }
    }

    /// Without the points that are too close to the last to have a direction.
    fn project(&self, path: impl IntoIterator<Item = Vec2>) -> Vec<Pos2> {
        let mut points: Vec<Pos2> = path.into_iter().map(|point| self.at(point)).collect();
        points.dedup_by(|next, last| next.distance(*last) < 1.5);
        points
    }

    pub fn line(&self, path: impl IntoIterator<Item = Vec2>, width: f32, colour: Color32) {
        // A path that doubles back would grow a spike at the turn.
        let points = self.project(path);
        let mut start = 0;
        for index in 1..points.len() {
            let heading = |to: usize| points[to] - points[to - 1];
            if index + 1 == points.len() || heading(index).dot(heading(index + 1)) < 0.0 {
                self.painter.add(Shape::line(points[start..=index].to_vec(), Stroke::new(width, colour)));
                start = index;
            }
        }
    }

    pub fn dashes(&self, path: impl IntoIterator<Item = Vec2>, width: f32, colour: Color32) {
        self.painter.extend(Shape::dashed_line(&self.project(path), Stroke::new(width, colour), 6.0, 5.0));
    }

    pub fn dot(&self, point: Vec2, radius: f32, colour: Color32) {
        self.painter.circle_filled(self.at(point), radius, colour);
    }

    /// `radius` is in tiles.
    pub fn ring(&self, centre: Vec2, radius: f32, colour: Color32) {
        self.painter.circle_stroke(self.at(centre), radius * self.scale, (1.5, colour));
    }

    pub fn cross(&self, point: Vec2, size: f32, colour: Color32) {
        for (width, colour) in [(size * 0.9, theme::BLACK), (size * 0.45, colour)] {
            for arm in [egui::vec2(size, size), egui::vec2(size, -size)] {
                self.painter.line_segment([self.at(point) - arm, self.at(point) + arm], (width, colour));
            }
        }
    }

    pub fn outline(&self, bounds: Aabb, width: f32, colour: Color32) {
        self.painter.rect_stroke(self.rect(bounds), 0, (width, colour), StrokeKind::Inside);
    }

    /// Four corners round a body.
    pub fn brackets(&self, bounds: Aabb, colour: Color32) {
        let rect = self.rect(bounds).expand(7.0);
        for corner in [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()] {
            let inward = rect.center() - corner;
            let [across, down] = [egui::vec2(inward.x.signum(), 0.0), egui::vec2(0.0, inward.y.signum())];
            let arms = vec![corner + across * 7.0, corner, corner + down * 7.0];
            self.painter.add(Shape::line(arms, Stroke::new(2.0, colour)));
        }
    }

    /// Where a tag goes to hang under a point.
    pub fn under(&self, point: Vec2) -> Vec2 {
        point + Vec2::Y * 32.0 / self.scale
    }

    /// Text on a dark card just above a point. Returns where it is.
    pub fn tag(&self, point: Vec2, text: impl ToString, colour: Color32) -> Rect {
        let (card, galley) = self.lay_out(point, text.to_string(), colour);
        self.paint_card(card, galley)
    }

    /// The same at a point on the screen.
    pub fn screen_tag(&self, position: Pos2, text: impl ToString, colour: Color32) -> Rect {
        self.tag(self.point_at(position), text, colour)
    }

    /// A tag that is raised until it is clear of `tags`, and is added to them.
    pub fn stacked_tag(&self, point: Vec2, text: String, colour: Color32, tags: &mut Vec<Rect>) {
        let (mut card, galley) = self.lay_out(point, text, colour);
        while let Some(other) = tags.iter().find(|other| other.intersects(card)) {
            card = card.translate(egui::vec2(0.0, other.top() - card.bottom() - 2.0));
        }
        tags.push(self.paint_card(card, galley));
    }

    /// The same, but left out if one of `tags` is in the way.
    pub fn tag_if_clear(&self, point: Vec2, text: String, colour: Color32, tags: &mut Vec<Rect>) {
        let (card, galley) = self.lay_out(point, text, colour);
        if !tags.iter().any(|other| other.intersects(card)) {
            tags.push(self.paint_card(card, galley));
        }
    }

    fn lay_out(&self, point: Vec2, text: String, colour: Color32) -> (Rect, Arc<Galley>) {
        let galley = self.painter.layout(text, theme::SMALL, colour, self.painter.clip_rect().width() - 40.0);
        let (foot, size) = (self.at(point) - egui::vec2(0.0, 4.0), galley.size() + egui::vec2(10.0, 4.0));
        let (mut card, area) = (Align2::CENTER_BOTTOM.anchor_size(foot, size), self.painter.clip_rect());
        if area.contains(foot) {
            let inward = (area.left() - card.left()).max(0.0) + (area.right() - card.right()).min(0.0);
            card = card.translate(egui::vec2(inward, 0.0));
        }
        (card, galley)
    }

    fn paint_card(&self, card: Rect, galley: Arc<Galley>) -> Rect {
        self.painter.rect_filled(card, 4, theme::BLACK.gamma_multiply(0.85));
        self.painter.galley(card.min + egui::vec2(5.0, 2.0), galley, theme::TEXT);
        card
    }
}
