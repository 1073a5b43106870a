//! The cost map of one flow field: what stairs, queues, carts, and known barriers and fires add to each node.

use crate::crowd::levels::{BarrierSet, CART_CONTACT, Environment, FLAMES, STANDOFF, THICK};
use crate::crowd::pedestrians::Pedestrian;
use crate::nav::{Graph, IMPASSABLE, Node};
use glam::{Vec3, Vec3Swizzles};

/// Someone who stands still raises the cost within this many metres.
const QUEUE_RADIUS: f32 = 0.8;
/// A cart raises the cost where it will be for this many seconds.
const CART_HORIZON: f32 = 3.0;
/// Beyond where a body touches a barrier or a cart, the cost fades over this many metres.
const MARGIN: f32 = 0.4;
/// Thin smoke costs up to this. Thick smoke costs all that it can and still be crossed.
const THIN_SMOKE: f32 = 40.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct CostMap {
    /// What slow people add. Half of it lingers from one field to the next, which keeps a crowd from
    /// swinging between two doors.
    queues: Vec<u8>,
    /// Empty where nothing adds a cost.
    pub all: Vec<u8>,
}

/// How near a barrier's line the nodes are shut. On any graph it is enough to cut every link across.
pub(crate) fn shut_radius(graph: &Graph) -> f32 {
    (STANDOFF + 0.03).max(0.72 * graph.spacing())
}

impl CostMap {
    pub fn reserve(&mut self, graph: &Graph) {
        self.queues.reserve(graph.len());
        self.all.reserve(graph.len());
    }

    /// Starts a count of the queues, or forgets them.
    pub fn begin(&mut self, graph: &Graph, counts_queues: bool) {
        self.queues.resize(if counts_queues { graph.len() } else { 0 }, 0);
        self.queues.iter_mut().for_each(|cost| *cost /= 2);
    }

    /// Gives the nodes that it touched.
    pub fn add_person(&mut self, graph: &Graph, person: &Pedestrian, crowd_cost: f32) -> usize {
        // Those at over half their desired speed cost nothing, so a stream that flows is left alone.
        let weight =
            15.0 * crowd_cost * (1.0 - 2.0 * person.route_speed.max(0.0) / person.desired_speed.max(0.1));
        let mut touched = 0;
        if person.state.is_on_floor() && weight > 0.0 {
            graph.visit_around(person.point(), QUEUE_RADIUS, |node, distance| {
                let cost = &mut self.queues[node as usize];
                *cost = cost
                    .saturating_add((weight * (1.0 - distance / QUEUE_RADIUS) + 0.5) as u8)
                    .min(IMPASSABLE - 1);
                touched += 1;
            });
        }
        touched
    }

    pub fn has_queues(&self) -> bool {
        self.queues.iter().fold(0, |any, cost| any | cost) > 0
    }

    /// Adds what shuts a wheelchair out. Gives the work, in nodes touched.
    pub fn add_steps(&mut self, environment: &Environment) -> usize {
        self.all.resize(environment.graph().len(), 0);
        self.all.iter_mut().zip(&environment.step_free.costs).for_each(|(cost, &own)| *cost = own.max(*cost));
        self.all.len() / 16
    }

    /// Adds the smoke and flames of the fires that are known. Gives the work, in nodes touched.
    pub fn add_smoke(&mut self, environment: &Environment, known: BarrierSet) -> usize {
        let (graph, smoke) = (environment.graph(), &environment.smoke);
        for node in graph.nodes().filter(|&node| smoke.fire_at(node) & known != 0) {
            let thickness = smoke.density(node) / THICK;
            let cost = if thickness < 1.0 { (THIN_SMOKE * thickness) as u8 } else { IMPASSABLE - 1 };
            self.all[node as usize] = self.all[node as usize].max(cost);
        }
        for seat in smoke.seats().filter(|&seat| smoke.fire_at(seat) & known != 0) {
            graph.visit_around(graph.point(seat), FLAMES, |node, _| {
                if smoke.is_in_flames(graph, node) {
                    self.all[node as usize] = IMPASSABLE;
                }
            });
        }
        graph.len() / 4
    }

    /// Adds the carts and the barriers that are known. Gives the nodes that it touched.
    pub fn finish(&mut self, environment: &Environment, known: BarrierSet) -> usize {
        let graph = environment.graph();
        self.all.clone_from(&self.queues);
        if known != 0 || !environment.carts.all.is_empty() {
            self.all.resize(graph.len(), 0);
        }
        let mut touched = 0;
        let mut raise = |node: Node, cost: u8| {
            self.all[node as usize] = self.all[node as usize].max(cost);
            touched += 1;
        };
        let fading = |beyond: f32| (1.0 - beyond / MARGIN).clamp(0.0, 1.0);
        for cart in &environment.carts.all {
            for share in [0.0, 0.25, 0.5, 0.75] {
                let ahead = (cart.heading * cart.speed * CART_HORIZON * share).extend(0.0).xzy();
                graph.visit_around(cart.point() + ahead, CART_CONTACT + MARGIN, |node, distance| {
                    raise(node, (40.0 * (1.0 - share) * fading(distance - CART_CONTACT)) as u8);
                });
            }
        }
        let radius = shut_radius(graph);
        for (barrier, _) in environment.barriers.standing.iter().filter(|(_, bit)| known & bit != 0) {
            let (segment, pieces) = (barrier.segment, barrier.segment.length().ceil().max(1.0));
            for piece in 0..pieces as u32 {
                let middle = segment.ends[0].lerp(segment.ends[1], (piece as f32 + 0.5) / pieces);
                graph.visit_around(
                    Vec3::new(middle.x, segment.height, middle.y),
                    0.5 + radius + MARGIN,
                    |node, _| {
                        let place = graph.position(node);
                        let beyond = segment.nearest(place).distance(place) - radius;
                        raise(node, if beyond < 0.0 { IMPASSABLE } else { (10.0 * fading(beyond)) as u8 });
                    },
                );
            }
        }
        touched
    }
}
