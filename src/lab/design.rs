//! An experiment as a value, and its text form: a run's link with pairs that begin with `lab`.

use super::aim::Aim;
use super::axis::Axis;
use super::density;
use super::fluctuation;
use super::settings::{Method, Settings};
use super::trial::{DURATION, Watch};
use crate::message::{Arg, Message, message};
use crate::notice::{Notice, Warning, cut_short, excerpt};
use crate::params::{Applies, Kind, Param, Value, integer};
use crate::run::{Origin, lab_pairs};
use crate::scene::{Learning, Metric, Problem};
use crate::scenes::SCENES;
use std::collections::BTreeMap;

/// The link's `lab_v`. It goes up if a pair changes its meaning, or a method its arithmetic.
const FORMAT: u64 = 1;
const MOST_RUNS: usize = 100_000;
const MOST_TUNED: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Design {
    pub origin: Origin,
    /// In the order of the lab's table.
    values: Vec<f64>,
    pub settings: Settings,
    pub axes: Vec<Axis>,
    pub aims: Vec<Aim>,
    /// What each run records. In tuning, the aims' metrics come first.
    pub metrics: Vec<&'static str>,
}

impl Design {
    /// Any text gives a design. The warnings say what could not be used.
    pub fn read(link: &str, changes: &[(&str, &str)]) -> (Self, Vec<Warning>) {
        let (mut origin, mut warnings) = Origin::read(link);
        let mut given: BTreeMap<String, String> = lab_pairs(link).into_iter().collect();
        if changes
            .iter()
            .any(|&(name, method)| name == "lab" && given.get(name).is_some_and(|own| own != method))
        {
            given.clear();
        }
        given.extend(
            changes.iter().map(|(name, text)| (name.to_string(), text.to_lowercase().replace(' ', ""))),
        );
        let mut values: Vec<f64> = Settings::TABLE.iter().map(|param| param.default).collect();
        if let Some(text) = given.remove("lab") {
            let warning;
            (values[0], warning) = Param { name: "lab", ..Settings::TABLE[0] }.parse(&text, 0.0);
            warnings.extend(warning);
        }
        if let Some(text) = given.remove("lab_v") {
            let (format, warning) = Param { name: "lab_v", ..integer(1, u32::MAX, 1) }.parse(&text, 1.0);
            let newer = Notice::NewerFormat { given: format as u64, known: FORMAT };
            warnings.extend(warning.or((format as u64 > FORMAT).then(|| newer.into())));
        }
        let method = Settings::read(&values).method;
        if method == Method::Learn {
            origin = with_learners(origin, &mut warnings);
        }
        let usual = (origin.scene().lab.usual_pairs)(Method::NAMES[method as usize], &origin.setup());
        let usual: BTreeMap<String, String> = lab_pairs(usual).into_iter().collect();
        let names_warmup = given.contains_key("lab_warmup");
        for (param, value) in Settings::TABLE.iter().zip(&mut values).skip(1) {
            let name = format!("lab_{}", param.name);
            for text in usual.get(&name).cloned().into_iter().chain(given.remove(&name)) {
                let warning;
                (*value, warning) = param.parse(&text, *value);
                warnings.extend(warning.map(|warning| warning.in_lab(param.name)));
            }
        }
        if !names_warmup {
            values[row_of("warmup")] = (values[row_of("steps")] / 2.0).floor();
        }

        let settings = Settings::read(&values);
        let mut design = Self { origin, values, settings, axes: vec![], aims: vec![], metrics: vec![] };
        let mut list = |name: &str| given.remove(name).or(usual.get(name).cloned()).unwrap_or_default();
        design.read_axes(&list("lab_vary"), &mut warnings);
        design.settle_density(&mut warnings);
        design.read_metrics(&list("lab_aim"), &list("lab_measure"), &mut warnings);
        design.keep_in_bounds(&mut warnings);
        let scene = design.origin.scene().name;
        warnings.extend(given.iter().map(|(name, text)| Warning::unknown_name(scene, name, text)));
        cut_short(&mut warnings);
        (design, warnings)
    }

