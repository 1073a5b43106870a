//! The walk graph: places to stand on a regular grid, each linked to up to eight neighbours.
//!
//! A column of the grid holds one node for each floor in it, from the lowest up.

use super::disjoint_sets::DisjointSets;
use super::grid_map::{BLOCKED, GridMap};
use super::rect::Rect;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use std::ops::Range;

/// A place in the graph. Searches treat it as opaque, and use it only to index their own arrays.
pub(crate) type Node = u32;

pub(crate) const MOST_CELLS: u64 = 16_000_000;
pub(crate) const MOST_FLOORS: usize = NO_LINK as usize;
/// The least room that a baked or loaded node is taken to have: a walker's radius, in metres.
pub(crate) const BODY_ROOM: f32 = 0.18;

/// Steps in x and z. The four straight ones come first, and all are in opposite pairs.
pub(super) const STEPS: [[i32; 2]; 8] =
    [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, -1], [1, -1], [-1, 1]];

/// The directions that lead to lower nodes.
const BACKWARDS: [usize; 4] = [1, 3, 5, 6];

const NO_LINK: u8 = u8::MAX;
/// How far a point may be under and over the floor that it belongs to, in metres.
const UNDER: f32 = 0.6;
const OVER: f32 = 1.5;

pub(crate) fn direction_of(step: IVec2) -> Option<usize> {
    STEPS.iter().position(|&own| own == step.to_array())
}

