//! A creature's skeleton, moved once a tick to follow its body.

use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::rc::Rc;

use super::motion::{RigGround, TELEPORT_DISTANCE, WalkCycle, drag_chain, lerp_points};
use super::placement::{RigTransform, as_on_floor};
use super::pose::PoseParams;
use super::sprite::RigSprite;
use crate::creature::{AlertLevel, Shield};
use crate::geometry::{DT, Vec2, approach, vec2};
use crate::level::Terrain;
use crate::locomotion::AnimState;
use crate::look::Look;
use crate::view::draw::{ArtSeed, lerp, point_along};
use crate::view::snapshot::CreatureView;

const TAIL_JOINTS: usize = 10;
/// A new rig is moved this many times before it is seen, so that it has come to rest.
const SETTLING_TICKS: usize = 20;
/// Seconds that a shield takes to come or go.
const SHIELD_TIME: f32 = 0.08;
/// The share of a sprite's height at which its head is taken to be.
const SPRITE_HEAD: f32 = 0.75;

#[derive(Clone, Default)]
pub(super) struct Skeleton {
    /// From the hips to the shoulders.
    pub spine: Vec<Vec2>,
    pub tail: Vec<Vec2>,
    /// Far and near by turns, from the back.
    pub feet: Vec<Vec2>,
    pub hands: Vec<Vec2>,
    pub head: Vec2,
}

#[derive(Default)]
pub struct CreatureRig {
    pub(super) look: Rc<Look>,
    /// With one, only the skeleton's head is moved.
    pub(super) sprite: Option<RigSprite>,
    before: Skeleton,
    now: Skeleton,
    last_feet: Vec2,
    placement_before: RigTransform,
    placement: RigTransform,
    /// While it clings: the creature as the rig has it.
    pub(super) upright: Option<CreatureView>,
    /// How far its shield is raised in front, behind and on top, from 0 to 1.
    pub shield: [f32; 3],
    /// The unit of a look's lengths.
    pub(super) scale: f32,
    /// The length of a hind leg.
    pub(super) leg: f32,
    /// The facing, eased from -1 to 1. The hips come round after the head.
    pub(super) facing: f32,
    hip_facing: f32,
    /// How far the muzzle points down, in radians.
    pub(super) pitch: f32,
    /// How far the spine is raised from level, in radians.
    rise: f32,
    height: f32,
    pub(super) walk: WalkCycle,
    pub(super) pose: PoseParams,
    playing: Option<Rc<str>>,
    /// Seconds since the animation and the state of alert began.
    pub pose_age: f32,
    pub alert_age: f32,
    alert: AlertLevel,
    /// Seconds, from a start of its own so that a pack does not breathe as one.
    pub(super) clock: f32,
}

impl CreatureRig {
    pub fn new(creature: &CreatureView, terrain: &Terrain) -> Self {
        let (look, body) = (&creature.look, &creature.actor.body);
        let head = body.centre();
        let points = |count: usize| vec![head; count];
        let (spine, feet) = (points(usize::from(look.segments) + 1), points(look.legs.into()));
        let skeleton = Skeleton { spine, tail: points(TAIL_JOINTS), feet, hands: points(2), head };
        let mut rig = Self {
            look: look.clone(),
            before: skeleton.clone(),
            now: skeleton,
            last_feet: body.feet,
            placement: RigTransform::of(creature),
            facing: creature.actor.facing.sign(),
            hip_facing: creature.actor.facing.sign(),
            height: body.size.y,
            alert: creature.alert,
            // Seeded by place, because an id would change with the number of hidden creatures.
            clock: ArtSeed::named("rig").at(body.feet).value() * 60.0,
            ..Self::default()
        };
        for _ in 0..SETTLING_TICKS {
            // A sprite has nothing to settle, and starts from its first frame.
            rig.sprite = None;
            rig.follow(creature, terrain);
        }
        rig
    }

    pub fn advance(&mut self, creature: &CreatureView, terrain: &Terrain) {
        let has_teleported = self.last_feet.distance(creature.actor.body.feet) > TELEPORT_DISTANCE;
        if has_teleported || self.look != creature.look {
            *self = Self::new(creature, terrain);
        }
        self.follow(creature, terrain);
    }

    pub fn head(&self, blend: f32) -> Vec2 {
        self.placement(blend).transform().transform_point2(self.before.head.lerp(self.now.head, blend))
    }

