//! Plays a run again from its start, to write down where everyone was.

use super::playground::Playground;
use crate::run::Run;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Retrace {
    run: Run,
    /// The step whose rows come next, and the last to be written.
    next: u64,
    last: u64,
}

#[wasm_bindgen]
impl Retrace {
    /// It ends at the step that the playground has reached.
    #[wasm_bindgen(constructor)]
    pub fn new(playground: &Playground) -> Self {
        Self { run: playground.run.replay(), next: 0, last: playground.run.steps() }
    }

    /// The next rows of the trajectory file, after about `operations` of work. Nothing at its end.
    pub fn rows(&mut self, operations: f64) -> Option<String> {
        if self.next > self.last {
            return None;
        }
        if self.run.steps() < self.next && self.run.advance(1, operations as u64) == 0 {
            return Some(String::new());
        }
        self.next += 1;
        self.run.trajectory()
    }

    #[wasm_bindgen(getter)]
    pub fn share(&self) -> f64 {
        self.next as f64 / (self.last + 1) as f64
    }
}
