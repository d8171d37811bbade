//! What a script's animation and a creature's alertness ask of its body.

use crate::creature::AlertLevel;
use crate::view::draw::lerp;
use crate::view::snapshot::CreatureView;

macro_rules! pose {
    ($($(#[$help:meta])* $name:ident,)*) => {
        #[derive(Clone, Copy, Default)]
        pub struct PoseParams {
            $($(#[$help])* pub $name: f32,)*
        }

        impl PoseParams {
            pub fn eased(self, toward: Self, t: f32) -> Self {
                Self { $($name: lerp(self.$name, toward.$name, t),)* }
            }
        }
    };
}

pose! {
    /// 1 lies on the ground.
    sink,
    /// The body's shift forward, in body sizes.
    lunge,
    /// How far the shoulders rise, in radians.
    rear,
    /// How far the neck and the muzzle turn down, in radians.
    nod,
    /// 1 is wide open.
    jaw,
    /// 1 is pricked, -1 laid back.
    ears,
    /// 1 shuts the eyes.
    squint,
    /// 1 raises the spines and the fur, and fills the sac.
    bristle,
    /// 1 outlines the body in red.
    warning,
    /// 1 is all white.
    flash,
}

impl PoseParams {
    /// `age` is the seconds since the animation began.
    pub fn of(creature: &CreatureView, age: f32) -> Self {
        let none = Self::default();
        let alert_pose = match creature.alert {
            AlertLevel::Calm => Self { nod: 0.1, squint: 0.2, ..none },
            AlertLevel::Suspicious => Self { nod: -0.2, rear: 0.08, ears: 1.0, squint: -0.2, ..none },
            AlertLevel::Hunting => Self { nod: 0.25, sink: 0.1, ears: -0.6, jaw: 0.28, bristle: 0.5, ..none },
        };
        let attacking = Self { ears: -1.0, bristle: 1.0, ..none };
        let pulse = |pace: f32| 0.5 + 0.5 * (age * pace).cos();
        match creature.pose.as_deref().unwrap_or_default() {
            "windup" => {
                let warning = 0.7 + 0.3 * pulse(32.0);
                Self { sink: 0.35, lunge: -0.28, rear: 0.3, nod: -0.1, jaw: 0.85, warning, ..attacking }
            }
            "strike" => Self { lunge: 0.4, rear: -0.1, nod: 0.15, jaw: 1.0, ..attacking },
            "spit" => Self { lunge: 0.2, nod: 0.1, jaw: 1.0, bristle: -0.7, ..none },
            "howl" => {
                let jaw = 0.5 + 0.15 * pulse(14.0);
                Self { sink: 0.25, rear: 0.5, nod: -1.0, jaw, ears: -1.0, squint: 0.8, ..none }
            }
            "sniff" => Self { rear: -0.2, nod: 0.85 + 0.15 * pulse(16.0), ears: 0.5, ..none },
            "listen" => Self { rear: 0.15, nod: -0.45, ears: 1.2 + 0.25 * pulse(9.0), ..none },
            "crouch" => Self { sink: 0.65, nod: 0.2, ears: -0.8, squint: 0.55, ..none },
            "eat" => Self { sink: 0.2, rear: -0.2, nod: 0.9, jaw: 0.6 * pulse(15.0), ..none },
            "hurt" => {
                let flash = (1.0 - age * 5.0).max(0.0);
                Self { lunge: -0.2, rear: 0.35, nod: -0.5, jaw: 0.7, squint: 0.8, flash, ..none }
            }
            "stunned" => {
                Self { sink: 0.6, nod: 0.3 + 0.35 * pulse(6.0), jaw: 0.35, ears: -0.5, squint: 0.7, ..none }
            }
            "dead" => Self { sink: 1.0, nod: 0.1, jaw: 0.3, ears: -1.0, squint: 1.0, bristle: -0.5, ..none },
            _ => alert_pose,
        }
    }
}
