//! Measurement lines (on the page, counting lines): the flow through each, and the fundamental
//! diagram of the strip around it.

use crate::crowd::constants::STEPS_PER_SECOND;
use crate::crowd::levels::{LineSet, Segment};
use crate::crowd::pedestrians::Pedestrian;
use std::collections::VecDeque;

/// Density and speed are taken within this many metres of the line, on both sides.
pub(crate) const STRIP: f32 = 1.0;
/// The live flow is that of this many steps.
const FLOW_STEPS: usize = 200;
/// One point of speed against density is the mean of this many steps.
const SAMPLE_STEPS: u64 = 40;
const MOST_SAMPLES: usize = 300;

/// A point of a fundamental diagram.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct DiagramPoint {
    /// People a square metre.
    pub density: f32,
    /// In m/s.
    pub speed: f32,
}

/// The nine one-way corridor runs that Forschungszentrum Jülich publishes with PedPy.
pub(crate) const MEASURED: [DiagramPoint; 9] = [
    DiagramPoint { density: 0.50, speed: 1.34 },
    DiagramPoint { density: 0.55, speed: 1.38 },
    DiagramPoint { density: 0.67, speed: 1.34 },
    DiagramPoint { density: 1.14, speed: 1.20 },
    DiagramPoint { density: 1.56, speed: 0.99 },
    DiagramPoint { density: 1.68, speed: 0.96 },
    DiagramPoint { density: 2.06, speed: 0.66 },
    DiagramPoint { density: 2.46, speed: 0.43 },
    DiagramPoint { density: 3.06, speed: 0.34 },
];

/// The lines that stand, oldest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct MeasurementLines(Vec<MeasurementLine>);

impl MeasurementLines {
    /// A line that is new, or has moved, counts from zero.
    pub fn place(&mut self, segments: impl Iterator<Item = Segment> + Clone, people: &mut [Pedestrian]) {
        if segments.clone().eq(self.0.iter().map(|line| line.segment)) {
            return;
        }
        let mut old = std::mem::take(&mut self.0);
        let mut take = |segment| Some(old.remove(old.iter().position(|line| line.segment == segment)?));
        let kept: Vec<_> = segments.map(|segment| take(segment).ok_or(segment)).collect();
        let mut taken: LineSet = kept.iter().flatten().map(|line| line.bit).sum();
        people.iter_mut().for_each(|person| person.counted_by &= taken);
        let mut make = |segment| {
            let bit = 1 << taken.trailing_ones();
            taken |= bit;
            MeasurementLine::new(segment, bit)
        };
        self.0 = kept.into_iter().map(|line| line.unwrap_or_else(&mut make)).collect();
    }

    pub fn count(&mut self, before: &[Pedestrian], people: &mut [Pedestrian], steps: u64) {
        self.0.iter_mut().for_each(|line| line.count(before, people, steps));
    }

    /// The one that the metrics and the fundamental diagram are of.
    pub fn newest(&self) -> Option<&MeasurementLine> {
        self.0.last()
    }

    pub fn at(&self, segment: Segment) -> Option<&MeasurementLine> {
        self.0.iter().find(|line| line.segment == segment)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct MeasurementLine {
    segment: Segment,
    bit: LineSet,
    /// Each person counts once a trip, whichever way they cross.
    pub crossed: u32,
    /// The steps of the first crossing and the last.
    between: [u64; 2],
    recent: VecDeque<u32>,
    /// Over the sample in the making: steps, heads in the strip, and the sum of their speeds.
    sums: [f32; 3],
    /// The latest points of the fundamental diagram.
    pub samples: VecDeque<DiagramPoint>,
}

impl MeasurementLine {
    fn new(segment: Segment, bit: LineSet) -> Self {
        let (recent, samples) = (VecDeque::with_capacity(FLOW_STEPS), VecDeque::with_capacity(MOST_SAMPLES));
        Self { segment, bit, crossed: 0, between: [0; 2], recent, sums: [0.0; 3], samples }
    }

    fn count(&mut self, before: &[Pedestrian], people: &mut [Pedestrian], steps: u64) {
        let (line, length, earlier) = (self.segment, self.segment.length(), self.crossed);
        if length == 0.0 {
            return;
        }
        let along = (line.ends[1] - line.ends[0]) / length;
        for (was, person) in before.iter().zip(people) {
            let offset = person.place - line.ends[0];
            if offset.perp_dot(along).abs() > STRIP
                || !was.state.is_on_floor()
                || !line.is_level_with(person.height)
            {
                continue;
            }
            let onwards = person.velocity.perp_dot(along) * person.route.perp_dot(along).signum();
            if (0.0..=length).contains(&offset.dot(along)) {
                (self.sums[1], self.sums[2]) = (self.sums[1] + 1.0, self.sums[2] + onwards);
            }
            // A move of a metre or more is the leap from the end of a lap to its start.
            if person.counted_by & self.bit == 0
                && line.is_crossed(was.place, person.place)
                && was.place.distance(person.place) < 1.0
            {
                self.between = [if self.crossed == 0 { steps } else { self.between[0] }, steps];
                self.crossed += 1;
                person.counted_by |= self.bit;
            }
        }
        keep(&mut self.recent, self.crossed - earlier, FLOW_STEPS);
        self.sums[0] += 1.0;
        if steps.is_multiple_of(SAMPLE_STEPS) {
            let [steps, heads, speeds] = std::mem::take(&mut self.sums);
            if heads > 0.0 {
                keep(
                    &mut self.samples,
                    DiagramPoint { density: heads / (steps * length * 2.0 * STRIP), speed: speeds / heads },
                    MOST_SAMPLES,
                );
            }
        }
    }

    /// People a second, of late.
    pub fn flow(&self) -> f64 {
        let seconds = self.recent.len().max(1) as f64 / f64::from(STEPS_PER_SECOND);
        f64::from(self.recent.iter().sum::<u32>()) / seconds
    }

    /// People a second, from the first crossing to the last.
    pub fn mean_flow(&self) -> Option<f64> {
        let seconds = (self.between[1] - self.between[0]) as f64 / f64::from(STEPS_PER_SECOND);
        (seconds > 0.0).then(|| f64::from(self.crossed - 1) / seconds)
    }
}

fn keep<T>(list: &mut VecDeque<T>, item: T, most: usize) {
    if list.len() == most {
        list.pop_front();
    }
    list.push_back(item);
}
