//! What the core tells a user: a code with arguments, which the page words in its own language.

use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::fmt;

/// Made by `message!`. It displays as English, with parameters under their names in a link.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Message {
    /// The key of its translations, in the `messages-` files of www/strings.
    pub code: Cow<'static, str>,
    /// The English sentence, with a `{hole}` for each argument.
    pub template: Cow<'static, str>,
    pub args: Vec<(Cow<'static, str>, Arg)>,
}

/// What fills a hole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", content = "value", rename_all = "lowercase")]
pub enum Arg {
    /// Shown as it is, such as a user's own words.
    Text(String),
    /// Written with a point, which the page changes for the language's decimal mark.
    Number(String),
    /// A parameter's name. The page shows its control's label.
    Param(String),
    /// A parameter's name and one of its options. The page shows the option's label.
    Choice(String, String),
    Message(Box<Message>),
    /// Shown with commas between.
    List(Vec<Arg>),
}

/// `message!("short-face", "a face has {count} corners", count = corners.len())`
///
/// A lone name stands for `name = name`. The code and the sentence must be literals, since
/// `scripts/messages.js` lists them for translators, and a hole takes no format.
macro_rules! message {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($code:literal, $template:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        // The compiler checks that the holes and the arguments agree.
        let _ = format_args!(concat!($template) $(, $name = "")*);
        $crate::message::Message {
            code: $code.into(),
            template: $template.into(),
            args: vec![$((
                stringify!($name).into(),
                $crate::message::Arg::from($crate::message::message!(@value $name $($value)?)),
            )),*],
        }
    }};
}
pub(crate) use message;

impl Arg {
    pub fn param(name: &str) -> Self {
        Self::Param(name.into())
    }

    /// A number to so many decimal places.
    pub fn rounded(number: impl Into<f64>, places: usize) -> Self {
        Self::Number(format!("{:.places$}", number.into()))
    }
}

macro_rules! args_from {
    ($variant:ident: $($type:ty),+) => {$(
        impl From<$type> for Arg {
            fn from(value: $type) -> Self {
                Self::$variant(value.to_string())
            }
        }
    )+};
}
args_from!(Text: &str, String, &String, char);
args_from!(Number: u8, u16, u32, u64, usize, i32, i64, f32, f64);

impl From<Message> for Arg {
    fn from(message: Message) -> Self {
        Self::Message(Box::new(message))
    }
}

impl fmt::Display for Arg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) | Self::Number(text) | Self::Param(text) | Self::Choice(_, text) => {
                f.write_str(text)
            }
            Self::Message(message) => message.fmt(f),
            Self::List(items) => (0..)
                .zip(items)
                .try_for_each(|(index, item)| write!(f, "{}{item}", if index == 0 { "" } else { ", " })),
        }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rest = &*self.template;
        while let Some((before, (hole, after))) =
            rest.split_once('{').and_then(|(before, tail)| Some((before, tail.split_once('}')?)))
        {
            f.write_str(before)?;
            self.args.iter().filter(|(name, _)| name == hole).try_for_each(|(_, arg)| arg.fmt(f))?;
            rest = after;
        }
        f.write_str(rest)
    }
}

impl std::error::Error for Message {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holes_are_filled_once_and_users_braces_stay() {
        let given = "{name}";
        let range = message!("a", "{least} to {most}", least = 0.1_f32, most = Arg::rounded(2.0, 1));
        let known = Arg::List(vec!["x".into(), range.into()]);
        let message = message!("b", "“{given}” for {name}: {known}.", given, name = Arg::param("eta"), known);
        assert_eq!(message.to_string(), "“{name}” for eta: x, 0.1 to 2.0.");
    }
}
