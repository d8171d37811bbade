//! The rules that bodies meet: blows, contact, health, embers, noise and projectiles.

pub mod body_index;
pub mod combat;
pub mod contact;
pub mod embers;
pub mod health;
pub mod noise;
pub mod projectiles;
