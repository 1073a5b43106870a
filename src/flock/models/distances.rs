//! Ideal distances, in Flurry's own version. There is no rule of alignment.
//!
//! A boid holds an ideal distance to each companion. It lets that distance shrink while the
//! companion keeps pace with it, and grow while it does not. It then steers to lessen the squared
//! error of the distances that it foresees, if everyone flies on as they are.

use super::model::Model;
use crate::flock::neighbours::{Falloff, Radii};
use crate::flock::prelude::*;
use crate::flock::settings::MOST_COMPANIONS;
use crate::space::LANES;

/// A boid's companions. Each word is an id plus one, above a level of wariness; zero is nobody.
/// Packing them keeps a boid under 200 bytes.
type Memory = [u32; MOST_COMPANIONS];

const LEVEL_BITS: u32 = 11;
const TOP_LEVEL: u32 = (1 << LEVEL_BITS) - 1;
/// A companion keeps pace when its velocity differs by less than this share of the top speed.
const IN_STEP: f32 = 0.4;

#[derive(Clone, Debug, Default)]
pub(in crate::flock) struct Distances {
    /// By id, after the last step and after the one in progress.
    pub memories: Vec<Memory>,
    next: Vec<Memory>,
}

impl Model for Distances {
    type Note = [Memory; LANES];

    fn uses(&self, s: &Settings) -> Usage {
        uses![
            separation_radius, companions, learning, foresight, noise, responsiveness, speed_mode,
            min_speed if s.varies_speed()
        ]
    }

    fn start(&mut self, _: &Setup, state: &mut State) {
        let nobody = || vec![Memory::default(); state.boids.len()];
        *self = Self { memories: nobody(), next: nobody() };
    }

    fn radii(&self, settings: &Settings) -> Radii {
        Radii::nested([0.0, 0.0, f32::INFINITY], Some(settings.companions))
    }

    fn falloff(&self, _: &Settings) -> Option<Falloff> {
        None
    }

    fn steer<const D: usize>(&self, context: &Context, decision: &mut Decision<D>) -> Self::Note {
        let four = decision.four;
        let (settings, all, vision) = (&context.state.settings, context.all, &context.vision);
        let (closest, farthest) =
            (settings.separation_radius, settings.vision_radius.max(settings.separation_radius));
        let change = (settings.learning * settings.time_step() * TOP_LEVEL as f32).ceil() as u32;
        let (mut sums, mut counts, mut next) = ([Vec3::ZERO; LANES], [0; LANES], [Memory::default(); LANES]);
        let tested = vision.scan(four, all, |other| {
            for lane in other.lanes(four) {
                let name = all.id[other.slot] + 1;
                let known = self.memories[four.id(lane)].iter().find(|&&word| word >> LEVEL_BITS == name);
                let level = known.map_or(TOP_LEVEL / 2, |word| word & TOP_LEVEL);
                let relative = all.velocity(other.slot) - four.velocity.lane(lane);
                let in_step = relative.length() < IN_STEP * settings.speed;
                let level =
                    if in_step { level.saturating_sub(change) } else { TOP_LEVEL.min(level + change) };
                // Only exact ties in distance can give more companions than there is room for.
                if let Some(word) = next[lane].get_mut(counts[lane]) {
                    *word = name << LEVEL_BITS | level;
                }
                let ideal = closest + (farthest - closest) * level as f32 / TOP_LEVEL as f32;
                let foreseen = other.offset.lane(lane) + relative * settings.foresight;
                sums[lane] += (foreseen - other.offset.lane(lane).normalize_or_zero() * ideal) / farthest;
                counts[lane] += 1;
            }
        });
        let steering = four.each(|lane| (sums[lane] / counts[lane].max(1) as f32).clamp_length_max(1.0));
        decision.follow([Lanes::ZERO, Lanes::ZERO, steering]);
        decision.seen.tested += 3 * tested;
        next
    }

    fn record<const D: usize>(&mut self, _: &State, decision: &Decision<D>, memories: Self::Note) {
        let four = decision.four;
        (0..four.live).for_each(|lane| self.next[four.id(lane)] = memories[lane]);
    }

    fn finish(&mut self, _: &mut State) {
        std::mem::swap(&mut self.memories, &mut self.next);
    }
}
