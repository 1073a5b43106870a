//! Sweeps, which give each point runs of its own, and ramps, which pass through every point in one run.

use super::plan::Plan;
use super::settings::Method;
use super::statistics::Estimate;
use super::study::{Report, Study, row};
use super::trial::{Task, Trial};
use serde::Serialize;

pub(super) struct Sweep {
    /// At each point, the value of each axis.
    points: Vec<Vec<f64>>,
    is_ramp: bool,
    outcomes: Option<Vec<Vec<f64>>>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SweepReport {
    /// The values along each axis. An option is its index.
    pub levels: Vec<Vec<f64>>,
    /// The last axis changes fastest. A ramp goes out and then back.
    pub points: Vec<Point>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Point {
    pub at: Vec<f64>,
    /// By seed; NaN until it is known.
    pub values: Vec<f64>,
    pub estimate: Estimate,
}

impl Sweep {
    pub fn new(plan: &Plan) -> Self {
        let mut points = vec![Vec::new()];
        for levels in plan.axes.iter().map(|axis| axis.levels()) {
            let extended =
                |point: &Vec<f64>| levels.iter().map(|&own| [point, &[own][..]].concat()).collect();
            points = points.iter().flat_map::<Vec<_>, _>(extended).collect();
        }
        let is_ramp = plan.settings.method == Method::Ramp;
        if is_ramp {
            points.extend(points.clone().into_iter().rev());
        }
        Self { points, is_ramp, outcomes: None }
    }

    /// The metrics at a point, once they are known.
    fn values<'a>(
        &'a self,
        plan: &Plan,
        pending: &'a [Vec<f64>],
        point: usize,
        repeat: usize,
    ) -> Option<&'a [f64]> {
        let (outcomes, width) = (self.outcomes.as_deref().unwrap_or(pending), plan.metrics.len());
        let (trial, first) =
            if self.is_ramp { (repeat, point * width) } else { (point * plan.settings.seeds + repeat, 0) };
        outcomes.get(trial)?.get(first..first + width)
    }

    fn start(&self, plan: &Plan, point: usize, repeat: usize) -> String {
        plan.origin
            .link(repeat, plan.axes.iter().map(|axis| axis.row).zip(self.points[point].iter().copied()))
    }
}

impl Study for Sweep {
    fn size(&self, plan: &Plan) -> (usize, f64) {
        let seeds = if plan.settings.method == Method::Compare { 0 } else { plan.settings.seeds };
        let stretches = seeds * self.points.len();
        (if self.is_ramp { seeds } else { stretches }, stretches as f64 * plan.settings.steps as f64)
    }

    fn batch(&self, plan: &Plan) -> usize {
        if self.outcomes.is_some() { 0 } else { self.size(plan).0 }
    }

    fn trial(&self, plan: &Plan, index: usize) -> Trial {
        let (watch, seeds) = (plan.watch(), plan.settings.seeds);
        if !self.is_ramp {
            return Trial {
                link: self.start(plan, index / seeds, index % seeds),
                task: Task::Measure(watch),
            };
        }
        let param = plan.axes[0].param;
        let levels = self.points.iter().map(|point| param.value(point[0]).to_string()).collect();
        Trial {
            link: self.start(plan, 0, index),
            task: Task::Ramp { watch, name: param.name.into(), levels },
        }
    }

    fn digest(&mut self, _plan: &Plan, outcomes: Vec<Vec<f64>>) {
        self.outcomes = Some(outcomes);
    }

    fn report(&self, plan: &Plan, pending: &[Vec<f64>], metric: usize) -> Report {
        let point = |(point, at): (usize, &Vec<f64>)| {
            let value = |repeat| self.values(plan, pending, point, repeat)?.get(metric).copied();
            let values: Vec<f64> =
                (0..plan.settings.seeds).map(|repeat| value(repeat).unwrap_or(f64::NAN)).collect();
            Point { at: at.clone(), estimate: Estimate::of(values.iter().copied()), values }
        };
        Report::Sweep(SweepReport {
            levels: plan.axes.iter().map(|axis| axis.levels()).collect(),
            points: self.points.iter().enumerate().map(point).collect(),
        })
    }

    fn table(&self, plan: &Plan, pending: &[Vec<f64>]) -> Vec<Option<String>> {
        let leg = self.is_ramp.then_some("leg");
        let names = plan.axes.iter().map(|axis| axis.param.name).chain(leg).chain(["seed"]);
        let header = row(names.chain(plan.metrics.iter().copied()).map(String::from), &[]);
        let (points, seeds) = (self.points.len(), plan.settings.seeds);
        let rows = (0..points * seeds).map(|index| {
            let (point, repeat) =
                if self.is_ramp { (index % points, index / points) } else { (index / seeds, index % seeds) };
            let values = self.values(plan, pending, point, repeat)?;
            let at =
                plan.axes.iter().zip(&self.points[point]).map(|(axis, &at)| axis.param.value(at).to_string());
            let leg = leg.map(|_| if 2 * point < points { "out" } else { "back" }.to_string());
            Some(row(at.chain(leg).chain([plan.origin.seed(repeat).to_string()]), values))
        });
        [Some(header)].into_iter().chain(rows).collect()
    }

    fn rivals(&self, plan: &Plan) -> Vec<String> {
        let ends = plan.axes.iter().take(1).flat_map(|axis| [(axis.row, axis.from), (axis.row, axis.to)]);
        ends.filter(|_| plan.settings.method == Method::Compare)
            .map(|end| plan.origin.link(0, [end]))
            .collect()
    }

    /// For a ramp, a replay that makes each change at its step, and stays at this point.
    fn link_of(&self, plan: &Plan, point: usize, repeat: usize) -> Option<String> {
        let passed = self.points.get(..=point)?;
        if !self.is_ramp {
            return Some(self.start(plan, point, repeat));
        }
        let steps = (0..).map(|level| level * plan.settings.steps as u64);
        Some(plan.origin.replay(repeat, plan.axes[0].row, steps.zip(passed.iter().map(|at| at[0]))))
    }
}
