//! The next few seconds as they will be under today's content, and as they were before.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::creature::Subject;
use crate::geometry::Facing;
use crate::physics::Body;
use crate::runner::GameRunner;
use crate::timeline::{RewindHistory, Timeline};
use crate::world::{Event, World};

/// More could not be told apart.
const MOST_TRAILS: usize = 200;

#[derive(Clone, Copy)]
pub struct TrailPoint {
    pub tick: u64,
    pub body: Body,
    pub facing: Facing,
}

#[derive(Default)]
pub struct GhostTrail {
    /// Of the ticks that it spends in the room.
    pub steps: Vec<TrailPoint>,
    /// The name of the running leaf, from each of these ticks on.
    pub running_leaves: Vec<(u64, Option<Rc<str>>)>,
}

impl GhostTrail {
    pub fn at(&self, tick: u64) -> Option<&TrailPoint> {
        self.steps.binary_search_by_key(&tick, |step| step.tick).ok().map(|index| &self.steps[index])
    }
}

/// What happens in one room.
pub struct Prediction {
    /// As far as it has been taken.
    pub world: World,
    pub trails: BTreeMap<Subject, GhostTrail>,
    /// Blows, deaths, words and scripts' mistakes.
    pub events: Vec<(u64, Event)>,
    room: Rc<str>,
}

impl Prediction {
    fn new(mut world: World, room: &Rc<str>) -> Self {
        world.take_events().for_each(drop);
        let mut future = Self { world, trails: BTreeMap::new(), events: Vec::new(), room: Rc::clone(room) };
        future.note();
        future
    }

    fn note(&mut self) {
        let tick = self.world.now();
        let matters = |event: &Event| {
            matches!(
                event,
                Event::Hit { .. } | Event::Died { .. } | Event::Say { .. } | Event::ScriptError(_)
            )
        };
        self.events
            .extend(self.world.take_events().filter(matters).take(MOST_TRAILS).map(|event| (tick, event)));
        let (world, player) = (&self.world, self.world.player());
        let Some(stage) =
            world.content().find_room(&self.room).and_then(|room| world.rooms().on_screen(room))
        else {
            return;
        };
        if player.room == stage.room {
            let step = TrailPoint { tick, body: player.body, facing: player.controls.facing };
            self.trails.entry(Subject::Player).or_default().steps.push(step);
        }
        for creature in world.creatures_in(stage.room).take(MOST_TRAILS) {
            let (Some(figure), trail) =
                (creature.on_screen(), self.trails.entry(Subject::Creature(creature.id)).or_default())
            else {
                continue;
            };
            trail.steps.push(TrailPoint { tick, body: figure.body, facing: figure.locomotion.facing });
            let doing = creature.mind.node(world.content().personalities.get(creature.kind));
            if trail.running_leaves.last().is_none_or(|(_, last)| last.as_deref() != doing) {
                trail.running_leaves.push((tick, doing.map(Rc::from)));
            }
        }
    }

    /// The ticks on which the player is hit.
    pub fn player_hits(&self) -> impl Iterator<Item = u64> {
        self.events
            .iter()
            .filter(|(_, event)| matches!(event, Event::Hit { id: Subject::Player, .. }))
            .map(|&(tick, _)| tick)
    }
}

pub struct GhostPreview {
    pub from: u64,
    pub until: u64,
    edition: usize,
    pub now: Prediction,
    /// `None` if nothing has changed, or nothing came after.
    pub before: Option<Prediction>,
}

impl GhostPreview {
    /// The ghost of the runner's present, `ticks` long. It is `old` itself if that still holds.
    pub fn refreshed(old: Option<Self>, runner: &GameRunner, ticks: u64) -> Option<Self> {
        let timeline = runner.timeline()?;
        let (world, edition) = (timeline.world(), timeline.revision());
        let (from, until, room) =
            (world.now(), world.now() + ticks, &world.content().room(world.player().room).name);
        match old.filter(|old| (old.from, old.until, &old.now.room) == (from, until, room)) {
            Some(old) if old.edition == edition => Some(old),
            old => {
                let known = old.and_then(|old| old.before);
                let before = past_line(timeline)
                    .map(|history| known.unwrap_or_else(|| Prediction::new(history.world_at(from), room)));
                Some(Self { from, until, edition, now: Prediction::new(timeline.fork(), room), before })
            }
        }
    }

    /// Takes both futures on, for as long as there is time.
    pub fn advance(&mut self, runner: &GameRunner, has_time: impl Fn() -> bool) {
        while self.now.world.now() < self.until && has_time() {
            runner.tick_fork(&mut self.now.world);
            self.now.note();
        }
        let Some((before, history)) = self.before.as_mut().zip(runner.timeline().and_then(past_line)) else {
            return;
        };
        while before.world.now() < self.until && has_time() && history.step(&mut before.world, &mut ()) {
            before.note();
        }
    }

    /// The first tick on which anyone is not where they were, of those that both futures have reached.
    pub fn first_difference(&self) -> Option<u64> {
        let before = self.before.as_ref()?;
        let feet = |future: &Prediction, who, tick| Some(future.trails.get(who)?.at(tick)?.body.feet);
        (self.from..=before.world.now().min(self.now.world.now())).find(|&tick| {
            let mut everyone = self.now.trails.keys().chain(before.trails.keys());
            everyone.any(|who| feet(&self.now, who, tick) != feet(before, who, tick))
        })
    }
}

/// The history that says what came next, if that is not what would come next now.
fn past_line(timeline: &Timeline) -> Option<&RewindHistory> {
    let (world, original) = (timeline.world(), timeline.original().map(|(history, _)| history));
    let is_stale = !Rc::ptr_eq(world.content(), timeline.content());
    original.or(timeline.history().filter(|_| is_stale)).filter(|history| world.now() < history.last())
}
