//! The user's choices in tracing a picture, and their text: `threshold:140,thin:3,rub:10:20:40:60`.

use crate::message::{Message, message};
use crate::notice::excerpt;

const MOST_STROKES: usize = 500;

/// What is left open is chosen to suit the picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tracing {
    /// A pixel darker than this is drawn on, where the paper is 255.
    pub threshold: Option<u8>,
    /// Whether the walls are the light parts.
    pub invert: Option<bool>,
    /// Lines of up to this many pixels across are dropped.
    pub thin: Option<u8>,
    /// Whether windows stay shut, though they are drawn with thin lines.
    pub windows: Option<bool>,
    pub strokes: Vec<Stroke>,
}

/// Between two pixels, each a column and a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stroke {
    /// Clears a rectangle.
    Rub([u32; 4]),
    /// With its thickness.
    Wall([u32; 4], u32),
}

impl Tracing {
    pub fn read(text: &str) -> Result<Self, Message> {
        let mut tracing = Self::default();
        for item in text.split([',', ' ', '\t', '\r', '\n']).filter(|item| !item.is_empty()) {
            let (name, numbers) = item.split_once(':').unwrap_or((item, ""));
            let numbers: Option<Vec<u32>> = numbers.split(':').map(|number| number.parse().ok()).collect();
            match (&*name.to_ascii_lowercase(), &numbers.unwrap_or_default()[..]) {
                ("threshold", &[grey @ 1..=255]) => tracing.threshold = Some(grey as u8),
                ("invert", &[is_on @ 0..=1]) => tracing.invert = Some(is_on == 1),
                ("thin", &[pixels @ 0..=99]) => tracing.thin = Some(pixels as u8),
                ("windows", &[is_on @ 0..=1]) => tracing.windows = Some(is_on == 1),
                ("rub", &[x0, y0, x1, y1]) => tracing.strokes.push(Stroke::Rub([x0, y0, x1, y1])),
                ("wall", &[x0, y0, x1, y1, thickness @ 1..=99]) => {
                    tracing.strokes.push(Stroke::Wall([x0, y0, x1, y1], thickness));
                }
                _ => {
                    return Err(message!(
                        "tracing-unknown",
                        "“{item}” is none of threshold:1 to 255, invert:0 or 1, thin:0 to 99, windows:0 or 1, \
                         rub:X:Y:X:Y and wall:X:Y:X:Y:1 to 99",
                        item = excerpt(item)
                    ));
                }
            }
        }
        if tracing.strokes.len() > MOST_STROKES {
            return Err(message!(
                "tracing-too-long",
                "a plan takes at most {most} added walls and rubbed-out parts",
                most = MOST_STROKES
            ));
        }
        Ok(tracing)
    }
}
