//! What a body does to others, and they to it, whatever its trees are doing.

use crate::look::Colour;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// To its prey, while their boxes overlap.
    pub damage: u32,
    pub stomp: bool,
    /// Tiles that a stomp throws the player up.
    pub bounce: f32,
}

/// The fields of `body` that its graph does not depend on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyTraits {
    /// Knock-back is divided by this.
    pub weight: f32,
    pub platform: bool,
    /// Tiles that it keeps from others when it stops.
    pub spacing: f32,
    /// Whether stones stun it.
    pub stuns: bool,
    /// Tiles that it can get from its summoner or its home. There is no limit at 0.
    pub leash: f32,
    /// Tiles a second that its velocity can change by in a second. There is no limit at 0.
    pub acceleration: f32,
    /// A flyer does not fall while it is knocked back.
    pub hovers: bool,
    pub intangible: bool,
    /// Cover hides it from the player.
    pub lurks: bool,
}

/// There is none while its radius is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CarriedLight {
    pub radius: f32,
    pub colour: Colour,
}

impl Default for Contact {
    fn default() -> Self {
        Self { damage: 0, stomp: false, bounce: 3.0 }
    }
}

impl Default for BodyTraits {
    fn default() -> Self {
        Self {
            weight: 1.0,
            platform: false,
            spacing: 0.0,
            stuns: true,
            leash: 0.0,
            acceleration: 0.0,
            hovers: false,
            intangible: false,
            lurks: false,
        }
    }
}

impl Default for CarriedLight {
    fn default() -> Self {
        Self { radius: 0.0, colour: Colour::hex(0xffd9a0) }
    }
}
