//! Everything that one creature's thinking may read and write. Built-in leaves and closures share it.

use std::collections::BTreeMap;
use std::mem::take;
use std::rc::Rc;

use serde::Serialize;

use super::ground::{Ground, Haunt};
use super::memory::Memory;
use super::target::Fix;
use super::{
    Actor, Arg, Closure, Deed, Diary, Ledger, Meaning, Orders, Params, Personality, Point, Reply, Scene,
    Shape, Stop, Value, Wish, Word,
};
use crate::behaviour::Status;
use crate::dice::Dice;
use crate::geometry::to_ticks;
use crate::locomotion::Report;

/// The part of a mind that is not tree state.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Psyche {
    pub params: Params,
    pub blackboard: BTreeMap<Rc<str>, Value>,
    pub memory: Memory,
    pub dice: Dice,
    pub home: Point,
    /// What was running when the present reaction began, from the root down.
    pub interrupted: Vec<Rc<str>>,
    pub errands: Vec<Errand>,
    pub wish: Option<Wish>,
    #[serde(skip)]
    pub diary: Diary,
}

/// A running leaf's working memory.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Scratch {
    pub(super) started: Option<u32>,
    /// Ticks since it started.
    pub(super) age: u32,
    /// Which step of its work it is on, and its age when that step began.
    pub(super) phase: (u8, u32),
    pub(super) goal: Option<Point>,
    pub(super) aim: Option<Fix>,
    pub(super) count: u32,
    pub(super) score: f32,
    pub(super) places: Option<Rc<[Haunt]>>,
}

impl Scratch {
    pub(super) fn begin(&mut self, phase: u8) {
        self.phase = (phase, self.age);
    }

    /// How much of `seconds` has passed in this phase; 1 or more when they are up.
    pub(super) fn progress(&self, seconds: f32) -> f32 {
        match to_ticks(seconds) {
            0 => 1.0,
            ticks => ((f64::from(self.age - self.phase.1)) / f64::from(ticks)) as f32,
        }
    }
}

/// A leaf that a closure is running through `me`. It goes on for as long as it is called on every tick.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Errand {
    /// The name of the `action` or `condition` that runs it.
    pub owner: Option<Rc<str>>,
    word: &'static str,
    /// Its first argument, if that is a name: `me.move_to("a")` and `me.move_to("b")` are two errands.
    name: Option<Rc<str>>,
    pub called: u32,
    pub scratch: Scratch,
}

#[derive(Debug)]
pub struct Context {
    pub(super) scene: Rc<Scene>,
    pub(super) personality: Rc<Personality>,
    pub(super) me: Actor,
    pub(super) report: Report,
    pub(super) ground: Ground,
    pub(super) carrying: bool,
    /// The small brain is thinking.
    pub(super) pondering: bool,
    /// The name of the `action` or `condition` whose closure is running.
    pub(super) acting: Option<Rc<str>>,
    /// The tick until which the leaves would answer as they just have, if nothing were done to the mind and the
    /// weather held. A leaf that does not set it is asked again at every turn.
    pub(super) holds_until: u32,
    pub(super) psyche: Psyche,
    pub(super) orders: Orders,
    pub ledger: Ledger,
}

impl Context {
    /// Moves everything writable into a context that a script can own, until it is assigned back.
    pub fn lend(&mut self) -> Self {
        Self {
            scene: self.scene.clone(),
            personality: self.personality.clone(),
            ground: self.ground.clone(),
            acting: self.acting.clone(),
            psyche: take(&mut self.psyche),
            orders: take(&mut self.orders),
            ledger: take(&mut self.ledger),
            ..*self
        }
    }

    pub fn print(&mut self, text: &str) {
        self.orders.deeds.push(Deed::Print(text.to_owned()));
    }

