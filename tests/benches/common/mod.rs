//! What both benchmark programs use.
#![allow(dead_code)]

pub mod crowds;
pub mod editing;
pub mod harness;
pub mod rooms;
pub mod sitting;
#[path = "../../support/mod.rs"]
pub mod support;
