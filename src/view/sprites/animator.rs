//! Chooses a sprite's frame on each tick, from what its body and its script are doing.

use std::rc::Rc;

use crate::content::{Animation, Motion, Sprite};
use crate::geometry::DT;
use crate::view::snapshot::{CreatureView, PoseTime};

/// Seconds that a hit shows for at least, and that its flash takes to fade.
const HURT_TIME: f32 = 0.25;
/// A body that lands more slowly than this, in tiles a second, only steps down.
const LANDING_SPEED: f32 = 8.0;

pub struct SpriteAnimator {
    pub sprite: Rc<Sprite>,
    pub frame: usize,
    /// Seconds since it died, if it has and the sprite has no animation for that.
    pub toppling: Option<f32>,
    motion: Motion,
    /// Ticks of the motion, and since each of the others.
    motion_ticks: u32,
    since_hit: Option<u32>,
    since_landing: Option<u32>,
    since_death: Option<u32>,
    /// A blow or a shot, which plays on after its pose has ended.
    attack: Option<Attack>,
    health: u32,
    falling_speed: f32,
    was_winding_up: bool,
}

struct Attack {
    animation: Animation,
    ticks: u32,
    /// Seconds of it that the windup has shown already.
    skipped: f32,
}

impl SpriteAnimator {
    pub fn new(sprite: Rc<Sprite>, creature: &CreatureView) -> Self {
        let mut animator = Self {
            sprite,
            frame: 0,
            toppling: None,
            motion: creature.motion(),
            motion_ticks: 0,
            since_hit: None,
            since_landing: None,
            since_death: None,
            attack: None,
            health: creature.health,
            falling_speed: 0.0,
            was_winding_up: false,
        };
        animator.choose_frame(creature);
        animator
    }

    /// 1 is all white.
    pub fn flash(&self) -> f32 {
        self.since_hit.map_or(0.0, |ticks| (1.0 - seconds(ticks) / HURT_TIME).max(0.0))
    }

    /// A body that clings is given as if it were on a floor.
    pub fn advance(&mut self, creature: &CreatureView) {
        let timers = [&mut self.since_hit, &mut self.since_landing, &mut self.since_death];
        for ticks in timers.into_iter().flatten().chain(self.attack.as_mut().map(|attack| &mut attack.ticks))
        {
            *ticks = ticks.saturating_add(1);
        }
        let (body, motion) = (&creature.actor.body, creature.motion());
        let is_same = match (self.sprite.nearest(motion), self.sprite.nearest(self.motion)) {
            (Some(now), Some(before)) => now.is(before),
            (now, before) => now.is_none() && before.is_none(),
        };
        // A climber that holds still keeps its grip.
        let step = if motion == Motion::Climb && body.is_still() { 0 } else { 1 };
        self.motion_ticks = if is_same { self.motion_ticks.saturating_add(step) } else { 0 };
        self.motion = motion;
        if body.grounded && self.falling_speed > LANDING_SPEED {
            self.since_landing = Some(0);
        } else if motion != Motion::Idle {
            self.since_landing = None;
        }
        if creature.health < self.health {
            self.since_hit = Some(0);
        }
        (self.health, self.falling_speed) =
            (creature.health, if body.grounded { 0.0 } else { body.velocity.y });
        self.choose_frame(creature);
    }

    fn choose_frame(&mut self, creature: &CreatureView) {
        let sprite = Rc::clone(&self.sprite);
        let pose = creature.pose.as_deref().zip(Some(creature.pose_time));
        let posed = pose.and_then(|(name, time)| self.posed_frame(&sprite, name, time));
        self.was_winding_up = creature.pose.as_deref() == Some("windup");
        self.toppling = None;
        if pose.map_or(creature.health == 0, |(name, _)| Motion::named(name) == Some(Motion::Die)) {
            // A script's own death runs on into the corpse's.
            let age = seconds(*self.since_death.get_or_insert(creature.pose_time.ticks));
            match sprite.own(Motion::Die) {
                Some(death) => self.frame = death.once(age),
                None => {
                    let limp = sprite.nearest(Motion::Stunned).map(|limp| limp.looped(0.0));
                    (self.frame, self.toppling) =
                        (limp.unwrap_or(sprite.moving(Motion::Idle, 0.0)), Some(age));
                }
            }
            return;
        }
        self.since_death = None;

        let through = |animation: &Animation, ticks: u32, skipped: f32, shortest: f32| {
            let age = seconds(ticks) + skipped;
            (age < animation.total_seconds().max(shortest)).then(|| (ticks, animation.once(age)))
        };
        let gesture = creature
            .gesture
            .as_ref()
            .and_then(|(name, ticks)| through(sprite.named(name)?, *ticks, 0.0, 0.0));
        let attack = self.attack.as_ref().and_then(|it| through(&it.animation, it.ticks, it.skipped, 0.0));
        let hurt = self.since_hit.and_then(|ticks| through(sprite.own(Motion::Hurt)?, ticks, 0.0, HURT_TIME));
        let landing =
            self.since_landing.and_then(|ticks| through(sprite.own(Motion::Land)?, ticks, 0.0, 0.0));
        // Of all that are under way, the one that began last shows.
        let latest = [gesture, posed, attack, hurt].into_iter().flatten().min_by_key(|&(ticks, _)| ticks);
        let moving = || sprite.moving(self.motion, seconds(self.motion_ticks));
        self.frame = latest.or(landing).map_or_else(moving, |(_, frame)| frame);
    }

    /// The pose's age in ticks, and its frame.
    fn posed_frame(&mut self, sprite: &Sprite, name: &str, time: PoseTime) -> Option<(u32, usize)> {
        let animation = match name {
            "spit" => sprite.named(name).or(sprite.own(Motion::Strike))?,
            _ => sprite.named(name)?,
        };
        let frame = match name {
            "windup" if time.progress > 0.0 => animation.once(time.progress * animation.seconds()),
            "strike" | "spit" => {
                let shared_half =
                    sprite.nearest(Motion::Windup).filter(|_| sprite.own(Motion::Windup).is_none());
                let skipped = match (&self.attack, shared_half) {
                    (_, Some(half)) if self.was_winding_up && name == "strike" => half.seconds(),
                    (Some(attack), _) if time.ticks > 0 => attack.skipped,
                    _ => 0.0,
                };
                self.attack = Some(Attack { animation: animation.clone(), ticks: time.ticks, skipped });
                animation.once(seconds(time.ticks) + skipped)
            }
            _ => animation.looped(seconds(time.ticks)),
        };
        Some((time.ticks, frame))
    }
}

fn seconds(ticks: u32) -> f32 {
    ticks as f32 * DT
}
