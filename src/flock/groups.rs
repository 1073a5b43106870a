//! The connected groups of the neighbour graph, each laid out whole across wrapping edges.

use crate::space::{Budget, Columns, Grid, LANES, Lanes, World};
use glam::{IVec3, Vec3};
use std::collections::BTreeSet;
use wide::f32x4;

/// The flock's positions, group by group.
#[derive(Debug)]
pub(super) struct Groups {
    positions: Vec<Vec3>,
    /// Group `g` is `positions[starts[g]..starts[g + 1]]`.
    starts: Vec<usize>,
}

impl Groups {
    /// Links boids within `radius` of each other. `None` if that costs more than the budget.
    pub fn find(positions: &Columns, world: World, radius: f32, budget: &mut Budget) -> Option<Self> {
        let count = positions.len();
        budget.spend(count * 60);
        if budget.is_spent() {
            return None;
        }
        let mut grid = Grid::default();
        grid.begin(world, radius, count);
        grid.sort(positions, &mut Budget::unlimited());
        let mut sorted = Columns::zeros(count, world.dimensions());
        sorted.gather(positions, grid.order(), 0..count);

        let mut links = Links { parent: (0..(count + LANES) as u32).collect(), crossings: Vec::new() };
        match world.dimensions() {
            2 => links.connect::<2>(&sorted, &grid, world, radius, budget)?,
            _ => links.connect::<3>(&sorted, &grid, world, radius, budget)?,
        }
        Some(links.into_groups(&sorted, world))
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Vec3]> {
        self.starts.windows(2).map(|ends| &self.positions[ends[0]..ends[1]])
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

    /// Joins the piece whose root is `root` with `other`'s, and gives the root of the two.
    fn join(&mut self, root: u32, other: u32) -> u32 {
        let other_root = self.root(other);
        let joint = root.min(other_root);
        for boid in [root, other_root, other] {
            self.parent[boid as usize] = joint;
        }
        joint
    }

    fn connect<const D: usize>(
        &mut self,
        sorted: &Columns,
        grid: &Grid,
        world: World,
        radius: f32,
        budget: &mut Budget,
    ) -> Option<()> {
        let (reach, size) = (grid.reach(radius), Lanes::<D>::splat(world.size));
        let (limit, lane_numbers) = (f32x4::splat(radius * radius), f32x4::from_array([0.0, 1.0, 2.0, 3.0]));
        for boid in 0..sorted.len() {
            let (place, mut root) = (sorted.get(boid), boid as u32);
            // Each pair is met once, from the later of the two.
            grid.around(place, reach, |slots, shift| {
                let (end, from) = (slots.end.min(boid), Lanes::<D>::splat(place - shift));
                let may_cross = reach.needs_shortest || shift != Vec3::ZERO;
                for first in (slots.start..end).step_by(LANES) {
                    let mut offset = sorted.load(first) - from;
                    if reach.needs_shortest {
                        offset = offset.shortest(size);
                    }
                    let exists = lane_numbers.simd_lt(f32x4::splat((end - first) as f32));
                    let mut near = (offset.dot(offset).simd_le(limit) & exists).to_bitmask();
                    budget.spend(if may_cross { 4 + 10 * near.count_ones() as usize } else { 8 });
                    while near != 0 {
                        let lane = near.trailing_zeros() as usize;
                        near &= near - 1;
                        let other = first + lane;
                        if may_cross {
                            let carried = offset.lane(lane) - (sorted.get(other) - place);
                            let sizes = (carried / world.size.max(Vec3::ONE)).round().as_ivec3();
                            if sizes != IVec3::ZERO {
                                self.cross(root, other as u32, sizes.into());
                                continue;
                            }
                        }
                        if self.parent[other] != root {
                            root = self.join(root, other as u32);
                        }
                    }
                }
            });
            if budget.is_spent() {
                return None;
            }
        }
        Some(())
    }

    fn cross(&mut self, root: u32, other: u32, sizes: [i32; 3]) {
        let crossing = (root, self.root(other), sizes);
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

    fn into_groups(mut self, sorted: &Columns, world: World) -> Groups {
        let count = sorted.len();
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
        let mut positions = vec![Vec3::ZERO; count];
        for (boid, &piece) in piece_of.iter().enumerate() {
            let (group, shift) = pieces[piece as usize];
            positions[starts[group + 1]] = sorted.get(boid) + shift;
            starts[group + 1] += 1;
        }
        starts.dedup();
        Groups { positions, starts }
    }
}
