//! Reading, writing and checking lessons. A lesson crosses as a plain value, which the editor changes.

use super::to_js;
use crate::lesson::{Assessment, Lesson, LessonCheck, LessonFault, Step, Verdict};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
pub struct LessonReading {
    lesson: Lesson,
    faults: Vec<LessonFault>,
}

fn reading((lesson, faults): (Lesson, Vec<LessonFault>)) -> Result<Ts<LessonReading>, JsError> {
    to_js(&LessonReading { lesson, faults })
}

#[wasm_bindgen(js_name = readLesson)]
pub fn read_lesson(text: &str) -> Result<Ts<LessonReading>, JsError> {
    reading(Lesson::read(text))
}

#[wasm_bindgen(js_name = readTranslation)]
pub fn read_translation(text: &str, original: Ts<Lesson>) -> Result<Ts<LessonReading>, JsError> {
    reading(original.to_rust()?.translated(text))
}

/// The id and the language of the built-in lesson that an abridged text refers to. Else it is empty.
#[wasm_bindgen(js_name = originalOfLesson)]
pub fn original_of_lesson(text: &str) -> Vec<String> {
    Lesson::original_of(text).map_or(Vec::new(), |(id, language)| vec![id.into(), language.into()])
}

#[wasm_bindgen(js_name = readAbridged)]
pub fn read_abridged(text: &str, original: Ts<Lesson>) -> Result<Ts<LessonReading>, JsError> {
    let whole = original.to_rust()?.expand(text);
    reading(whole.map_or_else(|fault| (Lesson::default(), vec![fault]), |whole| Lesson::read(&whole)))
}

/// The lesson's file, abridged if an `original` is given.
#[wasm_bindgen(js_name = writeLesson)]
pub fn write_lesson(lesson: Ts<Lesson>, original: Option<Ts<Lesson>>) -> Result<String, JsError> {
    let lesson = lesson.to_rust()?;
    Ok(match original {
        Some(original) => lesson.abridged(&original.to_rust()?),
        None => lesson.markdown(),
    })
}

#[wasm_bindgen(js_name = lessonForPupils)]
pub fn lesson_for_pupils(lesson: Ts<Lesson>) -> Result<Ts<Lesson>, JsError> {
    to_js(&lesson.to_rust()?.for_pupils())
}

#[wasm_bindgen(js_name = lessonChecks)]
pub fn lesson_checks(lesson: Ts<Lesson>) -> Result<Vec<Ts<LessonCheck>>, JsError> {
    lesson.to_rust()?.checks().iter().map(to_js).collect()
}

/// It plays whole runs, so call it in a worker.
#[wasm_bindgen(js_name = verifyLesson)]
pub fn verify_lesson(lesson: Ts<Lesson>, check: Ts<LessonCheck>) -> Result<Ts<Verdict>, JsError> {
    to_js(&lesson.to_rust()?.verify(&check.to_rust()?))
}

#[wasm_bindgen(js_name = isAssignment)]
pub fn is_assignment(step: Ts<Step>) -> Result<bool, JsError> {
    Ok(step.to_rust()?.is_assignment())
}

/// It plays whole runs, so call it in a worker.
#[wasm_bindgen(js_name = assessStep)]
pub fn assess_step(
    step: Ts<Step>,
    names: Vec<String>,
    values: Vec<String>,
) -> Result<Vec<Ts<Assessment>>, JsError> {
    let settings: Vec<_> = names.iter().zip(&values).map(|(name, value)| (&**name, &**value)).collect();
    step.to_rust()?.assess(&settings).iter().map(to_js).collect()
}

/// Text as one value of a link.
#[wasm_bindgen(js_name = packText)]
pub fn pack_text(text: &str) -> String {
    crate::run::pack(text)
}
