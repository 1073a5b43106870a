//! What each boid sees: exact sums over its neighbours, for four boids at a time.

use super::boids::{Boids, Four};
use super::settings::{Settings, Zones};
use crate::space::{Budget, Grid, LANES, Lanes, Reach, Row, World};
use bytemuck::cast;
use wide::{f32x4, i32x4};

/// The settings that decide who counts as a neighbour, in the form that the inner loop needs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vision {
    /// The farthest that any rule looks.
    pub radius: f32,
    /// For separation, alignment and cohesion: a neighbour's squared distance is over the first
    /// bound and at most the second.
    bands: [[f32; 2]; 3],
    /// `cos·|cos|` of half the angle, which lets the cone be tested with no square root.
    cone: f32,
    banded: bool,
    world: World,
}

/// Sums over the neighbours of each rule.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seen<const D: usize> {
    /// Offsets to those who are too close.
    pub crowding: Lanes<D>,
    pub velocities: Lanes<D>,
    pub aligning: f32x4,
    pub offsets: Lanes<D>,
    pub cohering: f32x4,
    /// Set where another boid is at the very same place.
    pub has_twin: f32x4,
}

impl Vision {
    pub fn new(settings: &Settings) -> Self {
        let radii = [settings.separation_radius, settings.alignment_radius, settings.cohesion_radius]
            .map(|radius| radius.min(settings.vision_radius));
        let outer = radii.map(|radius| radius * radius);
        let banded = settings.zones == Zones::Banded;
        let inner = if banded { [-1.0, outer[0], outer[0].max(outer[1])] } else { [-1.0; 3] };
        let cos = libm::cosf((settings.vision_angle / 2.0).to_radians());
        Self {
            radius: radii.into_iter().fold(0.0, f32::max),
            bands: [0, 1, 2].map(|rule| [inner[rule], outer[rule]]),
            // All round, a bound below -1 keeps rounding from hiding a boid right behind.
            cone: if settings.vision_angle >= 360.0 { -2.0 } else { cos * cos.abs() },
            banded,
            world: settings.world(),
        }
    }

    /// Sums what `four`, who are in `row`, see of `all`. Also gives the number of boids tested.
    #[inline(always)]
    pub fn sense<const D: usize>(
        &self,
        four: &Four<D>,
        row: Row,
        all: &Boids,
        grid: &Grid,
        reach: Reach,
    ) -> (Seen<D>, usize) {
        if self.banded || reach.needs_shortest {
            self.sum::<D, true>(four, row, all, grid, reach)
        } else {
            self.sum::<D, false>(four, row, all, grid, reach)
        }
    }

    /// The inner loop. Without `GENERAL` it leaves out what the usual settings do not need.
    ///
    /// Each boid meets itself in its own slice. Taking that out afterwards is cheaper than testing
    /// for it with every candidate.
    #[inline(always)]
    fn sum<const D: usize, const GENERAL: bool>(
        &self,
        four: &Four<D>,
        row: Row,
        all: &Boids,
        grid: &Grid,
        reach: Reach,
    ) -> (Seen<D>, usize) {
        let inner = self.bands.map(|band| f32x4::splat(band[0]));
        let outer = self.bands.map(|band| f32x4::splat(band[1]));
        let (cone, size) = (f32x4::splat(self.cone), Lanes::splat(self.world.size));
        let [mut crowding, mut velocities, mut offsets] = [Lanes::<D>::ZERO; 3];
        let [mut aligning, mut cohering, mut here] = [i32x4::ZERO; 3];
        let mut tested = 0;

        let xs = &four.position.0[0].to_array()[..four.live];
        let span = xs.iter().fold([xs[0]; 2], |[low, high], &x| {
            [if x < low { x } else { low }, if x > high { x } else { high }]
        });
        grid.slices(
            row,
            span,
            reach,
            #[inline(always)]
            |slots, shift| {
                let from = four.position - Lanes::splat(shift);
                let positions = all.position.slices::<D>(slots.clone());
                let others = all.velocity.slices::<D>(slots.clone());
                tested += slots.len();
                for other in 0..slots.len() {
                    let mut offset = Lanes::from_fn(|axis| f32x4::splat(positions[axis][other])) - from;
                    if GENERAL && reach.needs_shortest {
                        offset = offset.shortest(size);
                    }
                    let (squared, ahead) = (offset.dot(offset), offset.dot(four.heading));
                    let in_view = (cone * squared).simd_le(ahead * ahead.abs());
                    let counts_for = |rule: usize| {
                        let within = in_view & squared.simd_le(outer[rule]);
                        if GENERAL { within & inner[rule].simd_lt(squared) } else { within }
                    };
                    let (separates, aligns, coheres) = (counts_for(0), counts_for(1), counts_for(2));
                    crowding += offset.only(separates);
                    velocities += Lanes::from_fn(|axis| f32x4::splat(others[axis][other])).only(aligns);
                    offsets += offset.only(coheres);
                    // A set mask is -1 as an integer.
                    aligning -= cast::<_, i32x4>(aligns);
                    cohering -= cast::<_, i32x4>(coheres);
                    here -= cast::<_, i32x4>(squared.simd_eq(f32x4::ZERO));
                }
            },
        );

        let itself = if self.banded { 0.0 } else { 1.0 };
        let seen = Seen {
            crowding,
            velocities: velocities - four.velocity * itself,
            aligning: f32x4::from_i32x4(aligning) - itself,
            offsets,
            cohering: f32x4::from_i32x4(cohering) - itself,
            has_twin: f32x4::from_i32x4(here).simd_gt(f32x4::ONE),
        };
        (seen, tested)
    }
}

/// Shows `visit` what every boid sees, outside any step. `None` if the budget runs out.
pub(super) fn survey<const D: usize>(
    boids: &Boids,
    settings: &Settings,
    budget: &mut Budget,
    mut visit: impl FnMut(&Four<D>, &Seen<D>),
) -> Option<()> {
    let (vision, mut grid) = (Vision::new(settings), Grid::default());
    grid.begin(vision.world, vision.radius, boids.len());
    grid.sort(&boids.position, budget).then_some(())?;
    let mut sorted = Boids::zeros(boids.len(), D);
    sorted.gather(boids, grid.order(), 0..boids.len());
    for (row, slots) in (0..grid.row_count()).map(|number| grid.row(number)) {
        for slot in slots.clone().step_by(LANES) {
            let four = sorted.load(slot, LANES.min(slots.end - slot));
            let (seen, tested) = vision.sense(&four, row, &sorted, &grid, grid.reach(vision.radius));
            visit(&four, &seen);
            budget.spend(100 + 5 * tested);
            (!budget.is_spent()).then_some(())?;
        }
    }
    Some(())
}
