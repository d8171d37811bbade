//! Finds wrong methods and properties by reading a script, above all those of `me`.

use std::collections::BTreeMap;

use rhai::{AST, ASTNode, Expr, FnCallExpr, Position, Stmt};

use super::{FunctionArities, KEYWORDS, SourceChecker, call_at, each_node, error, members, wrong_count};
use crate::behaviour::SourceLocation;
use crate::creature::{Arg, LeafDef, LeafFunction, TreeArgToCheck, Value};
use crate::diagnostic::{Problem, SourceFile, TextPosition, did_you_mean, too_many_errors};
use crate::script::convert::find_option;
use crate::script::errors::position_of;
use crate::script::files::alone;

/// By file and function, the constants given to members of `me`, to be checked once params and names are
/// known.
pub type LiteralArgsByFunction = BTreeMap<(usize, String), Vec<TreeArgToCheck>>;

impl SourceChecker<'_> {
    /// Checks methods and properties. `leaves` are the closures that creatures will call, by file and name,
    /// each with the position of its `me` among its parameters.
    pub fn check_members(
        &self,
        index: usize,
        leaves: &BTreeMap<(usize, String), usize>,
        literals: &mut LiteralArgsByFunction,
        problems: &mut Vec<Problem>,
    ) {
        let file = &self.scripts.files[index];
        let Some(ast) = &file.ast else { return };
        let own = FunctionArities::of_script(ast);
        let mut read = |function: &str, me: Option<&str>, is_leaf: bool, body: &AST| {
            let mut reader = FunctionChecker {
                checker: self,
                own: &own,
                source: &file.source,
                me,
                arg_uses: Vec::new(),
                problems,
            };
            each_node(body, |above, node| {
                if !too_many_errors(reader.problems) {
                    reader.visit(above, node, is_leaf)
                }
            });
            literals.entry((index, function.into())).or_default().append(&mut reader.arg_uses);
        };
        read("", None, false, &ast.clone_statements_only());
        for function in ast.iter_fn_def() {
            let leaf = leaves
                .get(&(index, function.name.to_string()))
                .and_then(|&position| function.params.get(position));
            let me = leaf.or(function.params.iter().find(|param| *param == "me"));
            read(&function.name, me.map(|me| me.as_str()), leaf.is_some(), &alone(function));
        }
    }
}

/// Reads one function.
struct FunctionChecker<'a> {
    checker: &'a SourceChecker<'a>,
    own: &'a FunctionArities,
    source: &'a SourceFile,
    /// The variable that holds the creature.
    me: Option<&'a str>,
    arg_uses: Vec<TreeArgToCheck>,
    problems: &'a mut Vec<Problem>,
}

