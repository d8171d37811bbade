//! Behaviour tests, written in Rhai: a room, some keys, and what must happen in time.

mod api;
mod legend;
mod picture;
mod trial;

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{AST, Engine, EvalAltResult, FnPtr};
pub use trial::Setting;
use trial::Trial;

use crate::diagnostic::{Problem, Source, Spot, printable};
use crate::runner::tell;
use crate::script::{self, Limits, Meter};

/// One file of tests.
pub struct Suite {
    source: Source,
    engine: Engine,
    ast: AST,
    meter: Rc<Meter>,
    tests: Vec<(String, FnPtr)>,
    /// The test that is running.
    trial: Rc<RefCell<Option<Trial>>>,
}

/// Why a test failed.
pub struct Failure {
    pub problem: Problem,
    /// The room at that moment, and what each creature was doing.
    pub picture: String,
}

impl Suite {
    /// Finds the file's tests, without running them.
    pub fn read(source: &Source) -> Result<Self, Problem> {
        let (meter, trial, found) =
            (Meter::new(Limits::TEST), Rc::default(), Rc::new(RefCell::new(Vec::new())));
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
        Ok(Self { source: source.clone(), engine, ast, meter, tests: found.take(), trial })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.tests.iter().map(|(name, _)| name.as_str())
    }

    /// Runs one test, by its position in the file, in a game of its own.
    pub fn run(&self, test: usize, setting: &Setting) -> Result<(), Box<Failure>> {
        self.trial.replace(Some(Trial::new(setting.clone())));
        self.meter.start();
        let (name, body) = &self.tests[test];
        let outcome = body.call::<rhai::Dynamic>(&self.engine, &self.ast, ());
        self.meter.finish();
        let Some(trial) = self.trial.take() else { return Ok(()) };
        let problem = match outcome {
            Err(error) => problem(&self.source, &error),
            Ok(_) if trial.expectations > 0 => return Ok(()),
            Ok(_) => {
                let spot = self.source.text.find(name).map_or(Spot::START, |byte| self.source.spot_at(byte));
                self.source.error(spot, "this test expects nothing; use `expect`, `within` or `throughout`")
            }
        };
        Err(Box::new(Failure { problem, picture: picture::draw(&trial) }))
    }
}

fn problem(source: &Source, error: &EvalAltResult) -> Problem {
    let explanation = script::explain(error, Limits::TEST);
    source.error(explanation.spot.unwrap_or(Spot::START), explanation.message + api::hint(error).as_str())
}
