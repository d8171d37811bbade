//! `gloam nav`.

use std::path::PathBuf;

use serde_json::{Map, Value, json};

use super::game::GameArgs;
use super::outputs::{self, Output};
use super::progress::LazyProgressBar;
use super::{CommandError, CommandResult, counted, print_line, svg};
use crate::content::Content;
use crate::geometry::Cell;
use crate::nav::{LinkKind, NavAgentParams, NavGraph, NavLink, RoutePreferences};
use crate::platform::{self, Instant};
use crate::world::LinkTestWorld;

#[derive(clap::Args)]
pub struct Args {
    /// Whose graph: a personality, or `player`
    #[arg(long = "as", value_name = "KIND")]
    kind: String,
    /// Drive a creature over every link
    #[arg(long)]
    verify: bool,
    /// Plan a route from this cell
    #[arg(long, value_name = "C,R", requires = "to", value_parser = cell, allow_hyphen_values = true)]
    from: Option<Cell>,
    /// Plan a route to this cell
    #[arg(long, value_name = "C,R", requires = "from", value_parser = cell, allow_hyphen_values = true)]
    to: Option<Cell>,
    /// Draw the graph, and the route if there is one
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn cell(text: &str) -> Result<Cell, &'static str> {
    let parse =
        |(col, row): (&str, &str)| Some(Cell::new(col.trim().parse().ok()?, row.trim().parse().ok()?));
    text.split_once(',').and_then(parse).ok_or("write a column and a row, as in 12,4")
}

/// The same facts for people and for programs.
#[derive(Default)]
pub(super) struct NavReport {
    pub lines: Vec<String>,
    json: Map<String, Value>,
}

pub fn run(game: &GameArgs, args: Args) -> CommandResult {
    let mut folder = game.folder()?;
    if let Some(path) = &args.svg {
        outputs::check(&[Output::File("--svg", path)], None, &mut folder)?;
    }
    let content = game.content_of(folder)?;
    let kinds = &content.personalities;
    let (gait, preferences) = match kinds.find(&args.kind).map(|kind| kinds.get(kind)) {
        Some(personality) => (personality.gait, personality.routes),
        None if args.kind == "player" => (content.player_gait(), RoutePreferences::default()),
        None => return Err(CommandError::Usage(format!("--as: {}", kinds.unknown(&args.kind)))),
    };
    let (room, agent) = (content.room(Content::START), NavAgentParams::new(gait, &content.tuning));
    let bounds = room.terrain.bounds();
    if let Some(outside) = args.from.into_iter().chain(args.to).find(|&cell| !bounds.contains(cell)) {
        let cause = format!("cell {outside} is outside the room, which runs from 0,0 to {}", bounds.max);
        return Err(CommandError::Usage(cause));
    }
    let began = Instant::now();
    let graph = NavGraph::bake(room, &room.terrain, &agent);
    let mut report = NavReport::default();
    report.count(&graph, began.elapsed().as_secs_f64() * 1000.0);
    let failed = if args.verify { report.verify(&content, &graph)? } else { 0 };
    let route = match (args.from, args.to) {
        (Some(from), Some(to)) => report.plan(&content, &graph, &preferences, from, to),
        _ => Vec::new(),
    };
    if let Some(path) = &args.svg {
        let svg = svg::draw(room, &args.kind, &graph, &route);
        platform::uninterrupted(|| platform::write_file(path, svg)).map_err(CommandError::writing(path))?;
    }
    print_line(if args.json { Value::Object(report.json).to_string() } else { report.lines.join("\n") })?;
    if failed > 0 { Err(CommandError::Failed(format!("{} failed", counted(failed, "link")))) } else { Ok(()) }
}

impl NavReport {
    pub fn add(&mut self, name: &str, value: Value, line: String) {
        self.json.insert(name.to_owned(), value);
        self.lines.push(line);
    }

    fn count(&mut self, graph: &NavGraph, bake_ms: f64) {
        let nodes = graph.places().count();
        self.add("nodes", json!(nodes), counted(nodes, "place"));
        let counts =
            LinkKind::ALL.map(|kind| (kind.name(), graph.links().filter(|link| link.kind == kind).count()));
        let present = counts.iter().filter(|(_, count)| *count > 0);
        let listed: Vec<String> = present.map(|(name, count)| format!("{count} {name}")).collect();
        let line = format!("{}: {}", counted(graph.links().count(), "link"), listed.join(", "));
        self.add("links", counts.into_iter().collect(), line);
        self.add("bake_ms", json!(bake_ms), format!("baked in {bake_ms:.1} ms"));
    }

    /// Returns how many links failed.
    fn verify(&mut self, content: &Content, graph: &NavGraph) -> Result<usize, CommandError> {
        let Some(test) = LinkTestWorld::new(content, Content::START, &graph.agent.gait) else {
            return Err(CommandError::Failed("no creature can have this body".into()));
        };
        let mut progress = LazyProgressBar::new(graph.links().count() as u64, "links", true);
        let (mut lines, mut entries) = (Vec::new(), Vec::new());
        for link in graph.links() {
            if let Err(cause) = test.run(link) {
                let (kind, from, to) = (link.kind.name(), pair(link.from.cell), pair(link.to.cell));
                entries.push(json!({ "kind": kind, "from": from, "to": to, "cause": cause.to_string() }));
                lines.push(format!("  {}: {cause}", describe(link)));
            }
            progress.advance();
        }
        let (failed, verified) = (lines.len(), graph.links().count() - lines.len());
        self.add(
            "verified",
            json!(verified),
            format!("{} verified, {failed} failed", counted(verified, "link")),
        );
        self.lines.extend(lines);
        self.json.insert("failed".into(), entries.into());
        Ok(failed)
    }
}

pub(super) fn describe(link: &NavLink) -> String {
    format!("{} from {} to {}", link.kind.name(), link.from.cell, link.to.cell)
}

pub(super) fn pair(cell: Cell) -> [i32; 2] {
    [cell.col, cell.row]
}
