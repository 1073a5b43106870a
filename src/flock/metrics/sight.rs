//! The graph of who sees whom, and the leaders that emerge from it.

use super::sample::Sample;
use crate::flock::neighbours::Sorted;
use crate::space::Budget;

/// An arrow from each boid to each that it sees.
pub(in crate::flock) struct SightGraph {
    pub arrows: Vec<Vec<u32>>,
}

/// The ids of those that others follow, and that follow nobody outside their own group.
pub(in crate::flock) fn emergent_leaders(sample: &Sample, budget: &mut Budget) -> Option<Vec<u32>> {
    /// Bounds the memory, whatever the budget.
    const MOST_ARROWS: usize = 30_000_000;
    budget.spend(200 * sample.boids.len());
    let all = Sorted::of(sample.boids, sample.world, sample.vision.radius, budget)?;
    let (mut arrows, mut count) = (vec![Vec::new(); sample.boids.len()], 0);
    sample.vision.pairs(&all, budget, |own, other, _| {
        count += 1;
        if count <= MOST_ARROWS {
            arrows[own].push(other as u32);
        }
    })?;
    let leaders = (count <= MOST_ARROWS).then_some(SightGraph { arrows })?.leaders();
    Some(leaders.into_iter().map(|slot| all.id[slot as usize]).collect())
}

impl SightGraph {
    /// The members of the strongly connected components that no arrow leaves and some arrow enters.
    pub fn leaders(&self) -> Vec<u32> {
        let component = self.components();
        let (mut left, mut entered) = (vec![false; component.len()], vec![false; component.len()]);
        for (own, seen) in component.iter().zip(&self.arrows) {
            for other in seen.iter().map(|&other| component[other as usize]).filter(|other| other != own) {
                (left[*own], entered[other]) = (true, true);
            }
        }
        (0..).zip(component).filter(|&(_, own)| entered[own] && !left[own]).map(|(id, _)| id).collect()
    }

    /// For each boid, one boid that stands for its component. Tarjan's method, without recursion.
    fn components(&self) -> Vec<usize> {
        const NONE: usize = usize::MAX;
        let count = self.arrows.len();
        let (mut found_at, mut low, mut component) = (vec![NONE; count], vec![0; count], vec![NONE; count]);
        let (mut open, mut path, mut clock) = (Vec::new(), Vec::new(), 0);
        for start in 0..count {
            path.extend((found_at[start] == NONE).then_some((start, 0)));
            while let Some((boid, arrow)) = path.pop() {
                if found_at[boid] == NONE {
                    (found_at[boid], low[boid], clock) = (clock, clock, clock + 1);
                    open.push(boid);
                }
                match self.arrows[boid].get(arrow).map(|&other| other as usize) {
                    // The same arrow is looked at again once the other has been searched.
                    Some(other) if found_at[other] == NONE => path.extend([(boid, arrow), (other, 0)]),
                    Some(other) => {
                        low[boid] =
                            if component[other] == NONE { low[boid].min(low[other]) } else { low[boid] };
                        path.push((boid, arrow + 1));
                    }
                    None if low[boid] == found_at[boid] => {
                        while let Some(member) = open.pop_if(|member| found_at[*member] >= found_at[boid]) {
                            component[member] = boid;
                        }
                    }
                    None => {}
                }
            }
        }
        component
    }
}
