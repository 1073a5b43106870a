//! Exact neighbour lists: everyone in view within a radius, in slot order, or the k nearest of them.

use super::cells::FEW;
use super::herd::Spacing;
use super::nearest::{Keyed, Nearest, Ranking};
use super::scan::{CHUNK, Chunk, Scanner, with_margin};
use super::setting::Uniforms;
use super::sorted::Sorted;
use crate::program::code::{Code, Search};
use crate::space::{Budget, World};
use std::ops::Range;

/// The most animals that go through a kernel together.
pub(super) const BATCH: usize = 128;
/// A batch ends early once a search has listed so many neighbours.
const MOST_LISTED: usize = 1 << 14;

/// One search, as it is in this step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Query {
    pub among: usize,
    world: World,
    radius: f32,
    /// How many there are to be found.
    population: usize,
    /// `c|c|`, for the cosine of half the angle of view. `None` all round.
    cone: Option<f32>,
    nearest: Option<Nearest>,
}

/// A query, for a search that is made elsewhere.
pub(in crate::program) struct Reach {
    pub radius: f32,
    pub cone: Option<f32>,
    /// For the nearest few: how many, and how far to look at first.
    pub wanted: usize,
    pub first_radius: f32,
}

/// The neighbours of a batch's animals, from one search.
#[derive(Clone, Debug)]
pub(super) struct Lists {
    /// Animal `a` has `slots[starts[a]..starts[a + 1]]`. Past a list lie slots that may not exist.
    pub slots: Vec<u32>,
    pub starts: [u32; BATCH + 1],
    /// Whether an offset may cross a wrapping edge.
    pub wraps: bool,
    /// For the nearest few, how far each animal's search had to go.
    pub reached: [f32; BATCH],
    chunks: Vec<Chunk>,
    keyed: Vec<Keyed>,
}

impl Query {
    pub fn new(
        code: &Code,
        index: usize,
        uniforms: &Uniforms,
        world: World,
        counts: &[usize],
        last: Option<&Spacing>,
    ) -> Self {
        let Search { asker, among, radius, most } = code.searches[index];
        let (view, radius, population) =
            (uniforms.number(code.rules[asker].view), uniforms.number(radius), counts[among]);
        let cosine = libm::cosf((view / 2.0).to_radians());
        let nearest = most.map(|most| {
            let count = uniforms.whole(most).min(population);
            let (k, root) = (count.max(1) as f32, 1.0 / world.dimensions() as f32);
            let room =
                world.size.max(glam::Vec3::ONE).element_product() * k / (4.0 * population.max(1) as f32);
            let spacing = last.and_then(Spacing::mean).unwrap_or_else(|| libm::powf(room, root));
            let farthest = radius.min(world.size.element_sum());
            // The number within a distance is about Poisson, and this looks two deviations farther.
            let slack = if population <= FEW {
                f32::INFINITY
            } else {
                libm::powf(1.0 + (2.0 * k.sqrt() + 1.0) / k, root)
            };
            Nearest { count, farthest, spacing, slack }
        });
        let cone = (view < 360.0).then_some(cosine * cosine.abs());
        Self { among, world, radius, population, cone, nearest }
    }

    pub fn reach(&self) -> Reach {
        let (radius, wanted, first_radius) =
            self.nearest.map_or((self.radius, 0, 0.0), |own| (own.farthest, own.count, own.first_radius()));
        Reach { radius, cone: self.cone, wanted, first_radius }
    }

    /// The width of cell that suits it.
    pub fn cell_width(&self) -> f32 {
        let usual = self
            .nearest
            .map_or(self.radius, |nearest| self.radius.min(1.1 * nearest.spacing * nearest.slack));
        with_margin(usual, self.world)
    }

    pub fn is_for_nearest(&self) -> bool {
        self.nearest.is_some()
    }
}

impl Lists {
    pub fn new() -> Self {
        let (slots, keyed, chunks) = (Vec::new(), Vec::new(), vec![Chunk::default(); 1024]);
        Self { slots, starts: [0; _], wraps: false, reached: [0.0; _], chunks, keyed }
    }

    pub fn make_room(&mut self, population: usize) {
        self.slots.reserve(MOST_LISTED + population + CHUNK);
        self.keyed.reserve(population.min(MOST_LISTED));
    }

    /// Makes room for a step's lists.
    pub fn prepare(&mut self, query: &Query) {
        self.slots.resize(MOST_LISTED.min(BATCH * query.population) + query.population + CHUNK, 0);
        self.keyed.clear();
        self.keyed.reserve(if query.is_for_nearest() { query.population.min(MOST_LISTED) } else { 0 });
    }

    pub fn of(&self, animal: usize) -> &[u32] {
        &self.slots[self.starts[animal] as usize..self.starts[animal + 1] as usize]
    }

    /// Lists the neighbours of the first of `animals`, and of as many more as room and budget allow. Gives their number.
    #[inline(never)]
    pub fn find<const D: usize>(
        &mut self,
        query: &mut Query,
        sorted: &Sorted,
        animals: Range<usize>,
        budget: &mut Budget,
    ) -> usize {
        let mut scanner = Scanner::<D>::new(sorted, query.among, query.world, query.cone, &mut self.chunks);
        let (mut ranking, mut listed, mut done) = (query.nearest.map(|_| Ranking::new()), 0, 0);
        while done < animals.len() && listed <= MOST_LISTED && (done == 0 || !budget.is_spent()) {
            let radius = query.nearest.map_or(query.radius, |nearest| nearest.first_radius());
            let eyes = scanner.group(animals.start + done, animals.len() - done, radius);
            match (&query.nearest, &mut ranking) {
                (Some(nearest), Some(ranking)) => ranking.rank(&mut scanner, &eyes, radius, nearest.count),
                _ => scanner.scan(&eyes, radius),
            }
            for lane in 0..eyes.count {
                let slots = &mut self.slots[listed..];
                listed += match (&mut query.nearest, &ranking) {
                    (Some(nearest), Some(ranking)) => {
                        let (kept, last) = ranking
                            .take(lane, nearest, radius == nearest.farthest, slots)
                            .unwrap_or_else(|| {
                                nearest.alone(&mut scanner, eyes.first + lane, radius, slots, &mut self.keyed)
                            });
                        self.reached[done] = nearest.learn(kept, last);
                        kept
                    }
                    _ => scanner.list(lane, slots),
                };
                done += 1;
                self.starts[done] = listed as u32;
                if listed > MOST_LISTED {
                    break;
                }
            }
            budget.spend(std::mem::take(&mut scanner.work));
        }
        self.wraps = scanner.crossed;
        done
    }
}
