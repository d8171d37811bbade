//! Rays and the fan.
