//! What the words of a name suggest, apart from the meanings that a mapping gives them.

/// A layer or a value with one of these words in its name is scenery, whatever else it is called.
const SCENERY: &str = "bg background back backdrop decor deco decoration shadow fake no non";
/// A layer of tiles with one of these is drawn for its looks, unless its whole name says more.
const DECORATION: &str = "decorative decal detail overlay parallax sky cloud tree plant foliage prop scenery \
    behind below above over far distant mountain hill fog shade fondo fond fundo hintergrund";
/// An object or a tile with one of these is left out with no warning.
const ONLY_PICTURE: &str =
    "bg background backdrop decor deco decoration decorative scenery shadow cloud tree window";
const FOREGROUND: &str = "fg foreground front fore";
/// Of a layer that is the ground only if no better named one is.
const GENERAL: &str = "main level world map tile tilemap tileset stage base midground middle mid grass";
/// Of a layer that is there to be collided with, and may not be drawn at all.
const COLLISION: &str = "collision collider collide collidable solid blocked blocking physics hitbox \
    blocker impassable colision colisione colisao kollision";
/// These say nothing of what a thing is.
const FILLERS: &str = "entity object obj layer tile main my the is has can sprite me";
/// These are words of their own even where nothing parts them from the one before.
const ENDINGS: &str = "layer entity spawner";
const SPAWNING: &str = "spawn spawner spawnpoint point start starting pos position location";
/// Of what only steers something else, such as `enemy_bounds` or `camera_wall`.
const GUIDES: &str = "bound boundary boundarie path patrol waypoint limit wall collision collider blocker block \
    stop stopper turn reverse constraint zone area trigger range route room region";
const GUIDED: &str = "enemy enemie mob monster npc ai camera cam secret";
const GENERAL_ENEMY: &str = "enemy enemie mob monster enemyspawn";
/// These are solid in most games, and only pictures in some.
const OBSTACLES: &str = "crate pipe box boxe breakable destructible";
/// Of a way out of the level, and not just a door.
const LEVEL_EXITS: &str = "exit levelexit goal finish end next flag flagpole win victory";
/// `Patrol_end` is no exit.
const ONLY_WHOLE: &str = "end finish flag win key star";
const DESTINATIONS: &str = "to target destination dest level map tilemap room scene next";
const ENEMY_FIELDS: &str = "health hp hitpoints life patrol aggro attack";

/// A name without its case, spaces and underscores. A dot parts a layer from one of its values.
pub fn normalize_name(name: &str) -> String {
    name.chars().filter(|&c| c.is_alphanumeric() || c == '.').flat_map(char::to_lowercase).collect()
}

/// The name normalized, then without a number at its end, then without a plural's s.
pub fn spellings(name: &str) -> [String; 3] {
    let whole = normalize_name(name);
    let unnumbered = whole.trim_end_matches(char::is_numeric).to_owned();
    let singular = unnumbered.strip_suffix('s').unwrap_or(&unnumbered).to_owned();
    [whole, unnumbered, singular]
}

/// The words of `Stone_wall2`, `StoneWall2`, `NPCEnemy` or `groundlayer`, in lower case.
pub fn words(name: &str) -> Vec<String> {
    let (letters, mut spaced): (Vec<char>, _) = (name.chars().collect(), String::new());
    for (index, &c) in letters.iter().enumerate() {
        let is_lower = |at: usize| letters.get(at).is_some_and(|it| it.is_lowercase());
        // The s of `NPCs` is no word.
        if c.is_uppercase()
            && (is_lower(index.wrapping_sub(1)) || (is_lower(index + 1) && is_lower(index + 2)))
        {
            spaced.push(' ');
        }
        spaced.extend(c.to_lowercase());
    }
    let words = spaced.split(|c: char| !c.is_alphabetic()).flat_map(|word| {
        let ending = ENDINGS.split(' ').find(|it| word.ends_with(it) && !word.ends_with("player"));
        <[&str; 2]>::from(word.split_at(word.len() - ending.map_or(0, str::len)))
    });
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// `coin` for `CoinEntity`, and `spike` for `isSpike`.
pub fn without_fillers(name: &str) -> String {
    without(name, &[FILLERS])
}

/// `slime` for `SlimeSpawnPoint`. It is empty for a name such as `Spawn`, which does not say what for.
pub fn without_spawning(name: &str) -> String {
    without(name, &[FILLERS, SPAWNING])
}

pub fn is_scenery(name: &str) -> bool {
    has_word(name, SCENERY)
}

pub fn is_decoration(name: &str) -> bool {
    has_word(name, DECORATION)
}

pub fn is_only_picture(name: &str) -> bool {
    has_word(name, ONLY_PICTURE)
}

/// It does not say whether a body may pass through from below.
pub fn is_plain_platform(name: &str) -> bool {
    words(name).iter().any(|word| word.starts_with("plat"))
        && !has_word(name, "way oneway through thru semi moving")
}

pub fn is_hill(name: &str) -> bool {
    has_word(name, "hill slope ramp")
}

pub fn is_foreground(name: &str) -> bool {
    has_word(name, FOREGROUND)
}

/// `Tile Layer 1` is Tiled's name for any new layer, and says nothing.
pub fn is_general(name: &str) -> bool {
    let words: Vec<_> = words(name).into_iter().filter(|word| word != "layer").collect();
    !words.is_empty() && words.iter().all(|word| is_in(word, GENERAL)) && words != ["tile"]
}

pub fn is_collision(name: &str) -> bool {
    has_word(name, COLLISION)
}

pub fn is_guide(name: &str) -> bool {
    has_word(name, GUIDES)
}

/// By the whole of its name.
pub fn is_obstacle(name: &str) -> bool {
    is_in(&without_fillers(name), OBSTACLES)
}

/// Whether the text of a property of this name may be that of a level.
pub fn is_destination(field: &str) -> bool {
    has_word(field, DESTINATIONS)
        || is_in(&normalize_name(field), "nextlevel nextmap targetlevel targetmap leadsto")
}

pub fn is_for_others(name: &str) -> bool {
    has_word(name, GUIDED)
}

/// Whether it says no more than that this is an enemy.
pub fn is_general_enemy(name: &str) -> bool {
    without(name, &[FILLERS, SPAWNING, GENERAL_ENEMY]).is_empty()
}

pub fn is_level_exit(name: &str) -> bool {
    has_word(name, LEVEL_EXITS)
}

pub fn counts_only_whole(word: &str) -> bool {
    is_in(word, ONLY_WHOLE)
}

pub fn is_enemy_field(name: &str) -> bool {
    has_word(name, ENEMY_FIELDS)
}

fn without(name: &str, lists: &[&str]) -> String {
    let mut words = words(name);
    words.retain(|word| !lists.iter().any(|list| is_in(word, list)));
    words.join(" ")
}

fn has_word(name: &str, list: &str) -> bool {
    words(name).iter().any(|word| is_in(word, list))
}

fn is_in(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word || word.strip_suffix('s') == Some(listed))
}
