//! From a save to running content: load it, bake its graphs while the old content plays on, and swap.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use super::baking::{BackgroundBaker, BakePriority, BakeRequest, graphs_needed};
use super::{GameRunner, tell, tell_problems};
use crate::content::{self, Content, GameSources};
use crate::diagnostic::{Problem, has_errors};
use crate::files::FileEditWatcher;
use crate::level::RoomId;
use crate::nav::{BakeInput, NavGraph};
use crate::platform::Instant;
use crate::world::{Event, World, WorldCommand};

/// Small rooms' graphs are worth holding a frame up for, so that a slider acts as it moves.
const SHORT_WAIT: Duration = Duration::from_millis(10);

const PROGRESS_DELAY: Duration = Duration::from_millis(250);
const PROGRESS_INTERVAL: Duration = Duration::from_secs(2);
/// Tiles from an exit at which the player may be through it on the next tick.
const EXIT_RANGE: f32 = 2.5;

#[derive(Default)]
pub(super) struct ReloadState {
    pub watcher: Option<FileEditWatcher>,
    /// Without one, content is swapped at once, and graphs are baked by the ticks that need them.
    pub baker: Option<BackgroundBaker>,

    /// Whether the latest load was only for unsaved text.
    pub is_quiet: bool,
    /// Valid content whose graphs are not ready.
    next: Option<Rc<Content>>,
    /// What the baker's queue was chosen for. `None` when the content has changed since.
    planned_for: Option<BakeSituation>,
    /// Whether an overlay has asked for the player's graph since the last frame.
    wants_player_graph: Cell<bool>,
    /// When the present wait for graphs began, and when the terminal is next to be told of it.
    waiting: Option<(Instant, Instant)>,
}

#[derive(Default, PartialEq)]
struct BakeSituation {
    on_screen: Vec<RoomId>,
    entering: Vec<RoomId>,
    player_graph: Option<BakeInput>,
}

impl GameRunner {
    /// Call between ticks, as often as convenient.
    pub fn reload_edits(&mut self) {
        if let Some(sources) = self.reloads.watcher.as_mut().and_then(FileEditWatcher::poll) {
            self.reload(&sources);
        } else {
            self.advance_bakes();
        }
    }

    /// Takes the sources whole if they have no error. If not, the last good content runs on.
    pub fn reload(&mut self, sources: &GameSources) {
        self.sources.saved = sources.clone();
        self.sources.saved_revision += 1;
        self.reloads.is_quiet = false;
        self.load_sources();
    }

    pub(super) fn load_sources(&mut self) {
        self.sources.latest = self.sources.merged();
        let (before, mut problems) = (std::mem::take(&mut self.problems), Vec::new());
        let mut content = self.load_valid(self.sources.latest.clone(), &mut problems);
        if content.is_none()
            && let Some(sources) = self.sources.without_mistakes(&problems)
        {
            content = self.load_valid(sources, &mut Vec::new());
        }
        if !self.reloads.is_quiet {
            let is_news = |problem| !self.options.hides_warnings && !before.contains(problem);
            tell_problems(problems.iter().filter(|problem| problem.is_error() || is_news(problem)));
        }
        match content {
            Some(content) => self.swap_when_ready(content),
            None if self.timeline.is_some() && !self.reloads.is_quiet => {
                let errors = problems.iter().filter(|problem| problem.is_error());
                self.pending.extend(errors.map(|problem| Event::ReloadFailed(Box::new(problem.clone()))));
                tell("gloam: not reloaded; the last good version is still running");
            }
            None => {}
        }
        self.problems = problems;
    }

    /// Content with no error, whose sources and sliders are the current ones from here on.
    fn load_valid(&mut self, sources: GameSources, problems: &mut Vec<Problem>) -> Option<Rc<Content>> {
        let (sliders, mut demands) = (self.sliders.after_reading(&sources), self.options.demands.clone());
        demands.overrides.extend(sliders.moved());
        let content = content::load(&sources, &demands, problems)?;
        if let Some(validate) = &mut self.options.validator {
            problems.extend(validate(&content));
        }
        if has_errors(problems) {
            return None;
        }
        (self.sliders, self.sources.last_good) = (sliders, sources);
        Some(Rc::new(content))
    }

    /// Whether valid content is waiting for its graphs.
    pub fn is_swap_pending(&self) -> bool {
        self.reloads.next.is_some()
    }

    /// The last that was valid, whether or not it is running yet.
    pub fn latest_content(&self) -> Option<&Rc<Content>> {
        self.reloads.next.as_ref().or(self.timeline.as_ref().map(|timeline| timeline.content()))
    }

    /// Whether the next tick would have to bake a large room. A caller that keeps time should put it off.
    pub fn is_waiting_for_graphs(&self) -> bool {
        let is_starting = self.timeline.is_none() && self.reloads.next.is_some();
        is_starting || self.reloads.baker.as_ref().is_some_and(|baker| baker.has(BakePriority::BeforeTick))
    }

    /// Whether any graph is being baked aside, if only in case it is needed.
    pub fn is_baking(&self) -> bool {
        self.reloads.baker.as_ref().is_some_and(|baker| !baker.is_idle())
    }

    /// The share that is done of the graphs that something waits for, once the wait is long enough to notice.
    pub fn bake_progress(&self) -> Option<f32> {
        let (began, _) = self.reloads.waiting?;
        if began.elapsed() < PROGRESS_DELAY { None } else { self.reloads.baker.as_ref()?.progress() }
    }

