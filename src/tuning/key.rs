//! What is known about one tuning key, and the macro that declares a section of them.

use super::Tuning;

#[derive(Debug)]
pub struct TuningKey {
    pub section: &'static str,
    pub name: &'static str,
    pub min: f64,
    pub max: f64,
    pub is_integer: bool,
    pub unit: &'static str,
    pub help: &'static str,
    pub get: fn(&Tuning) -> f64,
    pub set: fn(&mut Tuning, f64),
}

impl PartialEq for TuningKey {
    fn eq(&self, other: &Self) -> bool {
        (self.section, self.name) == (other.section, other.name)
    }
}

impl TuningKey {
    /// As in `--set`: `player.jump_height`.
    pub fn path(&self) -> String {
        format!("{}.{}", self.section, self.name)
    }

    /// The number in `written` if this key may take it, else what it may take.
    pub fn parse_value(&self, written: &str) -> Result<f64, String> {
        let allowed =
            |value: &f64| (self.min..=self.max).contains(value) && (!self.is_integer || value.fract() == 0.0);
        written.trim().replace('_', "").parse().ok().filter(allowed).ok_or_else(|| {
            let kind = if self.is_integer { "a whole number" } else { "a number" };
            let Self { min, max, unit, .. } = self;
            format!("`{}` must be {kind} from {min} to {max} ({unit}), not {written}", self.path())
        })
    }
}

/// Declares a section. A key reads `name: type = default, min => max, "unit";` under its help.
macro_rules! section {
    (
        $(#[doc = $section_help:literal])+
        $field:ident: $section:ident {
            $(
                $(#[doc = $help:literal])+
                $name:ident: $kind:ty = $default:literal, $min:literal => $max:literal, $unit:literal;
            )*
        }
    ) => {
        $(#[doc = $section_help])+
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $section {
            $($(#[doc = $help])+ pub $name: $kind,)*
        }

        impl Default for $section {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl $section {
            pub(super) const HELP: &str = concat!($($section_help),+);
            pub(super) const KEYS: &[super::TuningKey] = &[$(super::TuningKey {
                section: stringify!($field),
                name: stringify!($name),
                min: $min as f64,
                max: $max as f64,
                is_integer: 0.5 as $kind as f64 == 0.0,
                unit: $unit,
                help: concat!($($help),+),
                get: |tuning| f64::from(tuning.$field.$name),
                set: |tuning, value| tuning.$field.$name = value as $kind,
            },)*];
        }
    };
}
pub(super) use section;
