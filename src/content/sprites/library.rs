//! Every sprite that a game's looks name, and what is wrong with them.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{Vec2, vec2};

use super::Sprite;
use super::frames::{FrameSet, Grid, LookFault};
use super::sprite::Fit;
use crate::behaviour::SourceLocation;
use crate::content::{Content, GAME_FILE, WrittenLook};
use crate::creature::{KindId, Personality};
use crate::diagnostic::{Problem, too_many_errors};
use crate::look::{Look, SpriteLook};
use crate::media::Media;

/// The player's is fixed, so that no slider resizes it.
const PLAYER_FIT: Fit = Fit::Drawing(vec2(0.6, 1.4));
const PICKUP_FIT: Fit = Fit::Frame(Vec2::splat(0.9));
const BEACON_FIT: Fit = Fit::Frame(vec2(1.5, 2.5));

#[derive(Default)]
pub struct SpriteLibrary {
    kinds: BTreeMap<KindId, Rc<Sprite>>,
    pub player: Option<Rc<Sprite>>,
    pub pickup: Option<Rc<Sprite>>,
    pub beacon: Option<Rc<Sprite>>,
    pub problems: Vec<Problem>,
}

impl SpriteLibrary {
    pub fn of_kind(&self, kind: KindId) -> Option<&Rc<Sprite>> {
        self.kinds.get(&kind)
    }

    pub(in crate::content) fn load(content: &Content) -> Self {
        let mut loader = SpriteLoader { media: &content.media, sets: BTreeMap::new(), problems: Vec::new() };
        let mut kinds = BTreeMap::new();
        for (kind, personality) in content.personalities.iter() {
            let site = |field: &str| Some(&personality.field_sources.get(&format!("look.{field}"))?.origin);
            if let Some(sprite) =
                loader.sprite(&personality.look, Fit::Drawing(personality.gait.size(false)), site)
            {
                loader.check_played(personality, &sprite);
                kinds.insert(kind, sprite);
            }
        }
        let mut of_thing = |written: &Option<WrittenLook>, fit| {
            let WrittenLook { look, sites } = written.as_ref()?;
            loader.sprite(look, fit, |field| sites.get(field))
        };
        let player = of_thing(&content.game.player.look, PLAYER_FIT);
        let pickup = of_thing(&content.game.pickup.look, PICKUP_FIT);
        let beacon = of_thing(&content.game.beacon.look, BEACON_FIT);
        loader.problems.sort();
        loader.problems.dedup();
        Self { kinds, player, pickup, beacon, problems: loader.problems }
    }
}

type FileAndGrid = (Rc<str>, Option<Grid>);

struct SpriteLoader<'a> {
    media: &'a Media,
    /// Looks that cut a file in the same way share its frames.
    sets: BTreeMap<FileAndGrid, Result<Rc<FrameSet>, LookFault>>,
    problems: Vec<Problem>,
}

impl SpriteLoader<'_> {
    /// `site` says where a field of the look was written.
    fn sprite<'a>(
        &mut self,
        look: &Look,
        fit: Fit,
        site: impl Fn(&str) -> Option<&'a SourceLocation>,
    ) -> Option<Rc<Sprite>> {
        let SpriteLook { file: Some(file), frame, spacing, .. } = &look.sprite else { return None };
        if look.hidden || too_many_errors(&self.problems) {
            return None;
        }
        let grid = frame.map(|frame| Grid { frame: frame.into(), spacing: *spacing });
        let load = || FrameSet::load(self.media, file, grid).map(Rc::new);
        let frames = self.sets.entry((Rc::clone(file), grid)).or_insert_with(load).clone();
        match frames.and_then(|frames| Sprite::new(file, &look.sprite, frames, fit)) {
            Ok(sprite) => Some(Rc::new(sprite)),
            Err((field, cause)) => {
                self.problems.push(match site(&field).or(site("sprite")) {
                    Some(site) => site.error(cause),
                    None => Problem::in_file(GAME_FILE, cause),
                });
                None
            }
        }
    }

    /// A sprite shows a few poses by its colour or its marks, with no frames for them.
    fn check_played(&mut self, personality: &Personality, sprite: &Sprite) {
        for (name, origin) in &personality.animations {
            let has_effect = matches!(&**name, "windup" | "hurt" | "stunned" | "dead");
            if !has_effect && sprite.named(name).is_none() {
                self.problems.push(origin.error(sprite.no_such_animation(name)).into_warning());
            }
        }
    }
}
