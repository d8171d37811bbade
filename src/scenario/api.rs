//! The functions that a test calls. Each is declared once, for Rhai, for suggestions and for the manual.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, EvalAltResult, FnPtr, ImmutableString, Map, NativeCallContext};

use super::legend::{self, TestLegendEntry};
use super::run::{TestRun, TestSetup};
use super::values::{self, keys, ticks};

use crate::creature::{Effect, Subject};
use crate::diagnostic::{SourceFile, did_you_mean};
use crate::geometry::DT;
use crate::physics::Input;
use crate::script::{OperationCounter, RhaiResult, detach};
use crate::world::Event;

pub struct TestFunction {
    /// As it is called, such as `wait(seconds)`.
    pub usage: &'static str,
    pub help: &'static str,
    bind: fn(&mut Engine, &str, Rc<TestFileState>),
}

/// The closure is given the test file's state as its first parameter.
macro_rules! function {
    ($usage:literal, $help:literal, |$test:tt $(, $param:ident: $ty:ty)*| $body:expr) => {
        TestFunction {
            usage: $usage,
            help: $help,
            bind: |engine, name, $test| {
                #[allow(unused_braces, reason = "rustfmt puts them round a long body")]
                engine.register_fn(name, move |$($param: $ty),*| -> RhaiResult<_> { $body });
            },
        }
    };
}

/// Under the headings of the manual.
pub const TEST_FUNCTIONS: &[(&str, &[TestFunction])] = &[
    ("Setting up", SETUP),
    ("Legend entries", LEGEND),
    ("Keys and time", ACTIONS),
    ("Expectations", CHECKS),
    ("Looking", QUERIES),
];

const SETUP: &[TestFunction] = &[
    function!("test(name, || { … })", "Declares a test", |test, name: &str, body: FnPtr| test
        .declare(name, body)),
    function!("room(tiles)", "The room, drawn as in a level file. It needs an `@`", |test, tiles: &str| {
        test.with(|run| run.set_room(&legend::room_text(tiles, &Map::new())?))
    }),
    function!("room(tiles, legend)", "The same with a legend", |test, tiles: &str, legend: Map| {
        test.with(|run| run.set_room(&legend::room_text(tiles, &legend)?))
    }),
    function!("set(key, value)", "Overrides a tuning key", |test, key: &str, value: Dynamic| {
        let set = format!("{key}={value}").parse()?;
        test.setup("set", |setup| setup.options.overrides.push(set))
    }),
    function!("seed(n)", "Chooses the random seed", |test, seed: i64| test
        .setup("seed", |setup| setup.seed = seed as u64)),
    function!("script(text)", "Adds a script for this test only, such as a decoy", |test, text: &str| {
        test.setup("script", |setup| {
            let path = format!("scripts/(test {}).rhai", setup.sources.files.len());
            setup.sources.files.insert(path, SourceFile::new("the test's script", text));
        })
    }),
];

const LEGEND: &[TestFunction] = &[
    function!(
        "creature(kind, options)",
        "With `facing` (`\"left\"` or `\"right\"`) and `params`",
        |_, kind: &str, options: Map| Ok(legend::creature(kind, &options)?)
    ),
    function!("marker(name)", "A marker", |_, name: &str| Ok(TestLegendEntry::named("Marker", name))),
    function!("den(kind)", "A den", |_, name: &str| Ok(TestLegendEntry::named("Den", name))),
    function!("gate(name)", "A gate", |_, name: &str| Ok(TestLegendEntry::named("Gate", name))),
    function!("lever(name)", "A lever", |_, name: &str| Ok(TestLegendEntry::named("Lever", name))),
    function!("plate(name)", "A pressure plate", |_, name: &str| Ok(TestLegendEntry::named("Plate", name))),
    function!("zone(name)", "A zone", |_, name: &str| Ok(TestLegendEntry::named("Zone", name))),
    function!("pipe()", "Both ends of a pipe", |_| Ok(TestLegendEntry("Pipe".into()))),
    function!("shelter()", "A shelter", |_| Ok(TestLegendEntry("Shelter".into()))),
    function!("crumble()", "A crumbling block", |_| Ok(TestLegendEntry("Crumble".into()))),
    function!("reeds()", "Reeds", |_| Ok(TestLegendEntry("Reeds".into()))),
    function!("alcove()", "An alcove", |_| Ok(TestLegendEntry("Alcove".into()))),
    function!("water()", "Water", |_| Ok(TestLegendEntry("Water".into()))),
    function!("light()", "A light", |_| Ok(TestLegendEntry("Light".into()))),
    function!("light(settings)", "With `radius`, `colour`, `signal` and `off`", |_, settings: Map| Ok(
        legend::light(&settings)
    )),
];

