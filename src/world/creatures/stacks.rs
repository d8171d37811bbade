//! Creatures that stand on `platform` creatures.

use smallvec::SmallVec;

use super::Creatures;
use crate::creature::{CreatureId, CreatureLookup, Personalities};
use crate::level::RoomId;
use crate::physics::{Body, LiftPlatform};

/// Every body is tested against every platform, so in each room only the lowest this many carry creatures.
pub const MAX_CARRIERS: usize = 256;

/// Positions among a room's residents: the platforms from the lowest up, so that each has moved before what
/// it carries, and then the rest in turn from `first`.
pub fn move_order(
    personalities: &Personalities,
    creatures: &Creatures,
    room: RoomId,
    first: CreatureId,
) -> impl Iterator<Item = usize> + use<> {
    let (residents, mut platforms) = (creatures.residents(room), SmallVec::<[usize; 16]>::new());
    if personalities.all.iter().any(|personality| personality.traits.platform) {
        platforms
            .extend((0..residents.len()).filter(|&at| personalities.get(residents[at].1).traits.platform));
    }
    let mut lowest_first = platforms.clone();
    let depth = |at: usize| creatures.by_id(residents[at].0).map_or(0.0, |creature| creature.feet().y);
    lowest_first.sort_unstable_by(|&a, &b| depth(b).total_cmp(&depth(a)).then(a.cmp(&b)));
    let rest = creatures.turn_order(room, first).filter(move |at| platforms.binary_search(at).is_err());
    lowest_first.into_iter().chain(rest)
}

pub fn is_riding(body: &Body, platforms: &[LiftPlatform]) -> bool {
    body.grounded && platforms.iter().any(|platform| platform.top == body.feet.y && platform.is_under(body))
}

/// Whether a `platform` creature is somewhere below this one, for it to come down on.
pub fn is_over_platform(personalities: &Personalities, creatures: &Creatures, index: usize) -> bool {
    let (room, own) = (creatures[index].room, creatures[index].actor(personalities).body);
    let platforms =
        creatures.residents(room).iter().filter(|&&(_, kind)| personalities.get(kind).traits.platform);
    platforms.filter_map(|&(id, _)| creatures.by_id(id)).any(|platform| {
        let under = platform.actor(personalities).body;
        under.feet.y > own.feet.y && (under.feet.x - own.feet.x).abs() < (under.size.x + own.size.x) / 2.0
    })
}
