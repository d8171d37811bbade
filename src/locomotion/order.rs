//! What a mind may ask of its legs, and what it hears back.

use serde::Serialize;

use crate::geometry::Vec2;
use crate::level::RoomId;

/// Given anew on every tick for as long as it is wanted. An order outlives a few ticks of silence, so a
/// behaviour that restarts does not stumble; after that the body finishes its link and idles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Order {
    Go(Journey),
    /// Stop at the next footing.
    Stop,
    /// Leave the ground toward a point, under plain physics and within the gait's jump limits. Ignored
    /// without footing. A flying body darts there instead.
    Leap(Vec2),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Journey {
    pub room: RoomId,
    /// Where the feet should end up.
    pub point: Vec2,
    /// Names a moving target. Pursuers that give the same number, and move alike, share one search.
    pub quarry: Option<u32>,
    /// Share of the gait's speed to walk, climb or fly at, above 0 and up to 1. Jumps ignore it.
    pub pace: f32,
    /// Pay for a search that shuns the routes of others with the same quarry.
    pub flank: bool,
}

impl Journey {
    pub fn to(room: RoomId, point: Vec2) -> Self {
        Self { room, point, quarry: None, pace: 1.0, flank: false }
    }

    pub fn ends_like(&self, other: &Self) -> bool {
        (self.room, self.point) == (other.room, other.point)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Progress {
    /// Planning or moving.
    #[default]
    Underway,
    Arrived,
    /// There is no route, and the body is as close as it can get.
    Thwarted,
}

/// A body's state as its mind sees it: a copy, taken before thinking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Report {
    /// The journey that has ended where the body is now, and how.
    pub ended: Option<(Journey, Progress)>,
    /// On a floor, on a ladder or hovering: not in a jump, a fall or a pipe.
    pub has_footing: bool,
    pub anim: Anim,
}

impl Report {
    pub fn progress(&self, journey: &Journey) -> Progress {
        let Some((ended, progress)) = self.ended.filter(|(ended, _)| ended.room == journey.room) else {
            return Progress::Underway;
        };
        // A quarry that moves about where it cannot be reached is still out of reach.
        let same_quarry =
            progress == Progress::Thwarted && ended.quarry.is_some() && ended.quarry == journey.quarry;
        if ended.point == journey.point || same_quarry { progress } else { Progress::Underway }
    }
}

/// What the body is seen to be doing. A script's own animation, while it plays one, is shown instead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Anim {
    #[default]
    Idle,
    Run,
    Jump,
    Fall,
    Climb,
    Crawl,
    Pipe,
    Fly,
    /// Knocked, and not yet back on its feet.
    Tumble,
}

impl Anim {
    pub fn name(self) -> &'static str {
        ["idle", "run", "jump", "fall", "climb", "crawl", "pipe", "fly", "tumble"][self as usize]
    }
}
