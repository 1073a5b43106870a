//! The macros that turn one list of rows into a table and a typed struct.

/// Reads a stored value as a field's type.
pub(crate) trait FromValue {
    fn from_value(value: f64) -> Self;
}

impl FromValue for f32 {
    fn from_value(value: f64) -> Self {
        value as f32
    }
}

impl FromValue for f64 {
    fn from_value(value: f64) -> Self {
        value
    }
}

impl FromValue for usize {
    fn from_value(value: f64) -> Self {
        value as usize
    }
}

impl FromValue for bool {
    fn from_value(value: f64) -> Self {
        value != 0.0
    }
}

/// Declares an enum together with the names that links use for its options.
macro_rules! choices {
    ($(#[$doc:meta])* $name:ident { $($option:ident = $text:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name { $($option),+ }

        impl $name {
            pub(crate) const NAMES: &[&str] = &[$($text),+];
        }

        impl $crate::params::FromValue for $name {
            fn from_value(value: f64) -> Self {
                [$(Self::$option),+][value as usize]
            }
        }
    };
}

/// Declares `Settings`, with one field a row, and `Settings::TABLE`.
///
/// A row is `name: Type = description;`. With `, when |s| condition` before the semicolon, the
/// page hides its control unless the condition holds.
macro_rules! parameters {
    ($($group:literal { $($name:ident: $type:ty = $row:expr $(, when $condition:expr)?;)+ })+) => {
        #[derive(Clone, Debug)]
        #[allow(dead_code, reason = "only the page reads the display parameters")]
        pub(crate) struct Settings { $($(pub $name: $type,)+)+ }

        impl Settings {
            pub(crate) const TABLE: &[$crate::params::Param] =
                &[$($($crate::params::Param { name: stringify!($name), group: $group, ..$row },)+)+];

            /// Reads values that are in the table's order.
            pub(crate) fn read(values: &[f64]) -> Self {
                let mut values = values.iter();
                let mut next = || *values.next().expect("one value for each row");
                Self { $($($name: $crate::params::FromValue::from_value(next()),)+)+ }
            }

            /// The names of the rows whose conditions hold under these values.
            #[allow(dead_code, reason = "a scene with models lists its parameters by `uses!`")]
            pub(crate) fn in_use(values: &[f64]) -> Vec<&'static str> {
                let settings = Self::read(values);
                let all = |conditions: &[fn(&Self) -> bool]| conditions.iter().all(|holds| holds(&settings));
                [$($(all(&[$($condition)?]).then_some(stringify!($name)),)+)+].into_iter().flatten().collect()
            }
        }
    };
}

/// The caller's `Usage`: parameters, then after a semicolon metrics, each with an optional `if`. A name that is no row of
/// the caller's `Settings` does not compile.
macro_rules! uses {
    ($($param:ident $(if $holds:expr)?),* $(; $($metric:literal $(if $counts:expr)?),+)?) => {{
        let _ = |_settings: &Settings| {
            $(let _ = _settings.$param;)*
        };
        let kept = |names: &[(&'static str, bool)]| names.iter().filter(|own| own.1).map(|own| own.0).collect();
        Usage {
            params: kept(&[$((stringify!($param), true $(&& $holds)?)),*]),
            metrics: kept(&[$($(($metric, true $(&& $counts)?)),+)?]),
        }
    }};
}

pub(crate) use {choices, parameters, uses};
