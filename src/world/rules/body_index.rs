//! Bodies in order of x, so that a crowd finds its neighbours without looking at everyone.

use crate::creature::{CreatureId, KindId};
use crate::nav::Gait;
use crate::physics::Body;
use crate::world::Creature;

pub struct IndexedBody {
    pub id: CreatureId,
    pub kind: KindId,
    pub body: Body,
}

#[derive(Default)]
pub struct BodyIndex(Vec<IndexedBody>);

impl BodyIndex {
    /// No body's side is farther than this from its middle.
    pub const HALF_WIDTH: f32 = Gait::SIDE_RANGE.1 as f32 / 2.0;

    /// From those of `creatures` that are alive and can be touched.
    pub fn rebuild<'a>(&mut self, creatures: impl Iterator<Item = &'a Creature>) {
        self.0.clear();
        self.0.extend(
            creatures
                .filter_map(|it| Some(IndexedBody { id: it.id, kind: it.kind, body: it.tangible()?.body })),
        );
        self.0.sort_unstable_by(|a, b| a.body.feet.x.total_cmp(&b.body.feet.x).then(a.id.cmp(&b.id)));
    }

    /// Those whose feet are within `reach` of `x`.
    pub fn near(&self, x: f32, reach: f32) -> impl Iterator<Item = &IndexedBody> {
        let first = self.0.partition_point(|it| it.body.feet.x < x - reach);
        self.0[first..].iter().take_while(move |it| it.body.feet.x <= x + reach)
    }
}
