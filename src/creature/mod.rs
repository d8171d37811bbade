//! Personalities as plain data, senses, minds and the leaves.
