//! The phases of a step, each a short loop over one batch of flakes.

use super::air::{Air, BATCH};
use super::drag::Drag;
use super::extent::Extent;
use super::fall::{Response, euler, find_rates, respond, solve};
use super::flake::DragCoefficients;
use super::flakes::{FlakeParams, Flakes};
use super::ground::Ground;
use super::lap::Lap;
use super::orientation::{tumble, turn_edge_on};
use super::oscillator::Oscillator;
use super::random::{Channel, Random, ids};
use super::settings::{Flutter, Integrator, Orientation, Settings, TIME_STEP};
use super::start::Start;
use super::state::Snow;
use crate::space::{LANES, Lanes, constants, load};
use glam::Vec3;
use std::ops::Range;
use wide::{f32x4, u32x4};

/// What sets the forces on a batch of flakes.
pub(super) struct Forces {
    pub air: [Lanes<3>; BATCH],
    pub coefficients: [DragCoefficients; BATCH],
    pub kick: [Lanes<3>; BATCH],
    responses: [[Response; 2]; BATCH],
}

/// All that a step reads.
pub(super) struct Step<'a> {
    settings: &'a Settings,
    params: &'a FlakeParams,
    now: &'a Flakes,
    air: &'a Air,
    pub drag: Drag<'a>,
    /// The box before the step, and after it.
    extents: [Extent; 2],
    kicks: [Random; 2],
    tiles: Random,
    filter: Option<Oscillator>,
    /// In a loop, the lap as it will be after this step.
    lap: Option<Lap>,
    /// Set in the last step of a lap.
    restart: Option<Start<'a>>,
}

/// The place in the batch and the first slot of each block.
#[inline(always)]
fn each(blocks: &Range<usize>) -> impl Iterator<Item = (usize, usize)> {
    (0..blocks.len().min(BATCH)).map(|index| (index, (blocks.start + index) * LANES))
}

impl<'a> Step<'a> {
    pub fn new(snow: &'a Snow) -> Self {
        let &Snow { ref settings, ref params, ref flakes, ref air, seed, clock, extent, .. } = snow;
        let after = Extent::new(settings);
        let (omega, damping) = (settings.flutter_frequency.into(), settings.flutter_damping.into());
        Self {
            settings,
            params,
            now: flakes,
            air,
            drag: Drag::new(settings, params, seed, clock),
            extents: [extent, after],
            kicks: [Channel::Kick, Channel::SecondKick].map(|channel| Random::new(seed, clock, channel)),
            tiles: Random::new(seed, clock + 1, Channel::Tile),
            filter: (settings.flutter == Flutter::Filtered)
                .then(|| Oscillator::new(omega, damping, TIME_STEP.into())),
            lap: settings
                .lap()
                .map(|steps| Lap::new(flakes.len(), after.size().y, (clock + 1) % steps, steps)),
            restart: (settings.lap() == Some(clock + 1)).then(|| Start::new(settings, params, air, seed)),
        }
    }

    /// How many blocks there are to move. A lap's last step has no use for the old sequence.
    pub fn blocks(&self) -> usize {
        self.now.len().div_ceil(LANES) / if self.restart.is_some() { 2 } else { 1 }
    }

    /// The budget's operations for one block.
    pub fn cost(&self) -> usize {
        let air = if self.air.is_uniform() { 0 } else { 30 + 12 * self.air.stirring.count() };
        let extras =
            [(!self.drag.is_uniform(), 10), (self.filter.is_some(), 25), (self.restart.is_some(), 200)];
        50 + air + extras.iter().map(|&(applies, cost)| usize::from(applies) * cost).sum::<usize>()
    }

    /// Whatever is the same for all flakes is filled in here, once.
    pub fn uniform_forces(&self) -> Forces {
        let air = [Lanes::splat(self.air.uniform); BATCH];
        Forces {
            air,
            coefficients: [self.drag.flake.coefficients; BATCH],
            kick: [Lanes::ZERO; BATCH],
            responses: Default::default(),
        }
    }

