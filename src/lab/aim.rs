//! One term of a tuner's cost. Its text is `metric:goal:weight`, the goal being `low`, `high` or a number.

use crate::notice::Warning;
use crate::params::{Param, Value, number};
use serde::Serialize;

const GOAL: Param = Param { name: "lab_aim", ..number(-1e9, 1e9, 0.0) };
const WEIGHT: Param = Param { name: "lab_aim", ..number(0.0, 1000.0, 1.0) };

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Aim {
    pub metric: &'static str,
    goal: Value,
    weight: f64,
}

impl Aim {
    /// `parts` are those after the metric's name.
    pub fn read(metric: &'static str, parts: &[&str], warnings: &mut Vec<Warning>) -> Self {
        let mut parse = |param: &Param, text: &str| {
            let (value, warning) = param.parse(text, param.default);
            warnings.extend(warning);
            value
        };
        let goal = match parts.first() {
            None | Some(&"low") => Value::Choice("low"),
            Some(&"high") => Value::Choice("high"),
            Some(text) => Value::Number(parse(&GOAL, text)),
        };
        Self { metric, goal, weight: parts.get(1).map_or(WEIGHT.default, |text| parse(&WEIGHT, text)) }
    }

    pub fn text(&self) -> String {
        format!("{}:{}:{}", self.metric, self.goal, self.weight)
    }

    /// What a measured value adds to the cost. A metric that is above 1 in the untuned run counts
    /// relative to that value, so that an area of 500 does not drown a polarity of 0.5.
    pub fn term(&self, value: f64, untuned: f64) -> f64 {
        let miss = match self.goal {
            Value::Choice("high") => -value,
            Value::Choice(_) => value,
            Value::Number(goal) => (value - goal).abs(),
        };
        if self.weight == 0.0 { 0.0 } else { self.weight * miss / untuned.abs().max(1.0) }
    }
}
