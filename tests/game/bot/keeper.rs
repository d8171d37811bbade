//! How to beat the keeper by keys alone, as a player who has worked out each phase would.

use gloam::internals::creature::AlertLevel;
use gloam::internals::geometry::Cell;
use gloam::internals::level::{Patch, Room};

use gloam::internals::playtest::{Bot, BotGoal, BotStyle, GoalArea};
use gloam::internals::world::{Creature, World};

use crate::support::keys;

const SECOND: u64 = 60;
/// From how many tiles a flat throw and a lob land by a brazier.
const THROW: f32 = 9.5;
const LOB: f32 = 6.0;

/// Where to go in a room to get to the fight: the door while it is shut, and then the first court.
pub fn approach(world: &World, room: &Room) -> Option<GoalArea> {
    match &*room.name {
        "summit" if !is_on(world, "eyrie door") => Some(GoalArea::cell(room.shelters[0])),
        "eyrie" if !is_on(world, "keeper beaten") => Some(GoalArea::cell(porch(room))),
        _ => None,
    }
}

/// The shelter at the eyrie's door.
pub fn porch(eyrie: &Room) -> Cell {
    *eyrie.shelters.iter().max_by_key(|cell| cell.col).unwrap()
}

pub fn is_fighting(world: &World) -> bool {
    &*room(world).name == "eyrie" && !is_on(world, "keeper beaten")
}

/// One try at whatever is next. It takes a few seconds, and may fail.
pub fn take_turn(bot: &mut Bot) {
    let style = std::mem::replace(&mut bot.style, BotStyle::Sneak);
    // Which shutters the lamp.
    bot.wait(2);
    let cold = (1..=6).find(|number| !is_on(&bot.world, &format!("brazier {number}")));
    match cold.map(|number| (number, brazier(&bot.world, number))) {
        Some((1, cell)) => watch_from(bot, cell.offset(6, 4)),
        Some((2 | 3, cell)) => lure_with_the_lamp(bot, cell),
        Some((4, cell)) => watch_from(bot, cell.offset(7, 0)),
        Some((5, cell)) => lure_with_a_stone(bot, cell, THROW, "throw"),
        Some((_, cell)) => lure_with_a_stone(bot, cell, LOB, "up throw"),
        None => creep_up(bot),
    }
    bot.style = style;
}

fn watch_from(bot: &mut Bot, cell: Cell) {
    go_to(bot, cell);
    hold(bot, "", 3 * SECOND);
}

fn lure_with_the_lamp(bot: &mut Bot, brazier: Cell) {
    if !go_to(bot, brazier) {
        return;
    }
    hold(bot, "", SECOND / 4);
    hold(bot, "lamp", 1);
    hold_until(bot, "", |world| creature(world, "keeper_mark").is_some());
    hold(bot, "", SECOND / 4);
    hold(bot, "lamp", 1);
    hold(bot, "left", SECOND * 2 / 3);
    hold(bot, "", 3 * SECOND);
}

fn lure_with_a_stone(bot: &mut Bot, brazier: Cell, tiles: f32, throw: &str) {
    if !go_through(bot, "keeper blinded") {
        return;
    }
    crawl_to(bot, brazier.feet().x + tiles);
    hold(bot, "down left", 2);
    hold(bot, "", SECOND / 4);
    hold(bot, throw, 1);
    hold(bot, "", 5 * SECOND);
}

/// To the next reeds, or from the last to the keeper, as it turns its back.
fn creep_up(bot: &mut Bot) {
    let is_last = is_on(&bot.world, "keeper robbed");
    let (kind, gate) =
        if is_last { ("keeper_last", "keeper robbed") } else { ("keeper_wary", "keeper tricked") };
    if !go_through(bot, gate) {
        return;
    }
    let is_hunted = |world: &World| creature(world, kind).is_some_and(|it| it.alert == AlertLevel::Hunting);
    if is_hunted(&bot.world) {
        // Back out of the court, to begin again.
        let sill = sill(&bot.world, gate).feet().x;
        hold_until(bot, "right", |world| player_x(world) > sill + 2.0);
        hold_until(bot, "", |world| !is_hunted(world));
        hold(bot, "", 6 * SECOND);
        return;
    }
    let faces_left = |world: &World| {
        creature(world, kind)
            .and_then(Creature::on_screen)
            .is_some_and(|it| it.locomotion.facing.sign() < 0.0)
    };
    hold_until(bot, "", |world| !faces_left(world));
    hold_until(bot, "", faces_left);
    let Some(keeper) = creature(&bot.world, kind).map(|it| it.feet().x) else { return };
    let ahead = keeper..player_x(&bot.world) - 2.0;
    let reeds =
        room(&bot.world).patches.cells(Patch::Reeds).map(|cell| cell.feet().x).filter(|x| ahead.contains(x));
    match reeds.reduce(f32::max) {
        Some(x) => crawl_to(bot, x - 0.5),
        None => {
            crawl_to(bot, keeper + 1.3);
            hold(bot, "", 5 * SECOND);
        }
    }
}

/// Into the court behind that gate, unless it is there already. Says whether it is.
fn go_through(bot: &mut Bot, gate: &str) -> bool {
    let sill = sill(&bot.world, gate);
    hold_until(bot, "", |world| is_on(world, gate));
    player_x(&bot.world) < sill.feet().x + 1.5 || go_to(bot, sill.offset(1, 0))
}

/// The lowest cell of that gate.
fn sill(world: &World, gate: &str) -> Cell {
    let gates = room(world).gates.iter().filter(|it| &*it.name == gate);
    gates.map(|it| it.cell).max_by_key(|cell| cell.row).unwrap()
}

fn go_to(bot: &mut Bot, cell: Cell) -> bool {
    let area = GoalArea::cell(cell);
    bot.go(&BotGoal::Touch(vec![area]), 20 * SECOND);
    bot.wait(1);
    bot.world.player().body.feet.distance(cell.feet()) < 1.5
}

fn crawl_to(bot: &mut Bot, x: f32) {
    if player_x(&bot.world) > x {
        hold_until(bot, "down left", |world| player_x(world) <= x);
    } else {
        hold_until(bot, "down right", |world| player_x(world) >= x);
    }
}

fn hold(bot: &mut Bot, names: &str, ticks: u64) {
    for _ in 0..ticks {
        bot.press(keys(names));
    }
}

/// For ten seconds at most.
fn hold_until(bot: &mut Bot, names: &str, is_done: impl Fn(&World) -> bool) {
    let deadline = bot.world.now() + 10 * SECOND;
    while !is_done(&bot.world) && bot.world.now() < deadline {
        bot.press(keys(names));
    }
}

fn room(world: &World) -> &Room {
    world.content().room(world.player().room)
}

fn player_x(world: &World) -> f32 {
    world.player().body.feet.x
}

fn is_on(world: &World, signal: &str) -> bool {
    world.rooms().signals.contains(signal)
}

fn brazier(world: &World, number: u32) -> Cell {
    let signal = format!("brazier {number}");
    room(world).lights.iter().find(|light| light.signal.as_deref() == Some(&signal)).unwrap().cell
}

fn creature<'a>(world: &'a World, kind: &str) -> Option<&'a Creature> {
    let kinds = &world.content().personalities;
    world.creatures_in(world.player().room).find(|it| &*kinds.get(it.kind).name == kind)
}
