//! Watches the ticks of a run: how long each system takes, and what some creatures think.

use std::rc::Rc;
use std::time::Duration;

use crate::creature::{DecisionEntry, KindId, Personality};
use crate::physics::Input;
use crate::platform::Instant;
use crate::timeline::Timeline;
use crate::world::{Creature, TickObserver, TickPhase};

#[derive(Default)]
pub struct TickTimesAndDecisions {
    /// The names of the personalities to listen to.
    pub kinds: Vec<Rc<str>>,
    /// Of the last tick, for each creature of those that thought.
    pub thoughts: Vec<(u32, Rc<Personality>, Vec<DecisionEntry>)>,
    /// Of the last tick, indexed by `TickPhase as usize`.
    pub system_times: [Duration; TickPhase::ALL.len()],
}

struct ProfilingObserver<'a> {
    profiler: &'a mut TickTimesAndDecisions,
    followed: Vec<Rc<Personality>>,
    since: Instant,
}

impl TickTimesAndDecisions {
    pub(super) fn watch(&mut self, timeline: &mut Timeline, keys: Input) -> Input {
        self.thoughts.clear();
        // Kinds are looked up in the content that the tick will run under.
        timeline.catch_up();
        let all = &timeline.content().personalities;
        let followed =
            self.kinds.iter().filter_map(|name| Some(Rc::clone(all.get(all.find(name)?)))).collect();
        timeline.tick(keys, &mut ProfilingObserver { profiler: self, followed, since: Instant::now() })
    }
}

impl ProfilingObserver<'_> {
    fn personality(&self, kind: KindId) -> Option<&Rc<Personality>> {
        self.followed.iter().find(|personality| personality.id == kind)
    }
}

impl TickObserver for ProfilingObserver<'_> {
    fn follows(&self, creature: &Creature) -> bool {
        self.personality(creature.kind).is_some()
    }

    fn hear(&mut self, creature: &Creature, kind: KindId, thoughts: Vec<DecisionEntry>) {
        if !thoughts.is_empty()
            && let Some(personality) = self.personality(kind).cloned()
        {
            self.profiler.thoughts.push((creature.id, personality, thoughts));
        }
    }

    fn lap(&mut self, system: TickPhase) {
        self.profiler.system_times[system as usize] =
            std::mem::replace(&mut self.since, Instant::now()).elapsed();
    }
}
