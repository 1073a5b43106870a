//! Sums of unit offsets over Couzin's three zones. In a dense group most neighbours lie in the outer zone alone,
//! so those take a shorter way. The bits are those of [`super::sum_any`].

use super::sorted::Sorted;
use super::sums::Seen;
use super::vision::{ALIGNMENT, COHESION, SEPARATION, Vision};
use crate::flock::boids::BoidX4;
use crate::space::{Lanes, at_least, constants};
use wide::f32x4;

/// For a vision with no blind cone and no limit on the number of neighbours. It finds neither the nearest nor the farthest.
#[inline(never)]
pub(in crate::flock) fn sum_zones<const D: usize>(
    four: &BoidX4<D>,
    all: &Sorted,
    vision: &Vision,
) -> Seen<D> {
    let (mut seen, reach) = (Seen::NOTHING, all.grid.reach(vision.radius));
    let (bands, size) = (vision.squared_bands(f32x4::INFINITY), Lanes::splat(vision.world.size));
    let [inner, outer] = bands[COHESION];
    let near = at_least(inner, at_least(bands[SEPARATION][1], bands[ALIGNMENT][1]));
    let (back, sign) = (four.heading * vision.view.cone.scale, f32x4::splat(vision.view.cone.sign));
    let [one, least] = constants!(f32x4: 1.0, 1e-8);
    all.grid.slices(
        four.row,
        four.span(),
        reach,
        #[inline(always)]
        |slots, shift| {
            let from = four.position - Lanes::splat(shift);
            seen.tested += slots.len();
            for (slot, other) in slots.clone().zip(&all.packed()[slots]) {
                let offset = Lanes::broadcast(other)[0] - from;
                let offset = if reach.needs_shortest { offset.shortest(size) } else { offset };
                let (squared, behind) = (offset.dot(offset), offset.dot(back));
                let unit = offset * (one / at_least(squared, least)).sqrt();
                let mut coheres = (behind * behind.abs()).simd_le(squared * sign) & squared.simd_le(outer);
                if squared.simd_le(near).any() {
                    let counts = vision.sighting(four, slot, offset, &bands).counts;
                    seen.crowding += unit.only(counts[SEPARATION]);
                    seen.velocities += Lanes::broadcast(other)[1].only(counts[ALIGNMENT]);
                    seen.aligning += one & counts[ALIGNMENT];
                    coheres = counts[COHESION];
                }
                seen.offsets += unit.only(coheres);
                seen.cohering += one & coheres;
            }
        },
    );
    seen
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::flock::neighbours::{Falloff, Radii, sum_any};
    use crate::space::{Boids, Budget, World};
    use glam::Vec3;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    fn compare<const D: usize>(rng: &mut Xoshiro256PlusPlus) {
        let flat = if D == 2 { Vec3::new(1.0, 1.0, 0.0) } else { Vec3::ONE };
        let world = World { size: flat * rng.random_range(8.0..40.0f32), wraps: rng.random() };
        let mut boids = Boids::zeros(150, D);
        for slot in 0..boids.len() {
            let [place, way] = [(); 2].map(|()| Vec3::new(rng.random(), rng.random(), rng.random()));
            // Whole numbers put some at one place, and some on the very edge of a zone.
            boids.position.set(slot, (place * world.size).floor());
            boids.velocity.set(slot, way - 0.5);
        }
        let [near, middle, far] = [1..3, 0..4, 0..9].map(|widths| rng.random_range(widths) as f32);
        let radii = Radii { radii: [near, near + middle, near + middle + far], banded: true, nearest: None };
        let vision = Vision::new(world, [0.0, rng.random_range(1..=6) as f32 * 30.0], radii, 1.0);
        let all = Sorted::of(&boids, world, vision.radius, &mut Budget::unlimited()).unwrap();
        for four in all.fours::<D>() {
            let both =
                [sum_zones(&four, &all, &vision), sum_any(&four, &all, &vision, Falloff::Unit, |_| 1.0)];
            let [quick, plain] = both.map(|seen| {
                let sums = [
                    &seen.crowding.0[..],
                    &seen.velocities.0,
                    &seen.offsets.0,
                    &[seen.aligning, seen.cohering],
                ];
                Vec::from_iter(
                    sums.concat().iter().map(|sum| sum.to_array().map(f32::to_bits)[..four.live].to_vec()),
                )
            });
            assert_eq!(quick, plain, "{vision:?}");
        }
    }

    #[test]
    fn the_zones_have_the_bits_of_the_general_sums() {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..60 {
            compare::<2>(rng);
            compare::<3>(rng);
        }
    }
}
