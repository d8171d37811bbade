//! The marks on the player's map, which keep their size at any zoom.

use glam::{Vec3, vec3};

use super::map_shapes::BACKGROUND;
use crate::content::{Content, GameInfo};
use crate::geometry::{Vec2, vec2};
use crate::view::draw::{EMBER, FLAME, Fill, Mesh, STEEL, WARNING};
use crate::view::pickups::coin_colour;

const UNTAKEN: Vec3 = vec3(0.45, 1.0, 0.75);

#[derive(Clone, Copy)]
pub enum Icon {
    Player,
    Ember,
    Coin(Vec3),
    Shelter,
    Beacon,
    Gate,
    /// With its direction.
    Untaken(Vec2),
}

impl Icon {
    pub fn pickup(game: &GameInfo) -> Self {
        coin_colour(game).map_or(Self::Ember, Self::Coin)
    }

    /// Those for the pickup, the shelter and the beacon, with their names, if the game speaks of them.
    pub fn of_things(content: &Content) -> Vec<(Self, String)> {
        let game = &content.game;
        let things = [
            (Self::pickup(game), &game.pickup, content.mentions(|room| !room.embers.is_empty())),
            (Self::Shelter, &game.shelter, content.mentions(|room| !room.shelters.is_empty())),
            (Self::Beacon, &game.beacon, content.mentions(|room| room.beacon.is_some())),
        ];
        let mentioned = things.into_iter().filter(|&(.., is_mentioned)| is_mentioned);
        mentioned.map(|(icon, thing, _)| (icon, thing.label())).collect()
    }

    /// `unit` is the tiles to a pixel.
    pub fn paint(self, at: Vec2, unit: f32, mesh: &mut Mesh) {
        let point = |x: f32, y: f32| at + vec2(x, y) * unit;
        match self {
            Self::Player => {
                mesh.halo(at, 22.0 * unit, Fill::glow(FLAME * 0.5));
                mesh.disc(at, 7.0 * unit, Fill::plain(BACKGROUND));
                mesh.ring(at, 7.0 * unit, 1.5 * unit, Fill::plain(Vec3::ONE));
                mesh.disc(at, 4.0 * unit, Fill::plain(Vec3::ONE));
            }
            Self::Ember => {
                mesh.halo(at, 10.0 * unit, Fill::glow(EMBER * 0.6));
                mesh.capsule(at, 3.2 * unit, point(0.5, -6.5), 0.3 * unit, Fill::plain(EMBER));
                mesh.disc(at, 1.6 * unit, Fill::plain(FLAME));
            }
            Self::Coin(colour) => {
                mesh.halo(at, 10.0 * unit, Fill::glow(colour * 0.4));
                mesh.disc(at, 3.6 * unit, Fill::plain(colour));
            }
            Self::Shelter => {
                let house = [(0.0, -7.0), (6.0, -1.0), (6.0, 5.0), (-6.0, 5.0), (-6.0, -1.0)];
                mesh.polygon(house.map(|(x, y)| point(x, y)), Fill::plain(STEEL));
                mesh.rect(point(-2.0, 0.0), point(2.0, 5.0), Fill::plain(BACKGROUND));
            }
            Self::Beacon => {
                for arm in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                    mesh.spike(at, at + arm * 11.0 * unit, 7.0 * unit, Fill::plain(FLAME));
                }
            }
            Self::Gate => mesh.rect(point(-2.0, -6.0), point(2.0, 6.0), Fill::plain(WARNING)),
            Self::Untaken(heading) => {
                let along = |pixels: f32| at + heading * pixels * unit;
                mesh.halo(at, 20.0 * unit, Fill::glow(UNTAKEN * 0.4));
                mesh.line(along(-8.0), at, 4.0 * unit, Fill::plain(UNTAKEN));
                mesh.spike(along(-1.0), along(9.0), 13.0 * unit, Fill::plain(UNTAKEN));
            }
        }
    }
}