const ACTIONS: &[TestFunction] = &[
    function!("wait(seconds)", "Lets time pass", |test, time: Dynamic| test.pass(ticks(&time)?, Input::NONE)),
    function!("hold(keys, seconds)", "The same with keys held", |test, names: &str, time: Dynamic| {
        test.pass(ticks(&time)?, keys(names)?)
    }),
    function!("tap(keys)", "Holds keys for one tick, and lets go for one", |test, names: &str| {
        test.pass(1, keys(names)?)?;
        test.pass(1, Input::NONE)
    }),
    function!("press(keys)", "Holds keys from now on; `press(\"\")` lets go", |test, names: &str| {
        test.running()?.keys = keys(names)?;
        Ok(())
    }),
    function!(
        "put_player(place)",
        "Moves the player to a glyph, a marker, `[x, y]`, or anything with an `x` and a `y`, such as \
         `the(name)`",
        |test, place: Dynamic| {
            let at = match place.read_lock::<ImmutableString>() {
                Some(name) => test.running()?.place(&name)?,
                None => values::coordinates(&place).ok_or_else(|| {
                    format!(
                        "a place is a glyph or a marker in quotes, [x, y], `the(…)` or `at(…)`, not \
                         `{place}`"
                    )
                })?,
            };
            test.with(|run| run.put_player(at))
        }
    ),
    function!("put_player(x, y)", "The same, for the middle of the feet", |test, x: Dynamic, y: Dynamic| {
        let pair = Dynamic::from_array(vec![x, y]);
        let at = values::coordinates(&pair).ok_or_else(|| format!("x and y are numbers, not `{pair}`"))?;
        test.with(|run| run.put_player(at))
    }),
    function!("signal(name, on)", "Turns a signal on or off", |test, name: &str, on: bool| {
        test.with(|run| run.apply(Effect::Signal { name: name.into(), on }))
    }),
    function!(
        "harm(name, hits)",
        "Takes health from a creature, or from `\"player\"`, as a script would",
        |test, name: &str, hits: i64| {
            let who = if name == "player" {
                Subject::Player
            } else {
                Subject::Creature(test.running()?.id_of(name)?)
            };
            let hits = u32::try_from(hits).map_err(|_| format!("hits are 0 or more, not {hits}"))?;
            test.with(|run| run.apply(Effect::Harm { who, hits, ignores_grace: false }))
        }
    ),
];

const CHECKS: &[TestFunction] = &[
    function!("expect(condition)", "Fails unless it is true now", |test, holds: bool| {
        test.running()?.expectations += 1;
        if holds { Ok(()) } else { Err("this is not so".into()) }
    }),
    function!(
        "within(seconds, || condition)",
        "Fails unless it comes true in that time. The test goes on from that tick",
        |test, call: NativeCallContext, time: Dynamic, check: FnPtr| match test
            .wait_for(&call, &time, &check, true)?
        {
            Some(_) => Ok(()),
            None => Err(format!("this did not come true within {time} s").into()),
        }
    ),
    function!(
        "throughout(seconds, || condition)",
        "Fails unless it is true now and after every tick of that time",
        |test, call: NativeCallContext, time: Dynamic, check: FnPtr| match test
            .wait_for(&call, &time, &check, false)?
        {
            Some(lasted) => Err(format!("this stopped being true after {lasted:.2} of {time} s").into()),
            None => Ok(()),
        }
    ),
];

const QUERIES: &[TestFunction] = &[
    function!(
        "the(name)",
        "The first creature placed with that glyph or of that kind, or else the oldest living one of that \
         kind",
        |test, name: &str| test.with(|run| Ok(values::creature(run.creature(name)?)))
    ),
    function!(
        "every(kind)",
        "A list of the living creatures that are of that kind now, oldest first",
        |test, kind: &str| {
            let mut run = test.running()?;
            let living = run.living(kind)?.into_iter();
            Ok(Array::from_iter(living.map(|found| values::creature(Some(found)).into())))
        }
    ),
    function!("shots()", "A list of the creatures' shots in flight, oldest first", |test| {
        test.with(|run| {
            Ok(Array::from_iter(
                run.world()?.projectiles().iter().filter_map(values::shot).map(Dynamic::from),
            ))
        })
    }),
    function!("signalled(name)", "Whether a signal is on", |test, name: &str| {
        test.with(|run| Ok(run.world()?.rooms().signals.contains(name)))
    }),
    function!("player()", "The player", |test| {
        let mut run = test.running()?;
        let world = run.world()?;
        Ok(values::player(Some(world)))
    }),
    function!("at(name)", "`x` and `y` of a marker, or of where a glyph was drawn", |test, name: &str| {
        test.with(|run| Ok(values::map(run.place(name)?, [])))
    }),
    function!("distance(a, b)", "Tiles between any two of those", |_, a: Map, b: Map| {
        Ok(f64::from(values::point(&a)?.distance(values::point(&b)?)))
    }),
    function!("said(text)", "Whether anyone has said it", |test, text: &str| {
        Ok(test.running()?.speech.iter().any(|(_, said)| &**said == text))
    }),
    function!("said(name, text)", "Whether that creature has said it", |test, name: &str, text: &str| {
        let id = test.running()?.id_of(name)?;
        Ok(test.running()?.speech.contains(&(id, text.into())))
    }),
    function!("count(type)", "How many events of a trace's type there have been", |test, kind: &str| {
        let known = Event::TYPES.split(' ');
        if !known.clone().any(|known| known == kind) {
            return Err(format!("no event has the type `{kind}`{}", did_you_mean(kind, known)).into());
        }
        Ok(test.running()?.counts.get(kind).copied().unwrap_or(0))
    }),
    function!("now()", "Seconds since the test began", |test| {
        let now = test.running()?.world()?.now();
        Ok(now as f64 * f64::from(DT))
    }),
];

