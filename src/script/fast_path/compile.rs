//! From Rhai's syntax tree to [`Op`]s. Each function here gives `None` for what it does not cover, and a call
//! that gets as far as that is handed over.

use rhai::{ASTFlags, Array, Dynamic, Expr, FnCallExpr, FnPtr, Map, Module, Position, Stmt};

use super::{CompiledClosure, LeafOp, MAX_SIZE, Op, Operand, Operator, Sequence, size_of_value};
use crate::behaviour::Status;
use crate::creature::{Arg, LeafDef, LeafFunction, leaf_defs};
use crate::script::convert::{self, TargetExpr};
use crate::script::files::{ScriptFiles, ScriptFunction};
use crate::script::sandbox::STATUSES;

/// A function is compiled again for each call of it, so recursion has to be cut off.
const MAX_CALL_DEPTH: usize = 8;
const MAX_NESTING: usize = 64;
const MAX_NODES: usize = 1_500;
/// These change none of their arguments.
const MATH: [&str; 19] = [
    "abs", "sign", "min", "max", "floor", "ceiling", "round", "int", "fraction", "to_int", "to_float",
    "sqrt", "hypot", "exp", "ln", "sin", "cos", "tan", "atan",
];

/// `closure` is defined in `file`, and takes `me` and perhaps one more parameter after what it has captured.
pub fn compile(scripts: &ScriptFiles, file: usize, closure: &FnPtr, arity: usize) -> Option<CompiledClosure> {
    let mut compiler =
        Compiler { scripts, files: Vec::new(), scope: Scope::default(), slots: 1, nodes: 0, nesting: 0 };
    let captured =
        closure.iter_curry().map(|value| constant(value).map_or(Binding::Unknown, Binding::Constant));
    let given = [Binding::Me, Binding::Parameter(0)];
    let bindings: Vec<_> = captured.chain(given.get(..arity)?.iter().cloned()).collect();
    let function = compiler.function_in(file, closure.fn_name(), bindings.len())?;
    let body = compiler.function_body(file, function, bindings)?;
    Some(CompiledClosure { body: Op::Call([].into(), body.into()), slots: compiler.slots })
}

#[derive(Clone)]
enum Binding {
    Me,
    Constant(Operand),
    Parameter(usize),
    /// Only these may be assigned to.
    Local(usize),
    Unknown,
}

/// Of the function that is being compiled.
#[derive(Default)]
struct Scope<'a> {
    variables: Vec<(&'a str, Binding)>,
    /// Nothing is assigned to inside an expression, so it does not matter when its variables are read.
    is_in_expression: bool,
}

struct Compiler<'a> {
    scripts: &'a ScriptFiles,
    /// The file of each function that is being compiled, the innermost last.
    files: Vec<usize>,
    scope: Scope<'a>,
    slots: usize,
    nodes: usize,
    nesting: usize,
}

