//! A failed test's room as it stood, and what each creature was doing.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::run::TestRun;
use crate::content::Content;
use crate::creature::{KindId, Personality};
use crate::diagnostic::printable;
use crate::geometry::{Cell, DT, Vec2};
use crate::level::Room;
use crate::world::{Creature, World};

/// More creatures than this are drawn, but not described.
const MAX_DESCRIBED: usize = 8;

pub fn draw(run: &TestRun) -> String {
    let Some(world) = run.started() else { return String::new() };
    let (room, terrain) = (world.content().room(Content::START), world.terrain(Content::START));
    let letters = letters_of_kinds(world, room);
    let glyph = |creature: &Creature| {
        room.spawns.get(creature.id as usize - 1).map_or_else(|| letters[&creature.kind], |spawn| spawn.glyph)
    };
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

/// For creatures that the room did not place: the glyph of their kind, or else a letter that means nothing
/// yet, from the kind's name if it has one.
fn letters_of_kinds(world: &World, room: &Room) -> BTreeMap<KindId, char> {
    let mut letters = BTreeMap::<KindId, char>::new();
    for creature in world.creatures() {
        if letters.contains_key(&creature.kind) {
            continue;
        }
        let name = &world.content().personalities.get(creature.kind).name;
        let placed = room.spawns.iter().find(|spawn| *spawn.kind == **name).map(|spawn| spawn.glyph);
        let is_free = |letter: &char| {
            letter.is_ascii_lowercase()
                && !room.arrivals.contains_key(letter)
                && !letters.values().any(|used| used == letter)
        };
        let free = name.chars().chain('a'..='z').find(is_free);
        letters.insert(creature.kind, placed.or(free).unwrap_or('?'));
    }
    letters
}

/// From the root down to each running node that has no running child. Under a `parallel` there are several.
fn running_branches(creature: &Creature, personality: &Personality) -> Vec<String> {
    let (tree, state) =
        (personality.tree(creature.mind.active()), creature.mind.state(creature.mind.active()));
    let running: Vec<usize> = state.running(tree).collect();
    let ends = running.iter().filter(|&&node| !tree.children(node).any(|child| running.contains(&child)));
    let branch = |&end: &usize| {
        let path = running.iter().filter(|&&node| tree.subtree(node).contains(&end));
        let titles: Vec<_> = path.map(|&node| tree.label(node).title()).collect();
        format!("{} ({})", titles.join(" > "), tree.label(end).origin)
    };
    ends.map(branch).collect()
}

fn describe(text: &mut String, run: &TestRun, world: &World, creature: &Creature, glyph: char) {
    let (personality, Vec2 { x, y }) = (world.content().personalities.get(creature.kind), creature.feet());
    let (name, alert, health, anim) =
        (&personality.name, creature.alert.name(), creature.vitals.health, creature.anim());
    _ = writeln!(text, "{glyph} {name} at {x:.1}, {y:.1}: {alert}, health {health}, showing {anim}");
    for branch in running_branches(creature, personality) {
        _ = writeln!(text, "    running: {branch}");
    }
    let history = run.history.get(&creature.id).into_iter().flatten();
    let lately = history.map(|(tick, node)| format!("{:.2} {node}", *tick as f32 * DT)).collect();
    let speech = run.speech.iter().filter(|(speaker, _)| *speaker == creature.id);
    let mut said: Vec<_> = speech.rev().take(5).map(|(_, said)| format!("{said:?}")).collect();
    said.reverse();
    let kept = creature.mind.blackboard().map(|(key, value)| format!("{key}: {value}")).collect();
    for (title, items) in [("lately", lately), ("said", said), ("blackboard", kept)] {
        if !items.is_empty() {
            _ = writeln!(text, "    {title}: {}", items.join(", "));
        }
    }
}
