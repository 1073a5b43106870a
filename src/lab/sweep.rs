//! Sweeps, which give each point runs of its own, and ramps, which pass through every point in one run.

use super::density;
use super::design::Design;
use super::report::{Point, Report, SweepReport};
use super::settings::Method;
use super::statistics::Estimate;
use super::study::{Study, row};
use super::trial::{Task, Trial};
use crate::params::Param;

pub(super) struct Sweep {
    /// At each point, the value of each axis.
    points: Vec<Vec<f64>>,
    is_ramp: bool,
    outcomes: Option<Vec<Vec<f64>>>,
}

impl Sweep {
    pub fn new(design: &Design) -> Self {
        let mut points = vec![Vec::new()];
        for levels in design.axes.iter().map(|axis| axis.levels()) {
            let extended =
                |point: &Vec<f64>| levels.iter().map(|&own| [point, &[own][..]].concat()).collect();
            points = points.iter().flat_map::<Vec<_>, _>(extended).collect();
        }
        let is_ramp = design.settings.method == Method::Ramp;
        if is_ramp {
            points.extend(points.clone().into_iter().rev());
        }
        Self { points, is_ramp, outcomes: None }
    }

    /// The metrics at a point, once they are known.
    fn values<'a>(
        &'a self,
        design: &Design,
        pending: &'a [Vec<f64>],
        point: usize,
        repeat: usize,
    ) -> Option<&'a [f64]> {
        let (outcomes, width) = (self.outcomes.as_deref().unwrap_or(pending), design.metrics.len());
        let (trial, first) =
            if self.is_ramp { (repeat, point * width) } else { (point * design.settings.seeds + repeat, 0) };
        outcomes.get(trial)?.get(first..first + width)
    }

    /// What a point changes: each axis, and then the sides of a world that keeps its density.
    fn changes(&self, design: &Design, point: usize) -> Vec<(usize, Param, f64)> {
        let axes = || design.axes.iter().zip(self.points[point].iter().copied());
        let mut changes: Vec<_> = axes().map(|(axis, at)| (axis.row, axis.param, at)).collect();
        if let Some((_, count)) = axes().find(|(axis, _)| axis.keeps_density) {
            changes.extend(density::sides(&design.origin, count));
        }
        changes
    }

    fn start(&self, design: &Design, point: usize, repeat: usize) -> String {
        design
            .origin
            .link(repeat, self.changes(design, point).into_iter().map(|(row, _, value)| (row, value)))
    }
}

impl Study for Sweep {
    fn size(&self, design: &Design) -> (usize, f64) {
        let seeds = if design.settings.method == Method::Compare { 0 } else { design.settings.seeds };
        let stretches = seeds * self.points.len();
        (if self.is_ramp { seeds } else { stretches }, stretches as f64 * design.settings.steps as f64)
    }

    fn batch(&self, design: &Design) -> usize {
        if self.outcomes.is_some() { 0 } else { self.size(design).0 }
    }

    fn trial(&self, design: &Design, index: usize) -> Trial {
        let (watch, seeds) = (design.watch(), design.settings.seeds);
        if !self.is_ramp {
            return Trial {
                link: self.start(design, index / seeds, index % seeds),
                task: Task::Measure(watch),
            };
        }
        let param = design.axes[0].param;
        let levels = self.points.iter().map(|point| param.value(point[0]).to_string()).collect();
        Trial {
            link: self.start(design, 0, index),
            task: Task::Ramp { watch, name: param.name.into(), levels },
        }
    }

    fn digest(&mut self, _design: &Design, outcomes: Vec<Vec<f64>>) {
        self.outcomes = Some(outcomes);
    }

    fn report(&self, design: &Design, pending: &[Vec<f64>], metric: usize) -> Report {
        let point = |(point, at): (usize, &Vec<f64>)| {
            let value = |repeat| self.values(design, pending, point, repeat)?.get(metric).copied();
            let values: Vec<f64> =
                (0..design.settings.seeds).map(|repeat| value(repeat).unwrap_or(f64::NAN)).collect();
            Point { at: at.clone(), estimate: Estimate::of(values.iter().copied()), values }
        };
        Report::Sweep(SweepReport {
            levels: design.axes.iter().map(|axis| axis.levels()).collect(),
            points: self.points.iter().enumerate().map(point).collect(),
        })
    }

    fn table(&self, design: &Design, pending: &[Vec<f64>]) -> Vec<Option<String>> {
        let leg = self.is_ramp.then_some("leg");
        let names =
            self.changes(design, 0).into_iter().map(|(_, param, _)| param.name).chain(leg).chain(["seed"]);
        let header = row(names.chain(design.metrics.iter().copied()).map(String::from), &[]);
        let (points, seeds) = (self.points.len(), design.settings.seeds);
        let rows = (0..points * seeds).map(|index| {
            let (point, repeat) =
                if self.is_ramp { (index % points, index / points) } else { (index / seeds, index % seeds) };
            let values = self.values(design, pending, point, repeat)?;
            let at =
                self.changes(design, point).into_iter().map(|(_, param, at)| param.value(at).to_string());
            let leg = leg.map(|_| if 2 * point < points { "out" } else { "back" }.to_string());
            Some(row(at.chain(leg).chain([design.origin.seed(repeat).to_string()]), values))
        });
        [Some(header)].into_iter().chain(rows).collect()
    }

    fn rivals(&self, design: &Design) -> Vec<String> {
        let ends = design.axes.iter().take(1).flat_map(|axis| [(axis.row, axis.from), (axis.row, axis.to)]);
        ends.filter(|_| design.settings.method == Method::Compare)
            .map(|end| design.origin.link(0, [end]))
            .collect()
    }

    /// For a ramp, a replay that makes each change at its step, and stays at this point.
    fn link_of(&self, design: &Design, point: usize, repeat: usize) -> Option<String> {
        let passed = self.points.get(..=point)?;
        if !self.is_ramp {
            return Some(self.start(design, point, repeat));
        }
        let steps = (0..).map(|level| level * design.settings.steps as u64);
        Some(design.origin.replay(repeat, design.axes[0].param, steps.zip(passed.iter().map(|at| at[0]))))
    }
}