impl<'a> Compiler<'a> {
    fn function_in(&self, file: usize, name: &str, arity: usize) -> Option<&'a ScriptFunction> {
        self.scripts.files[file].functions.get(&(name.to_owned(), arity))
    }

    /// A script's function wins over a built-in one.
    fn is_script_function(&self, call: &FnCallExpr) -> bool {
        self.files.iter().any(|&file| self.function_in(file, &call.name, call.args.len()).is_some())
    }

    fn imported(&self, alias: &str) -> Option<&'a Module> {
        self.scripts.files[*self.files.last()?].module.get()?.as_ref()?.get_sub_module(alias)
    }

    fn function_body(&mut self, file: usize, function: &'a ScriptFunction, args: Vec<Binding>) -> Option<Op> {
        if self.files.len() >= MAX_CALL_DEPTH || function.def.this_type.is_some() {
            return None;
        }

        let variables = function.def.params.iter().map(|name| name.as_str()).zip(args).collect();
        let outer = std::mem::replace(&mut self.scope, Scope { variables, is_in_expression: false });
        self.files.push(file);
        let body = self.block(&function.statements);
        self.files.pop();
        self.scope = outer;
        Some(body)
    }

    fn new_slot(&mut self) -> usize {
        self.slots += 1;
        self.slots - 1
    }

    fn binding(&self, expr: &Expr) -> Option<&Binding> {
        let Expr::Variable(variable, ..) = expr else { return None };
        let (_, name, namespace, _) = &**variable;
        let (_, binding) = self.scope.variables.iter().rfind(|(known, _)| *known == name.as_str())?;
        if namespace.is_empty() { Some(binding) } else { None }
    }

    /// Compiles one node, within the limits on size and depth.
    fn node(&mut self, compile: impl FnOnce(&mut Self) -> Option<Op>) -> Op {
        (self.nodes, self.nesting) = (self.nodes + 1, self.nesting + 1);
        let op = if self.nodes <= MAX_NODES && self.nesting <= MAX_NESTING { compile(self) } else { None };
        self.nesting -= 1;
        op.unwrap_or(Op::HandOver)
    }

    fn block(&mut self, statements: &'a [Stmt]) -> Op {
        let known = self.scope.variables.len();
        let ops = statements.iter().map(|it| self.node(|compiler| compiler.statement(it))).collect();
        self.scope.variables.truncate(known);
        Op::Block(ops)
    }

    fn statement(&mut self, statement: &'a Stmt) -> Option<Op> {
        Some(match statement {
            Stmt::Noop(_) => Op::Constant(Operand::NOTHING),
            Stmt::Expr(expr) => self.expr(expr),
            Stmt::FnCall(call, at) => self.call(call, *at)?,
            Stmt::Block(block) => self.block(block.statements()),
            Stmt::If(flow, _) => {
                let test = self.expr(&flow.expr);
                Op::If(
                    [test, self.block(flow.body.statements()), self.block(flow.branch.statements())].into(),
                )
            }
            Stmt::Var(declaration, ..) => {
                let (value, slot) = (self.expr(&declaration.1), self.new_slot());
                self.scope.variables.push((declaration.0.name.as_str(), Binding::Local(slot)));
                Op::Assign(slot, value.into())
            }
            Stmt::Assignment(assignment) if !self.scope.is_in_expression => {
                let (operator, sides) = &**assignment;
                let &Binding::Local(slot) = self.binding(&sides.lhs)? else { return None };
                let mut value = self.expr(&sides.rhs);
                if let Some((.., symbol)) = operator.get_op_assignment_info() {
                    value = Op::Binary(Operator::of_symbol(symbol)?, [Op::Variable(slot), value].into());
                }
                Op::Assign(slot, value.into())
            }
            Stmt::For(header, _) if header.1.is_none() => {
                let (variable, _, flow) = &**header;
                let (over, slot) = (self.sequence(&flow.expr), self.new_slot());
                self.scope.variables.push((variable.name.as_str(), Binding::Parameter(slot)));
                let body = self.block(flow.body.statements());
                self.scope.variables.pop();
                Op::For { slot, over, body: body.into() }
            }
            Stmt::BreakLoop(None, flags, _) if flags.contains(ASTFlags::BREAK) => Op::Break,
            Stmt::BreakLoop(None, ..) => Op::Continue,
            // With that flag it is a `throw`.
            Stmt::Return(result, flags, _) if !flags.contains(ASTFlags::BREAK) => {
                Op::Return(result.as_ref().map_or(Op::Constant(Operand::NOTHING), |it| self.expr(it)).into())
            }
            _ => return None,
        })
    }

    fn sequence(&mut self, expr: &'a Expr) -> Sequence {
        if let Expr::FnCall(call, _) = expr
            && let (".." | "..=", [first, last]) = (call.name.as_str(), &call.args[..])
        {
            Sequence::Range {
                ends: [self.expr(first), self.expr(last)].into(),
                is_inclusive: call.name == "..=",
            }
        } else {
            Sequence::List(self.expr(expr).into())
        }
    }

    fn exprs(&mut self, exprs: &'a [Expr]) -> Box<[Op]> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    fn expr(&mut self, expr: &'a Expr) -> Op {
        self.node(|compiler| match expr.get_literal_value(None) {
            Some(literal) => constant(&literal).map(Op::Constant),
            None => compiler.computed_expr(expr),
        })
    }

    fn computed_expr(&mut self, expr: &'a Expr) -> Option<Op> {
        Some(match expr {
            Expr::Variable(variable, ..) => match (self.binding(expr), &variable.2.path[..]) {
                (Some(Binding::Constant(value)), _) => Op::Constant(value.clone()),
                (Some(&(Binding::Parameter(slot) | Binding::Local(slot))), _) => Op::Variable(slot),
                (None, []) => {
                    let &(_, status) = STATUSES.iter().find(|(name, _)| *name == variable.1.as_str())?;
                    Op::Constant(Operand::Status(status))
                }
                (None, [alias]) => {
                    Op::Constant(constant(&self.imported(&alias.name)?.get_var(&variable.1)?)?)
                }
                _ => return None,
            },
            Expr::Array(items, _) => Op::List(self.exprs(items)),
            Expr::And(tests, _) => Op::And(self.exprs(tests)),
            Expr::Or(tests, _) => Op::Or(self.exprs(tests)),
            Expr::Coalesce(choices, _) => Op::Coalesce(self.exprs(choices)),
            Expr::FnCall(call, at) => self.call(call, *at)?,
            Expr::Stmt(block) => {
                let outer = std::mem::replace(&mut self.scope.is_in_expression, true);
                let block = self.block(block.statements());
                self.scope.is_in_expression = outer;
                block
            }
            Expr::Dot(..) | Expr::Index(..) => self.chain(expr)?,
            _ => return None,
        })
    }

    fn call(&mut self, call: &'a FnCallExpr, at: Position) -> Option<Op> {
        let (name, arity, file) = (call.name.as_str(), call.args.len(), *self.files.last()?);
        match (&call.namespace.path[..], name, &call.args[..]) {
            _ if call.capture_parent_scope => None,
            ([alias], ..) => {
                let module = self.imported(&alias.name)?;
                // It has only those that are not private.
                module.get_script_fn(name, arity)?;
                let file = self.scripts.named(module.id()?)?;
                self.script_call(file, self.function_in(file, name, arity)?, call)
            }
            ([_, _, ..], ..) => None,
            (_, "!", [test]) => Some(Op::Not(self.expr(test).into())),
            (_, "-", [number]) => Some(Op::Negate(self.expr(number).into())),
            (_, _, [left, right]) if call.op_token.is_some() => {
                Some(Op::Binary(Operator::of_symbol(name)?, [self.expr(left), self.expr(right)].into()))
            }
            _ if self.is_script_function(call) => {
                self.script_call(file, self.function_in(file, name, arity)?, call)
            }
            _ => match find_leaf(name, arity, |run| matches!(run, LeafFunction::Target(_))) {
                Some(def) => self.leaf(def, &call.args, at).map(Op::Target),
                None => built_in(name, self.exprs(&call.args).into_vec()),
            },
        }
    }

    fn script_call(&mut self, file: usize, function: &'a ScriptFunction, call: &'a FnCallExpr) -> Option<Op> {
        let (mut bindings, mut args) = (Vec::new(), Vec::new());
        for arg in &call.args {
            if let Some(Binding::Me) = self.binding(arg) {
                bindings.push(Binding::Me);
            } else {
                let slot = self.new_slot();
                bindings.push(Binding::Parameter(slot));
                args.push(Op::Assign(slot, self.expr(arg).into()));
            }
        }
        Some(Op::Call(args.into(), self.function_body(file, function, bindings)?.into()))
    }

    fn leaf(&mut self, def: &'static LeafDef, args: &'a [Expr], at: Position) -> Option<LeafOp> {
        let (signature, mut options) = (&def.signature, Vec::new());
        let (params, map) = args.split_at(signature.params.len());
        let params = self.exprs(params);
        if let Some(map) = map.first() {
            let Expr::Map(entries, _) = map else { return None };
            for (key, value) in &entries.0 {
                let option = signature.options.iter().position(|option| option.name == key.name.as_str())?;
                options.push((params.len() + option, self.expr(value)));
            }
        }
        let defaults = signature.options.iter().map(|option| Arg::Value(option.default_value())).collect();
        let origin = self.scripts.location(*self.files.last()?, at);
        Some(LeafOp { def, params, defaults, options: options.into(), origin })
    }

    /// Such as `me.locate("player")[0]`.
    fn chain(&mut self, expr: &'a Expr) -> Option<Op> {
        let (root, steps) = steps_of(expr)?;
        // Rhai works out a chain's arguments before any of its steps, which could show if both did anything.
        let is_inert =
            |arg: &Expr| matches!(arg, Expr::Variable(..)) || arg.get_literal_value(None).is_some();
        let later = if matches!(root, Expr::Variable(..)) { &steps[1..] } else { &steps[..] };
        if !later.iter().flat_map(ChainStep::args).all(is_inert) {
            return None;
        }
        let (mut op, steps) = match (self.binding(root), steps.split_first()?) {
            (Some(Binding::Me), (first, rest)) => (Op::Member(self.member(first)?), rest),
            _ => (self.expr(root), &steps[..]),
        };
        for step in steps {
            op = match *step {
                ChainStep::Property(name, _) => Op::Property(op.into(), name.into()),
                ChainStep::Index(index) => Op::Index([op, self.expr(index)].into()),
                ChainStep::Method(call, _) if self.is_script_function(call) => return None,
                ChainStep::Method(call, _) => {
                    built_in(&call.name, std::iter::once(op).chain(self.exprs(&call.args)).collect())?
                }
            };
        }
        Some(op)
    }

    fn member(&mut self, step: &ChainStep<'a>) -> Option<LeafOp> {
        let is_property = |run| matches!(run, LeafFunction::Property(_));
        match *step {
            ChainStep::Property(name, at) => self.leaf(find_leaf(name, 0, is_property)?, &[], at),
            ChainStep::Method(call, at) if !self.is_script_function(call) => {
                self.leaf(find_leaf(&call.name, call.args.len(), |run| !is_property(run))?, &call.args, at)
            }
            _ => None,
        }
    }
}

