//! What a troop remembers of its march, and the tally of how well it does.

use super::terrain::{self, Feature};
use crate::flock::metrics::mean_heading;
use crate::flock::settings::{Destination, Settings};
use crate::flock::state::State;
use crate::space::{Capsule, unit_at};
use glam::Vec3;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// The targets, as shares of the world, in the order of [`Destination`].
pub(super) const CAMPS: [[f32; 2]; 3] = [[0.91, 0.5], [0.89, 0.76], [0.89, 0.24]];
/// A unit this close to the target has arrived, in units.
pub(super) const CAMP_RADIUS: f32 = 4.0;
/// The ground that each unit has at the start, as a radius.
const ELBOW_ROOM: f32 = 0.8;
const GOLDEN_ANGLE: f32 = 2.399_963;
/// How fast a remembered place loses its appeal, in units of cost a second. Without this a swarm
/// would stay for good in front of the first wide obstacle.
const FORGETTING: f32 = 3.0;

/// What a step found out about a unit.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stride {
    pub touches: bool,
    /// The swarm's penalty for the place where it ends up.
    pub penalty: f32,
    /// The square of its change of velocity, as a share of that of a full pull.
    pub effort: f32,
}

/// A place that a particle remembers. It costs its distance to the target, and `extra`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Best {
    pub place: Vec3,
    pub extra: f32,
}

