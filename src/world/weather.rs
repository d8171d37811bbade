//! The rain cycle: a dry spell, a warning, the rain, and a new day.

use serde::Serialize;

use super::{Event, World};
use crate::geometry::{TICKS_PER_SECOND, Vec2, to_ticks};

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
pub(super) struct Sky {
    /// Days that have ended.
    days: u32,
    phase: WeatherPhase,
    /// Ticks since the phase began.
    age: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weather {
    /// Counted from 1.
    pub day: u32,
    pub phase: WeatherPhase,
    /// Through the phase, from 0 to 1.
    pub progress: f32,
    pub seconds_left: f32,
}

impl Weather {
    /// The warning has come, or the rain itself.
    pub fn is_threatening(self) -> bool {
        self.phase != WeatherPhase::Dry
    }
}

impl World {
    pub fn weather(&self) -> Weather {
        let (Sky { days, phase, age }, length) = (self.sky, self.phase_ticks());
        let seconds_left = length.saturating_sub(age) as f32 / TICKS_PER_SECOND;
        Weather { day: days + 1, phase, progress: (age as f32 / length as f32).min(1.0), seconds_left }
    }

    /// Whether the player is close enough to a shelter to stay dry.
    pub fn player_is_covered(&self) -> bool {
        let near = |feet: Vec2| feet.distance(self.player.body.feet) <= self.content.tuning.rain.cover;
        self.content.room(self.player.room).shelters.iter().any(|shelter| near(shelter.feet()))
    }

    /// It rains only on a world that has a shelter or a den, and hurts only in one that has a shelter.
    pub(super) fn turn_weather(&mut self) {
        if !self.content.has_shelters && !self.content.places.has_dens() {
            self.sky = Sky { days: self.sky.days, ..Sky::default() };
            return;
        }
        self.sky.age += 1;
        let soaks = self.sky.age.is_multiple_of(to_ticks(self.content.tuning.rain.soak).max(1));
        if self.sky.phase == WeatherPhase::Rain
            && soaks
            && self.content.has_shelters
            && !self.player_is_covered()
        {
            self.hurt_player(1, self.player.body.velocity);
        }
        // A player whom the rain has caught wakes to a new day, not to more of the same rain.
        let drowned =
            self.sky.phase == WeatherPhase::Rain && self.hero().health == 0 && self.hero().down <= 1;
        if self.sky.age >= self.phase_ticks() || drowned {
            self.begin_phase(
                [WeatherPhase::Warning, WeatherPhase::Rain, WeatherPhase::Dry][self.sky.phase as usize],
            );
        }
    }

    /// Sleeps through the rain, if it is near and the player is sheltered. Says whether that was so.
    pub(super) fn rest(&mut self) -> bool {
        let can_rest = self.weather().is_threatening() && self.player_is_covered();
        if can_rest {
            self.begin_phase(WeatherPhase::Dry);
        }
        can_rest
    }

    fn begin_phase(&mut self, phase: WeatherPhase) {
        self.sky = Sky { days: self.sky.days + u32::from(phase == WeatherPhase::Dry), phase, age: 0 };
        self.events.push(Event::Weather { phase: phase.name(), day: self.sky.days + 1 });
    }

    pub(super) fn begin_day(&mut self, day: u32) {
        self.sky = Sky { days: day.clamp(1, 1_000_000) - 1, ..Sky::default() };
    }

    fn phase_ticks(&self) -> u32 {
        let rain = &self.content.tuning.rain;
        to_ticks([rain.dry, rain.warning, rain.length][self.sky.phase as usize]).max(1)
    }
}
