//! The functions that a test calls.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Dynamic, Engine, EvalAltResult, FnPtr, Map, NativeCallContext};

use super::legend;
use super::trial::TestRun;
use crate::content::Content;
use crate::creature::{Effect, Subject, WorldPoint};
use crate::diagnostic::{SourceFile, did_you_mean};
use crate::geometry::{DT, Vec2, to_ticks};
use crate::physics::{Input, Key};
use crate::script::{RhaiResult, to_dynamic};
use crate::world::{Event, WorldCommand};

const FUNCTIONS: [&str; 28] = [
    "test",
    "room",
    "script",
    "set",
    "seed",
    "wait",
    "hold",
    "tap",
    "press",
    "put_player",
    "expect",
    "within",
    "throughout",
    "the",
    "player",
    "at",
    "distance",
    "now",
    "said",
    "count",
    "creature",
    "marker",
    "den",
    "gate",
    "lever",
    "pipe",
    "shelter",
    "crumble",
];
const FIELDS: [&str; 12] = [
    "x",
    "y",
    "facing",
    "health",
    "alive",
    "node",
    "anim",
    "alert",
    "carrying",
    "blackboard",
    "embers",
    "lamp_open",
];

/// A "did you mean" for an error that Rhai raised.
pub fn hint(error: &EvalAltResult) -> String {
    match error.unwrap_inner() {
        EvalAltResult::ErrorFunctionNotFound(call, _) => {
            let name = call.split([' ', '(']).next().unwrap_or_default();
            if FUNCTIONS.contains(&name) { String::new() } else { did_you_mean(name, FUNCTIONS) }
        }
        EvalAltResult::ErrorPropertyNotFound(name, _) => did_you_mean(name, FIELDS),
        _ => String::new(),
    }
}

/// The running test, as each function holds it.
#[derive(Clone)]
struct SharedTestRun(Rc<RefCell<Option<TestRun>>>);

impl SharedTestRun {
    fn with<T>(&self, work: impl FnOnce(&mut TestRun) -> Result<T, String>) -> RhaiResult<T> {
        Ok(work(self.0.borrow_mut().as_mut().ok_or("this belongs inside `test(\"name\", || { … })`")?)?)
    }

    fn pass(&self, ticks: u32, keys: Input) -> RhaiResult<()> {
        self.with(|trial| {
            (0..ticks).try_for_each(|_| trial.tick(trial.keys.keys().chain(keys.keys()).collect()))
        })
    }

    /// Ticks until the check gives `awaited`, and returns how many seconds that took.
    fn watch(
        &self,
        call: &NativeCallContext,
        ticks: u32,
        check: &FnPtr,
        awaited: bool,
    ) -> RhaiResult<Option<f32>> {
        self.with(|trial| {
            trial.expectations += 1;
            Ok(())
        })?;
        for tick in 0..=ticks {
            self.pass((tick > 0).into(), Input::NONE)?;
            let answer = check.call_raw(call, None, [])?;
            if answer.as_bool().map_err(|sort| format!("a check must return true or false, not {sort}"))?
                == awaited
            {
                return Ok(Some(tick as f32 * DT));
            }
        }
        Ok(None)
    }
}

fn number(value: &Dynamic) -> Option<f32> {
    value.as_float().ok().or(value.as_int().ok().map(|whole| whole as f64)).map(|number| number as f32)
}

fn ticks(seconds: &Dynamic) -> RhaiResult<u32> {
    let time = number(seconds).filter(|&seconds| seconds >= 0.0);
    Ok(time
        .map(to_ticks)
        .ok_or_else(|| format!("a time is a number of seconds, 0 or more, not `{seconds}`"))?)
}

fn keys(names: &str) -> RhaiResult<Input> {
    let unknown = |name| format!("unknown key `{name}`; the keys are {}", Key::ALL.map(Key::name).join(" "));
    names.split_whitespace().map(|name| Ok(Key::named(name).ok_or_else(|| unknown(name))?)).collect()
}

fn map<const N: usize>(at: Vec2, fields: [(&str, Dynamic); N]) -> Map {
    let position = [("x", f64::from(at.x).into()), ("y", f64::from(at.y).into())];
    position.into_iter().chain(fields).map(|(name, value)| (name.into(), value)).collect()
}

fn point(map: &Map) -> RhaiResult<Vec2> {
    let coordinate =
        |name| map.get(name).and_then(number).ok_or("a position is `the(…)`, `player()` or `at(…)`");
    Ok(Vec2::new(coordinate("x")?, coordinate("y")?))
}

