//! Checks sources against one another, and makes content of them if nothing is wrong.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::entities::MapEntityResolver;
use super::retune::tuning_fingerprint;
use super::sources::{LoadedRoom, is_level_file};
use super::{Content, GAME_FILE, GameInfo, GameSources, SOUNDS_FILE, TUNING_FILE};
use crate::creature::{MarkerAndDenIndex, NameReadsAndWrites};
use crate::diagnostic::{
    Problem, RawRon, RonMapEntries, RonReader, did_you_mean, has_errors, too_many_errors,
};
use crate::geometry::Cell;
use crate::hashing::ContentHasher;
use crate::level::{Exit, ExitTarget, MAX_ROOMS, Room, RoomId};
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
    /// The first room was chosen by name, so with no `@` it starts where an exit leads into it.
    pub starts_at_entrance: bool,
    /// Rooms that no exit leads to must be sound too.
    pub whole_folder: bool,
}

/// The content, unless there is an error. Every problem in every file is added to `problems`.
pub fn load(sources: &GameSources, options: &LoadOptions, problems: &mut Vec<Problem>) -> Option<Content> {
    let mut found = Vec::new();
    let mut tuning =
        sources.files.get(TUNING_FILE).map_or_else(Tuning::default, |file| tuning::read(file, &mut found));
    for set in &options.overrides {
        set.apply(&mut tuning);
    }

    let game = GameInfo::read(sources.files.get(GAME_FILE), &mut found);

    let (mut rooms, lacks_a_room) = connected_rooms(sources, &mut found);
    // A level file that cannot be read is no reason to stop a world that needs nothing from it.
    let excuse = |problem: &Problem| {
        let matters = lacks_a_room || options.whole_folder || !is_level_file(&problem.file);
        if matters { problem.clone() } else { problem.clone().into_warning() }
    };
    found.extend(sources.unreadable.iter().map(excuse));
    let mut checked: BTreeMap<&str, &Room> =
        rooms.iter().map(|loaded| (&*loaded.room.name, &loaded.room)).collect();
    if options.whole_folder {
        found.extend(sources.rooms.values().flat_map(|file| file.problems.iter().cloned()));
        checked.extend(sources.rooms.values().filter_map(|file| file.room()).map(|room| (&*room.name, room)));
    }
    // A script that cannot be read must not make every room that names its creatures look broken too.
    let is_whole = !sources.unreadable.iter().any(|problem| problem.file.starts_with("scripts/"));
    let personalities =
        script::load(&sources.scripts(), &markers(sources), &cues(sources).unwrap_or_default(), &mut found);
    let personalities = if is_whole { personalities } else { None };
    for room in checked.values() {
        for exit in &room.exits {
            if !too_many_errors(&found)
                && let Some(problem) = check_exit(sources, room, exit)
            {
                found.push(problem);
            }
        }
        if let Some(personalities) = &personalities {
            personalities.check_room(room, &mut found);
        }
    }
    let mut resolver = personalities.as_ref().map(MapEntityResolver::new);
    for project in &sources.projects {
        if project.rooms.is_empty() || project.rooms.iter().any(|(name, _)| checked.contains_key(&**name)) {
            found.extend(project.problems.iter().map(excuse));
            if let Some(resolver) = &resolver {
                resolver.check(project, &mut found);
            }
        }
    }
    if let Some(resolver) = &mut resolver {
        rooms = rooms.iter().map(|loaded| resolver.populate(loaded)).collect();
    }
    let start = rooms.first().and_then(|first| start_cell(&first.room, sources, options, &mut found));
    found.extend(check_creature_limit(&rooms));
    if let Some(personalities) = &personalities {
        found.extend(check_signals(sources, &personalities.signals));
    }

    found.sort();
    found.dedup();
    let sound = !has_errors(&found);
    problems.append(&mut found);
    if !sound || rooms.is_empty() {
        return None;
    }
    let personalities = Rc::new(personalities?);
    let ids: BTreeMap<_, _> =
        rooms.iter().zip((0..).map(RoomId)).map(|(loaded, id)| (loaded.room.name.clone(), id)).collect();
    let target = |room: &Room, exit: &Exit| {
        let id = *ids.get(&exit.to_room)?;
        let cell = match exit.target {
            ExitTarget::Glyph(glyph) => *rooms[id.index()].room.arrivals.get(&glyph)?,
            ExitTarget::Cell(cell) => cell,
            ExitTarget::Seam((cols, rows)) => room.neighbour_at(exit.door().offset(cols, rows))?.1,
        };
        Some((id, cell))
    };
    let targets = |LoadedRoom { room, .. }: &_| room.exits.iter().map(|exit| target(room, exit)).collect();
    let exit_targets = rooms.iter().map(|loaded| targets(loaded)).collect::<Option<_>>()?;
    let mut gates = BTreeMap::<_, Vec<RoomId>>::new();
    for (loaded, id) in rooms.iter().zip((0..).map(RoomId)) {
        for lever in &loaded.room.levers {
            gates.entry(Rc::clone(&lever.name)).or_default();
        }
        for gate in &loaded.room.gates {
            let with_gate = gates.entry(Rc::clone(&gate.name)).or_default();
            if with_gate.last() != Some(&id) {
                with_gate.push(id);
            }
        }
    }
    let mut assets = sources.files.clone();
    assets.retain(|path, _| path.starts_with("assets/") && path != TUNING_FILE);
    Some(Content {
        athletics: PlayerMoveParams::new(&tuning),
        assets,
        fingerprint: fingerprint(sources, &rooms, &tuning, &game),
        game: Rc::new(game),
        sprites: Rc::default(),
        media: sources.media.clone(),
        has_shelters: rooms.iter().any(|loaded| !loaded.room.shelters.is_empty()),
        places: Rc::new(MarkerAndDenIndex::new(rooms.iter().map(|loaded| &loaded.room))),
        tuning,
        personalities,
        rooms,
        start: start.unwrap_or_default(),
        ids,
        gates,
        exit_targets,
        graphs: sources.graphs.clone(),
    })
}

