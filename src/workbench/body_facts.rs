//! What a creature's body is doing and what comes of touching it, in words.

use super::lookup::{body_name, creature_name, personality_of};
use crate::creature::{MindTreeRole, Personality, Shield, Subject};
use crate::geometry::{Facing, TICKS_PER_SECOND, Vec2};
use crate::locomotion::{EdgeRule, Leash, MoveOrder};
use crate::world::{Creature, CreatureBody, World};

/// A sentence for each thing that holds on this tick. A plain hunter has none.
pub fn body_facts(world: &World, creature: &Creature) -> Vec<String> {
    let (personality, mut facts) = (personality_of(world, creature), Vec::new());
    if personality.look.hidden {
        facts.push("It is hidden: never drawn, sensed, touched or hit.".into());
    } else if personality.traits.intangible {
        facts.push("It is intangible: never sensed, touched or hit.".into());
    } else if let Some(own) = creature.tangible() {
        facts.extend(contact_facts(personality));
        facts.extend(shield_fact(own.shield));

        if !own.touching.is_empty() {
            facts.push(format!(
                "It is touching {}.",
                own.touching.iter().map(|&who| body_name(world, who)).collect::<Vec<_>>().join(", ")
            ));
        }
    }
    if let Some(own) = creature.tangible() {
        facts.extend(order_fact(own));
        if personality.traits.acceleration > 0.0 && own.body.velocity != Vec2::ZERO {
            let (Vec2 { x, y }, limit) = (own.body.velocity, personality.traits.acceleration);
            facts.push(format!("It is moving at {x:.1}, {y:.1}, which can change by {limit} in a second."));
        }
        facts.extend(restraint_facts(world, creature, own));
        if let Some(normal) = own.locomotion.surface() {
            facts.push(format!("It clings to {}.", if normal.y > 0.5 { "the ceiling" } else { "a wall" }));
        }
    }
    if let Some(until) = creature.vitals.stunned_until.filter(|&until| until > world.now()) {
        facts.push(format!(
            "It is stunned for {:.1} s more.",
            (until - world.now()) as f32 / TICKS_PER_SECOND
        ));
    }
    if let Some(id) = creature.mind.summoner() {
        let gone = if world.creature(id).is_none() { ", which is gone" } else { "" };
        facts.push(format!("It was summoned by {}{gone}.", creature_name(world, id)));
        if world.is_bound(creature.id) {
            facts.push("It is bound, and dies or vanishes when its summoner does.".into());
        }
    }
    let summoned = creature.mind.summoned().iter().filter_map(|&id| world.creature(id));
    let alive = summoned.filter(|other| other.vitals.health > 0).count();
    if alive > 0 {
        facts.push(format!("Alive of those that it summoned: {alive}."));
    }
    facts
}

/// What holds it back, and what it holds.
fn restraint_facts(world: &World, creature: &Creature, own: &CreatureBody) -> Vec<String> {
    let (slow, mut facts) = (own.locomotion.slow, Vec::new());
    if slow.ticks > 0 {
        let seconds = slow.ticks as f32 / TICKS_PER_SECOND;
        facts.push(format!("It is slowed to {} of its speed for {seconds:.1} s more.", slow.pace()));
    }
    if let Some(holder) = world.holder_of(Subject::Creature(creature.id)) {
        facts.push(format!("It is held by {}, and cannot move itself.", creature_name(world, holder)));
    }
    if let Some(who) = world.held_by(creature.id) {
        facts.push(format!("It holds {}.", body_name(world, who)));
        match world.hits_to_free(who) {
            Some(hits @ 2..) => facts.push(format!("It lets go after {hits} more hits.")),
            Some(_) => {}
            None => facts.push("No hit makes it let go.".into()),
        }
    }
    if let Some(Leash { anchor, length }) = world.leash_of(creature) {
        let to = creature.mind.summoner().map_or("its home".into(), |id| creature_name(world, id));
        let distance = own.body.feet.distance(anchor);
        facts.push(format!("It is {distance:.1} tiles from {to}, on a leash of {length}."));
    } else if personality_of(world, creature).traits.leash > 0.0 {
        facts.push("Its leash is loose: what it was tied to is dead or in another room.".into());
    }
    facts
}

fn contact_facts(personality: &Personality) -> Vec<String> {
    let (contact, mut facts) = (personality.contact, Vec::new());
    if contact.damage > 0 {
        let victim = if personality.relations.prey.player { "you" } else { "its prey, but not you," };
        facts.push(format!("Touching it costs {victim} {} health.", contact.damage));
    }
    if contact.stomp {
        let result =
            if personality.has(MindTreeRole::Stomped) { "runs `stomped`" } else { "costs it 1 health" };
        facts.push(format!("A stomp {result}, and throws you up {} tiles.", contact.bounce));
    } else if personality.has(MindTreeRole::Stomped) {
        facts.push("`stomped` never runs, because `contact.stomp` is false.".into());
    }
    if personality.traits.platform {
        facts.push("You can stand on it, and so can creatures.".into());
    }
    facts
}

fn shield_fact(Shield { front, back, top }: Shield) -> Option<String> {
    let sides = [(front, "front"), (back, "back"), (top, "top")];
    let raised: Vec<_> = sides.into_iter().filter(|&(is_up, _)| is_up).map(|(_, name)| name).collect();
    (!raised.is_empty()).then(|| format!("Its shield is up: {}.", raised.join(", ")))
}

/// Only for the orders that have no route to show.
fn order_fact(own: &CreatureBody) -> Option<String> {
    let way = |facing| if facing == Facing::Left { "left" } else { "right" };
    let rule = |rule| match rule {
        EdgeRule::Turn => "turns",
        EdgeRule::Stop => "stops",
        EdgeRule::Fall => "falls",
        EdgeRule::Follow => "goes round",
    };
    let order = match own.locomotion.order()? {
        MoveOrder::Walk { pace, ledges, walls } => format!(
            "It walks at pace {pace}, facing {}. It {} at a ledge and {} at a wall.",
            way(own.locomotion.facing),
            rule(ledges),
            rule(walls)
        ),
        MoveOrder::Steer(velocity) => {
            format!("It steers at {:.1}, {:.1} tiles a second.", velocity.x, velocity.y)
        }
        MoveOrder::Glide(velocity) => {
            format!("It glides at {:.1}, {:.1} tiles a second.", velocity.x, velocity.y)
        }
        MoveOrder::Hop { across, up } => format!("It hops {across} across and {up} up."),
        MoveOrder::Sidestep(side) => format!("It steps {} to keep its spacing.", way(side)),
        _ => return None,
    };
    Some(if own.locomotion.report().blocked { order + " Terrain has stopped it." } else { order })
}