    /// The nearer hand, if it has arms.
    pub fn hand(&self, blend: f32) -> Option<Vec2> {
        let hand = self.before.hands[1].lerp(self.now.hands[1], blend);
        (self.look.arms > 0.0 && self.sprite.is_none())
            .then(|| self.placement(blend).transform().transform_point2(hand))
    }

    /// The middle of its body's box.
    pub fn centre(&self, blend: f32) -> Vec2 {
        self.placement(blend).centre
    }

    /// Draws it at this share of its size, from which it grows.
    pub fn grow_from(&mut self, size: f32) {
        (self.placement_before.shrink, self.placement.shrink) = (1.0 - size, 1.0 - size);
    }

    pub(super) fn placement(&self, blend: f32) -> RigTransform {
        self.placement_before.lerp(self.placement, blend)
    }

    /// A point clear above the head, for marks and speech.
    pub fn above_head(&self, blend: f32) -> Vec2 {
        let look = &self.look;
        let crown = match &self.sprite {
            Some(sprite) => sprite.height() * (1.0 - SPRITE_HEAD),
            None => self.scale * (look.head / 2.0 + look.ears.max(look.horns) * 0.8),
        };
        self.head(blend) - Vec2::Y * (crown + 0.3)
    }

    pub(super) fn skeleton(&self, blend: f32) -> Skeleton {
        let (before, now) = (&self.before, &self.now);
        Skeleton {
            spine: lerp_points(&before.spine, &now.spine, blend),
            tail: lerp_points(&before.tail, &now.tail, blend),
            feet: lerp_points(&before.feet, &now.feet, blend),
            hands: lerp_points(&before.hands, &now.hands, blend),
            head: before.head.lerp(now.head, blend),
        }
    }

    /// How far along the spine a leg is joined, and how far its foot rests to the front.
    pub(super) fn leg_root(&self, leg: usize) -> (f32, f32) {
        let pairs = usize::from(self.look.legs).div_ceil(2);
        let t = if pairs > 1 { (leg / 2) as f32 / (pairs - 1) as f32 } else { 0.0 };
        let outward = if pairs > 1 { t * 2.0 - 1.0 } else { 0.0 };
        let stagger = if leg.is_multiple_of(2) { 0.12 } else { -0.1 };
        let spread = outward * self.look.sprawl.powi(2) * 0.55 + stagger * (1.0 - self.walk.swing);
        (lerp(0.06, lerp(0.92, 0.3, self.look.upright), t), spread * self.leg)
    }

    /// Legs that join a raised spine are longer.
    pub(super) fn leg_length(&self, t: f32) -> f32 {
        self.leg + t * self.look.length * self.scale * (self.look.upright * FRAC_PI_2).sin()
    }

    fn follow(&mut self, creature: &CreatureView, terrain: &Terrain) {
        self.before.clone_from(&self.now);
        (self.placement_before, self.placement) = (self.placement, self.placement.eased(creature));
        let Shield { front, back, top } = creature.shield;
        for (raised, is_up) in self.shield.iter_mut().zip([front, back, top]) {
            *raised = approach(*raised, if is_up { 1.0 } else { 0.0 }, DT / SHIELD_TIME);
        }
        let moved = self.placement.centre - self.placement_before.centre;
        let upright = as_on_floor(creature, moved);
        if let Some(upright) = &upright {
            // The skeleton keeps up with the body, and trails only by the part of the move along its floor.
            let slip = moved - upright.actor.body.velocity * DT;
            let Skeleton { spine, tail, feet, hands, head } = &mut self.now;
            for point in [spine, tail, feet, hands].into_iter().flatten().chain([head, &mut self.last_feet]) {
                *point += slip;
            }
            self.animate(upright, RigGround::Flat);
        } else {
            self.animate(creature, RigGround::Terrain(terrain));
        }
        self.upright = upright;
    }

