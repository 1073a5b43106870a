//! Matches a call's arguments to a function's parameters.

use super::checker::{Checker, Found};
use super::values::Value;
use crate::message::message;
use crate::program::fault::{Checked, Span, closest};
use crate::program::syntax::tree::Call;

/// By parameter.
pub(super) struct Arguments<'a>(pub Vec<Option<Found<'a>>>);

impl<'a> Arguments<'a> {
    /// One that must be given.
    pub fn at(&self, index: usize) -> Found<'a> {
        self.0[index].unwrap_or(Found { value: Value::Nothing, span: Span::default() })
    }
}

impl<'a> Checker<'a> {
    /// Each parameter comes with whether it must be given.
    pub(super) fn bind(
        &mut self,
        call: &'a Call<'a>,
        parameters: &[(&str, bool)],
        usage: &str,
    ) -> Checked<Arguments<'a>> {
        let (mut bound, name) = (vec![None; parameters.len()], call.name.text);
        for (position, argument) in call.arguments.iter().enumerate() {
            let names = || parameters.iter().map(|parameter| parameter.0);
            let index = match argument.keyword {
                None => position,
                Some(keyword) => names().position(|name| name == keyword.text).ok_or_else(|| {
                    let given = keyword.text;
                    keyword.span.mistake(match closest(given, names()) {
                        Some(meant) => {
                            message!(
                                "program-misspelt",
                                "I do not know “{name}”. Did you mean “{meant}”?",
                                name = given,
                                meant
                            )
                        }
                        None => message!(
                            "program-unknown-option",
                            "“{name}” has no “{given}”. It is written {usage}.",
                            name,
                            given,
                            usage
                        ),
                    })
                })?,
            };
            let Some(place @ None) = bound.get_mut(index) else {
                return argument.value.span.fail(message!(
                    "program-too-many-arguments",
                    "This is one thing too many for “{name}”. It is written {usage}.",
                    name,
                    usage
                ));
            };
            *place = Some(self.evaluate(&argument.value)?);
        }
        match parameters.iter().zip(&bound).find(|((_, is_needed), given)| *is_needed && given.is_none()) {
            Some((&(missing, _), _)) => call.name.span.fail(message!(
                "program-missing-argument",
                "“{name}” also needs “{missing}”. It is written {usage}.",
                name,
                missing,
                usage
            )),
            None => Ok(Arguments(bound)),
        }
    }
}