impl FunctionChecker<'_> {
    fn report(&mut self, at: Position, cause: String) {
        let problem = error(self.source, at, cause);
        let mut latest = self.problems.iter().rev().take(8);
        if !latest.any(|earlier| (earlier.position, &earlier.file) == (problem.position, &problem.file)) {
            self.problems.push(problem);
        }
    }

    /// The first member in a chain that starts at `me`.
    fn member_of_me<'e>(&self, expr: &'e Expr) -> Option<&'e Expr> {
        let Expr::Dot(chain, ..) = expr else { return None };
        let Expr::Variable(variable, ..) = &chain.lhs else { return None };
        (Some(variable.1.as_str()) == self.me).then_some(match &chain.rhs {
            Expr::Dot(rest, ..) | Expr::Index(rest, ..) => &rest.lhs,
            member => member,
        })
    }

    fn visit(&mut self, above: &[ASTNode], node: &ASTNode, is_leaf: bool) {
        if is_leaf && let Some((call, at)) = call_at(node).filter(|(call, _)| call.namespace.is_empty()) {
            self.call_in_leaf(call, at);
        }
        match node {
            ASTNode::Stmt(Stmt::Assignment(assignment)) => {
                if let Some(Expr::Property(property, at)) = self.member_of_me(&assignment.1.lhs) {
                    let name = &property.2;
                    let advice = format!("to keep a value, use `me.remember(\"{name}\", …)`");
                    self.report(*at, format!("`me.{name}` cannot be set; {advice}"));
                }
            }
            ASTNode::Expr(expr @ Expr::MethodCall(call, at)) => {
                let is_this = |outer: &ASTNode| match outer {
                    ASTNode::Expr(outer) => {
                        self.member_of_me(outer).is_some_and(|member| std::ptr::eq(member, *expr))
                    }
                    _ => false,
                };
                if !above.iter().rev().take(2).any(is_this) {
                    self.any_method(call, *at);
                }
            }
            ASTNode::Expr(expr) => match self.member_of_me(expr) {
                Some(Expr::Property(property, at)) => self.member(&property.2, None, *at),
                Some(Expr::MethodCall(call, at)) => self.member(&call.name, Some(call), *at),
                _ => {}
            },
            _ => {}
        }
    }

    fn call_in_leaf(&mut self, call: &FnCallExpr, at: Position) {
        let (name, arity) = (call.name.as_str(), call.args.len());
        let def = members().find(|def| def.signature.name == name);
        if self.own.has(name, arity) || !self.checker.loading.has(name, arity) {
            return;
        }
        let cause = match def {
            Some(def) if matches!(def.run, LeafFunction::Target(_)) => return self.constants(def, call, at),
            _ if self.checker.running.has(name, arity) => return,
            Some(_) => format!("inside a closure, write `me.{name}(…)`; `{name}(…)` is for building a tree"),
            None => {
                format!("`{name}` builds a tree as the file loads, so a creature's closure cannot call it")
            }
        };
        self.report(at, cause);
    }

    fn member(&mut self, name: &str, call: Option<&FnCallExpr>, at: Position) {
        let named = || members().filter(|def| def.signature.name == name);
        let is_property = |def: &LeafDef| matches!(def.run, LeafFunction::Property(_));
        let cause = match (named().next(), call) {
            (_, Some(call)) if self.own.has(name, call.args.len()) || KEYWORDS.contains(&name) => return,
            (None, _) if self.own.0.contains_key(name) => {
                format!("`me` has no member `{name}`; call your function as `{name}(me, …)`")
            }
            (None, _) => format!(
                "`me` has no member `{name}`{}",
                did_you_mean(name, members().map(|def| def.signature.name))
            ),
            (Some(def), None) if is_property(def) => return,
            (Some(def), None) => format!("`{name}` is called, as in `me.{}`", def.signature),
            (Some(def), Some(_)) if is_property(def) => {
                format!("`me.{name}` is a property, and has no brackets")
            }
            (Some(first), Some(call)) => {
                match named().find(|def| def.signature.arities().contains(&call.args.len())) {
                    Some(def) => return self.constants(def, call, at),
                    None => {
                        let takes = named().flat_map(|def| def.signature.arities());
                        wrong_count(&format!("me.{name}"), takes, call.args.len(), Some(&first.signature))
                    }
                }
            }
        };
        self.report(at, cause);
    }

    /// Notes the arguments that are written out, and checks the keys of options.
    fn constants(&mut self, def: &'static LeafDef, call: &FnCallExpr, at: Position) {
        let signature = &def.signature;
        let mut given: Vec<_> = signature.params.iter().zip(&call.args).collect();
        if let Some(Expr::Map(options, _)) = call.args.get(signature.params.len()) {
            for (key, value) in &options.0 {
                match find_option(signature, &key.name) {
                    Ok(option) => given.push((option, value)),
                    Err(cause) => self.report(key.pos, cause),
                }
            }
        }
        let spot = position_of(at).unwrap_or(TextPosition::START);
        for (param, expr) in given {
            let value = match expr {
                Expr::StringConstant(text, _) => text.as_str().into(),
                Expr::IntegerConstant(number, _) => Value::Whole(*number),
                Expr::FloatConstant(number, _) => Value::Decimal(**number),
                Expr::BoolConstant(flag, _) => Value::Flag(*flag),
                _ => continue,
            };
            let origin = SourceLocation { source: self.source.clone(), spot };
            let (function, arg) = (signature.name, Arg::Value(value));
            self.arg_uses.push(TreeArgToCheck { function, param: *param, arg, states: None, origin });
        }
    }

    /// A method of something whose type is unknown must at least exist for some type, or be a key of a map.
    fn any_method(&mut self, call: &FnCallExpr, at: Position) {
        let (name, arity, checker) = (call.name.as_str(), call.args.len(), self.checker);
        let natives = [&checker.running, &checker.loading];
        if natives.iter().any(|functions| functions.has(name, arity + 1))
            || self.own.has(name, arity)
            || KEYWORDS.contains(&name)
            || checker.keys.iter().flatten().any(|(_, key)| key == name)
        {
            return;
        }
        let cause = match natives.iter().find_map(|functions| functions.0.get(name)) {
            Some(takes) => {
                wrong_count(name, takes.iter().filter_map(|count| count.checked_sub(1)), arity, None)
            }
            None => format!("unknown method `{name}`{}", did_you_mean(name, checker.running.names())),
        };
        self.report(at, cause);
    }
}
