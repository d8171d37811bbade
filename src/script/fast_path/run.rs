//! One call of a compiled closure.

use std::collections::VecDeque;
use std::rc::Rc;

use rhai::Dynamic;
use smallvec::SmallVec;

use super::{Answer, CompiledClosure, LeafOp, MAX_SIZE, Op, Operand, Sequence, size_of_value};
use crate::creature::{Arg, BodySnapshotForScript, ClosureResult, ThinkContext, Value};
use crate::script::convert::{self, ArgList};

/// Operations are counted much as Rhai counts them. A call that might be near its limit is Rhai's to judge.
const MAX_OPERATIONS: u64 = 5_000;

/// Calls one of Rhai's own functions.
pub type CallMathFn<'a> = &'a dyn Fn(&str, &mut [&mut Dynamic]) -> Option<Dynamic>;

#[derive(Default)]
pub struct FastPathBuffers {
    slots: Vec<Operand>,
    /// After a call has been handed over, what `me` has answered in it and Rhai has yet to ask again.
    pub answers: VecDeque<Answer>,
}

impl CompiledClosure {
    /// Its result and the operations that it took; `None` if the call is handed over to Rhai.
    pub fn run(
        &self,
        context: &mut ThinkContext,
        second: Option<&Value>,
        buffers: &mut FastPathBuffers,
        call_math: CallMathFn,
    ) -> Option<(ClosureResult, u64)> {
        let FastPathBuffers { slots, answers } = buffers;
        if slots.len() < self.slots {
            slots.resize(self.slots, Operand::NOTHING);
        }
        if let Some(second) = second {
            slots[0] = Operand::Value(second.clone());
        }
        let mut call = ClosureCall { context, slots, answers, call_math, operations: 0 };
        let result = match call.eval(&self.body).ok()? {
            Operand::Value(value) => ClosureResult::Arg(Arg::Value(value)),
            Operand::Status(status) => ClosureResult::Status(status),
            Operand::Target(target) => ClosureResult::Arg(target),
        };
        call.answers.clear();
        Some((result, call.operations))
    }
}

/// Why an `Op` has no result.
enum Exit {
    Return(Operand),
    Break,
    Continue,
    HandOver,
}

struct ClosureCall<'a> {
    context: &'a mut ThinkContext,
    slots: &'a mut [Operand],
    answers: &'a mut VecDeque<Answer>,
    call_math: CallMathFn<'a>,
    operations: u64,
}

