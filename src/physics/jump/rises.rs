//! The rises to try between two heights, in order, and their arcs. They do not depend on where in a room the
//! jump is, so each is worked out once.

use rustc_hash::FxHashMap;

use super::vertical_arc::{Flight, VerticalArc};
use super::{APEX_STEP, JumpLimits};
use crate::geometry::{Vec2, ceil, floor, vec2};
use crate::tuning::PhysicsTuning;

/// Apexes are tried this far apart where a landing has little headroom.
const FINE_APEX_STEP: f32 = 1.0 / 32.0;
/// Where there is room for more apexes than this, they are tried farther apart.
const MAX_APEXES: f32 = 32.0;
/// Left between the head and a ceiling that a jump skims.
const CEILING_GAP: f32 = 1.0 / 256.0;
/// An arc is followed this many rows past the landing that it is made for, so that it serves others too.
const SPARE_DEPTH: f32 = 8.0;

/// The two ends' ys, from the grid line at or above the take-off, and the body's height.
#[derive(Clone, Copy)]
pub struct JumpHeights {
    /// That grid line.
    pub base_row: i32,
    start: f32,
    end: f32,
    end_row: i32,
    body: f32,
}

impl JumpHeights {
    pub fn new(from: Vec2, to: Vec2, size: Vec2) -> Self {
        let base_row = floor(from.y);
        let (start, end) = (from.y - base_row as f32, to.y - base_row as f32);
        Self { base_row, start, end, end_row: ceil(end) - 1, body: size.y }
    }

    /// Neither end is on a slope.
    pub fn are_on_grid_lines(&self) -> bool {
        self.start == 0.0 && self.end == (self.end_row + 1) as f32
    }

    fn key_with(&self, other: f32) -> [u32; 4] {
        [self.start, self.end, self.body, other].map(f32::to_bits)
    }
}

/// An arc of an [`ArcCache`], and the ticks that it takes to one landing.
#[derive(Clone, Copy)]
pub struct FlightId {
    arc: u32,
    ticks: u16,
}

#[derive(Default)]
pub struct ArcCache {
    arcs: Vec<VerticalArc>,
    /// By the bits of a rise, of the take-off's y and of the body's height.
    ids: FxHashMap<[u32; 3], u32>,
    /// By the heights and the distance across.
    preferred: FxHashMap<[u32; 4], (f32, Option<FlightId>)>,
}

impl ArcCache {
    #[inline]
    pub fn flight(&self, id: FlightId, heights: JumpHeights) -> Flight<'_> {
        Flight {
            arc: &self.arcs[id.arc as usize],
            ticks: id.ticks,
            end_y: heights.end,
            end_row: heights.end_row,
        }
    }

    /// `None` if the rise does not get above the landing.
    pub fn flight_with_rise(
        &mut self,
        physics: &PhysicsTuning,
        heights: JumpHeights,
        rise: f32,
    ) -> Option<FlightId> {
        let JumpHeights { start, end, body, .. } = heights;
        let make = || VerticalArc::new(physics, rise, start, body, end.max(0.0) + SPARE_DEPTH);
        let id = *self.ids.entry([rise, start, body].map(f32::to_bits)).or_insert_with(|| {
            self.arcs.push(make());
            self.arcs.len() as u32 - 1
        });
        let arc = &mut self.arcs[id as usize];
        if !arc.goes_below(end) {
            *arc = make();
        }
        Some(FlightId { arc: id, ticks: arc.ticks_to(end)? })
    }

    /// The rise to try first, and its flight.
    pub fn preferred(
        &mut self,
        physics: &PhysicsTuning,
        limits: &JumpLimits,
        heights: JumpHeights,
        across: f32,
    ) -> (f32, Option<FlightId>) {
        let key = heights.key_with(across);
        if let Some(&known) = self.preferred.get(&key) {
            return known;
        }
        let ticks_for = |rise| Some(self.flight_with_rise(physics, heights, rise)?.ticks);
        let rise = limits.preferred_rise(vec2(across, heights.end - heights.start), ticks_for);
        let found = (rise, self.flight_with_rise(physics, heights, rise));
        self.preferred.insert(key, found);
        found
    }
}

pub struct Rise {
    height: f32,
    /// Found when it is first needed.
    flight: Option<Option<FlightId>>,
}

impl Rise {
    #[inline]
    pub fn flight(
        &mut self,
        arcs: &mut ArcCache,
        physics: &PhysicsTuning,
        heights: JumpHeights,
    ) -> Option<FlightId> {
        *self.flight.get_or_insert_with(|| arcs.flight_with_rise(physics, heights, self.height))
    }
}

/// By the heights, the highest rise, and whether the landing has little headroom.
#[derive(Default)]
pub struct RiseCache(FxHashMap<([u32; 4], bool), Vec<Rise>>);

impl RiseCache {
    /// Every rise up to `highest` but the `preferred` one, nearest to that first.
    pub fn others(
        &mut self,
        heights: JumpHeights,
        preferred: f32,
        highest: f32,
        is_tight: bool,
    ) -> impl Iterator<Item = &mut Rise> {
        let key = (heights.key_with(highest), is_tight);
        let rises = self.0.entry(key).or_insert_with(|| list_rises(heights, highest, is_tight));
        let middle = rises.partition_point(|rise| rise.height < preferred);
        let (lower, higher) = rises.split_at_mut(middle);
        let (mut lower, mut higher) = (lower.iter_mut().rev().peekable(), higher.iter_mut().peekable());
        higher.next_if(|rise| rise.height == preferred);
        std::iter::from_fn(move || match (lower.peek(), higher.peek()) {
            (Some(low), Some(high)) if high.height - preferred < preferred - low.height => higher.next(),
            (Some(_), _) => lower.next(),
            (None, _) => higher.next(),
        })
    }
}

/// Evenly spaced rises, and those that bring the head just under each row's ceiling, lowest first.
fn list_rises(heights: JumpHeights, highest: f32, is_tight: bool) -> Vec<Rise> {
    let (lowest, head) = ((heights.start - heights.end).max(0.0), heights.start - heights.body);
    let steps = |step: f32, up_to: f32| {
        (ceil(lowest / step)..=floor(up_to / step)).map(move |count| count as f32 * step)
    };
    let mut rises: Vec<f32> =
        steps(APEX_STEP * ceil(highest / APEX_STEP / MAX_APEXES).max(1) as f32, highest).collect();
    // A body that drops into a gap has only its headroom to be level in, so the timing must be tried finely.
    if is_tight {
        rises.extend(steps(FINE_APEX_STEP, lowest + 1.0));
    }
    rises.extend((ceil(head - highest)..=floor(head)).map(|ceiling| head - ceiling as f32 - CEILING_GAP));
    rises.extend([highest, lowest + CEILING_GAP]);
    rises.retain(|rise| (lowest..=highest).contains(rise));
    rises.sort_unstable_by(f32::total_cmp);
    rises.dedup();
    rises.into_iter().map(|height| Rise { height, flight: None }).collect()
}
