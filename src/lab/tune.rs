//! Tuning: measure the run as it is, search for values of lower cost, then check them on unseen seeds.

use super::optimise::{self, Optimiser};
use super::plan::Plan;
use super::settings::Search;
use super::statistics::Estimate;
use super::study::{Report, Study, UNSEEN, row};
use super::trial::{Task, Trial};
use serde::Serialize;

/// A range is tried in this many steps, so that tuned values are short enough to read out.
const GRAIN: f64 = 1000.0;

pub(super) struct Tuning {
    /// The mean of each metric with the link's own values, once it is known.
    untuned: Option<Vec<f64>>,
    untuned_cost: f64,
    searches: Vec<(Box<dyn Optimiser>, Trace)>,
    /// What the present batch evaluates: the search that asked, and where in the unit cube.
    asked: Vec<(usize, Vec<f64>)>,
    check: Option<Check>,
}

/// All that one optimiser has tried.
#[derive(Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Trace {
    pub optimiser: &'static str,
    pub candidates: Vec<Candidate>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Candidate {
    pub generation: usize,
    pub values: Vec<f64>,
    /// Infinite where a metric had no value.
    pub cost: f64,
    /// The candidate of least cost up to this one.
    pub best: usize,
}

/// On unseen seeds: the cost, then each metric.
#[derive(Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Check {
    pub untuned: Vec<Estimate>,
    pub tuned: Vec<Estimate>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct TuneReport {
    pub traces: Vec<Trace>,
    pub untuned_values: Vec<f64>,
    pub untuned_cost: f64,
    pub best: Option<Candidate>,
    pub check: Option<Check>,
}

fn means(outcomes: &[Vec<f64>]) -> Vec<f64> {
    let mean = |metric: usize| outcomes.iter().map(|own| own[metric]).sum::<f64>() / outcomes.len() as f64;
    (0..outcomes[0].len()).map(mean).collect()
}

impl Tuning {
    pub fn new(plan: &Plan) -> Self {
        let chosen = plan.settings.optimiser;
        let searches = [Search::Swarm, Search::Genetic, Search::Bees, Search::Random, Search::Paper]
            .into_iter()
            .filter(|&search| chosen == search || chosen == Search::All)
            .map(|search| {
                let optimiser =
                    optimise::create(search, &plan.settings, plan.axes.len(), plan.origin.seed(0));
                (optimiser, Trace { optimiser: Search::NAMES[search as usize], candidates: Vec::new() })
            });
        Self {
            untuned: None,
            untuned_cost: f64::NAN,
            searches: searches.collect(),
            asked: Vec::new(),
            check: None,
        }
    }

    /// The mean cost of some runs.
    fn cost(&self, plan: &Plan, outcomes: &[Vec<f64>]) -> f64 {
        let untuned = self.untuned.as_deref().unwrap_or_default();
        let terms = outcomes.iter().flat_map(|values| plan.aims.iter().zip(values).zip(untuned));
        let sum: f64 = terms.map(|((aim, &value), &untuned)| aim.term(value, untuned)).sum();
        if sum.is_finite() { sum / outcomes.len() as f64 } else { f64::INFINITY }
    }

    fn best(&self) -> Option<&Candidate> {
        let bests =
            self.searches.iter().filter_map(|(_, trace)| trace.candidates.get(trace.candidates.last()?.best));
        bests.filter(|best| best.cost.is_finite()).min_by(|a, b| a.cost.total_cmp(&b.cost))
    }

    fn link(plan: &Plan, repeat: usize, values: &[f64]) -> String {
        plan.origin.link(repeat, plan.axes.iter().map(|axis| axis.row).zip(values.iter().copied()))
    }

    fn values(plan: &Plan, place: &[f64]) -> Vec<f64> {
        plan.axes.iter().zip(place).map(|(axis, &share)| axis.at((share * GRAIN).round() / GRAIN)).collect()
    }

    fn ask(&mut self, plan: &Plan) {
        self.asked.clear();
        for (index, (optimiser, trace)) in self.searches.iter_mut().enumerate() {
            let left = plan.settings.evaluations - trace.candidates.len();
            if left > 0 {
                self.asked.extend(optimiser.ask().into_iter().take(left).map(|place| (index, place)));
            }
        }
    }

    fn tell(&mut self, plan: &Plan, costs: &[f64]) {
        for (index, (optimiser, Trace { candidates, .. })) in self.searches.iter_mut().enumerate() {
            let (first, generation) =
                (candidates.len(), candidates.last().map_or(0, |last| last.generation + 1));
            for ((_, place), &cost) in self.asked.iter().zip(costs).filter(|((own, _), _)| *own == index) {
                let so_far =
                    candidates.last().map(|last| last.best).filter(|&best| candidates[best].cost <= cost);
                let best = so_far.unwrap_or(candidates.len());
                candidates.push(Candidate { generation, values: Self::values(plan, place), cost, best });
            }
            // The last generation may be cut short, and nothing follows from it.
            if candidates.len() < plan.settings.evaluations {
                optimiser.tell(&candidates[first..].iter().map(|own| own.cost).collect::<Vec<_>>());
            }
        }
    }

