//! Choosing the grid, and explaining a scene that is too large or has nowhere to stand.

use super::facet::Facet;
use super::heightfield::Flaw;
use super::options::BakeOptions;
use crate::nav::graph::MOST_CELLS;
use crate::nav::model::{Model, Up};
use crate::nav::raster::Raster;
use glam::{Vec2, Vec3Swizzles};

const FINEST: f32 = 0.05;
/// Left to itself, the bake takes the first of these that gives few enough nodes.
const USUAL_SPACINGS: [f32; 8] = [0.1, 0.125, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5];
/// The XML of this many nodes is still within the limit on files.
const USUAL_NODES: f32 = 140_000.0;
/// Columns visited in one pass, which bounds the time to about a minute.
const MOST_VISITS: f64 = 1e9;

pub(super) fn choose_raster(model: &Model, options: &BakeOptions) -> Result<Raster, String> {
    let (extent, steepest) = (model.bounds()[1].xz(), options.steepest());
    let (mut floor, mut area, mut outline) = (Vec2::ZERO, 0.0, 0.0);
    for facet in model.corners().map(Facet::new) {
        let [a, b, c] = facet.outline();
        if facet.rise <= steepest {
            floor[usize::from(facet.normal.y < 0.0)] += facet.normal.y.abs() / 2.0;
        }
        area += f64::from(facet.normal.y.abs()) / 2.0;
        outline += f64::from(a.distance(b) + b.distance(c) + c.distance(a));
    }
    let cells = |spacing: f32| (extent / spacing - 1e-3).ceil().max(Vec2::ONE);
    let fits = |spacing: f32| {
        let (side, rim) = (f64::from(spacing), f64::from(options.body_width / spacing) + 1.0);
        let visits =
            area / (side * side) + outline / side * rim / 2.0 + model.triangles.len() as f64 * rim * rim;
        cells(spacing).as_dvec2().element_product() <= MOST_CELLS as f64 && visits <= MOST_VISITS
    };
    let is_light = |&spacing: &f32| fits(spacing) && floor.max_element() <= USUAL_NODES * spacing * spacing;
    let spacing = match options.spacing {
        0.0 => USUAL_SPACINGS.into_iter().find(is_light).unwrap_or(0.5),
        given => given.max(FINEST),
    };
    if fits(spacing) {
        Ok(Raster { size: cells(spacing).as_ivec2(), spacing })
    } else {
        Err(too_large(model, spacing))
    }
}

fn measures(model: &Model) -> String {
    let [low, high] = model.bounds();
    let short = |metres: f32| match metres {
        ..1.0 => format!("{metres:.3}"),
        ..1e7 => format!("{metres:.1}"),
        _ => format!("{metres:.1e}"),
    };
    let [x, y, z] = (high - low).to_array().map(short);
    format!("The scene is {x} m wide, {z} m deep and {y} m high")
}

pub(super) fn too_large(model: &Model, spacing: f32) -> String {
    format!(
        "at a spacing of {spacing} m the bake is past the limit of 16 million cells, or of 1,000 million visits to \
         them. {}. Try a wider spacing, or a smaller scale: 0.01 for a file in centimetres, 0.001 for millimetres",
        measures(model)
    )
}

pub(crate) fn nothing_walkable(model: &Model, flaws: &[[f32; 4]]) -> String {
    let count = |flaw: Flaw| flaws.iter().filter(|span| span[3] == f32::from(flaw as u8)).count();
    let other_axis = if model.frame.up == Up::Y { "z" } else { "y" };
    let advice = [
        (Flaw::NoSupport, "Its surfaces are too small to stand on. Try a larger scale".into()),
        (Flaw::NoRoom, "There is no room between its walls. Try a larger scale or a narrower body".into()),
        (Flaw::NoHeadroom, "There is no headroom. Try a larger scale or a shorter body".into()),
        (Flaw::TooSteep, "Its surfaces are too steep. Try a greater slope".into()),
    ];
    let commonest =
        advice.into_iter().filter(|(flaw, _)| count(*flaw) > 0).max_by_key(|(flaw, _)| count(*flaw));
    let advice: String =
        commonest.map_or("No probe met a floor. Try a larger scale".into(), |(_, advice)| advice);
    format!("nothing is walkable. {}. {advice}, or {other_axis} as the up axis", measures(model))
}