/// Heights are kept to the millimetre, so that they survive being written as text.
pub(crate) fn to_millimetre(metres: f64) -> f32 {
    ((metres * 1000.0).round() / 1000.0 + 0.0) as f32
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Graph {
    spacing: f32,
    size: IVec2,
    /// Column `c` holds the nodes `first[c]..first[c + 1]`.
    first: Vec<Node>,
    column: Vec<u32>,
    height: Vec<f32>,
    /// For each of [`STEPS`], which floor of that column the link leads to.
    links: Vec<[u8; 8]>,
    /// Nodes of one region can reach each other, so "no way" needs no search. Region 0 is the largest.
    region: Vec<u32>,
    region_sizes: Vec<u32>,
    /// Distance to the nearest wall or drop in cm, as far as it matters to a route.
    clearance: Vec<u8>,
    /// The clearance of a node on the rim.
    rim: u8,
}

impl Graph {
    /// A graph with no links yet. The nodes are given by column and height, in rising order of both.
    pub fn unlinked(size: IVec2, spacing: f32, (column, height): (Vec<u32>, Vec<f32>)) -> Self {
        let mut first = vec![0; size.element_product() as usize + 1];
        column.iter().for_each(|&column| first[column as usize + 1] += 1);
        (1..first.len()).for_each(|column| first[column] += first[column - 1]);
        let links = vec![[NO_LINK; 8]; column.len()];
        let (region, region_sizes, clearance) = Default::default();
        Self { spacing, size, first, column, height, links, region, region_sizes, clearance, rim: 0 }
    }

    pub(super) fn empty() -> Self {
        Self::unlinked(IVec2::ONE, 1.0, Default::default())
    }

    pub fn from_map(map: &GridMap, spacing: f32) -> Self {
        Self::from_cells(map.size(), spacing, map.cells(), spacing / 2.0)
    }

    /// Links the open cells of one floor where their values are equal.
    pub(super) fn from_cells(size: [u32; 2], spacing: f32, cells: &[u8], rim: f32) -> Self {
        let open = (0..).zip(cells).filter(|&(_, &cell)| cell != BLOCKED);
        let size = glam::UVec2::from(size).as_ivec2();
        let mut graph = Self::unlinked(size, spacing, open.map(|(column, _)| (column, 0.0)).unzip());
        for node in graph.nodes() {
            let cell = graph.cell(node);
            for direction in [0, 2] {
                let value = |node: Node| cells[graph.column[node as usize] as usize];
                let next = graph.floors(cell + IVec2::from(STEPS[direction])).next();
                if let Some(next) = next.filter(|&next| value(next) == value(node)) {
                    graph.link(node, direction, next);
                }
            }
        }
        graph.link_squares(|_| true);
        graph.finish(rim)
    }

    /// Links both ways. Refuses if either node already has another neighbour on that side.
    #[inline]
    pub fn link(&mut self, from: Node, direction: usize, to: Node) -> bool {
        let ends = [(from, direction, self.floor_of(to)), (to, direction ^ 1, self.floor_of(from))];
        let free = |&(node, side, floor): &(Node, usize, u8)| {
            [NO_LINK, floor].contains(&self.links[node as usize][side])
        };
        if !ends.iter().all(free) {
            return false;
        }
        ends.into_iter().for_each(|(node, side, floor)| self.links[node as usize][side] = floor);
        true
    }

    /// Adds the diagonals of each square whose four sides are links, so that none cuts a corner.
    /// `is_clear` is asked about the square's corner of least x and z.
    pub(super) fn link_squares(&mut self, is_clear: impl Fn(Node) -> bool) {
        for node in self.nodes().filter(|&node| is_clear(node)) {
            if let (Some(right), Some(down)) = (self.neighbour(node, 0), self.neighbour(node, 2))
                && let Some(far) = self.neighbour(right, 2)
                && self.neighbour(down, 0) == Some(far)
            {
                self.link(node, 4, far);
                self.link(right, 7, down);
            }
        }
    }

    /// Works out what follows from the links. `rim` is the clearance of a node that lacks one.
    pub fn finish(mut self, rim: f32) -> Self {
        self.number_regions();
        self.rim = (rim * 100.0).round() as u8;
        self.measure_clearance();
        self
    }

    /// A copy in which these nodes have no links, and no diagonal cuts their corners.
    pub(super) fn isolating(&self, nodes: &[Node]) -> Self {
        let mut graph = self.clone();
        let mut unlink = |node: Node, direction: usize| {
            if let Some(next) = self.neighbour(node, direction) {
                graph.links[node as usize][direction] = NO_LINK;
                graph.links[next as usize][direction ^ 1] = NO_LINK;
            }
        };
        for &node in nodes {
            (0..STEPS.len()).for_each(|direction| unlink(node, direction));
            for (side, diagonal) in [(0, 7), (0, 5), (1, 4), (1, 6)] {
                self.neighbour(node, side).into_iter().for_each(|beside| unlink(beside, diagonal));
            }
        }
        graph.number_regions();
        graph.measure_clearance();
        graph.clearance.iter_mut().zip(&self.clearance).for_each(|(own, &exact)| *own = exact.min(*own));
        graph
    }

    fn number_regions(&mut self) {
        let mut regions = DisjointSets::new(self.len());
        for node in self.nodes() {
            for direction in BACKWARDS {
                if let Some(next) = self.neighbour(node, direction) {
                    regions.join(node, next);
                }
            }
        }
        (self.region, self.region_sizes) = regions.numbered();
    }

    /// A chamfer distance transform: one sweep in the order of the nodes, and one against it.
    fn measure_clearance(&mut self) {
        let start = |links: &[u8; 8]| if links.contains(&NO_LINK) { self.rim } else { u8::MAX };
        let mut clearance: Vec<u8> = self.links.iter().map(start).collect();
        let lengths = [100.0, 141.4].map(|cm: f32| (self.spacing * cm).round().max(1.0) as u8);
        let mut relax = |node: Node, turn: usize| {
            let through = |direction: usize| {
                let next = self.neighbour(node, direction ^ turn);
                next.map_or(u8::MAX, |next| clearance[next as usize].saturating_add(lengths[direction / 4]))
            };
            clearance[node as usize] =
                BACKWARDS.map(through).into_iter().fold(clearance[node as usize], u8::min);
        };
        self.nodes().for_each(|node| relax(node, 0));
        self.nodes().rev().for_each(|node| relax(node, 1));
        self.clearance = clearance;
    }

    /// Takes exact clearances in cm, one a column, which are known up to `range`.
    pub(super) fn refine_clearance(&mut self, exact: &[u8], range: u8) {
        for (own, &column) in self.clearance.iter_mut().zip(&self.column) {
            let exact = exact[column as usize];
            *own = if exact < range { exact } else { range.max(*own) };
        }
    }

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

    pub fn nodes(&self) -> Range<Node> {
        0..self.len() as Node
    }

    /// The nodes of a cell, from the lowest up. A cell off the grid has none.
    pub fn floors(&self, cell: IVec2) -> Range<Node> {
        if cell.cmplt(IVec2::ZERO).any() || cell.cmpge(self.size).any() {
            return 0..0;
        }
        let column = (cell.y * self.size.x + cell.x) as usize;
        self.first[column]..self.first[column + 1]
    }

    /// How many nodes lie under this one.
    pub fn floor_of(&self, node: Node) -> u8 {
        (node - self.first[self.column[node as usize] as usize]) as u8
    }

    #[inline(always)]
    pub fn neighbour(&self, node: Node, direction: usize) -> Option<Node> {
        let ([dx, dz], floor) = (STEPS[direction], self.links[node as usize][direction]);
        let column = self.column[node as usize].wrapping_add_signed(dz * self.size.x + dx);
        (floor != NO_LINK).then(|| self.first[column as usize] + Node::from(floor))
    }

    pub fn neighbours(&self, node: Node) -> impl Iterator<Item = Node> {
        (0..8).filter_map(move |direction| self.neighbour(node, direction))
    }

    #[inline]
    pub fn cell(&self, node: Node) -> IVec2 {
        let column = self.column[node as usize] as i32;
        IVec2::new(column % self.size.x, column / self.size.x)
    }

    /// Seen from above.
    pub fn position(&self, node: Node) -> Vec2 {
        (self.cell(node).as_vec2() + 0.5) * self.spacing
    }

    pub fn height(&self, node: Node) -> f32 {
        self.height[node as usize]
    }

    /// With y up.
    pub fn point(&self, node: Node) -> Vec3 {
        self.position(node).extend(self.height(node)).xzy()
    }

    pub fn clearance(&self, node: Node) -> f32 {
        f32::from(self.clearance[node as usize]) / 100.0
    }

    /// How many cm farther from any wall or drop a node is than it has to be.
    pub(super) fn spare_room(&self, node: Node) -> u8 {
        self.clearance[node as usize].saturating_sub(self.rim)
    }

    pub fn region(&self, node: Node) -> u32 {
        self.region[node as usize]
    }

    /// The number of nodes in each region, largest first.
    pub fn region_sizes(&self) -> &[u32] {
        &self.region_sizes
    }

    pub fn connected(&self, a: Node, b: Node) -> bool {
        self.region(a) == self.region(b)
    }

    pub(super) fn cell_at(&self, point: Vec2) -> IVec2 {
        (point / self.spacing).floor().as_ivec2()
    }

    /// The nodes, on every floor, of the cells that a rectangle touches.
    pub fn nodes_within(&self, rect: Rect) -> impl Iterator<Item = Node> {
        let (low, high) =
            (self.cell_at(rect.min).max(IVec2::ZERO), self.cell_at(rect.max).min(self.size - 1));
        let rows = (low.y..=high.y).filter(move |_| low.x <= high.x);
        rows.flat_map(move |z| self.floors(low.with_y(z)).start..self.floors(high.with_y(z)).end)
    }

    /// The nearest node within `reach` of a point, on the floor that the point is on. Where that
    /// floor has none, neither the floor above nor the one below stands in for it.
    pub fn locate(&self, point: Vec3, reach: f32) -> Option<Node> {
        let near = self.nodes_within(Rect { min: point.xz() - reach, max: point.xz() + reach });
        let on_floor = |&node: &Node| (-UNDER..=OVER).contains(&(point.y - self.height(node)));
        // Height counts for more, so that a point on the edge of a platform stays on it.
        let distance =
            |&node: &Node| ((self.point(node) - point) * Vec3::new(1.0, 3.0, 1.0)).length_squared().to_bits();
        near.filter(on_floor).min_by_key(distance)
    }

    pub fn nearest_of(&self, nodes: impl Iterator<Item = Node>, point: Vec2) -> Option<Node> {
        // The bits of a float that is not negative sort as the float does.
        nodes.min_by_key(|&node| self.position(node).distance_squared(point).to_bits())
    }

    /// The arrays from which [`Self::from_words`] makes the graph again in another thread.
    pub fn to_words(&self) -> Vec<u32> {
        let head = [self.size.x as u32, self.size.y as u32, self.spacing.to_bits(), self.len() as u32];
        let links = bytemuck::pod_collect_to_vec::<_, u32>(&self.links);
        [&head, &self.column[..], bytemuck::cast_slice(&self.height), &links].concat()
    }

    /// Gives the words that are left over too.
    pub fn from_words(words: &[u32]) -> (Self, &[u32]) {
        let (size, count) = (IVec2::new(words[0] as i32, words[1] as i32), words[3] as usize);
        let (arrays, rest) = words[4..].split_at(4 * count);
        let nodes = (arrays[..count].to_vec(), bytemuck::cast_slice(&arrays[count..2 * count]).to_vec());
        let mut graph = Self::unlinked(size, f32::from_bits(words[2]), nodes);
        graph.links.copy_from_slice(bytemuck::cast_slice(&arrays[2 * count..]));
        (graph.finish(BODY_ROOM), rest)
    }
}
