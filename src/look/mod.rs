//! What a creature looks like, as plain data.
