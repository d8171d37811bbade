//! The fields of a look. Each is declared once, with its default, range and help.

use super::Colour;
use crate::diagnostic::did_you_mean;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LookFieldKind {
    Colour,
    Flag,
    Whole { min: f64, max: f64 },
    Number { min: f64, max: f64 },
}

/// What a script gave for a field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LookValue<'a> {
    Flag(bool),
    Number(f64),
    Text(&'a str),
}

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
            $(#[doc = $colour_help] pub $colour: Colour,)*
            $(#[doc = $help] pub $name: $type,)*
        }

        impl Default for Look {
            fn default() -> Self {
                Self { hidden: false, $($colour: Colour::hex($rgb),)* $($name: $default,)* }
            }
        }

        pub const FIELDS: &[LookField] = &[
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

impl Look {
    /// Sets one field, or says what the field may take.
    pub fn set(&mut self, key: &str, value: LookValue) -> Result<(), String> {
        let field = FIELDS.iter().find(|field| field.name == key).ok_or_else(|| {
            format!("a look has no field `{key}`{}", did_you_mean(key, FIELDS.iter().map(|field| field.name)))
        })?;
        match (&field.store, value) {
            (LookFieldSetter::Colour(store), LookValue::Text(text)) => store(self, text.parse()?),
            (LookFieldSetter::Number(store), LookValue::Number(number)) if field.kind.accepts(number) => {
                store(self, number)
            }
            (LookFieldSetter::Flag(store), LookValue::Flag(flag)) => store(self, flag),
            (_, LookValue::Flag(flag)) => return Err(format!("`{key}` must be {}, not {flag}", field.kind)),
            (_, LookValue::Number(number)) => {
                return Err(format!("`{key}` must be {}, not {number}", field.kind));
            }
            (_, LookValue::Text(text)) => {
                return Err(format!("`{key}` must be {}, not \"{text}\"", field.kind));
            }
        }
        Ok(())
    }
}

impl LookFieldKind {
    fn accepts(self, number: f64) -> bool {
        match self {
            Self::Colour | Self::Flag => false,
            Self::Whole { min, max } => (min..=max).contains(&number) && number.fract() == 0.0,
            Self::Number { min, max } => (min..=max).contains(&number),
        }
    }
}

impl std::fmt::Display for LookFieldKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Colour => f.write_str("a colour like \"#8fa3b0\""),
            Self::Flag => f.write_str("true or false"),
            Self::Whole { min, max } => write!(f, "a whole number from {min} to {max}"),
            Self::Number { min, max } => write!(f, "a number from {min} to {max}"),
        }
    }
}
