//! A world, its past, and the future that it had before it was rewound.
//!
//! Looking back changes nothing. A command or a live key in the past starts a new branch from there. The
//! old one is kept, to compare with and to go back to, and so are its keys, until the player takes over.

use std::collections::VecDeque;
use std::rc::Rc;

use super::{RewindHistory, TickRecord};
use crate::content::Content;
use crate::physics::Input;
use crate::world::{Event, TickObserver, World, WorldCommand};

/// Something other than keys that has changed a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NonInputChange {
    /// The last tick before it.
    pub after: u64,
    pub what: &'static str,
}

struct OriginalTimeline {
    history: RewindHistory,
    first_change: Option<NonInputChange>,
    /// The last tick that it shares with the new branch.
    branched_at: u64,
}

pub struct Timeline {
    world: World,
    /// What any further tick runs under, wherever in the past the world is.
    content: Rc<Content>,
    invincible: bool,
    wants_history: bool,
    history: Option<RewindHistory>,
    original: Option<OriginalTimeline>,
    /// The ticks that were cut off the end of the history, for their keys and their staging.
    ahead: VecDeque<TickRecord>,
    is_replaying: bool,
    first_change: Option<NonInputChange>,
    /// For each time that the history was rewritten, the last tick that stayed the same.
    rewrites: Vec<u64>,
    events: Vec<Event>,
}

