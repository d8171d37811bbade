//! The beacon: a basket on a plinth, with a socket for each ember that it takes.

use glam::Vec3;

use super::{IRON, RoomArt};
use crate::geometry::{Vec2, vec2};
use crate::level::Beacon;
use crate::view::chance::{ArtSeed, mix, smooth};
use crate::view::ink::{EMBER, FLAME, Fill};
use crate::view::mesh::{Mesh, bezier};
use crate::view::stage::FrameState;

const MOST_SOCKETS: u32 = 27;
const SOCKETS_ACROSS: u32 = 3;
const BASKET: Vec2 = vec2(0.0, -3.3);

pub fn paint_beacon(site: &RoomArt, beacon: Beacon, moment: FrameState, solid: &mut Mesh, glow: &mut Mesh) {
    let (foot, blaze, time) = (beacon.cell.feet(), smooth(moment.stage.blaze), moment.time());
    let stone = site.stone().mix(Fill::plain(site.theme.lit), blaze).shaded(0.62);
    let courses =
        [(1.25, 0.0, 0.25), (0.95, 0.25, 0.5), (0.55, 0.5, 2.75), (0.75, 2.75, 2.95), (0.95, 2.95, 3.15)];
    for (half, low, high) in courses {
        solid.rect(foot + vec2(-half, -high), foot + vec2(half, -low), stone.shaded(0.4));
        solid.rect(
            foot + vec2(0.04 - half, -high),
            foot + vec2(half - 0.04, -low - 0.05),
            stone.shaded(0.62 + half * 0.3),
        );
    }
    let sockets = beacon.embers.min(MOST_SOCKETS);
    let rows = sockets.div_ceil(SOCKETS_ACROSS);
    for socket in 0..sockets {
        let (col, row) = ((socket % SOCKETS_ACROSS) as f32 - 1.0, (socket / SOCKETS_ACROSS) as f32 + 0.5);
        let at = foot + vec2(col * 0.3, -0.65 - 2.0 * row / rows as f32);
        solid.disc(at, 0.105, Fill::plain(Vec3::splat(0.02)));
        if u64::from(moment.scene.player.embers) * u64::from(sockets)
            >= u64::from(socket + 1) * u64::from(beacon.embers)
        {
            solid.disc(at, 0.075, Fill::plain(EMBER.lerp(FLAME, 0.3)));
        }
    }
    let basket = foot + BASKET;
    if blaze > 0.0 {
        glow.halo(basket - Vec2::Y, 15.0 * blaze, Fill::glow(EMBER * 0.3));
        for (reach, colour) in [(1.0, EMBER * 0.72), (0.68, EMBER.lerp(FLAME, 0.3) * 0.82), (0.38, FLAME)] {
            for tongue in -2..=2 {
                let (seed, across) = (ArtSeed::named("blaze").with(tongue), tongue as f32 * 0.3 * reach);
                let height =
                    reach * blaze * mix(2.6, 4.6, seed.noise(time * 4.0)) * (1.0 - across.abs() * 0.7);
                let (base, lick) = (basket + vec2(across, -0.1), seed.with(1).noise(time * 3.0) - 0.5);
                let path = bezier(
                    base,
                    base + vec2(across - lick, -height * 0.5),
                    base + vec2(lick * 1.4, -height),
                    6,
                );
                solid.ribbon(&path, |share| reach * 0.8 * (1.0 - share * share), Fill::plain(colour));
            }
        }
        for spark in 0..24 {
            let mut dice = ArtSeed::named("sparks").with(spark).dice();
            let risen = (time * dice.range(0.2, 0.5) + dice.range(0.0, 1.0)).fract();
            let at = basket
                + vec2(
                    dice.signed(3.0) * risen + (risen * 9.0 + dice.signed(3.0)).sin() * 0.3,
                    -1.0 - 9.0 * risen,
                );
            glow.disc(at, 0.05, Fill::glow(EMBER.lerp(FLAME, 0.4) * blaze * (1.0 - risen)));
        }
    }
    for rib in -3..=3 {
        let out = rib as f32 / 3.0;
        let path = bezier(
            basket + vec2(out * 0.4, 0.18),
            basket + vec2(out * 1.15, 0.0),
            basket + vec2(out * 1.15, -1.15),
            5,
        );
        solid.ribbon(&path, |share| mix(0.14, 0.04, share), IRON.shaded(0.8));
    }
    solid.line(basket + vec2(-1.12, -0.55), basket + vec2(1.12, -0.55), 0.1, IRON);
}