    fn animate(&mut self, creature: &CreatureView, ground: RigGround) {
        let (actor, look) = (&creature.actor, &creature.look);
        self.clock += DT;
        self.pose_age = if self.playing == creature.pose { self.pose_age + DT } else { 0.0 };
        self.alert_age = if self.alert == creature.alert { self.alert_age + DT } else { 0.0 };
        (self.playing, self.alert) = (creature.pose.clone(), creature.alert);
        self.pose = self.pose.eased(PoseParams::of(creature, self.pose_age), 0.28);
        self.scale = (actor.body.size.x + actor.standing_height) / 2.0;
        self.height = lerp(self.height, actor.body.size.y, 0.3);
        self.leg = look.stance * actor.standing_height * (1.06 + 1.9 * look.sprawl.powi(2));
        self.facing = lerp(self.facing, actor.facing.sign(), 0.26);
        self.hip_facing = lerp(self.hip_facing, self.facing, 0.3);
        self.walk.advance(actor, self.leg.min(look.stance * actor.standing_height * 1.6));
        let shift = actor.body.feet - std::mem::replace(&mut self.last_feet, actor.body.feet);
        self.sprite = RigSprite::advanced(self.sprite.take(), creature, self.placement.centre, ground);
        if let Some(sprite) = &self.sprite {
            self.now.head = actor.body.feet - Vec2::Y * sprite.height() * SPRITE_HEAD;
            return;
        }
        self.move_spine(creature, ground, shift);
        self.move_head(creature, shift);
        self.move_tail(creature, ground, shift);
        self.move_limbs(creature, ground, shift);
    }

    fn move_spine(&mut self, creature: &CreatureView, ground: RigGround, shift: Vec2) {
        let (actor, look, pose) = (&creature.actor, &creature.look, self.pose);
        let body = &actor.body;
        let standing = (self.height / actor.standing_height).powi(2);
        let upright = look.upright * FRAC_PI_2 * standing * (1.0 - pose.sink.powi(2));
        let rise = match actor.anim {
            AnimState::Climb => FRAC_PI_2,
            AnimState::Tumble => upright + (self.clock * 14.0).sin() * 0.7,
            _ if body.grounded => upright * (1.0 - 0.12 * self.walk.swing) + pose.rear,
            _ => upright + pose.rear - (body.velocity.y * 0.045).clamp(-0.6, 0.6) * (1.0 - look.upright),
        };
        self.rise = lerp(self.rise, rise, 0.25);
        let (length, radius) = (look.length * self.scale, look.girth * self.scale / 2.0);
        let hip_height = lerp((look.stance * self.height).max(radius), radius, pose.sink);
        let hover = if actor.anim == AnimState::Fly { (self.clock * 5.0).sin() * 0.1 } else { 0.0 };
        let breath = (self.clock * 2.4).sin() * 0.012 + hover;
        let overhang = if actor.anim == AnimState::Climb { length * 0.45 } else { 0.0 };
        let joints = self.now.spine.len() - 1;
        for (index, joint) in self.now.spine.iter_mut().enumerate() {
            let t = index as f32 / joints as f32;
            let facing = lerp(self.hip_facing, self.facing, t);
            let gallop = (self.walk.phase * TAU * 2.0 + t * 2.0).sin() * self.walk.swing * self.leg * 0.05;
            let arch = (t * PI).sin() * look.hunch * length * 0.4;
            let local = Vec2::from_angle(self.rise).rotate(vec2(t * length, arch));
            let x =
                body.feet.x + facing * (local.x - self.rise.cos() * length * 0.62 + pose.lunge * self.scale);
            let floor = ground.at(body, x).or_else(|| ground.at(body, body.feet.x));
            let floor = floor.unwrap_or(body.feet.y);
            let height = hip_height + local.y + gallop + breath * self.scale - overhang;
            let goal = vec2(x, floor - if body.grounded { height.max(radius) } else { height });
            // The hips lag behind a rise or a fall, which bends the spine along the path of the head.
            *joint = (*joint + shift * vec2(1.0, lerp(0.6, 1.0, t))).lerp(goal, lerp(0.4, 0.6, t));
        }
    }

    fn move_head(&mut self, creature: &CreatureView, shift: Vec2) {
        let look = &creature.look;
        let shoulders = point_along(&self.now.spine, 1.0).0;
        let pitch = match creature.gaze.map(|point| point - self.now.head) {
            _ if creature.actor.anim == AnimState::Climb => -1.35,
            Some(to) if creature.pose.is_none() => to.y.atan2(to.x.abs() + 0.3).clamp(-0.9, 0.8),
            _ => self.pose.nod + 0.12 * (ArtSeed::named("nod").noise(self.clock * 0.7) - 0.5),
        };
        self.pitch = lerp(self.pitch, pitch, 0.22);
        let lift = (0.4 + self.rise * 0.7 - look.hunch * 1.1 - self.pose.nod * 0.9).min(FRAC_PI_2);
        let reach = (look.neck + look.head * 0.3) * self.scale;
        let goal = shoulders + vec2(self.facing * lift.cos(), -lift.sin()) * reach;
        self.now.head = (self.now.head + shift).lerp(goal, 0.5);
        if creature.actor.body.grounded {
            let lowest =
                creature.actor.body.feet.y.max(shoulders.y + self.leg * 0.3) - look.head * self.scale * 0.45;
            self.now.head.y = self.now.head.y.min(lowest);
        }
    }

