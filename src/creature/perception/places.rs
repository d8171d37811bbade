//! Every room's markers and dens, by name, and how the rooms lie.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::creature::{KindId, Personalities, WorldPoint};
use crate::geometry::{Cell, Vec2};
use crate::level::{FixedLight, Patch, Patches, Room, RoomId, Terrain};

/// Orders of rooms are remembered up to this many, and then forgotten together.
const MAX_CACHED_ORDERS: usize = 32;

type MarkersByName = BTreeMap<Rc<str>, Vec<WorldPoint>>;

#[derive(Debug, Default)]
pub struct MarkerAndDenIndex {
    /// In order of room.
    pub(crate) markers: MarkersByName,
    /// The same for each room.
    markers_by_room: Vec<MarkersByName>,
    /// For each room, its dens and the kinds that they name.
    dens: Vec<Vec<(Rc<str>, Vec2)>>,
    den_owners: BTreeSet<Rc<str>>,
    /// For each room, those that its exits lead to.
    neighbours: Vec<Vec<RoomId>>,
    /// For each room, those that touch it, and where their top left corners lie in it.
    corners: Vec<Vec<(RoomId, Vec2)>>,
    /// Each room's cells as its file has them.
    terrains: Vec<Terrain>,
    features: Vec<RoomFeatures>,
    orders: RefCell<FxHashMap<RoomId, Rc<[RoomId]>>>,
    far_markers: RefCell<FxHashMap<(RoomId, Rc<str>), WorldPoint>>,
}

#[derive(Debug)]
pub(crate) struct RoomFeatures {
    pub patches: Patches,
    /// The cells of cover that have a floor.
    pub hiding_places: Vec<Cell>,
    pub lights: Vec<FixedLight>,
}

impl RoomFeatures {
    fn of(room: &Room) -> Self {
        let cover = room.patches.cells(Patch::Reeds).chain(room.patches.cells(Patch::Alcove));
        let hiding_places = cover.filter(|&cell| room.terrain.has_floor(cell)).collect();
        Self { patches: room.patches.clone(), hiding_places, lights: room.lights.clone() }
    }
}

impl MarkerAndDenIndex {
    /// Within this of a den, a creature is in it: it heals, it is safe off screen, and an ember is hoarded.
    pub const DEN_RADIUS: f32 = 2.0;

    pub fn new<'a>(rooms: impl Iterator<Item = &'a Room>) -> Self {
        let mut places = Self::default();
        let rooms: Vec<_> = rooms.zip((0..).map(RoomId)).collect();
        let ids: BTreeMap<_, _> = rooms.iter().map(|&(room, id)| (&room.name, id)).collect();
        for (room, id) in rooms {
            let neighbours = room.exits.iter().filter_map(|exit| ids.get(&exit.to_room).copied());
            places.neighbours.push(neighbours.collect());
            let corners =
                room.neighbours.iter().filter_map(|it| Some((*ids.get(&it.room)?, it.area.min.bounds().min)));
            places.corners.push(corners.collect());
            places.terrains.push(room.terrain.clone());
            places.features.push(RoomFeatures::of(room));
            let mut here = MarkersByName::new();
            for marker in &room.markers {
                let point = WorldPoint { room: id, at: marker.cell.feet() };
                places.markers.entry(marker.name.clone()).or_default().push(point);
                here.entry(marker.name.clone()).or_default().push(point);
            }
            places.markers_by_room.push(here);
            places.den_owners.extend(room.dens.iter().map(|den| den.kind.clone()));
            places.dens.push(room.dens.iter().map(|den| (den.kind.clone(), den.cell.feet())).collect());
        }
        places
    }

    /// The rooms that touch this one, and where their top left corners lie in it.
    pub fn adjoining(&self, room: RoomId) -> &[(RoomId, Vec2)] {
        &self.corners[room.index()]
    }

    pub fn corner_of(&self, other: RoomId, room: RoomId) -> Option<Vec2> {
        self.adjoining(room).iter().find(|(it, _)| *it == other).map(|&(_, corner)| corner)
    }

    /// With every gate shut.
    pub fn terrain(&self, room: RoomId) -> &Terrain {
        &self.terrains[room.index()]
    }

    pub(crate) fn features(&self, room: RoomId) -> &RoomFeatures {
        &self.features[room.index()]
    }

    pub(super) fn markers_in(&self, room: RoomId) -> &MarkersByName {
        &self.markers_by_room[room.index()]
    }

    /// The other rooms, those fewest exits away first, and last those that no exits lead to.
    pub fn outward_from(&self, from: RoomId) -> Rc<[RoomId]> {
        let mut orders = self.orders.borrow_mut();
        if orders.len() > MAX_CACHED_ORDERS {
            orders.clear();
        }
        let order = orders.entry(from).or_insert_with(|| {
            let mut met = vec![false; self.neighbours.len().max(from.index() + 1)];
            met[from.index()] = true;
            let (mut order, mut next) = (vec![from], 0);
            while let Some(neighbours) = order.get(next).and_then(|room| self.neighbours.get(room.index())) {
                for &room in neighbours {
                    if !std::mem::replace(&mut met[room.index()], true) {
                        order.push(room);
                    }
                }
                next += 1;
            }
            order.extend((0..self.neighbours.len() as u32).map(RoomId).filter(|room| !met[room.index()]));
            order[1..].into()
        });
        Rc::clone(order)
    }

    /// Of the markers of this name in other rooms, the one fewest exits from `from`.
    pub(crate) fn far_marker(&self, from: RoomId, name: &str) -> Option<WorldPoint> {
        let (name, markers) = self.markers.get_key_value(name)?;
        if markers.first()?.room == markers.last()?.room {
            return markers.first().copied();
        }
        let first_in = |&room: &RoomId| {
            markers
                .get(markers.partition_point(|marker| marker.room < room))
                .filter(|marker| marker.room == room)
        };
        let nearest = || *self.outward_from(from).iter().find_map(first_in).unwrap_or(&markers[0]);
        Some(*self.far_markers.borrow_mut().entry((from, Rc::clone(name))).or_insert_with(nearest))
    }

    pub fn has_dens(&self) -> bool {
        !self.den_owners.is_empty()
    }

    pub fn has_den_for(&self, kind: KindId, personalities: &Personalities) -> bool {
        self.den_owners.iter().any(|owner| is_home_to(owner, kind, personalities))
    }

    /// The dens in a room that are home to this kind.
    pub fn dens_of(
        &self,
        kind: KindId,
        room: RoomId,
        personalities: &Personalities,
    ) -> impl Iterator<Item = Vec2> {
        let dens = self.dens.get(room.index()).into_iter().flatten();
        dens.filter(move |(owner, _)| is_home_to(owner, kind, personalities)).map(|&(_, at)| at)
    }
}

/// A den is home to its owner's kind, and to all that extend it.
fn is_home_to(owner: &str, kind: KindId, personalities: &Personalities) -> bool {
    personalities.named(owner).is_some_and(|owner| owner.family.contains(&kind))
}
