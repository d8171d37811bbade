//! Keys for the rules that creatures react to.

use super::key::section;

section! {
    /// The lamp's shutter, and what creatures notice.
    senses: SensesTuning {}
}

section! {
    /// How far sounds carry.
    noise: NoiseTuning {}
}

section! {
    /// Thrown stones.
    stones: StoneTuning {}
}

section! {
    /// Health and hits.
    combat: CombatTuning {}
}

section! {
    /// What scripts may spend.
    script: ScriptTuning {}
}
