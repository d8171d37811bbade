//! Targets that come from the senses and from memory.

use super::Meaning::Target;
use super::{KEY, TARGET, Word, word};
use crate::creature::target::Fix;
use crate::creature::{Context, Kin, Landmarks, Point, Stop};
use crate::geometry::Vec2;

pub const WORDS: &[Word] = &[
    word(
        "last_seen",
        &[TARGET],
        "Where the target was when it was last in plain sight, until `senses.memory` seconds have passed.",
        Target(|me, args| Ok(me.last_seen(&args[0])?.0)),
    ),
    word(
        "prey",
        &[],
        "The prey that it is sure of and sensed last, where it last saw, heard or was told of it.",
        Target(|me, _| foremost(me, &me.personality.relations.prey)),
    ),
    word(
        "threat",
        &[],
        "The same, for a threat.",
        Target(|me, _| foremost(me, &me.personality.relations.threats)),
    ),
    word(
        "packmate",
        &[],
        "The nearest of its pack that is in range and in line of sight, in any direction. A small brain sees none.",
        Target(|me, _| {
            let in_view = |fix: &Fix| me.makes_out(fix, me.personality.senses.range, 360.0);
            me.nearest_of(&me.personality.relations.pack.kinds, in_view).ok_or(Stop::Missing)
        }),
    ),
    word(
        "hunch",
        &[],
        "A place worth a look: a glimpse, a noise, where a blow came from, or where it lost its prey.",
        Target(|me, _| remembered(me.psyche.memory.hunch)),
    ),
    word(
        "noise",
        &[],
        "Where the last noise that it heard was made.",
        Target(|me, _| remembered(me.psyche.memory.noise)),
    ),
    word("home", &[], "Where its room placed it.", Target(|me, _| Ok(Fix::place(me.psyche.home)))),
    word(
        "den",
        &[],
        "The nearest den of its kind in this room, or else its home.",
        Target(|me, _| Ok(Fix::place(den(me)))),
    ),
    word(
        "ember",
        &[],
        "The nearest loose ember in range and in line of sight, in any direction, but for those in its den. \
         A small brain sees none.",
        Target(|me, _| {
            let (den, range) = (den(me), me.personality.senses.range);
            let hoarded =
                |at: Vec2| den.room == me.scene.room && den.at.distance(at) <= Landmarks::DEN_RADIUS;
            let embers = me.scene.embers.iter().filter(|&&at| !hoarded(at));
            let fixes = embers.map(|&at| Fix { height: 1.0, ..Fix::place(me.here(at)) });
            let visible = fixes.filter(|fix| me.makes_out(fix, range, 360.0));
            visible.min_by(|a, b| me.distance(a.point).total_cmp(&me.distance(b.point))).ok_or(Stop::Missing)
        }),
    ),
    word(
        "recalled",
        &[KEY],
        "The `[x, y]` that its blackboard holds under this key.",
        Target(|me, args| {
            let at = me.psyche.blackboard.get(&me.text(&args[0])).and_then(|value| value.point());
            let sane = at.filter(|at| at.abs().cmplt(Vec2::splat(1e6)).all());
            sane.map(|at| Fix::place(me.here(at))).ok_or(Stop::Missing)
        }),
    ),
];

fn remembered(entry: Option<(Point, u32)>) -> Result<Fix, Stop> {
    entry.map(|(point, _)| Fix::place(point)).ok_or(Stop::Missing)
}

fn foremost(me: &Context, kin: &Kin) -> Result<Fix, Stop> {
    let trace = me.psyche.memory.foremost(kin, me.me.body.feet).ok_or(Stop::Missing)?;
    let actor = me.scene.actor(trace.news.who, trace.news.kind);
    let in_view =
        actor.filter(|actor| trace.sensed == me.scene.now && actor.body.feet == trace.news.point.at);
    Ok(in_view.map_or(Fix::remembered(trace.news), |actor| Fix::of(actor, me.scene.room)))
}

fn den(me: &Context) -> Point {
    let dens =
        me.scene.landmarks.dens_of(me.personality.id, me.scene.room, &me.scene.cast).map(|at| me.here(at));
    dens.min_by(|a, b| me.distance(*a).total_cmp(&me.distance(*b))).unwrap_or(me.psyche.home)
}
