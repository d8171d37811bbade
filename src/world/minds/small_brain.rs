//! The world's side of the small brain: it runs one, and finds where its wish leads.

use std::rc::Rc;

use super::{SharedThinkState, encounters, run_mind};
use crate::creature::{MarkerAndDenIndex, Mind, Scene, Subject, Wish, WishKind, WorldPoint};
use crate::locomotion::JourneyStatus;
use crate::nav::RoomGraphs;
use crate::rng::choose;
use crate::world::context::TickContext;
use crate::world::creatures::{SharedCreatures, lifecycle, off_screen};
use crate::world::rooms::Rooms;
use crate::world::weather::WeatherState;
use crate::world::{Creature, Event, ScreenPresence};

/// A wish that leads nowhere fails at once, so that a selector can try this many in one turn.
const WISHES_PER_TURN: usize = 3;
const ROAM_TRIES: usize = 4;

/// One creature's turn, whether or not it has a small brain. `scene` is an empty one of this tick.
pub(in crate::world) fn take_turn(
    ctx: &mut TickContext,
    state: &mut SharedThinkState,
    rooms: &mut Rooms,
    creatures: &mut SharedCreatures,
    weather: &WeatherState,
    scene: &mut Rc<Scene>,
    mut index: usize,
) {
    let creature = &creatures[index];
    let (id, wished) = (creature.id, creature.mind.wish().and_then(Wish::journey));
    let thinks = ctx.personality(creature.kind).has_small_brain() && creature.vitals.health > 0;
    if creature.on_screen().is_some() {
        if thinks {
            think(ctx, state, rooms, creatures, scene, index);
        }
        return;
    }
    if weather.takes_the_stranded(&ctx.content.tuning) && lifecycle::is_stranded(ctx, rooms, creature) {
        ctx.events.push(Event::Died { id: Subject::Creature(id) });
        return lifecycle::remove(ctx, rooms, creatures, id);
    }
    if thinks {
        if encounters::simulate(ctx, rooms, creatures, index) {
            index = creatures.index_of(id).expect("only its prey was removed");
        }
        if !creatures[index].mind.is_sleeping(scene.now, scene.rain_near) {
            think(ctx, state, rooms, creatures, scene, index);
        }
        // Off screen there is no brain to work out how, so the wish itself becomes the journey. A journey
        // that the brain began is finished first.
        let creature = &mut creatures[index];
        let (wishes, journey) = (creature.mind.wish().and_then(Wish::journey), creature.journey());
        if wishes != journey
            && journey.is_none_or(|journey| wished.is_some_and(|it| it.has_same_end(&journey)))
        {
            off_screen::interrupt(ctx, rooms, creature);
            if let ScreenPresence::OffScreen(state) = &mut creature.presence {
                state.journey = wishes;
            }
        }
    }
    // Even with no small brain, since its way may have opened.
    off_screen::resume(ctx, rooms, creatures, index);
}

/// Ticks the small brain until it has a wish that leads somewhere, or none.
fn think(
    ctx: &mut TickContext,
    state: &mut SharedThinkState,
    rooms: &mut Rooms,
    creatures: &mut SharedCreatures,
    scene: &mut Rc<Scene>,
    index: usize,
) {
    let (kind, here) = (creatures[index].kind, creatures[index].footing());
    let is_here =
        |den: WorldPoint| den.room == here.room && den.at.distance(here.at) <= MarkerAndDenIndex::DEN_RADIUS;
    if let Some(Wish { kind: WishKind::Home, progress: JourneyStatus::Arrived, destination, .. }) =
        creatures[index].mind.wish()
        && !destination.is_some_and(is_here)
    {
        creatures[index].mind.update_wish(destination, JourneyStatus::Underway);
    }
    Rc::make_mut(scene).turn_to(here.room, &rooms[here.room].terrain);
    for _ in 0..WISHES_PER_TURN {
        if !(ctx.personality(kind).has_closures && state.budget.is_spent()) {
            run_mind(ctx, state, creatures, index, scene, Mind::think_small_brain);
        }
        let creature = &mut creatures[index];
        let Some(wish @ Wish { destination: None, progress: JourneyStatus::Underway, .. }) =
            creature.mind.wish()
        else {
            return;
        };
        let destination = match wish.kind {
            WishKind::Roam { rooms: exits } => place_to_roam(ctx, rooms, creature, exits),
            _ => rooms.graphs(&ctx.content, kind).nearest_den(here),
        };
        if destination.is_some() {
            return creature.mind.update_wish(destination, JourneyStatus::Underway);
        }
        creature.mind.update_wish(None, JourneyStatus::Unreachable);
    }
}

/// A place within so many exits of home, that it can get to and come back from.
fn place_to_roam(
    ctx: &mut TickContext,
    rooms: &mut Rooms,
    creature: &Creature,
    exits: u32,
) -> Option<WorldPoint> {
    let mut rng = ctx.rng.draw(fastrand::Rng::fork);
    let mut graphs = rooms.graphs(&ctx.content, creature.kind);
    let mut region_at = |point| graphs.cell_at(point).and_then(|cell| graphs.region_of(cell));
    let (here, home) = (region_at(creature.footing())?, region_at(creature.mind.home()));
    // Cut off from home, it makes the best of where it is.
    let centre = home.filter(|&home| graphs.are_joined(here, home)).unwrap_or(here);
    let territory = graphs.territory(centre, exits);
    for _ in 0..ROAM_TRIES {
        let &(room, region) = choose(&mut rng, &territory)?;
        if let Some(spot) = choose(&mut rng, graphs.graph(room).roam_spots(region)) {
            return Some(WorldPoint { room, at: spot.feet() });
        }
    }
    None
}
