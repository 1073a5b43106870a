//! An experiment as a value, and its text form: a run's link with pairs that begin with `lab`.

use super::aim::Aim;
use super::axis::Axis;
use super::examples::usual_pairs;
use super::form::Field;
use super::settings::{Method, Settings};
use super::trial::{DURATION, Watch};
use crate::notice::{Notice, excerpt};
use crate::params::{Applies, Kind, Param, Value, integer};
use crate::run::{Origin, lab_pairs};
use crate::scene::Metric;
use std::collections::BTreeMap;

/// The link's `lab_v`. It goes up if a pair changes its meaning, or a method its arithmetic.
const FORMAT: u64 = 1;
const MOST_RUNS: usize = 100_000;
const MOST_TUNED: usize = 8;
const MOST_NOTICES: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub origin: Origin,
    /// In the order of the lab's table.
    values: Vec<f64>,
    pub settings: Settings,
    pub axes: Vec<Axis>,
    pub aims: Vec<Aim>,
    /// What each run records. In tuning, the aims' metrics come first.
    pub metrics: Vec<&'static str>,
}

impl Plan {
    /// Any text gives a plan. The notices say what could not be used.
    pub fn read(link: &str, changes: &[(&str, &str)]) -> (Self, Vec<Notice>) {
        let (mut origin, mut notices) = Origin::read(link);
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
            let notice;
            (values[0], notice) = Param { name: "lab", ..Settings::TABLE[0] }.parse(&text, 0.0);
            notices.extend(notice);
        }
        if let Some(text) = given.remove("lab_v") {
            let (format, notice) = Param { name: "lab_v", ..integer(1, u32::MAX, 1) }.parse(&text, 1.0);
            let newer = Notice::NewerFormat { given: format as u64, known: FORMAT };
            notices.extend(notice.or((format as u64 > FORMAT).then_some(newer)));
        }
        let method = Settings::read(&values).method;
        if method == Method::Learn && origin.model() != "prey" {
            let cause = "only prey learn, as in scene=flock&preset=prey".into();
            notices.push(Notice::Unreadable { name: "lab", cause });
            origin = Origin::read(&format!("scene=flock&preset=prey&seed={}", origin.seed(0))).0;
        }
        let usual: BTreeMap<String, String> = lab_pairs(usual_pairs(method, &origin)).into_iter().collect();
        let names_warmup = given.contains_key("lab_warmup");
        for (param, value) in Settings::TABLE.iter().zip(&mut values).skip(1) {
            let name = format!("lab_{}", param.name);
            for text in usual.get(&name).cloned().into_iter().chain(given.remove(&name)) {
                let notice;
                (*value, notice) = param.parse(&text, *value);
                notices.extend(notice);
            }
        }
        if !names_warmup {
            values[row_of("warmup")] = (values[row_of("steps")] / 2.0).floor();
        }

        let settings = Settings::read(&values);
        let mut plan = Self { origin, values, settings, axes: vec![], aims: vec![], metrics: vec![] };
        let mut list = |name: &str| given.remove(name).or(usual.get(name).cloned()).unwrap_or_default();
        plan.read_axes(&list("lab_vary"), &mut notices);
        plan.read_metrics(&list("lab_aim"), &list("lab_measure"), &mut notices);
        plan.keep_in_bounds(&mut notices);
        let unknown = |(name, text): (String, String)| Notice::UnknownName {
            scene: plan.origin.scene().name,
            name: excerpt(&name),
            given: excerpt(&text),
        };
        notices.extend(given.into_iter().map(unknown));
        if notices.len() > MOST_NOTICES {
            let count = notices.drain(MOST_NOTICES - 1..).count();
            notices.push(Notice::More { count });
        }
        (plan, notices)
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
    fn objection(&self, param: &Param) -> Option<String> {
        let name = param.name;
        match (param.applies, self.settings.method) {
            (_, Method::Compare) => None,
            (Applies::Display, _) => Some(format!("{name} changes only the picture")),
            (Applies::Restart, Method::Ramp) => {
                Some(format!("{name} restarts the run, so it cannot be ramped"))
            }
            _ => None,
        }
    }

    pub fn variable(&self) -> impl Iterator<Item = (usize, &'static Param)> {
        let relevant = (self.origin.scene().relevant)(self.origin.values());
        let rows = self.origin.scene().params.iter().enumerate();
        rows.filter(move |&(row, param)| {
            let is_varied = self.axes.iter().any(|axis| axis.row == row);
            is_varied || relevant[row] && param.applies != Applies::Display && self.objection(param).is_none()
        })
    }

