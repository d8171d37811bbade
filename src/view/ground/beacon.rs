//! The beacon: a basket on a plinth, with a socket for each ember that it takes.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2};

use super::{IRON, StaticRoomArt};
use crate::level::Beacon;
use crate::view::draw::{ArtSeed, EMBER, FLAME, Fill, Mesh, bezier, lerp, smoothstep};
use crate::view::state::InterpolatedFrame;

const MAX_SOCKETS: u32 = 27;
const SOCKETS_ACROSS: u32 = 3;
const BASKET: Vec2 = vec2(0.0, -3.3);
/// As the dawn begins, rings of light spread this many tiles from the basket, each in this share of the dawn.
const WAVE_REACH: f32 = 36.0;
const WAVE_SHARE: f32 = 0.3;

pub fn paint_beacon(
    art: &StaticRoomArt,
    beacon: Beacon,
    frame: InterpolatedFrame,
    solid: &mut Mesh,
    glow: &mut Mesh,
) {
    let (foot, beacon_fire, time) = (beacon.cell.feet(), smoothstep(frame.state.beacon_fire), frame.time());
    let stone = art.stone().lerp(Fill::plain(art.theme.lit), beacon_fire).shaded(0.62);
    let layers =
        [(1.25, 0.0, 0.25), (0.95, 0.25, 0.5), (0.55, 0.5, 2.75), (0.75, 2.75, 2.95), (0.95, 2.95, 3.15)];
    for (half, low, high) in layers {
        solid.rect(foot + vec2(-half, -high), foot + vec2(half, -low), stone.shaded(0.4));
        let face = stone.shaded(0.62 + half * 0.3);
        solid.rect(foot + vec2(0.04 - half, -high), foot + vec2(half - 0.04, -low - 0.05), face);
    }
    let sockets = beacon.embers.min(MAX_SOCKETS);
    let rows = sockets.div_ceil(SOCKETS_ACROSS);
    for socket in 0..sockets {
        let (col, row) = ((socket % SOCKETS_ACROSS) as f32 - 1.0, (socket / SOCKETS_ACROSS) as f32 + 0.5);
        let at = foot + vec2(col * 0.3, -0.65 - 2.0 * row / rows as f32);
        solid.disc(at, 0.105, Fill::plain(Vec3::splat(0.02)));
        let needed = u64::from(socket + 1) * u64::from(beacon.embers);
        if u64::from(frame.snapshot.player.embers) * u64::from(sockets) >= needed {
            solid.disc(at, 0.075, Fill::plain(EMBER.lerp(FLAME, 0.3)));
        }
    }
    let basket = foot + BASKET;
    if beacon_fire > 0.0 {
        glow.halo(basket - Vec2::Y, 15.0 * beacon_fire, Fill::glow(EMBER * 0.3));
        for (reach, colour) in [(1.0, EMBER * 0.72), (0.68, EMBER.lerp(FLAME, 0.3) * 0.82), (0.38, FLAME)] {
            for tongue in -2..=2 {
                let (seed, across) = (ArtSeed::named("blaze").with(tongue), tongue as f32 * 0.3 * reach);
                let height =
                    reach * beacon_fire * lerp(2.6, 4.6, seed.noise(time * 4.0)) * (1.0 - across.abs() * 0.7);
                let (base, flicker) = (basket + vec2(across, -0.1), seed.with(1).noise(time * 3.0) - 0.5);
                let tip = base + vec2(flicker * 1.4, -height);
                let path = bezier(base, base + vec2(across - flicker, -height * 0.5), tip, 6);
                solid.ribbon(&path, |t| reach * 0.8 * (1.0 - t * t), Fill::plain(colour));
            }
        }
        for spark in 0..24 {
            let mut rng = ArtSeed::named("sparks").with(spark).rng();
            let risen = (time * rng.range(0.2, 0.5) + rng.range(0.0, 1.0)).fract();
            let drift = rng.signed(3.0) * risen + (risen * 9.0 + rng.signed(3.0)).sin() * 0.3;
            let at = basket + vec2(drift, -1.0 - 9.0 * risen);
            glow.disc(at, 0.05, Fill::glow(EMBER.lerp(FLAME, 0.4) * beacon_fire * (1.0 - risen)));
        }
    }
    paint_waves(basket, frame.state.dawn.progress(), glow);
    for rib in -3..=3 {
        let at = |x: f32, y: f32| basket + vec2(rib as f32 / 3.0 * x, y);
        let path = bezier(at(0.4, 0.18), at(1.15, 0.0), at(1.15, -1.15), 5);
        solid.ribbon(&path, |t| lerp(0.14, 0.04, t), IRON.shaded(0.8));
    }
    solid.line(basket + vec2(-1.12, -0.55), basket + vec2(1.12, -0.55), 0.1, IRON);
}

fn paint_waves(centre: Vec2, dawn: f32, glow: &mut Mesh) {
    for (start, strength) in [(0.0, 0.5), (0.1, 0.25), (0.2, 0.12)] {
        let spread = (dawn - start) / WAVE_SHARE;
        if spread <= 0.0 || spread >= 1.0 {
            continue;
        }
        let (radius, crest) = (spread * WAVE_REACH, EMBER.lerp(FLAME, 0.5) * strength * (1.0 - spread));
        let spokes = (0..=48).map(|step| Vec2::from_angle(step as f32 / 48.0 * TAU) * radius);
        glow.strip(
            spokes.map(|spoke| [(centre + spoke * 0.55, Fill::CLEAR), (centre + spoke, Fill::glow(crest))]),
        );
    }
}
