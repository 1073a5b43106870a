//! What is indoors on one storey, by casting rays in eight directions over a grid of its walls.

use super::graph::{Graph, Node, STEPS};
use super::grid_map::{BLOCKED, GridMap};
use super::model::Model;
use super::raster::Raster;
use glam::{IVec2, Vec2, Vec3Swizzles};

/// A model's walls are what it has at these heights over a floor: under a window, and over a table.
const SECTIONS: [f32; 2] = [0.55, 1.4];
/// From outdoors at least this many rays meet no wall, as they do in the angle between two wings.
const OPEN_RAYS: u32 = 3;
/// A space that is open on one side is a yard, and no passage, from this many metres across.
const YARD: f32 = 3.5;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cell {
    Wall,
    Enclosed,
    /// Open to several sides, but not yet found to join the outdoors.
    Open,
    Outdoors,
}

/// It has a cell for each column of a graph.
pub(crate) struct Enclosure {
    size: IVec2,
    cells: Vec<Cell>,
    /// The cells of the box round all the walls.
    pub footprint: usize,
}

impl Enclosure {
    /// `side` is a pixel's.
    pub fn of_picture(graph: &Graph, picture: &GridMap, side: f32) -> Option<Self> {
        let (raster, width) =
            (Raster { size: graph.size(), spacing: graph.spacing() }, picture.size()[0] as usize);
        let mut walls = vec![false; raster.size.element_product() as usize];
        // The graph ends with the floor, so what lies beyond it counts in its last column or row.
        let last = (raster.size.as_vec2() - 0.5) * raster.spacing;
        for (y, row) in picture.cells().chunks(width).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(u8::eq) {
                let ends =
                    [x, x + run.len() - 1].map(|x| ((Vec2::new(x as f32, y as f32) + 0.5) * side).min(last));
                if run[0] == BLOCKED {
                    raster.visit_near(&ends, side.max(raster.spacing) * 0.501, |column, _| {
                        walls[column as usize] = true
                    });
                }
                x += run.len();
            }
        }
        Self::new(raster, &walls)
    }

    /// For the storey whose floor is at this height.
    pub fn of_model(graph: &Graph, model: &Model, floor: f32) -> Option<Self> {
        let raster = Raster { size: graph.size(), spacing: graph.spacing() };
        let mut walls = vec![false; raster.size.element_product() as usize];
        let last = (raster.size.as_vec2() - 0.5) * raster.spacing;
        for (corners, level) in
            model.corners().flat_map(|corners| SECTIONS.map(|over| (corners, floor + over)))
        {
            let edges = (0..3).map(|index| (corners[index], corners[(index + 1) % 3]));
            let mut ends = edges
                .filter(|(a, b)| (a.y < level) != (b.y < level))
                .map(|(a, b)| (a + (b - a) * ((level - a.y) / (b.y - a.y))).xz().min(last));
            if let (Some(from), Some(to)) = (ends.next(), ends.next()) {
                raster.visit_near(&[from, to], raster.spacing * 0.501, |column, _| {
                    walls[column as usize] = true
                });
            }
        }
        Self::new(raster, &walls)
    }

    /// `None` where there is no wall.
    fn new(Raster { size, spacing }: Raster, walls: &[bool]) -> Option<Self> {
        let index = |cell: IVec2| (cell.y * size.x + cell.x) as usize;
        let is_inside = |cell: IVec2| cell.min_element() >= 0 && cell.cmplt(size).all();
        let all = || (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
        let corners = all().filter(|&cell| walls[index(cell)]).map(|cell| (cell, cell));
        let (low, high) = corners.reduce(|(low, high), (cell, _)| (low.min(cell), high.max(cell)))?;

        // One bit for each direction in which a ray leaves the grid.
        let mut rays = vec![0u8; walls.len()];
        for (bit, step) in STEPS.map(IVec2::from).into_iter().enumerate() {
            let farthest_first = |cell: IVec2| IVec2::select(step.cmpgt(IVec2::ZERO), size - 1 - cell, cell);
            for cell in all().map(farthest_first).filter(|&cell| !walls[index(cell)]) {
                let next = cell + step;
                let escapes = !is_inside(next)
                    || rays[index(next)] >> bit & 1 == 1
                        && !(walls[index(cell.with_x(next.x))] && walls[index(cell.with_y(next.y))]);
                rays[index(cell)] |= u8::from(escapes) << bit;
            }
        }
        let kind = |(&is_wall, rays): (&bool, &u8)| match (is_wall, rays.count_ones()) {
            (true, _) => Cell::Wall,
            (_, OPEN_RAYS..) => Cell::Open,
            _ => Cell::Enclosed,
        };
        let mut cells: Vec<Cell> = walls.iter().zip(&rays).map(kind).collect();

        // A yard: a wide stretch from wall to wall, nearly all of which looks out the same way.
        for (axis, facings) in [(0, [2, 3]), (1, [0, 1])] {
            for across in 0..size[1 - axis] {
                let cell = |along: i32| {
                    if axis == 0 { IVec2::new(along, across) } else { IVec2::new(across, along) }
                };
                let line: Vec<usize> = (0..size[axis]).map(|along| index(cell(along))).collect();
                for stretch in
                    line.split(|&at| walls[at]).filter(|stretch| stretch.len() as f32 * spacing >= YARD)
                {
                    for bit in facings {
                        let looking_out = || stretch.iter().filter(|&&at| rays[at] >> bit & 1 == 1);
                        if 10 * looking_out().count() >= 9 * stretch.len() {
                            looking_out().for_each(|&at| cells[at] = Cell::Open);
                        }
                    }
                }
            }
        }

        let on_rim = |cell: &IVec2| cell.min_element() == 0 || (size - 1 - *cell).min_element() == 0;
        let mut front: std::collections::VecDeque<IVec2> = all().filter(on_rim).collect();
        while let Some(cell) = front.pop_front() {
            if is_inside(cell) && cells[index(cell)] == Cell::Open {
                cells[index(cell)] = Cell::Outdoors;
                front.extend(STEPS[..4].iter().map(|&step| cell + IVec2::from(step)));
            }
        }
        Some(Self { size, cells, footprint: (high - low + 1).element_product() as usize })
    }

    fn under(&self, graph: &Graph, node: Node) -> Cell {
        let cell = graph.cell(node);
        self.cells[(cell.y * self.size.x + cell.x) as usize]
    }

    pub fn is_outdoors(&self, graph: &Graph, node: Node) -> bool {
        self.under(graph, node) == Cell::Outdoors
    }

    /// A node in a wall's own column is neither this nor outdoors.
    pub fn is_indoors(&self, graph: &Graph, node: Node) -> bool {
        matches!(self.under(graph, node), Cell::Enclosed | Cell::Open)
    }
}
