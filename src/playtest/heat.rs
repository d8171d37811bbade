//! What a heat map shows, in a picture and in the workbench alike.

use super::bot::BotStyle;
use super::summary::StyleSummary;
use crate::geometry::Vec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeatMark {
    Sighting,
    Hit,
    Death,
}

impl HeatMark {
    /// In the order that they are drawn.
    pub const ALL: [Self; 3] = [Self::Sighting, Self::Hit, Self::Death];

    /// How far above the feet each is drawn.
    pub const DRAWN_HEIGHT: f32 = 0.7;

    pub fn name(self) -> &'static str {
        ["spotted", "hit", "died"][self as usize]
    }

    pub fn colour(self) -> [u8; 3] {
        [[240, 230, 90], [255, 70, 70], [255, 255, 255]][self as usize]
    }
}

impl BotStyle {
    pub fn colour(self) -> [u8; 3] {
        [[255, 150, 60], [90, 200, 255], [190, 158, 255]][self as usize]
    }

    /// How far above the feet its routes are drawn, so that one style does not cover the other.
    pub fn drawn_height(self) -> f32 {
        [0.7, 0.3, 0.7][self as usize]
    }
}

impl StyleSummary {
    /// Of each run that has kept its route.
    pub fn routes(&self) -> impl Iterator<Item = &[Vec<Vec2>]> {
        self.runs.iter().map(|run| &run.route[..]).filter(|route| !route.is_empty())
    }

    /// The player's feet, each time.
    pub fn places_of(&self, mark: HeatMark) -> Vec<Vec2> {
        let hits = self.runs.iter().flat_map(|run| &run.hits);
        match mark {
            HeatMark::Sighting => {
                self.runs.iter().flat_map(|run| &run.sightings).map(|&(_, feet)| feet).collect()
            }
            HeatMark::Hit => hits.filter(|hit| !hit.is_fatal).filter_map(|hit| hit.at).collect(),
            HeatMark::Death => hits.filter(|hit| hit.is_fatal).filter_map(|hit| hit.at).collect(),
        }
    }
}
