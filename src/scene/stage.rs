//! What a scene hands to the page to be drawn.

use crate::space::Columns;
use serde::Serialize;

/// The parts of the picture that change only with the settings.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Stage {
    /// The world runs from the origin to here. In a flat world the third side is zero.
    pub size: [f32; 3],
    pub wraps: bool,
    pub shapes: Vec<Shape>,
    /// Columns and rows of the floor, if it is a map or a picture.
    pub cells: Option<[u32; 2]>,
}

/// A polygon of a floor plan.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub(crate) struct Shape {
    #[cfg_attr(target_arch = "wasm32", tsify(type = r#""floor" | "wall" | "furniture""#))]
    pub role: &'static str,
    pub corners: Vec<[f32; 2]>,
}

/// An array inside a scene, lent out without a copy.
#[derive(Clone, Copy, Debug)]
pub(crate) enum View<'a> {
    Floats(&'a [f32]),
    Words(&'a [u32]),
    Bytes(&'a [u8]),
}

impl<'a> View<'a> {
    /// The views that every scene has.
    pub const MOTION: [&'static str; 6] = ["x", "y", "z", "vx", "vy", "vz"];

    pub fn of_motion(name: &str, position: &'a Columns, velocity: &'a Columns) -> Option<Self> {
        let index = Self::MOTION.iter().position(|known| *known == name)?;
        Some(Self::Floats([position, velocity][index / 3].axis(index % 3)))
    }
}
