//! What `sneak` does when it is hunted.

use super::{Bot, BotOutcome, BotStyle};
use crate::geometry::{Cell, Vec2};
use crate::playtest::goal::BotGoal;
use crate::playtest::route::Route;
use crate::sight::clear_line;

/// It hides only where it can be in this many ticks, for no longer than this, and not again for this long.
const HIDING_RANGE: f32 = 150.0;
const MAX_HIDING_TICKS: u64 = 360;
const HIDING_INTERVAL: u64 = 480;
/// A place to hide is this many tiles farther from the hunter than from the bot and, with no cover, as far above it.
const HEAD_START: f32 = 2.0;
const FOUND_WITHIN: f32 = 3.0;

impl Bot<'_> {
    /// Goes to a shelter or out of the hunter's sight, and stays until it has given up or comes near.
    /// Returns whether it did.
    pub(super) fn hide(&mut self, cell: Cell, onward: &Route) -> bool {
        let now = self.world.now();
        let may_hide = self.style == BotStyle::Sneak && !self.fights && now >= self.hides_from;
        let (true, Some(hunter)) = (may_hide, self.threats.hunter().map(|seen| seen.body_at(now))) else {
            return false;
        };
        self.hides_from = now + HIDING_INTERVAL;
        let (room, own) = (self.room(), cell.feet());
        let is_hidden = |place: &Cell| {
            let feet = place.feet();
            let is_apart =
                feet.y < hunter.feet.y - HEAD_START || room.room().patches.cover_at(*place).is_some();
            let is_cover = is_apart
                && feet.distance(hunter.feet) > feet.distance(own) + HEAD_START
                && !clear_line(room.terrain, hunter.eye(), feet - Vec2::Y);
            room.room().shelters.contains(place) || is_cover
        };
        let mut places: Vec<Cell> = onward.graph.cells.iter().copied().filter(is_hidden).collect();
        places.sort_unstable();
        let (goal, deaths) = (BotGoal::Stand(places), self.deaths);
        if self.plan(cell, &goal, Some(onward)).cost_from(cell).is_none_or(|cost| cost > HIDING_RANGE) {
            return false;
        }
        if self.go_within(&goal, HIDING_RANGE as u64 * 2, Some(onward)) == BotOutcome::Reached {
            let until = self.world.now() + MAX_HIDING_TICKS;
            while self.world.now() < until && self.deaths == deaths && self.is_worth_hiding() {
                self.wait(1);
            }
            self.hides_from = self.world.now() + HIDING_INTERVAL;
        }
        true
    }

    fn is_worth_hiding(&self) -> bool {
        let player = self.world.player();
        let is_found = |feet: Vec2| player.is_exposed() && feet.distance(player.body.feet) < FOUND_WITHIN;
        self.threats.hunter().is_some_and(|seen| !is_found(seen.body.feet)) && !self.is_on_crumbling_block()
    }
}
