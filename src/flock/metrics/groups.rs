//! The connected groups of the neighbour graph, each laid out whole across wrapping edges.

use super::sample::Sample;
use crate::flock::boids::BoidX4;
use crate::flock::neighbours::Sorted;
use crate::space::{Budget, Lanes, World};
use glam::{IVec3, Vec3};
use std::collections::BTreeSet;
use std::ops::Range;
use wide::f32x4;

/// The flock's positions, group by group.
#[derive(Debug)]
pub(in crate::flock) struct Groups {
    positions: Vec<Vec3>,
    slots: Vec<u32>,
    /// Group `g` is `positions[starts[g]..starts[g + 1]]`.
    starts: Vec<usize>,
}

pub(in crate::flock) struct Group<'a> {
    pub places: &'a [Vec3],
    pub slots: &'a [u32],
}

impl Groups {
    /// Links boids within the vision radius of each other. `None` if that costs more than the budget.
    pub fn of(sample: &Sample, budget: &mut Budget) -> Option<Self> {
        let (world, radius) = (sample.world, sample.radius);
        let all = Sorted::of(sample.boids, world, radius, budget)?;
        let mut links = Links { parent: (0..sample.boids.len() as u32).collect(), crossings: Vec::new() };
        match world.dimensions() {
            2 => links.connect::<2>(&all, world, radius, budget)?,
            _ => links.connect::<3>(&all, world, radius, budget)?,
        }
        Some(links.into_groups(&all, world))
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Group<'_>> {
        self.starts.windows(2).map(|ends| Group {
            places: &self.positions[ends[0]..ends[1]],
            slots: &self.slots[ends[0]..ends[1]],
        })
    }

    pub fn largest(&self) -> Option<Group<'_>> {
        self.iter().max_by_key(|group| group.places.len())
    }
}

/// Links that cross no edge join boids into pieces, in a union-find forest. Those that cross an
/// edge are kept aside, to say how the pieces fit together.
struct Links {
    parent: Vec<u32>,
    /// Two boids, and how many world sizes the second must move to lie beside the first.
    crossings: Vec<(u32, u32, [i32; 3])>,
}

impl Links {
    fn root(&mut self, mut boid: u32) -> u32 {
        while self.parent[boid as usize] != boid {
            let above = self.parent[self.parent[boid as usize] as usize];
            self.parent[boid as usize] = above;
            boid = above;
        }
        boid
    }

    /// Joins the piece of `boid` with those of the lanes of `four` whose bits are set.
    fn join<const D: usize>(&mut self, boid: u32, four: &BoidX4<D>, mut lanes: u32) {
        while lanes != 0 {
            let own = four.slot as u32 + lanes.trailing_zeros();
            lanes &= lanes - 1;
            let (a, b) = (self.root(boid), self.root(own));
            self.parent[a.max(b) as usize] = a.min(b);
        }
    }

    /// Each pair is met once, from the later of the two. Most neighbours already belong to the same
    /// piece as the last boid, so their links are only gathered as bits, and joined once.
    fn connect<const D: usize>(
        &mut self,
        all: &Sorted,
        world: World,
        radius: f32,
        budget: &mut Budget,
    ) -> Option<()> {
        let (reach, limit, packed) =
            (all.grid.reach(radius), f32x4::splat(radius * radius), all.packed::<D>());
        for four in all.fours::<D>() {
            let live = (1 << four.live) - 1;
            let near = |other: &[[f32; D]; 2]| {
                let offset = Lanes::broadcast(other)[0] - four.position;
                offset.dot(offset).simd_le(limit).to_bitmask() & live
            };
            let (mut usual, mut linked) = (self.root(four.slot.saturating_sub(1) as u32), 0);
            all.grid.slices(
                four.row,
                four.span(),
                reach,
                #[inline(always)]
                |slots, shift| {
                    if reach.needs_shortest || shift != Vec3::ZERO {
                        return budget.spend(self.connect_across(&four, all, (slots, shift), world, limit));
                    }
                    let earlier = slots.start.min(four.slot)..slots.end.min(four.slot);
                    budget.spend(20 + 3 * earlier.len());
                    for (other, boid) in earlier.clone().zip(&packed[earlier]) {
                        if self.parent[other] != usual {
                            self.parent[other] = self.root(other as u32);
                        }
                        if self.parent[other] == usual {
                            linked |= near(boid);
                        } else if near(boid) != 0 {
                            self.join(other as u32, &four, near(boid));
                            usual = self.root(usual);
                        }
                    }
                },
            );
            let among = [0, 1, 2, 3].map(|lane| {
                if lane < four.live && !reach.needs_shortest { near(&packed[four.slot + lane]) } else { 0 }
            });
            for lane in [0, 1, 2, 3, 2, 1, 0] {
                linked |= among[lane] * (linked >> lane & 1);
            }
            for (lane, parent) in self.parent[four.slot..][..four.live].iter_mut().enumerate() {
                // The usual case: a boid that has joined nothing yet.
                let is_fresh = linked >> lane & 1 == 1 && *parent as usize == four.slot + lane;
                *parent = if is_fresh { usual } else { *parent };
            }
            if linked != live || self.parent[four.slot..][..four.live].iter().any(|&parent| parent != usual) {
                self.join(usual, &four, linked);
                (0..four.live)
                    .for_each(|lane| self.join((four.slot + lane) as u32, &four, among[lane] & (!1 << lane)));
            }
            (!budget.is_spent()).then_some(())?;
        }
        Some(())
    }

