//! A parameter that an experiment varies. Its text is `name:from:to:count`, with `:log` for even ratios,
//! and then `:density` for a count with which the world grows.

use super::statistics::rounded;
use crate::message::message;
use crate::notice::Warning;
use crate::params::{Kind, Param, Value, integer};
use crate::run::Origin;
use serde::Serialize;

const COUNT: Param = Param { name: "lab_vary", ..integer(1, 200, 11) };

#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub row: usize,
    pub param: Param,
    pub from: f64,
    pub to: f64,
    pub count: usize,
    pub logarithmic: bool,
    pub keeps_density: bool,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct AxisForm {
    param: Param,
    from: Value,
    to: Value,
    count: usize,
    logarithmic: bool,
    /// Whether the density is kept, where it can be.
    density: Option<bool>,
}

impl Axis {
    /// A range worth looking at: all of a straight slider, or a factor of four each way on another.
    pub fn usual((row, param): (usize, Param), origin: &Origin) -> Self {
        let now = origin.start().values[row];
        let (from, to) = if param.logarithmic { (now / 4.0, now * 4.0) } else { (param.min, param.max) };
        let count = if param.kind == Kind::Choice { param.options.len() } else { COUNT.default as usize };
        let mut axis =
            Self { row, param, from, to, count, logarithmic: param.logarithmic, keeps_density: false };
        (axis.from, axis.to) = (axis.allowed(from), axis.allowed(to));
        axis
    }

    /// Changes what `parts` give, which are those after the name.
    pub fn read(mut self, parts: &[&str], warnings: &mut Vec<Warning>) -> Self {
        self.keeps_density = parts.contains(&"density");
        let parts: Vec<&str> = parts.iter().copied().filter(|&part| part != "density").collect();
        let (parts, spacing) = match &parts[..] {
            [numbers @ .., "log"] => (numbers, Some(true)),
            none @ [] => (none, None),
            numbers => (numbers, Some(false)),
        };
        let mut count = self.count as f64;
        let fields = [(self.param, &mut self.from), (self.param, &mut self.to), (COUNT, &mut count)];
        for ((param, field), text) in fields.into_iter().zip(parts) {
            let warning;
            (*field, warning) = param.parse(text, *field);
            warnings.extend(warning);
        }
        self.count = count as usize;
        self.logarithmic = spacing.unwrap_or(self.logarithmic);
        let has_ratio = self.from.min(self.to) > 0.0 && self.param.kind != Kind::Choice;
        if parts.len() > 3 || self.logarithmic && !has_ratio {
            let cause = match parts.len() > 3 {
                true => message!("range-form", "a range is written name:from:to:count"),
                false => message!("ratios-above-zero", "even ratios need numbers above zero"),
            };
            warnings.push(Warning::unreadable(COUNT.name, cause));
            self.logarithmic = false;
        }
        self
    }

    fn allowed(&self, value: f64) -> f64 {
        let value = if self.param.kind == Kind::Number { rounded(value, 6) } else { value.round() + 0.0 };
        value.clamp(self.param.min, self.param.max)
    }

    /// The value that lies `share` of the way along.
    pub fn at(&self, share: f64) -> f64 {
        self.allowed(match self.logarithmic {
            true => self.from * libm::pow(self.to / self.from, share),
            false => self.from * (1.0 - share) + self.to * share,
        })
    }

    /// Whole numbers and options come once each, so there may be fewer than `count`.
    pub fn levels(&self) -> Vec<f64> {
        let shares = (0..self.count).map(|level| level as f64 / (self.count - 1).max(1) as f64);
        let mut levels: Vec<f64> = shares.map(|share| self.at(share)).collect();
        levels.dedup();
        levels
    }

    pub fn text(&self, with_count: bool) -> String {
        let Self { param, from, to, count, logarithmic, .. } = *self;
        let count = if with_count { format!(":{count}") } else { String::new() };
        let spacing = if logarithmic { ":log" } else { "" };
        let density = if self.keeps_density { ":density" } else { "" };
        format!("{}:{}:{}{count}{spacing}{density}", param.name, param.value(from), param.value(to))
    }

    pub fn form(&self, can_keep_density: bool) -> AxisForm {
        let Self { param, from, to, count, logarithmic, .. } = *self;
        let density = can_keep_density.then_some(self.keeps_density);
        AxisForm { param, from: param.value(from), to: param.value(to), count, logarithmic, density }
    }
}
