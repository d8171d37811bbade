//! What a script's animation and a creature's alertness ask of its body.

use crate::creature::AlertLevel;
use crate::view::chance::mix;
use crate::view::scene::CreatureView;

macro_rules! pose {
    ($($(#[$help:meta])* $name:ident,)*) => {
        #[derive(Clone, Copy, Default)]
        pub struct Pose {
            $($(#[$help])* pub $name: f32,)*
        }

        impl Pose {
            pub fn eased(self, toward: Self, share: f32) -> Self {
                Self { $($name: mix(self.$name, toward.$name, share),)* }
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
    menace,
    /// 1 is all white.
    flash,
}

impl Pose {
    /// `age` is the seconds since the animation began.
    pub fn of(figure: &CreatureView, age: f32) -> Self {
        let none = Self::default();
        let bearing = match figure.alert {
            AlertLevel::Calm => Self { nod: 0.1, squint: 0.2, ..none },
            AlertLevel::Suspicious => Self { nod: -0.2, rear: 0.08, ears: 1.0, squint: -0.2, ..none },
            AlertLevel::Hunting => Self { nod: 0.25, sink: 0.1, ears: -0.6, jaw: 0.28, bristle: 0.5, ..none },
        };
        let throb = |pace: f32| 0.5 + 0.5 * (age * pace).cos();
        match figure.pose.as_deref().unwrap_or_default() {
            "windup" => {
                let menace = 0.7 + 0.3 * throb(32.0);
                Self {
                    sink: 0.35,
                    lunge: -0.28,
                    rear: 0.3,
                    nod: -0.1,
                    jaw: 0.85,
                    ears: -1.0,
                    bristle: 1.0,
                    menace,
                    ..none
                }
            }
            "strike" => {
                Self { lunge: 0.4, rear: -0.1, nod: 0.15, jaw: 1.0, ears: -1.0, bristle: 1.0, ..none }
            }
            "spit" => Self { lunge: 0.2, nod: 0.1, jaw: 1.0, bristle: -0.7, ..none },
            "howl" => Self {
                sink: 0.25,
                rear: 0.5,
                nod: -1.0,
                jaw: 0.5 + 0.15 * throb(14.0),
                ears: -1.0,
                squint: 0.8,
                ..none
            },
            "sniff" => Self { rear: -0.2, nod: 0.85 + 0.15 * throb(16.0), ears: 0.5, ..none },
            "listen" => Self { rear: 0.15, nod: -0.45, ears: 1.2 + 0.25 * throb(9.0), ..none },
            "crouch" => Self { sink: 0.65, nod: 0.2, ears: -0.8, squint: 0.55, ..none },
            "eat" => Self { sink: 0.2, rear: -0.2, nod: 0.9, jaw: 0.6 * throb(15.0), ..none },
            "hurt" => Self {
                lunge: -0.2,
                rear: 0.35,
                nod: -0.5,
                jaw: 0.7,
                squint: 0.8,
                flash: (1.0 - age * 5.0).max(0.0),
                ..none
            },
            "stunned" => {
                Self { sink: 0.6, nod: 0.3 + 0.35 * throb(6.0), jaw: 0.35, ears: -0.5, squint: 0.7, ..none }
            }
            "dead" => Self { sink: 1.0, nod: 0.1, jaw: 0.3, ears: -1.0, squint: 1.0, bristle: -0.5, ..none },
            _ => bearing,
        }
    }
}
