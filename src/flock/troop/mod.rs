//! A troop that crosses a map to a target, and the tally of how well it does. See docs/troops.md.

mod steer;
mod terrain;

use super::boids::Boids;
use super::measure::mean_heading;
use super::settings::{Destination, Model, Settings};
use super::state::State;
use crate::scene::StateHash;
use crate::space::{Capsule, unit_at};
use glam::Vec3;
use rand::{Rng, RngExt};
use terrain::Feature;

pub(super) use steer::rules;

/// The targets, as shares of the world, in the order of [`Destination`].
const CAMPS: [[f32; 2]; 3] = [[0.91, 0.5], [0.89, 0.76], [0.89, 0.24]];
/// A unit this close to the target has arrived, in units.
const CAMP_RADIUS: f32 = 4.0;
/// The ground that each unit has at the start, as a radius.
const ELBOW_ROOM: f32 = 0.8;
const GOLDEN_ANGLE: f32 = 2.399_963;
/// How fast a remembered place loses its appeal, in units of cost a second. Without this a swarm
/// would stay for good in front of the first wide obstacle.
const FORGETTING: f32 = 3.0;

/// What a step found out about a unit.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stride {
    touches: bool,
    /// The swarm's penalty for the place where it ends up.
    penalty: f32,
    /// The square of its change of velocity, as a share of that of a full pull.
    effort: f32,
}

/// A place that a particle remembers. It costs its distance to the target, and `extra`.
#[derive(Clone, Copy, Debug)]
struct Best {
    place: Vec3,
    extra: f32,
}

impl Best {
    fn cost(&self, target: Vec3) -> f32 {
        self.place.distance(target) + self.extra
    }
}

#[derive(Clone, Copy, Debug)]
struct Unit {
    best: Best,
    touches: bool,
    has_straggled: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Troop {
    features: Vec<Feature>,
    /// The camp that [`Destination::Any`] stands for.
    drawn_camp: usize,
    /// By id.
    units: Vec<Unit>,
    /// Position and velocity of unit 0, until it arrives.
    leader: Option<[Vec3; 2]>,
    /// Those who have arrived count as being at the target.
    centre: Vec3,
    swarm_best: Vec3,
    stragglers: u32,
    collisions: u64,
    /// The steps that all units have marched, and the sums of their overlap, disorder and effort over those.
    marched: u64,
    overlap: u64,
    disorder: f64,
    effort: f64,
}

impl Troop {
    /// Draws the map, and forms the boids up on its left with unit 0 in front.
    pub fn muster(settings: &Settings, boids: &mut Boids, rng: &mut impl Rng) -> Self {
        if settings.model != Model::Troop {
            return Self::default();
        }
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
            leader: Some([boids.position.get(0), boids.velocity.get(0)]),
            swarm_best: boids.position.get(0),
            features,
            drawn_camp,
            centre,
            ..Self::default()
        }
    }

    /// All the ground that each obstacle of the map ever covers.
    pub fn tracks(&self) -> impl Iterator<Item = Capsule> {
        self.features.iter().map(|feature| feature.shape)
    }

    pub fn has_straggled(&self, id: usize) -> bool {
        self.units.get(id).is_some_and(|unit| unit.has_straggled)
    }

    pub fn hash(&self, hash: &mut StateHash) {
        for unit in &self.units {
            hash.add_floats(&[unit.best.place.x, unit.best.place.y, unit.best.extra]);
            hash.add(self.collisions << 2 | u64::from(unit.touches) << 1 | u64::from(unit.has_straggled));
        }
    }
}

impl State {
    fn camp(&self, index: usize) -> Vec3 {
        glam::Vec2::from(CAMPS[index]).extend(0.0) * self.settings.world().size
    }

    /// The user's flag, or else the chosen camp.
    fn destination(&self) -> Vec3 {
        let chosen = self.settings.destination;
        let index = if chosen == Destination::Any { self.troop.drawn_camp } else { chosen as usize };
        self.marks.target.unwrap_or(self.camp(index))
    }

    /// Puts the map's obstacles, which come first among all, where they are after so many steps.
    pub fn place_terrain(&mut self, steps: u64) {
        let time = steps as f64 / f64::from(self.settings.step_rate);
        for (obstacle, feature) in self.marks.obstacles.all.iter_mut().zip(&self.troop.features) {
            *obstacle = feature.at(time);
        }
    }