    pub fn most_axes(&self) -> usize {
        match self.settings.method {
            Method::Sweep => 2,
            Method::Ramp | Method::Compare => 1,
            Method::Tune => MOST_TUNED,
            Method::Learn => 0,
        }
    }

    /// Why this method cannot vary a parameter, if it cannot.
    fn objection(&self, param: &Param) -> Option<Message> {
        let name = Arg::param(param.name);
        match (param.applies, self.settings.method) {
            (_, Method::Compare) => None,
            (Applies::Display, _) => {
                Some(message!("only-the-picture", "{name} changes only the picture", name))
            }
            (Applies::Restart, Method::Ramp) => {
                Some(message!("cannot-be-ramped", "{name} restarts the run, so it cannot be ramped", name))
            }
            _ => None,
        }
    }

    pub fn variable(&self) -> impl Iterator<Item = (usize, Param)> {
        let used = self.origin.usage([]).params;
        self.origin.start().params().copied().enumerate().filter(move |(row, param)| {
            let suits = param.applies != Applies::Display && self.objection(param).is_none();
            self.axes.iter().any(|axis| axis.row == *row) || used.contains(&param.name) && suits
        })
    }

    fn read_axes(&mut self, text: &str, warnings: &mut Vec<Warning>) {
        for parts in items(text, ';') {
            match self.varied(parts[0]) {
                Ok(row) => self.axes.push(Axis::usual(row, &self.origin).read(&parts[1..], warnings)),
                Err(cause) => warnings.push(Warning::unreadable("lab_vary", cause)),
            }
        }
        if self.axes.is_empty() && self.most_axes() > 0 {
            let first = self.variable().min_by_key(|(_, param)| (param.kind != Kind::Number, !param.main));
            self.axes.extend(first.map(|row| Axis::usual(row, &self.origin)));
        }
    }

    /// The parameter that a further axis names, or why it cannot have one.
    fn varied(&self, given: &str) -> Result<(usize, Param), Message> {
        let Some((row, param)) = self.origin.start().row(given) else {
            let (scene, name) = (self.origin.scene().name, excerpt(given));
            return Err(message!(
                "no-such-parameter",
                "the {scene} scene has no parameter “{name}”",
                scene,
                name
            ));
        };
        let (name, most) = (Arg::param(param.name), self.most_axes());
        if self.axes.len() == most {
            Err(message!("one-too-many", "{name} is one too many, as the limit is {most}", name, most))
        } else if self.axes.iter().any(|axis| axis.row == row) {
            Err(message!("named-twice", "{name} is named twice", name))
        } else {
            self.objection(&param).map_or(Ok((row, param)), Err)
        }
    }

    pub fn can_keep_density(&self, axis: &Axis) -> bool {
        self.settings.method == Method::Sweep
            && axis.param.name == "count"
            && density::is_kept(&self.origin, axis, &self.axes)
    }

    /// An axis that keeps the density goes last, so that the other one runs along each of its curves.
    fn settle_density(&mut self, warnings: &mut Vec<Warning>) {
        for index in 0..self.axes.len() {
            if self.axes[index].keeps_density && !self.can_keep_density(&self.axes[index]) {
                let cause = message!(
                    "cannot-keep-density",
                    "the density is kept only by a sweep of the count, in a world whose sides are parameters \
                     that stay in range and are not varied"
                );
                warnings.push(Warning::unreadable("lab_vary", cause));
                self.axes[index].keeps_density = false;
            }
        }
        if self.axes.first().is_some_and(|axis| axis.keeps_density) {
            self.axes.rotate_left(1);
        }
    }

    fn known_metrics(&self) -> impl Iterator<Item = Metric> {
        self.origin.start().metrics().copied().chain([DURATION])
    }

