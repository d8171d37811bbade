//! Checks sources against one another, and makes content of them if nothing is wrong.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use super::casting::EntityResolver;
use super::retune::tuning_fingerprint;
use super::sources::{LoadedRoom, is_about_a_level};
use super::{Content, GameSources, TUNING_FILE};
use crate::creature::PlaceIndex;
use crate::diagnostic::{Problem, SourceFile, did_you_mean, has_errors, too_many_errors};
use crate::geometry::Cell;
use crate::level::{Exit, ExitTarget, MAX_ROOMS, Room, RoomId};
use crate::nav::NavAgentParams;
use crate::physics::PlayerMoveParams;
use crate::script;
use crate::tuning::{self, Tuning, TuningOverride};

pub const MAX_CREATURES: usize = 200_000;

/// What a command asks of the content.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    pub overrides: Vec<TuningOverride>,
    /// The first room is only looked at, so it needs no `@`.
    pub start_optional: bool,
    /// Rooms that no exit leads to must be sound too.
    pub whole_folder: bool,
}

/// The content, unless there is an error. Every problem in every file is added to `problems`.
pub fn load(sources: &GameSources, demands: &LoadOptions, problems: &mut Vec<Problem>) -> Option<Content> {
    let mut found = Vec::new();
    let mut tuning =
        sources.files.get(TUNING_FILE).map_or_else(Tuning::default, |file| tuning::read(file, &mut found));
    demands.overrides.iter().for_each(|set| set.apply(&mut tuning));

    let (layouts, lacks_a_room) = connected_rooms(sources, &mut found);
    // A level file that cannot be read is no reason to stop a world that needs nothing from it.
    let excuse = |problem: &Problem| match lacks_a_room || demands.whole_folder || !is_about_a_level(problem)
    {
        true => problem.clone(),
        false => problem.clone().into_warning(),
    };
    found.extend(sources.unreadable.iter().map(excuse));
    let mut checked: BTreeMap<&str, &Room> =
        layouts.iter().map(|layout| (&*layout.room.name, &layout.room)).collect();
    if demands.whole_folder {
        found.extend(sources.rooms.values().flat_map(|file| file.problems.iter().cloned()));
        checked.extend(sources.rooms.values().filter_map(|file| file.room()).map(|room| (&*room.name, room)));
    }
    // A script that cannot be read must not make every room that names its creatures look broken too.
    let is_whole = !sources.unreadable.iter().any(|problem| problem.file.starts_with("scripts/"));
    let cast = script::load(&scripts(sources), &markers(sources), &mut found).filter(|_| is_whole);
    for room in checked.values() {
        for exit in &room.exits {
            if !too_many_errors(&found) {
                found.extend(check_exit(sources, room, exit));
            }
        }
        cast.iter().for_each(|cast| cast.check_room(room, &mut found));
    }
    let mut casting = cast.as_ref().map(EntityResolver::new);
    for project in &sources.projects {
        if project.rooms.is_empty() || project.rooms.iter().any(|(name, _)| checked.contains_key(&**name)) {
            found.extend(project.problems.iter().map(excuse));
            casting.iter().for_each(|casting| casting.check(project, &mut found));
        }
    }
    let people =
        |layout| casting.as_mut().map_or_else(|| Rc::clone(layout), |casting| casting.populate(layout));
    let layouts: Vec<Rc<LoadedRoom>> = layouts.iter().map(people).collect();
    found.extend(
        layouts.first().and_then(|first| check_start(&first.room)).filter(|_| !demands.start_optional),
    );
    found.extend(check_creature_count(&layouts));

    found.sort();
    found.dedup();
    let sound = !has_errors(&found);
    problems.append(&mut found);
    let cast = Rc::new(cast.filter(|_| sound && !layouts.is_empty())?);
    let movers: Vec<NavAgentParams> =
        cast.iter().map(|(_, personality)| NavAgentParams::new(personality.gait, &tuning)).collect();
    layouts.iter().for_each(|layout| layout.keep_graphs_for(&movers));
    let ids: BTreeMap<_, _> =
        layouts.iter().zip((0..).map(RoomId)).map(|(layout, id)| (layout.room.name.clone(), id)).collect();
    let door = |room: &Room, exit: &Exit| {
        let id = *ids.get(&exit.to_room)?;
        let cell = match exit.target {
            ExitTarget::Glyph(glyph) => *layouts[id.index()].room.arrivals.get(&glyph)?,
            ExitTarget::Cell(cell) => cell,
            ExitTarget::Seam((cols, rows)) => room.neighbour_at(exit.door().offset(cols, rows))?.1,
        };
        Some((id, cell))
    };
    let doors = layouts
        .iter()
        .map(|layout| layout.room.exits.iter().map(|exit| door(&layout.room, exit)).collect())
        .collect::<Option<_>>()?;
    let is_asset = |path: &str| path.starts_with("assets/") && path != TUNING_FILE;
    Some(Content {
        athletics: PlayerMoveParams::new(&tuning),
        assets: sources
            .files
            .iter()
            .filter(|(path, _)| is_asset(path))
            .map(|(path, file)| (path.clone(), file.clone()))
            .collect(),
        fingerprint: fingerprint(sources, &layouts, &tuning),
        has_shelters: layouts.iter().any(|layout| !layout.room.shelters.is_empty()),
        places: Rc::new(PlaceIndex::new(layouts.iter().map(|layout| &layout.room))),
        tuning,
        personalities: cast,
        rooms: layouts,
        ids,
        exit_targets: doors,
    })
}

