//! Running links for real: a creature is driven over each through locomotion and the world's tick.

use std::fmt;
use std::rc::Rc;

use super::{Event, World, WorldCommand};
use crate::content::Content;
use crate::creature::Effect;
use crate::geometry::{DT, Vec2};
use crate::level::{RoomId, Terrain};
use crate::nav::{Gait, LinkTraversalMethod, NavAgentParams, NavLink};
use crate::physics::{Body, Input, LiftPlatform, fits, touches_spikes};

/// The most that a body may move in a tick beyond what its speed explains.
const LARGEST_SNAP: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkTestFailure {
    InWall(Vec2),
    OnSpikes(Vec2),
    Snapped(Vec2),
    GaveUp(Vec2),
    EndedElsewhere(Vec2),
}

impl fmt::Display for LinkTestFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, at) = match self {
            Self::InWall(at) => ("overlaps a wall", at),
            Self::OnSpikes(at) => ("touches spikes", at),
            Self::Snapped(at) => ("snaps", at),
            Self::GaveUp(at) => ("is stopped or runs out of time", at),
            Self::EndedElsewhere(at) => ("ends in the wrong place", at),
        };
        write!(f, "the body {what} at ({:.2}, {:.2})", at.x, at.y)
    }
}

impl LinkTestFailure {
    /// What is wrong with one tick of a body's movement, if anything.
    pub fn in_step(
        before: &Body,
        after: &Body,
        terrain: &Terrain,
        lifts: &[LiftPlatform],
        agent: &NavAgentParams,
    ) -> Option<Self> {
        let moved = (after.feet - before.feet).abs();
        let carried = lifts.iter().fold(Vec2::ZERO, |most, lift| most.max(lift.shift.abs()));
        // A glide that ends on a floor has lost its speed. Spread over whole ticks, it may be half as fast
        // again.
        let glides = agent.gait.flies || agent.gait.climbs || agent.gait.clings;
        let glide_speed = agent.hover_speed().max(if agent.gait.clings { agent.gait.speed } else { 0.0 });
        let alighting = if glides && after.velocity.y == 0.0 { glide_speed * 1.5 } else { 0.0 };
        let speed = before.velocity.abs().max(after.velocity.abs()).max(Vec2::Y * alighting);
        // Speed explains a move, and so does a slope underfoot or the last of a fall.
        let explained =
            Vec2::new(speed.x * DT, ((speed.y + agent.physics.gravity * DT) * DT).max(moved.x)) + carried;
        if !fits(terrain, after.bounds()) {
            Some(Self::InWall(after.feet))
        } else if touches_spikes(terrain, after.bounds()) {
            Some(Self::OnSpikes(after.feet))
        } else {
            ((moved - explained).max_element() > LARGEST_SNAP).then_some(Self::Snapped(after.feet))
        }
    }
}

/// A world that holds one room and one creature.
pub struct LinkTestWorld(World);

impl LinkTestWorld {
    pub fn new(content: &Content, room: RoomId, gait: &Gait) -> Option<Self> {
        let content = Rc::new(content.for_link_test(room, gait)?);
        let (kind, _) = content.personalities.iter().next()?;
        let mut world = World::new(Rc::clone(&content), 0);
        let at = world.player.point();
        world.apply(WorldCommand::Effect(Effect::spawn(kind, at)));
        Some(Self(world))
    }

    pub fn run(&self, link: &NavLink) -> Result<(), LinkTestFailure> {
        let mut world = self.0.clone();
        world.apply(WorldCommand::TestLink { id: world.creatures[0].id, link: Box::new(*link) });
        let body_in = |world: &World| {
            world.creatures.last()?.on_screen().map(|own| (own.body, own.locomotion.is_previewing()))
        };
        let mut before = Body::new(link.from.feet, Vec2::ONE);
        loop {
            world.tick(Input::NONE);
            let (body, going) = body_in(&world).ok_or(LinkTestFailure::OnSpikes(before.feet))?;
            let (terrain, lifts) = (world.terrain(Content::START), &world.rooms.on_screen[0].lifts);
            let fault = LinkTestFailure::in_step(
                &before,
                &body,
                terrain,
                lifts,
                &world.content().mover(world.creatures[0].kind),
            );
            if let Some(fault) = fault.filter(|fault| {
                !(link.traversal == LinkTraversalMethod::Pipe && matches!(fault, LinkTestFailure::Snapped(_)))
            }) {
                return Err(fault);
            } else if world.take_events().any(|event| matches!(event, Event::LinkFailed { .. })) {
                return Err(LinkTestFailure::GaveUp(body.feet));
            } else if !going {
                return if body.feet == link.to.feet {
                    Ok(())
                } else {
                    Err(LinkTestFailure::EndedElsewhere(body.feet))
                };
            }
            before = body;
        }
    }
}
