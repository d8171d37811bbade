//! Which line of one version of a text is which line of another.

use similar::{Algorithm, DiffTag, capture_diff_slices};

/// A diff's time grows with the square of the lines that differ, so past this they are paired in order.
const MAX_DIFFED_LINES: usize = 4000;

/// For each line of `from`, the index of the line of `to` that it is, or that has taken its place.
pub fn paired_lines(from: &str, to: &str) -> Vec<Option<usize>> {
    let [from, to] = [from, to].map(|text| text.split('\n').collect::<Vec<_>>());
    let is_same = |(a, b): &(&&str, &&str)| a == b;
    let head = from.iter().zip(&to).take_while(is_same).count();
    let tail = from[head..].iter().rev().zip(to[head..].iter().rev()).take_while(is_same).count();
    let (old, new) = (head..from.len() - tail, head..to.len() - tail);
    let mut runs = vec![(0..head, 0..head), (old.end..from.len(), new.end..to.len())];
    if old.len().min(new.len()) > MAX_DIFFED_LINES {
        runs.push((old, new));
    } else {
        for change in capture_diff_slices(Algorithm::Myers, &from[old], &to[new]) {
            if let (DiffTag::Equal | DiffTag::Replace, old, new) = change.as_tag_tuple() {
                runs.push((head + old.start..head + old.end, head + new.start..head + new.end));
            }
        }
    }
    let mut pairs = vec![None; from.len()];
    for (old, new) in runs.into_iter().flat_map(|(old, new)| old.zip(new)) {
        pairs[old] = Some(new);
    }
    pairs
}