impl Timeline {
    pub fn new(world: World, wants_history: bool) -> Self {
        Self {
            content: Rc::clone(world.content()),
            invincible: world.player().invincible,
            wants_history,
            history: if wants_history { RewindHistory::begin(&world) } else { None },
            original: None,
            ahead: VecDeque::new(),
            is_replaying: false,
            first_change: None,
            rewrites: Vec::new(),
            events: Vec::new(),
            world,
        }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// The latest. A world in the past has the content of its own time.
    pub fn content(&self) -> &Rc<Content> {
        &self.content
    }

    /// `None` if it is switched off, or the world is too big.
    pub fn history(&self) -> Option<&RewindHistory> {
        self.history.as_ref()
    }

    /// What happened before the past was changed, and the last tick that is still the same.
    pub fn original(&self) -> Option<(&RewindHistory, u64)> {
        self.original.as_ref().map(|original| (&original.history, original.branched_at))
    }

    /// The last tick whose keys are known.
    pub fn end(&self) -> u64 {
        self.history.as_ref().map_or(self.world.now(), |history| history.last() + self.ahead.len() as u64)
    }

    /// Its keys and its staging hold for any branch; the rest, only up to the end of the history.
    pub fn record(&self, tick: u64) -> Option<&TickRecord> {
        let history = self.history.as_ref()?;
        history.record(tick).or_else(|| self.ahead.get(tick.checked_sub(history.last() + 1)? as usize))
    }

    pub fn first_change(&self) -> Option<NonInputChange> {
        self.first_change
    }

    /// Goes up whenever something other than a tick at its end changes the history.
    pub fn revision(&self) -> usize {
        self.rewrites.len()
    }

    /// The earliest tick whose commands, or whatever followed, may not be as in that revision.
    pub fn rewritten_since(&self, revision: usize) -> Option<u64> {
        self.rewrites.get(revision..)?.iter().copied().min()
    }

    /// Of the ticks and commands since this was last called.
    pub fn take_events(&mut self) -> impl Iterator<Item = Event> {
        self.events.drain(..)
    }

    pub fn is_replaying(&self) -> bool {
        self.is_replaying
    }

    /// Whether ticks take the keys that were recorded for them, for as long as there are any.
    pub fn set_replaying(&mut self, replaying: bool) {
        self.is_replaying = replaying && self.world.now() < self.end();
    }

    pub fn apply(&mut self, command: WorldCommand) {
        match &command {
            WorldCommand::Reload(content) | WorldCommand::Retune(content) => {
                self.content = Rc::clone(content)
            }
            &WorldCommand::Invincible(invincible) if invincible == self.invincible => return,
            &WorldCommand::Invincible(invincible) => self.invincible = invincible,
            _ => self.catch_up(),
        }
        self.branch();
        // So a drag is one command, and only the last of several saves made while paused leaves a mark.
        if let Some(history) = &mut self.history {
            let commands = history.last_commands();
            let kept =
                commands.iter().rposition(|earlier| !command.supersedes(earlier)).map_or(0, |at| at + 1);
            if kept < commands.len() {
                commands.truncate(kept);
                self.world = history.world_at(self.world.now());
            }
        }
        self.record_and_apply(command);
    }

    /// One tick under the latest content, with these keys unless it is replaying. Returns the keys used.
    pub fn tick(&mut self, keys: Input, observer: &mut impl TickObserver) -> Input {
        self.catch_up();
        let next = self.world.now() + 1;
        let input = match self.record(next) {
            Some(record) if self.is_replaying => record.input,
            _ => keys,
        };
        if self.is_replaying
            && let Some(history) = &self.history
            && history.step(&mut self.world, observer)
        {
            self.events.extend(self.world.take_events());
        } else {
            self.run_new_tick(input, observer);
        }
        self.is_replaying &= next < self.end();
        input
    }

    fn run_new_tick(&mut self, input: Input, observer: &mut impl TickObserver) {
        self.branch();
        let recorded = self.ahead.pop_front();
        self.world.tick_observed(input, observer);
        let earlier = self.events.len();
        self.events.extend(self.world.take_events());
        if let Some(history) = &mut self.history
            && history.extend(&self.world, input, &self.events[earlier..]).is_none()
        {
            self.history = None;
        }
        if self.is_replaying
            && self.history.is_some()
            && let Some(record) = recorded
        {
            for command in record.commands.into_iter().filter(is_staging) {
                self.record_and_apply(command);
            }
            return;
        }
        (self.original, self.ahead) = Default::default();
        if let Some(history) = &mut self.history {
            history.trim();
        }
    }

    /// Moves to the nearest tick that it can. Past the end of the history, that means playing up to it.
    pub fn seek(&mut self, tick: u64) {
        let Some(history) = &self.history else { return };
        let (tick, was_replaying, earlier) = (tick.min(self.end()), self.is_replaying, self.events.len());
        let kept = tick.clamp(history.first(), history.last());
        if kept != self.world.now() {
            self.world = history.world_at(kept);
        }
        while self.world.now() < tick.min(self.end()) {
            self.is_replaying = true;
            self.tick(Input::NONE, &mut ());
        }
        // A script's error is raised only once, so it must be kept.
        let passed = self.events.split_off(earlier);
        self.events.extend(passed.into_iter().filter(|event| matches!(event, Event::ScriptError(_))));
        self.set_replaying(was_replaying);
    }

    /// Goes back to what first happened. Further ticks still run under the latest content.
    pub fn restore(&mut self) {
        let Some(original) = self.original.take() else { return };
        self.world = original.history.world_at(self.world.now());
        (self.history, self.first_change) = (Some(original.history), original.first_change);
        self.ahead.clear();
        self.rewrites.push(original.branched_at);
        self.set_replaying(self.is_replaying);
    }

    /// The world as it would go on from here: a copy, under the latest content.
    pub fn fork(&self) -> World {
        let mut fork = self.world.clone();
        for command in self.missed_commands() {
            fork.apply(command);
        }
        fork
    }

    /// Takes a fork one tick on as a replay would, with `keys` if none are recorded.
    pub fn tick_fork(&self, fork: &mut World, keys: Input) {
        let Some(record) = self.record(fork.now() + 1) else { return fork.tick(keys) };
        fork.tick(record.input);
        for command in record.commands.iter().filter(|command| is_staging(command)) {
            fork.apply(command.clone());
        }
    }

    /// What the world has missed by being in the past.
    fn missed_commands(&self) -> Vec<WorldCommand> {
        let mut commands = Vec::from_iter(WorldCommand::to_reach(&self.world, &self.content));
        if self.invincible != self.world.player().invincible {
            commands.push(WorldCommand::Invincible(self.invincible));
        }
        commands
    }

    /// Brings a world that is in the past under the latest content. A tick does this by itself.
    pub fn catch_up(&mut self) {
        for command in self.missed_commands() {
            self.branch();
            self.record_and_apply(command);
        }
    }

    /// Makes the present tick the history's last.
    fn branch(&mut self) {
        let now = self.world.now();
        let Some(history) = &mut self.history else { return };
        if now < history.last() && self.original.is_none() {
            let (history, first_change) = (history.clone(), self.first_change);
            self.original = Some(OriginalTimeline { history, first_change, branched_at: now });
        }
        if let Some(original) = &mut self.original {
            original.branched_at = original.branched_at.min(now);
        }
        if now < history.last() {
            for record in history.cut(now).into_iter().rev() {
                self.ahead.push_front(record);
            }
            self.first_change.take_if(|change| change.after > now);
            self.rewrites.push(now);
        }
    }

    /// The present tick must be the history's last.
    fn record_and_apply(&mut self, command: WorldCommand) {
        let (after, what) = (self.world.now(), command.description());
        self.first_change.get_or_insert(NonInputChange { after, what });
        let may_have_shrunk = matches!(command, WorldCommand::Reload(_));
        if let Some(history) = &mut self.history {
            history.last_commands().push(command.clone());
        }
        self.rewrites.push(after);
        self.world.apply(command);
        self.events.extend(self.world.take_events());
        if self.wants_history && self.history.is_none() && may_have_shrunk {
            self.history = RewindHistory::begin(&self.world);
        }
    }
}

fn is_staging(command: &WorldCommand) -> bool {
    matches!(command, WorldCommand::Stage(_))
}
