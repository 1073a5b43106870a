//! One row of a table, and the ways to write one.

use serde::Serialize;

/// What values a parameter takes. Every value is held as an `f64`; a choice is its index.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    Number,
    Integer,
    Choice,
}

/// What changing a parameter does to a run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Applies {
    /// From the next step on.
    Live,
    /// The run starts again.
    Restart,
    /// Only the picture changes.
    Display,
}

/// One row of a scene's table.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Param {
    #[cfg_attr(target_arch = "wasm32", tsify(type = "ParamName"))]
    pub name: &'static str,
    pub kind: Kind,
    pub unit: &'static str,
    pub min: f64,
    pub max: f64,
    pub default: f64,
    /// The names of a choice's options; empty for numbers.
    pub options: &'static [&'static str],
    pub group: &'static str,
    pub applies: Applies,
    /// Whether the page shows it outside the folded groups.
    pub(crate) main: bool,
    /// Whether its slider spreads the small values out.
    pub(crate) logarithmic: bool,
}

/// A parameter's value as people write it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    Number(f64),
    Choice(&'static str),
}

impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Choice(name) => name.fmt(f),
        }
    }
}

pub(crate) const fn number(min: f64, max: f64, default: f64) -> Param {
    Param {
        name: "",
        kind: Kind::Number,
        unit: "",
        min,
        max,
        default,
        options: &[],
        group: "",
        applies: Applies::Live,
        main: false,
        logarithmic: false,
    }
}

pub(crate) const fn integer(min: u32, max: u32, default: u32) -> Param {
    Param { kind: Kind::Integer, ..number(min as f64, max as f64, default as f64) }
}

/// A choice whose default is its first option.
pub(crate) const fn choice(options: &'static [&'static str]) -> Param {
    Param { kind: Kind::Choice, options, ..number(0.0, (options.len() - 1) as f64, 0.0) }
}

pub(crate) const fn switch(on: bool) -> Param {
    Param { default: on as u8 as f64, ..choice(&["off", "on"]) }
}

/// Playback speed, which every table lists so that a preset and a link can set it.
pub(crate) const TEMPO: Param = number(0.1, 16.0, 1.0).unit("×").log().display();

impl Param {
    pub(crate) const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    pub(crate) const fn restart(self) -> Self {
        Self { applies: Applies::Restart, ..self }
    }

    pub(crate) const fn display(self) -> Self {
        Self { applies: Applies::Display, ..self }
    }

    pub(crate) const fn main(self) -> Self {
        Self { main: true, ..self }
    }

    pub(crate) const fn log(self) -> Self {
        Self { logarithmic: true, ..self }
    }

    /// The written form of a stored value.
    pub fn value(&self, stored: f64) -> Value {
        match self.options.get(stored as usize) {
            Some(option) => Value::Choice(option),
            None => Value::Number(stored),
        }
    }
}
