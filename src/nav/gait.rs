//! A way of moving, and a taste in routes.

use serde::Serialize;

use crate::geometry::{Vec2, vec2};
use crate::physics::{Body, CRAWL_HEIGHT};

/// Everything about a body that its graph depends on. Equal gaits share one graph.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Gait {
    pub width: f32,
    pub height: f32,
    /// Tiles a second.
    pub speed: f32,
    /// The most rows and columns between the cell that a jump leaves and the cell that it lands in.
    pub jump_up: u8,
    pub jump_across: u8,
    pub jump_down: u8,
    pub climbs: bool,
    pub crawls: bool,
    pub pipes: bool,
    pub flies: bool,
}

impl Default for Gait {
    fn default() -> Self {
        Self {
            width: 0.8,
            height: 0.9,
            speed: 6.0,
            jump_up: 4,
            jump_across: 6,
            jump_down: 8,
            climbs: false,
            crawls: false,
            pipes: false,
            flies: false,
        }
    }
}

impl Gait {
    pub const SIDE_RANGE: (f64, f64) = (0.4, 3.0);
    pub const SPEED_RANGE: (f64, f64) = (0.1, 60.0);
    pub const MAX_JUMP_UP: u8 = 20;
    pub const MAX_JUMP_ACROSS: u8 = 24;
    pub const MAX_JUMP_DOWN: u8 = 64;

    pub fn size(&self, crouched: bool) -> Vec2 {
        Body::exact_size(vec2(self.width, if crouched { self.height.min(CRAWL_HEIGHT) } else { self.height }))
    }

    /// Whether the body may be crouched, upright first.
    pub fn postures(&self) -> &'static [bool] {
        if self.crawls && self.height > CRAWL_HEIGHT { &[false, true] } else { &[false] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum LinkKind {
    Walk,
    /// Off an edge.
    Fall,
    Jump,
    /// Down through a platform, or off the foot of a ladder.
    Drop,
    Climb,
    Crawl,
    Pipe,
    Lift,
    Fly,
}

impl LinkKind {
    pub const ALL: [Self; 9] = [
        Self::Walk,
        Self::Fall,
        Self::Jump,
        Self::Drop,
        Self::Climb,
        Self::Crawl,
        Self::Pipe,
        Self::Lift,
        Self::Fly,
    ];

    /// As in scripts and JSON.
    pub fn name(self) -> &'static str {
        ["walk", "fall", "jump", "drop", "climb", "crawl", "pipe", "lift", "fly"][self as usize]
    }
}

/// How a personality chooses among the routes that its gait allows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RoutePreferences {
    /// A link costs its duration times this, indexed by `LinkKind as usize`.
    pub costs: [f32; LinkKind::ALL.len()],
    /// Where to wait for a goal out of reach: 0 is nearest to it in a straight line, 1 is where the
    /// missing link is shortest.
    pub closest: f32,
}

impl Default for RoutePreferences {
    fn default() -> Self {
        Self { costs: [1.0; LinkKind::ALL.len()], closest: 0.0 }
    }
}

impl RoutePreferences {
    pub const COST_RANGE: (f64, f64) = (0.1, 100.0);
}
