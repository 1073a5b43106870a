//! A program that has been checked, and compiled for the plane and for space.

use super::check::check;
use super::code::{Code, Measure, Slider, Species};
use super::fault::{Checked, Fault, Span};
use super::kernel::Kernel;
use super::limits::MOST_CHARACTERS;
use super::syntax::parse;
use crate::message::message;

#[derive(Debug)]
pub(super) struct Compiled {
    pub code: Code,
    /// By species.
    pub kernels: Vec<Kernel>,
}

#[derive(Debug)]
pub(crate) struct Program {
    text: String,
    pub species: Vec<Species>,
    pub sliders: Vec<Slider>,
    pub measures: Vec<Measure>,
    plane: Compiled,
    space: Compiled,
}

impl Program {
    pub fn compile(text: &str) -> Result<Self, Fault> {
        let text =
            text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace(['\r', '\u{2028}'], "\n");
        Self::build(&text).map_err(|mistake| mistake.locate(&text))
    }

    fn build(text: &str) -> Checked<Self> {
        if let Some((start, _)) = text.char_indices().nth(MOST_CHARACTERS) {
            return Span { start, end: start }.fail(message!(
                "program-too-long",
                "A program can have at most {most} characters. This one reaches that here.",
                most = MOST_CHARACTERS
            ));
        }
        let module = parse(text)?;
        let ((space, declared), (plane, _)) = (check(text, &module, 3)?, check(text, &module, 2)?);
        let [plane, space] = [plane, space].map(|code| {
            let kernels = code.rules.iter().map(|rules| Kernel::new(&code, rules)).collect();
            Compiled { code, kernels }
        });
        let (species, sliders, measures) = (declared.species, declared.sliders, declared.measures);
        Ok(Self { text: text.into(), species, sliders, measures, plane, space })
    }

    /// As it was given, but with plain line breaks.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The names of its measures, and then of its species' counts.
    pub fn metrics(&self) -> impl Iterator<Item = String> {
        let counts = self.species.iter().map(|species| format!("count_{}", species.name.to_lowercase()));
        self.measures.iter().map(|measure| measure.name.clone()).chain(counts)
    }

    pub(super) fn compiled(&self, dimensions: usize) -> &Compiled {
        if dimensions == 2 { &self.plane } else { &self.space }
    }
}
