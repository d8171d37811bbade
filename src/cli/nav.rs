//! `gloam nav`.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Instant;

use serde_json::{Map, Value, json};

use super::game::GameArgs;
use super::{Failure, Outcome, counted, show, svg};
use crate::content::Content;
use crate::diagnostic::printable;
use crate::geometry::{Cell, TICKS_PER_SECOND};
use crate::level::Tile;
use crate::nav::{Graph, Link, LinkKind, Mover, Site, Taste};
use crate::world::Rehearsal;

const MOST_GATES_TRIED: usize = 8;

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
    let parts = text
        .split_once(',')
        .and_then(|(col, row)| Some(Cell::new(col.trim().parse().ok()?, row.trim().parse().ok()?)));
    parts.ok_or("write a column and a row, as in 12,4")
}

/// The same facts for people and for programs.
#[derive(Default)]
struct Findings {
    lines: Vec<String>,
    json: Map<String, Value>,
}

pub fn run(game: &GameArgs, args: Args) -> Outcome {
    let content = game.content()?;
    let (gait, taste) = match content.cast.find(&args.kind).map(|kind| content.cast.get(kind)) {
        Some(personality) => (personality.gait, personality.taste),
        None if args.kind == "player" => (content.player_gait(), Taste::default()),
        None => return Err(Failure::WrongCall(format!("--as: {}", content.cast.unknown(&args.kind)))),
    };
    let (room, mover) = (content.room(Content::START), Mover::new(gait, &content.tuning));
    if let Some(outside) =
        args.from.into_iter().chain(args.to).find(|&cell| !room.terrain.bounds().contains(cell))
    {
        let last = room.terrain.bounds().max;
        return Err(Failure::WrongCall(format!(
            "cell {outside} is outside the room, which runs from 0,0 to {last}"
        )));
    }
    let site = Site { terrain: &room.terrain, room, mover: &mover };
    let began = Instant::now();
    let graph = Graph::bake(site);
    let mut findings = Findings::default();
    findings.count(&graph, began.elapsed().as_secs_f64() * 1000.0);
    let failed = if args.verify { findings.verify(&content, &graph)? } else { 0 };
    let route = args
        .from
        .zip(args.to)
        .map(|(from, to)| findings.plan(site, &graph, &taste, from, to))
        .unwrap_or_default();
    if let Some(path) = &args.svg {
        std::fs::write(path, svg::draw(room, &args.kind, &graph, &route)).map_err(Failure::writing(path))?;
    }
    show(if args.json { Value::Object(findings.json).to_string() } else { findings.lines.join("\n") })?;
    if failed > 0 { Err(Failure::Failed(format!("{} failed", counted(failed, "link")))) } else { Ok(()) }
}

impl Findings {
    fn add(&mut self, name: &str, value: Value, line: String) {
        self.json.insert(name.to_owned(), value);
        self.lines.push(line);
    }

    fn count(&mut self, graph: &Graph, bake_ms: f64) {
        let nodes = graph.places().count();
        self.add("nodes", json!(nodes), counted(nodes, "place"));
        let counts =
            LinkKind::ALL.map(|kind| (kind.name(), graph.links().filter(|link| link.kind == kind).count()));
        let listed: Vec<String> = counts
            .iter()
            .filter(|(_, count)| *count > 0)
            .map(|(name, count)| format!("{count} {name}"))
            .collect();
        let line = format!("{}: {}", counted(graph.links().count(), "link"), listed.join(", "));
        self.add("links", counts.into_iter().collect(), line);
        self.add("bake_ms", json!(bake_ms), format!("baked in {bake_ms:.1} ms"));
    }

    /// Returns how many links failed.
    fn verify(&mut self, content: &Content, graph: &Graph) -> Result<usize, Failure> {
        let rehearsal = Rehearsal::new(content, Content::START, &graph.mover.gait);
        let rehearsal = rehearsal.ok_or_else(|| Failure::Failed("no creature can have this body".into()))?;
        let failed: Vec<_> =
            graph.links().filter_map(|link| Some((link, rehearsal.run(link).err()?))).collect();
        let verified = graph.links().count() - failed.len();
        self.add(
            "verified",
            json!(verified),
            format!("{} verified, {} failed", counted(verified, "link"), failed.len()),
        );
        self.lines.extend(failed.iter().map(|(link, flaw)| format!("  {}: {flaw}", describe(link))));
        let entry = |link: &Link, cause| json!({ "kind": link.kind.name(), "from": pair(link.from.cell), "to": pair(link.to.cell), "cause": cause });
        self.json.insert(
            "failed".into(),
            failed.iter().map(|(link, flaw)| entry(link, flaw.to_string())).collect(),
        );
        Ok(failed.len())
    }