    fn move_tail(&mut self, creature: &CreatureView, ground: RigGround, shift: Vec2) {
        let (look, body) = (&creature.look, &creature.actor.body);
        let (hips, heading) = point_along(&self.now.spine, 0.0);
        let (clock, pose, back) = (self.clock, self.pose, -self.hip_facing);
        let lively = (1.0 - pose.squint).clamp(0.0, 1.0);
        let rest = |t: f32| {
            let wag = (clock * 3.2 - t * 4.5).sin() * 0.45 * t * lively;
            let sag = lerp(0.3, 0.75, look.brush) * t.sqrt() - pose.bristle * 0.7 - pose.ears.max(0.0) * 0.5;
            vec2(back * 0.6, sag + wag) - heading * 0.5 * (1.0 - look.upright)
        };
        drag_chain(&mut self.now.tail, hips, shift * 0.55, look.tail * self.scale, 0.3, rest);
        for joint in &mut self.now.tail[1..] {
            if let Some(floor) = ground.at(body, joint.x).filter(|&floor| floor > hips.y - 1.0) {
                joint.y = joint.y.min(floor - 0.05);
            }
        }
    }

    fn move_limbs(&mut self, creature: &CreatureView, ground: RigGround, shift: Vec2) {
        let (actor, look) = (&creature.actor, &creature.look);
        let body = &actor.body;
        for leg in 0..self.now.feet.len() {
            let (t, spread) = self.leg_root(leg);
            let hip = point_along(&self.now.spine, t).0;
            let side = if leg % 2 == 0 { -1.0 } else { 1.0 };
            let (ahead, lift) = self.walk.foot((leg % 2) as f32 * 0.5 + (leg / 2) as f32 * 0.37);
            let splay = self.facing * (spread + self.pose.sink.powi(3) * self.leg * 0.5);
            let (goal, grip) = if actor.anim == AnimState::Climb {
                (vec2(body.feet.x + side * 0.32, hip.y + ahead + self.leg * lerp(0.4, -0.2, t)), 0.6)
            } else if body.grounded {
                (ground.foot_target(body, hip.x + splay + ahead) - Vec2::Y * lift, 1.0)
            } else {
                // Stretched out on the way up, and reaching for the ground on the way down.
                let falling = (body.velocity.y * 0.08 + 0.5).clamp(0.0, 1.0);
                let is_flying = actor.anim == AnimState::Fly;
                let fling = if is_flying { 0.0 } else { lerp(t * 1.3 - 0.7, 0.1 + t * 0.3, falling) };
                let dangle = vec2(self.facing * (fling + side * 0.1), lerp(0.75 - t * 0.4, 0.75, falling));
                (hip + dangle * self.leg / (1.0 + look.sprawl) + Vec2::X * splay, 0.35)
            };
            let foot = (self.now.feet[leg] + shift).lerp(goal, grip);
            self.now.feet[leg] = hip + (foot - hip).clamp_length_max(self.leg_length(t) * 1.25);
        }
        let (shoulders, arm) = (point_along(&self.now.spine, 0.88).0, look.arms * self.scale);
        for (index, hand) in self.now.hands.iter_mut().enumerate() {
            let swing = ((self.walk.phase + index as f32 * 0.5) * TAU).sin() * 0.3 * self.walk.swing;
            let raised = self.pose.bristle.max(0.0) * 1.5 + (-self.pose.lunge).max(0.0) * 4.0;
            let angle = raised + swing + 0.22 * index as f32 + 0.05 * (self.clock * 1.7).sin();
            let goal = shoulders + vec2(self.facing * angle.sin(), angle.cos()) * arm * 0.93;
            *hand = (*hand + shift * 0.8).lerp(goal, 0.3);
            hand.y = hand.y.min(body.feet.y - 0.05);
        }
    }
}
