//! What an object is, going by its names, its layer and its properties.

use super::map::{KIND_FIELDS, MapEditor, MapLayerDef, MapObject};
use super::mapping::ImportMappingRole;
use super::mapping::MappingTableKind::{Entities, Values};
use super::names;
use super::rules::{MappingRules, NameReading, first_choice};
use crate::level::{LegendItem, RoomParamValue, Tile};

/// All that decides what an object is.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct ObjectTraits {
    pub type_name: String,
    pub layer: String,
    pub is_named: bool,
    pub aliases: Vec<String>,
    /// The text of fields such as `kind`.
    pub kinds: Vec<String>,
    /// The flags that are set on it.
    pub flags: Vec<String>,
    enemy_field: Option<String>,
    is_picture: bool,
    is_point: bool,
    has_speed: bool,
}

impl ObjectTraits {
    pub fn of(object: &MapObject, layer: &str) -> Self {
        let kind = |(name, value): &(String, RoomParamValue)| match value {
            RoomParamValue::Text(text) if KIND_FIELDS.iter().any(|it| name.eq_ignore_ascii_case(it)) => {
                Some(text.clone())
            }
            _ => None,
        };
        let mut fields = object.properties.iter().map(|(name, _)| name);
        Self {
            type_name: object.type_name.clone(),
            layer: layer.into(),
            is_named: object.is_named,
            aliases: object.aliases.clone(),
            kinds: object.properties.iter().filter_map(kind).collect(),
            flags: object.flags.clone(),
            enemy_field: fields.find(|name| names::is_enemy_field(name)).cloned(),
            is_picture: object.is_picture,
            is_point: object.size == Some([0.0; 2]),
            has_speed: object.has_speed(),
        }
    }
}

pub struct ObjectReader<'a> {
    pub rules: MappingRules<'a>,
    pub editor: MapEditor,
    pub object: &'a ObjectTraits,
    /// Those of its type.
    pub tags: &'a [String],
    pub layer: Option<&'a MapLayerDef>,
    /// What its layer's name says that it holds.
    pub of_layer: Option<NameReading>,
    /// Whether the map marks each picture that is solid.
    pub goes_by_marks: bool,
}

/// A reading, and whether it is the layer's and not the object's own.
pub type ObjectReading = (NameReading, bool);

