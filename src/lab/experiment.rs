//! An experiment under way: which trials are out, and what has come back.

use super::design::Design;
use super::form::Form;
use super::learn::Training;
use super::report::Report;
use super::settings::Method;
use super::study::Study;
use super::sweep::Sweep;
use super::trial::Trial;
use super::tune::Tuning;
use crate::notice::{Notice, Warning};

/// Many runs that answer one question: a sweep, a ramp, a tuning or a training. The same link always
/// gives the same numbers, with any number of threads.
///
/// ```
/// let link = "lab=sweep&lab_vary=alignment:0:1:3&lab_seeds=2&lab_steps=50&scene=flock&seed=7";
/// let (mut experiment, _notices) = flurry::Experiment::open(link, &[]);
/// experiment.run(2, None, |_| true).unwrap();
/// assert_eq!(experiment.table()[0], "alignment,seed,polarity,area");
/// assert_eq!(experiment.table().len(), 1 + 3 * 2);
/// ```
pub struct Experiment {
    design: Design,
    study: Box<dyn Study>,
    /// The trials of earlier batches. A trial's id is this plus its place in its batch.
    before: usize,
    outcomes: Vec<Vec<f64>>,
    is_done: Vec<bool>,
    done: usize,
    /// The trials of this batch that nobody is doing, the next one last.
    waiting: Vec<usize>,
    /// The trials of earlier batches, as [`Self::save`] gives them.
    log: Vec<f64>,
}

impl Experiment {
    /// Reads a link, and runs nothing yet. Any text gives an experiment; the notices say what could
    /// not be used. `changes` replace the link's pairs of the same names, which docs/lab.md lists. A change
    /// of `lab` to another method also drops the link's other `lab_` pairs.
    pub fn open(link: &str, changes: &[(&str, &str)]) -> (Self, Vec<Notice>) {
        let (experiment, warnings) = Self::read(link, changes);
        (experiment, warnings.into_iter().map(Notice::from).collect())
    }

    pub(crate) fn read(link: &str, changes: &[(&str, &str)]) -> (Self, Vec<Warning>) {
        let (design, warnings) = Design::read(link, changes);
        let study: Box<dyn Study> = match design.settings.method {
            Method::Sweep | Method::Ramp | Method::Compare => Box::new(Sweep::new(&design)),
            Method::Learn => Box::new(Training::new(&design)),
            Method::Tune => Box::new(Tuning::new(&design)),
        };
        let mut experiment = Self {
            design,
            study,
            before: 0,
            outcomes: vec![],
            is_done: vec![],
            done: 0,
            waiting: vec![],
            log: vec![],
        };
        experiment.begin_batch();
        (experiment, warnings)
    }

    fn begin_batch(&mut self) {
        let count = self.study.batch(&self.design);
        (self.before, self.done) = (self.before + self.done, 0);
        (self.outcomes, self.is_done) = (vec![Vec::new(); count], vec![false; count]);
        self.waiting = (0..count).rev().collect();
    }

    /// The pairs that give this experiment again, to be put after a `#`.
    pub fn link(&self) -> String {
        self.design.link()
    }

    /// The runs that are finished, and the runs in all.
    pub fn progress(&self) -> (usize, usize) {
        (self.before + self.done, self.study.size(&self.design).0)
    }

    /// The results as the lines of a CSV file, up to the first that is still to come.
    pub fn table(&self) -> Vec<String> {
        self.study.table(&self.design, &self.outcomes).into_iter().map_while(|row| row).collect()
    }

    /// A CSV file of all the results so far.
    pub(crate) fn csv(&self) -> String {
        self.study.table(&self.design, &self.outcomes).into_iter().flatten().map(|row| row + "\n").collect()
    }

    /// The link of the best run that tuning has found, or of the agents as they have been trained.
    pub fn result(&self) -> Option<String> {
        self.study.result(&self.design)
    }

    /// A trial that can be done now, with its id. There may be more once those that are out are back.
    pub(crate) fn ask(&mut self) -> Option<(usize, Trial)> {
        let index = std::iter::from_fn(|| self.waiting.pop()).find(|&index| !self.is_done[index])?;
        Some((self.before + index, self.study.trial(&self.design, index)))
    }

    fn unfinished(&self, id: usize) -> Option<usize> {
        id.checked_sub(self.before).filter(|&index| self.is_done.get(index) == Some(&false))
    }

    /// Takes the numbers that a trial has given so far, which is all of them if it `is_done`.
    pub(crate) fn tell(&mut self, id: usize, values: Vec<f64>, is_done: bool) {
        let Some(index) = self.unfinished(id) else { return };
        // A trial that starts again gives the same numbers, so the longer list stands.
        if values.len() > self.outcomes[index].len() {
            self.outcomes[index] = values;
        }
        (self.is_done[index], self.done) = (is_done, self.done + usize::from(is_done));
        if self.done == self.is_done.len() {
            self.log.extend(self.finished_trials());
            self.study.digest(&self.design, std::mem::take(&mut self.outcomes));
            self.begin_batch();
        }
    }

    /// Takes back a trial that will not be finished, to be asked for again.
    pub(crate) fn recall(&mut self, id: usize) {
        self.waiting.extend(self.unfinished(id).filter(|index| !self.waiting.contains(index)));
    }

    /// For each finished trial of this batch: its id, how many numbers follow, and those.
    fn finished_trials(&self) -> Vec<f64> {
        let has_memory = !self.study.memory().is_empty();
        // Until the batch is digested, the metrics alone would not do.
        if has_memory && self.done < self.is_done.len() {
            return Vec::new();
        }
        let mut numbers = Vec::new();
        for (index, values) in self.outcomes.iter().enumerate().filter(|&(index, _)| self.is_done[index]) {
            let kept = if has_memory { &values[..self.design.metrics.len()] } else { values };
            numbers.extend([(self.before + index) as f64, kept.len() as f64].iter().chain(kept));
        }
        numbers
    }

    /// All that has been found so far: the length of the study's memory, that memory, and the finished trials.
    pub(crate) fn save(&self) -> Vec<f64> {
        let memory = self.study.memory();
        [&[memory.len() as f64], &memory[..], &self.log, &self.finished_trials()].concat()
    }

    /// Takes what an experiment with the same link has saved. `None` if that is damaged.
    pub(crate) fn resume(&mut self, saved: &[f64]) -> Option<()> {
        let (&length, rest) = saved.split_first()?;
        let (memory, mut rest) = rest.split_at_checked(length as usize)?;
        (memory.len() == self.study.memory().len()).then_some(())?;
        let width = self.design.metrics.len();
        while let [id, length, after @ ..] = rest {
            let values;
            (values, rest) = after.split_at_checked(*length as usize)?;
            let is_ramp = self.design.settings.method == Method::Ramp;
            self.unfinished(*id as usize).filter(|_| values.len() == width || is_ramp)?;
            self.tell(*id as usize, values.into(), true);
        }
        self.study.recollect(&self.design, memory);
        rest.is_empty().then_some(())
    }

    pub(crate) fn form(&self) -> Form {
        Form::of(&self.design)
    }

    pub(crate) fn most_steps(&self) -> f64 {
        self.study.size(&self.design).1
    }

    pub(crate) fn report(&self, metric: usize) -> Report {
        self.study.report(&self.design, &self.outcomes, metric)
    }

    pub(crate) fn rivals(&self) -> Vec<String> {
        self.study.rivals(&self.design)
    }

    pub(crate) fn link_of(&self, point: usize, repeat: usize) -> Option<String> {
        self.study.link_of(&self.design, point, repeat)
    }
}
