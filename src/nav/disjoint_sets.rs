//! Union-find, in which each member points at a lower one of its set, and the lowest at itself.

use super::sort::sorted_by;

pub(crate) struct DisjointSets(Vec<u32>);

impl DisjointSets {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// The lowest member of a member's set.
    pub fn root(&mut self, mut member: u32) -> u32 {
        let lower = &mut self.0;
        while lower[member as usize] != member {
            lower[member as usize] = lower[lower[member as usize] as usize];
            member = lower[member as usize];
        }
        member
    }

    #[inline]
    pub fn join(&mut self, a: u32, b: u32) {
        if self.0[a as usize] != self.0[b as usize] {
            let (a, b) = (self.root(a), self.root(b));
            self.0[a.max(b) as usize] = a.min(b);
        }
    }

    /// The number of each member's set, and the size of each set. The largest comes first.
    pub fn numbered(self) -> (Vec<u32>, Vec<u32>) {
        let (mut set, mut sizes) = (self.0, Vec::<(u32, u32)>::new());
        for member in 0..set.len() {
            let lower = set[member] as usize;
            set[member] = if lower == member { sizes.len() as u32 } else { set[lower] };
            sizes.extend((lower == member).then_some((0, set[member])));
            sizes[set[member] as usize].0 += 1;
        }
        let sizes = sorted_by(sizes, |(size, _)| -f64::from(size));
        let mut rank = vec![0; sizes.len()];
        (0..).zip(&sizes).for_each(|(place, &(_, number))| rank[number as usize] = place);
        set.iter_mut().for_each(|number| *number = rank[*number as usize]);
        (set, sizes.iter().map(|&(size, _)| size).collect())
    }
}