impl ObjectReader<'_> {
    pub fn read(&self) -> Option<ObjectReading> {
        let ObjectTraits { type_name, aliases, kinds, flags, layer, .. } = self.object;
        let own_names = aliases.iter().chain([type_name]).chain(self.tags).chain(kinds).chain(flags);
        let layer_names = || self.layer.into_iter().flat_map(MapLayerDef::names).chain([&**layer]);
        let of_own_layer =
            || self.rules.own(Entities, layer_names()).or_else(|| self.rules.own(Values, layer_names()));
        let own = self.rules.own(Entities, own_names).map(|own| (own, false));
        own.or_else(|| Some((of_own_layer()?, true))).or_else(|| {
            let (reading, is_of_layer) = self.by_default()?;
            let is_stopped = self.object.has_speed && matches!(reading.role(), ImportMappingRole::Tile(_));
            let is_saw = self.editor == MapEditor::Tiled && reading.is(Tile::Spikes);
            let place = if is_saw { "in the middle" } else { "over the whole" };
            let doubt = format!("{place} of its box, and does not move");
            Some((if is_stopped { reading.doubted(doubt) } else { reading }, is_of_layer))
        })
    }

    fn by_default(&self) -> Option<ObjectReading> {
        let (reading, is_of_layer) = self.by_names_and_layer()?;
        let is_ground = reading.is(Tile::Solid) || reading.is(Tile::Platform);
        if self.goes_by_marks && is_ground && self.object.is_picture && self.object.flags.is_empty() {
            return Some((self.rules.implied(ImportMappingRole::Ignore), false));
        }
        Some((reading, is_of_layer))
    }

    fn by_names_and_layer(&self) -> Option<ObjectReading> {
        let by_name = self.by_names();
        let is_marked = self.object.flags.iter().any(|flag| names::is_collision(flag));
        if self.object.is_picture && !is_marked && self.layer.is_some_and(MapLayerDef::is_for_looks) {
            let is_kept = |it: &NameReading| {
                let is_light = matches!(it.role(), ImportMappingRole::Legend(LegendItem::Light { .. }));
                let is_in_front = self.layer.is_some_and(|layer| !layer.is_background());
                is_light
                    || matches!(it.role(), ImportMappingRole::Player)
                    || (is_in_front && !it.rule.is_last_resort())
            };
            let scenery = || self.rules.implied(ImportMappingRole::Ignore);
            return Some((by_name.filter(is_kept).unwrap_or_else(scenery), false));
        }
        let of_layer = self.of_layer.clone().filter(|it| self.is_like_its_layer(it.role()));
        match (by_name, of_layer) {
            (Some(by_name), Some(of_layer)) if self.layer_wins(&by_name, &of_layer) => Some((of_layer, true)),
            (Some(by_name), _) => Some((by_name, false)),
            (None, Some(of_layer)) => match self.by_flags().filter(|it| !it.is(Tile::Solid)) {
                Some(by_flag) if of_layer.role().is_terrain() => Some((by_flag, false)),
                _ => Some((of_layer, true)),
            },
            (None, None) => self.by_enemy_field().or_else(|| self.by_flags()).map(|reading| (reading, false)),
        }
    }

    /// By a whole name, by its last word (`Big_enemy`), by a tag, or by any word.
    fn by_names(&self) -> Option<NameReading> {
        let (rules, ObjectTraits { type_name, aliases, kinds, is_named, .. }) = (self.rules, self.object);
        let own_name = is_named.then_some(type_name);
        let kinds = if self.editor == MapEditor::Tiled { &kinds[..] } else { &[] };
        let all = || own_name.into_iter().chain(aliases).chain(kinds);
        // A `Spawn` is the player's only if nothing else says what it is for.
        let (bare, telling): (Vec<_>, Vec<_>) =
            all().partition(|name| names::without_spawning(name).is_empty());
        let is_shape = self.editor == MapEditor::Tiled && !self.object.is_picture && !self.object.is_point;
        let whole = |name: &&String| {
            let as_value = || rules.whole(Values, name).filter(|_| is_shape);
            first_choice(rules.whole(Entities, name).into_iter().chain(as_value()))
        };
        let by_tag = |tag: &String| rules.whole(Entities, tag).filter(|it| !it.role().needs_whole_name());
        let readings = (telling.iter().filter_map(whole))
            .chain(all().filter_map(|name| rules.entity_by_last_word(name)))
            .chain(self.tags.iter().filter_map(by_tag));
        let as_terrain = |name: &String| {
            rules.value(name).filter(|_| is_shape && !names::is_for_others(name) && !names::is_scenery(name))
        };
        first_choice(readings)
            .or_else(|| all().find_map(|name| rules.entity_by_any_word(name)))
            .or_else(|| bare.iter().find_map(whole))
            .or_else(|| all().find_map(as_terrain))
            .or_else(|| all().find_map(|name| rules.player_by_any_word(name)))
    }

    /// Unless it is a wall, a flag says more than `collides` does.
    fn by_flags(&self) -> Option<NameReading> {
        let read = |flag: &String| {
            let reading = self.rules.whole(Values, flag).or_else(|| self.rules.whole(Entities, flag))?;
            let is_plain = !self.object.is_named || names::is_collision(flag);
            Some(if is_plain { reading } else { reading.doubted(format!("going by its property `{flag}`")) })
        };
        let readings = self.object.flags.iter().filter_map(read);
        readings.filter(|it| !it.rule.is_last_resort()).min_by_key(|it| it.is(Tile::Solid))
    }

    fn by_enemy_field(&self) -> Option<NameReading> {
        let field = self.object.enemy_field.as_ref().filter(|_| !names::is_guide(&self.object.type_name))?;
        Some(self.rules.whole(Entities, "enemy")?.doubted(format!("going by its field `{field}`")))
    }

    /// Whether an object that is not otherwise known is what its layer holds.
    fn is_like_its_layer(&self, role: &ImportMappingRole) -> bool {
        let ObjectTraits { is_named, is_point, type_name, layer, flags, .. } = self.object;
        // Such as `reverse`, which turns enemies round.
        let only_guides =
            !flags.is_empty() && flags.iter().all(|flag| names::is_guide(flag) && !names::is_collision(flag));
        match role {
            _ if role.is_creature() || matches!(role, ImportMappingRole::Ember) => {
                !(*is_named && names::is_guide(type_name))
            }
            _ if self.editor == MapEditor::Ldtk => false,
            // A layer named `Spawns` holds anything, and one named `Player` does not.
            ImportMappingRole::Player => !is_named || !names::without_spawning(layer).is_empty(),
            _ => !((*is_point || only_guides) && role.is_terrain()),
        }
    }

    /// A `mushroom` among the items is a pickup, and a `spawn` among the enemies is one of them.
    fn layer_wins(&self, by_name: &NameReading, of_layer: &NameReading) -> bool {
        let all_names = || self.object.aliases.iter().chain([&self.object.type_name]);
        match (by_name.role(), of_layer.role()) {
            _ if self.editor == MapEditor::Ldtk => false,
            _ if by_name.rule.is_last_resort() => !by_name.is_water(),
            (ImportMappingRole::Player, layer)
                if layer.is_creature() || matches!(layer, ImportMappingRole::Ember) =>
            {
                all_names().all(|name| names::without_spawning(name).is_empty())
            }
            (ImportMappingRole::Ember, layer) => layer.is_creature(),
            (name, ImportMappingRole::Ember) if name.is_creature() => {
                !all_names().any(|name| names::is_general_enemy(name))
            }
            // Ground is solid, whatever the pictures that it is made of are called.
            (ImportMappingRole::Tile(Tile::Platform), ImportMappingRole::Tile(Tile::Solid)) => {
                self.object.is_picture || self.object.layer.to_lowercase().contains("platform")
            }
            (name, ImportMappingRole::Tile(Tile::Solid)) => {
                let is_from_picture = self.object.is_picture && by_name.doubt.is_some();
                is_from_picture && !matches!(name, ImportMappingRole::Tile(Tile::Spikes))
            }
            _ => false,
        }
    }
}
