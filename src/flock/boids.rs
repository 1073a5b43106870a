//! Boids at the start, and four at a time.

use super::settings::Settings;
use crate::space::{Boids, LANES, Lanes, Noise, Row, Slicer, World, first_lanes, normal, store};
use glam::Vec3;
use rand::{Rng, RngExt};
use std::ops::Range;
use wide::{f32x4, u32x4};

/// More than this many get their first headings four at a time, so that a restart does not hold the page up.
const MANY: usize = 100_000;

/// Four boids of one row, one in each lane.
#[derive(Clone, Copy, Debug)]
pub(super) struct BoidX4<const D: usize> {
    pub position: Lanes<D>,
    pub velocity: Lanes<D>,
    pub heading: Lanes<D>,
    pub id: u32x4,
    /// The slot of the first.
    pub slot: usize,
    /// How many lanes count. The rest hold whatever followed in the arrays.
    pub live: usize,
    pub row: Row,
}

impl<const D: usize> BoidX4<D> {
    /// The least and the greatest x.
    #[inline(always)]
    pub fn span(&self) -> [f32; 2] {
        let xs = self.position.0[0];
        let xs = if self.live == LANES {
            xs
        } else {
            first_lanes(self.live).select(xs, xs.shuffle_consts::<0, 0, 0, 0>())
        };
        let fold = |pick: fn(f32x4, f32x4) -> f32x4| {
            let pairs = pick(xs, xs.shuffle_consts::<2, 3, 0, 1>());
            pick(pairs, pairs.shuffle_consts::<1, 0, 3, 2>()).to_array()[0]
        };
        [fold(crate::space::at_most), fold(crate::space::at_least)]
    }

    /// A vector that is worked out lane by lane.
    #[inline(always)]
    pub fn each(&self, mut vector: impl FnMut(usize) -> Vec3) -> Lanes<D> {
        let mut lanes = Lanes::ZERO;
        (0..self.live).for_each(|lane| lanes.set_lane(lane, vector(lane)));
        lanes
    }

    pub fn id(&self, lane: usize) -> usize {
        self.id.as_array()[lane] as usize
    }
}

/// A unit vector that is as likely to point any way.
pub(super) fn random_heading(world: World, rng: &mut impl Rng) -> Vec3 {
    let mut heading = Vec3::ZERO;
    (0..world.dimensions()).for_each(|axis| heading[axis] = normal(rng));
    heading.normalize_or(Vec3::X)
}

impl Boids {
    pub(super) async fn scattered(
        settings: &Settings,
        rng: &mut (impl Rng + Send),
        slicer: &mut Slicer,
    ) -> Self {
        let mut boids = Self::zeros(settings.count, settings.world().dimensions());
        slicer.spend(10 * settings.count).await;
        let noise = (settings.count > MANY).then(|| Noise::new(rng.random(), 0, 0));
        let cost = if noise.is_some() { 35 } else { 130 };
        slicer
            .each(settings.count, cost, &mut |slots| boids.scatter(slots, settings, noise.as_ref(), rng))
            .await;
        boids
    }

    fn scatter(
        &mut self,
        slots: Range<usize>,
        settings: &Settings,
        noise: Option<&Noise>,
        rng: &mut impl Rng,
    ) {
        let (world, mut four) = (settings.world(), Lanes::<3>::ZERO);
        for slot in slots {
            if let Some(noise) = noise.filter(|_| slot % LANES == 0) {
                let ids = u32x4::from_array([0, 1, 2, 3]) + u32x4::splat(slot as u32);
                let [x, y] = noise.direction(ids).0;
                four =
                    if world.dimensions() == 2 { Lanes([x, y, f32x4::ZERO]) } else { noise.direction(ids) };
            }
            // Boids fill the whole world evenly, or else a round cloud in its middle.
            let mut places = std::iter::repeat_with(|| {
                (Vec3::new(rng.random(), rng.random(), rng.random()) - 0.5) * world.size.min(Vec3::ONE)
            });
            let place =
                places.find(|place| settings.start_spread == 1.0 || place.length() < 0.5).unwrap_or_default();
            let heading = if noise.is_some() { four.lane(slot % LANES) } else { random_heading(world, rng) };
            let heading = heading.lerp(Vec3::X, settings.start_order);
            self.position.set(slot, (place * settings.start_spread + 0.5) * world.size);
            self.velocity.set(slot, heading.normalize_or(Vec3::X) * settings.speed);
            self.id[slot] = slot as u32;
        }
    }

    /// Writes all four lanes. Storing in slot order overwrites the lanes that do not count.
    #[inline(always)]
    pub(super) fn store<const D: usize>(&mut self, four: &BoidX4<D>) {
        self.position.store(four.slot, four.position);
        self.velocity.store(four.slot, four.velocity);
        store(&mut self.id, four.slot, four.id.to_array());
    }
}
