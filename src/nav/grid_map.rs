//! A flat grid of cells, from a map or a picture.

use crate::space::mix;

pub(crate) const BLOCKED: u8 = 0;
pub(crate) const GROUND: u8 = 1;
/// Water can be crossed, but not entered from ground.
pub(crate) const WATER: u8 = 2;

/// A grid of open and blocked cells. `[0, 0]` is the top left; x is the column and y the row.
#[derive(Debug, PartialEq)]
pub struct GridMap {
    width: u32,
    height: u32,
    cells: Vec<u8>,
    id: u64,
}

impl GridMap {
    pub(crate) fn from_cells([width, height]: [u32; 2], cells: Vec<u8>) -> Self {
        let id = cells.iter().fold(mix(width.into()), |id, &cell| mix(id ^ u64::from(cell)));
        Self { width, height, cells, id }
    }

    /// Columns and rows.
    pub fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    /// Row by row: zero where blocked. Only cells with equal values connect.
    pub(crate) fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// A hash of the content, by which a link names this map.
    pub(crate) fn id(&self) -> u64 {
        self.id
    }
}
