//! What a body may be doing, and the names that artists give to each.

use crate::geometry::Vec2;
use crate::locomotion::AnimState;
use crate::nav::Gait;
use crate::physics::Body;

/// Tiles a second under which a body stands still, and the share of its top speed under which it walks.
const STILL_BELOW: f32 = 0.2;
const WALK_BELOW: f32 = 0.7;

/// The part of another animation that stands in for a missing one.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Whole,
    FirstFrame,
    LastFrame,
    FirstHalf,
}

macro_rules! motions {
    ($($motion:ident: $names:literal, [$($other:ident $part:ident),*];)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Motion {
            $($motion,)*
        }

        impl Motion {
            pub const ALL: [Self; [$($names),*].len()] = [$(Self::$motion),*];

            /// In lower case with no separators, the likeliest first.
            pub fn names(self) -> impl Iterator<Item = &'static str> + Clone {
                [$($names),*][self as usize].split(' ')
            }

            /// The first of these that a sprite has stands in for it.
            pub(super) fn fallbacks(self) -> &'static [(Self, Part)] {
                [$(&[$((Self::$other, Part::$part)),*][..]),*][self as usize]
            }
        }
    };
}

motions! {
    Idle: "idle stand standing default", [Hover Whole, Fly Whole, Walk FirstFrame, Run FirstFrame];
    Walk: "walk walking move moving", [Run Whole, Fly Whole];
    Run: "run running sprint", [Walk Whole, Fly Whole];
    Jump: "jump jumpup jumping rise leap hop", [Fall Whole, Fly Whole, Run FirstFrame, Walk FirstFrame];
    Fall: "fall jumpdown falling jumpfall", [Jump LastFrame, Fly Whole, Run FirstFrame, Walk FirstFrame];
    Climb: "climb climbing ladder", [Walk Whole, Run Whole];
    Crouch: "crouch idlecrouch crouchidle crouching duck", [Crawl FirstFrame];
    Crawl: "crawl crouchwalk crawling sneak", [Crouch Whole, Walk Whole, Run Whole];
    Fly: "fly flying flight flap swim", [Run Whole, Walk Whole, Hover Whole];
    Hover: "hover float", [Fly Whole];
    Land: "land landing", [];
    Windup: "windup anticipation prepare", [Strike FirstHalf];
    Strike: "strike attack melee slash bite punch kick", [];
    Shoot: "spit shoot throw fire cast", [];
    Hurt: "hurt hit takehit gethit damage damaged", [];
    Stunned: "stunned stun dizzy", [Hurt LastFrame];
    Die: "die death dying dead", [];
    Lit: "lit on open active", [];
}

impl Motion {
    /// A body that clings is given as if it were on a floor.
    pub fn of_body(body: &Body, anim: AnimState, gait: &Gait) -> Self {
        let Vec2 { x: across, y: down } = body.velocity;
        let is_low = body.size.y < gait.height - 0.01;
        let is_aloft = gait.flies && !body.grounded && matches!(anim, AnimState::Idle | AnimState::Run);
        match (if is_aloft { AnimState::Fly } else { anim }, body.grounded, across.abs() < STILL_BELOW) {
            (AnimState::Climb, ..) => Self::Climb,
            (AnimState::Fly, ..) if body.velocity.length() < STILL_BELOW => Self::Hover,
            (AnimState::Fly, ..) => Self::Fly,
            (_, false, _) if down < 0.0 => Self::Jump,
            (_, false, _) => Self::Fall,
            (_, true, true) if is_low => Self::Crouch,
            (_, true, false) if is_low => Self::Crawl,
            (_, true, true) => Self::Idle,
            _ if across.abs() < gait.speed * WALK_BELOW => Self::Walk,
            _ => Self::Run,
        }
    }

    /// The one that has this among its names.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|motion| motion.names().any(|own| is_same_name(own, name)))
    }

    /// Which of `names` is this motion's. Failing a whole name, it takes the shortest with one of its own as a
    /// word, such as `Hero_Run (32x32)`.
    pub(super) fn find(self, names: &[&str]) -> Option<usize> {
        let whole = self.names().find_map(|own| names.iter().position(|name| is_same_name(own, name)));
        whole.or_else(|| {
            let rank = |(index, name): (usize, &&str)| {
                let words = words(name);
                let (own, length) = self.longest_name_in(&words)?;
                let has_longer = |other: &Self| other.longest_name_in(&words).is_some_and(|it| it.1 > length);
                let is_anothers = Self::ALL.iter().any(has_longer);
                (!is_anothers).then(|| (words.iter().any(|word| word == "left"), words.len(), own, index))
            };
            names.iter().enumerate().filter_map(rank).min().map(|(.., index)| index)
        })
    }

    /// Which of its names is among the words, and whether it is two of them or one.
    fn longest_name_in(self, words: &[String]) -> Option<(usize, usize)> {
        let spells = |own: &str, run: &[String]| own.bytes().eq(run.iter().flat_map(|word| word.bytes()));
        let of_length =
            |length| self.names().position(|own| words.windows(length).any(|run| spells(own, run)));
        [2, 1].into_iter().find_map(|length| Some((of_length(length)?, length)))
    }
}

/// But for letter case, spaces and punctuation.
pub(super) fn is_same_name(a: &str, b: &str) -> bool {
    let letters = |name| str::chars(name).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
    letters(a).eq(letters(b))
}

/// `heroJump_up2` is `hero`, `jump` and `up`.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().take(200).collect();
    let is_one_word = |a: &char, b: &char| {
        a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
    };
    let words = letters.chunk_by(is_one_word).filter(|word| word[0].is_alphabetic());
    words.map(|word| String::from_iter(word).to_lowercase()).collect()
}