/// Each with its name.
pub fn test_functions() -> impl Iterator<Item = (&'static str, &'static TestFunction)> {
    let all = TEST_FUNCTIONS.iter().flat_map(|(_, functions)| *functions);
    all.map(|function| (function.usage.split('(').next().unwrap_or_default(), function))
}

pub fn bind(engine: &mut Engine, state: &Rc<TestFileState>) {
    engine.set_fail_on_invalid_map_property(true).register_type_with_name::<TestLegendEntry>("legend entry");
    for (name, function) in test_functions() {
        (function.bind)(engine, name, Rc::clone(state));
    }
}

/// A "did you mean" for an error that Rhai raised.
pub fn hint(error: &EvalAltResult) -> String {
    match error.unwrap_inner() {
        EvalAltResult::ErrorFunctionNotFound(call, _) => {
            let (name, known) =
                (call.split([' ', '(']).next().unwrap_or_default(), || test_functions().map(|it| it.0));
            let usages = test_functions().filter(|&(known, _)| known == name);
            let usages: Vec<_> = usages.map(|(_, it)| format!("`{}`", it.usage)).collect();
            if usages.is_empty() {
                did_you_mean(name, known())
            } else {
                format!("; write {}", usages.join(" or "))
            }
        }
        EvalAltResult::ErrorPropertyNotFound(name, _) => {
            let maps = [values::creature(None), values::player(None)];
            did_you_mean(name, maps.iter().flat_map(Map::keys).map(|key| key.as_str()))
        }
        _ => String::new(),
    }
}

/// What a file's functions share.
pub struct TestFileState {
    pub counter: Rc<OperationCounter>,
    pub declared: RefCell<Vec<(String, FnPtr)>>,
    pub current: RefCell<Option<TestRun>>,
}

impl TestFileState {
    fn declare(&self, name: &str, body: FnPtr) -> RhaiResult<()> {
        if self.declared.borrow().iter().any(|(other, _)| other == name) {
            return Err(format!("this file has two tests named \"{name}\"").into());
        }
        // With its own copy of what it has captured, as it is now: a loop goes on changing its variable.
        self.declared.borrow_mut().push((name.to_owned(), detach(body, &self.counter, &mut |_| {})?));
        Ok(())
    }

    fn running(&self) -> RhaiResult<RefMut<'_, TestRun>> {
        let run = RefMut::filter_map(self.current.borrow_mut(), Option::as_mut);
        run.map_err(|_| "this belongs inside `test(\"name\", || { … })`".into())
    }

    fn with<T>(&self, work: impl FnOnce(&mut TestRun) -> Result<T, String>) -> RhaiResult<T> {
        Ok(work(&mut *self.running()?)?)
    }

    fn setup(&self, call: &str, change: impl FnOnce(&mut TestSetup)) -> RhaiResult<()> {
        change(self.running()?.before_start(call)?);
        Ok(())
    }

    fn pass(&self, ticks: u32, keys: Input) -> RhaiResult<()> {
        let mut run = self.running()?;
        let keys = run.keys.keys().chain(keys.keys()).collect();
        for _ in 0..ticks {
            run.tick(keys)?;
        }
        Ok(())
    }

    /// Ticks until the check gives `awaited`, and returns how many seconds that took.
    fn wait_for(
        &self,
        call: &NativeCallContext,
        time: &Dynamic,
        check: &FnPtr,
        awaited: bool,
    ) -> RhaiResult<Option<f32>> {
        self.running()?.expectations += 1;
        for tick in 0..=ticks(time)? {
            self.pass(tick.min(1), Input::NONE)?;
            let answer = check.call_raw(call, None, [])?.as_bool();
            if answer.map_err(|found| format!("a check must return true or false, not {found}"))? == awaited {
                return Ok(Some(tick as f32 * DT));
            }
        }
        Ok(None)
    }
}
