//! Two versions of a room, played on the same seeds: which differences are beyond chance.

use super::summary::{Figure, StyleSummary};

/// Chance alone goes this many standard deviations about 3 times in 1,000. A report has many figures.
const THRESHOLD: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Same,
    Harder,
    Easier,
    /// Some figures say harder, and some easier.
    Mixed,
    Slower,
    Quicker,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// Each figure that differs beyond chance, and whether it rose.
    pub changes: Vec<(Figure, bool)>,
}

impl Comparison {
    /// Fewer runs than this can show nothing.
    pub const MIN_RUNS: usize = (THRESHOLD * THRESHOLD) as usize;

    /// If the versions were alike, each seed's difference would as likely have the other sign. Their sum would
    /// then have a mean of 0, and the sum of their squares as its variance.
    pub fn new(before: &StyleSummary, after: &StyleSummary) -> Self {
        let mut changes = Vec::new();
        for figure in Figure::ALL {
            let differences =
                after.runs.iter().zip(&before.runs).map(|(new, old)| figure.of(new) - figure.of(old));
            let (sum, variance) =
                differences.fold((0.0, 0.0), |(sum, squares), it| (sum + it, squares + it * it));
            if variance > 0.0 && f64::abs(sum) >= THRESHOLD * f64::sqrt(variance) {
                changes.push((figure, sum > 0.0));
            }
        }
        Self { changes }
    }

    /// Whether it rose, if it changed.
    pub fn change(&self, figure: Figure) -> Option<bool> {
        self.changes.iter().find(|(changed, _)| *changed == figure).map(|&(_, rose)| rose)
    }

    /// For a figure that has changed, whether that is worse for the player.
    pub fn is_worse(&self, figure: Figure) -> Option<bool> {
        Some(self.change(figure)? != matches!(figure, Figure::Finished | Figure::Embers))
    }

    pub fn verdict(&self) -> Verdict {
        let figures = Figure::ALL.into_iter().filter(|&figure| figure != Figure::Seconds);
        let worse: Vec<bool> = figures.filter_map(|figure| self.is_worse(figure)).collect();
        match (worse.contains(&true), worse.contains(&false), self.change(Figure::Seconds)) {
            (true, true, _) => Verdict::Mixed,
            (true, false, _) => Verdict::Harder,
            (false, true, _) => Verdict::Easier,
            (false, false, Some(true)) => Verdict::Slower,
            (false, false, Some(false)) => Verdict::Quicker,
            (false, false, None) => Verdict::Same,
        }
    }

    /// Such as "harder, and less fair".
    pub fn description(&self) -> String {
        let verdict = match self.verdict() {
            Verdict::Same => "no change beyond chance",
            Verdict::Mixed => "harder in one way and easier in another",
            verdict => verdict.name(),
        };
        let fairness =
            self.change(Figure::Ambushes).map(|rose| if rose { ", and less fair" } else { ", and fairer" });
        format!("{verdict}{}", fairness.unwrap_or_default())
    }
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["same", "harder", "easier", "mixed", "slower", "quicker"][self as usize]
    }
}
