//! The rain cycle: a dry spell, a warning, the rain, and a new day.

use serde::Serialize;

use super::context::TickContext;
use super::player::status;
use super::rules::health::Hit;
use super::{Event, Player};
use crate::geometry::{TICKS_PER_SECOND, to_ticks};
use crate::tuning::Tuning;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum WeatherPhase {
    #[default]
    Dry,
    Warning,
    Rain,
}

impl WeatherPhase {
    pub fn name(self) -> &'static str {
        ["dry", "warning", "rain"][self as usize]
    }
}

/// The phase is state, not a function of the tick, so that retuning the day's length skips no warning.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct WeatherState {
    /// Days that have ended.
    days: u32,
    pub phase: WeatherPhase,
    /// Ticks since the phase began.
    age: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WeatherSummary {
    /// Counted from 1.
    pub day: u32,
    pub phase: WeatherPhase,
    /// Through the phase, from 0 to 1.
    pub progress: f32,
    pub seconds_left: f32,
}

impl WeatherSummary {
    /// The warning has come, or the rain itself.
    pub fn is_threatening(self) -> bool {
        self.phase != WeatherPhase::Dry
    }
}

impl WeatherState {
    pub fn at_dawn(day: u32) -> Self {
        Self { days: day.clamp(1, 1_000_000) - 1, ..Self::default() }
    }

    pub fn now(&self, tuning: &Tuning) -> WeatherSummary {
        let (Self { days, phase, age }, length) = (*self, self.phase_ticks(tuning));
        let seconds_left = length.saturating_sub(age) as f32 / TICKS_PER_SECOND;
        WeatherSummary { day: days + 1, phase, progress: (age as f32 / length as f32).min(1.0), seconds_left }
    }

    pub fn begin(&mut self, ctx: &mut TickContext, phase: WeatherPhase) {
        if phase == WeatherPhase::Dry {
            self.days += 1;
        }
        (self.phase, self.age) = (phase, 0);
        ctx.events.push(Event::Weather { phase: phase.name(), day: self.days + 1 });
    }

    /// In the rain, and until each creature has had a turn after it, since a player who rests skips the rain.
    pub fn takes_the_stranded(&self, tuning: &Tuning) -> bool {
        let is_dawn =
            self.phase == WeatherPhase::Dry && self.days > 0 && self.age <= to_ticks(tuning.world.ponder);
        self.phase == WeatherPhase::Rain || is_dawn
    }

    fn phase_ticks(&self, Tuning { rain, .. }: &Tuning) -> u32 {
        to_ticks([rain.dry, rain.warning, rain.length][self.phase as usize]).max(1)
    }
}

/// It rains only on a world that has a shelter or a den, and hurts only in one that has a shelter.
pub(super) fn update(ctx: &mut TickContext, weather: &mut WeatherState, player: &mut Player) {
    use WeatherPhase::{Dry, Rain, Warning};
    if !ctx.content.game.has_rain || (!ctx.content.has_shelters && !ctx.content.places.has_dens()) {
        (weather.phase, weather.age) = (Dry, 0);
        return;
    }
    weather.age += 1;
    let soaks = weather.age.is_multiple_of(to_ticks(ctx.content.tuning.rain.soak).max(1));
    if weather.phase == Rain && soaks && ctx.content.has_shelters && !player.is_covered(&ctx.content) {
        status::hurt(ctx, player, Hit { damage: 1, knock: Some(player.body.velocity), ..Hit::default() });
    }
    // A player whom the rain has caught wakes to a new day, not to more of the same rain.
    let drowned = weather.phase == Rain && player.health == 0 && player.respawn_ticks <= 1;
    if weather.age >= weather.phase_ticks(&ctx.content.tuning) || drowned {
        weather.begin(ctx, [Warning, Rain, Dry][weather.phase as usize]);
    }
}
