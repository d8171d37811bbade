//! A creature's skeleton, moved once a tick to follow its body.

use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::rc::Rc;

use super::motion::{LEAP, WalkCycle, drag_chain, foothold, ground_at, lerp_points};
use super::pose::Pose;
use crate::creature::AlertLevel;
use crate::geometry::{DT, Vec2, vec2};
use crate::level::Terrain;
use crate::locomotion::AnimState;
use crate::look::Look;
use crate::view::chance::{ArtSeed, mix};
use crate::view::mesh::point_along;
use crate::view::scene::CreatureView;

const TAIL_JOINTS: usize = 10;
/// A new rig is moved this many times before it is seen, so that it has come to rest.
const SETTLING_TICKS: usize = 20;

#[derive(Clone)]
pub(super) struct Skeleton {
    /// From the hips to the shoulders.
    pub spine: Vec<Vec2>,
    pub tail: Vec<Vec2>,
    /// Far and near by turns, from the back.
    pub feet: Vec<Vec2>,
    pub hands: Vec<Vec2>,
    pub head: Vec2,
}

pub struct CreatureRig {
    pub(super) look: Rc<Look>,
    before: Skeleton,
    now: Skeleton,
    anchor: Vec2,
    /// The unit of a look's lengths.
    pub(super) scale: f32,
    pub(super) leg: f32,
    /// The facing, eased from -1 to 1. The hips come round after the head.
    pub(super) turn: f32,
    hip_turn: f32,
    /// How far the muzzle points down, in radians.
    pub(super) pitch: f32,
    /// How far the spine is raised from level, in radians.
    rise: f32,
    height: f32,
    pub(super) stride: WalkCycle,
    pub(super) pose: Pose,
    playing: Option<Rc<str>>,
    /// Seconds since the animation and the state of alert began.
    pub pose_age: f32,
    pub alert_age: f32,
    alert: AlertLevel,
    /// Seconds, from a start of its own so that a pack does not breathe as one.
    pub(super) clock: f32,
}

impl CreatureRig {
    pub fn new(figure: &CreatureView, terrain: &Terrain) -> Self {
        let (look, body) = (&figure.look, &figure.actor.body);
        let points = |count: usize| vec![body.centre(); count];
        let skeleton = Skeleton {
            spine: points(usize::from(look.segments) + 1),
            tail: points(TAIL_JOINTS),
            feet: points(look.legs.into()),
            hands: points(2),
            head: body.centre(),
        };
        let mut rig = Self {
            look: look.clone(),
            before: skeleton.clone(),
            now: skeleton,
            anchor: body.feet,
            scale: 1.0,
            leg: 1.0,
            turn: figure.actor.facing.sign(),
            hip_turn: figure.actor.facing.sign(),
            pitch: 0.0,
            rise: 0.0,
            height: body.size.y,
            stride: WalkCycle::default(),
            pose: Pose::default(),
            playing: None,
            pose_age: 0.0,
            alert_age: 0.0,
            alert: figure.alert,
            // Seeded by place, because an id would change with the number of hidden creatures.
            clock: ArtSeed::named("rig").at(body.feet).value() * 60.0,
        };
        (0..SETTLING_TICKS).for_each(|_| rig.follow(figure, terrain));
        rig
    }

    pub fn advance(&mut self, figure: &CreatureView, terrain: &Terrain) {
        if self.look != figure.look || self.anchor.distance(figure.actor.body.feet) > LEAP {
            *self = Self::new(figure, terrain);
        }
        self.follow(figure, terrain);
    }

    pub fn head(&self, blend: f32) -> Vec2 {
        self.before.head.lerp(self.now.head, blend)
    }

    /// A point clear above the head, for marks and speech.
    pub fn above_head(&self, blend: f32) -> Vec2 {
        let look = &self.look;
        self.head(blend) - Vec2::Y * (self.scale * (look.head / 2.0 + look.ears.max(look.horns) * 0.8) + 0.3)
    }

    pub(super) fn skeleton(&self, blend: f32) -> Skeleton {
        let (before, now) = (&self.before, &self.now);
        Skeleton {
            spine: lerp_points(&before.spine, &now.spine, blend),
            tail: lerp_points(&before.tail, &now.tail, blend),
            feet: lerp_points(&before.feet, &now.feet, blend),
            hands: lerp_points(&before.hands, &now.hands, blend),
            head: self.head(blend),
        }
    }

    /// How far along the spine a leg is joined, and how far its foot rests to the front.
    pub(super) fn leg_root(&self, leg: usize) -> (f32, f32) {
        let pairs = usize::from(self.look.legs).div_ceil(2);
        let share = if pairs > 1 { (leg / 2) as f32 / (pairs - 1) as f32 } else { 0.0 };
        let outward = if pairs > 1 { share * 2.0 - 1.0 } else { 0.0 };
        let stagger = if leg.is_multiple_of(2) { 0.12 } else { -0.1 };
        let spread = outward * self.look.sprawl.powi(2) * 0.55 + stagger * (1.0 - self.stride.swing);
        (mix(0.06, mix(0.92, 0.3, self.look.upright), share), spread * self.leg)
    }

