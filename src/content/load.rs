//! Checks sources against one another, and makes content of them if nothing is wrong.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use super::casting::Casting;
use super::retune::tuning_print;
use super::sources::{Layout, is_about_a_level};
use super::{Content, Sources, TUNING_FILE};
use crate::creature::Landmarks;
use crate::diagnostic::{Problem, Source, are_enough, did_you_mean, has_errors};
use crate::geometry::Cell;
use crate::level::{Exit, Landing, MAX_ROOMS, Room, RoomId};
use crate::nav::Mover;
use crate::physics::Athletics;
use crate::script;
use crate::tuning::{self, Override, Tuning};

pub const MAX_CREATURES: usize = 200_000;

/// What a command asks of the content.
#[derive(Clone, Debug, Default)]
pub struct Demands {
    pub overrides: Vec<Override>,
    /// The first room is only looked at, so it needs no `@`.
    pub unplayed: bool,
    /// Rooms that no exit leads to must be sound too.
    pub whole_folder: bool,
}

/// The content, unless there is an error. Every problem in every file is added to `problems`.
pub fn load(sources: &Sources, demands: &Demands, problems: &mut Vec<Problem>) -> Option<Content> {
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
            if !are_enough(&found) {
                found.extend(dead_end(sources, room, exit));
            }
        }
        cast.iter().for_each(|cast| cast.check_room(room, &mut found));
    }
    let mut casting = cast.as_ref().map(Casting::new);
    for project in &sources.projects {
        if project.rooms.is_empty() || project.rooms.iter().any(|(name, _)| checked.contains_key(&**name)) {
            found.extend(project.problems.iter().map(excuse));
            casting.iter().for_each(|casting| casting.review(project, &mut found));
        }
    }
    let people =
        |layout| casting.as_mut().map_or_else(|| Rc::clone(layout), |casting| casting.people(layout));
    let layouts: Vec<Rc<Layout>> = layouts.iter().map(people).collect();
    found.extend(layouts.first().and_then(|first| missing_start(&first.room)).filter(|_| !demands.unplayed));
    found.extend(overcrowding(&layouts));

    found.sort();
    found.dedup();
    let sound = !has_errors(&found);
    problems.append(&mut found);
    let cast = Rc::new(cast.filter(|_| sound && !layouts.is_empty())?);
    let movers: Vec<Mover> =
        cast.iter().map(|(_, personality)| Mover::new(personality.gait, &tuning)).collect();
    layouts.iter().for_each(|layout| layout.keep_graphs_for(&movers));
    let ids: BTreeMap<_, _> =
        layouts.iter().zip((0..).map(RoomId)).map(|(layout, id)| (layout.room.name.clone(), id)).collect();
    let door = |room: &Room, exit: &Exit| {
        let id = *ids.get(&exit.to_room)?;
        let cell = match exit.landing {
            Landing::Glyph(glyph) => *layouts[id.index()].room.arrivals.get(&glyph)?,
            Landing::Cell(cell) => cell,
            Landing::Seam((cols, rows)) => room.across(exit.door().offset(cols, rows))?.1,
        };
        Some((id, cell))
    };
    let doors = layouts
        .iter()
        .map(|layout| layout.room.exits.iter().map(|exit| door(&layout.room, exit)).collect())
        .collect::<Option<_>>()?;
    let is_asset = |path: &str| path.starts_with("assets/") && path != TUNING_FILE;
    Some(Content {
        athletics: Athletics::new(&tuning),
        assets: sources
            .files
            .iter()
            .filter(|(path, _)| is_asset(path))
            .map(|(path, file)| (path.clone(), file.clone()))
            .collect(),
        fingerprint: fingerprint(sources, &layouts, &tuning),
        has_shelters: layouts.iter().any(|layout| !layout.room.shelters.is_empty()),
        landmarks: Rc::new(Landmarks::new(layouts.iter().map(|layout| &layout.room))),
        tuning,
        cast,
        layouts,
        ids,
        doors,
    })
}

/// The first room and every sound room that its exits lead to, nearest first, and whether any that is
/// named is not there.
fn connected_rooms(sources: &Sources, problems: &mut Vec<Problem>) -> (Vec<Rc<Layout>>, bool) {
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
        layouts.extend(file.layout.clone());
    }
    (layouts, names.iter().any(|name| !sources.rooms.contains_key(*name)))
}

fn scripts(sources: &Sources) -> BTreeMap<String, Source> {
    sources
        .files
        .iter()
        .filter_map(|(path, file)| Some((path.strip_prefix("scripts/")?.to_owned(), file.clone())))
        .collect()
}

fn markers(sources: &Sources) -> Vec<&str> {
    let files = sources.rooms.values().chain(&sources.spare_rooms);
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

fn dead_end(sources: &Sources, room: &Room, exit: &Exit) -> Option<Problem> {
    let Exit { glyph, to_room, landing: Landing::Glyph(to_glyph), .. } = exit else { return None };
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

fn missing_start(room: &Room) -> Option<Problem> {
    let cause = "this room is played from, so it needs an '@' where the player starts";
    room.start.is_none().then(|| room.error_at(Cell::default(), cause))
}

fn overcrowding(layouts: &[Rc<Layout>]) -> Option<Problem> {
    let mut spawns =
        layouts.iter().flat_map(|layout| layout.room.spawns.iter().map(|spawn| (&layout.room, spawn)));
    let (room, spawn) = spawns.nth(MAX_CREATURES)?;
    Some(room.source.error(spawn.spot, format!("this world is over the limit of {MAX_CREATURES} creatures")))
}

fn fingerprint(sources: &Sources, layouts: &[Rc<Layout>], tuning: &Tuning) -> u64 {
    let mut hasher = DefaultHasher::new();
    scripts(sources).values().for_each(|file| file.text.hash(&mut hasher));
    layouts.iter().for_each(|layout| (&layout.room.name, layout.room.edition).hash(&mut hasher));
    hasher.finish() ^ tuning_print(tuning)
}
