//! Behaviour tests, written in Rhai: a room, some keys, and what must happen in time.

mod api;
mod legend;
mod picture;
mod trial;

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{AST, Engine, EvalAltResult, FnPtr};
use trial::TestRun;
pub use trial::TestSetup;

use crate::diagnostic::{Problem, SourceFile, TextPosition, printable};
use crate::runner::tell;
use crate::script::{self, OperationCounter, ScriptLimits};

/// One file of tests.
pub struct TestFile {
    source: SourceFile,
    engine: Engine,
    ast: AST,
    counter: Rc<OperationCounter>,
    tests: Vec<(String, FnPtr)>,
    /// The test that is running.
    current: Rc<RefCell<Option<TestRun>>>,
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
        let (meter, trial, found) =
            (OperationCounter::new(ScriptLimits::TEST), Rc::default(), Rc::new(RefCell::new(Vec::new())));
        let mut engine = script::engine(&meter);
        api::bind(&mut engine, &trial);
        engine.on_print(|text| tell(&printable(text))).on_debug(|text, _, _| tell(&printable(text)));
        let tests = Rc::clone(&found);
        engine.register_fn("test", move |name: &str, body: FnPtr| -> Result<(), Box<EvalAltResult>> {
            if tests.borrow().iter().any(|(other, _)| other == name) {
                return Err(format!("this file has two tests named \"{name}\"").into());
            }
            tests.borrow_mut().push((name.to_owned(), body));
            Ok(())
        });
        let ast = engine.compile(&*source.text).map_err(|error| script::parse_problem(source, &error))?;
        meter.start();
        engine.run_ast(&ast).map_err(|error| problem(source, &error))?;
        meter.finish();
        Ok(Self { source: source.clone(), engine, ast, counter: meter, tests: found.take(), current: trial })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.tests.iter().map(|(name, _)| name.as_str())
    }

    /// Runs one test, by its position in the file, in a game of its own.
    pub fn run(&self, test: usize, setting: &TestSetup) -> Result<(), Box<TestFailure>> {
        self.current.replace(Some(TestRun::new(setting.clone())));
        self.counter.start();
        let (name, body) = &self.tests[test];
        let outcome = body.call::<rhai::Dynamic>(&self.engine, &self.ast, ());
        self.counter.finish();
        let Some(trial) = self.current.take() else { return Ok(()) };
        let problem = match outcome {
            Err(error) => problem(&self.source, &error),
            Ok(_) if trial.expectations > 0 => return Ok(()),
            Ok(_) => {
                let spot = self
                    .source
                    .text
                    .find(name)
                    .map_or(TextPosition::START, |byte| self.source.position_at(byte));
                self.source.error(spot, "this test expects nothing; use `expect`, `within` or `throughout`")
            }
        };
        Err(Box::new(TestFailure { problem, picture: picture::draw(&trial) }))
    }
}

fn problem(source: &SourceFile, error: &EvalAltResult) -> Problem {
    let explanation = script::explain(error, ScriptLimits::TEST);
    source.error(
        explanation.spot.unwrap_or(TextPosition::START),
        explanation.message + api::hint(error).as_str(),
    )
}