enum ChainStep<'a> {
    Property(&'a str, Position),
    Method(&'a FnCallExpr, Position),
    Index(&'a Expr),
}

impl<'a> ChainStep<'a> {
    fn args(&self) -> &'a [Expr] {
        match *self {
            Self::Property(..) => &[],
            Self::Method(call, _) => &call.args,
            Self::Index(index) => std::slice::from_ref(index),
        }
    }
}

/// Rhai nests a chain to the right, and marks its last link with `BREAK` if what follows is one index.
fn steps_of(chain: &Expr) -> Option<(&Expr, Vec<ChainStep<'_>>)> {
    const MAX_STEPS: usize = 8;
    let (Expr::Dot(first, ..) | Expr::Index(first, ..)) = chain else { return None };
    let (mut steps, mut rest) = (Vec::new(), Some(chain));
    while let Some(link @ (Expr::Dot(sides, flags, _) | Expr::Index(sides, flags, _))) = rest {
        // That flag is for `?.` and `?[`.
        if flags.contains(ASTFlags::NEGATED) || steps.len() == MAX_STEPS {
            return None;
        }
        let step;
        (step, rest) = match &sides.rhs {
            Expr::Dot(next, ..) | Expr::Index(next, ..) if !flags.contains(ASTFlags::BREAK) => {
                (&next.lhs, Some(&sides.rhs))
            }
            last => (last, None),
        };
        steps.push(match (link, step) {
            (Expr::Index(..), index) => ChainStep::Index(index),
            (_, Expr::Property(property, at)) => ChainStep::Property(property.2.as_str(), *at),
            (_, Expr::MethodCall(call, at)) => ChainStep::Method(call, *at),
            _ => return None,
        });
    }
    Some((&first.lhs, steps))
}

fn find_leaf(name: &str, arity: usize, fits: impl Fn(LeafFunction) -> bool) -> Option<&'static LeafDef> {
    let named = leaf_defs().filter(|def| def.signature.name == name && !def.takes_closure());
    named.filter(|def| def.signature.arities().contains(&arity) && fits(def.run)).last()
}

fn built_in(name: &str, mut args: Vec<Op>) -> Option<Op> {
    if name == "len" && args.len() == 1 {
        return Some(Op::Length(args.pop()?.into()));
    }
    Some(Op::Math(MATH.into_iter().find(|&known| known == name)?, args.into()))
}

fn constant(value: &Dynamic) -> Option<Operand> {
    if let Some(status) = value.read_lock::<Status>() {
        Some(Operand::Status(*status))
    } else if let Some(target) = value.read_lock::<TargetExpr>() {
        Some(Operand::Target(target.0.clone()))
    } else {
        let plain = convert::to_value(value).ok()?;
        (size_of_value(&plain) <= MAX_SIZE && !has_letter(value)).then_some(Operand::Value(plain))
    }
}

/// To Rhai a letter is not text, and a `Value` cannot tell them apart.
fn has_letter(value: &Dynamic) -> bool {
    value.is_char()
        || value.read_lock::<Array>().is_some_and(|list| list.iter().any(has_letter))
        || value.read_lock::<Map>().is_some_and(|map| map.values().any(has_letter))
}