    fn estimates(&self, plan: &Plan, outcomes: &[Vec<f64>]) -> Vec<Estimate> {
        let cost = Estimate::of(outcomes.chunks(1).map(|one| self.cost(plan, one)));
        [cost].into_iter().chain(Estimate::of_each(outcomes, plan.metrics.len())).collect()
    }
}

impl Study for Tuning {
    fn size(&self, plan: &Plan) -> (usize, f64) {
        let s = &plan.settings;
        let trials = s.seeds * (1 + self.searches.len() * s.evaluations) + 2 * s.unseen_seeds;
        (trials, trials as f64 * s.steps as f64)
    }

    fn batch(&self, plan: &Plan) -> usize {
        match (&self.untuned, self.asked.len(), &self.check) {
            (None, ..) => plan.settings.seeds,
            (_, 0, None) => 2 * plan.settings.unseen_seeds,
            (_, asked, _) => asked * plan.settings.seeds,
        }
    }

    fn trial(&self, plan: &Plan, index: usize) -> Trial {
        let (seeds, unseen) = (plan.settings.seeds, plan.settings.unseen_seeds);
        let link = match (&self.untuned, self.asked.get(index / seeds)) {
            (None, _) => Self::link(plan, index, &[]),
            (_, Some((_, place))) => Self::link(plan, index % seeds, &Self::values(plan, place)),
            _ => {
                let tuned = self.best().filter(|_| index >= unseen);
                Self::link(plan, UNSEEN + index % unseen, tuned.map_or(&[], |best| &best.values))
            }
        };
        Trial { link, task: Task::Measure(plan.watch()) }
    }

    fn digest(&mut self, plan: &Plan, outcomes: Vec<Vec<f64>>) {
        if self.untuned.is_none() {
            self.untuned = Some(means(&outcomes));
            self.untuned_cost = self.cost(plan, &outcomes);
        } else if self.asked.is_empty() {
            let (untuned, tuned) = outcomes.split_at(plan.settings.unseen_seeds);
            self.check =
                Some(Check { untuned: self.estimates(plan, untuned), tuned: self.estimates(plan, tuned) });
        } else {
            let costs: Vec<f64> =
                outcomes.chunks(plan.settings.seeds).map(|runs| self.cost(plan, runs)).collect();
            self.tell(plan, &costs);
        }
        self.ask(plan);
    }

    fn report(&self, plan: &Plan, _pending: &[Vec<f64>], _metric: usize) -> Report {
        Report::Tune(TuneReport {
            traces: self.searches.iter().map(|(_, trace)| trace.clone()).collect(),
            untuned_values: plan.axes.iter().map(|axis| plan.origin.values()[axis.row]).collect(),
            untuned_cost: self.untuned_cost,
            best: self.best().cloned(),
            check: self.check.clone(),
        })
    }

    fn table(&self, plan: &Plan, _pending: &[Vec<f64>]) -> Vec<Option<String>> {
        let names =
            ["optimiser", "evaluation"].into_iter().chain(plan.axes.iter().map(|axis| axis.param.name));
        let mut rows = vec![row(names.chain(["cost", "best_cost", "best_link"]).map(String::from), &[])];
        // Generation by generation, so that later rows only ever add to earlier ones.
        let traces = self.searches.iter().map(|(_, trace)| trace);
        let mut all: Vec<(usize, &Trace)> =
            traces.flat_map(|trace| (0..trace.candidates.len()).map(move |index| (index, trace))).collect();
        all.sort_by_key(|&(index, trace)| trace.candidates[index].generation);
        for (index, Trace { optimiser, candidates }) in all {
            let (own, best) = (&candidates[index], &candidates[candidates[index].best]);
            let values =
                plan.axes.iter().zip(&own.values).map(|(axis, &value)| axis.param.value(value).to_string());
            let words = [optimiser.to_string(), (index + 1).to_string()].into_iter().chain(values);
            let link = Self::link(plan, 0, &best.values);
            rows.push(format!("{},#{link}", row(words, &[own.cost, best.cost])));
        }
        rows.into_iter().map(Some).collect()
    }

    fn rivals(&self, plan: &Plan) -> Vec<String> {
        let pair =
            |best: &Candidate| vec![Self::link(plan, UNSEEN, &[]), Self::link(plan, UNSEEN, &best.values)];
        self.best().map(pair).unwrap_or_default()
    }

    fn result(&self, plan: &Plan) -> Option<String> {
        self.best().map(|best| Self::link(plan, 0, &best.values))
    }
}