/// The first room and every sound room that its exits lead to, nearest first, and whether any that is
/// named is not there.
fn connected_rooms(sources: &GameSources, problems: &mut Vec<Problem>) -> (Vec<Rc<LoadedRoom>>, bool) {
    let (start, start_file) = &sources.start;
    let is_unreadable = |problem: &Problem| problem.is_error() && problem.file == *start_file;
    let is_explained = sources.unreadable.iter().any(is_unreadable) || sources.has_broken_project();
    if !sources.rooms.contains_key(start) && !is_explained {
        let is_there = sources.rooms.values().any(|file| *file.source.name == **start_file);
        let is_left_out = sources.unreadable.iter().any(|problem| problem.file == *start_file);
        let cause = match (is_there, is_left_out) {
            (true, _) => format!("the game starts in the room `{start}`, but there is no such room"),
            (_, true) => "the game starts in this project, but it is left out".to_owned(),
            _ => "the game starts in this room, but there is no such file".to_owned(),
        };
        problems.push(Problem::in_file(start_file, cause));
    }
    let mut names = vec![start.as_str()];
    let mut met = BTreeSet::from([start.as_str()]);
    let mut layouts = Vec::new();
    let mut next = 0;
    while let Some(name) = names.get(next) {
        next += 1;
        let Some(file) = sources.rooms.get(*name) else { continue };
        if layouts.len() == MAX_ROOMS {
            problems.push(Problem::in_file(
                &*file.source.name,
                format!("this world is over the limit of {MAX_ROOMS} rooms"),
            ));
            break;
        }
        problems.extend(file.problems.iter().cloned());
        let exits = file.room().into_iter().flat_map(|room| &room.exits);
        names.extend(exits.map(|exit| &*exit.to_room).filter(|name| met.insert(name)));
        layouts.extend(file.loaded.clone());
    }
    (layouts, names.iter().any(|name| !sources.rooms.contains_key(*name)))
}

fn scripts(sources: &GameSources) -> BTreeMap<String, SourceFile> {
    sources
        .files
        .iter()
        .filter_map(|(path, file)| Some((path.strip_prefix("scripts/")?.to_owned(), file.clone())))
        .collect()
}

fn markers(sources: &GameSources) -> Vec<&str> {
    let files = sources.rooms.values().chain(&sources.unused_rooms);
    let names = files.flat_map(|file| match file.room() {
        Some(room) => room.markers.iter().map(|marker| &*marker.name).collect(),
        // A broken room must not make every script that names its markers look broken too.
        None => file
            .source
            .text
            .split("Marker(\"")
            .skip(1)
            .filter_map(|rest| rest.split('"').next())
            .collect::<Vec<_>>(),
    });
    names.collect::<BTreeSet<_>>().into_iter().collect()
}

fn check_exit(sources: &GameSources, room: &Room, exit: &Exit) -> Option<Problem> {
    let Exit { glyph, to_room, target: ExitTarget::Glyph(to_glyph), .. } = exit else { return None };
    let cause = match sources.rooms.get(&**to_room) {
        None if sources.has_broken_project() => return None,
        None => format!(
            "there is no room `{to_room}`{}",
            did_you_mean(to_room, sources.rooms.keys().map(String::as_str))
        ),
        Some(file) if file.room()?.arrivals.contains_key(to_glyph) => return None,
        Some(_) => format!("the room `{to_room}` has no glyph '{to_glyph}' of its own"),
    };
    Some(room.source.error(exit.spot, format!("the exit '{glyph}' leads nowhere: {cause}")))
}

fn check_start(room: &Room) -> Option<Problem> {
    let cause = "this room is played from, so it needs an '@' where the player starts";
    room.start.is_none().then(|| room.error_at(Cell::default(), cause))
}

fn check_creature_count(layouts: &[Rc<LoadedRoom>]) -> Option<Problem> {
    let mut spawns =
        layouts.iter().flat_map(|layout| layout.room.spawns.iter().map(|spawn| (&layout.room, spawn)));
    let (room, spawn) = spawns.nth(MAX_CREATURES)?;
    Some(room.source.error(spawn.spot, format!("this world is over the limit of {MAX_CREATURES} creatures")))
}

fn fingerprint(sources: &GameSources, layouts: &[Rc<LoadedRoom>], tuning: &Tuning) -> u64 {
    let mut hasher = DefaultHasher::new();
    scripts(sources).values().for_each(|file| file.text.hash(&mut hasher));
    layouts.iter().for_each(|layout| (&layout.room.name, layout.room.content_hash).hash(&mut hasher));
    hasher.finish() ^ tuning_fingerprint(tuning)
}
