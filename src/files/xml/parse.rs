//! From XML text to a list of nodes and links, each with its line.

use crate::files::text::{brief, coordinate};
use crate::message::{Message, message};
use crate::notice::excerpt;
use glam::{DVec3, IVec2, IVec3};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

pub(super) const VERSION: u32 = 1;

/// A line, and what is wrong there.
pub(super) type Fault = (usize, Message);

/// The grid, where the file states it.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub size: IVec2,
    pub spacing: f32,
    pub origin: DVec3,
}

pub(super) struct Entry {
    pub line: usize,
    /// Column, floor and row.
    pub indices: IVec3,
    pub point: DVec3,
}

pub(super) struct Link {
    pub line: usize,
    /// Which entry it belongs to.
    pub from: usize,
    pub to: IVec3,
}

#[derive(Default)]
pub(super) struct Listing {
    pub grid: Option<Grid>,
    pub entries: Vec<Entry>,
    pub links: Vec<Link>,
}

pub(super) fn parse(text: &str) -> Result<Listing, Fault> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut listing = Listing::default();
    let (mut line, mut counted, mut depth, mut in_node, mut axis) = (1, 0, 0, false, None);
    loop {
        let event = reader.read_event();
        let reached = (reader.buffer_position() as usize).clamp(counted, text.len());
        line += text.as_bytes()[counted..reached].iter().filter(|&&byte| byte == b'\n').count();
        counted = reached;
        let fault = |cause| (line, cause);
        let ill_formed = |error: quick_xml::Error| {
            fault(message!("xml-faulty", "the XML is faulty: {cause}", cause = brief(&error.to_string())))
        };
        match event.map_err(ill_formed)? {
            Event::Start(tag) => {
                depth += 1;
                let name = tag.local_name();
                match (depth, bytes(&name)) {
                    (1, name) if name.eq_ignore_ascii_case(b"NodeList") => {
                        listing.grid = grid(&tag).map_err(fault)?
                    }
                    (1, name) => {
                        return Err(fault(message!(
                            "xml-root",
                            "a graph starts with <NodeList>, and not <{given}>",
                            given = quote(name)
                        )));
                    }
                    (2, b"n" | b"N") => {
                        listing.entries.push(Entry {
                            line,
                            indices: indices(&tag).map_err(fault)?,
                            point: DVec3::NAN,
                        });
                        in_node = true;
                    }
                    (3, &[letter @ (b'x'..=b'z' | b'X'..=b'Z')]) if in_node => axis = Some(axis_of(letter)),
                    // An empty slot stands for no neighbour.
                    (3, [b'n' | b'N', b'1'..=b'8']) if in_node && tag.attributes().next().is_some() => {
                        let from = listing.entries.len() - 1;
                        listing.links.push(Link { line, from, to: indices(&tag).map_err(fault)? });
                    }
                    _ => {}
                }
            }
            Event::Text(words) => {
                let words = bytes(&*words);
                if let (Some(axis), Some(entry)) =
                    (axis.filter(|_| !words.trim_ascii().is_empty()), listing.entries.last_mut())
                {
                    entry.point[axis] = number(words).map_err(fault)?;
                }
            }
            Event::End(_) => {
                (depth, axis) = (depth - 1, None);
                in_node &= depth > 1;
            }
            Event::Eof if depth > 0 => {
                return Err(fault(message!(
                    "xml-cut-off",
                    "the file ends before </NodeList>, so it is cut off"
                )));
            }
            Event::Eof if listing.entries.is_empty() => {
                return Err(fault(message!("xml-no-nodes", "it has no <n> elements, so no nodes")));
            }
            Event::Eof => return Ok(listing),
            _ => {}
        }
    }
}

fn bytes(text: &(impl AsRef<str> + ?Sized)) -> &[u8] {
    text.as_ref().as_bytes()
}

fn axis_of(letter: u8) -> usize {
    usize::from(letter.to_ascii_lowercase() - b'x')
}

fn quote(text: &[u8]) -> String {
    excerpt(String::from_utf8_lossy(text).trim())
}

fn number(text: &[u8]) -> Result<f64, Message> {
    coordinate(String::from_utf8_lossy(text).trim())
}

fn whole(text: &[u8]) -> Result<i32, Message> {
    let number = number(text).ok().filter(|number| number.fract() == 0.0 && number.abs() <= 1e8);
    number.map(|number| number as i32).ok_or_else(|| {
        message!("xml-whole", "“{given}” is not a whole number within ±1e8", given = quote(text))
    })
}

fn each_attribute(
    tag: &BytesStart,
    mut visit: impl FnMut(&[u8], &[u8]) -> Result<(), Message>,
) -> Result<(), Message> {
    tag.attributes().with_checks(false).try_for_each(|attribute| {
        let attribute = attribute
            .map_err(|_| message!("xml-attribute", "an attribute is not written as name=\"value\""))?;
        visit(bytes(&attribute.key), bytes(&attribute.value))
    })
}

fn indices(tag: &BytesStart) -> Result<IVec3, Message> {
    let mut found = [None; 3];
    each_attribute(tag, |name, value| {
        if let &[letter @ (b'x'..=b'z' | b'X'..=b'Z')] = name {
            found[axis_of(letter)] = Some(whole(value)?);
        }
        Ok(())
    })?;
    let [Some(x), Some(y), Some(z)] = found else {
        return Err(message!("xml-indices", "this element needs the attributes x, y and z"));
    };
    Ok(IVec3::new(x, y, z))
}

fn grid(tag: &BytesStart) -> Result<Option<Grid>, Message> {
    let (mut columns, mut rows, mut spacing, mut origin) = (None, None, None, None);
    each_attribute(tag, |name, value| {
        match name {
            b"version" if number(value)? >= f64::from(VERSION + 1) => {
                return Err(message!(
                    "xml-version",
                    "it is a graph of version {version}, and this Flurry reads {known}. Update Flurry",
                    version = quote(value),
                    known = VERSION
                ));
            }
            b"columns" => columns = Some(whole(value)?),
            b"rows" => rows = Some(whole(value)?),
            b"spacing" => spacing = Some(number(value)? as f32),
            b"origin" => {
                let words = value.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
                let numbers = words.map(number).collect::<Result<Vec<_>, _>>()?;
                origin = Some(DVec3::from_array(
                    numbers
                        .try_into()
                        .map_err(|_| message!("xml-origin", "the origin needs three numbers"))?,
                ));
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok((|| Some(Grid { size: IVec2::new(columns?, rows?), spacing: spacing?, origin: origin? }))())
}
