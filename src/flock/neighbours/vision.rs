//! Who counts as a neighbour, and for which rule. The search is exact, for four boids at a time.

use super::nearest::{Candidates, Search};
use super::sorted::Sorted;
use super::view::FieldOfView;
use crate::flock::boids::BoidX4;
use crate::space::{Budget, Lanes, World, at_most};
use glam::Vec3;
use wide::f32x4;

pub(in crate::flock) const SEPARATION: usize = 0;
pub(in crate::flock) const ALIGNMENT: usize = 1;
pub(in crate::flock) const COHESION: usize = 2;

/// Whom a model's rules count.
#[derive(Clone, Copy, Debug)]
pub(in crate::flock) struct Radii {
    /// Of separation, alignment and cohesion. Zero stands for a rule that the model lacks.
    pub radii: [f32; 3],
    /// Whether a rule leaves out those that a narrower one counts.
    pub banded: bool,
    /// For topological neighbours: only so many of the nearest count.
    pub nearest: Option<usize>,
}

impl Radii {
    pub fn nested(radii: [f32; 3], nearest: Option<usize>) -> Self {
        Self { radii, banded: false, nearest }
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::flock) struct Vision {
    pub world: World,
    /// How far the search goes. With `nearest`, how far it goes at first.
    pub radius: f32,
    /// For each rule: a neighbour is farther than the first bound, and no farther than the second.
    pub bands: [[f32; 2]; 3],
    pub view: FieldOfView,
    pub nearest: Option<usize>,
}

/// One other boid, as four see it.
#[derive(Clone, Copy, Debug)]
pub(in crate::flock) struct Sighting<const D: usize> {
    pub slot: usize,
    pub offset: Lanes<D>,
    /// The squared distance; infinite where the other is the boid itself.
    pub squared: f32x4,
    /// For each rule, the lanes that count it.
    pub counts: [f32x4; 3],
}

impl<const D: usize> Sighting<D> {
    /// The lanes that count it for any rule.
    pub fn lanes(&self, four: &BoidX4<D>) -> impl Iterator<Item = usize> {
        let seen = (self.counts[0] | self.counts[1] | self.counts[2]).to_bitmask();
        (0..four.live).filter(move |lane| seen >> lane & 1 == 1)
    }
}

impl Vision {
    /// Sees everyone within `radius`, all round.
    pub fn all_round(world: World, radius: f32) -> Self {
        Self {
            world,
            radius,
            bands: [[-1.0, radius]; 3],
            view: FieldOfView::new([0.0, 180.0]),
            nearest: None,
        }
    }

    /// Sees the nearest other boid, however far. The search starts at `sight`.
    pub fn nearest_all_round(world: World, sight: f32) -> Self {
        Self { radius: sight, nearest: Some(1), ..Self::all_round(world, f32::INFINITY) }
    }

    /// Also looks as far as `radius`, though no rule counts those it finds there.
    pub fn widened(self, radius: f32) -> Self {
        if self.nearest.is_some() { self } else { Self { radius: self.radius.max(radius), ..self } }
    }

    /// `sight` is a guess at the distance to the farthest of the nearest neighbours. It decides only
    /// how fast they are found.
    pub fn new(world: World, angles: [f32; 2], Radii { radii, banded, nearest }: Radii, sight: f32) -> Self {
        let inner = if banded { [-1.0, radii[0], radii[0].max(radii[1])] } else { [-1.0; 3] };
        Self {
            world,
            radius: if nearest.is_some() { sight } else { radii.into_iter().fold(0.0, f32::max) },
            bands: [0, 1, 2].map(|rule| [if radii[rule] > 0.0 { inner[rule] } else { 0.0 }, radii[rule]]),
            view: FieldOfView::new(angles),
            nearest,
        }
    }

    /// Whether it is one wide cone with three nested radii.
    pub fn is_simple(&self) -> bool {
        self.nearest.is_none() && self.view.is_one_wide_cone() && self.bands.iter().all(|band| band[0] < 0.0)
    }

