//! The rules that bodies meet: blows, embers, noise and projectiles.

pub mod combat;
pub mod embers;
pub mod noise;
pub mod projectiles;
