//! A creature's context as the host of its trees.

use std::rc::Rc;

use super::context::Scratch;
use super::{Arg, Context, Deed, Excuse, Leaf, Meaning, Shape, Stop, Thought};
use crate::behaviour::{Host, Label, Note, Status};
use crate::locomotion::Progress;

impl Context {
    /// Shows a mistake, unless its place has had one since the last reload.
    fn report(&mut self, stop: Stop, label: &Label) {
        let (cause, origin) = match &stop {
            Stop::Missing | Stop::Postponed => return,
            Stop::Mistake(cause, origin) => (cause, origin.as_ref().unwrap_or(&label.origin)),
            Stop::Overrun(cause, origin) => (cause, origin),
        };
        if self.ledger.is_news(origin) {
            let problem =
                origin.error(format!("{cause} (in `{}` of `{}`)", label.title(), self.personality.name));
            self.orders.deeds.push(Deed::Mistake(Box::new(problem)));
        }
    }
}

impl Host for Context {
    type Leaf = Leaf;
    type Arg = Arg;
    type Scratch = Scratch;

    fn now(&self) -> u32 {
        self.scene.now
    }

    fn run(&mut self, leaf: &Leaf, label: &Label, scratch: &mut Scratch) -> Status {
        let others_hold = std::mem::take(&mut self.holds_until);
        let outcome = leaf.word.run(self, &leaf.args, scratch);
        self.holds_until = self.holds_until.min(others_hold);
        match outcome {
            Ok(Status::Failure)
                if scratch.age > 0 && matches!(self.report.ended, Some((_, Progress::Thwarted))) =>
            {
                self.psyche.diary.write(|| Thought::Excuse(Excuse::NoRoute));
                Status::Failure
            }
            Ok(status) => status,
            Err(Stop::Postponed) => Status::Running,
            Err(stop) => {
                self.psyche.diary.write(|| Thought::Excuse((&stop).into()));
                self.report(stop, label);
                Status::Failure
            }
        }
    }

    /// Orders last one tick, so a built-in leaf has nothing to undo. A closure's errands end with it.
    fn halt(&mut self, leaf: &Leaf, _: &mut Scratch) {
        if leaf.word.is_scripted() {
            let owner = Some(Context::text(self, &leaf.args[0]));
            self.psyche.errands.retain(|errand| errand.owner != owner);
        }
    }

    fn number(&mut self, arg: &Arg, label: &Label) -> f32 {
        // Only a node that counts, times or weighs its children has a number.
        self.holds_until = 0;
        let Arg::Closure(closure) = arg else { return Context::number(self, arg) };
        self.score(&**closure, None).map_err(|stop| self.report(stop, label)).ok().flatten().unwrap_or(0.0)
    }

    fn text(&mut self, arg: &Arg) -> Rc<str> {
        Context::text(self, arg)
    }

    fn note(&mut self, note: Note) {
        self.psyche.diary.write(|| Thought::Tree(note));
    }

    fn random(&mut self) -> f32 {
        self.holds_until = 0;
        self.psyche.dice.roll(fastrand::Rng::f32)
    }

    fn needs_scratch(leaf: &Leaf) -> bool {
        matches!(leaf.word.meaning, Meaning::Task(_))
    }

    /// New numbers reach a running leaf. With a new target or a new name it is doing something else.
    fn resumes(old: &Leaf, new: &Leaf) -> bool {
        let mut args = old.word.signature.all_params().zip(old.args.iter().zip(new.args.iter()));
        args.all(|(param, (old, new))| {
            !matches!(param.shape, Shape::Target | Shape::Beat | Shape::Name)
                || old.to_string() == new.to_string()
        })
    }
}
