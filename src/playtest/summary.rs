//! What the runs of one room in one style add up to.

use std::collections::BTreeMap;
use std::fmt;

use super::record::{HarmSource, RunRecord};
use super::run::RunEnd;
use crate::geometry::{Cell, CellRect, TICKS_PER_SECOND};

/// Hits within this many cells of one another are in one place.
const PLACE_RADIUS: i32 = 2;
/// The worst run is opened this many ticks before its trouble.
const LEAD_TICKS: u64 = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Finished,
    Spotted,
    Hits,
    Deaths,
    Seconds,
    Ambushes,
    Embers,
}

impl Figure {
    pub const ALL: [Self; 7] = [
        Self::Finished,
        Self::Spotted,
        Self::Hits,
        Self::Deaths,
        Self::Seconds,
        Self::Ambushes,
        Self::Embers,
    ];

    pub fn name(self) -> &'static str {
        ["finished", "spotted", "hits", "deaths", "seconds", "ambushes", "embers"][self as usize]
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Finished => "The share of runs that left by the farthest exit",
            Self::Spotted => "The share of runs in which a creature saw the player and was sure",
            Self::Hits => "Hits in a run",
            Self::Deaths => "Deaths in a run",
            Self::Seconds => "The length of a run",
            Self::Ambushes => "Hits from a creature that was not seen in time to react",
            Self::Embers => "The share of the room's embers that a run gathered",
        }
    }

    pub fn of(self, run: &RunRecord) -> f64 {
        match self {
            Self::Finished => f64::from(run.end == RunEnd::Finished),
            Self::Spotted => f64::from(!run.sightings.is_empty()),
            Self::Hits => run.hits.len() as f64,
            Self::Deaths => run.deaths() as f64,
            Self::Seconds => run.ticks as f64 / f64::from(TICKS_PER_SECOND),
            Self::Ambushes => run.ambushes as f64,
            Self::Embers => run.embers,
        }
    }

    pub fn format(self, mean: f64) -> String {
        match self {
            Self::Finished | Self::Spotted | Self::Embers => format!("{:.0}%", mean * 100.0),
            Self::Hits | Self::Deaths | Self::Ambushes => format!("{mean:.2}"),
            Self::Seconds => format!("{mean:.1}"),
        }
    }
}

/// All the harm from one source.
#[derive(Clone, Debug, PartialEq)]
pub struct Harm {
    pub by: HarmSource,
    /// Means over the runs.
    pub hits: f64,
    pub deaths: f64,
    /// Where most of it was done, unless all was in other rooms.
    pub at: Option<Cell>,
}

/// Such as "guard 0.80 near 31,20".
impl fmt::Display for Harm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {:.2}", self.by.name(), self.hits)?;
        self.at.map_or(Ok(()), |cell| write!(f, " near {cell}"))
    }
}

/// In order of seed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StyleSummary {
    pub runs: Vec<RunRecord>,
}

impl StyleSummary {
    pub fn mean(&self, figure: Figure) -> f64 {
        self.runs.iter().map(|run| figure.of(run)).sum::<f64>() / self.runs.len().max(1) as f64
    }

    /// The worst first.
    pub fn harm(&self) -> Vec<Harm> {
        let mut by_source = BTreeMap::<_, Vec<_>>::new();
        for hit in self.runs.iter().flat_map(|run| &run.hits) {
            by_source.entry(&hit.by).or_default().push(hit);
        }
        let per_run = |count: usize| count as f64 / self.runs.len() as f64;
        let mut harm: Vec<Harm> = by_source
            .into_iter()
            .map(|(by, hits)| Harm {
                by: by.clone(),
                hits: per_run(hits.len()),
                deaths: per_run(hits.iter().filter(|hit| hit.is_fatal).count()),
                at: densest(hits.iter().filter_map(|hit| hit.at).map(Cell::of_feet)),
            })
            .collect();
        harm.sort_by(|a, b| b.hits.total_cmp(&a.hits));
        harm
    }

    /// How many runs did not finish, for each reason.
    pub fn gave_up(&self) -> BTreeMap<RunEnd, usize> {
        let mut counts = BTreeMap::new();
        for run in self.runs.iter().filter(|run| run.end != RunEnd::Finished) {
            *counts.entry(run.end).or_default() += 1;
        }
        counts
    }

    /// The run that went worst, and the tick to look at it from.
    pub fn worst(&self) -> Option<(&RunRecord, u64)> {
        let run = self.runs.iter().rev().max_by_key(|run| run.badness())?;
        let hit = run.hits.iter().find(|hit| hit.is_fatal).or(run.hits.first()).map(|hit| hit.tick);
        let trouble = match run.end {
            RunEnd::Finished => hit.or(run.sightings.first().map(|&(tick, _)| tick)).unwrap_or(0),
            RunEnd::Died => hit.unwrap_or(run.ticks),
            _ => run.ticks,
        };
        Some((run, trouble.saturating_sub(LEAD_TICKS)))
    }
}

impl RunRecord {
    pub fn badness(&self) -> impl Ord + use<> {
        (self.end != RunEnd::Finished, self.deaths(), self.hits.len(), self.sightings.len(), self.ticks)
    }
}

/// The one of these cells that has the most of them round it.
fn densest(cells: impl Iterator<Item = Cell>) -> Option<Cell> {
    let mut counts = BTreeMap::<Cell, usize>::new();
    for cell in cells {
        *counts.entry(cell).or_default() += 1;
    }
    let round = |cell: Cell| -> usize {
        CellRect::around(cell, PLACE_RADIUS, PLACE_RADIUS).cells().filter_map(|near| counts.get(&near)).sum()
    };
    counts.iter().max_by_key(|&(&cell, &count)| (round(cell), count)).map(|(&cell, _)| cell)
}
