//! Behaviour tests written in Rhai.
