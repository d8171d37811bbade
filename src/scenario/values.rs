//! Between a test's Rhai values and the game's.

use rhai::{Array, Dynamic, Map};

use crate::creature::{CreatureId, Shield, Subject};
use crate::geometry::{Vec2, to_ticks};
use crate::physics::{Input, Key};
use crate::script::{RhaiResult, to_dynamic};
use crate::world::{Creature, Player, Projectile, World};

/// The maps that a test is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TestRecord {
    Creature,
    Player,
    Shot,
    Place,
}

impl TestRecord {
    /// What a function gives, and whether it gives a list of them.
    pub fn given_by(function: &str) -> Option<(Self, bool)> {
        Some(match function {
            "the" => (Self::Creature, false),
            "every" => (Self::Creature, true),
            "player" => (Self::Player, false),
            "shots" => (Self::Shot, true),
            "at" => (Self::Place, false),
            _ => return None,
        })
    }

    pub fn fields(self) -> Vec<String> {
        let blank = match self {
            Self::Creature => creature(None),
            Self::Player => player(None),
            Self::Shot => shot_fields(Vec2::ZERO, Vec2::ZERO, None),
            Self::Place => map(Vec2::ZERO, []),
        };
        blank.into_keys().map(String::from).collect()
    }
}

fn number(value: &Dynamic) -> Option<f32> {
    value.as_float().ok().or(value.as_int().ok().map(|whole| whole as f64)).map(|number| number as f32)
}

pub fn ticks(seconds: &Dynamic) -> RhaiResult<u32> {
    match number(seconds) {
        Some(seconds @ 0.0..) => Ok(to_ticks(seconds)),
        _ => Err(format!("a time is a number of seconds, 0 or more, not `{seconds}`").into()),
    }
}

pub fn keys(names: &str) -> RhaiResult<Input> {
    let unknown = |name| format!("unknown key `{name}`; the keys are {}", Key::ALL.map(Key::name).join(" "));
    names.split_whitespace().map(|name| Ok(Key::named(name).ok_or_else(|| unknown(name))?)).collect()
}

pub fn map<const N: usize>(at: Vec2, fields: [(&str, Dynamic); N]) -> Map {
    let position = [("x", f64::from(at.x).into()), ("y", f64::from(at.y).into())];
    position.into_iter().chain(fields).map(|(name, value)| (name.into(), value)).collect()
}

pub fn point(map: &Map) -> RhaiResult<Vec2> {
    let coordinate =
        |name| map.get(name).and_then(number).ok_or("a position is `the(…)`, `player()` or `at(…)`");
    Ok(Vec2::new(coordinate("x")?, coordinate("y")?))
}

/// Of `[x, y]`, or of a map that has both.
pub fn coordinates(value: &Dynamic) -> Option<Vec2> {
    if let Some(map) = value.read_lock::<Map>() {
        return point(&map).ok();
    }
    let pair = value.read_lock::<Array>()?;
    let [x, y] = &pair[..] else { return None };
    Some(Vec2::new(number(x)?, number(y)?))
}

fn id(id: Option<CreatureId>) -> Dynamic {
    id.map_or(Dynamic::UNIT, |id| i64::from(id).into())
}

/// A stone is not one.
pub fn shot(projectile: &Projectile) -> Option<Map> {
    Some(shot_fields(projectile.body.centre(), projectile.body.velocity, projectile.shooter?.who.id()))
}

fn shot_fields(at: Vec2, Vec2 { x, y }: Vec2, by: Option<CreatureId>) -> Map {
    map(at, [("vx", f64::from(x).into()), ("vy", f64::from(y).into()), ("by", id(by))])
}

/// With no world it has every field, for suggestions.
pub fn player(world: Option<&World>) -> Map {
    let (blank, who) = (Player::default(), Subject::Player);
    let (player, holder) =
        (world.map_or(&blank, World::player), world.and_then(|world| world.holder_of(who)));
    let fields = [
        ("vx", f64::from(player.body.velocity.x).into()),
        ("vy", f64::from(player.body.velocity.y).into()),
        ("facing", (player.controls.facing.sign() as i64).into()),
        ("health", i64::from(player.health).into()),
        ("embers", i64::from(player.embers).into()),
        ("stunned", (player.stunned_ticks > 0).into()),
        ("pace", f64::from(player.slow.pace()).into()),
        ("holder", id(holder)),
        ("hidden", world.is_some_and(|world| world.is_hidden_by_holder(who)).into()),
        ("lamp_open", player.lamp_open.into()),
        ("in_cover", player.is_in_cover().into()),
    ];
    map(player.body.feet, fields)
}

/// A creature that has died and gone is nowhere, so every comparison of its position is false.
pub fn creature(found: Option<(&Creature, &World)>) -> Map {
    let (creature, world) = found.unzip();
    let found =
        found.map(|(creature, world)| (creature, &**world.content().personalities.get(creature.kind)));
    let (body, now) = (creature.and_then(Creature::on_screen), world.map_or(0, World::now));
    let holder =
        creature.zip(world).and_then(|(creature, world)| world.holder_of(Subject::Creature(creature.id)));
    let is_hidden = found.zip(world).is_some_and(|((creature, personality), world)| {
        personality.look.hidden || world.is_hidden_by_holder(Subject::Creature(creature.id))
    });
    let text = |text: Option<&str>| text.map_or(Dynamic::UNIT, |text| text.into());
    let health = creature.map_or(0, |creature| creature.vitals.health);
    let facing = body.map_or(0, |own| own.locomotion.facing.sign() as i64);
    let velocity = body.map_or(Vec2::ZERO, |own| own.body.velocity);
    let blackboard = creature.into_iter().flat_map(|creature| creature.mind.blackboard());
    let fields = [
        ("id", i64::from(creature.map_or(0, |creature| creature.id)).into()),
        ("kind", text(found.map(|(_, personality)| &*personality.name))),
        ("shielded", body.is_some_and(|own| own.shield != Shield::default()).into()),
        ("stunned", creature.is_some_and(|creature| creature.is_stunned(now)).into()),
        ("pace", f64::from(body.map_or(1.0, |own| own.locomotion.slow.pace())).into()),
        ("holder", id(holder)),
        ("hidden", is_hidden.into()),
        ("summoner", id(creature.and_then(|creature| creature.mind.summoner()))),
        ("vx", f64::from(velocity.x).into()),
        ("vy", f64::from(velocity.y).into()),
        ("facing", facing.into()),
        ("health", i64::from(health).into()),
        ("alive", (health > 0).into()),
        ("node", text(found.and_then(|(creature, personality)| creature.mind.node(personality)))),
        ("anim", text(creature.map(Creature::anim))),
        ("alert", text(creature.map(|creature| creature.alert.name()))),
        ("carrying", creature.is_some_and(|creature| creature.ember.is_some()).into()),
        ("blackboard", Map::from_iter(blackboard.map(|(key, value)| (key.into(), to_dynamic(value)))).into()),
    ];
    map(creature.map_or(Vec2::NAN, Creature::feet), fields)
}
