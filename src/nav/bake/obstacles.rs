//! What a triangle stands in the way of. The body is a cylinder that starts at step height.

use super::facet::Facet;
use super::heightfield::{Flaw, Heightfield};
use super::options::BakeOptions;
use glam::Vec2;

/// A link keeps this share of the body's radius clear. Nodes that are closer together than
/// `CLOSE` radii do so without any test.
const LINK_ROOM: f32 = 0.9;
const CLOSE: f32 = 0.85;

pub(super) fn obstruct(spans: &mut Heightfield, facet: &Facet, options: &BakeOptions, steepest: f32) {
    let (raster, radius) = (spans.raster, options.body_width / 2.0);
    let tests_links = raster.spacing > CLOSE * radius;
    // Links and squares lie on one side of their span, so the reach is lopsided.
    let half = if tests_links { raster.spacing / 2.0 } else { 0.0 };
    if !spans.may_have(
        facet,
        radius + 2.0 * half,
        [facet.low - options.body_height, facet.high - options.step()],
    ) {
        return;
    }
    // Sloping ground climbs under the rim of the body, and is no obstacle for that.
    let is_wall = facet.rise > steepest;
    let lift =
        |rise: f32| options.step() + radius * if is_wall || rise > facet.rise { rise } else { facet.rise };
    // On level ground, one slice serves every span.
    let mut slice = facet.slice(0.0, 0.0);
    let mut sliced_at = [0.0; 2];

    raster.visit_near(&facet.outline().map(|corner| corner - half), radius + half, |column, centre| {
        for index in spans.of(column) {
            let span = &spans.all[index];
            let (height, low) = (span.height, span.height + lift(span.rise));
            let high = height + options.body_height - 0.001;
            if low >= facet.high || high <= facet.low || span.is_settled || span.flaw == Some(Flaw::NoRoom) {
                continue;
            }
            let heights = [
                if low < facet.low { f32::MIN } else { low },
                if high > facet.high { f32::MAX } else { high },
            ];
            if heights != sliced_at {
                (slice, sliced_at) = (facet.slice(heights[0], heights[1]), heights);
            }
            if slice.touches(centre, radius) {
                spans.all[index].flaw =
                    Some(if is_wall && facet.low <= low { Flaw::NoRoom } else { Flaw::NoHeadroom });
                continue;
            }
            if !tests_links || span.flaw.is_some() {
                continue;
            }
            // Where the ground climbs, what is in the way is a part of this slice: test the whole first.
            let mut highest = low;
            for axis in 0..2 {
                let Some(next) = spans.linked(column, index, axis).map(|next| &spans.all[next]) else {
                    continue;
                };
                let (way, climb) =
                    ([centre, centre + Vec2::AXES[axis] * raster.spacing], next.height - height);
                highest += if climb > 0.0 { climb } else { 0.0 };
                if slice.bars(way, LINK_ROOM * radius)
                    && facet
                        .slice(low.max(next.height + lift(next.rise)), high + climb.min(0.0))
                        .bars(way, LINK_ROOM * radius)
                {
                    spans.all[index].next[axis] = None;
                }
            }
            // What crosses a side of the square cuts that link; this finds a post that stands within.
            let within = |corner: &Vec2| (*corner - centre - half).abs().cmplt(Vec2::splat(half)).all();
            if slice.overlaps(centre, centre + raster.spacing)
                && facet.slice(highest, high).corners().iter().any(within)
            {
                spans.all[index].square_is_clear = false;
            }
        }
    });
}
