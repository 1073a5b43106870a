//! The geometry of walls and obstacles: which are near, the way round them, and never passing through.

use super::boids::BoidX4;
use super::settings::Settings;
use crate::space::{Capsule, Lanes, World, mix};
use glam::Vec3;

/// Boids keep this far off a surface, which is more than rounding can take away.
const SKIN: f32 = 0.02;
/// A boid is heading for an obstacle if it would pass closer than this.
const WINGSPAN: f32 = 0.6;
/// Closer than this, the push grows no further.
const CLOSEST: f32 = 0.05;
/// The world's x and y are cut into this many bins each, to find the obstacles near a point.
const BINS: usize = 24;

#[derive(Clone, Debug, Default)]
pub(super) struct Solids {
    pub all: Vec<Capsule>,
    world: World,
    /// For each bin, the obstacles that a boid in it could notice or reach in one step.
    bins: Vec<Vec<u16>>,
    /// The longest move that the bins allow for.
    stride: f32,
}

impl Solids {
    /// `pace` is the most that the model multiplies the set speed by.
    pub fn new(all: Vec<Capsule>, settings: &Settings, pace: f32) -> Self {
        let fastest = settings.speed * settings.leader_speed.max(settings.predator_speed).max(pace);
        let stride = settings.look_ahead.max(fastest * settings.time_step());
        let range = stride + WINGSPAN;
        let mut obstacles =
            Self { all, world: settings.world(), bins: vec![Vec::new(); BINS * BINS], stride };
        for (index, &Capsule { from, to, radius }) in (0..).zip(&obstacles.all) {
            let (low, high) =
                (obstacles.bin(from.min(to) - radius - range), obstacles.bin(from.max(to) + radius + range));
            for y in low[1]..=high[1] {
                (low[0]..=high[0]).for_each(|x| obstacles.bins[y * BINS + x].push(index));
            }
        }
        obstacles
    }

    /// The same geometry for the graphics card.
    pub fn wgsl() -> String {
        let lengths =
            format!("const SKIN = {SKIN};\nconst WINGSPAN = {WINGSPAN};\nconst CLOSEST = {CLOSEST};");
        format!("{lengths}\nconst BINS = {BINS}u;\n{}", include_str!("solids.wgsl"))
    }

    /// What that reads as `Terrain`.
    pub fn words(&self, zones: &[Capsule], settings: &Settings) -> Vec<u32> {
        let mut words = vec![self.all.len() as u32, zones.len() as u32];
        let Settings { look_ahead, tangent, opposite, avoidance, .. } = *settings;
        words.extend([self.stride, look_ahead, tangent, opposite, avoidance].map(f32::to_bits));
        let mut rest = Vec::new();
        for &Capsule { from, to, radius } in self.all.iter().chain(zones) {
            rest.extend([from.x, from.y, from.z, to.x, to.y, to.z, radius].map(f32::to_bits));
        }
        for bin in &self.bins {
            words.push(rest.len() as u32);
            rest.extend(bin.iter().map(|&index| u32::from(index)));
        }
        // A shader's array cannot be empty.
        [&words[..], &[rest.len() as u32], &rest, &[0]].concat()
    }

    fn bin(&self, point: Vec3) -> [usize; 2] {
        [0, 1].map(|axis| ((point[axis] / self.world.size[axis] * BINS as f32) as usize).min(BINS - 1))
    }

    pub fn near(&self, point: Vec3) -> impl ExactSizeIterator<Item = &Capsule> {
        let [x, y] = self.bin(point);
        self.bins[y * BINS + x].iter().map(|&index| &self.all[usize::from(index)])
    }

    /// The steering away from what a boid is heading for: back along its heading, and aside along
    /// the tangent that is nearest to it.
    pub fn avoidance(&self, position: Vec3, heading: Vec3, settings: &Settings) -> Vec3 {
        let (mut sum, mut count) = (Vec3::ZERO, 0.0);
        let mut repel = |normal: Vec3, distance: f32| {
            let left = Vec3::new(-normal.y, normal.x, 0.0).normalize_or(Vec3::X);
            let (tangent, distance) =
                (heading.reject_from_normalized(normal).normalize_or(left), distance.max(CLOSEST));
            sum +=
                settings.tangent * tangent / distance - settings.opposite * heading / (distance * distance);
            count += 1.0;
        };
        for axis in (0..self.world.dimensions()).filter(|_| !self.world.wraps) {
            let distance =
                if heading[axis] > 0.0 { self.world.size[axis] - position[axis] } else { position[axis] };
            if distance < settings.look_ahead * heading[axis].abs() {
                repel(Vec3::AXES[axis], distance);
            }
        }
        for obstacle in self.near(position) {
            let (normal, distance) = obstacle.surface(position);
            if distance < settings.look_ahead + WINGSPAN
                && heading.dot(normal) < 0.0
                && obstacle.gap_to(position, position + heading * settings.look_ahead) < WINGSPAN
            {
                repel(normal, distance);
            }
        }
        if count > 0.0 { sum * (settings.avoidance / (2.0 * count)) } else { Vec3::ZERO }
    }

