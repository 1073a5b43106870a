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
    every: u64,
}

#[wasm_bindgen]
impl Retrace {
    /// It ends at the step that the playground has reached, and writes one step in `every`.
    #[wasm_bindgen(constructor)]
    pub fn new(playground: &Playground, every: u32) -> Self {
        Self {
            run: playground.run.replay(),
            next: 0,
            last: playground.run.steps(),
            every: every.max(1).into(),
        }
    }

    /// The next rows of the trajectory file, after about `operations` of work. Nothing at its end.
    pub fn rows(&mut self, operations: f64) -> Option<String> {
        if self.next > self.last {
            return None;
        }
        self.run.advance(self.next - self.run.steps(), operations as u64);
        if self.run.steps() < self.next {
            return Some(String::new());
        }
        self.next += self.every;
        self.run.trajectory()
    }

    #[wasm_bindgen(getter)]
    pub fn share(&self) -> f64 {
        self.next as f64 / (self.last + 1) as f64
    }
}
