//! The walk graph: places to stand on a regular grid, each linked to up to eight neighbours.

use super::grid_map::{BLOCKED, GridMap};
use glam::{IVec2, Vec2};

/// A place in the graph. Searches treat it as opaque, and use it only to index their own arrays.
pub(crate) type Node = u32;

/// Steps in x and z. The four straight ones come first, in opposite pairs.
pub(super) const STEPS: [[i32; 2]; 8] =
    [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, -1], [1, -1], [-1, 1]];

const NO_REGION: u32 = u32::MAX;

#[derive(Debug)]
pub(crate) struct Graph {
    spacing: f32,
    size: IVec2,
    /// One bit for each of [`STEPS`].
    links: Vec<u8>,
    /// Nodes of one region can reach each other, so "no way" needs no search.
    region: Vec<u32>,
    largest_region: u32,
    /// Distance to the nearest wall in cm, as far as it matters to a route.
    clearance: Vec<u8>,
}

impl Graph {
    pub fn from_map(map: &GridMap, spacing: f32) -> Self {
        let mut graph = Self::from_cells(map.size(), spacing, map.cells(), Vec::new());
        let beside_a_wall = (spacing * 50.0) as u8;
        graph.clearance =
            graph.links.iter().map(|&links| if links == 0xff { u8::MAX } else { beside_a_wall }).collect();
        graph
    }

    /// Links open cells of equal value. A diagonal needs both cells beside it, so it cuts no corner.
    pub(super) fn from_cells(size: [u32; 2], spacing: f32, cells: &[u8], clearance: Vec<u8>) -> Self {
        let size = glam::UVec2::from(size).as_ivec2();
        let mut links = vec![0; cells.len()];
        for z in 0..size.y {
            for x in 0..size.x {
                let here = (z * size.x + x) as usize;
                if cells[here] == BLOCKED {
                    continue;
                }
                let open = STEPS.map(|[dx, dz]| {
                    let (x, z) = (x + dx, z + dz);
                    x >= 0
                        && z >= 0
                        && x < size.x
                        && z < size.y
                        && cells[(z * size.x + x) as usize] == cells[here]
                });
                for (direction, [dx, dz]) in STEPS.into_iter().enumerate() {
                    let clear = direction < 4 || open[usize::from(dx < 0)] && open[2 + usize::from(dz < 0)];
                    links[here] |= u8::from(open[direction] && clear) << direction;
                }
            }
        }
        let mut graph = Self { spacing, size, links, region: Vec::new(), largest_region: 0, clearance };
        graph.number_regions(cells);
        graph
    }

    fn number_regions(&mut self, cells: &[u8]) {
        let mut region = vec![NO_REGION; cells.len()];
        let (mut queue, mut regions, mut largest) = (std::collections::VecDeque::new(), 0, 0);
        for first in 0..cells.len() {
            if cells[first] == BLOCKED || region[first] != NO_REGION {
                continue;
            }
            region[first] = regions;
            queue.push_back(first as Node);
            let mut nodes = 0;
            while let Some(node) = queue.pop_front() {
                nodes += 1;
                for next in (0..4).filter_map(|direction| self.neighbour(node, direction)) {
                    if std::mem::replace(&mut region[next as usize], regions) == NO_REGION {
                        queue.push_back(next);
                    }
                }
            }
            if nodes > largest {
                (largest, self.largest_region) = (nodes, regions);
            }
            regions += 1;
        }
        self.region = region;
    }

    /// One more than the highest node.
    pub fn len(&self) -> usize {
        self.links.len()
    }

    pub fn spacing(&self) -> f32 {
        self.spacing
    }

    /// Columns and rows.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    pub fn extent(&self) -> Vec2 {
        self.size.as_vec2() * self.spacing
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node> {
        (0..self.len() as Node).filter(|&node| self.region[node as usize] != NO_REGION)
    }

    #[inline]
    pub fn neighbour(&self, node: Node, direction: usize) -> Option<Node> {
        let [dx, dz] = STEPS[direction];
        (self.links[node as usize] >> direction & 1 == 1)
            .then(|| node.wrapping_add_signed(dz * self.size.x + dx))
    }

    #[inline]
    pub fn cell(&self, node: Node) -> IVec2 {
        IVec2::new(node as i32 % self.size.x, node as i32 / self.size.x)
    }

    pub fn position(&self, node: Node) -> Vec2 {
        (self.cell(node).as_vec2() + 0.5) * self.spacing
    }

    pub fn clearance(&self, node: Node) -> f32 {
        f32::from(self.clearance[node as usize]) / 100.0
    }

    pub fn connected(&self, a: Node, b: Node) -> bool {
        self.region[a as usize] == self.region[b as usize]
    }

    pub fn in_largest_region(&self, node: Node) -> bool {
        self.region[node as usize] == self.largest_region
    }

    pub fn node_in(&self, cell: IVec2) -> Option<Node> {
        let inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all();
        inside
            .then(|| (cell.y * self.size.x + cell.x) as Node)
            .filter(|&node| self.region[node as usize] != NO_REGION)
    }

    fn cell_at(&self, point: Vec2) -> IVec2 {
        (point / self.spacing).floor().as_ivec2()
    }

    /// The node that someone at `point` stands on: that of their cell, or the nearest beside it.
    pub fn locate(&self, point: Vec2) -> Option<Node> {
        let cell = self.cell_at(point);
        let beside = STEPS.into_iter().filter_map(|step| self.node_in(cell.saturating_add(step.into())));
        self.node_in(cell).or_else(|| self.nearest_of(beside, point))
    }

    pub fn nearest_of(&self, nodes: impl Iterator<Item = Node>, point: Vec2) -> Option<Node> {
        // The bits of a float that is not negative sort as the float does.
        nodes.min_by_key(|&node| self.position(node).distance_squared(point).to_bits())
    }

    /// The nearest place to `point` that keeps a body of `radius` off the sides and corners of
    /// `node`'s cell where they lack a link. The body must fit in a cell.
    pub fn keep_on_links(&self, node: Node, mut point: Vec2, radius: f32) -> Vec2 {
        let (centre, half) = (self.position(node), self.spacing / 2.0);
        for (direction, step) in STEPS.into_iter().enumerate() {
            if self.neighbour(node, direction).is_some() {
                continue;
            }
            let step = IVec2::from(step).as_vec2();
            let from_edge = point - (centre + step * half);
            if direction < 4 {
                point -= step * (from_edge.dot(step) + radius).max(0.0);
            } else if from_edge.length_squared() < radius * radius {
                point += from_edge.normalize_or(-step.normalize()) * radius - from_edge;
            }
        }
        point
    }
}
