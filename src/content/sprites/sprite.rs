//! One look's sprite: its animations, and where its frames go on a body.

use std::rc::Rc;

use glam::{Vec2, vec2};

use super::frames::{FrameSet, LookFault, SpriteFrame};
use super::motion::{Motion, Part, is_same_name};
use crate::diagnostic::{did_you_mean_or, list_first};
use crate::geometry::Facing;
use crate::look::{AnimationFrames, AnimationLook, SpriteLook};
use crate::media::PictureTag;

const DEFAULT_SECONDS: f32 = 0.1;
/// So that a time that is exactly a frame's start is in that frame, whatever its rounding.
const EPSILON: f32 = 1e-4;

#[derive(Clone)]
pub struct Animation {
    /// Each frame, and the seconds from the start at which it ends. There is at least one.
    steps: Rc<[(usize, f32)]>,
    /// How many times the look or the file says that it plays, if either does.
    plays: Option<f32>,
}

impl Animation {
    fn new(frames: impl IntoIterator<Item = (usize, f32)>, plays: Option<f32>) -> Self {
        let mut end = 0.0;
        let step = |(frame, seconds): (usize, f32)| {
            end += seconds;
            (frame, end)
        };
        Self { steps: frames.into_iter().map(step).collect(), plays }
    }

    /// Of one cycle.
    pub fn seconds(&self) -> f32 {
        self.steps[self.steps.len() - 1].1
    }

    /// Of all its cycles, when it is played through.
    pub fn total_seconds(&self) -> f32 {
        self.seconds() * self.plays.filter(|plays| plays.is_finite()).unwrap_or(1.0)
    }

    /// It goes round, unless it says how often it plays.
    pub fn looped(&self, age: f32) -> usize {
        self.frame_at(age, self.plays.unwrap_or(f32::INFINITY))
    }

    /// It stops on its last frame, unless it says that it loops.
    pub fn once(&self, age: f32) -> usize {
        self.frame_at(age, self.plays.unwrap_or(1.0))
    }

    fn frame_at(&self, age: f32, plays: f32) -> usize {
        let (age, last) = (age + EPSILON, self.steps.len() - 1);
        let step = self.steps.partition_point(|&(_, end)| end <= age % self.seconds());
        self.steps[if age < self.seconds() * plays { step.min(last) } else { last }].0
    }

    fn part(&self, part: Part) -> Self {
        let count = self.steps.len();
        let range = match part {
            Part::Whole => return self.clone(),
            Part::FirstFrame => 0..1,
            Part::LastFrame => count - 1..count,
            Part::FirstHalf => 0..(count / 2).max(1),
        };
        Self { steps: self.steps[range].into(), plays: None }
    }

    pub fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.steps, &other.steps)
    }
}

/// What a sprite with no `pixels` is scaled by, and to how many tiles.
#[derive(Clone, Copy)]
pub(super) enum Fit {
    /// A body's frames have room to spare for its weapon and its leaps.
    Drawing(Vec2),
    /// A thing's margins say where it sits in its cell.
    Frame(Vec2),
}

pub struct Sprite {
    file: Rc<str>,
    frames: Rc<FrameSet>,
    /// The look's own, and then the file's.
    animations: Vec<(Rc<str>, Animation)>,
    own: [Option<Animation>; Motion::ALL.len()],
    /// The same, with stand-ins.
    shown: [Option<Animation>; Motion::ALL.len()],
    idle: Animation,
    /// To a tile.
    pub pixels: f32,
    offset: Vec2,
    flip: bool,
}

impl Sprite {
    pub(super) fn new(
        file: &Rc<str>,
        look: &SpriteLook,
        frames: Rc<FrameSet>,
        fit: Fit,
    ) -> Result<Self, LookFault> {
        let mut animations = Vec::new();
        for (name, written) in &look.animations {
            let animation = written_animation(file, written, look.fps, &frames);
            animations
                .push((Rc::clone(name), animation.map_err(|cause| (format!("animations.{name}"), cause))?));
        }
        let of_tag = |tag: &PictureTag| timed(&tag.frames, look.fps, tag.repeats.map(f32::from), &frames);
        animations.extend(frames.tags.iter().map(|tag| (tag.name.as_str().into(), of_tag(tag))));

        let names: Vec<&str> = animations.iter().map(|(name, _)| &**name).collect();
        let find =
            |motion: Motion| motion.find(&names[..look.animations.len()]).or_else(|| motion.find(&names));
        let found = Motion::ALL.map(find);
        let own = found.map(|index| Some(animations[index?].1.clone()));
        let stand_in = |&(other, part): &(Motion, Part)| Some(own[other as usize].as_ref()?.part(part));
        let shown = Motion::ALL.map(|motion| {
            own[motion as usize].clone().or_else(|| motion.fallbacks().iter().find_map(stand_in))
        });
        // One animation with a name of its own, such as `spin`, is all that the sprite does.
        let is_only_one = found.iter().all(Option::is_none);
        let first = animations[0].1.part(if is_only_one { Part::Whole } else { Part::FirstFrame });
        let idle = shown[Motion::Idle as usize].clone().unwrap_or(first);

        let (measured, tiles) = match fit {
            Fit::Drawing(tiles) => (frames.trimmed(idle.looped(0.0)), tiles),
            Fit::Frame(tiles) => (&frames.frames[idle.looped(0.0)], tiles),
        };
        let fit =
            (measured.size.as_vec2().element_sum() / tiles.element_sum()).log2().round().exp2().max(8.0);
        let (pixels, offset, flip) = (look.pixels.unwrap_or(fit), look.offset, look.flip);
        Ok(Self { file: Rc::clone(file), frames, animations, own, shown, idle, pixels, offset, flip })
    }

