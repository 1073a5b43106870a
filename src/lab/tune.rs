//! Tuning: measure the run as it is, search for values of lower cost, then check them on unseen seeds.

use super::design::Design;
use super::optimise::{self, Optimiser};
use super::report::{Candidate, Check, Report, Trace, TuneReport};
use super::settings::Search;
use super::statistics::Estimate;
use super::study::{Study, UNSEEN, row};
use super::trial::{Task, Trial};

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

fn means(outcomes: &[Vec<f64>]) -> Vec<f64> {
    let mean = |metric: usize| outcomes.iter().map(|own| own[metric]).sum::<f64>() / outcomes.len() as f64;
    (0..outcomes[0].len()).map(mean).collect()
}

impl Tuning {
    pub fn new(design: &Design) -> Self {
        let chosen = design.settings.optimiser;
        let searches = [Search::Swarm, Search::Genetic, Search::Bees, Search::Random, Search::Paper]
            .into_iter()
            .filter(|&search| chosen == search || chosen == Search::All)
            .map(|search| {
                let optimiser =
                    optimise::create(search, &design.settings, design.axes.len(), design.origin.seed(0));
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
    fn cost(&self, design: &Design, outcomes: &[Vec<f64>]) -> f64 {
        let untuned = self.untuned.as_deref().unwrap_or_default();
        let terms = outcomes.iter().flat_map(|values| design.aims.iter().zip(values).zip(untuned));
        let sum: f64 = terms.map(|((aim, &value), &untuned)| aim.term(value, untuned)).sum();
        if sum.is_finite() { sum / outcomes.len() as f64 } else { f64::INFINITY }
    }

    fn best(&self) -> Option<&Candidate> {
        let bests =
            self.searches.iter().filter_map(|(_, trace)| trace.candidates.get(trace.candidates.last()?.best));
        bests.filter(|best| best.cost.is_finite()).min_by(|a, b| a.cost.total_cmp(&b.cost))
    }

    fn link(design: &Design, repeat: usize, values: &[f64]) -> String {
        design.origin.link(repeat, design.axes.iter().map(|axis| axis.row).zip(values.iter().copied()))
    }

    fn values(design: &Design, place: &[f64]) -> Vec<f64> {
        design.axes.iter().zip(place).map(|(axis, &share)| axis.at((share * GRAIN).round() / GRAIN)).collect()
    }

    fn ask(&mut self, design: &Design) {
        self.asked.clear();
        for (index, (optimiser, trace)) in self.searches.iter_mut().enumerate() {
            let left = design.settings.evaluations - trace.candidates.len();
            if left > 0 {
                self.asked.extend(optimiser.ask().into_iter().take(left).map(|place| (index, place)));
            }
        }
    }

    fn tell(&mut self, design: &Design, costs: &[f64]) {
        for (index, (optimiser, Trace { candidates, .. })) in self.searches.iter_mut().enumerate() {
            let (first, generation) =
                (candidates.len(), candidates.last().map_or(0, |last| last.generation + 1));
            for ((_, place), &cost) in self.asked.iter().zip(costs).filter(|((own, _), _)| *own == index) {
                let so_far =
                    candidates.last().map(|last| last.best).filter(|&best| candidates[best].cost <= cost);
                let best = so_far.unwrap_or(candidates.len());
                candidates.push(Candidate { generation, values: Self::values(design, place), cost, best });
            }
            // The last generation may be cut short, and nothing follows from it.
            if candidates.len() < design.settings.evaluations {
                optimiser.tell(&candidates[first..].iter().map(|own| own.cost).collect::<Vec<_>>());
            }
        }
    }

    fn estimates(&self, design: &Design, outcomes: &[Vec<f64>]) -> Vec<Estimate> {
        let cost = Estimate::of(outcomes.chunks(1).map(|one| self.cost(design, one)));
        [cost].into_iter().chain(Estimate::of_each(outcomes, design.metrics.len())).collect()
    }
}

impl Study for Tuning {
    fn size(&self, design: &Design) -> (usize, f64) {
        let s = &design.settings;
        let trials = s.seeds * (1 + self.searches.len() * s.evaluations) + 2 * s.unseen_seeds;
        (trials, trials as f64 * s.steps as f64)
    }

    fn batch(&self, design: &Design) -> usize {
        match (&self.untuned, self.asked.len(), &self.check) {
            (None, ..) => design.settings.seeds,
            (_, 0, None) => 2 * design.settings.unseen_seeds,
            (_, asked, _) => asked * design.settings.seeds,
        }
    }

    fn trial(&self, design: &Design, index: usize) -> Trial {
        let (seeds, unseen) = (design.settings.seeds, design.settings.unseen_seeds);
        let link = match (&self.untuned, self.asked.get(index / seeds)) {
            (None, _) => Self::link(design, index, &[]),
            (_, Some((_, place))) => Self::link(design, index % seeds, &Self::values(design, place)),
            _ => {
                let tuned = self.best().filter(|_| index >= unseen);
                Self::link(design, UNSEEN + index % unseen, tuned.map_or(&[], |best| &best.values))
            }
        };
        Trial { link, task: Task::Measure(design.watch()) }
    }

    fn digest(&mut self, design: &Design, outcomes: Vec<Vec<f64>>) {
        if self.untuned.is_none() {
            self.untuned = Some(means(&outcomes));
            self.untuned_cost = self.cost(design, &outcomes);
        } else if self.asked.is_empty() {
            let (untuned, tuned) = outcomes.split_at(design.settings.unseen_seeds);
            self.check = Some(Check {
                untuned: self.estimates(design, untuned),
                tuned: self.estimates(design, tuned),
            });
        } else {
            let costs: Vec<f64> =
                outcomes.chunks(design.settings.seeds).map(|runs| self.cost(design, runs)).collect();
            self.tell(design, &costs);
        }
        self.ask(design);
    }

    fn report(&self, design: &Design, _pending: &[Vec<f64>], _metric: usize) -> Report {
        Report::Tune(TuneReport {
            traces: self.searches.iter().map(|(_, trace)| trace.clone()).collect(),
            untuned_values: design.axes.iter().map(|axis| design.origin.start().values[axis.row]).collect(),
            untuned_cost: self.untuned_cost,
            best: self.best().cloned(),
            check: self.check.clone(),
        })
    }

    fn table(&self, design: &Design, _pending: &[Vec<f64>]) -> Vec<Option<String>> {
        let names =
            ["optimiser", "evaluation"].into_iter().chain(design.axes.iter().map(|axis| axis.param.name));
        let mut rows = vec![row(names.chain(["cost", "best_cost", "best_link"]).map(String::from), &[])];
        // Generation by generation, so that later rows only ever add to earlier ones.
        let traces = self.searches.iter().map(|(_, trace)| trace);
        let mut all: Vec<(usize, &Trace)> =
            traces.flat_map(|trace| (0..trace.candidates.len()).map(move |index| (index, trace))).collect();
        all.sort_by_key(|&(index, trace)| trace.candidates[index].generation);
        for (index, Trace { optimiser, candidates }) in all {
            let (own, best) = (&candidates[index], &candidates[candidates[index].best]);
            let values =
                design.axes.iter().zip(&own.values).map(|(axis, &value)| axis.param.value(value).to_string());
            let words = [optimiser.to_string(), (index + 1).to_string()].into_iter().chain(values);
            let link = Self::link(design, 0, &best.values);
            rows.push(format!("{},#{link}", row(words, &[own.cost, best.cost])));
        }
        rows.into_iter().map(Some).collect()
    }

    fn rivals(&self, design: &Design) -> Vec<String> {
        let pair = |best: &Candidate| {
            vec![Self::link(design, UNSEEN, &[]), Self::link(design, UNSEEN, &best.values)]
        };
        self.best().map(pair).unwrap_or_default()
    }

    fn result(&self, design: &Design) -> Option<String> {
        self.best().map(|best| Self::link(design, 0, &best.values))
    }
}
