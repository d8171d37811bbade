//! Leaves that act on any body at any distance, or on the whole world.

use std::rc::Rc;

use super::*;
use crate::geometry::{to_ticks, vec2};

const HITS: ArgDef = ArgDef::new("hits", ArgType::Whole(0.0, 1e6));
/// Levers, plates and zones are not held to this, since a room has only so many.
const MAX_SIGNALS: usize = 1_000;

pub const SIDE: ArgDef = ArgDef::new("side", ArgType::OneOf(&["front", "back", "top", "all"]));

/// Also what the decorator of the same name runs.
pub const SHIELD: LeafDef = leaf("shielded", &[SIDE])
    .help(
        "With no child: shields `\"front\"`, `\"back\"`, `\"top\"` or `\"all\"` for this tick. It is for a \
         closure.",
    )
    .runs(Instant(|me, args| {
        let (side, shield) = (me.text(&args[0]), &mut me.orders.shield);
        for (name, covered) in
            [("front", &mut shield.front), ("back", &mut shield.back), ("top", &mut shield.top)]
        {
            *covered |= [name, "all"].contains(&&*side);
        }
        Ok(true)
    }));

pub const LEAVES: &[LeafDef] = &[
    leaf("harm", &[TARGET, HITS])
        .with(&[GRACE])
        .anywhere()
        .help(
            "Takes health from a body, past any shield and with no knock-back. One that was just hit is \
             spared, unless it is `itself()` or `grace` is false, as for a drain. Fails only if the target \
             is not a living body.",
        )
        .runs(Instant(|me, args| {
            let who = living(me, &args[0])?;
            let ignores_grace = who == me.actor.who || me.value(&args[2]) == Value::Flag(false);
            succeed_with(me, Effect::Harm { who, hits: me.number(&args[1]) as u32, ignores_grace })
        })),
    leaf("heal", &[TARGET, HITS])
        .anywhere()
        .help("Gives health back to a living body, up to its full health.")
        .runs(Instant(|me, args| {
            let who = living(me, &args[0])?;
            succeed_with(me, Effect::Heal { who, hits: me.number(&args[1]) as u32 })
        })),
    leaf("stun", &[TARGET, SECONDS])
        .help(
            "A creature falls, unless it phases, and runs `stunned` for that long, whatever `body.stuns` \
             is. The player's keys do nothing.",
        )
        .runs(Instant(|me, args| {
            let who = living(me, &args[0])?;
            succeed_with(me, Effect::Stun { who, ticks: to_ticks(me.number(&args[1])) })
        })),
    leaf("slow", &[TARGET, PACE, SECONDS])
        .help(
            "For that long a body runs, climbs and flies at that share of its speed. It jumps as high as \
             ever. A weaker one does nothing while a stronger one lasts.",
        )
        .runs(Instant(|me, args| {
            let (who, ticks) = (living(me, &args[0])?, to_ticks(me.number(&args[2])));
            succeed_with(me, Effect::Slow { who, pace: me.number(&args[1]), ticks })
        })),
    leaf("push", &[TARGET, VX, VY])
        .help(
            "Throws a body at that velocity, divided by its weight. It is helpless for a quarter of a \
             second, in which even a flyer falls unless it `hovers`.",
        )
        .runs(Instant(|me, args| {
            let who = living(me, &args[0])?;
            succeed_with(me, Effect::Push { who, velocity: vec2(me.number(&args[1]), me.number(&args[2])) })
        })),
    SHIELD,
    leaf("signal", &[ArgDef::new("name", ArgType::WrittenSignal), ArgDef::new("on", ArgType::Flag)])
        .anywhere()
        .help(
            "Turns a world-wide flag on or off. It is saved with the game, and the gates of its name are \
             open while it is on.",
        )
        .runs(Instant(|me, args| {
            let (name, on) = (me.text(&args[0]), me.value(&args[1]) == Value::Flag(true));
            if on && me.scene.signals.len() >= MAX_SIGNALS && !me.scene.signals.contains(&name) {
                return Err(LeafError::script("at most 1,000 signals can be on at once"));
            }
            succeed_with(me, Effect::Signal { name, on })
        })),
    leaf("signalled", &[ArgDef::new("name", ArgType::ReadSignal)])
        .anywhere()
        .help("The signal of that name is on.")
        .runs(Test(|me, args| Ok(is_on(me, &me.text(&args[0]))))),
    leaf("win", &[])
        .anywhere()
        .help("Ends the game, as the beacon does.")
        .runs(Instant(|me, _| succeed_with(me, Effect::Win))),
    leaf("has_won", &[])
        .help("The game has been won, by the beacon or by a script.")
        .runs(Test(|me, _| Ok(me.scene.player.has_won))),
    leaf("has_embers", &[ArgDef::new("embers", ArgType::Number(0.0, 1e6))])
        .help("The player has gathered at least that many embers.")
        .runs(Test(|me, args| Ok(me.scene.player.embers as f32 >= me.number(&args[0])))),
];

pub(super) fn living(me: &mut ThinkContext, target: &Arg) -> LeafResult<Subject> {
    let (_, actor) = me.locate_body(target)?;
    if actor.health > 0 { Ok(actor.who) } else { Err(LeafError::NoTarget) }
}

/// A creature knows at once what it has signalled itself. Others learn of it on the next tick.
fn is_on(me: &ThinkContext, wanted: &Rc<str>) -> bool {
    let mut own = me.effects.iter().rev().take_while(|(by, _)| *by == me.actor.who);
    let signalled = own.find_map(|(_, effect)| match effect {
        Effect::Signal { name, on } if name == wanted => Some(*on),
        _ => None,
    });
    signalled.unwrap_or_else(|| me.scene.signals.contains(wanted))
}
