//! The game's constants. Each key is declared once, with its default, range, unit and help.

mod key;
mod movement;
mod read;
mod rules;
mod splice;
mod vision;
mod world;

pub use key::TuningKey;
pub use movement::*;
pub use read::{TuningOverride, annotated_text, read};
pub use rules::*;
pub use splice::{read_strict, splice};
pub use vision::*;
pub use world::*;

macro_rules! sections {
    ($($field:ident: $section:ident,)*) => {
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Tuning {
            $(pub $field: $section,)*
        }

        /// Each section's help and keys, in the order of the file.
        const SECTIONS: &[(&str, &[TuningKey])] = &[$(($section::HELP, $section::KEYS),)*];
    };
}

sections! {
    physics: PhysicsTuning,
    player: PlayerTuning,
    jump: JumpTuning,
    nav: NavTuning,
    blocks: BlockTuning,
    world: WorldTuning,
    rain: RainTuning,
    sight: SightTuning,
    ambient: AmbientTuning,
    light: LightTuning,
    hints: HintTuning,
    camera: CameraTuning,
    senses: SensesTuning,
    noise: NoiseTuning,
    stones: StoneTuning,
    combat: CombatTuning,
    ending: EndingTuning,
    script: ScriptTuning,
}

/// Each section's help and keys.
pub fn sections() -> impl Iterator<Item = (&'static str, &'static [TuningKey])> {
    SECTIONS.iter().copied()
}

pub fn keys() -> impl Iterator<Item = &'static TuningKey> {
    SECTIONS.iter().flat_map(|(_, keys)| keys.iter())
}
