//! Who counts as a neighbour, and for which rule. The search is exact, for four boids at a time.

use super::boids::{Four, Sorted};
use super::settings::{Eyes, MOST_NEAREST, Model, Settings, Zones};
use crate::space::{Budget, Lanes, Reach, World, at_least, at_most};
use glam::Vec3;
use wide::f32x4;

pub(super) const SEPARATION: usize = 0;
pub(super) const ALIGNMENT: usize = 1;
pub(super) const COHESION: usize = 2;

/// A cone round the heading, tested with no square root.
///
/// With `t = -offset·heading / |cos a|`, an offset is within `a` of the heading when `t|t|` is at
/// most its squared length (for `a` over 90°) or minus that (for `a` under 90°).
#[derive(Clone, Copy, Debug)]
pub(super) struct Cone {
    /// `-1/|cos a|`, or zero for a cone that takes in everything.
    pub scale: f32,
    pub sign: f32,
}

impl Cone {
    fn new(half_angle: f32) -> Self {
        let cos = libm::cosf(half_angle.to_radians());
        let scale = if half_angle >= 180.0 { 0.0 } else { -1.0 / cos.abs().max(1e-6) };
        Self { scale, sign: if half_angle >= 90.0 { 1.0 } else { -1.0 } }
    }

    /// The two sides of the test: inside, the first is at most the second.
    #[inline(always)]
    fn sides<const D: usize>(&self, four: &Four<D>, offset: Lanes<D>, squared: f32x4) -> (f32x4, f32x4) {
        let behind = offset.dot(four.heading * self.scale);
        (behind * behind.abs(), squared * self.sign)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Vision {
    pub world: World,
    /// How far the search goes. With `nearest`, how far it goes at first.
    pub radius: f32,
    /// For each rule: a neighbour is farther than the first bound, and no farther than the second.
    pub bands: [[f32; 2]; 3],
    /// In degrees from the heading: what is seen lies between these.
    pub angles: [f32; 2],
    pub cone: Cone,
    /// The blind angle in front, with lateral eyes.
    blind: Option<Cone>,
    pub nearest: Option<usize>,
}

/// One other boid, as four see it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting<const D: usize> {
    pub slot: usize,
    pub offset: Lanes<D>,
    /// The squared distance; infinite where the other is the boid itself.
    pub squared: f32x4,
    /// For each rule, the lanes that count it.
    pub counts: [f32x4; 3],
}

impl<const D: usize> Sighting<D> {
    /// The lanes that count it for any rule.
    pub fn lanes(&self, four: &Four<D>) -> impl Iterator<Item = usize> {
        let seen = (self.counts[0] | self.counts[1] | self.counts[2]).to_bitmask();
        (0..four.live).filter(move |lane| seen >> lane & 1 == 1)
    }
}

impl Vision {
    /// Sees everyone within `radius`, all round.
    pub fn all_round(world: World, radius: f32) -> Self {
        let (bands, angles) = ([[-1.0, radius]; 3], [0.0, 180.0]);
        Self { world, radius, bands, angles, cone: Cone::new(180.0), blind: None, nearest: None }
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
    pub fn new(settings: &Settings, sight: f32) -> Self {
        let near = settings.separation_radius;
        let (radii, banded) = match settings.model {
            Model::Vicsek if settings.nearest().is_some() => ([0.0, f32::INFINITY, 0.0], false),
            Model::Distances => ([0.0, 0.0, f32::INFINITY], false),
            _ if settings.nearest().is_some() => ([near, f32::INFINITY, f32::INFINITY], false),
            Model::Vicsek => ([0.0, settings.vision_radius, 0.0], false),
            Model::Couzin => {
                let middle = near + settings.orientation_width;
                ([near, middle, middle + settings.attraction_width], true)
            }
            Model::Prey => ([0.0, 0.0, settings.vision_radius], false),
            Model::Reynolds | Model::Troop => {
                let radii = [near, settings.alignment_radius, settings.cohesion_radius];
                (radii.map(|radius| radius.min(settings.vision_radius)), settings.zones == Zones::Banded)
            }
        };
        let inner = if banded { [-1.0, radii[0], radii[0].max(radii[1])] } else { [-1.0; 3] };
        let angles = match settings.eyes {
            Eyes::Forward => [0.0, settings.vision_angle / 2.0],
            Eyes::Lateral => {
                [-0.5, 0.5].map(|side| (settings.eye_offset + side * settings.eye_angle).clamp(0.0, 180.0))
            }
        };
        Self {
            world: settings.world(),
            radius: if settings.nearest().is_some() { sight } else { radii.into_iter().fold(0.0, f32::max) },
            // A rule that the model lacks gets an empty band.
            bands: [0, 1, 2].map(|rule| [if radii[rule] > 0.0 { inner[rule] } else { 0.0 }, radii[rule]]),
            angles,
            cone: Cone::new(angles[1]),
            blind: (angles[0] > 0.0).then(|| Cone::new(angles[0])),
            nearest: settings.nearest(),
        }
    }

    /// Whether it is one wide cone with three nested radii.
    pub fn is_simple(&self) -> bool {
        self.nearest.is_none()
            && self.blind.is_none()
            && self.cone.sign > 0.0
            && self.bands.iter().all(|band| band[0] < 0.0)
    }

    #[inline(always)]
    fn in_view<const D: usize>(&self, four: &Four<D>, offset: Lanes<D>, squared: f32x4) -> f32x4 {
        let (left, right) = self.cone.sides(four, offset, squared);
        match self.blind.map(|blind| blind.sides(four, offset, squared)) {
            None => left.simd_le(right),
            Some(blind) => left.simd_le(right) & blind.1.simd_le(blind.0),
        }
    }

    /// Shows `visit` each boid that may be within reach: its slot, the offsets to it, their squared
    /// lengths, and the lanes that have it in view. Gives the number shown.
    #[inline(always)]
    fn candidates<const D: usize>(
        &self,
        four: &Four<D>,
        all: &Sorted,
        reach: Reach,
        mut visit: impl FnMut(usize, Lanes<D>, f32x4, f32x4),
    ) -> usize {
        let (size, mut tested) = (Lanes::splat(self.world.size), 0);
        let own_slots = f32x4::splat(four.slot as f32) + f32x4::from_array([0.0, 1.0, 2.0, 3.0]);
        all.grid.slices(
            four.row,
            four.span(),
            reach,
            #[inline(always)]
            |slots, shift| {
                let from = four.position - Lanes::splat(shift);
                tested += slots.len();
                for (slot, other) in slots.clone().zip(&all.packed()[slots]) {
                    let mut offset = Lanes::broadcast(other)[0] - from;
                    if reach.needs_shortest {
                        offset = offset.shortest(size);
                    }
                    let squared = offset.dot(offset);
                    let is_other = own_slots.simd_ne(f32x4::splat(slot as i32 as f32));
                    let in_view = self.in_view(four, offset, squared) & is_other;
                    visit(slot, offset, is_other.select(squared, f32x4::INFINITY), in_view);
                }
            },
        );
        tested
    }

    /// Widens the search until each lane has `count` in view, or there is nowhere left to look.
    /// Gives the squared distance to the last of them, the reach that holds them, and the work done.
    #[inline(never)]
    fn find_nearest<const D: usize>(
        &self,
        four: &Four<D>,
        all: &Sorted,
        count: usize,
    ) -> (f32x4, Reach, usize) {
        // The offsets must round alike in every pass, or the last neighbour could drop out.
        let reach = |radius| all.grid.reach(radius).with_shortest(self.world.wraps);
        let (mut radius, mut tested, widest) = (self.radius, 0, self.world.size.length());
        loop {
            let mut best = [f32x4::INFINITY; MOST_NEAREST];
            let best = &mut best[..count];
            tested += self.candidates(four, all, reach(radius), |_, _, squared, in_view| {
                let mut squared = in_view.select(squared, f32x4::INFINITY);
                if squared.simd_lt(best[count - 1]).any() {
                    for kept in best.iter_mut() {
                        (*kept, squared) = (at_most(*kept, squared), at_least(*kept, squared));
                    }
                }
            });
            let limit = best[count - 1];
            let needed =
                limit.to_array()[..four.live].iter().fold(0.0, |most: f32, &own| most.max(own)).sqrt();
            if needed <= radius || radius >= widest {
                return (limit, reach(needed.min(widest)), tested * 2);
            }
            radius = needed.min(radius * 2.5).min(widest);
        }
    }

    /// Shows `visit` every neighbour of the four, among others that none of them counts. Gives the
    /// work done, as a number of boids tested.
    #[inline(always)]
    pub fn scan<const D: usize>(
        &self,
        four: &Four<D>,
        all: &Sorted,
        mut visit: impl FnMut(&Sighting<D>),
    ) -> usize {
        let (limit, reach, tested) = match self.nearest {
            Some(count) => self.find_nearest(four, all, count),
            None => (f32x4::INFINITY, all.grid.reach(self.radius), 0),
        };
        let inner = self.bands.map(|[inner, _]| f32x4::splat(inner * inner.abs()));
        let outer = self.bands.map(|[_, outer]| at_most(f32x4::splat(outer * outer), limit));
        tested
            + self.candidates(
                four,
                all,
                reach,
                #[inline(always)]
                |slot, offset, squared, in_view| {
                    let counts =
                        |rule: usize| in_view & inner[rule].simd_lt(squared) & squared.simd_le(outer[rule]);
                    visit(&Sighting { slot, offset, squared, counts: [counts(0), counts(1), counts(2)] });
                },
            )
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