    fn read_axes(&mut self, text: &str, notices: &mut Vec<Notice>) {
        let scene = self.origin.scene();
        for parts in items(text, ';') {
            let (name, most) = (excerpt(parts[0]), self.most_axes());
            let cause = match scene.row(parts[0]) {
                None => format!("the {} scene has no parameter “{name}”", scene.name),
                Some(_) if self.axes.len() == most => {
                    format!("{name} is one too many, as the limit is {most}")
                }
                Some((row, _)) if self.axes.iter().any(|axis| axis.row == row) => {
                    format!("{name} is named twice")
                }
                Some((row, param)) => match self.objection(param) {
                    Some(objection) => objection,
                    None => {
                        self.axes.push(Axis::usual(row, &self.origin).read(&parts[1..], notices));
                        continue;
                    }
                },
            };
            notices.push(Notice::Unreadable { name: "lab_vary", cause });
        }
        if self.axes.is_empty() && self.most_axes() > 0 {
            let first = self.variable().min_by_key(|(_, param)| (param.kind != Kind::Number, !param.main));
            self.axes.extend(first.map(|(row, _)| Axis::usual(row, &self.origin)));
        }
    }

    pub fn known_metrics(&self) -> impl Iterator<Item = Metric> {
        self.origin.scene().metrics.iter().copied().chain([DURATION])
    }

    fn find_metric(&self, name: &str, notices: &mut Vec<Notice>) -> Option<&'static str> {
        let names: Vec<&str> = self.known_metrics().map(|metric| metric.name).collect();
        let found = names.iter().copied().find(|&known| known == name.replace('-', "_"));
        if found.is_none() {
            let (given, known) = (excerpt(name), names.join(", "));
            notices.push(Notice::UnknownChoice { what: "metric", given, known, used: names[0] });
        }
        found
    }

    fn read_metrics(&mut self, aims: &str, measured: &str, notices: &mut Vec<Notice>) {
        let tunes = self.settings.method == Method::Tune;
        for parts in items(aims, ';').filter(|_| tunes) {
            let Some(metric) = self.find_metric(parts[0], notices) else { continue };
            self.aims.retain(|aim| aim.metric != metric);
            self.aims.push(Aim::read(metric, &parts[1..], notices));
        }
        if tunes && self.aims.is_empty() {
            self.aims.push(Aim::read(self.origin.scene().metrics[0].name, &["high"], notices));
        }
        self.metrics = self.aims.iter().map(|aim| aim.metric).collect();
        for parts in items(measured, ',') {
            self.metrics
                .extend(self.find_metric(parts[0], notices).filter(|name| !self.metrics.contains(name)));
        }
        if self.metrics.is_empty() {
            self.metrics =
                self.known_metrics().filter(|metric| metric.live).map(|metric| metric.name).collect();
        }
    }

    fn keep_in_bounds(&mut self, notices: &mut Vec<Notice>) {
        let Settings { method, steps, average, .. } = self.settings;
        let points: usize = match method {
            Method::Sweep => self.axes.iter().map(|axis| axis.levels().len()).product(),
            _ => 1,
        };
        let seeds = MOST_RUNS / points;
        let bounds = [
            ("seeds", seeds, format!("at most {seeds}, as the limit is {MOST_RUNS} runs")),
            (
                "warmup",
                if average { steps } else { usize::MAX },
                format!("at most {steps}, the number of steps"),
            ),
        ];
        for (name, most, expected) in bounds {
            let row = row_of(name);
            if self.values[row] as usize > most {
                let given = self.values[row].to_string();
                notices.push(Notice::BadValue { name, given, expected, used: most.to_string() });
                self.values[row] = most as f64;
            }
        }
        self.settings = Settings::read(&self.values);
    }

    pub fn fields(&self) -> impl Iterator<Item = Field> {
        let rows = Settings::TABLE.iter().zip(&self.values).zip(Settings::relevant(&self.values)).skip(1);
        rows.filter(|row| row.1)
            .map(|((param, &value), _)| Field { param: *param, value: param.value(value) })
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
        for Field { param, value } in self.fields() {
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

fn row_of(name: &str) -> usize {
    Settings::TABLE.iter().position(|param| param.name == name).expect("it is in the table")
}

/// The items of a list, each cut at its colons.
fn items(text: &str, separator: char) -> impl Iterator<Item = Vec<&str>> {
    text.split(separator).filter(|item| !item.is_empty()).map(|item| item.split(':').collect())
}
