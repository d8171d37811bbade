//! Source text into personalities, and calling closures.
