//! Carts, which go to and fro along a line and wait for whoever is in their way.

use super::barriers::Barriers;
use super::level::Level;
use super::scenario::Segment;
use crate::crowd::constants::{RADIUS, TIME_STEP};
use crate::nav::{Node, SAME_FLOOR};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// People keep out of a disc of this radius, in metres.
pub(crate) const CART_RADIUS: f32 = 0.6;
pub(crate) const CART_CONTACT: f32 = CART_RADIUS + RADIUS;
/// A cart that has waited this many steps turns back.
const LONGEST_WAIT: u16 = 80;
/// People step aside for a cart that is within this many metres ahead of them.
const AVOIDANCE_RANGE: f32 = 3.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cart {
    way: Segment,
    pub place: Vec2,
    pub height: f32,
    node: Node,
    pub heading: Vec2,
    pub speed: f32,
    /// The end that it is making for.
    bound: usize,
    waited: u16,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Carts {
    pub all: Vec<Cart>,
    placed: Vec<Segment>,
}

impl Cart {
    pub fn new(level: &Level, way: Segment) -> Option<Self> {
        let (graph, node) = (level.graph(), level.locate(way.ends[0].extend(way.height).xzy())?);
        let (place, height) = (graph.position(node), graph.height(node));
        let heading = (way.ends[1] - place).normalize_or(Vec2::X);
        Some(Self { way, place, height, node, heading, speed: 0.0, bound: 1, waited: 0 })
    }

    pub fn point(&self) -> Vec3 {
        self.place.extend(self.height).xzy()
    }

    /// `is_taken` says whether anyone stands near a place.
    pub fn roll(
        &mut self,
        level: &Level,
        barriers: &Barriers,
        speed: f32,
        is_taken: impl Fn(Vec2, f32) -> bool,
    ) {
        let offset = self.way.ends[self.bound] - self.place;
        self.heading = offset.normalize_or(self.heading);
        let to = self.place + self.heading * speed * TIME_STEP;
        let (reached, node) = level.step(self.node, self.place, to);
        let front = to + self.heading * CART_RADIUS;
        let must_turn = offset.length() <= speed * TIME_STEP
            || reached.distance(to) > 0.005
            || barriers.cut(self.height, self.place, front);
        self.speed = 0.0;
        if must_turn || self.waited > LONGEST_WAIT {
            (self.bound, self.waited) = (1 - self.bound, 0);
        } else if is_taken(to + self.heading * 0.3, self.height) {
            self.waited += 1;
        } else {
            (self.place, self.node, self.height) = (reached, node, level.graph().height(node));
            (self.speed, self.waited) = (speed, 0);
        }
    }
}

impl Carts {
    /// Adds and takes away carts to match those placed.
    pub fn update(&mut self, level: &Level, placed: &[Segment]) {
        if placed != self.placed {
            self.all = self.matching(level, placed);
            placed.clone_into(&mut self.placed);
        }
    }

    /// A cart for each way: the one that is on it already, or a new one.
    pub fn matching(&self, level: &Level, ways: &[Segment]) -> Vec<Cart> {
        let known = |way: Segment| self.all.iter().find(|cart| cart.way == way).copied();
        ways.iter().filter_map(|&way| known(way).or_else(|| Cart::new(level, way))).collect()
    }

    fn on_floor(&self, height: f32) -> impl Iterator<Item = &Cart> {
        self.all.iter().filter(move |cart| (cart.height - height).abs() < SAME_FLOOR)
    }

    /// Moves a step's end out of the carts.
    pub fn deflect(&self, height: f32, mut to: Vec2) -> Vec2 {
        for cart in self.on_floor(height) {
            if cart.place.distance_squared(to) < CART_CONTACT * CART_CONTACT {
                to = cart.place + (to - cart.place).normalize_or(cart.heading.perp()) * CART_CONTACT;
            }
        }
        to
    }

    /// Bends a route's direction round the carts that are close ahead, which the field may not show yet.
    pub fn avoid(&self, place: Vec2, height: f32, route: Vec2) -> Vec2 {
        let mut aside = 0.0;
        for offset in self.on_floor(height).map(|cart| cart.place - place) {
            let (ahead, right) = (offset.dot(route), offset.dot(route.perp()));
            if ahead > 0.0 && ahead < AVOIDANCE_RANGE && right.abs() < CART_CONTACT + 0.1 {
                aside += (1.0 - ahead / AVOIDANCE_RANGE) * if right > 0.0 { -0.9 } else { 0.9 };
            }
        }
        if aside == 0.0 { route } else { (route + route.perp() * aside).normalize_or_zero() }
    }
}
