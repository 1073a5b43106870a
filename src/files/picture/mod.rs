//! A floor plan as a picture, and the walls that are traced from it. docs/plans.md gives the rules.

mod decode;
mod jpeg;
mod morphology;
mod trace;
mod tracing;
mod windows;

pub(super) use decode::is_picture;
#[cfg(target_arch = "wasm32")]
pub(crate) use trace::Traced;
pub(crate) use tracing::Tracing;

use super::error::FileError;
use super::limits::MOST_TRIANGLES;
use crate::message::{Message, message};
use crate::nav::{BLOCKED, GROUND, GridMap};
use crate::space::mix;
use std::sync::{Arc, Mutex, PoisonError};

const MID_GREY: u8 = 128;
/// A dark picture whose greys span less than this shows nothing.
const LEAST_CONTRAST: u8 = 32;

#[derive(Debug)]
pub(crate) struct Picture {
    pub size: [u32; 2],
    /// Row by row, as laid on white paper.
    pub greys: Vec<u8>,
    /// The walls that were last asked for, so that a restart need not trace them again.
    last: Mutex<Option<(Option<Tracing>, Arc<GridMap>)>>,
}

impl Picture {
    pub fn new(size: [u32; 2], greys: Vec<u8>) -> Self {
        Self { size, greys, last: Mutex::default() }
    }

    pub(super) fn read(file: &str, bytes: &[u8]) -> Result<Self, FileError> {
        let error = |cause| FileError::new(file, None, cause);
        let (size, greys) = decode::decode(bytes).map_err(error)?;
        let picture = Self::new(size, greys);
        let [darkest, lightest] = picture.range();
        if lightest < MID_GREY && lightest - darkest < LEAST_CONTRAST {
            return Err(error(message!(
                "picture-dark",
                "every pixel is dark, so there is nowhere to walk. Draw dark walls on a light floor"
            )));
        }
        check_detail(&picture.walls(None))
            .or_else(|_| check_detail(&picture.walls(Some(&Tracing::default()))))
            .map_err(error)?;
        Ok(picture)
    }

    fn range(&self) -> [u8; 2] {
        self.greys.iter().fold([u8::MAX, 0], |[low, high], &grey| [low.min(grey), high.max(grey)])
    }

    /// Released links name a picture by its dark pixels. One that has no others is named by its greys.
    pub fn id(&self) -> u64 {
        if self.range()[1] >= MID_GREY {
            return mix(self.walls(None).id());
        }
        self.greys.iter().fold(mix(self.size[0].into()), |id, &grey| mix(id ^ u64::from(grey)))
    }

    /// With no tracing, as in the crowd's revision 1, every pixel darker than mid grey is wall.
    pub fn walls(&self, tracing: Option<&Tracing>) -> Arc<GridMap> {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(own, _)| own.as_ref() != tracing);
        let make = || {
            let cell = |is_wall: bool| if is_wall { BLOCKED } else { GROUND };
            let cells = match tracing {
                None => self.greys.iter().map(|&grey| cell(grey < MID_GREY)).collect(),
                Some(tracing) => {
                    self.trace(tracing).pixels.into_iter().map(|pixel| cell(pixel.is_wall())).collect()
                }
            };
            (tracing.cloned(), Arc::new(GridMap::from_cells(self.size, cells)))
        };
        last.get_or_insert_with(make).1.clone()
    }

    pub fn trace(&self, tracing: &Tracing) -> trace::Traced {
        trace::trace(&self.greys, self.size[0] as usize, tracing)
    }
}

/// Refuses walls that a bake could not take.
pub(crate) fn check_detail(walls: &GridMap) -> Result<(), Message> {
    let (cells, [width, height]) = (walls.cells(), walls.size());
    let edges = |apart: usize| cells.iter().zip(&cells[apart..]).filter(|(a, b)| a != b).count();
    if 3 * (edges(1) + edges(width as usize)) + 4 * height as usize > MOST_TRIANGLES {
        return Err(message!(
            "picture-detail",
            "it has too much fine detail: its walls are past the limit of 4 million triangles"
        ));
    }
    Ok(())
}