impl ClosureCall<'_> {
    fn eval(&mut self, op: &Op) -> Result<Operand, Exit> {
        self.operations += 1;
        if self.operations > MAX_OPERATIONS {
            return Err(Exit::HandOver);
        }
        let value = match op {
            Op::Constant(constant) => return Ok(constant.clone()),
            Op::Variable(slot) => return Ok(self.slots[*slot].clone()),
            Op::Assign(slot, value) => {
                self.slots[*slot] = self.eval(value)?;
                Value::Nothing
            }
            Op::Block(statements) => return self.block(statements),
            Op::If(parts) => {
                let [test, then, otherwise] = &**parts;
                return if self.flag(test)? { self.eval(then) } else { self.eval(otherwise) };
            }
            Op::For { slot, over, body } => self.run_loop(*slot, over, body)?,
            Op::Break => return Err(Exit::Break),
            Op::Continue => return Err(Exit::Continue),
            Op::Call(args, body) => {
                self.block(args)?;
                return match self.eval(body) {
                    Err(Exit::Return(result)) => Ok(result),
                    result => result,
                };
            }
            Op::Return(result) => return Err(Exit::Return(self.eval(result)?)),
            Op::And(tests) => Value::Flag(!self.any_is(false, tests)?),
            Op::Or(tests) => Value::Flag(self.any_is(true, tests)?),
            Op::Coalesce(choices) => return self.first_that_is_something(choices),
            Op::Not(test) => Value::Flag(!self.flag(test)?),
            Op::Negate(number) => match self.value(number)? {
                Value::Whole(number) => Value::Whole(number.checked_neg().ok_or(Exit::HandOver)?),
                Value::Decimal(number) => Value::Decimal(-number),
                _ => return Err(Exit::HandOver),
            },
            Op::Binary(operator, sides) => {
                operator.apply(&self.eval(&sides[0])?, &self.eval(&sides[1])?).ok_or(Exit::HandOver)?
            }
            Op::List(items) => self.list(items)?,
            Op::Index(parts) => {
                item(&self.value(&parts[0])?, &self.value(&parts[1])?).ok_or(Exit::HandOver)?
            }
            Op::Property(of, name) => property(&self.value(of)?, name).ok_or(Exit::HandOver)?,
            Op::Length(of) => match self.value(of)? {
                Value::List(items) => Value::Whole(items.len() as i64),
                _ => return Err(Exit::HandOver),
            },
            Op::Math(name, args) => self.math(name, args)?,
            Op::Member(leaf) => return self.member(leaf),
            Op::Target(leaf) => {
                let target = Arg::TargetCall(leaf.def, self.arguments(leaf)?.into_iter().collect());
                return convert::bounded(target).map(Operand::Target).map_err(|_| Exit::HandOver);
            }
            Op::HandOver => return Err(Exit::HandOver),
        };
        Ok(Operand::Value(value))
    }

    fn value(&mut self, op: &Op) -> Result<Value, Exit> {
        if let Operand::Value(value) = self.eval(op)? { Ok(value) } else { Err(Exit::HandOver) }
    }

    fn flag(&mut self, op: &Op) -> Result<bool, Exit> {
        if let Operand::Value(Value::Flag(flag)) = self.eval(op)? { Ok(flag) } else { Err(Exit::HandOver) }
    }

    fn block(&mut self, statements: &[Op]) -> Result<Operand, Exit> {
        let Some((last, others)) = statements.split_last() else { return Ok(Operand::NOTHING) };
        for statement in others {
            self.eval(statement)?;
        }
        self.eval(last)
    }

    fn any_is(&mut self, wanted: bool, tests: &[Op]) -> Result<bool, Exit> {
        for test in tests {
            if self.flag(test)? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn first_that_is_something(&mut self, choices: &[Op]) -> Result<Operand, Exit> {
        for choice in choices {
            match self.eval(choice)? {
                Operand::Value(Value::Nothing) => {}
                something => return Ok(something),
            }
        }
        Ok(Operand::NOTHING)
    }

    fn run_loop(&mut self, slot: usize, over: &Sequence, body: &Op) -> Result<Value, Exit> {
        match over {
            Sequence::List(list) => match self.value(list)? {
                Value::List(items) => self.for_each(slot, items.iter().cloned(), body),
                _ => Err(Exit::HandOver),
            },
            Sequence::Range { ends, is_inclusive } => match (self.value(&ends[0])?, self.value(&ends[1])?) {
                (Value::Whole(first), Value::Whole(last)) if *is_inclusive => {
                    self.for_each(slot, (first..=last).map(Value::Whole), body)
                }
                (Value::Whole(first), Value::Whole(end)) => {
                    self.for_each(slot, (first..end).map(Value::Whole), body)
                }
                _ => Err(Exit::HandOver),
            },
        }
    }

    fn for_each(
        &mut self,
        slot: usize,
        items: impl Iterator<Item = Value>,
        body: &Op,
    ) -> Result<Value, Exit> {
        for item in items {
            self.slots[slot] = Operand::Value(item);
            match self.eval(body) {
                Ok(_) | Err(Exit::Continue) => {}
                Err(Exit::Break) => break,
                Err(exit) => return Err(exit),
            }
        }
        Ok(Value::Nothing)
    }

    fn list(&mut self, items: &[Op]) -> Result<Value, Exit> {
        let mut values = SmallVec::<[Value; 4]>::new();
        for item in items {
            values.push(self.value(item)?);
        }
        let list = Value::List(Rc::from(&values[..]));
        if size_of_value(&list) <= MAX_SIZE { Ok(list) } else { Err(Exit::HandOver) }
    }

    fn math(&mut self, name: &str, args: &[Op]) -> Result<Value, Exit> {
        let mut numbers = SmallVec::<[Dynamic; 2]>::new();
        for arg in args {
            numbers.push(match self.value(arg)? {
                Value::Whole(number) => number.into(),
                Value::Decimal(number) => number.into(),
                _ => return Err(Exit::HandOver),
            });
        }
        let mut given: SmallVec<[&mut Dynamic; 2]> = numbers.iter_mut().collect();
        let result = (self.call_math)(name, &mut given).ok_or(Exit::HandOver)?;
        convert::to_value(&result).map_err(|_| Exit::HandOver)
    }

    fn member(&mut self, leaf: &LeafOp) -> Result<Operand, Exit> {
        // Rhai counts the variable `me`, and the call.
        self.operations += 2;
        let args = self.arguments(leaf)?;
        let answer = Operand::of_member(if self.context.logs_closures() {
            self.context.call_member_logged(leaf.def, &args, leaf.origin.clone())
        } else {
            self.context.call_member(leaf.def, &args)
        });
        self.answers.push_back(answer.clone());
        match answer {
            Ok(Operand::Value(value)) if size_of_value(&value) > MAX_SIZE => Err(Exit::HandOver),
            Ok(result) => Ok(result),
            Err(_) => Err(Exit::HandOver),
        }
    }

    #[inline]
    fn arguments(&mut self, leaf: &LeafOp) -> Result<ArgList, Exit> {
        let mut args = ArgList::new();
        for param in &leaf.params {
            args.push(self.arg(param)?);
        }
        for default in &leaf.defaults {
            args.push(default.clone());
        }
        let mut size_of_map = 0;
        for (position, option) in &leaf.options {
            args[*position] = self.arg(option)?;
            if let Arg::Value(value) = &args[*position] {
                size_of_map += 1 + size_of_value(value);
            }
        }
        if size_of_map <= MAX_SIZE { Ok(args) } else { Err(Exit::HandOver) }
    }

    fn arg(&mut self, op: &Op) -> Result<Arg, Exit> {
        match self.eval(op)? {
            Operand::Value(value) => Ok(Arg::Value(value)),
            Operand::Target(target) => Ok(target),
            Operand::Status(_) => Err(Exit::HandOver),
        }
    }
}

fn item(of: &Value, index: &Value) -> Option<Value> {
    match (of, index) {
        (Value::List(items), &Value::Whole(index)) => items.get(usize::try_from(index).ok()?).cloned(),
        (Value::Map(map), Value::Text(key)) => map.get(key).cloned(),
        _ => None,
    }
}

fn property(of: &Value, name: &str) -> Option<Value> {
    match of {
        Value::Map(map) => map.get(name).cloned(),
        Value::List(items) if name == "len" => Some(Value::Whole(items.len() as i64)),
        Value::Body(body) => {
            let index = BodySnapshotForScript::FIELDS.iter().position(|field| *field == name)?;
            body.values().into_iter().nth(index)
        }
        _ => None,
    }
}
