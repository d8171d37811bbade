//! How a creature is drawn, as plain data: a script's `look` map.

mod colour;
mod fields;
mod sprite;
mod value;

pub use colour::Colour;
pub use fields::{Look, LookField, LookFieldKind, look_fields};
pub use sprite::{ANIMATION_FIELDS, AnimationFrames, AnimationLook, MAX_FRAMES, SpriteLook};
pub use value::LookValue;

/// The animations that have a pose of their own. Any other name is drawn as whatever the legs are doing.
pub const POSES: [(&str, &str); 11] = [
    ("windup", "Rears back with the jaws open, outlined in red: an attack is coming."),
    ("strike", "Lunges forward, jaws wide."),
    ("spit", "Throws the head forward and empties the sac."),
    ("howl", "Lifts the open muzzle to the sky."),
    ("sniff", "Works the nose along the ground."),
    ("listen", "Holds the head high, with the ears spread."),
    ("crouch", "Lies low, with the eyes narrowed."),
    ("eat", "Chews, head down."),
    ("hurt", "Flinches and flashes."),
    ("stunned", "Sags, with sparks circling the head."),
    ("dead", "Lies flat, with the eyes out."),
];
