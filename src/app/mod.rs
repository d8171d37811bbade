//! The window and its keys.
