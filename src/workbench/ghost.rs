//! The next few seconds as they will be under today's content, and as they were before.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::lookup::{personality_of, player_room};
use crate::creature::Subject;
use crate::geometry::Facing;
use crate::physics::Body;
use crate::runner::GameRunner;
use crate::timeline::{RewindHistory, Timeline};
use crate::view::PlacedSprite;
use crate::world::{Event, World};

/// More could not be told apart.
const MAX_TRAILS: usize = 200;

pub struct GhostTrailPoint {
    pub tick: u64,
    pub body: Body,
    pub facing: Facing,
    pub sprite: Option<PlacedSprite>,
}

#[derive(Default)]
pub struct GhostTrail {
    /// Of the ticks that it spends in the room.
    pub steps: Vec<GhostTrailPoint>,
    /// The name of the running leaf, from each of these ticks on.
    pub running_leaves: Vec<(u64, Option<Rc<str>>)>,
}

impl GhostTrail {
    pub fn at(&self, tick: u64) -> Option<&GhostTrailPoint> {
        self.steps.binary_search_by_key(&tick, |step| step.tick).ok().map(|index| &self.steps[index])
    }
}

/// What happens in one room.
pub struct GhostPrediction {
    /// As far as it has been taken.
    pub world: World,
    pub trails: BTreeMap<Subject, GhostTrail>,
    /// Hits, deaths, speech, script errors, and creatures that come, change or go.
    pub events: Vec<(u64, Event)>,
    room: Rc<str>,
}

impl GhostPrediction {
    fn new(mut world: World, room: Rc<str>) -> Self {
        drop(world.take_events());
        let mut prediction = Self { world, trails: BTreeMap::new(), events: Vec::new(), room };
        prediction.record_tick();
        prediction
    }

    fn record_tick(&mut self) {
        use Event::{Became, Died, Hit, Say, ScriptError, Summoned, Vanished, Won};
        let tick = self.world.now();
        let is_kept = |event: &Event| {
            matches!(
                event,
                Hit { .. }
                    | Died { .. }
                    | Say { .. }
                    | ScriptError(_)
                    | Summoned { .. }
                    | Became { .. }
                    | Vanished { .. }
                    | Won
            )
        };
        self.events
            .extend(self.world.take_events().filter(is_kept).take(MAX_TRAILS).map(|event| (tick, event)));
        let (world, player) = (&self.world, self.world.player());
        let Some(room) = world.content().find_room(&self.room) else { return };
        if player.room == room {
            let (body, facing, sprite) =
                (player.body, player.controls.facing, PlacedSprite::in_world(world, None));
            let step = GhostTrailPoint { tick, body, facing, sprite };
            self.trails.entry(Subject::Player).or_default().steps.push(step);
        }
        for creature in world.creatures_in(room).take(MAX_TRAILS) {
            let Some(on_screen) = creature.on_screen() else { continue };
            let trail = self.trails.entry(Subject::Creature(creature.id)).or_default();
            trail.steps.push(GhostTrailPoint {
                tick,
                body: on_screen.body,
                facing: on_screen.locomotion.facing,
                sprite: PlacedSprite::in_world(world, Some(creature)),
            });
            let leaf = creature.mind.node(personality_of(world, creature));
            if trail.running_leaves.last().is_none_or(|(_, last)| last.as_deref() != leaf) {
                trail.running_leaves.push((tick, leaf.map(Rc::from)));
            }
        }
    }

    /// The ticks on which the player is hit.
    pub fn player_hits(&self) -> impl Iterator<Item = u64> {
        let is_hit = |event: &Event| matches!(event, Event::Hit { id: Subject::Player, .. });
        self.events.iter().filter(move |(_, event)| is_hit(event)).map(|&(tick, _)| tick)
    }
}

pub struct GhostPreview {
    pub from: u64,
    pub until: u64,
    revision: usize,
    pub now: GhostPrediction,
    /// `None` if nothing has changed, or nothing came after.
    pub before: Option<GhostPrediction>,
}

impl GhostPreview {
    /// The ghost of the present tick, `ticks` long. It is `old` itself if that is still valid.
    pub fn refreshed(old: Option<Self>, runner: &GameRunner, ticks: u64) -> Option<Self> {
        let timeline = runner.timeline()?;
        let (world, revision) = (timeline.world(), timeline.revision());
        let (from, until, room) = (world.now(), world.now() + ticks, &player_room(world).name);
        match old.filter(|old| (old.from, old.until, &old.now.room) == (from, until, room)) {
            Some(old) if old.revision == revision => Some(old),
            old => {
                let kept = old.and_then(|old| old.before);
                let predict = |world| GhostPrediction::new(world, Rc::clone(room));
                let before =
                    old_history(timeline).map(|it| kept.unwrap_or_else(|| predict(it.world_at(from))));
                Some(Self { from, until, revision, now: predict(timeline.fork()), before })
            }
        }
    }

    /// Runs both predictions on, for as long as there is time.
    pub fn advance(&mut self, runner: &GameRunner, has_time: impl Fn() -> bool) {
        while self.now.world.now() < self.until && has_time() {
            runner.tick_fork(&mut self.now.world);
            self.now.record_tick();
        }
        let Some(before) = &mut self.before else { return };
        let Some(history) = runner.timeline().and_then(old_history) else { return };
        while before.world.now() < self.until && has_time() && history.step(&mut before.world, &mut ()) {
            before.record_tick();
        }
    }

    /// The first tick on which anyone is not where they were, of those that both predictions have reached.
    pub fn first_difference(&self) -> Option<u64> {
        let before = self.before.as_ref()?;
        let feet =
            |prediction: &GhostPrediction, who, tick| Some(prediction.trails.get(who)?.at(tick)?.body.feet);
        (self.from..=before.world.now().min(self.now.world.now())).find(|&tick| {
            let mut everyone = self.now.trails.keys().chain(before.trails.keys());
            everyone.any(|who| feet(&self.now, who, tick) != feet(before, who, tick))
        })
    }
}

/// The history that says what came next, if that is not what would come next now.
fn old_history(timeline: &Timeline) -> Option<&RewindHistory> {
    let history = match timeline.original() {
        Some((original, _)) => original,
        None if !Rc::ptr_eq(timeline.world().content(), timeline.content()) => timeline.history()?,
        None => return None,
    };
    if timeline.world().now() < history.last() { Some(history) } else { None }
}
