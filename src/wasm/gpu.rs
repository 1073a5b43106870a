//! Running a program on the graphics card. The page holds the buffers, and this says what goes in them.
//! Whatever stops that leaves a run for the processor, and a notice.

use super::flock::answer;
use super::playground::Playground;
use crate::flock::{Flock, OnGpu};
use crate::message::{Message, message};
use crate::program::{GpuPlan, GpuReport};
use js_sys::Float32Array;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TROUBLE: &str =
    r#"export type GpuTrouble = "absent" | "lost" | "memory" | "crowded" | "replay" | "failed";"#;

/// Gives `visit` each column with its part of `all`.
fn in_turn(all: &Float32Array, visit: fn(Float32Array, &mut [f32])) -> impl FnMut(&mut [f32]) {
    let mut end = 0;
    move |column| {
        end += column.len() as u32;
        visit(all.subarray(end - column.len() as u32, end), column);
    }
}

impl Playground {
    fn on_gpu(&mut self) -> Option<OnGpu<'_>> {
        self.run.scene_as_mut::<Flock>()?.on_gpu()
    }

    /// How many animals there are, and how many the program asks for, if those are more.
    fn shortfall(&mut self) -> Option<(usize, usize)> {
        let population = self.on_gpu()?.population;
        Some((population.len(), population.asked())).filter(|(count, asked)| count < asked)
    }

    fn leave_gpu(&mut self, cause: Message) {
        if !self.run.is_repeatable() {
            self.on_gpu().into_iter().for_each(OnGpu::leave);
        }
        let notice = match self.shortfall() {
            Some((count, asked)) => message!(
                "gpu-fewer-instead",
                "{cause} The processor runs it instead, with {count} animals of the {asked}.",
                cause,
                count,
                asked
            ),
            None => message!("gpu-instead", "{cause} The processor runs it instead.", cause),
        };
        self.messages.push(notice);
    }
}

#[wasm_bindgen]
impl Playground {
    /// Makes a run at step 0 again, for a card whose buffers may have so many bytes. Says whether it can run there.
    #[wasm_bindgen(js_name = gpuStart)]
    pub fn gpu_start(&mut self, bytes: f64) -> bool {
        let refusal = match self.on_gpu() {
            Some(flock) => flock.shader().err(),
            None => Some(message!(
                "gpu-no-program",
                "The graphics card runs only programs, and this flock follows a built-in model."
            )),
        };
        match refusal {
            Some(cause) => self.leave_gpu(cause),
            None => self.run.hand_over(bytes as usize),
        }
        !self.run.is_repeatable()
    }

    /// Call once that is made, and again when the program has changed and the columns have been taken back.
    #[wasm_bindgen(js_name = gpuPlan)]
    pub fn gpu_plan(&mut self) -> Result<Option<Ts<GpuPlan>>, JsError> {
        let plan = self.on_gpu().map(OnGpu::plan);
        let plan = plan.and_then(|plan| plan.map_err(|cause| self.leave_gpu(cause)).ok());
        if let Some((count, asked)) = self.shortfall().filter(|_| plan.is_some() && self.run.steps() == 0) {
            let notice = message!(
                "gpu-fewer",
                "This graphics card has room for {count} animals of the {asked}.",
                count,
                asked
            );
            self.messages.push(notice);
        }
        answer(plan)
    }

    /// Writes the animals in the plan's columns.
    #[wasm_bindgen(js_name = gpuLend)]
    pub fn gpu_lend(&mut self, columns: &Float32Array) {
        if let Some(flock) = self.on_gpu() {
            flock.lend(&mut in_turn(columns, |part, column| part.copy_from(column)));
        }
    }

    /// Takes the card's columns as its own state, which the metrics, the cameras and the tools then see.
    #[wasm_bindgen(js_name = gpuTakeBack)]
    pub fn gpu_take_back(&mut self, columns: &Float32Array) {
        if let Some(flock) = self.on_gpu() {
            flock.take_back(&mut in_turn(columns, |part, column| part.copy_to(column)));
        }
    }

    #[wasm_bindgen(js_name = gpuTerrain)]
    pub fn gpu_terrain(&mut self) -> Vec<u32> {
        self.on_gpu().map(OnGpu::terrain).unwrap_or_default()
    }

    /// The uniforms of the coming step, which then counts as taken. Nothing if the program needs a new plan.
    #[wasm_bindgen(js_name = gpuStep)]
    pub fn gpu_step(&mut self) -> Option<Vec<u32>> {
        self.on_gpu()?.step().inspect(|_| self.run.count_outside_step())
    }

    #[wasm_bindgen(js_name = gpuReport)]
    pub fn gpu_report(&mut self, words: &[u32]) -> Result<Option<Ts<GpuReport>>, JsError> {
        answer(self.on_gpu().and_then(|flock| GpuReport::read(words, flock.population)))
    }

    /// `detail` is what the browser said of a failure.
    #[wasm_bindgen(js_name = gpuLeave)]
    pub fn gpu_leave(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "GpuTrouble")] trouble: &str,
        detail: &str,
    ) {
        self.leave_gpu(match trouble {
            "absent" => message!("gpu-absent", "This browser offers no graphics card to compute on."),
            "lost" => message!("gpu-lost", "The graphics card stopped answering."),
            "memory" => message!("gpu-memory", "The graphics card has too little memory for this run."),
            "crowded" => message!(
                "gpu-crowded",
                "An animal has so many neighbours to look at that the graphics card would hold up the screen."
            ),
            "replay" => message!("gpu-replay", "The graphics card cannot repeat a replay exactly."),
            _ => message!("gpu-failed", "The graphics card could not run this program ({detail}).", detail),
        });
    }
}
