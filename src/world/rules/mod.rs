//! The rules that bodies meet: blows, contact, health, holds, embers, noise and projectiles.

pub mod body_index;
pub mod combat;
pub mod contact;
pub mod embers;
pub mod health;
pub mod holds;
pub mod noise;
pub mod projectiles;
