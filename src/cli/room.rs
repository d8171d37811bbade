//! `gloam room`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::game::GameArgs;
use super::{CommandError, CommandResult, print_line};
use crate::content::Content;
use crate::diagnostic::{SourceFile, printable};
use crate::geometry::Cell;
use crate::level::{EMBER_GLYPH, Room, Tile, read_room, write_room};
use crate::runner::tell;

#[derive(clap::Args)]
pub struct Args {
    /// Print the terrain, the start, the creatures and the exits as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(game: &GameArgs, args: Args) -> CommandResult {
    let content = game.content()?;
    let room = content.room(Content::START);
    if args.json {
        return Ok(print_line(to_json(room))?);
    }
    let too_many = || CommandError::Failed("this room has more kinds of thing than there are glyphs".into());
    let text = write_room(room).ok_or_else(too_many)?;
    // An editor may allow a name that a room file does not.
    let mut problems = Vec::new();
    read_room(&room.name, &SourceFile::new("the output", &text), &mut problems);
    for problem in problems {
        tell(&problem.into_warning().render());
    }
    let others = room.exits.iter().map(|exit| &exit.to_room).chain(room.neighbours.iter().map(|it| &it.room));
    let others: BTreeSet<&str> = others.filter(|name| **name != room.name).map(|name| &**name).collect();
    if room.is_imported() && !others.is_empty() {
        let (name, others) = (&room.name, Vec::from_iter(others).join(", "));
        let advice = "to keep them joined, write each with --room NAME > NAME.ron";
        tell(&printable(&format!("gloam: {name} is joined to {others}; {advice}")));
    }
    Ok(print_line(text)?)
}

fn to_json(room: &Room) -> Value {
    let at = |cell: &Cell| [cell.col, cell.row];
    let mut rows = room.terrain.glyph_rows();
    for ember in room.embers.iter().filter(|&&cell| room.terrain.tile(cell) == Tile::Air) {
        rows[ember.row as usize][ember.col as usize] = EMBER_GLYPH;
    }
    let creatures = room.spawns.iter().map(|spawn| json!({ "kind": spawn.kind, "at": at(&spawn.cell) }));
    let exits = room.exits.iter().map(|exit| json!({ "to": exit.to_room, "at": at(&exit.door()) }));
    json!({
        "name": room.name,
        "rows": rows.into_iter().map(String::from_iter).collect::<Vec<_>>(),
        "start": room.start.as_ref().map(at),
        "creatures": creatures.collect::<Vec<_>>(),
        "exits": exits.collect::<Vec<_>>(),
        "embers": room.embers.iter().map(at).collect::<Vec<_>>(),
    })
}
