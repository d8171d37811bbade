//! The one loop that `play`, `sim` and the tests share: reload, tick, trace.

mod trace;

use std::io::{self, Write};
use std::rc::Rc;

pub use trace::Trace;

use crate::content::{self, Content, Demands, Sources};
use crate::diagnostic::Problem;
use crate::files::{Folder, Watch};
use crate::physics::Input;
use crate::timeline::{Inputs, Recorder};
use crate::world::{Command, Event, World};

/// Everything about a run but its content.
#[derive(Default)]
pub struct Setup {
    pub demands: Demands,
    pub seed: u64,
    /// Keys to press in place of the player's, for as long as they last.
    pub inputs: Inputs,
    pub trace: Option<Trace>,
    pub recorder: Option<Recorder>,
    /// A further check of content that has loaded. An error from it refuses the content.
    pub vet: Option<Vet>,
}

pub type Vet = Box<dyn FnMut(&Content) -> Vec<Problem>>;

pub struct Runner {
    setup: Setup,
    /// `None` until there has been content without an error.
    world: Option<World>,
    watched: Option<(Folder, Watch)>,
    /// From the latest load, good or bad.
    problems: Vec<Problem>,
    /// Scripts' mistakes since the last good load.
    mistakes: Vec<Problem>,
    /// Since the last tick began, and of the last tick.
    pending: Vec<Event>,
    events: Vec<Event>,
}

impl Runner {
    /// Starts at once, unless the sources have an error. Problems go to the terminal as they are found.
    pub fn new(sources: &Sources, setup: Setup) -> Self {
        let (problems, mistakes, pending, events) = Default::default();
        let mut runner = Self { setup, world: None, watched: None, problems, mistakes, pending, events };
        runner.reload(sources);
        runner
    }

    /// The same, and [`Runner::reload_saves`] then follows the folder's files.
    pub fn watching(mut folder: Folder, setup: Setup) -> Self {
        let sources = folder.read();
        let runner = Self::new(&sources, setup);
        let watch = Watch::new(&folder, sources);
        Self { watched: Some((folder, watch)), ..runner }
    }

    pub fn world(&self) -> Option<&World> {
        self.world.as_ref()
    }

    /// What is wrong now: the latest load's errors and warnings, then scripts' mistakes while running.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().chain(&self.mistakes)
    }

    /// What happened in the last tick, and in the reloads and commands just before it.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Call between ticks, as often as convenient.
    pub fn reload_saves(&mut self) {
        if let Some(sources) = self.watched.as_mut().and_then(|(folder, watch)| watch.saved(folder)) {
            self.reload(&sources);
        }
    }

    /// Swaps the content whole if the sources are sound. If not, the last good content runs on.
    pub fn reload(&mut self, sources: &Sources) {
        let before = std::mem::take(&mut self.problems);
        let content = content::load(sources, &self.setup.demands, &mut self.problems).map(Rc::new);
        if let (Some(content), Some(vet)) = (&content, &mut self.setup.vet) {
            self.problems.extend(vet(content));
        }
        let content = content.filter(|_| !self.problems.iter().any(Problem::is_error));
        let is_news = |problem: &&Problem| problem.is_error() || !before.contains(problem);
        self.problems.iter().filter(is_news).for_each(|problem| tell(&problem.render()));
        match (content, &mut self.world) {
            (Some(content), Some(world)) => {
                world.apply(Command::Adopt(content));
                self.pending.extend(world.take_events());
                self.mistakes.clear();
                tell("gloam: reloaded");
            }
            (Some(content), None) => self.begin(content),
            (None, Some(_)) => {
                let errors = self.problems.iter().filter(|problem| problem.is_error());
                self.pending.extend(errors.map(|problem| Event::ReloadFailed(Box::new(problem.clone()))));
                tell("gloam: not reloaded; the last good version is still running");
            }
            (None, None) => {}
        }
    }

    /// A new game, from the content that is running.
    pub fn restart(&mut self, seed: u64) {
        self.setup.seed = seed;
        self.world = self.world.take().map(|world| World::new(Rc::clone(world.content()), seed));
    }

    pub fn apply(&mut self, command: Command) {
        if let Some(world) = &mut self.world {
            world.apply(command);
            self.pending.extend(world.take_events());
        }
    }

    /// One tick with these keys, unless the input file has keys for it. Does nothing until the game has
    /// started. The error is one of writing the trace or the recording.
    pub fn tick(&mut self, keys: Input) -> io::Result<()> {
        let Some(world) = &mut self.world else { return Ok(()) };
        let input = self.setup.inputs.at(world.now() + 1).unwrap_or(keys);
        if let Some(recorder) = &mut self.setup.recorder {
            if world.now() == 0 {
                let content = world.content();
                recorder.begin(
                    self.setup.seed,
                    &content.room(Content::START).source.name,
                    content.fingerprint,
                )?;
            }
            recorder.record(input)?;
        }
        world.tick(input);
        self.events.clear();
        self.events.extend(self.pending.drain(..).chain(world.take_events()));
        for event in &self.events {
            if let Event::ScriptError(problem) = event {
                tell(&problem.render());
                self.mistakes.push((**problem).clone());
            }
        }
        self.setup.trace.as_mut().map_or(Ok(()), |trace| trace.after_tick(world, &self.events))
    }

    /// Writes the trace's last line, if the last tick has none yet.
    pub fn finish(&mut self) -> io::Result<()> {
        self.setup
            .trace
            .as_mut()
            .zip(self.world.as_ref())
            .map_or(Ok(()), |(trace, world)| trace.finish(world))
    }

    fn begin(&mut self, content: Rc<Content>) {
        if self.setup.inputs.header.content.is_some_and(|recorded| recorded != content.fingerprint) {
            tell(
                "gloam: the recording was made with other rooms, scripts or tuning, so this run may differ from it",
            );
        }
        self.world = Some(World::new(content, self.setup.seed));
    }
}

/// A line for the terminal. A terminal that has gone away is no reason to stop the game.
pub fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