    /// The route, or else the way to the closest place and why there is no more.
    fn plan(&mut self, site: Site, graph: &Graph, taste: &Taste, from: Cell, to: Cell) -> Vec<Link> {
        let is_open = |cell: Cell| site.terrain.tile(cell) != Tile::Solid;
        let start = graph
            .place_at(from)
            .or_else(|| graph.landing_below(from.feet()).filter(|_| is_open(from)))
            .map(|place| place.cell);
        let to = graph
            .place_at(to)
            .or_else(|| graph.place_covering(to.feet()).filter(|_| is_open(to)))
            .map_or(to, |place| place.cell);
        let whole = start.and_then(|start| graph.route(start, to, taste));
        let partial = || graph.route(start?, graph.closest(start?, to, taste.closest)?.cell, taste);
        let reaches = whole.is_some();
        let route = whole.or_else(partial).unwrap_or_default();
        let seconds = route.iter().fold(0.0, |ticks, link| ticks + link.ticks) / TICKS_PER_SECOND;
        let steps: Value =
            route.iter().map(|link| json!({ "kind": link.kind.name(), "to": pair(link.to.cell) })).collect();
        let mut entry = json!({ "reaches": reaches, "steps": steps, "seconds": seconds });
        let mut heading =
            format!("route from {from} to {to}: {}, {seconds:.1} s", counted(route.len(), "link"));
        if !reaches {
            let miss = start
                .filter(|_| graph.place_at(to).is_some())
                .and_then(|start| graph.nearest_miss(site, start, to));
            let why = match miss {
                Some(miss) => {
                    entry["miss"] = json!({ "from": pair(miss.from), "to": pair(miss.to), "cause": miss.cause.to_string() });
                    format!("the nearest miss is from {} to {}: {}", miss.from, miss.to, miss.cause)
                }
                None => format!("this body cannot stand in cell {}", if start.is_none() { from } else { to }),
            };
            let why = match start.and_then(|start| opened_gate(site, start, to)) {
                Some(gate) => format!("{why}; there is a route when the gate `{gate}` is open"),
                None => why,
            };
            heading = format!(
                "no route from {from} to {to}: {why}{}",
                if route.is_empty() { "" } else { "\nthe closest it gets:" }
            );
            entry["why"] = json!(why);
        }
        self.add("route", entry, heading);
        let same_stretch = |a: &Link, b: &Link| {
            a.kind == b.kind
                && matches!(a.kind, LinkKind::Walk | LinkKind::Crawl | LinkKind::Climb | LinkKind::Fly)
        };
        let stretches =
            route.chunk_by(same_stretch).map(|links| Link { to: links[links.len() - 1].to, ..links[0] });
        self.lines.extend(stretches.map(|stretch| format!("  {}", describe(&stretch))));
        route
    }
}

/// The name of a gate whose opening alone would make a route.
fn opened_gate(site: Site, from: Cell, to: Cell) -> Option<String> {
    let names: BTreeSet<&str> = site.room.gates.iter().map(|gate| &*gate.name).collect();
    let helps = |name: &&str| {
        let cells =
            site.room.gates.iter().filter(|gate| *gate.name == **name).map(|gate| (gate.cell, Tile::Air));
        Graph::bake(Site { terrain: &site.terrain.with(cells), ..site }).reaches(from, to)
    };
    names.into_iter().take(MOST_GATES_TRIED).find(helps).map(printable)
}

fn describe(link: &Link) -> String {
    format!("{} from {} to {}", link.kind.name(), link.from.cell, link.to.cell)
}

fn pair(cell: Cell) -> [i32; 2] {
    [cell.col, cell.row]
}