pub fn bind(engine: &mut Engine, trial: &Rc<RefCell<Option<TestRun>>>) {
    engine.set_fail_on_invalid_map_property(true);
    legend::bind(engine);
    let handle = SharedTestRun(Rc::clone(trial));
    /// Registers a closure that is given the running test as its first parameter.
    macro_rules! define {
        ($name:literal, |$test:ident $(, $param:ident: $kind:ty)*| $body:expr) => {{
            let $test = handle.clone();
            engine.register_fn($name, move |$($param: $kind),*| -> RhaiResult<_> { $body });
        }};
    }

    define!("room", |test, tiles: &str| test.with(|trial| set_room(trial, tiles, &Map::new())));
    define!("room", |test, tiles: &str, legend: Map| test.with(|trial| set_room(trial, tiles, &legend)));
    define!("script", |test, text: &str| test.with(|trial| {
        let files = &mut trial.before_start("script")?.sources.files;
        files.insert(
            format!("scripts/(test {}).rhai", files.len()),
            SourceFile::new("the test's script", text),
        );
        Ok(())
    }));
    define!("set", |test, key: &str, value: Dynamic| test.with(|trial| {
        let setting = format!("{key}={value}").parse()?;
        trial.before_start("set").map(|before| before.options.overrides.push(setting))
    }));
    define!("seed", |test, seed: i64| test
        .with(|trial| trial.before_start("seed").map(|before| before.seed = seed as u64)));

    define!("wait", |test, seconds: Dynamic| test.pass(ticks(&seconds)?, Input::NONE));
    define!("hold", |test, names: &str, seconds: Dynamic| test.pass(ticks(&seconds)?, keys(names)?));
    define!("tap", |test, names: &str| test.pass(1, keys(names)?).and_then(|()| test.pass(1, Input::NONE)));
    define!("press", |test, names: &str| {
        let keys = keys(names)?;
        test.with(|trial| {
            trial.keys = keys;
            Ok(())
        })
    });
    define!("put_player", |test, place: &str| test.with(|trial| {
        let feet = trial.place(place)?;
        trial.runner().map(|runner| {
            runner.apply(WorldCommand::Effect(Effect::Teleport {
                who: Subject::Player,
                to: WorldPoint { room: Content::START, at: feet },
            }))
        })
    }));

    define!("expect", |test, holds: bool| test.with(|trial| {
        trial.expectations += 1;
        if holds { Ok(()) } else { Err("this is not so".into()) }
    }));
    define!("within", |test, call: NativeCallContext, seconds: Dynamic, check: FnPtr| {
        let took = test.watch(&call, ticks(&seconds)?, &check, true)?;
        Ok(took.map(drop).ok_or_else(|| format!("this did not come true within {seconds} s"))?)
    });
    define!("throughout", |test, call: NativeCallContext, seconds: Dynamic, check: FnPtr| {
        let lasted = test.watch(&call, ticks(&seconds)?, &check, false)?;
        lasted.map_or(Ok(()), |lasted| {
            Err(format!("this stopped being true after {lasted:.2} of {seconds} s").into())
        })
    });

    define!("the", |test, name: &str| test.with(|trial| describe(trial, name)));
    define!("player", |test| test.with(|trial| {
        let (player, hero) = trial.world().map(|world| (world.player(), world.player()))?;
        let [facing, health, embers] =
            [player.controls.facing.sign() as i64, hero.health.into(), hero.embers.into()].map(Dynamic::from);
        Ok(map(
            player.body.feet,
            [
                ("facing", facing),
                ("health", health),
                ("embers", embers),
                ("lamp_open", hero.lamp_open.into()),
            ],
        ))
    }));
    define!("at", |test, name: &str| test.with(|trial| Ok(map(trial.place(name)?, []))));
    engine.register_fn("distance", |a: Map, b: Map| -> RhaiResult<f64> {
        Ok(point(&a)?.distance(point(&b)?).into())
    });
    define!("now", |test| test.with(|trial| Ok(trial.world()?.now() as f64 * f64::from(DT))));
    define!("said", |test, text: &str| test
        .with(|trial| Ok(trial.speech.iter().any(|(_, said)| &**said == text))));
    define!("said", |test, name: &str, text: &str| test.with(|trial| {
        let id = trial.id_of(name)?;
        Ok(trial.speech.iter().any(|(speaker, said)| *speaker == id && &**said == text))
    }));
    define!("count", |test, kind: &str| test.with(|trial| {
        if !Event::TYPES.split(' ').any(|known| known == kind) {
            return Err(format!(
                "no event has the type `{kind}`{}",
                did_you_mean(kind, Event::TYPES.split(' '))
            ));
        }
        Ok(trial.counts.get(kind).copied().unwrap_or(0))
    }));
}

fn set_room(trial: &mut TestRun, tiles: &str, legend: &Map) -> Result<(), String> {
    let file = trial.before_start("room")?.sources.use_test_room(&legend::room_text(tiles, legend)?);
    trial.has_room = true;
    file.problems
        .iter()
        .find(|problem| problem.is_error())
        .map_or(Ok(()), |problem| Err(problem.message.clone()))
}

/// A creature that has died and gone is nowhere, so every comparison of its position is false.
fn describe(trial: &mut TestRun, name: &str) -> Result<Map, String> {
    let found = trial.creature(name)?;
    let creature = found.map(|(creature, _)| creature);
    let text = |text: Option<&str>| text.map_or(Dynamic::UNIT, |text| text.into());
    let health = creature.map_or(0, |creature| creature.vitals.health);
    let facing = creature
        .and_then(|creature| creature.on_screen())
        .map_or(0, |figure| figure.locomotion.facing.sign() as i64);
    let blackboard = creature.into_iter().flat_map(|creature| creature.mind.blackboard());
    let fields = [
        ("facing", facing.into()),
        ("health", i64::from(health).into()),
        ("alive", (health > 0).into()),
        (
            "node",
            text(found.and_then(|(creature, world)| {
                creature.mind.node(world.content().personalities.get(creature.kind))
            })),
        ),
        ("anim", text(creature.map(|creature| creature.anim()))),
        ("alert", text(creature.map(|creature| creature.alert.name()))),
        ("carrying", creature.is_some_and(|creature| creature.ember.is_some()).into()),
        (
            "blackboard",
            Dynamic::from_map(blackboard.map(|(key, value)| (key.into(), to_dynamic(value))).collect()),
        ),
    ];
    Ok(map(creature.map_or(Vec2::NAN, |creature| creature.feet()), fields))
}
