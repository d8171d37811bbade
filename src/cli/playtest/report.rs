//! A playtest's figures, as a table and as JSON.

use serde_json::{Map, Value, json};

use super::RoomResults;
use crate::cli::counted;
use crate::playtest::{BotStyle, Comparison, Figure, Harm, ReplayFlags, StyleSummary};

const MAX_SOURCES_SHOWN: usize = 3;
const COLUMN: usize = 9;

pub fn text(rooms: &[RoomResults], replay: &ReplayFlags, is_compared: bool) -> Vec<String> {
    let width = rooms.iter().map(|it| it.room.name.chars().count()).fold("room".len(), usize::max);
    let row = |room: &str, style: &str, cells: [String; Figure::ALL.len()], note: &str| {
        let cells = String::from_iter(cells.map(|cell| format!("{cell:>COLUMN$} ")));
        format!("{room:width$}  {style:8}{cells} {note}").trim_end().to_owned()
    };
    let mut lines = vec![row("room", "style", Figure::ALL.map(|it| format!("{} ", it.name())), "hits from")];
    let mut notes = Vec::new();
    for results in rooms {
        let name = &results.room.name;
        for (index, &(style, now)) in results.styles.iter().enumerate() {
            let before = results.summary_before(style);
            let comparison = before.map(|before| Comparison::new(before, now));
            let shown = if index == 0 { &**name } else { "" };
            lines.push(row(shown, style.name(), cells(now, comparison.as_ref()), &harm_text(&now.harm())));
            if let Some((before, comparison)) = before.zip(comparison) {
                lines.push(row("", " before", cells(before, None), &harm_text(&before.harm())));
                if !comparison.changes.is_empty() {
                    notes.push(format!("{name}, {}: {}", style.name(), comparison.description()));
                }
            }
            for (end, count) in now.gave_up() {
                lines.push(format!("{:width$}  {:8}{} {}", "", "", counted(count, "run"), end.description()));
            }
        }
        if is_compared && results.before.is_none() {
            notes.push(format!("{name}: the other version has no such room"));
        }
    }
    let runs =
        rooms.iter().flat_map(|it| &it.styles).map(|(_, summary)| summary.runs.len()).max().unwrap_or(0);
    lines.push(String::new());
    lines.push(format!(
        "Over {} of each. An ambush is a hit from a creature that was not seen in time.",
        counted(runs, "run")
    ));
    if is_compared {
        lines.push(match (runs < Comparison::MIN_RUNS, notes.is_empty()) {
            (true, _) => {
                format!("It takes {} runs or more to tell a change from chance.", Comparison::MIN_RUNS)
            }
            (false, true) => "Nothing has changed beyond chance.".into(),
            (false, false) => "* marks a change beyond chance.".into(),
        });
        lines.extend(notes.iter().map(|note| format!("  {note}")));
    }
    lines.extend(worst_run(rooms, replay).into_iter().flatten());
    lines
}

fn cells(summary: &StyleSummary, comparison: Option<&Comparison>) -> [String; Figure::ALL.len()] {
    Figure::ALL.map(|figure| {
        let mark = if comparison.and_then(|it| it.change(figure)).is_some() { '*' } else { ' ' };
        format!("{}{mark}", figure.format(summary.mean(figure)))
    })
}

fn harm_text(harm: &[Harm]) -> String {
    Vec::from_iter(harm.iter().take(MAX_SOURCES_SHOWN).map(Harm::to_string)).join("; ")
}

fn worst_run(rooms: &[RoomResults], replay: &ReplayFlags) -> Option<[String; 2]> {
    let all =
        rooms.iter().flat_map(|it| it.styles.iter().map(|&(style, summary)| (&it.room.name, style, summary)));
    let worst = all.filter_map(|(room, style, summary)| Some((room, style, summary.worst()?)));
    let (room, style, (run, tick)) = worst.rev().max_by_key(|(.., (run, _))| run.badness())?;
    let (hits, deaths) = (counted(run.hits.len(), "hit"), counted(run.deaths(), "death"));
    Some([
        format!(
            "The worst run was in {room}, with {hits} and {deaths}; it {}. To look into it:",
            run.end.description()
        ),
        format!("  {}", replay.command(room, style, run.seed, tick)),
    ])
}

pub fn json(rooms: &[RoomResults], replay: &ReplayFlags, is_compared: bool) -> Value {
    let style_json = |results: &RoomResults, style: BotStyle, now: &StyleSummary| {
        let mut entry = figures_json(now);
        if let Some((run, tick)) = now.worst() {
            let command = replay.command(&results.room.name, style, run.seed, tick);
            entry.insert("worst".into(), json!({ "seed": run.seed, "tick": tick, "command": command }));
        }
        if is_compared {
            let before = results.summary_before(style);
            let comparison = before.map(|before| Comparison::new(before, now));
            let changed = comparison.iter().flat_map(|it| &it.changes).map(|(figure, _)| figure.name());
            entry.insert("against".into(), json!(before.map(figures_json)));
            entry.insert("changed".into(), changed.collect());
            entry.insert("verdict".into(), json!(comparison.map(|it| it.verdict().name())));
        }
        (style.name().to_owned(), Value::Object(entry))
    };
    let room_json = |results: &RoomResults| {
        let styles: Map<_, _> =
            results.styles.iter().map(|&(style, now)| style_json(results, style, now)).collect();
        json!({ "room": results.room.name, "styles": styles })
    };
    json!({ "rooms": rooms.iter().map(room_json).collect::<Vec<_>>() })
}

fn figures_json(summary: &StyleSummary) -> Map<String, Value> {
    let rounded = |figure: f64| (figure * 1e5).round() / 1e5;
    let mut entry = Map::from_iter([("runs".to_owned(), json!(summary.runs.len()))]);
    entry.extend(Figure::ALL.map(|figure| (figure.name().to_owned(), json!(rounded(summary.mean(figure))))));
    let harm = summary.harm().into_iter().map(|Harm { by, hits, deaths, at }| {
        let at = at.map(|cell| [cell.col, cell.row]);
        json!({ "by": by.name(), "hits": rounded(hits), "deaths": rounded(deaths), "at": at })
    });
    entry.insert("harm".into(), harm.collect());
    let gave_up =
        summary.gave_up().into_iter().map(|(end, runs)| json!({ "why": end.description(), "runs": runs }));
    entry.insert("gave_up".into(), gave_up.collect());
    entry
}