    /// Only sweeps and ramps record these, and a running total has none.
    fn fluctuations(&self, metric: &Metric) -> Vec<Metric> {
        let varies = !metric.is_total && metric.name != DURATION.name;
        let records = matches!(self.settings.method, Method::Sweep | Method::Ramp);
        if varies && records { fluctuation::of(metric).into() } else { Vec::new() }
    }

    /// Those that are asked for, with their fluctuations, and those that have a meaning somewhere along an axis.
    pub fn offered_metrics(&self) -> Vec<Metric> {
        let levels =
            self.axes.iter().flat_map(|axis| axis.levels().into_iter().map(|level| Some((axis.row, level))));
        let mut used: Vec<&str> =
            levels.chain([None]).flat_map(|change| self.origin.usage(change).metrics).collect();
        used.push(DURATION.name);
        let mut offered = Vec::new();
        for metric in self.known_metrics() {
            let is_asked = self.metrics.iter().any(|name| fluctuation::split(name).0 == metric.name);
            offered.extend((is_asked || used.contains(&metric.name)).then_some(metric));
            offered.extend(if is_asked { self.fluctuations(&metric) } else { Vec::new() });
        }
        offered
    }

    pub fn learning(&self) -> &'static Learning {
        self.origin.scene().lab.learning.as_ref().expect("reading chose a scene that learns")
    }

    pub fn problem(&self) -> Problem {
        (self.learning().problem)(&self.origin.setup())
    }

    fn find_metric(&self, given: &str, warnings: &mut Vec<Warning>) -> Option<&'static str> {
        let name = given.replace('-', "_");
        let base = name.split('.').next().unwrap_or_default();
        let Some(metric) = self.known_metrics().find(|metric| metric.name == name || metric.name == base)
        else {
            let names: Vec<&str> = self.known_metrics().map(|metric| metric.name).collect();
            let (given, known) = (excerpt(given), names.join(", "));
            warnings.push(Notice::UnknownChoice { what: "metric", given, known, used: names[0] }.into());
            return None;
        };
        let found = self.fluctuations(&metric).into_iter().chain([metric]).find(|own| own.name == name);
        if found.is_none() {
            let cause = message!(
                "no-such-fluctuation",
                "“{name}” cannot be recorded: a sweep or a ramp takes .sd, .susceptibility or .binder after a \
                 metric that is not a running total",
                name = excerpt(given)
            );
            warnings.push(Warning::unreadable("lab_measure", cause));
        }
        found.map(|metric| metric.name)
    }

    fn read_metrics(&mut self, aims: &str, measured: &str, warnings: &mut Vec<Warning>) {
        let tunes = self.settings.method == Method::Tune;
        for parts in items(aims, ';').filter(|_| tunes) {
            let Some(metric) = self.find_metric(parts[0], warnings) else { continue };
            self.aims.retain(|aim| aim.metric != metric);
            self.aims.push(Aim::read(metric, &parts[1..], warnings));
        }
        if tunes && self.aims.is_empty() {
            self.aims.push(Aim::read(self.origin.scene().metrics[0].name, &["high"], warnings));
        }
        self.metrics = self.aims.iter().map(|aim| aim.metric).collect();
        for parts in items(measured, ',') {
            self.metrics
                .extend(self.find_metric(parts[0], warnings).filter(|name| !self.metrics.contains(name)));
        }
        if self.metrics.is_empty() {
            self.metrics =
                self.known_metrics().filter(|metric| metric.live).map(|metric| metric.name).collect();
        }
        // A fluctuation is one over time.
        if self.metrics.iter().any(|name| fluctuation::split(name).1.is_some()) {
            (self.values[row_of("average")], self.settings.average) = (1.0, true);
        }
    }

    fn keep_in_bounds(&mut self, warnings: &mut Vec<Warning>) {
        let Settings { method, steps, average, .. } = self.settings;
        let points: usize = match method {
            Method::Sweep => self.axes.iter().map(|axis| axis.levels().len()).product(),
            _ => 1,
        };
        let seeds = MOST_RUNS / points;
        let bounds = [
            (
                "seeds",
                seeds,
                message!(
                    "at-most-seeds",
                    "at most {seeds}, as the limit is {runs} runs",
                    seeds,
                    runs = MOST_RUNS
                ),
            ),
            (
                "warmup",
                if average { steps } else { usize::MAX },
                message!("at-most-steps", "at most {steps}, the number of steps", steps),
            ),
        ];
        for (name, most, expected) in bounds {
            let row = row_of(name);
            if self.values[row] as usize > most {
                let given = self.values[row].to_string();
                warnings.push(Warning::bad_value(name, &given, expected, most).in_lab(name));
                self.values[row] = most as f64;
            }
        }
        self.settings = Settings::read(&self.values);
    }

    /// The lab's own parameters that this method uses, but for the method itself.
    pub fn fields(&self) -> impl Iterator<Item = (Param, Value)> {
        let (rows, used) = (Settings::TABLE.iter().zip(&self.values).skip(1), Settings::in_use(&self.values));
        rows.filter(move |(param, _)| used.contains(&param.name))
            .map(|(param, &value)| (*param, param.value(value)))
    }

    pub fn method(&self) -> Value {
        Settings::TABLE[0].value(self.values[0])
    }

    /// Every value is written out, so that no later change of a default can alter the experiment.
    pub fn pairs(&self) -> String {
        let mut link = format!("lab_v={FORMAT}");
        let counts = matches!(self.settings.method, Method::Sweep | Method::Ramp);
        let lists = [
            ("vary", self.axes.iter().map(|axis| axis.text(counts)).collect::<Vec<_>>().join(";")),
            ("aim", self.aims.iter().map(Aim::text).collect::<Vec<_>>().join(";")),
        ];
        for (name, text) in lists.iter().filter(|(_, text)| !text.is_empty()) {
            link += &format!("&lab_{name}={text}");
        }
        link += &format!("&lab_measure={}", self.metrics[self.aims.len()..].join(","));
        for (param, value) in self.fields() {
            link += &format!("&lab_{}={value}", param.name);
        }
        link
    }

    pub fn link(&self) -> String {
        // The run's pairs come last, as they end in the values that show a cut.
        format!("lab={}&{}&{}", self.method(), self.pairs(), self.origin.link(0, []))
    }

    /// How each run is measured.
    pub fn watch(&self) -> Watch {
        let Settings { method, steps, average, warmup, .. } = self.settings;
        let warmup = match (method, average) {
            (Method::Learn, _) => steps / 5,
            (_, true) => warmup,
            (_, false) => steps,
        };
        let metrics = self.metrics.iter().map(|&name| name.into()).collect();
        Watch { metrics, steps: steps as u64, warmup: warmup as u64 }
    }
}

/// The run itself if its agents can learn, and else a preset whose agents can.
fn with_learners(origin: Origin, warnings: &mut Vec<Warning>) -> Origin {
    if origin.scene().lab.learning.as_ref().is_some_and(|learning| (learning.applies)(&origin.setup())) {
        return origin;
    }
    let first = SCENES.iter().find_map(|scene| Some((scene.name, scene.lab.learning.as_ref()?)));
    let (scene, Learning { learners, preset, .. }) = first.expect("some scene has learners");
    let link = format!("scene={scene}&preset={preset}");
    let cause = message!(
        "only-some-learn",
        "only {learners} learn, as in {link}",
        learners = Arg::param(learners),
        link = &link
    );
    warnings.push(Warning::unreadable("lab", cause));
    Origin::read(&format!("{link}&seed={}", origin.seed(0))).0
}

fn row_of(name: &str) -> usize {
    Settings::TABLE.iter().position(|param| param.name == name).expect("it is in the table")
}

/// The items of a list, each cut at its colons.
fn items(text: &str, separator: char) -> impl Iterator<Item = Vec<&str>> {
    text.split(separator).filter(|item| !item.is_empty()).map(|item| item.split(':').collect())
}