/// The content that `--room` gives, or else its problems.
pub fn load_from_room(
    sources: &GameSources,
    room: &str,
    options: &LoadOptions,
) -> Result<Content, Vec<Problem>> {
    let (mut sources, mut problems) = (sources.clone(), Vec::new());
    sources.start.0 = room.to_owned();
    load(&sources, &LoadOptions { starts_at_entrance: true, ..options.clone() }, &mut problems)
        .ok_or(problems)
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
    let mut names = vec![Rc::from(start.as_str())];
    let mut met = BTreeSet::from_iter(names.clone());
    let mut rooms = Vec::new();
    let mut next = 0;
    while let Some(name) = names.get(next) {
        next += 1;
        let Some(file) = sources.rooms.get(&**name) else { continue };
        if rooms.len() == MAX_ROOMS {
            let cause = format!("this world is over the limit of {MAX_ROOMS} rooms");
            problems.push(Problem::in_file(&*file.source.name, cause));
            break;
        }
        problems.extend(file.problems.iter().cloned());
        let Some(loaded) = &file.loaded else { continue };
        let loaded = loaded.linked(sources, problems);
        for exit in &loaded.room.exits {
            if met.insert(Rc::clone(&exit.to_room)) {
                names.push(Rc::clone(&exit.to_room));
            }
        }
        rooms.push(loaded);
    }
    (rooms, names.iter().any(|name| !sources.rooms.contains_key(&**name)))
}

fn markers(sources: &GameSources) -> Vec<&str> {
    let files = sources.rooms.values().chain(&sources.unused_rooms);
    let names = files.flat_map(|file| match file.room() {
        Some(room) => room.markers.iter().map(|marker| &*marker.name).collect::<Vec<_>>(),
        // A broken room must not make every script that names its markers look broken too.
        None => file.source.text.split("Marker(\"").skip(1).filter_map(|it| it.split('"').next()).collect(),
    });
    names.collect::<BTreeSet<_>>().into_iter().collect()
}

/// The names of the sound cues. What is wrong with their file is reported where it is played.
fn cues(sources: &GameSources) -> Option<Vec<String>> {
    let ron = RonReader(sources.files.get(SOUNDS_FILE)?);
    let (_, text) = ron.fields(&ron.0.text).ok()?.into_iter().find(|&(name, _)| name == "cues")?;
    Some(ron.parse::<RonMapEntries<String, RawRon>>(text).ok()?.0.into_iter().map(|(name, _)| name).collect())
}

