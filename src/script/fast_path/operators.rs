//! Rhai's operators, for the operands on which their meaning is beyond doubt.

use std::cmp::Ordering;

use super::Operand;
use crate::creature::{ArithmeticOperator, Value};

/// Rhai takes decimals that differ only by rounding to be equal. This is far more than that.
const CLEARLY_APART: f64 = 1e-9;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operator {
    Arithmetic(ArithmeticOperator),
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Operator {
    pub fn of_symbol(symbol: &str) -> Option<Self> {
        Some(match symbol {
            "+" => Self::Arithmetic(ArithmeticOperator::Add),
            "-" => Self::Arithmetic(ArithmeticOperator::Subtract),
            "*" => Self::Arithmetic(ArithmeticOperator::Multiply),
            "/" => Self::Arithmetic(ArithmeticOperator::Divide),
            "%" => Self::Arithmetic(ArithmeticOperator::Remainder),
            "==" => Self::Equal,
            "!=" => Self::NotEqual,
            "<" => Self::Less,
            "<=" => Self::LessOrEqual,
            ">" => Self::Greater,
            ">=" => Self::GreaterOrEqual,
            _ => return None,
        })
    }

    /// `None` if it is for Rhai to say.
    pub fn apply(self, left: &Operand, right: &Operand) -> Option<Value> {
        let is_equal = match (left, right) {
            (Operand::Status(left), Operand::Status(right)) => left == right,
            (Operand::Value(left), Operand::Value(right)) => match (left, right) {
                (&Value::Whole(left), &Value::Whole(right)) => return self.on_wholes(left, right),
                (Value::Nothing, _) | (_, Value::Nothing) => left == right,
                (Value::Flag(_), Value::Flag(_)) | (Value::Text(_), Value::Text(_)) => left == right,
                _ => return self.on_decimals(left.number()?, right.number()?),
            },
            _ => return None,
        };
        match self {
            Self::Equal => Some(Value::Flag(is_equal)),
            Self::NotEqual => Some(Value::Flag(!is_equal)),
            _ => None,
        }
    }

    fn on_wholes(self, left: i64, right: i64) -> Option<Value> {
        let result = match self {
            Self::Arithmetic(ArithmeticOperator::Add) => left.checked_add(right),
            Self::Arithmetic(ArithmeticOperator::Subtract) => left.checked_sub(right),
            Self::Arithmetic(ArithmeticOperator::Multiply) => left.checked_mul(right),
            Self::Arithmetic(ArithmeticOperator::Divide) => left.checked_div(right),
            Self::Arithmetic(ArithmeticOperator::Remainder) => left.checked_rem(right),
            _ => return self.on_order(left.cmp(&right)),
        };
        result.map(Value::Whole)
    }

    fn on_decimals(self, left: f64, right: f64) -> Option<Value> {
        if let Self::Arithmetic(operator) = self {
            return Some(Value::Decimal(operator.on_decimals(left, right)));
        }
        let (gap, scale) = ((left - right).abs(), left.abs().max(right.abs()).max(1.0));
        let is_clear = gap.is_finite() && (gap == 0.0 || gap > CLEARLY_APART * scale);
        if is_clear { self.on_order(left.partial_cmp(&right)?) } else { None }
    }

    fn on_order(self, order: Ordering) -> Option<Value> {
        Some(Value::Flag(match self {
            Self::Equal => order.is_eq(),
            Self::NotEqual => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::LessOrEqual => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::GreaterOrEqual => order.is_ge(),
            _ => return None,
        }))
    }
}
