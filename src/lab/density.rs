//! Finite-size scaling: a world that grows with the count, so that the density stays that of the link's run.

use super::axis::Axis;
use super::statistics::rounded;
use crate::params::Param;
use crate::run::Origin;

/// Each side of the world for this many agents: its row, its parameter and its length.
pub(super) fn sides(origin: &Origin, count: f64) -> Vec<(usize, Param, f64)> {
    let (names, start) = ((origin.scene().lab.extents)(&origin.setup()), origin.start());
    let factor = libm::pow(count / origin.agents() as f64, 1.0 / names.len() as f64);
    let rows = names.iter().filter_map(|name| start.row(name));
    rows.map(|(row, param)| (row, param, rounded(start.values[row] * factor, 6))).collect()
}

/// Whether the world has sides that can follow this axis of counts, and that none of `axes` changes.
pub(super) fn is_kept(origin: &Origin, counts: &Axis, axes: &[Axis]) -> bool {
    let names = |row, value| (origin.scene().lab.extents)(&origin.with_value(row, value).setup());
    let keeps_shape = axes.iter().all(|axis| names(axis.row, axis.from) == names(axis.row, axis.to));
    let ends = [sides(origin, counts.from), sides(origin, counts.to)].concat();
    let is_free = |&(row, param, length): &(usize, Param, f64)| {
        (param.min..=param.max).contains(&length) && axes.iter().all(|axis| axis.row != row)
    };
    keeps_shape && !ends.is_empty() && ends.iter().all(is_free)
}
