//! The fields of a look that name a sprite and say how to cut and play it.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{UVec2, Vec2};

use super::LookValue;
use crate::diagnostic::did_you_mean_or_list;

pub const FPS_RANGE: (f64, f64) = (0.1, 240.0);
/// In one sprite, and in one of its animations.
pub const MAX_FRAMES: usize = 4096;
pub const ANIMATION_FIELDS: [(&str, &str); 3] = [
    ("frames", "A list of frames, or the name of one of the file's own animations."),
    ("fps", "Frames a second, for this animation alone."),
    ("loops", "`false` stops on the last frame."),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpriteLook {
    /// A path from `assets/sprites`. With none, the look is drawn from its other fields.
    pub file: Option<Rc<str>>,
    pub frame: Option<UVec2>,
    pub spacing: u32,
    pub pixels: Option<f32>,
    pub fps: Option<f32>,
    pub offset: Vec2,
    pub flip: bool,
    pub animations: BTreeMap<Rc<str>, AnimationLook>,
}

/// One entry of `animations`.
#[derive(Clone, Debug, PartialEq)]
pub struct AnimationLook {
    pub frames: AnimationFrames,
    pub fps: Option<f32>,
    pub loops: Option<bool>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum AnimationFrames {
    Listed(Vec<usize>),
    /// Those of one of the file's own animations.
    Named(Rc<str>),
}

impl SpriteLook {
    pub fn set_animation(&mut self, name: &str, value: &LookValue) -> Result<(), String> {
        let mut animation =
            AnimationLook { frames: AnimationFrames::Named(name.into()), fps: None, loops: None };
        let fields = match value {
            LookValue::Map(fields) => fields.iter().map(|(key, value)| (*key, value)).collect(),
            frames => vec![("frames", frames)],
        };
        for (key, value) in fields {
            let (min, max) = FPS_RANGE;
            let wrong =
                |takes: &str| format!("in the animation `{name}`, `{key}` must be {takes}, not {value}");
            match (key, value) {
                ("frames", LookValue::Text(own)) => animation.frames = AnimationFrames::Named((*own).into()),
                ("frames", _) => {
                    let takes =
                        format!("a list of 1 to {MAX_FRAMES} frames that count from 0, such as [0, 1]");
                    animation.frames =
                        AnimationFrames::Listed(frame_list(value).ok_or_else(|| wrong(&takes))?);
                }
                ("fps", &LookValue::Number(fps)) if (min..=max).contains(&fps) => {
                    animation.fps = Some(fps as f32)
                }
                ("fps", _) => return Err(wrong(&format!("a number from {min} to {max}"))),
                ("loops", &LookValue::Flag(loops)) => animation.loops = Some(loops),
                ("loops", _) => return Err(wrong("true or false")),
                _ => {
                    let hint = did_you_mean_or_list(key, ANIMATION_FIELDS.map(|(name, _)| name));
                    return Err(format!("an animation has no field `{key}`{hint}"));
                }
            }
        }
        self.animations.insert(name.into(), animation);
        Ok(())
    }
}

fn frame_list(value: &LookValue) -> Option<Vec<usize>> {
    let items = match value {
        LookValue::List(items) => &items[..],
        one => std::slice::from_ref(one),
    };
    let index = |item: &LookValue| match *item {
        LookValue::Number(index) if index >= 0.0 && index.fract() == 0.0 => Some(index as usize),
        _ => None,
    };
    if (1..=MAX_FRAMES).contains(&items.len()) { items.iter().map(index).collect() } else { None }
}
