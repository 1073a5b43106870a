//! Reading a parameter's value from text.

use super::param::{Kind, Param, Value};
use crate::message::{Arg, Message, message};
use crate::notice::Warning;

/// A finite number, written with a decimal point or a decimal comma.
pub(crate) fn parse_number(text: &str) -> Option<f64> {
    let number: f64 = text.trim().replace(',', ".").replace('−', "-").parse().ok()?;
    // Adding zero turns -0 into 0, so that each value has one written form.
    number.is_finite().then_some(number + 0.0)
}

/// A whole number whose thousands are set apart, as in `10,000` or `10 000`.
fn parse_grouped(text: &str) -> Option<f64> {
    let groups: Vec<&str> = text.split([',', ' ', '\u{a0}', '\u{202f}', '_', '\'']).collect();
    let grouped = !text.starts_with('0') && groups[1..].iter().all(|group| group.len() == 3);
    groups.concat().parse::<u64>().ok().filter(|_| grouped).map(|whole| whole as f64)
}

impl Param {
    /// The value that `text` names. Where it names none, or one out of range, this gives the
    /// nearest allowed value or else `fallback`, and a warning that says so.
    pub(crate) fn parse(&self, text: &str, fallback: f64) -> (f64, Option<Warning>) {
        let text = text.trim();
        let asked = match self.kind {
            Kind::Choice => self.parse_option(text),
            Kind::Integer => parse_grouped(text).or_else(|| parse_number(text)),
            Kind::Number => parse_number(text),
        };
        let used = asked.map_or(fallback, |asked| self.nearest_allowed(asked));
        let warning = || Warning::bad_value(self.name, text, self.expected(), self.arg(used));
        (used, (asked != Some(used)).then(warning))
    }

    pub(crate) fn nearest_allowed(&self, value: f64) -> f64 {
        let allowed = value.clamp(self.min, self.max);
        if self.kind == Kind::Integer { allowed.round() } else { allowed }
    }

    fn parse_option(&self, text: &str) -> Option<f64> {
        let text = text.to_ascii_lowercase();
        let text = match (self.options, text.as_str()) {
            (["off", "on"], "0" | "false" | "no") => "off",
            (["off", "on"], "1" | "true" | "yes") => "on",
            (_, other) => other,
        };
        self.options.iter().position(|option| *option == text).map(|index| index as f64)
    }

    fn arg(&self, stored: f64) -> Arg {
        match self.value(stored) {
            Value::Number(number) => number.into(),
            Value::Choice(option) => Arg::Choice(self.name.into(), option.into()),
        }
    }

    fn expected(&self) -> Message {
        let Self { min, max, .. } = *self;
        match self.kind {
            Kind::Number => message!("number-between", "a number from {min} to {max}", min, max),
            Kind::Integer => message!("whole-number-between", "a whole number from {min} to {max}", min, max),
            Kind::Choice => message!(
                "one-of",
                "one of {options}",
                options = Arg::List((0..self.options.len()).map(|index| self.arg(index as f64)).collect())
            ),
        }
    }
}
