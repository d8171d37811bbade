//! Runs rows, times work and prints each figure beside its goal.
//!
//! `cargo bench` measures; words after `--` choose rows by name. `cargo test --bench '*'` runs every row
//! once on a small scene, which checks the answers and says nothing about speed.

use std::fmt::Display;
use std::hint::black_box;
use std::time::{Duration, Instant};

const SAMPLES: usize = 9;

pub type Row = (&'static str, fn(&Bench));

pub struct Bench {
    measures: bool,
}

pub fn run(rows: &[Row]) {
    let (flags, names): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|arg| arg.starts_with('-'));
    let bench = Bench { measures: flags.iter().any(|flag| flag == "--bench") };
    for (name, row) in rows {
        if names.is_empty() || names.iter().any(|wanted| name.contains(wanted)) {
            println!("{name}");
            row(&bench);
        }
    }
}

impl Bench {
    /// `full` when measuring, and `small` when only checking that the row runs.
    pub fn size<T>(&self, full: T, small: T) -> T {
        if self.measures { full } else { small }
    }

    /// The median time of several runs, and the last one's answer.
    pub fn time<T>(&self, mut work: impl FnMut() -> T) -> (Millis, T) {
        let (ours, _) = self.race(&mut work, || ());
        ours
    }

    /// The same for two pieces of work, run by turns so that both meet the same machine.
    pub fn race<A, B>(
        &self,
        mut ours: impl FnMut() -> A,
        mut theirs: impl FnMut() -> B,
    ) -> ((Millis, A), (Millis, B)) {
        let mut runs = (timed(&mut ours), timed(&mut theirs));
        let mut times = (vec![runs.0.0], vec![runs.1.0]);
        for _ in 1..self.size(SAMPLES, 1) {
            runs = (timed(&mut ours), timed(&mut theirs));
            times.0.push(runs.0.0);
            times.1.push(runs.1.0);
        }
        ((percentile(&times.0, 50), runs.0.1), (percentile(&times.1, 50), runs.1.1))
    }

    pub fn note(&self, text: impl Display) {
        println!("    {text}");
    }

    pub fn at_most(&self, what: &str, figure: f64, goal: f64, unit: &str) {
        self.judge(what, figure, unit, format!("at most {goal}"), figure <= goal);
    }

    pub fn at_least(&self, what: &str, figure: f64, goal: f64, unit: &str) {
        self.judge(what, figure, unit, format!("at least {goal}"), figure >= goal);
    }

    fn judge(&self, what: &str, figure: f64, unit: &str, goal: String, is_met: bool) {
        let verdict = self.size(if is_met { "met" } else { "MISSED" }, "not measured");
        let decimals = if figure >= 100.0 || figure.fract() == 0.0 { 0 } else { 2 };
        self.note(format_args!("{what}: {figure:.decimals$}{unit} (goal: {goal}{unit}; {verdict})"));
    }
}

pub type Millis = f64;

pub fn millis(time: Duration) -> Millis {
    time.as_secs_f64() * 1e3
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (Millis, T) {
    let start = Instant::now();
    let answer = black_box(work());
    (millis(start.elapsed()), answer)
}

pub fn mean(figures: &[f64]) -> f64 {
    figures.iter().sum::<f64>() / figures.len() as f64
}

/// By nearest rank.
pub fn percentile(figures: &[f64], rank: usize) -> f64 {
    let mut sorted = figures.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() * rank).div_ceil(100).max(1) - 1]
}
