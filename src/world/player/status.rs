//! The player's side of the rules: the lamp, stones, shelters and health.

use super::{Player, cover, footfalls};
use crate::creature::{Attack, Effect, ReactionCause, Subject, WorldPoint};
use crate::geometry::{Aabb, DT, Vec2, approach, to_ticks, vec2};
use crate::physics::{Input, Key, PlayerMoveEvents, spike_throw};
use crate::tuning::PlayerTuning;
use crate::world::context::TickContext;
use crate::world::rooms::Rooms;
use crate::world::rules::health::Hit;

use crate::world::{Event, Projectile, progress};

/// Brushing the side of a spike does no harm.
const SPIKE_MARGIN: f32 = 0.15;
/// An invincible player who bounces on spikes this often in a row is taken back to the shelter.
const MAX_SPIKE_BOUNCES: u32 = 4;

pub fn update(
    ctx: &mut TickContext,
    player: &mut Player,
    rooms: &mut Rooms,
    projectiles: &mut Vec<Projectile>,
    input: Input,
    moves: PlayerMoveEvents,
) {
    let tuning = &ctx.content.tuning;
    let Player {
        grace,
        respawn_ticks,
        throw_cooldown,
        swing_ticks,
        strike_cooldown,
        stunned_ticks,
        stomp_grace,
        ..
    } = player;
    for timer in
        [grace, respawn_ticks, throw_cooldown, swing_ticks, strike_cooldown, stunned_ticks, stomp_grace]
    {
        *timer = timer.saturating_sub(1);
    }
    player.slow.count_tick();
    let abilities = &ctx.content.game.player;
    if !abilities.has_lamp {
        player.lamp_open = true;
    } else if moves.pressed.is_held(Key::Lamp) {
        player.lamp_open = !player.lamp_open;
        ctx.events.push(Event::Lamp { open: player.lamp_open });
    }
    let aperture = if player.lamp_open { 1.0 } else { 0.0 };
    player.aperture = approach(player.aperture, aperture, DT / tuning.senses.shutter_time.max(DT));
    if player.health == 0 {
        player.cover_since = None;
        if player.respawn_ticks == 0 {
            respawn(ctx, player, rooms);
        }
        return;
    }
    if abilities.has_stones && moves.pressed.is_held(Key::Throw) && player.throw_cooldown == 0 {
        player.throw_cooldown = to_ticks(tuning.stones.interval);
        projectiles.push(Projectile::stone(tuning, player, input.is_held(Key::Up)));
        ctx.events.push(Event::Threw);
    }

    swing(ctx, player, moves.pressed.is_held(Key::Strike));
    footfalls::update(ctx, player, rooms, moves);
    enter_shelter(ctx, player);
    hit_spikes(ctx, player, rooms);
    cover::update(player, &ctx.content, ctx.now as u32);
}

fn swing(ctx: &mut TickContext, player: &mut Player, is_pressed: bool) {
    let PlayerTuning { strike_damage: damage, strike_reach: reach, strike_interval, .. } =
        ctx.content.tuning.player;
    if is_pressed && damage > 0 && player.strike_cooldown == 0 && player.pipe.is_none() {
        (player.swing_ticks, player.strike_cooldown, player.has_hit) =
            (Player::SWING_TICKS, to_ticks(strike_interval), false);
        ctx.events.push(Event::Struck);
    }
    if player.swing_ticks > 0 && !player.has_hit {
        let ahead = player.body.feet + vec2(player.controls.facing.sign() * reach, 0.0);
        let area = Aabb::swept(player.body.feet, ahead, player.body.size);
        // A swing ends with its first hit, so each swing may count.
        let attack = Attack { damage, ignores_grace: true, ..Attack::default() };
        ctx.effects.push((Subject::Player, Effect::Strike { area, attack, cause: ReactionCause::Strike }));
    }
}

fn enter_shelter(ctx: &mut TickContext, player: &mut Player) {
    let (room, touched) = (player.room, player.body.bounds().cells());
    let shelter = ctx.content.room(room).shelters.iter().copied().find(|&cell| touched.contains(cell));
    if let Some(cell) = shelter
        && !player.sheltered
    {
        (player.shelter, player.health) = (Some((room, cell)), ctx.content.tuning.combat.player_health);
        progress::forget_missing_shelter(&mut player.missing);
        ctx.events.push(Event::Sheltered { room: ctx.room_name(room), at: cell.feet() });
    }
    player.sheltered = shelter.is_some();
}

fn hit_spikes(ctx: &mut TickContext, player: &mut Player, rooms: &Rooms) {
    let narrowed = Aabb::standing(player.body.feet, player.body.size - vec2(2.0 * SPIKE_MARGIN, 0.0));
    let Some(bounce) = spike_throw(&rooms[player.room].terrain, narrowed, &ctx.content.tuning) else {
        if player.body.grounded {
            player.spike_bounces = 0;
        }
        return;
    };
    if !player.invincible {
        hurt(ctx, player, Hit { damage: 1, knock: Some(bounce), ..Hit::default() });
    } else if player.body.velocity.dot(bounce.normalize_or(Vec2::NEG_Y)) <= 0.0 {
        player.spike_bounces += 1;
        player.controls.knock(&mut player.body, bounce);
        if player.spike_bounces >= MAX_SPIKE_BOUNCES {
            respawn(ctx, player, rooms);
        }
    }
}

pub fn hurt(ctx: &mut TickContext, player: &mut Player, Hit { damage, knock, ignores_grace, by, .. }: Hit) {
    if (player.grace > 0 && !ignores_grace) || player.invincible || !player.is_exposed() {
        return;
    }
    let (combat, id, health) =
        (&ctx.content.tuning.combat, Subject::Player, player.health.saturating_sub(damage));
    player.health = health;
    if !ignores_grace {
        player.grace = to_ticks(combat.player_grace).max(1);
    }
    if let Some(knock) = knock {
        player.controls.knock(&mut player.body, knock);
        player.is_knocked_back = true;
    }
    let (room, at, by) = (ctx.room_name(player.room), player.body.centre(), by.and_then(Subject::id));
    ctx.events.push(Event::Hit { id, room, at, health, by });
    if health == 0 {
        player.respawn_ticks = to_ticks(combat.respawn);
        ctx.events.push(Event::Died { id });
    }
}

pub fn stun(ctx: &mut TickContext, player: &mut Player, ticks: u32) {
    if player.is_exposed() {
        player.stunned_ticks = player.stunned_ticks.max(ticks);
        ctx.events.push(Event::Stunned { id: Subject::Player });
    }
}

/// Back to the last shelter, or to the start, with the embers kept.
fn respawn(ctx: &mut TickContext, player: &mut Player, rooms: &Rooms) {
    let combat = &ctx.content.tuning.combat;
    (player.health, player.grace) = (combat.player_health, to_ticks(combat.player_grace));
    (player.stunned_ticks, player.slow) = Default::default();
    let shelter = player.shelter.map(|(room, cell)| WorldPoint { room, at: cell.feet() });
    player.place(&ctx.content, rooms, shelter.unwrap_or(ctx.content.start()));
    ctx.events.push(Event::Respawned);
}
