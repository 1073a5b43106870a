//! The user's own rule, as one more steering force.

use super::behaviour::Behaviour;
use crate::flock::boids::BoidX4;
use crate::flock::formula::{Formula, Sense, number};
use crate::flock::prelude::*;
use crate::space::at_least;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(in crate::flock) struct OwnRule {
    pub formula: Option<Arc<Formula>>,
}

impl Behaviour for OwnRule {
    fn uses(&self, _: &Settings) -> Usage {
        uses![formula_weight]
    }

    fn configure(&mut self, setup: &Setup, _: &State) {
        self.formula = setup.attached::<Formula>().filter(|formula| !formula.is_empty());
    }

    fn is_active(&self, state: &State) -> bool {
        self.formula.is_some() && state.settings.formula_weight > 0.0
    }

    fn steer<const D: usize>(&self, context: &Context, decision: &mut Decision<D>) {
        let four = decision.four;
        let Some(formula) = &self.formula else { return };
        let senses = Senses::new(formula, context, four);
        decision.add(
            "formula",
            formula.evaluate(|sense| senses.get(sense)) * context.state.settings.formula_weight,
        );
        decision.seen.tested += senses.tested + formula.work();
    }
}

/// What four boids sense, as a formula's words give it. What is not there to be sensed is zero.
struct Senses<'a, const D: usize> {
    state: &'a State,
    four: &'a BoidX4<D>,
    neighbours: f32x4,
    offsets: Lanes<D>,
    headings: Lanes<D>,
    nearest: Lanes<D>,
    /// The work done, as a number of boids tested.
    tested: usize,
}

impl<'a, const D: usize> Senses<'a, D> {
    /// A neighbour is whoever any rule counts. They are looked for only if the formula asks.
    #[inline(never)]
    fn new(formula: &Formula, Context { state, all, vision, .. }: &Context<'a>, four: &'a BoidX4<D>) -> Self {
        let [mut offsets, mut headings, mut nearest] = [Lanes::ZERO; 3];
        let (mut neighbours, mut least, mut tested) = (f32x4::ZERO, f32x4::INFINITY, 0);
        if formula.uses(&[Sense::Centre, Sense::Heading, Sense::Nearest, Sense::Neighbours]) {
            tested = 3 * vision.scan(four, all, |other| {
                let seen = other.counts[0] | other.counts[1] | other.counts[2];
                let nearer = seen & other.squared.simd_lt(least);
                neighbours += seen & f32x4::ONE;
                offsets += other.offset.only(seen);
                headings +=
                    Lanes::broadcast(&all.packed()[other.slot])[1].normalize_or(Lanes::ZERO).only(seen);
                (nearest, least) =
                    (Lanes::select(nearer, other.offset, nearest), nearer.select(other.squared, least));
            });
        }
        Self { state, four, neighbours, offsets, headings, nearest, tested }
    }

    fn get(&self, sense: Sense) -> Lanes<D> {
        let (state, four) = (self.state, self.four);
        let mean = |sum: Lanes<D>| sum * (f32x4::ONE / at_least(self.neighbours, f32x4::ONE));
        match sense {
            Sense::Velocity => four.velocity,
            Sense::Forward => four.heading,
            Sense::Centre => mean(self.offsets),
            Sense::Heading => mean(self.headings),
            Sense::Nearest => self.nearest,
            Sense::Target => self.to_nearest(&mut state.marks.target.into_iter()),
            Sense::Predator => self.to_nearest(&mut state.hunters().iter().map(|own| own.position)),
            Sense::Middle => Lanes::splat(state.settings.world().size * 0.5) - four.position,
            Sense::Random => state.noise(Draw::Formula).direction(four.id),
            Sense::Neighbours => number(self.neighbours),
            Sense::Speed => number(four.velocity.length()),
            Sense::Time => number((state.steps as f32 / state.settings.step_rate).into()),
        }
    }

    fn to_nearest(&self, places: &mut dyn Iterator<Item = Vec3>) -> Lanes<D> {
        let world = self.state.settings.world();
        let (mut nearest, mut least) = (Lanes::ZERO, f32x4::INFINITY);
        for place in places {
            let direct = Lanes::<D>::splat(place) - self.four.position;
            let offset = if world.wraps { direct.shortest(Lanes::splat(world.size)) } else { direct };
            let nearer = offset.dot(offset).simd_lt(least);
            (nearest, least) =
                (Lanes::select(nearer, offset, nearest), nearer.select(offset.dot(offset), least));
        }
        nearest
    }
}
