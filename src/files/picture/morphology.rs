//! Binary morphology: how thick a drawing's strokes are, and its opening by a square.

/// How many set pixels lie in strokes of each thickness, up to 255. A pixel's is the shorter of the
/// runs that it is in, along its row and along its column.
pub(super) fn thicknesses(mask: &[bool], width: usize) -> [usize; 256] {
    let (mut counts, mut ends, mut tall) = ([0; 256], vec![0; width], vec![0; width]);
    for (y, row) in mask.chunks(width).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(bool::eq) {
            for x in (x..x + run.len()).filter(|_| run[0]) {
                if ends[x] <= y {
                    tall[x] =
                        mask[y * width + x..].iter().step_by(width).take_while(|&&is_set| is_set).count();
                    ends[x] = y + tall[x];
                }
                counts[run.len().min(tall[x]).min(255)] += 1;
            }
            x += run.len();
        }
    }
    counts
}

/// Keeps only the pixels that lie in a full square of this side.
pub(super) fn open(mask: &mut [bool], width: usize, side: u8) {
    // Erosion leaves the lower right corner of each square.
    let mut down = vec![0u8; width];
    for row in mask.chunks_mut(width) {
        let mut across = 0u8;
        for (pixel, down) in row.iter_mut().zip(&mut down) {
            across = if *pixel { across.saturating_add(1) } else { 0 };
            *down = if across >= side { down.saturating_add(1) } else { 0 };
            *pixel = *down >= side;
        }
    }
    down.fill(0);
    for row in mask.chunks_mut(width).rev() {
        let mut across = 0u8;
        for (pixel, up) in row.iter_mut().zip(&mut down).rev() {
            across = if *pixel { side } else { across.saturating_sub(1) };
            *up = if across > 0 { side } else { up.saturating_sub(1) };
            *pixel = *up > 0;
        }
    }
}

/// Clears each connected patch of fewer than `least` pixels.
pub(super) fn despeckle(mask: &mut [bool], width: usize, least: usize) {
    let (mut unseen, mut patch) = (mask.to_vec(), Vec::new());
    for first in 0..mask.len() {
        if !std::mem::take(&mut unseen[first]) {
            continue;
        }
        patch.push(first as u32);
        let mut next = 0;
        while let Some(at) = patch.get(next).map(|&at| at as usize) {
            let sides = [(at % width > 0, at.wrapping_sub(1)), (at % width + 1 < width, at + 1)];
            for (exists, other) in
                sides.into_iter().chain([(true, at.wrapping_sub(width)), (true, at + width)])
            {
                if exists && unseen.get_mut(other).is_some_and(std::mem::take) {
                    patch.push(other as u32);
                }
            }
            next += 1;
        }
        if patch.len() < least {
            patch.iter().for_each(|&at| mask[at as usize] = false);
        }
        patch.clear();
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn an_opening_is_the_union_of_the_squares_that_fit(
            mask in prop::collection::vec(prop::bool::weighted(0.85), 12 * 9),
            side in 1..5usize,
        ) {
            let mut expected = vec![false; mask.len()];
            for corner in (0..mask.len()).filter(|at| at % 12 + side <= 12 && at / 12 + side <= 9) {
                let square = || (0..side * side).map(|at| corner + at / side * 12 + at % side);
                if square().all(|at| mask[at]) {
                    square().for_each(|at| expected[at] = true);
                }
            }
            let mut opened = mask;
            super::open(&mut opened, 12, side as u8);
            prop_assert_eq!(opened, expected);
        }
    }
}
