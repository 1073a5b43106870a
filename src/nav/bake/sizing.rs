//! Choosing the grid, and explaining a scene that is too large or has nowhere to stand.

use super::facet::Facet;
use super::heightfield::Flaw;
use super::options::BakeOptions;
use super::strays::Strays;
use crate::message::{Arg, Message, message};
use crate::nav::graph::MOST_CELLS;
use crate::nav::model::{Model, Up};
use crate::nav::raster::Raster;
use glam::{Vec2, Vec3, Vec3Swizzles};

const FINEST: f32 = 0.05;
/// Left to itself, the bake takes the first of these that gives few enough nodes.
const USUAL_SPACINGS: [f32; 8] = [0.1, 0.125, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5];
/// The XML of this many nodes is still within the limit on files.
const USUAL_NODES: f32 = 140_000.0;
/// The narrowest door that the usual spacing keeps open, in metres, and the nodes that this may cost.
const DOOR: f32 = 0.7;
const NODES_FOR_DOORS: f32 = 2_000_000.0;
/// Columns visited in one pass, which bounds the time to about a minute.
const MOST_VISITS: f64 = 1e9;

pub(super) fn choose_raster(model: &Model, options: &BakeOptions) -> Result<Raster, Message> {
    let (extent, steepest) = (model.bounds()[1].xz(), options.steepest());
    let (mut floor, mut area, mut outline, mut has_walls) = (Vec2::ZERO, 0.0, 0.0, false);
    for facet in model.corners().map(Facet::new) {
        let [a, b, c] = facet.outline();
        if facet.rise <= steepest {
            floor[usize::from(facet.normal.y < 0.0)] += facet.normal.y.abs() / 2.0;
        }
        has_walls |= facet.is_upright() && facet.high - facet.low > options.step();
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
    let finest = |nodes: f32| {
        let is_light = |&spacing: &f32| fits(spacing) && floor.max_element() <= nodes * spacing * spacing;
        USUAL_SPACINGS.into_iter().find(is_light).unwrap_or(0.5)
    };
    let for_doors = USUAL_SPACINGS.into_iter().rfind(|spacing| options.body_width + spacing <= DOOR);
    let spacing = match (options.spacing, for_doors) {
        (0.0, Some(for_doors)) if has_walls && options.revision >= 2 => {
            finest(USUAL_NODES).min(for_doors).max(finest(NODES_FOR_DOORS))
        }
        (0.0, _) => finest(USUAL_NODES),
        (given, _) => given.max(FINEST),
    };
    if fits(spacing) {
        Ok(Raster { size: cells(spacing).as_ivec2(), spacing })
    } else {
        Err(too_large(model, spacing))
    }
}

fn measures([low, high]: [Vec3; 2]) -> Message {
    let short = |metres: f32| match metres {
        ..1.0 => Arg::rounded(metres, 3),
        ..1e7 => Arg::rounded(metres, 1),
        _ => Arg::Number(format!("{metres:.1e}")),
    };
    let [x, y, z] = (high - low).to_array().map(short);
    message!("bake-size", "The scene is {x} m wide, {z} m deep and {y} m high", x, y, z)
}

pub(super) fn too_large(model: &Model, spacing: f32) -> Message {
    let would_fit =
        |[low, high]: [Vec3; 2]| ((high - low).xz() / spacing).element_product() <= MOST_CELLS as f32;
    if let Some(Strays { count, farthest, rest }) = Strays::of(model).filter(|strays| would_fit(strays.rest))
    {
        let [x, y, z] = model
            .frame
            .world_to_file(farthest)
            .as_vec3()
            .to_array()
            .map(|number| format!("{}", number + 0.0));
        return message!(
            "bake-stray",
            "a stray face, with a corner at {corner} in the file, takes the bake past the limit of 16 million cells. \
             Delete it and any like it (stray triangles: {count}). {size} without them",
            corner = format!("{x} {y} {z}"),
            count,
            size = measures(rest)
        );
    }
    message!(
        "bake-too-large",
        "at a spacing of {spacing} m the bake is past the limit of 16 million cells, or of 1,000 million visits to \
         them. {size}. Try a wider spacing, or a smaller scale: 0.01 for a file in centimetres, 0.001 for millimetres",
        spacing,
        size = measures(model.bounds())
    )
}

pub(crate) fn nothing_walkable(model: &Model, flaws: &[[f32; 4]], is_picture: bool) -> Message {
    if is_picture {
        return message!(
            "bake-nothing-in-picture",
            "nothing is walkable, since there is no room between its walls. Try a greater picture width or a narrower body"
        );
    }
    let count = |flaw: Flaw| flaws.iter().filter(|span| span[3] == f32::from(flaw as u8)).count();
    let other_axis = if model.frame.up == Up::Y { "z" } else { "y" };
    let advice = [
        (
            Flaw::NoSupport,
            message!("bake-no-support", "Its surfaces are too small to stand on. Try a larger scale"),
        ),
        (
            Flaw::NoRoom,
            message!(
                "bake-no-room",
                "There is no room between its walls. Try a larger scale or a narrower body"
            ),
        ),
        (
            Flaw::NoHeadroom,
            message!("bake-no-headroom", "There is no headroom. Try a larger scale or a shorter body"),
        ),
        (Flaw::TooSteep, message!("bake-too-steep", "Its surfaces are too steep. Try a greater slope")),
    ];
    let commonest =
        advice.into_iter().filter(|(flaw, _)| count(*flaw) > 0).max_by_key(|(flaw, _)| count(*flaw));
    let advice = commonest
        .map_or(message!("bake-no-floor", "No probe met a floor. Try a larger scale"), |(_, advice)| advice);
    message!(
        "bake-nothing",
        "nothing is walkable. {size}. {advice}, or {other_axis} as the up axis",
        size = measures(model.bounds()),
        advice,
        other_axis
    )
}