    /// Ends a step: the obstacles move on, the tally is kept, and those at the target leave the field.
    /// `strides` are by id.
    pub fn march_on(&mut self, strides: &[Stride]) {
        self.place_terrain(self.steps + 1);
        let (target, count) = (self.destination(), self.boids.len());
        let Self { troop, boids, marks, settings, .. } = self;
        let is_swept = troop.features.iter().any(Feature::moves);
        let mut sum = target.as_dvec3() * (settings.count - count) as f64;
        for slot in 0..count {
            let place = boids.position.get(slot);
            let is_run_over = |obstacle: &Capsule| obstacle.surface(place).1 < 0.0;
            if is_swept && marks.obstacles.all[..troop.features.len()].iter().any(is_run_over) {
                boids.position.set(slot, marks.obstacles.way_out(place, slot as u64).unwrap_or(place));
            }
            sum += boids.position.get(slot).as_dvec3();
        }
        troop.centre = (sum / settings.count as f64).as_vec3();
        troop.marched += count as u64;
        troop.disorder += count as f64 * (1.0 - mean_heading(boids, settings.world()).length().min(1.0));
        troop.leader = None;

        let mut least = f32::INFINITY;
        for slot in (0..count).rev() {
            let (id, place) = (boids.id[slot] as usize, boids.position.get(slot));
            let (unit, stride) = (&mut troop.units[id], strides[id]);
            let straggles = place.distance(troop.centre) > settings.straggle_distance;
            troop.stragglers += u32::from(straggles && !unit.has_straggled);
            troop.collisions += u64::from(stride.touches && !unit.touches);
            troop.overlap += u64::from(stride.touches);
            troop.effort += f64::from(stride.effort);
            (unit.touches, unit.has_straggled) = (stride.touches, unit.has_straggled || straggles);

            let here = Best { place, extra: stride.penalty };
            unit.best.extra += FORGETTING * settings.time_step();
            if here.cost(target) < unit.best.cost(target) {
                unit.best = here;
            }
            if unit.best.cost(target) < least {
                (least, troop.swarm_best) = (unit.best.cost(target), unit.best.place);
            }
            if place.distance(target) < CAMP_RADIUS {
                boids.remove(slot);
            } else if id == 0 {
                troop.leader = Some([place, boids.velocity.get(slot)]);
            }
        }
        // Those who have arrived go on telling the swarm of the best place there is.
        if boids.len() < settings.count {
            troop.swarm_best = target;
        }
    }

    /// One of the troop's metrics. Nothing for another name, or in another model.
    pub fn tally(&self, name: &str) -> Option<f64> {
        let (troop, count) = (&self.troop, self.settings.count as f64);
        let marched = troop.marched.max(1) as f64;
        (self.settings.model == Model::Troop).then_some(match name {
            "stragglers" => troop.stragglers.into(),
            "collisions" => troop.collisions as f64,
            "arrival_time" => troop.marched as f64 / count / f64::from(self.settings.step_rate),
            "not_arrived" => self.boids.len() as f64 / count,
            "overlap" => troop.overlap as f64 / marched,
            "disorder" => troop.disorder / marched,
            "effort" => troop.effort / marched,
            _ => return None,
        })
    }

    /// For the picture: the radius of a camp; x and y of the target, of the swarm's best place and of
    /// each camp; then for each obstacle of the map, its two ends, its radius and its velocity along y.
    pub fn field(&self) -> Vec<f32> {
        let places = [self.destination(), self.troop.swarm_best].into_iter();
        let places = places.chain((0..CAMPS.len()).map(|index| self.camp(index)));
        let (time, step) =
            (self.steps as f64 / f64::from(self.settings.step_rate), self.settings.time_step());
        let obstacles = self.troop.features.iter().flat_map(|feature| {
            let (Capsule { from, to, radius }, before) =
                (feature.at(time), feature.at(time - f64::from(step)));
            [from.x, from.y, to.x, to.y, radius, (from.y - before.from.y) / step]
        });
        [CAMP_RADIUS]
            .into_iter()
            .chain(places.flat_map(|place| [place.x, place.y]))
            .chain(obstacles)
            .collect()
    }
}