    /// Moves at most a batch of blocks.
    pub fn advance(&self, blocks: Range<usize>, forces: &mut Forces, next: &mut Flakes, ground: &mut Ground) {
        self.find_forces(&blocks, forces);
        self.filter_noise(&blocks, next);
        self.turn(&blocks, forces, next);
        self.accelerate(&blocks, forces, next);
        self.travel(&blocks, next, ground);
        self.spread_out(&blocks, next);
        self.follow_lap(&blocks, next);
    }

    pub fn find_forces(&self, blocks: &Range<usize>, forces: &mut Forces) {
        let now = self.now;
        if !self.air.is_uniform() {
            let points = now.position.strip(blocks);
            self.air.fill::<BATCH>(
                &self.extents[0],
                |index| points.get(index),
                &mut forces.air[..blocks.len()],
            );
        }
        if !self.drag.is_uniform() {
            self.drag.size(blocks, &mut forces.coefficients);
            for (index, first) in each(blocks).take_while(|_| self.drag.varies()) {
                let attitude = || [now.normal.load(first), now.velocity.load(first) - forces.air[index]];
                forces.coefficients[index] = self.drag.vary(forces.coefficients[index], first, attitude);
            }
        }
        if self.filter.is_some() {
            each(blocks).for_each(|(index, first)| forces.kick[index] = now.flutter[0].load(first));
        } else {
            for (axis, noise) in self.kicks[0].0.iter().enumerate() {
                let (mut ids, [four]) = (ids(blocks.start * LANES), constants!(u32x4: LANES as u32));
                for kick in &mut forces.kick[..blocks.len()] {
                    (kick.0[axis], ids) = (noise.bell(ids), ids + four);
                }
            }
        }
        if self.drag.flake.downwind != Vec3::ZERO {
            forces.kick[..blocks.len()].iter_mut().for_each(|kick| *kick = self.drag.flake.stretched(*kick));
        }
    }

    /// Steps the oscillators that filter the noise.
    fn filter_noise(&self, blocks: &Range<usize>, next: &mut Flakes) {
        let Some(filter) = self.filter else { return };
        for (_, first) in each(blocks) {
            let (mut output, mut rate) =
                (self.now.flutter[0].load::<3>(first), self.now.flutter[1].load::<3>(first));
            let noise = [self.kicks[0].bell(ids(first)), self.kicks[1].bell(ids(first))];
            for axis in 0..3 {
                [output.0[axis], rate.0[axis]] =
                    filter.step([output.0[axis], rate.0[axis]], [noise[0].0[axis], noise[1].0[axis]]);
            }
            next.flutter[0].store(first, output);
            next.flutter[1].store(first, rate);
        }
    }

    /// Whether the step writes the normals. If not, the present ones are to be kept.
    pub fn writes_normals(&self) -> bool {
        self.settings.orientation != Orientation::Fixed || self.restart.is_some()
    }

    #[inline(never)]
    fn turn(&self, blocks: &Range<usize>, forces: &Forces, next: &mut Flakes) {
        if !self.writes_normals() {
            return;
        }
        let angle = f32x4::splat(self.settings.spin * TIME_STEP);
        let [normals, axes, velocities] =
            [&self.now.normal, &self.params.axis, &self.now.velocity].map(|columns| columns.strip(blocks));
        let mut turned = next.normal.strip_mut(blocks);
        match self.settings.orientation {
            Orientation::Fixed => each(blocks).for_each(|(index, _)| turned.set(index, normals.get(index))),
            Orientation::Tumbling => {
                for (index, _) in each(blocks) {
                    turned.set(index, tumble(normals.get(index), axes.get(index) * angle));
                }
            }
            Orientation::EdgeOn => {
                for (index, _) in each(blocks) {
                    let relative = velocities.get(index) - forces.air[index];
                    turned
                        .set(index, turn_edge_on(normals.get(index), relative, axes.get(index).0[1] * angle));
                }
            }
        }
    }

