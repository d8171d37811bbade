//! Rhai's maths functions, replaced by ones that give the same answer on every system.

use rhai::Engine;

type Unary = fn(f64) -> f64;

const UNARY: [(&str, Unary); 15] = [
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("atan", libm::atan),
    ("sinh", libm::sinh),
    ("cosh", libm::cosh),
    ("tanh", libm::tanh),
    ("asinh", libm::asinh),
    ("acosh", libm::acosh),
    ("atanh", libm::atanh),
    ("exp", libm::exp),
    ("ln", libm::log),
    ("log", libm::log10),
];

pub fn register(engine: &mut Engine) {
    for (name, function) in UNARY {
        engine.register_fn(name, function);
    }
    engine.register_fn("atan", libm::atan2).register_fn("hypot", libm::hypot);
    engine.register_fn("log", |number: f64, base: f64| libm::log(number) / libm::log(base));
    engine.register_fn("**", libm::pow);
    engine.register_fn("**", |base: f64, power: i64| libm::pow(base, power as f64));
    engine.register_fn("**", |base: i64, power: f64| libm::pow(base as f64, power));
    engine.register_fn("**=", |base: &mut f64, power: f64| *base = libm::pow(*base, power));
    engine.register_fn("**=", |base: &mut f64, power: i64| *base = libm::pow(*base, power as f64));
}

/// Rhai's short cut for operators passes over the `**` above. Going without it changes only the speed, so a
/// game does that if it may have a power anywhere.
pub fn allow_fast_operators<'a>(engine: &mut Engine, mut scripts: impl Iterator<Item = &'a str>) {
    engine.set_fast_operators(!scripts.any(|text| text.contains("**")));
}