    /// Does what a closure asked of `me`. A target that is `()` fails the call, as it would fail a leaf.
    pub fn perform(&mut self, word: &'static Word, args: &[Arg]) -> Result<Reply, Stop> {
        word.check_habitat(self.pondering).map_err(Stop::mistake)?;
        let mut missing = false;
        for (param, arg) in word.signature.all_params().zip(args) {
            if param.shape == Shape::Target && matches!(arg, Arg::Value(Value::Nothing)) {
                missing = true;
            } else {
                let names = &self.scene.cast.targets;
                names.admit(word.signature.name, param, arg, &self.psyche.params).map_err(Stop::mistake)?;
            }
        }
        let plain = |value| Reply::Arg(Arg::Value(value));
        let outcome = match word.meaning {
            _ if missing => Err(Stop::Missing),
            Meaning::Test(run) | Meaning::Act(run) => run(self, args).map(|flag| plain(Value::Flag(flag))),
            Meaning::Task(_) => self.run_errand(word, args).map(Reply::Status),
            Meaning::Target(locate) => locate(self, args).and_then(|fix| self.coordinates(fix)).map(plain),
            Meaning::Method(run) => run(self, args).map(plain),
            Meaning::Property(read) => Ok(plain(read(self))),
        };
        match (outcome, word.meaning) {
            (Err(Stop::Missing), Meaning::Test(_) | Meaning::Act(_)) => Ok(plain(Value::Flag(false))),
            (Err(Stop::Missing), Meaning::Task(_)) => Ok(Reply::Status(Status::Failure)),
            (Err(Stop::Missing), _) => Ok(plain(Value::Nothing)),
            (outcome, _) => outcome,
        }
    }

    pub(super) fn coordinates(&self, fix: Fix) -> Result<Value, Stop> {
        if fix.point.room == self.scene.room { Ok(fix.point.at.into()) } else { Err(Stop::Missing) }
    }

    fn run_errand(&mut self, word: &'static Word, args: &[Arg]) -> Result<Status, Stop> {
        let (now, owner, errands) = (self.scene.now, self.acting.clone(), &mut self.psyche.errands);
        let name = match args.first() {
            Some(Arg::Value(Value::Text(name))) => Some(name.clone()),
            _ => None,
        };
        let same = |errand: &Errand| {
            (&errand.owner, errand.word, &errand.name) == (&owner, word.signature.name, &name)
                && errand.called != now
        };
        let mut scratch =
            errands.iter().position(same).map(|index| errands.remove(index).scratch).unwrap_or_default();
        let status = word.run(self, args, &mut scratch)?;
        if status == Status::Running {
            self.psyche.errands.push(Errand { owner, word: word.signature.name, name, called: now, scratch });
        }
        Ok(status)
    }

    pub(super) fn call(&mut self, closure: &dyn Closure, second: Option<Value>) -> Result<Reply, Stop> {
        let kind = self.personality.id;
        if self.ledger.is_off(kind, closure) {
            return Err(Stop::Missing);
        }
        if self.ledger.is_overdrawn() {
            return Err(Stop::Postponed);
        }
        let reply = closure.call(self, second);
        self.holds_until = 0;
        reply.map_err(|stop| match stop {
            Stop::Overrun(cause, origin) => {
                self.ledger.switch_off(kind, closure);
                let name = &self.personality.name;
                Stop::Mistake(
                    format!("{cause}; it is off for every `{name}` until the next reload"),
                    Some(origin),
                )
            }
            stop => stop,
        })
    }

    /// The number that a scoring closure returns, or nothing if it returns `()`.
    pub(super) fn score(&mut self, closure: &dyn Closure, place: Option<Value>) -> Result<Option<f32>, Stop> {
        let score = match self.call(closure, place)? {
            Reply::Arg(Arg::Value(Value::Nothing)) => return Ok(None),
            Reply::Arg(Arg::Value(value)) => value.number().filter(|score| !score.is_nan()),
            _ => None,
        };
        let mistake =
            || Stop::Mistake("a score must be a number or ()".into(), Some(closure.origin().clone()));
        score.map(|score| Some(score as f32)).ok_or_else(mistake)
    }

    /// Arguments are checked before they get here.
    pub(super) fn value(&self, arg: &Arg) -> Value {
        arg.value(&self.psyche.params).map(|value| value.into_owned()).unwrap_or_default()
    }

    pub(super) fn number(&self, arg: &Arg) -> f32 {
        let number = match arg {
            Arg::Value(value) => value.number(),
            _ => arg.value(&self.psyche.params).and_then(|value| value.number()),
        };
        number.unwrap_or(0.0) as f32
    }

    pub(super) fn text(&self, arg: &Arg) -> Rc<str> {
        self.value(arg).spoken()
    }
}