    fn accelerate(&self, blocks: &Range<usize>, forces: &mut Forces, next: &mut Flakes) {
        let (gravity, white) = (self.settings.gravity, self.filter.is_none());
        if self.settings.integrator == Integrator::Euler {
            return self.add_to_velocity(blocks, forces, next, |i, w| {
                euler(gravity, &forces.coefficients[i], w, forces.kick[i], white)
            });
        }
        let velocities = self.now.velocity.strip(blocks);
        for (i, _) in each(blocks) {
            find_rates(&mut forces.responses[i], &forces.coefficients[i], velocities.get(i) - forces.air[i]);
        }
        respond(forces.responses[..blocks.len()].as_flattened_mut());
        let gravity = f32x4::splat(gravity);
        let change = |i: usize, w, white| {
            solve(gravity, &forces.coefficients[i], &forces.responses[i], w, forces.kick[i], white)
        };
        if white {
            self.add_to_velocity(blocks, forces, next, |i, w| change(i, w, true));
        } else {
            self.add_to_velocity(blocks, forces, next, |i, w| change(i, w, false));
        }
    }

    /// `change` is given a block's place in the batch, and its velocity through the air.
    #[inline(never)]
    fn add_to_velocity(
        &self,
        blocks: &Range<usize>,
        forces: &Forces,
        next: &mut Flakes,
        change: impl Fn(usize, Lanes<3>) -> Lanes<3>,
    ) {
        let (before, mut after) = (self.now.velocity.strip(blocks), next.velocity.strip_mut(blocks));
        for (index, _) in each(blocks) {
            let velocity = before.get(index);
            after.set(index, velocity + change(index, velocity - forces.air[index]));
        }
    }

    /// Moves and wraps the flakes. Those that pass through the floor leave their mark on the ground,
    /// except in a loop, where nothing may build up.
    #[inline(never)]
    fn travel(&self, blocks: &Range<usize>, next: &mut Flakes, ground: &mut Ground) {
        let (before, velocities) = (self.now.position.strip(blocks), next.velocity.strip(blocks));
        let (mut after, [step]) = (next.position.strip_mut(blocks), constants!(f32x4: TIME_STEP));
        let (mut below, mut any_below) = ([0; BATCH], 0);
        for (index, _) in each(blocks) {
            let moved = before.get(index) + velocities.get(index) * step;
            after.set(index, self.extents[0].wrap(moved));
            below[index] = moved.0[1].simd_lt(f32x4::ZERO).to_bitmask() as u8;
            any_below |= below[index];
        }
        if any_below != 0 && self.lap.is_none() {
            for (index, first) in each(blocks).filter(|&(index, _)| below[index] != 0) {
                let slots = (first..self.now.len())
                    .take(LANES)
                    .filter(|slot| below[index] >> (slot - first) & 1 == 1);
                slots.for_each(|slot| ground.land(next.position.get(slot)));
            }
        }
    }

    /// Fills a box that the wind has just made larger or smaller.
    fn spread_out(&self, blocks: &Range<usize>, next: &mut Flakes) {
        let [before, after] = &self.extents;
        for (_, first) in each(blocks).take_while(|_| before.tiles != after.tiles) {
            next.position.store(
                first,
                after.scatter(next.position.load(first), before.tiles, &self.tiles, ids(first)),
            );
        }
    }

    fn follow_lap(&self, blocks: &Range<usize>, next: &mut Flakes) {
        let Some(lap) = self.lap else { return };
        for (_, first) in each(blocks) {
            if let Some(start) = &self.restart {
                next.copy(first, first + lap.half);
                start.place(next, first);
                [first, first + lap.half].into_iter().for_each(|first| lap.show(next, first, f32x4::ZERO));
            } else {
                let height = load::<f32, f32x4>(self.now.position.axis(1), first)
                    + load::<f32, f32x4>(next.velocity.axis(1), first) * TIME_STEP;
                let down = f32x4::ONE & height.simd_lt(f32x4::ZERO);
                let up = f32x4::ONE & height.simd_ge(self.extents[0].sides.0[1]);
                lap.show(next, first, load::<f32, f32x4>(&self.now.passes, first) + down - up);
            }
        }
    }
}
