//! Sharing a program's step between the page and its workers, which pass bytes to each other.

use super::playground::Playground;
use crate::flock::{Flock, SharedStep};
use crate::program::Transfer;
use crate::run::Run;
use crate::space::Budget;
use js_sys::Uint8Array;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// What a worker needs beside the state.
#[derive(Serialize, Tsify)]
pub struct StepBrief {
    values: Vec<f64>,
    marks: String,
    program: String,
}

fn shared_step(run: &mut Run) -> Option<SharedStep<'_>> {
    run.scene_as_mut::<Flock>()?.shared_step()
}

/// Copies each part of a message to or from its place in `bytes`.
fn copy(bytes: &Uint8Array, is_writing: bool, message: &mut dyn FnMut(Transfer)) {
    let mut end = 0;
    message(&mut |part| {
        let place = bytes.subarray(end, end + part.len() as u32);
        if is_writing {
            place.copy_from(part)
        } else {
            place.copy_to(part)
        }
        end += part.len() as u32;
    });
}

fn length(message: &mut dyn FnMut(Transfer)) -> u32 {
    let mut length = 0;
    message(&mut |part| length += part.len() as u32);
    length
}

#[wasm_bindgen]
impl Playground {
    /// Begins the coming step if it is worth sharing, and gives its ticket. A step that was dropped gets another.
    #[wasm_bindgen(js_name = shareStep)]
    pub fn share_step(&mut self) -> Option<u32> {
        shared_step(&mut self.run)?.begin()
    }

    #[wasm_bindgen(getter)]
    pub fn chunks(&mut self) -> usize {
        shared_step(&mut self.run).map_or(0, |step| step.population.chunks())
    }

    #[wasm_bindgen(getter, js_name = usefulThreads)]
    pub fn useful_threads(&mut self) -> usize {
        shared_step(&mut self.run).map_or(1, |step| step.population.useful_threads())
    }

    #[wasm_bindgen(js_name = stepBrief)]
    pub fn step_brief(&mut self) -> Result<Ts<StepBrief>, JsError> {
        let (values, marks) = self.run.values_and_marks();
        let program = shared_step(&mut self.run).map(|step| step.population.program().text().into());
        super::to_js(&StepBrief { values, marks, program: program.unwrap_or_default() })
    }

    #[wasm_bindgen(getter, js_name = stateBytes)]
    pub fn state_bytes(&mut self) -> u32 {
        shared_step(&mut self.run).map_or(0, |mut step| length(&mut |transfer| step.transfer_state(transfer)))
    }

    /// `bytes` must have room for `stateBytes`.
    #[wasm_bindgen(js_name = writeState)]
    pub fn write_state(&mut self, bytes: &Uint8Array) {
        if let Some(mut step) = shared_step(&mut self.run) {
            copy(bytes, true, &mut |transfer| step.transfer_state(transfer));
        }
    }

    /// Works on one chunk of the step, and says whether anyone has done it. `advance` does the others, and commits.
    #[wasm_bindgen(js_name = advanceChunk)]
    pub fn advance_chunk(&mut self, index: usize, operations: f64) -> bool {
        let budget = &mut Budget::new(operations as u64);
        shared_step(&mut self.run).is_none_or(|mut step| {
            step.with_setting(|population, boids, setting| {
                population.advance_chunk(index, boids, setting, budget)
            })
        })
    }

    /// Takes what a worker has made of a chunk. It must be of the step whose ticket `shareStep` gives now.
    #[wasm_bindgen(js_name = receiveChunk)]
    pub fn receive_chunk(&mut self, index: usize, bytes: &Uint8Array) {
        if let Some(step) = shared_step(&mut self.run) {
            copy(bytes, false, &mut |transfer| step.population.receive_chunk(index, transfer));
        }
    }
}

/// A worker's side.
#[wasm_bindgen]
pub struct ChunkRunner(Run);

#[wasm_bindgen]
impl ChunkRunner {
    #[wasm_bindgen(constructor)]
    #[allow(clippy::new_without_default, reason = "only JavaScript makes one")]
    pub fn new() -> Self {
        Self(Run::open("scene=flock&model=program&seed=1&count=1", None).0)
    }

    /// Drops its own step for the one that a `StepBrief` and `writeState` describe.
    pub fn begin(&mut self, values: &[f64], marks: &str, program: &str, state: &Uint8Array) {
        let flock = self.0.scene_as_mut::<Flock>();
        let mut step =
            flock.and_then(|flock| flock.mirror(values, marks, program)).expect("the page runs it");
        copy(state, false, &mut |transfer| step.transfer_state(transfer));
    }

    /// Works on a chunk, and gives it once it is done.
    pub fn advance(&mut self, index: usize, operations: f64) -> Option<Uint8Array> {
        let (mut step, budget) = (shared_step(&mut self.0)?, &mut Budget::new(operations as u64));
        step.with_setting(|population, boids, setting| population.run_chunk(index, boids, setting, budget))
            .then(|| {
                let bytes =
                    Uint8Array::new_with_length(length(&mut |transfer| step.population.send_chunk(transfer)));
                copy(&bytes, true, &mut |transfer| step.population.send_chunk(transfer));
                bytes
            })
    }
}
