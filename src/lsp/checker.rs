//! Checks one game aside, as `gloam check` would, whenever its text changes in the editor or on disk.

use std::collections::BTreeMap;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use serde_json::{Value, json};

use super::Event;
use super::lines::{Lines, Range};
use crate::analysis::check_files;
use crate::content::{self, LoadOptions};
use crate::diagnostic::Problem;
use crate::files::{EditedFolder, UnsavedFiles};
use crate::platform::{self, Instant};
use crate::survey::{SurveyInputs, survey};

/// Edits closer together than this are checked as one.
const QUIET: Duration = Duration::from_millis(40);
/// If the survey takes longer, the other problems are shown ahead of it.
const SURVEY_WAIT: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(400);
/// A large folder is polled less often, so that the rest is this many times as long as the scan.
const POLL_REST: u32 = 10;

pub struct Report {
    pub game: usize,
    /// Of the editor's text.
    pub revision: u64,
    /// For each file that has any, by its name in messages.
    pub diagnostics: BTreeMap<String, Vec<Value>>,
}

/// Dropping it ends its threads.
pub struct Checker(Sender<Input>);

enum Input {
    Edited(u64, UnsavedFiles),
    /// The warnings of the survey with this number.
    Surveyed(u64, Vec<Problem>),
    Stop,
}

impl Checker {
    pub fn start(game: usize, root: &Path, options: &LoadOptions, events: Sender<Event>) -> io::Result<Self> {
        let ((sender, inputs), (surveys, wanted)) = (channel(), channel());
        let (folder, load_options, results) = (root.to_owned(), options.clone(), sender.clone());
        platform::spawn_thread(move || {
            run_surveys(EditedFolder::new(&folder), &load_options, &wanted, &results)
        })?;
        let (root, options) = (root.to_owned(), options.clone());
        platform::spawn_thread(move || {
            let (folder, (revision, unsaved, problems, loads)) =
                (EditedFolder::new(&root), Default::default());
            let survey = LatestSurvey {
                requests: surveys,
                number: 0,
                inputs: None,
                awaited_until: None,
                warnings: Vec::new(),
            };
            CheckLoop { game, folder, options, events, revision, unsaved, problems, loads, survey }
                .run(&inputs)
        })?;
        Ok(Self(sender))
    }

    pub fn check(&self, revision: u64, unsaved: UnsavedFiles) {
        _ = self.0.send(Input::Edited(revision, unsaved));
    }
}

impl Drop for Checker {
    fn drop(&mut self) {
        _ = self.0.send(Input::Stop);
    }
}

/// What to do next, unless an input comes first.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    Check,
    Report,
    Poll,
}

struct CheckLoop {
    game: usize,
    folder: EditedFolder,
    options: LoadOptions,
    events: Sender<Event>,
    revision: u64,
    unsaved: UnsavedFiles,
    problems: Vec<Problem>,
    /// Only a game that loads is surveyed.
    loads: bool,
    survey: LatestSurvey,
}

struct LatestSurvey {
    requests: Sender<(u64, UnsavedFiles)>,
    number: u64,
    inputs: Option<SurveyInputs>,
    /// `None` once it is done.
    awaited_until: Option<Instant>,
    /// Until then, those of the one before.
    warnings: Vec<Problem>,
}

impl LatestSurvey {
    /// Starts another if need be, and returns how long to wait for it.
    fn update(&mut self, inputs: SurveyInputs, unsaved: &UnsavedFiles) -> Duration {
        if self.inputs.as_ref() != Some(&inputs) {
            (self.number, self.inputs) = (self.number + 1, Some(inputs));
            self.awaited_until = Some(Instant::now() + SURVEY_WAIT);
            _ = self.requests.send((self.number, unsaved.clone()));
        }
        self.awaited_until.map_or(Duration::ZERO, |end| end.saturating_duration_since(Instant::now()))
    }
}

impl CheckLoop {
    fn run(mut self, inputs: &Receiver<Input>) {
        let (mut step, mut wait) = (Step::Check, QUIET);
        loop {
            (step, wait) = match (inputs.recv_timeout(wait), step) {
                (Ok(Input::Stop), _) => return,
                (Ok(Input::Edited(revision, unsaved)), _) => {
                    (self.revision, self.unsaved) = (revision, unsaved);
                    (Step::Check, QUIET)
                }
                (Ok(Input::Surveyed(number, warnings)), _) if number == self.survey.number => {
                    (self.survey.warnings, self.survey.awaited_until) = (warnings, None);
                    if step == Step::Check { (step, wait) } else { (Step::Report, Duration::ZERO) }
                }
                (Ok(Input::Surveyed(..)), _) => (step, wait),
                (Err(_), Step::Check) => (Step::Report, self.check()),
                (Err(_), Step::Report) => {
                    self.report();
                    (Step::Poll, POLL)
                }
                (Err(_), Step::Poll) => self.poll(),
            };
        }
    }

    /// Returns how long to wait for the survey.
    fn check(&mut self) -> Duration {
        self.folder.set_unsaved(self.unsaved.clone());
        let check = || check_files(&self.folder.read(), self.folder.read_tests(), &self.options);
        // A panic has been told on stderr, and the next edit may mend it.
        let (problems, content) = catch_unwind(AssertUnwindSafe(check)).unwrap_or_default();
        (self.problems, self.loads) = (problems, content.is_some());
        content
            .map_or(Duration::ZERO, |content| self.survey.update(SurveyInputs::of(&content), &self.unsaved))
    }

    fn poll(&mut self) -> (Step, Duration) {
        let began = Instant::now();
        if self.folder.rescan() {
            (Step::Check, QUIET)
        } else {
            (Step::Poll, POLL.max(began.elapsed() * POLL_REST))
        }
    }

    fn report(&self) {
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        let warnings = if self.loads { &self.survey.warnings[..] } else { &[] };
        for problem in self.problems.iter().chain(warnings) {
            by_file.entry(&problem.file).or_default().push(problem);
        }
        let mut diagnostics = BTreeMap::new();
        for (file, problems) in by_file {
            let text = self.folder.text_of(file);
            let lines = text.as_deref().map(Lines::new);
            diagnostics
                .insert(file.clone(), problems.iter().map(|it| diagnostic(it, lines.as_ref())).collect());
        }
        _ = self.events.send(Event::Checked(Report {
            game: self.game,
            revision: self.revision,
            diagnostics,
        }));
    }
}

fn diagnostic(problem: &Problem, lines: Option<&Lines>) -> Value {
    let range = lines.map_or(Range::guessed(problem.position), |lines| lines.underlined(problem.position));
    let severity = if problem.is_error() { 1 } else { 2 };
    json!({ "range": range, "severity": severity, "source": "gloam", "message": problem.message })
}

/// Content cannot move between threads, so this one loads its own.
fn run_surveys(
    mut folder: EditedFolder,
    options: &LoadOptions,
    wanted: &Receiver<(u64, UnsavedFiles)>,
    results: &Sender<Input>,
) {
    for first in wanted {
        let (number, unsaved) = wanted.try_iter().last().unwrap_or(first);
        folder.set_unsaved(unsaved);
        let work = || Some(survey(&content::load(&folder.read(), options, &mut Vec::new())?).warnings);
        let warnings = catch_unwind(AssertUnwindSafe(work)).ok().flatten();
        _ = results.send(Input::Surveyed(number, warnings.unwrap_or_default()));
    }
}
