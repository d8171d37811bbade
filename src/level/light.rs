//! A light that is part of a room.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::geometry::{Cell, Vec2};
use crate::look::Colour;

#[derive(Clone, Debug, PartialEq)]
pub struct FixedLight {
    pub cell: Cell,
    /// In tiles.
    pub radius: f32,
    pub colour: Colour,
    /// It is lit only while this is on.
    pub signal: Option<Rc<str>>,
    /// It is dark while this is on.
    pub off: Option<Rc<str>>,
}

impl FixedLight {
    pub(super) const RADIUS: f32 = 5.0;
    pub(super) const MAX_RADIUS: f32 = 30.0;
    /// In one room.
    pub(super) const MAX_COUNT: usize = 256;
    pub(super) const COLOUR: Colour = Colour::hex(0xffb866);

    /// Where it shines from.
    pub fn at(&self) -> Vec2 {
        self.cell.centre()
    }

    /// `signals` are those that are on.
    pub fn is_on(&self, signals: &BTreeSet<Rc<str>>) -> bool {
        self.signal.as_ref().is_none_or(|name| signals.contains(name))
            && self.off.as_ref().is_none_or(|name| !signals.contains(name))
    }

    pub fn signals(&self) -> impl Iterator<Item = &Rc<str>> {
        self.signal.iter().chain(&self.off)
    }
}
