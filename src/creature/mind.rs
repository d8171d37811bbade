//! One creature's mind: the state of its trees, its memory and its blackboard.

use std::mem::{replace, take};
use std::rc::Rc;

use serde::Serialize;

use super::context::{Errand, Psyche, Scratch};
use super::ground::Ground;
use super::small_brain::Doze;
use super::{
    Actor, Alert, Context, Deed, Diary, Ledger, Memory, News, Orders, Params, Personality, Point, Pose, Role,
    Scene, Subject, Succession, Thought, Value, Wish,
};
use crate::behaviour::{self, Kind, State, Status};
use crate::dice::Dice;
use crate::level::Setting;
use crate::locomotion::{Order, Report};
use crate::nav::Graph;

/// One creature's part in a scene.
pub struct Situation<'a> {
    pub scene: &'a Rc<Scene>,
    pub personality: &'a Rc<Personality>,
    /// None off screen.
    pub graph: Option<Rc<Graph>>,
    pub me: Actor,
    pub report: Report,
    pub stunned: bool,
    pub carrying: bool,
    pub ledger: &'a mut Ledger,
    /// An empty list, which comes back in the orders.
    pub deeds: Vec<Deed>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Mind {
    /// Indexed by `Role as usize`.
    pub(super) states: [State<Scratch>; Role::ALL.len()],
    psyche: Psyche,
    /// The small brain's; the psyche holds the other trees'.
    pub(super) slow_errands: Vec<Errand>,
    pub(super) doze: Option<Doze>,
    active: Role,
    /// The active reaction has not finished.
    reacting: bool,
    /// A reaction that starts on the next tick.
    shock: Option<Role>,
    hostile: bool,
    overrides: Rc<[(String, Setting)]>,
    seed: u64,
}

impl Mind {
    pub fn new(
        personality: &Personality,
        overrides: Rc<[(String, Setting)]>,
        home: Point,
        seed: u64,
    ) -> Self {
        Self {
            states: Default::default(),
            psyche: Psyche {
                params: personality.params(&overrides, seed),
                dice: Dice(seed),
                home,
                ..Psyche::default()
            },
            slow_errands: Vec::new(),
            doze: None,
            active: Role::Brain,
            reacting: false,
            shock: None,
            hostile: false,
            overrides,
            seed,
        }
    }

    /// Senses, then ticks the brain or the reaction that has interrupted it.
    pub fn think(&mut self, situation: Situation) -> Orders {
        let (stunned, alive) = (situation.stunned, situation.me.health > 0);
        let orders = self.within(situation, |mind, context| {
            mind.choose_role(context, stunned);
            if alive && !stunned {
                context.sense();
            }
            if mind.active == Role::Brain || mind.reacting {
                let personality = context.personality.clone();
                context.psyche.diary.write(|| Thought::Turn(mind.active));
                let state = &mut mind.states[mind.active as usize];
                mind.reacting =
                    behaviour::tick(personality.tree(mind.active), state, context) == Status::Running;
            }
            let now = context.scene.now;
            context.psyche.errands.retain(|errand| errand.called == now);
            context.finish_orders(mind.active);
        });
        self.hostile = orders.hostile;
        orders
    }

    fn choose_role(&mut self, context: &mut Context, stunned: bool) {
        let personality = context.personality.clone();
        let over = match self.active {
            Role::Hurt => !self.reacting,
            Role::Stunned => !stunned,
            _ => false,
        };
        if over {
            self.switch_to(Role::Brain, context);
        }
        let matters =
            |&role: &Role| role >= self.active && (role > Role::Hurt || !personality.tree(role).is_empty());
        if let Some(role) = self.shock.take().filter(matters) {
            if self.active == Role::Brain {
                let tree = personality.tree(Role::Brain);
                let labelled = |&node: &usize| matches!(tree.kind(node), Kind::Leaf(_) | Kind::Named);
                let running = self.states[Role::Brain as usize].running(tree).filter(labelled);
                context.psyche.interrupted.clear();
                context.psyche.interrupted.extend(running.map(|node| tree.label(node).title().into()));
            }
            self.switch_to(role, context);
        }
    }