impl Best {
    fn cost(&self, target: Vec3) -> f32 {
        self.place.distance(target) + self.extra
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Unit {
    pub best: Best,
    pub touches: bool,
    pub has_straggled: bool,
}

#[derive(Clone, Debug, Default)]
pub(in crate::flock) struct Troop {
    pub(super) features: Vec<Feature>,
    /// The camp that [`Destination::Any`] stands for.
    drawn_camp: usize,
    /// By id.
    pub(super) units: Vec<Unit>,
    /// By id, from the step in progress.
    pub(super) strides: Vec<Stride>,
    /// Position and velocity of unit 0, until it arrives.
    pub(super) leader: Option<[Vec3; 2]>,
    /// Those who have arrived count as being at the target.
    pub(super) centre: Vec3,
    pub(super) swarm_best: Vec3,
    stragglers: u32,
    pub(super) collisions: u64,
    /// The steps that all units have marched, and the sums of their overlap, disorder and effort over those.
    marched: u64,
    overlap: u64,
    disorder: f64,
    effort: f64,
}

pub(super) fn camps(settings: &Settings) -> [Vec3; 3] {
    CAMPS.map(|share| glam::Vec2::from(share).extend(0.0) * settings.world().size)
}

impl Troop {
    /// Draws the map, and forms the boids up on its left with unit 0 in front.
    pub(super) fn muster(State { settings, boids, seed, .. }: &mut State) -> Self {
        // The map has a stream of its own, so that it does not change with the number of units.
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(!*seed);
        let (size, count) = (settings.world().size, boids.len());
        let drawn_camp = rng.random::<u32>() as usize % CAMPS.len();
        let (features, centre) = (terrain::draw(settings, rng), Vec3::new(0.1, 0.5, 0.0) * size);
        // A troop too large for its end of the field stands closer, and not outside it.
        let room = ELBOW_ROOM.min(centre.x.min(centre.y) / (count as f32 + 2.0).sqrt());
        let twist = rng.random::<f32>() * std::f32::consts::TAU;
        for id in 0..count {
            let (angle, ring) =
                if id == 0 { (0.0, count + 2) } else { (twist + id as f32 * GOLDEN_ANGLE, id) };
            let place = centre + unit_at(angle).extend(0.0) * room * (ring as f32 - 0.5).sqrt();
            boids.position.set(id, place.clamp(Vec3::ZERO, size));
            boids.velocity.set(id, unit_at(rng.random::<f32>() - 0.5).extend(0.0) * settings.speed);
        }
        let best = |id| Best { place: boids.position.get(id), extra: 0.0 };
        Self {
            units: (0..count)
                .map(|id| Unit { best: best(id), touches: false, has_straggled: false })
                .collect(),
            strides: vec![Stride::default(); count],
            leader: Some([boids.position.get(0), boids.velocity.get(0)]),
            swarm_best: boids.position.get(0),
            features,
            drawn_camp,
            centre,
            ..Self::default()
        }
    }

    /// The user's flag, or else the chosen camp.
    pub(super) fn destination(&self, state: &State) -> Vec3 {
        let chosen = state.settings.destination;
        let index = if chosen == Destination::Any { self.drawn_camp } else { chosen as usize };
        state.marks.target.unwrap_or(camps(&state.settings)[index])
    }

    /// Puts the map's obstacles, which come first among all, where they are after so many steps.
    pub(super) fn place_terrain(&self, state: &mut State, steps: u64) {
        let time = steps as f64 / f64::from(state.settings.step_rate);
        for (obstacle, feature) in state.marks.obstacles.all.iter_mut().zip(&self.features) {
            *obstacle = feature.at(time);
        }
    }

    /// Ends a step: the obstacles move on, the tally is kept, and those at the target leave the field.
    pub(super) fn march_on(&mut self, state: &mut State) {
        self.place_terrain(state, state.steps + 1);
        let (target, count) = (self.destination(state), state.boids.len());
        let State { boids, marks, settings, .. } = state;
        let is_swept = self.features.iter().any(Feature::moves);
        let mut sum = target.as_dvec3() * (settings.count - count) as f64;
        for slot in 0..count {
            let place = boids.position.get(slot);
            let is_run_over = |obstacle: &Capsule| obstacle.surface(place).1 < 0.0;
            if is_swept && marks.obstacles.all[..self.features.len()].iter().any(is_run_over) {
                boids.position.set(slot, marks.obstacles.way_out(place, slot as u64).unwrap_or(place));
            }
            sum += boids.position.get(slot).as_dvec3();
        }
        self.centre = (sum / settings.count as f64).as_vec3();
        self.marched += count as u64;
        self.disorder += count as f64 * (1.0 - mean_heading(boids, settings.world()).length().min(1.0));
        self.leader = None;

        let mut least = f32::INFINITY;
        for slot in (0..count).rev() {
            let (id, place) = (boids.id[slot] as usize, boids.position.get(slot));
            let (unit, stride) = (&mut self.units[id], self.strides[id]);
            let straggles = place.distance(self.centre) > settings.straggle_distance;
            self.stragglers += u32::from(straggles && !unit.has_straggled);
            self.collisions += u64::from(stride.touches && !unit.touches);
            self.overlap += u64::from(stride.touches);
            self.effort += f64::from(stride.effort);
            (unit.touches, unit.has_straggled) = (stride.touches, unit.has_straggled || straggles);

            let here = Best { place, extra: stride.penalty };
            unit.best.extra += FORGETTING * settings.time_step();
            if here.cost(target) < unit.best.cost(target) {
                unit.best = here;
            }
            if unit.best.cost(target) < least {
                (least, self.swarm_best) = (unit.best.cost(target), unit.best.place);
            }
            if place.distance(target) < CAMP_RADIUS {
                boids.remove(slot);
            } else if id == 0 {
                self.leader = Some([place, boids.velocity.get(slot)]);
            }
        }
        // Those who have arrived go on telling the swarm of the best place there is.
        if boids.len() < settings.count {
            self.swarm_best = target;
        }
    }

    /// One of the troop's metrics.
    pub(super) fn tally(&self, state: &State, name: &str) -> Option<f64> {
        let count = state.settings.count as f64;
        let marched = self.marched.max(1) as f64;
        Some(match name {
            "stragglers" => self.stragglers.into(),
            "collisions" => self.collisions as f64,
            "arrival_time" => self.marched as f64 / count / f64::from(state.settings.step_rate),
            "not_arrived" => state.boids.len() as f64 / count,
            "overlap" => self.overlap as f64 / marched,
            "disorder" => self.disorder / marched,
            "effort" => self.effort / marched,
            _ => return None,
        })
    }
}
