//! A tree runtime that knows no creature.