    /// Links the four with a slice that may lie across an edge, and gives the work done.
    #[inline(never)]
    fn connect_across<const D: usize>(
        &mut self,
        four: &BoidX4<D>,
        all: &Sorted,
        (slots, shift): (Range<usize>, Vec3),
        world: World,
        limit: f32x4,
    ) -> usize {
        let mut work = 4 * slots.len();
        for other in slots.start..slots.end.min(four.slot + four.live) {
            let direct = Lanes::broadcast(&all.packed()[other])[0] - four.position;
            let offset = if shift == Vec3::ZERO {
                direct.shortest(Lanes::splat(world.size))
            } else {
                direct + Lanes::splat(shift)
            };
            let near = offset.dot(offset).simd_le(limit).to_bitmask();
            for lane in (0..four.live).filter(|lane| near >> lane & 1 == 1 && other < four.slot + lane) {
                work += 25;
                match ((offset - direct).lane(lane) / world.size.max(Vec3::ONE)).round().as_ivec3() {
                    IVec3::ZERO => self.join(other as u32, four, 1 << lane),
                    sizes => self.cross((four.slot + lane) as u32, other as u32, sizes.into()),
                }
            }
        }
        work
    }

    fn cross(&mut self, boid: u32, other: u32, sizes: [i32; 3]) {
        let crossing = (self.root(boid), self.root(other), sizes);
        if !self.crossings.iter().rev().take(16).any(|known| *known == crossing) {
            self.crossings.push(crossing);
        }
    }

    /// Gives each piece that touches an edge its group's first piece, and its shift beside that one.
    ///
    /// A group that closes on itself round the world has no whole layout along that axis, and
    /// stays there as it lies.
    fn fit_pieces(&mut self) -> Vec<(u32, u32, IVec3)> {
        let mut sides = BTreeSet::new();
        for (a, b, sizes) in std::mem::take(&mut self.crossings) {
            let (a, b) = (self.root(a), self.root(b));
            sides.extend([(a, b, sizes), (b, a, sizes.map(|size| -size))]);
        }
        let mut shifts = std::collections::BTreeMap::new();
        let mut fitted = Vec::new();
        for &(first, ..) in &sides {
            if shifts.contains_key(&first) {
                continue;
            }
            shifts.insert(first, IVec3::ZERO);
            let (mut pieces, mut next, mut open) = (vec![first], 0, IVec3::ONE);
            while let Some(&piece) = pieces.get(next) {
                next += 1;
                for &(_, other, sizes) in
                    sides.range((piece, 0, [i32::MIN; 3])..(piece + 1, 0, [i32::MIN; 3]))
                {
                    let shift = shifts[&piece] + IVec3::from(sizes);
                    let known = *shifts.entry(other).or_insert_with(|| {
                        pieces.push(other);
                        shift
                    });
                    open = IVec3::select(known.cmpeq(shift), open, IVec3::ZERO);
                }
            }
            fitted.extend(pieces.iter().map(|piece| (*piece, first, shifts[piece] * open)));
        }
        fitted
    }

    fn into_groups(mut self, all: &Sorted, world: World) -> Groups {
        let (count, order) = (self.parent.len(), all.grid.order());
        // A parent always comes before its child, so one pass flattens the forest and numbers the pieces.
        let (mut piece_of, mut pieces) = (vec![0u32; count], Vec::new());
        for boid in 0..count {
            let parent = self.parent[boid] as usize;
            piece_of[boid] = if parent == boid { pieces.len() as u32 } else { piece_of[parent] };
            if parent == boid {
                pieces.push((pieces.len(), Vec3::ZERO));
            }
        }
        for (root, first, sizes) in self.fit_pieces() {
            let group = piece_of[first as usize] as usize;
            pieces[piece_of[root as usize] as usize] = (group, sizes.as_vec3() * world.size);
        }

        let mut starts = vec![0; pieces.len() + 2];
        piece_of.iter().for_each(|&piece| starts[pieces[piece as usize].0 + 2] += 1);
        (1..starts.len()).for_each(|group| starts[group] += starts[group - 1]);
        let (mut positions, mut slots) = (vec![Vec3::ZERO; count], vec![0; count]);
        for (boid, &piece) in piece_of.iter().enumerate() {
            let (group, shift) = pieces[piece as usize];
            positions[starts[group + 1]] = all.position(boid) + shift;
            slots[starts[group + 1]] = order[boid];
            starts[group + 1] += 1;
        }
        starts.dedup();
        Groups { positions, slots, starts }
    }
}