    /// Legs that join a raised spine are longer.
    pub(super) fn leg_length(&self, share: f32) -> f32 {
        self.leg + share * self.look.length * self.scale * (self.look.upright * FRAC_PI_2).sin()
    }

    fn follow(&mut self, figure: &CreatureView, terrain: &Terrain) {
        let (actor, look) = (&figure.actor, &figure.look);
        self.before.clone_from(&self.now);
        self.clock += DT;
        self.pose_age = if self.playing == figure.pose { self.pose_age + DT } else { 0.0 };
        self.alert_age = if self.alert == figure.alert { self.alert_age + DT } else { 0.0 };
        (self.playing, self.alert) = (figure.pose.clone(), figure.alert);
        self.pose = self.pose.eased(Pose::of(figure, self.pose_age), 0.28);
        self.scale = (actor.body.size.x + actor.stature) / 2.0;
        self.height = mix(self.height, actor.body.size.y, 0.3);
        self.leg = look.stance * actor.stature * (1.06 + 1.9 * look.sprawl.powi(2));
        self.turn = mix(self.turn, actor.facing.sign(), 0.26);
        self.hip_turn = mix(self.hip_turn, self.turn, 0.3);
        self.stride.advance(actor, self.leg.min(look.stance * actor.stature * 1.6));
        let shift = actor.body.feet - std::mem::replace(&mut self.anchor, actor.body.feet);
        self.move_spine(figure, terrain, shift);
        self.move_head(figure, shift);
        self.move_tail(figure, terrain, shift);
        self.move_limbs(figure, terrain, shift);
    }

    fn move_spine(&mut self, figure: &CreatureView, terrain: &Terrain, shift: Vec2) {
        let (actor, look, pose) = (&figure.actor, &figure.look, self.pose);
        let body = &actor.body;
        let upright =
            look.upright * FRAC_PI_2 * (self.height / actor.stature).powi(2) * (1.0 - pose.sink.powi(2));
        let rise = match actor.anim {
            AnimState::Climb => FRAC_PI_2,
            AnimState::Tumble => upright + (self.clock * 14.0).sin() * 0.7,
            _ if body.grounded => upright * (1.0 - 0.12 * self.stride.swing) + pose.rear,
            _ => upright + pose.rear - (body.velocity.y * 0.045).clamp(-0.6, 0.6) * (1.0 - look.upright),
        };
        self.rise = mix(self.rise, rise, 0.25);
        let (length, radius) = (look.length * self.scale, look.girth * self.scale / 2.0);
        let hip_height = mix((look.stance * self.height).max(radius), radius, pose.sink);
        let breath = (self.clock * 2.4).sin() * 0.012
            + f32::from(actor.anim == AnimState::Fly) * (self.clock * 5.0).sin() * 0.1;
        let overhang = if actor.anim == AnimState::Climb { length * 0.45 } else { 0.0 };
        let joints = self.now.spine.len() - 1;
        for (index, joint) in self.now.spine.iter_mut().enumerate() {
            let share = index as f32 / joints as f32;
            let turn = mix(self.hip_turn, self.turn, share);
            let gallop =
                (self.stride.phase * TAU * 2.0 + share * 2.0).sin() * self.stride.swing * self.leg * 0.05;
            let arch = (share * PI).sin() * look.hunch * length * 0.4;
            let local = Vec2::from_angle(self.rise).rotate(vec2(share * length, arch));
            let x =
                body.feet.x + turn * (local.x - self.rise.cos() * length * 0.62 + pose.lunge * self.scale);
            let under = |x: f32| ground_at(terrain, body, x).filter(|_| body.grounded);
            let floor = under(x).or_else(|| under(body.feet.x)).unwrap_or(body.feet.y);
            let height = hip_height + local.y + gallop + breath * self.scale - overhang;
            let goal = vec2(x, floor - if body.grounded { height.max(radius) } else { height });
            // The hips lag behind a rise or a fall, which bends the spine along the path of the head.
            *joint = (*joint + shift * vec2(1.0, mix(0.6, 1.0, share))).lerp(goal, mix(0.4, 0.6, share));
        }
    }