    fn switch_to(&mut self, role: Role, context: &mut Context) {
        let personality = context.personality.clone();
        context.psyche.diary.write(|| Thought::Turn(self.active));
        context.psyche.diary.write(|| Thought::Interrupted(role));
        behaviour::halt(personality.tree(self.active), &mut self.states[self.active as usize], context);
        if role == Role::Brain {
            context.psyche.interrupted.clear();
        }
        (self.active, self.reacting) = (role, true);
    }

    /// For leaving the screen. Memory and cooldowns stay; the orders are those of cleanups.
    pub fn halt(&mut self, situation: Situation) -> Orders {
        self.hostile = false;
        self.psyche.diary.write(|| Thought::LeftScreen);
        self.within(situation, |mind, context| {
            mind.switch_to(if mind.active == Role::Dying { Role::Dying } else { Role::Brain }, context);
            mind.reacting = false;
            context.psyche.errands.clear();
        })
    }

    /// Moves to the personality of the same name in a new cast. `situation` is under the old content. The orders
    /// are those of cleanups.
    pub fn adopt(&mut self, succession: &Succession, situation: Situation) -> Orders {
        let old = situation.personality;
        let Some((heir, pairings)) = succession.heir(old.id) else { return Orders::default() };
        let orders = self.within(situation, |mind, context| {
            for ((role, state), pairing) in Role::ALL.into_iter().zip(&mut mind.states).zip(pairings) {
                context.pondering = role == Role::SmallBrain;
                behaviour::carry(old.tree(role), heir.tree(role), pairing, state, context);
            }
        });
        self.take_params(heir);
        let psyche = &mut self.psyche;
        psyche.home = succession.point(psyche.home).unwrap_or_default();
        psyche.memory.renumber(succession);
        psyche.wish = psyche.wish.and_then(|wish| wish.renumbered(succession));
        for scratch in self.scratches_mut() {
            scratch.goal = scratch.goal.and_then(|goal| succession.point(goal));
            scratch.aim = scratch.aim.and_then(|mut aim| {
                aim.point = succession.point(aim.point)?;
                Some(aim)
            });
        }
        orders
    }

    /// Takes its glyph's edited place and overrides.
    pub fn reconfigure(
        &mut self,
        personality: &Personality,
        home: Point,
        overrides: Rc<[(String, Setting)]>,
    ) {
        (self.psyche_mut().home, self.overrides) = (home, overrides);
        self.take_params(personality);
    }

    /// If a param that is a target has changed, the places that it was making for are chosen again.
    fn take_params(&mut self, personality: &Personality) {
        let before = replace(&mut self.psyche.params, personality.params(&self.overrides, self.seed));
        let targets = personality.usages.iter().filter(|usage| usage.is_target());
        let mut names = targets.flat_map(|usage| usage.arg.params_used());
        if names.any(|name| before.get(name) != self.psyche.params.get(name)) {
            self.scratches_mut().for_each(|scratch| scratch.goal = None);
        }
    }

    fn scratches_mut(&mut self) -> impl Iterator<Item = &mut Scratch> {
        let errands = self.psyche.errands.iter_mut().chain(&mut self.slow_errands);
        self.states.iter_mut().flat_map(State::scratches_mut).chain(errands.map(|errand| &mut errand.scratch))
    }

    pub(super) fn within(
        &mut self,
        situation: Situation,
        work: impl FnOnce(&mut Self, &mut Context),
    ) -> Orders {
        let mut context = Context {
            scene: situation.scene.clone(),
            personality: situation.personality.clone(),
            me: situation.me,
            report: situation.report,
            ground: Ground(situation.graph),
            carrying: situation.carrying,
            pondering: false,
            acting: None,
            holds_until: 0,
            psyche: take(self.psyche_mut()),
            orders: Orders { deeds: situation.deeds, ..Orders::default() },
            ledger: take(situation.ledger),
        };
        work(self, &mut context);
        (self.psyche, *situation.ledger) = (context.psyche, context.ledger);
        context.orders
    }

    fn psyche_mut(&mut self) -> &mut Psyche {
        self.doze = None;
        &mut self.psyche
    }

    /// Starts a reaction on the next tick, and points suspicion at where the blow came from.
    pub fn suffer(&mut self, role: Role, from: Point, now: u32) {
        self.shock = self.shock.max(Some(role));
        self.psyche_mut().memory.hunch = Some((from, now));
    }