    /// The graph of the player's own gait, for an overlay. `None` while it is being baked.
    pub fn player_graph(&self) -> Option<Rc<NavGraph>> {
        let (world, request) = (self.world()?, player_graph_request(self.world()?));
        if self.reloads.baker.is_none() || !request.is_slow() {
            return Some(world.content().graphs.get(&request.room, request.input));
        }
        self.reloads.wants_player_graph.set(true);
        world.content().graphs.find(&request.room, &request.input)
    }

    /// It takes the place of any content that was still waiting.
    pub(super) fn swap_when_ready(&mut self, content: Rc<Content>) {
        if self.reloads.baker.is_none() {
            self.swap(Rc::clone(&content));
            content.graphs.evict();
        } else {
            (self.reloads.next, self.reloads.planned_for) = (Some(content), None);
            self.advance_bakes();
        }
    }

    fn swap(&mut self, content: Rc<Content>) {
        let running = self.timeline.as_ref().map(|timeline| timeline.content());
        let is_slider = running.is_some_and(|old| Rc::ptr_eq(&old.personalities, &content.personalities));
        if !is_slider && let Some(adopt) = &mut self.options.on_swap {
            adopt(&content);
        }
        match self.world() {
            None => self.begin(Rc::clone(&content)),
            Some(world) if is_slider => {
                if let Some(command) = WorldCommand::to_reach(world, &content) {
                    self.apply(command);
                }
            }
            Some(_) => {
                if self.reloads.is_quiet {
                    // The steps of a drag are one event.
                    self.pending.retain(|event| *event != Event::Reloaded);
                } else {
                    tell("gloam: reloaded");
                }
                self.apply(WorldCommand::Reload(Rc::clone(&content)));
                self.script_errors.clear();
            }
        }
        content.retire_other_graphs();
    }

    fn advance_bakes(&mut self) {
        let ReloadState { baker: Some(baker), next, planned_for, wants_player_graph, .. } = &mut self.reloads
        else {
            return;
        };
        let world = self.timeline.as_ref().map(|timeline| timeline.world());
        let situation =
            world.map(|world| BakeSituation::of(world, wants_player_graph.take())).unwrap_or_default();
        let mut wait = Duration::ZERO;
        if planned_for.as_ref() != Some(&situation) {
            let requests = situation.requests(world, next.as_deref());
            let is_quick =
                |request: &BakeRequest| request.priority > BakePriority::BeforeSwap || !request.is_slow();
            if planned_for.is_none() && next.is_some() && requests.iter().all(is_quick) {
                wait = SHORT_WAIT;
            }
            baker.set_requests(requests);
            *planned_for = Some(situation);
        }
        baker.advance(Instant::now() + wait);
        if !baker.has(BakePriority::BeforeSwap)
            && let Some(content) = next.take()
        {
            *planned_for = None;
            self.swap(content);
        }
        self.tell_progress();
    }

    fn tell_progress(&mut self) {
        let (reloads, now) = (&mut self.reloads, Instant::now());
        let Some(share) = reloads.baker.as_ref().and_then(BackgroundBaker::progress) else {
            reloads.waiting = None;
            return;
        };
        let (_, due) = reloads.waiting.get_or_insert((now, now + PROGRESS_DELAY));
        if now >= *due {
            *due = now + PROGRESS_INTERVAL;
            tell(&format!("gloam: baking graphs, {:.0}%", share * 100.0));
        }
    }
}

impl BakeSituation {
    fn of(world: &World, wants_player_graph: bool) -> Self {
        let (content, player) = (world.content(), world.player());
        let mut entering = Vec::new();
        for (index, exit) in content.room(player.room).exits.iter().enumerate() {
            let range = EXIT_RANGE + if exit.is_seam() { content.tuning.world.seam_range } else { 0.0 };
            if exit.cells.iter().any(|cell| cell.centre().distance(player.body.centre()) < range)
                && let Some((room, _)) = content.exit_target(player.room, index)
                && !entering.contains(&room)
            {
                entering.push(room);
            }
        }
        Self {
            on_screen: world.rooms().on_screen.iter().map(|shown| shown.room).collect(),
            entering,
            player_graph: wants_player_graph.then(|| player_graph_request(world).input),
        }
    }

    fn requests(&self, world: Option<&World>, next: Option<&Content>) -> Vec<BakeRequest> {
        let mut requests = next.map(|next| graphs_needed(next, world, &[])).unwrap_or_default();
        let Some(world) = world else { return requests };
        for mut own in graphs_needed(world.content(), Some(world), &self.entering) {
            if own.priority == BakePriority::BeforeSwap {
                own.priority = BakePriority::Soon;
            }
            // New content need not wait for a graph that the old lacks too.
            match requests.iter_mut().find(|request| next.is_some() && request.is_for_same_graph(&own)) {
                Some(request) => request.priority = own.priority,
                None if next.is_none() || own.priority == BakePriority::BeforeTick => requests.push(own),
                None => {}
            }
        }
        if self.player_graph.is_some() {
            requests.push(player_graph_request(world));
        }
        requests
    }
}

fn player_graph_request(world: &World) -> BakeRequest {
    let (content, here) = (world.content(), world.player().room);
    let input = BakeInput::new(content.room(here), world.terrain(here), &content.player_agent());
    BakeRequest { room: Rc::clone(&content.room(here).name), input, priority: BakePriority::BeforeShown }
}
