//! The fields of a look. Each is declared once, with its default, range and help.

use glam::{DVec2, Vec2};

use super::sprite::FPS_RANGE;
use super::{Colour, LookValue, SpriteLook};
use crate::diagnostic::did_you_mean;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LookFieldKind {
    Colour,
    Flag,
    Whole {
        min: f64,
        max: f64,
    },
    Number {
        min: f64,
        max: f64,
    },
    File,
    /// Two whole numbers.
    Pair {
        min: f64,
        max: f64,
    },
    Animations,
}

/// What the reference shows as the default of a field that has none.
const UNSET: &str = "()";
const MAX_PIXELS: f64 = 8192.0;

#[derive(Debug)]
pub struct LookField {
    pub name: &'static str,
    pub kind: LookFieldKind,
    pub help: &'static str,
    /// The field's value in a look, as a script would write it.
    pub show: fn(&Look) -> String,
    store: LookFieldSetter,
}

#[derive(Debug)]
enum LookFieldSetter {
    Colour(fn(&mut Look, Colour)),
    Flag(fn(&mut Look, bool)),
    Number(fn(&mut Look, f64)),
    Text(fn(&mut Look, &str)),
    Pair(fn(&mut Look, Vec2)),
    Animations,
}

macro_rules! look {
    (
        colours { $(#[doc = $colour_help:literal] $colour:ident = $rgb:literal;)* }
        numbers {
            $(#[doc = $help:literal] $name:ident: $type:ty = $default:literal, $min:literal => $max:literal;)*
        }
    ) => {
        /// Lengths are in body sizes (the mean of the body's width and height), so a look fits any body.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Look {
            pub hidden: bool,
            pub sprite: SpriteLook,
            $(#[doc = $colour_help] pub $colour: Colour,)*
            $(#[doc = $help] pub $name: $type,)*
        }

        impl Default for Look {
            fn default() -> Self {
                let sprite = SpriteLook::default();
                Self { hidden: false, sprite, $($colour: Colour::hex($rgb),)* $($name: $default,)* }
            }
        }

        const SHAPE_FIELDS: &[LookField] = &[
            LookField {
                name: "hidden",
                kind: LookFieldKind::Flag,
                help: "Never drawn, sensed, touched or hit: a director for a room.",
                show: |look| look.hidden.to_string(),
                store: LookFieldSetter::Flag(|look, hidden| look.hidden = hidden),
            },
            $(LookField {
                name: stringify!($colour),
                kind: LookFieldKind::Colour,
                help: $colour_help.trim_ascii(),
                show: |look| format!("\"{}\"", look.$colour),
                store: LookFieldSetter::Colour(|look, colour| look.$colour = colour),
            },)*
            $(LookField {
                name: stringify!($name),
                kind: if 0.5 as $type as f64 == 0.0 {
                    LookFieldKind::Whole { min: $min as f64, max: $max as f64 }
                } else {
                    LookFieldKind::Number { min: $min as f64, max: $max as f64 }
                },
                help: $help.trim_ascii(),
                show: |look| look.$name.to_string(),
                store: LookFieldSetter::Number(|look, number| look.$name = number as $type),
            },)*
        ];
    };
}

look! {
    colours {
        /// The hide.
        colour = 0x2a2f3c;
        /// Spines, stripes, wings, the sac and the insides of the ears.
        accent = 0x7d8aa3;
        /// The glow of the eyes.
        eye_colour = 0xd8f4ff;
    }
    numbers {
        /// Joints in the spine. More bend more smoothly.
        segments: u8 = 4, 2 => 16;
        /// From the hips to the shoulders, in body sizes.
        length: f32 = 0.75, 0.1 => 4;
        /// Thickness of the chest, in body sizes.
        girth: f32 = 0.42, 0.05 => 1.5;
        /// Thickness of the hips, as a share of the chest's.
        hips: f32 = 0.8, 0.1 => 2.5;
        /// 0 carries the spine level, 1 stands it on end.
        upright: f32 = 0.0, 0 => 1;
        /// How far the back arches.
        hunch: f32 = 0.1, 0 => 1;
        /// Height of the hips above the ground, as a share of the body's height.
        stance: f32 = 0.55, 0.1 => 1;
        /// Length of the neck, in body sizes.
        neck: f32 = 0.2, 0 => 2;
        /// Width of the skull, in body sizes.
        head: f32 = 0.36, 0.05 => 1.5;
        /// Length of the jaws, in body sizes.
        snout: f32 = 0.2, 0 => 1.5;
        /// Length of the ears, in body sizes.
        ears: f32 = 0.0, 0 => 1.5;
        /// Length of the horns, in body sizes.
        horns: f32 = 0.0, 0 => 1.5;
        /// Length of the feelers, in body sizes.
        antennae: f32 = 0.0, 0 => 2;
        /// How many eyes show. 0 is blind.
        eyes: u8 = 2, 0 => 8;
        /// Width of an eye, in body sizes.
        eye_size: f32 = 0.09, 0.02 => 0.5;
        /// How many legs. They are spread in pairs from the hips to the shoulders.
        legs: u8 = 4, 0 => 16;
        /// Thickness of a leg, in body sizes.
        leg_width: f32 = 0.12, 0.02 => 0.5;
        /// 0 keeps the legs under the body like a dog's, 1 spreads them with high knees like a spider's.
        sprawl: f32 = 0.0, 0 => 1;
        /// Length of a pair of arms that hang from the shoulders, in body sizes.
        arms: f32 = 0.0, 0 => 2;
        /// Length of the tail, in body sizes.
        tail: f32 = 0.5, 0 => 5;
        /// 0 tapers the tail like a whip, 1 swells it like a brush.
        brush: f32 = 0.0, 0 => 1;
        /// Length of a wing, in body sizes.
        wings: f32 = 0.0, 0 => 3;
        /// Height of the spines along the back, in body sizes.
        spines: f32 = 0.0, 0 => 1;
        /// Length of the shaggy coat, in body sizes.
        fur: f32 = 0.0, 0 => 1;
        /// Bands of the accent colour across the back.
        stripes: u8 = 0, 0 => 16;
        /// Width of a glowing pouch under the throat, in body sizes.
        sac: f32 = 0.0, 0 => 1.5;
        /// How strongly the accent colour shines.
        glow: f32 = 0.0, 0 => 1;
    }
}

const SPRITE_FIELDS: &[LookField] = &[
    LookField {
        name: "sprite",
        kind: LookFieldKind::File,
        help: "An image, an Aseprite file or a folder of frames in `assets/sprites`, to draw in place of a \
               shape. `\"\"` is none.",
        show: |look| format!("\"{}\"", look.sprite.file.as_deref().unwrap_or_default()),
        store: LookFieldSetter::Text(|look, file| look.sprite.file = (!file.is_empty()).then(|| file.into())),
    },
    LookField {
        name: "frame",
        kind: LookFieldKind::Pair { min: 1.0, max: MAX_PIXELS },
        help: "Width and height of a sheet's frames, in pixels. Unless set, an image is one frame.",
        show: |look| look.sprite.frame.map_or(UNSET.into(), |size| size.to_string()),
        store: LookFieldSetter::Pair(|look, size| look.sprite.frame = Some(size.as_uvec2())),
    },
    LookField {
        name: "spacing",
        kind: LookFieldKind::Whole { min: 0.0, max: 256.0 },
        help: "Pixels between a sheet's frames.",
        show: |look| look.sprite.spacing.to_string(),
        store: LookFieldSetter::Number(|look, pixels| look.sprite.spacing = pixels as u32),
    },
    LookField {
        name: "pixels",
        kind: LookFieldKind::Number { min: 1.0, max: MAX_PIXELS },
        help: "The sprite's pixels to a tile. Unless set, the power of two that best fits it to the body.",
        show: |look| look.sprite.pixels.map_or(UNSET.into(), |pixels| pixels.to_string()),
        store: LookFieldSetter::Number(|look, pixels| look.sprite.pixels = Some(pixels as f32)),
    },
    LookField {
        name: "fps",
        kind: LookFieldKind::Number { min: FPS_RANGE.0, max: FPS_RANGE.1 },
        help: "Frames a second. Unless set, an Aseprite file's own timing, or else 10.",
        show: |look| look.sprite.fps.map_or(UNSET.into(), |fps| fps.to_string()),
        store: LookFieldSetter::Number(|look, fps| look.sprite.fps = Some(fps as f32)),
    },
    LookField {
        name: "animations",
        kind: LookFieldKind::Animations,
        help: "Each is a list of frames, the name of a tag or a subfolder, or `#{ frames, fps, loops }`.",
        show: |_| "#{}".into(),
        store: LookFieldSetter::Animations,
    },
    LookField {
        name: "offset",
        kind: LookFieldKind::Pair { min: -MAX_PIXELS, max: MAX_PIXELS },
        help: "Moves the sprite this many of its pixels forward and down.",
        show: |look| look.sprite.offset.to_string(),
        store: LookFieldSetter::Pair(|look, offset| look.sprite.offset = offset),
    },
    LookField {
        name: "flip",
        kind: LookFieldKind::Flag,
        help: "For a sprite that was drawn facing left.",
        show: |look| look.sprite.flip.to_string(),
        store: LookFieldSetter::Flag(|look, flip| look.sprite.flip = flip),
    },
];

pub fn look_fields() -> impl Iterator<Item = &'static LookField> {
    SPRITE_FIELDS.iter().chain(SHAPE_FIELDS)
}

impl Look {
    /// Sets one field, or says what the field may take.
    pub fn set(&mut self, key: &str, value: LookValue) -> Result<(), String> {
        let field = look_fields().find(|field| field.name == key).ok_or_else(|| {
            format!("a look has no field `{key}`{}", did_you_mean(key, look_fields().map(|field| field.name)))
        })?;
        let wrong = || format!("`{key}` must be {}, not {value}", field.kind);
        match (&field.store, &value) {
            (LookFieldSetter::Colour(store), LookValue::Text(text)) => store(self, text.parse()?),
            (LookFieldSetter::Text(store), LookValue::Text(text)) => store(self, text),
            (LookFieldSetter::Number(store), &LookValue::Number(number)) if field.kind.accepts(number) => {
                store(self, number)
            }
            (LookFieldSetter::Flag(store), &LookValue::Flag(flag)) => store(self, flag),
            (LookFieldSetter::Pair(store), LookValue::List(items)) => match items[..] {
                [LookValue::Number(x), LookValue::Number(y)]
                    if field.kind.accepts(x) && field.kind.accepts(y) =>
                {
                    store(self, DVec2::new(x, y).as_vec2())
                }
                _ => return Err(wrong()),
            },
            (LookFieldSetter::Animations, LookValue::Map(entries)) => {
                for (name, value) in entries {
                    self.sprite.set_animation(name, value)?;
                }
            }
            _ => return Err(wrong()),
        }
        Ok(())
    }
}

impl LookFieldKind {
    fn accepts(self, number: f64) -> bool {
        match self {
            Self::Colour | Self::Flag | Self::File | Self::Animations => false,
            Self::Whole { min, max } | Self::Pair { min, max } => {
                (min..=max).contains(&number) && number.fract() == 0.0
            }
            Self::Number { min, max } => (min..=max).contains(&number),
        }
    }
}

impl std::fmt::Display for LookFieldKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Colour => f.write_str("a colour like \"#8fa3b0\""),
            Self::Flag => f.write_str("true or false"),
            Self::File => f.write_str("a name in quotes"),
            Self::Pair { min, max } => write!(f, "two whole numbers from {min} to {max}, such as [16, 16]"),
            Self::Animations => f.write_str("a map from names to frames"),
            Self::Whole { min, max } => write!(f, "a whole number from {min} to {max}"),
            Self::Number { min, max } => write!(f, "a number from {min} to {max}"),
        }
    }
}