fn check_exit(sources: &GameSources, room: &Room, exit: &Exit) -> Option<Problem> {
    let Exit { glyph, to_room, target: ExitTarget::Glyph(to_glyph), .. } = exit else { return None };
    let names = sources.rooms.keys().map(String::as_str);
    let cause = match sources.rooms.get(&**to_room) {
        None if sources.has_broken_project() => return None,
        None => format!("there is no room `{to_room}`{}", did_you_mean(to_room, names)),
        Some(file) if file.room()?.arrivals.contains_key(to_glyph) => return None,
        Some(_) => format!("the room `{to_room}` has no glyph '{to_glyph}' of its own"),
    };
    Some(room.source.error(exit.spot, format!("the exit '{glyph}' leads nowhere: {cause}")))
}

fn start_cell(
    room: &Room,
    sources: &GameSources,
    options: &LoadOptions,
    problems: &mut Vec<Problem>,
) -> Option<Cell> {
    let start =
        room.start.or_else(|| if options.starts_at_entrance { entrance(room, sources) } else { None });
    if start.is_none() && !options.start_optional {
        let cause = "this room is played from, so it needs an '@' where the player starts";
        problems.push(room.error_at(Cell::default(), cause));
    }
    start
}

/// Where an exit leads into a room: one from the room `start` if there is one, else from the first by name.
fn entrance(room: &Room, sources: &GameSources) -> Option<Cell> {
    let others = sources.rooms.get("start").into_iter().chain(sources.rooms.values());
    let exits = others.filter_map(|file| file.room()).flat_map(|other| &other.exits);
    exits
        .filter(|exit| exit.to_room == room.name)
        .find_map(|exit| match exit.target {
            ExitTarget::Glyph(glyph) => room.arrivals.get(&glyph).copied(),
            ExitTarget::Cell(cell) => Some(cell),
            ExitTarget::Seam(_) => None,
        })
        .or(room.shelters.first().copied())
        .or(room.exits.first().map(Exit::door))
}

fn check_creature_limit(rooms: &[Rc<LoadedRoom>]) -> Option<Problem> {
    let mut spawns = rooms.iter().flat_map(|it| it.room.spawns.iter().map(|spawn| (&it.room, spawn.spot)));
    let (room, spot) = spawns.nth(MAX_CREATURES)?;
    Some(room.source.error(spot, format!("this world is over the limit of {MAX_CREATURES} creatures")))
}

/// Warns of a signal that nothing sets, and of one that is set and is nearly a gate's or a light's.
fn check_signals(sources: &GameSources, signals: &NameReadsAndWrites) -> Vec<Problem> {
    if signals.read.is_empty() && signals.written.is_empty() {
        return Vec::new();
    }
    let rooms = || sources.rooms.values().chain(&sources.unused_rooms).filter_map(|file| file.room());
    let switches: Vec<&str> = rooms().flat_map(Room::switches).collect();
    let heeded: BTreeSet<&str> = rooms().flat_map(Room::heeded_signals).map(|name| &**name).collect();
    let mut problems =
        signals.unwritten("sets the signal", &switches, "`signal`, a lever, a plate or a zone sets one");
    for (name, origin) in &signals.written {
        let is_used = heeded.contains(&**name) || signals.read.iter().any(|(read, _)| read == name);
        let hint = did_you_mean(name, heeded.iter().copied());
        if !is_used && !hint.is_empty() {
            problems.push(origin.error(format!("nothing heeds the signal `{name}`{hint}")).into_warning());
        }
    }
    problems
}

fn fingerprint(sources: &GameSources, rooms: &[Rc<LoadedRoom>], tuning: &Tuning, game: &GameInfo) -> u64 {
    let mut hasher = ContentHasher::default();
    if game.rules() != GameInfo::default().rules() {
        game.rules().hash(&mut hasher);
    }
    for file in sources.scripts().values() {
        file.text.hash(&mut hasher);
    }
    for loaded in rooms {
        (&loaded.room.name, loaded.room.content_hash).hash(&mut hasher);
    }
    hasher.finish() ^ tuning_fingerprint(tuning)
}
