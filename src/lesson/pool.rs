//! A curve that a class measures together: each seat takes one value of a parameter, and averages a metric.

use super::checks::Pool;
use crate::lab::{Bench, Trial};
use crate::message::{Message, message};
use crate::run::{Origin, Run};

pub(crate) const MOST_SEATS: u32 = 99;
/// The range is cut into this many equal parts. One more is a prime, so no two seats share a value.
const PARTS: u32 = 100;
/// Parts from one seat's value to the next. It is near the golden section, so a class of any size covers the range.
const STRIDE: u32 = 62;
/// Seat 7 has the seed 1007, which the lab's curve does not use.
const FIRST_SEED: u64 = 1000;
/// The lab's curve: its values, and its seeds at each.
const CURVE: (u32, u32) = (21, 3);

impl Pool {
    /// Gives each seat its value and its seed, in the step that `start` opens.
    pub(crate) fn seats(&self, start: &str) -> impl Fn(u32) -> (f64, u64) + use<> {
        let (low, high, row) = (self.low, self.high, Origin::read(start).0.start().row(&self.param));
        move |seat| {
            let share = f64::from(seat % (PARTS + 1) * STRIDE % (PARTS + 1)) / f64::from(PARTS);
            let value = format!("{:.5e}", low + (high - low) * share).parse().unwrap_or(low);
            (row.map_or(value, |(_, param)| param.nearest_allowed(value)), FIRST_SEED + u64::from(seat))
        }
    }

    /// The steps in which the run settles, and the steps in all.
    pub(crate) fn steps(&self, start: &str) -> (u64, u64) {
        let time_step = Run::open_with(start, Default::default()).0.time_step();
        let [settle, end] = [self.settle, self.end].map(|time| (time / time_step).round() as u64);
        (settle, end.max(settle + 1))
    }

    /// The mean in the run of this link, taken as the lab takes it.
    pub(crate) fn mean(&self, link: &str, progress: &mut dyn FnMut(f64)) -> Result<f64, Message> {
        let (settle, end) = self.steps(link);
        let trial = Trial::mean(link, &self.metric, settle, end);
        let mean = Bench::default().work(&trial, &mut |share, _| progress(share))?[0];
        let metric = &self.metric;
        let lacking = || message!("pool-no-value", "{metric} has no value in this run.", metric);
        Some(mean).filter(|mean| mean.is_finite()).ok_or_else(lacking)
    }

    /// The link of the sweep that measures the whole curve in the lab.
    pub(crate) fn sweep(&self, start: &str) -> String {
        let (Self { metric, param, low, high, .. }, (settle, end), (values, seeds)) =
            (self, self.steps(start), CURVE);
        format!(
            "{start}&lab=sweep&lab_vary={param}:{low}:{high}:{values}&lab_measure={metric}&lab_seeds={seeds}\
             &lab_steps={end}&lab_average=on&lab_warmup={settle}"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Experiment;
    use crate::lesson::checks::Checks;

    const START: &str = "scene=flock&preset=vicsek&seed=1&count=30&width=4&height=4";

    fn read(line: &str) -> Option<Pool> {
        let mut checks = Checks::default();
        checks.read_line(&format!("pool {line}")).ok().and(checks.pool)
    }

    fn pool(line: &str) -> Pool {
        read(line).unwrap()
    }

    #[test]
    fn seats_differ_and_a_class_of_any_size_covers_the_range() {
        let seats = pool("polarity against eta from 1 to 6 | 1 to 2 s").seats(START);
        for size in 5..=MOST_SEATS {
            let mut values: Vec<f64> = (1..=size).map(|seat| seats(seat).0).collect();
            values.sort_by(f64::total_cmp);
            assert!(values.windows(2).all(|pair| pair[0] < pair[1]), "{size}");
            let ends = [&[1.0], &values[..], &[6.0]].concat();
            let widest = ends.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max);
            // Twice a fair share, and one of the parts that values are rounded to.
            assert!(widest < 2.0 * 5.0 / f64::from(size) + 0.05, "{size} seats leave a gap of {widest}");
        }
        assert_eq!([seats(1), seats(2)], [(4.1, 1001), (2.15, 1002)]);
        assert_eq!(pool("polarity against count from 10 to 25 | 1 to 2 s").seats(START)(1).0, 19.0);
    }

    #[test]
    fn a_point_is_the_number_that_the_lab_s_sweep_gives_for_that_value_and_seed() {
        let pool = pool("polarity against eta from 1 to 6 | 1 to 2 s");
        let (mut sweep, notices) = Experiment::open(&pool.sweep(START), &[]);
        assert_eq!(notices, []);
        sweep.run(1, None, |_| true).unwrap();
        let mean = pool.mean(&format!("{START}&eta=3.5&seed=2"), &mut |_| {}).unwrap();
        assert!(sweep.table().contains(&format!("3.5,2,{mean}")), "{mean}: {:?}", sweep.table());
    }

    #[test]
    fn a_line_reads_back_and_a_faulty_one_is_refused() {
        let line = "polarity against eta from 0.5 to 6 | 8 to 20 s";
        assert_eq!(pool(line).to_string(), line);
        for (from, to) in [("0.5", "7"), ("8", "20"), ("against", "and"), ("|", ""), ("eta", "eta&count=9")] {
            assert!(read(&line.replace(from, to)).is_none(), "{to}");
        }
    }
}
