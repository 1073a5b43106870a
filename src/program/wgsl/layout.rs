//! The sizes that the Rust and the WGSL must agree on.

use crate::program::limits::{MOST_SEARCHES, MOST_SPECIES};

/// Animals in a workgroup.
pub(super) const GROUP: usize = 64;
/// Cells in a workgroup of the prefix sum.
pub(super) const BLOCK: usize = 2048;
pub(super) const SEARCHES: usize = MOST_SPECIES * MOST_SEARCHES;
/// So many animals can have scouts find their nearest neighbour, each in so many stripes.
pub(super) const SCOUTS: usize = 32;
pub(super) const STRIPES: usize = 512;
/// A distance's bits are shifted by this much, so that their sum fits in a word.
pub(super) const SPACING_SHIFT: usize = 20;

/// What both shaders start with. `values` is the number of words that a program adds to a step's uniforms.
pub(super) fn prelude(dimensions: usize, values: usize) -> String {
    let vectors = if dimensions == 2 {
        "alias Vector = vec2f;
fn narrow(v: vec3f) -> Vector { return v.xy; }
fn widen(v: Vector) -> vec3f { return vec3f(v, 0); }\n"
    } else {
        "alias Vector = vec3f;
fn narrow(v: vec3f) -> Vector { return v; }
fn widen(v: Vector) -> vec3f { return v; }\n"
    };
    let sizes = [
        ("D", dimensions),
        ("VALUES", values / 4 + 1),
        ("GROUP", GROUP),
        ("BLOCK", BLOCK),
        ("SPECIES", MOST_SPECIES),
        ("SEARCHES", SEARCHES),
        ("SCOUTS", SCOUTS),
        ("STRIPES", STRIPES),
        ("SPACING_SHIFT", SPACING_SHIFT),
    ];
    sizes.map(|(name, size)| format!("const {name} = {size}u;\n")).concat()
        + vectors
        + include_str!("common.wgsl")
}
