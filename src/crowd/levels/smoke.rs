//! Fires, and their smoke: a front that moves over the walk graph by Dijkstra's method. So it goes round
//! walls, through doors and up stairs, and a barrier holds it back.

use super::barriers::{BarrierSet, Barriers};
use super::level::Level;
use super::marks::{Fire, MOST_FIRES};
use crate::nav::{Graph, Node};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The radius of the flames, in metres.
pub(crate) const FLAMES: f32 = 0.7;
/// Smoke is as dense as it gets this many metres behind its front.
const THICKENING: f32 = 8.0;
/// From this density on, smoke closes a route.
pub(crate) const THICK: f32 = 0.5;
/// The shares of their speed and sight that people lose in the densest smoke.
const SPEED_LOSS: f32 = 0.5;
const SIGHT_LOSS: f32 = 0.8;
/// Smoke rises: each metre down takes as long as this many more on the level.
const SINKING: f32 = 4.0;

#[derive(Clone, Copy, Debug)]
struct Burning {
    fire: Fire,
    node: Node,
    /// The second at which it broke out, which is later than planned if it was placed later.
    since: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Smoke {
    burning: [Option<Burning>; MOST_FIRES],
    /// The bits by which people know of them, as they do of barriers. These are taken from the top.
    pub fires: BarrierSet,
    /// The metres that a front has moved since the first fire broke out.
    travel: f32,
    /// For each node, the `travel` at which smoke reaches it, and from which fire. Empty until one is placed.
    arrival: Vec<f32>,
    source: Vec<u8>,
    /// The bits of an arrival, which sort as it does, then the node.
    front: BinaryHeap<Reverse<u64>>,
}

fn bit(slot: usize) -> BarrierSet {
    1 << (BarrierSet::BITS as usize - 1 - slot)
}

impl Smoke {
    /// Lights and puts out fires to match those placed, and moves the front on by `metres`.
    pub fn update(&mut self, level: &Level, barriers: &Barriers, placed: &[Fire], time: f32, metres: f32) {
        let graph = level.graph();
        if !placed.is_empty() && self.arrival.is_empty() {
            (self.arrival, self.source) = (vec![f32::INFINITY; graph.len()], vec![0; graph.len()]);
            self.travel = FLAMES;
            self.front.reserve(graph.len().min(1 << 15));
        }
        if self.fires != 0 {
            self.travel += metres;
        }
        for &fire in placed.iter().filter(|fire| fire.breaks_out <= time) {
            if !self.burning.iter().flatten().any(|burning| burning.fire == fire)
                && let Some(slot) = self.burning.iter().position(Option::is_none)
                && let Some(node) = level.locate(fire.point)
            {
                self.burning[slot] = Some(Burning { fire, node, since: time });
                self.fires |= bit(slot);
                self.reach(node, self.travel - FLAMES, slot as u8);
            }
        }
        while let Some(&Reverse(entry)) = self.front.peek()
            && let (arrival, node) = (f32::from_bits((entry >> 32) as u32), entry as Node)
            && arrival <= self.travel
        {
            self.front.pop();
            if arrival == self.arrival[node as usize] {
                self.spread_from(node, arrival, level, barriers);
            }
        }
    }

    /// Takes away the fires that are no longer placed, with their smoke. Gives what everyone must forget.
    pub fn put_out(&mut self, placed: &[Fire]) -> BarrierSet {
        let mut gone = 0;
        for (slot, burning) in self.burning.iter_mut().enumerate() {
            if burning.take_if(|burning| !placed.contains(&burning.fire)).is_some() {
                gone |= bit(slot);
                let own = self.arrival.iter_mut().zip(&self.source).filter(|&(_, &from)| from == slot as u8);
                own.for_each(|(arrival, _)| *arrival = f32::INFINITY);
            }
        }
        self.fires &= !gone;
        gone
    }

    /// Sets the front going again wherever it was held, as by a door that is now open.
    pub fn release(&mut self, level: &Level, barriers: &Barriers) {
        for (slot, burning) in self.burning.into_iter().enumerate() {
            if let Some(Burning { node, .. }) = burning {
                self.reach(node, self.travel, slot as u8);
            }
        }
        for node in 0..self.arrival.len() as Node {
            if self.arrival[node as usize] <= self.travel {
                self.spread_from(node, self.travel, level, barriers);
            }
        }
    }

    /// Smoke that leaves a building is in the open air, and gone.
    fn spread_from(&mut self, node: Node, arrival: f32, level: &Level, barriers: &Barriers) {
        let graph = level.graph();
        let (from, height) = (graph.position(node), graph.height(node));
        for next in graph.neighbours(node) {
            let to = graph.position(next);
            let arrival = arrival + from.distance(to) + SINKING * (height - graph.height(next)).max(0.0);
            if arrival < self.arrival[next as usize]
                && !barriers.cut(height, from, to)
                && (level.is_indoors(next) || !level.is_indoors(node))
            {
                self.reach(next, arrival, self.source[node as usize]);
            }
        }
    }

    fn reach(&mut self, node: Node, arrival: f32, source: u8) {
        if arrival < self.arrival[node as usize] {
            (self.arrival[node as usize], self.source[node as usize]) = (arrival, source);
            self.front.push(Reverse(u64::from(arrival.to_bits()) << 32 | u64::from(node)));
        }
    }

    /// From 0 to 1.
    pub fn density(&self, node: Node) -> f32 {
        self.arrival
            .get(node as usize)
            .map_or(0.0, |arrival| ((self.travel - arrival) / THICKENING).clamp(0.0, 1.0))
    }

    /// The share of their speed that people keep at a node.
    pub fn speed_kept(&self, node: Node) -> f32 {
        1.0 - SPEED_LOSS * self.density(node)
    }

    /// The share of their sight that people keep, where the air is all as it is at a node.
    pub fn sight_kept(&self, node: Node) -> f32 {
        1.0 - SIGHT_LOSS * self.density(node)
    }

    /// Whether a memory holds a fire.
    pub fn is_known(&self, known: BarrierSet) -> bool {
        known & self.fires != 0
    }

    /// The bit of the fire whose smoke is at a node, or zero.
    pub fn fire_at(&self, node: Node) -> BarrierSet {
        if self.density(node) > 0.0 { bit(self.source[node as usize].into()) } else { 0 }
    }

    /// Zero if it does not burn.
    pub fn bit_of(&self, fire: Fire) -> BarrierSet {
        self.burning.iter().position(|burning| burning.is_some_and(|own| own.fire == fire)).map_or(0, bit)
    }

    /// The node at the middle of each fire.
    pub fn seats(&self) -> impl Iterator<Item = Node> {
        self.burning.iter().flatten().map(|burning| burning.node)
    }

    /// The second at which the oldest fire broke out, or infinity.
    pub fn since(&self) -> f32 {
        self.burning.iter().flatten().fold(f32::INFINITY, |since, burning| since.min(burning.since))
    }

    /// Flames do not pass through a wall.
    pub fn is_in_flames(&self, graph: &Graph, node: Node) -> bool {
        self.seats()
            .any(|seat| graph.point(seat).distance(graph.point(node)) <= FLAMES && graph.sees(seat, node))
    }

    /// With the fires that burn, this tells the smoke of one run from another's.
    pub fn travel(&self) -> Option<f32> {
        (self.fires != 0).then_some(self.travel)
    }
}