    /// A packmate's call. What it knows better itself, it keeps.
    pub fn hear_of(&mut self, news: News, now: u32) {
        let memory = &mut self.psyche_mut().memory;
        if matches!(news.who, Subject::Place(_)) {
            memory.hunch = Some((news.point, now));
        } else if !(memory.is_sure_of(news.who)
            && memory.trace(news.who).is_some_and(|trace| trace.sensed == now))
        {
            self.learn(news, now);
        }
    }

    /// Makes it sure of where someone is.
    pub fn learn(&mut self, news: News, now: u32) {
        self.psyche_mut().memory.note(news, now).certainty = 1.0;
    }

    /// Whether it is sure of the player, and has sensed them since this tick.
    pub fn is_after_player(&self, since: u32) -> bool {
        self.psyche
            .memory
            .trace(Subject::Player)
            .is_some_and(|trace| trace.certainty >= 1.0 && trace.sensed >= since)
    }

    pub fn meet_rival(&mut self, now: u32) {
        self.psyche_mut().memory.rival = Some(now);
    }

    /// It has killed `victim`, which is no longer prey.
    pub fn feed(&mut self, victim: Subject, now: u32) {
        self.psyche_mut().memory.meal = Some(now);
        self.psyche.memory.traces.retain(|trace| trace.news.who != victim);
    }

    pub fn home(&self) -> Point {
        self.psyche.home
    }

    pub fn wish(&self) -> Option<Wish> {
        self.psyche.wish
    }

    pub fn wish_mut(&mut self) -> Option<&mut Wish> {
        self.psyche_mut().wish.as_mut()
    }

    /// The name of the running leaf.
    pub fn node<'a>(&self, personality: &'a Personality) -> Option<&'a str> {
        let tree = personality.tree(self.active);
        self.states[self.active as usize].running_leaf(tree).map(|leaf| tree.label(leaf).title())
    }

    /// Every running node's label, from the root down.
    pub fn branch<'a>(&self, personality: &'a Personality) -> impl Iterator<Item = &'a behaviour::Label> {
        let tree = personality.tree(self.active);
        self.states[self.active as usize].running(tree).map(|node| tree.label(node))
    }

    pub fn alert(&self, personality: &Personality) -> Alert {
        if self.hostile { Alert::Hunting } else { self.psyche.memory.alert(&personality.relations) }
    }

    /// The tree that is in charge, and the state of any tree.
    pub fn active(&self) -> Role {
        self.active
    }

    pub fn state(&self, role: Role) -> &State<Scratch> {
        &self.states[role as usize]
    }

    pub fn memory(&self) -> &Memory {
        &self.psyche.memory
    }

    pub fn params(&self) -> &Params {
        &self.psyche.params
    }

    /// Whether its room sets this param.
    pub fn overrides(&self, param: &str) -> bool {
        self.overrides.iter().any(|(name, _)| name == param)
    }

    /// The texts among its room's overrides, any of which may name a target.
    pub fn names_given(&self) -> impl Iterator<Item = &str> {
        self.overrides
            .iter()
            .filter_map(|(_, value)| if let Setting::Text(text) = value { Some(&**text) } else { None })
    }

    pub fn diary(&mut self) -> &mut Diary {
        &mut self.psyche.diary
    }

    pub fn blackboard(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.psyche.blackboard.iter().map(|(key, value)| (&**key, value))
    }
}

impl Context {
    /// Fills in what the tree left unsaid.
    fn finish_orders(&mut self, role: Role) {
        let (memory, relations) = (&self.psyche.memory, &self.personality.relations);
        let foremost = |kin| memory.foremost(kin, self.me.body.feet).map(|trace| trace.news.point);
        let interest = foremost(&relations.threats).or_else(|| foremost(&relations.prey));
        let interest =
            interest.or(memory.hunch.map(|(point, _)| point)).filter(|point| point.room == self.scene.room);
        self.orders.gaze = self.orders.gaze.or(interest.map(|point| point.at));
        if role >= Role::Stunned {
            self.orders.movement = Some(Order::Stop);
            self.orders
                .pose
                .get_or_insert(Pose::fixed(if role == Role::Dying { "dead" } else { "stunned" }, 1.0));
        }
    }
}
