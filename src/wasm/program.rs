//! Checking a program while it is being written, and looking into the one that runs.

use super::flock::{answer, list};
use super::playground::Playground;
use crate::flock::Flock;
use crate::program::{Fault, Histogram, Program, ProgramTrace, Species, Word, words};
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Playground {
    #[wasm_bindgen(js_name = checkProgram)]
    pub fn check_program(text: &str) -> Result<Option<Ts<Fault>>, JsError> {
        answer(Program::compile(text).err())
    }

    #[wasm_bindgen(js_name = programWords)]
    pub fn program_words() -> Result<Vec<Ts<Word>>, JsError> {
        list(Some(words()))
    }

    /// The view `species` gives each animal's place in this list.
    #[wasm_bindgen(js_name = programSpecies)]
    pub fn program_species(&self) -> Result<Vec<Ts<Species>>, JsError> {
        list(self.flock().and_then(Flock::population).map(|population| population.program().species.clone()))
    }

    #[wasm_bindgen(js_name = programHistograms)]
    pub fn program_histograms(&self) -> Result<Vec<Ts<Histogram>>, JsError> {
        list(self.flock().and_then(Flock::population).map(|population| population.histograms()))
    }

    #[wasm_bindgen(js_name = programTrace)]
    pub fn program_trace(&self, id: u32, operations: f64) -> Result<Option<Ts<ProgramTrace>>, JsError> {
        answer(self.ask_flock(operations, |flock, budget| flock.trace(id, budget)))
    }

    /// The rules of a textbook model at the present settings, or the program that is running.
    #[wasm_bindgen(js_name = asProgram)]
    pub fn as_program(&self) -> Option<String> {
        self.flock()?.as_program()
    }
}
