//! The wind field: Fourier modes summed on a periodic grid, from which each flake interpolates its own air.

use super::gusts::HIGHEST_WAVE;
use crate::space::{LANES, Lanes, constants, spread, unit_at};
use bytemuck::cast;
use glam::{IVec3, Vec3};
use std::array::from_fn;
use std::f32::consts::TAU;
use wide::{f32x4, u32x4};

pub(super) const CELLS: usize = 32;
/// The first node of each row is repeated at its end, so that no cell has to wrap.
const ROW: usize = CELLS + 1;
const PLANE: usize = ROW * ROW;
const NODES: usize = PLANE * ROW;
const WAVES: usize = 2 * HIGHEST_WAVE as usize + 1;
const FORWARD_WAVES: usize = HIGHEST_WAVE as usize + 1;

/// The velocities that multiply a cosine and a sine, each with x, y and z in its first three lanes.
type Wave = [f32x4; 2];

#[derive(Clone, Debug)]
pub(super) struct WindField {
    /// x runs fastest. Empty until it is first needed.
    nodes: Vec<f32x4>,
    /// Cosine and sine of each node's angle.
    circle: [[f32x4; 2]; CELLS],
}

impl WindField {
    pub fn new() -> Self {
        let circle = from_fn(|node| unit_at(TAU * node as f32 / CELLS as f32).to_array().map(f32x4::splat));
        Self { nodes: Vec::new(), circle }
    }

    /// Sums the waves along one axis at a node, which leaves a wave in the other axes.
    #[inline(always)]
    fn sum_at(&self, waves: &[Wave; WAVES], node: usize) -> Wave {
        let mut sum = [f32x4::ZERO; 2];
        for (index, &[a, b]) in waves.iter().enumerate() {
            let [cos, sin] = self.circle[(index + CELLS - HIGHEST_WAVE as usize) * node % CELLS];
            sum = [sum[0] + a * cos + b * sin, sum[1] + b * cos - a * sin];
        }
        sum
    }

    /// One axis at a time, which takes a twentieth of the work of summing every mode at every node.
    pub fn sum(&mut self, modes: impl Iterator<Item = (IVec3, [Vec3; 2])>, strength: f32) {
        let mut waves = [[[Wave::default(); WAVES]; WAVES]; FORWARD_WAVES];
        for (wave, parts) in modes {
            waves[wave.x as usize][(wave.y + HIGHEST_WAVE) as usize][(wave.z + HIGHEST_WAVE) as usize] =
                parts.map(|part| f32x4::from_array([part.x, part.y, part.z, 0.0]) * strength);
        }
        let mut nodes = std::mem::take(&mut self.nodes);
        nodes.resize(NODES, f32x4::ZERO);
        for (z, plane) in nodes.chunks_exact_mut(PLANE).enumerate() {
            let in_plane: [[Wave; WAVES]; FORWARD_WAVES] =
                from_fn(|x| from_fn(|y| self.sum_at(&waves[x][y], z)));
            for (y, row) in plane.chunks_exact_mut(ROW).enumerate() {
                let in_row: [Wave; FORWARD_WAVES] = from_fn(|x| self.sum_at(&in_plane[x], y));
                for x in 0..=CELLS / 2 {
                    let (mut even, mut odd) = (in_row[0][0], f32x4::ZERO);
                    for (wave, &[a, b]) in in_row.iter().enumerate().skip(1) {
                        let [cos, sin] = self.circle[wave * x % CELLS];
                        (even, odd) = (even + a * cos, odd + b * sin);
                    }
                    (row[x], row[CELLS - x]) = (even + odd, even - odd);
                }
            }
        }
        self.nodes = nodes;
    }

    /// Finds the cells of four points that are given in cells, anywhere within a million of them.
    #[inline(always)]
    pub fn locate(point: Lanes<3>) -> [GridPoint; LANES] {
        let ([rounder], [last, row]) =
            (constants!(f32x4: 12_582_912.0), constants!(u32x4: CELLS as u32 - 1, ROW as u32));
        let corner = Lanes::<3>::from_fn(|axis| point.0[axis].floor());
        // Adding 1.5 × 2²³ leaves a whole number in the low bits, a negative one too.
        let cell = |axis: usize| cast::<_, u32x4>(corner.0[axis] + rounder) & last;
        let [x, y, z] = (point - corner).0;
        f32x4::transpose([x, y, z, cast((cell(2) * row + cell(1)) * row + cell(0))]).map(GridPoint)
    }

    /// Replaces each point by the velocity there, by trilinear interpolation. One point at a time has its three
    /// components in a register; four at a time would not fit in the registers.
    #[inline(never)]
    pub fn look_up(&self, samples: &mut [GridPoint]) {
        let nodes: &[f32x4; NODES] = self.nodes[..].try_into().expect("the field has been summed");
        for GridPoint(sample) in samples {
            let first = (cast::<_, [u32; LANES]>(*sample)[3] as usize).min(NODES - (PLANE + ROW + 2));
            let within = spread(*sample);
            let mix = |from: f32x4, to: f32x4, axis: usize| from + (to - from) * within[axis];
            let row = |more: usize| mix(nodes[first + more], nodes[first + more + 1], 0);
            *sample = mix(mix(row(0), row(ROW), 1), mix(row(PLANE), row(PLANE + ROW), 1), 2);
        }
    }

    pub fn nodes(&self) -> &[f32] {
        bytemuck::cast_slice(&self.nodes)
    }
}

/// Where a point lies in its cell, and then that cell's first node. Once looked up, the velocity there.
#[derive(Clone, Copy, Default)]
pub(super) struct GridPoint(f32x4);

impl GridPoint {
    #[inline(always)]
    pub fn velocities(samples: [Self; LANES]) -> Lanes<3> {
        let [x, y, z, _] = f32x4::transpose(samples.map(|sample| sample.0));
        Lanes([x, y, z])
    }
}