    /// Shows `visit` every neighbour of the four, among others that none of them counts. Gives the
    /// work done, as a number of boids tested.
    #[inline(always)]
    pub fn scan<const D: usize>(
        &self,
        four: &BoidX4<D>,
        all: &Sorted,
        mut visit: impl FnMut(&Sighting<D>),
    ) -> usize {
        let mut search = Search { four, all, world: self.world, view: &self.view, count: 0, tested: 0 };
        let (limit, reach) = match self.nearest {
            None => (f32x4::INFINITY, all.grid.reach(self.radius)),
            Some(count) => {
                let found = &mut { Candidates::NONE };
                search.count = count;
                if let Some(limit) = search.nearby(self.radius, found) {
                    let bands = self.squared_bands(limit);
                    found
                        .slots()
                        .for_each(|slot| visit(&self.sighting(four, slot, search.offset(slot), &bands)));
                    return search.tested;
                }
                search.anywhere(self.radius)
            }
        };
        let (bands, size, mut tested) =
            (self.squared_bands(limit), Lanes::splat(self.world.size), search.tested);
        all.grid.slices(
            four.row,
            four.span(),
            reach,
            #[inline(always)]
            |slots, shift| {
                let from = four.position - Lanes::splat(shift);
                tested += slots.len();
                for (slot, other) in slots.clone().zip(&all.packed()[slots]) {
                    let offset = Lanes::broadcast(other)[0] - from;
                    let offset = if reach.needs_shortest { offset.shortest(size) } else { offset };
                    visit(&self.sighting(four, slot, offset, &bands));
                }
            },
        );
        tested
    }

    /// No band goes beyond `limit`.
    #[inline(always)]
    pub(super) fn squared_bands(&self, limit: f32x4) -> [[f32x4; 2]; 3] {
        self.bands.map(|[inner, outer]| {
            [f32x4::splat(inner * inner.abs()), at_most(f32x4::splat(outer * outer), limit)]
        })
    }

    #[inline(always)]
    pub(super) fn sighting<const D: usize>(
        &self,
        four: &BoidX4<D>,
        slot: usize,
        offset: Lanes<D>,
        bands: &[[f32x4; 2]; 3],
    ) -> Sighting<D> {
        let (squared, in_view) = self.view.look(four, slot, offset);
        let counts =
            |rule: usize| in_view & bands[rule][0].simd_lt(squared) & squared.simd_le(bands[rule][1]);
        Sighting { slot, offset, squared, counts: [counts(0), counts(1), counts(2)] }
    }

    /// Shows `visit` the offsets from one lane's boid to others, and which rules count each.
    pub fn seen_by<const D: usize>(
        &self,
        four: &BoidX4<D>,
        lane: usize,
        all: &Sorted,
        visit: &mut dyn FnMut(Vec3, [bool; 3]),
    ) {
        self.scan(four, all, |other| {
            visit(other.offset.lane(lane), other.counts.map(|counts| counts.to_bitmask() >> lane & 1 == 1))
        });
    }

    /// Shows `visit` the slots of each boid and of each that it sees, and the offset between them.
    /// `None` if the budget runs out.
    pub fn pairs(
        &self,
        all: &Sorted,
        budget: &mut Budget,
        mut visit: impl FnMut(usize, usize, Vec3),
    ) -> Option<()> {
        fn run<const D: usize>(
            vision: &Vision,
            all: &Sorted,
            budget: &mut Budget,
            visit: &mut dyn FnMut(usize, usize, Vec3),
        ) -> Option<()> {
            all.fours::<D>().try_for_each(|four| {
                let mut found = 0;
                let tested = vision.scan(&four, all, |other| {
                    for lane in other.lanes(&four) {
                        visit(four.slot + lane, other.slot, other.offset.lane(lane));
                        found += 1;
                    }
                });
                budget.spend(100 + 12 * tested + 20 * found);
                (!budget.is_spent()).then_some(())
            })
        }
        if self.world.dimensions() == 2 {
            run::<2>(self, all, budget, &mut visit)
        } else {
            run::<3>(self, all, budget, &mut visit)
        }
    }
}
