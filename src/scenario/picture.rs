//! A failed test's room as it stood, and what each creature was doing.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::run::TestRun;
use crate::content::Content;
use crate::diagnostic::printable;
use crate::geometry::{Cell, DT, Vec2};
use crate::world::{Creature, World};

/// More creatures than this are drawn, but not described.
const MAX_DESCRIBED: usize = 8;

pub fn draw(run: &TestRun) -> String {
    let Some(world) = run.started() else { return String::new() };
    let (room, terrain) = (world.content().room(Content::START), world.terrain(Content::START));
    let glyph =
        |creature: &Creature| room.spawns.get(creature.id as usize - 1).map_or('?', |spawn| spawn.glyph);
    let placed =
        |glyph: &char| room.spawns.iter().any(|spawn| spawn.glyph == *glyph) || "@*".contains(*glyph);
    let mut marks: BTreeMap<Cell, char> = room
        .arrivals
        .iter()
        .filter(|(glyph, _)| !placed(glyph))
        .map(|(&glyph, &cell)| (cell, glyph))
        .collect();
    marks.extend(world.embers(Content::START).map(|at| (Cell::of_feet(at), '*')));
    marks.insert(Cell::of_feet(world.player().body.feet), '@');
    marks.extend(world.creatures().iter().map(|creature| (Cell::of_feet(creature.feet()), glyph(creature))));

    let mut text = format!("After {:.2} s:\n", world.now() as f32 * DT);
    for row in 0..terrain.height() {
        let cells = (0..terrain.width()).map(|col| Cell::new(col, row));
        let line: String =
            cells.map(|cell| marks.get(&cell).copied().unwrap_or(terrain.tile(cell).glyph())).collect();
        _ = writeln!(text, "    {line}");
    }
    let (feet, player) = (world.player().body.feet, world.player());
    let lamp = if player.lamp_open { "open" } else { "shuttered" };
    _ = writeln!(text, "@ the player at {:.1}, {:.1}: health {}, lamp {lamp}", feet.x, feet.y, player.health);
    for creature in world.creatures().iter().take(MAX_DESCRIBED) {
        describe(&mut text, run, world, creature, glyph(creature));
    }
    text.lines().map(|line| printable(line) + "\n").collect()
}

fn describe(text: &mut String, run: &TestRun, world: &World, creature: &Creature, glyph: char) {
    let (personality, Vec2 { x, y }) = (world.content().personalities.get(creature.kind), creature.feet());
    let (name, alert, health, anim) =
        (&personality.name, creature.alert.name(), creature.vitals.health, creature.anim());
    _ = writeln!(text, "{glyph} {name} at {x:.1}, {y:.1}: {alert}, health {health}, showing {anim}");
    let branch: Vec<_> = creature.mind.branch(personality).collect();
    let mut running: Vec<String> = branch.iter().map(|label| label.title().to_owned()).collect();
    if let Some((title, leaf)) = running.last_mut().zip(branch.last()) {
        _ = write!(title, " ({})", leaf.origin);
    }
    let history = run.history.get(&creature.id).into_iter().flatten();
    let lately = history.map(|(tick, node)| format!("{:.2} {node}", *tick as f32 * DT)).collect();
    let speech = run.speech.iter().filter(|(speaker, _)| *speaker == creature.id);
    let mut said: Vec<_> = speech.rev().take(5).map(|(_, said)| format!("{said:?}")).collect();
    said.reverse();
    let kept = creature.mind.blackboard().map(|(key, value)| format!("{key}: {value}")).collect();
    for (title, items, between) in [
        ("running", running, " > "),
        ("lately", lately, ", "),
        ("said", said, ", "),
        ("blackboard", kept, ", "),
    ] {
        if !items.is_empty() {
            _ = writeln!(text, "    {title}: {}", items.join(between));
        }
    }
}
