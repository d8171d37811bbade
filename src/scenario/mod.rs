//! Behaviour tests, written in Rhai: a room, some keys, and what must happen in time.

mod api;
mod legend;
mod picture;
mod run;
mod values;

use std::rc::Rc;

use api::TestFileState;
pub use api::{TEST_FUNCTIONS, TestFunction, test_functions};
pub use legend::CREATURE_OPTIONS;
use rhai::{AST, Engine, EvalAltResult, FnPtr};
use run::TestRun;
pub use run::TestSetup;
pub use values::TestRecord;

use crate::diagnostic::{Problem, SourceFile, TextPosition, printable};
use crate::runner::tell;
use crate::script::{self, OperationCounter, ScriptLimits};

/// One file of tests.
pub struct TestFile {
    source: SourceFile,
    engine: Engine,
    ast: AST,

    tests: Vec<(String, FnPtr)>,
    state: Rc<TestFileState>,
}

/// Why a test failed.
pub struct TestFailure {
    pub problem: Problem,
    /// The room at that moment, and what each creature was doing.
    pub picture: String,
}

impl TestFile {
    /// Finds the file's tests, without running them.
    pub fn read(source: &SourceFile) -> Result<Self, Problem> {
        Self::read_printing(source, |text| tell(&printable(text)))
    }

    /// The same, only to see whether it can be read. What it prints is dropped.
    pub fn check(source: &SourceFile) -> Result<(), Problem> {
        Self::read_printing(source, |_| {}).map(drop)
    }

    fn read_printing(source: &SourceFile, print: fn(&str)) -> Result<Self, Problem> {
        let (counter, (declared, current)) = (OperationCounter::new(ScriptLimits::TEST), Default::default());
        let state = Rc::new(TestFileState { counter: Rc::clone(&counter), declared, current });
        let mut engine = script::engine(&counter);
        api::bind(&mut engine, &state);
        engine.on_print(print).on_debug(move |text, _, _| print(text));

        let ast = engine.compile(&*source.text).map_err(|error| script::parse_problem(source, &error))?;
        counter.start();
        engine.run_ast(&ast).map_err(|error| problem(source, &error))?;
        counter.finish();
        Ok(Self { source: source.clone(), engine, ast, tests: state.declared.take(), state })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.tests.iter().map(|(name, _)| name.as_str())
    }

    /// Runs one test, by its position in the file, in a game of its own.
    pub fn run(&self, test: usize, setup: &TestSetup) -> Result<(), Box<TestFailure>> {
        self.state.current.replace(Some(TestRun::new(setup.clone())));
        self.state.counter.start();
        let (name, body) = &self.tests[test];
        let outcome = body.call::<rhai::Dynamic>(&self.engine, &self.ast, ());
        self.state.counter.finish();
        let Some(run) = self.state.current.take() else { return Ok(()) };
        let problem = match outcome {
            Err(error) => problem(&self.source, &error),
            Ok(_) if run.expectations > 0 => return Ok(()),
            Ok(_) => {
                let spot = self.source.position_at(self.source.text.find(name).unwrap_or(0));
                self.source.error(spot, "this test expects nothing; use `expect`, `within` or `throughout`")
            }
        };
        Err(Box::new(TestFailure { problem, picture: picture::draw(&run) }))
    }
}

fn problem(source: &SourceFile, error: &EvalAltResult) -> Problem {
    let explained = script::explain(error, ScriptLimits::TEST);
    source.error(explained.spot.unwrap_or(TextPosition::START), explained.message + api::hint(error).as_str())
}