    fn move_head(&mut self, figure: &CreatureView, shift: Vec2) {
        let look = &figure.look;
        let shoulders = point_along(&self.now.spine, 1.0).0;
        let gaze = figure.gaze.filter(|_| figure.pose.is_none()).map(|point| point - self.now.head);
        let idle = self.pose.nod + 0.12 * (ArtSeed::named("nod").noise(self.clock * 0.7) - 0.5);
        let pitch = gaze.map_or(idle, |to| to.y.atan2(to.x.abs() + 0.3).clamp(-0.9, 0.8));
        let climbing = f32::from(figure.actor.anim == AnimState::Climb);
        self.pitch = mix(self.pitch, mix(pitch, -1.35, climbing), 0.22);
        let lift = (0.4 + self.rise * 0.7 - look.hunch * 1.1 - self.pose.nod * 0.9).min(FRAC_PI_2);
        let reach = (look.neck + look.head * 0.3) * self.scale;
        let goal = shoulders + vec2(self.turn * lift.cos(), -lift.sin()) * reach;
        self.now.head = (self.now.head + shift).lerp(goal, 0.5);
        if figure.actor.body.grounded {
            let lowest =
                figure.actor.body.feet.y.max(shoulders.y + self.leg * 0.3) - look.head * self.scale * 0.45;
            self.now.head.y = self.now.head.y.min(lowest);
        }
    }

    fn move_tail(&mut self, figure: &CreatureView, terrain: &Terrain, shift: Vec2) {
        let (look, body) = (&figure.look, &figure.actor.body);
        let (hips, heading) = point_along(&self.now.spine, 0.0);
        let (clock, pose, back) = (self.clock, self.pose, -self.hip_turn);
        let lively = (1.0 - pose.squint).clamp(0.0, 1.0);
        let rest = |share: f32| {
            let wag = (clock * 3.2 - share * 4.5).sin() * 0.45 * share * lively;
            let droop =
                mix(0.3, 0.75, look.brush) * share.sqrt() - pose.bristle * 0.7 - pose.ears.max(0.0) * 0.5;
            vec2(back * 0.6, droop + wag) - heading * 0.5 * (1.0 - look.upright)
        };
        self.now.tail.iter_mut().for_each(|joint| *joint += shift * 0.55);
        drag_chain(&mut self.now.tail, hips, look.tail * self.scale, 0.3, rest);
        for joint in self.now.tail.iter_mut().skip(1).filter(|_| body.grounded) {
            let floor = ground_at(terrain, body, joint.x).filter(|&floor| floor > hips.y - 1.0);
            joint.y = joint.y.min(floor.unwrap_or(f32::MAX) - 0.05);
        }
    }

    fn move_limbs(&mut self, figure: &CreatureView, terrain: &Terrain, shift: Vec2) {
        let (actor, look) = (&figure.actor, &figure.look);
        let body = &actor.body;
        for leg in 0..self.now.feet.len() {
            let (share, spread) = self.leg_root(leg);
            let hip = point_along(&self.now.spine, share).0;
            let side = if leg % 2 == 0 { -1.0 } else { 1.0 };
            let (ahead, lift) = self.stride.foot((leg % 2) as f32 * 0.5 + (leg / 2) as f32 * 0.37);
            let splay = self.turn * (spread + self.pose.sink.powi(3) * self.leg * 0.5);
            let (goal, grip) = if actor.anim == AnimState::Climb {
                (vec2(body.feet.x + side * 0.32, hip.y + ahead + self.leg * mix(0.4, -0.2, share)), 0.6)
            } else if body.grounded {
                (foothold(terrain, body, hip.x + splay + ahead) - Vec2::Y * lift, 1.0)
            } else {
                // Stretched out on the way up, and reaching for the ground on the way down.
                let falling = (body.velocity.y * 0.08 + 0.5).clamp(0.0, 1.0);
                let fling = mix(share * 1.3 - 0.7, 0.1 + share * 0.3, falling)
                    * f32::from(actor.anim != AnimState::Fly);
                let dangle = vec2(self.turn * (fling + side * 0.1), mix(0.75 - share * 0.4, 0.75, falling));
                (hip + dangle * self.leg / (1.0 + look.sprawl) + Vec2::X * splay, 0.35)
            };
            self.now.feet[leg] = hip
                + ((self.now.feet[leg] + shift).lerp(goal, grip) - hip)
                    .clamp_length_max(self.leg_length(share) * 1.25);
        }
        let (shoulders, arm) = (point_along(&self.now.spine, 0.88).0, look.arms * self.scale);
        for (index, hand) in self.now.hands.iter_mut().enumerate() {
            let swing = ((self.stride.phase + index as f32 * 0.5) * TAU).sin() * 0.3 * self.stride.swing;
            let raised = self.pose.bristle.max(0.0) * 1.5 + (-self.pose.lunge).max(0.0) * 4.0;
            let angle = raised + swing + 0.22 * index as f32 + 0.05 * (self.clock * 1.7).sin();
            let goal = shoulders + vec2(self.turn * angle.sin(), angle.cos()) * arm * 0.93;
            *hand = (*hand + shift * 0.8).lerp(goal, 0.3);
            hand.y = hand.y.min(body.feet.y - 0.05);
        }
    }
}