    /// The normal of an obstacle that the straight move would touch.
    fn struck(&self, from: Vec3, to: Vec3, seen_from: Vec3) -> Option<Vec3> {
        self.near(seen_from).find_map(|obstacle| {
            let (normal, distance) = obstacle.surface(from);
            // The distance to a convex shape never falls again once it has begun to rise.
            let approaches = (to - from).dot(normal) < 0.0 && distance < from.distance(to) + SKIN;
            (approaches && obstacle.gap_to(from, to) < SKIN).then_some(normal)
        })
    }

    /// Position and velocity after a step that bounces off whatever is in its way. It tests the
    /// whole move, so no speed is too high and no wall too thin.
    pub fn travel(&self, from: Vec3, mut velocity: Vec3, time_step: f32) -> (Vec3, Vec3) {
        let World { size, wraps } = self.world;
        for _ in 0..4 {
            let free = from + velocity * time_step;
            let outside = free.cmplt(Vec3::ZERO) | free.cmpgt(size);
            if outside.any() && !wraps {
                velocity = Vec3::select(outside, -velocity, velocity);
                continue;
            }
            let to = if outside.any() { self.world.wrap(free) } else { free };
            let beyond = || {
                let normal = self.struck(to - velocity * time_step, to, to);
                normal.or_else(|| (!self.is_free(to)).then(|| -velocity.normalize_or(Vec3::X)))
            };
            match self.struck(from, free, from).or_else(|| outside.any().then(beyond)?) {
                Some(normal) => velocity = velocity.reflect(normal),
                None => return (to, velocity),
            }
        }
        (from, velocity)
    }

    /// [`Self::travel`] for an animal that sets its own speed, in as many parts as that needs. Past a limit on
    /// those, it falls short. `None` where no obstacle is in reach.
    pub fn travel_at_any_speed(&self, from: Vec3, velocity: Vec3, time_step: f32) -> Option<(Vec3, Vec3)> {
        const MOST_PARTS: usize = 32;
        if self.all.is_empty() {
            return None;
        }
        let (parts, to) =
            ((velocity.length() * time_step / self.stride).ceil().max(1.0), from + velocity * time_step);
        if parts == 1.0 && self.near(from).len() + self.near(self.world.wrap(to)).len() == 0 {
            return None;
        }
        let part = |(from, velocity), _| self.travel(from, velocity, time_step / parts);
        Some((0..MOST_PARTS.min(parts as usize)).fold((from, velocity), part))
    }

    /// Corrects `next`, the four's free flight at `velocity`, for those near an obstacle. Gives the work
    /// that obstacles cost them in a step, as a number of boids tested.
    #[inline(always)]
    pub fn hold<const D: usize>(
        &self,
        four: &BoidX4<D>,
        velocity: Lanes<D>,
        time_step: f32,
        next: &mut BoidX4<D>,
    ) -> usize {
        let mut work = 0;
        for lane in (0..four.live).filter(|_| !self.all.is_empty()) {
            let from = four.position.lane(lane);
            let near = self.near(from).len() + self.near(next.position.lane(lane)).len();
            if near > 0 {
                let (position, velocity) = self.travel(from, velocity.lane(lane), time_step);
                next.position.set_lane(lane, position);
                next.velocity.set_lane(lane, velocity);
            }
            work += 4 * near;
        }
        work
    }

    pub fn is_free(&self, point: Vec3) -> bool {
        self.near(point).all(|obstacle| obstacle.surface(point).1 >= SKIN / 2.0)
    }

    /// A free place close to `point`. `None` if a search over the whole world finds none.
    pub fn way_out(&self, point: Vec3, seed: u64) -> Option<Vec3> {
        let inside = |point: Vec3| point.clamp(Vec3::ZERO, self.world.size);
        let pushed = |&point: &Vec3| {
            let (normal, distance) =
                self.near(point).map(|obstacle| obstacle.surface(point)).find(|surface| surface.1 < SKIN)?;
            Some(inside(point + normal * (2.0 * SKIN - distance)))
        };
        // Among obstacles that overlap, pushing may go in circles. Then try at random, ever farther off.
        let mut range = 0.5;
        let tries = (0..400).map(|attempt| {
            range = f32::min(range * 1.3, 1e5);
            let share = Vec3::from(
                [0, 1, 2].map(|axis| (mix(mix(seed) ^ (3 * attempt + axis)) >> 40) as f32 / 16_777_216.0),
            );
            inside(point - range) + (inside(point + range) - inside(point - range)) * share
        });
        std::iter::successors(Some(point), pushed).take(5).chain(tries).find(|&place| self.is_free(place))
    }
}