    pub fn frame(&self, index: usize) -> &SpriteFrame {
        &self.frames.frames[index]
    }

    /// The drawn part of its first idle frame.
    pub fn portrait(&self) -> &SpriteFrame {
        self.frames.trimmed(self.idle.looped(0.0))
    }

    /// Tiles from its feet to the top of that.
    pub fn height(&self) -> f32 {
        let whole = self.frame(self.idle.looped(0.0));
        ((whole.min.y + whole.size.y - self.portrait().min.y) as f32 - self.offset.y) / self.pixels
    }

    /// The same to its middle.
    pub fn middle(&self) -> f32 {
        self.height() - self.portrait().size.y as f32 / self.pixels / 2.0
    }

    /// Where a frame's corners are from the feet, clockwise from its top left.
    pub fn corners(&self, frame: usize, facing: Facing) -> [Vec2; 4] {
        let size = self.frame(frame).size.as_vec2() * vec2(if self.flip { -1.0 } else { 1.0 }, 1.0);
        let place =
            |corner| (Vec2::from(corner) * size + self.offset) / self.pixels * vec2(facing.sign(), 1.0);
        [(-0.5, -1.0), (0.5, -1.0), (0.5, 0.0), (-0.5, 0.0)].map(place)
    }

    /// The one that was drawn for this motion.
    pub fn own(&self, motion: Motion) -> Option<&Animation> {
        self.own[motion as usize].as_ref()
    }

    /// The same, or else a stand-in.
    pub fn nearest(&self, motion: Motion) -> Option<&Animation> {
        self.shown[motion as usize].as_ref()
    }

    /// The frame to show after `age` seconds of a motion.
    pub fn moving(&self, motion: Motion, age: f32) -> usize {
        match (motion, self.own(motion)) {
            (Motion::Jump, Some(jump)) => jump.once(age),
            _ => self.nearest(motion).unwrap_or(&self.idle).looped(age),
        }
    }

    /// What a script means by a name: one of the sprite's own, or any name of a motion.
    pub fn named(&self, name: &str) -> Option<&Animation> {
        let own = self.animations.iter().find(|(own, _)| !own.is_empty() && is_same_name(own, name));
        match (own, Motion::named(name)) {
            (Some((_, animation)), _) => Some(animation),
            (None, Some(Motion::Idle)) => Some(&self.idle),
            (None, motion) => self.nearest(motion?),
        }
    }

    pub(super) fn no_such_animation(&self, name: &str) -> String {
        no_such_animation(&self.file, name, self.animations.iter().map(|(name, _)| &**name))
    }
}

fn no_such_animation<'a>(file: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.filter(|name| !name.is_empty()).collect();
    let advice = format!("it has {}", if known.is_empty() { "none".into() } else { list_first(30, &known) });
    format!("`{file}` has no animation `{name}`{}", did_you_mean_or(name, known.iter().copied(), &advice))
}

fn written_animation(
    file: &str,
    written: &AnimationLook,
    fps: Option<f32>,
    set: &FrameSet,
) -> Result<Animation, String> {
    let (frames, repeats) = match &written.frames {
        AnimationFrames::Listed(frames) => (frames, None),
        AnimationFrames::Named(name) => match set.tags.iter().find(|tag| is_same_name(&tag.name, name)) {
            Some(tag) => (&tag.frames, tag.repeats.map(f32::from)),
            None => return Err(no_such_animation(file, name, set.tags.iter().map(|tag| &*tag.name))),
        },
    };
    if let Some(frame) = frames.iter().find(|&&frame| frame >= set.frames.len()) {
        return Err(match set.frames.len() {
            1 => {
                format!("there is no frame {frame}: `{file}` is one frame, unless `frame` says how to cut it")
            }
            count => format!("there is no frame {frame}: `{file}` has {count}, from 0 to {}", count - 1),
        });
    }
    let plays = written.loops.map(|loops| if loops { f32::INFINITY } else { 1.0 }).or(repeats);
    Ok(timed(frames, written.fps.or(fps), plays, set))
}

fn timed(frames: &[usize], fps: Option<f32>, plays: Option<f32>, set: &FrameSet) -> Animation {
    let seconds = |SpriteFrame { picture, index, .. }: &SpriteFrame| match picture.frames[*index].seconds {
        own if own > 0.0 && picture.frames.len() > 1 => own,
        _ => DEFAULT_SECONDS,
    };
    Animation::new(
        frames.iter().map(|&frame| (frame, fps.map_or(seconds(&set.frames[frame]), f32::recip))),
        plays,
    )
}
