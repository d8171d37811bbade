//! The noise that the player's feet make.

use super::Player;
use crate::creature::Subject;
use crate::geometry::{Cell, DT};
use crate::level::{Patch, Patches};
use crate::physics::{PlayerMoveEvents, launch_speed};
use crate::tuning::Tuning;
use crate::world::Event;
use crate::world::context::TickContext;
use crate::world::rooms::Rooms;
use crate::world::rules::noise;

/// A landing from less than this height is silent on dry ground, and in a crawl anywhere.
const SOFT_LANDING: f32 = 1.2;

/// A crawl makes none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Footfall {
    Step,
    Jump,
    /// At this downward speed.
    Landing(f32),
}

/// How far a footfall in a cell is heard.
pub fn footfall_noise(tuning: &Tuning, patches: &Patches, cell: Cell, footfall: Footfall) -> f32 {
    let Tuning { noise, physics, .. } = tuning;
    let on_dry_ground = match footfall {
        Footfall::Step => noise.step,
        Footfall::Landing(speed) if !is_soft(tuning, speed) => {
            noise.landing * (speed / launch_speed(physics, physics.terminal_drop)).min(1.0)
        }
        Footfall::Landing(_) | Footfall::Jump => 0.0,
    };
    let splash = if patches.is_water(cell) { noise.splash } else { 0.0 };
    let rustle = if patches.has(Patch::Reeds, cell) { noise.rustle } else { 0.0 };
    on_dry_ground.max(splash).max(rustle)
}

fn is_soft(tuning: &Tuning, speed: f32) -> bool {
    speed <= launch_speed(&tuning.physics, SOFT_LANDING)
}

pub(super) fn update(ctx: &mut TickContext, player: &mut Player, rooms: &mut Rooms, moves: PlayerMoveEvents) {
    let (tuning, patches) = (&ctx.content.tuning, &ctx.content.room(player.room).patches);
    let (before, feet) = (player.previous_body.feet, player.body.feet);
    let enters =
        |patch| patches.has(patch, Cell::of_feet(feet)) && !patches.has(patch, Cell::of_feet(before));
    let (is_crawling, is_grounded) = (player.controls.crawling, player.body.grounded);
    // The first step into a patch counts, or a narrow one could be run through between two.
    let steps = (is_grounded && !is_crawling && ends_stride(tuning, player))
        || (!is_crawling && (enters(Patch::Reeds) || (is_grounded && enters(Patch::Water))));
    let landing =
        moves.contacts.landing.filter(|&speed| ctx.now > 1 && !(is_crawling && is_soft(tuning, speed)));
    let footfalls = [
        steps.then_some((feet, Footfall::Step)),
        moves.jumped.then_some((before, Footfall::Jump)),
        landing.map(|speed| (feet, Footfall::Landing(speed))),
    ];
    let noise_of = |(at, footfall)| (at, footfall_noise(tuning, patches, Cell::of_feet(at), footfall));
    if let Some((at, radius)) =
        footfalls.into_iter().flatten().map(noise_of).max_by(|a, b| a.1.total_cmp(&b.1))
    {
        ctx.events.extend(Event::of_footfall(Subject::Player, ctx.content.room(player.room), at));
        noise::make(ctx, rooms, player.point(), radius, Some(Subject::Player));
    }
}

fn ends_stride(tuning: &Tuning, player: &mut Player) -> bool {
    player.stride += player.body.velocity.x.abs() * DT;
    let is_over = player.stride >= tuning.noise.stride;
    if is_over {
        player.stride = 0.0;
    }
    is_over
}
