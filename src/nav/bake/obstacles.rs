//! What a triangle stands in the way of. The body is a cylinder that starts at step height.

use super::facet::Facet;
use super::spots::Spots;
use super::{BakeOptions, Flaw};
use glam::Vec2;

/// A link keeps this share of the body's radius clear. Nodes that are closer together than
/// `CLOSE` radii do so without any test.
const LINK_ROOM: f32 = 0.9;
const CLOSE: f32 = 0.6;

pub(super) fn obstruct(spots: &mut Spots, facet: &Facet, options: &BakeOptions) {
    let (raster, radius) = (spots.raster, options.body_width / 2.0);
    let tests_links = raster.spacing > CLOSE * radius;
    let is_wall = facet.rise > options.steepest();
    // Sloping ground climbs under the rim of the body, and is no obstacle for that.
    let lift = |rise: f32| options.step() + radius * if is_wall { rise } else { rise.max(facet.rise) };

    // Links and squares lie on one side of their spot, so the reach is lopsided.
    let half = if tests_links { raster.spacing / 2.0 } else { 0.0 };
    raster.near(&facet.outline().map(|corner| corner - half), radius + half).for_each(|column| {
        for index in spots.of(column) {
            let spot = spots.all[index];
            let (low, high) = (spot.height + lift(spot.rise), spot.height + options.body_height - 0.001);
            if low >= facet.high || high <= facet.low || spot.is_settled || spot.flaw == Some(Flaw::NoRoom) {
                continue;
            }
            let centre = raster.centre(column);
            if facet.slice(low, high).touches(centre, radius) {
                spots.all[index].flaw =
                    Some(if is_wall && facet.low <= low { Flaw::NoRoom } else { Flaw::NoHeadroom });
                continue;
            }
            let mut highest = low;
            for axis in (0..2).filter(|_| tests_links) {
                let Some(next) = spots.linked(column, index, axis).map(|next| spots.all[next]) else {
                    continue;
                };
                let low = low.max(next.height + lift(next.rise));
                let slice = facet.slice(low, high + (next.height - spot.height).min(0.0));
                if slice.bars([centre, centre + Vec2::AXES[axis] * raster.spacing], LINK_ROOM * radius) {
                    spots.all[index].next[axis] = None;
                }
                highest += (next.height - spot.height).max(0.0);
            }
            // What crosses a side of the square cuts that link; this finds a post that stands within.
            let within = |corner: &Vec2| (*corner - centre - half).abs().max_element() < half;
            if tests_links && facet.slice(highest, high).corners().iter().any(within) {
                spots.all[index].square_is_clear = false;
            }
        }
    });
}
